//! The input that a run starts from: arguments, and on a GPU the launch.

use lanestep_core::Preset;
use lanestep_core::view::{DocumentKind, StartView};
use lanestep_wasm::Started;
use lanestep_work::{Action, Entry, Field};
use yew::prelude::*;

use super::Stage;
use crate::widgets::{TextField, button, pane};

const MISFIT: &str = "The stored input does not fit, so a simple one is used: ";

pub fn view(stage: Stage) -> Html {
    let Stage { app, state, .. } = stage;
    let preset = |label, preset: fn(u32) -> Preset| {
        let seed = || (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
        button(label, "quiet", app.callback(move |app, _| app.act(Action::UsePreset(preset(seed())))))
    };
    let tools = html! {
        <div class="buttons">
            { preset("Simple", |_| Preset::Readable) }
            { preset("Edge cases", Preset::Edges) }
            { preset("Random", Preset::Random) }
        </div>
    };
    let runs = || Stage::all(app, state).filter_map(|stage| Some((stage, stage.side.started()?)));
    let misfit = state.tab.starts().misfit.as_ref();
    let recall = app.callback(|app, _| app.act(Action::RecallInput));
    let body = runs().max_by_key(|(stage, run)| (run.view.wave_size, stage.index == 0)).map(|(_, widest)| {
        let argument = |known: &lanestep_core::view::ArgumentView| {
            let field = text_field(stage, known.name.clone(), Field::Argument(known.name.clone()), known.text.clone());
            named(&known.name, &known.ty, field)
        };
        html! {
            <div class="fields">
                if let Some(why) = misfit { <p class="soft wide">{ MISFIT }{ why }{ "." }</p> }
                { for widest.view.arguments.iter().map(argument) }
                { launch(stage, widest) }
                { preconditions(stage, &widest.view) }
                { for runs().filter_map(|(stage, run)| layout(stage, &run.view)) }
                if !state.work().input.earlier.is_empty() {
                    <p class="wide">{ button("Bring back the values that were typed", "link", recall) }</p>
                }
                <p class="soft wide">{ hint(&widest.view) }</p>
            </div>
        }
    });
    pane("input", "Input", "Input", tools, html! { <div class="scroll">{ body }</div> })
}

fn hint(view: &StartView) -> &'static str {
    match &view.arguments {
        none if none.is_empty() => "This function takes no arguments.",
        all if all.iter().any(|argument| argument.per_item) => {
            "Try -1, 0xff, 1.5, nan, lane for each lane's index, or 1; 2; 3 in turn."
        }
        _ => "Try -1, 0xff, 1.5, nan, <1, 2, 3, 4>, lane for its index, or [1, 2] at a pointer.",
    }
}

/// Shows what was typed for a field, or else the value that the run starts from.
pub fn text_field(Stage { app, state, .. }: Stage, label: String, field: Field, running: String) -> Html {
    let typed = state.work().input.typed(&field);
    let refusal = state.tab.starts().refused.iter().find(|(refused, _)| *refused == field && typed.is_some());
    let error = refusal.map(|(_, why)| format!("Not used: {why}."));
    let value = typed.map_or(running, str::to_owned);
    let on_commit = app.callback(move |app, text| app.act(Action::Enter(Entry { field: field.clone(), text })));
    html! { <TextField {label} {value} placeholder="not set" {error} {on_commit} /> }
}

fn named(name: &str, ty: &str, field: Html) -> Html {
    let class = classes!("soft", ty.starts_with(['<', '[', '{']).then_some("vector"));
    html! {
        <div class="named">
            <p><code>{ name }</code>{ " " }<span {class}>{ ty }</span></p>
            { field }
        </div>
    }
}

fn launch(stage: Stage, Started { view, state, .. }: &Started) -> Html {
    let field = |name: &str, field, running| named(name, "", text_field(stage, name.to_owned(), field, running));
    let sizes = |[x, y, z]: [u32; 3]| format!("{x}, {y}, {z}");
    let grid = state.grid.as_ref();
    let (group_size, groups) = grid.map_or(([view.wave_size, 1, 1], [1; 3]), |grid| (grid.group_size, grid.groups));
    let all_lanes = || format!("{:#x}", u64::MAX >> (64 - view.wave_size.clamp(1, 64)));
    let lanes = grid.map_or_else(all_lanes, |grid| grid.active_lanes.clone());
    html! {
        <>
            if view.is_kernel && view.wave_size > 1 {
                { field("Workgroup size", Field::GroupSize, sizes(group_size)) }
                { field("Workgroups", Field::Groups, sizes(groups)) }
            }
            if view.wave_size > 1 { { field("Lanes on", Field::ActiveLanes, lanes) } }
        </>
    }
}

/// They bound the search for a verdict, so asm with no IR needs none. What was typed is shown in any case.
fn preconditions(Stage { app, state, .. }: Stage, view: &StartView) -> Option<Html> {
    let value = state.work().input.preconditions.clone();
    let has_subjects = state.outline().kind == DocumentKind::Ir && (view.is_kernel || !view.arguments.is_empty());
    let refusal = state.tab.starts().refused.iter().find(|(field, _)| *field == Field::Preconditions);
    let error = refusal.map(|(_, why)| format!("No verdict: {why}."));
    let placeholder = if view.is_kernel { "none; try grid=64x2; n=1..64" } else { "none; try n=1..64; k%4=0" };
    let on_commit = app.callback(|app, text| app.act(Action::Enter(Entry { field: Field::Preconditions, text })));
    (has_subjects || !value.is_empty())
        .then(|| named("Assume", "", html! { <TextField label="Assume" {value} {placeholder} {error} {on_commit} /> }))
}

/// A layout belongs to one side's asm.
fn layout(stage: Stage, view: &StartView) -> Option<Html> {
    let value = stage.chosen().layout.clone().or(view.layout.clone())?;
    let refusal = stage.state.tab.starts().refused_layouts.iter().find(|(side, _)| *side == stage.index);
    let error = refusal.map(|(_, why)| format!("Not used: {why}."));
    let on_commit = stage.callback(|app, side, layout| app.act(Action::SetLayout { side, layout }));
    let label = stage.name("Launch layout");
    Some(named(&label, "", html! { <TextField label={label.clone()} {value} {error} {on_commit} /> }))
}
