//! The page as functions of the state. None of them knows an instruction set.

mod c_text;
mod cases;
mod debugger;
mod dialogs;
mod drawer;
mod editors;
mod exercises;
mod finding;
mod header;
mod input;
mod inset;
mod lanes;
mod machine;
pub mod marks;
mod memo;
mod memory;
mod notices;
mod picture;
mod primer;
mod proof;
mod registers;
mod results;
mod review;
mod rivals;
mod sources;
mod teaching;
mod transport;

use lanestep_core::view::Snapshot;
use yew::prelude::*;

use crate::state::{App, Side, State};
use crate::{host, keys};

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

    fn all(app: &'a App, state: &'a State) -> impl Iterator<Item = Self> {
        (0..state.sides.len()).map(move |index| Stage::new(app, state, index))
    }

    /// What the user has chosen for this side.
    fn chosen(self) -> &'a lanestep_work::Side {
        &self.state.work().sides[self.index]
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
    let stage = Stage::new(app, state, 0);
    let frame = if state.tab.is_document() { teaching::frame(stage) } else { debugger::frame(stage) };
    if state.options.embedded { embed(stage, frame.view()) } else { page(stage, frame.view()) }
}

fn files(list: Option<web_sys::FileList>) -> Vec<web_sys::File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.item(index))).collect()
}

fn page(Stage { app, state, .. }: Stage, content: Html) -> Html {
    let ondragover = |event: DragEvent| event.prevent_default();
    let ondrop = app.callback(|app, event: DragEvent| {
        let dropped = files(event.data_transfer().and_then(|data| data.files()));
        if !dropped.is_empty() {
            event.prevent_default();
            app.open_files(dropped);
        }
    });
    let onkeydown = |event: KeyboardEvent| host::rove(&event);
    html! {
        <div class="app" data-theme={state.theme.clone()} {ondragover} {ondrop} {onkeydown}>
            { header::view(app, state) }
            <main aria-busy={state.is_busy().to_string()}>{ notices::view(app, state) }{ content }</main>
            { dialogs::view(app, state) }
        </div>
    }
}

fn embed(Stage { app, state, .. }: Stage, content: Html) -> Html {
    let is_debugger = !state.tab.is_document();
    let onkeydown = app.callback(move |app, event: KeyboardEvent| {
        host::rove(&event);
        if is_debugger {
            keys::handle(app, &event);
        }
    });
    html! {
        <div class="app embed" data-theme={state.theme.clone()} tabindex="-1" {onkeydown}
            aria-busy={state.is_busy().to_string()}>
            { notices::view(app, state) }
            { content }
            if is_debugger {
                <p class="embed-foot"><a href={state.link()} target="_blank">{ "Open in lanestep" }</a></p>
            }
            { dialogs::view(app, state) }
        </div>
    }
}
