//! Integer lanes. Results are exact: the caller truncates or saturates them.

use crate::lane::{mask, rounding_shift_right, sign_extend};

/// Shifts left by the signed low byte of `amount`, so right if that is negative.
pub fn shift_left(value: i128, amount: i128, round: bool) -> i128 {
    match i32::from(amount as i8) {
        // Anything this far out truncates to zero and saturates by its sign.
        64.. => value.signum() << 65,
        left @ 0.. => value << left,
        right if round => rounding_shift_right(value, right.unsigned_abs()),
        right => value >> right.unsigned_abs().min(127),
    }
}

/// What lies above the low `bits` bits.
pub fn high_half(value: i128, bits: u32, round: bool) -> i128 {
    (value + (i128::from(round) << (bits - 1))) >> bits
}

/// A fixed-point multiply-accumulate: `addend` plus the high half of twice `product`.
pub fn doubled_high(addend: i128, product: i128, bits: u32, round: bool) -> i128 {
    addend + high_half(2 * product, bits, round)
}

/// The carry-less product of two lanes of up to 32 bits.
pub fn polynomial_multiply(a: i128, b: i128) -> i128 {
    (0..32).filter(|bit| b >> bit & 1 == 1).fold(0, |product, bit| product ^ a << bit)
}

pub fn count_leading_zeros(value: i128, bits: u32) -> i128 {
    ((value as u64 & mask(bits)).leading_zeros() + bits - 64).into()
}

/// How many bits after the sign equal it.
pub fn count_leading_signs(value: i128, bits: u32) -> i128 {
    let value = sign_extend(value as u64, bits);
    count_leading_zeros((value ^ value >> 63).into(), bits) - 1
}

/// The low bits of a lane in reverse order, as many as the low byte of `count` says.
pub fn reverse_low_bits(value: i128, count: i128, bits: u32) -> i128 {
    let count = u32::from(count as u8).min(bits);
    (value as u64).reverse_bits().checked_shr(64 - count).unwrap_or(0).into()
}

/// The next offset in a circular buffer of `limit` bytes; `step` is negative to go down.
pub fn step_wrapping(offset: u32, step: i32, limit: u32) -> u32 {
    let next = offset.wrapping_add_signed(step);
    match step {
        ..0 if offset == 0 => limit.wrapping_add_signed(step),
        0.. if next == limit => 0,
        _ => next,
    }
}

/// The byte offsets of the two doublewords that one stage of an MVE `vld2`, `vld4`, `vst2` or `vst4` moves.
pub fn interleaving_stage(registers: u32, stage: u32) -> [u32; 2] {
    let second = match (registers, stage) {
        (2, 0) => 3,
        (2, _) => 2,
        (_, 3) => 4,
        _ => 5 + stage,
    };
    [8 * stage, 8 * second]
}
