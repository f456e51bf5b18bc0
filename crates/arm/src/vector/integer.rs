//! Integer arithmetic that NEON and MVE share.

use super::arithmetic::{distance, doubled, leading_signs, leading_zeros};
use super::both::*;
use crate::Features;
use crate::isa::Def;

const WRAPPING: Both = WITH_SCALAR.each_types("i8 i16 i32 i64", INTEGERS);
const SATURATING: Both = WITH_SCALAR.each_types(EITHER_SIGN_TO_64, EITHER_SIGN);
const FIXED_POINT: Both = Both(NEON_PRODUCT, MVE_EITHER).each_types("s16 s32", SIGNED);

pub(super) const DEFS: &[[Def; 2]] = &[
    WRAPPING.op("vadd", packed!(|x| x.n() + x.m()), "Adds each pair of lanes, wrapping on overflow."),
    WRAPPING.op("vsub", packed!(|x| x.n() - x.m()), "Subtracts each pair of lanes, wrapping on overflow."),
    Both(NEON_PRODUCT, MVE_EITHER).types(INTEGERS).op(
        "vmul",
        packed!(|x| x.n() * x.m()),
        "Multiplies each pair of lanes and keeps the low half.",
    ),
    Both(NEON_ACCUMULATE, MVE_SCALAR).types(INTEGERS).op(
        "vmla",
        packed!(|x| x.d() + x.n() * x.m()),
        "Multiplies each pair of lanes and adds the product to the destination.",
    ),
    SATURATING.lanes("vqadd", |x| x.saturate(x.n() + x.m()), "Adds each pair of lanes, clamping to the lane's range."),
    SATURATING.lanes(
        "vqsub",
        |x| x.saturate(x.n() - x.m()),
        "Subtracts each pair of lanes, clamping to the lane's range.",
    ),
    WITH_SCALAR.types(EITHER_SIGN).lanes(
        "vhadd",
        |x| (x.n() + x.m()) >> 1,
        "Averages each pair of lanes without overflow, rounding down.",
    ),
    BINARY.types(EITHER_SIGN).lanes(
        "vrhadd",
        |x| (x.n() + x.m() + 1) >> 1,
        "Averages each pair of lanes without overflow, rounding up.",
    ),
    WITH_SCALAR.types(EITHER_SIGN).lanes(
        "vhsub",
        |x| (x.n() - x.m()) >> 1,
        "Halves the difference of each pair of lanes, rounding down.",
    ),
    BINARY.types(EITHER_SIGN).lanes(
        "vabd",
        |x| distance(x.n(), x.m()),
        "Takes the distance between each pair of lanes.",
    ),
    BINARY.types(EITHER_SIGN).op("vmax", packed!(|x| x.n().max(x.m())), "Takes the greater of each pair of lanes."),
    BINARY.types(EITHER_SIGN).op("vmin", packed!(|x| x.n().min(x.m())), "Takes the lesser of each pair of lanes."),
    UNARY.types(SIGNED).lanes(
        "vabs",
        |x| x.m().abs(),
        "Takes each lane's absolute value; the most negative stays as it is.",
    ),
    UNARY.types(SIGNED).lanes("vneg", |x| -x.m(), "Negates each lane; the most negative stays as it is."),
    UNARY.types(SIGNED).lanes(
        "vqabs",
        |x| x.saturate(x.m().abs()),
        "Takes each lane's absolute value; the most negative becomes the most positive.",
    ),
    UNARY.types(SIGNED).lanes(
        "vqneg",
        |x| x.saturate(-x.m()),
        "Negates each lane; the most negative becomes the most positive.",
    ),
    UNARY.types(SIGNED).lanes(
        "vcls",
        |x| leading_signs(x.m(), x.bits()),
        "Counts, in each lane, the bits after the sign that equal it.",
    ),
    UNARY.types(INTEGERS).lanes("vclz", |x| leading_zeros(x.m(), x.bits()), "Counts each lane's leading zeros."),
    FIXED_POINT.lanes(
        "vqdmulh",
        |x| x.saturate(x.high(doubled(x.n(), x.m()))),
        "Multiplies fixed-point lanes: doubles each product and keeps the high half, clamped.",
    ),
    FIXED_POINT.lanes(
        "vqrdmulh",
        |x| x.saturate(x.rounded_high(doubled(x.n(), x.m()))),
        "Multiplies fixed-point lanes: doubles each product and keeps the high half, rounded and clamped.",
    ),
    Both(NEON_ACCUMULATE, MVE_SCALAR).each_types("s16 s32", SIGNED).since(Features::V8_1A).lanes(
        "vqrdmlah",
        |x| x.saturate(x.d() + x.rounded_high(doubled(x.n(), x.m()))),
        "Multiplies fixed-point lanes, rounds, and adds to the destination, clamped.",
    ),
];
