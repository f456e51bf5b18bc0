//! Runs the asm on unknowns, and lists the ways in which it may break a rule.

mod accesses;
pub(crate) mod lane;
mod machine;
mod rebase;
mod routes;

use std::cell::RefCell;
use std::rc::Rc;

use lanestep_bits::Bits;
use lanestep_interp::LaneValue;
use lanestep_machine::asm::Destination;
use lanestep_machine::caller::{Caller, Departure};
use lanestep_machine::{Exit, OneLane, Shadow};
use lanestep_term::{Dynamic, NoTerm, Value};

use self::accesses::Accesses;
use self::lane::Lane;
use self::machine::{Machine, Units};
use self::routes::Routes;
use crate::logic::{ALWAYS, Flag, NEVER, choose, chosen_by};
use crate::memory::{Log, World};
use crate::paths::{Frontier, Run, State};
use crate::{Branch, Subject};

pub(crate) const UNMODELLED: &str = "an instruction may run in a way that its terms leave out";
const STRAYS: &str = "the asm may not end as its convention says";
const CONVENTION: &str = "the calling convention may be broken";
const WAKES_LANES: &str = "it switches on lanes that started switched off";
/// The most places that a jump through a table is followed to.
const MOST_TARGETS: usize = 64;

/// What the asm does on every input on which it breaks no rule.
pub(crate) struct Actual {
    /// Its leaves, if the function can return.
    pub result: Option<Vec<Dynamic>>,
    pub traps: Flag,
    pub log: Log,
    /// What each volatile or atomic store should be, and is.
    pub marked_stores: Vec<(LaneValue, Dynamic)>,
    /// Whether a branch, a barrier or an access outside the frame depends on the input.
    pub has_conditions: bool,
}

#[derive(Clone)]
struct Thread {
    machine: Rc<Machine>,
    units: Units,
    /// The steps that may have been the last, as [`Routes`] numbers them.
    last_steps: Vec<usize>,
}

impl State for Thread {
    fn merge(&mut self, condition: Flag, other: Self) {
        for unit in Vec::from_iter(
            self.units.keys().chain(other.units.keys().filter(|it| !self.units.contains_key(it))).copied(),
        ) {
            let [own, others] = [&self.units, &other.units].map(|units| self.machine.unit_among(units, unit));
            let merged = if self.machine.lane.is_some() {
                condition.select(others, own)
            } else {
                choose(condition, others, own)
            };
            self.units.insert(unit, merged);
        }
        self.last_steps.extend(other.last_steps);
    }
}

struct Runner<'a> {
    subject: &'a Subject<'a>,
    caller: &'a dyn Caller,
    machine: Rc<Machine>,
    shadow: Shadow,
    frontier: Frontier<'a, Thread>,
    routes: Routes,
    departed: Option<Run<Thread>>,
    traps: Flag,
}

pub(crate) fn run(
    subject: &Subject<'_>,
    caller: &dyn Caller,
    lane: Option<Lane>,
    world: &Rc<RefCell<World>>,
) -> Result<Actual, NoTerm> {
    let memory = Accesses::new(subject.target.platform(), caller.areas());
    let machine = Rc::new(Machine::new(world, lane, memory, subject.asm.registers()));
    let shadow = Shadow(machine.clone());
    caller.enter(&shadow);
    machine.memory.borrow_mut().is_callers = false;
    let before = machine.units.take();
    let start = Thread { machine: Rc::clone(&machine), units: before.clone(), last_steps: Vec::new() };
    let times_run = |instruction| (subject.times_run)(Branch::Asm { instruction });
    let frontier = Frontier::starting(subject.entry, start, &times_run);
    let routes = Routes::default();
    let mut runner = Runner { subject, caller, machine, shadow, frontier, routes, departed: None, traps: NEVER };
    loop {
        let next = runner.frontier.next(&world.borrow().question)?;
        let Some((instruction, run)) = next else { return runner.finish(&before) };
        runner.step(instruction, run)?;
    }
}

