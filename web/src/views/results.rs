//! The IR's result beside the asm's, and what the verdict rests on.

use lanestep_core::view::{DocumentKind, ResultRow};
use lanestep_core::{Cause, Report, Verdict};
use yew::prelude::*;

use super::{Stage, proof};
use crate::state::Attempts;
use crate::widgets::button;

pub fn view(stage: Stage) -> Html {
    let now = stage.side.snapshot();
    let agreement = now.and_then(|now| now.agrees).map(|agrees| {
        let (tone, text) =
            if agrees { ("good", "✓ same on this input") } else { ("bad", "✗ differs on this input") };
        html! { <span class="tag" data-tone={tone}>{ text }</span> }
    });
    html! {
        <div class="results">
            { agreement }
            { for now.iter().flat_map(|now| &now.results).map(|result| stage.memo(result.clone(), row)) }
            { stage.side.check.report().and_then(|report| grounds(stage, report)) }
        </div>
    }
}

fn row(stage: Stage, row: &ResultRow) -> Html {
    let has_ir = stage.state.outline().kind == DocumentKind::Ir;
    let pair = |lane: usize| {
        let differs = row.differing.contains(&(lane as u32));
        let text = |side: &[String]| side.get(lane).cloned().unwrap_or_else(|| "–".to_owned());
        html! {
            <div class={classes!("pair", differs.then_some("differs"))}>
                if has_ir { <span class="by-ir">{ text(&row.ir) }</span> }
                <span class="by-asm">{ differs.then_some("≠ ") }{ text(&row.asm) }</span>
            </div>
        }
    };
    html! {
        <div class="result-row mono" role="group" aria-label={row.name.clone()}>
            <span>{ &row.name }</span>
            <div class="pair legend">if has_ir { <span>{ "IR" }</span> }<span>{ "asm" }</span></div>
            <div class="pairs">{ for (0..row.ir.len().max(row.asm.len())).map(pair) }</div>
        </div>
    }
}

fn grounds(stage: Stage, report: &Report) -> Option<Html> {
    if stage.state.outline().kind == DocumentKind::Asm {
        let advice = "This asm runs alone. For a verdict, put IR in the first editor and asm in the second.";
        return Some(html! { <p class="soft">{ advice }</p> });
    }
    if report.cause == Some(Cause::OnlyDeclared) {
        let advice = "The IR only declares this function. To compare two versions of its asm, \
            pick a target under Compare and \
            give each side one.";
        return (stage.state.sides.len() == 1).then(|| html! { <p class="soft">{ advice }</p> });
    }
    let attempts = stage.side.proof;
    let more = (!report.proved && attempts.running.is_none())
        .then(|| button("Keep searching", "link", stage.callback(|app, side, _| app.check(side, true))));
    (report.verdict == Verdict::Match)
        .then(|| html! { <p class="soft">{ coverage(report, attempts) }{ " " }{ more }</p> })
}

fn coverage(report: &Report, attempts: Attempts) -> String {
    let mut text = proof::grounds(report, attempts);
    if report.proved {
        return text;
    }
    text.extend(report.condition().map(|condition| format!(" None was tried outside {condition}.")));
    if report.inputs_dropped > 0 {
        text += &format!(" {} other inputs could not be compared.", report.inputs_dropped);
    }
    if report.used_tolerance {
        text += " Approximate operations were given a tolerance.";
    }
    text.extend(report.stand_in.iter().map(|note| format!(" {}", note.text)));
    if !report.never_ran.is_empty() {
        text += &format!(" Instructions that never ran: {}, marked in the asm.", report.never_ran.len());
    }
    text
}
