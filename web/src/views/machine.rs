//! One side's column: the picture of the last step, and under it the registers, with those it touched in view.

use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::{Stage, editors, picture, registers};
use crate::host::Fitter;

pub fn view(stage: Stage) -> Html {
    let Stage { state, side, .. } = stage;
    let on_room = stage.callback(|app, side, room| _ = app.update_side(side, |side| side.room = Some(room)));
    let moment = side.snapshot().map(|now| Moment {
        step: now.step,
        wave: now.wave,
        run: state.tab.is_loaded().then(|| state.tab.revision()),
    });
    html! {
        <Column {moment} {on_room}>
            if state.sides.len() > 1 && state.options.wants("asm", true) { { editors::asm(stage) } }
            if state.options.wants("picture", true) { { picture::view(stage) } }
            if state.options.wants("registers", true) { { registers::view(stage) } }
        </Column>
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Moment {
    step: u64,
    wave: u32,
    /// The revision that is running, once it is.
    run: Option<u32>,
}

#[derive(PartialEq, Properties)]
struct ColumnProps {
    moment: Option<Moment>,
    /// Hears how many characters fit across the picture.
    on_room: Callback<u32>,
    children: Html,
}

#[component]
fn Column(props: &ColumnProps) -> Html {
    let node = use_node_ref();
    let (fitter, previous) = (use_mut_ref(|| None::<Fitter>), use_mut_ref(|| None::<Moment>));
    let (held, on_room) = (fitter.clone(), props.on_room.clone());
    use_effect_with(node.clone(), move |node| {
        let report = Closure::new(move |room| on_room.emit(room));
        held.replace(node.cast::<Element>().map(|column| Fitter::new(&column, &report)));
        move || {
            held.take().iter().for_each(Fitter::stop);
            drop(report);
        }
    });
    use_effect_with(props.moment, move |moment| {
        let runs = previous.replace(*moment).zip(*moment).map(|(before, now)| (before.run, now.run));
        let is_a_move = runs.is_some_and(|(before, now)| before == now && now.is_some());
        fitter.borrow().iter().for_each(|fitter| fitter.fit(is_a_move));
    });
    html! { <div class="side" ref={node}>{ props.children.clone() }</div> }
}
