//! The order in which things are tried.
//!
//! Most faults vanish when equal gates are shared, or take the SAT solver few conflicts. From the first that does not,
//! the circuit is built again, now with each word that is the same as an earlier one merged into it.

use lanestep_term::{Term, Terms};

use crate::application::Reliance;
use crate::budget::Spent;
use crate::circuit::Circuit;
use crate::compute::Computer;
use crate::enumerate::Enumerated;
use crate::gates::Wire;
use crate::merge::Merger;
use crate::question::Question;
use crate::relevance::Relevance;
use crate::search::{Effort, Outcome, Search};
use crate::words::Words;
use crate::{Answer, Budget, Example};

const QUICK: Effort = Effort { conflicts: 400, builds_circuits: false };
const FULL: Effort = Effort { conflicts: u64::MAX, builds_circuits: true };
/// How many examples are tried around one that is not faithful.
const NEIGHBOURS: u64 = 24;
/// The search for a faithful example ends with this many that are not.
const MOST_UNFAITHFUL: usize = 2;

/// Also gives what the answer may rest on, of what the opaque functions are.
pub(crate) fn decide(terms: &Terms, given: &[Term], faults: &[Term], budget: &mut Budget) -> (Answer, Reliance) {
    let can_hold = |term: &Term| terms.as_constant(*term).is_none_or(|bits| !bits.is_zero());
    let mut open = Vec::from_iter(faults.iter().copied().filter(can_hold));
    let mut reliance = Reliance::default();
    if open.is_empty() || !given.iter().all(can_hold) {
        return (Answer::Never, reliance);
    }
    for merges in [false, true] {
        let (question, circuit) = (Question::new(terms, given, &open), Circuit::new(terms, budget));
        let mut round = Round { question, circuit, search: Search::default(), merges, examples: Vec::new() };
        round.circuit.applications.reliance = reliance;
        let settled = round.run();
        reliance = round.circuit.applications.reliance;
        match (round.examples.pop(), settled) {
            (Some(example), _) => return (Answer::Example(example), reliance),
            (None, Ok(settled)) if settled == open.len() => return (Answer::Never, reliance),
            (None, Ok(settled)) => open = open.split_off(settled),
            (None, Err(Spent)) => break,
        }
    }
    (Answer::OutOfBudget, reliance)
}

struct Round<'a> {
    question: Question<'a>,
    circuit: Circuit<'a>,
    search: Search,
    merges: bool,
    /// Only the last may be faithful.
    examples: Vec<Example>,
}

impl Round<'_> {
    /// How many of the faults, from the first, are refuted, if no example is found.
    fn run(&mut self) -> Result<usize, Spent> {
        let merger = self.merges.then(|| Merger::new(&mut self.search, *self.circuit.budget));
        let mut computer = Computer { circuit: &mut self.circuit, words: Words::default(), merger };
        let [given, faults] = computer.blast(&self.question)?;
        drop(computer);
        let given = self.circuit.gates.conjuncts(&given);
        if let Some(example) = self.among_samples(&given, &faults) {
            return self.note(example).map(|_| 0);
        }
        let mut relevance = None;
        for (index, &fault) in faults.iter().enumerate().filter(|(_, fault)| **fault != Wire::FALSE) {
            let relevance = relevance.get_or_insert_with(|| Relevance::new(&self.circuit, &given));
            let relevant = relevance.with_given(&mut self.circuit, fault)?;
            let outcome = self.ask(&relevant, &given)?;
            let is_over = match outcome {
                Outcome::Never => false,
                Outcome::Model => self.note(self.circuit.example(|wire| self.search.sat.value(wire)))?,
                Outcome::Undecided => true,
            };
            if is_over {
                return Ok(index);
            }
        }
        Ok(faults.len())
    }

    /// About a fault with the given wires that bear on it. A model keeps to all that is given.
    fn ask(&mut self, relevant: &[Wire], given: &[Wire]) -> Result<Outcome, Spent> {
        let effort = if self.merges { FULL } else { QUICK };
        let wires = [relevant, given].concat();
        match self.search.ask(&mut self.circuit, relevant, QUICK)? {
            Outcome::Never => return Ok(Outcome::Never),
            outcome => match self.search.enumerate(&mut self.circuit, relevant)? {
                Enumerated::Never => return Ok(Outcome::Never),
                Enumerated::On(inputs) => {
                    // The other given wires do not depend on these inputs, so fixing them loses no example.
                    return self.search.ask(&mut self.circuit, &[inputs, wires].concat(), FULL);
                }
                Enumerated::NotTried if outcome == Outcome::Model => {}
                Enumerated::NotTried if !self.merges => return Ok(Outcome::Undecided),
                Enumerated::NotTried => match self.search.ask(&mut self.circuit, relevant, FULL)? {
                    Outcome::Model => {}
                    outcome => return Ok(outcome),
                },
            },
        }
        self.search.ask(&mut self.circuit, &wires, effort)
    }

    fn among_samples(&self, given: &[Wire], faults: &[Wire]) -> Option<Example> {
        let samples = |wire: &Wire| self.circuit.gates.samples(*wire);
        let allowed = given.iter().map(samples).fold(samples(&Wire::TRUE), |all, given| all & given);
        let sample = faults.iter().find_map(|fault| (allowed & samples(fault)).first())?;
        Some(self.circuit.example(|wire| samples(&wire).get(sample)))
    }

    /// Keeps an example, and says whether to look no further.
    ///
    /// A model tends to have zeros wherever it can, and on those, different functions often agree. So if it is not
    /// faithful, its neighbours are tried.
    fn note(&mut self, example: Example) -> Result<bool, Spent> {
        self.examples.push(example.clone());
        for candidate in [example.clone()].into_iter().chain((0..NEIGHBOURS).map(|seed| example.neighbour(seed))) {
            if self.question.holds_on(&candidate) {
                self.examples.push(Example { is_faithful: true, ..candidate });
                return Ok(true);
            }
            self.circuit.budget.spend(2 * self.question.order.len() as u64)?;
        }
        Ok(self.examples.len() >= MOST_UNFAITHFUL)
    }
}
