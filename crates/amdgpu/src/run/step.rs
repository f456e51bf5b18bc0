//! The run loop of one wave.

use lanestep_machine::{Coverage, Diagnostic, World};

use super::{Setting, Thread};
use crate::control::Flow;
use crate::instruction::{Instruction, Op};
use crate::memory::LocalAccess;
use crate::valu::Workspace;
use crate::warn::{self, Races};

/// A wave while it runs.
pub(super) struct Runner<'a> {
    pub setting: &'a Setting,
    pub thread: &'a mut Thread,
    pub world: &'a mut World,
    races: &'a mut Races,
    /// The wave's number in its workgroup.
    number: usize,
    local: Vec<LocalAccess>,
}

impl<'a> Runner<'a> {
    pub fn new(
        setting: &'a Setting,
        thread: &'a mut Thread,
        world: &'a mut World,
        races: &'a mut Races,
        number: usize,
    ) -> Self {
        Runner { setting, thread, world, races, number, local: Vec::new() }
    }

    /// Takes up to `steps` steps, and fewer if the wave ends or waits at a barrier.
    pub fn run(&mut self, steps: u64, workspace: &mut Workspace) -> Result<(), Diagnostic> {
        let code = &*self.setting.code;
        for _ in 0..steps {
            let Some(index) = self.thread.next.filter(|_| !self.thread.waiting) else { break };
            let instruction = &code.instructions[index];
            if self.world.diagnose {
                self.check_operands(index, instruction);
            }
            let (wave, trace) = (&mut self.thread.wave, self.world.trace.as_deref_mut());
            let (flow, seen) = match &instruction.op {
                Op::Vector(op) => (Flow::Next, op.execute(wave, workspace, trace)),
                Op::Scalar(op) => (Flow::Next, op.execute(wave, trace)),
                Op::Control(op) => (op.execute(wave, trace), 0),
                Op::Memory(op) => {
                    op.execute(wave, self.world, &mut self.local).map_err(|error| error.at(code.line(index)))?;
                    (Flow::Next, 0)
                }
                Op::Refused(problem) => return Err(Diagnostic::clone(problem)),
            };
            if self.world.diagnose {
                self.track_memory(index, instruction);
            }
            self.thread.next = self.follow(flow, index)?;
            self.world.coverage.mark(index, Coverage::RAN | seen);
            self.world.steps += 1;
        }
        if self.thread.next.is_none() {
            self.races.end(self.number);
        }
        Ok(())
    }

    /// The instruction after number `index`, or `None` if the wave ends.
    #[inline]
    fn follow(&mut self, flow: Flow, index: usize) -> Result<Option<usize>, Diagnostic> {
        let next = match flow {
            Flow::Next => index + 1,
            Flow::Goto(target) => target,
            Flow::Branch { taken, target } => {
                self.world.coverage.mark_outcome(index, taken);
                if taken { target } else { index + 1 }
            }
            Flow::Barrier { signal, wait } => {
                if signal {
                    self.thread.signals += 1;
                    self.races.signal(self.number, self.thread.signals, self.thread.waits.local_done());
                }
                self.thread.waiting = wait;
                index + 1
            }
            Flow::Jump { address, link } => return self.jump(index, address, link),
            Flow::End => return Ok(None),
            Flow::Trap => return Err(Diagnostic::fault(self.setting.code.line(index), "trap")),
        };
        if next == self.setting.plan.end || next == self.setting.code.instructions.len() {
            return self.setting.fall_off_end(self.thread.calls.len()).map(|()| None);
        }
        Ok(Some(next))
    }

    fn check_operands(&mut self, index: usize, instruction: &Instruction) {
        let (code, Thread { wave, waits, .. }) = (&*self.setting.code, &*self.thread);
        if let Some(early) = waits.too_early(instruction, code.gpu) {
            self.world.warn(index, || early.message(code));
        } else if let Some(registers) = warn::unwritten(instruction, wave, &code.undefined) {
            self.world.warn(index, || format!("{registers} is read, but nothing has written it"));
        }
    }

    fn track_memory(&mut self, index: usize, instruction: &Instruction) {
        let code = &*self.setting.code;
        self.thread.waits.track(index, &instruction.op, code.gpu, self.thread.wave.exec(), self.local.len());
        for access in self.local.drain(..) {
            if let Some(race) = self.races.access(self.number, self.thread.waits.local_issued(), index, access) {
                self.world.warn(index, || race.message(code));
            }
        }
    }
}
