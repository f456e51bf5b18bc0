//! The names and encodings that an operation has had, on each GPU.

use super::relative::Relative;
use super::types::Type;
use crate::gpu::{ALL, Gpus};

/// What sets one spelling's operands apart from its definition's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variant {
    Plain,
    /// The first two sources are written the other way round.
    Reversed,
    /// The last source is the destination.
    Accumulating,
    /// This source is a literal, and there is no long encoding.
    Literal(usize),
    /// As on gfx8, a 16-bit result clears the high half.
    Legacy,
    /// Each source is a single or a half, by `op_sel_hi`. With a bit number, the result goes there as a half.
    Mixed(Option<u8>),
    /// Sources and destination are scalar.
    Scalar,
    /// Which operands are AGPRs.
    Accumulators {
        destination: bool,
        source: bool,
    },
    Relative(Relative),
    /// The destination's old value goes to the source.
    Swapping {
        relative: bool,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Spelling {
    /// The mnemonic after `v_`. A `#` stands for each of `types` in turn.
    pub pattern: &'static str,
    pub types: &'static [Type],
    /// Where `#` is a 16-bit type, gfx6 and gfx7 are left out of this.
    pub gpus: Gpus,
    /// Where it has a 32-bit encoding (VOP1, VOP2 or VOPC) beside the long one (VOP3).
    pub short: Gpus,
    /// It works on the low and the high elements of its operands separately.
    pub packed: bool,
    /// A second destination gets a bit for each lane.
    pub carries: bool,
    pub variant: Variant,
}

pub(super) const fn long(pattern: &'static str, types: &'static [Type], gpus: Gpus) -> Spelling {
    Spelling { pattern, types, gpus, short: Gpus::NONE, packed: false, carries: false, variant: Variant::Plain }
}

pub(super) const fn short(pattern: &'static str, types: &'static [Type], gpus: Gpus) -> Spelling {
    long(pattern, types, gpus).short_on(ALL)
}

pub(super) const fn packed(pattern: &'static str, types: &'static [Type], gpus: Gpus) -> Spelling {
    Spelling { packed: true, ..long(pattern, types, gpus) }
}

impl Spelling {
    pub const fn short_on(self, short: Gpus) -> Spelling {
        Spelling { short, ..self }
    }

    pub const fn carrying(self) -> Spelling {
        Spelling { carries: true, ..self }
    }

    pub const fn with(self, variant: Variant) -> Spelling {
        Spelling { variant, ..self }
    }

    /// The narrow type of a [`Variant::Mixed`] spelling.
    pub fn mixed_type(&self) -> Type {
        if self.pattern.ends_with("bf16") { Type::Bf16 } else { Type::F16 }
    }

    pub const fn reversed(self) -> Spelling {
        self.with(Variant::Reversed)
    }

    pub const fn accumulating(self) -> Spelling {
        self.with(Variant::Accumulating)
    }
}
