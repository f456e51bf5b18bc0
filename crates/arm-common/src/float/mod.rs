//! A float as a definition sees it: bits that know their format and modes, so that `d + n * m` can be written so.
//!
//! Signs and comparisons are operations on bits. All that rounds is one opaque [`Basic`] operation, with the modes as
//! an operand. Exceptions accumulate in the FPSCR, or in AArch64's FPSR.

mod arithmetic;
pub(crate) mod estimate;
pub mod modes;
mod terms;

use std::ops::{Add, Div, Mul, Neg, Sub};

use lanestep_bits::{FloatFlags, FloatFormat, Rounding};
use lanestep_term::{Value, opaque};

use self::arithmetic::{Arithmetic, flush_bit};
pub(crate) use self::arithmetic::{Basic, bfloat_dot};
use crate::lanes::Operands;
use crate::{Comparison, Condition, DataType, Flag, Int, Word};

#[derive(Clone, Copy)]
pub struct Float<'a> {
    pub bits: Value<u64>,
    operands: &'a dyn Operands,
    format: FloatFormat,
    modes: Word,
    rounding: Option<Rounding>,
}

/// Whether a Newton step rounds its product, as 32-bit ARM's does, or only its result.
#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    Rounded,
    Fused,
}

impl<'a> Float<'a> {
    pub(crate) fn new(operands: &'a dyn Operands, format: FloatFormat, bits: Value<u64>) -> Self {
        Self { bits, operands, format, modes: operands.float_modes(), rounding: None }
    }

    /// Its next operation rounds this way, whatever the modes say.
    pub fn rounding(self, rounding: Rounding) -> Self {
        Self { rounding: Some(rounding), ..self }
    }

    /// See [`Value::named`].
    pub fn named<const COUNT: usize>(self, name: &'static str, operands: [Self; COUNT]) -> Self {
        self.with(self.bits.named(name, operands.map(|operand| operand.bits)))
    }

    /// A constant that only a formula shows.
    pub fn spelled(self, number: &'static str) -> Self {
        self.with(self.bits.spelled(number))
    }

    pub fn abs(self) -> Self {
        self.with(self.bits & (self.format.sign_bit() - 1)).named("|", [self])
    }

    pub fn sqrt(self) -> Self {
        self.apply(Basic::Sqrt, &[]).named("√", [self])
    }

    pub fn max(self, other: Self) -> Self {
        self.binary(Basic::Max, "max", other)
    }

    pub fn min(self, other: Self) -> Self {
        self.binary(Basic::Min, "min", other)
    }

    pub fn max_num(self, other: Self) -> Self {
        self.binary(Basic::MaxNum, "maxnum", other)
    }

    pub fn min_num(self, other: Self) -> Self {
        self.binary(Basic::MinNum, "minnum", other)
    }

    /// Unlike a subtraction, this flips the sign of a NaN that it passes on.
    pub fn plus_negated(self, other: Self) -> Self {
        (self + -other).named("-", [self, other])
    }

    /// `self + n * m`, rounded once.
    pub fn plus_product(self, n: Self, m: Self) -> Self {
        let sum = self.apply(Basic::MulAdd, &[n, m]);
        sum.named("+", [self, sum.named("*", [n, m])])
    }

    /// `self - n * m`, rounded once.
    pub fn minus_product(self, n: Self, m: Self) -> Self {
        let sum = self.apply(Basic::MulAdd, &[-n, m]);
        sum.named("-", [self, sum.named("*", [n, m])])
    }

    /// The product, but 2 for zero times infinity.
    pub fn times_extended(self, other: Self) -> Self {
        self.binary(Basic::MulExtended, "*", other)
    }

    /// `2 - self * m`
    pub fn reciprocal_step(self, m: Self, product: Product) -> Self {
        self.apply(Basic::ReciprocalStep(product), &[m]).named("-", [self.spelled("2"), self.named("*", [self, m])])
    }

