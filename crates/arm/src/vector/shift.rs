//! Shifts that NEON and MVE share.

use lanestep_arm_common::definitions::shift::*;

use super::both::*;
use crate::isa::Def;

const BY_REGISTER: Both =
    Both::forms("Vd, Vn?, Vm", "Qd, Qn, Qm | Qd, Qn=d?, Gm").each_types(EITHER_SIGN_TO_64, EITHER_SIGN);
const LEFT: Both = Both::forms("Vd, Vm?, #0..size-1", "Qd, Qm, #0..size-1");
const RIGHT: Both = Both::forms("Vd, Vm?, #1..size", "Qd, Qm, #1..size");

pub(super) const DEFS: &[[Def; 2]] = &[
    BY_REGISTER.does("vshl", BY_LANE),
    BY_REGISTER.does("vrshl", ROUNDING_BY_LANE),
    BY_REGISTER.does("vqshl", SATURATING_BY_LANE),
    BY_REGISTER.does("vqrshl", SATURATING_ROUNDING_BY_LANE),
    LEFT.each_types("i8 i16 i32 i64", INTEGERS).does("vshl", SHIFT_LEFT),
    LEFT.each_types(EITHER_SIGN_TO_64, EITHER_SIGN).does("vqshl", SATURATING_LEFT),
    LEFT.each_types("s8 s16 s32 s64", SIGNED).does("vqshlu", SATURATING_LEFT_UNSIGNED),
    RIGHT.each_types(EITHER_SIGN_TO_64, EITHER_SIGN).op("vshr", packed!(SHIFT_RIGHT), SHIFT_RIGHT.summary),
    RIGHT.each_types(EITHER_SIGN_TO_64, EITHER_SIGN).does("vrshr", ROUNDING_RIGHT),
    LEFT.each_types("8 16 32 64", SIZES).does("vsli", INSERT_LEFT),
    RIGHT.each_types("8 16 32 64", SIZES).does("vsri", INSERT_RIGHT),
];
