//! The floating-point instructions that NEON and MVE share.
//!
//! Vector instructions ignore FPSCR's modes: they round to nearest, flush single-precision subnormals and give the
//! default NaN.

use lanestep_bits::Rounding::{NearestAway, NearestEven, TowardNegative, TowardPositive, TowardZero};

use super::Floats;
use super::both::*;
use crate::Features;
use crate::cpu::Float;
use crate::isa::Def;

fn complex_add<'a>(x: &Floats<'a>) -> Float<'a> {
    let (n, m) = (x.n(), x.m_at(x.lanes.index ^ 1));
    if x.lanes.rotation_subtracts() { n - m } else { n + m }
}

fn complex_accumulate<'a>(x: &Floats<'a>) -> Float<'a> {
    let (sum, (n, m)) = (x.d(), x.complex_factors());
    sum.plus_product(n, m)
}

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
    WITH_SCALAR.types(FLOATS).floats("vadd", |x| x.n() + x.m(), "Adds each pair of float lanes."),
    WITH_SCALAR.types(FLOATS).floats("vsub", |x| x.n() - x.m(), "Subtracts each pair of float lanes."),
    Both(NEON_PRODUCT, MVE_EITHER).types(FLOATS).floats(
        "vmul",
        |x| x.n() * x.m(),
        "Multiplies each pair of float lanes.",
    ),
    Both(FUSED, MVE_EITHER).types(FLOATS).floats(
        "vfma",
        |x| x.d().plus_product(x.n(), x.m()),
        "Adds each product to the destination, rounding once.",
    ),
    Both(FUSED, MVE_BINARY).types(FLOATS).floats(
        "vfms",
        |x| x.d().minus_product(x.n(), x.m()),
        "Subtracts each product from the destination, rounding once.",
    ),
    BINARY.types(FLOATS).floats(
        "vabd",
        |x| (x.n() - x.m()).abs(),
        "Takes the distance between each pair of float lanes.",
    ),
    UNARY.types(FLOATS).floats("vabs", |x| x.m().abs(), "Clears each float lane's sign."),
    UNARY.types(FLOATS).floats("vneg", |x| -x.m(), "Flips each float lane's sign."),
    EXTREME.floats(
        "vmaxnm",
        |x| x.n().max_num(x.m()),
        "Takes the greater of each pair of float lanes; a number wins over a quiet NaN.",
    ),
    EXTREME.floats(
        "vminnm",
        |x| x.n().min_num(x.m()),
        "Takes the lesser of each pair of float lanes; a number wins over a quiet NaN.",
    ),
    ROUND.floats(
        "vrinta",
        |x| x.m().rounding(NearestAway).whole(),
        "Rounds each lane to the nearest whole number, ties away from zero.",
    ),
    ROUND.floats(
        "vrintn",
        |x| x.m().rounding(NearestEven).whole(),
        "Rounds each lane to the nearest whole number, ties to even.",
    ),
    ROUND.floats(
        "vrintx",
        |x| x.m().rounding(NearestEven).whole_or_inexact(),
        "Rounds each lane to the nearest whole number, ties to even, and flags an inexact result.",
    ),
    ROUND.floats("vrintp", |x| x.m().rounding(TowardPositive).whole(), "Rounds each lane up to a whole number."),
    ROUND.floats("vrintm", |x| x.m().rounding(TowardNegative).whole(), "Rounds each lane down to a whole number."),
    ROUND.floats("vrintz", |x| x.m().rounding(TowardZero).whole(), "Rounds each lane toward zero to a whole number."),
    CONVERT.types(TO_INTEGER).lanes(
        "vcvt",
        |x| x.to_integer(TowardZero),
        "Converts each float lane to an integer, or to fixed point with that many fraction bits, rounding \
         toward zero and clamping.",
    ),
    CONVERT.types("f16.s16 f16.u16 f32.s32 f32.u32").floats(
        "vcvt",
        |x| x.of_integer(Some(NearestEven)),
        "Converts each integer lane, or fixed-point lane with that many fraction bits, to a float.",
    ),
    ROUND_TO_INTEGER.lanes(
        "vcvta",
        |x| x.to_integer(NearestAway),
        "Converts each float lane to the nearest integer, ties away from zero, clamping.",
    ),
    ROUND_TO_INTEGER.lanes(
        "vcvtn",
        |x| x.to_integer(NearestEven),
        "Converts each float lane to the nearest integer, ties to even, clamping.",
    ),
    ROUND_TO_INTEGER.lanes(
        "vcvtp",
        |x| x.to_integer(TowardPositive),
        "Converts each float lane to an integer, rounding up and clamping.",
    ),
    ROUND_TO_INTEGER.lanes(
        "vcvtm",
        |x| x.to_integer(TowardNegative),
        "Converts each float lane to an integer, rounding down and clamping.",
    ),
    COMPLEX_ADD.types(FLOATS).since(Features::V8_3A).floats(
        "vcadd",
        complex_add,
        "Adds complex numbers, held as pairs of lanes, after rotating the second.",
    ),
    COMPLEX_ACCUMULATE.types(FLOATS).since(Features::V8_3A).floats(
        "vcmla",
        complex_accumulate,
        "Adds half of a complex product to the destination; two rotations 90 degrees apart make the whole.",
    ),
];
