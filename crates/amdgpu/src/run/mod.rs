//! Runs the waves of a launch, one at a time.
//!
//! A wave keeps running until it ends, waits at a barrier or has had its turn; then the next wave of its workgroup
//! that can run does. Workgroups run one after another.

mod barriers;
mod call;
mod finish;
mod implicit;
mod ordering;
mod remark;
mod step;
mod touches;
mod watch;

use std::rc::Rc;

use lanestep_machine::{Diagnostic, Executor, Finish, Launch, Memory, Ordered, Position, Stack, Stop, World, junk};
use lanestep_target::address::PRIVATE_FRAME;
use lanestep_target::barrier::{BarrierOp, NamedBarriers};
use lanestep_target::{Address, Space};

use crate::abi::STACK_POINTER;
use crate::launch::{Entry, Plan};
use crate::program::Code;
use crate::register::{Registers, SCRATCH_OFFSET};
use crate::valu::Workspace;
use crate::warn::{Races, Timeline, Waits, Windows};
use crate::wave::{Row, Wave};

/// The steps after which a wave gives way, so that one that polls for another's store does not spin for ever.
const TURN: u64 = 4096;

/// A call that has not returned.
#[derive(Clone, Copy)]
struct Call {
    entry: usize,
    stack_pointer: u32,
    return_address: u64,
}

/// A wave and its progress.
#[derive(Clone)]
struct Thread {
    wave: Wave,
    /// The next instruction; `None` once the wave has ended.
    next: Option<usize>,
    calls: Vec<Call>,
    /// How many times it has signalled the barrier, and whether it now waits for the others to have done so.
    signals: u32,
    waiting: bool,
    /// The instruction at which it waits, if that is for a named barrier.
    named_wait: Option<usize>,
    /// For each lane, the external calls that it has made. Empty until there is one.
    external_calls: Vec<u32>,
    waits: Waits,
    windows: Windows,
    /// Empty unless the IR has an atomic access or a fence.
    timeline: Timeline,
    /// The `s_endpgm` at which it ended, if it did so.
    ended_at: Option<usize>,
}

/// What stays the same through a run.
struct Setting {
    code: Rc<Code>,
    plan: Rc<Plan>,
    entry: usize,
    waves_per_group: usize,
    item_count: u32,
    grid: lanestep_target::Grid,
    /// Each wave as it started.
    first: Vec<Rc<Thread>>,
}

#[derive(Clone)]
pub(crate) struct Machine {
    setting: Rc<Setting>,
    world: World,
    /// Copied when written, so that checkpoints share the waves that did not run between them.
    threads: Vec<Rc<Thread>>,
    current: usize,
    turn_left: u64,
    races: Races,
    barriers: NamedBarriers,
    stopped: Option<Stop>,
}

impl Machine {
    pub fn new(code: Rc<Code>, plan: Rc<Plan>, launch: &Launch, waves: Vec<Wave>, memory: Memory) -> Machine {
        let next = Some(launch.entry).filter(|&entry| entry < plan.end);
        let has_caller = matches!(plan.entry, Entry::Function(_)) && code.background.is_compiled;
        let thread = |wave| {
            let (calls, external_calls, windows, timeline) = Default::default();
            let waits = if has_caller { Waits::of_callee(code.gpu) } else { Waits::default() };
            let mut thread = Thread {
                wave,
                next,
                calls,
                signals: 0,
                waiting: false,
                named_wait: None,
                external_calls,
                waits,
                windows,
                timeline,
                ended_at: None,
            };
            if has_caller {
                thread.inherit_stores(0, &code);
            }
            Rc::new(thread)
        };
        let threads: Vec<Rc<Thread>> = waves.into_iter().map(thread).collect();
        let world = World::new(memory, launch.seed, launch.diagnose, code.instructions.len());
        let (waves_per_group, item_count) = (launch.grid.waves_per_group() as usize, launch.grid.item_count());
        let setting = Setting {
            code,
            plan,
            entry: launch.entry,
            waves_per_group,
            item_count,
            grid: launch.grid.clone(),
            first: threads.clone(),
        };
        let stopped = next.is_none().then(|| setting.fall_off_end(0).map_or_else(Stop::Failed, |()| Stop::Finished));
        let races = Races::new(waves_per_group);
        Machine {
            setting: Rc::new(setting),
            world,
            threads,
            current: 0,
            turn_left: TURN,
            races,
            barriers: NamedBarriers::default(),
            stopped,
        }
    }

