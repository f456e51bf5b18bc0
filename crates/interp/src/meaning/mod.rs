//! What an instruction does on every input, as terms over the lanes of its operands.
//!
//! The function under test is a list of steps over a flat file of registers, one for each leaf of each value and
//! constant. Inside [`lanestep_term::reasoning`], [`Program::meaning`] reads one step. Keeping the registers, following
//! the ways and modelling memory are for the caller.
//!
//! Where LangRef leaves a choice, the terms make one that a run allows: no reordering or approximation, a fused
//! `fmuladd`, a flush only where it is required, some NaN for any NaN, and zeros for `undef`. So code that equals the
//! terms is right, and code that differs from them may still be.

mod reader;

use std::ops::Range;
use std::sync::Arc;

use lanestep_bits::Bits;
use lanestep_target::Atomicity;
use lanestep_term::{NoTerm, Value};
pub(crate) use reader::Reader;
pub use reader::{Access, Outside, Query};

use crate::ops::{Operation, Reading};
use crate::prepare::{Action, Edge, Promises, Slot, Starters};
use crate::{Lane, LaneValue, Marking, Program, StopKind};

/// Bounds the terms of one step. It is reached by some 4,000 lanes, or by integers of some 4,000 bits.
const MAX_COST: u32 = 64;

pub struct Meaning {
    /// The registers that get the result.
    pub destination: Range<usize>,
    pub result: Vec<LaneValue>,
    /// Whether it is undefined behaviour, leaving aside whether the bytes that it accesses are there.
    pub undefined: Value<bool>,
    /// Whether a run would stop with [`StopKind::Ambiguous`]: nothing is promised then, and nothing can be proved.
    pub ambiguous: Value<bool>,
    pub flow: Flow,
    /// Set if its access is volatile or atomic.
    pub marking: Option<Arc<Marking>>,
    pub fence: Option<Arc<Atomicity>>,
}

/// Where control goes after a step.
pub enum Flow {
    /// To the step with the next number.
    Next,
    /// The condition of exactly one way holds. After `unreachable` there is none.
    Branch(Vec<Way>),
    Return(Vec<LaneValue>),
    Trap,
}

pub struct Way {
    pub when: Value<bool>,
    pub step: usize,
    /// What the phis there put in which register.
    pub phis: Vec<(usize, LaneValue)>,
}

impl Meaning {
    fn new(destination: Range<usize>) -> Self {
        let (undefined, ambiguous) = (false.into(), false.into());
        Self { destination, result: Vec::new(), undefined, ambiguous, flow: Flow::Next, marking: None, fence: None }
    }

    pub(crate) fn undefined_if(&mut self, condition: Value<bool>) {
        self.undefined = self.undefined | condition;
    }

    pub(crate) fn ambiguous_if(&mut self, condition: Value<bool>) {
        self.ambiguous = self.ambiguous | condition;
    }

    fn enforce(&mut self, promises: &Promises, lanes: &[LaneValue]) -> Vec<LaneValue> {
        let typed = promises.leaves.iter().zip(lanes);
        typed.map(|(&scalar, lane)| promises.limits.enforced(scalar, lane.clone(), self)).collect()
    }
}

impl Program {
    /// The registers of the function under test before it starts, with its constants in place.
    pub fn registers(&self) -> &[Lane] {
        &self.routines[0].registers
    }

    /// For each leaf of the arguments, whether it is a pointer to memory that no other pointer leads to.
    pub fn noalias_leaves(&self) -> impl Iterator<Item = bool> {
        let parameters = self.routines[0].parameters.iter();
        parameters.flat_map(|it| std::iter::repeat_n(it.pointee.is_private, it.promises.leaves.len()))
    }

    /// Takes the leaves of the arguments, under their attributes. Step 0 comes next.
    pub fn entry(&self, mut arguments: &[LaneValue]) -> Result<Meaning, NoTerm> {
        if self.routines[0].starters != Starters::Launched || self.has_helpers {
            return Err(NoTerm("it runs in lanes that the launch has off"));
        }
        let mut meaning = Meaning::new(0..arguments.len());
        for parameter in &self.routines[0].parameters {
            if parameter.byval.is_some() {
                return Err(NoTerm("a byval argument is copied"));
            }
            let own = arguments.split_off(..parameter.promises.leaves.len()).ok_or(NoTerm("too few arguments"))?;
            let leaves = meaning.enforce(&parameter.promises, own);
            meaning.result.extend(leaves);
        }
        self.well_typed(meaning)
    }

