//! The top bar, which chooses what to step, and the banners under it.

use std::rc::Rc;

use lanestep_core::view::Outline;
use lanestep_core::{TargetChoice, TargetOption};
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::{Stage, teaching};
use crate::drafts::Draft;
use crate::host;
use crate::state::{App, Dialog, Notice, Origin, State};
use crate::widgets::{Icon, Item, Select, button, icon_button};

/// The value of the Target option that asks for flags.
const OTHER_FLAGS: &str = "other";

pub fn view(app: &App, state: &State) -> Html {
    let stage = Stage::new(app, state, 0);
    let opened = match &state.origin {
        Origin::Elsewhere => String::new(),
        Origin::Example(id) => id.clone(),
        Origin::Draft(draft) => draft.id.clone(),
    };
    let target = |side: usize| state.sides.get(side).and_then(|side| side.choice.target.clone());
    html! {
        <header class="bar">
            <h1 class="brand"><img src={host::asset_url("icon.svg")} alt="" />{ "lanestep" }</h1>
            <div class="choices">
                { stage.memo((opened, state.gallery.len(), state.drafts.clone()), examples) }
                if teaching::text(state).is_none() {
                    { stage.memo((state.outline.clone(), state.function.clone()), functions) }
                    { for (0..2).map(|side| stage.memo((side, state.outline.targets.clone(), target(side)), targets)) }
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
    let drafts = drafts.iter().map(|draft| Item::new("Your drafts", &draft.id, format!("Draft: {}", draft.title)));
    let items: Vec<Item> = unsaved.into_iter().chain(examples).chain(drafts).collect();
    html! { <Select label="Example" {items} {value} on_change={app.callback(|app, id: String| _ = app.open_by_id(&id))} /> }
}

fn functions(Stage { app, .. }: Stage, (outline, chosen): &(Rc<Outline>, Option<String>)) -> Html {
    let item = |name: &str| Item::new("", name, if name.is_empty() { "All of the asm" } else { name });
    let items: Vec<Item> = outline.functions.iter().map(|function| item(&function.name)).collect();
    let value = chosen.clone().unwrap_or_default();
    html! { <Select label="Function" {items} {value} on_change={app.callback(App::choose_function)} /> }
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
        items.push(Item::new("Your own", &value, state.flags(side)));
    }
    items.push(Item::new("Your own", OTHER_FLAGS, "Other llc flags…"));
    let on_change = app.callback(move |app, value: String| match (value.parse(), value.strip_prefix("llc ")) {
        (Ok(line), _) => app.choose_target(side, TargetChoice::Run(line)),
        (_, Some(flags)) => app.choose_target(side, TargetChoice::Flags(flags.to_owned())),
        _ if value == OTHER_FLAGS => app.show(Dialog::Flags(side)),
        _ => app.stop_comparing(),
    });
    html! { <Select label={["Target", "Compare"][side]} {items} {value} {on_change} /> }
}

/// What a side is called: by the name that it was given, or by its target.
pub fn side_label(Stage { state, index, side, .. }: Stage) -> String {
    if let Some(name) = state.options.side_names.get(index) {
        return name.clone();
    }
    let mut options = state.outline.targets.iter().cloned().chain(TargetOption::presets());
    let known = options.find(|option| Some(&option.choice) == side.choice.target.as_ref());
    known.map_or_else(|| state.flags(index), |option| option.label)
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
        input.files().and_then(|files| files.get(0)).into_iter().for_each(|file| app.open_file(file));
        // Or picking the same file again would change nothing.
        input.set_value("");
    });
    html! { <>{ button("Open", "quiet", pick) }<input ref={node} type="file" hidden=true {onchange} /></> }
}

pub fn banners(app: &App, state: &State) -> Html {
    // The notes are about the example's own target, and two sides need the room.
    let notes = state.example().filter(|_| state.sides.len() == 1).map(|example| {
        html! { <div class="banner"><p><b>{ &example.title }{ ". " }</b>{ with_link(&example.notes) }</p></div> }
    });
    html! { <div>{ notes }{ state.notice.as_ref().map(|notice| self::notice(app, notice)) }</div> }
}

/// An example's notes may end in the address of a public report.
fn with_link(notes: &str) -> Html {
    let (text, address) = notes.split_at(notes.find("https://").unwrap_or(notes.len()));
    html! { <>{ text } if !address.is_empty() { <a href={address.to_owned()} rel="noreferrer">{ address }</a> }</> }
}

fn notice(app: &App, notice: &Notice) -> Html {
    let action = |label, act: fn(&App)| button(label, "link", app.callback(move |app, _| act(app)));
    let (tone, text, action) = match notice {
        Notice::Error(why) => ("bad", why.as_str(), Html::default()),
        Notice::Done(what) => ("good", *what, Html::default()),
        Notice::LinkCopied => {
            ("good", "The link is copied.", action("Embed it in a page", |app| app.show(Dialog::Share)))
        }
        Notice::NotSaved => (
            "warn",
            "Browser storage is full or turned off, so this draft will not survive a reload.",
            action("Save as a file", App::save_to_file),
        ),
        Notice::NewRelease => (
            "good",
            "A new release of lanestep is ready.",
            action("Reload", |_| _ = host::window().location().reload()),
        ),
    };
    html! {
        <div class="notice" data-tone={tone}>
            <p role="alert">{ text }{ " " }{ action }</p>
            { icon_button(Icon::CLOSE, "Dismiss", app.callback(|app, _| app.update(|state| state.notice = None))) }
        </div>
    }
}
