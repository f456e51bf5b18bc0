//! NEON's instructions between D and Q registers, which keep the lane count and double or halve each lane.

use crate::isa::{Def, Int};
use crate::vector::Lanes;
use crate::vector::arithmetic::{distance, doubled, low, polynomial_product, right, rounded_right};
use crate::vector::both::*;
use crate::vector::shapes::{long, narrow};

const LONG: Def = NEON.shape(long).types(EITHER_SIGN).forms("Qd, Dn, Dm");
const WIDE: Def = LONG.forms("Qd, Qn?, Dm");
const LONG_PRODUCT: Def = LONG.forms("Qd, Dn, (Dm | Dm[s])").check(no_byte_scalar);
const FIXED_POINT: Def = LONG_PRODUCT.types("s16 s32");
const NARROW: Def = NEON.shape(narrow).forms("Dd, Qm");
const HIGH_HALF: Def = NARROW.types(WIDE_INTEGERS).forms("Dd, Qn, Qm");
const SHIFT_NARROW: Def = NARROW.forms("Dd, Qm, #1..size/2");
const WIDE_INTEGERS: &str = "i16 i32 i64";
const WIDE_SIGNED: &str = "s16 s32 s64";
const WIDE_EITHER_SIGN: &str = "s16 s32 s64 u16 u32 u64";

fn doubled_product(x: &Lanes) -> Int {
    x.saturate(doubled(x.n(), x.m()))
}

pub(super) const DEFS: &[Def] = &[
    LONG.forms("Qd, Dm").lanes("vmovl", |x| x.m(), "Extends each lane to twice its width."),
    LONG.forms("Qd, Dm, #1..size").lanes(
        "vshll",
        |x| x.m() << x.amount(),
        "Extends each lane to twice its width and shifts it left.",
    ),
    LONG.types(INTEGERS).forms("Qd, Dm, #size").lanes(
        "vshll",
        |x| x.m() << x.amount(),
        "Puts each lane in the top half of a lane twice as wide.",
    ),
    LONG.lanes("vaddl", |x| x.n() + x.m(), "Adds each pair of lanes into a lane twice as wide."),
    LONG.lanes("vsubl", |x| x.n() - x.m(), "Subtracts each pair of lanes into a lane twice as wide."),
    WIDE.lanes("vaddw", |x| x.n() + x.m(), "Extends each narrow lane and adds it to a wide one."),
    WIDE.lanes("vsubw", |x| x.n() - x.m(), "Extends each narrow lane and subtracts it from a wide one."),
    LONG.lanes(
        "vabdl",
        |x| distance(x.n(), x.m()),
        "Puts the distance between each pair of lanes in a lane twice as wide.",
    ),
    LONG.lanes(
        "vabal",
        |x| x.d() + distance(x.n(), x.m()),
        "Adds the distance between each pair of lanes to a lane twice as wide.",
    ),
    LONG_PRODUCT.lanes("vmull", |x| x.n() * x.m(), "Multiplies each pair of lanes into a lane twice as wide."),
    LONG.types("p8").lanes(
        "vmull",
        polynomial_product,
        "Multiplies each pair of lanes without carries, into a lane twice as wide.",
    ),
    LONG_PRODUCT.lanes("vmlal", |x| x.d() + x.n() * x.m(), "Adds each whole product to a lane twice as wide."),
    LONG_PRODUCT.lanes("vmlsl", |x| x.d() - x.n() * x.m(), "Subtracts each whole product from a lane twice as wide."),
    FIXED_POINT.lanes("vqdmull", doubled_product, "Doubles each product into a lane twice as wide, clamping."),
    FIXED_POINT.lanes(
        "vqdmlal",
        |x| x.saturate(x.d() + doubled_product(x)),
        "Adds each doubled product to a lane twice as wide, clamping both.",
    ),
    FIXED_POINT.lanes(
        "vqdmlsl",
        |x| x.saturate(x.d() - doubled_product(x)),
        "Subtracts each doubled product from a lane twice as wide, clamping both.",
    ),
    HIGH_HALF.lanes("vaddhn", |x| x.high(x.n() + x.m()), "Adds each pair of lanes and keeps the high half."),
    HIGH_HALF.lanes(
        "vraddhn",
        |x| x.rounded_high(x.n() + x.m()),
        "Adds each pair of lanes and keeps the high half, rounded.",
    ),
    HIGH_HALF.lanes("vsubhn", |x| x.high(x.n() - x.m()), "Subtracts each pair of lanes and keeps the high half."),
    HIGH_HALF.lanes(
        "vrsubhn",
        |x| x.rounded_high(x.n() - x.m()),
        "Subtracts each pair of lanes and keeps the high half, rounded.",
    ),
    NARROW.types(WIDE_INTEGERS).lanes("vmovn", |x| low(x.m()), "Keeps the low half of each lane."),
    NARROW.types(WIDE_EITHER_SIGN).lanes("vqmovn", |x| x.saturate(x.m()), "Clamps each lane into half its width."),
    NARROW.types(WIDE_SIGNED).lanes(
        "vqmovun",
        |x| x.saturate_unsigned(x.m()),
        "Clamps each signed lane into an unsigned lane of half its width.",
    ),
    SHIFT_NARROW.types(WIDE_INTEGERS).lanes(
        "vshrn",
        |x| low(right(x)),
        "Shifts each lane right and keeps the low half.",
    ),
    SHIFT_NARROW.types(WIDE_INTEGERS).lanes(
        "vrshrn",
        |x| low(rounded_right(x)),
        "Shifts each lane right, rounding to nearest, and keeps the low half.",
    ),
    SHIFT_NARROW.types(WIDE_EITHER_SIGN).lanes(
        "vqshrn",
        |x| x.saturate(right(x)),
        "Shifts each lane right and clamps it into half its width.",
    ),
    SHIFT_NARROW.types(WIDE_EITHER_SIGN).lanes(
        "vqrshrn",
        |x| x.saturate(rounded_right(x)),
        "Shifts each lane right, rounding to nearest, and clamps it into half its width.",
    ),
    SHIFT_NARROW.types(WIDE_SIGNED).lanes(
        "vqshrun",
        |x| x.saturate_unsigned(right(x)),
        "Shifts each signed lane right and clamps it into an unsigned lane of half its width.",
    ),
    SHIFT_NARROW.types(WIDE_SIGNED).lanes(
        "vqrshrun",
        |x| x.saturate_unsigned(rounded_right(x)),
        "Shifts each signed lane right, rounding, and clamps it into an unsigned lane of half its width.",
    ),
];
