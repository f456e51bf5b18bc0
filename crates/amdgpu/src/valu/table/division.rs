//! The three steps around a Newton-Raphson division that keep its intermediate values in range.
//!
//! In the first and the last, `b` is the denominator and `c` the numerator.

use lanestep_bits::amdgpu::{div_fixup, div_fmas, div_scale};
use lanestep_term::{Value, opaque};

use super::{FLOATS, TERNARY};
use crate::float::Float;
use crate::float::arithmetic::Control;
use crate::gpu::{ALL, GFX9};
use crate::shown::phrase;
use crate::valu::definition::Compute::OnFloats;
use crate::valu::definition::Denormals::SourcesKept;
use crate::valu::definition::Nans::{Own, PositiveIfWide};
use crate::valu::definition::Slot::{Named, Vcc};
use crate::valu::definition::{Definition, Flag};
use crate::valu::inputs::Floats;
use crate::valu::spelling::Variant::Legacy;
use crate::valu::spelling::long;
use crate::valu::types::Type::{F16, F32, F64};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        compute: OnFloats(scaled_operand),
        explanation: "Scales a division's numerator or denominator out of the subnormal range, and notes in a mask \
            whether the quotient must be scaled back.",
        spellings: &[long("div_scale_#", &[F32, F64], ALL).carrying()],
        nans: PositiveIfWide,
        flag: Flag::Own(needs_scaling_back),
        ..TERNARY
    },
    Definition {
        compute: OnFloats(|x| x.unless_invalid([x.a, x.b], scaled_back(x))),
        explanation: "The last multiply-add of a division, which undoes v_div_scale in lanes whose bit of VCC is set.",
        spellings: &[long("div_fmas_#", &[F32, F64], ALL)],
        sources: &[Named, Named, Named, Vcc],
        denormals: SourcesKept,
        ..TERNARY
    },
    Definition {
        compute: OnFloats(corrected_quotient),
        explanation: "Gives a quotient its sign, and replaces it where the division has a zero, an infinity or a NaN.",
        spellings: &[long("div_fixup_#", FLOATS, ALL), long("div_fixup_legacy_#", &[F16], GFX9).with(Legacy)],
        nans: Own,
        ..TERNARY
    },
];

fn quotient(x: &Floats) -> Float {
    phrase("/", [x.c, x.b])
}

fn scaled_operand(x: &Floats) -> Float {
    let scaled = opaque("div_scale", x.format(), x.three(), |format, operands| div_scale(format, operands).0);
    scaled.named("scaled_for", [x.a, quotient(x)])
}

fn needs_scaling_back(x: &Floats) -> Value<bool> {
    let needs = opaque("div_scale", x.format(), [x.b, x.c], |format, [b, c]| div_scale(format, [b, b, c]).1);
    needs.named("is_scaled", [quotient(x)])
}

fn scaled_back(x: &Floats) -> Float {
    let operands = [x.control().0, x.a, x.b, x.c, x.d];
    let result = opaque("div_fmas", x.format(), operands, |format, [control, a, b, c, scales]| {
        div_fmas(&mut Control::env(control), format, [a, b, c], scales != 0)
    });
    result.named("scaled_back_if", [x.d, phrase("+", [phrase("*", [x.a, x.b]), x.c])])
}

fn corrected_quotient(x: &Floats) -> Float {
    let result = opaque("div_fixup", x.format(), [x.control().0, x.a, x.b, x.c], |format, [control, a, b, c]| {
        div_fixup(&mut Control::env(control), format, [a, b, c])
    });
    result.named("corrected_for", [x.a, quotient(x)])
}
