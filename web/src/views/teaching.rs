//! Shows a text that is an exercise set or a patch, in place of the debugger.

use std::sync::Arc;

use lanestep_core::diff::is_patch;
use lanestep_core::exercise::ExerciseSet;
use yew::prelude::*;

use super::exercises::Exercises;
use super::review::Review;
use super::{Stage, beside, editors};
use crate::state::State;
use crate::widgets::button;

/// Such a text has no function, which spares every other one the look.
pub fn text(state: &State) -> Option<Arc<str>> {
    (state.outline.functions.is_empty() && (ExerciseSet::is_set(&state.text) || is_patch(&state.text)))
        .then(|| state.text.clone())
}

pub fn page(stage: Stage) -> Option<Html> {
    let text = text(stage.state)?;
    Some(if ExerciseSet::is_set(&text) {
        let editor = editors::document(stage, "Exercise set", "exercises");
        html! { <SetPage {text} {editor} cursor={stage.state.ir_cursor} /> }
    } else {
        beside("Width of the patch", 33.0, editors::document(stage, "Patch", "patch"), html! { <Review {text} /> })
    })
}

pub fn embed(state: &State) -> Option<Html> {
    let text = text(state)?;
    Some(html! {
        <div class="app embed" data-theme={state.theme.clone()}>
            if ExerciseSet::is_set(&text) { <Exercises {text} for_teacher=false /> } else { <Review {text} /> }
        </div>
    })
}

#[derive(PartialEq, Properties)]
struct SetPageProps {
    text: Arc<str>,
    editor: Html,
    cursor: Option<u32>,
}

/// A students' copy opens without its source, and an author's beside it.
#[component]
fn SetPage(SetPageProps { text, editor, cursor }: &SetPageProps) -> Html {
    let shows_source = use_state(|| ExerciseSet::student_copy(text).map_or(true, |copy| copy.lines().ne(text.lines())));
    let exercises = html! { <Exercises text={text.clone()} cursor={*cursor} for_teacher=true /> };
    if *shows_source {
        return beside("Width of the set's source", 35.0, editor.clone(), exercises);
    }
    let show = Callback::from(move |_| shows_source.set(true));
    html! { <div class="set-page">{ exercises }<p>{ button("Edit this set", "link", show) }</p></div> }
}
