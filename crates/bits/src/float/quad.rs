//! IEEE 754 binary128, which no target here has in hardware. It rounds to nearest even, and gives one NaN.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use super::env::Exact;
use super::{FloatEnv, FloatFormat};
use crate::Bits;

const FRACTION_BITS: u32 = 112;
const BIAS: i32 = 16383;
const SIGN: u128 = 1 << 127;
const INFINITY: u128 = 0x7fff << FRACTION_BITS;
/// The exponent of the least subnormal.
const LEAST_UNIT: i32 = 1 - BIAS - FRACTION_BITS as i32;
/// Holds a product, or a dividend that gives a quotient with digits to spare.
const WIDE: u32 = 256;

/// The bits of an `fp128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quad(pub u128);

impl Quad {
    pub const INFINITY: Self = Self(INFINITY);
    pub const NAN: Self = Self(INFINITY | 1 << (FRACTION_BITS - 1));

    pub fn of(bits: &Bits) -> Self {
        Self(bits.to_u128())
    }

    pub fn bits(self) -> Bits {
        Bits::from_u128(128, self.0)
    }

    fn signed(negative: bool, magnitude: u128) -> Self {
        Self(magnitude | if negative { SIGN } else { 0 })
    }

    #[must_use]
    pub fn abs(self) -> Self {
        Self(self.0 & !SIGN)
    }

    #[must_use]
    pub fn copysign(self, sign: Self) -> Self {
        Self::signed(sign.is_negative(), self.abs().0)
    }

    pub fn is_negative(self) -> bool {
        self.0 & SIGN != 0
    }

    pub fn is_zero(self) -> bool {
        self.abs().0 == 0
    }

    pub fn is_infinite(self) -> bool {
        self.abs().0 == INFINITY
    }

    pub fn is_nan(self) -> bool {
        self.abs().0 > INFINITY
    }

    pub fn is_signalling(self) -> bool {
        self.is_nan() && self.abs().0 < Self::NAN.0
    }

    /// As [`FloatFormat::class_bit`].
    pub fn class_bit(self) -> u32 {
        let like = FloatFormat::Double;
        let magnitude = match self.abs().0 {
            0 => 0,
            INFINITY => like.infinity(false),
            _ if self.is_signalling() => like.infinity(false) + 1,
            _ if self.is_nan() => like.default_nan(),
            subnormal if subnormal >> FRACTION_BITS == 0 => 1,
            _ => like.one(),
        };
        like.class_bit(like.zero(self.is_negative()) | magnitude)
    }

    /// A key that orders the numbers, with -0 just below +0.
    pub fn ordinal(self) -> i128 {
        if self.is_negative() { !(self.abs().0 as i128) } else { self.0 as i128 }
    }

