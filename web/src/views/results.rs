//! The IR's result beside the asm's, and what the verdict rests on.

use lanestep_core::view::{DocumentKind, ResultRow};
use lanestep_core::{Explanation, Report, Verdict};
use yew::prelude::*;

use super::{Stage, header};
use crate::state::App;
use crate::widgets::{button, pane};

pub fn view(stage: Stage) -> Html {
    let now = stage.side.snapshot();
    let agreement = now.and_then(|now| now.agrees).map(|agrees| {
        let (tone, text) =
            if agrees { ("good", "✓ same on this input") } else { ("bad", "✗ differs on this input") };
        html! { <span class="tag" data-tone={tone}>{ text }</span> }
    });
    let title = if stage.state.sides.len() > 1 { header::side_label(stage) } else { "Result".to_owned() };
    let body = html! {
        <div class="scroll results" tabindex="0">
            { for now.iter().flat_map(|now| &now.results).map(|result| stage.memo(result.clone(), row)) }
            { stage.side.check.report().map(|report| grounds(stage, report)) }
        </div>
    };
    pane("result", &stage.name("Result"), &title, agreement.unwrap_or_default(), body)
}

fn row(_: Stage, row: &ResultRow) -> Html {
    let pair = |lane: usize| {
        let differs = row.differing.contains(&(lane as u32));
        let text = |side: &[String]| side.get(lane).cloned().unwrap_or_else(|| "–".to_owned());
        html! {
            <div class={classes!("pair", differs.then_some("differs"))}>
                <span class="by-ir">{ text(&row.ir) }</span>
                <span class="by-asm">{ differs.then_some("≠ ") }{ text(&row.asm) }</span>
            </div>
        }
    };
    html! {
        <div class="result-row mono" role="group" aria-label={row.name.clone()}>
            <span>{ &row.name }</span>
            <div class="pair legend"><span>{ "IR" }</span><span>{ "asm" }</span></div>
            <div class="pairs">{ for (0..row.ir.len().max(row.asm.len())).map(pair) }</div>
        </div>
    }
}

fn grounds(stage: Stage, report: &Report) -> Html {
    let action = |label, act: fn(&App, usize)| button(label, "", stage.callback(move |app, side, _| act(app, side)));
    match report.verdict {
        Verdict::Match => {
            let more = button("Keep searching", "link", stage.callback(|app, side, _| app.check(side, true)));
            html! { <p class="soft coverage">{ coverage(report) }{ " " }{ more }</p> }
        }
        Verdict::Mismatch => html! {
            <div class="finding">
                { report.explanation.as_ref().map_or_else(|| cause(report), difference) }
                <div class="row">
                    { action("Go to the cause", |app, side| app.load_witness(side, true)) }
                    { action("Copy bug report", App::copy_bug_report) }
                </div>
            </div>
        },
        Verdict::Inconclusive if stage.state.outline.kind == DocumentKind::Asm => {
            html! { <p class="soft">{ "This asm runs alone. For a verdict, put IR in the first editor and asm in the second." }</p> }
        }
        Verdict::Inconclusive => {
            html! { <p>{ format!("Both sides run, and can be stepped, but nothing was compared: {}.", report.reason) }</p> }
        }
        _ => cause(report),
    }
}

fn coverage(report: &Report) -> String {
    let mut text = format!("{} inputs agreed: testing, not proof.", report.inputs_compared);
    if report.inputs_dropped > 0 {
        text += &format!(" {} more could not be compared.", report.inputs_dropped);
    }
    if report.used_tolerance {
        text += " Approximate operations were given a tolerance.";
    }
    if !report.never_ran.is_empty() {
        text += &format!(" Instructions that never ran: {}, marked in the asm.", report.never_ran.len());
    }
    text
}

fn cause(report: &Report) -> Html {
    html! { <p>{ report.message.as_ref().map_or_else(|| report.reason.clone(), ToString::to_string) }</p> }
}

fn difference(why: &Explanation) -> Html {
    html! {
        <p>
            { "On the input found, " }<code>{ &why.subject }</code>{ " should be " }<code>{ &why.expected }</code>
            { " but is " }<code>{ &why.actual }</code>
            if let Some(bits) = &why.bits { { ": bits " }<code>{ bits }</code>{ " differ" } }
            { "." }
            { why.asm_line.map(|line| format!(" The asm parts from the IR at line {line}.")) }
        </p>
    }
}