    /// The line of a step of the function under test.
    pub fn line_of(&self, step: usize) -> u32 {
        self.routines[0].steps[step].line
    }

    pub fn opcode_of(&self, step: usize) -> &'static str {
        self.routines[0].steps[step].opcode
    }

    /// Reads a step of the function under test. `register` gives what a register holds before it.
    pub fn meaning(
        &self,
        step: usize,
        register: &dyn Fn(usize) -> LaneValue,
        outside: &mut dyn Outside,
    ) -> Result<Meaning, NoTerm> {
        let (routine, step) = (&self.routines[0], &self.routines[0].steps[step]);
        if step.cost > MAX_COST {
            return Err(NoTerm("its values are too large"));
        }
        let leaves: Vec<Vec<LaneValue>> =
            step.operands.iter().map(|slot| slot.range().map(register).collect()).collect();
        let operands: Vec<&[LaneValue]> = leaves.iter().map(Vec::as_slice).collect();
        let mut meaning = Meaning::new(step.result.range());
        match &step.action {
            Action::Compute(_, Reading::Lanewise(terms)) => {
                let lanes = |at: usize| Vec::from_iter(operands.iter().map(|operand| &operand[at % operand.len()]));
                meaning.result.extend((0..step.result.range().len()).map(|at| terms(&lanes(at))));
            }
            Action::Compute(operation, Reading::General(read)) => {
                if matches!(operation, Operation::Atomic(_)) {
                    outside.mark();
                }
                let mut reader = Reader { operands: &operands, outside, big_endian: self.big_endian, meaning };
                read(&mut reader)?;
                meaning = reader.meaning;
            }
            Action::Compute(_, Reading::None(why)) => return Err(*why),
            Action::Branch { cases, edges } => {
                let subject = operands.first().map(|operand| &operand[0]);
                subject.iter().for_each(|subject| meaning.undefined_if(subject.poison));
                meaning.flow = Flow::Branch(ways(subject, cases, edges, register));
            }
            Action::Return => {
                meaning.flow = Flow::Return(meaning.enforce(&routine.result, operands.first().unwrap_or(&&[][..])));
            }
            Action::Stop(stop) if stop.kind == StopKind::UndefinedBehaviour => {
                (meaning.undefined, meaning.flow) = (true.into(), Flow::Branch(Vec::new()));
            }
            Action::Stop(_) => return Err(NoTerm("the interpreter has no model of it")),
            Action::IndirectBranch { .. } => return Err(NoTerm("a block has another address in the asm")),
            Action::Call { .. } => return Err(NoTerm("a call runs other code")),
        }
        self.well_typed(meaning)
    }

    fn well_typed(&self, meaning: Meaning) -> Result<Meaning, NoTerm> {
        let expected = self.registers().get(meaning.destination.clone()).unwrap_or_default();
        let fits = meaning.result.iter().map(|lane| lane.bits.width()).eq(expected.iter().map(|lane| lane.width()));
        if fits { Ok(meaning) } else { Err(NoTerm("a call's type is not its callee's")) }
    }
}

/// Each edge but the last has a case.
fn ways(
    subject: Option<&LaneValue>,
    cases: &[Bits],
    edges: &[Edge],
    register: &dyn Fn(usize) -> LaneValue,
) -> Vec<Way> {
    let copies = |from: Slot, to: Slot| to.range().zip(from.range().map(register));
    let mut is_undecided = Value::new(true);
    let way = |(at, edge): (usize, &Edge)| {
        let matches = subject.zip(cases.get(at)).map(|(subject, case)| subject.bits.eq(&case.clone().into()));
        let when = is_undecided & matches.unwrap_or(true.into());
        is_undecided = is_undecided & !when;
        Way { when, step: edge.target, phis: edge.phis.iter().flat_map(|phi| copies(phi.from, phi.to)).collect() }
    };
    edges.iter().enumerate().map(way).collect()
}
