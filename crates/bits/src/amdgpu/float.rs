//! Float operations that IEEE 754 does not have.

use crate::FloatFormat::{self, Double, Single};
use crate::{FloatEnv, MathFunction, Rounding, lane};

/// The middle one of three. With a NaN among them it is their minimum, by the given two-operand `min`.
pub fn median(format: FloatFormat, [a, b, c]: [u64; 3], min: impl Fn(u64, u64) -> u64) -> u64 {
    if [a, b, c].iter().any(|&x| format.is_nan(x)) {
        return min(min(a, b), c);
    }
    format.maximum(format.minimum(a, b), format.minimum(format.maximum(a, b), c))
}

/// The factors of a "legacy" product, in which zero times anything, even a NaN, is +0.
pub fn legacy_factors(a: u64, b: u64) -> [u64; 2] {
    if Single.is_zero(a) || Single.is_zero(b) { [0, 0] } else { [a, b] }
}

pub fn reciprocal_square_root(format: FloatFormat, x: u64) -> u64 {
    format.from_f64(1.0 / format.to_f64(x).sqrt())
}

/// Replaces an infinity by the largest finite number of its sign.
pub fn clamp_infinity(format: FloatFormat, x: u64) -> u64 {
    if format.is_infinite(x) { format.max_finite(format.is_negative(x)) } else { x }
}

/// Replaces an infinity by the zero of its sign.
pub fn zero_infinity(format: FloatFormat, x: u64) -> u64 {
    if format.is_infinite(x) { format.zero(format.is_negative(x)) } else { x }
}

/// The sine or cosine of an angle given in whole turns, exact at each quarter turn.
pub fn sine_of_turns(format: FloatFormat, x: u64, cosine: bool) -> u64 {
    if format.is_zero(x) && !cosine {
        return x;
    }
    let quarters = libm::fmod(format.to_f64(x), 1.0) * 4.0;
    let nearest = libm::rint(quarters);
    let quadrant = (nearest as i32 + i32::from(cosine)).rem_euclid(4);
    let function = if quadrant % 2 == 0 { MathFunction::Sin } else { MathFunction::Cos };
    let value = function.of((quarters - nearest) * std::f64::consts::FRAC_PI_2);
    format.from_f64(if quadrant < 2 { value } else { 0.0 - value })
}

/// The first 1,201 bits of the fraction of 2/π.
const TWO_OVER_PI: [u64; 19] = [
    0xa2f9836e4e441529,
    0xfc2757d1f534ddc0,
    0xdb6295993c439041,
    0xfe5163abdebbc561,
    0xb7246e3a424dd2e0,
    0x06492eea09d1921c,
    0xfe1deb1cb129a73e,
    0xe88235f52ebb4484,
    0xe99c7026b45f7e41,
    0x3991d639835339f4,
    0x9c845f8bbdf9283b,
    0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f,
    0x6d367ecf27cb09b7,
    0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea,
    0x6bfb5fb11f8d5d08,
    0x56033046fc7b0000,
];

/// The `segment`th run of 53 bits of 2/π that matters for reducing the angle `x`.
pub fn trig_preop(x: u64, segment: u32) -> u64 {
    let exponent = Double.exponent_field(x);
    let skipped = segment % 32 * 53 + exponent.saturating_sub(1077);
    let word = |index: u32| u128::from(TWO_OVER_PI.get(index as usize).copied().unwrap_or(0));
    let bits = (word(skipped / 64) << 64 | word(skipped / 64 + 1)) << (skipped % 64) >> (128 - 53);
    let boost = if exponent >= 1968 { 128 } else { 0 };
    FloatEnv::new(Rounding::TowardZero).ldexp(Double, Double.from_f64(bits as f64), boost - 53 - skipped as i32)
}

/// A float clamped to [-1, 1] or [0, 1], and scaled to the whole range of a 16-bit integer.
pub fn normalise(format: FloatFormat, x: u64, signed: bool) -> u64 {
    let (least, scale) = if signed { (-1.0, 32767.0) } else { (0.0, 65535.0) };
    libm::rint(format.to_f64(x).clamp(least, 1.0) * scale) as i64 as u64 & lane::mask(16)
}
