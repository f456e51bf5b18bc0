//! NEON's instructions between D and Q registers, which keep the lane count and double or halve each lane.

use lanestep_bits::arm::{high_half, polynomial_multiply};

use crate::isa::Def;
use crate::vector::both::*;
use crate::vector::shapes::{long, narrow};
use crate::vector::{Lanes, right, rounded_right};

const LONG: Def = NEON.types(EITHER_SIGN).forms("Qd, Dn, Dm");
const WIDE: Def = LONG.forms("Qd, Qn?, Dm");
const LONG_PRODUCT: Def = LONG.forms("Qd, Dn, (Dm | Dm[s])").check(no_byte_scalar);
const FIXED_POINT: Def = LONG_PRODUCT.types("s16 s32");
const HIGH_HALF: Def = NEON.types(WIDE_INTEGERS).forms("Dd, Qn, Qm");
const NARROW: Def = NEON.forms("Dd, Qm");
const SHIFT_NARROW: Def = NEON.forms("Dd, Qm, #1..size/2");
const WIDE_INTEGERS: &str = "i16 i32 i64";
const WIDE_SIGNED: &str = "s16 s32 s64";
const WIDE_EITHER_SIGN: &str = "s16 s32 s64 u16 u32 u64";

fn doubled_product(x: &Lanes) -> i128 {
    x.saturate(2 * x.n() * x.m())
}

