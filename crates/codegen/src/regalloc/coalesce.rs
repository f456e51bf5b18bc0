//! Joins the two ends of a copy into one group wherever no unit of them is live at the same time.

use super::RegisterFile;
use super::liveness::{Liveness, PHYSICAL_UNITS, Ranges};
use crate::code::{Bank, Code, Reg};

/// Virtual registers that are placed as one.
pub(super) struct Group {
    pub bank: Bank,
    /// Where each unit is live. Empty once the group has been joined to another.
    pub units: Vec<Ranges>,
    pub mentions: u32,
    pub confined: bool,
    pub spillable: bool,
    /// First units that would make a copy to or from a physical register idle.
    pub hints: Vec<u32>,
    registers: Vec<usize>,
}

pub(super) struct Groups {
    pub groups: Vec<Group>,
    /// Each virtual register's group, and its first unit in that.
    pub members: Vec<(usize, u32)>,
    /// Where instructions themselves occupy the units of the two real banks.
    pub fixed: [Vec<Ranges>; 2],
}

impl Groups {
    /// Only the first `spillable` virtual registers may be spilled: spilling made the others.
    pub fn new(code: &Code, file: &dyn RegisterFile, spillable: usize) -> Result<Groups, String> {
        let mut liveness = Liveness::new(code)?;
        let alone = |(index, &reg): (usize, &Reg)| Group {
            bank: reg.bank,
            units: liveness.take(reg),
            mentions: 0,
            confined: false,
            spillable: index < spillable,
            hints: Vec::new(),
            registers: vec![index],
        };
        let mut groups = Groups {
            groups: code.registers.iter().enumerate().map(alone).collect(),
            members: (0..code.registers.len()).map(|index| (index, 0)).collect(),
            fixed: [Bank::General, Bank::Vector]
                .map(|bank| liveness.take(Reg::physical(bank, 0, PHYSICAL_UNITS as u32))),
        };
        let copies = || code.instructions().filter_map(|i| i.as_copy()).filter(|(to, from)| to.bank == from.bank);
        copies().for_each(|(to, from)| groups.join(to, from, file));
        for (reg, other) in copies().flat_map(|(to, from)| [(to, from), (from, to)]) {
            if let (Some((group, at)), None) = (groups.find(reg), other.number) {
                groups.groups[group].hints.extend(other.first.checked_sub(at));
            }
        }
        for &(reg, _) in code.instructions().flat_map(|instruction| &instruction.operands) {
            if let Some((group, _)) = groups.find(reg) {
                groups.groups[group].mentions += 1;
                groups.groups[group].confined |= file.confines(reg);
            }
        }
        Ok(groups)
    }

    /// The group of a virtual register, and where in it `reg` starts.
    pub fn find(&self, reg: Reg) -> Option<(usize, u32)> {
        let (group, at) = self.members[reg.number? as usize];
        Some((group, at + reg.first))
    }

    fn join(&mut self, a: Reg, b: Reg, file: &dyn RegisterFile) {
        let (Some(mut outer), Some(mut inner)) = (self.find(a), self.find(b)) else { return };
        let size = |group: usize| (self.groups[group].units.len(), self.groups[group].registers.len());
        if size(outer.0) < size(inner.0) {
            std::mem::swap(&mut outer, &mut inner);
        }
        let Some(at) = outer.1.checked_sub(inner.1).filter(|_| outer.0 != inner.0) else { return };
        let (host, guest) = (&self.groups[outer.0], &self.groups[inner.0]);
        let fits = at as usize + guest.units.len() <= host.units.len()
            && at % file.alignment(guest.bank, guest.units.len() as u32) == 0
            && host.units[at as usize..].iter().zip(&guest.units).all(|(a, b)| disjoint(a, b));
        if !fits {
            return;
        }
        let guest = &mut self.groups[inner.0];
        let (units, registers) = (std::mem::take(&mut guest.units), std::mem::take(&mut guest.registers));
        let host = &mut self.groups[outer.0];
        for (ranges, added) in host.units[at as usize..].iter_mut().zip(units) {
            added.into_iter().for_each(|range| ranges.insert(ranges.partition_point(|other| *other < range), range));
        }
        registers.iter().for_each(|&register| self.members[register] = (outer.0, self.members[register].1 + at));
        host.registers.extend(registers);
    }
}

fn disjoint(a: &Ranges, b: &Ranges) -> bool {
    b.iter().all(|&(start, end)| a.get(a.partition_point(|range| range.1 <= start)).is_none_or(|next| next.0 >= end))
}
