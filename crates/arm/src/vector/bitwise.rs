//! Logic, moves and reversals that NEON and MVE share.

use super::both::*;
use super::packed::permute;
use crate::cpu::Cpu;
use crate::isa::{Def, Inst};

const LOGIC: Both = BINARY.types("*");
const WITH_BYTE: Both = Both::forms("Vd, #vorr", "Qd, #vorr").types("i16 i32");
const WITH_INVERTED_BYTE: Both = Both::forms("Vd, #vand", "Qd, #vand").types("i16 i32");
const CONSTANT: Both = Both::forms("Vd, #vmov", "Qd, #vmov");

pub(super) const DEFS: &[[Def; 2]] = &[
    LOGIC.op("vand", packed!(|x| x.n() & x.m()), "Keeps the bits that are set in both registers."),
    LOGIC.op(
        "vorr",
        packed!(|x| x.n() | x.m()),
        "Keeps the bits that are set in either register; with one register twice, a move.",
    ),
    LOGIC.op("veor", packed!(|x| x.n() ^ x.m()), "Keeps the bits in which the registers differ."),
    LOGIC.lanes("vbic", |x| x.n() & !x.m(), "Clears the bits that are set in the second register."),
    LOGIC.lanes("vorn", |x| x.n() | !x.m(), "Sets the bits that are clear in the second register."),
    WITH_BYTE.lanes("vorr", |x| x.d() | x.m(), "Sets a constant's bits in each lane."),
    WITH_BYTE.lanes("vbic", |x| x.d() & !x.m(), "Clears a constant's bits in each lane."),
    WITH_INVERTED_BYTE.lanes("vand", |x| x.d() & x.m(), "Keeps only a constant's bits in each lane."),
    WITH_INVERTED_BYTE.lanes("vorn", |x| x.d() | !x.m(), "Sets, in each lane, the bits that a constant has clear."),
    UNARY.types("*").lanes("vmvn", |x| !x.m(), "Inverts every bit."),
    UNARY.types("*").lanes("vmov", |x| x.m(), "Copies a vector register."),
    CONSTANT.types("i8 i16 i32 i64").lanes("vmov", |x| x.m(), "Puts a constant in every lane."),
    CONSTANT.types("i16 i32").lanes("vmvn", |x| !x.m(), "Puts a constant's complement in every lane."),
    // MVE has this one without its floating-point extension.
    Both::forms("Vd, #fp", "Qd, #fp").types("f32").lanes("vmov", |x| x.m(), "Puts a float constant in every lane."),
    Both::forms("Vd, (Gm | Dm[x])", "Qd, Gm").types(SIZES).lanes(
        "vdup",
        |x| x.m(),
        "Copies one value into every lane.",
    ),
    UNARY.types("8").op("vrev16", reverse::<16>, "Swaps the bytes of each halfword."),
    UNARY.types("8 16").op("vrev32", reverse::<32>, "Reverses the order of the lanes within each word."),
    Both::forms("Vd, Vm", "Qd, Qm~d").types(SIZES).op(
        "vrev64",
        reverse::<64>,
        "Reverses the order of the lanes within each doubleword.",
    ),
];

/// Reverses the lanes within each group of `GROUP` bits.
fn reverse<const GROUP: u32>(cpu: &mut Cpu, inst: &Inst) {
    permute(cpu, inst, |index, bits| index ^ ((GROUP - 1) / bits));
}
