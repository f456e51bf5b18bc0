//! Moves groups to spill slots: each instruction that names one gets a short-lived register in its place.

use super::coalesce::Groups;
use crate::code::{Bank, Code, Instruction, Reg};
use crate::graph::Origin;

pub(super) fn rewrite(code: &mut Code, groups: &Groups, placement: &[Option<u32>]) {
    let slots: Vec<Option<Reg>> = (groups.groups.iter().zip(placement))
        .map(|(group, place)| {
            let bank = if group.bank == Bank::General { Bank::GeneralSpill } else { Bank::VectorSpill };
            place.is_none().then(|| code.new_register(bank, group.units.len() as u32))
        })
        .collect();
    let in_slot = |reg: Reg| groups.find(reg).and_then(|(group, at)| Some(slots[group]?.part(at, reg.width)));
    for index in 0..code.blocks.len() {
        let mut rewritten = Vec::new();
        for mut instruction in std::mem::take(&mut code.blocks[index].instructions) {
            instruction.operands.iter_mut().for_each(|(reg, _)| *reg = in_slot(*reg).unwrap_or(*reg));
            match instruction.as_copy() {
                Some((to, from)) if to == from => {}
                Some((to, from)) if to.bank != from.bank => rewritten.push(instruction),
                _ => through_registers(code, instruction, &mut rewritten),
            }
        }
        code.blocks[index].instructions = rewritten;
    }
}

fn through_registers(code: &mut Code, mut instruction: Instruction, rewritten: &mut Vec<Instruction>) {
    let origin = |rule| Origin { rule, ..instruction.origin };
    let (reload, spill) = (origin("reload"), origin("spill"));
    let (mut stand_ins, mut spills) = (Vec::<(Option<u32>, Reg)>::new(), Vec::new());
    for (slot, role) in instruction.operands.iter_mut().filter(|(reg, _)| reg.bank.is_spill()) {
        let known = stand_ins.iter().find(|(number, _)| *number == slot.number).map(|&(_, whole)| whole);
        let whole = known.unwrap_or_else(|| {
            let bank = if slot.bank == Bank::GeneralSpill { Bank::General } else { Bank::Vector };
            code.new_register(bank, code.registers[slot.number.unwrap_or(0) as usize].width)
        });
        stand_ins.push((slot.number, whole));
        let reg = whole.part(slot.first, slot.width);
        if role.reads() {
            rewritten.push(Instruction::copy(reg, *slot, reload));
        }
        if role.writes() {
            spills.push(Instruction::copy(*slot, reg, spill));
        }
        *slot = reg;
    }
    rewritten.push(instruction);
    rewritten.extend(spills);
}
