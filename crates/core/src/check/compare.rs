//! Holds a run of the asm that has stopped against what the IR allows.
//!
//! The [`Referee`] has judged what went on during the run. What is left is how it ended, and what it left behind.

use lanestep_bits::Bits;
use lanestep_interp::{Ending, Finished};
use lanestep_machine::{Diagnostic, Executor, Moment, Stop, Warning};

use crate::{
    case::Runnable,
    referee::{Breach, Difference, Place, Referee, judge_outputs},
};

/// Both sides after their runs.
pub(crate) struct Comparison<'a> {
    pub runnable: &'a Runnable,
    pub expected: &'a Finished,
    pub machine: &'a dyn Executor,
}

impl Comparison<'_> {
    /// What has gone wrong in the steps so far, whether or not the run is over.
    pub fn so_far(&self) -> Option<Difference> {
        let of_machine = self.machine.world().first_breach().map(|Warning { step, instruction, message, rule }| {
            let moment = Moment { step: *step, instruction: *instruction };
            Breach::new(rule.unwrap_or_default(), message, moment).into()
        });
        let both = of_machine.into_iter().chain(Referee::of(self.machine).and_then(|it| it.objection.clone()));
        let all = both.chain(judge_outputs(&self.expected.outputs, self.machine.world(), false));
        all.min_by_key(|difference| difference.moment().map(|moment| moment.step))
    }

    /// For a run that has finished or faulted.
    pub fn first_difference(&self, stop: &Stop) -> Option<Difference> {
        if let Some(found) = self.so_far().or_else(|| self.ending(stop)) {
            return Some(found);
        }
        let referee = Referee::of(self.machine)?;
        let finish = if self.expected.ending == Ending::Return { self.machine.finish() } else { Default::default() };
        (referee.missing_call())
            .or_else(|| referee.lost_update(&*self.runnable.program, self.machine))
            .or_else(|| super::barriers::judge(self.expected, self.machine))
            .or_else(|| self.results(&finish.results))
            .or_else(|| judge_outputs(&self.expected.outputs, self.machine.world(), true))
            .or_else(|| self.stores(referee))
            .or_else(|| referee.unaddressed_fault())
            .or_else(|| referee.at_end(&*self.runnable.program, self.machine))
            .or_else(|| finish.violations.into_iter().next().map(Difference::Fault))
            .or_else(|| super::lanes::judge(self.expected, self.machine))
    }

    fn ending(&self, stop: &Stop) -> Option<Difference> {
        let last =
            || self.machine.position(self.machine.next_wave()).map(|at| self.machine.world().moment(at.instruction));
        match (stop, self.expected.ending) {
            (Stop::Failed(fault), Ending::Trap) if fault.is_trap() => None,
            (Stop::Failed(fault), _) if fault.is_trap() => Some(
                Breach::new("a trap that the IR does not have", "the asm traps here, and the IR does not", last())
                    .into(),
            ),
            (Stop::Failed(fault), _) => Some(Difference::Fault(fault.clone())),
            (_, Ending::Trap) if !self.machine.has_ended_as_trap() => {
                Some(Breach::new("a trap is missing", "the IR traps on this input, and the asm does not", None).into())
            }
            _ => None,
        }
    }

    fn results(&self, actual: &[Vec<Bits>]) -> Option<Difference> {
        self.expected.results.iter().find_map(|(item, expected)| {
            let actual = actual.get(*item as usize).map_or(&[][..], Vec::as_slice);
            let leaf =
                (0..expected.len()).find(|&leaf| !actual.get(leaf).is_some_and(|bits| expected[leaf].allows(bits)))?;
            let Some(actual) = actual.get(leaf).cloned() else {
                return Some(Difference::Fault(Diagnostic::fault(0, "the asm returns no result")));
            };
            let (place, scalar) = (Place::Result { item: *item, leaf }, self.runnable.result_leaves()[leaf]);
            Some(Difference::Value { place, scalar, expected: expected[leaf].clone(), actual })
        })
    }

    fn stores(&self, referee: &Referee) -> Option<Difference> {
        let mut bytes = Vec::new();
        self.expected.stores.iter().find_map(|store| {
            bytes.resize(store.size(), 0);
            self.machine.world().memory.peek(store.address, &mut bytes);
            let actual = store.decode(&bytes);
            let expected = referee.paired(&store.value);
            (!expected.allows(&actual)).then_some(Difference::Value {
                place: Place::Memory(store.address),
                scalar: store.scalar,
                expected,
                actual,
            })
        })
    }
}
