//! Float arithmetic.

use lanestep_bits::FloatFormat::{self, Single};
use lanestep_bits::Rounding::{NearestEven, TowardNegative, TowardPositive, TowardZero};
use lanestep_term::{Value, opaque};

use super::{BINARY, FLOATS, GFX6_7, GFX7_UP, GFX8_9, GFX9_UP, GFX10_UP, GFX11_UP, NARROW_FLOATS, TERNARY, UNARY};
use crate::float::Float;
use crate::float::arithmetic::{Control, add, scale, whole};
use crate::float::bits::{greater, is_zero, minimum, negated};
use crate::gpu::{
    ALL, GFX6, GFX9, GFX11, GFX12, GFX90A, GFX900, GFX904, GFX906, GFX908, GFX942, GFX950, GFX1010, GFX1011, GFX1030,
    GFX1250, Gpus,
};
use crate::shown::one_step;
use crate::valu::definition::Compute::OnFloats;
use crate::valu::definition::Definition;
use crate::valu::definition::Denormals::{Flushed, FlushedFromGfx11};
use crate::valu::definition::Slot::{Exponent, Named};
use crate::valu::inputs::Floats;
use crate::valu::spelling::Variant::{Legacy, Literal, Mixed};
use crate::valu::spelling::{long, packed, short};
use crate::valu::types::Type::{Bf16, F16, F32, F64};

