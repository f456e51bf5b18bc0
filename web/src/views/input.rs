//! The input that a run starts from: arguments, and on a GPU the launch.

use std::collections::BTreeMap;

use lanestep_core::view::{ArgumentView, StartView};
use lanestep_core::{Edit, GridShape, Preset};
use yew::prelude::*;

use super::Stage;
use crate::state::App;
use crate::widgets::{TextField, button, pane};

const GRID: &str = "Workgroups";
const GROUP_SIZE: &str = "Workgroup size";

pub fn view(stage: Stage) -> Html {
    let preset = |label, preset: fn(u32) -> Preset| {
        let seed = || (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
        button(label, "quiet", stage.app.callback(move |app, _| app.use_preset(preset(seed()))))
    };
    let tools = html! {
        <div class="buttons">
            { preset("Simple", |_| Preset::Readable) }{ preset("Edge cases", Preset::Edges) }{ preset("Random", Preset::Random) }
        </div>
    };
    let body = stage.side.started().map(|started| {
        stage.memo((started.view.clone(), started.state.grid.clone(), stage.state.input_errors.clone()), fields)
    });
    pane("input", "Input", "Input", tools, html! { <div class="scroll">{ body }</div> })
}

fn fields(stage: Stage, (view, grid, errors): &(StartView, Option<GridShape>, BTreeMap<String, String>)) -> Html {
    html! {
        <div class="fields">
            { errors.get("").map(|why| html! { <p class="error wide">{ why }</p> }) }
            { for view.arguments.iter().map(|known| argument(stage, known)) }
            { launch(stage, view, grid.as_ref()) }
            <p class="soft wide">{ hint(view) }</p>
        </div>
    }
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

fn field(stage: Stage, name: &str, ty: &str, value: String, on_commit: Callback<String>) -> Html {
    let error = stage.state.input_errors.get(name).cloned();
    html! {
        <>
            <p class="name" title={format!("{name} {ty}")}><code>{ name }</code>{ " " }<span class="soft">{ ty }</span></p>
            <TextField label={name.to_owned()} {value} placeholder="not set" {error} {on_commit} />
        </>
    }
}

fn argument(stage: Stage, argument: &ArgumentView) -> Html {
    let name = argument.name.clone();
    let on_commit =
        stage.app.callback(move |app, text| app.edit_input(&name, Edit::Argument { name: name.clone(), text }));
    field(stage, &argument.name, &argument.ty, argument.text.clone(), on_commit)
}

fn launch(stage: Stage, view: &StartView, grid: Option<&GridShape>) -> Html {
    let mut fields = Vec::new();
    let (group_size, groups) = grid.map_or(([view.wave_size, 1, 1], [1; 3]), |grid| (grid.group_size, grid.groups));
    if view.is_kernel {
        let resize = move |group_size| Edit::Grid { group_size, groups };
        fields.push(dimensions(stage, GROUP_SIZE, group_size, Box::new(resize)));
        fields.push(dimensions(stage, GRID, groups, Box::new(move |groups| Edit::Grid { group_size, groups })));
    }
    if view.wave_size > 1 {
        let name = "Lanes on";
        let all = || format!("{:#x}", u64::MAX >> (64 - view.wave_size.min(64)));
        let mask = grid.map_or_else(all, |grid| grid.active_lanes.clone());
        fields.push(field(
            stage,
            name,
            "",
            mask,
            stage.app.callback(|app, text| app.edit_input(name, Edit::ActiveLanes(text))),
        ));
    }
    if let Some(layout) = &view.layout {
        let name = "Launch layout";
        let edit = |text: String| Edit::Layout(Some(text).filter(|text| !text.trim().is_empty()));
        fields.push(field(
            stage,
            name,
            "",
            layout.clone(),
            stage.app.callback(move |app, text| app.edit_input(name, edit(text))),
        ));
    }
    fields.into_iter().collect()
}

fn dimensions(stage: Stage, name: &'static str, sizes: [u32; 3], edit: Box<dyn Fn([u32; 3]) -> Edit>) -> Html {
    let on_commit = stage.app.callback(move |app: &App, text: String| {
        let words = text.split([',', 'x', '×', ' ']).filter(|word| !word.is_empty());
        match words.map(str::parse).collect::<Result<Vec<u32>, _>>() {
            Ok(sizes) if (1..=3).contains(&sizes.len()) => {
                app.edit_input(name, edit([0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1))));
            }
            _ => app
                .update(|state| _ = state.input_errors.insert(name.into(), "Give one to three whole numbers.".into())),
        }
    });
    field(stage, name, "", format!("{}, {}, {}", sizes[0], sizes[1], sizes[2]), on_commit)
}
