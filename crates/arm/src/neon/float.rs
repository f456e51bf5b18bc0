//! NEON's own floating-point instructions.

use std::cmp::Ordering;

use lanestep_bits::{FloatEnv, FloatFormat, arm};

use super::integer::{PAIRWISE, pair};
use crate::Features;
use crate::isa::{DataType, Def, Kind};
use crate::vector::Lanes;
use crate::vector::both::*;
use crate::vector::shapes::{compare, same, with_type};

const SINGLE: DataType = DataType::new(Kind::Float, 32);
const BINARY: Def = NEON_BINARY.types(FLOATS);
const COMPARE: Def = BINARY.forms("Vd, Vn?, (Vm | #0)");
const HALVES: Def = NEON.also_needs(Features::FP16);
const WIDENING: Def =
    later(NEON, Features::FP16_FML).types("f16").forms("Dd, Sn, (Sm | Sm<16[x]) | Qd, Dn, (Dm | Dm[s])");
const BFLOAT: Def = later(NEON, Features::BF16).types("bf16");
const BFLOAT_WIDENING: Def = BFLOAT.forms("Qd, Qn, (Qm | Dm[s])");

fn holds(x: &Lanes, test: fn(Ordering) -> bool) -> i128 {
    // Only `vceq`, which holds for neither inequality, lets a quiet NaN pass without a flag.
    let signalling = test(Ordering::Less) || test(Ordering::Greater);
    x.verdict(x.order(x.n(), x.m(), signalling).is_some_and(test))
}

fn holds_for_magnitudes(x: &Lanes, test: fn(Ordering) -> bool) -> i128 {
    x.verdict(x.order(x.magnitude(x.n()), x.magnitude(x.m()), true).is_some_and(test))
}

fn product(x: &Lanes) -> i128 {
    x.float(FloatEnv::mul, x.n(), x.m())
}

fn pairwise(x: &Lanes, combine: fn(&Lanes, i128, i128) -> i128) -> i128 {
    let (even, odd) = pair(x);
    combine(x, even, odd)
}

fn estimate(x: &Lanes, operation: fn(&mut FloatEnv, FloatFormat, u64) -> u64) -> i128 {
    let value = x.m() as u64;
    x.in_env(x.out.format(), &|env, format| operation(env, format, value))
}

/// Widening is exact, so the fused operation still rounds only once.
fn accumulate_widened(x: &Lanes, index: u32, subtract: bool) -> i128 {
    let widen = |value: i128| {
        x.in_env(x.inst.ty.format(), &|env, format| env.convert(format, FloatFormat::Single, value as u64))
    };
    let (sum, n, m) = (x.d(), x.n_at(index), x.m_at(x.inst.lane.map_or(index, u32::from)));
    x.fused(sum, widen(if subtract { x.negated(n) } else { n }), widen(m))
}

fn bfloat_dot(x: &Lanes) -> i128 {
    let m_pair = x.inst.lane.map_or(x.index, u32::from);
    let sum = x.d() as u64;
    let [(n0, m0), (n1, m1)] = [0, 1].map(|half| (x.n_at(2 * x.index + half), x.m_at(2 * m_pair + half)));
    arm::bfloat_dot(sum, [n0 as u64, n1 as u64], [m0 as u64, m1 as u64]).into()
}

