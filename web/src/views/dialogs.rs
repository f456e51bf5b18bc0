//! The dialogs: keys, primer, sharing, drafts, llc flags, and consent to a compiler service.

use lanestep_core::TargetChoice;
use lanestep_work::drafts::Draft;
use lanestep_work::{Action, Tab, Tool, link};
use wasm_bindgen::JsValue;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{notices, primer};
use crate::state::{App, Dialog, State};
use crate::widgets::{Modal, button};
use crate::{host, keys, service};

pub fn view(app: &App, state: &State) -> Option<Html> {
    let (title, body) = match state.dialog? {
        Dialog::Keys => ("Keys", key_list()),
        Dialog::Primer => ("A short primer", primer::view()),
        Dialog::Share => ("Link and embed", share(state)),
        Dialog::Drafts => ("Your drafts", drafts(app, state)),
        Dialog::Flags(side) => ("Other llc flags", flags(app, state, side)),
        Dialog::Consent(side) => {
            let is_c = state.tab.tool() == Tool::Clang;
            let title =
                if is_c { "Send your source to a compiler service?" } else { "Send your IR to a compiler service?" };
            (title, html! { <Consent app={app.clone()} {side} /> })
        }
    };
    let on_close = app.callback(|app, _| app.update(|state| state.dialog = None));
    Some(html! { <Modal {title} {on_close}>{ body }</Modal> })
}

fn key_list() -> Html {
    let row = |binding: &keys::Binding| {
        let keys = binding.keys.iter().map(|key| html! { <kbd>{ *key }</kbd> });
        html! { <><dt>{ for keys }</dt><dd>{ binding.meaning }</dd></> }
    };
    html! {
        <>
            <dl class="keys">{ for keys::BINDINGS.iter().map(row) }</dl>
            <p class="soft">
                { "Single characters work outside the editors and fields. A click on an asm line's number sets a \
                   breakpoint. The arrow keys move among the lanes of a register." }
            </p>
        </>
    }
}

fn share(state: &State) -> Html {
    let (fragment, page, script) =
        (link::encode(&state.tab.shared()), host::asset_url("index.html"), host::asset_url("embed.js"));
    let embed = format!("<script src=\"{script}\"></script>\n<lanestep-embed link=\"{fragment}\"></lanestep-embed>");
    let size = "width=\"100%\" height=\"640\" style=\"border: 0\"";
    let frame = format!("<iframe src=\"{page}?embed#{fragment}\" title=\"lanestep\" {size}></iframe>");
    let snippet = |(label, value): (&'static str, String)| {
        let onfocus = |event: FocusEvent| event.target_unchecked_into::<web_sys::HtmlTextAreaElement>().select();
        html! {
            <label class="stacked-field">
                { label }<textarea class="mono" rows="3" readonly=true {value} {onfocus} />
            </label>
        }
    };
    let snippets =
        [("Link", state.link()), ("In a page that allows scripts", embed), ("In a page that does not", frame)];
    let warning = state.shares_solutions().then(|| html! { <p class="error">{ notices::SOLUTIONS }</p> });
    warning.into_iter().chain(snippets.map(snippet)).collect()
}

fn drafts(app: &App, state: &State) -> Html {
    let row = |draft: &Draft| {
        let saved = js_sys::Date::new(&draft.saved_at.into()).to_locale_string("default", &JsValue::UNDEFINED);
        let (open, id, is_deleted) = (draft.id.clone(), draft.id.clone(), draft.deleted_at.is_some());
        let toggle = app.callback(move |app, _| app.set_draft_deleted(&id, !is_deleted));
        html! {
            <li class={is_deleted.then_some("deleted")}>
                <code>{ &draft.title }</code>
                <span class="soft">{ if is_deleted { "Deleted".to_owned() } else { String::from(saved) } }</span>
                if !is_deleted { { button("Open", "", app.callback(move |app, _| app.open_by_id(&open))) } }
                { button(if is_deleted { "Undo" } else { "Delete" }, "quiet", toggle) }
            </li>
        }
    };
    let save = app.callback(|app, _| app.change(Tab::save_to_files));
    html! {
        <>
            <p>
                { "Whatever you type or paste is kept in this browser. Opening an example, a link or a file leaves \
                   it here. A deleted draft can be brought back for a week, unless its room is needed." }
            </p>
            <ul class="drafts">{ for state.drafts.iter().map(row) }</ul>
            <div>{ button("Save the open text as a file", "", save) }</div>
        </>
    }
}

fn flags(app: &App, state: &State, side: usize) -> Html {
    let on_submit = app.callback(move |app, flags| {
        app.update(|state| state.dialog = None);
        app.act(Action::ChooseTarget { side, target: TargetChoice::Flags(flags) });
    });
    let value = state.tab.flags(side.min(state.sides.len() - 1));
    html! { <Prompt label="llc flags" {value} action="Use these flags" {on_submit} /> }
}

#[derive(PartialEq, Properties)]
struct ConsentProps {
    app: App,
    side: usize,
}

#[component]
fn Consent(&ConsentProps { ref app, side }: &ConsentProps) -> Html {
    // `lanestep serve` offers the API at the site's own address. Asking it that sends nothing of the user's.
    let suggested = use_state(|| app.state().tab.service().map(|service| service.address.clone()));
    let found = suggested.clone();
    use_effect_with((), move |()| {
        wasm_bindgen_futures::spawn_local(async move {
            if found.is_none() {
                let own = host::asset_url(".").trim_end_matches('/').to_owned();
                let is_service = service::compilers(&own).await.is_ok();
                found.set(Some(if is_service { own } else { service::COMPILER_EXPLORER.to_owned() }));
            }
        });
    });
    let on_submit = app.callback(move |app, address: String| {
        app.update(|state| state.dialog = None);
        app.change(|tab| tab.agree(side, &address));
    });
    html! {
        <>
            <p>
                { "A real llc or clang cannot run in the browser. If you agree, the whole text and the target's flags \
                   go to the service below, now and after each edit, while the IR or the asm comes from it. Opening \
                   another text or reloading ends the agreement." }
            </p>
            <p class="soft">
                { "Any service with Compiler Explorer's API will do. To keep the text on your machine, run " }
                <code>{ "lanestep serve" }</code>{ "." }
            </p>
            if let Some(value) = (*suggested).clone() {
                <Prompt label="Service address" {value} action="Agree and send" {on_submit} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct PromptProps {
    label: &'static str,
    value: String,
    action: &'static str,
    on_submit: Callback<String>,
}

/// One field and the button that takes it.
#[component]
fn Prompt(props: &PromptProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), props.value.clone()), |(node, value)| {
        node.cast::<HtmlInputElement>().iter().for_each(|input| input.set_value(value));
    });
    let field = node.clone();
    let onsubmit = props.on_submit.reform(move |event: SubmitEvent| {
        event.prevent_default();
        field.cast::<HtmlInputElement>().map(|input| input.value()).unwrap_or_default()
    });
    html! {
        <form class="prompt" {onsubmit}>
            <label class="stacked-field">
                { props.label }<input ref={node} class="mono" required=true spellcheck="false" />
            </label>
            <button class="primary">{ props.action }</button>
        </form>
    }
}