    /// `None` if either is a NaN. The zeros are equal.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        let key = |x: Self| (!x.is_nan()).then(|| if x.is_zero() { 0 } else { x.ordinal() });
        Some(key(self)?.cmp(&key(other)?))
    }

    /// Widens exactly.
    pub fn from_float(format: FloatFormat, x: u64) -> Self {
        match format.is_finite(x) {
            true => Self::from_exact(Exact::of(format, x)),
            false if format.is_nan(x) => Self::NAN,
            false => Self::signed(format.is_negative(x), INFINITY),
        }
    }

    pub fn to_float(self, format: FloatFormat) -> u64 {
        match self.abs().0 {
            ..INFINITY => FloatEnv::default().round(format, self.exact()),
            INFINITY => format.infinity(self.is_negative()),
            _ => format.default_nan(),
        }
    }

    pub fn from_int(value: &Bits, signed: bool) -> Self {
        let negative = signed && value.is_negative();
        Self::from_wide(negative, &value.negated_if(negative), 0)
    }

    /// Rounds toward zero. `None` for a NaN, or if that does not fit.
    pub fn to_int(self, width: u32, signed: bool) -> Option<Bits> {
        let Exact { negative, significand, exponent } = self.exact();
        if self.abs().0 >= INFINITY || self.exact().magnitude() >= width as i32 {
            return None;
        }
        let whole = Bits::from_u128(width.max(128) + 1, significand.unbounded_shr((-exponent).max(0) as u32));
        let whole = whole.shl(exponent.max(0) as u32).negated_if(negative);
        Some(whole.trunc(width)).filter(|narrow| narrow.resize(whole.width(), signed) == whole)
    }

    /// The same, but a NaN gives 0, and any other number the nearest limit.
    pub fn to_int_saturating(self, width: u32, signed: bool) -> Bits {
        let beyond = || if self.is_nan() { Bits::zero(width) } else { Bits::limit(width, signed, self.is_negative()) };
        self.to_int(width, signed).unwrap_or_else(beyond)
    }

    fn exact(self) -> Exact {
        let field = (self.abs().0 >> FRACTION_BITS) as i32;
        let significand = self.0 & ((1 << FRACTION_BITS) - 1) | u128::from(field != 0) << FRACTION_BITS;
        Exact { negative: self.is_negative(), significand, exponent: field.max(1) - 1 + LEAST_UNIT }
    }

    fn from_wide(negative: bool, magnitude: &Bits, exponent: i32) -> Self {
        Self::from_exact(Exact::of_wide(negative, magnitude, exponent))
    }

    fn from_exact(value: Exact) -> Self {
        if value.significand == 0 || value.magnitude() > BIAS {
            return Self::signed(value.negative, if value.significand == 0 { 0 } else { INFINITY });
        }
        let unit = (value.magnitude() - FRACTION_BITS as i32).max(LEAST_UNIT);
        let (significand, _) = value.round_to_unit(unit, Default::default());
        // The hidden bit, and a carry out of the fraction, add to the exponent field.
        Self::signed(value.negative, (((unit - LEAST_UNIT) as u128) << FRACTION_BITS) + significand)
    }
}

impl Neg for Quad {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0 ^ SIGN)
    }
}

impl Add for Quad {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self.is_infinite(), other.is_infinite()) {
            _ if self.is_nan() || other.is_nan() => Self::NAN,
            (true, true) if self != other => Self::NAN,
            (true, _) => self,
            (_, true) => other,
            _ => Self::from_exact(self.exact().sum(other.exact(), Default::default())),
        }
    }
}

impl Sub for Quad {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Quad {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (a, b, negative) = (self.exact(), other.exact(), self.is_negative() != other.is_negative());
        match (self.is_infinite() || other.is_infinite(), self.is_zero() || other.is_zero()) {
            _ if self.is_nan() || other.is_nan() => Self::NAN,
            (true, true) => Self::NAN,
            (true, false) => Self::signed(negative, INFINITY),
            _ => Self::from_wide(negative, &wide(a).mul(&wide(b)), a.exponent + b.exponent),
        }
    }
}

impl Div for Quad {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        /// How far the dividend is shifted, so that the quotient has more digits than are kept.
        const SPARE: u32 = 120;
        let negative = self.is_negative() != other.is_negative();
        match (self.is_infinite() || other.is_zero(), self.is_zero() || other.is_infinite()) {
            _ if self.is_nan() || other.is_nan() => Self::NAN,
            (true, true) => Self::NAN,
            (true, false) => Self::signed(negative, INFINITY),
            (false, true) => Self::signed(negative, 0),
            (false, false) => {
                let [a, b] = [self, other].map(|x| x.exact().with_top_bit(FRACTION_BITS as i32));
                let (dividend, divisor) = (wide(a).shl(SPARE), wide(b));
                let Some(quotient) = dividend.udiv(&divisor) else { return Self::NAN };
                let significand = quotient.to_u128() | u128::from(quotient.mul(&divisor) != dividend);
                Self::from_exact(Exact { negative, significand, exponent: a.exponent - b.exponent - SPARE as i32 })
            }
        }
    }
}

fn wide(value: Exact) -> Bits {
    Bits::from_u128(WIDE, value.significand)
}
