//! Runs a program's work-items.
//!
//! Each work-item runs alone for as long as it can. It waits at an atomic, a convergent operation or a barrier (and,
//! in a program that has one, at the end of each loop iteration). When a whole wave waits, those of its work-items
//! that are earliest in the program go on together. Workgroups run one after another.

mod buffers;
mod callee;
mod comment;
mod context;
mod group;
mod inactive;
mod journal;
mod lanes;
mod memory;
mod objects;
mod outputs;
mod race;
mod template;
mod thread;

pub(crate) use buffers::VOLATILE;
pub(crate) use context::{Context, Wave};
use lanestep_target::inline_asm::Model;
pub use memory::{Bytes, decode, encode};
pub(crate) use memory::{LINE, Place};
pub(crate) use objects::Object;
use rustc_hash::FxHashMap;
use thread::{Pause, Thread};

use self::callee::Callees;
use self::group::{Barriers, Halt};
use self::journal::Journal;
use self::lanes::Lanes;
use self::memory::Memory;
use self::objects::Alloca;
use crate::ops::Operation;
use crate::prepare::Action;
use crate::{
    CachePolicy, Coverage, Ending, Event, EventKind, ExternalCall, Finished, Host, Lane, Launch, Observer, Program,
    Stop, StopKind,
};

/// Bounds the registers that all waiting work-items and their callers hold.
const MAX_LIVE_REGISTERS: usize = 1 << 22;

/// What the work-items of one run share.
pub(crate) struct World<'a> {
    program: &'a Program,
    launch: Launch<'a>,
    host: &'a mut dyn Host,
    observer: Option<Observer<'a>>,
    coverage: &'a mut [u8],
    memory: Memory,
    /// First one for each parameter of the function under test.
    objects: Vec<Object>,
    allocas: Vec<Alloca>,
    /// How many allocas there were when the stack was first saved.
    saved_stack: Option<usize>,
    /// Ranges of global memory that are known to be there.
    readable: Vec<(u64, u64)>,
    calls: Vec<ExternalCall>,
    callees: Callees,
    journal: Journal,
    outputs: outputs::Outputs,
    policies: Vec<CachePolicy>,
    /// By work-item, the low offsets at which buffer accesses start, or end after wrapping around.
    edges: FxHashMap<(u32, u64), buffers::Edge>,
    /// The operands that must be uniform, by wave, line and how often the work-item has been there.
    uniforms: FxHashMap<(u32, u32, u32), lanestep_bits::Bits>,
    /// That count, by work-item and line.
    uniform_turns: FxHashMap<(u32, u32), u32>,
    frozen: Vec<Lane>,
    ending: Ending,
    /// Whether there is one work-item.
    is_alone: bool,
    steps: u64,
    live_registers: usize,
    /// Whether work-items wait for each other.
    in_lockstep: bool,
    /// Set once a work-item has done something that another with the same arguments might not.
    is_individual: bool,
    /// Where an operation puts its result.
    scratch: Vec<Lane>,
    hidden: Hidden,
    lanes: Lanes<'a>,
    barriers: Barriers,
}

/// What intrinsics leave for one another, outside any IR value.
#[derive(Default)]
pub(crate) struct Hidden {
    /// The pointer that an exclusive load has claimed.
    pub claim: Option<Lane>,
    /// A mask of the bytes whose GE flag is set, if that is known.
    pub greater_or_equal: Option<u64>,
    /// The modes in the mode register, once they have been set.
    pub float_mode: Option<u32>,
}

