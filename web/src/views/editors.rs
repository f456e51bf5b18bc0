//! The IR and asm panes: an editor each, over what is to be said about its text.

use std::rc::Rc;

use lanestep_core::{Cause, Message, Severity};
use lanestep_work::{Action, Source};
use yew::prelude::*;

use super::{Stage, c_text, header, marks, sources};
use crate::state::App;
use crate::widgets::{Editor, EditorEvent, EditorOptions, Icon, icon_button, with_code};

/// Under an editor; the rest are still marked at their lines.
const MOST_MESSAGES: usize = 20;

const MISSES: &str =
    "A CHECK line that misses is no fault in the test: this asm is the built-in compiler's, not llc's.";

pub fn ir(stage: Stage) -> Html {
    let Stage { app, state, side, .. } = stage;
    if c_text::is_shown(state) {
        return c(stage);
    }
    let is_clangs = state.work().c_text.is_some();
    let options = EditorOptions {
        label: "LLVM IR",
        language: "ir",
        placeholder: "Paste IR, a whole LLVM test, C or asm, or drop a file.",
        read_only: state.options.readonly || is_clangs,
    };
    let mut messages: Vec<&Message> = state.outline().messages.iter().collect();
    let ir = side.snapshot().map(|now| &now.ir).filter(|ir| ir.cause != Some(Cause::OnlyDeclared));
    messages.extend(ir.and_then(|ir| ir.stopped.as_ref()));
    let from_case = marks::messages(side).into_iter().filter(|message| messages.iter().all(|m| m.line != message.line));
    let placed = messages.iter().copied().chain(from_case);
    let problems: Vec<_> = placed.filter_map(|m| Some(marks::problem(m, m.line?, m.column))).collect();
    let pointed_at = side.cursor.and_then(|line| side.asm_line(line)?.ir_line);
    let stepped_to = side.snapshot().filter(|now| now.ir.step > 0).and_then(|now| now.ir.line);
    let first_line = state.tab.function_outline().map(|function| function.first_line);
    let reveal = pointed_at.or(stepped_to).or(first_line).filter(|_| state.ir_cursor.is_none());
    let (lasting, passing) = (Rc::new(marks::lasting_on_ir(&side.asm)), marks::passing_on_ir(state));
    let misses = state.tab.source(0) == Source::Builtin && side.asm.checks.iter().any(|check| check.miss.is_some());
    let (text, on_event) = (state.work().text.clone(), app.callback(edited));
    let editor = html! { <Editor {options} {text} {on_event} {lasting} {passing} {problems} {reveal} /> };
    let foot = (!messages.is_empty() || misses || is_clangs).then(|| {
        html! {
            <div class="pane-foot" tabindex="0">
                { for messages.iter().take(MOST_MESSAGES).map(|message| said(stage, message, message.line)) }
                if misses { <p>{ MISSES }</p> }
                { c_text::about_ir(stage) }
            </div>
        }
    });
    text_pane("LLVM IR", html! { <>{ c_text::switch(stage) }{ ir_tools(stage) }</> }, editor, foot)
}

fn c(stage @ Stage { app, state, .. }: Stage) -> Html {
    let options = EditorOptions { label: "LLVM IR", language: "c", placeholder: "", read_only: state.options.readonly };
    // A line of the C is no line of the IR, so pointing at one means nothing.
    let on_event = app.callback(|app, event| {
        if let EditorEvent::Edited(_) | EditorEvent::Replaced(_) = event {
            app.update(|state| state.shows_clangs_ir = false);
            edited(app, event);
        }
    });
    let (text, problems) = (state.work().typed_text().clone(), c_text::problems(state));
    let editor = html! { <Editor {options} {text} {on_event} {problems} /> };
    text_pane(&c_text::title(state), c_text::switch(stage).unwrap_or_default(), editor, c_text::foot(stage))
}

/// The same editor, holding something that is not IR.
pub fn document(Stage { app, state, .. }: Stage, title: &str, language: &'static str) -> Html {
    let options = EditorOptions { label: "LLVM IR", language, placeholder: "", read_only: false };
    let editor = html! { <Editor {options} text={state.work().text.clone()} on_event={app.callback(edited)} /> };
    text_pane(title, Html::default(), editor, None)
}

fn text_pane(title: &str, tools: Html, editor: Html, foot: Option<Html>) -> Html {
    html! {
        <div class="pane source ir">
            <div class="pane-head"><h2>{ title }</h2><div class="tools">{ tools }</div></div>
            { editor }{ foot }
        </div>
    }
}

