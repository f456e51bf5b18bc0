//! What a callee, a device or another thread can see of a run while it goes on.

use std::sync::Arc;

use lanestep_bits::Bits;
use lanestep_ir::Use;
use lanestep_target::graphics::Output;
use lanestep_target::{Address, Atomicity, Scalar, Space, Spans};
use rustc_hash::FxHashMap;

use crate::run::LINE;
use crate::{Bytes, Lane, Store};

/// A call of a function whose body is not run.
#[derive(Clone, Debug, Default)]
pub struct ExternalCall {
    pub item: u32,
    /// How many such calls this work-item made before.
    pub ordinal: u32,
    /// An index into [`crate::Program::call_sites`].
    pub site: usize,
    /// The callee's address.
    pub address: u64,
    /// The leaves of all arguments, in order. Those of a `byval` argument are its bytes, and that of a `swifterror`
    /// one is the error.
    pub arguments: Vec<Lane>,
    /// The result's leaves, and then the new `swifterror` value if one was passed.
    pub result: Vec<Bits>,
    /// It writes nothing, and either always returns or repeats an earlier call.
    pub may_be_dropped: bool,
    /// It touches no memory, so its place among the other events does not matter.
    pub may_be_moved: bool,
    /// It is inline asm that is a comment. Its arguments and result are the words of registers.
    pub is_comment: bool,
    pub reach: Reach,
    /// The modes in the mode register, if the IR has set them.
    pub float_mode: Option<u32>,
    /// What the function has stored within that reach.
    pub visible: Vec<Store>,
    pub allocas: Vec<SharedAlloca>,
    /// The bytes outside the frame that the function had touched, and that the callee overwrites.
    pub overwritten: Spans,
    /// What the callee leaves in those bytes outside the frame that the function reads afterwards.
    pub writes: Vec<(Address, Bytes)>,
}

/// An alloca that a callee can get to.
#[derive(Clone, Debug)]
pub struct SharedAlloca {
    pub id: u32,
    pub line: u32,
    pub size: u64,
    pub align: u64,
    /// What the function has stored in it. Each address is an offset.
    pub visible: Vec<Store>,
    pub is_overwritten: bool,
    /// As [`ExternalCall::writes`], by offset.
    pub writes: Vec<(u64, Bytes)>,
}

/// The global, argument or result that a pointer comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner {
    pub(crate) id: u32,
    /// No other pointer leads there, as with `noalias`.
    pub(crate) is_private: bool,
}

/// What a callee may do to the memory outside the frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reach {
    pub(crate) anywhere: Use,
    /// By [`Owner::id`].
    pub(crate) given: Vec<(u32, Use)>,
}

impl Reach {
    pub fn over(&self, owner: Option<Owner>) -> Use {
        let general = if owner.is_some_and(|owner| owner.is_private) { Use::NONE } else { self.anywhere };
        let own = self.given.iter().filter(|(id, _)| owner.is_some_and(|owner| owner.id == *id));
        own.fold(general, |all, (_, given)| all.or(*given))
    }
}

/// The memory outside the frame that a whole run shows to be there, and to be the function's to change.
#[derive(Clone, Debug, Default)]
pub struct Footprint {
    /// Global memory only: nothing else faults.
    pub readable: Spans,
    pub written: Spans,
    /// Written, and dead once the function returns.
    pub dead: Spans,
    /// By line; empty if the run makes no call.
    pub(crate) owners: FxHashMap<(Space, u64), Owner>,
}

impl Footprint {
    pub fn owner(&self, address: Address) -> Option<Owner> {
        self.owners.get(&(address.space, address.offset / LINE as u64)).copied()
    }
}

/// One entry of a run's journal, which is kept if the program has a volatile or atomic access or a fence.
#[derive(Clone, Debug)]
pub struct Event {
    pub item: u32,
    pub line: u32,
    pub kind: EventKind,
}

#[derive(Clone, Debug)]
pub enum EventKind {
    /// An index into [`crate::Finished::calls`].
    Call(usize),
    Fence(Arc<Atomicity>),
    /// The work-items of a workgroup wait for each other.
    Barrier,
    Marked(MarkedAccess),
    /// Neither volatile nor atomic. Such accesses are listed for their place among the others.
    Plain {
        address: Address,
        size: u64,
        is_store: bool,
        /// Whether another thread could touch the same bytes.
        is_shared: bool,
    },
}

/// What a wave does to a named barrier.
#[derive(Clone, Copy, Debug)]
pub struct BarrierEvent {
    /// Its index in the grid.
    pub wave: u32,
    pub line: u32,
    pub op: lanestep_target::barrier::BarrierOp,
    /// The barrier is a global, which a compiler numbers as it likes.
    pub is_global: bool,
}

/// A volatile load or store through `undef` or `poison`, which may go to any address.
#[derive(Clone, Debug, Default)]
pub struct Unaddressed {
    pub item: u32,
    pub line: u32,
    pub is_store: bool,
    /// The pointer's address space.
    pub space: u32,
    /// What a store stores. Each address is an offset.
    pub parts: Vec<Store>,
    /// What a load gets.
    pub bytes: Vec<u8>,
}

/// A volatile or atomic access.
#[derive(Clone, Debug)]
pub struct MarkedAccess {
    pub marking: Arc<Marking>,
    pub kind: AccessKind,
    /// `None` in an alloca.
    pub address: Option<Address>,
    pub size: u64,
    /// What the bytes hold afterwards.
    pub value: Lane,
    /// What a device or another thread stores there after this load.
    pub replaced_by: Option<Bytes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    Load,
    Store,
    /// An `atomicrmw`, or a `cmpxchg` that succeeds.
    Update {
        changes: bool,
    },
    FailedExchange,
}

/// What an instruction says about its access.
#[derive(Debug)]
pub struct Marking {
    pub is_volatile: bool,
    pub atomicity: Option<Atomicity>,
    /// A `cmpxchg weak`, which may fail for no reason.
    pub is_weak: bool,
    /// An `atomicrmw`, which stores whatever it finds.
    pub is_unconditional_update: bool,
    /// One integer or pointer, or a float of at most 32 bits, that is aligned to its size. Others may be split.
    pub is_whole: bool,
}

/// An access whose intrinsic asks that it pass some caches.
#[derive(Clone, Copy, Debug)]
pub struct CachePolicy {
    pub address: Address,
    pub kind: AccessKind,
    /// The intrinsic's operand, whose bits are the target's to read.
    pub policy: u32,
    pub line: u32,
}

/// An export, or a write to an image.
#[derive(Clone, Debug)]
pub struct Sent {
    pub line: u32,
    pub output: Output<(Lane, Scalar)>,
}
