//! Where each unit of each register is live.
//!
//! Instruction `n` reads at position `2n` and writes at `2n + 1`, so a result can take the place of a dying input.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::code::{Bank, Code, Reg, Role};

/// Half-open stretches of positions, sorted and disjoint.
pub(super) type Ranges = Vec<(u32, u32)>;

/// No bank of real registers has more units than this.
pub(super) const PHYSICAL_UNITS: usize = 256;

/// The most pairs of a unit and a block at whose end it is live. The allocator's work grows with them.
const LIVE_OUT_LIMIT: usize = 250_000;

pub(super) struct Liveness {
    /// The general bank's units, the vector bank's, then those of each virtual register.
    ranges: Vec<Ranges>,
    starts: Vec<usize>,
}

impl Liveness {
    pub fn new(code: &Code) -> Result<Liveness, String> {
        let (mut starts, mut total) = (Vec::new(), 2 * PHYSICAL_UNITS);
        for reg in &code.registers {
            starts.push(total);
            total += reg.width as usize;
        }
        let mut liveness = Liveness { ranges: vec![Vec::new(); total], starts };
        let live_out = liveness.live_out(code)?;
        liveness.build_ranges(code, &live_out);
        Ok(liveness)
    }

    pub fn take(&mut self, reg: Reg) -> Vec<Ranges> {
        self.units(reg).map(|unit| std::mem::take(&mut self.ranges[unit])).collect()
    }

    fn units(&self, reg: Reg) -> std::ops::Range<usize> {
        let start = reg.number.map_or(reg.bank as usize * PHYSICAL_UNITS, |number| self.starts[number as usize]);
        start + reg.first as usize..start + reg.units().end as usize
    }

    /// Walks back from each use that its own block does not define.
    fn live_out(&self, code: &Code) -> Result<Vec<Vec<usize>>, String> {
        let mut predecessors = vec![Vec::new(); code.blocks.len()];
        let (mut defined, mut pending) = (FxHashSet::default(), Vec::new());
        for (index, block) in code.blocks.iter().enumerate() {
            block.successors.iter().for_each(|&next| predecessors[next].push((index, false)));
            block.lane_successors.iter().for_each(|&next| predecessors[next].push((index, true)));
            for instruction in &block.instructions {
                for &(reg, _) in instruction.operands.iter().filter(|(_, role)| role.reads()) {
                    let per_lane = matches!(reg.bank, Bank::Vector | Bank::VectorSpill);
                    let exposed = self.units(reg).filter(|&unit| !defined.contains(&(unit, index)));
                    pending.extend(exposed.map(|unit| (unit, index, per_lane)));
                }
                for &(reg, _) in instruction.operands.iter().filter(|(_, role)| role.writes()) {
                    defined.extend(self.units(reg).map(|unit| (unit, index)));
                }
            }
        }
        let (mut live_out, mut seen) = (vec![Vec::new(); code.blocks.len()], FxHashSet::default());
        while let Some((unit, block, per_lane)) = pending.pop() {
            if seen.len() > LIVE_OUT_LIMIT {
                return Err("this many values that are live across this many blocks".into());
            }
            for &(before, lane_edge) in &predecessors[block] {
                if (per_lane || !lane_edge) && seen.insert((unit, before)) {
                    live_out[before].push(unit);
                    if !defined.contains(&(unit, before)) {
                        pending.push((unit, before, per_lane));
                    }
                }
            }
        }
        Ok(live_out)
    }

    fn build_ranges(&mut self, code: &Code, live_out: &[Vec<usize>]) {
        let mut position = 2 * code.instructions().count() as u32;
        for (block, live_out) in code.blocks.iter().zip(live_out).rev() {
            let mut live_until: FxHashMap<usize, u32> = live_out.iter().map(|&unit| (unit, position)).collect();
            for instruction in block.instructions.iter().rev() {
                position -= 2;
                for &(reg, role) in instruction.operands.iter().filter(|(_, role)| role.writes()) {
                    for unit in self.units(reg) {
                        let end = live_until.remove(&unit).unwrap_or(position + 2);
                        self.prepend(unit, position + u32::from(role != Role::EarlyWrite), end);
                    }
                }
                for &(reg, _) in instruction.operands.iter().filter(|(_, role)| role.reads()) {
                    for unit in self.units(reg) {
                        live_until.entry(unit).or_insert(position + 1);
                    }
                }
            }
            live_until.into_iter().for_each(|(unit, end)| self.prepend(unit, position, end));
        }
        self.ranges.iter_mut().for_each(|ranges| ranges.reverse());
    }

    fn prepend(&mut self, unit: usize, start: u32, end: u32) {
        match self.ranges[unit].last_mut() {
            Some(next) if next.0 <= end => next.0 = next.0.min(start),
            _ if start < end => self.ranges[unit].push((start, end)),
            _ => {}
        }
    }
}
