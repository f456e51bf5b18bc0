//! Shifts, by an immediate or by the lanes of a register.

use super::{Definition, lanes};
use crate::Int;
use crate::lanes::Lanes;
use crate::lanes::arithmetic::{rounded_right, rounding_shift_left, shift_left};
use crate::lanes::packed::packed;

pub const RIGHT_AND_ADD: Definition =
    packed!(|x| x.d() + (x.source() >> x.amount()), "Shifts each lane right and adds it to the destination.");
pub const ROUNDING_RIGHT_AND_ADD: Definition =
    lanes(|x| x.d() + rounded_right(x), "Shifts each lane right, rounding to nearest, and adds it to the destination.");
pub const BY_LANE: Definition =
    lanes(|x| shift_left(x.n(), x.shift()), "Shifts each lane left by a signed amount; a negative one shifts right.");
pub const ROUNDING_BY_LANE: Definition = lanes(
    |x| rounding_shift_left(x.n(), x.shift()),
    "Shifts each lane left by a signed amount; a negative one shifts right and rounds.",
);
pub const SATURATING_BY_LANE: Definition = lanes(
    |x| x.saturate(shift_left(x.n(), x.shift())),
    "Shifts each lane left by a signed amount, clamping to the lane's range.",
);
pub const SATURATING_ROUNDING_BY_LANE: Definition = lanes(
    |x| x.saturate(rounding_shift_left(x.n(), x.shift())),
    "Shifts each lane left by a signed amount, clamping; a negative one shifts right and rounds.",
);
pub const SHIFT_LEFT: Definition = lanes(|x| x.source() << x.amount(), "Shifts each lane left.");
pub const SATURATING_LEFT: Definition =
    lanes(|x| x.saturate(x.source() << x.amount()), "Shifts each lane left, clamping to the lane's range.");
pub const SATURATING_LEFT_UNSIGNED: Definition = lanes(
    |x| x.saturate_unsigned(x.source() << x.amount()),
    "Shifts each signed lane left, clamping to the unsigned range.",
);
pub const SHIFT_RIGHT: Definition =
    packed!(|x| x.source() >> x.amount(), "Shifts each lane right, filling with its sign if it is signed.");
pub const ROUNDING_RIGHT: Definition = lanes(rounded_right, "Shifts each lane right, rounding to nearest.");
pub const INSERT_LEFT: Definition = lanes(
    |x| insert(x, |m, amount| m << amount),
    "Shifts each lane left and inserts it above the destination's low bits.",
);
pub const INSERT_RIGHT: Definition = lanes(
    |x| insert(x, |m, amount| m >> amount),
    "Shifts each lane right and inserts it below the destination's high bits.",
);

/// The shifted source, and the destination's own where the shift brought in zeros.
fn insert(x: &Lanes, shift: fn(Int, Int) -> Int) -> Int {
    let (d, shifted) = (x.d(), shift(x.source(), x.amount()));
    let covered = shift(Int::new(x.out.mask().into()), x.amount());
    (d & !covered | shifted).named("insert", [d, shifted])
}
