//! What a run gives back.

use std::borrow::Cow;
use std::fmt;

use lanestep_bits::Bits;
use lanestep_target::{Address, Scalar};

use crate::{CachePolicy, Event, ExternalCall, Footprint, Lane, Sent};

/// Everything observable about a run that ended.
#[derive(Clone, Debug, Default)]
pub struct Finished {
    /// Each active work-item that returns, in order, with the leaves of its result.
    pub results: Vec<(u32, Vec<Lane>)>,
    /// The final contents of all memory that was written outside the function's frame. No two overlap.
    pub stores: Vec<Store>,
    /// In the order in which each work-item made them.
    pub calls: Vec<ExternalCall>,
    pub journal: Vec<Event>,
    /// In the order in which each work-item made them.
    pub outputs: Vec<Sent>,
    pub policies: Vec<CachePolicy>,
    /// In the order in which each work-item made them.
    pub unaddressed: Vec<crate::Unaddressed>,
    pub barriers: Vec<crate::BarrierEvent>,
    pub footprint: Footprint,
    pub ending: Ending,
    /// What each `freeze` of an open value gave. A lane that [`Lane::is_same_choice`] as one of them is a copy of it.
    pub frozen: Vec<Lane>,
    /// The modes in the mode register, if the IR has set them.
    pub float_mode: Option<u32>,
    pub steps: u64,
    /// Whether one work-item ran, apart from helpers.
    pub is_alone: bool,
    /// For each wave of a run that returned; empty where there are no waves.
    pub waves: Vec<WaveLanes>,
}

/// What became of a wave's lanes.
#[derive(Clone, Copy, Debug, Default)]
pub struct WaveLanes {
    /// Those that have a result.
    pub alive: u64,
    /// Those that were killed, or demoted to helpers.
    pub killed: u64,
    /// It reached `llvm.amdgcn.endpgm`.
    pub is_ended: bool,
}

impl WaveLanes {
    pub fn are_all_killed(&self) -> bool {
        self.killed != 0 && self.alive == 0 && !self.is_ended
    }
}

/// How a run ends. Only one that returns has results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Return,
    Trap,
    /// In its last call, which does not return.
    Call,
}

/// A scalar in memory, or what later stores left of it.
#[derive(Clone, Debug)]
pub struct Store {
    pub address: Address,
    /// A whole number of bytes.
    pub value: Lane,
    /// The float type that was stored, or else an integer of the value's width.
    pub scalar: Scalar,
    pub(crate) big_endian: bool,
}

/// Why a run gave nothing to compare with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    pub kind: StopKind,
    /// Short, and the same for the same cause.
    pub reason: Cow<'static, str>,
    pub line: u32,
    /// The work-item that stopped.
    pub item: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopKind {
    UndefinedBehaviour,
    /// Undefined behaviour that another choice of pointer would avoid.
    Misaligned {
        address: Address,
        align: u64,
    },
    /// Undefined behaviour in `llvm.assume`, which nearby numbers may avoid.
    Assumption,
    /// Two work-items conflict over a byte, or one of several stops them all.
    Race,
    /// The limit on steps, memory or call depth.
    Limit,
    /// Control flow or an address depends on a value that the IR leaves open.
    Ambiguous,
    Unsupported,
}

/// Which instructions ran, and which ways the branches, selects and compares went. It adds up over runs.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub(crate) seen: Vec<u8>,
}

impl Finished {
    /// Whether any asm could disagree with this run about a result, a store or an event.
    pub fn constrains(&self) -> bool {
        let is_marked = |event: &Event| matches!(event.kind, crate::EventKind::Marked(_) | crate::EventKind::Fence(_));
        self.ending != Ending::Return
            || self.float_mode.is_some()
            || self.compared_calls().next().is_some()
            || !self.outputs.is_empty()
            || self.waves.iter().any(|wave| wave.are_all_killed() || wave.is_ended)
            || !self.unaddressed.is_empty()
            || !self.barriers.is_empty()
            || !self.footprint.dead.is_empty()
            || self.journal.iter().any(is_marked)
            || self.values().any(Lane::constrains)
    }

