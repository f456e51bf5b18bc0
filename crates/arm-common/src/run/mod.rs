//! The run loop, and both sides of a call.

mod caller;
mod calls;
mod entry;
mod processor;
mod remark;
mod transfer;
mod watch;

use std::rc::Rc;

use lanestep_machine::{Coverage, Diagnostic, Executor, Finish, Position, Stack, Stop, World};
use lanestep_target::Address;

pub use self::caller::AnyCaller;
use self::calls::Frame;
use self::entry::Contract;
pub use self::entry::Interfaces;
pub use self::processor::{Executable, Jump, Keeping, Processor, Rules};
use crate::Event;

pub struct Machine<C: Executable> {
    code: Rc<C>,
    rules: Rules,
    contract: Rc<Contract<C::Cpu>>,
    cpu: C::Cpu,
    /// The function under test, then each call that has not returned.
    frames: Vec<Frame>,
    /// The instruction that ran last.
    last: usize,
    /// The stack pointer before that instruction, while accesses are watched.
    settled_sp: u64,
    /// How many bytes the runtime's memory routines may still move.
    byte_budget: u64,
    ended: Option<Stop>,
}

impl<C: Executable> Machine<C> {
    /// Runs until `steps` are used up or an instruction needs attention, and says how many completed, and which.
    #[inline]
    fn run_freely<const WATCHED: bool>(&mut self, steps: u64) -> (u64, bool) {
        let (cpu, insts) = (&mut self.cpu, self.code.insts());
        let mut index = self.last;
        let mut done = 0;
        while done < steps
            && let Some(inst) = insts.get(cpu.next)
        {
            index = cpu.next;
            cpu.execute(inst, index + 1);
            let outcomes = cpu.outcomes.take();
            cpu.world.coverage.mark(index, Coverage::RAN | outcomes);
            let has_news = WATCHED && (!cpu.touches.get_mut().is_empty() || cpu.stack_pointer() != self.settled_sp);
            if has_news || cpu.event.get().is_some() || cpu.notice.get().is_some() {
                self.last = index;
                return (done, true);
            }
            done += 1;
        }
        self.last = index;
        (done, false)
    }

    /// Finishes the step of an instruction that needs attention.
    fn attend(&mut self) -> Result<(), Diagnostic> {
        let line = self.line();
        if !matches!(self.cpu.event.get(), Some(Event::Memory(_))) {
            self.report_step();
        }
        match self.cpu.event.take() {
            None => {}
            Some(Event::Jump(address)) => self.jump(address.into(), false)?,
            Some(Event::Call(address)) => self.call(address.into())?,
            Some(Event::Memory(error)) => return Err(error.at(line)),
            Some(Event::Trap) => return Err(Diagnostic::trap(line)),
            Some(Event::Undecoded) if let Some(remark) = Rc::clone(&self.code).layout().remark(self.last) => {
                self.remark(remark);
            }
            Some(Event::Undecoded) if self.code.run_guarded(&mut self.cpu, self.last) => {}
            Some(Event::Undecoded) => {
                let problem = self.code.problem(self.last).cloned();
                problem.or_else(|| self.code.layout().runs_into_data(self.last)).map_or(Ok(()), Err)?;
            }
        }
        if let Some(Event::Memory(error)) = self.cpu.event.take() {
            return Err(error.at(line));
        }
        // A callee that has no asm is part of the same step.
        self.report_step();
        self.cpu.world.steps += 1;
        Ok(())
    }

    fn line(&self) -> u32 {
        self.code.layout().statements.get(self.last).map_or(0, |statement| statement.line)
    }

    fn is_past_end(&self) -> bool {
        self.cpu.next >= self.code.insts().len()
    }

    fn run_untraced(&mut self, steps: u64) {
        let limit = self.cpu.world.steps.saturating_add(steps);
        while self.ended.is_none() {
            if self.is_past_end() {
                let ran_off = Diagnostic::fault(self.line(), "the asm runs past its last instruction");
                self.ended = Some(if self.contract.is_bare() { Stop::Finished } else { Stop::Failed(ran_off) });
            } else if self.cpu.world.steps == limit {
                break;
            } else {
                let left = limit - self.cpu.world.steps;
                let (done, needs_attention) =
                    if self.cpu.watched { self.run_freely::<true>(left) } else { self.run_freely::<false>(left) };
                self.cpu.world.steps += done;
                if needs_attention && let Err(problem) = self.attend() {
                    self.cpu.next = self.last;
                    self.ended = Some(Stop::Failed(problem));
                }
            }
        }
    }

    fn run_traced(&mut self) {
        if !self.is_past_end() && self.code.problem(self.cpu.next).is_none() {
            self.cpu.tracer.replace(Some(Box::default()));
        }
        self.run_untraced(1);
        if let Some(tracer) = self.cpu.tracer.take() {
            self.cpu.world.trace = Some(Box::new(tracer.trace));
        }
    }
}

impl<C: Executable> Executor for Machine<C> {
    fn run(&mut self, steps: u64) -> Stop {
        let traced = self.cpu.world.trace.is_some();
        self.cpu.observed = traced || self.cpu.world.diagnose;
        self.cpu.watched = self.cpu.world.diagnose || self.cpu.world.referee.is_some();
        if traced && steps > 0 {
            self.run_traced();
        }
        self.run_untraced(steps.saturating_sub(traced.into()));
        self.ended.clone().unwrap_or(Stop::Paused)
    }

    fn world(&self) -> &World {
        &self.cpu.world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.cpu.world
    }

    fn clone_box(&self) -> Box<dyn Executor> {
        Box::new(Self {
            code: Rc::clone(&self.code),
            contract: Rc::clone(&self.contract),
            cpu: self.cpu.clone(),
            frames: self.frames.clone(),
            ended: self.ended.clone(),
            ..*self
        })
    }

    fn footprint(&self) -> usize {
        size_of::<Self>() + self.frames.len() * size_of::<Frame>()
    }

    fn position(&self, _: u32) -> Option<Position> {
        let position = Position { instruction: self.cpu.next, depth: self.frames.len() as u32 - 1 };
        (self.ended != Some(Stop::Finished) && !self.is_past_end()).then_some(position)
    }

    fn unit(&self, _: u32, unit: u16, _: u32) -> u32 {
        self.cpu.unit(unit)
    }

    fn is_junk(&self, _: u32, unit: u16, _: u32) -> bool {
        self.cpu.is_junk(unit)
    }

    fn stack(&self, _: u32, _: u32) -> Stack {
        let value = self.cpu.stack_pointer();
        let frames = self.frames.iter().map(|frame| (frame.entry, Address::global(frame.sp))).collect();
        Stack { register: "sp", value, scale: 1, pointer: Address::global(value), frames, grows_down: true }
    }

    fn is_frame(&self, address: Address) -> bool {
        self.contract.is_frame(address)
    }

    fn missing_order(&self, ordered: &lanestep_machine::Ordered<'_>) -> Option<String> {
        self.code.missing_order(ordered)
    }

    fn finish(&self) -> Finish {
        self.contract.finish(&self.cpu, self.line())
    }
}
