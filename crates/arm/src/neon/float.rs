//! NEON's own floating-point instructions.

use lanestep_arm_common::definitions::compare::*;
use lanestep_arm_common::definitions::float::*;
use lanestep_arm_common::definitions::products::*;
use lanestep_arm_common::float::Product;

use super::integer::PAIRWISE;
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Kind};
use crate::vector::both::*;
use crate::vector::shapes::{compare, with_type};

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
    BINARY.does("vmax", MAXIMUM),
    BINARY.does("vmin", MINIMUM),
    PAIRWISE.types(FLOATS).does("vpadd", PAIRWISE_ADD),
    PAIRWISE.types(FLOATS).does("vpmax", PAIRWISE_MAXIMUM),
    PAIRWISE.types(FLOATS).does("vpmin", PAIRWISE_MINIMUM),
    COMPARE.does("vceq", FLOAT_EQUAL),
    COMPARE.does("vcge", FLOAT_GREATER_OR_EQUAL),
    COMPARE.does("vcgt", FLOAT_GREATER),
    COMPARE.does("vcle", FLOAT_LESS_OR_EQUAL),
    COMPARE.does("vclt", FLOAT_LESS),
    COMPARE_MAGNITUDES.does("vacge", MAGNITUDE_GREATER_OR_EQUAL),
    COMPARE_MAGNITUDES.does("vacgt", MAGNITUDE_GREATER),
    COMPARE_MAGNITUDES.does("vacle", MAGNITUDE_LESS_OR_EQUAL),
    COMPARE_MAGNITUDES.does("vaclt", MAGNITUDE_LESS),
    NEON_UNARY.types(FLOATS).does("vrecpe", RECIPROCAL_ESTIMATE),
    NEON_UNARY.types(FLOATS).does("vrsqrte", RECIPROCAL_ROOT_ESTIMATE),
    NEON_UNARY.types("u32").does("vrecpe", FRACTION_RECIPROCAL_ESTIMATE),
    NEON_UNARY.types("u32").does("vrsqrte", FRACTION_RECIPROCAL_ROOT_ESTIMATE),
    BINARY.floats(
        "vrecps",
        |x| x.n().reciprocal_step(x.m(), Product::Rounded),
        "Gives the factor by which one Newton step improves a reciprocal.",
    ),
    BINARY.floats(
        "vrsqrts",
        |x| x.n().reciprocal_root_step(x.m(), Product::Rounded),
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
    WIDENING.does("vfmal", WIDENING_ADD),
    WIDENING.does("vfmsl", WIDENING_SUBTRACT),
    BFLOAT_WIDENING.does("vfmab", EVEN_BFLOATS_ADD),
    BFLOAT_WIDENING.does("vfmat", ODD_BFLOATS_ADD),
    BFLOAT.shape(into_singles).forms("Vd, Vn, (Vm | Dm<16[x32])").does("vdot", BFLOAT_DOT),
];
