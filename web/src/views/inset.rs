//! A debugger set into an exercise or a patch. It is an embed of its own, so it leaves the page's text alone.

use std::rc::Rc;

use lanestep_work::{Work, link};
use web_sys::Element;
use yew::prelude::*;

use crate::{Root, host};

#[derive(PartialEq, Properties)]
pub struct InsetProps {
    pub work: Work,
    #[prop_or_default]
    pub side_names: &'static [&'static str],
    /// Whether the user asked for the debugger itself, so that the page may scroll to it.
    #[prop_or_default]
    pub is_asked_for: bool,
}

#[component]
pub fn Inset(&InsetProps { ref work, side_names, is_asked_for }: &InsetProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), move |node| {
        node.cast::<Element>().iter().filter(|_| is_asked_for).for_each(host::bring_into_view);
    });
    let link = link::encode(work);
    let options = serde_json::json!({
        "embedded": true, "readonly": true, "is_inset": true, "link": link, "side_names": side_names,
    });
    let options = Rc::new(serde_json::from_value(options).expect("these are an embed's options"));
    html! { <div ref={node} class="inset" role="group" aria-label="Debugger"><Root key={link} {options} /></div> }
}
