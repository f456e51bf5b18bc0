//! Runs inline asm that is only a comment.

use lanestep_machine::inline_asm::Remark;

use super::Machine;
use crate::cpu::units::VECTORS;
use crate::inline_asm::unit_name;

impl Machine {
    pub(super) fn remark(&mut self, remark: &Remark) {
        let cpu = &mut self.cpu;
        let before: Vec<u32> = (0..VECTORS + 64).map(|unit| cpu.unit(unit)).collect();
        let read = |unit: u16| before[usize::from(unit)];
        let outcome = remark.run(&mut cpu.world, self.last, 0, &read);
        if let Some(tracer) = cpu.tracer.get_mut() {
            outcome.trace(&mut tracer.trace, &|unit| (unit_name(unit), 0, read(unit)));
        }
        let clobbers = outcome.reading.clobbers.iter().filter(|_| outcome.is_expected);
        cpu.clobber(clobbers.fold(0, |all, unit| all | 1 << unit), cpu.world.steps as u32 | 1 << 31);
        outcome.reading.outputs.iter().zip(&outcome.words).for_each(|(&unit, &word)| cpu.set_unit(unit, word));
    }
}
