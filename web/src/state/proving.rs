//! Proofs, tried in the background once a case has been tested.

use std::rc::Rc;

use lanestep_core::view::Outline;
use lanestep_core::{CaseSpec, OUT_OF_BUDGET, Report, Verdict};
use lanestep_wasm::Request;

use super::{App, Check, Side};
use crate::engine::{Failure, USUAL_EFFORT, Wanted, Worker};

/// Each press of Try harder multiplies the budget by this, up to the most.
const EFFORT_FACTOR: u32 = 10;
const MOST_EFFORT: u32 = 1000;

/// The budgets of the attempts to prove one thing.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Attempts {
    /// That of the last one to have ended.
    pub spent: u32,
    pub running: Option<u32>,
}

impl Attempts {
    pub fn ended(spent: u32) -> Self {
        Attempts { spent, running: None }
    }

    /// The next budget, if that could help against this reason.
    pub fn harder(self, unproved_because: Option<&str>) -> Option<u32> {
        let can_help = self.running.is_none() && unproved_because == Some(OUT_OF_BUDGET) && self.spent < MOST_EFFORT;
        can_help.then_some(self.spent * EFFORT_FACTOR)
    }

    /// Whether the user asked for the one that is running.
    pub fn is_trying_harder(self) -> bool {
        self.running > Some(USUAL_EFFORT)
    }
}

/// Whether a proof, or the prover's example, could change what testing has said.
pub(super) fn is_open(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Match | Verdict::Inconclusive)
}

impl App {
    /// Tries to prove a side's tested verdict.
    pub fn prove(&self, index: usize, effort: u32) {
        let begun = self.update_side(index, |side| {
            let tested = side.check.report().filter(|report| is_open(report.verdict) && !report.proved)?.clone();
            let spec = side.checked.clone()?;
            (side.searches, side.proof.running) = (side.searches + 1, Some(effort));
            Some((tested, spec, side.searches))
        });
        let Some((tested, spec, search)) = begun.flatten() else { return };
        let (app, own_spec) = (self.clone(), spec.clone());
        let is_current = move |side: &Side| side.searches == search && side.checked.as_ref() == Some(&own_spec);
        let is_wanted = Rc::new(move || app.state().sides.get(index).is_some_and(&is_current));
        self.spawn(async move |app| {
            let Some(outcome) = app.attempt(spec.clone(), effort, is_wanted).await else { return };
            let report = after_proof(tested, outcome);
            app.update(|state| {
                state.note_in_grid(&spec, &report);
                let side = &mut state.sides[index];
                (side.check, side.proof) = (Check::Done(report), Attempts::ended(effort));
            });
        });
    }

    /// A proved match or a mismatch, or why there is neither. `None` if the text has changed, or it is not wanted.
    pub(super) async fn attempt(
        &self,
        spec: CaseSpec,
        effort: u32,
        is_wanted: Wanted,
    ) -> Option<Result<Report, String>> {
        let (app, revision) = (self.clone(), self.state().text_revision);
        let is_wanted =
            Rc::new(move || app.state().text_revision == revision && app.state().tab.is_read() && is_wanted());
        let (worker, request) = (Worker::for_effort(effort), Request::Prove { spec, effort });
        let mut reply = Err(Failure::Forgotten);
        while is_wanted() {
            match reply {
                Ok(outcome) => return Some(outcome),
                Err(Failure::Died(why)) => return Some(Err(format!("the prover stopped ({why})"))),
                Err(Failure::Forgotten) => reply = self.ask_while(is_wanted.clone(), worker, request.clone()).await,
            }
            if matches!(reply, Err(Failure::Forgotten)) && is_wanted() {
                let text = self.state().work().text.clone();
                reply = self.ask::<Outline>(worker, Request::Open(text)).await.and(reply);
            }
        }
        None
    }
}

fn after_proof(mut tested: Report, outcome: Result<Report, String>) -> Report {
    match outcome {
        // The proof ran few inputs, and says nothing of warnings.
        Ok(mut proved) if proved.proved => {
            proved.warnings = tested.warnings;
            proved
        }
        Ok(mismatch) => mismatch,
        Err(why) => {
            tested.unproved_because = (tested.verdict == Verdict::Match).then_some(why);
            tested
        }
    }
}