pub(super) const DEFS: &[Def] = &[
    LONG.forms("Qd, Dm").op("vmovl", |c, i| long(c, i, |x| x.m()), "Extends each lane to twice its width.", ""),
    LONG.forms("Qd, Dm, #1..size").op(
        "vshll",
        |c, i| long(c, i, |x| x.m() << x.amount()),
        "Extends each lane to twice its width and shifts it left.",
        "m << imm",
    ),
    LONG.types(INTEGERS).forms("Qd, Dm, #size").op(
        "vshll",
        |c, i| long(c, i, |x| x.m() << x.amount()),
        "Puts each lane in the top half of a lane twice as wide.",
        "m << imm",
    ),
    LONG.op(
        "vaddl",
        |c, i| long(c, i, |x| x.n() + x.m()),
        "Adds each pair of lanes into a lane twice as wide.",
        "n + m",
    ),
    LONG.op(
        "vsubl",
        |c, i| long(c, i, |x| x.n() - x.m()),
        "Subtracts each pair of lanes into a lane twice as wide.",
        "n - m",
    ),
    WIDE.op(
        "vaddw",
        |c, i| long(c, i, |x| x.n() + x.m()),
        "Extends each narrow lane and adds it to a wide one.",
        "n + m",
    ),
    WIDE.op(
        "vsubw",
        |c, i| long(c, i, |x| x.n() - x.m()),
        "Extends each narrow lane and subtracts it from a wide one.",
        "n - m",
    ),
    LONG.op(
        "vabdl",
        |c, i| long(c, i, |x| (x.n() - x.m()).abs()),
        "Puts the distance between each pair of lanes in a lane twice as wide.",
        "|n - m|",
    ),
    LONG.op(
        "vabal",
        |c, i| long(c, i, |x| x.d() + (x.n() - x.m()).abs()),
        "Adds the distance between each pair of lanes to a lane twice as wide.",
        "d + |n - m|",
    ),
    LONG_PRODUCT.op(
        "vmull",
        |c, i| long(c, i, |x| x.n() * x.m()),
        "Multiplies each pair of lanes into a lane twice as wide.",
        "n * m",
    ),
    LONG.types("p8").op(
        "vmull",
        |c, i| long(c, i, |x| polynomial_multiply(x.n(), x.m())),
        "Multiplies each pair of lanes without carries, into a lane twice as wide.",
        "n ⊗ m",
    ),
    LONG_PRODUCT.op(
        "vmlal",
        |c, i| long(c, i, |x| x.d() + x.n() * x.m()),
        "Adds each whole product to a lane twice as wide.",
        "d + n * m",
    ),
    LONG_PRODUCT.op(
        "vmlsl",
        |c, i| long(c, i, |x| x.d() - x.n() * x.m()),
        "Subtracts each whole product from a lane twice as wide.",
        "d - n * m",
    ),
    FIXED_POINT.op(
        "vqdmull",
        |c, i| long(c, i, doubled_product),
        "Doubles each product into a lane twice as wide, clamping.",
        "sat(2 * n * m)",
    ),
    FIXED_POINT.op(
        "vqdmlal",
        |c, i| long(c, i, |x| x.saturate(x.d() + doubled_product(x))),
        "Adds each doubled product to a lane twice as wide, clamping both.",
        "sat(d + sat(2 * n * m))",
    ),
    FIXED_POINT.op(
        "vqdmlsl",
        |c, i| long(c, i, |x| x.saturate(x.d() - doubled_product(x))),
        "Subtracts each doubled product from a lane twice as wide, clamping both.",
        "sat(d - sat(2 * n * m))",
    ),
    HIGH_HALF.op(
        "vaddhn",
        |c, i| narrow(c, i, |x| high_half(x.n() + x.m(), x.bits(), false)),
        "Adds each pair of lanes and keeps the high half.",
        "high(n + m)",
    ),
    HIGH_HALF.op(
        "vraddhn",
        |c, i| narrow(c, i, |x| high_half(x.n() + x.m(), x.bits(), true)),
        "Adds each pair of lanes and keeps the high half, rounded.",
        "round(high(n + m))",
    ),
    HIGH_HALF.op(
        "vsubhn",
        |c, i| narrow(c, i, |x| high_half(x.n() - x.m(), x.bits(), false)),
        "Subtracts each pair of lanes and keeps the high half.",
        "high(n - m)",
    ),
    HIGH_HALF.op(
        "vrsubhn",
        |c, i| narrow(c, i, |x| high_half(x.n() - x.m(), x.bits(), true)),
        "Subtracts each pair of lanes and keeps the high half, rounded.",
        "round(high(n - m))",
    ),
    NARROW.types(WIDE_INTEGERS).op(
        "vmovn",
        |c, i| narrow(c, i, |x| x.m()),
        "Keeps the low half of each lane.",
        "low(m)",
    ),
    NARROW.types(WIDE_EITHER_SIGN).op(
        "vqmovn",
        |c, i| narrow(c, i, |x| x.saturate(x.m())),
        "Clamps each lane into half its width.",
        "sat(m)",
    ),
    NARROW.types(WIDE_SIGNED).op(
        "vqmovun",
        |c, i| narrow(c, i, |x| x.saturate_unsigned(x.m())),
        "Clamps each signed lane into an unsigned lane of half its width.",
        "usat(m)",
    ),
    SHIFT_NARROW.types(WIDE_INTEGERS).op(
        "vshrn",
        |c, i| narrow(c, i, right),
        "Shifts each lane right and keeps the low half.",
        "low(m >> imm)",
    ),
    SHIFT_NARROW.types(WIDE_INTEGERS).op(
        "vrshrn",
        |c, i| narrow(c, i, rounded_right),
        "Shifts each lane right, rounding to nearest, and keeps the low half.",
        "low(round(m >> imm))",
    ),
    SHIFT_NARROW.types(WIDE_EITHER_SIGN).op(
        "vqshrn",
        |c, i| narrow(c, i, |x| x.saturate(right(x))),
        "Shifts each lane right and clamps it into half its width.",
        "sat(m >> imm)",
    ),
    SHIFT_NARROW.types(WIDE_EITHER_SIGN).op(
        "vqrshrn",
        |c, i| narrow(c, i, |x| x.saturate(rounded_right(x))),
        "Shifts each lane right, rounding to nearest, and clamps it into half its width.",
        "sat(round(m >> imm))",
    ),
    SHIFT_NARROW.types(WIDE_SIGNED).op(
        "vqshrun",
        |c, i| narrow(c, i, |x| x.saturate_unsigned(right(x))),
        "Shifts each signed lane right and clamps it into an unsigned lane of half its width.",
        "usat(m >> imm)",
    ),
    SHIFT_NARROW.types(WIDE_SIGNED).op(
        "vqrshrun",
        |c, i| narrow(c, i, |x| x.saturate_unsigned(rounded_right(x))),
        "Shifts each signed lane right, rounding, and clamps it into an unsigned lane of half its width.",
        "usat(round(m >> imm))",
    ),
];
