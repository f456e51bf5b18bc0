//! Branches, calls and returns. Pointer authentication is off, so those that authenticate are the plain ones.

use lanestep_machine::Kind;

use super::{BASE, EITHER};
use crate::Features;
use crate::code::SIZE;
use crate::cpu::Cpu;
use crate::isa::{Def, Doubleword, Flag, Inst, Reg};

const TO_LABEL: Def = BASE.forms("label");
const IF_ZERO: Def = EITHER.forms("Rn, label");
const IF_BIT: Def = EITHER.forms("Rn, #0..size-1, label");
const AUTHENTICATED: Def = BASE.also_needs(Features::PAUTH);

pub(super) const DEFS: &[Def] = &[
    TO_LABEL.op("b", Cpu::branch, "Goes to a label."),
    TO_LABEL.op(
        "b.{cond} b{cond} bc.{cond}",
        |cpu, i| cpu.branch_if(cpu.test(i.test), i),
        "Goes to a label if the condition holds.",
    ),
    IF_ZERO.op("cbz", |cpu, i| cpu.branch_if(cpu.r(i.n).eq(0), i), "Goes to a label if a register is zero."),
    IF_ZERO.op("cbnz", |cpu, i| cpu.branch_if(cpu.r(i.n).ne(0), i), "Goes to a label if a register is not zero."),
    IF_BIT.op("tbz", |cpu, i| cpu.branch_if(!tested_bit(cpu, i), i), "Goes to a label if a register's bit is clear."),
    IF_BIT.op("tbnz", |cpu, i| cpu.branch_if(tested_bit(cpu, i), i), "Goes to a label if a register's bit is set."),
    TO_LABEL.op(
        "bl",
        |cpu, i| call(cpu, i, (i.imm as u64).into()),
        "Calls a function, leaving the return address in x30.",
    ),
    BASE.forms("Xn").op("blr", call_register, "Calls the address in a register, leaving the return address in x30."),
    BASE.forms("Xn").op("br", jump, "Goes to the address in a register."),
    BASE.forms("(Xn)?").op("ret", jump, "Returns to the address in x30, or in the register that it names."),
    AUTHENTICATED.op("retaa retab", jump, "Returns to the address in x30. Pointer authentication is off."),
    AUTHENTICATED.forms("Xn, Am").op("braa brab", jump, "Goes to an address. Pointer authentication is off."),
    AUTHENTICATED.forms("Xn").op("braaz brabz", jump, "Goes to an address. Pointer authentication is off."),
    AUTHENTICATED.forms("Xn, Am").op("blraa blrab", call_register, "Calls an address. Pointer authentication is off."),
    AUTHENTICATED.forms("Xn").op("blraaz blrabz", call_register, "Calls an address. Pointer authentication is off."),
];

fn tested_bit(cpu: &Cpu, i: &Inst) -> Flag {
    cpu.r_as(i.n, Kind::Bits).bit(i.imm2 as u32)
}

fn call(cpu: &mut Cpu, i: &Inst, address: Doubleword) {
    cpu.set_r_as(Reg::LR, Kind::Address, (i.pc + u64::from(SIZE)).into());
    cpu.call(address);
}

fn call_register(cpu: &mut Cpu, i: &Inst) {
    call(cpu, i, cpu.r_as(i.n, Kind::Address));
}

fn jump(cpu: &mut Cpu, i: &Inst) {
    cpu.jump(cpu.r_as(if i.n.is_present() { i.n } else { Reg::LR }, Kind::Address));
}