    /// Picks the wave that runs next, or finishes.
    fn switch(&mut self) {
        let size = self.setting.waves_per_group;
        let first = self.current / size * size;
        let group = &self.threads[first..first + size];
        self.turn_left = TURN;
        let Some(signals) = group.iter().filter(|thread| thread.next.is_some()).map(|thread| thread.signals).min()
        else {
            (self.races, self.barriers) = (Races::new(size), NamedBarriers::default());
            match first + size {
                next if next < self.threads.len() => self.current = next,
                _ => self.stopped = Some(Stop::Finished),
            }
            return;
        };
        // The wave with the fewest signals can always run, so only a named barrier can hold them all.
        let can_run = |&index: &usize| match &*group[index] {
            Thread { next: None, .. } => false,
            Thread { named_wait: Some(_), .. } => self.barriers.lets_pass(index),
            thread => !thread.waiting || thread.signals <= signals,
        };
        let next = (1..=size).map(|ahead| (self.current + ahead) % size).find(can_run);
        if let Some(wait) = group.iter().find_map(|thread| thread.named_wait).filter(|_| next.is_none()) {
            let problem = Diagnostic::fault(self.setting.code.line(wait), "a wait at a named barrier never ends");
            self.stopped = Some(Stop::Failed(problem));
        }
        self.races.pass_barriers(signals);
        self.current = first + next.unwrap_or(0);
    }

    fn wave(&self, wave: u32) -> &Wave {
        &self.threads[wave as usize].wave
    }
}

impl Setting {
    fn is_frame(&self, address: Address) -> bool {
        let owns_all = matches!(self.plan.entry, Entry::Kernel { .. } | Entry::Shader(_));
        match address.space {
            Space::Private(_) => owns_all || address.offset >= PRIVATE_FRAME,
            Space::Local(_) => self.plan.own_lds.contains(&address.offset),
            _ => false,
        }
    }

    /// Shaders return by running off their end, and bare asm may.
    fn fall_off_end(&self, depth: usize) -> Result<(), Diagnostic> {
        if depth == 0 && matches!(self.plan.entry, Entry::Shader(_) | Entry::Bare) {
            return Ok(());
        }
        Err(Diagnostic::fault(self.code.line(self.plan.end.saturating_sub(1)), "ran off the end of the function"))
    }
}