    /// Whether comparing with this run uses a tolerance.
    pub fn is_approximate(&self) -> bool {
        self.values().any(Lane::is_approximate)
    }

    /// A comment that the asm need not show proves nothing by itself.
    fn compared_calls(&self) -> impl Iterator<Item = &ExternalCall> {
        self.calls.iter().filter(|call| !(call.is_comment && call.may_be_dropped))
    }

    fn values(&self) -> impl Iterator<Item = &Lane> {
        let results = self.results.iter().flat_map(|(_, leaves)| leaves);
        let arguments = self.compared_calls().flat_map(|call| &call.arguments);
        let sent = self.outputs.iter().flat_map(|sent| &sent.output.values).map(|(_, (lane, _))| lane);
        let stores = self.stores.iter().chain(self.calls.iter().flat_map(|call| &call.visible));
        let stores = stores.chain(self.unaddressed.iter().flat_map(|access| &access.parts));
        results.chain(stores.map(|store| &store.value)).chain(arguments).chain(sent)
    }
}

impl Store {
    /// A part of a larger value, at an offset in it.
    pub(crate) fn part(offset: u64, value: Lane, scalar: Scalar, big_endian: bool) -> Self {
        let scalar = if matches!(scalar, Scalar::Float(_)) { scalar } else { Scalar::Int(value.width()) };
        Self { address: Address::global(offset), value, scalar, big_endian }
    }

    /// Whether some of its bytes may be these, from `offset` on.
    pub fn allows_part(&self, offset: usize, bytes: &[u8]) -> bool {
        let mut whole = crate::run::encode(&self.value, self.big_endian);
        whole[offset..offset + bytes.len()].copy_from_slice(bytes);
        let has_known_bits = || self.decode(&whole).xor(&self.value).and(&self.value.free_bits().not()).is_zero();
        self.allows(&whole) || bytes.len() < self.size() && has_known_bits()
    }

    pub fn size(&self) -> usize {
        self.value.width() as usize / 8
    }

    /// The number that [`Store::size`] bytes of memory spell in the target's byte order.
    pub fn decode(&self, bytes: &[u8]) -> Bits {
        crate::run::decode(bytes, self.big_endian)
    }

    pub fn allows(&self, bytes: &[u8]) -> bool {
        self.value.allows(&self.decode(bytes))
    }
}

impl Stop {
    /// The reasons of two stops of [`StopKind::Limit`].
    pub const STEP_LIMIT: &str = "step limit";
    pub const MEMORY_LIMIT: &str = "limit on memory touched";

    /// The line is filled in by whoever knows which instruction was running.
    pub(crate) fn new(kind: StopKind, reason: impl Into<Cow<'static, str>>) -> Self {
        Self { kind, reason: reason.into(), line: 0, item: 0 }
    }

    pub(crate) fn undefined(reason: &'static str) -> Self {
        Self::new(StopKind::UndefinedBehaviour, reason)
    }

    pub(crate) fn ambiguous(reason: &'static str) -> Self {
        Self::new(StopKind::Ambiguous, reason)
    }

    pub(crate) fn unsupported(construct: impl Into<Cow<'static, str>>) -> Self {
        Self::new(StopKind::Unsupported, construct)
    }

    pub(crate) fn at(self, line: u32) -> Self {
        Self { line: if self.line == 0 { line } else { self.line }, ..self }
    }

    pub(crate) fn by(self, item: u32) -> Self {
        Self { item, ..self }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.reason)
    }
}

impl std::error::Error for Stop {}

impl Coverage {
    pub(crate) const RAN: u8 = 1;
    pub(crate) const FALSE: u8 = 2;
    pub(crate) const TRUE: u8 = 4;

    /// A count that grows whenever a run reaches an instruction or takes a way that no earlier run did.
    pub fn score(&self) -> u32 {
        self.seen.iter().map(|ways| ways.count_ones()).sum()
    }
}
