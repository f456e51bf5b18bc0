//! The bar that drives a run, and the verdict beside it.

use lanestep_core::view::{DocumentKind, Status};
use lanestep_core::{AsmOrigin, Command, Report, Verdict};
use lanestep_work::{Source, Tool};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Stage, proof};
use crate::state::{App, Check, Side, State};
use crate::widgets::Icon;

pub fn view(app: &App, state: &State) -> Html {
    let has_cursor = state.sides.iter().any(|side| side.cursor.is_some());
    let is_asked = |side: &Side| matches!(side.check, Check::Searching(_, true)) || side.proof.is_trying_harder();
    let can_stop = state.is_running() || state.sides.iter().any(is_asked);
    html! {
        <div class="bar transport">
            { Stage::new(app, state, 0).memo((has_cursor, can_stop), buttons) }
            { timeline(app, state) }
            <div class="verdicts">
                { super::rivals::view(app, state).unwrap_or_else(|| Stage::all(app, state).map(verdict).collect()) }
            </div>
        </div>
    }
}

struct Control {
    icon: Icon,
    label: &'static str,
    /// A `minor` one shows only its icon.
    class: &'static str,
    title: &'static str,
    command: Command,
}

const fn control(icon: Icon, label: &'static str, class: &'static str, title: &'static str, to: Command) -> Control {
    Control { icon, label, class, title, command: to }
}

const CONTROLS: [Control; 6] = [
    control(Icon::RESET, "Reset", "", "To the start (r)", Command::Seek(0)),
    control(Icon::BACK, "Back", "", "One instruction back (b)", Command::Back),
    control(Icon::STEP, "Step", "primary", "One instruction (s, F11)", Command::Step),
    control(Icon::RUN, "Run", "", "To a breakpoint or the end (c, F8)", Command::Run),
    control(Icon::REWIND, "Rewind", "minor", "Rewind: backwards to a breakpoint (Shift+F8)", Command::RunBack),
    control(Icon::OVER, "Over", "minor", "Over: one instruction, or a whole call (n, F10)", Command::StepOver),
];

fn buttons(Stage { app, .. }: Stage, &(has_cursor, can_stop): &(bool, bool)) -> Html {
    let button = |icon: Icon, label: &str, class: &'static str, title: &'static str, onclick: Option<Callback<_>>| {
        html! {
            <button type="button" {class} {title} disabled={onclick.is_none()} {onclick}>
                { icon.view() }<span class={class.contains("minor").then_some("unseen")}>{ label }</span>
            </button>
        }
    };
    let drives = CONTROLS.map(|Control { icon, label, class, title, command }| {
        button(icon, label, class, title, Some(app.callback(move |app, _: MouseEvent| app.drive(command.clone()))))
    });
    let to_cursor = has_cursor.then(|| app.callback(|app, _| app.run_to_cursor()));
    let stop = can_stop.then(|| app.callback(|app, _| app.stop()));
    html! {
        <div class="buttons">
            { for drives }
            { button(Icon::TO_CURSOR, "To cursor", "minor", "To the cursor's line of asm (u)", to_cursor) }
            { button(Icon::STOP, "Stop", "minor stop", "Stop a run, a search or a proof (Escape)", stop) }
        </div>
    }
}

fn timeline(app: &App, state: &State) -> Html {
    let runs = || state.sides.iter().filter_map(Side::snapshot);
    let step = runs().map(|now| now.step).max().unwrap_or(0);
    let end = runs().map(|now| now.furthest).max().unwrap_or(0);
    let more = if runs().all(|now| now.end_known) { "" } else { "+" };
    let finished = runs().next().is_some() && runs().all(|now| now.status == Status::Finished);
    let is_at_breakpoint = Stage::all(app, state).any(|stage| {
        let Some(now) = stage.side.snapshot() else { return false };
        let expanded = now.next_expansion.as_ref().and_then(|next| stage.side.asm.lines.get(next.index as usize));
        let mut lines = expanded.iter().flat_map(|next| &next.starts_calls).chain(&now.next_asm_line);
        lines.any(|line| stage.chosen().breakpoints.contains(line))
    });
    let why = [(finished, ", done"), (is_at_breakpoint, ", at a breakpoint")].into_iter().find(|(holds, _)| *holds);
    let text = format!("{step} of {end}{more}{}", why.map_or("", |(_, why)| why));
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
            <input ref={node} type="range" aria-label="Timeline" aria-valuetext={props.text.clone()}
                max={props.end.to_string()} {oninput} />
            <span>{ &props.text }</span>
        </div>
    }
}

