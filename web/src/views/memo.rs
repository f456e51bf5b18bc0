//! Leaves a part of the page alone while what it shows stays the same. A step changes few of a wave's registers.

use lanestep_core::view::Notation;
use yew::prelude::*;

use super::Stage;
use crate::state::App;

type Draw<T> = fn(Stage, &T) -> Html;

impl Stage<'_> {
    /// Calls `draw` only when `inputs` or the notation differ from the last time, so it must depend on nothing else.
    pub(super) fn memo<T: PartialEq + 'static>(self, inputs: T, draw: Draw<T>) -> Html {
        html! { <Memo<T> app={self.app.clone()} index={self.index} notation={self.state.notation} {inputs} {draw} /> }
    }
}

#[derive(Properties)]
struct MemoProps<T: PartialEq> {
    app: App,
    index: usize,
    notation: Notation,
    inputs: T,
    draw: Draw<T>,
}

impl<T: PartialEq> PartialEq for MemoProps<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.index, self.notation, &self.inputs) == (other.index, other.notation, &other.inputs)
    }
}

#[component]
fn Memo<T: PartialEq + 'static>(MemoProps { app, index, inputs, draw, .. }: &MemoProps<T>) -> Html {
    let state = app.state();
    // The side may have been closed since its parent was drawn.
    if *index < state.sides.len() { draw(Stage::new(app, &state, *index), inputs) } else { Html::default() }
}
