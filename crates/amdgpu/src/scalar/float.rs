//! The scalar ALU's float instructions, which gfx1150 brought.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use lanestep_bits::FloatFormat::{Half, Single};
use lanestep_bits::{FloatEnv, FloatFormat, Rounding};

use super::definition::Output::{To, Updates};
use super::definition::Scc::{Kept, NonZero};
use super::definition::Type::{B32, F16, F32, I32, Literal, Named, U32};
use super::definition::{Definition, Inputs, Output, Shape, Type, define};
use crate::gpu::{GFX12, GFX1150, Gpus};

const FLOATS: &[Type] = &[F32, F16];
const UNARY: Shape = (To(Named), &[Named], Kept);
const BINARY: Shape = (To(Named), &[Named, Named], Kept);
const COMPARE: Shape = (Output::None, &[Named, Named], NonZero);
const GPUS: Gpus = GFX1150.onward();

#[rustfmt::skip]
pub(super) static DEFINITIONS: &[Definition] = &[
    define(&[("s_add_#", GPUS)], FLOATS, BINARY, |x| x.float(|env, f, [a, b, _]| env.add(f, a, b)), "{0} + {1}", "Adds floats."),
    define(&[("s_sub_#", GPUS)], FLOATS, BINARY, |x| x.float(|env, f, [a, b, _]| env.sub(f, a, b)), "{0} - {1}", "Subtracts floats."),
    define(&[("s_mul_#", GPUS)], FLOATS, BINARY, |x| x.float(|env, f, [a, b, _]| env.mul(f, a, b)), "{0} * {1}", "Multiplies floats."),
    define(&[("s_fmac_#", GPUS)], FLOATS, (Updates(Named), &[Named, Named], Kept), fma, "{0} * {1} + {2}", "Multiplies and adds to the destination, rounding once."),
    define(&[("s_fmaak_#", GPUS)], &[F32], (To(Named), &[Named, Named, Literal], Kept), fma, "{0} * {1} + {2}", "Multiplies and adds a constant, rounding once."),
    define(&[("s_fmamk_#", GPUS)], &[F32], (To(Named), &[Named, Literal, Named], Kept), fma, "{0} * {1} + {2}", "Multiplies by a constant and adds, rounding once."),
    define(&[("s_min_#", GPUS), ("s_min_num_#", GFX12)], FLOATS, BINARY, |x| pick_number(x, FloatFormat::minimum_number), "min({0}, {1})", "Picks the smaller float, preferring a number to a NaN."),
    define(&[("s_max_#", GPUS), ("s_max_num_#", GFX12)], FLOATS, BINARY, |x| pick_number(x, FloatFormat::maximum_number), "max({0}, {1})", "Picks the larger float, preferring a number to a NaN."),
    define(&[("s_minimum_#", GFX12)], FLOATS, BINARY, |x| pick(x, FloatFormat::minimum), "minimum({0}, {1})", "Picks the smaller float, or NaN if either is one."),
    define(&[("s_maximum_#", GFX12)], FLOATS, BINARY, |x| pick(x, FloatFormat::maximum), "maximum({0}, {1})", "Picks the larger float, or NaN if either is one."),
    define(&[("s_ceil_#", GPUS)], FLOATS, UNARY, |x| integral(x, Rounding::TowardPositive), "ceil({0})", "Rounds up to a whole number."),
    define(&[("s_floor_#", GPUS)], FLOATS, UNARY, |x| integral(x, Rounding::TowardNegative), "floor({0})", "Rounds down to a whole number."),
    define(&[("s_trunc_#", GPUS)], FLOATS, UNARY, |x| integral(x, Rounding::TowardZero), "trunc({0})", "Rounds toward zero to a whole number."),
    define(&[("s_rndne_#", GPUS)], FLOATS, UNARY, |x| integral(x, Rounding::NearestEven), "round({0})", "Rounds to the nearest whole number, ties to even."),

    define(&[("s_cvt_f32_#", GPUS)], &[I32, U32], (To(F32), &[Named], Kept), |x| x.mode.env(Single).int_to_float(Single, x.a, 0).into(), "float({0})", "Converts an integer to a float."),
    define(&[("s_cvt_#_f32", GPUS)], &[I32, U32], (To(Named), &[F32], Kept), to_integer, "int({0})", "Converts a float to an integer, toward zero and saturating; NaN gives 0."),
    define(&[("s_cvt_f16_#", GPUS)], &[F32], (To(F16), &[Named], Kept), round_to_half, "half({0})", "Rounds a float to a half."),
    define(&[("s_cvt_f32_#", GPUS)], &[F16], (To(F32), &[Named], Kept), |x| widen_half(x, x.a), "float({0})", "Converts a half to a float."),
    define(&[("s_cvt_hi_f32_f16", GPUS)], &[B32], (To(F32), &[Named], Kept), |x| widen_half(x, x.a >> 16), "float(hi({0}))", "Converts the half in the high 16 bits to a float."),
    define(&[("s_cvt_pk_rtz_f16_#", GPUS)], &[F32], (To(B32), &[Named, Named], Kept), |x| truncate_to_half(x, x.a) | truncate_to_half(x, x.b) << 16, "pack(half({0}), half({1}))", "Rounds two floats toward zero to halves, and packs them."),

    define(&[("s_cmp_lt_#", GPUS)], FLOATS, COMPARE, |x| is(x, &[Less]), "{0} < {1}", "Sets SCC if the first float is less."),
    define(&[("s_cmp_eq_#", GPUS)], FLOATS, COMPARE, |x| is(x, &[Equal]), "{0} == {1}", "Sets SCC if the floats are equal."),
    define(&[("s_cmp_le_#", GPUS)], FLOATS, COMPARE, |x| is(x, &[Less, Equal]), "{0} <= {1}", "Sets SCC if the first float is less or equal."),
    define(&[("s_cmp_gt_#", GPUS)], FLOATS, COMPARE, |x| is(x, &[Greater]), "{0} > {1}", "Sets SCC if the first float is greater."),
    define(&[("s_cmp_lg_#", GPUS)], FLOATS, COMPARE, |x| is(x, &[Less, Greater]), "{0} <> {1}", "Sets SCC if the floats differ and neither is NaN."),
    define(&[("s_cmp_ge_#", GPUS)], FLOATS, COMPARE, |x| is(x, &[Greater, Equal]), "{0} >= {1}", "Sets SCC if the first float is greater or equal."),
    define(&[("s_cmp_o_#", GPUS)], FLOATS, COMPARE, |x| is(x, &[Less, Equal, Greater]), "ordered({0}, {1})", "Sets SCC if neither float is NaN."),
    define(&[("s_cmp_u_#", GPUS)], FLOATS, COMPARE, |x| 1 - is(x, &[Less, Equal, Greater]), "unordered({0}, {1})", "Sets SCC if either float is NaN."),
    define(&[("s_cmp_nge_#", GPUS)], FLOATS, COMPARE, |x| 1 - is(x, &[Greater, Equal]), "!({0} >= {1})", "Sets SCC if the first float is less, or either is NaN."),
    define(&[("s_cmp_nlg_#", GPUS)], FLOATS, COMPARE, |x| 1 - is(x, &[Less, Greater]), "!({0} <> {1})", "Sets SCC if the floats are equal, or either is NaN."),
    define(&[("s_cmp_ngt_#", GPUS)], FLOATS, COMPARE, |x| 1 - is(x, &[Greater]), "!({0} > {1})", "Sets SCC if the first float is less or equal, or either is NaN."),
    define(&[("s_cmp_nle_#", GPUS)], FLOATS, COMPARE, |x| 1 - is(x, &[Less, Equal]), "!({0} <= {1})", "Sets SCC if the first float is greater, or either is NaN."),
    define(&[("s_cmp_neq_#", GPUS)], FLOATS, COMPARE, |x| 1 - is(x, &[Equal]), "{0} != {1}", "Sets SCC if the floats differ, or either is NaN."),
    define(&[("s_cmp_nlt_#", GPUS)], FLOATS, COMPARE, |x| 1 - is(x, &[Less]), "!({0} < {1})", "Sets SCC if the first float is greater or equal, or either is NaN."),
];

