//! The types of a matrix's elements. A double holds every value of each exactly.

use crate::FloatFormat::{self, BFloat, Double, Half, Single};
use crate::amdgpu::Fp8;
use crate::lane;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Float(FloatFormat),
    /// A single, of which ten fraction bits count.
    Xf32,
    /// See [`Fp8`].
    Byte {
        is_bf8: bool,
        has_unsigned_zero: bool,
    },
    Fp6,
    Bf6,
    Fp4,
    Int {
        bits: u32,
        is_signed: bool,
    },
}

const XF32_IGNORED_BITS: u32 = 13;

impl Element {
    pub fn bits(self) -> u32 {
        match self {
            Self::Float(format) => format.bits(),
            Self::Xf32 => 32,
            Self::Byte { .. } => 8,
            Self::Fp6 | Self::Bf6 => 6,
            Self::Fp4 => 4,
            Self::Int { bits, .. } => bits,
        }
    }

    /// As mnemonics spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Float(Half) => "f16",
            Self::Float(BFloat) => "bf16",
            Self::Float(Single) => "f32",
            Self::Float(Double) => "f64",
            Self::Xf32 => "xf32",
            Self::Byte { is_bf8, .. } => ["fp8", "bf8"][usize::from(is_bf8)],
            Self::Fp6 => "fp6",
            Self::Bf6 => "bf6",
            Self::Fp4 => "fp4",
            Self::Int { bits: 4, is_signed } => ["u4", "i4"][usize::from(is_signed)],
            Self::Int { bits: 8, is_signed } => ["u8", "i8"][usize::from(is_signed)],
            Self::Int { .. } => "i32",
        }
    }

    pub fn value(self, bits: u64) -> f64 {
        match self {
            Self::Float(format) => format.to_f64(bits),
            Self::Xf32 => Single.to_f64(bits & !lane::mask(XF32_IGNORED_BITS)),
            Self::Byte { is_bf8, has_unsigned_zero } => {
                Single.to_f64(Fp8::new(is_bf8, has_unsigned_zero).to_single(bits as u8))
            }
            Self::Fp6 => tiny_float(bits, 2, 3),
            Self::Bf6 => tiny_float(bits, 3, 2),
            Self::Fp4 => tiny_float(bits, 2, 1),
            Self::Int { bits: width, is_signed: true } => lane::sign_extend(bits, width) as f64,
            Self::Int { .. } => bits as f64,
        }
    }

    pub(super) fn flushed(self, bits: u64) -> u64 {
        if let Self::Float(format) = self { format.flush(bits) } else { bits }
    }
}

/// A format with subnormals, and with no infinity or NaN.
fn tiny_float(bits: u64, exponent_bits: u32, fraction_bits: u32) -> f64 {
    let code = (bits & lane::mask(exponent_bits + fraction_bits)) as i32;
    let (exponent, bias) = ((code >> fraction_bits).max(1), (1 << (exponent_bits - 1)) - 1);
    let significand = code - ((exponent - 1) << fraction_bits);
    let magnitude = libm::ldexp(significand.into(), exponent - bias - fraction_bits as i32);
    if bits >> (exponent_bits + fraction_bits) == 0 { magnitude } else { -magnitude }
}