fn edited(app: &App, event: EditorEvent) {
    match event {
        EditorEvent::Edited(text) => {
            app.update(|state| state.classroom.shows_source = Some(true));
            app.act(Action::EditText(text));
        }
        EditorEvent::Replaced(text) => {
            // An author who pastes one set over another keeps the editor.
            let is_authoring = app.state().classroom.reading().is_some();
            app.change(|tab| tab.replace_text(text));
            app.update(|state| state.classroom.shows_source = is_authoring.then_some(true));
        }
        EditorEvent::Cursor(line) | EditorEvent::Gutter(line) => app.point_at_ir(line),
    }
}

fn ir_tools(Stage { app, side, .. }: Stage) -> Option<Html> {
    let ir = &side.snapshot().filter(|now| now.ir.steps > 0)?.ir;
    Some(html! {
        <>
            <span class="soft">{ format!("{} of {}", ir.step, ir.steps) }</span>
            <div class="buttons">
                { icon_button(Icon::BACK, "Previous IR instruction", app.callback(|app, _| app.step_ir(-1))) }
                { icon_button(Icon::STEP, "Next IR instruction", app.callback(|app, _| app.step_ir(1))) }
            </div>
        </>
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
        EditorEvent::Edited(asm) | EditorEvent::Replaced(asm) => app.act(Action::EditAsm { side, asm }),
        EditorEvent::Cursor(line) => app.point_at_asm(side, line),
        EditorEvent::Gutter(line) => app.toggle_breakpoint(side, line),
    });
    let mut messages = marks::messages(side);
    messages.retain(|message| !state.outline().messages.contains(message));
    // The first side's target is the one that clang compiled for, however the module spells it.
    let is_compiled_for = index == 0 && state.work().c_text.is_some();
    messages.retain(|message| !is_compiled_for || message.severity != Severity::Note || message.asm_line.is_some());
    let service = sources::service_status(stage);
    messages.retain(|_| service.is_none());
    let problems: Vec<_> = messages.iter().filter_map(|m| Some(marks::problem(m, m.asm_line?, None))).collect();
    let running = side.snapshot().and_then(|now| now.next_asm_line.or(Some(now.picture.as_ref()?.asm_line)));
    let reveal = if state.ir_cursor.is_some() { marks::asm_lines_at_ir_cursor(state, side).next() } else { running };
    let (lasting, passing) = (side.asm_marks.clone(), marks::passing_on_asm(state, index));
    let title =
        if state.sides.len() > 1 || state.options.embedded { header::side_label(stage) } else { "Assembly".into() };
    let foot = service.unwrap_or_else(|| {
        let said = messages.iter().take(MOST_MESSAGES).map(|message| said(stage, message, message.asm_line));
        html! { <>{ for said }{ sources::offer(stage) }{ instruction(stage) }</> }
    });
    html! {
        <div class="pane source asm">
            <div class="pane-head"><h2>{ title }</h2><div class="tools">{ sources::view(stage) }</div></div>
            <Editor {options} text={state.tab.asm(index)} {on_event} {lasting} {passing} {problems} {reveal} />
            <div class="pane-foot" tabindex="0">{ foot }{ sources::service(stage) }</div>
        </div>
    }
}

/// Explains the instruction at the cursor, or else the next one. This is the hover's text, for touch and keys.
fn instruction(Stage { state, side, .. }: Stage) -> Option<Html> {
    let has_room = state.sides.len() == 1 && !state.options.embedded;
    let next = side.snapshot().and_then(|now| now.next_asm_line).filter(|_| has_room);
    let instruction = side.cursor.and_then(|line| side.asm_line(line)).or_else(|| side.asm_line(next?))?;
    let expansion = side.snapshot().and_then(|now| now.next_expansion.as_ref());
    let expansion = expansion.filter(|_| Some(instruction.asm_line) == next);
    let instruction = expansion.and_then(|it| side.asm.lines.get(it.index as usize)).unwrap_or(instruction);
    let calls = expansion.and_then(marks::called_from).map(|calls| with_code(&format!(" {calls}")));
    let place =
        if Some(instruction.asm_line) == next { "Next".to_owned() } else { format!("Line {}", instruction.asm_line) };
    let approximate = instruction.approximate.then(|| format!(" {}", marks::APPROXIMATE));
    let rule = instruction.rule.as_ref().map(|rule| format!(" Rule: {rule}."));
    let from = instruction.ir_line.map(|line| format!(" From IR line\u{a0}{line}."));
    Some(html! {
        <p class={side.cursor.is_none().then_some("unasked")}>
            <b>{ place }{ ": " }</b>{ with_code(&instruction.explanation) }{ approximate }
            <span class="soft">{ rule }{ from }{ calls }</span>
        </p>
    })
}

fn said(stage: Stage, message: &Message, line: Option<u32>) -> Html {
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
    let switch = sources::switch(stage, message);
    html! { <p data-tone={tone}><b>{ kind }{ place }{ ": " }</b>{ &message.text }{ switch }</p> }
}
