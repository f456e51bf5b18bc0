//! NEON's instructions that move lanes about without changing them.

use lanestep_arm_common::definitions::permute::*;

use crate::cpu::Cpu;
use crate::isa::{Def, Inst, Suffix};
use crate::vector::both::{NEON, SIZES};
use crate::vector::shapes::{extract_lane, insert_lane};
use crate::vector::{Running, Slot};

const BOTH_WAYS: Def = NEON.types(SIZES).forms("Vd, Vm~d");
const EXTRACT: Def =
    NEON.types("8 16 32 64").forms("Vd, Vn?, Vm, #0..lanes-1").check(|inst| match inst.ty.bits == inst.d.bits() {
        true => Err("a D register has only one lane of 64 bits"),
        false => Ok(()),
    });
const TABLE: Def = NEON.types("8").forms("Dd, ({D*1} | {D*2} | {D*3} | {D*4}), Dm");

/// Rewrites both registers.
fn rearrange(cpu: &mut Cpu, inst: &Inst, source: Order) {
    let lanes = inst.d.bits() / inst.ty.bits;
    let results = [(inst.d, 0), (inst.m, lanes)].map(|(register, first)| {
        let lane = |cpu: &Cpu, index| {
            Running::vector(cpu, inst).lane(index).joined(Slot::D, Slot::M, source(first + index, lanes))
        };
        (register, cpu.compute_lanes(register, inst.ty, |cpu, index| lane(cpu, index).cast()))
    });
    results.into_iter().for_each(|(register, bits)| cpu.commit(register, bits));
}

pub(super) const DEFS: &[Def] = &[
    EXTRACT.does("vext", WINDOW),
    BOTH_WAYS.op(
        "vtrn",
        |cpu, i| rearrange(cpu, i, TRANSPOSED),
        "Transposes 2×2 blocks: swaps the first register's odd lanes with the second's even ones.",
    ),
    BOTH_WAYS.op("vzip", |cpu, i| rearrange(cpu, i, ZIPPED), "Interleaves the lanes of two registers, across both."),
    BOTH_WAYS.op(
        "vuzp",
        |cpu, i| rearrange(cpu, i, UNZIPPED),
        "Gathers the even lanes of two registers in the first and the odd lanes in the second.",
    ),
    BOTH_WAYS.types("*").op("vswp", |cpu, i| rearrange(cpu, i, |k, lanes| k ^ lanes), "Swaps two registers."),
    TABLE.does("vtbl", LOOK_UP),
    TABLE.does("vtbx", LOOK_UP_OR_KEEP),
    NEON.types("8 16").forms("Dd[x], Gm").suffix(Suffix::Condition).op(
        "vmov",
        insert_lane,
        "Copies a core register's low bits into one lane.",
    ),
    NEON.types("s8 s16 u8 u16").forms("Gd, Dm[x]").suffix(Suffix::Condition).op(
        "vmov",
        extract_lane,
        "Extends one lane into a core register.",
    ),
];
