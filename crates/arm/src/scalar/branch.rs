//! Branches, calls, jump tables and IT blocks.

use lanestep_machine::Kind;

use super::BASE;
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Reg, Suffix, Word};

const CALL: Def = BASE.forms("label").baseline();
const IF_ZERO: Def = BASE.also_needs(Features::MOVW).suffix(Suffix::None).forms("@thumb Ln, label").narrow("Ln, label");

pub(super) const DEFS: &[Def] = &[
    BASE.forms("label").narrow("label").baseline().op("b", Cpu::branch, "Goes to a label."),
    CALL.op("bl", call_label, "Calls a function, leaving the return address in lr."),
    CALL.also_needs(Features::V5T).forms("Rm").narrow("Rm").op(
        "blx",
        |cpu, i| call(cpu, i, cpu.r_as(i.m, Kind::Address)),
        "Calls the function whose address is in a register, leaving the return address in lr.",
    ),
    CALL.also_needs(Features::V5T).op(
        "blx",
        call_label,
        "Calls a function in the other instruction set, leaving the return address in lr.",
    ),
    BASE.also_needs(Features::V4T).forms("@arm Pm").narrow("Pm").op(
        "bx",
        jump,
        "Goes to the address in a register; with lr, returns.",
    ),
    BASE.also_needs(Features::V8_1M).forms("Ga, Gm, Rn").op(
        "bxaut",
        jump,
        "Goes to the address in the second register. Pointer authentication is off.",
    ),
    IF_ZERO.op("cbz", |cpu, i| cpu.branch_if(cpu.r(i.n).eq(0), i), "Goes to a label if a register is zero."),
    IF_ZERO.op("cbnz", |cpu, i| cpu.branch_if(cpu.r(i.n).ne(0), i), "Goes to a label if a register is not zero."),
    BASE.forms("@thumb [Pn, Gm]").op(
        "tbb",
        |cpu, i| table(cpu, i, DataType::U8),
        "Skips forward by the number of halfwords in a table of bytes.",
    ),
    BASE.forms("@thumb [Pn, Gm, lsl #1]").op(
        "tbh",
        |cpu, i| table(cpu, i, DataType::U16),
        "Skips forward by the number of halfwords in a table of halfwords.",
    ),
    BASE.in_thumb_needs(Features::THUMB2).suffix(Suffix::OpensIt).forms("@arm cond").narrow("cond").op(
        "it",
        |_, _| {},
        "Makes up to four instructions conditional: the first and each t on the condition, each e on its opposite.",
    ),
];

fn call(cpu: &mut Cpu, i: &Inst, address: Word) {
    cpu.set_r_as(Reg::LR, Kind::Address, i.return_address.into());
    cpu.call(address);
}

fn call_label(cpu: &mut Cpu, i: &Inst) {
    call(cpu, i, Word::new(i.imm as u32));
}

fn jump(cpu: &mut Cpu, i: &Inst) {
    cpu.jump(cpu.r_as(i.m, Kind::Address));
}

/// Unlike a literal load, this does not align pc. It stays in Thumb state.
fn table(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    let entry = cpu.r_as(i.n, Kind::Address) + (cpu.r(i.m) << i.shift_amount);
    cpu.jump((i.pc | 1) + cpu.load(entry, ty).cast::<u32>() * 2);
}
