//! Integer arithmetic that NEON and MVE share.

use lanestep_bits::arm::{count_leading_signs, count_leading_zeros, doubled_high};

use super::both::*;
use super::shapes::{plain, plain_onto, same};
use crate::Features;
use crate::isa::Def;

const WRAPPING: Both = WITH_SCALAR.each_types("i8 i16 i32 i64", INTEGERS);
const SATURATING: Both = WITH_SCALAR.each_types(EITHER_SIGN_TO_64, EITHER_SIGN);
const FIXED_POINT: Both = Both(NEON_PRODUCT, MVE_EITHER).each_types("s16 s32", SIGNED);

pub(super) const DEFS: &[[Def; 2]] = &[
    WRAPPING.op(
        "vadd",
        |c, i| plain(c, i, i64::wrapping_add),
        "Adds each pair of lanes, wrapping on overflow.",
        "n + m",
    ),
    WRAPPING.op(
        "vsub",
        |c, i| plain(c, i, i64::wrapping_sub),
        "Subtracts each pair of lanes, wrapping on overflow.",
        "n - m",
    ),
    Both(NEON_PRODUCT, MVE_EITHER).types(INTEGERS).op(
        "vmul",
        |c, i| plain(c, i, i64::wrapping_mul),
        "Multiplies each pair of lanes and keeps the low half.",
        "n * m",
    ),
    Both(NEON_ACCUMULATE, MVE_SCALAR).types(INTEGERS).op(
        "vmla",
        |c, i| plain_onto(c, i, |d, n, m| d.wrapping_add(n.wrapping_mul(m))),
        "Multiplies each pair of lanes and adds the product to the destination.",
        "d + n * m",
    ),
    SATURATING.op(
        "vqadd",
        |c, i| same(c, i, |x| x.saturate(x.n() + x.m())),
        "Adds each pair of lanes, clamping to the lane's range.",
        "sat(n + m)",
    ),
    SATURATING.op(
        "vqsub",
        |c, i| same(c, i, |x| x.saturate(x.n() - x.m())),
        "Subtracts each pair of lanes, clamping to the lane's range.",
        "sat(n - m)",
    ),
    WITH_SCALAR.types(EITHER_SIGN).op(
        "vhadd",
        |c, i| same(c, i, |x| (x.n() + x.m()) >> 1),
        "Averages each pair of lanes without overflow, rounding down.",
        "(n + m) >> 1",
    ),
    BINARY.types(EITHER_SIGN).op(
        "vrhadd",
        |c, i| same(c, i, |x| (x.n() + x.m() + 1) >> 1),
        "Averages each pair of lanes without overflow, rounding up.",
        "(n + m + 1) >> 1",
    ),
    WITH_SCALAR.types(EITHER_SIGN).op(
        "vhsub",
        |c, i| same(c, i, |x| (x.n() - x.m()) >> 1),
        "Halves the difference of each pair of lanes, rounding down.",
        "(n - m) >> 1",
    ),
    BINARY.types(EITHER_SIGN).op(
        "vabd",
        |c, i| same(c, i, |x| (x.n() - x.m()).abs()),
        "Takes the distance between each pair of lanes.",
        "|n - m|",
    ),
    BINARY.types(EITHER_SIGN).op(
        "vmax",
        |c, i| plain(c, i, i64::max),
        "Takes the greater of each pair of lanes.",
        "max(n, m)",
    ),
    BINARY.types(EITHER_SIGN).op(
        "vmin",
        |c, i| plain(c, i, i64::min),
        "Takes the lesser of each pair of lanes.",
        "min(n, m)",
    ),
    UNARY.types(SIGNED).op(
        "vabs",
        |c, i| same(c, i, |x| x.m().abs()),
        "Takes each lane's absolute value; the most negative stays as it is.",
        "|m|",
    ),
    UNARY.types(SIGNED).op(
        "vneg",
        |c, i| same(c, i, |x| -x.m()),
        "Negates each lane; the most negative stays as it is.",
        "-m",
    ),
    UNARY.types(SIGNED).op(
        "vqabs",
        |c, i| same(c, i, |x| x.saturate(x.m().abs())),
        "Takes each lane's absolute value; the most negative becomes the most positive.",
        "sat(|m|)",
    ),
    UNARY.types(SIGNED).op(
        "vqneg",
        |c, i| same(c, i, |x| x.saturate(-x.m())),
        "Negates each lane; the most negative becomes the most positive.",
        "sat(-m)",
    ),
    UNARY.types(SIGNED).op(
        "vcls",
        |c, i| same(c, i, |x| count_leading_signs(x.m(), x.bits())),
        "Counts, in each lane, the bits after the sign that equal it.",
        "cls(m)",
    ),
    UNARY.types(INTEGERS).op(
        "vclz",
        |c, i| same(c, i, |x| count_leading_zeros(x.m(), x.bits())),
        "Counts each lane's leading zeros.",
        "clz(m)",
    ),
    FIXED_POINT.op(
        "vqdmulh",
        |c, i| same(c, i, |x| x.saturate(doubled_high(0, x.n() * x.m(), x.bits(), false))),
        "Multiplies fixed-point lanes: doubles each product and keeps the high half, clamped.",
        "sat(high(2 * n * m))",
    ),
    FIXED_POINT.op(
        "vqrdmulh",
        |c, i| same(c, i, |x| x.saturate(doubled_high(0, x.n() * x.m(), x.bits(), true))),
        "Multiplies fixed-point lanes: doubles each product and keeps the high half, rounded and clamped.",
        "sat(round(high(2 * n * m)))",
    ),
    Both(NEON_ACCUMULATE, MVE_SCALAR).each_types("s16 s32", SIGNED).since(Features::V8_1A).op(
        "vqrdmlah",
        |c, i| same(c, i, |x| x.saturate(doubled_high(x.d(), x.n() * x.m(), x.bits(), true))),
        "Multiplies fixed-point lanes, rounds, and adds to the destination, clamped.",
        "sat(d + round(high(2 * n * m)))",
    ),
];