impl Program {
    /// Runs every active work-item of the launch to its end, and adds what it reached to `coverage`.
    pub fn run(
        &self,
        launch: &Launch,
        host: &mut dyn Host,
        coverage: &mut Coverage,
        observer: Option<Observer>,
    ) -> Result<Finished, Stop> {
        coverage.seen.resize(self.notes.steps.len(), 0);
        let (items, lanes) = self.starting_items(launch)?;
        let is_alone = items.len() - lanes.helpers.count_ones() as usize == 1;
        let mut world = World {
            program: self,
            launch: *launch,
            host,
            observer: observer.map(|observer| observer as Observer),
            coverage: &mut coverage.seen,
            memory: Memory::new(self.big_endian, (!is_alone).then(|| launch.grid.items_per_group())),
            objects: self.routines[0].parameters.iter().map(|parameter| parameter.pointee).collect(),
            allocas: Vec::new(),
            saved_stack: None,
            readable: Vec::new(),
            calls: Vec::new(),
            callees: Callees::default(),
            journal: Journal::default(),
            outputs: outputs::Outputs::default(),
            policies: Vec::new(),
            edges: FxHashMap::default(),
            uniforms: FxHashMap::default(),
            uniform_turns: FxHashMap::default(),
            frozen: Vec::new(),
            ending: Ending::Return,
            is_alone,
            steps: 0,
            live_registers: 0,
            in_lockstep: self.notes.synchronises || self.has_helpers,
            is_individual: launch.arguments.len() > 1 || launch.grid.group_count() > 1,
            scratch: Vec::with_capacity(16),
            hidden: Hidden::default(),
            lanes,
            barriers: Barriers::default(),
        };
        let results = match if world.in_lockstep { world.run_together(&items) } else { world.run_in_turn(&items) } {
            Err(_) if world.ending != Ending::Return && world.is_alone => Vec::new(),
            results => results.map_err(|stop| lanes::blame(stop, launch.grid))?,
        };
        Ok(Finished {
            waves: world.wave_lanes(&results),
            is_alone,
            results,
            // A callee that does not return has seen all that anyone will.
            stores: if world.ending == Ending::Call { Vec::new() } else { world.final_stores() },
            footprint: world.footprint(),
            calls: world.calls,
            journal: world.journal.events,
            outputs: world.outputs.sent,
            policies: world.policies,
            barriers: world.barriers.events,
            unaddressed: world.journal.unaddressed,
            ending: world.ending,
            frozen: world.frozen,
            float_mode: world.hidden.float_mode,
            steps: world.steps,
        })
    }
}

type Results = Vec<(u32, Vec<Lane>)>;

impl<'a> World<'a> {
    fn run_in_turn(&mut self, items: &[u32]) -> Result<Results, Stop> {
        let mut results: Results = Vec::with_capacity(items.len());
        let mut thread = Thread::default();
        for &item in items {
            // Two identical work-items are enough to show a race; any more would only repeat the second.
            if let [_, .., (_, last)] = &results[..]
                && !self.is_individual
                && self.observer.is_none()
            {
                results.push((item, last.clone()));
                continue;
            }
            thread.start(item, self)?;
            thread.advance(self)?;
            results.push((item, std::mem::take(&mut thread.result)));
        }
        self.program.spare_registers.set(thread.into_registers());
        Ok(results)
    }

    fn run_together(&mut self, items: &[u32]) -> Result<Results, Stop> {
        let grid = self.launch.grid;
        let mut results = Vec::with_capacity(items.len());
        let mut threads: Vec<Thread> = Vec::new();
        for group in items.chunk_by(|a, b| grid.group_of(*a) == grid.group_of(*b)) {
            threads.resize_with(group.len(), Thread::default);
            threads.iter_mut().zip(group).try_for_each(|(thread, &item)| thread.start(item, self))?;
            self.run_group(&mut threads)?;
            let returned = threads.iter_mut().filter(|thread| self.has_result(thread));
            results.extend(returned.map(|thread| (thread.item, std::mem::take(&mut thread.result))));
            self.dismiss_stand_ins();
        }
        Ok(results)
    }

