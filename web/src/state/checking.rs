//! Verdicts, found in the background: one for each side, and the grid of a whole test.

use lanestep_core::view::Outline;
use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Report, Verdict};
use lanestep_wasm::{Request, Searched};

use super::{App, Check};
use crate::engine::{Failure, Worker};
use crate::host;

/// The sides' searches take the slots before it.
const GRID_SLOT: usize = 2;
/// So that the grid does not compete with typing, or with the first verdict.
const GRID_DELAY_MILLISECONDS: u32 = 300;
const LONG_SEARCH_INPUTS: u32 = 1_000_000;

impl App {
    /// Looks for a mismatch on one side. A `long` search takes fresh inputs, and goes on until it is stopped.
    pub fn check(&self, index: usize, long: bool) {
        let begun = self.update_side(index, |side| {
            side.searches += 1;
            let earlier = side.check.report().filter(|_| long).cloned();
            if let Some(report) = &earlier {
                side.check = Check::Searching(report.clone(), true);
            }
            Some((side.loaded.clone()?, side.searches, earlier.map_or(0, |report| report.inputs_compared)))
        });
        let Some((spec, search, compared_before)) = begun.flatten() else { return };
        let mut options = CheckOptions::default();
        if long {
            (options.inputs, options.seed) = (Some(LONG_SEARCH_INPUTS), search.into());
        }
        self.spawn(async move |app| {
            let is_current = |side: &super::Side| side.searches == search && side.loaded.as_ref() == Some(&spec);
            let show = |check| app.update_side(index, |side| is_current(side).then(|| side.check = check)).flatten();
            let in_all = |mut report: Report| {
                report.inputs_compared += compared_before;
                report
            };
            let progress = |report| show(Check::Searching(in_all(report), long)).is_some();
            match app.search(index, spec.clone(), options, &progress).await {
                Ok(Some(report)) => show(Check::Done(in_all(report))),
                Err(Failure::Died(why)) => show(Check::Failed(why)),
                Ok(None) | Err(Failure::Forgotten) => None,
            };
        });
    }

    /// Fills in the grid, until the text changes.
    pub(super) fn check_grid(&self) {
        let revision = self.state().revision;
        self.spawn(async move |app| {
            host::sleep(GRID_DELAY_MILLISECONDS).await;
            let is_current = || app.state().revision == revision;
            while let Some(spec) = app.next_in_grid().filter(|_| is_current()) {
                let cell = match app.search(GRID_SLOT, spec, CheckOptions::default(), &|_| is_current()).await {
                    Ok(Some(report)) => (report.verdict, report.reason),
                    Err(Failure::Died(why)) => (Verdict::Inconclusive, format!("the engine stopped ({why})")),
                    Ok(None) | Err(Failure::Forgotten) => return,
                };
                if is_current() {
                    app.update(|state| state.grid.push(cell));
                }
            }
        });
    }

    fn next_in_grid(&self) -> Option<CaseSpec> {
        let state = self.state();
        let Outline { functions, targets, .. } = &*state.outline;
        let done = state.has_grid().then_some(state.grid.len())?;
        let (function, target) = (functions.get(done / targets.len())?, &targets[done % targets.len()]);
        Some(CaseSpec::new(&function.name, target.choice.clone(), AsmSource::Auto))
    }

    /// Searches slice by slice. Gives up, with `None`, once `progress` says that the answer is no longer wanted.
    async fn search(
        &self,
        slot: usize,
        spec: CaseSpec,
        options: CheckOptions,
        progress: &dyn Fn(Report) -> bool,
    ) -> Result<Option<Report>, Failure> {
        let revision = self.state().revision;
        let begin = Request::Search { slot, spec, options };
        let mut request = begin.clone();
        while self.state().revision == revision && !self.state().is_stale() {
            request = match self.ask(Worker::Checker, request).await {
                Ok(Searched { finished: true, report }) => return Ok(Some(report)),
                Ok(Searched { report, .. }) => match progress(report) {
                    true => Request::SearchOn { slot },
                    false => break,
                },
                Err(Failure::Forgotten) if self.state().revision == revision && !self.state().is_stale() => {
                    let text = self.state().text.clone();
                    self.ask::<Outline>(Worker::Checker, Request::Open(text)).await?;
                    begin.clone()
                }
                Err(failure) => return Err(failure),
            };
        }
        Ok(None)
    }
}
