//! Walks a function by its terms alone, beside a run of it, and holds each step against what the run did there.

use std::cell::RefCell;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use lanestep_bits::Bits;
use lanestep_interp::{
    Access, Ending, Executed, Finished, Flow, Lane, LaneValue, Meaning, Outside, Program, Query, Stop, StopKind,
};
use lanestep_target::address::{KERNEL_ARGUMENTS, STACK_BOTTOM};
use lanestep_target::{Address, Space};
use lanestep_term::{Dynamic, Evaluation, NoTerm, Term, Terms, Value, reasoning};

pub const WAVE_SIZE: u32 = 4;

/// What the run did at one instruction.
pub struct Observed {
    line: u32,
    result: Vec<Lane>,
    /// The alloca that each operand points into.
    allocas: Vec<Option<u32>>,
}

impl Observed {
    pub fn of(executed: &Executed) -> Self {
        let allocas = executed.operands().map(|lanes| Some(lanes.first()?.alloca()?.0)).collect();
        Self { line: executed.line, result: executed.result.to_vec(), allocas }
    }
}

#[derive(Debug)]
pub enum Failure {
    NoTerm(NoTerm),
    Differs(String),
}

fn ensure(holds: bool, complaint: impl FnOnce() -> String) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(Failure::Differs(complaint())) }
}

#[derive(Clone, Debug)]
struct Concrete {
    bits: Bits,
    is_poison: bool,
    /// The run allows other values too, so that it and the terms need not agree on what is poison or undefined.
    is_loose: bool,
}

impl Concrete {
    fn of(lane: &Lane) -> Self {
        let is_loose = lane.exact().is_none() && !lane.is_poison() && !lane.is_frame_address();
        Self { bits: lane.bits().clone(), is_poison: lane.is_poison(), is_loose }
    }
}

/// The terms of a lane's bits and of its poison.
type LaneTerms = [Term; 2];

fn terms_of(lane: &LaneValue) -> LaneTerms {
    [lane.bits.term(), lane.poison.term()]
}

/// An input's number is its register's or its loaded byte's, above these two flags.
const IS_POISON: u64 = 1;
const IS_LOADED: u64 = 2;

fn unknown(index: usize, kind: u64, width: u32) -> LaneValue {
    let number = (index as u64) << 2 | kind;
    LaneValue { bits: Dynamic::input(number, width), poison: Value::input(number | IS_POISON) }
}

struct AccessTerms {
    when: Term,
    address: Term,
    pointer: usize,
    address_space: u32,
    size: u64,
    stored: Option<Vec<Option<LaneTerms>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Alloca { number: u32, address: u32 },
    Outside(Address),
}

impl AccessTerms {
    /// Where each of its bytes is.
    fn places(&self, values: &Evaluation, allocas: &[Option<u32>]) -> Vec<Place> {
        let place = |address: u64| match (allocas.get(self.pointer).copied().flatten(), self.address_space) {
            (Some(number), _) => Place::Alloca { number, address: address as u32 },
            (None, 0) => Place::Outside(Address::flat(address, 0, 0)),
            (None, 3) => Place::Outside(Address::new(Space::Local(0), address)),
            (None, 5) => Place::Outside(Address::new(Space::Private(0), address)),
            (None, _) => Place::Outside(Address::global(address)),
        };
        (0..self.size).map(|offset| place(values.of(self.address).to_u64().wrapping_add(offset))).collect()
    }
}

/// Notes the accesses of one step of the first work-item.
#[derive(Default)]
struct Accesses {
    all: Vec<AccessTerms>,
    bytes_loaded: usize,
}

impl Accesses {
    fn note(&mut self, access: &Access, stored: Option<Vec<Option<LaneTerms>>>) {
        let Access { when, address, pointer, address_space, size, .. } = access.clone();
        self.all.push(AccessTerms { when: when.term(), address: address.term(), pointer, address_space, size, stored });
    }
}

impl Outside for Accesses {
    fn load(&mut self, access: &Access) -> Vec<LaneValue> {
        self.note(access, None);
        self.bytes_loaded += access.size as usize;
        (self.bytes_loaded - access.size as usize..self.bytes_loaded).map(|at| unknown(at, IS_LOADED, 8)).collect()
    }

