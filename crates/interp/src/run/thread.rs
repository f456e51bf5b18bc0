//! One work-item: its call stack and the loop that steps it.

use lanestep_ir::{FunctionId, ValueId};
use lanestep_target::Scalar;
use lanestep_target::address::NULL_GUARD;
use smallvec::SmallVec;

use super::{Context, World};
use crate::ops::Operation;
use crate::ops::variadic::Unnamed;
use crate::prepare::{Action, Edge, Promises, Routine, Slot, Starters, Step};
use crate::{Coverage, Executed, ExternalCall, Lane, Stop, StopKind};

const MAX_CALL_DEPTH: usize = 1000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Pause {
    #[default]
    Ready,
    /// At a step that [`crate::prepare::Attendance::gathers`].
    Gathering,
    /// At a step that the wave runs together.
    BeforeStep,
    /// At the top of a loop, waiting with this rank.
    AfterIteration(u32),
    Finished,
}

#[derive(Default)]
pub(super) struct Thread<'a> {
    pub item: u32,
    pub lane: u32,
    /// It is no work-item, and only computes what a lane that is off would.
    pub is_stand_in: bool,
    /// It has ended without returning.
    pub is_cut_short: bool,
    pub pause: Pause,
    pub result: Vec<Lane>,
    /// Never empty once started; the outermost frame is kept for the next work-item.
    pub frames: Vec<Frame<'a>>,
    pub external_calls: u32,
}

pub(super) struct Frame<'a> {
    pub routine: &'a Routine,
    pub next: usize,
    pub registers: Vec<Lane>,
    /// The pointers that a list of its unnamed arguments starts with.
    variadic: Vec<Lane>,
    /// How many allocas the run had made before this call.
    first_alloca: usize,
}

impl<'a> Thread<'a> {
    pub fn start(&mut self, item: u32, world: &mut World<'a>) -> Result<(), Stop> {
        let (routine, lists) = (&world.program.routines[0], world.launch.arguments);
        (self.item, self.pause, self.external_calls) = (item, Pause::Ready, 0);
        (self.lane, self.is_cut_short) = (world.launch.grid.lane_of(item), false);
        self.frames.truncate(1);
        if self.frames.is_empty() {
            self.push_frame(routine, world)?;
        }
        self.frames[0].next = 0;
        let arguments = lists.get(item as usize).or(lists.first()).map_or(&[][..], Vec::as_slice);
        let arguments = arguments.iter().cloned().map(Lane::from);
        let bound = match routine.starters {
            Starters::WholeWave => {
                self.bind_in_whole_wave(world.launch.grid.is_active(item).then(|| arguments.skip(1)), world)
            }
            _ => self.bind(arguments, world),
        };
        bound.map_err(|stop| stop.at(routine.line).by(item))
    }

