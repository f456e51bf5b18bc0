//! What an instruction set implements.

use lanestep_bits::Bits;
use lanestep_target::{Address, Signature};
use lanestep_term::{NoTerm, explaining, give_up};

use crate::caller::{Caller, Entrance};
use crate::{Diagnostic, Launch, Meaning, Memory, RegisterInfo, Shadow, TouchKind, Trace, World, asm::Layout};

/// What is known of an instruction without running it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InstructionInfo {
    /// One sentence on what it does, from its definition.
    pub explanation: String,
    /// Hardware only approximates it.
    pub approximate: bool,
    /// The register units that it names or uses implicitly, so that views can leave the others out.
    pub units: Vec<u16>,
}

/// Decoded asm for one target.
pub trait Program {
    /// The statements, labels and data. Instructions are numbered as in [`Layout::statements`].
    fn layout(&self) -> &Layout;

    /// Why an instruction cannot run. Reaching it stops the run with this, and everything before it still steps.
    fn problem(&self, instruction: usize) -> Option<&Diagnostic>;

    /// Asked for only by views, so it may be slow.
    fn describe(&self, instruction: usize) -> InstructionInfo;

    /// Runs an instruction's definition on a shadow, inside [`lanestep_term::reasoning`]. It gives up on one that has
    /// a [`Program::problem`], and on the few that no term expresses.
    fn read(&self, _instruction: usize, _shadow: &Shadow) {
        give_up("its definition is not over values");
    }

    /// What an instruction does on every state.
    ///
    /// # Errors
    /// If [`Program::read`] gives up.
    fn meaning(&self, instruction: usize) -> Result<Meaning, NoTerm> {
        Meaning::of(|shadow| self.read(instruction, &shadow))
    }

    /// Whether a jump to `address` surely runs the instruction there as it was assembled.
    fn is_entered_by(&self, _instruction: usize, _address: u64) -> bool {
        true
    }

    /// The other side of a call, inside [`lanestep_term::reasoning`].
    ///
    /// # Errors
    /// If some part of the convention has no terms.
    fn caller(&self, _entrance: &Entrance<'_>) -> Result<Box<dyn Caller>, NoTerm> {
        Err(NoTerm("the calling convention has no terms"))
    }

    /// Every register, in the order to show them. Where registers overlap, the widest comes first.
    fn registers(&self) -> Vec<RegisterInfo>;

    /// Where a register's low bits have names and its other bits do not: each name with its width, widest first.
    fn low_names(&self, _register: &RegisterInfo) -> Vec<(String, u32)> {
        Vec::new()
    }

    /// Lanes in a wave; 1 on ARM.
    fn wave_size(&self) -> u32;

    /// Where a kernel finds what at its start, as text that the user can edit and give back in a [`Launch`].
    fn launch_layout(&self, _entry: usize, _name: &str, _signature: &Signature) -> Option<String> {
        None
    }

    /// The units that an access needs besides its address, such as a buffer's size, each with a value that lets it
    /// through.
    fn assumed_units(&self, _instruction: usize) -> Vec<(u16, u32)> {
        Vec::new()
    }

    /// The most bytes that one instruction can load or store there. A larger volatile access may be split.
    fn widest_access(&self, space: lanestep_target::Space) -> u64;

    /// The modifiers that an instruction lacks, if it is to make an access whose intrinsic has this cache `policy`.
    fn missing_policy(&self, _instruction: usize, _kind: TouchKind, _policy: u32) -> Option<&'static str> {
        None
    }

    /// Initialises the memory that the IR can see too: kernel arguments, implicit arguments, the dispatch
    /// packet. Called before [`Program::start`].
    fn prepare_memory(&self, _launch: &Launch<'_>, _memory: &mut Memory) {}

    /// Places the arguments by the calling convention, and junk everywhere else. `memory` already holds
    /// [`Layout::data`] and the module's globals.
    fn start(&self, launch: &Launch<'_>, memory: Memory) -> Result<Box<dyn Executor>, Diagnostic>;
}

/// Why [`Executor::run`] came back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The steps are used up, and there is more to run.
    Paused,
    /// The function returned, or every wave ended. This comes with the last step, not after it.
    Finished,
    /// The next instruction faulted or is not modelled. It does not count as a step.
    Failed(Diagnostic),
}