    fn store(&mut self, access: &Access, bytes: Vec<Option<LaneValue>>) {
        assert_eq!(bytes.len() as u64, access.size);
        self.note(access, Some(bytes.iter().map(|byte| byte.as_ref().map(terms_of)).collect()));
    }

    fn allocate(&mut self, _: u64, _: u64, width: u32) -> Dynamic {
        Bits::from_u64(width, STACK_BOTTOM).into()
    }

    fn choose(&mut self, width: u32) -> Dynamic {
        Bits::ones(width).into()
    }

    fn ask(&mut self, query: Query) -> Value<u64> {
        Value::new(match query {
            Query::LocalId { .. } | Query::GroupId { .. } => 0,
            Query::WaveSize => WAVE_SIZE.into(),
            Query::ImplicitArguments => KERNEL_ARGUMENTS,
        })
    }
}

struct WayTerms {
    when: Term,
    step: usize,
    phis: Vec<(usize, LaneTerms)>,
}

enum FlowTerms {
    Next,
    Branch(Vec<WayTerms>),
    Return(Vec<LaneTerms>),
    Trap,
}

/// A [`Meaning`] that has outlived its `reasoning`.
struct StepTerms {
    terms: Terms,
    registers_read: Vec<usize>,
    writes: Vec<(usize, LaneTerms)>,
    undefined: Term,
    ambiguous: Term,
    accesses: Vec<AccessTerms>,
    flow: FlowTerms,
}

/// Step 0 is the entry here, so the program's steps count from 1.
fn read(program: &Program, step: usize, is_written: &[bool], arguments: usize) -> Result<StepTerms, NoTerm> {
    let registers_read = RefCell::new(Vec::new());
    let register = |number: usize| {
        registers_read.borrow_mut().push(number);
        let initial = &program.registers()[number];
        if is_written[number] { unknown(number, 0, initial.width()) } else { initial.into() }
    };
    let (step, terms) = reasoning(|| {
        let mut outside = Accesses::default();
        let Meaning { destination, result, undefined, ambiguous, flow, .. } = match step.checked_sub(1) {
            None => program.entry(&Vec::from_iter((0..arguments).map(register))),
            Some(step) => program.meaning(step, &register, &mut outside),
        }?;
        let way = |way: lanestep_interp::Way| {
            let phis = way.phis.iter().map(|(register, lane)| (*register, terms_of(lane))).collect();
            WayTerms { when: way.when.term(), step: way.step + 1, phis }
        };
        Ok(StepTerms {
            terms: Terms::default(),
            registers_read: registers_read.take(),
            writes: destination.zip(result.iter().map(terms_of)).collect(),
            undefined: undefined.term(),
            ambiguous: ambiguous.term(),
            accesses: outside.all,
            flow: match flow {
                Flow::Next => FlowTerms::Next,
                Flow::Branch(ways) => FlowTerms::Branch(ways.into_iter().map(way).collect()),
                Flow::Return(lanes) => FlowTerms::Return(lanes.iter().map(terms_of).collect()),
                Flow::Trap => FlowTerms::Trap,
            },
        })
    })?;
    Ok(StepTerms { terms, ..step? })
}

/// Reads each step once, for any number of runs.
pub struct Walker<'a> {
    program: &'a Program,
    steps: BTreeMap<usize, StepTerms>,
    /// A run may find more poison than the terms, when it tries the other ways to round or flush.
    pub allows_less_poison: bool,
}

/// The state that the terms have led to.
struct State<'a> {
    program: &'a Program,
    registers: Vec<Concrete>,
    memory: BTreeMap<Place, Concrete>,
}

