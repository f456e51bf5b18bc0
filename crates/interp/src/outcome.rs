//! What a run gives back.

use std::borrow::Cow;
use std::fmt;

use lanestep_bits::Bits;
use lanestep_target::{Address, Scalar};

use crate::Lane;

/// Everything observable about a run that returned.
#[derive(Clone, Debug, Default)]
pub struct Finished {
    /// Each active work-item, in order, with the leaves of its result.
    pub results: Vec<(u32, Vec<Lane>)>,
    /// The final contents of all memory that was written outside the function's frame. No two overlap.
    pub stores: Vec<Store>,
    /// In the order in which each work-item made them.
    pub calls: Vec<ExternalCall>,
    pub steps: u64,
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

/// A call of a function whose body is not run.
#[derive(Clone, Debug)]
pub struct ExternalCall {
    pub item: u32,
    /// How many such calls this work-item made before.
    pub ordinal: u32,
    /// An index into [`crate::Program::call_sites`].
    pub site: usize,
    /// The callee's address.
    pub address: u64,
    /// The leaves of all arguments, in order. Those of a `byval` argument are its bytes.
    pub arguments: Vec<Lane>,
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
    /// Two work-items conflict over a byte.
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
    /// Whether any asm could disagree with this run about a result, a store or a call.
    pub fn constrains(&self) -> bool {
        !self.calls.is_empty() || self.values().any(Lane::constrains)
    }

    /// Whether comparing with this run uses a tolerance.
    pub fn is_approximate(&self) -> bool {
        self.values().any(Lane::is_approximate)
    }

    fn values(&self) -> impl Iterator<Item = &Lane> {
        let results = self.results.iter().flat_map(|(_, leaves)| leaves);
        let arguments = self.calls.iter().flat_map(|call| &call.arguments);
        results.chain(self.stores.iter().map(|store| &store.value)).chain(arguments)
    }
}

impl Store {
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