    /// `(3 - self * m) / 2`
    pub fn reciprocal_root_step(self, m: Self, product: Product) -> Self {
        let difference = self.named("-", [self.spelled("3"), self.named("*", [self, m])]);
        self.apply(Basic::ReciprocalRootStep(product), &[m]).named("/", [difference, self.spelled("2")])
    }

    /// A power of two whose exponent field is this one's, inverted.
    pub fn reciprocal_exponent(self) -> Self {
        self.apply(Basic::ReciprocalExponent, &[]).named("invert_exponent", [self])
    }

    /// Rounded to a whole number.
    pub fn whole(self) -> Self {
        self.apply(Basic::Round { exact: false }, &[]).named(self.rounding_name(), [self])
    }

    /// The same, raising Inexact if that changes it.
    pub fn whole_or_inexact(self) -> Self {
        self.apply(Basic::Round { exact: true }, &[]).named(self.rounding_name(), [self])
    }

    /// The same if a signed integer of that many bits can hold it, and else the most negative such integer.
    pub fn whole_within(self, bits: u32) -> Self {
        self.apply(Basic::RoundWithin { bits }, &[]).named(self.rounding_name(), [self])
    }

    /// A double as a single whose lowest bit is set if it is inexact, so that rounding it again does no harm.
    pub fn narrowed_to_odd(self) -> Self {
        let single = self.rounding(Rounding::TowardZero).apply(Basic::NarrowToOdd, &[]);
        Self { format: FloatFormat::Single, ..single.named("convert", [self]) }
    }

    /// The low word of the number rounded toward zero, and whether that word is the same number.
    pub fn to_javascript(self) -> (Word, Flag) {
        let result = self.rounding(Rounding::TowardZero).apply(Basic::ToJavaScript, &[]).bits;
        (result.cast::<u32>().named("trunc", [self.bits]), result.bit(32))
    }

    pub fn convert(self, to: FloatFormat) -> Self {
        Self { format: to, ..self.apply(Basic::Convert { to }, &[]).named("convert", [self]) }
    }

    /// The same number as a single, for an instruction that computes in that format.
    pub fn widened(self) -> Self {
        Self { format: FloatFormat::Single, bits: self.apply(Basic::Widen, &[]).bits.shown_as(self.bits), ..self }
    }

    /// A fixed-point number of type `ty`, saturated. A NaN gives 0.
    pub fn to_fixed(self, ty: DataType, fraction_bits: u32) -> Int {
        let fixed = self.apply(Basic::ToFixed { bits: ty.bits, signed: ty.is_signed(), fraction_bits }, &[]);
        ty.value(fixed.named(self.rounding_name(), [self.scaled("*", fraction_bits)]).bits.zero_extend(ty.bits))
    }

    /// The float for these bits, which hold a fixed-point number of type `ty` that is extended to 64.
    pub fn of_fixed(self, ty: DataType, fraction_bits: u32) -> Self {
        let signed = ty.is_signed() || ty.bits < 64;
        self.apply(Basic::OfFixed { signed, fraction_bits }, &[]).named("convert", [self.scaled("/", fraction_bits)])
    }

    /// Shows the scaling that a fixed-point conversion does.
    fn scaled(self, sign: &'static str, fraction_bits: u32) -> Self {
        if fraction_bits == 0 {
            return self;
        }
        self.named(sign, [self, self.with(Value::new(1) << self.operands.constant(fraction_bits.into()))])
    }

