//! Runs steps in the lanes that are off.
//!
//! Such a lane has a *stand-in*: a thread that only ever runs the steps which ask for a whole wave or whole quads. It
//! starts with constants and uniform arguments, and has poison for whatever it has not computed.

use lanestep_ir::FunctionId;
use lanestep_target::Grid;

use super::thread::{Pause, Thread};
use super::{Wave, World};
use crate::ops::{Operation, Steering};
use crate::prepare::{Action, Extent, Slot, Step};
use crate::{Lane, Stop, StopKind};

/// Each takes some of the host's own stack.
const MAX_WHOLE_WAVE_DEPTH: usize = 32;

impl<'a> Thread<'a> {
    fn value(&self, slot: Slot) -> Vec<Lane> {
        self.frame().registers[slot.range()].to_vec()
    }

    fn unknown(&self, slot: Slot) -> Vec<Lane> {
        self.frame().registers[slot.range()].iter().map(|lane| Lane::any(lane.width())).collect()
    }

    /// A lane that was off at the call has no `arguments`, and gets poison.
    pub(super) fn bind_in_whole_wave(
        &mut self,
        arguments: Option<impl Iterator<Item = Lane>>,
        world: &mut World<'a>,
    ) -> Result<(), Stop> {
        let is_on = [Lane::from(arguments.is_some())].into_iter();
        if let Some(arguments) = arguments {
            return self.bind(is_on.chain(arguments), world);
        }
        let mut absent = Vec::new();
        for parameter in &self.frame().routine.parameters[1..] {
            absent.extend(parameter.promises.leaves.iter().map(|leaf| Lane::poison(leaf.bits())));
        }
        self.bind(is_on.chain(absent), world)
    }
}

impl<'a> World<'a> {
    /// Runs a step at which the work-items have gathered.
    pub(super) fn run_gathered(
        &mut self,
        step: &'a Step,
        wave: &mut [Thread<'a>],
        members: &[usize],
    ) -> Result<(), Stop> {
        members.iter().for_each(|&at| wave[at].pause = Pause::Ready);
        if step.attendance.extent >= Extent::Quads {
            return self.run_widely(step, wave, members).map_err(|stop| stop.at(step.line));
        }
        for &at in members {
            let thread = &mut wave[at];
            let outcome = match self.is_helper(thread.item) {
                true => thread.receive(thread.unknown(step.result), self),
                false => thread.execute(step, self),
            };
            outcome.map_err(|stop| stop.at(step.line).by(thread.item))?;
        }
        Ok(())
    }

    fn run_widely(&mut self, step: &'a Step, wave: &mut [Thread<'a>], members: &[usize]) -> Result<(), Stop> {
        let (grid, leader) = (self.launch.grid, &wave[members[0]]);
        let key = (grid.wave_of(leader.item), leader.frame().routine.function);
        let mut stand_ins = match self.lanes.stand_ins.remove(&key) {
            Some(stand_ins) => stand_ins,
            None => (0..grid.wave_size).map(|lane| self.stand_in(leader, lane)).collect::<Result<_, _>>()?,
        };
        let on = members.iter().fold(0, |lanes, &at| lanes | 1 << wave[at].lane);
        let others = !on & if step.attendance.extent == Extent::Wave { u64::MAX } else { Grid::whole_quads(on) };
        let mut others: Vec<&mut Thread> = stand_ins.iter_mut().filter(|it| others >> it.lane & 1 == 1).collect();
        let uniform = leader.frame().routine.parameters.iter().filter(|parameter| parameter.is_uniform);
        for slot in uniform.map(|it| it.slot).filter(|slot| step.operands.iter().any(|it| it.range() == slot.range())) {
            let value = leader.value(slot);
            others.iter_mut().for_each(|other| other.frame_mut().registers[slot.range()].clone_from_slice(&value));
        }
        let results = self.results_in_others(step, wave, members, &mut others)?;
        others.iter_mut().zip(results).try_for_each(|(other, mut result)| other.deliver(step, &mut result))?;
        // Where a lane is off later, it still holds what it computed while it was on.
        for thread in members.iter().map(|&at| &wave[at]) {
            stand_ins[thread.lane as usize].deliver(step, &mut thread.value(step.result))?;
        }
        self.lanes.stand_ins.insert(key, stand_ins);
        Ok(())
    }

