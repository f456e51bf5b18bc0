//! MVE's own lane-by-lane arithmetic.

use lanestep_arm_common::float::Float;

use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Int, Kind, Shown};
use crate::vector::arithmetic::doubled;
use crate::vector::both::*;
use crate::vector::shapes::{EVEN, ODD, alternate, with_type};
use crate::vector::{Floats, Lanes};

const FIXED_POINT: Def = MVE_SCALAR.types(SIGNED);
/// The real part of a fixed-point complex product or, with the second source's lanes exchanged, the imaginary part.
const DUAL: Def = MVE_BINARY.types(SIGNED).shape(|cpu, inst| alternate(cpu, inst, inst.ty, EVEN));
const DUAL_CROSSED: Def = DUAL.shape(|cpu, inst| alternate(cpu, inst, inst.ty, ODD));
const MAGNITUDES: Def = MVE_UNARY.types(SIGNED).shape(into_unsigned);
const ROTATED: Def = MVE.forms("Qd, Qn, Qm, (#90 | #270)").check(no_overlap_with_rotated);

fn into_unsigned(cpu: &mut Cpu, inst: &Inst) {
    with_type(cpu, inst, DataType::new(Kind::Unsigned, inst.ty.bits));
}

fn rotated_sum(x: &Lanes) -> Int {
    let (n, m) = (x.n(), x.m_at(x.index ^ 1));
    if x.rotation_subtracts() { n - m } else { n + m }
}

fn complex_product<'a>(x: &Floats<'a>) -> Float<'a> {
    let (n, m) = x.complex_factors();
    n * m
}

/// The two products of a pair of lanes. An odd lane of the result crosses them.
fn products(x: &Lanes) -> (Int, Int) {
    (x.n_at(x.index) * x.m_at(x.index & !1), x.n_at(x.index ^ 1) * x.m_at(x.index | 1))
}

fn dual_sum(x: &Lanes) -> Int {
    let (first, second) = products(x);
    2 * (first + second)
}

fn dual_difference(x: &Lanes) -> Int {
    let (first, second) = products(x);
    2 * (first - second)
}

/// The low bits of a lane in reverse order, as many as the low byte of the scalar says.
fn reverse_low_bits(x: &Lanes) -> Int {
    let (n, m) = (x.n(), x.m());
    let count = m.zero_extend(8).min(i128::from(x.bits())).part_of(m);
    (n.cast::<u32>().reverse_bits() >> (32 - count)).cast::<i128>().named("reverse", [n, count])
}

