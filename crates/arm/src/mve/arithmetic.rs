//! MVE's own lane-by-lane arithmetic.

use lanestep_bits::FloatEnv;
use lanestep_bits::arm::{doubled_high, extreme_number, high_half, reverse_low_bits};

use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Kind};
use crate::vector::Lanes;
use crate::vector::both::*;
use crate::vector::shapes::{alternate, same, with_type};

const FIXED_POINT: Def = MVE_SCALAR.types(SIGNED);
const DUAL: Def = MVE_BINARY.types(SIGNED);
const ROTATED: Def = MVE.forms("Qd, Qn, Qm, (#90 | #270)").check(no_overlap_with_rotated);

fn rotated_sum(x: &Lanes) -> i128 {
    let (n, m) = (x.n(), x.m_at(x.index ^ 1));
    if x.rotation_subtracts() { n - m } else { n + m }
}

fn complex_product(x: &Lanes) -> i128 {
    let (n, m) = x.complex_factors();
    x.float(FloatEnv::mul, n, m)
}

/// The destination's lane times the first source, plus the scalar.
fn scaled_onto_scalar(x: &Lanes, round: bool) -> i128 {
    let product = x.d() * x.n();
    x.saturate(doubled_high(x.m(), product, x.bits(), round))
}

/// The real or, when exchanged, the imaginary part of a fixed-point complex product.
fn dual<const EXCHANGE: bool, const SIGN: i8, const ROUND: bool>(cpu: &mut Cpu, inst: &Inst) {
    alternate(cpu, inst, inst.ty, EXCHANGE, |x| {
        let first = x.n_at(x.index) * x.m_at(x.index & !1);
        let second = x.n_at(x.index ^ 1) * x.m_at(x.index | 1);
        x.saturate(doubled_high(0, first + i128::from(SIGN) * second, x.bits(), ROUND))
    });
}

fn unsigned(inst: &Inst) -> DataType {
    DataType::new(Kind::Unsigned, inst.ty.bits)
}

fn extreme_magnitude(x: &Lanes, greater: bool) -> i128 {
    x.extreme(extreme_number, x.magnitude(x.d()), x.magnitude(x.m()), greater)
}

const DUAL_SUM: &str = "sat(high(2 * ({0} * {1} + {2} * {3})))";
const DUAL_DIFFERENCE: &str = "sat(high(2 * ({0} * {1} - {2} * {3})))";
const ROUNDED_SUM: &str = "sat(round(high(2 * ({0} * {1} + {2} * {3}))))";
const ROUNDED_DIFFERENCE: &str = "sat(round(high(2 * ({0} * {1} - {2} * {3}))))";

