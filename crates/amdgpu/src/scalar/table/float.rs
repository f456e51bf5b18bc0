//! The float instructions, which gfx1150 brought.

use lanestep_bits::Rounding::{NearestEven, TowardNegative, TowardPositive, TowardZero};

use super::{high, pack};
use crate::float::arithmetic::{add, multiply};
use crate::float::bits::{at_least, at_most, equal, greater, less, maximum, minimum};
use crate::gpu::{GFX12, GFX1150, Gpus};
use crate::scalar::definition::Output::{To, Updates};
use crate::scalar::definition::Type::{B32, F16, F32, I32, Literal, Named, U32};
use crate::scalar::definition::{Definition, Type};
use crate::scalar::float::{
    choose, choose_number, from_integer, fused, integral, is, less_or_greater, ordered, round_to_half, rounded,
    subtract, to_integer, truncate_to_half, unequal, unordered, widen_half,
};

const FLOATS: &[Type] = &[F32, F16];
const UNARY: Definition = Definition { types: FLOATS, ..super::MOVE };
const BINARY: Definition = Definition { types: FLOATS, ..super::BINARY };
const COMPARE: Definition = Definition { types: FLOATS, ..super::COMPARE };

const GPUS: Gpus = GFX1150.onward();

pub(super) static DEFINITIONS: &[Definition] = &[
    Definition {
        compute: |x| rounded(x, |format, control, [a, b, _]| add(format, control, a, b)),
        spellings: &[("s_add_#", GPUS)],
        explanation: "Adds floats.",
        ..BINARY
    },
    Definition {
        compute: |x| rounded(x, |format, control, [a, b, _]| subtract(format, control, a, b)),
        spellings: &[("s_sub_#", GPUS)],
        explanation: "Subtracts floats.",
        ..BINARY
    },
    Definition {
        compute: |x| rounded(x, |format, control, [a, b, _]| multiply(format, control, a, b)),
        spellings: &[("s_mul_#", GPUS)],
        explanation: "Multiplies floats.",
        ..BINARY
    },
    Definition {
        compute: fused,
        spellings: &[("s_fmac_#", GPUS)],
        output: Updates(Named),
        explanation: "Multiplies and adds to the destination, rounding once.",
        ..BINARY
    },
    Definition {
        compute: fused,
        spellings: &[("s_fmaak_#", GPUS)],
        types: &[F32],
        sources: &[Named, Named, Literal],
        explanation: "Multiplies and adds a constant, rounding once.",
        ..BINARY
    },
    Definition {
        compute: fused,
        spellings: &[("s_fmamk_#", GPUS)],
        types: &[F32],
        sources: &[Named, Literal, Named],
        explanation: "Multiplies by a constant and adds, rounding once.",
        ..BINARY
    },
    Definition {
        compute: |x| choose_number(x, "min", minimum),
        spellings: &[("s_min_#", GPUS), ("s_min_num_#", GFX12)],
        explanation: "Picks the smaller float, preferring a number to a NaN.",
        ..BINARY
    },
    Definition {
        compute: |x| choose_number(x, "max", maximum),
        spellings: &[("s_max_#", GPUS), ("s_max_num_#", GFX12)],
        explanation: "Picks the larger float, preferring a number to a NaN.",
        ..BINARY
    },
    Definition {
        compute: |x| choose(x, minimum),
        spellings: &[("s_minimum_#", GFX12)],
        explanation: "Picks the smaller float, or NaN if either is one.",
        ..BINARY
    },
    Definition {
        compute: |x| choose(x, maximum),
        spellings: &[("s_maximum_#", GFX12)],
        explanation: "Picks the larger float, or NaN if either is one.",
        ..BINARY
    },
    Definition {
        compute: |x| integral(x, TowardPositive),
        spellings: &[("s_ceil_#", GPUS)],
        explanation: "Rounds up to a whole number.",
        ..UNARY
    },
    Definition {
        compute: |x| integral(x, TowardNegative),
        spellings: &[("s_floor_#", GPUS)],
        explanation: "Rounds down to a whole number.",
        ..UNARY
    },
    Definition {
        compute: |x| integral(x, TowardZero),
        spellings: &[("s_trunc_#", GPUS)],
        explanation: "Rounds toward zero to a whole number.",
        ..UNARY
    },
    Definition {
        compute: |x| integral(x, NearestEven),
        spellings: &[("s_rndne_#", GPUS)],
        explanation: "Rounds to the nearest whole number, ties to even.",
        ..UNARY
    },
    Definition {
        compute: from_integer,
        spellings: &[("s_cvt_f32_#", GPUS)],
        types: &[I32, U32],
        output: To(F32),
        explanation: "Converts an integer to a float.",
        ..UNARY
    },
    Definition {
        compute: to_integer,
        spellings: &[("s_cvt_#_f32", GPUS)],
        types: &[I32, U32],
        sources: &[F32],
        explanation: "Converts a float to an integer, toward zero and saturating; NaN gives 0.",
        ..UNARY
    },
    Definition {
        compute: round_to_half,
        spellings: &[("s_cvt_f16_#", GPUS)],
        types: &[F32],
        output: To(F16),
        explanation: "Rounds a float to a half.",
        ..UNARY
    },
    Definition {
        compute: |x| widen_half(x, x.a),
        spellings: &[("s_cvt_f32_#", GPUS)],
        types: &[F16],
        output: To(F32),
        explanation: "Converts a half to a float.",
        ..UNARY
    },
    Definition {
        compute: |x| widen_half(x, high(x.a)),
        spellings: &[("s_cvt_hi_f32_f16", GPUS)],
        types: &[B32],
        output: To(F32),
        explanation: "Converts the half in the high 16 bits to a float.",
        ..UNARY
    },
    Definition {
        compute: |x| pack(truncate_to_half(x, x.a), truncate_to_half(x, x.b)),
        spellings: &[("s_cvt_pk_rtz_f16_#", GPUS)],
        types: &[F32],
        output: To(B32),
        explanation: "Rounds two floats toward zero to halves, and packs them.",
        ..BINARY
    },
    Definition {
        compute: |x| is(x, less).cast(),
        spellings: &[("s_cmp_lt_#", GPUS)],
        explanation: "Sets SCC if the first float is less.",
        ..COMPARE
    },
    Definition {
        compute: |x| is(x, equal).cast(),
        spellings: &[("s_cmp_eq_#", GPUS)],
        explanation: "Sets SCC if the floats are equal.",
        ..COMPARE
    },
    Definition {
        compute: |x| is(x, at_most).cast(),
        spellings: &[("s_cmp_le_#", GPUS)],
        explanation: "Sets SCC if the first float is less or equal.",
        ..COMPARE
    },
    Definition {
        compute: |x| is(x, greater).cast(),
        spellings: &[("s_cmp_gt_#", GPUS)],
        explanation: "Sets SCC if the first float is greater.",
        ..COMPARE
    },
    Definition {
        compute: |x| is(x, less_or_greater).cast(),
        spellings: &[("s_cmp_lg_#", GPUS)],
        explanation: "Sets SCC if the floats differ and neither is NaN.",
        ..COMPARE
    },
    Definition {
        compute: |x| is(x, at_least).cast(),
        spellings: &[("s_cmp_ge_#", GPUS)],
        explanation: "Sets SCC if the first float is greater or equal.",
        ..COMPARE
    },
    Definition {
        compute: |x| is(x, ordered).cast(),
        spellings: &[("s_cmp_o_#", GPUS)],
        explanation: "Sets SCC if neither float is NaN.",
        ..COMPARE
    },
    Definition {
        compute: |x| is(x, unordered).cast(),
        spellings: &[("s_cmp_u_#", GPUS)],
        explanation: "Sets SCC if either float is NaN.",
        ..COMPARE
    },
    Definition {
        compute: |x| (!is(x, at_least)).cast(),
        spellings: &[("s_cmp_nge_#", GPUS)],
        explanation: "Sets SCC if the first float is less, or either is NaN.",
        ..COMPARE
    },
    Definition {
        compute: |x| (!is(x, less_or_greater)).cast(),
        spellings: &[("s_cmp_nlg_#", GPUS)],
        explanation: "Sets SCC if the floats are equal, or either is NaN.",
        ..COMPARE
    },
    Definition {
        compute: |x| (!is(x, greater)).cast(),
        spellings: &[("s_cmp_ngt_#", GPUS)],
        explanation: "Sets SCC if the first float is less or equal, or either is NaN.",
        ..COMPARE
    },
    Definition {
        compute: |x| (!is(x, at_most)).cast(),
        spellings: &[("s_cmp_nle_#", GPUS)],
        explanation: "Sets SCC if the first float is greater, or either is NaN.",
        ..COMPARE
    },
    Definition {
        compute: |x| is(x, unequal).cast(),
        spellings: &[("s_cmp_neq_#", GPUS)],
        explanation: "Sets SCC if the floats differ, or either is NaN.",
        ..COMPARE
    },
    Definition {
        compute: |x| (!is(x, less)).cast(),
        spellings: &[("s_cmp_nlt_#", GPUS)],
        explanation: "Sets SCC if the first float is greater or equal, or either is NaN.",
        ..COMPARE
    },
];
