//! The shape of a row in the scalar ALU's tables.

use lanestep_machine::{Format, Kind};
use lanestep_term::Value;

pub(super) use crate::access::Number;
use crate::float::FloatMode;
use crate::gpu::{Gpu, Gpus};
use crate::shown::where_it_matters;

/// How an operand's bits are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    B32,
    I32,
    U32,
    B64,
    I64,
    U64,
    F16,
    F32,
    /// The type that the mnemonic names.
    Named,
    /// A 16-bit immediate, extended as the type that the mnemonic names.
    Short,
    /// A 32-bit float literal.
    Literal,
    /// SCC, which is not written as an operand.
    Flag,
}

impl Type {
    pub fn suffix(self) -> &'static str {
        ["b32", "i32", "u32", "b64", "i64", "u64", "f16", "f32", "", "", "", ""][self as usize]
    }

    pub fn bits(self) -> u32 {
        match self {
            Type::B64 | Type::I64 | Type::U64 => 64,
            Type::F16 => 16,
            Type::Flag => 1,
            _ => 32,
        }
    }

    pub fn words(self) -> u8 {
        self.bits().div_ceil(32) as u8
    }

    pub fn format(self) -> Format {
        let kind = match self {
            Type::I32 | Type::I64 => Kind::Signed,
            Type::U32 | Type::U64 => Kind::Unsigned,
            Type::F16 | Type::F32 => Kind::Float,
            Type::Flag => Kind::Flag,
            _ => Kind::Bits,
        };
        Format::new(self.bits() as u8, kind)
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Type::I32 | Type::I64)
    }
}

/// An instruction's sources, in the order in which they are written. Those that it lacks are 0.
#[derive(Clone, Copy)]
pub(crate) struct Inputs {
    pub a: Number,
    pub b: Number,
    pub c: Number,
    /// The type that the mnemonic names.
    pub ty: Type,
    pub mode: FloatMode,
    pub gpu: Gpu,
}

impl Inputs {
    /// A source as a shift count or bit number, of which the hardware reads only the low bits.
    #[inline(always)]
    pub fn position(&self, source: Number) -> Number {
        where_it_matters(source, source & i128::from(self.ty.bits() - 1))
    }
}

/// What becomes of SCC.
#[derive(Clone, Copy)]
pub(crate) enum Scc {
    Kept,
    NonZero,
    /// Whether the result did not fit its type: the carry, borrow or signed overflow.
    Overflow,
    Is(fn(&Inputs) -> Value<bool>),
}

/// Where the result goes, and whether the destination is also a source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Output {
    /// Only to SCC.
    None,
    To(Type),
    /// The destination's old value is the source after those written as operands.
    Updates(Type),
    /// To EXEC, whose old value is source `b` and goes to the destination.
    SaveExec,
    /// To both EXEC, whose old value is source `b`, and the destination.
    WriteExec,
}

pub(crate) struct Definition {
    /// The result, before it is cut to its type.
    pub compute: fn(&Inputs) -> Number,
    /// A `#` stands for each of `types` in turn.
    pub spellings: &'static [(&'static str, Gpus)],
    pub types: &'static [Type],
    pub output: Output,
    pub sources: &'static [Type],
    pub scc: Scc,
    /// It only moves its source, so junk there is no mistake.
    pub copies: bool,
    pub explanation: &'static str,
}

impl Definition {
    pub fn writes_exec(&self) -> bool {
        matches!(self.output, Output::SaveExec | Output::WriteExec)
    }
}
