//! NEON's instructions between D and Q registers, which keep the lane count and double or halve each lane.

use lanestep_arm_common::definitions::resize::*;

use crate::isa::Def;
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

pub(super) const DEFS: &[Def] = &[
    LONG.forms("Qd, Dm").does("vmovl", EXTEND),
    LONG.forms("Qd, Dm, #1..size").does("vshll", SHIFT_LEFT_LONG),
    LONG.types(INTEGERS).forms("Qd, Dm, #size").does("vshll", INTO_TOP_HALF),
    LONG.does("vaddl", ADD_LONG),
    LONG.does("vsubl", SUBTRACT_LONG),
    WIDE.does("vaddw", ADD_WIDE),
    WIDE.does("vsubw", SUBTRACT_WIDE),
    LONG.does("vabdl", DISTANCE_LONG),
    LONG.does("vabal", ADD_DISTANCE_LONG),
    LONG_PRODUCT.does("vmull", MULTIPLY_LONG),
    LONG.types("p8").does("vmull", POLYNOMIAL_LONG),
    LONG_PRODUCT.does("vmlal", MULTIPLY_ADD_LONG),
    LONG_PRODUCT.does("vmlsl", MULTIPLY_SUBTRACT_LONG),
    FIXED_POINT.does("vqdmull", DOUBLING_LONG),
    FIXED_POINT.does("vqdmlal", DOUBLING_ADD_LONG),
    FIXED_POINT.does("vqdmlsl", DOUBLING_SUBTRACT_LONG),
    HIGH_HALF.does("vaddhn", ADD_HIGH),
    HIGH_HALF.does("vraddhn", ROUNDING_ADD_HIGH),
    HIGH_HALF.does("vsubhn", SUBTRACT_HIGH),
    HIGH_HALF.does("vrsubhn", ROUNDING_SUBTRACT_HIGH),
    NARROW.types(WIDE_INTEGERS).does("vmovn", LOW_HALF),
    NARROW.types(WIDE_EITHER_SIGN).does("vqmovn", CLAMP),
    NARROW.types(WIDE_SIGNED).does("vqmovun", CLAMP_UNSIGNED),
    SHIFT_NARROW.types(WIDE_INTEGERS).does("vshrn", RIGHT_LOW_HALF),
    SHIFT_NARROW.types(WIDE_INTEGERS).does("vrshrn", ROUNDING_RIGHT_LOW_HALF),
    SHIFT_NARROW.types(WIDE_EITHER_SIGN).does("vqshrn", RIGHT_CLAMP),
    SHIFT_NARROW.types(WIDE_EITHER_SIGN).does("vqrshrn", ROUNDING_RIGHT_CLAMP),
    SHIFT_NARROW.types(WIDE_SIGNED).does("vqshrun", RIGHT_CLAMP_UNSIGNED),
    SHIFT_NARROW.types(WIDE_SIGNED).does("vqrshrun", ROUNDING_RIGHT_CLAMP_UNSIGNED),
];
