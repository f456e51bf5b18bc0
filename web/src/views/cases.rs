//! The verdicts of a whole test: a row for each function, a column for each target.

use lanestep_core::{TargetChoice, Verdict};
use yew::prelude::*;

use super::{Stage, transport};
use crate::state::App;
use crate::widgets::pane;

pub fn view(Stage { app, state, side, .. }: Stage) -> Option<Html> {
    state.has_grid().then_some(())?;
    let (functions, targets) = (&state.outline.functions, &state.outline.targets);
    let count = |verdict| state.grid.iter().filter(|(found, _)| *found == verdict).count();
    let (total, mismatches) = (functions.len() * targets.len(), count(Verdict::Mismatch));
    let tools = html! {
        <>
            <span class="soft">{ format!("{} ✓ of {total}{}", count(Verdict::Match), if state.grid.len() < total { "…" } else { "" }) }</span>
            if mismatches > 0 { <span class="tag" data-tone="bad">{ format!("{mismatches} ✗") }</span> }
        </>
    };
    let columns: std::rc::Rc<[_]> =
        targets.iter().map(|target| (target.label.clone(), target.choice.clone())).collect();
    let mut verdicts = state.grid.chunks(targets.len());
    let rows = functions.iter().map(|function| {
        let chosen = side.choice.target.clone().filter(|_| state.function.as_ref() == Some(&function.name));
        let verdicts = verdicts.next().unwrap_or_default().to_vec();
        html! { <Row app={app.clone()} function={function.name.clone()} columns={columns.clone()} {verdicts} {chosen} /> }
    });
    let heading = |(label, _): &(String, TargetChoice)| html! { <th scope="col"><span>{ label }</span></th> };
    let table = html! {
        <div class="scroll">
            <table>
                <thead><tr><td />{ for columns.iter().map(heading) }</tr></thead>
                <tbody>{ for rows }</tbody>
            </table>
        </div>
    };
    Some(pane("cases", "All cases", "All cases", tools, table))
}

/// A component, so that a step redraws no row and a new verdict only its own.
#[derive(PartialEq, Properties)]
struct RowProps {
    app: App,
    function: String,
    columns: std::rc::Rc<[(String, TargetChoice)]>,
    verdicts: Vec<(Verdict, String)>,
    chosen: Option<TargetChoice>,
}

#[component]
fn Row(props: &RowProps) -> Html {
    let cell = |(column, (label, target)): (usize, &(String, TargetChoice))| {
        let found = props.verdicts.get(column);
        let (sign, tone) = found.map_or(("…", "plain"), |(verdict, _)| transport::look(*verdict));
        let outcome = found.map_or("waiting".to_owned(), |(verdict, reason)| format!("{verdict} {reason}"));
        let name = AttrValue::from(format!("{} on {label}: {}", props.function, outcome.trim_end()));
        let current = (props.chosen.as_ref() == Some(target)).then_some("true");
        let (function, target) = (props.function.clone(), target.clone());
        let onclick = props.app.callback(move |app, _| app.choose_case(function.clone(), target.clone()));
        html! { <td><button data-tone={tone} aria-label={&name} title={&name} aria-current={current} {onclick}>{ sign }</button></td> }
    };
    html! { <tr><th scope="row" class="mono">{ &props.function }</th>{ for props.columns.iter().enumerate().map(cell) }</tr> }
}
