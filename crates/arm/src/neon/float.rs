//! NEON's own floating-point instructions.

use lanestep_term::{Value, opaque};

use super::integer::PAIRWISE;
use crate::Features;
use crate::cpu::{self, Basic, Cpu, Float, estimate};
use crate::isa::Condition::{self, Eq, Ge, Gt, Le, Lt};
use crate::isa::{DataType, Def, Inst, Int, Kind};
use crate::vector::both::*;
use crate::vector::shapes::{compare, with_type};
use crate::vector::{Floats, Lanes};

const SINGLE: DataType = DataType::new(Kind::Float, 32);
const BINARY: Def = NEON_BINARY.types(FLOATS);
const COMPARE_MAGNITUDES: Def = BINARY.shape(compare);
const COMPARE: Def = COMPARE_MAGNITUDES.forms("Vd, Vn?, (Vm | #0)");
const HALVES: Def = NEON.also_needs(Features::FP16);
const WIDENING: Def = later(NEON, Features::FP16_FML)
    .shape(into_singles)
    .types("f16")
    .forms("Dd, Sn, (Sm | Sm<16[x]) | Qd, Dn, (Dm | Dm[s])");
const BFLOAT: Def = later(NEON, Features::BF16).types("bf16");
const BFLOAT_WIDENING: Def = BFLOAT.shape(into_singles).forms("Qd, Qn, (Qm | Dm[s])");

pub(super) fn into_singles(cpu: &mut Cpu, inst: &Inst) {
    with_type(cpu, inst, SINGLE);
}

fn holds(x: &Lanes, condition: Condition) -> Int {
    x.verdict(x.floats().n().is(condition, x.floats().m()))
}

fn holds_for_magnitudes(x: &Lanes, condition: Condition) -> Int {
    x.verdict(x.floats().n().abs().is(condition, x.floats().m().abs()))
}

fn pairwise<'a>(x: &Floats<'a>, combine: fn(Float<'a>, Float<'a>) -> Float<'a>) -> Float<'a> {
    let [even, odd] = x.lanes.neighbours().map(|lane| x.of(x.lanes.out, lane));
    combine(even, odd)
}

fn reciprocal_estimate(m: Float) -> Float {
    m.apply(Basic::ReciprocalEstimate, &[]).named("estimate", [m.named("/", [m.spelled("1"), m])])
}

fn reciprocal_root_estimate(m: Float) -> Float {
    let exact = m.named("/", [m.spelled("1"), m.named("√", [m])]);
    m.apply(Basic::ReciprocalRootEstimate, &[]).named("estimate", [exact])
}

fn fraction_reciprocal_estimate(m: Value<u64>) -> Value<u64> {
    let estimate = opaque("recpe", (), [m], |(), [m]| estimate::unsigned_reciprocal_estimate(m) as u32);
    estimate.cast::<u64>().named("estimate", [m.named("/", [m.spelled("2^63"), m])])
}

fn fraction_reciprocal_root_estimate(m: Value<u64>) -> Value<u64> {
    let estimate = opaque("rsqrte", (), [m], |(), [m]| estimate::unsigned_reciprocal_root_estimate(m) as u32);
    estimate.cast::<u64>().named("estimate", [m.named("/", [m.spelled("2^47"), m.named("√", [m])])])
}

fn reciprocal_step<'a>(n: Float<'a>, m: Float<'a>) -> Float<'a> {
    n.apply(Basic::ReciprocalStep, &[m]).named("-", [n.spelled("2"), n.named("*", [n, m])])
}

fn reciprocal_root_step<'a>(n: Float<'a>, m: Float<'a>) -> Float<'a> {
    let difference = n.named("-", [n.spelled("3"), n.named("*", [n, m])]);
    n.apply(Basic::ReciprocalRootStep, &[m]).named("/", [difference, n.spelled("2")])
}

/// Accumulates the product of the sources' lanes at `index`. Widening is exact, so this still rounds only once.
fn widened<'a>(x: &Floats<'a>, index: u32, fused: fn(Float<'a>, Float<'a>, Float<'a>) -> Float<'a>) -> Float<'a> {
    fused(x.d(), x.n_at(index).widened(), x.m_at(x.lanes.m_index(index)).widened())
}

/// `n_pair` and `m_pair` are the first of two lanes of each source.
pub(super) fn add_bfloat_dot(x: &Lanes, sum: Int, n_pair: u32, m_pair: u32) -> Int {
    let operands = [sum, x.n_at(n_pair), x.m_at(m_pair), x.n_at(n_pair + 1), x.m_at(m_pair + 1)].map(Int::cast);
    let dot = opaque("dot", (), operands, |(), [sum, n0, m0, n1, m1]| cpu::bfloat_dot(sum, [n0, n1], [m0, m1]) as u32);
    let ([sum, n0, m0, n1, m1], dot) = (operands, dot.cast::<u64>());
    dot.named("+", [sum, dot.named("*", [n0, m0]), dot.named("*", [n1, m1])]).cast()
}

