//! Floating point on each lane of a vector.

use lanestep_bits::Rounding::{NearestAway, NearestEven, TowardNegative, TowardPositive, TowardZero};
use lanestep_term::{Value, opaque};

use super::{Definition, floats, lanes};
use crate::float::{Basic, Float, estimate};
use crate::lanes::Floats;

pub const ADD: Definition = floats(|x| x.n() + x.m(), "Adds each pair of float lanes.");
pub const SUBTRACT: Definition = floats(|x| x.n() - x.m(), "Subtracts each pair of float lanes.");
pub const MULTIPLY: Definition = floats(|x| x.n() * x.m(), "Multiplies each pair of float lanes.");
pub const FUSED_ADD: Definition =
    floats(|x| x.d().plus_product(x.n(), x.m()), "Adds each product to the destination, rounding once.");
pub const FUSED_SUBTRACT: Definition =
    floats(|x| x.d().minus_product(x.n(), x.m()), "Subtracts each product from the destination, rounding once.");
pub const DISTANCE: Definition =
    floats(|x| (x.n() - x.m()).abs(), "Takes the distance between each pair of float lanes.");
pub const ABSOLUTE: Definition = floats(|x| x.source().abs(), "Clears each float lane's sign.");
pub const NEGATE: Definition = floats(|x| -x.source(), "Flips each float lane's sign.");
pub const MAXIMUM_NUMBER: Definition =
    floats(|x| x.n().max_num(x.m()), "Takes the greater of each pair of float lanes; a number wins over a quiet NaN.");
pub const MINIMUM_NUMBER: Definition =
    floats(|x| x.n().min_num(x.m()), "Takes the lesser of each pair of float lanes; a number wins over a quiet NaN.");
pub const ROUND_AWAY: Definition = floats(
    |x| x.source().rounding(NearestAway).whole(),
    "Rounds each lane to the nearest whole number, ties away from zero.",
);
pub const ROUND_EVEN: Definition =
    floats(|x| x.source().rounding(NearestEven).whole(), "Rounds each lane to the nearest whole number, ties to even.");
pub const ROUND_UP: Definition =
    floats(|x| x.source().rounding(TowardPositive).whole(), "Rounds each lane up to a whole number.");
pub const ROUND_DOWN: Definition =
    floats(|x| x.source().rounding(TowardNegative).whole(), "Rounds each lane down to a whole number.");
pub const TRUNCATE: Definition =
    floats(|x| x.source().rounding(TowardZero).whole(), "Rounds each lane toward zero to a whole number.");
pub const TO_INTEGER_TRUNCATED: Definition = lanes(
    |x| x.to_integer(TowardZero),
    "Converts each float lane to an integer, or to fixed point with that many fraction bits, rounding \
         toward zero and clamping.",
);
pub const TO_INTEGER_AWAY: Definition = lanes(
    |x| x.to_integer(NearestAway),
    "Converts each float lane to the nearest integer, ties away from zero, clamping.",
);
pub const TO_INTEGER_EVEN: Definition =
    lanes(|x| x.to_integer(NearestEven), "Converts each float lane to the nearest integer, ties to even, clamping.");
pub const TO_INTEGER_UP: Definition =
    lanes(|x| x.to_integer(TowardPositive), "Converts each float lane to an integer, rounding up and clamping.");
pub const TO_INTEGER_DOWN: Definition =
    lanes(|x| x.to_integer(TowardNegative), "Converts each float lane to an integer, rounding down and clamping.");
pub const ROTATED_ADD: Definition =
    floats(complex_add, "Adds complex numbers, held as pairs of lanes, after rotating the second.");
pub const ROTATED_MULTIPLY_ADD: Definition = floats(
    complex_accumulate,
    "Adds half of a complex product to the destination; two rotations 90 degrees apart make the whole.",
);
pub const MAXIMUM: Definition =
    floats(|x| x.n().max(x.m()), "Takes the greater of each pair of float lanes; a NaN wins.");
