//! MVE's widening and narrowing, which work on the bottom (even) or top (odd) lanes of one register.

use crate::isa::Def;
use crate::vector::arithmetic::{doubled, low, polynomial_product, right, rounded_right};
use crate::vector::both::*;
use crate::vector::shapes::{EVEN, ODD, narrow_into, widen_from};

const EXTEND: Def = MVE_UNARY.types("s8 s16 u8 u16");
const SHIFT_LONG: Def = EXTEND.forms("Qd, Qm, #1..size");
const PRODUCT: Def = MVE_BINARY.types(EITHER_SIGN).check(no_overlap_of_words);
const FIXED_POINT: Def = MVE_EITHER.types("s16 s32").check(no_overlap_of_words);
const SHIFT_NARROW: Def = MVE.forms("Qd, Qm, #1..size/2");
const WIDE_EITHER_SIGN: &str = "s16 s32 u16 u32";

/// The `b` and the `t` form of an instruction. The summary is split where it says which lanes.
macro_rules! halves {
    ($family:expr, $shape:ident, $kind:ident($name:literal, $lane:expr), $before:literal, $after:literal) => {
        [
            $family.shape($shape::<EVEN>).$kind(concat!($name, "b"), $lane, concat!($before, " even ", $after)),
            $family.shape($shape::<ODD>).$kind(concat!($name, "t"), $lane, concat!($before, " odd ", $after)),
        ]
    };
}

pub(super) const DEFS: &[[Def; 2]] = &[
    halves!(EXTEND, widen_from, lanes("vmovl", |x| x.m()), "Extends the", "lanes to twice their width."),
    halves!(
        SHIFT_LONG,
        widen_from,
        lanes("vshll", |x| x.m() << x.amount()),
        "Extends the",
        "lanes to twice their width and shifts them left."
    ),
    halves!(
        PRODUCT,
        widen_from,
        lanes("vmull", |x| x.n() * x.m()),
        "Multiplies the",
        "lanes into lanes twice as wide."
    ),
    halves!(
        MVE_BINARY.types("p8 p16"),
        widen_from,
        lanes("vmull", polynomial_product),
        "Multiplies the",
        "lanes without carries, into lanes twice as wide."
    ),
    halves!(
        FIXED_POINT,
        widen_from,
        lanes("vqdmull", |x| x.saturate(doubled(x.n(), x.m()))),
        "Doubles the products of the",
        "lanes into lanes twice as wide, clamping."
    ),
    halves!(
        MVE_UNARY.types("f32.f16"),
        widen_from,
        floats("vcvt", |x| x.converted()),
        "Widens the",
        "half-precision lanes to single precision."
    ),
    halves!(
        MVE_UNARY.types("f16.f32"),
        narrow_into,
        floats("vcvt", |x| x.converted()),
        "Narrows single-precision lanes into the",
        "half-precision lanes."
    ),
    halves!(
        MVE_UNARY.types("i16 i32"),
        narrow_into,
        lanes("vmovn", |x| low(x.m())),
        "Puts the low half of each lane in the",
        "lanes of the destination."
    ),
    halves!(
        MVE_UNARY.types(WIDE_EITHER_SIGN),
        narrow_into,
        lanes("vqmovn", |x| x.saturate(x.m())),
        "Clamps each lane into the",
        "lanes, which are half as wide."
    ),
    halves!(
        MVE_UNARY.types("s16 s32"),
        narrow_into,
        lanes("vqmovun", |x| x.saturate_unsigned(x.m())),
        "Clamps each signed lane into the",
        "lanes, which are unsigned and half as wide."
    ),
    halves!(
        SHIFT_NARROW.types("i16 i32"),
        narrow_into,
        lanes("vshrn", |x| low(right(x))),
        "Shifts each lane right and puts its low half in the",
        "lanes."
    ),
    halves!(
        SHIFT_NARROW.types("i16 i32"),
        narrow_into,
        lanes("vrshrn", |x| low(rounded_right(x))),
        "Shifts each lane right, rounding, and puts its low half in the",
        "lanes."
    ),
    halves!(
        SHIFT_NARROW.types(WIDE_EITHER_SIGN),
        narrow_into,
        lanes("vqshrn", |x| x.saturate(right(x))),
        "Shifts each lane right and clamps it into the",
        "lanes, which are half as wide."
    ),
    halves!(
        SHIFT_NARROW.types(WIDE_EITHER_SIGN),
        narrow_into,
        lanes("vqrshrn", |x| x.saturate(rounded_right(x))),
        "Shifts each lane right, rounding, and clamps it into the",
        "lanes."
    ),
    halves!(
        SHIFT_NARROW.types("s16 s32"),
        narrow_into,
        lanes("vqshrun", |x| x.saturate_unsigned(right(x))),
        "Shifts each signed lane right and clamps it into the",
        "lanes, unsigned."
    ),
    halves!(
        SHIFT_NARROW.types("s16 s32"),
        narrow_into,
        lanes("vqrshrun", |x| x.saturate_unsigned(rounded_right(x))),
        "Shifts each signed lane right, rounding, and clamps it into the",
        "lanes, unsigned."
    ),
];
