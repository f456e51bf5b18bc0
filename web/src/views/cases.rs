//! The verdicts of a whole test: a row for each function, a column for each target.

use std::rc::Rc;

use lanestep_core::view::Outline;
use lanestep_core::{TargetChoice, TargetOption, Verdict};
use lanestep_work::Action;
use yew::prelude::*;

use super::{Stage, transport};
use crate::state::{Found, State};

/// A longer test shows this many functions around the chosen one, and any other that has a mismatch.
const MOST_ROWS: usize = 200;

/// All that the drawing of one function's verdicts depends on.
#[derive(PartialEq)]
struct Row {
    outline: Rc<Outline>,
    function: usize,
    /// Each with whether it is about the user's own asm.
    verdicts: Vec<(Option<Found>, bool)>,
    /// Whether the function has preconditions.
    is_conditional: bool,
    chosen: Option<TargetChoice>,
    /// The column at which Tab stops, in one row of the grid.
    tab_stop: Option<usize>,
}

fn count(state: &State, verdict: Verdict) -> usize {
    state.grid.cells.iter().flatten().filter(|found| found.verdict == verdict).count()
}

/// What the grid comes to, in a few signs.
pub fn summary(state: &State) -> Html {
    let (cells, mismatches) = (&state.grid.cells, count(state, Verdict::Mismatch));
    let more = if cells.iter().any(|cell| cell.as_ref().is_none_or(|found| found.awaits_proof)) { "…" } else { "" };
    let (matches, proved) = (count(state, Verdict::Match), cells.iter().flatten().filter(|found| found.proved).count());
    html! {
        if mismatches > 0 {
            <span class="tag" data-tone="bad">{ format!("{mismatches} ✗{more}") }</span>
        } else {
            <span class="tag">{ format!("{matches} ✓ of {}, {proved} proved{more}", cells.len()) }</span>
        }
    }
}

pub fn view(stage: Stage) -> Html {
    stage.memo(stage.state.grid.version, |stage, _| grid(stage))
}

fn grid(stage: Stage) -> Html {
    let Stage { state, .. } = stage;
    let Outline { functions, targets, .. } = &**state.outline();
    let current = functions.iter().position(|function| Some(&function.name) == state.work().function.as_ref());
    let column = targets.iter().position(|target| Some(&target.choice) == stage.chosen().target.as_ref());
    let cells = |function: usize| function * targets.len()..(function + 1) * targets.len();
    let verdict = |cell: usize| state.grid.cells.get(cell).and_then(Option::as_ref);
    let is_shown = |function: &usize| {
        function / MOST_ROWS == current.unwrap_or(0) / MOST_ROWS
            || cells(*function).filter_map(verdict).any(|found| found.verdict == Verdict::Mismatch)
    };
    let rows = (0..functions.len()).filter(is_shown).map(|function| {
        let is_current = current == Some(function);
        let inputs = Row {
            outline: state.outline().clone(),
            function,
            verdicts: cells(function).map(|cell| (verdict(cell).cloned(), state.grid.has_own_asm(cell))).collect(),
            is_conditional: state.grid.is_conditional(&functions[function].name),
            chosen: stage.chosen().target.clone().filter(|_| is_current),
            tab_stop: is_current.then(|| column.unwrap_or(0)),
        };
        stage.memo(inputs, row)
    });
    let heading = |target: &TargetOption| html! { <th scope="col">{ &target.label }</th> };
    let limit = format!("Listed are {MOST_ROWS} functions around the chosen one, and every mismatch.");
    html! {
        <div class="cases" data-roves="">
            <table>
                <thead><tr><td />{ for targets.iter().map(heading) }</tr></thead>
                <tbody>{ for rows }</tbody>
            </table>
            if functions.len() > MOST_ROWS { <p class="empty">{ limit }</p> }
        </div>
    }
}

fn outcome(Found { verdict, reason, proved, .. }: &Found) -> String {
    match verdict {
        Verdict::Match if *proved => "match, proved".to_owned(),
        Verdict::Match if reason.is_empty() => "match, tested".to_owned(),
        Verdict::Match => format!("match, tested only because {reason}"),
        _ => format!("{verdict} {reason}"),
    }
}

fn row(stage: Stage, row: &Row) -> Html {
    let function = &row.outline.functions[row.function].name;
    let cell = |(column, target): (usize, &TargetOption)| {
        let (found, is_own) = &row.verdicts[column];
        let (sign, tone) = found.as_ref().map_or(("…", "plain"), |it| transport::look(it.verdict, it.proved));
        let outcome = found.as_ref().map_or("waiting".to_owned(), outcome);
        let how = found
            .as_ref()
            .filter(|it| it.verdict == Verdict::Match)
            .map(|it| if it.proved { " proved" } else { " tested" });
        let words: Vec<_> = how.into_iter().chain(is_own.then_some(" yours")).collect();
        let whose = if *is_own { ", with your asm" } else { "" };
        let condition = if row.is_conditional { ", under preconditions" } else { "" };
        let name = AttrValue::from(format!("{function} on {}{whose}{condition}: {}", target.label, outcome.trim_end()));
        let current = (row.chosen.as_ref() == Some(&target.choice)).then_some("true");
        let tabindex = if row.tab_stop == Some(column) { "0" } else { "-1" };
        let action = Action::ChooseCase { function: function.clone(), target: target.choice.clone() };
        let onclick = stage.app.callback(move |app, _| app.act(action.clone()));
        html! {
            <td>
                <button data-tone={tone} aria-label={&name} title={&name} aria-current={current} {tabindex} {onclick}>
                    { sign }{ words.join(",") }{ row.is_conditional.then_some(" if…") }
                </button>
            </td>
        }
    };
    html! {
        <tr>
            <th scope="row" class="mono">{ function }</th>
            { for row.outline.targets.iter().enumerate().map(cell) }
        </tr>
    }
}
