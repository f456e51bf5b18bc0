//! Keeps each wave's timeline, by which its atomic accesses and fences are judged afterwards.

use super::Thread;
use super::step::Runner;
use crate::control::{self, Counter};
use crate::gpu::GFX10;
use crate::instruction::Op;
use crate::program::Code;
use crate::warn::Issued;

impl Thread {
    /// Since gfx10 stores have a counter of their own, and need not be waited for at a call or a return.
    pub(super) fn inherit_stores(&mut self, after: u64, code: &Code) {
        if code.background.orders_memory && code.gpu.is(GFX10.onward()) {
            self.waits.inherit_stores();
            self.timeline.add_access(Issued {
                after,
                number: self.waits.issued(),
                counter: Counter::Store,
                instruction: None,
                is_pinned: true,
                may_acquire: false,
            });
        }
    }

    /// A call, at `step`, of a function that has no asm.
    pub(super) fn pass_call(&mut self, step: u64, code: &Code) {
        self.waits.pass_call();
        if code.background.orders_memory {
            self.timeline.add_wait(step, |counter| self.waits.done(counter));
        }
        self.inherit_stores(step + 1, code);
    }
}

impl Runner<'_> {
    pub(super) fn add_to_timeline(&mut self, index: usize, op: &Op) {
        let (code, step, Thread { waits, timeline, .. }) = (&*self.setting.code, self.world.steps, &mut *self.thread);
        match *op {
            Op::Memory(ref op) if !op.is_scalar() => {
                let seen = self.preview.seen;
                let counters = [(op.counter().on(code.gpu), seen.other), (Counter::Local, seen.local)];
                for (counter, _) in counters.into_iter().filter(|(_, is_seen)| *is_seen) {
                    timeline.add_access(Issued {
                        after: step + 1,
                        number: waits.issued(),
                        counter,
                        instruction: Some(index as u32),
                        is_pinned: op.is_write() || counter == Counter::Local,
                        may_acquire: op.is_atomic() || !op.is_write() && code.background.has_atomic_loads,
                    });
                }
            }
            Op::Control(control::Op::Wait(_)) => timeline.add_wait(step, |counter| waits.done(counter)),
            Op::Control(control::Op::Cache(_)) => timeline.add_cache_operation(step, code.caching[index]),
            // The IR's event for a barrier that it splits is the wait.
            Op::Control(control::Op::Barrier { wait: false, .. }) if code.background.splits_barriers => {}
            Op::Control(control::Op::Barrier { signal, .. }) => {
                timeline.add_barrier(step, signal || code.background.splits_barriers);
            }
            _ => {}
        }
    }
}
