//! The three steps around a Newton-Raphson division that keep its intermediate values in range.

use crate::{FloatEnv, FloatFormat};

/// The power of two by which an operand is moved out of trouble.
fn step(format: FloatFormat) -> i32 {
    if format == FloatFormat::Double { 128 } else { 64 }
}

/// Scales `value`, which is the denominator or the numerator, and says whether the quotient must be scaled back.
pub fn div_scale(format: FloatFormat, [value, denominator, numerator]: [u64; 3]) -> (u64, bool) {
    if format.is_zero(numerator) || format.is_zero(denominator) {
        return (format.default_nan(), false);
    }
    let field = |x: u64| format.exponent_field(x) as i32;
    let huge_quotient = field(numerator) - field(denominator) >= (format.bias() + 1) / 4 * 3;
    let tiny_quotient = format.frexp(numerator).1 - format.frexp(denominator).1 < 2 - format.bias();
    let tiny_reciprocal = field(denominator) >= 2 * format.bias() - 1;
    let (numerator_steps, denominator_steps) = match () {
        () if huge_quotient => (0, 1),
        () if format.is_subnormal(denominator) => (1, 1),
        // The manuals scale the denominator up here, which would overflow it.
        () if tiny_reciprocal && tiny_quotient => (0, -1),
        () if tiny_reciprocal => (-1, -1),
        () if tiny_quotient => (1, 0),
        () if field(numerator) <= format.fraction_bits() as i32 + 1 => (1, 1),
        () => (0, 0),
    };
    let steps = match (value == denominator, value == numerator) {
        (true, _) => denominator_steps,
        (_, true) => numerator_steps,
        _ if numerator_steps == denominator_steps => numerator_steps,
        _ => 0,
    };
    (format.ldexp(value, steps * step(format)), numerator_steps != denominator_steps)
}

/// The last fused multiply-add of the division. The manuals give one fixed factor for `scale_back`, but [`div_scale`]
/// moves quotients both ways: the addend, which is the quotient so far, tells which.
pub fn div_fmas(env: &mut FloatEnv, format: FloatFormat, operands: [u64; 3], scale_back: bool) -> u64 {
    let direction = if format.abs(operands[2]) >= format.one() { 1 } else { -1 };
    env.fma_scaled(format, operands, if scale_back { direction * step(format) } else { 0 })
}

/// Gives the quotient its sign, and replaces it where an operand is special or the result is out of range.
pub fn div_fixup(format: FloatFormat, [quotient, denominator, numerator]: [u64; 3]) -> u64 {
    let special = |x: u64| format.is_zero(x) || !format.is_finite(x);
    if special(numerator) || special(denominator) {
        return format.div(numerator, denominator);
    }
    let negative = format.is_negative(numerator ^ denominator);
    let scale = format.exponent_field(numerator) as i32 - format.exponent_field(denominator) as i32;
    if scale < -format.bias() - format.fraction_bits() as i32 {
        format.zero(negative)
    } else if format.is_finite(quotient) {
        format.zero(negative) | format.abs(quotient)
    } else {
        format.infinity(negative)
    }
}
