//! A handle between two panes, moved by pointer or arrow keys. The position is remembered.

use std::cell::Cell;

use lanestep_work::Shelf;
use web_sys::Element;
use yew::prelude::*;

use crate::storage::storage;

const LEAST: f64 = 15.0;
const MOST: f64 = 85.0;
const KEY_STEP: f64 = 2.0;

#[derive(PartialEq, Properties)]
pub struct HandleProps {
    /// Names the handle to a screen reader, and its position in storage.
    pub label: &'static str,
    /// Whether the panes are one above the other.
    #[prop_or_default]
    pub stacked: bool,
    /// The share of what comes before it at first, in percent. The parent gets this as `--down` or `--across`.
    pub share: f64,
}

#[component]
pub fn Handle(&HandleProps { label, stacked, share }: &HandleProps) -> Html {
    let key = move || format!("split.{label}");
    // Another layout may reuse this component for another handle.
    let share = use_memo(label, |_| Cell::new(storage().get(Shelf::Browser, &key()).unwrap_or(share)));
    let (node, redraw) = (use_node_ref(), use_force_update());
    use_effect_with((node.clone(), share.get(), if stacked { "down" } else { "across" }), |(node, share, way)| {
        let parent = node.cast::<Element>().and_then(|handle| handle.parent_element());
        parent.and_then(|parent| parent.set_attribute("style", &format!("--{way}:{share:.1}%")).ok());
    });
    let resize = {
        let share = share.clone();
        Callback::from(move |percent: f64| {
            let percent = percent.clamp(LEAST, MOST);
            storage().set(Shelf::Browser, &key(), &percent);
            share.set(percent);
            redraw.force_update();
        })
    };
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id()).ok();
    };
    let onpointermove = resize.filter_reform(move |event: PointerEvent| {
        let handle = event.target_dyn_into::<Element>().filter(|it| it.has_pointer_capture(event.pointer_id()))?;
        let area = handle.parent_element()?.get_bounding_client_rect();
        let across = (f64::from(event.client_x()) - area.left()) / area.width();
        let down = (f64::from(event.client_y()) - area.top()) / area.height();
        Some(100.0 * if stacked { down } else { across })
    });
    let onpointermove = move |event| _ = onpointermove.emit(event);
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
        <div ref={node} class="handle" role="separator" tabindex="0" aria-label={label}
            aria-valuenow={format!("{share:.0}")} aria-orientation={if stacked { "horizontal" } else { "vertical" }}
            {onpointerdown} {onpointermove} {onkeydown} />
    }
}
