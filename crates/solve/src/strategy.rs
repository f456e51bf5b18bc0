//! The order in which things are tried.

use lanestep_term::{Term, Terms};

use crate::blast::blast;
use crate::budget::Spent;
use crate::circuit::Circuit;
use crate::gates::Wire;
use crate::question::Question;
use crate::search::{Outcome, Search};
use crate::{Answer, Budget, Example};

pub(crate) fn decide(terms: &Terms, given: &[Term], faults: &[Term], budget: &mut Budget) -> Result<Answer, Spent> {
    let can_hold = |term: &Term| terms.as_constant(*term).is_none_or(|bits| !bits.is_zero());
    let faults = Vec::from_iter(faults.iter().copied().filter(can_hold));
    if faults.is_empty() || !given.iter().all(can_hold) {
        return Ok(Answer::Never);
    }
    let question = Question::new(terms, given, &faults);
    if question.is_about_memory() {
        return Err(Spent);
    }
    let mut circuit = Circuit::new(terms, budget);
    let [given, faults] = blast(&question, &mut circuit)?;
    let judged = |example: Example| Answer::Example(Example { is_faithful: question.holds_on(&example), ..example });
    let given = circuit.gates.conjuncts(&given);
    let samples = |wire: &Wire| circuit.gates.samples(*wire);
    let allowed = given.iter().map(samples).fold(samples(&Wire::TRUE), |all, given| all & given);
    if let Some(sample) = faults.iter().find_map(|fault| (allowed & samples(fault)).first()) {
        return Ok(judged(circuit.example(|wire| samples(&wire).get(sample))));
    }
    let mut search = Search::default();
    for fault in faults.into_iter().filter(|fault| *fault != Wire::FALSE) {
        match search.ask(&mut circuit, &[&[fault], &given[..]].concat(), u64::MAX)? {
            Outcome::Never => {}
            Outcome::Model => return Ok(judged(circuit.example(|wire| search.sat.value(wire)))),
            Outcome::Undecided => return Err(Spent),
        }
    }
    Ok(Answer::Never)
}
