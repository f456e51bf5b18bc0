//! Logic, moves, constants, addresses and shifts.

use lanestep_machine::Kind;

use super::{BASE, EITHER, operand2};
use crate::cpu::Cpu;
use crate::isa::condition::{C, N, V, Z};
use crate::isa::{Def, Doubleword, Inst, Shift, Shown};

const LOGICAL: Def = EITHER.forms("Rd, Rn, Rm(, lsl/lsr/asr/ror #0..size-1)? | Pd, Rn, #mask");
const SETTING_FLAGS: Def = EITHER.forms("Rd, Rn, (Rm(, lsl/lsr/asr/ror #0..size-1)? | #mask)").setting_flags();
const HALFWORD: Def = EITHER.forms("Rd, #0..65535(, lsl #0..size/16-1:16)?");
const SHIFT: Def = EITHER.forms("Rd, Rn, (#0..size-1 | Rm)");
const BY_REGISTER: Def = EITHER.forms("Rd, Rn, Rm");
const ADDRESS: Def = BASE.forms("Xd, label");
/// The bytes that `adrp` counts in.
const PAGE: u64 = 0x1000;

pub(super) const DEFS: &[Def] = &[
    LOGICAL.op("and", |cpu, i| logic(cpu, i, |n, m| n & m), "Keeps the bits that are set in both sources."),
    LOGICAL.op("bic", |cpu, i| logic(cpu, i, |n, m| n & !m), "Clears the bits that are set in the second source."),
    LOGICAL.op("orr", |cpu, i| logic(cpu, i, |n, m| n | m), "Sets the bits that are set in either source."),
    LOGICAL.op("orn", |cpu, i| logic(cpu, i, |n, m| n | !m), "Sets the bits that are clear in the second source."),
    LOGICAL.op("eor", |cpu, i| logic(cpu, i, |n, m| n ^ m), "Flips the bits that are set in the second source."),
    LOGICAL.op("eon", |cpu, i| logic(cpu, i, |n, m| n ^ !m), "Flips the bits that are clear in the second source."),
    SETTING_FLAGS.op("ands", |cpu, i| logic(cpu, i, |n, m| n & m), "Keeps the bits that are set in both sources."),
    SETTING_FLAGS.op(
        "bics",
        |cpu, i| logic(cpu, i, |n, m| n & !m),
        "Clears the bits that are set in the second source.",
    ),
    SETTING_FLAGS.forms("Rn, (Rm(, lsl/lsr/asr/ror #0..size-1)? | #mask)").op(
        "tst",
        |cpu, i| logic(cpu, i, |n, m| n & m),
        "Tests the bits that both sources have.",
    ),
    EITHER.forms("Rd, Rm | Pd, Pm | Rd, #mov | Pd, #mask").op("mov", copy, "Copies a register or a constant."),
    EITHER.forms("Rd, Rm(, lsl/lsr/asr/ror #0..size-1)?").op(
        "mvn",
        |cpu, i| cpu.set_r(i.d, !operand2(cpu, i)),
        "Copies with every bit flipped.",
    ),
    HALFWORD.op("movz", copy, "Sets one halfword of a register to a constant, and clears the others."),
    HALFWORD.op(
        "movn",
        |cpu, i| cpu.set_r(i.d, !operand2(cpu, i)),
        "Sets one halfword of a register to a flipped constant, and the others to ones.",
    ),
    HALFWORD.op("movk", insert_halfword, "Sets one halfword of a register to a constant, and keeps the others."),
    EITHER.forms("Rd, =value").op("ldr", copy, "Sets a register to any constant or address."),
    ADDRESS.op("adr", |cpu, i| set_address(cpu, i, i.imm as u64), "Puts a label's address in a register."),
    ADDRESS.op(
        "adrp",
        |cpu, i| set_address(cpu, i, i.imm as u64 & !(PAGE - 1)),
        "Puts in a register the address of the 4 KB page that a label is in.",
    ),
    SHIFT.op("lsl", |cpu, i| shift(cpu, i, Shift::Lsl), "Shifts left, bringing in zeros."),
    SHIFT.op("lsr", |cpu, i| shift(cpu, i, Shift::Lsr), "Shifts right, bringing in zeros."),
    SHIFT.op("asr", |cpu, i| shift(cpu, i, Shift::Asr), "Shifts right, bringing in copies of the sign bit."),
    SHIFT.op("ror", |cpu, i| shift(cpu, i, Shift::Ror), "Rotates right."),
    BY_REGISTER.op("lslv", |cpu, i| shift(cpu, i, Shift::Lsl), "Shifts left, bringing in zeros."),
    BY_REGISTER.op("lsrv", |cpu, i| shift(cpu, i, Shift::Lsr), "Shifts right, bringing in zeros."),
    BY_REGISTER.op("asrv", |cpu, i| shift(cpu, i, Shift::Asr), "Shifts right, bringing in copies of the sign bit."),
    BY_REGISTER.op("rorv", |cpu, i| shift(cpu, i, Shift::Ror), "Rotates right."),
];

#[inline]
fn logic(cpu: &mut Cpu, i: &Inst, operation: impl FnOnce(Doubleword, Doubleword) -> Doubleword) {
    let result = operation(cpu.r(i.n), operand2(cpu, i));
    cpu.set_r(i.d, result);
    if i.sets_flags {
        let (negative, zero) = (result.bit(i.shape.bits - 1), result.zero_extend(i.shape.bits).eq(0));
        cpu.set_flags([(N, negative), (Z, zero), (C, false.into()), (V, false.into())]);
    }
}

fn copy(cpu: &mut Cpu, i: &Inst) {
    cpu.set_r(i.d, operand2(cpu, i).stated());
}

fn insert_halfword(cpu: &mut Cpu, i: &Inst) {
    let (old, halfword) = (cpu.r_as(i.d, Kind::Bits), cpu.constant_for(i, i.imm));
    cpu.set_r(i.d, old.with_field(i.amount.into(), 16, halfword).named("insert", [old, halfword]));
}

fn set_address(cpu: &mut Cpu, i: &Inst, address: u64) {
    cpu.set_r_as(i.d, Kind::Address, address.into());
}

/// A register's amount counts modulo the width.
fn shift(cpu: &mut Cpu, i: &Inst, shift: Shift) {
    let n = cpu.r_as(i.n, if shift == Shift::Asr { Kind::Signed } else { Kind::Unsigned });
    let amount = operand2(cpu, i);
    let amount = (amount & u64::from(i.shape.bits - 1)).part_of(amount);
    let shifted = match (shift, i.shape.bits) {
        // At the register's own width, so that its term is the IR's.
        (Shift::Lsl, 32) => (n.cast::<u32>() << amount.cast::<u32>()).cast(),
        (Shift::Lsr, 32) => (n.cast::<u32>() >> amount.cast::<u32>()).cast(),
        (Shift::Asr, 32) => (n.cast::<i32>() >> amount.cast::<u32>()).cast(),
        (_, width) => shift.apply(n, amount, width),
    };
    cpu.set_r(i.d, shifted);
}
