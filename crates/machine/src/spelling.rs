//! What the text of an instruction says about it.
//!
//! A review has to place lines that cannot be decoded: a hunk branches to labels that it does not have, and its target
//! is only a guess. It also needs what no run shows, such as a cache policy. Mnemonics and operands come in lower case.

use crate::asm::Statement;
use crate::{Exit, Meaning};

/// An instruction that only guards, against other threads, caches or the chip's timing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safeguard {
    Wait,
    Barrier,
    CacheOperation,
    HazardNop,
}

impl Safeguard {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wait => "wait",
            Self::Barrier => "barrier",
            Self::CacheOperation => "cache operation",
            Self::HazardNop => "hazard nop",
        }
    }
}

/// What an instruction gives of one safeguard. Two amounts can be compared if `kind` and `what` are the same.
pub struct Protection {
    pub kind: Safeguard,
    pub what: String,
    pub amount: u64,
}

impl Protection {
    pub fn once(kind: Safeguard, what: &str) -> Self {
        Self { kind, what: what.to_owned(), amount: 1 }
    }

    /// That of an instruction for which only the same one can stand in.
    pub fn verbatim(kind: Safeguard, mnemonic: &str, operands: &str) -> Self {
        Self::once(kind, &format!("{mnemonic} {}", Vec::from_iter(words(operands)).join(" ")))
    }
}

/// What an instruction asks of a memory access beyond its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Demand {
    /// An order, exclusiveness or a cache policy: something that another thread could notice.
    Ordering(String),
    Alignment(String),
}

pub trait Spelling: Sync {
    /// Whether it may go anywhere but to the next instruction, or depends on where it is for that.
    fn is_control_flow(&self, mnemonic: &str, operands: &str) -> bool;

    fn safeguard(&self, mnemonic: &str, operands: &str) -> Option<Safeguard>;

    /// Of a safeguard, or of an access that has one built in.
    fn protections(&self, mnemonic: &str, operands: &str) -> Vec<Protection> {
        Vec::from_iter(self.safeguard(mnemonic, operands).map(|kind| Protection::verbatim(kind, mnemonic, operands)))
    }

    /// A load of a literal need not count.
    fn accesses_memory(&self, mnemonic: &str, operands: &str) -> bool;

    /// Whether it reads, changes and writes memory as one access.
    fn is_atomic(&self, mnemonic: &str) -> bool;

    fn demands(&self, mnemonic: &str, operands: &str) -> Vec<Demand>;

    /// Whether it has no effect of its own: it only affects speed, or announces the conditions of those after it.
    fn is_hint(&self, mnemonic: &str) -> bool;

    /// Whether it pads or traps, and so need not be reached.
    fn is_filler(&self, mnemonic: &str) -> bool;

    /// Whether it may set the float mode, where no register shows that.
    fn sets_mode(&self, _mnemonic: &str) -> bool {
        false
    }

    /// Whether it starts or ends a turn of a loop in which lanes are switched off, though no instruction says so.
    fn predicates_loop(&self, _mnemonic: &str) -> bool {
        false
    }

    /// Whether its outcome is a condition, and not a carry, a saturation or the want of any active lane.
    fn decides(&self, mnemonic: &str) -> bool;

    /// Without a suffix that only picks the encoding.
    fn operation<'a>(&self, mnemonic: &'a str) -> &'a str;

    /// The symbol that one word of the operands, in its own case, asks the linker for.
    fn relocated_symbol<'a>(&self, word: &'a str) -> Option<&'a str> {
        word.split_once('@').map(|(name, _)| name)
    }

    /// Whether it asks the linker for a symbol that it names with no mark.
    fn relocates_unmarked(&self, _mnemonic: &str) -> bool {
        false
    }

    /// The letter for the kind of a register that a compiler is free to choose. Others have none.
    fn register_class(&self, name: &str) -> Option<char>;

    /// One name for all the names of a register's low bits.
    fn whole_register(&self, name: &str) -> String {
        name.to_owned()
    }

    /// Whether a statement is a field of a kernel's descriptor.
    fn describes_kernel(&self, _mnemonic: &str) -> bool {
        false
    }
}

/// The operands and modifiers, one at a time.
pub fn words(operands: &str) -> impl Iterator<Item = &str> {
    operands.split([' ', '\t', ',', '&']).filter(|word| !word.is_empty())
}

/// What an instruction's definition does that its spelling does not tell. Tests ask this of every row of the tables.
pub fn untold(set: &dyn Spelling, statement: &Statement, meaning: &Meaning) -> Option<&'static str> {
    let (mnemonic, operands) = (&statement.mnemonic, &statement.operands.to_ascii_lowercase());
    let leaves = meaning.exits.iter().any(|(_, exit)| !matches!(exit, Exit::Fault));
    let accesses = meaning.accesses.iter().any(|access| meaning.terms.as_constant(access.address).is_none());
    if set.is_control_flow(mnemonic, operands) {
        None
    } else if leaves {
        Some("control flow")
    } else if meaning.is_safeguard && set.safeguard(mnemonic, operands).is_none() {
        Some("a safeguard")
    } else {
        (accesses && !set.accesses_memory(mnemonic, operands)).then_some("an access")
    }
}
