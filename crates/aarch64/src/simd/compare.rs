//! Comparisons. Those that ask for less between two registers are aliases, which assemblers turn round.

use lanestep_arm_common::definitions::compare::*;

use super::*;
use crate::isa::Kind::{Bits, Float, Signed, Unsigned};

const REGISTERS: Def = BINARY.types(VECTORS_AND_D).giving(Bits);
const SIGNED: Def = REGISTERS.kind(Signed).forms("Vd, Vn, (Vm | #0)");
const UNSIGNED: Def = REGISTERS.kind(Unsigned);
const MAGNITUDES: Def = REGISTERS.types(FLOAT_VECTORS_AND_SCALARS).kind(Float);
const FLOATS: Def = MAGNITUDES.forms("Vd, Vn, (Vm | #0.0)");
const TURNED_FLOATS: Def = FLOATS.check(has_alias);
const TURNED_MAGNITUDES: Def = MAGNITUDES.check(has_alias);

pub(super) const DEFS: &[Def] = &[
    SIGNED.does("cmeq", EQUAL),
    SIGNED.does("cmge", GREATER_OR_EQUAL),
    SIGNED.does("cmgt", GREATER),
    SIGNED.does("cmle", LESS_OR_EQUAL),
    SIGNED.does("cmlt", LESS),
    UNSIGNED.does("cmhs", GREATER_OR_EQUAL),
    UNSIGNED.does("cmhi", GREATER),
    UNSIGNED.does("cmls", LESS_OR_EQUAL),
    UNSIGNED.does("cmlo", LESS),
    REGISTERS.kind(Bits).does("cmtst", TEST_BITS),
    FLOATS.does("fcmeq", FLOAT_EQUAL),
    FLOATS.does("fcmge", FLOAT_GREATER_OR_EQUAL),
    FLOATS.does("fcmgt", FLOAT_GREATER),
    TURNED_FLOATS.does("fcmle", FLOAT_LESS_OR_EQUAL),
    TURNED_FLOATS.does("fcmlt", FLOAT_LESS),
    MAGNITUDES.does("facge", MAGNITUDE_GREATER_OR_EQUAL),
    MAGNITUDES.does("facgt", MAGNITUDE_GREATER),
    TURNED_MAGNITUDES.does("facle", MAGNITUDE_LESS_OR_EQUAL),
    TURNED_MAGNITUDES.does("faclt", MAGNITUDE_LESS),
];

fn has_alias(i: &crate::isa::Inst) -> Result<(), &'static str> {
    let is_one_half = i.m.is_present() && i.shape.bits == 16;
    if is_one_half { Err("for h registers, swap the sources and ask for greater") } else { Ok(()) }
}
