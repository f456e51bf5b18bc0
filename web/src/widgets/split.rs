//! Two panes with a handle between them, moved by pointer or arrow keys. The position is remembered.

use std::cell::Cell;

use web_sys::Element;
use yew::prelude::*;

use crate::storage::Shelf;

const LEAST: f64 = 10.0;
const MOST: f64 = 90.0;
const KEY_STEP: f64 = 2.0;

#[derive(PartialEq, Properties)]
pub struct SplitProps {
    /// Names the handle to a screen reader, and its position in storage.
    pub label: &'static str,
    /// Whether the first pane is above the second, rather than left of it.
    #[prop_or_default]
    pub stacked: bool,
    /// The first pane's share at first, in percent.
    pub share: f64,
    pub first: Html,
    pub second: Html,
}

#[component]
pub fn Split(&SplitProps { label, stacked, share, ref first, ref second }: &SplitProps) -> Html {
    // Another layout may reuse this component for another split.
    let share = use_memo(label, |label| Cell::new(Shelf::Browser.get(&format!("split.{label}")).unwrap_or(share)));
    let redraw = use_force_update();
    let whole = use_node_ref();
    let resize = {
        let share = share.clone();
        Callback::from(move |percent: f64| {
            let percent = percent.clamp(LEAST, MOST);
            Shelf::Browser.set(&format!("split.{label}"), &percent);
            share.set(percent);
            redraw.force_update();
        })
    };
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id()).ok();
    };
    let onpointermove = {
        let (whole, resize) = (whole.clone(), resize.clone());
        move |event: PointerEvent| {
            let dragging = event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id());
            if let Some(area) = whole.cast::<Element>().filter(|_| dragging).map(|e| e.get_bounding_client_rect()) {
                let across = (f64::from(event.client_x()) - area.left()) / area.width();
                let down = (f64::from(event.client_y()) - area.top()) / area.height();
                resize.emit(100.0 * if stacked { down } else { across });
            }
        }
    };
    let share = share.get();
    let onkeydown = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "ArrowLeft" | "ArrowUp" => resize.emit(share - KEY_STEP),
            "ArrowRight" | "ArrowDown" => resize.emit(share + KEY_STEP),
            _ => return,
        }
        event.prevent_default();
    };
    html! {
        <div class={classes!("split", stacked.then_some("stacked"))} style={format!("--share:{share:.1}%")} ref={whole}>
            { first.clone() }
            <div class="handle" role="separator" tabindex="0" aria-label={label} aria-valuenow={format!("{share:.0}")}
                aria-orientation={if stacked { "horizontal" } else { "vertical" }}
                {onpointerdown} {onpointermove} {onkeydown} />
            { second.clone() }
        </div>
    }
}
