//! What the engine is asked to run. All sides are started at once, from one state, so they cannot differ in input.

use lanestep_core::{Case, CaseSpec, Edit, Message, StartState};
use serde::{Deserialize, Serialize};

use crate::{Field, Input};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// Each side's case, and its launch layout.
    pub sides: Vec<(CaseSpec, Option<String>)>,
    pub input: Input,
}

/// What an order's input comes to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Starts {
    /// The state of every side, but for its layout. `None` where no side can run.
    pub shared: Option<StartState>,
    /// The entries that are not used, and why.
    pub refused: Vec<(Field, String)>,
    /// The same for layouts, by side.
    pub refused_layouts: Vec<(usize, String)>,
    /// Why [`Input::start`] is not used.
    pub misfit: Option<String>,
}

impl Order {
    /// The input, and each side's start state or why it has none. `cases` are those of [`Order::sides`].
    pub fn start(&self, cases: &[Case]) -> (Starts, Vec<Result<StartState, Message>>) {
        // One side's pointers may be too wide for the other, which then makes the input for both.
        let suits_all = |starts: &Starts| {
            starts.shared.as_ref().is_some_and(|state| cases.iter().all(|case| case.accepts(state).is_ok()))
        };
        let mut attempts = cases.iter().map(|leader| self.input.resolve(leader));
        let mut starts = attempts.next().unwrap_or_default();
        if cases.len() > 1 && !suits_all(&starts) {
            let is_better = |other: &Starts| {
                let loses_nothing = other.refused.len() <= starts.refused.len() && other.misfit <= starts.misfit;
                starts.shared.is_none() || suits_all(other) && loses_nothing
            };
            starts = attempts.find(is_better).unwrap_or(starts);
        }
        let mut states = Vec::new();
        for (index, (case, (_, layout))) in cases.iter().zip(&self.sides).enumerate() {
            let mut state = starts.shared.clone().unwrap_or_else(|| case.start(self.input.preset));
            let accepted = case.accepts(&state);
            if accepted.is_ok() && layout.is_some() {
                match case.edit(&state, &Edit::Layout(layout.clone())) {
                    Ok(_) => state.layout.clone_from(layout),
                    Err(why) => starts.refused_layouts.push((index, why.text)),
                }
            }
            states.push(accepted.map(|()| state));
        }
        (starts, states)
    }
}

impl Input {
    fn resolve(&self, case: &Case) -> Starts {
        let mut starts = Starts::default();
        let misfit = self.start.as_ref().and_then(|start| case.accepts(start).err());
        let mut state = self.start.clone().filter(|_| misfit.is_none()).unwrap_or_else(|| case.start(self.preset));
        if case.accepts(&state).is_err() {
            return starts;
        }
        starts.refused.extend(case.preconditions().err().map(|why| (Field::Preconditions, why.text)));
        for entry in &self.entries {
            match entry.apply(case, &state) {
                Ok(edited) => state = edited,
                Err(why) => starts.refused.push((entry.field.clone(), why)),
            }
        }
        state.layout = None;
        Starts { shared: Some(state), misfit: misfit.map(|why| why.text), ..starts }
    }
}
