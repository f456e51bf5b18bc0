//! The run loop of one wave.

use lanestep_machine::{Coverage, Diagnostic, World};
use lanestep_target::barrier::NamedBarriers;
use lanestep_target::graphics::MAX_OUTPUTS;

use super::watch::Preview;
use super::{Setting, Thread};
use crate::control::Flow;
use crate::instruction::Op;
use crate::launch::Entry;
use crate::valu::Workspace;
use crate::warn::Races;

/// A wave while it runs.
pub(super) struct Runner<'a> {
    pub setting: &'a Setting,
    pub thread: &'a mut Thread,
    pub world: &'a mut World,
    pub races: &'a mut Races,
    pub barriers: &'a mut NamedBarriers,
    /// The wave's number in its workgroup.
    pub number: usize,
    pub preview: Preview,
}

impl<'a> Runner<'a> {
    pub fn new(
        setting: &'a Setting,
        thread: &'a mut Thread,
        world: &'a mut World,
        races: &'a mut Races,
        barriers: &'a mut NamedBarriers,
        number: usize,
    ) -> Self {
        Runner { setting, thread, world, races, barriers, number, preview: Preview::default() }
    }

    /// Takes up to `steps` steps, and fewer if the wave ends or waits at a barrier.
    pub fn run(&mut self, steps: u64, workspace: &mut Workspace) -> Result<(), Diagnostic> {
        let code = &*self.setting.code;
        for _ in 0..steps {
            let Some(index) = self.thread.next.filter(|_| !self.thread.waiting) else { break };
            let instruction = &code.instructions[index];
            if self.world.diagnose {
                self.watch_before(index, instruction);
            }
            let (wave, trace) = (&mut self.thread.wave, self.world.trace.as_deref_mut());
            let (flow, seen) = match &instruction.op {
                Op::Vector(op) => (Flow::Next, op.execute(wave, workspace, trace)),
                Op::Scalar(op) => (Flow::Next, op.execute(wave, trace)),
                Op::Control(op) => (op.execute(wave, trace), 0),
                Op::Matrix(op) => {
                    op.execute(wave, trace);
                    (Flow::Next, 0)
                }
                Op::Memory(op) => {
                    self.world.accessor = index;
                    op.execute(wave, self.world).map_err(|error| error.at(code.line(index)))?;
                    self.report_touches(index, op);
                    (Flow::Next, 0)
                }
                Op::Graphics(_) if self.world.outputs.len() > MAX_OUTPUTS => {
                    let what = format!("more than {MAX_OUTPUTS} exports and writes to images");
                    return Err(Diagnostic::unsupported(code.line(index), what));
                }
                Op::Graphics(op) => {
                    op.execute(wave, self.world, index, &code.background);
                    (Flow::Next, 0)
                }
                Op::Refused(problem) => return Err(Diagnostic::clone(problem)),
            };
            if self.world.diagnose {
                self.watch_after(index, instruction);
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
            Flow::Remark => {
                let setting = self.setting;
                setting.code.layout.remark(index).into_iter().for_each(|remark| self.remark(index, remark));
                index + 1
            }
            Flow::NamedBarrier(op) => {
                self.use_named_barrier(index, op);
                index + 1
            }
            Flow::Goto(target) => target,
            Flow::Branch { taken, target } => {
                let taken = taken.known();
                self.world.coverage.mark_outcome(index, taken);
                if taken { target } else { index + 1 }
            }
            Flow::Barrier { signal, wait } => {
                if signal {
                    self.signal_workgroup();
                }
                self.thread.waiting = wait;
                index + 1
            }
            Flow::Jump { address, link } => return self.jump(index, address.known(), link),
            Flow::End => {
                self.thread.ended_at = Some(index);
                return Ok(None);
            }
            Flow::Trap => return Err(Diagnostic::trap(self.setting.code.line(index))),
        };
        if next == self.setting.plan.end || next == self.setting.code.instructions.len() {
            if matches!(self.setting.plan.entry, Entry::Shader(_)) {
                self.watch_return(index);
            }
            return self.setting.fall_off_end(self.thread.calls.len()).map(|()| None);
        }
        Ok(Some(next))
    }
}
