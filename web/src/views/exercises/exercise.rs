//! One exercise: its prompt, the answer, hints, the grade, and a wrong answer in the debugger.

use std::sync::Arc;

use lanestep_core::AsmSource;
use lanestep_core::exercise::{Exercise, Grade, Kind, Replay};
use lanestep_wasm::{Prose, Task};
use lanestep_work::{Input, Side, Work};
use web_sys::HtmlInputElement;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::{Progress, prose};
use crate::engine::carry_out;
use crate::views::inset::Inset;
use crate::widgets::{Editor, EditorEvent, EditorOptions, Problem, button, with_code};

#[derive(PartialEq, Properties)]
pub struct ExerciseProps {
    pub exercise: Exercise,
    pub texts: Prose,
    pub progress: Progress,
    pub on_next: Option<Callback<MouseEvent>>,
}

/// The last answer that was checked, with its grade once it has one.
#[derive(Clone)]
struct Attempt {
    exercise: Exercise,
    answer: Arc<str>,
    grade: Option<Result<Grade, String>>,
}

#[component]
pub fn ExerciseView(ExerciseProps { exercise, texts, progress, on_next }: &ExerciseProps) -> Html {
    let attempt = use_state(|| None::<Attempt>);
    let record = progress.record();
    let answer = answer_to(exercise, progress);
    let latest = attempt.as_ref().filter(|attempt| attempt.exercise == *exercise);
    let current = latest.filter(|attempt| attempt.answer == answer);
    let grade = current.and_then(|attempt| attempt.grade.as_ref()?.as_ref().ok());
    let is_solved = record.is_solved(exercise);
    let (class, feedback) = match current.map(|attempt| &attempt.grade) {
        Some(None) => ("", "Running your answer…".to_owned()),
        Some(Some(Ok(grade))) if grade.passed => ("right", format!("✓ {}", grade.feedback)),
        Some(Some(Ok(Grade { feedback: why, .. }) | Err(why))) => ("wrong", format!("✗ {why}")),
        None if is_solved => ("right", "✓ Solved.".to_owned()),
        None => ("", String::new()),
    };
    // It stays open while the student edits.
    let replay = latest.and_then(|attempt| attempt.grade.as_ref()?.as_ref().ok()?.replay.as_ref());

    let id = exercise.id.clone();
    let on_answer =
        progress.callback(move |progress, text| progress.write(|notebook, set| notebook.type_answer(set, &id, text)));
    let restore = |answer: Option<String>| {
        let id = exercise.id.clone();
        progress.callback(move |progress, _| progress.write(|notebook, set| notebook.restore(set, &id, answer.clone())))
    };
    let earlier: Vec<&String> = record.earlier(exercise).iter().rev().filter(|old| **old != *answer).collect();
    let earlier_answer = |old: &&String| {
        html! { <li><pre>{ *old }</pre>{ button("Use this answer", "", restore(Some((*old).clone()))) }</li> }
    };
    let (checked, set_attempt) = (exercise.clone(), attempt.setter());
    let check = progress
        .callback(move |progress, ()| spawn_local(check(checked.clone(), progress.clone(), set_attempt.clone())));
    let hints_open =
        record.submission.hints.get(&exercise.id).map_or(0, |&open| open as usize).min(exercise.hints.len());
    let id = exercise.id.clone();
    let open_hint = progress.callback(move |progress, _| {
        progress.change(|record| _ = record.submission.hints.insert(id.clone(), hints_open as u32 + 1));
    });
    let kind = match exercise.kind {
        Kind::Predict => "predict",
        Kind::Fix => "fix",
        _ => "write",
    };
    let points = if exercise.points == 1 { "point" } else { "points" };
    html! {
        <article aria-label={exercise.title.clone()}>
            <header>
                <h3>{ &exercise.title }</h3>
                <span class="tag">{ format!("{kind}, {} {points}", exercise.points) }</span>
            </header>
            { prose(&texts.prompt) }
            if !exercise.ir.is_empty() { <pre>{ &exercise.ir }</pre> }
            if exercise.kind == Kind::Predict { <pre>{ &exercise.asm }</pre> }
            <div class="prose">{ for exercise.rules().iter().map(|rule| html! { <p>{ with_code(rule) }</p> }) }</div>
            if exercise.kind == Kind::Predict {
                { prediction_field(&answer, &on_answer, check.clone()) }
            } else {
                { asm_editor(answer.clone(), &on_answer, grade) }
            }
            <div class="row">
                { button("Check answer", "primary", check.reform(|_| ())) }
                if hints_open < exercise.hints.len() {
                    { button(&format!("Hint {} of {}", hints_open + 1, exercise.hints.len()), "", open_hint) }
                }
                if !exercise.starter().is_empty() && *answer != *exercise.starter() {
                    { button("Back to the starter", "", restore(None)) }
                }
                if let Some(next) = on_next.clone().filter(|_| is_solved) { { button("Next exercise", "", next) } }
            </div>
            <p class={classes!("grade", class)} role="status" aria-label="Grade">{ with_code(&feedback) }</p>
            <ol class="hints" aria-label="Hints">
                { for texts.hints[..hints_open].iter().map(|hint| html! { <li>{ prose(hint) }</li> }) }
            </ol>
            if !earlier.is_empty() {
                <details class="earlier">
                    <summary>{ "Earlier answers" }</summary>
                    <ul>{ for earlier.iter().map(earlier_answer) }</ul>
                </details>
            }
            if let Some(replay) = replay { <Inset work={work(replay)} /> }
        </article>
    }
}