/// Where a wave is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The next instruction.
    pub instruction: usize,
    /// Calls made and not yet returned from.
    pub depth: u32,
}

/// One thread's view of its stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    /// The stack pointer's name.
    pub register: &'static str,
    /// Its value, which on AMDGPU may count bytes for the whole wave.
    pub value: u64,
    /// What the value is divided by to give a lane's offset: the wave size, or 1.
    pub scale: u32,
    /// Where the stack pointer leads for this thread.
    pub pointer: Address,
    /// For each active call, outermost first: its first instruction, and where the stack pointer led on entry.
    pub frames: Vec<(usize, Address)>,
    pub grows_down: bool,
}

/// What a finished run hands back to its caller.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finish {
    /// The result's leaves for each work-item of the grid; empty for an inactive one, or where there is no result.
    pub results: Vec<Vec<Bits>>,
    /// How the calling convention was broken: a changed stack pointer or callee-saved register, a result that
    /// is not extended as promised, an inactive lane overwritten.
    pub violations: Vec<Diagnostic>,
}

/// How a wave of a finished run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaveEnd {
    /// Those that were on.
    pub lanes: u64,
    /// It went back to a caller or on to a shader's next part, and did not stop the wave.
    pub has_returned: bool,
    /// Something is waiting for it to do so.
    pub must_return: bool,
    /// What runs next takes the lanes that are on for the live ones.
    pub hands_lanes_on: bool,
    /// That code expects the rest of their quads to be on too.
    pub may_keep_helpers: bool,
}

/// A machine in the middle of a run. It shares its decoded program, so it is cheap to clone.
pub trait Executor {
    /// Runs at most `steps` instructions, each of one wave. How a run is cut into calls changes nothing.
    /// Once it has finished or failed, it says so again and does nothing.
    fn run(&mut self, steps: u64) -> Stop;

    fn world(&self) -> &World;

    fn world_mut(&mut self) -> &mut World;

    fn clone_box(&self) -> Box<dyn Executor>;

    /// Roughly the bytes that a clone costs, without memory.
    fn footprint(&self) -> usize;

    fn wave_count(&self) -> u32 {
        1
    }

    /// The wave that takes the next step.
    fn next_wave(&self) -> u32 {
        0
    }

    /// `None` once the wave has ended.
    fn position(&self, wave: u32) -> Option<Position>;

    /// One register unit; `thread` is 0 unless the unit is per-thread.
    fn unit(&self, wave: u32, unit: u16, thread: u32) -> u32;

    /// Whether the unit still holds the junk that it started with, or that a call left in it.
    fn is_junk(&self, wave: u32, unit: u16, thread: u32) -> bool;

    /// The counter, such as `vmcnt`, that must be waited for before the unit is read.
    fn pending(&self, _wave: u32, _unit: u16) -> Option<&'static str> {
        None
    }

    fn stack(&self, wave: u32, thread: u32) -> Stack;

    /// Whether a byte belongs to the function's own frame, where stores are not compared. Incoming stack
    /// arguments and result slots do.
    fn is_frame(&self, address: Address) -> bool;

    /// Whether a finished run ended in the way that stands for a trap where there is no trap handler.
    fn has_ended_as_trap(&self) -> bool {
        false
    }

    /// What the target's mapping of an atomic access or a fence needs and the run lacks, such as `a dmb before it`.
    fn missing_order(&self, ordered: &crate::Ordered<'_>) -> Option<String>;

    /// For a finished run beside IR, on a machine that has waves.
    fn wave_end(&self, _wave: u32) -> Option<WaveEnd> {
        None
    }

    /// Meaningful once the run has finished.
    fn finish(&self) -> Finish;

    /// Runs one instruction and reports what it read and wrote.
    fn trace_step(&mut self) -> (Stop, Trace) {
        self.world_mut().trace = Some(Box::default());
        let stop = explaining(|| self.run(1));
        (stop, self.world_mut().trace.take().map(|trace| *trace).unwrap_or_default())
    }
}
