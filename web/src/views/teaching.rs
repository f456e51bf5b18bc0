//! Shows a text that is an exercise set or a patch, in place of the debugger.

use lanestep_core::exercise::ExerciseSet;
use yew::prelude::*;

use super::debugger::Frame;
use super::review::Review;
use super::{Stage, editors, exercises};
use crate::widgets::{Handle, button};

pub fn frame(stage: Stage) -> Frame {
    let Stage { app, state, .. } = stage;
    let (text, on_page) = (&state.work().text, !state.options.embedded);
    let is_set = ExerciseSet::is_set(text);
    let content = match state.classroom.reading() {
        _ if !is_set => html! { <Review text={text.clone()} /> },
        Some(reading) => exercises::view(app, reading, state.ir_cursor, on_page),
        None => html! { <p class="empty">{ "Reading the exercises…" }</p> },
    };
    let shows_source = on_page && (!is_set || state.classroom.shows_source != Some(false));
    let (title, language) = if is_set { ("Exercise set", "exercises") } else { ("Patch", "patch") };
    let action = if shows_source { "Hide the source" } else { "Edit this set" };
    let toggle = app.callback(move |app, _| app.update(|state| state.classroom.shows_source = Some(!shows_source)));
    Frame {
        class: classes!("document", on_page.then_some("fills"), shows_source.then_some("with-source")),
        text: if shows_source { editors::document(stage, title, language) } else { Html::default() },
        rest: html! {
            <>
                if shows_source { <Handle label="Width of the text" share={30.0} /> }
                <div class="reading">
                    { content }
                    if on_page && is_set { <p>{ button(action, "link", toggle) }</p> }
                </div>
            </>
        },
        ..Frame::default()
    }
}
