//! Instructions that double or halve each lane. The type is that of the narrow lanes, and a name that ends in 2 has
//! them in the upper half of their register.

use lanestep_arm_common::definitions::resize::*;

use super::shapes::{long, narrow};
use super::*;
use crate::isa::Kind::{Polynomial, Signed, Unsigned};

const LONG: Def = NEON.shape(long).types(UP_TO_WORDS).forms("Vd.wide, Vn, Vm");
const WIDE: Def = LONG.forms("Vd.wide, Vn.wide, Vm");
/// Bytes have no form with one lane as the factor.
const OF_BYTES: Def = LONG.types(BYTES);
const OF_WIDER: Def = LONG.types("4h 8h 2s 4s").forms("Vd.wide, Vn, (Vm | Vm[s])");
const FRACTIONS: Def = OF_WIDER.types(FIXED_POINT).kind(Signed);
const NARROW: Def = NEON.shape(narrow).types(UP_TO_WORDS).forms("Vd, Vn.wide");
const HIGH_HALF: Def = NARROW.forms("Vd, Vn.wide, Vm.wide");
const SHIFT_NARROW: Def = NARROW.forms("Vd, Vn.wide, #1..size");
const CLAMPING: Def = NARROW.types("8b 16b 4h 8h 2s 4s b h s");
const SHIFT_CLAMPING: Def = CLAMPING.forms(SHIFT_NARROW.forms);

pub(super) const DEFS: &[Def] = &[
    LONG.forms("Vd.wide, Vn").does("{su}xtl{2}", EXTEND),
    LONG.forms("Vd.wide, Vn, #0..size-1").does("{su}shll{2}", SHIFT_LEFT_LONG),
    LONG.forms("Vd.wide, Vn, #size").does("shll{2}", INTO_TOP_HALF),
    LONG.does("{su}addl{2}", ADD_LONG),
    LONG.does("{su}subl{2}", SUBTRACT_LONG),
    WIDE.does("{su}addw{2}", ADD_WIDE),
    WIDE.does("{su}subw{2}", SUBTRACT_WIDE),
    LONG.does("{su}abdl{2}", DISTANCE_LONG),
    LONG.does("{su}abal{2}", ADD_DISTANCE_LONG),
    OF_BYTES.does("{su}mull{2}", MULTIPLY_LONG),
    OF_WIDER.does("{su}mull{2}", MULTIPLY_LONG),
    OF_BYTES.does("{su}mlal{2}", MULTIPLY_ADD_LONG),
    OF_WIDER.does("{su}mlal{2}", MULTIPLY_ADD_LONG),
    OF_BYTES.does("{su}mlsl{2}", MULTIPLY_SUBTRACT_LONG),
    OF_WIDER.does("{su}mlsl{2}", MULTIPLY_SUBTRACT_LONG),
    OF_BYTES.kind(Polynomial).does("pmull{2}", POLYNOMIAL_LONG),
    FRACTIONS.does("sqdmull{2}", DOUBLING_LONG),
    FRACTIONS.does("sqdmlal{2}", DOUBLING_ADD_LONG),
    FRACTIONS.does("sqdmlsl{2}", DOUBLING_SUBTRACT_LONG),
    HIGH_HALF.does("addhn{2}", ADD_HIGH),
    HIGH_HALF.does("raddhn{2}", ROUNDING_ADD_HIGH),
    HIGH_HALF.does("subhn{2}", SUBTRACT_HIGH),
    HIGH_HALF.does("rsubhn{2}", ROUNDING_SUBTRACT_HIGH),
    NARROW.does("xtn{2}", LOW_HALF),
    CLAMPING.does("{su}qxtn{2}", CLAMP),
    CLAMPING.kind(Signed).giving(Unsigned).does("sqxtun{2}", CLAMP_UNSIGNED),
    SHIFT_NARROW.does("shrn{2}", RIGHT_LOW_HALF),
    SHIFT_NARROW.does("rshrn{2}", ROUNDING_RIGHT_LOW_HALF),
    SHIFT_CLAMPING.does("{su}qshrn{2}", RIGHT_CLAMP),
    SHIFT_CLAMPING.does("{su}qrshrn{2}", ROUNDING_RIGHT_CLAMP),
    SHIFT_CLAMPING.kind(Signed).giving(Unsigned).does("sqshrun{2}", RIGHT_CLAMP_UNSIGNED),
    SHIFT_CLAMPING.kind(Signed).giving(Unsigned).does("sqrshrun{2}", ROUNDING_RIGHT_CLAMP_UNSIGNED),
];
