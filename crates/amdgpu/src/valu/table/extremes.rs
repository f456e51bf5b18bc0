//! The least, the greatest or the middle one of some floats.

use lanestep_bits::FloatFormat::Single;

use super::{BINARY, FLOATS, GFX6_7, GFX9_UP, GFX11_UP, NARROW_FLOATS, TERNARY};
use crate::float::Float;
use crate::float::bits::{at_least, is_nan, less};
use crate::gpu::{ALL, GFX12, GFX950, GFX1250};
use crate::shown::one_step;
use crate::valu::definition::Compute::OnFloats;
use crate::valu::definition::{Definition, Denormals};
use crate::valu::inputs::Floats;
use crate::valu::spelling::{long, packed, short};
use crate::valu::types::Type::{Bf16, F16, F32, F64};

const OF_TWO: Definition = Definition { denormals: Denormals::Picked, ..BINARY };
const OF_THREE: Definition = Definition { denormals: Denormals::Picked, ..TERNARY };

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        compute: OnFloats(|x| x.min(x.a, x.b)),
        explanation: "Takes the lesser of two floats; a quiet NaN loses to a number.",
        spellings: &[
            short("min_#", NARROW_FLOATS, ALL),
            long("min_#", &[F64], ALL).short_on(GFX12),
            short("min_num_#", FLOATS, GFX12),
            packed("pk_min_#", &[F16], GFX9_UP),
            packed("pk_min_num_#", &[F16], GFX12),
            packed("pk_min_num_#", &[Bf16], GFX1250),
        ],
        ..OF_TWO
    },
    Definition {
        compute: OnFloats(|x| x.max(x.a, x.b)),
        explanation: "Takes the greater of two floats; a quiet NaN loses to a number.",
        spellings: &[
            short("max_#", NARROW_FLOATS, ALL),
            long("max_#", &[F64], ALL).short_on(GFX12),
            short("max_num_#", FLOATS, GFX12),
            packed("pk_max_#", &[F16], GFX9_UP),
            packed("pk_max_num_#", &[F16], GFX12),
            packed("pk_max_num_#", &[Bf16], GFX1250),
        ],
        ..OF_TWO
    },
    Definition {
        compute: OnFloats(|x| x.min(x.min(x.a, x.b), x.c).named("min", x.three())),
        explanation: "Takes the least of three floats; a quiet NaN loses to a number.",
        spellings: &[
            long("min3_#", &[F32], ALL),
            long("min3_#", &[F16], GFX9_UP),
            long("min3_num_#", NARROW_FLOATS, GFX12),
            packed("pk_min3_num_#", &[F16], GFX1250),
        ],
        ..OF_THREE
    },
    Definition {
        compute: OnFloats(|x| x.max(x.max(x.a, x.b), x.c).named("max", x.three())),
        explanation: "Takes the greatest of three floats; a quiet NaN loses to a number.",
        spellings: &[
            long("max3_#", &[F32], ALL),
            long("max3_#", &[F16], GFX9_UP),
            long("max3_num_#", NARROW_FLOATS, GFX12),
            packed("pk_max3_num_#", &[F16], GFX1250),
        ],
        ..OF_THREE
    },
    Definition {
        compute: OnFloats(median),
        explanation: "Takes the middle one of three floats, or the least if one is a NaN.",
        spellings: &[
            long("med3_#", &[F32], ALL),
            long("med3_#", &[F16], GFX9_UP),
            long("med3_num_#", NARROW_FLOATS, GFX12),
        ],
        ..OF_THREE
    },
    Definition {
        compute: OnFloats(|x| x.max(x.min(x.a, x.b), x.c)),
        explanation: "Takes the lesser of two floats, then the greater of that and the third.",
        spellings: &[long("minmax_#", NARROW_FLOATS, GFX11_UP), long("minmax_num_#", NARROW_FLOATS, GFX12)],
        ..OF_THREE
    },
    Definition {
        compute: OnFloats(|x| x.min(x.max(x.a, x.b), x.c)),
        explanation: "Takes the greater of two floats, then the lesser of that and the third.",
        spellings: &[long("maxmin_#", NARROW_FLOATS, GFX11_UP), long("maxmin_num_#", NARROW_FLOATS, GFX12)],
        ..OF_THREE
    },
    Definition {
        compute: OnFloats(|x| x.minimum(x.a, x.b)),
        explanation: "Takes the lesser of two floats; a NaN wins.",
        spellings: &[long("minimum_#", FLOATS, GFX12), packed("pk_minimum_#", &[F16], GFX12)],
        ..OF_TWO
    },
    Definition {
        compute: OnFloats(|x| x.maximum(x.a, x.b)),
        explanation: "Takes the greater of two floats; a NaN wins.",
        spellings: &[long("maximum_#", FLOATS, GFX12), packed("pk_maximum_#", &[F16], GFX12)],
        ..OF_TWO
    },
    Definition {
        compute: OnFloats(|x| x.minimum(x.minimum(x.a, x.b), x.c).named("minimum", x.three())),
        explanation: "Takes the least of three floats; a NaN wins.",
        spellings: &[
            long("minimum3_#", &[F32], GFX950.or(GFX12)),
            long("minimum3_#", &[F16], GFX12),
            packed("pk_minimum3_#", &[F16], GFX950.or(GFX1250)),
        ],
        ..OF_THREE
    },
    Definition {
        compute: OnFloats(|x| x.maximum(x.maximum(x.a, x.b), x.c).named("maximum", x.three())),
        explanation: "Takes the greatest of three floats; a NaN wins.",
        spellings: &[
            long("maximum3_#", &[F32], GFX950.or(GFX12)),
            long("maximum3_#", &[F16], GFX12),
            packed("pk_maximum3_#", &[F16], GFX950.or(GFX1250)),
        ],
        ..OF_THREE
    },
    Definition {
        compute: OnFloats(|x| x.maximum(x.minimum(x.a, x.b), x.c)),
        explanation: "Takes the lesser of two floats, then the greater of that and the third; a NaN wins.",
        spellings: &[long("minimummaximum_#", NARROW_FLOATS, GFX12)],
        ..OF_THREE
    },
    Definition {
        compute: OnFloats(|x| x.minimum(x.maximum(x.a, x.b), x.c)),
        explanation: "Takes the greater of two floats, then the lesser of that and the third; a NaN wins.",
        spellings: &[long("maximumminimum_#", NARROW_FLOATS, GFX12)],
        ..OF_THREE
    },
    Definition {
        compute: OnFloats(|x| less(Single, x.a, x.b).select(x.a, x.b)),
        explanation: "Takes the first float if it is less than the second, else the second.",
        spellings: &[short("min_legacy_#", &[F32], GFX6_7)],
        copies: true,
        ..OF_TWO
    },
    Definition {
        compute: OnFloats(|x| at_least(Single, x.a, x.b).select(x.a, x.b)),
        explanation: "Takes the first float if it is at least the second, else the second.",
        spellings: &[short("max_legacy_#", &[F32], GFX6_7)],
        copies: true,
        ..OF_TWO
    },
];

fn median(x: &Floats) -> Float {
    one_step("median", x.three(), |[a, b, c]| {
        let has_nan = is_nan(x.format(), a) | is_nan(x.format(), b) | is_nan(x.format(), c);
        has_nan.pick(|| x.min(x.min(a, b), c), || x.maximum(x.minimum(a, b), x.minimum(x.maximum(a, b), c)))
    })
}
