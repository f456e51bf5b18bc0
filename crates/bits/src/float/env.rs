//! The floating-point environment, and the one place where an exact value is rounded into a format.

use std::ops::{BitOr, BitOrAssign};

use super::FloatFormat;
use crate::Bits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rounding {
    #[default]
    NearestEven,
    NearestAway,
    TowardZero,
    TowardPositive,
    TowardNegative,
}

/// Cumulative exception flags, at the bit positions of ARM's FPSCR.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FloatFlags(pub u8);

impl FloatFlags {
    pub const INVALID: Self = Self(1);
    pub const DIVIDE_BY_ZERO: Self = Self(1 << 1);
    pub const OVERFLOW: Self = Self(1 << 2);
    pub const UNDERFLOW: Self = Self(1 << 3);
    pub const INEXACT: Self = Self(1 << 4);
    pub const INPUT_FLUSHED: Self = Self(1 << 7);

    pub const fn contains(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }
}

impl BitOr for FloatFlags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for FloatFlags {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Modes that operations follow, and the exceptions that they have raised. Tininess is detected before rounding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FloatEnv {
    pub rounding: Rounding,
    /// Subnormal operands count as zeros.
    pub flush_inputs: bool,
    /// A result that is below the least normal number becomes a zero.
    pub flush_outputs: bool,
    /// That is judged after rounding to full precision, as on AMDGPU, and not before, as on ARM.
    pub flushes_after_rounding: bool,
    pub flags: FloatFlags,
}

/// `significand * 2^exponent`. Where digits were lost, the lowest bit is set and lies well below the rounding point.
#[derive(Clone, Copy)]
pub(super) struct Exact {
    pub negative: bool,
    pub significand: u128,
    pub exponent: i32,
}

impl Exact {
    /// The value of a finite float.
    pub fn of(format: FloatFormat, x: u64) -> Self {
        let field = format.exponent_field(x) as i32;
        let hidden = if field == 0 { 0 } else { format.min_normal() };
        Self {
            negative: format.is_negative(x),
            significand: (hidden | format.fraction_field(x)).into(),
            exponent: field.max(1) - format.bias() - format.fraction_bits() as i32,
        }
    }

    /// `magnitude * 2^exponent`, with as many digits as any format needs.
    pub fn of_wide(negative: bool, magnitude: &Bits, exponent: i32) -> Self {
        let dropped = magnitude.active_bits().saturating_sub(120);
        let significand = magnitude.lshr(dropped).to_u128() | u128::from(magnitude.trailing_zeros() < dropped);
        Self { negative, significand, exponent: exponent + dropped as i32 }
    }

    /// `rounding` only decides the sign of a zero.
    pub fn sum(self, b: Self, rounding: Rounding) -> Self {
        let a = self;
        let top = |x: Self| (x.significand != 0).then(|| x.magnitude());
        // No significand has more than 113 bits, so the smaller loses bits only when it cannot cancel the larger.
        let exponent = top(a).max(top(b)).unwrap_or(0) - 125;
        let signed = |x: Self| {
            let magnitude = x.with_exponent(exponent).significand as i128;
            if x.negative { -magnitude } else { magnitude }
        };
        let sum = signed(a) + signed(b);
        let negative = match sum {
            0 if a.negative == b.negative => a.negative,
            0 => rounding == Rounding::TowardNegative,
            _ => sum < 0,
        };
        Self { negative, significand: sum.unsigned_abs(), exponent }
    }

    /// The exponent of the highest set bit.
    pub fn magnitude(self) -> i32 {
        self.exponent + 127 - self.significand.leading_zeros() as i32
    }

    /// The same value in units of `2^exponent`; bits that are shifted out stick to the lowest one.
    pub fn with_exponent(self, exponent: i32) -> Self {
        let distance = self.exponent.abs_diff(exponent);
        let significand = if exponent <= self.exponent {
            self.significand.unbounded_shl(distance)
        } else {
            let kept = self.significand.unbounded_shr(distance);
            kept | u128::from(kept.unbounded_shl(distance) != self.significand)
        };
        Self { significand, exponent, ..self }
    }

    /// The same value with its highest set bit at `position`.
    pub fn with_top_bit(self, position: i32) -> Self {
        self.with_exponent(self.magnitude() - position)
    }

    /// The magnitude as a whole number of units `2^unit`, and whether that is inexact.
    pub fn round_to_unit(self, unit: i32, rounding: Rounding) -> (u128, bool) {
        let quarters = self.with_exponent(unit - 2).significand;
        let (whole, rest) = (quarters >> 2, quarters & 3);
        let away = match rounding {
            Rounding::NearestEven => rest + (whole & 1) > 2,
            Rounding::NearestAway => rest >= 2,
            Rounding::TowardZero => false,
            Rounding::TowardPositive => rest != 0 && !self.negative,
            Rounding::TowardNegative => rest != 0 && self.negative,
        };
        (whole + u128::from(away), rest != 0)
    }
}

impl FloatEnv {
    pub fn new(rounding: Rounding) -> Self {
        Self { rounding, ..Self::default() }
    }

    /// An operand as arithmetic sees it: flushed if the mode says so. A signalling NaN raises `INVALID`.
    #[inline]
    pub fn operand(&mut self, format: FloatFormat, x: u64) -> u64 {
        if format.is_signalling(x) {
            self.flags |= FloatFlags::INVALID;
        } else if self.flush_inputs && format.is_subnormal(x) {
            self.flags |= FloatFlags::INPUT_FLUSHED;
            return format.flush(x);
        }
        x
    }

    pub(super) fn invalid(&mut self, format: FloatFormat) -> u64 {
        self.flags |= FloatFlags::INVALID;
        format.default_nan()
    }

    pub(super) fn round(&mut self, format: FloatFormat, value: Exact) -> u64 {
        let sign = format.zero(value.negative);
        if value.significand == 0 {
            return sign;
        }
        let least_normal = 1 - format.bias();
        let tiny = value.magnitude() < least_normal;
        if tiny && self.flush_outputs {
            let unit = least_normal - 1 - format.fraction_bits() as i32;
            if self.flushes_after_rounding && value.round_to_unit(unit, self.rounding).0 == 2 << format.fraction_bits()
            {
                self.flags |= FloatFlags::INEXACT;
                return sign | format.min_normal();
            }
            self.flags |= FloatFlags::UNDERFLOW;
            return sign;
        }
        if value.magnitude() > format.bias() {
            return self.overflow(format, value.negative);
        }
        let exponent = value.magnitude().max(least_normal);
        let (significand, inexact) = value.round_to_unit(exponent - format.fraction_bits() as i32, self.rounding);
        if inexact {
            self.flags |= if tiny { FloatFlags::INEXACT | FloatFlags::UNDERFLOW } else { FloatFlags::INEXACT };
        }
        // The hidden bit, and a carry out of the fraction, add to the exponent field.
        let magnitude = (((exponent - least_normal) as u64) << format.fraction_bits()) + significand as u64;
        if format.is_finite(magnitude) { sign | magnitude } else { self.overflow(format, value.negative) }
    }

    fn overflow(&mut self, format: FloatFormat, negative: bool) -> u64 {
        self.flags |= FloatFlags::OVERFLOW | FloatFlags::INEXACT;
        match (self.rounding, negative) {
            (Rounding::TowardZero, _) | (Rounding::TowardPositive, true) | (Rounding::TowardNegative, false) => {
                format.max_finite(negative)
            }
            _ => format.infinity(negative),
        }
    }
}
