//! The estimates, whose eight bits the architecture fixes exactly, and the Newton steps that refine them.

use lanestep_bits::{FloatEnv, FloatFlags, FloatFormat};

/// `1 / x` in units of 1/256, for `x` from 256 to 511 in units of 1/512.
fn reciprocal(x: u64) -> u64 {
    ((1 << 19) / (2 * x + 1)).div_ceil(2)
}

/// `1 / sqrt(x)` in units of 1/256, for `x` from 128 to 511 in units of 1/512.
fn reciprocal_root(x: u64) -> u64 {
    let midpoint = if x < 256 { 2 * x + 1 } else { 2 * (x | 1) };
    (((1 << 28) - 1) / midpoint).isqrt().div_ceil(2)
}

/// For a 32-bit fraction; all ones below one half.
pub(crate) fn unsigned_reciprocal_estimate(x: u64) -> u64 {
    if x >> 31 == 0 { u32::MAX.into() } else { reciprocal(x >> 23) << 23 }
}

/// For a 32-bit fraction; all ones below one quarter.
pub(crate) fn unsigned_reciprocal_root_estimate(x: u64) -> u64 {
    if x >> 30 == 0 { u32::MAX.into() } else { reciprocal_root(x >> 23) << 23 }
}

/// The leading nine bits of a finite float that is not zero, and the exponent that puts them in `[0.5, 1)`.
fn normalise(format: FloatFormat, x: u64) -> (u64, i32) {
    let (fraction, exponent) = format.frexp(x);
    (256 | format.fraction_field(fraction) >> (format.fraction_bits() - 8), exponent)
}

pub(crate) fn reciprocal_estimate(env: &mut FloatEnv, format: FloatFormat, x: u64) -> u64 {
    let x = env.operand(format, x);
    if !format.is_finite(x) || format.is_zero(x) {
        return env.div(format, format.one(), x);
    }
    let (leading, exponent) = normalise(format, x);
    let estimate = format.from_f64(reciprocal(leading) as f64 / 256.0);
    env.ldexp(format, format.copysign(estimate, x), -exponent)
}

pub(crate) fn reciprocal_root_estimate(env: &mut FloatEnv, format: FloatFormat, x: u64) -> u64 {
    let x = env.operand(format, x);
    if format.is_negative(x) && !format.is_zero(x) && !format.is_nan(x) {
        env.flags.0 |= FloatFlags::INVALID.0;
        return format.default_nan();
    }
    if !format.is_finite(x) || format.is_zero(x) {
        return env.div(format, format.one(), x);
    }
    let (leading, exponent) = normalise(format, x);
    let odd = exponent & 1;
    format.ldexp(format.from_f64(reciprocal_root(leading >> odd) as f64 / 256.0), -(exponent + odd) / 2)
}

/// The sign, and the exponent field inverted. A zero or a subnormal gives the greatest finite exponent.
pub(crate) fn reciprocal_exponent(env: &mut FloatEnv, format: FloatFormat, x: u64) -> u64 {
    let (x, exponents) = (env.operand(format, x), format.infinity(false));
    format.copysign((!x & exponents).min(exponents - format.min_normal()), x)
}

/// `2 - a * b`, rounded twice.
pub(crate) fn reciprocal_step(env: &mut FloatEnv, format: FloatFormat, a: u64, b: u64) -> u64 {
    let product = step_product(env, format, a, b);
    env.sub(format, format.from_f64(2.0), product)
}

/// `(3 - a * b) / 2`, rounded twice.
pub(crate) fn reciprocal_root_step(env: &mut FloatEnv, format: FloatFormat, a: u64, b: u64) -> u64 {
    let product = step_product(env, format, a, b);
    env.fma_scaled(format, [format.neg(product), format.one(), format.from_f64(3.0)], -1)
}

/// Zero times infinity is zero here, so that Newton's iteration passes both through.
fn step_product(env: &mut FloatEnv, format: FloatFormat, a: u64, b: u64) -> u64 {
    let (a, b) = (env.operand(format, a), env.operand(format, b));
    let degenerate = |a, b| format.is_zero(a) && format.is_infinite(b);
    if degenerate(a, b) || degenerate(b, a) { 0 } else { env.mul(format, a, b) }
}