impl Executor for Machine {
    fn run(&mut self, mut steps: u64) -> Stop {
        let mut workspace = Workspace::new(self.world.estimates);
        while self.stopped.is_none() && steps > 0 {
            let before = self.world.steps;
            let thread = Rc::make_mut(&mut self.threads[self.current]);
            thread.waiting = false;
            let number = self.current % self.setting.waves_per_group;
            if thread.named_wait.take().is_some() {
                self.barriers.apply(number, BarrierOp::Wait);
            }
            let mut runner =
                step::Runner::new(&self.setting, thread, &mut self.world, &mut self.races, &mut self.barriers, number);
            let outcome = runner.run(steps.min(self.turn_left), &mut workspace);
            let gives_way = thread.next.is_none() || thread.waiting;
            let taken = self.world.steps - before;
            (steps, self.turn_left) = (steps - taken, self.turn_left - taken);
            match outcome {
                Err(problem) => self.stopped = Some(Stop::Failed(problem)),
                Ok(()) if gives_way || self.turn_left == 0 => self.switch(),
                Ok(()) => {}
            }
        }
        self.world.estimates = workspace.estimates;
        self.stopped.clone().unwrap_or(Stop::Paused)
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    fn clone_box(&self) -> Box<dyn Executor> {
        Box::new(self.clone())
    }

    fn footprint(&self) -> usize {
        let wave = size_of::<Thread>()
            + self.threads[self.current].timeline.footprint()
            + usize::from(self.wave(0).vgpr_count()) * size_of::<Row>();
        wave * self.setting.waves_per_group + self.threads.len() * size_of::<Rc<Thread>>() + self.races.footprint()
    }

    fn wave_count(&self) -> u32 {
        self.threads.len() as u32
    }

    fn next_wave(&self) -> u32 {
        self.current as u32
    }

    fn position(&self, wave: u32) -> Option<Position> {
        let thread = self.threads.get(wave as usize)?;
        Some(Position { instruction: thread.next?, depth: thread.calls.len() as u32 })
    }

    fn unit(&self, wave: u32, unit: u16, thread: u32) -> u32 {
        let (wave, register) = (self.wave(wave), Registers::of_unit(unit));
        if unit == SCRATCH_OFFSET {
            return wave.scratch_offset;
        }
        if register.vector && register.first >= wave.vgpr_count() {
            return junk::register(self.world.seed, unit.into(), wave.first_item + thread);
        }
        wave.value(register, thread as usize) as u32
    }

    fn is_junk(&self, wave: u32, unit: u16, thread: u32) -> bool {
        self.wave(wave).junk_lanes(Registers::of_unit(unit)) >> thread & 1 == 1
    }

    fn pending(&self, wave: u32, unit: u16) -> Option<&'static str> {
        let pending = self.threads[wave as usize].waits.pending(Registers::of_unit(unit)).next()?;
        Some(pending.counter.name(self.setting.code.gpu))
    }

    fn stack(&self, wave: u32, thread: u32) -> Stack {
        let (state, scale) = (&self.threads[wave as usize], self.setting.code.gpu.stack_scale());
        let address =
            |pointer: u32| Address::new(Space::Private(state.wave.first_item + thread), (pointer / scale).into());
        // An entry point has no stack pointer until it makes one.
        let pointer = |wave: &Wave| {
            if wave.junk_lanes(Registers::scalar(STACK_POINTER, 1)) == 0 { wave.sgpr(STACK_POINTER) } else { 0 }
        };
        let outermost = (self.setting.entry, address(pointer(&self.setting.first[wave as usize].wave)));
        let frames =
            [outermost].into_iter().chain(state.calls.iter().map(|call| (call.entry, address(call.stack_pointer))));
        let value = pointer(&state.wave);
        Stack {
            register: "s32",
            value: value.into(),
            scale,
            pointer: address(value),
            frames: frames.collect(),
            grows_down: false,
        }
    }

    fn is_frame(&self, address: Address) -> bool {
        self.setting.is_frame(address)
    }

    fn has_ended_as_trap(&self) -> bool {
        let target = &self.setting.code.target;
        let has_handler = target.triple_has("amdhsa") && target.feature("trap-handler") != Some(false);
        !has_handler && self.threads.iter().all(|thread| thread.ended_at.is_some())
    }

    fn missing_order(&self, ordered: &Ordered<'_>) -> Option<String> {
        let thread = self.threads.get(self.setting.grid.wave_of(ordered.item) as usize)?;
        thread.timeline.missing_order(ordered, self.setting.plan.memory_model, &self.setting.code)
    }

    fn wave_end(&self, wave: u32) -> Option<lanestep_machine::WaveEnd> {
        finish::wave_end(&self.setting, self.threads.get(wave as usize)?)
    }

    fn finish(&self) -> Finish {
        finish::collect(&self.setting, &self.threads, &self.world)
    }
}