pub(super) const DEFS: &[Def] = &[
    NEON_ACCUMULATE.types(FLOATS).floats(
        "vmla",
        |x| x.d() + x.n() * x.m(),
        "Adds each product to the destination, rounding twice.",
    ),
    NEON_ACCUMULATE.types(FLOATS).floats(
        "vmls",
        |x| x.d() - x.n() * x.m(),
        "Subtracts each product from the destination, rounding twice.",
    ),
    BINARY.floats("vmax", |x| x.n().max(x.m()), "Takes the greater of each pair of float lanes; a NaN wins."),
    BINARY.floats("vmin", |x| x.n().min(x.m()), "Takes the lesser of each pair of float lanes; a NaN wins."),
    PAIRWISE.types(FLOATS).floats(
        "vpadd",
        |x| pairwise(x, |a, b| a + b),
        "Adds neighbouring float lanes, of the first source and then of the second.",
    ),
    PAIRWISE.types(FLOATS).floats(
        "vpmax",
        |x| pairwise(x, Float::max),
        "Takes the greater of neighbouring float lanes; a NaN wins.",
    ),
    PAIRWISE.types(FLOATS).floats(
        "vpmin",
        |x| pairwise(x, Float::min),
        "Takes the lesser of neighbouring float lanes; a NaN wins.",
    ),
    COMPARE.lanes("vceq", |x| holds(x, Eq), "Sets each lane to all ones where the floats are equal, else to zero."),
    COMPARE.lanes(
        "vcge",
        |x| holds(x, Ge),
        "Sets each lane to all ones where the first float is greater or equal, else to zero.",
    ),
    COMPARE.lanes(
        "vcgt",
        |x| holds(x, Gt),
        "Sets each lane to all ones where the first float is greater, else to zero.",
    ),
    COMPARE.lanes(
        "vcle",
        |x| holds(x, Le),
        "Sets each lane to all ones where the first float is less or equal, else to zero.",
    ),
    COMPARE.lanes("vclt", |x| holds(x, Lt), "Sets each lane to all ones where the first float is less, else to zero."),
    COMPARE_MAGNITUDES.lanes(
        "vacge",
        |x| holds_for_magnitudes(x, Ge),
        "Sets each lane to all ones where the first magnitude is greater or equal, else to zero.",
    ),
    COMPARE_MAGNITUDES.lanes(
        "vacgt",
        |x| holds_for_magnitudes(x, Gt),
        "Sets each lane to all ones where the first magnitude is greater, else to zero.",
    ),
    COMPARE_MAGNITUDES.lanes(
        "vacle",
        |x| holds_for_magnitudes(x, Le),
        "Sets each lane to all ones where the first magnitude is less or equal, else to zero.",
    ),
    COMPARE_MAGNITUDES.lanes(
        "vaclt",
        |x| holds_for_magnitudes(x, Lt),
        "Sets each lane to all ones where the first magnitude is less, else to zero.",
    ),
    NEON_UNARY.types(FLOATS).floats(
        "vrecpe",
        |x| reciprocal_estimate(x.m()),
        "Estimates each lane's reciprocal to eight bits.",
    ),
    NEON_UNARY.types(FLOATS).floats(
        "vrsqrte",
        |x| reciprocal_root_estimate(x.m()),
        "Estimates each lane's reciprocal square root to eight bits.",
    ),
    NEON_UNARY.types("u32").lanes(
        "vrecpe",
        |x| fraction_reciprocal_estimate(x.m().cast()).cast(),
        "Estimates the reciprocal of each fixed-point fraction to eight bits.",
    ),
    NEON_UNARY.types("u32").lanes(
        "vrsqrte",
        |x| fraction_reciprocal_root_estimate(x.m().cast()).cast(),
        "Estimates the reciprocal square root of each fixed-point fraction to eight bits.",
    ),
    BINARY.floats(
        "vrecps",
        |x| reciprocal_step(x.n(), x.m()),
        "Gives the factor by which one Newton step improves a reciprocal.",
    ),
    BINARY.floats(
        "vrsqrts",
        |x| reciprocal_root_step(x.n(), x.m()),
        "Gives the factor by which one Newton step improves a reciprocal square root.",
    ),
    HALVES.types("f16.f32").forms("Dd, Qm").floats(
        "vcvt",
        |x| x.converted(),
        "Narrows each single-precision lane to half precision.",
    ),
    HALVES.types("f32.f16").forms("Qd, Dm").floats(
        "vcvt",
        |x| x.converted(),
        "Widens each half-precision lane to single precision.",
    ),
    BFLOAT.types("bf16.f32").forms("Dd, Qm").floats(
        "vcvt",
        |x| x.converted(),
        "Narrows each single-precision lane to bfloat16.",
    ),
    WIDENING.floats(
        "vfmal",
        |x| widened(x, x.lanes.index, Float::plus_product),
        "Adds each product of half-precision lanes to a single-precision lane, rounding once.",
    ),
    WIDENING.floats(
        "vfmsl",
        |x| widened(x, x.lanes.index, Float::minus_product),
        "Subtracts each product of half-precision lanes from a single-precision lane, rounding once.",
    ),
    BFLOAT_WIDENING.floats(
        "vfmab",
        |x| widened(x, 2 * x.lanes.index, Float::plus_product),
        "Adds each product of even bfloat16 lanes to a single-precision lane, rounding once.",
    ),
    BFLOAT_WIDENING.floats(
        "vfmat",
        |x| widened(x, 2 * x.lanes.index + 1, Float::plus_product),
        "Adds each product of odd bfloat16 lanes to a single-precision lane, rounding once.",
    ),
    BFLOAT.shape(into_singles).forms("Vd, Vn, (Vm | Dm<16[x32])").lanes(
        "vdot",
        |x| add_bfloat_dot(x, x.d(), 2 * x.index, 2 * x.m_index(x.index)),
        "Adds the dot product of two bfloat16 lanes to each single-precision lane, rounding to odd.",
    ),
];
