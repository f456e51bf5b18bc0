//! Logic, and constants in every lane.

use lanestep_arm_common::definitions::bitwise::*;

use super::*;
use crate::isa::Kind::{Bits, Float};

const LOGIC: Def = BINARY.types(BYTES).kind(Bits);
const OF_ONE: Def = LOGIC.forms("Vd, Vn");
const BYTE_IN_PLACE: Def = NEON.types("4h 8h 2s 4s").forms("Vd, #0..255(, lsl #0..bytes-1:8)?");
const BYTE_OVER_ONES: Def = NEON.types("2s 4s").forms("Vd, #0..255, msl #1..2:8");

pub(super) const DEFS: &[Def] = &[
    LOGIC.does("and", AND),
    LOGIC.does("orr", OR),
    LOGIC.does("eor", EXCLUSIVE_OR),
    LOGIC.does("bic", AND_NOT),
    LOGIC.does("orn", OR_NOT),
    LOGIC.does("bsl", SELECT),
    LOGIC.does("bit", INSERT_IF_SET),
    LOGIC.does("bif", INSERT_IF_CLEAR),
    OF_ONE.does("mvn not", NOT),
    OF_ONE.lanes("rbit", |x| x.source().cast::<u8>().reverse_bits().cast(), "Reverses the bits of each byte."),
    BYTE_IN_PLACE.kind(Bits).does("orr", SET_CONSTANT),
    BYTE_IN_PLACE.kind(Bits).does("bic", CLEAR_CONSTANT),
    NEON.types("8b 16b").forms("Vd, #0..255").does("movi", FILL),
    BYTE_IN_PLACE.does("movi", FILL),
    BYTE_OVER_ONES.does("movi", FILL),
    NEON.types("2d d").forms("Vd, #bits").does("movi", FILL),
    BYTE_IN_PLACE.does("mvni", FILL_INVERTED),
    BYTE_OVER_ONES.does("mvni", FILL_INVERTED),
    NEON.types(FLOAT_VECTORS).kind(Float).forms("Vd, #fp").does("fmov", FILL_FLOAT),
];
