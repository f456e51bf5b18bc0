//! The part of a running machine that is the same for every instruction set.

use std::rc::Rc;

use lanestep_bits::Bits;
use lanestep_target::graphics::{Output, Texels};
use lanestep_target::{Address, Convention, Parameter, Scalar, Signature, Space, ValueType};

use crate::{CallEvent, Items, Memory, Moment, Referee, Reply, Touch, Trace, junk};

const GUESSED: &str = "lanestep-guessed";
/// Compilers put nothing after a call to one of these, so stepping over it would run on into other code.
const NEVER_RETURN: [&str; 8] =
    ["abort", "exit", "_exit", "longjmp", "__assert_fail", "__assert_func", "__stack_chk_fail", "__cxa_throw"];

/// Something that is probably a mistake, and does not stop the run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// How many steps came before the one at fault.
    pub step: u64,
    pub instruction: u32,
    pub message: String,
    /// The rule of the machine that it breaks, in a few words. Beside IR, that is a mismatch.
    pub rule: Option<&'static str>,
}

/// What has been seen of each instruction.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage(Vec<u8>);

impl Coverage {
    pub const RAN: u8 = 1;
    /// A branch taken, a condition that held, or a compare or select that was true in some lane.
    pub const TRUE: u8 = 2;
    pub const FALSE: u8 = 4;

    #[inline]
    pub fn mark(&mut self, instruction: usize, seen: u8) {
        self.0[instruction] |= seen;
    }

    #[inline]
    pub fn mark_outcome(&mut self, instruction: usize, outcome: bool) {
        self.mark(instruction, if outcome { Self::TRUE } else { Self::FALSE });
    }

    /// The flags of each instruction.
    pub fn flags(&self) -> &[u8] {
        &self.0
    }
}

/// The instructions that hardware only approximates, and that are rounded correctly here.
#[derive(Clone, Copy, Default)]
pub struct Estimates {
    /// The ulps by which their results are moved, to see what depends on them.
    pub skew: i8,
    /// Whether one has run that a skew would move.
    pub were_used: bool,
}

/// Memory, and what has been observed of a run so far.
#[derive(Clone)]
pub struct World {
    pub memory: Memory,
    /// The seed of the junk functions.
    pub seed: u64,
    /// Instructions completed, over all waves.
    pub steps: u64,
    pub calls: Vec<CallEvent>,
    /// Exports and writes to images, and what those writes mean for later reads.
    pub outputs: Vec<(Moment, Rc<Output<Bits>>)>,
    pub texels: Texels,
    /// What each wave, by its index in the grid, has done to named barriers. Kept only beside IR.
    pub barriers: Vec<(u32, lanestep_target::barrier::BarrierOp, Moment)>,
    pub coverage: Coverage,
    /// Whether to spend time looking for warnings.
    pub diagnose: bool,
    pub warnings: Vec<Warning>,
    /// Present when the asm runs beside IR.
    pub referee: Option<Box<dyn Referee>>,
    /// Whether each plain access is first offered to [`Referee::divert`].
    pub diverts: bool,
    /// Where an executor may note the memory instruction in progress.
    pub accessor: usize,
    /// Where an executor may gather the accesses of the step in progress.
    pub touches: Vec<Touch>,
    /// Whether the run ended in a call that does not return.
    pub is_halted: bool,
    /// Present only during a traced step.
    pub trace: Option<Box<Trace>>,
    /// Present only in a spare machine on which a definition is being read, not run.
    pub shadow: Option<crate::Shadow>,
    pub estimates: Estimates,
}

impl World {
    /// The most external calls that one run may make, over all its work-items.
    pub const MAX_CALLS: usize = 1 << 16;

    pub fn new(memory: Memory, seed: u64, diagnose: bool, instructions: usize) -> Self {
        let coverage = Coverage(vec![0; instructions]);
        Self {
            memory,
            seed,
            steps: 0,
            calls: Vec::new(),
            outputs: Vec::new(),
            texels: Texels::default(),
            barriers: Vec::new(),
            coverage,
            diagnose,
            warnings: Vec::new(),
            referee: None,
            diverts: false,
            accessor: 0,
            touches: Vec::new(),
            is_halted: false,
            trace: None,
            shadow: None,
            estimates: Estimates::default(),
        }
    }

    pub fn moment(&self, instruction: usize) -> Moment {
        Moment { step: self.steps, instruction: instruction as u32 }
    }

