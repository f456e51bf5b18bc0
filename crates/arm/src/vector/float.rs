//! The floating-point instructions that NEON and MVE share.
//!
//! Vector instructions ignore FPSCR's modes: they round to nearest, flush single-precision subnormals and give the
//! default NaN.

use lanestep_arm_common::definitions::float::*;
use lanestep_bits::Rounding::NearestEven;

use super::both::*;
use crate::Features;
use crate::isa::Def;

const TO_INTEGER: &str = "s16.f16 u16.f16 s32.f32 u32.f32";
const CONVERT: Both = Both::forms("Vd, Vm(, #1..size)?", "Qd, Qm(, #1..size)?");
const ROUND: Both = UNARY.types(FLOATS).since(Features::V8);
const ROUND_TO_INTEGER: Both = ROUND.types(TO_INTEGER);
const EXTREME: Both = BINARY.types(FLOATS).since(Features::V8);
const FUSED: Def = NEON.also_needs(Features::VFP4).forms("Vd, Vn, Vm");
const COMPLEX_ADD: Both =
    Both(NEON.forms("Vd, Vn, Vm, (#90 | #270)"), MVE.forms("Qd, Qn, Qm, (#90 | #270)").check(no_overlap_with_rotated));
const COMPLEX_ACCUMULATE: Both = Both(
    NEON.forms("Vd, Vn, (Vm | Dm[x32]), #0..270*90").check(|inst| match (inst.ty.bits, inst.lane) {
        (32, Some(1)) => Err("a D register holds only one complex number of this size"),
        (16, Some(_)) if inst.m.number >= 16 => Err("the scalar must be in d0 to d15"),
        _ => Ok(()),
    }),
    MVE.forms("Qd, Qn, Qm, #0..270*90").check(no_overlap_of_words),
);

pub(super) const DEFS: &[[Def; 2]] = &[
    WITH_SCALAR.types(FLOATS).does("vadd", ADD),
    WITH_SCALAR.types(FLOATS).does("vsub", SUBTRACT),
    Both(NEON_PRODUCT, MVE_EITHER).types(FLOATS).does("vmul", MULTIPLY),
    Both(FUSED, MVE_EITHER).types(FLOATS).does("vfma", FUSED_ADD),
    Both(FUSED, MVE_BINARY).types(FLOATS).does("vfms", FUSED_SUBTRACT),
    BINARY.types(FLOATS).does("vabd", DISTANCE),
    UNARY.types(FLOATS).does("vabs", ABSOLUTE),
    UNARY.types(FLOATS).does("vneg", NEGATE),
    EXTREME.does("vmaxnm", MAXIMUM_NUMBER),
    EXTREME.does("vminnm", MINIMUM_NUMBER),
    ROUND.does("vrinta", ROUND_AWAY),
    ROUND.does("vrintn", ROUND_EVEN),
    ROUND.floats(
        "vrintx",
        |x| x.m().rounding(NearestEven).whole_or_inexact(),
        "Rounds each lane to the nearest whole number, ties to even, and flags an inexact result.",
    ),
    ROUND.does("vrintp", ROUND_UP),
    ROUND.does("vrintm", ROUND_DOWN),
    ROUND.does("vrintz", TRUNCATE),
    CONVERT.types(TO_INTEGER).does("vcvt", TO_INTEGER_TRUNCATED),
    CONVERT.types("f16.s16 f16.u16 f32.s32 f32.u32").floats(
        "vcvt",
        |x| x.of_integer(Some(NearestEven)),
        "Converts each integer lane, or fixed-point lane with that many fraction bits, to a float.",
    ),
    ROUND_TO_INTEGER.does("vcvta", TO_INTEGER_AWAY),
    ROUND_TO_INTEGER.does("vcvtn", TO_INTEGER_EVEN),
    ROUND_TO_INTEGER.does("vcvtp", TO_INTEGER_UP),
    ROUND_TO_INTEGER.does("vcvtm", TO_INTEGER_DOWN),
    COMPLEX_ADD.types(FLOATS).since(Features::V8_3A).does("vcadd", ROTATED_ADD),
    COMPLEX_ACCUMULATE.types(FLOATS).since(Features::V8_3A).does("vcmla", ROTATED_MULTIPLY_ADD),
];
