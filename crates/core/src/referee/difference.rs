//! The ways in which asm can differ from its IR.

use lanestep_bits::Bits;
use lanestep_interp::Lane;
use lanestep_machine::{Diagnostic, Moment};
use lanestep_target::{Address, Scalar};

/// The first thing that the IR does not allow.
#[derive(Clone)]
pub(crate) enum Difference {
    /// A value differs.
    Value {
        place: Place,
        scalar: Scalar,
        expected: Lane,
        actual: Bits,
    },
    /// The asm stored to a byte that the IR leaves alone.
    StrayStore {
        address: Address,
        moment: Moment,
    },
    /// One side calls what the other does not.
    Call {
        item: u32,
        expected: Option<u64>,
        actual: Option<(String, Moment)>,
    },
    /// The asm faulted, or broke the calling convention.
    Fault(Diagnostic),
    Breach(Breach),
}

/// Where a compared value is.
#[derive(Clone)]
pub(crate) enum Place {
    Result {
        item: u32,
        leaf: usize,
    },
    Memory(Address),
    Argument {
        item: u32,
        callee: String,
        leaf: usize,
        moment: Moment,
    },
    /// Memory that a callee can read.
    Shown {
        address: Address,
        callee: String,
        moment: Moment,
    },
    /// What a volatile or atomic access stores.
    Marked {
        address: Address,
        moment: Moment,
    },
}

/// A rule that the asm broke.
#[derive(Clone)]
pub(crate) struct Breach {
    /// A few words, the same for the same cause.
    pub rule: &'static str,
    /// What happened and why that is wrong. [`Breach::PLACE`] stands for the name of `address`.
    pub sentence: String,
    pub address: Option<Address>,
    /// The step at fault; `None` if something is missing by the end.
    pub moment: Option<Moment>,
    pub item: Option<u32>,
}

impl Breach {
    pub const PLACE: &str = "{place}";
    pub const ENDLESS: &str = "the asm does not end";

    pub fn new(rule: &'static str, sentence: impl Into<String>, moment: impl Into<Option<Moment>>) -> Self {
        Self { rule, sentence: sentence.into(), address: None, moment: moment.into(), item: None }
    }

    #[must_use]
    pub fn at(self, address: impl Into<Option<Address>>) -> Self {
        Self { address: address.into(), ..self }
    }

    #[must_use]
    pub fn by(self, item: u32) -> Self {
        Self { item: Some(item), ..self }
    }
}

impl From<Breach> for Difference {
    fn from(breach: Breach) -> Self {
        Self::Breach(breach)
    }
}

impl Difference {
    /// The work-item in which it shows, where that is known.
    pub fn item(&self) -> Option<u32> {
        match self {
            Self::Value { place: Place::Result { item, .. } | Place::Argument { item, .. }, .. }
            | Self::Call { item, .. } => Some(*item),
            Self::Breach(breach) => breach.item,
            _ => None,
        }
    }

    /// The step at which it shows, unless that is the end.
    pub fn moment(&self) -> Option<Moment> {
        match self {
            Self::Value {
                place: Place::Argument { moment, .. } | Place::Shown { moment, .. } | Place::Marked { moment, .. },
                ..
            }
            | Self::StrayStore { moment, .. }
            | Self::Call { actual: Some((_, moment)), .. } => Some(*moment),
            Self::Breach(breach) => breach.moment,
            _ => None,
        }
    }

    pub fn reason(&self) -> &str {
        match self {
            Self::Value { place: Place::Result { .. }, .. } => "the result differs",
            Self::Value { place: Place::Memory(_) | Place::Marked { .. }, .. } => "a stored value differs",
            Self::Value { place: Place::Argument { .. }, .. } => "a call's argument differs",
            Self::Value { place: Place::Shown { .. }, .. } => "memory differs at a call",
            Self::StrayStore { .. } => "the asm stores where the IR does not",
            Self::Call { .. } => "the calls differ",
            Self::Fault(fault) => &fault.reason,
            Self::Breach(breach) => breach.rule,
        }
    }
}
