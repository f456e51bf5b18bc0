//! A modal dialog. The browser traps the focus in it, and closes it on Escape.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct ModalProps {
    pub title: &'static str,
    pub on_close: Callback<Event>,
    pub children: Html,
}

#[component]
pub fn Modal(props: &ModalProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        node.cast::<HtmlDialogElement>().and_then(|dialog| dialog.show_modal().ok());
    });
    html! {
        <dialog ref={node} aria-label={props.title} onclose={props.on_close.clone()}>
            <form class="dialog-head" method="dialog">
                <h2>{ props.title }</h2>
                <button class="quiet">{ "Close" }</button>
            </form>
            { props.children.clone() }
        </dialog>
    }
}
