//! The bar that drives a run, and the verdict beside it.

use lanestep_core::view::{DocumentKind, Status};
use lanestep_core::{Command, Report, Verdict};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Stage;
use crate::state::{App, Check, Side, State};
use crate::widgets::{Icon, button};

pub fn view(app: &App, state: &State) -> Html {
    let has_cursor = state.sides.iter().any(|side| side.cursor.is_some());
    let can_stop = state.is_running() || state.sides.iter().any(|side| matches!(side.check, Check::Searching(_, true)));
    html! {
        <div class="bar transport">
            { Stage::new(app, state, 0).memo((has_cursor, can_stop), buttons) }
            { timeline(app, state) }
            <div class="verdicts">{ for (0..state.sides.len()).map(|index| verdict(Stage::new(app, state, index))) }</div>
        </div>
    }
}

fn buttons(Stage { app, .. }: Stage, &(has_cursor, can_stop): &(bool, bool)) -> Html {
    let control = |icon: Icon,
                   label: &'static str,
                   class: &'static str,
                   title: &'static str,
                   usable: bool,
                   act: fn(&App)| {
        let onclick = app.callback(move |app, _| act(app));
        html! {
            <button type="button" {class} {title} {onclick} disabled={!usable}>{ icon.view() }<span>{ label }</span></button>
        }
    };
    html! {
        <div class="buttons">
            { control(Icon::RESET, "Reset", "", "To the start (r)", true, |app| app.drive(Command::Seek(0))) }
            { control(Icon::REWIND, "Rewind", "minor", "Backwards to a breakpoint (Shift+F8)", true, |app| app.drive(Command::RunBack)) }
            { control(Icon::BACK, "Back", "", "One instruction back (b)", true, |app| app.drive(Command::Back)) }
            { control(Icon::STEP, "Step", "primary", "One instruction (s, F11)", true, |app| app.drive(Command::Step)) }
            { control(Icon::OVER, "Over", "minor", "One instruction, or a whole call (n, F10)", true, |app| app.drive(Command::StepOver)) }
            { control(Icon::RUN, "Run", "", "To a breakpoint or the end (c, F8)", true, |app| app.drive(Command::Run)) }
            { control(Icon::TO_CURSOR, "To cursor", "minor", "To the cursor's line of asm (u)", has_cursor, App::run_to_cursor) }
            { control(Icon::STOP, "Stop", "minor stop", "Stop a run or a search (Escape)", can_stop, App::stop) }
        </div>
    }
}

fn timeline(app: &App, state: &State) -> Html {
    let runs = || state.sides.iter().filter_map(Side::snapshot);
    let step = runs().map(|now| now.step).max().unwrap_or(0);
    let end = runs().map(|now| now.furthest).max().unwrap_or(0);
    let more = if runs().all(|now| now.end_known) { "" } else { "+" };
    let finished = runs().next().is_some() && runs().all(|now| now.status == Status::Finished);
    let text = format!("{step} of {end}{more}{}", if finished { ", done" } else { "" });
    let on_seek = app.callback(|app, step| app.drive(Command::Seek(step)));
    html! { <Timeline {step} {end} {text} settled={!state.is_busy() || state.is_running()} {on_seek} /> }
}

#[derive(PartialEq, Properties)]
struct TimelineProps {
    step: u64,
    end: u64,
    text: String,
    /// False while a seek is under way, when the thumb must stay where the user put it.
    settled: bool,
    on_seek: Callback<u64>,
}

#[component]
fn Timeline(props: &TimelineProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), props.step, props.end, props.settled), |(node, step, _, settled)| {
        if let Some(input) = node.cast::<HtmlInputElement>().filter(|_| *settled) {
            input.set_value(&step.to_string());
        }
    });
    let oninput =
        props.on_seek.reform(|e: InputEvent| e.target_unchecked_into::<HtmlInputElement>().value_as_number() as u64);
    html! {
        <div class="timeline">
            <input ref={node} type="range" aria-label="Timeline" aria-valuetext={props.text.clone()} max={props.end.to_string()} {oninput} />
            <span>{ &props.text }</span>
        </div>
    }
}

/// A verdict's sign and colour.
pub fn look(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Match => ("✓", "good"),
        Verdict::Mismatch => ("✗", "bad"),
        Verdict::Inconclusive => ("?", "warn"),
        Verdict::NoAsm => ("·", "plain"),
        _ => ("!", "warn"),
    }
}

fn detail(report: &Report) -> String {
    let whose = report.asm_source;
    match (report.verdict, report.inputs_compared) {
        (Verdict::Match, 1) => format!(" on 1 input, for {whose}"),
        (Verdict::Match, count) => format!(" on {count} inputs, for {whose}"),
        (Verdict::Mismatch | Verdict::Inconclusive, _) => format!(" for {whose}: {}", report.reason),
        _ => format!(": {}", report.reason),
    }
}

fn verdict(stage: Stage) -> Html {
    let waiting = stage.side.fetch.as_ref().is_some_and(|fetch| fetch.answer.is_none());
    let has_no_ir = matches!(stage.state.outline.kind, DocumentKind::Asm | DocumentKind::Empty);
    if has_no_ir && stage.state.options.embedded {
        return Html::default();
    }
    let ((sign, tone), word, detail) = match &stage.side.check {
        _ if waiting => (("", "plain"), "compiling…".to_owned(), String::new()),
        Check::Waiting | Check::Searching(_, false) => (("", "plain"), "checking…".to_owned(), String::new()),
        Check::Done(_) if has_no_ir => {
            (("", "plain"), "no verdict".to_owned(), ": there is no IR to compare with".to_owned())
        }
        Check::Searching(so_far, true) => {
            (("", "plain"), "searching…".to_owned(), format!(" {} inputs agree", so_far.inputs_compared))
        }
        Check::Done(report) => (look(report.verdict), report.verdict.to_string(), detail(report)),
        Check::Failed(why) => (("!", "warn"), "no verdict".to_owned(), format!(": the engine stopped ({why})")),
    };
    let has_witness = stage.side.check.report().is_some_and(|report| report.witness.is_some());
    html! {
        <>
            <p class="verdict" role="status" aria-label={stage.name("Verdict")} data-tone={tone} data-sign={sign}
                title={format!("{word}{detail}")}>
                <b>{ word }</b>{ detail }
            </p>
            if has_witness { { button("Load its input", "", stage.callback(|app, side, _| app.load_witness(side, false))) } }
        </>
    }
}
