//! The verdicts of a whole test. Each cell's is for the asm that a click on it would show.

use std::collections::BTreeMap;
use std::rc::Rc;

use lanestep_core::view::Outline;
use lanestep_core::{AsmSource, CaseSpec, Report, Verdict};
use lanestep_wasm::with_effort;
use lanestep_work::Work;

use super::proving::is_open;
use super::{App, State};
use crate::engine::{Failure, USUAL_EFFORT, Wanted};
use crate::host;

/// The sides' searches take the slots before it.
const SLOT: usize = Work::MOST_SIDES;
/// So that the grid does not compete with typing, or with the first verdict.
const DELAY_MILLISECONDS: u32 = 300;

#[derive(Clone, PartialEq)]
pub struct Found {
    pub verdict: Verdict,
    /// For a match, why it is not proved.
    pub reason: String,
    pub proved: bool,
    pub awaits_proof: bool,
}

impl Found {
    fn settled(report: &Report) -> Self {
        Found { verdict: report.verdict, reason: report.reason.clone(), proved: report.proved, awaits_proof: false }
    }

    fn after_proof(self, outcome: Result<Report, String>) -> Self {
        match outcome {
            Ok(report) => Found::settled(&report),
            Err(reason) if self.verdict == Verdict::Match => Found { reason, awaits_proof: false, ..self },
            Err(_) => Found { awaits_proof: false, ..self },
        }
    }
}

#[derive(Default)]
pub struct Grid {
    /// A row of targets for each function.
    pub cells: Vec<Option<Found>>,
    /// Counts the changes to `cells`.
    pub version: u32,
    /// The cells whose asm is not the default.
    sources: BTreeMap<usize, AsmSource>,
    /// The functions that are checked under preconditions.
    preconditions: BTreeMap<String, String>,
    /// Counts the fillings begun, so that an overtaken one can tell.
    fillings: u32,
}

impl Grid {
    pub fn is_conditional(&self, function: &str) -> bool {
        self.preconditions.contains_key(function)
    }

    pub fn has_own_asm(&self, cell: usize) -> bool {
        matches!(self.sources.get(&cell), Some(AsmSource::Text(_)))
    }

    fn set(&mut self, cell: usize, found: Found) {
        if let Some(cell) = self.cells.get_mut(cell) {
            (*cell, self.version) = (Some(found), self.version + 1);
        }
    }
}

impl State {
    /// Whether there are enough cases for a grid of verdicts.
    pub fn has_grid(&self) -> bool {
        !self.options.embedded && self.outline().functions.len() * self.outline().targets.len() > 1
    }

    pub(super) fn clear_grid(&mut self) {
        let count = if self.has_grid() { self.outline().functions.len() * self.outline().targets.len() } else { 0 };
        self.grid.cells = vec![None; count];
        self.follow_cases();
    }

    /// Empties each cell whose asm or preconditions have changed.
    pub(super) fn follow_cases(&mut self) {
        let (work, outline) = (self.tab.work(), self.tab.outline());
        let cell = |(function, target)| function * outline.targets.len() + target;
        let typed = work.typed_cases(outline).into_iter();
        let mut sources: BTreeMap<_, _> = typed.map(|(case, asm)| (cell(case), AsmSource::Text(asm))).collect();
        let spec = self.tab.spec(0);
        if let Some(chosen) = self.cell_of(&spec) {
            sources.insert(chosen, spec.asm);
        }
        sources.retain(|_, source| *source != AsmSource::Auto);
        let grid = &mut self.grid;
        for cell in sources.keys().chain(grid.sources.keys()).filter(|at| sources.get(at) != grid.sources.get(at)) {
            grid.cells.get_mut(*cell).into_iter().for_each(|verdict| *verdict = None);
        }
        let preconditions = work.preconditions();
        for (function, row) in outline.functions.iter().zip(grid.cells.chunks_mut(outline.targets.len().max(1))) {
            if preconditions.get(&function.name) != grid.preconditions.get(&function.name) {
                row.fill(None);
            }
        }
        grid.preconditions = preconditions;
        (grid.sources, grid.version, grid.fillings) = (sources, grid.version + 1, grid.fillings + 1);
    }

