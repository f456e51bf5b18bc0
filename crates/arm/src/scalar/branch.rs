//! Branches, calls, jump tables and IT blocks.

use lanestep_machine::Kind;

use super::BASE;
use crate::Features;
use crate::cpu::{Cpu, Event};
use crate::isa::{DataType, Def, Flow, Inst, Reg, Suffix};

const BRANCH: Def = BASE.flow(Flow::Branch);
const CALL: Def = BASE.flow(Flow::Call).forms("label").baseline();
const IF_ZERO: Def =
    BRANCH.also_needs(Features::MOVW).suffix(Suffix::None).forms("@thumb Ln, label").narrow("Ln, label");

pub(super) const DEFS: &[Def] = &[
    BRANCH.forms("label").narrow("label").baseline().op("b", Cpu::branch, "Goes to a label.", ""),
    CALL.op("bl", |cpu, i| call(cpu, i, i.imm as u32), "Calls a function, leaving the return address in lr.", ""),
    CALL.also_needs(Features::V5T).forms("Rm").narrow("Rm").op(
        "blx",
        |cpu, i| call(cpu, i, cpu.r_as(i.m, Kind::Address)),
        "Calls the function whose address is in a register, leaving the return address in lr.",
        "",
    ),
    CALL.also_needs(Features::V5T).op(
        "blx",
        |cpu, i| call(cpu, i, i.imm as u32),
        "Calls a function in the other instruction set, leaving the return address in lr.",
        "",
    ),
    BRANCH.also_needs(Features::V4T).forms("@arm Pm").narrow("Pm").op(
        "bx",
        jump,
        "Goes to the address in a register; with lr, returns.",
        "",
    ),
    BRANCH.also_needs(Features::V8_1M).forms("Ga, Gm, Rn").op(
        "bxaut",
        jump,
        "Goes to the address in the second register. Pointer authentication is off.",
        "",
    ),
    IF_ZERO.op("cbz", |cpu, i| cpu.branch_if(cpu.r(i.n) == 0, i), "Goes to a label if a register is zero.", ""),
    IF_ZERO.op("cbnz", |cpu, i| cpu.branch_if(cpu.r(i.n) != 0, i), "Goes to a label if a register is not zero.", ""),
    BRANCH.forms("@thumb [Pn, Gm]").op(
        "tbb",
        |cpu, i| table(cpu, i, DataType::U8),
        "Skips forward by the number of halfwords in a table of bytes.",
        "",
    ),
    BRANCH.forms("@thumb [Pn, Gm, lsl #1]").op(
        "tbh",
        |cpu, i| table(cpu, i, DataType::U16),
        "Skips forward by the number of halfwords in a table of halfwords.",
        "",
    ),
    BASE.in_thumb_needs(Features::THUMB2).suffix(Suffix::OpensIt).forms("@arm cond").narrow("cond").op(
        "it",
        |_, _| {},
        "Makes up to four instructions conditional: the first and each t on the condition, each e on its opposite.",
        "",
    ),
];

fn call(cpu: &mut Cpu, i: &Inst, address: u32) {
    cpu.set_r_as(Reg::LR, Kind::Address, i.return_address);
    cpu.raise(Event::Call(address));
}

fn jump(cpu: &mut Cpu, i: &Inst) {
    cpu.set_r(Reg::PC, cpu.r_as(i.m, Kind::Address));
}

/// Unlike a literal load, this does not align pc.
fn table(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    let entry = cpu.r_as(i.n, Kind::Address).wrapping_add(cpu.r(i.m) << i.shift_amount);
    cpu.set_r(Reg::PC, i.pc.wrapping_add(2 * cpu.load(entry, ty) as u32));
}
