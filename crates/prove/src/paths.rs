//! Runs that have parted at branches, each under its condition, and their merging where they meet.

use std::collections::BTreeMap;

use lanestep_term::NoTerm;

use crate::logic::{Flag, all, settled, wherever};
use crate::question::Question;

/// The steps that one unit of effort may take on each side.
const STEPS_PER_EFFORT: u64 = 4_000;
/// How often, likewise, runs may go back on a condition that depends on the input.
const TURNS_PER_EFFORT: u64 = 32;

pub(crate) const LONG_LOOP: &str = "a loop may run too long to unroll";

/// The conditions of the branches that a run has taken.
#[derive(Clone, Default)]
pub(crate) struct Path(Vec<Flag>);

impl Path {
    pub fn holds(&self) -> Flag {
        all(self.0.iter().copied())
    }

    /// `None` if the condition plainly cannot hold here.
    pub fn and(&self, condition: Flag) -> Option<Self> {
        match settled(wherever(self.holds(), condition)) {
            Some(holds) => holds.then(|| self.clone()),
            None => Some(Self([&self.0[..], &[condition]].concat())),
        }
    }

    /// Takes in a path that excludes this one, and gives the condition that then picks the other.
    fn merge(&mut self, other: &Self) -> Flag {
        let shared = self.0.iter().zip(&other.0).take_while(|(own, other)| own.term() == other.term()).count();
        let (own, other) = (all(self.0.drain(shared..)), all(other.0[shared..].iter().copied()));
        if own.term() != (!other).term() {
            self.0.push(own | other);
        }
        other
    }
}

pub(crate) trait State {
    /// Becomes `other` where the condition holds.
    fn merge(&mut self, condition: Flag, other: Self);
}

/// A state, and when it is reached.
pub(crate) struct Run<S> {
    pub path: Path,
    pub state: S,
}

impl<S: State> Run<S> {
    pub fn merge_into(self, slot: &mut Option<Self>) {
        match slot {
            None => *slot = Some(self),
            Some(first) => {
                let is_second = first.path.merge(&self.path);
                first.state.merge(is_second, self.state);
            }
        }
    }
}

/// The runs that wait, by the number of their next step. The lowest goes first, so that the others can be met.
pub(crate) struct Frontier<'a, S> {
    waiting: BTreeMap<usize, Option<Run<S>>>,
    steps: u64,
    turns: u64,
    /// How often runs have gone back whatever the input.
    fixed_turns: u64,
    /// How often some input is known to run a step.
    times_run: &'a dyn Fn(usize) -> u64,
    /// Whether a run has ever depended on the input.
    pub has_parted: bool,
}

impl<'a, S: State> Frontier<'a, S> {
    pub fn starting(step: usize, state: S, times_run: &'a dyn Fn(usize) -> u64) -> Self {
        let waiting = BTreeMap::from([(step, Some(Run { path: Path::default(), state }))]);
        Self { waiting, steps: 0, turns: 0, fixed_turns: 0, times_run, has_parted: false }
    }

    pub fn next(&mut self, question: &Question) -> Result<Option<(usize, Run<S>)>, NoTerm> {
        lanestep_term::failure().map_or(Ok(()), Err)?;
        question.check_size()?;
        self.steps += 1;
        if self.steps > STEPS_PER_EFFORT * u64::from(question.effort) {
            return Err(NoTerm(if self.turns > 0 { LONG_LOOP } else { crate::OUT_OF_BUDGET }));
        }
        Ok(self.waiting.pop_first().and_then(|(step, run)| Some((step, run?))))
    }

    /// A run that goes back is dropped once the solver shows that no input takes it there.
    pub fn go(&mut self, from: usize, to: usize, run: Run<S>, question: &mut Question) -> Result<(), NoTerm> {
        let is_conditional = !run.path.0.is_empty();
        self.has_parted |= is_conditional;
        self.fixed_turns += u64::from(to <= from && !is_conditional);
        if to <= from && is_conditional {
            self.turns += 1;
            let most = TURNS_PER_EFFORT * u64::from(question.effort);
            if (self.times_run)(from) > most + self.fixed_turns {
                return Err(NoTerm(LONG_LOOP));
            }
            if (self.turns.is_power_of_two() || self.turns >= most) && question.rules_out_for_wave(run.path.holds()) {
                return Ok(());
            }
            if self.turns >= most {
                return Err(NoTerm(LONG_LOOP));
            }
        }
        run.merge_into(self.waiting.entry(to).or_default());
        Ok(())
    }
}
