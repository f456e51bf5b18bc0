//! Register allocation: a linear scan over 32-bit units, so that tuples and overlapping registers need no special case.
//!
//! A round finds where each unit is live, joins registers that copies connect into *groups*, and places the groups in
//! order of their start. Groups that find no room move to spill slots, which are one more bank, and the round is
//! repeated. The result is checked by a method that shares nothing with this one.

mod checker;
mod coalesce;
mod liveness;
mod scan;
mod spill;

use crate::code::{Bank, Code, Reg};

/// The registers that a function may use.
pub(crate) trait RegisterFile {
    /// The units to hand out, best first. `confined` says that some mention [confines](Self::confines) the register.
    fn order(&self, bank: Bank, confined: bool) -> Vec<u32>;

    /// Whether an instruction that names these units of a register leaves it only a part of its bank.
    fn confines(&self, mention: Reg) -> bool {
        mention.width == 1
    }

    /// What the first unit of a spill slot this wide must be a multiple of.
    fn slot_alignment(&self, _width: u32) -> u32 {
        1
    }

    /// What the first unit of a register this wide must be a multiple of.
    fn alignment(&self, bank: Bank, width: u32) -> u32;
}

/// Replaces every virtual register by a physical one or a spill slot, and drops the copies that this makes idle.
pub(crate) fn allocate(code: &mut Code, file: &dyn RegisterFile) -> Result<(), String> {
    let spillable = code.registers.len();
    let locations = loop {
        let groups = coalesce::Groups::new(code, file, spillable)?;
        let placement = scan::place(&groups, file)?;
        if placement.iter().all(Option::is_some) {
            break groups.members.iter().map(|&(group, at)| placement[group].unwrap_or(0) + at).collect::<Vec<_>>();
        }
        spill::rewrite(code, &groups, &placement);
    };
    let locate = |reg: Reg| match reg.number {
        Some(number) => Reg::physical(reg.bank, locations[number as usize] + reg.first, reg.width),
        None => reg,
    };
    checker::check(code, &locate)?;
    for block in &mut code.blocks {
        block.instructions.retain_mut(|instruction| {
            instruction.operands.iter_mut().for_each(|(reg, _)| *reg = locate(*reg));
            instruction.as_copy().is_none_or(|(to, from)| to != from)
        });
    }
    Ok(())
}