    fn rounding_name(self) -> &'static str {
        match self.rounding {
            None | Some(Rounding::NearestAway) => "round",
            Some(Rounding::NearestEven) => "roundeven",
            Some(Rounding::TowardZero) => "trunc",
            Some(Rounding::TowardPositive) => "ceil",
            Some(Rounding::TowardNegative) => "floor",
        }
    }

    /// A quiet NaN raises Invalid only if the compare is `signalling`.
    pub fn compare(self, other: Self, signalling: bool) -> Comparison {
        let unordered = self.is_nan() | other.is_nan();
        self.raise_if(self.is_signalling() | other.is_signalling() | unordered & signalling, FloatFlags::INVALID);
        let (a, b) = (self.rank(), other.rank());
        Comparison { less: !unordered & a.lt(b), equal: !unordered & a.eq(b), unordered }
    }

    /// Whether the two are ordered and compare so. Only a test for equality lets a quiet NaN pass without a flag.
    pub fn is(self, condition: Condition, other: Self) -> Flag {
        let comparison = self.compare(other, condition != Condition::Eq);
        let holds = !comparison.unordered & condition.holds(|flag| comparison.flag(flag));
        holds.named(condition.sign(), [self.bits, other.bits])
    }

    /// A signalling NaN becomes quiet, and raises Invalid.
    pub fn quieted(self) -> Self {
        self.raise_if(self.is_signalling(), FloatFlags::INVALID);
        self.with(self.is_nan().select(self.bits | self.format.quiet_bit(), self.bits).shown_as(self.bits))
    }

    fn is_nan(self) -> Flag {
        self.abs().bits.gt(self.format.infinity(false))
    }

    fn is_signalling(self) -> Flag {
        self.is_nan() & (self.bits & self.format.quiet_bit()).eq(0)
    }

    /// An integer that is ordered as the number is, once flushed. Both zeros give 0.
    fn rank(self) -> Value<i64> {
        let magnitude = self.abs().bits;
        let is_subnormal = magnitude.ne(0) & magnitude.lt(self.format.min_normal());
        let is_flushed = is_subnormal & (self.modes & flush_bit(self.format)).ne(0);
        // Flushing a half input is silent.
        self.raise_if(is_flushed & (self.format != FloatFormat::Half), FloatFlags::INPUT_FLUSHED);
        let magnitude = is_flushed.select(0, magnitude.cast::<i64>());
        self.bits.bit(self.format.bits() - 1).select(-magnitude, magnitude)
    }

    /// An operation on this float and up to two more. The caller names it for formulas.
    #[inline(never)]
    pub(crate) fn apply(self, basic: Basic, others: &[Self]) -> Self {
        let arithmetic = Arithmetic { basic, format: self.format, rounding: self.rounding };
        let other = |index: usize| others.get(index).map_or(Value::new(0), |other| other.bits);
        let modes = self.modes & arithmetic.modes_used();
        let result = opaque("float", arithmetic, [self.bits, other(0), other(1), modes.cast()], Arithmetic::apply);
        self.operands.raise(result.field(64, 8).cast());
        let bits = match basic {
            Basic::Convert { to } => to.bits(),
            Basic::Widen | Basic::NarrowToOdd => 32,
            Basic::ToJavaScript => 33,
            Basic::ToFixed { bits, .. } => bits,
            _ => self.format.bits(),
        };
        let mut result = result.cast::<u64>().zero_extend(bits);
        if self.operands.builds_terms() {
            result = arithmetic.shared([self.bits, other(0), other(1)], modes, result);
        }
        Self { rounding: None, ..self.with(result) }
    }

    #[inline(never)]
    fn binary(self, basic: Basic, name: &'static str, other: Self) -> Self {
        self.apply(basic, &[other]).named(name, [self, other])
    }

    fn with(self, bits: Value<u64>) -> Self {
        Self { bits, ..self }
    }

    fn raise_if(self, condition: Flag, exception: FloatFlags) {
        self.operands.raise(condition.select(u32::from(exception.0), 0));
    }
}

impl Neg for Float<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.with(self.bits ^ self.format.sign_bit()).named("-", [self])
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident = $sign:literal;)*) => {$(
        impl $operator for Float<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.binary(Basic::$operator, $sign, other)
            }
        }
    )*};
}

operators! {
    Add::add = "+";
    Sub::sub = "-";
    Mul::mul = "*";
    Div::div = "/";
}