impl State<'_> {
    fn byte(&self, place: Place) -> Concrete {
        self.memory.get(&place).cloned().unwrap_or_else(|| self.initial_byte(place))
    }

    fn initial_byte(&self, place: Place) -> Concrete {
        let Place::Outside(Address { offset, .. }) = place else {
            return Concrete { bits: Bits::zero(8), is_poison: false, is_loose: true };
        };
        let mut globals = self.program.globals().used();
        let stated = globals.find_map(|it| it.bytes.as_ref()?.get(offset.checked_sub(it.address)? as usize));
        Concrete::of(&Bits::from_u64(8, stated.map_or(offset, |&byte| byte.into())).into())
    }

    /// Evaluates a step and makes its stores. Also says whether anything that it read is loose.
    fn evaluate(&mut self, step: &StepTerms, allocas: &[Option<u32>]) -> (Evaluation, bool) {
        let with = |loaded: &[Concrete]| {
            let input = |number: u64| {
                let lane = if number & IS_LOADED == 0 { &self.registers[..] } else { loaded }.get(number as usize >> 2);
                let part = |it: &Concrete| {
                    if number & IS_POISON == 0 { it.bits.clone() } else { Bits::from_bool(it.is_poison) }
                };
                lane.map_or(Bits::zero(8), part)
            };
            step.terms.evaluate(&input, &|_, _| 0)
        };
        // No address depends on what the same step loads.
        let mut values = with(&[]);
        let loads = step.accesses.iter().filter(|access| access.stored.is_none());
        let loaded = Vec::from_iter(loads.flat_map(|load| load.places(&values, allocas)).map(|at| self.byte(at)));
        if !loaded.is_empty() {
            values = with(&loaded);
        }
        let is_loose = step.registers_read.iter().map(|&at| &self.registers[at]).chain(&loaded).any(|it| it.is_loose);
        for access in step.accesses.iter().filter(|access| values.holds(access.when)) {
            for (place, byte) in access.places(&values, allocas).into_iter().zip(access.stored.iter().flatten()) {
                self.memory.extend(byte.map(|byte| (place, Concrete { is_loose, ..concrete(byte, &values) })));
            }
        }
        (values, is_loose)
    }

    fn compare_memory(&self, finished: &Finished) -> Result<(), Failure> {
        let mut expected = BTreeSet::new();
        for store in &finished.stores {
            let Address { space, offset } = store.address;
            let addresses = (offset..).take(store.size()).map(|at| Place::Outside(Address::new(space, at)));
            let bytes = Vec::from_iter(addresses.clone().map(|place| self.byte(place)));
            let is_poison = bytes.iter().any(|byte| byte.is_poison);
            let agrees = match is_poison {
                true => !store.value.constrains() || bytes.iter().any(|byte| byte.is_loose),
                false => store.allows(&Vec::from_iter(bytes.iter().map(|byte| byte.bits.to_u64() as u8))),
            };
            ensure(agrees, || format!("the run leaves {store:?}, and the terms {bytes:?}"))?;
            expected.extend(addresses);
        }
        let stray = self.memory.keys().find(|&place| matches!(place, Place::Outside(_)) && !expected.contains(place));
        ensure(stray.is_none(), || format!("only the terms store to {stray:x?}"))
    }
}

fn concrete([bits, poison]: LaneTerms, values: &Evaluation) -> Concrete {
    Concrete { bits: values.of(bits).clone(), is_poison: values.holds(poison), is_loose: false }
}

/// Whether the terms should stop where the run did. They leave it to their reader which bytes are there.
fn stops_alike(stop: &Stop, is_undefined: bool, is_ambiguous: bool) -> bool {
    let is_about_bytes =
        ["access outside", "invalid address", "constant memory"].iter().any(|it| stop.reason.contains(it));
    match stop.kind {
        StopKind::UndefinedBehaviour if is_about_bytes => true,
        StopKind::UndefinedBehaviour | StopKind::Misaligned { .. } | StopKind::Assumption => is_undefined,
        StopKind::Ambiguous => is_ambiguous,
        StopKind::Race | StopKind::Limit | StopKind::Unsupported => true,
    }
}

