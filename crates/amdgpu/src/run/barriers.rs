//! What a wave's step does to the barriers of its workgroup.

use lanestep_machine::{Format, junk};
use lanestep_target::barrier::BarrierOp;

use super::Thread;
use super::step::Runner;
use crate::control::{self, Counter, Verb};
use crate::instruction::Op;
use crate::launch::Entry;
use crate::register::{Registers, SCC};
use crate::scalar::Step;

/// Past this many, a run's operations on named barriers are no longer listed.
const MOST_LISTED: usize = 1 << 20;

impl Runner<'_> {
    pub(super) fn signal_workgroup(&mut self) {
        self.thread.signals += 1;
        let Thread { signals, waits, .. } = &*self.thread;
        self.races.signal(self.number, *signals, waits.issued(), waits.done(Counter::Local));
    }

    pub(super) fn use_named_barrier(&mut self, index: usize, op: Option<BarrierOp>) {
        let setting = self.setting;
        let Op::Control(control::Op::NamedBarrier(instruction)) = &setting.code.instructions[index].op else { return };
        if let Some(register) = instruction.unknown {
            // Every wave gets the same, so that waves which store it do not race where the IR's do not.
            let junk = junk::register(self.world.seed, index as u32, 0);
            let (value, format) = if register.first == SCC { (junk & 1, Format::FLAG) } else { (junk, Format::WORD) };
            let mut step = Step { wave: &mut self.thread.wave, trace: self.world.trace.as_deref_mut() };
            step.write_constant(register, value.into(), format);
        }
        if instruction.verb == Verb::SignalIsFirst {
            let is_first = !self.races.has_signal_beyond(self.thread.signals);
            let mut step = Step { wave: &mut self.thread.wave, trace: self.world.trace.as_deref_mut() };
            step.write_constant(Registers::scalar(SCC, 1), is_first.into(), Format::FLAG);
            self.signal_workgroup();
        }
        let Some(op) = op else { return };
        if self.world.referee.is_some() && self.world.barriers.len() < MOST_LISTED {
            let wave = setting.grid.wave_of(self.thread.wave.first_item);
            self.world.barriers.push((wave, op, self.world.moment(index)));
        }
        if matches!(op, BarrierOp::Signal { .. } | BarrierOp::Leave) {
            self.races.publish(self.number, self.thread.waits.issued(), self.thread.waits.done(Counter::Local));
        }
        // Only a kernel has the other waves that a wait needs.
        if op == BarrierOp::Wait && matches!(setting.plan.entry, Entry::Kernel { .. }) {
            (self.thread.waiting, self.thread.named_wait) = (true, Some(index));
        } else {
            self.barriers.apply(self.number, op);
        }
    }
}