fn answer_to(exercise: &Exercise, progress: &Progress) -> Arc<str> {
    progress.record().answer(exercise).into()
}

async fn check(exercise: Exercise, progress: Progress, attempt: UseStateSetter<Option<Attempt>>) {
    let answer = answer_to(&exercise, &progress);
    attempt.set(Some(Attempt { exercise: exercise.clone(), answer: answer.clone(), grade: None }));
    let grade: Result<Grade, String> =
        carry_out(Task::Grade { exercise: exercise.clone(), answer: answer.to_string() }).await;
    if grade.as_ref().is_ok_and(|grade| grade.passed) {
        progress.write(|notebook, set| notebook.passed(set, &exercise, &answer));
    }
    attempt.set(Some(Attempt { exercise, answer, grade: Some(grade) }));
}

fn prediction_field(answer: &str, on_answer: &Callback<String>, check: Callback<()>) -> Html {
    let oninput = on_answer.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    let onkeydown = Callback::from(move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            check.emit(());
        }
    });
    html! {
        <input class="mono" aria-label="Answer" placeholder="Lowest lane first, with commas" value={answer.to_owned()}
            spellcheck="false" autocapitalize="off" {oninput} {onkeydown} />
    }
}

fn asm_editor(text: Arc<str>, on_answer: &Callback<String>, grade: Option<&Grade>) -> Html {
    let on_answer = on_answer.clone();
    let on_event = Callback::from(move |event| {
        if let EditorEvent::Edited(text) | EditorEvent::Replaced(text) = event {
            on_answer.emit(text.to_string());
        }
    });
    let problem = |grade: &Grade| {
        Some(Problem { line: grade.asm_line?, column: 0, severity: "error", message: grade.feedback.clone() })
    };
    let options = EditorOptions { label: "Answer", language: "asm", placeholder: "Your asm", read_only: false };
    html! { <Editor {options} {text} {on_event} problems={Vec::from_iter(grade.and_then(problem))} /> }
}

fn work(Replay { text, spec, state, step, .. }: &Replay) -> Work {
    let asm = if let AsmSource::Text(asm) = &spec.asm { Some(asm.clone()) } else { None };
    let side = Side { step: *step, ..Side::with_asm(Some(spec.target.clone()), asm) };
    let (text, function) = (text.as_str().into(), Some(spec.function.clone()));
    let input = Input { preconditions: spec.preconditions.clone(), ..Input::default() };
    Work { text, function, start: Some(state.clone()), sides: vec![side], input, ..Work::default() }
}