pub const MINIMUM: Definition =
    floats(|x| x.n().min(x.m()), "Takes the lesser of each pair of float lanes; a NaN wins.");
pub const PAIRWISE_ADD: Definition =
    floats(|x| pairwise(x, |a, b| a + b), "Adds neighbouring float lanes, of the first source and then of the second.");
pub const PAIRWISE_MAXIMUM: Definition =
    floats(|x| pairwise(x, Float::max), "Takes the greater of neighbouring float lanes; a NaN wins.");
pub const PAIRWISE_MINIMUM: Definition =
    floats(|x| pairwise(x, Float::min), "Takes the lesser of neighbouring float lanes; a NaN wins.");
pub const RECIPROCAL_ESTIMATE: Definition =
    floats(|x| reciprocal_estimate(x.source()), "Estimates each lane's reciprocal to eight bits.");
pub const RECIPROCAL_ROOT_ESTIMATE: Definition =
    floats(|x| reciprocal_root_estimate(x.source()), "Estimates each lane's reciprocal square root to eight bits.");
pub const FRACTION_RECIPROCAL_ESTIMATE: Definition = lanes(
    |x| fraction_reciprocal_estimate(x.source().cast()).cast(),
    "Estimates the reciprocal of each fixed-point fraction to eight bits.",
);
pub const FRACTION_RECIPROCAL_ROOT_ESTIMATE: Definition = lanes(
    |x| fraction_reciprocal_root_estimate(x.source().cast()).cast(),
    "Estimates the reciprocal square root of each fixed-point fraction to eight bits.",
);
pub const PAIRWISE_MAXIMUM_NUMBER: Definition = floats(
    |x| pairwise(x, Float::max_num),
    "Takes the greater of neighbouring float lanes; a number wins over a quiet NaN.",
);
pub const PAIRWISE_MINIMUM_NUMBER: Definition = floats(
    |x| pairwise(x, Float::min_num),
    "Takes the lesser of neighbouring float lanes; a number wins over a quiet NaN.",
);

fn complex_add<'a>(x: &Floats<'a>) -> Float<'a> {
    let (n, m) = (x.n(), x.m_at(x.lanes.index ^ 1));
    if x.lanes.rotation_subtracts() { n.plus_negated(m) } else { n + m }
}

fn complex_accumulate<'a>(x: &Floats<'a>) -> Float<'a> {
    let (sum, (n, m)) = (x.d(), x.complex_factors());
    sum.plus_product(n, m)
}

fn pairwise<'a>(x: &Floats<'a>, combine: fn(Float<'a>, Float<'a>) -> Float<'a>) -> Float<'a> {
    let [even, odd] = x.lanes.neighbours().map(|lane| x.of(x.lanes.out, lane));
    combine(even, odd)
}

fn reciprocal_estimate(m: Float) -> Float {
    m.apply(Basic::ReciprocalEstimate, &[]).named("estimate", [m.named("/", [m.spelled("1"), m])])
}

fn reciprocal_root_estimate(m: Float) -> Float {
    let exact = m.named("/", [m.spelled("1"), m.named("√", [m])]);
    m.apply(Basic::ReciprocalRootEstimate, &[]).named("estimate", [exact])
}

fn fraction_reciprocal_estimate(m: Value<u64>) -> Value<u64> {
    let estimate = opaque("recpe", (), [m], |(), [m]| estimate::unsigned_reciprocal_estimate(m) as u32);
    estimate.cast::<u64>().named("estimate", [m.named("/", [m.spelled("2^63"), m])])
}

fn fraction_reciprocal_root_estimate(m: Value<u64>) -> Value<u64> {
    let estimate = opaque("rsqrte", (), [m], |(), [m]| estimate::unsigned_reciprocal_root_estimate(m) as u32);
    estimate.cast::<u64>().named("estimate", [m.named("/", [m.spelled("2^47"), m.named("√", [m])])])
}
