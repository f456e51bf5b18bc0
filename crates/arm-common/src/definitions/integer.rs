//! Integer arithmetic.

use super::{Definition, lanes};
use crate::Int;
use crate::lanes::Lanes;
use crate::lanes::arithmetic::{distance, doubled, leading_signs, leading_zeros, polynomial_product};
use crate::lanes::packed::packed;

pub const ADD: Definition = packed!(|x| x.n() + x.m(), "Adds each pair of lanes, wrapping on overflow.");
pub const SUBTRACT: Definition = packed!(|x| x.n() - x.m(), "Subtracts each pair of lanes, wrapping on overflow.");
pub const MULTIPLY: Definition = packed!(|x| x.n() * x.m(), "Multiplies each pair of lanes and keeps the low half.");
pub const MULTIPLY_ADD: Definition =
    packed!(|x| x.d() + x.n() * x.m(), "Multiplies each pair of lanes and adds the product to the destination.");
pub const SATURATING_ADD: Definition =
    lanes(|x| x.saturate(x.n() + x.m()), "Adds each pair of lanes, clamping to the lane's range.");
pub const SATURATING_SUBTRACT: Definition =
    lanes(|x| x.saturate(x.n() - x.m()), "Subtracts each pair of lanes, clamping to the lane's range.");
pub const HALVING_ADD: Definition =
    lanes(|x| (x.n() + x.m()) >> 1, "Averages each pair of lanes without overflow, rounding down.");
pub const ROUNDING_HALVING_ADD: Definition =
    lanes(|x| (x.n() + x.m() + 1) >> 1, "Averages each pair of lanes without overflow, rounding up.");
pub const HALVING_SUBTRACT: Definition =
    lanes(|x| (x.n() - x.m()) >> 1, "Halves the difference of each pair of lanes, rounding down.");
pub const DISTANCE: Definition = lanes(|x| distance(x.n(), x.m()), "Takes the distance between each pair of lanes.");
pub const MAXIMUM: Definition = packed!(|x| x.n().max(x.m()), "Takes the greater of each pair of lanes.");
pub const MINIMUM: Definition = packed!(|x| x.n().min(x.m()), "Takes the lesser of each pair of lanes.");
pub const ABSOLUTE: Definition =
    lanes(|x| x.source().abs(), "Takes each lane's absolute value; the most negative stays as it is.");
pub const NEGATE: Definition = lanes(|x| -x.source(), "Negates each lane; the most negative stays as it is.");
pub const SATURATING_ABSOLUTE: Definition = lanes(
    |x| x.saturate(x.source().abs()),
    "Takes each lane's absolute value; the most negative becomes the most positive.",
);
pub const SATURATING_NEGATE: Definition =
    lanes(|x| x.saturate(-x.source()), "Negates each lane; the most negative becomes the most positive.");
pub const LEADING_SIGNS: Definition =
    lanes(|x| leading_signs(x.source(), x.bits()), "Counts, in each lane, the bits after the sign that equal it.");
pub const LEADING_ZEROS: Definition =
    lanes(|x| leading_zeros(x.source(), x.bits()), "Counts each lane's leading zeros.");
pub const DOUBLING_HIGH: Definition = lanes(
    |x| x.saturate(x.high(doubled(x.n(), x.m()))),
    "Multiplies fixed-point lanes: doubles each product and keeps the high half, clamped.",
);
pub const ROUNDING_DOUBLING_HIGH: Definition = lanes(
    |x| x.saturate(x.rounded_high(doubled(x.n(), x.m()))),
    "Multiplies fixed-point lanes: doubles each product and keeps the high half, rounded and clamped.",
);
pub const ROUNDING_DOUBLING_ADD: Definition = lanes(
    |x| x.saturate(x.d() + x.rounded_high(doubled(x.n(), x.m()))),
    "Multiplies fixed-point lanes, rounds, and adds to the destination, clamped.",
);
pub const ADD_DISTANCE: Definition =
    lanes(|x| x.d() + distance(x.n(), x.m()), "Adds the distance between each pair of lanes to the destination.");
pub const MULTIPLY_SUBTRACT: Definition =
    lanes(|x| x.d() - x.n() * x.m(), "Multiplies each pair of lanes and subtracts the product from the destination.");
pub const POLYNOMIAL_MULTIPLY: Definition =
    lanes(polynomial_product, "Multiplies each pair of lanes without carries, and keeps the low half.");
pub const ROUNDING_DOUBLING_SUBTRACT: Definition = lanes(
    |x| x.saturate(x.d() + x.rounded_high(-2 * x.n() * x.m())),
    "Multiplies fixed-point lanes and subtracts from the destination, rounded and clamped.",
);
pub const COUNT_ONES: Definition =
    lanes(|x| x.source().count_ones().cast(), "Counts the bits that are set in each byte.");
pub const PAIRWISE_ADD: Definition =
    lanes(|x| pairwise(x, |a, b| a + b), "Adds neighbouring lanes, of the first source and then of the second.");
pub const PAIRWISE_MAXIMUM: Definition = lanes(
    |x| pairwise(x, |a, b| a.max(b)),
    "Takes the greater of neighbouring lanes, of the first source and then of the second.",
);
pub const PAIRWISE_MINIMUM: Definition = lanes(
    |x| pairwise(x, |a, b| a.min(b)),
    "Takes the lesser of neighbouring lanes, of the first source and then of the second.",
);
pub const PAIRWISE_ADD_LONG: Definition = lanes(
    |x| x.source_at(2 * x.index) + x.source_at(2 * x.index + 1),
    "Adds neighbouring lanes into lanes twice as wide.",
);
pub const PAIRWISE_ACCUMULATE_LONG: Definition = lanes(
    |x| x.d() + x.source_at(2 * x.index) + x.source_at(2 * x.index + 1),
    "Adds neighbouring lanes to the destination's lanes, which are twice as wide.",
);

fn pairwise(x: &Lanes, combine: fn(Int, Int) -> Int) -> Int {
    let [even, odd] = x.neighbours();
    combine(even, odd)
}
