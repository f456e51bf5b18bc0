//! The run loop.

mod calls;
pub(crate) mod entry;
mod transfer;

use std::rc::Rc;

use lanestep_machine::{Coverage, Diagnostic, Executor, Finish, Place, Position, Stack, Stop, World};
use lanestep_target::{Address, Space, address};

use self::calls::Frame;
use self::entry::Contract;
use crate::cpu::{Cpu, Event, Notice, Tracer, units};
use crate::isa::{Condition, Inst, Reg};
use crate::program::Code;

#[derive(Clone)]
pub(crate) struct Machine {
    code: Rc<Code>,
    contract: Rc<Contract>,
    cpu: Cpu,
    /// The function under test, then each call that has not returned.
    frames: Vec<Frame>,
    /// The instruction that ran last.
    last: usize,
    /// How many bytes the runtime's memory routines may still move.
    byte_budget: u32,
    ended: Option<Stop>,
}

impl Machine {
    /// Runs until `steps` are used up or an instruction needs attention, and returns how many completed.
    #[inline]
    fn run_freely(&mut self, steps: u64) -> u64 {
        let (cpu, insts) = (&mut self.cpu, &self.code.insts[..]);
        let mut index = self.last;
        let mut done = 0;
        while done < steps
            && let Some(inst) = insts.get(cpu.next)
        {
            index = cpu.next;
            cpu.enter(inst, index + 1);
            if !inst.is_guarded {
                (inst.run)(cpu, inst);
            } else if inst.condition == Condition::Always {
                cpu.run_predicated(inst);
            } else if cpu.test(inst.condition) {
                cpu.share_reads();
                (inst.run)(cpu, inst);
            }
            cpu.world.coverage.mark(index, Coverage::RAN | cpu.outcomes.take());
            if cpu.event.get().is_some() || cpu.notice.get().is_some() {
                break;
            }
            done += 1;
        }
        self.last = index;
        done
    }

    /// Finishes the step of an instruction that left an event or a notice.
    fn attend(&mut self) -> Result<(), Diagnostic> {
        let line = self.line();
        match self.cpu.event.take() {
            None => {}
            Some(Event::Jump(address)) => self.jump(address)?,
            Some(Event::Call(address)) => self.call(address)?,
            Some(Event::Memory(error)) => return Err(error.at(line)),
            Some(Event::Trap) => return Err(Diagnostic::fault(line, "trap")),
            Some(Event::Undecoded) => self.code.entries[self.last].as_ref().map(drop).map_err(|why| (**why).clone())?,
        }
        if let Some(Event::Memory(error)) = self.cpu.event.take() {
            return Err(error.at(line));
        }
        if let Some(notice) = self.cpu.notice.take() {
            self.warn(notice);
        }
        self.cpu.world.steps += 1;
        Ok(())
    }

    fn warn(&mut self, notice: Notice) {
        // Alignment depends on the input and costs nothing to watch, so every run reports it.
        let is_wanted = self.cpu.world.diagnose || matches!(notice, Notice::Misaligned { .. });
        if !is_wanted
            || matches!(notice, Notice::JunkRegister(register) if only_saves(&self.code.insts[self.last], register))
        {
            return;
        }
        self.cpu.world.warn(self.last, || match notice {
            Notice::JunkRegister(register) => format!("{register} is used, but nothing has written it"),
            Notice::JunkFlags => "the flags are used, but nothing has set them".to_owned(),
            Notice::Misaligned { address, align } => {
                format!("the address {address:#x} is not aligned to the {align} bytes that this access needs")
            }
        });
    }

    fn line(&self) -> u32 {
        self.code.layout.statements.get(self.last).map_or(0, |statement| statement.line)
    }

