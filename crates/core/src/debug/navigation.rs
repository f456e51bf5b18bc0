//! Moves through a run in slices, so that a long move can be stopped.

use lanestep_machine::{Effect, Executor, History, Lane, Stop};
use lanestep_target::Address;
use rustc_hash::FxHashSet;

use super::Progress;
use crate::inspect::{RegisterBits, touches_memory};

/// The most steps that a debugger takes.
pub(crate) const STEP_LIMIT: u64 = 20_000_000;

/// Steps in one slice: free-running, watched one at a time, and traced.
const FREE_SLICE: u64 = 100_000;
const WATCHED_SLICE: u64 = 50_000;
const TRACED_SLICE: u64 = 512;

/// Something that a step may have written.
pub(super) enum Written {
    Register { wave: u32, bits: RegisterBits },
    Memory { start: Address, length: u64 },
}

impl Written {
    fn is_in(&self, lane: &Lane, step_wave: u32) -> bool {
        match self {
            Self::Register { wave, bits } => {
                *wave == step_wave && RegisterBits::of(lane).is_some_and(|written| written.overlaps(bits))
            }
            Self::Memory { start, length } => touches_memory(lane, *start, *length),
        }
    }
}

/// A move in progress. Backward moves have searched from `before` on.
pub(super) enum Move {
    To(u64),
    /// Until `wave` has taken a step that leaves it at most `depth` calls deep.
    Step {
        wave: u32,
        depth: u32,
    },
    ToBreakpoint,
    /// Until `wave` is about to run one of `instructions`, or any wave one with a breakpoint.
    Reach {
        wave: u32,
        instructions: FxHashSet<usize>,
    },
    BackToBreakpoint {
        before: u64,
    },
    /// To before the last step of `wave`.
    Back {
        wave: u32,
        before: u64,
    },
    Origin {
        written: Written,
        before: u64,
    },
}

impl Move {
    pub fn advance(&mut self, history: &mut History, breakpoints: &FxHashSet<usize>) -> Progress {
        match self {
            Self::To(step) => run_to(history, (*step).min(STEP_LIMIT)),
            Self::Step { wave, depth } => watch(history, |machine, stepped| {
                let is_back = machine.position(*wave).is_none_or(|position| position.depth <= *depth);
                stepped == *wave && (is_back || is_next(machine, breakpoints))
            }),
            Self::ToBreakpoint if breakpoints.is_empty() => run_to(history, STEP_LIMIT),
            Self::ToBreakpoint => watch(history, |machine, _| is_next(machine, breakpoints)),
            Self::Reach { wave, instructions } => watch(history, |machine, _| {
                let is_its_turn = machine.next_wave() == *wave || machine.position(*wave).is_none();
                is_its_turn && is_next(machine, instructions) || is_next(machine, breakpoints)
            }),
            Self::BackToBreakpoint { .. } if breakpoints.is_empty() => run_to(history, 0),
            Self::BackToBreakpoint { before } => search_back(history, before, WATCHED_SLICE, |history, steps| {
                last_moment(history, steps, |machine| is_next(machine, breakpoints))
            }),
            Self::Back { wave, before } => search_back(history, before, TRACED_SLICE, |history, steps| {
                last_moment(history, steps, |machine| machine.next_wave() == *wave)
            }),
            Self::Origin { written, before } => search_back(history, before, TRACED_SLICE, |history, steps| {
                let mut found = None;
                history.replay(steps, |step, wave, _, trace| {
                    let mut writes = trace.accesses.iter().filter(|access| access.effect == Effect::Write);
                    if writes.any(|write| written.is_in(&write.lane, wave)) {
                        found = Some(step + 1);
                    }
                });
                found
            }),
        }
    }
}

pub(super) fn is_at_end(history: &History) -> bool {
    history.step() >= STEP_LIMIT || history.end().is_some() && history.step() == history.furthest()
}

pub(super) fn is_next(machine: &dyn Executor, instructions: &FxHashSet<usize>) -> bool {
    machine.position(machine.next_wave()).is_some_and(|position| instructions.contains(&position.instruction))
}

fn run_to(history: &mut History, step: u64) -> Progress {
    history.seek(step.min(history.furthest() + FREE_SLICE));
    if history.step() == step || is_at_end(history) { Progress::Done } else { Progress::Unfinished }
}

/// Steps until `is_there` holds of the machine and the wave that has just stepped.
fn watch(history: &mut History, is_there: impl Fn(&dyn Executor, u32) -> bool) -> Progress {
    for _ in 0..WATCHED_SLICE {
        if is_at_end(history) {
            return Progress::Done;
        }
        let wave = history.current().next_wave();
        history.seek(history.step() + 1);
        if is_there(history.current(), wave) {
            return Progress::Done;
        }
    }
    Progress::Unfinished
}

/// Looks in the `slice` steps under `before`, and goes to what `find` finds, or in the end to the start.
fn search_back(
    history: &mut History,
    before: &mut u64,
    slice: u64,
    find: impl Fn(&History, std::ops::Range<u64>) -> Option<u64>,
) -> Progress {
    let from = before.saturating_sub(slice);
    let found = find(history, from..*before).or((from == 0).then_some(0));
    *before = from;
    found.map_or(Progress::Unfinished, |step| run_to(history, step))
}

/// The moment before the last step that a wave took, if that was not too long ago.
pub(super) fn before_last_step_of(history: &History, wave: u32) -> Option<Box<dyn Executor>> {
    let last = history.step().checked_sub(1)?;
    let machine = history.fork(last);
    if machine.next_wave() == wave {
        return Some(machine);
    }
    let recent = last.saturating_sub(WATCHED_SLICE)..last;
    last_moment(history, recent, |machine| machine.next_wave() == wave).map(|step| history.fork(step))
}

fn last_moment(history: &History, steps: std::ops::Range<u64>, holds: impl Fn(&dyn Executor) -> bool) -> Option<u64> {
    let (mut machine, mut found) = (history.fork(steps.start), None);
    for step in steps {
        if holds(&*machine) {
            found = Some(step);
        }
        if machine.run(1) != Stop::Paused {
            break;
        }
    }
    found
}
