//! Verdicts, found in the background.

use lanestep_core::view::Outline;
use lanestep_core::{CaseSpec, CheckOptions, Report};
use lanestep_wasm::{Request, Searched, with_effort};

use super::{App, Check};
use crate::engine::{Failure, USUAL_EFFORT, Worker};

const LONG_SEARCH_INPUTS: u32 = 1_000_000;

impl App {
    /// Looks for a mismatch on one side, and then for a proof. A `long` search comes after both: it takes fresh
    /// inputs, and goes on until it is stopped.
    pub fn check(&self, index: usize, long: bool) {
        let begun = self.update_side(index, |side| {
            (side.searches, side.proof.running) = (side.searches + 1, None);
            let earlier = side.check.report().filter(|_| long).cloned();
            if let Some(report) = &earlier {
                side.check = Check::Searching(report.clone(), true);
            }
            Some((side.checked.clone()?, side.searches, earlier))
        });
        let Some((spec, search, earlier)) = begun.flatten() else { return };
        let mut options = with_effort(0);
        if long {
            (options.inputs, options.seed) = (Some(LONG_SEARCH_INPUTS), search.into());
        }
        self.spawn(async move |app| {
            let is_current = |side: &super::Side| side.searches == search && side.checked.as_ref() == Some(&spec);
            let show = |check| app.update_side(index, |side| is_current(side).then(|| side.check = check)).flatten();
            let in_all = |mut report: Report| {
                if let Some(earlier) = &earlier {
                    report.inputs_compared += earlier.inputs_compared;
                    report.unproved_because = report.unproved_because.and(earlier.unproved_because.clone());
                }
                report
            };
            let progress = |report| show(Check::Searching(in_all(report), long)).is_some();
            let shown = match app.search(index, spec.clone(), options, &progress).await {
                Ok(Some(report)) => show(Check::Done(in_all(report))),
                Err(Failure::Died(why)) => show(Check::Failed(why)),
                Ok(None) | Err(Failure::Forgotten) => None,
            };
            if shown.is_some() && !long {
                app.prove(index, USUAL_EFFORT);
            }
        });
    }

    /// Searches slice by slice. Gives up, with `None`, once `progress` says that the answer is no longer wanted.
    pub(super) async fn search(
        &self,
        slot: usize,
        spec: CaseSpec,
        options: CheckOptions,
        progress: &dyn Fn(Report) -> bool,
    ) -> Result<Option<Report>, Failure> {
        let revision = self.state().text_revision;
        let is_current = || self.state().text_revision == revision && self.state().tab.is_read();
        let begin = Request::Search { slot, spec, options };
        let mut request = begin.clone();
        while is_current() {
            request = match self.ask(Worker::Checker, request).await {
                Ok(Searched { finished: true, report }) => return Ok(Some(report)),
                Ok(Searched { report, .. }) => match progress(report) {
                    true => Request::SearchOn { slot },
                    false => break,
                },
                Err(Failure::Forgotten) if is_current() => {
                    let text = self.state().work().text.clone();
                    match self.ask::<Outline>(Worker::Checker, Request::Open(text)).await {
                        Ok(_) | Err(Failure::Forgotten) => begin.clone(),
                        Err(died) => return Err(died),
                    }
                }
                Err(failure) => return Err(failure),
            };
        }
        Ok(None)
    }
}
