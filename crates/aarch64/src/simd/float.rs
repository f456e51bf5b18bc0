//! Floating point on lanes. Unlike 32-bit ARM's, it follows the same modes as scalar floating point.

use lanestep_arm_common::definitions::float::*;
use lanestep_arm_common::float::Product::Fused;
use lanestep_bits::Rounding::TowardZero;

use super::shapes::{long, narrow};
use super::*;
use crate::isa::Kind::{BFloat, Float, Unsigned};

const OF_ONE: Def = UNARY.types(FLOAT_VECTORS).kind(Float);
const OF_TWO: Def = OF_ONE.forms(BINARY.forms);
const OF_FACTORS: Def = OF_ONE.forms(PRODUCT.forms);
const SCALAR_BY_LANE: Def = OF_ONE.types("h s d").forms("Vd, Vn, Vm[s]");
/// These have no form among the scalar floating-point instructions, so they take a scalar here.
const ANY_ONE: Def = OF_ONE.types(FLOAT_VECTORS_AND_SCALARS);
const ANY_TWO: Def = OF_TWO.types(FLOAT_VECTORS_AND_SCALARS);
const WITHIN: Def = OF_ONE.also_needs(Features::ROUND_TO_INTEGER).types("2s 4s 2d s d");
const TO_INTEGER: Def = ANY_ONE.taking(Float);
const FIXED_POINT_FORMS: &str = "Vd, Vn(, #1..size)?";
const NARROW: Def = OF_ONE.shape(narrow).only_converts().forms("Vd, Vn.wide");
const COMPLEX: Def = OF_ONE.also_needs(Features::COMPLEX);