/// A verdict's sign and colour.
pub fn look(verdict: Verdict, is_proved: bool) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Match => ("✓", proof::tone(is_proved)),
        Verdict::Mismatch => ("✗", "bad"),
        Verdict::Inconclusive => ("?", "warn"),
        Verdict::NoAsm => ("·", "plain"),
        _ => ("!", "warn"),
    }
}

/// What follows the verdict's word, and the reason, which the page gives in a roomier place.
fn detail(report: &Report, tool: Tool) -> (String, String) {
    let is_clangs = (report.asm_source, tool) == (AsmOrigin::Llc, Tool::Clang);
    let whose = if is_clangs { "clang's asm".to_owned() } else { report.asm_source.to_string() };
    let reason = format!(": {}", report.reason);
    let tested = match report.inputs_compared {
        1 => "on 1 input tested".to_owned(),
        count => format!("on {count} inputs tested"),
    };
    match (report.verdict, report.condition()) {
        // The bar may cut its text short, so the condition comes first.
        (Verdict::Match, Some(condition)) => {
            let how = if report.proved { "proved for all such inputs" } else { &tested };
            (format!(" only where {condition}, {how}, for {whose}"), report.assuming())
        }
        (Verdict::Match, None) if report.proved => (format!(", proved for all inputs, for {whose}"), report.assuming()),
        (Verdict::Match, None) => (format!(" {tested}, for {whose}"), String::new()),
        (Verdict::Mismatch | Verdict::Inconclusive, _) => (format!(" for {whose}"), reason),
        _ => (String::new(), reason),
    }
}

fn verdict(stage: Stage) -> Html {
    let has_no_ir = matches!(stage.state.outline().kind, DocumentKind::Asm | DocumentKind::Empty);
    if has_no_ir && stage.state.options.embedded {
        return Html::default();
    }
    let fetched = (stage.chosen().source == Source::Service).then(|| stage.state.tab.fetched(stage.index));
    // An exercise opens its debugger on a wrong input, which testing alone may never find.
    let is_shown_wrong =
        stage.state.options.is_inset && stage.side.snapshot().is_some_and(|now| now.agrees == Some(false));
    let aside = |tone, word: &str, detail: &str| (("", tone), word.to_owned(), (detail.to_owned(), String::new()));
    let ((sign, tone), word, (detail, reason)) = match (&stage.side.check, fetched) {
        _ if stage.state.tab.awaits_ir() => aside("plain", "no verdict", ": the source is not compiled"),
        (_, Some(None)) => aside("plain", "compiling…", ""),
        (_, Some(Some(Err(_)))) => aside("warn", "no verdict", ": the compiler service failed"),
        (Check::Waiting | Check::Searching(_, false), _) => aside("plain", "checking…", ""),
        (Check::Done(_), _) if has_no_ir => aside("plain", "no verdict", ": there is no IR"),
        (Check::Searching(so_far, true), _) => {
            aside("plain", "searching…", &format!(" {} inputs agree", so_far.inputs_compared))
        }
        (Check::Done(report), _) if report.verdict == Verdict::Match && is_shown_wrong => {
            (look(Verdict::Mismatch, false), Verdict::Mismatch.to_string(), (" on this input".into(), String::new()))
        }
        (Check::Done(report), _) => {
            (look(report.verdict, report.proved), report.verdict.to_string(), detail(report, stage.state.tab.tool()))
        }
        (Check::Failed(_), _) => aside("warn", "no verdict", ": the engine stopped"),
    };
    let is_match = word == Verdict::Match.to_string();
    html! {
        <div class="judged">
            <p class="verdict" role="status" aria-label={stage.name("Verdict")} data-tone={tone} data-sign={sign}
                title={format!("{word}{detail}{reason}")}>
                <b>{ word }</b>{ detail }<span class="unseen">{ reason }</span>
            </p>
            if is_match { { proof::beside_verdict(stage) } }
        </div>
    }
}
