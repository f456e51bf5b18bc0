//! MVE's widening and narrowing, which work on the bottom (even) or top (odd) lanes of one register.

use lanestep_bits::arm::polynomial_multiply;

use crate::cpu::Cpu;
use crate::isa::{Def, Inst};
use crate::vector::both::*;
use crate::vector::shapes::{Operation, alternate, widen};
use crate::vector::{right, rounded_right};

const EXTEND: Def = MVE_UNARY.types("s8 s16 u8 u16");
const SHIFT_LONG: Def = EXTEND.forms("Qd, Qm, #1..size");
const PRODUCT: Def = MVE_BINARY.types(EITHER_SIGN).check(no_overlap_of_words);
const FIXED_POINT: Def = MVE_EITHER.types("s16 s32").check(no_overlap_of_words);
const SHIFT_NARROW: Def = MVE.forms("Qd, Qm, #1..size/2");
const WIDE_EITHER_SIGN: &str = "s16 s32 u16 u32";

fn narrow(cpu: &mut Cpu, inst: &Inst, top: bool, operation: Operation) {
    alternate(cpu, inst, inst.ty.sized(inst.from.bits / 2), top, operation);
}

/// The `b` and the `t` form of an instruction. The summary is split where it says which lanes.
macro_rules! halves {
    ($def:expr, $name:literal, $shape:ident, $operation:expr, $before:literal $after:literal, $formula:literal) => {{
        const OPERATION: Operation = $operation;
        [
            $def.op(
                concat!($name, "b"),
                |c, i| $shape(c, i, false, OPERATION),
                concat!($before, " even ", $after),
                $formula,
            ),
            $def.op(
                concat!($name, "t"),
                |c, i| $shape(c, i, true, OPERATION),
                concat!($before, " odd ", $after),
                $formula,
            ),
        ]
    }};
}

pub(super) const DEFS: &[[Def; 2]] = &[
    halves!(EXTEND, "vmovl", widen, |x| x.m(),
        "Extends the" "lanes to twice their width.", ""),
    halves!(SHIFT_LONG, "vshll", widen, |x| x.m() << x.amount(),
        "Extends the" "lanes to twice their width and shifts them left.", "m << imm"),
    halves!(PRODUCT, "vmull", widen, |x| x.n() * x.m(),
        "Multiplies the" "lanes into lanes twice as wide.", "n * m"),
    halves!(MVE_BINARY.types("p8 p16"), "vmull", widen, |x| polynomial_multiply(x.n(), x.m()),
        "Multiplies the" "lanes without carries, into lanes twice as wide.", "n ⊗ m"),
    halves!(FIXED_POINT, "vqdmull", widen, |x| x.saturate(2 * x.n() * x.m()),
        "Doubles the products of the" "lanes into lanes twice as wide, clamping.", "sat(2 * n * m)"),
    halves!(MVE_UNARY.types("f32.f16"), "vcvt", widen, |x| x.converted(x.m()),
        "Widens the" "half-precision lanes to single precision.", "convert(m)"),
    halves!(MVE_UNARY.types("f16.f32"), "vcvt", narrow, |x| x.converted(x.m()),
        "Narrows single-precision lanes into the" "half-precision lanes.", "convert(m)"),
    halves!(MVE_UNARY.types("i16 i32"), "vmovn", narrow, |x| x.m(),
        "Puts the low half of each lane in the" "lanes of the destination.", "low(m)"),
    halves!(MVE_UNARY.types(WIDE_EITHER_SIGN), "vqmovn", narrow, |x| x.saturate(x.m()),
        "Clamps each lane into the" "lanes, which are half as wide.", "sat(m)"),
    halves!(MVE_UNARY.types("s16 s32"), "vqmovun", narrow, |x| x.saturate_unsigned(x.m()),
        "Clamps each signed lane into the" "lanes, which are unsigned and half as wide.", "usat(m)"),
    halves!(SHIFT_NARROW.types("i16 i32"), "vshrn", narrow, right,
        "Shifts each lane right and puts its low half in the" "lanes.", "low(m >> imm)"),
    halves!(SHIFT_NARROW.types("i16 i32"), "vrshrn", narrow, rounded_right,
        "Shifts each lane right, rounding, and puts its low half in the" "lanes.", "low(round(m >> imm))"),
    halves!(SHIFT_NARROW.types(WIDE_EITHER_SIGN), "vqshrn", narrow, |x| x.saturate(right(x)),
        "Shifts each lane right and clamps it into the" "lanes, which are half as wide.", "sat(m >> imm)"),
    halves!(SHIFT_NARROW.types(WIDE_EITHER_SIGN), "vqrshrn", narrow, |x| x.saturate(rounded_right(x)),
        "Shifts each lane right, rounding, and clamps it into the" "lanes.", "sat(round(m >> imm))"),
    halves!(SHIFT_NARROW.types("s16 s32"), "vqshrun", narrow, |x| x.saturate_unsigned(right(x)),
        "Shifts each signed lane right and clamps it into the" "lanes, unsigned.", "usat(m >> imm)"),
    halves!(SHIFT_NARROW.types("s16 s32"), "vqrshrun", narrow, |x| x.saturate_unsigned(rounded_right(x)),
        "Shifts each signed lane right, rounding, and clamps it into the" "lanes, unsigned.", "usat(round(m >> imm))"),
];
