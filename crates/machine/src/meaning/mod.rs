//! What an instruction does on every state, as terms over the state before it.
//!
//! An executor gets this by running the instruction's one definition on a spare machine with a [`Shadow`] attached. Its
//! accessors then read and write the shadow, and leave the machine alone.

mod any_state;
mod check;
mod shadow;

use std::collections::BTreeMap;

use lanestep_target::Space;
use lanestep_term::{Term, Terms};

pub use self::shadow::{OneLane, Shadow, SymbolicMachine};
use crate::TouchKind;

/// 32 bits of a register: see [`crate::RegisterInfo`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Unit {
    pub number: u16,
    /// The lane of the wave for a per-thread register, else 0.
    pub thread: u8,
}

impl Unit {
    /// The unit that every thread shares.
    pub const fn shared(number: u16) -> Self {
        Self { number, thread: 0 }
    }

    /// The number of the terms' input that is its old value.
    fn input(self) -> u64 {
        u64::from(self.number) << 8 | u64::from(self.thread)
    }

    fn of_input(input: u64) -> Self {
        Self { number: (input >> 8) as u16, thread: input as u8 }
    }
}

/// A way in which an instruction does not go on to the next. `A` is an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit<A> {
    /// To the instruction with this index.
    Branch(usize),
    /// To an address, as a return or a jump table goes.
    Jump(A),
    Call(A),
    /// The wave is done.
    End,
    Trap,
    /// The machine refuses to go on.
    Fault,
}

/// A load or a store, which happens if `when` holds.
#[derive(Clone, Copy, Debug)]
pub struct MemoryAccess {
    pub when: Term,
    pub kind: TouchKind,
    pub space: Space,
    pub address: Term,
    pub bytes: u32,
    /// What a store stores, little-endian.
    pub value: Option<Term>,
}

/// For the first wave of the first workgroup.
pub struct Meaning {
    pub terms: Terms,
    /// The new value of each unit that may change.
    pub writes: BTreeMap<Unit, Term>,
    /// In order.
    pub accesses: Vec<MemoryAccess>,
    /// Conditions without which the step breaks a rule of the machine, as a misaligned access does.
    pub demands: Vec<Term>,
    /// Conditions without which the terms say nothing: what the step then does is too rare and too large to spell out.
    /// A proof has to show that they hold.
    pub assumptions: Vec<Term>,
    /// The first whose condition holds is taken.
    pub exits: Vec<(Term, Exit<Term>)>,
    /// It is a barrier, a wait, a cache operation or a nop for a hazard, and so matters though it computes nothing.
    pub is_safeguard: bool,
    /// The space of each of the terms' memories, by its number.
    spaces: Vec<Space>,
}

impl Meaning {
    /// The units whose old value can matter. One that is only partly or sometimes written is among them.
    pub fn reads(&self) -> Vec<Unit> {
        let of_access = |access: &MemoryAccess| [Some(access.when), Some(access.address), access.value];
        let of_exit = |&(when, exit): &(Term, Exit<Term>)| match exit {
            Exit::Jump(address) | Exit::Call(address) => [Some(when), Some(address)],
            _ => [Some(when), None],
        };
        let others = self.accesses.iter().flat_map(of_access).chain(self.exits.iter().flat_map(of_exit)).flatten();
        let roots = self.writes.values().chain(&self.demands).chain(&self.assumptions).copied().chain(others);
        self.terms.inputs_of(roots).into_iter().map(Unit::of_input).collect()
    }

    /// Whether it can go on to the next instruction, not counting the return from a call.
    pub fn falls_through(&self) -> bool {
        self.exits.iter().all(|(when, _)| self.terms.as_constant(*when).is_none_or(|holds| holds.is_zero()))
    }
}
