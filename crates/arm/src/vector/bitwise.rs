//! Logic, moves and reversals that NEON and MVE share.

use lanestep_arm_common::definitions::bitwise::*;
use lanestep_arm_common::lanes::packed::mirrored;

use super::both::*;
use super::packed::permute;
use crate::cpu::Cpu;
use crate::isa::{Def, Inst};

const LOGIC: Both = BINARY.types("*");
const WITH_BYTE: Both = Both::forms("Vd, #vorr", "Qd, #vorr").types("i16 i32");
const WITH_INVERTED_BYTE: Both = Both::forms("Vd, #vand", "Qd, #vand").types("i16 i32");
const CONSTANT: Both = Both::forms("Vd, #vmov", "Qd, #vmov");

pub(super) const DEFS: &[[Def; 2]] = &[
    LOGIC.op("vand", packed!(AND), AND.summary),
    LOGIC.op("vorr", packed!(OR), OR.summary),
    LOGIC.op("veor", packed!(EXCLUSIVE_OR), EXCLUSIVE_OR.summary),
    LOGIC.does("vbic", AND_NOT),
    LOGIC.does("vorn", OR_NOT),
    WITH_BYTE.does("vorr", SET_CONSTANT),
    WITH_BYTE.does("vbic", CLEAR_CONSTANT),
    WITH_INVERTED_BYTE.lanes("vand", |x| x.d() & x.m(), "Keeps only a constant's bits in each lane."),
    WITH_INVERTED_BYTE.lanes("vorn", |x| x.d() | !x.m(), "Sets, in each lane, the bits that a constant has clear."),
    UNARY.types("*").does("vmvn", NOT),
    UNARY.types("*").does("vmov", COPY),
    CONSTANT.types("i8 i16 i32 i64").does("vmov", FILL),
    CONSTANT.types("i16 i32").does("vmvn", FILL_INVERTED),
    // MVE has this one without its floating-point extension.
    Both::forms("Vd, #fp", "Qd, #fp").types("f32").does("vmov", FILL_FLOAT),
    Both::forms("Vd, (Gm | Dm[x])", "Qd, Gm").types(SIZES).does("vdup", DUPLICATE),
    UNARY.types("8").op("vrev16", reverse::<16>, REVERSE_IN_HALFWORDS.summary),
    UNARY.types("8 16").op("vrev32", reverse::<32>, REVERSE_IN_WORDS.summary),
    Both::forms("Vd, Vm", "Qd, Qm~d").types(SIZES).op("vrev64", reverse::<64>, REVERSE_IN_DOUBLEWORDS.summary),
];

/// Reverses the lanes within each group of `GROUP` bits.
fn reverse<const GROUP: u32>(cpu: &mut Cpu, inst: &Inst) {
    permute(cpu, inst, mirrored::<GROUP>);
}