    fn cell_of(&self, spec: &CaseSpec) -> Option<usize> {
        let Outline { functions, targets, .. } = &**self.outline();
        let function = functions.iter().position(|function| function.name == spec.function)?;
        Some(function * targets.len() + targets.iter().position(|target| target.choice == spec.target)?)
    }

    fn spec_of(&self, cell: usize) -> Option<CaseSpec> {
        let (grid, Outline { functions, targets, .. }) = (&self.grid, &**self.outline());
        let function = functions.get(cell.checked_div(targets.len())?)?;
        let source = grid.sources.get(&cell).cloned().unwrap_or_default();
        let spec = CaseSpec::new(&function.name, targets[cell % targets.len()].choice.clone(), source);
        Some(spec.assuming(grid.preconditions.get(&function.name).cloned().unwrap_or_default()))
    }

    /// The first cell from `from` on that is waiting in this way.
    fn next_in_grid(&self, from: usize, is_waiting: fn(&Option<Found>) -> bool) -> Option<(usize, CaseSpec)> {
        let cell = from + self.grid.cells.get(from..)?.iter().position(is_waiting)?;
        Some((cell, self.spec_of(cell)?))
    }

    /// Takes over what a side's proof has settled, which may have had a larger budget than the grid's.
    pub(super) fn note_in_grid(&mut self, spec: &CaseSpec, report: &Report) {
        let cell = self.cell_of(spec).filter(|cell| self.spec_of(*cell).as_ref() == Some(spec));
        if let Some(cell) = cell.filter(|_| report.proved || report.verdict == Verdict::Mismatch) {
            self.grid.set(cell, Found::settled(report));
        }
    }
}

impl App {
    /// Tests the empty cells and then proves what it can, until the work changes.
    pub(super) fn fill_grid(&self) {
        let filling = self.update(|state| {
            state.grid.fillings += 1;
            state.grid.fillings
        });
        let app = self.clone();
        let is_current: Wanted = Rc::new(move || app.state().grid.fillings == filling);
        self.spawn(async move |app| {
            host::sleep(DELAY_MILLISECONDS).await;
            app.test_grid(&is_current).await;
            app.prove_grid(&is_current).await;
        });
    }

    async fn test_grid(&self, is_current: &Wanted) {
        let next = |from| self.state().next_in_grid(from, Option::is_none).filter(|_| is_current());
        let mut from = 0;
        while let Some((cell, spec)) = next(from) {
            let (verdict, reason) = match self.search(SLOT, spec, with_effort(0), &|_| is_current()).await {
                Ok(Some(report)) => (report.verdict, report.reason),
                Err(Failure::Died(why)) => (Verdict::Inconclusive, format!("the engine stopped ({why})")),
                Ok(None) | Err(Failure::Forgotten) => return,
            };
            if is_current() && self.state().grid.cells[cell].is_none() {
                let found = Found { verdict, reason, proved: false, awaits_proof: is_open(verdict) };
                self.update(|state| state.grid.set(cell, found));
            }
            from = cell + 1;
        }
    }

    async fn prove_grid(&self, is_current: &Wanted) {
        let awaits_proof = |cell: &Option<Found>| cell.as_ref().is_some_and(|found| found.awaits_proof);
        let next = |from| self.state().next_in_grid(from, awaits_proof).filter(|_| is_current());
        let mut from = 0;
        while let Some((cell, spec)) = next(from) {
            let Some(outcome) = self.attempt(spec, USUAL_EFFORT, is_current.clone()).await else { return };
            let tested = self.state().grid.cells[cell].clone().filter(|found| found.awaits_proof);
            if let Some(tested) = tested {
                self.update(|state| state.grid.set(cell, tested.after_proof(outcome)));
            }
            from = cell + 1;
        }
    }
}
