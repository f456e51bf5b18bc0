//! Signs, classes, compares and choices of floats. [`FloatFormat`] has the same for plain bits.

use lanestep_bits::FloatFormat;
use lanestep_term::Value;

use super::Float;
use crate::shown::{one_step, where_it_matters};

#[inline(always)]
pub(crate) fn magnitude(format: FloatFormat, x: Float) -> Float {
    x & (format.sign_bit() - 1)
}

/// The zero with the sign of `x`.
#[inline(always)]
pub(crate) fn sign(format: FloatFormat, x: Float) -> Float {
    x & format.sign_bit()
}

#[inline(always)]
pub(crate) fn negated(format: FloatFormat, x: Float) -> Float {
    x ^ format.sign_bit()
}

/// Whether the sign bit is set, also of a zero or a NaN.
#[inline(always)]
pub(crate) fn is_negative(format: FloatFormat, x: Float) -> Value<bool> {
    x.bit(format.bits() - 1)
}

#[inline(always)]
pub(crate) fn is_nan(format: FloatFormat, x: Float) -> Value<bool> {
    one_step("is_nan", [x], |[x]| magnitude(format, x).gt(format.infinity(false)))
}

#[inline(always)]
pub(crate) fn is_signalling(format: FloatFormat, x: Float) -> Value<bool> {
    is_nan(format, x) & (x & format.quiet_bit()).eq(0)
}

#[inline(always)]
pub(crate) fn is_infinite(format: FloatFormat, x: Float) -> Value<bool> {
    magnitude(format, x).eq(format.infinity(false))
}

#[inline(always)]
pub(crate) fn is_finite(format: FloatFormat, x: Float) -> Value<bool> {
    magnitude(format, x).lt(format.infinity(false))
}

#[inline(always)]
pub(crate) fn is_zero(format: FloatFormat, x: Float) -> Value<bool> {
    magnitude(format, x).eq(0)
}

/// Whether it is a zero or a subnormal.
#[inline(always)]
pub(crate) fn is_tiny(format: FloatFormat, x: Float) -> Value<bool> {
    magnitude(format, x).lt(format.min_normal())
}

/// The one bit that stands for `x` in the mask of `v_cmp_class`.
pub(crate) fn class(format: FloatFormat, x: Float) -> Value<u64> {
    one_step("class", [x], |[x]| {
        let by_sign = |negative: u32, positive: u32| is_negative(format, x).select(1u64 << negative, 1u64 << positive);
        let nan = is_signalling(format, x).select(1u64 << 0, 1u64 << 1);
        let (infinite, normal, subnormal, zero) = (by_sign(2, 9), by_sign(3, 8), by_sign(4, 7), by_sign(5, 6));
        let finite = is_tiny(format, x).select(is_zero(format, x).select(zero, subnormal), normal);
        is_finite(format, x).select(finite, is_nan(format, x).select(nan, infinite))
    })
}

/// A subnormal becomes the zero of its sign, if `flushes`.
#[inline(always)]
pub(crate) fn flushed(format: FloatFormat, x: Float, flushes: Value<bool>) -> Float {
    where_it_matters(x, one_step("flush", [x], |[x]| (flushes & is_tiny(format, x)).select(sign(format, x), x)))
}

/// An infinity becomes `size`, with its sign.
pub(crate) fn infinity_as(format: FloatFormat, x: Float, size: u64) -> Float {
    where_it_matters(x, one_step("finite", [x], |[x]| is_infinite(format, x).select(sign(format, x) | size, x)))
}

/// A key that orders numbers. Both zeros are 0.
#[inline(always)]
fn rank(format: FloatFormat, x: Float) -> Value<i64> {
    let size = magnitude(format, x).cast::<i64>();
    is_negative(format, x).select(-size, size)
}

/// The same, with -0 just below +0.
#[inline(always)]
fn ordinal(format: FloatFormat, x: Float) -> Value<i64> {
    let size = magnitude(format, x).cast::<i64>();
    is_negative(format, x).select(!size, size)
}

/// Neither is a NaN.
#[inline(always)]
pub(crate) fn are_ordered(format: FloatFormat, a: Float, b: Float) -> Value<bool> {
    magnitude(format, a).le(format.infinity(false)) & magnitude(format, b).le(format.infinity(false))
}

/// This and the other compares are false of a NaN, and take the zeros to be equal.
pub(crate) fn equal(format: FloatFormat, a: Float, b: Float) -> Value<bool> {
    one_step("==", [a, b], |[a, b]| are_ordered(format, a, b) & (a.eq(b) | is_zero(format, a | b)))
}

pub(crate) fn less(format: FloatFormat, a: Float, b: Float) -> Value<bool> {
    one_step("<", [a, b], |[a, b]| are_ordered(format, a, b) & rank(format, a).lt(rank(format, b)))
}

pub(crate) fn at_most(format: FloatFormat, a: Float, b: Float) -> Value<bool> {
    one_step("<=", [a, b], |[a, b]| are_ordered(format, a, b) & rank(format, a).le(rank(format, b)))
}

pub(crate) fn greater(format: FloatFormat, a: Float, b: Float) -> Value<bool> {
    less(format, b, a).named(">", [a, b])
}

pub(crate) fn at_least(format: FloatFormat, a: Float, b: Float) -> Value<bool> {
    at_most(format, b, a).named(">=", [a, b])
}

/// Of two numbers. -0 is below +0.
#[inline(always)]
pub(crate) fn lower(format: FloatFormat, a: Float, b: Float) -> Float {
    ordinal(format, a).lt(ordinal(format, b)).select(a, b)
}

#[inline(always)]
pub(crate) fn higher(format: FloatFormat, a: Float, b: Float) -> Float {
    ordinal(format, a).gt(ordinal(format, b)).select(a, b)
}

/// IEEE 754-2019's: a NaN makes it the default NaN.
pub(crate) fn minimum(format: FloatFormat, a: Float, b: Float) -> Float {
    one_step("minimum", [a, b], |[a, b]| are_ordered(format, a, b).select(lower(format, a, b), format.default_nan()))
}

pub(crate) fn maximum(format: FloatFormat, a: Float, b: Float) -> Float {
    one_step("maximum", [a, b], |[a, b]| are_ordered(format, a, b).select(higher(format, a, b), format.default_nan()))
}