impl<'a> Walker<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, steps: BTreeMap::new(), allows_less_poison: false }
    }

    /// Gives the bits that the terms return, if they do.
    pub fn walk(
        &mut self,
        arguments: &[Bits],
        observed: &[Observed],
        outcome: &Result<Finished, Stop>,
    ) -> Result<Vec<Bits>, Failure> {
        let program = self.program;
        let registers = program.registers().iter().map(Concrete::of).collect();
        let mut state = State { program, registers, memory: BTreeMap::new() };
        let mut is_written = vec![false; state.registers.len()];
        for (at, argument) in arguments.iter().enumerate() {
            (state.registers[at], is_written[at]) = (Concrete::of(&argument.clone().into()), true);
        }
        let (mut number, mut observed) = (0, observed.iter());
        loop {
            if let Entry::Vacant(unread) = self.steps.entry(number) {
                unread.insert(read(program, number, &is_written, arguments.len()).map_err(Failure::NoTerm)?);
            }
            let (step, seen) = (&self.steps[&number], if number == 0 { None } else { observed.next() });
            let (values, is_loose) = state.evaluate(step, seen.map_or(&[], |seen| &seen.allocas));
            let (is_undefined, is_ambiguous) = (values.holds(step.undefined), values.holds(step.ambiguous));
            let is_last = seen.is_none() && (number > 0 || is_undefined && observed.len() == 0);
            if let (true, Err(stop)) = (is_last, outcome) {
                let is_alike = is_loose || stops_alike(stop, is_undefined, is_ambiguous);
                return ensure(is_alike, || format!("only the run stops: {stop:?}")).map(|()| Vec::new());
            }
            let line = number.checked_sub(1).map_or(0, |step| program.line_of(step));
            ensure(seen.is_none_or(|seen| seen.line == line), || format!("the run does not go to line {line}"))?;
            ensure(is_loose || !is_undefined && !is_ambiguous, || format!("only the terms stop at line {line}"))?;
            let may_lack_poison = is_loose || self.allows_less_poison;
            // Spare bits in memory make a load undefined, which a run takes for `undef`, and the terms for poison.
            let loads = !step.accesses.is_empty();
            let compare = |terms: LaneTerms, run: &Lane| {
                let (ours, theirs) = (concrete(terms, &values), Concrete::of(run));
                let agrees = match (ours.is_poison, theirs.is_poison) {
                    (true, _) => is_loose || !run.constrains() && (theirs.is_poison || run.is_open() || loads),
                    (false, true) => may_lack_poison,
                    (false, false) => run.allows(&ours.bits) && (theirs.is_loose || ours.bits == theirs.bits),
                };
                ensure(agrees, || format!("at line {line} the run gives {run:?}, and the terms {ours:?}"))?;
                // The bits of poison stay as the terms made them, to show that nothing depends on them.
                Ok(Concrete {
                    bits: if ours.is_poison && !theirs.is_poison { theirs.bits } else { ours.bits },
                    ..theirs
                })
            };
            for (at, &(register, terms)) in step.writes.iter().enumerate() {
                let ours = seen.map_or(Ok(concrete(terms, &values)), |seen| compare(terms, &seen.result[at]))?;
                (state.registers[register], is_written[register]) = (ours, true);
            }
            number = match (&step.flow, outcome) {
                (FlowTerms::Next, _) if !is_last => number + 1,
                (FlowTerms::Branch(ways), _) if !is_last => {
                    let taken = Vec::from_iter(ways.iter().filter(|way| values.holds(way.when)));
                    ensure(taken.len() == 1, || format!("the terms go {} ways from line {line}", taken.len()))?;
                    let mut phis = observed.by_ref().flat_map(|phi| &phi.result);
                    for &(register, terms) in &taken[0].phis {
                        let run = phis.next().expect("a run tells of each phi");
                        (state.registers[register], is_written[register]) = (compare(terms, run)?, true);
                    }
                    taken[0].step
                }
                (FlowTerms::Return(lanes), Ok(finished)) => {
                    state.compare_memory(finished)?;
                    let results = lanes.iter().zip(&finished.results[0].1);
                    return results.map(|(&terms, run)| Ok(compare(terms, run)?.bits)).collect();
                }
                (FlowTerms::Trap, Ok(Finished { ending: Ending::Trap, .. })) => return Ok(Vec::new()),
                _ => return Err(Failure::Differs(format!("the run and the terms part after line {line}"))),
            };
        }
    }
}