impl Runner<'_> {
    fn forbid(&self, condition: Flag, fault: &'static str) {
        self.machine.world.borrow_mut().question.forbid(condition, fault);
    }

    fn step(&mut self, instruction: usize, Run { path, mut state }: Run<Thread>) -> Result<(), NoTerm> {
        if instruction == self.caller.end() || instruction >= self.subject.asm.layout().statements.len() {
            self.depart(Departure::FallOff, Run { path, state });
            return Ok(());
        }
        state.units = self.execute(instruction, path.holds(), state.units);
        state.last_steps = vec![self.routes.add(instruction, state.last_steps)];
        let mut going_on = Some(Run { path, state });
        for (when, exit) in self.machine.exits.take() {
            let Some(run) = going_on else { break };
            going_on = run.fork(!when);
            run.fork(when).map_or(Ok(()), |run| self.leave(instruction, exit, run))?;
        }
        going_on.map_or(Ok(()), |run| self.go(instruction, instruction + 1, run))
    }

    fn execute(&self, instruction: usize, when: Flag, units: Units) -> Units {
        let (machine, caller, shadow) = (&*self.machine, self.caller, &self.shadow);
        machine.units.replace(units);
        machine.when.set(when);
        let (floor, active) = (caller.stack_floor(shadow), machine.lane.as_ref().zip(caller.active_lanes(shadow)));
        machine.is_on.set(active.map_or(ALWAYS, |(lane, mask)| lane.bit(mask)));
        self.subject.asm.read(instruction, shadow);
        if let Some(((lane, before), after)) = active.zip(caller.active_lanes(shadow))
            && before.term() != after.term()
            && after.term() != lane.started.term()
        {
            self.forbid(when & (after & !lane.started).ne(0), WAKES_LANES);
        }
        let floors = floor.zip(caller.stack_floor(shadow)).map(Into::into);
        machine.memory.borrow_mut().end_step(&mut machine.world.borrow_mut(), when, floors);
        machine.units.take()
    }

    fn go(&mut self, from: usize, to: usize, run: Run<Thread>) -> Result<(), NoTerm> {
        self.frontier.go(from, to, run, &mut self.machine.world.borrow_mut().question)
    }

    fn leave(&mut self, from: usize, exit: Exit<Value<u64>>, run: Run<Thread>) -> Result<(), NoTerm> {
        match exit {
            Exit::Branch(to) => return self.go(from, to, run),
            Exit::Jump(address) => return self.jump(from, address, run),
            Exit::Call(_) => return Err(NoTerm("the asm calls a function")),
            Exit::End => self.depart(Departure::EndOfWave, run),
            // On a GPU it would stop the other lanes too.
            Exit::Trap if self.machine.lane.is_none() => self.traps = self.traps | run.path.holds(),
            Exit::Trap | Exit::Fault => self.forbid(run.path.holds(), STRAYS),
        }
        Ok(())
    }

    fn jump(&mut self, from: usize, address: Value<u64>, run: Run<Thread>) -> Result<(), NoTerm> {
        let kinds_in = |value: &Dynamic| self.machine.world.borrow_mut().question.unknowns.kinds_in(value.term());
        if let Some(home) = self.caller.return_address().filter(|home| kinds_in(&address.into()).meets(kinds_in(home)))
        {
            self.forbid(run.path.holds() & address.ne(home.cast::<u64>()), STRAYS);
            self.depart(Departure::Return, run);
            return Ok(());
        }
        let (address, when) = (Dynamic::from(address), run.path.holds());
        let constant = address.as_constant().map(|bits| vec![bits.to_u64()]);
        let targets = constant.or_else(|| self.machine.world.borrow_mut().values_of(when, &address, MOST_TARGETS));
        for target in targets.ok_or(NoTerm("the asm jumps to an address that it computes"))? {
            let Some(run) = run.fork(address.eq(&Bits::from_u64(u64::BITS, target).into())) else { continue };
            // The low bit of an ARM address is the instruction set.
            match self.subject.asm.layout().destination(target & !1) {
                Some(Destination::Instruction(to)) if self.subject.asm.is_entered_by(to, target) => {
                    self.go(from, to, run)?
                }
                Some(Destination::Instruction(_)) => return Err(NoTerm("a jump may switch the instruction set")),
                _ => return Err(NoTerm("the asm calls a function")),
            }
        }
        Ok(())
    }

    fn depart(&mut self, how: Departure, run: Run<Thread>) {
        match self.caller.may_depart(how) {
            true => run.merge_into(&mut self.departed),
            false => self.forbid(run.path.holds(), STRAYS),
        }
    }

    fn finish(mut self, before: &Units) -> Result<Actual, NoTerm> {
        let result = self.departed.take().map(|run| self.hand_back(run, before)).transpose()?;
        let memory = &mut *self.machine.memory.borrow_mut();
        Ok(Actual {
            result,
            traps: self.traps,
            log: std::mem::take(&mut memory.log),
            marked_stores: std::mem::take(&mut memory.marked_stores),
            has_conditions: memory.has_conditions || self.frontier.has_parted,
        })
    }

    fn hand_back(&self, Run { path, state }: Run<Thread>, before: &Units) -> Result<Vec<Dynamic>, NoTerm> {
        if self.caller.has_rules_for_paths() {
            let is_safe = self.routes.all(&state.last_steps, |route| self.caller.allows_path(route));
            if !is_safe.ok_or(NoTerm("it has too many paths to check its waits on each"))? {
                return Err(NoTerm("some path through it may miss a wait or a wait state"));
            }
        }
        let machine = &*self.machine;
        machine.units.replace(state.units);
        machine.when.set(path.holds());
        machine.is_on.set(ALWAYS);
        machine.memory.borrow_mut().is_callers = true;
        let handback = self.caller.take_back(&|unit| machine.unit_among(before, unit), &self.shadow);
        handback.promises.into_iter().for_each(|is_kept| self.forbid(path.holds() & !is_kept, CONVENTION));
        Ok(handback.result)
    }
}

impl Run<Thread> {
    /// The part of the run in which a condition holds.
    fn fork(&self, condition: Flag) -> Option<Self> {
        let (path, mut state) = (self.path.and(condition)?, self.state.clone());
        state.units.values_mut().for_each(|value| *value = chosen_by(condition, *value));
        Some(Self { path, state })
    }
}
