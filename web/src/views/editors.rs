//! The IR and asm panes: an editor each, over what is to be said about its text.

use std::rc::Rc;

use lanestep_core::view::DocumentKind;
use lanestep_core::{Message, Severity};
use yew::prelude::*;

use super::{Stage, header, marks};
use crate::project::Source;
use crate::state::App;
use crate::widgets::{Editor, EditorEvent, EditorOptions, Icon, Item, Select, button, icon_button, with_code};

/// Under an editor; the rest are still marked at their lines.
const MOST_MESSAGES: usize = 20;

const SOURCES: [(Source, &str, &str); 5] = [
    (Source::Auto, "auto", "The text itself"),
    (Source::Checks, "checks", "CHECK lines"),
    (Source::Builtin, "builtin", "Built-in compiler"),
    (Source::Service, "llc", "Real llc, by a service"),
    (Source::Text, "text", "Your own text"),
];

pub fn ir(stage: Stage) -> Html {
    let Stage { app, state, side, .. } = stage;
    let options = EditorOptions {
        label: "LLVM IR",
        language: "ir",
        placeholder: "Paste IR or a whole LLVM test, or drop a file.",
        read_only: state.options.readonly,
    };
    let on_event = app.callback(edited);
    let mut messages: Vec<&Message> = state.outline.messages.iter().collect();
    messages.extend(side.snapshot().and_then(|now| now.ir.stopped.as_ref()));
    let from_case = marks::messages(side).into_iter().filter(|message| messages.iter().all(|m| m.line != message.line));
    let placed = messages.iter().copied().chain(from_case);
    let problems: Vec<_> = placed.filter_map(|m| Some(marks::problem(m, m.line?, m.column))).collect();
    let pointed_at = side.cursor.and_then(|line| side.asm_line(line)?.ir_line);
    let stepped_to = side.snapshot().filter(|now| now.ir.step > 0).and_then(|now| now.ir.line);
    let first_line = state.function_outline().map(|function| function.first_line);
    let reveal = pointed_at.or(stepped_to).or(first_line).filter(|_| state.ir_cursor.is_none());
    let (lasting, passing) = (Rc::new(marks::lasting_on_ir(&side.asm)), marks::passing_on_ir(state));
    let misses = side.source() == Source::Builtin && side.asm.checks.iter().any(|check| check.miss.is_some());
    html! {
        <div class="pane source ir">
            <div class="pane-head"><h2>{ "LLVM IR" }</h2>{ ir_tools(stage) }</div>
            <Editor {options} text={state.text.clone()} {on_event} {lasting} {passing} {problems} {reveal} />
            if !messages.is_empty() || misses {
                <div class="pane-foot" tabindex="0">
                    { for messages.iter().take(MOST_MESSAGES).map(|message| said(message, message.line)) }
                    if misses { <p>{ "A CHECK line that misses is no fault in the test: this asm is the built-in compiler's, not llc's." }</p> }
                </div>
            }
        </div>
    }
}

/// The same editor, holding something that is not IR.
pub fn document(Stage { app, state, .. }: Stage, title: &str, language: &'static str) -> Html {
    let options = EditorOptions { label: "LLVM IR", language, placeholder: "", read_only: false };
    html! {
        <div class="pane source ir">
            <div class="pane-head"><h2>{ title }</h2></div>
            <Editor {options} text={state.text.clone()} on_event={app.callback(edited)} />
        </div>
    }
}

fn edited(app: &App, event: EditorEvent) {
    match event {
        EditorEvent::Edited(text) => app.edit_text(text),
        EditorEvent::Replaced(text) => app.replace_text(text),
        EditorEvent::Cursor(line) | EditorEvent::Gutter(line) => app.point_at_ir(line),
    }
}

fn ir_tools(Stage { app, side, .. }: Stage) -> Option<Html> {
    let ir = &side.snapshot().filter(|now| now.ir.steps > 0)?.ir;
    Some(html! {
        <div class="tools">
            <span class="soft">{ format!("{} of {}", ir.step, ir.steps) }</span>
            <div class="buttons">
                { icon_button(Icon::BACK, "Previous IR instruction", app.callback(|app, _| app.step_ir(-1))) }
                { icon_button(Icon::STEP, "Next IR instruction", app.callback(|app, _| app.step_ir(1))) }
            </div>
        </div>
    })
}

