//! Shifts that NEON and MVE share.

use super::Lanes;
use super::arithmetic::{rounded_right, rounding_shift_left, shift_left};
use super::both::*;
use crate::isa::{Def, Int};

const BY_REGISTER: Both =
    Both::forms("Vd, Vn?, Vm", "Qd, Qn, Qm | Qd, Qn=d?, Gm").each_types(EITHER_SIGN_TO_64, EITHER_SIGN);
const LEFT: Both = Both::forms("Vd, Vm?, #0..size-1", "Qd, Qm, #0..size-1");
const RIGHT: Both = Both::forms("Vd, Vm?, #1..size", "Qd, Qm, #1..size");

/// The shifted source, and the destination's own where the shift brought in zeros.
fn insert(x: &Lanes, shift: fn(Int, Int) -> Int) -> Int {
    let (d, shifted) = (x.d(), shift(x.m(), x.amount()));
    let covered = shift(Int::new(x.out.mask().into()), x.amount());
    (d & !covered | shifted).named("insert", [d, shifted])
}

pub(super) const DEFS: &[[Def; 2]] = &[
    BY_REGISTER.lanes(
        "vshl",
        |x| shift_left(x.n(), x.shift()),
        "Shifts each lane left by a signed amount; a negative one shifts right.",
    ),
    BY_REGISTER.lanes(
        "vrshl",
        |x| rounding_shift_left(x.n(), x.shift()),
        "Shifts each lane left by a signed amount; a negative one shifts right and rounds.",
    ),
    BY_REGISTER.lanes(
        "vqshl",
        |x| x.saturate(shift_left(x.n(), x.shift())),
        "Shifts each lane left by a signed amount, clamping to the lane's range.",
    ),
    BY_REGISTER.lanes(
        "vqrshl",
        |x| x.saturate(rounding_shift_left(x.n(), x.shift())),
        "Shifts each lane left by a signed amount, clamping; a negative one shifts right and rounds.",
    ),
    LEFT.each_types("i8 i16 i32 i64", INTEGERS).lanes("vshl", |x| x.m() << x.amount(), "Shifts each lane left."),
    LEFT.each_types(EITHER_SIGN_TO_64, EITHER_SIGN).lanes(
        "vqshl",
        |x| x.saturate(x.m() << x.amount()),
        "Shifts each lane left, clamping to the lane's range.",
    ),
    LEFT.each_types("s8 s16 s32 s64", SIGNED).lanes(
        "vqshlu",
        |x| x.saturate_unsigned(x.m() << x.amount()),
        "Shifts each signed lane left, clamping to the unsigned range.",
    ),
    RIGHT.each_types(EITHER_SIGN_TO_64, EITHER_SIGN).op(
        "vshr",
        packed!(|x| x.m() >> x.amount()),
        "Shifts each lane right, filling with its sign if it is signed.",
    ),
    RIGHT.each_types(EITHER_SIGN_TO_64, EITHER_SIGN).lanes(
        "vrshr",
        rounded_right,
        "Shifts each lane right, rounding to nearest.",
    ),
    LEFT.each_types("8 16 32 64", SIZES).lanes(
        "vsli",
        |x| insert(x, |m, amount| m << amount),
        "Shifts each lane left and inserts it above the destination's low bits.",
    ),
    RIGHT.each_types("8 16 32 64", SIZES).lanes(
        "vsri",
        |x| insert(x, |m, amount| m >> amount),
        "Shifts each lane right and inserts it below the destination's high bits.",
    ),
];
