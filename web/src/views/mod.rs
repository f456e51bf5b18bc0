//! The page as functions of the state. None of them knows an instruction set.

mod cases;
mod dialogs;
mod editors;
mod exercises;
mod header;
mod input;
mod inset;
mod lanes;
pub mod marks;
mod memo;
mod memory;
mod picture;
mod primer;
mod registers;
mod results;
mod review;
mod teaching;
mod transport;

use lanestep_core::view::{DocumentKind, Snapshot};
use yew::prelude::*;

use crate::keys;
use crate::state::{App, Side, State};
use crate::widgets::Split;

/// What the panes of one side draw from.
#[derive(Clone, Copy)]
struct Stage<'a> {
    app: &'a App,
    state: &'a State,
    index: usize,
    side: &'a Side,
}

impl<'a> Stage<'a> {
    fn new(app: &'a App, state: &'a State, index: usize) -> Self {
        Stage { app, state, index, side: &state.sides[index] }
    }

    /// The accessible name of one of this side's panes or controls.
    fn name(self, name: &str) -> String {
        if self.index == 0 { name.to_owned() } else { format!("{name}, second side") }
    }

    /// Draws the current moment, if there is a run.
    fn with_snapshot(self, draw: impl FnOnce(&'a Snapshot) -> Html) -> Html {
        self.side.snapshot().map_or_else(|| html! { <p class="empty">{ "Nothing is running." }</p> }, draw)
    }

    fn callback<E>(self, handler: impl Fn(&App, usize, E) + 'static) -> Callback<E> {
        let index = self.index;
        self.app.callback(move |app, event| handler(app, index, event))
    }
}

pub fn app(app: &App, state: &State) -> Html {
    if state.options.embedded { teaching::embed(state).unwrap_or_else(|| embed(app, state)) } else { page(app, state) }
}

fn page(app: &App, state: &State) -> Html {
    let files = |event: &DragEvent| event.data_transfer().and_then(|data| data.files());
    let ondragover = |event: DragEvent| event.prevent_default();
    let ondrop = app.callback(move |app, event: DragEvent| {
        if let Some(files) = files(&event).filter(|files| files.length() > 0) {
            event.prevent_default();
            (0..files.length()).filter_map(|index| files.get(index)).for_each(|file| app.open_file(file));
        }
    });
    let first = Stage::new(app, state, 0);
    let (transport, panes) = match teaching::page(first) {
        Some(panes) => (None, panes),
        None => (
            Some(transport::view(app, state)),
            if state.sides.len() > 1 { two_sides(app, state) } else { one_side(first) },
        ),
    };
    html! {
        <div class="app" data-theme={state.theme.clone()} {ondragover} {ondrop}>
            { header::view(app, state) }
            <main aria-busy={state.is_busy().to_string()}>
                { transport }
                { header::banners(app, state) }
                { panes }
            </main>
            { dialogs::view(app, state) }
        </div>
    }
}

fn beside(label: &'static str, share: f64, first: Html, second: Html) -> Html {
    html! { <Split {label} {share} {first} {second} /> }
}

fn above(label: &'static str, share: f64, first: Html, second: Html) -> Html {
    html! { <Split stacked=true {label} {share} {first} {second} /> }
}

fn one_side(stage: Stage) -> Html {
    let editors = beside("Width of the IR", 53.0, editors::ir(stage), editors::asm(stage));
    let data = html! { <div class="data">{ input::view(stage) }{ results::view(stage) }{ cases::view(stage) }</div> };
    beside("Width of the source", 60.0, above("Height of the editors", 70.0, editors, data), machine(stage, 39.0, 62.0))
}

fn two_sides(app: &App, state: &State) -> Html {
    let [first, second] = [0, 1].map(|index| Stage::new(app, state, index));
    let data = html! {
        <div class="data stacked">{ input::view(first) }{ results::view(first) }{ results::view(second) }</div>
    };
    let side = |stage, label| above(label, 25.0, editors::asm(stage), machine(stage, 43.0, 70.0));
    let sides =
        beside("Width of the first side", 50.0, side(first, "First asm's height"), side(second, "Second asm's height"));
    beside("Width of the shared IR", 26.0, above("Height of the shared IR", 42.0, editors::ir(first), data), sides)
}

fn machine(stage: Stage, picture_share: f64, registers_share: f64) -> Html {
    let [picture, registers] = match (stage.state.sides.len(), stage.index) {
        (1, _) => ["Height of the picture", "Height of the registers"],
        (_, 0) => ["First picture's height", "First registers' height"],
        _ => ["Second picture's height", "Second registers' height"],
    };
    let lower = above(registers, registers_share, registers::view(stage), memory::view(stage));
    above(picture, picture_share, picture::view(stage), lower)
}

/// The same panes, fewer of them, each as high as its content.
fn embed(app: &App, state: &State) -> Html {
    let stages = || (0..state.sides.len()).map(|index| Stage::new(app, state, index));
    let has_memory = state.sides[0].snapshot().is_some_and(|now| !now.memory.is_empty());
    let has_ir = state.outline.kind != DocumentKind::Asm && !(state.options.readonly && state.text.is_empty());
    let panes = |name: &str, by_default: bool, sides: usize, draw: fn(Stage) -> Html| -> Html {
        let wanted = state.options.panes.as_ref().map_or(by_default, |panes| panes.iter().any(|pane| pane == name));
        stages().take(if wanted { sides } else { 0 }).map(draw).collect()
    };
    let onkeydown = app.callback(|app, event: KeyboardEvent| keys::handle(app, &event));
    html! {
        <div class="app embed" data-theme={state.theme.clone()} tabindex="-1" {onkeydown} aria-busy={state.is_busy().to_string()}>
            { transport::view(app, state) }
            { header::banners(app, state) }
            <div class="abreast">{ panes("ir", has_ir, 1, editors::ir) }{ panes("asm", true, 2, editors::asm) }</div>
            <div class="abreast">{ panes("picture", true, 2, picture::view) }</div>
            <div class="abreast">{ panes("registers", true, 2, registers::view) }</div>
            <div class="abreast">{ panes("memory", has_memory, 2, memory::view) }</div>
            <div class="abreast">{ panes("input", false, 1, input::view) }{ panes("input", false, 2, results::view) }</div>
            <p class="embed-foot"><a href={state.link()} target="_blank">{ "Open in lanestep" }</a></p>
            { dialogs::view(app, state) }
        </div>
    }
}
