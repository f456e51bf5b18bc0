//! A row of the vector ALU's tables: what one operation computes in a lane, and every spelling that it has had.

use lanestep_term::Value;

use super::inputs::{Context, Floats, Inputs, Int, Ints};
use super::route::Route;
use super::spelling::Spelling;
use super::types::Type;

/// A row gives its operation, explanation and spellings, and takes the rest from one like [`super::table::BINARY`].
#[derive(Clone, Copy)]
pub(super) struct Definition {
    pub compute: Compute,
    pub explanation: &'static str,
    pub spellings: &'static [Spelling],
    pub result: Slot,
    pub sources: &'static [Slot],
    /// A lane's bit of the mask, in the spellings that write one.
    pub flag: Flag,
    pub parameter: Parameter,
    pub route: Option<Route>,
    pub denormals: Denormals,
    pub nans: Nans,
    /// Hardware computes it to about a unit in the last place. Here it is rounded correctly.
    pub approximate: bool,
    /// Its result is one of its sources, bit for bit.
    pub copies: bool,
    /// `clamp` saturates its integer result.
    pub saturates: bool,
}

impl Definition {
    /// Its only result is a bit for each lane.
    pub fn is_compare(&self) -> bool {
        self.result == Slot::Is(Type::Mask)
    }
}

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

/// The operation on one lane. Integers come extended to 64 bits, so narrower results are exact until they are stored.
#[derive(Clone, Copy)]
pub(super) enum Compute {
    OnInts(fn(&Ints) -> Int),
    /// The same, for a common operation: see [`vectorised`].
    Vectorised {
        lane: fn(&Ints) -> Int,
        column: Kernel,
    },
    /// On the bits of floats.
    OnFloats(fn(&Floats) -> Value<u64>),
}

/// Fills a run of result lanes from the same lanes of the first three sources.
pub(super) type Kernel = fn(&mut [i64], [&[i64]; 3], &Context);

/// Also wraps an integer operation in a loop of its own, which the compiler turns into vector instructions.
macro_rules! vectorised {
    ($operation:expr) => {
        crate::valu::definition::Compute::Vectorised {
            lane: $operation,
            column: |results, sources, context| crate::valu::columns::each_lane(results, sources, context, $operation),
        }
    };
}
pub(super) use vectorised;

#[derive(Clone, Copy)]
pub(super) enum Flag {
    OfResult(ResultBit),
    Own(fn(&Inputs<u64>) -> Value<bool>),
}

impl Flag {
    /// A compare gives 0 or 1.
    pub const TRUTH: Flag = Flag::OfResult(ResultBit { index: 0, name: None });
    /// These two show in the bit above a 32-bit result.
    pub const CARRY: Flag = Flag::OfResult(ResultBit { index: 32, name: Some("carry") });
    pub const BORROW: Flag = Flag::OfResult(ResultBit { index: 32, name: Some("borrow") });
}

/// A bit of the exact result.
#[derive(Clone, Copy)]
pub(super) struct ResultBit {
    index: u32,
    /// What a formula calls it, unless it is the whole result.
    name: Option<&'static str>,
}

impl ResultBit {
    #[inline(always)]
    pub fn of(self, exact: Int) -> Value<bool> {
        let bit = exact.cast::<u64>().bit(self.index);
        match self.name {
            Some(name) => bit.named(name, [exact]),
            None => bit.shown_as(exact),
        }
    }
}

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
