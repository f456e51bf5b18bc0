//! Conversions between formats, and to and from integers.

use half::{bf16, f16};

use super::env::Exact;
use super::soft::scaled;
use super::{FloatEnv, FloatFlags, FloatFormat, Rounding};
use crate::{Bits, lane};

impl FloatEnv {
    /// A NaN becomes quiet, and keeps its sign and the top of its payload.
    pub fn convert(&mut self, from: FloatFormat, to: FloatFormat, x: u64) -> u64 {
        let x = self.operand(from, x);
        if from.is_finite(x) {
            return self.round(to, Exact::of(from, x));
        }
        let payload = from.fraction_field(x) << (64 - from.fraction_bits()) >> (64 - to.fraction_bits());
        to.infinity(from.is_negative(x)) | payload | if from.is_nan(x) { to.quiet_bit() } else { 0 }
    }

    /// The float for the fixed-point number `value / 2^fraction_bits`.
    pub fn int_to_float(&mut self, format: FloatFormat, value: i128, fraction_bits: u32) -> u64 {
        let exact = Exact { negative: value < 0, significand: value.unsigned_abs(), exponent: 0 };
        self.round(format, scaled(exact, -(fraction_bits as i32)))
    }

    /// `x * 2^fraction_bits` as the bits of an integer of up to 64 bits. A number out of range saturates and a NaN
    /// gives 0; both raise `INVALID`.
    pub fn float_to_int(&mut self, format: FloatFormat, x: u64, width: u32, signed: bool, fraction_bits: u32) -> u64 {
        let x = self.operand(format, x);
        if format.is_nan(x) {
            self.flags |= FloatFlags::INVALID;
            return 0;
        }
        let value = scaled(Exact::of(format, x), fraction_bits as i32);
        let huge = format.is_infinite(x) || value.significand != 0 && value.magnitude() > 64;
        let (magnitude, inexact) = if huge { (1 << 65, false) } else { value.round_to_unit(0, self.rounding) };
        let whole = if value.negative { -(magnitude as i128) } else { magnitude as i128 };
        let (bits, saturated) = lane::saturate(whole, width, signed);
        if saturated {
            self.flags |= FloatFlags::INVALID;
        } else if inexact {
            self.flags |= FloatFlags::INEXACT;
        }
        bits
    }

    /// The float for an integer of any width.
    pub fn bits_to_float(&mut self, format: FloatFormat, value: &Bits, signed: bool) -> u64 {
        let negative = signed && value.is_negative();
        self.round(format, Exact::of_wide(negative, &value.negated_if(negative), 0))
    }
}

impl FloatFormat {
    /// Rounds to nearest even; see [`FloatEnv::convert`].
    pub fn convert(self, to: FloatFormat, x: u64) -> u64 {
        FloatEnv::default().convert(self, to, x)
    }

    /// Exact for numbers. The bits of a NaN are not to be relied on.
    #[inline]
    pub fn to_f64(self, x: u64) -> f64 {
        match self {
            Self::Double => f64::from_bits(x),
            Self::Single => f32::from_bits(x as u32).into(),
            Self::BFloat => bf16::from_bits(x as u16).to_f64(),
            Self::Half => f16::from_bits(x as u16).to_f64(),
        }
    }

    /// Rounds to nearest even. Every NaN becomes the default one.
    #[inline]
    pub fn from_f64(self, value: f64) -> u64 {
        match self {
            _ if value.is_nan() => self.default_nan(),
            Self::Double => value.to_bits(),
            Self::Single => (value as f32).to_bits().into(),
            Self::Half => f16::from_f32(round_to_odd(value)).to_bits().into(),
            Self::BFloat => bf16::from_f32(round_to_odd(value)).to_bits().into(),
        }
    }

    /// `sitofp` or `uitofp`.
    pub fn from_int(self, value: &Bits, signed: bool) -> u64 {
        FloatEnv::default().bits_to_float(self, value, signed)
    }

    /// `fptosi` or `fptoui`: rounds toward zero. `None` for a NaN, or if the result does not fit.
    pub fn to_int(self, x: u64, width: u32, signed: bool) -> Option<Bits> {
        if !self.is_finite(x) {
            return None;
        }
        let whole = Exact::of(self, self.round_to_integral(x, Rounding::TowardZero));
        if whole.significand == 0 {
            return Some(Bits::zero(width));
        }
        if whole.magnitude() >= width as i32 || whole.negative && !signed {
            return None;
        }
        let shift = whole.exponent.max(0);
        let magnitude = Bits::from_u128(width, whole.with_exponent(shift).significand).shl(shift as u32);
        let value = magnitude.negated_if(whole.negative);
        (!signed || value.is_negative() == whole.negative).then_some(value)
    }

    /// `llvm.fptosi.sat` or `llvm.fptoui.sat`: a NaN gives 0.
    pub fn to_int_saturating(self, x: u64, width: u32, signed: bool) -> Bits {
        if self.is_nan(x) {
            return Bits::zero(width);
        }
        self.to_int(x, width, signed).unwrap_or_else(|| Bits::limit(width, signed, self.is_negative(x)))
    }
}

/// A single that rounds to 16 bits as the double would. `half` drops a double's low bits before it rounds, which
/// turns a value just past a tie into the tie.
fn round_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) == value {
        return nearest;
    }
    let toward_zero = nearest.to_bits() - u32::from(f64::from(nearest).abs() > value.abs());
    f32::from_bits(toward_zero | 1)
}
