//! Functions of a float that hardware only estimates.

use lanestep_bits::FloatFormat::Single;
use lanestep_bits::MathFunction::{self, Cos, Exp2, Log2, Sin, Tanh};
use lanestep_bits::amdgpu::{reciprocal_square_root, sine_of_turns, trig_preop};
use lanestep_term::{Value, opaque};

use super::{BINARY, FLOATS, GFX6_7, NARROW_FLOATS, UNARY};
use crate::float::Float;
use crate::float::arithmetic::{divide, square_root};
use crate::float::bits::infinity_as;
use crate::gpu::{ALL, GFX7, GFX9, GFX12, GFX1250};
use crate::shown::phrase;
use crate::valu::definition::Compute::OnFloats;
use crate::valu::definition::Nans::PositiveIfWide;
use crate::valu::definition::Slot::{Count, Named};
use crate::valu::definition::{Definition, Denormals};
use crate::valu::inputs::Floats;
use crate::valu::spelling::Variant::Scalar;
use crate::valu::spelling::{long, short};
use crate::valu::types::Type::{Bf16, F16, F32, F64};

const ESTIMATE: Definition = Definition { denormals: Denormals::SinglesFlushed, approximate: true, ..UNARY };

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        compute: OnFloats(reciprocal),
        explanation: "Takes the reciprocal.",
        spellings: &[
            short("rcp_#", FLOATS, ALL),
            short("rcp_#", &[Bf16], GFX1250),
            short("rcp_iflag_#", &[F32], ALL),
            long("s_rcp_#", NARROW_FLOATS, GFX12).with(Scalar),
        ],
        ..ESTIMATE
    },
    Definition {
        compute: OnFloats(|x| largest_for_infinity(x, reciprocal(x))),
        explanation: "Takes the reciprocal, giving the largest float for an infinity.",
        spellings: &[short("rcp_clamp_#", &[F32, F64], GFX6_7)],
        ..ESTIMATE
    },
    Definition {
        compute: OnFloats(|x| infinity_as(Single, reciprocal(x), 0)),
        explanation: "Takes the reciprocal, giving zero for an infinity.",
        spellings: &[short("rcp_legacy_#", &[F32], GFX6_7)],
        ..ESTIMATE
    },
    Definition {
        compute: OnFloats(|x| square_root(x.format(), x.a)),
        explanation: "Takes the square root.",
        spellings: &[
            short("sqrt_#", FLOATS, ALL),
            short("sqrt_#", &[Bf16], GFX1250),
            long("s_sqrt_#", NARROW_FLOATS, GFX12).with(Scalar),
        ],
        ..ESTIMATE
    },
    Definition {
        compute: OnFloats(reciprocal_root),
        explanation: "Takes the reciprocal of the square root.",
        spellings: &[
            short("rsq_#", FLOATS, ALL),
            short("rsq_#", &[Bf16], GFX1250),
            long("s_rsq_#", NARROW_FLOATS, GFX12).with(Scalar),
        ],
        ..ESTIMATE
    },
    Definition {
        compute: OnFloats(|x| largest_for_infinity(x, reciprocal_root(x))),
        explanation: "Takes the reciprocal of the square root, giving the largest float for an infinity.",
        spellings: &[short("rsq_clamp_#", &[F32, F64], GFX6_7)],
        ..ESTIMATE
    },
    Definition {
        compute: OnFloats(|x| infinity_as(Single, reciprocal_root(x), 0)),
        explanation: "Takes the reciprocal of the square root, giving zero for an infinity.",
        spellings: &[short("rsq_legacy_#", &[F32], GFX6_7)],
        ..ESTIMATE
    },
    Definition {
        compute: OnFloats(|x| function("exp2", Exp2, x)),
        explanation: "Raises 2 to a power.",
        spellings: &[
            short("exp_#", NARROW_FLOATS, ALL),
            short("exp_#", &[Bf16], GFX1250),
            short("exp_legacy_#", &[F32], GFX7.to(GFX9)),
            long("s_exp_#", NARROW_FLOATS, GFX12).with(Scalar),
        ],
        ..ESTIMATE
    },
    Definition {
        compute: OnFloats(|x| function("log2", Log2, x)),
        explanation: "Takes the base-2 logarithm.",
        spellings: &[
            short("log_#", NARROW_FLOATS, ALL),
            short("log_#", &[Bf16], GFX1250),
            short("log_legacy_#", &[F32], GFX7.to(GFX9)),
            long("s_log_#", NARROW_FLOATS, GFX12).with(Scalar),
        ],
        nans: PositiveIfWide,
        ..ESTIMATE
    },
    Definition {
        compute: OnFloats(|x| largest_for_infinity(x, function("log2", Log2, x))),
        explanation: "Takes the base-2 logarithm, giving the largest float for an infinity.",
        spellings: &[short("log_clamp_#", &[F32], GFX6_7)],
        ..ESTIMATE
    },
    Definition {
        compute: OnFloats(|x| of_turns(Sin, x)),
        explanation: "Takes the sine of an angle given in whole turns.",
        spellings: &[short("sin_#", NARROW_FLOATS, ALL), short("sin_#", &[Bf16], GFX1250)],
        approximate: true,
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| of_turns(Cos, x)),
        explanation: "Takes the cosine of an angle given in whole turns.",
        spellings: &[short("cos_#", NARROW_FLOATS, ALL), short("cos_#", &[Bf16], GFX1250)],
        approximate: true,
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| function("tanh", Tanh, x)),
        explanation: "Takes the hyperbolic tangent.",
        spellings: &[short("tanh_#", &[F16, Bf16, F32], GFX1250)],
        approximate: true,
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| opaque("bits_of_2_over_π", (), [x.a, x.b], |(), [a, b]| trig_preop(a, b as u32))),
        explanation: "Looks up 53 bits of 2/π for reducing a large angle.",
        spellings: &[long("trig_preop_#", &[F64], ALL)],
        sources: &[Named, Count],
        ..BINARY
    },
];

fn reciprocal(x: &Floats) -> Float {
    divide(x.format(), Value::new(x.format().one()), x.a).named("/", [Value::new(1), x.a])
}

/// It is rounded only once.
fn reciprocal_root(x: &Floats) -> Float {
    let result = opaque("rsq", x.format(), [x.a], |format, [a]| reciprocal_square_root(format, a));
    result.named("/", [Value::new(1), phrase("sqrt", [x.a])])
}

fn largest_for_infinity(x: &Floats, result: Float) -> Float {
    infinity_as(x.format(), result, x.format().max_finite(false))
}

fn function(name: &'static str, function: MathFunction, x: &Floats) -> Float {
    opaque(name, (x.format(), function), [x.a], |(format, function), [a]| format.math(function, a))
}

/// The sine or the cosine of an angle in whole turns.
fn of_turns(function: MathFunction, x: &Floats) -> Float {
    let (name, is_cosine) = if function == Cos { ("cos", true) } else { ("sin", false) };
    let result =
        opaque(name, (x.format(), is_cosine), [x.a], |(format, is_cosine), [a]| sine_of_turns(format, a, is_cosine));
    result.named(name, [phrase("*", [Value::new(0).spelled("2π"), x.a])])
}