pub fn asm(stage: Stage) -> Html {
    let Stage { state, side, index, .. } = stage;
    let options = EditorOptions {
        label: ["Assembly", "Assembly, second side"][index],
        language: "asm",
        placeholder: "Paste or type asm.",
        read_only: state.options.readonly,
    };
    let on_event = stage.callback(|app, side, event| match event {
        EditorEvent::Edited(text) => app.edit_asm(side, text, false),
        EditorEvent::Replaced(text) => app.edit_asm(side, text, true),
        EditorEvent::Cursor(line) => app.point_at_asm(side, line),
        EditorEvent::Gutter(line) => app.toggle_breakpoint(side, line),
    });
    let mut messages = marks::messages(side);
    messages.retain(|message| !state.outline.messages.contains(message));
    let problems: Vec<_> = messages.iter().filter_map(|m| Some(marks::problem(m, m.asm_line?, None))).collect();
    let running = side.snapshot().and_then(|now| now.next_asm_line.or(Some(now.picture.as_ref()?.asm_line)));
    let reveal = if state.ir_cursor.is_some() { marks::asm_lines_at_ir_cursor(state, side).next() } else { running };
    let (lasting, passing) = (side.asm_marks.clone(), marks::passing_on_asm(state, side));
    let title =
        if state.sides.len() > 1 || state.options.embedded { header::side_label(stage) } else { "Assembly".into() };
    let foot = service_status(stage).unwrap_or_else(|| {
        let said = messages.iter().take(MOST_MESSAGES).map(|message| said(message, message.asm_line));
        html! { <>{ for said }{ instruction(stage) }</> }
    });
    html! {
        <div class="pane source asm">
            <div class="pane-head"><h2>{ title }</h2><div class="tools">{ sources(stage) }</div></div>
            <Editor {options} text={side.asm_text()} {on_event} {lasting} {passing} {problems} {reveal} />
            <div class="pane-foot" tabindex="0">{ foot }</div>
        </div>
    }
}

fn sources(stage: Stage) -> Html {
    let Stage { app, state, side, .. } = stage;
    let chosen = side.source();
    let (_, value, _) = SOURCES.into_iter().find(|(source, ..)| *source == chosen).unwrap_or(SOURCES[0]);
    let is_bare = state.outline.kind == DocumentKind::Asm;
    let label = |source, label| if source == Source::Auto && !is_bare { "Automatic" } else { label };
    if state.options.embedded {
        let shown = SOURCES.iter().filter(|(source, ..)| *source == chosen && chosen == Source::Builtin);
        return shown.map(|(.., label)| html! { <span class="soft">{ *label }</span> }).collect();
    }
    let offered =
        SOURCES.into_iter().filter(|(source, ..)| *source != Source::Auto || chosen == Source::Auto || is_bare);
    let items: Vec<Item> = offered.map(|(source, value, text)| Item::new("", value, label(source, text))).collect();
    let on_change = stage.callback(|app, side, value: String| {
        SOURCES.iter().filter(|known| known.1 == value).for_each(|known| app.choose_source(side, known.0));
    });
    let compilers = state.service.as_ref().filter(|_| chosen == Source::Service).map(|service| {
        let items: Vec<Item> = service.compilers.iter().map(|c| Item::new("", &c.id, &c.name)).collect();
        let on_change = app.callback(|app, id| app.choose_compiler(id));
        html! { <Select label={stage.name("Compiler")} bare=true {items} value={service.chosen.clone()} {on_change} /> }
    });
    html! {
        <>
            <span class="soft" aria-hidden="true">{ "from" }</span>
            <Select label={stage.name("Assembly from")} bare=true {items} value={value.to_owned()} {on_change} />
            { compilers }
        </>
    }
}

/// What stands in for the asm's messages while a compiler service has given no asm.
fn service_status(stage: Stage) -> Option<Html> {
    let fetch = stage.side.fetch.as_ref().filter(|_| stage.side.choice.source == Source::Service)?;
    let retry = stage.callback(|app, side, _| app.choose_source(side, Source::Service));
    match &fetch.answer {
        None => Some(html! { <p>{ "Waiting for the compiler service…" }</p> }),
        Some(Err(why)) => {
            Some(html! { <p data-tone="bad" role="alert">{ why }{ " " }{ button("Try again", "link", retry) }</p> })
        }
        Some(Ok(_)) => None,
    }
}

/// Explains the instruction at the cursor, or else the next one. This is the hover's text, for touch and keys.
fn instruction(Stage { state, side, .. }: Stage) -> Option<Html> {
    let has_room = state.sides.len() == 1 && !state.options.embedded;
    let next = side.snapshot().and_then(|now| now.next_asm_line).filter(|_| has_room);
    let instruction = side.cursor.and_then(|line| side.asm_line(line)).or_else(|| side.asm_line(next?))?;
    let place =
        if Some(instruction.asm_line) == next { "Next".to_owned() } else { format!("Line {}", instruction.asm_line) };
    let approximate = instruction.approximate.then(|| format!(" {}", marks::APPROXIMATE));
    let rule = instruction.rule.as_ref().map(|rule| format!(" Rule: {rule}."));
    let from = instruction.ir_line.map(|line| format!(" From IR line\u{a0}{line}."));
    Some(
        html! { <p><b>{ place }{ ": " }</b>{ with_code(&instruction.explanation) }{ approximate }<span class="soft">{ rule }{ from }</span></p> },
    )
}

fn said(message: &Message, line: Option<u32>) -> Html {
    let (tone, kind) = match message.severity {
        Severity::Error => ("bad", "Error"),
        Severity::Warning => ("warn", "Warning"),
        _ => ("plain", "Note"),
    };
    let place = match (line, message.line) {
        (Some(line), _) => format!(", line {line}"),
        (None, Some(line)) => format!(", IR line {line}"),
        (None, None) => String::new(),
    };
    html! { <p data-tone={tone}><b>{ kind }{ place }{ ": " }</b>{ &message.text }</p> }
}