pub(super) const DEFS: &[Def] = &[
    MVE_BINARY.types(EITHER_SIGN).op(
        "vmulh",
        |c, i| same(c, i, |x| high_half(x.n() * x.m(), x.bits(), false)),
        "Multiplies each pair of lanes and keeps the high half.",
        "high(n * m)",
    ),
    MVE_BINARY.types(EITHER_SIGN).op(
        "vrmulh",
        |c, i| same(c, i, |x| high_half(x.n() * x.m(), x.bits(), true)),
        "Multiplies each pair of lanes and keeps the high half, rounded.",
        "round(high(n * m))",
    ),
    MVE_SCALAR.types(INTEGERS).op(
        "vmlas",
        |c, i| same(c, i, |x| x.d() * x.n() + x.m()),
        "Multiplies the destination by a vector and adds a scalar to each lane.",
        "d * n + m",
    ),
    MVE_SCALAR.types(FLOATS).op(
        "vfmas",
        |c, i| same(c, i, |x| x.fused(x.m(), x.d(), x.n())),
        "Multiplies the destination by a vector and adds a scalar to each lane, rounding once.",
        "d * n + m",
    ),
    FIXED_POINT.op(
        "vqdmlah",
        |c, i| same(c, i, |x| x.saturate(doubled_high(x.d(), x.n() * x.m(), x.bits(), false))),
        "Multiplies fixed-point lanes by a scalar and adds to the destination, clamped.",
        "sat(d + high(2 * n * m))",
    ),
    FIXED_POINT.op(
        "vqdmlash",
        |c, i| same(c, i, |x| scaled_onto_scalar(x, false)),
        "Multiplies the destination by fixed-point lanes and adds a scalar, clamped.",
        "sat(high(2 * d * n) + m)",
    ),
    FIXED_POINT.op(
        "vqrdmlash",
        |c, i| same(c, i, |x| scaled_onto_scalar(x, true)),
        "Multiplies the destination by fixed-point lanes, rounds, and adds a scalar, clamped.",
        "sat(round(high(2 * d * n)) + m)",
    ),
    DUAL.op(
        "vqdmladh",
        dual::<false, 1, false>,
        "Adds the fixed-point products of each pair of lanes into the even lane, clamped.",
        DUAL_SUM,
    ),
    DUAL.op(
        "vqdmladhx",
        dual::<true, 1, false>,
        "Adds the crossed fixed-point products of each pair of lanes into the odd lane, clamped.",
        DUAL_SUM,
    ),
    DUAL.op(
        "vqrdmladh",
        dual::<false, 1, true>,
        "Adds the fixed-point products of each pair of lanes into the even lane, rounded and clamped.",
        ROUNDED_SUM,
    ),
    DUAL.op(
        "vqrdmladhx",
        dual::<true, 1, true>,
        "Adds the crossed fixed-point products of each pair of lanes into the odd lane, rounded and clamped.",
        ROUNDED_SUM,
    ),
    DUAL.op(
        "vqdmlsdh",
        dual::<false, -1, false>,
        "Subtracts the fixed-point products of each pair of lanes into the even lane, clamped.",
        DUAL_DIFFERENCE,
    ),
    DUAL.op(
        "vqdmlsdhx",
        dual::<true, -1, false>,
        "Subtracts the crossed fixed-point products of each pair of lanes into the odd lane, clamped.",
        DUAL_DIFFERENCE,
    ),
    DUAL.op(
        "vqrdmlsdh",
        dual::<false, -1, true>,
        "Subtracts the fixed-point products of each pair of lanes into the even lane, rounded and clamped.",
        ROUNDED_DIFFERENCE,
    ),
    DUAL.op(
        "vqrdmlsdhx",
        dual::<true, -1, true>,
        "Subtracts the crossed fixed-point products of each pair of lanes into the odd lane, rounded and clamped.",
        ROUNDED_DIFFERENCE,
    ),
    MVE_UNARY.types(SIGNED).op(
        "vmaxa",
        |c, i| with_type(c, i, unsigned(i), |x| x.d().max(x.m().abs())),
        "Keeps the greater of each unsigned lane and the source's absolute value.",
        "max(d, |m|)",
    ),
    MVE_UNARY.types(SIGNED).op(
        "vmina",
        |c, i| with_type(c, i, unsigned(i), |x| x.d().min(x.m().abs())),
        "Keeps the lesser of each unsigned lane and the source's absolute value.",
        "min(d, |m|)",
    ),
    MVE_UNARY.types(FLOATS).op(
        "vmaxnma",
        |c, i| same(c, i, |x| extreme_magnitude(x, true)),
        "Keeps the greater magnitude in each float lane; a number wins over a quiet NaN.",
        "maxnum(|d|, |m|)",
    ),
    MVE_UNARY.types(FLOATS).op(
        "vminnma",
        |c, i| same(c, i, |x| extreme_magnitude(x, false)),
        "Keeps the lesser magnitude in each float lane; a number wins over a quiet NaN.",
        "minnum(|d|, |m|)",
    ),
    MVE_SCALAR.types(SIZES).op(
        "vbrsr",
        |c, i| same(c, i, |x| reverse_low_bits(x.n(), x.m(), x.bits())),
        "Reverses as many low bits of each lane as the scalar says, and clears the rest.",
        "reverse(n, m)",
    ),
    ROTATED.types(INTEGERS).op(
        "vcadd",
        |c, i| same(c, i, rotated_sum),
        "Adds complex integers, held as pairs of lanes, after rotating the second.",
        "{0} ± {1}",
    ),
    ROTATED.types(SIGNED).op(
        "vhcadd",
        |c, i| same(c, i, |x| rotated_sum(x) >> 1),
        "Adds complex integers after rotating the second, and halves the sum.",
        "({0} ± {1}) >> 1",
    ),
    MVE.types(FLOATS).forms("Qd, Qn, Qm, #0..270*90").check(no_overlap_of_words).op(
        "vcmul",
        |c, i| same(c, i, complex_product),
        "Gives half of a complex product; `vcmla` at another rotation adds the rest.",
        "±{0} * {1}",
    ),
];
