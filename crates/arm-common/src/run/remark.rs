//! Runs inline asm that is only a comment.

use lanestep_machine::inline_asm::Remark;

use super::{Executable, Machine, Processor};

impl<C: Executable> Machine<C> {
    pub(super) fn remark(&mut self, remark: &Remark) {
        let cpu = &mut self.cpu;
        let before: Vec<u32> = (0..C::Cpu::UNIT_COUNT).map(|unit| cpu.unit(unit)).collect();
        let read = |unit: u16| before[usize::from(unit)];
        let outcome = remark.run(&mut cpu.world, self.last, 0, &read);
        if let Some(tracer) = cpu.tracer.get_mut() {
            outcome.trace(&mut tracer.trace, &|unit| (C::Cpu::unit_name(unit), 0, read(unit)));
        }
        if outcome.is_expected {
            cpu.spoil_now(&outcome.reading.clobbers);
        }
        outcome.reading.outputs.iter().zip(&outcome.words).for_each(|(&unit, &word)| cpu.set_unit(unit, word));
    }
}