    /// Runs the step in the work-items, and gives its result in each of the `others`.
    fn results_in_others(
        &mut self,
        step: &'a Step,
        wave: &mut [Thread<'a>],
        members: &[usize],
        others: &mut [&mut Thread<'a>],
    ) -> Result<Vec<Vec<Lane>>, Stop> {
        let on = || members.iter().map(|&at| &wave[at]);
        let (own, results): (Vec<_>, Vec<_>) = match &step.action {
            Action::Compute(Operation::Convergent(compute), _) => {
                let view = Wave::new(self.launch.grid, step, on().chain(others.iter().map(|other| &**other)));
                let own = on().map(|thread| compute(&view, thread.lane)).collect::<Result<_, _>>()?;
                (own, others.iter().map(|other| compute(&view, other.lane)).collect::<Result<_, _>>()?)
            }
            // Whether llc has the helpers on here depends on what else is left of the shader.
            _ if is_set_inactive(step) => {
                let quads = Grid::whole_quads(on().fold(0, |lanes, thread| lanes | 1 << thread.lane));
                let pick = |thread: &Thread, operand: usize, is_unsure: bool| match is_unsure {
                    true => thread.unknown(step.result),
                    false => thread.value(step.operands[operand]),
                };
                let may_be_on = |lane: u32| self.program.has_helpers && (quads & self.lanes.killed) >> lane & 1 == 1;
                let own = on().map(|thread| pick(thread, 0, self.is_helper(thread.item))).collect();
                (own, others.iter().map(|other| pick(other, 1, may_be_on(other.lane))).collect())
            }
            _ => {
                for &at in members {
                    wave[at].execute(step, self).map_err(|stop| stop.by(wave[at].item))?;
                }
                let item = wave[members[0]].item;
                return others.iter_mut().map(|other| self.compute_in(other, item, step)).collect();
            }
        };
        self.count_step(u64::from(step.cost) * (own.len() + results.len()) as u64)?;
        for (&at, result) in members.iter().zip(own) {
            wave[at].receive(result, self)?;
        }
        Ok(results)
    }

    /// What it loads counts as loaded by `item`.
    fn compute_in(&mut self, stand_in: &mut Thread<'a>, item: u32, step: &'a Step) -> Result<Vec<Lane>, Stop> {
        (stand_in.item, self.lanes.stand_in) = (item, Some(stand_in.lane));
        let outcome = stand_in.execute(step, self);
        self.lanes.stand_in = None;
        match outcome {
            Ok(()) if std::mem::take(&mut stand_in.pause) == Pause::Ready => Ok(stand_in.value(step.result)),
            Ok(()) => Err(Stop::unsupported("this operation in lanes that are off")),
            Err(stop) if stop.kind != StopKind::UndefinedBehaviour => Err(stop.by(item)),
            Err(_) if matches!(step.opcode, "load" | "call") => {
                Err(Stop::ambiguous("a lane that is off loads from an address that is left open"))
            }
            // No division traps.
            Err(_) => Ok(stand_in.unknown(step.result)),
        }
    }

    fn stand_in(&mut self, model: &Thread<'a>, lane: u32) -> Result<Thread<'a>, Stop> {
        let mut thread = Thread::default();
        (thread.item, thread.lane, thread.is_stand_in) = (model.item, lane, true);
        thread.push_frame(model.frame().routine, self)?;
        Ok(thread)
    }

    pub(super) fn dismiss_stand_ins(&mut self) {
        let threads = self.lanes.stand_ins.drain().flat_map(|(_, threads)| threads);
        self.live_registers -= threads.map(|thread| thread.frame().registers.len()).sum::<usize>();
    }

    /// Runs a whole-wave function in every lane, and gives its result to those that called it.
    pub(super) fn call_whole_wave(
        &mut self,
        step: &Step,
        wave: &mut [Thread<'a>],
        members: &[usize],
    ) -> Result<(), Stop> {
        let (grid, leader) = (self.launch.grid, &wave[members[0]]);
        let Some((&callee, arguments)) = step.operands.split_last() else { return Ok(()) };
        let number = self.program.platform.function_at(leader.value(callee)[0].to_u64());
        let function = FunctionId(number.expect("a whole-wave call names a function"));
        let routine = &self.program.routines[self.program.routine_of[&function]];
        let (first, below) = (grid.first_item_of_wave(grid.wave_of(leader.item)), leader.frames.len());
        if grid.wave_of(first + grid.wave_size - 1) != grid.wave_of(first) {
            return Err(Stop::ambiguous("it switches on lanes that have no work-item"));
        }
        if self.lanes.depth >= MAX_WHOLE_WAVE_DEPTH {
            return Err(Stop::new(StopKind::Limit, "call depth limit"));
        }
        self.lanes.depth += below;
        let mut threads = Vec::new();
        for lane in 0..grid.wave_size {
            let mut thread = Thread::default();
            (thread.item, thread.lane) = (first + lane, lane);
            thread.push_frame(routine, self)?;
            let caller = members.iter().map(|&at| &wave[at]).find(|caller| caller.lane == lane);
            let passed = caller.map(|caller| arguments.iter().flat_map(|&slot| caller.value(slot)));
            thread.bind_in_whole_wave(passed, self)?;
            threads.push(thread);
        }
        self.run_wave(&mut threads)?;
        if threads.iter().any(|thread| thread.pause != Pause::Finished) {
            return Err(Stop::unsupported("a barrier in a whole-wave function that is called"));
        }
        self.lanes.depth -= below;
        self.live_registers -= threads.len() * routine.registers.len();
        members.iter().try_for_each(|&at| {
            wave[at].pause = Pause::Ready;
            wave[at].receive(std::mem::take(&mut threads[wave[at].lane as usize].result), self)
        })
    }
}

fn is_set_inactive(step: &Step) -> bool {
    matches!(step.action, Action::Compute(Operation::Steer(Steering::SetInactive), _))
}
