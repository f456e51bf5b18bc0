//! Runs inline asm that is only a comment.

use lanestep_machine::inline_asm::Remark;

use super::step::Runner;
use crate::launch::Entry;
use crate::register::Registers;
use crate::wave::lanes;

impl Runner<'_> {
    pub(super) fn remark(&mut self, index: usize, remark: &Remark) {
        let (wave, world, setting) = (&mut self.thread.wave, &mut *self.world, self.setting);
        // A shader's helpers do not run it in the IR.
        let is_shader = matches!(setting.plan.entry, Entry::Shader(_));
        let on = wave.exec() & if is_shader { setting.grid.active_lanes } else { u64::MAX };
        let run = |lane: usize| {
            let read = |unit| wave.value(Registers::of_unit(unit), lane) as u32;
            let outcome = remark.run(world, index, wave.first_item + lane as u32, &read);
            if let Some(trace) = &mut world.trace {
                let thread = |unit| if Registers::of_unit(unit).vector { lane as u8 } else { 0 };
                outcome.trace(trace, &|unit| (Registers::of_unit(unit).to_string(), thread(unit), read(unit)));
            }
            (lane, outcome)
        };
        let outcomes: Vec<_> = lanes(on).map(run).collect();
        // llc puts an entry point's scratch descriptor where it likes, whatever is clobbered.
        let keeps_sgprs = !matches!(setting.plan.entry, Entry::Function(_)) && !wave.gpu.flat_scratch;
        for (_, outcome) in outcomes.iter().take(1).filter(|(_, outcome)| outcome.is_expected) {
            let clobbered = outcome.reading.clobbers.iter().map(|&unit| Registers::of_unit(unit));
            for register in clobbered.filter(|register| register.vector || !keeps_sgprs) {
                wave.spoil(register, world.seed ^ world.steps.wrapping_add(1) << 32, on);
            }
        }
        for (lane, outcome) in outcomes.iter().rev() {
            for (&unit, &word) in outcome.reading.outputs.iter().zip(&outcome.words) {
                wave.set_value(Registers::of_unit(unit), *lane, word.into());
            }
        }
    }
}
