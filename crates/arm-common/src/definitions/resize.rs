//! Operations whose result has lanes twice or half as wide as those of a source.

use super::{Definition, lanes};
use crate::Int;
use crate::lanes::Lanes;
use crate::lanes::arithmetic::{distance, doubled, low, polynomial_product, right, rounded_right};

pub const EXTEND: Definition = lanes(|x| x.source(), "Extends each lane to twice its width.");
pub const SHIFT_LEFT_LONG: Definition =
    lanes(|x| x.source() << x.amount(), "Extends each lane to twice its width and shifts it left.");
pub const INTO_TOP_HALF: Definition =
    lanes(|x| x.source() << x.amount(), "Puts each lane in the top half of a lane twice as wide.");
pub const ADD_LONG: Definition = lanes(|x| x.n() + x.m(), "Adds each pair of lanes into a lane twice as wide.");
pub const SUBTRACT_LONG: Definition =
    lanes(|x| x.n() - x.m(), "Subtracts each pair of lanes into a lane twice as wide.");
pub const ADD_WIDE: Definition = lanes(|x| x.n() + x.m(), "Extends each narrow lane and adds it to a wide one.");
pub const SUBTRACT_WIDE: Definition =
    lanes(|x| x.n() - x.m(), "Extends each narrow lane and subtracts it from a wide one.");
pub const DISTANCE_LONG: Definition =
    lanes(|x| distance(x.n(), x.m()), "Puts the distance between each pair of lanes in a lane twice as wide.");
pub const ADD_DISTANCE_LONG: Definition =
    lanes(|x| x.d() + distance(x.n(), x.m()), "Adds the distance between each pair of lanes to a lane twice as wide.");
pub const MULTIPLY_LONG: Definition =
    lanes(|x| x.n() * x.m(), "Multiplies each pair of lanes into a lane twice as wide.");
pub const POLYNOMIAL_LONG: Definition =
    lanes(polynomial_product, "Multiplies each pair of lanes without carries, into a lane twice as wide.");
pub const MULTIPLY_ADD_LONG: Definition =
    lanes(|x| x.d() + x.n() * x.m(), "Adds each whole product to a lane twice as wide.");
pub const MULTIPLY_SUBTRACT_LONG: Definition =
    lanes(|x| x.d() - x.n() * x.m(), "Subtracts each whole product from a lane twice as wide.");
pub const DOUBLING_LONG: Definition =
    lanes(doubled_product, "Doubles each product into a lane twice as wide, clamping.");
pub const DOUBLING_ADD_LONG: Definition = lanes(
    |x| x.saturate(x.d() + doubled_product(x)),
    "Adds each doubled product to a lane twice as wide, clamping both.",
);
pub const DOUBLING_SUBTRACT_LONG: Definition = lanes(
    |x| x.saturate(x.d() - doubled_product(x)),
    "Subtracts each doubled product from a lane twice as wide, clamping both.",
);
pub const ADD_HIGH: Definition = lanes(|x| x.high(x.n() + x.m()), "Adds each pair of lanes and keeps the high half.");
pub const ROUNDING_ADD_HIGH: Definition =
    lanes(|x| x.rounded_high(x.n() + x.m()), "Adds each pair of lanes and keeps the high half, rounded.");
pub const SUBTRACT_HIGH: Definition =
    lanes(|x| x.high(x.n() - x.m()), "Subtracts each pair of lanes and keeps the high half.");
pub const ROUNDING_SUBTRACT_HIGH: Definition =
    lanes(|x| x.rounded_high(x.n() - x.m()), "Subtracts each pair of lanes and keeps the high half, rounded.");
pub const LOW_HALF: Definition = lanes(|x| low(x.source()), "Keeps the low half of each lane.");
pub const CLAMP: Definition = lanes(|x| x.saturate(x.source()), "Clamps each lane into half its width.");
pub const CLAMP_UNSIGNED: Definition =
    lanes(|x| x.saturate_unsigned(x.source()), "Clamps each signed lane into an unsigned lane of half its width.");
pub const RIGHT_LOW_HALF: Definition = lanes(|x| low(right(x)), "Shifts each lane right and keeps the low half.");
pub const ROUNDING_RIGHT_LOW_HALF: Definition =
    lanes(|x| low(rounded_right(x)), "Shifts each lane right, rounding to nearest, and keeps the low half.");
pub const RIGHT_CLAMP: Definition =
    lanes(|x| x.saturate(right(x)), "Shifts each lane right and clamps it into half its width.");
pub const ROUNDING_RIGHT_CLAMP: Definition = lanes(
    |x| x.saturate(rounded_right(x)),
    "Shifts each lane right, rounding to nearest, and clamps it into half its width.",
);
pub const RIGHT_CLAMP_UNSIGNED: Definition = lanes(
    |x| x.saturate_unsigned(right(x)),
    "Shifts each signed lane right and clamps it into an unsigned lane of half its width.",
);
pub const ROUNDING_RIGHT_CLAMP_UNSIGNED: Definition = lanes(
    |x| x.saturate_unsigned(rounded_right(x)),
    "Shifts each signed lane right, rounding, and clamps it into an unsigned lane of half its width.",
);

fn doubled_product(x: &Lanes) -> Int {
    x.saturate(doubled(x.n(), x.m()))
}
