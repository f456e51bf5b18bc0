//! Shifts of lanes that keep their width.

use lanestep_arm_common::definitions::shift::*;

use super::*;
use crate::isa::Kind::{Bits, Signed, Unsigned};

const LEFT: Def = NEON.types(VECTORS_AND_D).forms("Vd, Vn, #0..size-1");
const RIGHT: Def = LEFT.forms("Vd, Vn, #1..size");

pub(super) const DEFS: &[Def] = &[
    BINARY.types(VECTORS_AND_D).does("{su}shl", BY_LANE),
    BINARY.types(VECTORS_AND_D).does("{su}rshl", ROUNDING_BY_LANE),
    BINARY.types(VECTORS_AND_SCALARS).does("{su}qshl", SATURATING_BY_LANE),
    BINARY.types(VECTORS_AND_SCALARS).does("{su}qrshl", SATURATING_ROUNDING_BY_LANE),
    LEFT.does("shl", SHIFT_LEFT),
    LEFT.types(VECTORS_AND_SCALARS).does("{su}qshl", SATURATING_LEFT),
    LEFT.types(VECTORS_AND_SCALARS).kind(Signed).giving(Unsigned).does("sqshlu", SATURATING_LEFT_UNSIGNED),
    RIGHT.does("{su}shr", SHIFT_RIGHT),
    RIGHT.does("{su}rshr", ROUNDING_RIGHT),
    RIGHT.does("{su}sra", RIGHT_AND_ADD),
    RIGHT.does("{su}rsra", ROUNDING_RIGHT_AND_ADD),
    LEFT.kind(Bits).does("sli", INSERT_LEFT),
    RIGHT.kind(Bits).does("sri", INSERT_RIGHT),
];
