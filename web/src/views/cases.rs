//! The verdicts of a whole test: a row for each function, a column for each target.

use std::rc::Rc;

use lanestep_core::view::Outline;
use lanestep_core::{TargetChoice, TargetOption, Verdict};
use yew::prelude::*;

use super::{Stage, transport};
use crate::widgets::pane;

/// A longer test shows this many functions around the chosen one, and any other that has a mismatch.
const MOST_ROWS: usize = 200;

/// All that the drawing of one function's verdicts depends on.
#[derive(PartialEq)]
struct Row {
    outline: Rc<Outline>,
    function: usize,
    verdicts: Vec<(Verdict, String)>,
    chosen: Option<TargetChoice>,
}

pub fn view(stage: Stage) -> Option<Html> {
    let Stage { state, side, .. } = stage;
    let inputs = (state.outline.clone(), state.grid.len(), state.function.clone(), side.choice.target.clone());
    state.has_grid().then(|| stage.memo(inputs, |stage, _| grid(stage).unwrap_or_default()))
}

fn grid(stage: Stage) -> Option<Html> {
    let Stage { state, side, .. } = stage;
    let Outline { functions, targets, .. } = &**state.has_grid().then_some(&state.outline)?;
    let count = |verdict| state.grid.iter().filter(|(found, _)| *found == verdict).count();
    let (total, mismatches) = (functions.len() * targets.len(), count(Verdict::Mismatch));
    let tools = html! {
        <>
            <span class="soft">{ format!("{} ✓ of {total}{}", count(Verdict::Match), if state.grid.len() < total { "…" } else { "" }) }</span>
            if mismatches > 0 { <span class="tag" data-tone="bad">{ format!("{mismatches} ✗") }</span> }
        </>
    };
    let current = functions.iter().position(|function| Some(&function.name) == state.function.as_ref());
    let verdicts = |function| state.grid.chunks(targets.len()).nth(function).unwrap_or_default();
    let is_shown = |function: &usize| {
        function / MOST_ROWS == current.unwrap_or(0) / MOST_ROWS
            || verdicts(*function).iter().any(|(verdict, _)| *verdict == Verdict::Mismatch)
    };
    let rows = (0..functions.len()).filter(is_shown).map(|function| {
        let chosen = side.choice.target.clone().filter(|_| current == Some(function));
        stage.memo(Row { outline: state.outline.clone(), function, verdicts: verdicts(function).to_vec(), chosen }, row)
    });
    let heading = |target: &TargetOption| html! { <th scope="col">{ &target.label }</th> };
    let table = html! {
        <div class="scroll">
            <table>
                <thead><tr><td />{ for targets.iter().map(heading) }</tr></thead>
                <tbody>{ for rows }</tbody>
            </table>
            if functions.len() > MOST_ROWS {
                <p class="empty">{ format!("Listed are {MOST_ROWS} functions around the chosen one, and every mismatch.") }</p>
            }
        </div>
    };
    Some(pane("cases", "All cases", "All cases", tools, table))
}

fn row(stage: Stage, row: &Row) -> Html {
    let function = &row.outline.functions[row.function].name;
    let cell = |(column, target): (usize, &TargetOption)| {
        let found = row.verdicts.get(column);
        let (sign, tone) = found.map_or(("…", "plain"), |(verdict, _)| transport::look(*verdict));
        let outcome = found.map_or("waiting".to_owned(), |(verdict, reason)| format!("{verdict} {reason}"));
        let name = AttrValue::from(format!("{function} on {}: {}", target.label, outcome.trim_end()));
        let current = (row.chosen.as_ref() == Some(&target.choice)).then_some("true");
        let (function, target) = (function.clone(), target.choice.clone());
        let onclick = stage.app.callback(move |app, _| app.choose_case(function.clone(), target.clone()));
        html! { <td><button data-tone={tone} aria-label={&name} title={&name} aria-current={current} {onclick}>{ sign }</button></td> }
    };
    html! {
        <tr>
            <th scope="row" class="mono" title={function.clone()}><bdi>{ function }</bdi></th>
            { for row.outline.targets.iter().enumerate().map(cell) }
        </tr>
    }
}
