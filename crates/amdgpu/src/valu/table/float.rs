//! Float arithmetic.

use std::cmp::Ordering;

use lanestep_bits::FloatFormat::Single;
use lanestep_bits::MathFunction::{Exp2, Log2};
use lanestep_bits::Rounding::{NearestEven, TowardNegative, TowardPositive, TowardZero};
use lanestep_bits::amdgpu::{
    clamp_infinity, cube, div_fixup, div_fmas, div_scale, fract, legacy_factors, median, reciprocal_square_root,
    sine_of_turns, trig_preop, zero_infinity,
};

use super::{BINARY, GFX6_7, GFX7_UP, GFX8_9, GFX9_UP, GFX10_UP, GFX11_UP, TERNARY, UNARY};
use crate::gpu::{
    ALL, GFX6, GFX7, GFX9, GFX11, GFX12, GFX90A, GFX900, GFX904, GFX906, GFX908, GFX942, GFX950, GFX1010, GFX1011,
    GFX1030, Gpus,
};
use crate::valu::definition::Compute::Float;
use crate::valu::definition::Denormals::{Flushed, FlushedFromGfx11, Picked, SinglesFlushed, SourcesKept};
use crate::valu::definition::Nans::{Own, PositiveIfWide};
use crate::valu::definition::Slot::{Count, Exponent, Named, Vcc};
use crate::valu::definition::Variant::{Legacy, Literal, Mixed, Scalar};
use crate::valu::definition::{Definition, Spelling, define, long, packed, short};
use crate::valu::inputs::Floats;
use crate::valu::types::Type::{self, F16, F32, F64};

const FLOATS: &[Type] = &[F16, F32, F64];
const NARROW: &[Type] = &[F16, F32];
const HAS_MAD: Gpus = GFX6.to(GFX90A).or(GFX1010.to(GFX1011));
const PACKED_F32: Gpus = GFX90A.to(GFX950);

/// A function that hardware computes to about a unit in the last place, and that is rounded correctly here.
const fn estimate(
    spellings: &'static [Spelling],
    compute: fn(Floats) -> u64,
    formula: &'static str,
    explanation: &'static str,
) -> Definition {
    define(spellings, UNARY, Float(compute), formula, explanation).denormals(SinglesFlushed).approximate()
}

/// `a` if it compares with `b` as wanted, else `b`.
fn first_if(x: Floats, wanted: fn(Ordering) -> bool) -> u64 {
    if Single.compare(x.a, x.b).is_some_and(wanted) { x.a } else { x.b }
}

fn last_step_of_division(x: Floats) -> u64 {
    x.invalid_product([x.a, x.b]).unwrap_or_else(|| div_fmas(&mut x.env(x.format()), x.format(), x.three(), x.d != 0))
}

fn lighting_product(x: Floats) -> u64 {
    let lowest = Single.max_finite(true);
    let is_lit = Single.to_f64(x.b) > Single.to_f64(lowest) && Single.to_f64(x.c) > 0.0;
    if is_lit { x.product(legacy_factors(x.a, x.b)) } else { lowest }
}