pub(super) const DEFS: &[Def] = &[
    MVE_BINARY.types(EITHER_SIGN).lanes(
        "vmulh",
        |x| x.high(x.n() * x.m()),
        "Multiplies each pair of lanes and keeps the high half.",
    ),
    MVE_BINARY.types(EITHER_SIGN).lanes(
        "vrmulh",
        |x| x.rounded_high(x.n() * x.m()),
        "Multiplies each pair of lanes and keeps the high half, rounded.",
    ),
    MVE_SCALAR.types(INTEGERS).lanes(
        "vmlas",
        |x| x.d() * x.n() + x.m(),
        "Multiplies the destination by a vector and adds a scalar to each lane.",
    ),
    MVE_SCALAR.types(FLOATS).floats(
        "vfmas",
        |x| x.m().plus_product(x.d(), x.n()),
        "Multiplies the destination by a vector and adds a scalar to each lane, rounding once.",
    ),
    FIXED_POINT.lanes(
        "vqdmlah",
        |x| x.saturate(x.d() + x.high(doubled(x.n(), x.m()))),
        "Multiplies fixed-point lanes by a scalar and adds to the destination, clamped.",
    ),
    FIXED_POINT.lanes(
        "vqdmlash",
        |x| x.saturate(x.high(doubled(x.d(), x.n())) + x.m()),
        "Multiplies the destination by fixed-point lanes and adds a scalar, clamped.",
    ),
    FIXED_POINT.lanes(
        "vqrdmlash",
        |x| x.saturate(x.rounded_high(doubled(x.d(), x.n())) + x.m()),
        "Multiplies the destination by fixed-point lanes, rounds, and adds a scalar, clamped.",
    ),
    DUAL.lanes(
        "vqdmladh",
        |x| x.saturate(x.high(dual_sum(x))),
        "Adds the fixed-point products of each pair of lanes into the even lane, clamped.",
    ),
    DUAL_CROSSED.lanes(
        "vqdmladhx",
        |x| x.saturate(x.high(dual_sum(x))),
        "Adds the crossed fixed-point products of each pair of lanes into the odd lane, clamped.",
    ),
    DUAL.lanes(
        "vqrdmladh",
        |x| x.saturate(x.rounded_high(dual_sum(x))),
        "Adds the fixed-point products of each pair of lanes into the even lane, rounded and clamped.",
    ),
    DUAL_CROSSED.lanes(
        "vqrdmladhx",
        |x| x.saturate(x.rounded_high(dual_sum(x))),
        "Adds the crossed fixed-point products of each pair of lanes into the odd lane, rounded and clamped.",
    ),
    DUAL.lanes(
        "vqdmlsdh",
        |x| x.saturate(x.high(dual_difference(x))),
        "Subtracts the fixed-point products of each pair of lanes into the even lane, clamped.",
    ),
    DUAL_CROSSED.lanes(
        "vqdmlsdhx",
        |x| x.saturate(x.high(dual_difference(x))),
        "Subtracts the crossed fixed-point products of each pair of lanes into the odd lane, clamped.",
    ),
    DUAL.lanes(
        "vqrdmlsdh",
        |x| x.saturate(x.rounded_high(dual_difference(x))),
        "Subtracts the fixed-point products of each pair of lanes into the even lane, rounded and clamped.",
    ),
    DUAL_CROSSED.lanes(
        "vqrdmlsdhx",
        |x| x.saturate(x.rounded_high(dual_difference(x))),
        "Subtracts the crossed fixed-point products of each pair of lanes into the odd lane, rounded and clamped.",
    ),
    MAGNITUDES.lanes(
        "vmaxa",
        |x| x.d().max(x.m().abs()),
        "Keeps the greater of each unsigned lane and the source's absolute value.",
    ),
    MAGNITUDES.lanes(
        "vmina",
        |x| x.d().min(x.m().abs()),
        "Keeps the lesser of each unsigned lane and the source's absolute value.",
    ),
    MVE_UNARY.types(FLOATS).floats(
        "vmaxnma",
        |x| x.d().abs().max_num(x.m().abs()),
        "Keeps the greater magnitude in each float lane; a number wins over a quiet NaN.",
    ),
    MVE_UNARY.types(FLOATS).floats(
        "vminnma",
        |x| x.d().abs().min_num(x.m().abs()),
        "Keeps the lesser magnitude in each float lane; a number wins over a quiet NaN.",
    ),
    MVE_SCALAR.types(SIZES).lanes(
        "vbrsr",
        reverse_low_bits,
        "Reverses as many low bits of each lane as the scalar says, and clears the rest.",
    ),
    ROTATED.types(INTEGERS).lanes(
        "vcadd",
        rotated_sum,
        "Adds complex integers, held as pairs of lanes, after rotating the second.",
    ),
    ROTATED.types(SIGNED).lanes(
        "vhcadd",
        |x| rotated_sum(x) >> 1,
        "Adds complex integers after rotating the second, and halves the sum.",
    ),
    MVE.types(FLOATS).forms("Qd, Qn, Qm, #0..270*90").check(no_overlap_of_words).floats(
        "vcmul",
        complex_product,
        "Gives half of a complex product; `vcmla` at another rotation adds the rest.",
    ),
];
