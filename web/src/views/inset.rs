//! A debugger set into an exercise or a patch. It is an embed of its own, so it leaves the page's text alone.

use std::rc::Rc;

use lanestep_work::{Work, link};
use web_sys::Element;
use yew::prelude::*;

use crate::state::Options;
use crate::{Root, host};

#[derive(PartialEq, Properties)]
pub struct InsetProps {
    pub work: Work,
    #[prop_or_default]
    pub side_names: &'static [&'static str],
}

#[component]
pub fn Inset(&InsetProps { ref work, side_names }: &InsetProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| node.cast::<Element>().iter().for_each(host::bring_into_view));
    let link = link::encode(work);
    let options = Rc::new(Options::of_inset(link.clone(), side_names));
    html! { <div ref={node} class="inset" role="group" aria-label="Debugger"><Root key={link} {options} /></div> }
}
