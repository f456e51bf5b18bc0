//! Float lanes. Every NaN that these produce is the default one.

use crate::{FloatEnv, FloatFlags, FloatFormat, Rounding};

/// What vector instructions use whatever FPSCR says: round to nearest, and flush subnormals, though those of half
/// precision only under `flush_half`.
pub fn standard_env(format: FloatFormat, flush_half: bool) -> FloatEnv {
    let flush = format != FloatFormat::Half || flush_half;
    FloatEnv { flush_inputs: flush, flush_outputs: flush, ..FloatEnv::new(Rounding::NearestEven) }
}

/// `vmax`, or `vmin` if not `greater`: a NaN wins.
pub fn extreme(env: &mut FloatEnv, format: FloatFormat, a: u64, b: u64, greater: bool) -> u64 {
    let (a, b) = (env.operand(format, a), env.operand(format, b));
    if greater { format.maximum(a, b) } else { format.minimum(a, b) }
}

/// `vmaxnm` or `vminnm`: a number wins over a quiet NaN.
pub fn extreme_number(env: &mut FloatEnv, format: FloatFormat, a: u64, b: u64, greater: bool) -> u64 {
    let (a, b) = (env.operand(format, a), env.operand(format, b));
    if greater { format.max_num(a, b) } else { format.min_num(a, b) }
}

/// A step of `vmaxnmv` or `vminnmv`, which make signalling NaNs quiet first, so that a number wins over those too.
pub fn fold_extreme_number(env: &mut FloatEnv, format: FloatFormat, a: u64, b: u64, greater: bool) -> u64 {
    let (a, b) = (format.quiet(env.operand(format, a)), format.quiet(env.operand(format, b)));
    extreme_number(env, format, a, b, greater)
}

/// `2 - a * b`, rounded twice.
pub fn reciprocal_step(env: &mut FloatEnv, format: FloatFormat, a: u64, b: u64) -> u64 {
    let product = step_product(env, format, a, b);
    env.sub(format, format.from_f64(2.0), product)
}

/// `(3 - a * b) / 2`, rounded twice.
pub fn reciprocal_root_step(env: &mut FloatEnv, format: FloatFormat, a: u64, b: u64) -> u64 {
    let product = step_product(env, format, a, b);
    env.fma_scaled(format, [format.neg(product), format.one(), format.from_f64(3.0)], -1)
}

/// Zero times infinity is zero here, so that Newton's iteration passes both through.
fn step_product(env: &mut FloatEnv, format: FloatFormat, a: u64, b: u64) -> u64 {
    let (a, b) = (env.operand(format, a), env.operand(format, b));
    let degenerate = |a, b| format.is_zero(a) && format.is_infinite(b);
    if degenerate(a, b) || degenerate(b, a) { 0 } else { env.mul(format, a, b) }
}

/// A single plus the products of two pairs of bfloats. Each operation flushes subnormals and rounds to odd.
pub fn bfloat_dot(sum: u64, a: [u64; 2], b: [u64; 2]) -> u64 {
    const SINGLE: FloatFormat = FloatFormat::Single;
    let to_odd = |operation: fn(&mut FloatEnv, FloatFormat, u64, u64) -> u64, a, b| {
        let mut env = FloatEnv { rounding: Rounding::TowardZero, ..standard_env(SINGLE, false) };
        let result = operation(&mut env, SINGLE, a, b);
        match env.flags.contains(FloatFlags::OVERFLOW) {
            true => SINGLE.infinity(SINGLE.is_negative(result)),
            false => result | u64::from(env.flags.contains(FloatFlags::INEXACT)),
        }
    };
    let [low, high] = [0, 1].map(|index| to_odd(FloatEnv::mul, a[index] << 16, b[index] << 16));
    to_odd(FloatEnv::add, sum, to_odd(FloatEnv::add, low, high))
}