fn fma(x: &Inputs) -> i128 {
    x.float(|env, format, [a, b, c]| env.fma(format, a, b, c))
}

/// The first two sources, flushed as the mode says.
fn operands(x: &Inputs) -> [u64; 2] {
    [x.a, x.b].map(|source| x.mode.env(x.format()).operand(x.format(), source as u64))
}

fn is(x: &Inputs, orderings: &[Ordering]) -> i128 {
    let [a, b] = operands(x);
    x.format().compare(a, b).is_some_and(|ordering| orderings.contains(&ordering)).into()
}

fn pick(x: &Inputs, choose: fn(FloatFormat, u64, u64) -> u64) -> i128 {
    let [a, b] = operands(x);
    let (format, chosen) = (x.format(), choose(x.format(), a, b));
    let nan = [a, b].into_iter().find(|&source| format.is_nan(source) && format.is_nan(chosen));
    nan.map_or(chosen, |nan| x.mode.passed_nan(x.gpu, format, nan)).into()
}

/// In IEEE mode a signalling NaN wins, and is quieted.
fn pick_number(x: &Inputs, choose: fn(FloatFormat, u64, u64) -> u64) -> i128 {
    let signalling = operands(x).into_iter().find(|&source| x.mode.ieee() && x.format().is_signalling(source));
    signalling.map_or_else(|| pick(x, choose), |nan| x.format().quiet(nan).into())
}

fn integral(x: &Inputs, rounding: Rounding) -> i128 {
    let (format, source) = (x.format(), x.a as u64);
    if format.is_nan(source) {
        return x.mode.passed_nan(x.gpu, format, source).into();
    }
    FloatEnv { rounding, ..x.mode.env(format) }.round_to_integral(format, source).into()
}

fn to_integer(x: &Inputs) -> i128 {
    FloatEnv::new(Rounding::TowardZero).float_to_int(Single, x.a as u64, 32, x.ty.is_signed(), 0).into()
}

fn round_to_half(x: &Inputs) -> i128 {
    let flush_inputs = x.mode.env(Single).flush_inputs;
    let half = FloatEnv { flush_inputs, ..x.mode.env(Half) }.convert(Single, Half, x.a as u64);
    if Single.is_infinite(x.a as u64) { half } else { x.mode.overflowed(Half, half) }.into()
}

fn widen_half(x: &Inputs, half: i128) -> i128 {
    x.mode.env(Half).convert(Half, Single, half as u64).into()
}

fn truncate_to_half(x: &Inputs, float: i128) -> i128 {
    FloatEnv { rounding: Rounding::TowardZero, ..x.mode.env(Half) }.convert(Single, Half, float as u64).into()
}