    /// Runs a wave until it ends, passes the workgroup's barrier or is held at a named one.
    fn run_wave(&mut self, wave: &mut [Thread<'a>]) -> Result<Halt, Stop> {
        loop {
            wave.iter_mut()
                .filter(|thread| thread.pause == Pause::Ready)
                .try_for_each(|thread| thread.advance(self))?;
            self.end_idle_helpers(wave);
            let waiting = wave.iter().filter(|thread| thread.pause != Pause::Finished);
            let Some(first) = waiting.clone().min_by(|a, b| a.position().cmp(b.position())) else {
                return Ok(Halt::Arrived);
            };
            let is_with_first = |thread: &Thread| thread.pause == first.pause && thread.position().eq(first.position());
            let members: Vec<usize> = (0..wave.len()).filter(|&at| is_with_first(&wave[at])).collect();
            let (pause, step) = (first.pause, first.step());
            let results = match (pause, &step.action) {
                (Pause::Gathering, _) => {
                    self.run_gathered(step, wave, &members)?;
                    continue;
                }
                (Pause::BeforeStep, &Action::Compute(Operation::Steer(steering), _)) => {
                    self.steer(steering, step, wave, &members).map_err(|stop| stop.at(step.line))?;
                    continue;
                }
                (Pause::BeforeStep, Action::Compute(Operation::InlineAsm(asm), _)) => {
                    let results = match &asm.model {
                        Model::Code(template) => self.run_template(asm, &**template, step, wave, &members),
                        Model::Comment(comment) => self.run_comment(asm, comment, step, wave, &members),
                    };
                    results.map_err(|stop| stop.at(step.line))?
                }
                (Pause::BeforeStep, Action::Compute(Operation::NamedBarrier(describe), _)) => {
                    let threads: Vec<&Thread> = members.iter().map(|&at| &wave[at]).collect();
                    if !self.use_barrier(describe, step, &threads).map_err(|stop| stop.at(step.line))? {
                        return Ok(Halt::Held);
                    }
                    Vec::new()
                }
                (Pause::BeforeStep, Action::Call { .. }) => {
                    self.call_whole_wave(step, wave, &members).map_err(|stop| stop.at(step.line))?;
                    continue;
                }
                (Pause::BeforeStep, Action::Compute(Operation::Convergent(compute), _)) if self.program.has_helpers => {
                    self.among_helpers(compute, step, wave, &members).map_err(|stop| stop.at(step.line))?
                }
                (Pause::BeforeStep, Action::Compute(Operation::Convergent(compute), _)) => {
                    let view = Wave::new(self.launch.grid, step, members.iter().map(|&at| &wave[at]));
                    let each = members.iter().map(|&at| compute(&view, self.launch.grid.lane_of(wave[at].item)));
                    each.collect::<Result<Vec<_>, _>>().map_err(|stop| stop.at(step.line))?
                }
                _ => Vec::new(),
            };
            let is_barrier =
                pause == Pause::BeforeStep && matches!(step.action, Action::Compute(Operation::Barrier, _));
            if is_barrier && self.program.notes.keeps_journal {
                let event = |&at: &usize| Event { item: wave[at].item, line: step.line, kind: EventKind::Barrier };
                self.journal.events.extend(members.iter().map(event));
            }
            let mut results = results.into_iter();
            members.iter().try_for_each(|&at| wave[at].resume(results.next().unwrap_or_default(), self))?;
            if is_barrier {
                return Ok(Halt::Arrived);
            }
        }
    }

    fn count_step(&mut self, cost: u64) -> Result<(), Stop> {
        self.steps = self.steps.saturating_add(cost);
        if self.steps > self.launch.step_limit { Err(Stop::new(StopKind::Limit, Stop::STEP_LIMIT)) } else { Ok(()) }
    }

    fn hold_registers(&mut self, count: usize) -> Result<(), Stop> {
        self.live_registers += count;
        if self.live_registers > MAX_LIVE_REGISTERS {
            Err(Stop::new(StopKind::Limit, "limit on live values"))
        } else {
            Ok(())
        }
    }
}
