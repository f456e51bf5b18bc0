//! What stands for everything outside the asm during a run: its callees, and other threads.
//!
//! An executor reports each access, each instruction that orders memory, and each call that leaves the asm. It knows
//! nothing of the IR. The referee does: it makes the outside behave as it did for the IR, and notes what is amiss.

use std::{any::Any, ops::Range, rc::Rc};

use lanestep_bits::Bits;
use lanestep_target::{Address, Atomicity, Signature, Space};

use crate::Memory;

/// One step of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// How many steps came before it.
    pub step: u64,
    pub instruction: u32,
}

/// Some work-items of one wave: a bit for each, from `first` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Items {
    pub first: u32,
    pub lanes: u64,
}

impl Items {
    pub const fn one(item: u32) -> Self {
        Self { first: item, lanes: 1 }
    }

    pub fn iter(self) -> impl Iterator<Item = u32> {
        (0..64 - self.lanes.leading_zeros())
            .filter(move |lane| self.lanes >> lane & 1 == 1)
            .map(move |n| self.first + n)
    }
}

/// Neighbouring bytes that one instruction accessed.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// Those that it may be on behalf of: more than one for a scalar access, or an atomic that one lane makes for all.
    pub items: Items,
    pub kind: TouchKind,
    pub address: Address,
    pub size: u32,
    /// Each aligned piece of this many bytes is accessed at once.
    pub grain: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchKind {
    Load,
    Store,
    ExclusiveLoad,
    /// An atomic instruction or routine, or an exclusive store that succeeds.
    Update,
    /// A compare-and-swap that found another value.
    FailedExchange,
}

impl TouchKind {
    pub fn stores(self) -> bool {
        matches!(self, Self::Store | Self::Update)
    }
}

/// A plain load or store that is about to be made, and that the referee may take over.
pub struct Attempt<'a> {
    pub moment: Moment,
    /// Those that it is for.
    pub items: Items,
    /// `None` if it is out of range.
    pub address: Option<Address>,
    /// The address decides which memory it goes to.
    pub is_flat: bool,
    pub size: usize,
    /// `None` for a load.
    pub stored: Option<&'a [u8]>,
}

impl Attempt<'_> {
    /// Where the picture shows one that is diverted.
    pub const SINK: Address = Address::new(Space::Supplied(u32::MAX), 0);
}

/// A call to a function that has no asm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallEvent {
    pub callee: String,
    pub address: u64,
    /// The work-item that called. A wave's call is one event for each active lane.
    pub item: u32,
    /// The leaves of each argument, read by the callee's signature. A `byval` argument's leaves are its bytes.
    pub arguments: Vec<Vec<Bits>>,
    /// The first argument that is not extended as the signature promises.
    pub unextended: Option<usize>,
    /// The part of the stack that is the caller's to keep things in: not the callee's arguments, nor the free stack.
    pub frame: (Space, Range<u64>),
    pub moment: Moment,
}

/// What a callee does.
pub enum Reply {
    /// The result's leaves, and then the new `swifterror` value if one was passed.
    Returns(Vec<Bits>),
    NeverReturns,
}

/// An atomic access or a fence of the IR, with the instructions that the asm ran for it, by index.
pub struct Ordered<'a> {
    pub atomicity: &'a Atomicity,
    /// `None` for a fence.
    pub access: Option<OrderedAccess>,
    /// The instructions that order memory and ran after all that must come before. For a fence, they also ran before
    /// all that must come after.
    pub before: &'a [usize],
    /// Those that ran after the access, and before all that must come after.
    pub after: &'a [usize],
    /// For a fence, the atomic updates that ran before it, with no barrier since.
    pub unfenced_updates: &'a [usize],
    pub item: u32,
    /// The steps that lie between all that must come before and all that must come after.
    pub steps: Range<u64>,
    pub barriers: BarrierPlace,
}

/// Where an event lies among a work-item's workgroup barriers in the IR.
#[derive(Clone, Copy, Default)]
pub struct BarrierPlace {
    pub passed: usize,
    pub total: usize,
    /// A barrier is the very next event.
    pub is_next: bool,
}

#[derive(Clone, Copy)]
pub struct OrderedAccess {
    /// What the IR does: not `ExclusiveLoad`.
    pub kind: TouchKind,
    pub space: Space,
    pub step: u64,
    pub instruction: usize,
    /// The instruction that loaded the old value: the exclusive load if there is one, or else `instruction`.
    pub load: usize,
}

pub trait Referee: Any {
    fn clone_box(&self) -> Box<dyn Referee>;

    /// Roughly the bytes that a clone costs.
    fn footprint(&self) -> usize;

    /// Told after the instruction has run.
    fn touched(&mut self, moment: Moment, touch: &Touch, is_frame: bool, memory: &mut Memory);

    /// Asked while [`crate::World::diverts`] is set. `Some` if the access is not to be made, with what a load gets.
    fn divert(&self, _attempt: &Attempt) -> Option<Vec<u8>> {
        None
    }

    /// Told of a barrier, a wait or a cache operation.
    fn ordered(&mut self, moment: Moment, items: Items);

    /// Whether another thread takes the claim of the exclusive store that is about to run.
    fn takes_claim(&mut self) -> bool;

    /// How the IR calls the function at an address, if that is a call that leaves it.
    fn signature(&self, item: u32, address: u64) -> Option<Rc<Signature>>;

    /// The address of a work-item's next call among those that are `wanted`, or of one that it may repeat.
    fn next_call(&self, _item: u32, _wanted: &dyn Fn(u64) -> bool) -> Option<u64> {
        None
    }

    /// The bits of the mode register at the next call of `callee`, or with none at the end, if the IR has set them.
    fn float_mode(&self, _item: u32, _callee: Option<u64>) -> Option<u32> {
        None
    }

    /// Acts as the callee. `None` if the IR makes no such call.
    fn called(&mut self, call: &CallEvent, memory: &mut Memory) -> Option<Reply>;
}

impl Clone for Box<dyn Referee> {
    fn clone(&self) -> Self {
        self.clone_box()
    }
}
