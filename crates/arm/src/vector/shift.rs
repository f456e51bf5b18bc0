//! Shifts that NEON and MVE share.

use lanestep_bits::arm::shift_left;

use super::Lanes;
use super::both::*;
use super::shapes::{plain_shift, same};
use crate::isa::Def;

const BY_REGISTER: Both =
    Both::forms("Vd, Vn?, Vm", "Qd, Qn, Qm | Qd, Qn=d?, Gm").each_types(EITHER_SIGN_TO_64, EITHER_SIGN);
const LEFT: Both = Both::forms("Vd, Vm?, #0..size-1", "Qd, Qm, #0..size-1");
const RIGHT: Both = Both::forms("Vd, Vm?, #1..size", "Qd, Qm, #1..size");

/// The second source, shifted right by the immediate.
pub(crate) fn right(x: &Lanes) -> i128 {
    x.m() >> x.amount()
}

/// The same, with a half rounded up.
pub(crate) fn rounded_right(x: &Lanes) -> i128 {
    shift_left(x.m(), -x.amount(), true)
}

pub(super) const DEFS: &[[Def; 2]] = &[
    BY_REGISTER.op(
        "vshl",
        |c, i| same(c, i, |x| shift_left(x.n(), x.shift(), false)),
        "Shifts each lane left by a signed amount; a negative one shifts right.",
        "n << m",
    ),
    BY_REGISTER.op(
        "vrshl",
        |c, i| same(c, i, |x| shift_left(x.n(), x.shift(), true)),
        "Shifts each lane left by a signed amount; a negative one shifts right and rounds.",
        "round(n << m)",
    ),
    BY_REGISTER.op(
        "vqshl",
        |c, i| same(c, i, |x| x.saturate(shift_left(x.n(), x.shift(), false))),
        "Shifts each lane left by a signed amount, clamping to the lane's range.",
        "sat(n << m)",
    ),
    BY_REGISTER.op(
        "vqrshl",
        |c, i| same(c, i, |x| x.saturate(shift_left(x.n(), x.shift(), true))),
        "Shifts each lane left by a signed amount, clamping; a negative one shifts right and rounds.",
        "sat(round(n << m))",
    ),
    LEFT.each_types("i8 i16 i32 i64", INTEGERS).op(
        "vshl",
        |c, i| same(c, i, |x| x.m() << x.amount()),
        "Shifts each lane left.",
        "m << imm",
    ),
    LEFT.each_types(EITHER_SIGN_TO_64, EITHER_SIGN).op(
        "vqshl",
        |c, i| same(c, i, |x| x.saturate(x.m() << x.amount())),
        "Shifts each lane left, clamping to the lane's range.",
        "sat(m << imm)",
    ),
    LEFT.each_types("s8 s16 s32 s64", SIGNED).op(
        "vqshlu",
        |c, i| same(c, i, |x| x.saturate_unsigned(x.m() << x.amount())),
        "Shifts each signed lane left, clamping to the unsigned range.",
        "usat(m << imm)",
    ),
    RIGHT.each_types(EITHER_SIGN_TO_64, EITHER_SIGN).op(
        "vshr",
        plain_shift::<false>,
        "Shifts each lane right, filling with its sign if it is signed.",
        "m >> imm",
    ),
    RIGHT.each_types(EITHER_SIGN_TO_64, EITHER_SIGN).op(
        "vrshr",
        |c, i| same(c, i, rounded_right),
        "Shifts each lane right, rounding to nearest.",
        "round(m >> imm)",
    ),
    LEFT.each_types("8 16 32 64", SIZES).op(
        "vsli",
        |c, i| same(c, i, |x| x.d() & !(-1 << x.inst.imm) | x.m() << x.amount()),
        "Shifts each lane left and inserts it above the destination's low bits.",
        "insert(d, m << imm)",
    ),
    RIGHT.each_types("8 16 32 64", SIZES).op(
        "vsri",
        |c, i| same(c, i, |x| x.d() & -1 << (i64::from(x.bits()) - x.inst.imm) | right(x)),
        "Shifts each lane right and inserts it below the destination's high bits.",
        "insert(d, m >> imm)",
    ),
];