    fn run_untraced(&mut self, steps: u64) {
        let limit = self.cpu.world.steps.saturating_add(steps);
        while self.ended.is_none() {
            if self.cpu.next >= self.code.insts.len() {
                let ran_off = Diagnostic::fault(self.line(), "the asm runs past its last instruction");
                self.ended = Some(if self.contract.is_bare() { Stop::Finished } else { Stop::Failed(ran_off) });
            } else if self.cpu.world.steps == limit {
                break;
            } else {
                self.cpu.world.steps += self.run_freely(limit - self.cpu.world.steps);
                if (self.cpu.event.get().is_some() || self.cpu.notice.get().is_some())
                    && let Err(problem) = self.attend()
                {
                    self.cpu.next = self.last;
                    self.ended = Some(Stop::Failed(problem));
                }
            }
        }
    }

    fn run_traced(&mut self) {
        if let Some(Ok(entry)) = self.code.entries.get(self.cpu.next) {
            let tracer = Tracer::new(self.code.insts[self.cpu.next], Some(entry.formula()));
            self.cpu.tracer.replace(Some(Box::new(tracer)));
        }
        self.run_untraced(1);
        if let Some(tracer) = self.cpu.tracer.take() {
            self.cpu.world.trace = Some(Box::new(tracer.trace));
        }
    }
}

/// Whether an instruction only puts a register aside: on the stack or, as Thumb-1 must for r8 to r11, in a low one.
fn only_saves(inst: &Inst, register: Reg) -> bool {
    let stores = inst.n == Reg::SP && [inst.d, inst.e].contains(&register);
    let lowers = inst.is_thumb() && register.is_core() && register.number >= 8 && !inst.n.is_present();
    stores || lowers || inst.list.contains(register)
}

impl Code {
    /// The units that an instruction uses without naming them, found by running it once on junk.
    pub fn implicit_units(&self, instruction: usize) -> u128 {
        let inst = &self.insts[instruction];
        let mut cpu = Cpu::new(World::new(Default::default(), 0, false, 0), &self.abi);
        cpu.observed = true;
        cpu.tracer.replace(Some(Box::new(Tracer::new(*inst, None))));
        cpu.test(inst.condition);
        cpu.run_predicated(inst);
        let accesses = cpu.tracer.take().map(|tracer| tracer.trace.accesses).unwrap_or_default();
        accesses.iter().fold(0, |all, access| match access.lane.place {
            Place::Register { unit, .. } if unit < units::VECTORS => all | 1 << unit,
            _ => all,
        })
    }
}

impl Executor for Machine {
    fn run(&mut self, steps: u64) -> Stop {
        let traced = self.cpu.world.trace.is_some();
        self.cpu.observed = traced || self.cpu.world.diagnose;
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
        Box::new(self.clone())
    }

    fn footprint(&self) -> usize {
        size_of::<Self>() + self.frames.len() * size_of::<Frame>()
    }

    fn position(&self, _: u32) -> Option<Position> {
        let position = Position { instruction: self.cpu.next, depth: self.frames.len() as u32 - 1 };
        (self.ended != Some(Stop::Finished) && self.cpu.next < self.code.insts.len()).then_some(position)
    }

    fn unit(&self, _: u32, unit: u16, _: u32) -> u32 {
        self.cpu.unit(unit)
    }

    fn is_junk(&self, _: u32, unit: u16, _: u32) -> bool {
        self.cpu.is_junk(unit)
    }

    fn stack(&self, _: u32, _: u32) -> Stack {
        let value = self.cpu.sp().into();
        let frames = self.frames.iter().map(|frame| (frame.entry, Address::global(frame.sp.into()))).collect();
        Stack { register: "sp", value, scale: 1, pointer: Address::global(value), frames, grows_down: true }
    }

    fn is_frame(&self, address: Address) -> bool {
        address.space == Space::Global
            && (address::STACK_BOTTOM..self.contract.frame_end.into()).contains(&address.offset)
    }

    fn finish(&self) -> Finish {
        self.contract.finish(&self.cpu, self.line())
    }
}
