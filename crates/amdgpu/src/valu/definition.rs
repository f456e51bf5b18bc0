//! The shape of a row in the vector ALU's tables: one operation, under every name and encoding that it has had.

use super::inputs::{Context, Floats, Inputs};
use super::route::Route;
use super::types::Type;
use crate::gpu::{ALL, Gpus};

/// An operand of a definition, whose type may follow the one that the mnemonic names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    Is(Type),
    Named,
    /// An unsigned count or selector: 16 bits in a 16-bit instruction, else 32.
    Count,
    /// The same, but signed.
    Exponent,
    /// An integer of 32 bits, signed if the named type is.
    Word,
    /// The same, of 64 bits.
    DoubleWord,
    /// Both halves of a register, as two inputs of the named type.
    Pair,
    /// The lane's bit of VCC, which the text does not name.
    Vcc,
    /// The lane's number, likewise.
    LaneId,
}

impl Slot {
    pub fn resolve(self, named: Type) -> Type {
        match (self, named.bits() == 16, named.is_signed()) {
            (Slot::Is(ty), ..) => ty,
            (Slot::Named | Slot::Pair, ..) => named,
            (Slot::Vcc, ..) => Type::Mask,
            (Slot::Count, true, _) => Type::U16,
            (Slot::Exponent, true, _) => Type::I16,
            (Slot::Exponent, ..) | (Slot::Word, _, true) => Type::I32,
            (Slot::Count | Slot::Word | Slot::LaneId, ..) => Type::U32,
            (Slot::DoubleWord, _, true) => Type::I64,
            (Slot::DoubleWord, ..) => Type::U64,
        }
    }
}

/// The result and the sources.
pub(super) type Shape = (Slot, &'static [Slot]);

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
    /// Whether the destination and the source are AGPRs.
    Accumulators(bool, bool),
    /// The bit of M0 from which an index is added to the destination's and to the source's register number.
    Relative(Option<u8>, Option<u8>),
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

    pub const fn reversed(self) -> Spelling {
        self.with(Variant::Reversed)
    }

    pub const fn accumulating(self) -> Spelling {
        self.with(Variant::Accumulating)
    }
}

/// Fills a run of result lanes from the same lanes of the first three sources.
pub(super) type Kernel = fn(&mut [i64], [&[i64]; 3], &Context);

/// The operation on one lane. Integers come extended to 64 bits, so narrower results are exact until they are stored.
#[derive(Clone, Copy)]
pub(super) enum Compute {
    /// For common integer operations: see [`vectorised`].
    Vectorised(Kernel),
    Int(fn(Inputs<i64>) -> i64),
    /// On the raw bits of floats.
    Float(fn(Floats) -> u64),
}

/// Wraps an integer operation in a loop of its own, which the compiler turns into vector instructions.
macro_rules! vectorised {
    ($operation:expr) => {
        Compute::Vectorised(|results, sources, context| {
            crate::valu::inputs::each_lane(results, sources, context, $operation)
        })
    };
}
pub(super) use vectorised;

/// What happens to subnormal float sources and results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Denormals {
    /// As the MODE register says.
    ByMode,
    /// For what picks one of its sources: they go by mode from gfx9 on, and the result is kept.
    Picked,
    Flushed,
    /// Flushed from gfx11 on, and by mode before.
    FlushedFromGfx11,
    /// Flushed if they are singles, else by mode.
    SinglesFlushed,
    /// Kept in sources; results go by mode.
    SourcesKept,
    Kept,
}

/// Which NaN a float operation gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nans {
    /// Its first NaN source, or with none, the negative quiet NaN.
    Propagated,
    /// Likewise, but that NaN is positive for singles and doubles.
    PositiveIfWide,
    /// The one that its definition computes.
    Own,
}

/// Where [`Context::parameter`] comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parameter {
    Fixed(u8),
    /// `bitop3:`.
    TruthTable,
    /// `neg_lo:`, which says which sources are signed.
    Signs,
    /// `op_sel:` or `byte_sel:`, which picks one of this many parts of a word.
    Selector(u8),
}

#[derive(Clone, Copy)]
pub(super) struct Definition {
    pub spellings: &'static [Spelling],
    pub shape: Shape,
    pub compute: Compute,
    /// With `{0}`, `{1}` and so on for the sources. Empty for a copy.
    pub formula: &'static str,
    pub explanation: &'static str,
    /// A lane's bit in the second destination, where that is not just the carry out of 32 bits.
    pub flag: Option<fn(Floats) -> bool>,
    pub parameter: Parameter,
    pub route: Option<Route>,
    pub denormals: Denormals,
    pub nans: Nans,
    pub approximate: bool,
    /// Its result is one of its sources, bit for bit.
    pub copies: bool,
    /// `clamp` saturates its integer result.
    pub saturates: bool,
}

pub(super) const fn define(
    spellings: &'static [Spelling],
    shape: Shape,
    compute: Compute,
    formula: &'static str,
    explanation: &'static str,
) -> Definition {
    Definition {
        spellings,
        shape,
        compute,
        formula,
        explanation,
        flag: None,
        parameter: Parameter::Fixed(0),
        route: None,
        denormals: Denormals::ByMode,
        nans: Nans::Propagated,
        approximate: false,
        copies: false,
        saturates: false,
    }
}

impl Definition {
    /// Its only result is a bit for each lane.
    pub fn is_compare(&self) -> bool {
        self.shape.0 == Slot::Is(Type::Mask)
    }

    pub const fn flag(self, flag: fn(Floats) -> bool) -> Definition {
        Definition { flag: Some(flag), ..self }
    }

    pub const fn parameter(self, parameter: Parameter) -> Definition {
        Definition { parameter, ..self }
    }

    pub const fn routed(self, route: Route) -> Definition {
        Definition { route: Some(route), ..self }
    }

    pub const fn denormals(self, denormals: Denormals) -> Definition {
        Definition { denormals, ..self }
    }

    pub const fn nans(self, nans: Nans) -> Definition {
        Definition { nans, ..self }
    }

    pub const fn approximate(self) -> Definition {
        Definition { approximate: true, ..self }
    }

    pub const fn saturating(self) -> Definition {
        Definition { saturates: true, ..self }
    }

    pub const fn copying(self) -> Definition {
        Definition { copies: true, ..self }
    }
}