#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    define(&[short("add_#", NARROW, ALL), long("add_#", &[F64], ALL).short_on(GFX12), packed("pk_add_#", &[F16], GFX9_UP), packed("pk_add_#", &[F32], PACKED_F32)],
        BINARY, Float(|x| x.sum(x.a, x.b)), "{0} + {1}", "Adds floats in each lane."),
    define(&[short("sub_#", NARROW, ALL), short("subrev_#", NARROW, ALL).reversed()], BINARY, Float(|x| x.sum(x.a, x.format().neg(x.b))), "{0} - {1}", "Subtracts floats in each lane."),
    define(&[short("mul_#", NARROW, ALL), long("mul_#", &[F64], ALL).short_on(GFX12), packed("pk_mul_#", &[F16], GFX9_UP), packed("pk_mul_#", &[F32], PACKED_F32)],
        BINARY, Float(|x| x.product([x.a, x.b])), "{0} * {1}", "Multiplies floats in each lane."),
    define(&[
        long("fma_#", FLOATS, ALL), long("fma_legacy_#", &[F16], GFX9).with(Legacy), packed("pk_fma_#", &[F16], GFX9_UP), packed("pk_fma_#", &[F32], PACKED_F32),
        short("fmac_#", &[F32], GFX906.onward()).accumulating(), short("fmac_#", &[F16], GFX10_UP).accumulating(), short("fmac_#", &[F64], PACKED_F32).accumulating(),
        packed("pk_fmac_#", &[F16], GFX908.onward()).short_on(ALL).accumulating(),
        short("fmamk_#", &[F32], GFX942.onward()).with(Literal(1)), short("fmaak_#", &[F32], GFX942.onward()).with(Literal(2)),
        short("fmamk_#", &[F16], GFX10_UP).with(Literal(1)), short("fmaak_#", &[F16], GFX10_UP).with(Literal(2)),
        long("fma_mix_#", &[F32], GFX904.onward()).with(Mixed(None)), long("fma_mixlo_f16", &[F32], GFX904.onward()).with(Mixed(Some(0))), long("fma_mixhi_f16", &[F32], GFX904.onward()).with(Mixed(Some(16))),
    ], TERNARY, Float(|x| x.fused([x.a, x.b], x.c)), "{0} * {1} + {2}", "Multiplies two floats and adds a third, rounding once."),
    define(&[
        long("mad_#", &[F32], HAS_MAD), long("mad_#", &[F16], GFX8_9), long("mad_legacy_#", &[F16], GFX9).with(Legacy),
        short("mac_#", &[F32], HAS_MAD).accumulating(), short("mac_#", &[F16], GFX8_9).accumulating(),
        short("madmk_#", &[F32], HAS_MAD).with(Literal(1)), short("madak_#", &[F32], HAS_MAD).with(Literal(2)), short("madmk_#", &[F16], GFX8_9).with(Literal(1)), short("madak_#", &[F16], GFX8_9).with(Literal(2)),
        long("mad_mix_#", &[F32], GFX900).with(Mixed(None)), long("mad_mixlo_f16", &[F32], GFX900).with(Mixed(Some(0))), long("mad_mixhi_f16", &[F32], GFX900).with(Mixed(Some(16))),
    ], TERNARY, Float(|x| x.unfused([x.a, x.b], x.c)), "{0} * {1} + {2}", "Multiplies two floats and adds a third, rounding after each step and flushing subnormals.").denormals(Flushed),

    define(&[short("mul_legacy_#", &[F32], ALL).short_on(ALL.except(PACKED_F32)), short("mul_dx9_zero_#", &[F32], GFX11_UP)], BINARY, Float(|x| x.product(legacy_factors(x.a, x.b))), "{0} * {1}",
        "Multiplies floats, with zero times anything being zero."),
    define(&[long("mad_legacy_#", &[F32], HAS_MAD), short("mac_legacy_#", &[F32], GFX6_7.or(GFX1010.to(GFX1011))).accumulating()], TERNARY, Float(|x| x.unfused(legacy_factors(x.a, x.b), x.c)), "{0} * {1} + {2}",
        "Multiplies and adds, rounding twice, with zero times anything being zero.").denormals(Flushed),
    define(&[long("fma_legacy_#", &[F32], GFX1030.onward()), long("fma_dx9_zero_#", &[F32], GFX11_UP), short("fmac_legacy_#", &[F32], GFX1030.to(GFX11)).accumulating(), short("fmac_dx9_zero_#", &[F32], GFX11).accumulating()],
        TERNARY, Float(|x| x.fused(legacy_factors(x.a, x.b), x.c)), "{0} * {1} + {2}", "Multiplies and adds, rounding once, with zero times anything being zero.")
        .denormals(FlushedFromGfx11),
    define(&[long("mullit_#", &[F32], GFX6_7.or(GFX10_UP))], TERNARY, Float(lighting_product), "{2} > 0 ? {0} * {1} : lowest", "Multiplies two floats for lighting; the lowest float unless the third is positive."),

    define(&[short("min_#", NARROW, ALL), long("min_#", &[F64], ALL).short_on(GFX12), short("min_num_#", FLOATS, GFX12), packed("pk_min_#", &[F16], GFX9_UP), packed("pk_min_num_#", &[F16], GFX12)],
        BINARY, Float(|x| x.lesser(x.a, x.b)), "min({0}, {1})", "Takes the lesser of two floats; a quiet NaN loses to a number.").denormals(Picked),
    define(&[short("max_#", NARROW, ALL), long("max_#", &[F64], ALL).short_on(GFX12), short("max_num_#", FLOATS, GFX12), packed("pk_max_#", &[F16], GFX9_UP), packed("pk_max_num_#", &[F16], GFX12)],
        BINARY, Float(|x| x.greater(x.a, x.b)), "max({0}, {1})", "Takes the greater of two floats; a quiet NaN loses to a number.").denormals(Picked),
    define(&[long("min3_#", &[F32], ALL), long("min3_#", &[F16], GFX9_UP), long("min3_num_#", NARROW, GFX12)], TERNARY, Float(|x| x.lesser(x.lesser(x.a, x.b), x.c)), "min({0}, {1}, {2})",
        "Takes the least of three floats; a quiet NaN loses to a number.").denormals(Picked),
    define(&[long("max3_#", &[F32], ALL), long("max3_#", &[F16], GFX9_UP), long("max3_num_#", NARROW, GFX12)], TERNARY, Float(|x| x.greater(x.greater(x.a, x.b), x.c)), "max({0}, {1}, {2})",
        "Takes the greatest of three floats; a quiet NaN loses to a number.").denormals(Picked),
    define(&[long("med3_#", &[F32], ALL), long("med3_#", &[F16], GFX9_UP), long("med3_num_#", NARROW, GFX12)], TERNARY, Float(|x| median(x.format(), x.three(), |a, b| x.lesser(a, b))), "median({0}, {1}, {2})",
        "Takes the middle one of three floats, or the least if one is a NaN.").denormals(Picked),
    define(&[long("minmax_#", NARROW, GFX11_UP), long("minmax_num_#", NARROW, GFX12)], TERNARY, Float(|x| x.greater(x.lesser(x.a, x.b), x.c)), "max(min({0}, {1}), {2})", "Takes the lesser of two floats, then the greater of that and the third.").denormals(Picked),
    define(&[long("maxmin_#", NARROW, GFX11_UP), long("maxmin_num_#", NARROW, GFX12)], TERNARY, Float(|x| x.lesser(x.greater(x.a, x.b), x.c)), "min(max({0}, {1}), {2})", "Takes the greater of two floats, then the lesser of that and the third.").denormals(Picked),
    define(&[long("minimum_#", FLOATS, GFX12), packed("pk_minimum_#", &[F16], GFX12)], BINARY, Float(|x| x.format().minimum(x.a, x.b)), "minimum({0}, {1})", "Takes the lesser of two floats; a NaN wins.").denormals(Picked),
    define(&[long("maximum_#", FLOATS, GFX12), packed("pk_maximum_#", &[F16], GFX12)], BINARY, Float(|x| x.format().maximum(x.a, x.b)), "maximum({0}, {1})", "Takes the greater of two floats; a NaN wins.").denormals(Picked),
    define(&[long("minimum3_#", &[F32], GFX950.or(GFX12)), long("minimum3_#", &[F16], GFX12), packed("pk_minimum3_#", &[F16], GFX950)], TERNARY, Float(|x| x.format().minimum(x.format().minimum(x.a, x.b), x.c)),
        "minimum({0}, {1}, {2})", "Takes the least of three floats; a NaN wins.").denormals(Picked),
    define(&[long("maximum3_#", &[F32], GFX950.or(GFX12)), long("maximum3_#", &[F16], GFX12), packed("pk_maximum3_#", &[F16], GFX950)], TERNARY, Float(|x| x.format().maximum(x.format().maximum(x.a, x.b), x.c)),
        "maximum({0}, {1}, {2})", "Takes the greatest of three floats; a NaN wins.").denormals(Picked),
    define(&[long("minimummaximum_#", NARROW, GFX12)], TERNARY, Float(|x| x.format().maximum(x.format().minimum(x.a, x.b), x.c)), "maximum(minimum({0}, {1}), {2})",
        "Takes the lesser of two floats, then the greater of that and the third; a NaN wins.").denormals(Picked),
    define(&[long("maximumminimum_#", NARROW, GFX12)], TERNARY, Float(|x| x.format().minimum(x.format().maximum(x.a, x.b), x.c)), "minimum(maximum({0}, {1}), {2})",
        "Takes the greater of two floats, then the lesser of that and the third; a NaN wins.").denormals(Picked),
    define(&[short("min_legacy_#", &[F32], GFX6_7)], BINARY, Float(|x| first_if(x, Ordering::is_lt)), "{0} < {1} ? {0} : {1}", "Takes the first float if it is less than the second, else the second.").denormals(Picked).copying(),
    define(&[short("max_legacy_#", &[F32], GFX6_7)], BINARY, Float(|x| first_if(x, Ordering::is_ge)), "{0} >= {1} ? {0} : {1}", "Takes the first float if it is at least the second, else the second.").denormals(Picked).copying(),

    define(&[short("trunc_#", NARROW, ALL), short("trunc_#", &[F64], GFX7_UP)], UNARY, Float(|x| x.whole(TowardZero)), "trunc({0})", "Rounds toward zero to a whole number."),
    define(&[short("floor_#", NARROW, ALL), short("floor_#", &[F64], GFX7_UP)], UNARY, Float(|x| x.whole(TowardNegative)), "floor({0})", "Rounds down to a whole number."),
    define(&[short("ceil_#", NARROW, ALL), short("ceil_#", &[F64], GFX7_UP)], UNARY, Float(|x| x.whole(TowardPositive)), "ceil({0})", "Rounds up to a whole number."),
    define(&[short("rndne_#", NARROW, ALL), short("rndne_#", &[F64], GFX7_UP)], UNARY, Float(|x| x.whole(NearestEven)), "round({0})", "Rounds to the nearest whole number, ties to even."),
    define(&[short("fract_#", FLOATS, ALL)], UNARY, Float(|x| fract(x.format(), x.a)), "{0} - floor({0})", "Takes the fractional part, which is always below 1."),
    define(&[short("frexp_mant_#", FLOATS, ALL)], UNARY, Float(|x| x.format().frexp(x.a).0), "mantissa({0})", "Scales a float by a power of two to a magnitude from 0.5 up to 1."),
    define(&[short("frexp_exp_i32_#", &[F32, F64], ALL), short("frexp_exp_i16_#", &[F16], ALL)], (Exponent, &[Named]), Float(|x| x.format().frexp(x.a).1 as u64), "exponent({0})",
        "Gives the power of two that v_frexp_mant takes out."),
    define(&[short("ldexp_#", &[F16], ALL), long("ldexp_#", &[F32], ALL).short_on(GFX6_7), long("ldexp_#", &[F64], ALL)], (Named, &[Named, Exponent]), Float(|x| x.env(x.format()).ldexp(x.format(), x.a, x.b as i32)),
        "{0} * 2^{1}", "Multiplies a float by a power of two."),

    estimate(&[short("rcp_#", FLOATS, ALL), short("rcp_iflag_#", &[F32], ALL), long("s_rcp_#", NARROW, GFX12).with(Scalar)], |x| x.reciprocal(), "1 / {0}", "Takes the reciprocal."),
    estimate(&[short("rcp_clamp_#", &[F32, F64], GFX6_7)], |x| clamp_infinity(x.format(), x.reciprocal()), "1 / {0}", "Takes the reciprocal, giving the largest float for an infinity."),
    estimate(&[short("rcp_legacy_#", &[F32], GFX6_7)], |x| zero_infinity(Single, x.reciprocal()), "1 / {0}", "Takes the reciprocal, giving zero for an infinity."),
    estimate(&[short("sqrt_#", FLOATS, ALL), long("s_sqrt_#", NARROW, GFX12).with(Scalar)], |x| x.format().sqrt(x.a), "sqrt({0})", "Takes the square root."),
    estimate(&[short("rsq_#", FLOATS, ALL), long("s_rsq_#", NARROW, GFX12).with(Scalar)], |x| reciprocal_square_root(x.format(), x.a), "1 / sqrt({0})", "Takes the reciprocal of the square root."),
    estimate(&[short("rsq_clamp_#", &[F32, F64], GFX6_7)], |x| clamp_infinity(x.format(), reciprocal_square_root(x.format(), x.a)), "1 / sqrt({0})", "Takes the reciprocal of the square root, giving the largest float for an infinity."),
    estimate(&[short("rsq_legacy_#", &[F32], GFX6_7)], |x| zero_infinity(Single, reciprocal_square_root(Single, x.a)), "1 / sqrt({0})", "Takes the reciprocal of the square root, giving zero for an infinity."),
    estimate(&[short("exp_#", NARROW, ALL), short("exp_legacy_#", &[F32], GFX7.to(GFX9)), long("s_exp_#", NARROW, GFX12).with(Scalar)], |x| x.format().math(Exp2, x.a), "2^{0}", "Raises 2 to a power."),
    estimate(&[short("log_#", NARROW, ALL), short("log_legacy_#", &[F32], GFX7.to(GFX9)), long("s_log_#", NARROW, GFX12).with(Scalar)], |x| x.format().math(Log2, x.a), "log2({0})", "Takes the base-2 logarithm.").nans(PositiveIfWide),
    estimate(&[short("log_clamp_#", &[F32], GFX6_7)], |x| clamp_infinity(Single, Single.math(Log2, x.a)), "log2({0})", "Takes the base-2 logarithm, giving the largest float for an infinity."),
    define(&[short("sin_#", NARROW, ALL)], UNARY, Float(|x| sine_of_turns(x.format(), x.a, false)), "sin(2π * {0})", "Takes the sine of an angle given in whole turns.").approximate(),
    define(&[short("cos_#", NARROW, ALL)], UNARY, Float(|x| sine_of_turns(x.format(), x.a, true)), "cos(2π * {0})", "Takes the cosine of an angle given in whole turns.").approximate(),
    define(&[long("trig_preop_#", &[F64], ALL)], (Named, &[Named, Count]), Float(|x| trig_preop(x.a, x.b as u32)), "segment {1} of 2/π for {0}", "Looks up 53 bits of 2/π for reducing a large angle."),

    define(&[long("div_scale_#", &[F32, F64], ALL).carrying()], TERNARY, Float(|x| div_scale(x.format(), x.three()).0), "{0}, scaled for {2} / {1}",
        "Scales a division's numerator or denominator out of the subnormal range, and notes in a mask whether the quotient must be scaled back.").flag(|x| div_scale(x.format(), x.three()).1).nans(PositiveIfWide),
    define(&[long("div_fmas_#", &[F32, F64], ALL)], (Named, &[Named, Named, Named, Vcc]), Float(last_step_of_division), "{0} * {1} + {2}, scaled back if {3}",
        "The last multiply-add of a division, which undoes v_div_scale in lanes whose bit of VCC is set.").denormals(SourcesKept),
    define(&[long("div_fixup_#", FLOATS, ALL), long("div_fixup_legacy_#", &[F16], GFX9).with(Legacy)], TERNARY, Float(|x| div_fixup(&mut x.env(x.format()), x.format(), x.three())), "{0}, corrected for {2} / {1}",
        "Gives a quotient its sign, and replaces it where the division has a zero, an infinity or a NaN.").nans(Own),

    define(&[long("cubeid_#", &[F32], ALL)], TERNARY, Float(|x| cube(x.three())[0]), "face({0}, {1}, {2})", "Gives the face of a cube map that a direction points at."),
    define(&[long("cubema_#", &[F32], ALL)], TERNARY, Float(|x| cube(x.three())[1]), "2 * major({0}, {1}, {2})", "Doubles a direction's component of greatest magnitude."),
    define(&[long("cubesc_#", &[F32], ALL)], TERNARY, Float(|x| cube(x.three())[2]), "s({0}, {1}, {2})", "Gives a direction's s coordinate on its face of a cube map."),
    define(&[long("cubetc_#", &[F32], ALL)], TERNARY, Float(|x| cube(x.three())[3]), "t({0}, {1}, {2})", "Gives a direction's t coordinate on its face of a cube map."),
];
