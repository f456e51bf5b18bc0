//! The top bar, which chooses what to step.

use std::rc::Rc;

use lanestep_core::view::Outline;
use lanestep_core::{TargetChoice, TargetOption};
use lanestep_work::drafts::Draft;
use lanestep_work::{Action, Origin};
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::{Stage, files};
use crate::host;
use crate::state::{App, Dialog, State};
use crate::widgets::{Icon, Item, Select, button, icon_button};

/// The value of the Target option that asks for flags.
const OTHER_FLAGS: &str = "other";

pub fn view(app: &App, state: &State) -> Html {
    let stage = Stage::new(app, state, 0);
    let opened = match state.tab.origin() {
        Origin::Elsewhere => String::new(),
        Origin::Example(id) => id.clone(),
        Origin::Draft(draft) => draft.id.clone(),
    };
    let target = |side: usize| state.work().sides.get(side).and_then(|side| side.target.clone());
    let target_select = |side| stage.memo((side, state.outline().targets.clone(), target(side)), targets);
    html! {
        <header class="bar">
            <h1 class="brand"><img src={host::asset_url("icon.svg")} alt="" />{ "lanestep" }</h1>
            <div class="choices">
                { stage.memo((opened, state.gallery.len(), state.drafts.clone()), examples) }
                if !state.tab.is_document() {
                    { stage.memo((state.outline().clone(), state.work().function.clone()), functions) }
                    { for (0..2).map(target_select) }
                }
            </div>
            { stage.memo(state.theme.clone(), actions) }
        </header>
    }
}

fn actions(Stage { app, .. }: Stage, theme: &Option<String>) -> Html {
    let show = |dialog| app.callback(move |app, _| app.show(dialog));
    let theme = format!("Theme: {}", theme.as_deref().unwrap_or("system"));
    html! {
        <div class="actions">
            <OpenFile app={app.clone()} />
            { button("Drafts", "quiet", show(Dialog::Drafts)) }
            { button("Primer", "quiet", show(Dialog::Primer)) }
            { icon_button(Icon::KEYS, "Keys", show(Dialog::Keys)) }
            { icon_button(Icon::THEME, &theme, app.callback(|app, _| app.next_theme())) }
            { button("Share", "", app.callback(|app, _| app.share())) }
        </div>
    }
}

/// The gallery arrives once, so its length stands for it.
fn examples(Stage { app, state, .. }: Stage, (opened, _, drafts): &(String, usize, Vec<Draft>)) -> Html {
    let value = opened.clone();
    let unsaved = value.is_empty().then(|| Item::new("", "", "Not saved"));
    let examples = state.gallery.iter().map(|example| Item::new(&example.shelf, &example.id, &example.title));
    let listed = drafts.iter().filter(|draft| draft.deleted_at.is_none() || draft.id == value);
    let drafts = listed.map(|draft| Item::new("Your drafts", &draft.id, format!("Draft: {}", draft.title)));
    let items: Vec<Item> = unsaved.into_iter().chain(examples).chain(drafts).collect();
    let on_change = app.callback(|app, id: String| app.open_by_id(&id));
    html! { <Select label="Example" {items} {value} {on_change} /> }
}

fn functions(Stage { app, .. }: Stage, (outline, chosen): &(Rc<Outline>, Option<String>)) -> Html {
    let item = |name: &str| Item::new("", name, if name.is_empty() { "All of the asm" } else { name });
    let items: Vec<Item> = outline.functions.iter().map(|function| item(&function.name)).collect();
    let value = chosen.clone().unwrap_or_default();
    let on_change = app.callback(|app, name| app.act(Action::ChooseFunction(name)));
    html! { <Select label="Function" {items} {value} {on_change} /> }
}

fn target_value(choice: &TargetChoice) -> String {
    match choice {
        TargetChoice::Run(line) => line.to_string(),
        TargetChoice::Flags(flags) => format!("llc {flags}"),
        _ => String::new(),
    }
}

/// The first side's target, or the one to compare it with.
fn targets(stage: Stage, (side, own, chosen): &(usize, Vec<TargetOption>, Option<TargetChoice>)) -> Html {
    let (Stage { app, state, .. }, side, chosen) = (stage, *side, chosen.as_ref());
    let value = chosen.map(target_value).unwrap_or_default();
    let presets = TargetOption::presets();
    let options = || own.iter().chain(&presets);
    let mut items = Vec::from_iter((side > 0).then(|| Item::new("", "", "Nothing")));
    items.extend(options().map(|option| Item::new(&option.group, target_value(&option.choice), &option.label)));
    if chosen.is_some() && !options().any(|option| Some(&option.choice) == chosen) {
        items.push(Item::new("Your own", &value, state.tab.flags(side)));
    }
    items.push(Item::new("Your own", OTHER_FLAGS, "Other llc flags…"));
    let on_change = app.callback(move |app, value: String| match (value.parse(), value.strip_prefix("llc ")) {
        (Ok(line), _) => app.act(Action::ChooseTarget { side, target: TargetChoice::Run(line) }),
        (_, Some(flags)) => app.act(Action::ChooseTarget { side, target: TargetChoice::Flags(flags.to_owned()) }),
        _ if value == OTHER_FLAGS => app.show(Dialog::Flags(side)),
        _ => app.act(Action::StopComparing),
    });
    html! { <Select label={["Target", "Compare"][side]} {items} {value} {on_change} /> }
}

/// What a side is called: by the name that it was given, or by its target.
pub fn side_label(stage @ Stage { state, index, .. }: Stage) -> String {
    if let Some(name) = state.options.side_names.get(index) {
        return name.clone();
    }
    let mut options = state.outline().targets.iter().cloned().chain(TargetOption::presets());
    let known = options.find(|option| Some(&option.choice) == stage.chosen().target.as_ref());
    known.map_or_else(|| state.tab.flags(index), |option| option.label)
}

#[derive(PartialEq, Properties)]
struct OpenFileProps {
    app: App,
}

#[component]
fn OpenFile(OpenFileProps { app }: &OpenFileProps) -> Html {
    let node = use_node_ref();
    let picker = node.clone();
    let pick = Callback::from(move |_| picker.cast::<HtmlElement>().iter().for_each(HtmlElement::click));
    let onchange = app.callback(|app, event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        app.open_files(files(input.files()));
        // Or picking the same file again would change nothing.
        input.set_value("");
    });
    html! { <>{ button("Open", "quiet", pick) }<input ref={node} type="file" hidden=true {onchange} /></> }
}