pub(super) const DEFS: &[Def] = &[
    OF_TWO.does("fadd", ADD),
    OF_TWO.does("fsub", SUBTRACT),
    OF_FACTORS.does("fmul", MULTIPLY),
    SCALAR_BY_LANE.does("fmul", MULTIPLY.saying("Multiplies a float by one lane.")),
    ANY_TWO.forms(PRODUCT.forms).floats(
        "fmulx",
        |x| x.n().times_extended(x.m()),
        "Multiplies each pair of float lanes; zero times infinity gives 2.",
    ),
    OF_TWO.floats("fdiv", |x| x.n() / x.m(), "Divides each pair of float lanes."),
    OF_FACTORS.does("fmla", FUSED_ADD),
    SCALAR_BY_LANE.does("fmla", FUSED_ADD),
    OF_FACTORS.does("fmls", FUSED_SUBTRACT),
    SCALAR_BY_LANE.does("fmls", FUSED_SUBTRACT),
    ANY_TWO.does("fabd", DISTANCE),
    OF_ONE.does("fabs", ABSOLUTE),
    OF_ONE.does("fneg", NEGATE),
    OF_ONE.floats("fsqrt", |x| x.source().sqrt(), "Takes each float lane's square root."),
    OF_TWO.does("fmax", MAXIMUM),
    OF_TWO.does("fmin", MINIMUM),
    OF_TWO.does("fmaxnm", MAXIMUM_NUMBER),
    OF_TWO.does("fminnm", MINIMUM_NUMBER),
    OF_TWO.does("faddp", PAIRWISE_ADD),
    OF_TWO.does("fmaxp", PAIRWISE_MAXIMUM),
    OF_TWO.does("fminp", PAIRWISE_MINIMUM),
    OF_TWO.does("fmaxnmp", PAIRWISE_MAXIMUM_NUMBER),
    OF_TWO.does("fminnmp", PAIRWISE_MINIMUM_NUMBER),
    ANY_ONE.does("frecpe", RECIPROCAL_ESTIMATE),
    ANY_ONE.does("frsqrte", RECIPROCAL_ROOT_ESTIMATE),
    UNARY.types("2s 4s").kind(Unsigned).does("urecpe", FRACTION_RECIPROCAL_ESTIMATE),
    UNARY.types("2s 4s").kind(Unsigned).does("ursqrte", FRACTION_RECIPROCAL_ROOT_ESTIMATE),
    OF_ONE.types("h s d").floats(
        "frecpx",
        |x| x.source().reciprocal_exponent(),
        "Gives a power of two that is within a factor of four of the reciprocal.",
    ),
    ANY_TWO.floats(
        "frecps",
        |x| x.n().reciprocal_step(x.m(), Fused),
        "Gives the factor by which one Newton step improves a reciprocal, rounding once.",
    ),
    ANY_TWO.floats(
        "frsqrts",
        |x| x.n().reciprocal_root_step(x.m(), Fused),
        "Gives the factor by which one Newton step improves a reciprocal square root, rounding once.",
    ),
    OF_ONE.does("frinta", ROUND_AWAY),
    OF_ONE.does("frintn", ROUND_EVEN),
    OF_ONE.does("frintp", ROUND_UP),
    OF_ONE.does("frintm", ROUND_DOWN),
    OF_ONE.does("frintz", TRUNCATE),
    OF_ONE.floats("frinti", |x| x.source().whole(), "Rounds each lane to a whole number in the FPCR's mode."),
    OF_ONE.floats(
        "frintx",
        |x| x.source().whole_or_inexact(),
        "Rounds each lane to a whole number in the FPCR's mode, and flags an inexact result.",
    ),
    WITHIN.floats(
        "frint32x",
        |x| x.source().whole_within(32),
        "Rounds to a whole number in the FPCR's mode; what 32 signed bits cannot hold gives -2^31.",
    ),
    WITHIN.floats(
        "frint32z",
        |x| x.source().rounding(TowardZero).whole_within(32),
        "Rounds toward zero to a whole number; what 32 signed bits cannot hold gives -2^31.",
    ),
    WITHIN.floats(
        "frint64x",
        |x| x.source().whole_within(64),
        "Rounds to a whole number in the FPCR's mode; what 64 signed bits cannot hold gives -2^63.",
    ),
    WITHIN.floats(
        "frint64z",
        |x| x.source().rounding(TowardZero).whole_within(64),
        "Rounds toward zero to a whole number; what 64 signed bits cannot hold gives -2^63.",
    ),
    TO_INTEGER.forms(FIXED_POINT_FORMS).does("fcvtz{su}", TO_INTEGER_TRUNCATED),
    TO_INTEGER.does("fcvta{su}", TO_INTEGER_AWAY),
    TO_INTEGER.does("fcvtn{su}", TO_INTEGER_EVEN),
    TO_INTEGER.does("fcvtp{su}", TO_INTEGER_UP),
    TO_INTEGER.does("fcvtm{su}", TO_INTEGER_DOWN),
    ANY_ONE.giving(Float).forms(FIXED_POINT_FORMS).floats(
        "{su}cvtf",
        |x| x.of_integer(None),
        "Converts each integer lane, or fixed-point lane with that many fraction bits, to a float.",
    ),
    NARROW.shape(long).types("4h 8h 2s 4s").forms("Vd.wide, Vn").floats(
        "fcvtl{2}",
        |x| x.converted(),
        "Widens each float lane to the next precision.",
    ),
    NARROW.types("4h 8h 2s 4s").floats("fcvtn{2}", |x| x.converted(), "Rounds each float lane to half its width."),
    NARROW.types("2s 4s s").floats(
        "fcvtxn{2}",
        |x| x.source().narrowed_to_odd(),
        "Narrows each double to a single whose lowest bit is set if it is inexact.",
    ),
    NARROW.also_needs(Features::BF16).types("4h 8h").giving(BFloat).floats(
        "bfcvtn{2}",
        |x| x.converted(),
        "Rounds each single-precision lane to bfloat16.",
    ),
    COMPLEX.forms("Vd, Vn, Vm, (#90 | #270)").does("fcadd", ROTATED_ADD),
    COMPLEX.forms("Vd, Vn, Vm, #0..3:90").does("fcmla", ROTATED_MULTIPLY_ADD),
    COMPLEX.types("4h 8h 4s").forms("Vd, Vn, Vm[p], #0..3:90").does("fcmla", ROTATED_MULTIPLY_ADD),
];
