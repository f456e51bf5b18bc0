//! Where a side's asm comes from: the choice, the asm typed earlier, and how a compiler service is getting on.

use lanestep_core::view::DocumentKind;
use lanestep_core::{Message, TargetOption};
use lanestep_work::{Action, Aside, Source, Tab, Tool};
use yew::prelude::*;

use super::Stage;
use crate::state::Dialog;
use crate::widgets::{Item, Select, button};

const SOURCES: [(Source, &str, &str); 5] = [
    (Source::Auto, "auto", "The text itself"),
    (Source::Checks, "checks", "CHECK lines"),
    (Source::Builtin, "builtin", "Built-in compiler"),
    (Source::Service, "llc", "Real llc, by a service"),
    (Source::Text, "text", "Your own text"),
];
const LONGEST_EXCERPT: usize = 28;

pub fn view(stage: Stage) -> Html {
    let Stage { state, index, .. } = stage;
    let chosen = state.tab.source(index);
    let (_, value, label) = SOURCES.into_iter().find(|(source, ..)| *source == chosen).unwrap_or(SOURCES[0]);
    if state.options.embedded {
        return html! { if chosen == Source::Builtin { <span class="soft">{ label }</span> } };
    }
    let is_bare = state.outline().kind == DocumentKind::Asm;
    let label = |source, label| match source {
        Source::Auto if !is_bare => "Automatic",
        Source::Service if state.tab.tool() == Tool::Clang => "clang, by a service",
        _ => label,
    };
    let offered =
        SOURCES.into_iter().filter(|(source, ..)| *source != Source::Auto || chosen == Source::Auto || is_bare);
    let mut items: Vec<Item> = offered.map(|(source, value, text)| Item::new("", value, label(source, text))).collect();
    let asides = state.work().asm_aside.iter().enumerate().rev();
    items.extend(asides.map(|(at, aside)| Item::new("Typed earlier", at.to_string(), describe(aside))));
    let on_change = stage.callback(|app, side, value: String| match value.parse() {
        Ok(aside) => app.act(Action::RecallAsm { side, aside }),
        Err(_) => SOURCES.iter().filter(|known| known.1 == value).for_each(|known| app.choose_source(side, known.0)),
    });
    html! { <Select label={stage.name("Assembly from")} bare=true {items} value={value.to_owned()} {on_change} /> }
}

fn describe(Aside { function, flags, text, .. }: &Aside) -> String {
    let is_instruction = |line: &&str| line.starts_with(char::is_alphabetic) && !line.contains(':');
    let first = text.lines().map(str::trim).find(is_instruction).unwrap_or_default();
    let words = flags.iter().flat_map(|flags| flags.split_whitespace());
    let named = |flag| words.clone().find_map(|word| word.trim_start_matches('-').strip_prefix(flag));
    let target = named("mcpu=").or_else(|| named("mtriple=")?.split('-').next()).unwrap_or("another text");
    format!("@{function}, {target}: {}", &first[..first.floor_char_boundary(LONGEST_EXCERPT)])
}

/// Asm that was pasted ahead of its IR is one click away.
pub fn offer(stage: Stage) -> Option<Html> {
    let asides = &stage.state.work().asm_aside;
    let aside = asides.iter().rposition(|aside| aside.flags.is_none())?;
    let recall = stage.callback(move |app, side, _| app.act(Action::RecallAsm { side, aside }));
    (stage.chosen().source != Source::Text && asides.len() == 1).then(|| {
        html! { <p>{ "The asm of the previous text is put aside. " }{ button("Use it here", "link", recall) }</p> }
    })
}

/// Offers the target that suits asm of another architecture.
pub fn switch(stage: Stage, message: &Message) -> Option<Html> {
    let TargetOption { choice, label, .. } = TargetOption::named(message.suggested_target.as_ref()?).ok()?;
    let preset = TargetOption::presets().into_iter().find(|preset| preset.choice == choice);
    let label = format!("Switch to {}", preset.map_or(label, |preset| preset.label));
    let choose = stage.callback(move |app, side, _| app.act(Action::MoveAsm { side, target: choice.clone() }));
    Some(html! { <>{ ". " }{ button(&label, "link", choose) }</> })
}

/// What stands in for the asm's messages while a compiler service has given no asm.
pub fn service_status(stage: Stage) -> Option<Html> {
    let retry = button("Try again", "link", stage.app.callback(|app, _| app.change(Tab::retry_service)));
    match stage.state.tab.fetched(stage.index) {
        _ if stage.state.tab.awaits_ir() => Some(html! { <p>{ "Nothing runs until the source is compiled." }</p> }),
        _ if stage.chosen().source != Source::Service => None,
        None => Some(html! { <p>{ "Waiting for the compiler service…" }</p> }),
        Some(Err(why)) => Some(html! { <p data-tone="bad" role="alert">{ why }{ " " }{ retry }</p> }),
        Some(Ok(_)) => None,
    }
}

/// Which service and which of its compilers, and the way to change either.
pub fn service(stage: Stage) -> Option<Html> {
    let service = stage.state.tab.service().filter(|_| stage.chosen().source == Source::Service)?;
    let tool = stage.state.tab.tool();
    let compilers = service.compilers.iter().flatten().flatten().filter(|compiler| compiler.tool() == Some(tool));
    let items: Vec<Item> = compilers.map(|compiler| Item::new("", &compiler.id, &compiler.name)).collect();
    let on_change = stage.app.callback(|app, id: String| app.change(|tab| tab.choose_compiler(&id)));
    let change = stage.callback(|app, side, _| app.show(Dialog::Consent(side)));
    Some(html! {
        <div class="row">
            if !items.is_empty() {
                <Select label={stage.name("Compiler")} bare=true {items}
                    value={service.chosen(tool).to_owned()} {on_change} />
            }
            <span class="soft">{ &service.address }</span>
            { button("Change the service", "link", change) }
        </div>
    })
}