const HAS_MAD: Gpus = GFX6.to(GFX90A).or(GFX1010.to(GFX1011));
const CDNA2_UP: Gpus = GFX90A.to(GFX950);
const PACKED_F32: Gpus = CDNA2_UP.or(GFX1250);

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        compute: OnFloats(|x| x.sum(x.a, x.b)),
        explanation: "Adds floats in each lane.",
        spellings: &[
            short("add_#", NARROW_FLOATS, ALL),
            long("add_#", &[F64], ALL).short_on(GFX12),
            packed("pk_add_#", &[F16], GFX9_UP),
            packed("pk_add_#", &[Bf16], GFX1250),
            packed("pk_add_#", &[F32], PACKED_F32),
        ],
        ..BINARY
    },
    Definition {
        compute: OnFloats(|x| x.difference(x.a, x.b)),
        explanation: "Subtracts floats in each lane.",
        spellings: &[short("sub_#", NARROW_FLOATS, ALL), short("subrev_#", NARROW_FLOATS, ALL).reversed()],
        ..BINARY
    },
    Definition {
        compute: OnFloats(|x| x.product([x.a, x.b])),
        explanation: "Multiplies floats in each lane.",
        spellings: &[
            short("mul_#", NARROW_FLOATS, ALL),
            long("mul_#", &[F64], ALL).short_on(GFX12),
            packed("pk_mul_#", &[F16], GFX9_UP),
            packed("pk_mul_#", &[Bf16], GFX1250),
            packed("pk_mul_#", &[F32], PACKED_F32),
        ],
        ..BINARY
    },
    Definition {
        compute: OnFloats(|x| x.fused([x.a, x.b], x.c)),
        explanation: "Multiplies two floats and adds a third, rounding once.",
        spellings: &[
            long("fma_#", FLOATS, ALL),
            long("fma_legacy_#", &[F16], GFX9).with(Legacy),
            packed("pk_fma_#", &[F16], GFX9_UP),
            packed("pk_fma_#", &[Bf16], GFX1250),
            packed("pk_fma_#", &[F32], PACKED_F32),
            short("fmac_#", &[F32], GFX906.onward()).accumulating(),
            short("fmac_#", &[F16], GFX10_UP).accumulating(),
            short("fmac_#", &[F64], PACKED_F32).accumulating(),
            packed("pk_fmac_#", &[F16], GFX908.onward()).short_on(ALL).accumulating(),
            short("fmamk_#", &[F32], GFX942.onward()).with(Literal(1)),
            short("fmaak_#", &[F32], GFX942.onward()).with(Literal(2)),
            short("fmamk_#", &[F16], GFX10_UP).with(Literal(1)),
            short("fmaak_#", &[F16], GFX10_UP).with(Literal(2)),
            short("fmamk_#", &[F64], GFX1250).with(Literal(1)),
            short("fmaak_#", &[F64], GFX1250).with(Literal(2)),
            long("fma_mix_#_bf16", &[F32], GFX1250).with(Mixed(None)),
            long("fma_mixlo_bf16", &[F32], GFX1250).with(Mixed(Some(0))),
            long("fma_mixhi_bf16", &[F32], GFX1250).with(Mixed(Some(16))),
            long("fma_mix_#", &[F32], GFX904.onward()).with(Mixed(None)),
            long("fma_mixlo_f16", &[F32], GFX904.onward()).with(Mixed(Some(0))),
            long("fma_mixhi_f16", &[F32], GFX904.onward()).with(Mixed(Some(16))),
        ],
        ..TERNARY
    },
    Definition {
        compute: OnFloats(|x| x.unfused([x.a, x.b], x.c)),
        explanation: "Multiplies two floats and adds a third, rounding after each step and flushing subnormals.",
        spellings: &[
            long("mad_#", &[F32], HAS_MAD),
            long("mad_#", &[F16], GFX8_9),
            long("mad_legacy_#", &[F16], GFX9).with(Legacy),
            short("mac_#", &[F32], HAS_MAD).accumulating(),
            short("mac_#", &[F16], GFX8_9).accumulating(),
            short("madmk_#", &[F32], HAS_MAD).with(Literal(1)),
            short("madak_#", &[F32], HAS_MAD).with(Literal(2)),
            short("madmk_#", &[F16], GFX8_9).with(Literal(1)),
            short("madak_#", &[F16], GFX8_9).with(Literal(2)),
            long("mad_mix_#", &[F32], GFX900).with(Mixed(None)),
            long("mad_mixlo_f16", &[F32], GFX900).with(Mixed(Some(0))),
            long("mad_mixhi_f16", &[F32], GFX900).with(Mixed(Some(16))),
        ],
        denormals: Flushed,
        ..TERNARY
    },
    Definition {
        compute: OnFloats(|x| x.product(legacy_factors(x))),
        explanation: "Multiplies floats, with zero times anything being zero.",
        spellings: &[
            short("mul_legacy_#", &[F32], ALL).short_on(ALL.except(CDNA2_UP)),
            short("mul_dx9_zero_#", &[F32], GFX11_UP),
        ],
        ..BINARY
    },
    Definition {
        compute: OnFloats(|x| x.unfused(legacy_factors(x), x.c)),
        explanation: "Multiplies and adds, rounding twice, with zero times anything being zero.",
        spellings: &[
            long("mad_legacy_#", &[F32], HAS_MAD),
            short("mac_legacy_#", &[F32], GFX6_7.or(GFX1010.to(GFX1011))).accumulating(),
        ],
        denormals: Flushed,
        ..TERNARY
    },
    Definition {
        compute: OnFloats(|x| x.fused(legacy_factors(x), x.c)),
        explanation: "Multiplies and adds, rounding once, with zero times anything being zero.",
        spellings: &[
            long("fma_legacy_#", &[F32], GFX1030.onward()),
            long("fma_dx9_zero_#", &[F32], GFX11_UP),
            short("fmac_legacy_#", &[F32], GFX1030.to(GFX11)).accumulating(),
            short("fmac_dx9_zero_#", &[F32], GFX11).accumulating(),
        ],
        denormals: FlushedFromGfx11,
        ..TERNARY
    },
    Definition {
        compute: OnFloats(lighting_product),
        explanation: "Multiplies two floats for lighting; the lowest float unless the third is positive.",
        spellings: &[long("mullit_#", &[F32], GFX6_7.or(GFX10_UP))],
        ..TERNARY
    },
    Definition {
        compute: OnFloats(|x| whole(x.format(), TowardZero, x.a)),
        explanation: "Rounds toward zero to a whole number.",
        spellings: &[short("trunc_#", NARROW_FLOATS, ALL), short("trunc_#", &[F64], GFX7_UP)],
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| whole(x.format(), TowardNegative, x.a)),
        explanation: "Rounds down to a whole number.",
        spellings: &[short("floor_#", NARROW_FLOATS, ALL), short("floor_#", &[F64], GFX7_UP)],
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| whole(x.format(), TowardPositive, x.a)),
        explanation: "Rounds up to a whole number.",
        spellings: &[short("ceil_#", NARROW_FLOATS, ALL), short("ceil_#", &[F64], GFX7_UP)],
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| whole(x.format(), NearestEven, x.a)),
        explanation: "Rounds to the nearest whole number, ties to even.",
        spellings: &[short("rndne_#", NARROW_FLOATS, ALL), short("rndne_#", &[F64], GFX7_UP)],
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| fraction(x.format(), x.a)),
        explanation: "Takes the fractional part, which is always below 1.",
        spellings: &[short("fract_#", FLOATS, ALL)],
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| opaque("mantissa", x.format(), [x.a], |format, [a]| format.frexp(a).0)),
        explanation: "Scales a float by a power of two to a magnitude from 0.5 up to 1.",
        spellings: &[short("frexp_mant_#", FLOATS, ALL)],
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| opaque("exponent", x.format(), [x.a], |format, [a]| format.frexp(a).1 as u64)),
        explanation: "Gives the power of two that v_frexp_mant takes out.",
        spellings: &[short("frexp_exp_i32_#", &[F32, F64], ALL), short("frexp_exp_i16_#", &[F16], ALL)],
        result: Exponent,
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| scale(x.format(), x.control(), x.a, x.b)),
        explanation: "Multiplies a float by a power of two.",
        spellings: &[
            short("ldexp_#", &[F16], ALL),
            long("ldexp_#", &[F32], ALL).short_on(GFX6_7),
            long("ldexp_#", &[F64], ALL),
        ],
        sources: &[Named, Exponent],
        ..BINARY
    },
];

/// The factors of a "legacy" product, in which zero times anything, even a NaN, is +0.
fn legacy_factors(x: &Floats) -> [Float; 2] {
    let has_zero = is_zero(Single, x.a) | is_zero(Single, x.b);
    [x.a, x.b].map(|factor| has_zero.select(0u64, factor).shown_as(factor))
}

fn lighting_product(x: &Floats) -> Float {
    let lowest = Value::new(Single.max_finite(true)).spelled("lowest");
    let is_lit = greater(Single, x.b, lowest) & greater(Single, x.c, Value::new(0));
    is_lit.select(x.product(legacy_factors(x)), lowest)
}

/// `x - floor(x)`, kept below 1.
fn fraction(format: FloatFormat, x: Float) -> Float {
    one_step("-", [x, whole(format, TowardNegative, x)], |[x, floor]| {
        minimum(format, add(format, Control::NEAREST, x, negated(format, floor)), Value::new(format.one() - 1))
    })
}
