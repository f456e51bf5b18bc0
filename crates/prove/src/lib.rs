//! Proves that asm does what its IR allows, on every input.
//!
//! Both sides run on unknowns, through the definitions that also run them on numbers. Paths that part are merged where
//! they meet, so each side ends as one term for each output. The IR runs first. It gives what may be taken for granted,
//! which is that it has no undefined behaviour, and the bytes that may be touched. The asm's run then lists *faults*:
//! conditions under which it breaks a rule, or leaves something that the IR does not allow. It is proved if none can
//! hold.
//!
//! Every short cut errs on one side. What is not modelled exactly is an unknown, which can take more values than the
//! real thing, or a fault. Where the IR has a choice, the terms make one that it allows. So right asm may go unproved,
//! and an example may be one that no run can follow, which is why the caller replays it.
//!
//! On a GPU one lane, whose number is unknown, stands for all: see [`asm::lane`].

mod asm;
mod compare;
mod example;
mod freedom;
mod ir;
mod launch;
mod logic;
mod memory;
mod pair;
mod paths;
mod proof;
mod question;
mod unknowns;

use lanestep_bits::Bits;
use lanestep_interp::GlobalImage;
use lanestep_machine::{Memory, Program};
use lanestep_target::{Address, Signature, Target};
use lanestep_term::{Dynamic, NoTerm, Value, reasoning};

pub use pair::{FixedBits, Sameness, Start, prove_same};

/// A function in both its forms.
pub struct Subject<'a> {
    pub ir: &'a lanestep_interp::Program,
    pub asm: &'a dyn Program,
    pub entry: usize,
    pub name: &'a str,
    pub signature: &'a Signature,
    pub target: &'a Target,
    /// The asm's data and the module's globals, which must be the same for both sides.
    pub image: &'a Memory,
    pub launch: LaunchLimits,
    /// Whether the leaves of a parameter are among those that the proof is to cover.
    pub is_covered: &'a dyn Fn(usize, &[Dynamic]) -> Value<bool>,
    /// Whether the IR may look at a pointer's bits. If it does, an address's term need not show where it came from.
    pub inspects_pointers: bool,
    /// Whether pointers may overlap wherever their own attributes allow it.
    pub may_alias: bool,
    /// Whether the IR takes the address of a global or a function.
    pub names_symbols: bool,
    /// How often one work-item or wave is known to run a branch, on some input on which the IR is defined.
    pub times_run: &'a dyn Fn(Branch) -> u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Branch {
    Ir { line: u32 },
    Asm { instruction: usize },
}

impl Subject<'_> {
    /// Those that the function uses, but for the ones in LDS and GDS.
    fn globals(&self) -> impl Iterator<Item = &GlobalImage> {
        let has_segments = self.target.platform().has_segments;
        self.ir.globals().used().filter(move |it| !(has_segments && matches!(it.address_space, 2 | 3)))
    }
}

/// The launches that a proof covers. An axis is 0 for x.
#[derive(Clone, Copy)]
pub struct LaunchLimits {
    pub greatest_local_id: [u32; 3],
    pub greatest_group_id: [u32; 3],
    /// Only one lane is switched on.
    pub is_solo: bool,
    /// Each work-item has its own value of an argument that is not `inreg`.
    pub has_own_arguments: bool,
    pub implicit_arguments: u64,
}

#[derive(Clone, Copy)]
pub struct Options {
    /// A multiple of the default budget.
    pub effort: u32,
    /// Whether some input is known on which the IR is defined and has an output. If not, the prover finds one.
    pub has_defined_input: bool,
    /// Whether a fault that plainly cannot be refuted is left to the caller's tests, with no search for an example.
    pub gives_up_early: bool,
    pub writes_smt: bool,
}

pub struct Attempt {
    pub outcome: Outcome,
    /// The last question in SMT-LIB, if that was asked for and both sides could be run.
    pub smt: Option<String>,
}

pub enum Outcome {
    Proved {
        assumptions: Vec<&'static str>,
        /// The code is one straight line with volatile or atomic accesses. The proof covers their addresses, values and
        /// order. Their sizes and barriers are the same on every input, and are left to one run beside the referee.
        needs_a_run: bool,
    },
    /// Inputs on which the sides may differ, the likeliest first, and why it is not proved if they agree on all.
    Doubted(Vec<Counterexample>, &'static str),
    Unproved(&'static str),
}

/// An input for one work-item.
#[derive(Clone)]
pub struct Counterexample {
    /// The leaves of each argument.
    pub arguments: Vec<Vec<Bits>>,
    /// Workgroups and work-items are numbered 0 in these addresses.
    pub memory: Vec<(Address, u8)>,
    pub lane: u32,
    pub local_id: [u32; 3],
    pub group_id: [u32; 3],
}

/// Why a proof that ran out of budget was given up. More effort may help.
pub const OUT_OF_BUDGET: &str = "the prover ran out of budget";

pub fn prove(subject: &Subject<'_>, options: Options) -> Attempt {
    let attempt = reasoning(|| proof::attempt(subject, options)).and_then(|(attempt, _)| attempt);
    attempt.unwrap_or_else(|NoTerm(why)| Attempt { outcome: Outcome::Unproved(why), smt: None })
}