    /// Reports an access that the step in progress has made.
    #[inline]
    pub fn touched(&mut self, instruction: usize, touch: &Touch, is_frame: impl FnOnce(Address) -> bool) {
        let moment = self.moment(instruction);
        if let Some(referee) = &mut self.referee {
            referee.touched(moment, touch, is_frame(touch.address), &mut self.memory);
        }
    }

    /// Reports that the step in progress is a barrier, a wait or a cache operation.
    pub fn ordered(&mut self, instruction: usize, items: Items) {
        let moment = self.moment(instruction);
        self.referee.iter_mut().for_each(|referee| referee.ordered(moment, items));
    }

    /// See [`Referee::signature`].
    pub fn signature(&self, item: u32, address: u64) -> Option<Rc<Signature>> {
        self.referee.as_ref()?.signature(item, address)
    }

    /// See [`Referee::float_mode`].
    pub fn float_mode(&self, item: u32, callee: Option<u64>) -> Option<u32> {
        self.referee.as_ref()?.float_mode(item, callee)
    }

    /// Records a work-item's call number `ordinal`, and gives what the callee does.
    pub fn call(&mut self, call: CallEvent, signature: &Signature, ordinal: u32) -> Reply {
        let reply = self.referee.as_mut().and_then(|referee| referee.called(&call, &mut self.memory));
        let reply = reply.or_else(|| self.guessed_reply(&call, signature, ordinal));
        let mut reply =
            reply.unwrap_or_else(|| Reply::Returns(junk::call_result(self.seed, ordinal, &signature.result.ty)));
        let returned = signature.parameters.iter().position(|parameter| parameter.has_flag("returned"));
        match (&mut reply, returned) {
            (Reply::Returns(result), Some(index)) if result.len() == call.arguments[index].len() => {
                result.clone_from(&call.arguments[index]);
            }
            (Reply::Returns(_), _) => {}
            (Reply::NeverReturns, _) => self.is_halted = true,
        }
        self.calls.push(call);
        reply
    }

    /// The signature that bare asm is taken to call with: so many words, and as many bits back as a pointer has.
    pub fn guessed_signature(words: usize, pointer_bits: u32) -> Signature {
        let integer = |bits: u32| Parameter::plain(ValueType::Scalar(Scalar::Int(bits)), (bits / 8).into(), 4);
        Signature {
            convention: Convention::C,
            parameters: vec![integer(32); words],
            result: integer(pointer_bits),
            variadic_after: None,
            body: None,
            attributes: vec![(GUESSED.to_owned(), String::new())],
        }
    }

    /// What such a call returns is in the start state, if it matters to the asm.
    fn guessed_reply(&self, call: &CallEvent, signature: &Signature, ordinal: u32) -> Option<Reply> {
        signature.attribute(GUESSED)?;
        if NEVER_RETURN.contains(&call.callee.as_str()) {
            return Some(Reply::NeverReturns);
        }
        let (stated, mut bytes) =
            (Address::new(Space::Supplied(ordinal + 1), 0), vec![0; signature.result.size as usize]);
        self.memory.peek(stated, &mut bytes);
        (!self.memory.is_junk(stated))
            .then(|| Reply::Returns(vec![Bits::from_le_bytes(8 * bytes.len() as u32, &bytes)]))
    }

    /// Warns about the step in progress, once for each instruction.
    pub fn warn(&mut self, instruction: usize, message: impl FnOnce() -> String) {
        self.note(instruction, None, message);
    }

    /// Notes that the step in progress breaks a rule of the machine, once for each instruction.
    pub fn breach(&mut self, instruction: usize, rule: &'static str, message: impl FnOnce() -> String) {
        self.note(instruction, Some(rule), message);
    }

    fn note(&mut self, instruction: usize, rule: Option<&'static str>, message: impl FnOnce() -> String) {
        let instruction = instruction as u32;
        let says_as_much = |known: &Warning| known.instruction == instruction && known.rule.is_some() >= rule.is_some();
        if !self.warnings.iter().any(says_as_much) {
            self.warnings.push(Warning { step: self.steps, instruction, message: message(), rule });
        }
    }

    /// The first rule that the run has broken.
    pub fn first_breach(&self) -> Option<&Warning> {
        self.warnings.iter().find(|warning| warning.rule.is_some())
    }
}