    pub fn frame(&self) -> &Frame<'a> {
        &self.frames[self.frames.len() - 1]
    }

    pub fn frame_mut(&mut self) -> &mut Frame<'a> {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    pub fn step(&self) -> &'a Step {
        &self.frame().routine.steps[self.frame().next]
    }

    /// Where the work-item waits. Positions compare in the order in which they are reached.
    pub fn position(&self) -> impl Iterator<Item = u32> {
        let callers = self.frames[..self.frames.len() - 1].iter().map(|frame| frame.routine.steps[frame.next].rank);
        callers.chain([if let Pause::AfterIteration(rank) = self.pause { rank } else { self.step().rank }])
    }

    /// Runs until the work-item has to wait, or ends.
    pub fn advance(&mut self, world: &mut World<'a>) -> Result<(), Stop> {
        while self.pause == Pause::Ready {
            let step = self.step();
            if step.attendance.gathers() {
                self.pause = Pause::Gathering;
                break;
            }
            self.execute(step, world).map_err(|stop| stop.at(step.line).by(self.item))?;
        }
        Ok(())
    }

    /// Ends a wait. `result` is that of the convergent operation, if that is what the work-item waited at.
    pub fn resume(&mut self, result: Vec<Lane>, world: &mut World<'a>) -> Result<(), Stop> {
        let step = self.step();
        if std::mem::take(&mut self.pause) != Pause::BeforeStep {
            return Ok(());
        }
        let outcome = match &step.action {
            Action::Compute(Operation::Atomic(run), _) => self.in_context(step, world, true, run),
            _ => self.deliver(step, &mut { result }),
        };
        outcome.map_err(|stop| stop.at(step.line).by(self.item))?;
        self.complete(step, world);
        Ok(())
    }

    pub fn execute(&mut self, step: &'a Step, world: &mut World<'a>) -> Result<(), Stop> {
        world.count_step(step.cost.into())?;
        let registers = &mut self.frame_mut().registers;
        match &step.action {
            Action::Compute(Operation::Lanewise(rule), _) => {
                for (at, destination) in step.result.range().enumerate() {
                    let lane =
                        |slot: Slot| &registers[slot.range().start + if slot.range().len() == 1 { 0 } else { at }];
                    registers[destination] = match step.operands[..] {
                        [a] => rule(&[lane(a)]),
                        [a, b] => rule(&[lane(a), lane(b)]),
                        [a, b, c] => rule(&[lane(a), lane(b), lane(c)]),
                        ref all => rule(&all.iter().map(|&slot| lane(slot)).collect::<SmallVec<[&Lane; 8]>>()),
                    };
                }
            }
            Action::Compute(Operation::Pure(compute), _) => {
                let operands = step.operands.iter().map(|slot| &registers[slot.range()]);
                compute(&operands.collect::<SmallVec<[&[Lane]; 6]>>(), &mut world.scratch);
                self.deliver(step, &mut world.scratch)?;
            }
            Action::Compute(Operation::General(run), _) => self.in_context(step, world, false, run)?,
            Action::Compute(..) => {
                self.pause = Pause::BeforeStep;
                return Ok(());
            }
            Action::Branch { cases, edges } => {
                let chosen = match step.operands.first().map(|slot| &registers[slot.range().start]) {
                    Some(lane) if lane.is_poison() => return Err(Stop::undefined("branch on poison")),
                    Some(lane) if !lane.is_exact() => {
                        return Err(Stop::ambiguous("branch on a value that is left open"));
                    }
                    Some(lane) => cases.iter().position(|case| case == lane.bits()),
                    None => None,
                };
                self.complete(step, world);
                self.follow(&edges[chosen.unwrap_or(cases.len())], world);
                return Ok(());
            }
            Action::IndirectBranch { addresses, edges } => {
                let address = &registers[step.operands[0].range().start];
                let chosen = addresses.iter().position(|&own| address.is_open() && own == address.to_u64());
                let chosen = chosen.ok_or(Stop::undefined("indirectbr to no block of its list"))?;
                self.complete(step, world);
                self.follow(&edges[chosen], world);
                return Ok(());
            }
            Action::Call { site, variadic, result } => return self.call(step, *site, variadic, result, world),
            Action::Return => return self.leave(step, world),
            Action::Stop(stop) => return Err(stop.clone()),
        }
        self.complete(step, world);
        Ok(())
    }

    fn in_context(
        &mut self,
        step: &Step,
        world: &mut World<'a>,
        is_atomic: bool,
        run: &dyn Fn(&mut Context) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (mut result, frame) = (std::mem::take(&mut world.scratch), self.frame());
        let (item, registers, variadic) = (self.item, &frame.registers[..], &frame.variadic[..]);
        run(&mut Context {
            world,
            item,
            line: step.line,
            is_atomic,
            registers,
            operands: &step.operands,
            variadic,
            result: &mut result,
        })?;
        self.deliver(step, &mut result)?;
        world.scratch = result;
        Ok(())
    }

    /// A context for a step that the wave runs as one.
    pub fn context<'c>(
        &'c self,
        step: &'c Step,
        world: &'c mut World<'a>,
        result: &'c mut Vec<Lane>,
    ) -> Context<'c, 'a> {
        let (registers, operands) = (&self.frame().registers, &step.operands);
        Context { line: step.line, registers, operands, ..self.bare_context(world, result) }
    }

    /// Moves a result into its registers.
    pub fn deliver(&mut self, step: &Step, result: &mut Vec<Lane>) -> Result<(), Stop> {
        let registers = &mut self.frame_mut().registers[step.result.range()];
        if result.len() != registers.len()
            || result.iter().zip(&*registers).any(|(new, old)| new.width() != old.width())
        {
            return Err(Stop::unsupported("a call whose type is not its callee's"));
        }
        registers.swap_with_slice(result);
        result.clear();
        Ok(())
    }

    /// Records a step that has run, and moves past it.
    #[inline]
    pub fn complete(&mut self, step: &Step, world: &mut World) {
        if self.is_stand_in {
            return;
        }
        let frame = self.frame_mut();
        let ways = &mut world.coverage[frame.routine.first_step + frame.next];
        frame.next += 1;
        *ways |= Coverage::RAN;
        for lane in step.decides.iter().flat_map(|slot| &frame.registers[slot.range()]).filter(|lane| lane.is_exact()) {
            *ways |= if lane.is_zero() { Coverage::FALSE } else { Coverage::TRUE };
        }
        self.report(step.opcode, step.line, step.value, step.result, &step.operands, world);
    }

    #[inline]
    fn report(
        &self,
        opcode: &'static str,
        line: u32,
        value: Option<ValueId>,
        result: Slot,
        operands: &[Slot],
        world: &mut World,
    ) {
        if let Some(observer) = &mut world.observer {
            let Frame { routine, registers, .. } = self.frame();
            let (item, depth, function, result) =
                (self.item, world.lanes.depth + self.frames.len() - 1, routine.function, &registers[result.range()]);
            observer(&Executed { item, depth, function, line, opcode, value, result, operands, registers });
        }
    }

    fn follow(&mut self, edge: &Edge, world: &mut World) {
        let frame = self.frame_mut();
        frame.next = edge.target;
        // Phis take their values all at once.
        edge.phis.iter().for_each(|phi| world.scratch.extend_from_slice(&frame.registers[phi.from.range()]));
        for (register, lane) in edge.phis.iter().flat_map(|phi| phi.to.range()).zip(world.scratch.drain(..)) {
            frame.registers[register] = lane;
        }
        edge.phis.iter().for_each(|phi| self.report("phi", phi.line, phi.value, phi.to, &[], world));
        if let Some(rank) = edge.wait_rank.filter(|_| world.in_lockstep) {
            self.pause = Pause::AfterIteration(rank);
        }
    }

    pub fn push_frame(&mut self, routine: &'a Routine, world: &mut World) -> Result<(), Stop> {
        if self.frames.len() >= MAX_CALL_DEPTH {
            return Err(Stop::new(StopKind::Limit, "call depth limit"));
        }
        world.hold_registers(routine.registers.len())?;
        world.count_step(routine.registers.len() as u64 / 256)?;
        let is_outermost = self.frames.is_empty() && !self.is_stand_in && world.lanes.depth == 0;
        let spare = if is_outermost { world.program.spare_registers.take() } else { None };
        let registers = spare.unwrap_or_else(|| routine.registers.clone());
        self.frames.push(Frame {
            routine,
            next: 0,
            registers,
            variadic: Vec::new(),
            first_alloca: world.allocas.len(),
        });
        Ok(())
    }

    /// The registers of a work-item that has finished.
    pub fn into_registers(mut self) -> Option<Vec<Lane>> {
        self.frames.pop().map(|frame| frame.registers)
    }

    /// A context for moving arguments, which belongs to no step.
    fn bare_context<'c>(&self, world: &'c mut World<'a>, result: &'c mut Vec<Lane>) -> Context<'c, 'a> {
        let line = self.frame().routine.line;
        Context { world, item: self.item, line, is_atomic: false, registers: &[], operands: &[], variadic: &[], result }
    }

    /// Puts the arguments' leaves into the newest frame.
    pub fn bind(&mut self, mut arguments: impl Iterator<Item = Lane>, world: &mut World<'a>) -> Result<(), Stop> {
        let mut unused = Vec::new();
        let mut cx = self.bare_context(world, &mut unused);
        let is_outermost = self.frames.len() == 1 && cx.world.lanes.depth == 0;
        let frame = self.frame_mut();
        for (index, parameter) in frame.routine.parameters.iter().enumerate() {
            let lanes = &mut frame.registers[parameter.slot.range()];
            for lane in lanes.iter_mut() {
                let argument = arguments.next().filter(|argument| argument.width() == lane.width());
                *lane = argument.ok_or(Stop::undefined("a call whose type is not its callee's"))?;
            }
            parameter.promises.enforce(lanes)?;
            if let ([pointer], &[scalar @ Scalar::Pointer { .. }]) = (&mut *lanes, &parameter.promises.leaves[..]) {
                if is_outermost && pointer.is_exact() {
                    pointer.doubt = cx.world.origin(index);
                }
                cx.note_dereferenceable(pointer, scalar, &parameter.promises.limits, parameter.pointee.size);
            }
            if let (Some((size, align, space)), [pointer]) = (parameter.byval, lanes) {
                let copy = cx.allocate(size, align, pointer.width())?;
                let (to, from) = (cx.locate(&copy, space, size, 1)?, cx.locate(pointer, space, size, 1)?);
                cx.copy(to, from, size)?;
                *pointer = copy;
            }
        }
        Ok(())
    }

    fn call(
        &mut self,
        step: &'a Step,
        site: usize,
        variadic: &Unnamed,
        promises: &Promises,
        world: &mut World<'a>,
    ) -> Result<(), Stop> {
        let (program, registers) = (world.program, &self.frame().registers);
        let mut arguments: Vec<Lane> =
            step.operands.iter().flat_map(|slot| &registers[slot.range()]).cloned().collect();
        let address =
            arguments.pop().and_then(|callee| Some(callee.exact()?.to_u64())).filter(|&address| address >= NULL_GUARD);
        let address = address.ok_or(Stop::undefined("call of an invalid pointer"))?;
        let function = program.platform.function_at(address).map(FunctionId);
        let Some(&routine) = function.and_then(|function| program.routine_of.get(&function)) else {
            let (item, ordinal, mut unused) = (self.item, self.external_calls, Vec::new());
            let bare = self.bare_context(world, &mut unused);
            let mut cx = Context { line: step.line, registers, operands: &step.operands, ..bare };
            let result =
                cx.call_outside(ExternalCall { item, ordinal, site, address, ..Default::default() }, promises)?;
            self.external_calls += 1;
            return self.receive(result, world);
        };
        if program.routines[routine].starters == Starters::WholeWave {
            self.pause = Pause::BeforeStep;
            return Ok(());
        }
        let (registers, mut unused) = (&self.frame().registers, Vec::new());
        let leaves_of = |argument: usize| &registers[step.operands[argument].range()];
        let area = variadic.pack(&mut self.bare_context(world, &mut unused), leaves_of)?;
        self.push_frame(&program.routines[routine], world)?;
        self.frame_mut().variadic = area;
        self.bind(arguments.into_iter(), world)
    }

    fn leave(&mut self, step: &Step, world: &mut World<'a>) -> Result<(), Stop> {
        let frame = self.frame();
        let mut result = step.operands.first().map(|slot| frame.registers[slot.range()].to_vec()).unwrap_or_default();
        frame.routine.result.enforce(&mut result)?;
        self.complete(step, world);
        if self.frames.len() == 1 {
            (self.result, self.pause) = (result, Pause::Finished);
            return Ok(());
        }
        world.end_allocas(self.item, self.frame().first_alloca, |_| true);
        world.live_registers -= self.frames.pop().map_or(0, |frame| frame.registers.len());
        self.receive(result, world)
    }

    /// Ends the call that the newest frame is at.
    pub fn receive(&mut self, mut result: Vec<Lane>, world: &mut World) -> Result<(), Stop> {
        let step = self.step();
        if step.result.range().is_empty() {
            result.clear();
        }
        self.deliver(step, &mut result)?;
        if let Action::Call { result: promises, .. } = &step.action {
            promises.enforce(&mut self.frame_mut().registers[step.result.range()])?;
        }
        self.complete(step, world);
        Ok(())
    }
}
