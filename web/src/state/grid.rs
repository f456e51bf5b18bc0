//! The verdicts of a whole test. Each cell's is for the asm that a click on it would show.

use std::collections::BTreeMap;

use lanestep_core::view::Outline;
use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Verdict};
use lanestep_work::Work;

use super::{App, State};
use crate::engine::Failure;
use crate::host;

/// The sides' searches take the slots before it.
const SLOT: usize = Work::MOST_SIDES;
/// So that the grid does not compete with typing, or with the first verdict.
const DELAY_MILLISECONDS: u32 = 300;

#[derive(Default)]
pub struct Grid {
    /// A row of targets for each function. Each verdict has its reason.
    pub cells: Vec<Option<(Verdict, String)>>,
    /// Counts the changes to `cells`.
    pub version: u32,
    /// The cells whose asm is not the default.
    sources: BTreeMap<usize, AsmSource>,
    /// The functions that are checked under preconditions.
    preconditions: BTreeMap<String, String>,
    /// No cell before this one is waiting.
    next: usize,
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
        let function = outline.functions.iter().position(|function| function.name == spec.function);
        let target = outline.targets.iter().position(|target| target.choice == spec.target);
        if let Some(chosen) = function.zip(target).map(cell) {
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
        (grid.sources, grid.next, grid.version, grid.fillings) = (sources, 0, grid.version + 1, grid.fillings + 1);
    }

    fn next_in_grid(&mut self) -> Option<(usize, CaseSpec)> {
        let (grid, Outline { functions, targets, .. }) = (&mut self.grid, &**self.tab.outline());
        grid.next += grid.cells[grid.next..].iter().position(Option::is_none)?;
        let function = functions.get(grid.next.checked_div(targets.len())?)?;
        let source = grid.sources.get(&grid.next).cloned().unwrap_or_default();
        let spec = CaseSpec::new(&function.name, targets[grid.next % targets.len()].choice.clone(), source);
        Some((grid.next, spec.assuming(grid.preconditions.get(&function.name).cloned().unwrap_or_default())))
    }
}

impl App {
    /// Fills the empty cells, until the work changes.
    pub(super) fn fill_grid(&self) {
        let filling = self.update(|state| {
            state.grid.fillings += 1;
            state.grid.fillings
        });
        self.spawn(async move |app| {
            host::sleep(DELAY_MILLISECONDS).await;
            let is_current = || app.state().grid.fillings == filling;
            while let Some((cell, spec)) = is_current().then(|| app.update(State::next_in_grid)).flatten() {
                let found = match app.search(SLOT, spec, CheckOptions::default(), &|_| is_current()).await {
                    Ok(Some(report)) => (report.verdict, report.reason),
                    Err(Failure::Died(why)) => (Verdict::Inconclusive, format!("the engine stopped ({why})")),
                    Ok(None) | Err(Failure::Forgotten) => return,
                };
                if is_current() {
                    app.update(|State { grid, .. }| (grid.cells[cell], grid.version) = (Some(found), grid.version + 1));
                }
            }
        });
    }
}
