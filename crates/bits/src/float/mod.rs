//! IEEE 754 binary floats as raw bits in the low end of a `u64`, whose other bits are zero.
//!
//! [`FloatFormat`]'s arithmetic rounds to nearest even and uses the host's floats where that is exact. [`FloatEnv`] has
//! the other rounding modes, flushing and exception flags. A NaN that arithmetic returns is always
//! [`FloatFormat::default_nan`]: each architecture puts its own rule around that, see [`FloatFormat::propagate_nan`].

mod convert;
mod env;
mod math;
mod nearest;
mod quad;
mod soft;
mod text;

use std::cmp::Ordering;

pub use env::{FloatEnv, FloatFlags, Rounding};
pub use math::MathFunction;
pub use quad::Quad;

use crate::lane::mask;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FloatFormat {
    Half,
    BFloat,
    Single,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatClass {
    SignallingNan,
    QuietNan,
    Infinite,
    Normal,
    Subnormal,
    Zero,
}

impl FloatFormat {
    /// The IEEE format of a width; 16 bits is `Half`.
    pub const fn of_width(bits: u32) -> Option<Self> {
        match bits {
            16 => Some(Self::Half),
            32 => Some(Self::Single),
            64 => Some(Self::Double),
            _ => None,
        }
    }

    #[inline]
    pub const fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Single => 32,
            Self::Double => 64,
        }
    }

    /// Without the hidden bit.
    #[inline]
    pub const fn fraction_bits(self) -> u32 {
        match self {
            Self::Half => 10,
            Self::BFloat => 7,
            Self::Single => 23,
            Self::Double => 52,
        }
    }

    #[inline]
    pub const fn exponent_bits(self) -> u32 {
        self.bits() - 1 - self.fraction_bits()
    }

    #[inline]
    pub const fn bias(self) -> i32 {
        mask(self.exponent_bits() - 1) as i32
    }

    #[inline]
    pub const fn sign_bit(self) -> u64 {
        1 << (self.bits() - 1)
    }

    #[inline]
    pub const fn quiet_bit(self) -> u64 {
        1 << (self.fraction_bits() - 1)
    }

    #[inline]
    pub const fn zero(self, negative: bool) -> u64 {
        if negative { self.sign_bit() } else { 0 }
    }

    #[inline]
    pub const fn one(self) -> u64 {
        (self.bias() as u64) << self.fraction_bits()
    }

    #[inline]
    pub const fn infinity(self, negative: bool) -> u64 {
        self.zero(negative) | mask(self.exponent_bits()) << self.fraction_bits()
    }

    #[inline]
    pub const fn max_finite(self, negative: bool) -> u64 {
        self.infinity(negative) - 1
    }

    #[inline]
    pub const fn min_normal(self) -> u64 {
        1 << self.fraction_bits()
    }

    /// Positive and quiet, with no payload.
    #[inline]
    pub const fn default_nan(self) -> u64 {
        self.infinity(false) | self.quiet_bit()
    }

    /// The biased exponent.
    #[inline]
    pub const fn exponent_field(self, x: u64) -> u32 {
        (self.abs(x) >> self.fraction_bits()) as u32
    }

    #[inline]
    pub const fn fraction_field(self, x: u64) -> u64 {
        x & mask(self.fraction_bits())
    }

    #[inline]
    pub const fn abs(self, x: u64) -> u64 {
        x & (self.sign_bit() - 1)
    }

    #[inline]
    pub const fn neg(self, x: u64) -> u64 {
        x ^ self.sign_bit()
    }

    #[inline]
    pub const fn copysign(self, magnitude: u64, sign: u64) -> u64 {
        self.abs(magnitude) | sign & self.sign_bit()
    }

    /// Whether the sign bit is set, also of a zero or a NaN.
    #[inline]
    pub const fn is_negative(self, x: u64) -> bool {
        x & self.sign_bit() != 0
    }

    #[inline]
    pub const fn is_nan(self, x: u64) -> bool {
        self.abs(x) > self.infinity(false)
    }

    #[inline]
    pub const fn is_signalling(self, x: u64) -> bool {
        self.is_nan(x) && x & self.quiet_bit() == 0
    }

    #[inline]
    pub const fn is_infinite(self, x: u64) -> bool {
        self.abs(x) == self.infinity(false)
    }

    #[inline]
    pub const fn is_finite(self, x: u64) -> bool {
        self.abs(x) < self.infinity(false)
    }

    #[inline]
    pub const fn is_zero(self, x: u64) -> bool {
        self.abs(x) == 0
    }

    #[inline]
    pub const fn is_subnormal(self, x: u64) -> bool {
        self.exponent_field(x) == 0 && !self.is_zero(x)
    }

    pub const fn classify(self, x: u64) -> FloatClass {
        match () {
            () if self.is_signalling(x) => FloatClass::SignallingNan,
            () if self.is_nan(x) => FloatClass::QuietNan,
            () if self.is_infinite(x) => FloatClass::Infinite,
            () if self.is_zero(x) => FloatClass::Zero,
            () if self.is_subnormal(x) => FloatClass::Subnormal,
            () => FloatClass::Normal,
        }
    }

    /// The one bit that stands for `x` in the masks of `llvm.is.fpclass` and `v_cmp_class`.
    pub const fn class_bit(self, x: u64) -> u32 {
        let (negative, positive) = match self.classify(x) {
            FloatClass::SignallingNan => (0, 0),
            FloatClass::QuietNan => (1, 1),
            FloatClass::Infinite => (2, 9),
            FloatClass::Normal => (3, 8),
            FloatClass::Subnormal => (4, 7),
            FloatClass::Zero => (5, 6),
        };
        1 << if self.is_negative(x) { negative } else { positive }
    }

    /// Makes a NaN quiet, and leaves a number alone.
    #[inline]
    pub const fn quiet(self, x: u64) -> u64 {
        if self.is_nan(x) { x | self.quiet_bit() } else { x }
    }

    /// Turns a subnormal into the zero of its sign.
    #[inline]
    pub const fn flush(self, x: u64) -> u64 {
        if self.exponent_field(x) == 0 { x & self.sign_bit() } else { x }
    }

    /// The first signalling NaN among the operands, made quiet, or else the first quiet one.
    pub fn propagate_nan(self, operands: &[u64]) -> Option<u64> {
        let signalling = operands.iter().find(|&&x| self.is_signalling(x));
        signalling.or_else(|| operands.iter().find(|&&x| self.is_nan(x))).map(|&x| self.quiet(x))
    }

    /// A key that orders all values, with -0 just below +0. Neighbouring floats differ by one.
    #[inline]
    pub const fn ordinal(self, x: u64) -> i64 {
        if self.is_negative(x) { !(self.abs(x) as i64) } else { self.abs(x) as i64 }
    }

    /// `None` if either is a NaN. The zeros are equal.
    #[inline]
    pub fn compare(self, a: u64, b: u64) -> Option<Ordering> {
        if self.is_nan(a) || self.is_nan(b) {
            None
        } else if self.is_zero(a | b) {
            Some(Ordering::Equal)
        } else {
            Some(self.ordinal(a).cmp(&self.ordinal(b)))
        }
    }

    /// IEEE 754-2019 `minimum`: a NaN wins, and -0 is below +0.
    #[inline]
    pub fn minimum(self, a: u64, b: u64) -> u64 {
        self.extreme(a, b, Ordering::Less)
    }

    #[inline]
    pub fn maximum(self, a: u64, b: u64) -> u64 {
        self.extreme(a, b, Ordering::Greater)
    }

    /// IEEE 754-2019 `minimumNumber`: a number wins over any NaN, and -0 is below +0.
    #[inline]
    pub fn minimum_number(self, a: u64, b: u64) -> u64 {
        self.minimum(self.number_or(a, b), self.number_or(b, a))
    }

    #[inline]
    pub fn maximum_number(self, a: u64, b: u64) -> u64 {
        self.maximum(self.number_or(a, b), self.number_or(b, a))
    }

    /// IEEE 754-2008 `minNum`: a number wins over a quiet NaN only.
    #[inline]
    pub fn min_num(self, a: u64, b: u64) -> u64 {
        if self.is_signalling(a) || self.is_signalling(b) { self.default_nan() } else { self.minimum_number(a, b) }
    }

    #[inline]
    pub fn max_num(self, a: u64, b: u64) -> u64 {
        if self.is_signalling(a) || self.is_signalling(b) { self.default_nan() } else { self.maximum_number(a, b) }
    }

    #[inline]
    fn number_or(self, x: u64, fallback: u64) -> u64 {
        if self.is_nan(x) { fallback } else { x }
    }

    #[inline]
    fn extreme(self, a: u64, b: u64, wanted: Ordering) -> u64 {
        if self.is_nan(a) || self.is_nan(b) {
            self.default_nan()
        } else if self.ordinal(a).cmp(&self.ordinal(b)) == wanted {
            a
        } else {
            b
        }
    }
}
