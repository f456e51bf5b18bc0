//! With only a declaration for IR, the verdict is whether the two sides' asm does the same.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use lanestep_core::diff::{Comparison, Outcome};
use lanestep_core::{CaseSpec, Cause, StartState};
use lanestep_wasm::Task;
use lanestep_work::{Action, Place};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::{Stage, proof};
use crate::engine::carry_out;
use crate::state::{App, State};
use crate::widgets::button;

/// `None` unless there are two sides, and one of them runs with no IR beside it.
pub fn view(app: &App, state: &State) -> Option<Html> {
    let is_declared =
        |stage: Stage| stage.side.check.report().is_some_and(|report| report.cause == Some(Cause::OnlyDeclared));
    (state.sides.len() == 2 && Stage::all(app, state).any(is_declared)).then(|| {
        let (text, specs) = (state.work().text.clone(), [0, 1].map(|side| state.tab.spec(side)));
        let on_load = app.callback(|app, start: StartState| {
            app.act(Action::UseWitness { start: Box::new(start), side: 0, place: Place::default() });
        });
        html! { <Rivals {text} {specs} {on_load} /> }
    })
}

#[derive(PartialEq, Properties)]
struct RivalsProps {
    text: Arc<str>,
    specs: [CaseSpec; 2],
    on_load: Callback<StartState>,
}

type Question = (Arc<str>, [CaseSpec; 2]);

#[component]
fn Rivals(props: &RivalsProps) -> Html {
    let question: Question = (props.text.clone(), props.specs.clone());
    let answer = use_state(|| None::<(Question, Result<Comparison, String>)>);
    let setter = answer.setter();
    use_effect_with(question.clone(), move |question| {
        let (is_current, question) = (Rc::new(Cell::new(true)), question.clone());
        let still_current = is_current.clone();
        spawn_local(async move {
            let comparison = carry_out(Task::CompareTexts(question.0.clone(), Box::new(question.1.clone()))).await;
            if still_current.get() {
                setter.set(Some((question, comparison)));
            }
        });
        move || is_current.set(false)
    });
    let current = answer.as_ref().filter(|(answered, _)| *answered == question).map(|(_, comparison)| comparison);
    let (sign, tone, word, detail) = match current {
        None => ("", "plain", "comparing…".to_owned(), String::new()),
        Some(Err(_)) => ("", "warn", "no verdict".to_owned(), ": the engine stopped".to_owned()),
        Some(Ok(comparison)) => {
            let (sign, tone) = match comparison.outcome {
                Outcome::Same => ("=", proof::tone(comparison.proved)),
                Outcome::Different => ("≠", "bad"),
                _ => ("?", "warn"),
            };
            (sign, tone, comparison.outcome.to_string(), detail(comparison))
        }
    };
    let comparison = current.and_then(|result| result.as_ref().ok());
    let assumed =
        comparison.filter(|it| !it.assumed.is_empty()).map(|it| format!("\nAssumed: {}.", it.assumed.join("; ")));
    let load = comparison
        .and_then(|comparison| comparison.replay.clone())
        .map(|replay| button("Use that input", "link", props.on_load.reform(move |_| replay.state.clone())));
    html! {
        <>
            <p class="verdict" role="status" aria-label="Verdict" data-tone={tone} data-sign={sign}
                title={format!("{word}{detail}{}", assumed.unwrap_or_default())}>
                <b>{ word }</b>{ detail }
            </p>
            { load }
        </>
    }
}

fn detail(comparison: &Comparison) -> String {
    match (comparison.outcome, comparison.differences.first()) {
        (Outcome::Same, _) => match &comparison.unproved_because {
            Some(why) => format!(" {} tested; {why}", comparison.reason),
            None => format!(", {}", comparison.reason),
        },
        (Outcome::Different, Some(first)) => format!(": {} was {}, and is {}", first.place, first.old, first.new),
        _ => format!(": {}", comparison.reason),
    }
}
