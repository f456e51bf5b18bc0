//! Integer operations that several instructions share. Results are exact: the caller truncates or saturates them.

use super::Lanes;
use crate::{Int, Shown};

/// The source, shifted right by the immediate.
pub fn right(x: &Lanes) -> Int {
    x.source() >> x.amount()
}

/// The same, with a half rounded up.
pub fn rounded_right(x: &Lanes) -> Int {
    rounded_shift_right(x.source(), x.amount())
}

/// The amount is at least 1.
#[inline(never)]
pub fn rounded_shift_right(value: Int, amount: Int) -> Int {
    let (whole, half) = (value >> amount, value >> (amount - 1) & 1);
    (whole + half).named("round", [whole])
}

/// Says that a narrower lane keeps only the low half.
#[inline(never)]
pub fn low(value: Int) -> Int {
    value.named("low", [value])
}

#[inline(never)]
pub fn distance(a: Int, b: Int) -> Int {
    (a - b).abs()
}

/// Twice the product, which is where the point of two fixed-point fractions ends up.
#[inline(never)]
pub fn doubled(a: Int, b: Int) -> Int {
    2 * a * b
}

/// Shifts left by the signed low byte of `amount`, so right if that is negative.
pub fn shift_left(value: Int, amount: Int) -> Int {
    by_low_byte(value, amount, Direction::Left, false)
}

pub fn shift_right(value: Int, amount: Int) -> Int {
    by_low_byte(value, amount, Direction::Right, false)
}

/// The same, with a half that is shifted out rounded up.
pub fn rounding_shift_left(value: Int, amount: Int) -> Int {
    by_low_byte(value, amount, Direction::Left, true)
}

pub fn rounding_shift_right(value: Int, amount: Int) -> Int {
    by_low_byte(value, amount, Direction::Right, true)
}

enum Direction {
    Left,
    Right,
}

#[inline(never)]
fn by_low_byte(value: Int, amount: Int, direction: Direction, rounds: bool) -> Int {
    let amount = amount.sign_extend(8).part_of(amount);
    let (left, sign) = match direction {
        Direction::Left => (amount, "<<"),
        Direction::Right => (-amount, ">>"),
    };
    // Anything this far out truncates to zero and saturates by its sign.
    let far_out = || value.max(-1).min(1) << 65;
    let leftward = || left.lt(64).pick(|| value << left, far_out);
    let rightward = || if rounds { rounded_shift_right(value, -left) } else { value >> -left };
    let shifted = left.lt(0).pick(rightward, leftward).named(sign, [value, amount]);
    if rounds { shifted.named("round", [shifted]) } else { shifted }
}

/// The carry-less product of the sources.
pub fn polynomial_product(x: &Lanes) -> Int {
    let (n, m) = (x.n(), x.m());
    let product = (0..x.source_type.bits).fold(Int::new(0), |product, bit| product ^ m.bit(bit).select(n << bit, 0));
    product.named("⊗", [n, m])
}

/// Of a lane of at most 32 bits.
pub fn leading_zeros(lane: Int, bits: u32) -> Int {
    (lane.cast::<u32>().zero_extend(bits).leading_zeros() - (32 - bits)).cast::<i128>().named("clz", [lane])
}

/// How many bits after the sign of a signed lane equal it.
pub fn leading_signs(lane: Int, bits: u32) -> Int {
    (leading_zeros(lane ^ lane >> bits, bits) - 1).named("cls", [lane])
}