pub(super) const DEFS: &[Def] = &[
    NEON_ACCUMULATE.types(FLOATS).op(
        "vmla",
        |c, i| same(c, i, |x| x.float(FloatEnv::add, x.d(), product(x))),
        "Adds each product to the destination, rounding twice.",
        "d + n * m",
    ),
    NEON_ACCUMULATE.types(FLOATS).op(
        "vmls",
        |c, i| same(c, i, |x| x.float(FloatEnv::sub, x.d(), product(x))),
        "Subtracts each product from the destination, rounding twice.",
        "d - n * m",
    ),
    BINARY.op(
        "vmax",
        |c, i| same(c, i, |x| x.extreme(arm::extreme, x.n(), x.m(), true)),
        "Takes the greater of each pair of float lanes; a NaN wins.",
        "max(n, m)",
    ),
    BINARY.op(
        "vmin",
        |c, i| same(c, i, |x| x.extreme(arm::extreme, x.n(), x.m(), false)),
        "Takes the lesser of each pair of float lanes; a NaN wins.",
        "min(n, m)",
    ),
    PAIRWISE.types(FLOATS).op(
        "vpadd",
        |c, i| same(c, i, |x| pairwise(x, |x, a, b| x.float(FloatEnv::add, a, b))),
        "Adds neighbouring float lanes, of the first source and then of the second.",
        "{0} + {1}",
    ),
    PAIRWISE.types(FLOATS).op(
        "vpmax",
        |c, i| same(c, i, |x| pairwise(x, |x, a, b| x.extreme(arm::extreme, a, b, true))),
        "Takes the greater of neighbouring float lanes; a NaN wins.",
        "max({0}, {1})",
    ),
    PAIRWISE.types(FLOATS).op(
        "vpmin",
        |c, i| same(c, i, |x| pairwise(x, |x, a, b| x.extreme(arm::extreme, a, b, false))),
        "Takes the lesser of neighbouring float lanes; a NaN wins.",
        "min({0}, {1})",
    ),
    COMPARE.op(
        "vceq",
        |c, i| compare(c, i, |x| holds(x, Ordering::is_eq)),
        "Sets each lane to all ones where the floats are equal, else to zero.",
        "n == m",
    ),
    COMPARE.op(
        "vcge",
        |c, i| compare(c, i, |x| holds(x, Ordering::is_ge)),
        "Sets each lane to all ones where the first float is greater or equal, else to zero.",
        "n >= m",
    ),
    COMPARE.op(
        "vcgt",
        |c, i| compare(c, i, |x| holds(x, Ordering::is_gt)),
        "Sets each lane to all ones where the first float is greater, else to zero.",
        "n > m",
    ),
    COMPARE.op(
        "vcle",
        |c, i| compare(c, i, |x| holds(x, Ordering::is_le)),
        "Sets each lane to all ones where the first float is less or equal, else to zero.",
        "n <= m",
    ),
    COMPARE.op(
        "vclt",
        |c, i| compare(c, i, |x| holds(x, Ordering::is_lt)),
        "Sets each lane to all ones where the first float is less, else to zero.",
        "n < m",
    ),
    BINARY.op(
        "vacge",
        |c, i| compare(c, i, |x| holds_for_magnitudes(x, Ordering::is_ge)),
        "Sets each lane to all ones where the first magnitude is greater or equal, else to zero.",
        "|n| >= |m|",
    ),
    BINARY.op(
        "vacgt",
        |c, i| compare(c, i, |x| holds_for_magnitudes(x, Ordering::is_gt)),
        "Sets each lane to all ones where the first magnitude is greater, else to zero.",
        "|n| > |m|",
    ),
    BINARY.op(
        "vacle",
        |c, i| compare(c, i, |x| holds_for_magnitudes(x, Ordering::is_le)),
        "Sets each lane to all ones where the first magnitude is less or equal, else to zero.",
        "|n| <= |m|",
    ),
    BINARY.op(
        "vaclt",
        |c, i| compare(c, i, |x| holds_for_magnitudes(x, Ordering::is_lt)),
        "Sets each lane to all ones where the first magnitude is less, else to zero.",
        "|n| < |m|",
    ),
    NEON_UNARY.types(FLOATS).op(
        "vrecpe",
        |c, i| same(c, i, |x| estimate(x, arm::reciprocal_estimate)),
        "Estimates each lane's reciprocal to eight bits.",
        "≈ 1 / m",
    ),
    NEON_UNARY.types(FLOATS).op(
        "vrsqrte",
        |c, i| same(c, i, |x| estimate(x, arm::reciprocal_root_estimate)),
        "Estimates each lane's reciprocal square root to eight bits.",
        "≈ 1 / sqrt(m)",
    ),
    NEON_UNARY.types("u32").op(
        "vrecpe",
        |c, i| same(c, i, |x| arm::unsigned_reciprocal_estimate(x.m() as u64).into()),
        "Estimates the reciprocal of each fixed-point fraction to eight bits.",
        "≈ 2^63 / m",
    ),
    NEON_UNARY.types("u32").op(
        "vrsqrte",
        |c, i| same(c, i, |x| arm::unsigned_reciprocal_root_estimate(x.m() as u64).into()),
        "Estimates the reciprocal square root of each fixed-point fraction to eight bits.",
        "≈ 2^47 / sqrt(m)",
    ),
    BINARY.op(
        "vrecps",
        |c, i| same(c, i, |x| x.float(arm::reciprocal_step, x.n(), x.m())),
        "Gives the factor by which one Newton step improves a reciprocal.",
        "2 - n * m",
    ),
    BINARY.op(
        "vrsqrts",
        |c, i| same(c, i, |x| x.float(arm::reciprocal_root_step, x.n(), x.m())),
        "Gives the factor by which one Newton step improves a reciprocal square root.",
        "(3 - n * m) / 2",
    ),
    HALVES.types("f16.f32").forms("Dd, Qm").op(
        "vcvt",
        |c, i| same(c, i, |x| x.converted(x.m())),
        "Narrows each single-precision lane to half precision.",
        "convert(m)",
    ),
    HALVES.types("f32.f16").forms("Qd, Dm").op(
        "vcvt",
        |c, i| same(c, i, |x| x.converted(x.m())),
        "Widens each half-precision lane to single precision.",
        "convert(m)",
    ),
    BFLOAT.types("bf16.f32").forms("Dd, Qm").op(
        "vcvt",
        |c, i| same(c, i, |x| x.converted(x.m())),
        "Narrows each single-precision lane to bfloat16.",
        "convert(m)",
    ),
    WIDENING.op(
        "vfmal",
        |c, i| with_type(c, i, SINGLE, |x| accumulate_widened(x, x.index, false)),
        "Adds each product of half-precision lanes to a single-precision lane, rounding once.",
        "d + n * m",
    ),
    WIDENING.op(
        "vfmsl",
        |c, i| with_type(c, i, SINGLE, |x| accumulate_widened(x, x.index, true)),
        "Subtracts each product of half-precision lanes from a single-precision lane, rounding once.",
        "d - n * m",
    ),
    BFLOAT_WIDENING.op(
        "vfmab",
        |c, i| with_type(c, i, SINGLE, |x| accumulate_widened(x, 2 * x.index, false)),
        "Adds each product of even bfloat16 lanes to a single-precision lane, rounding once.",
        "d + n * m",
    ),
    BFLOAT_WIDENING.op(
        "vfmat",
        |c, i| with_type(c, i, SINGLE, |x| accumulate_widened(x, 2 * x.index + 1, false)),
        "Adds each product of odd bfloat16 lanes to a single-precision lane, rounding once.",
        "d + n * m",
    ),
    BFLOAT.forms("Vd, Vn, (Vm | Dm<16[x32])").op(
        "vdot",
        |c, i| with_type(c, i, SINGLE, bfloat_dot),
        "Adds the dot product of two bfloat16 lanes to each single-precision lane, rounding to odd.",
        "{0} + {1} * {2} + {3} * {4}",
    ),
];
