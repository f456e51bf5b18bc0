//! NEON's own integer arithmetic: accumulating, pairwise, comparing and selecting.

use lanestep_arm_common::definitions::bitwise::{INSERT_IF_CLEAR, INSERT_IF_SET, SELECT};
use lanestep_arm_common::definitions::compare::*;
use lanestep_arm_common::definitions::integer::*;
use lanestep_arm_common::definitions::products::*;
use lanestep_arm_common::definitions::shift::{RIGHT_AND_ADD, ROUNDING_RIGHT_AND_ADD};

use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{Def, Inst};
use crate::vector::both::*;
use crate::vector::shapes::{compare, long, with_type};

const THREE: Def = NEON.forms("Vd, Vn, Vm");
const SHIFT_AND_ADD: Def = NEON.types(EITHER_SIGN_TO_64).forms("Vd, Vm?, #1..size");
pub(super) const PAIRWISE: Def = NEON.forms("Dd, Dn?, Dm");
const PAIRWISE_LONG: Def = NEON_UNARY.shape(long).types(EITHER_SIGN);
const COMPARE: Def = NEON.shape(compare).forms("Vd, Vn?, (Vm | #0)");
const ORDER: Def = COMPARE.types(EITHER_SIGN).check(|inst| match inst.m.is_present() || inst.ty.is_signed() {
    true => Ok(()),
    false => Err("a comparison with zero must be signed"),
});
const DOT: Def = later(NEON, Features::DOT_PRODUCT).shape(into_words).forms("Vd, Vn, (Vm | Dm<16[x32])");
const MIXED_DOT: Def = later(NEON, Features::I8MM).shape(into_words);

pub(super) fn into_words(cpu: &mut Cpu, inst: &Inst) {
    with_type(cpu, inst, inst.ty.sized(32));
}

pub(super) const DEFS: &[Def] = &[
    SHIFT_AND_ADD.op("vsra", packed!(RIGHT_AND_ADD), RIGHT_AND_ADD.summary),
    SHIFT_AND_ADD.does("vrsra", ROUNDING_RIGHT_AND_ADD),
    THREE.types(EITHER_SIGN).does("vaba", ADD_DISTANCE),
    NEON_ACCUMULATE.types(INTEGERS).does("vmls", MULTIPLY_SUBTRACT),
    NEON_BINARY.types("p8").does("vmul", POLYNOMIAL_MULTIPLY),
    later(NEON_ACCUMULATE, Features::V8_1A).types("s16 s32").does("vqrdmlsh", ROUNDING_DOUBLING_SUBTRACT),
    NEON_UNARY.types("8").does("vcnt", COUNT_ONES),
    PAIRWISE.types(INTEGERS).does("vpadd", PAIRWISE_ADD),
    PAIRWISE.types(EITHER_SIGN).does("vpmax", PAIRWISE_MAXIMUM),
    PAIRWISE.types(EITHER_SIGN).does("vpmin", PAIRWISE_MINIMUM),
    PAIRWISE_LONG.does("vpaddl", PAIRWISE_ADD_LONG),
    PAIRWISE_LONG.does("vpadal", PAIRWISE_ACCUMULATE_LONG),
    DOT.types("s8").does("vsdot", SIGNED_DOT),
    DOT.types("u8").does("vudot", UNSIGNED_DOT),
    MIXED_DOT.types("s8").forms(DOT.forms).does("vusdot", UNSIGNED_SIGNED_DOT),
    MIXED_DOT.types("u8").forms("Vd, Vn, Dm<16[x32]").does("vsudot", SIGNED_UNSIGNED_DOT),
    COMPARE.types(INTEGERS).does("vceq", EQUAL),
    ORDER.does("vcge", GREATER_OR_EQUAL),
    ORDER.does("vcgt", GREATER),
    ORDER.does("vcle", LESS_OR_EQUAL),
    ORDER.does("vclt", LESS),
    NEON_BINARY.types(SIZES).shape(compare).does("vtst", TEST_BITS),
    THREE.types("*").does("vbsl", SELECT),
    THREE.types("*").does("vbit", INSERT_IF_SET),
    THREE.types("*").does("vbif", INSERT_IF_CLEAR),
];
