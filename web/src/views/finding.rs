//! The one place where a mismatch is explained, and any other verdict that is not a match.

use lanestep_core::view::DocumentKind;
use lanestep_core::{Cause, Explanation, Report, Verdict};
use lanestep_work::Source;
use yew::prelude::*;

use super::{Stage, header, marks};
use crate::state::{App, Check};
use crate::widgets::{button, with_code};

pub fn view(stage: Stage) -> Option<Html> {
    let Stage { state, side, index, .. } = stage;
    let lacks_asm = stage.chosen().source == Source::Service && !matches!(state.tab.fetched(index), Some(Ok(_)));
    let (tone, title, body) = match &side.check {
        _ if lacks_asm || state.options.is_inset || state.outline().kind != DocumentKind::Ir => return None,
        Check::Failed(why) => ("warn", "The engine stopped on this case", html! { <p>{ why }</p> }),
        Check::Done(report) => match report.verdict {
            Verdict::Match => return None,
            // Result says how to compare two texts, and the verdict is then about those.
            _ if report.cause == Some(Cause::OnlyDeclared) => return None,
            Verdict::Mismatch => ("bad", "On one input, the asm differs from the IR", mismatch(stage, report)),
            Verdict::Inconclusive => ("warn", "Both sides can be stepped, but there is no verdict", cause(report)),
            _ if is_under_an_editor(stage, report) => return None,
            _ => ("warn", "This case cannot be checked", cause(report)),
        },
        _ => return None,
    };
    let whose = (state.sides.len() > 1).then(|| format!(" ({})", header::side_label(stage)));
    Some(html! {
        <section class="finding" data-tone={tone} aria-label={stage.name("Finding")}>
            <h2>{ title }{ whose }{ ":" }</h2>
            { body }
        </section>
    })
}

fn is_under_an_editor(Stage { state, side, .. }: Stage, report: &Report) -> bool {
    let mut said = marks::messages(side).into_iter().chain(&state.outline().messages);
    said.any(|message| Some(&message.text) == report.message.as_ref().map(|own| &own.text))
}

fn sentence(report: &Report) -> &str {
    report.message.as_ref().map_or(&report.reason, |message| &message.text)
}

fn cause(report: &Report) -> Html {
    let text = sentence(report).trim_end_matches('.');
    html! { <p>{ with_code(text) }{ "." }</p> }
}

fn mismatch(stage: Stage, report: &Report) -> Html {
    let action =
        |label, class, act: fn(&App, usize)| button(label, class, stage.callback(move |app, side, _| act(app, side)));
    let why = report.explanation.as_ref();
    let is_in_sentence =
        |why: &&Explanation| [&why.expected, &why.actual].iter().all(|it| sentence(report).contains(*it));
    let line = why.and_then(|why| why.asm_line).or(report.message.as_ref().and_then(|message| message.asm_line));
    let bits = why.and_then(|why| why.bits.as_ref()).filter(|bits| !sentence(report).contains(*bits));
    html! {
        <>
            <p>
                { with_code(sentence(report).trim_end_matches('.')) }{ "." }
                if let Some(bits) = bits { { " Bits " }<code>{ bits }</code>{ " differ." } }
                { line.map(|line| format!(" It starts at line\u{a0}{line} of the asm.")) }
            </p>
            { why.filter(|why| !is_in_sentence(why)).map(difference) }
            <div class="row">
                if report.witness.is_some() {
                    { action("Go to the cause", "primary", |app, side| app.load_witness(side, true)) }
                    { action("Load its input", "", |app, side| app.load_witness(side, false)) }
                }
                if !stage.state.options.embedded { { action("Copy bug report", "", App::copy_bug_report) } }
            </div>
        </>
    }
}

fn difference(Explanation { subject, expected, actual, .. }: &Explanation) -> Html {
    html! {
        <p class="row">
            <code>{ subject }</code>
            <span>{ "IR: " }<code>{ expected }</code></span>
            <span>{ "asm: " }<code>{ actual }</code></span>
        </p>
    }
}
