//! The three steps around a Newton-Raphson division that keep its intermediate values in range.
//!
//! The manuals' pseudocode for the first two does not divide. These are the rules that AMD's emulator has from gfx1100
//! and gfx1201 hardware, all in terms of exponent fields.

use crate::{FloatEnv, FloatFormat};

/// The power of two by which an operand is moved out of trouble.
fn step(format: FloatFormat) -> i32 {
    if format == FloatFormat::Double { 128 } else { 64 }
}

/// Scales `value`, which is the denominator or the numerator, and says whether the quotient must be scaled back.
pub fn div_scale(format: FloatFormat, [value, denominator, numerator]: [u64; 3]) -> (u64, bool) {
    let field = |x: u64| format.exponent_field(x) as i32;
    let (distance, far) = (field(numerator) - field(denominator), (format.bias() + 1) / 4 * 3);
    let (huge_quotient, tiny_quotient) = (distance >= far, distance <= -far);
    let tiny_reciprocal = field(denominator) >= 2 * format.bias() - 1;
    let (numerator_steps, denominator_steps) = match () {
        () if huge_quotient => (0, 1),
        () if field(denominator) == 0 => (1, 1),
        () if tiny_reciprocal && tiny_quotient => (0, -1),
        () if tiny_reciprocal => (-1, -1),
        () if tiny_quotient => (1, 0),
        () if field(numerator) <= format.fraction_bits() as i32 + 1 => (1, 1),
        () => (0, 0),
    };
    let steps = if value == denominator { denominator_steps } else { numerator_steps };
    let has_zero = format.is_zero(numerator) || format.is_zero(denominator);
    let scaled = if has_zero { format.default_nan() } else { format.ldexp(value, steps * step(format)) };
    (scaled, numerator_steps != denominator_steps)
}

/// The last fused multiply-add of the division. [`div_scale`] moves quotients both ways: the addend, which is the
/// quotient so far, goes back up if it is 2 or more, and else down.
pub fn div_fmas(env: &mut FloatEnv, format: FloatFormat, operands: [u64; 3], scale_back: bool) -> u64 {
    let direction = if format.exponent_field(operands[2]) as i32 > format.bias() { 1 } else { -1 };
    env.fma_scaled(format, operands, if scale_back { direction * step(format) } else { 0 })
}

/// Gives the quotient its sign, and replaces it where an operand is special or the result is out of range.
pub fn div_fixup(env: &mut FloatEnv, format: FloatFormat, [quotient, denominator, numerator]: [u64; 3]) -> u64 {
    if let Some(nan) = [numerator, denominator].into_iter().find(|&x| format.is_nan(x)) {
        return format.quiet(nan);
    }
    let special = |x: u64| format.is_zero(x) || format.is_infinite(x);
    if special(numerator) || special(denominator) {
        return format.div(numerator, denominator);
    }
    let sign = format.zero(format.is_negative(numerator ^ denominator));
    let distance = format.exponent_field(numerator) as i32 - format.exponent_field(denominator) as i32;
    if format != FloatFormat::Half && distance < -format.bias() - format.fraction_bits() as i32 {
        env.ldexp(format, sign | format.one(), i32::MIN)
    } else if format.is_finite(quotient) {
        sign | format.abs(quotient)
    } else {
        env.ldexp(format, sign | format.one(), i32::MAX)
    }
}
