//! The shape of a row in the scalar ALU's tables.

use lanestep_bits::{FloatEnv, FloatFormat};
use lanestep_machine::{Format, Kind};

use crate::gpu::{Gpu, Gpus};
use crate::mode::Mode;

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

/// An instruction's sources, each as the number that its type makes of it, so that nothing overflows.
#[derive(Clone, Copy)]
pub(crate) struct Inputs {
    pub a: i128,
    pub b: i128,
    pub c: i128,
    /// The type that the mnemonic names.
    pub ty: Type,
    pub mode: Mode,
    pub gpu: Gpu,
}

impl Inputs {
    pub fn bits(&self) -> u32 {
        self.ty.bits()
    }

    /// `b` as a shift count or bit number, of which the hardware reads only the low bits.
    pub fn position(&self) -> u32 {
        self.b as u32 & (self.bits() - 1)
    }

    pub fn format(&self) -> FloatFormat {
        if self.ty == Type::F16 { FloatFormat::Half } else { FloatFormat::Single }
    }

    /// Runs a float operation on the three sources under the wave's rounding and denormal modes.
    pub fn float(&self, operation: fn(&mut FloatEnv, FloatFormat, [u64; 3]) -> u64) -> i128 {
        let sources = [self.a as u64, self.b as u64, self.c as u64];
        let format = self.format();
        let result = operation(&mut self.mode.env(format), format, sources);
        match sources.into_iter().find(|&source| format.is_nan(source)) {
            Some(nan) if format.is_nan(result) => self.mode.passed_nan(self.gpu, format, nan),
            None if format.is_nan(result) => format.neg(format.default_nan()),
            _ if sources.iter().any(|&source| format.is_infinite(source)) => result,
            _ => self.mode.overflowed(format, result),
        }
        .into()
    }
}

/// What becomes of SCC.
#[derive(Clone, Copy)]
pub(crate) enum Scc {
    Kept,
    NonZero,
    /// Whether the result did not fit its type: the carry, borrow or signed overflow.
    Overflow,
    Is(fn(&Inputs) -> bool),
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
    /// A `#` stands for each of `types` in turn. With no `types`, the spelling ends in `b32` or `b64`.
    pub spellings: &'static [(&'static str, Gpus)],
    pub types: &'static [Type],
    pub output: Output,
    pub sources: &'static [Type],
    pub scc: Scc,
    pub compute: fn(&Inputs) -> i128,
    /// With `{0}`, `{1}` and `{2}` for the sources.
    pub formula: &'static str,
    pub explanation: &'static str,
}

/// An output, sources and an effect on SCC.
pub(crate) type Shape = (Output, &'static [Type], Scc);

pub(crate) const fn define(
    spellings: &'static [(&'static str, Gpus)],
    types: &'static [Type],
    (output, sources, scc): Shape,
    compute: fn(&Inputs) -> i128,
    formula: &'static str,
    explanation: &'static str,
) -> Definition {
    Definition { spellings, types, output, sources, scc, compute, formula, explanation }
}
