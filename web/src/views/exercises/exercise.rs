//! One exercise: its prompt, the answer, hints, the grade, and a wrong answer in the debugger.

use std::sync::Arc;

use lanestep_core::AsmSource;
use lanestep_core::exercise::{Exercise, Grade, Kind, Replay};
use lanestep_wasm::{Prose, Task};
use lanestep_work::progress::Notebook;
use lanestep_work::{Input, Side, Work};
use web_sys::HtmlInputElement;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::{Progress, prose};
use crate::engine::{USUAL_EFFORT, Wanted, Worker, carry_out, carry_out_on};
use crate::state::Attempts;
use crate::views::inset::Inset;
use crate::views::proof::{self, use_wanted};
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
    proof: Attempts,
}

#[component]
pub fn ExerciseView(ExerciseProps { exercise, texts, progress, on_next }: &ExerciseProps) -> Html {
    let attempt = use_state(|| None::<Attempt>);
    let record = progress.record();
    let answer = answer_to(exercise, progress);
    let latest = attempt.as_ref().filter(|attempt| attempt.exercise == *exercise);
    let current = latest.filter(|attempt| attempt.answer == answer);
    let grade = current.and_then(|attempt| attempt.grade.as_ref()?.as_ref().ok());
    let checks = use_state(|| 0_u32);
    let is_wanted = use_wanted((exercise.clone(), answer.clone(), *checks));
    let is_solved = record.is_solved(exercise);
    let (tone, feedback) = match current.map(|attempt| &attempt.grade) {
        Some(None) => (None, "Running your answer…".to_owned()),
        Some(Some(Ok(grade))) if grade.passed => (Some(proof::tone(grade.proved)), format!("✓ {}", grade.feedback)),
        Some(Some(Ok(Grade { feedback: why, .. }) | Err(why))) => (Some("bad"), format!("✗ {why}")),
        None if is_solved => (Some("good"), "✓ Solved.".to_owned()),
        None => (None, String::new()),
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
    let check = progress.callback(move |progress, ()| {
        checks.set(*checks + 1);
        spawn_local(check(checked.clone(), progress.clone(), set_attempt.clone()));
    });
    // An edit ends a proof, even one that is then undone.
    let (shown, set_attempt) = ((*attempt).clone(), attempt.setter());
    use_effect_with((exercise.clone(), answer.clone()), move |_| {
        if let Some(stopped) = shown.filter(|attempt| attempt.proof.running.is_some()) {
            set_attempt.set(Some(Attempt { proof: Attempts::ended(stopped.proof.spent), ..stopped }));
        }
    });
    let proving = current.zip(grade).and_then(|(tested, grade)| {
        let (attempts, tested, set_attempt) = (tested.proof, tested.clone(), attempt.setter());
        let harder = progress.callback(move |progress, effort| {
            spawn_local(try_harder(tested.clone(), effort, progress.clone(), is_wanted.clone(), set_attempt.clone()));
        });
        let because = grade.unproved_because.as_deref();
        let lead = attempts.harder(because).map(|_| "The prover can be given more time:");
        (lead.is_some() || attempts.running.is_some())
            .then(|| html! { <div class="row soft">{ lead }{ proof::progress(attempts, because, harder) }</div> })
    });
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
            <p class="grade" data-tone={tone} role="status" aria-label="Grade">{ with_code(&feedback) }</p>
            { proving }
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
    let begun = Attempt { exercise, answer, grade: None, proof: Attempts::default() };
    attempt.set(Some(begun.clone()));
    let grade = carry_out(begun.task(USUAL_EFFORT)).await;
    attempt.set(Some(begun.graded(grade, USUAL_EFFORT, &progress)));
}

async fn try_harder(
    tested: Attempt,
    effort: u32,
    progress: Progress,
    is_wanted: Wanted,
    attempt: UseStateSetter<Option<Attempt>>,
) {
    attempt.set(Some(Attempt { proof: Attempts { running: Some(effort), ..tested.proof }, ..tested.clone() }));
    let grade = carry_out_on(Worker::for_effort(effort), tested.task(effort), is_wanted.clone()).await;
    if is_wanted() {
        attempt.set(Some(tested.graded(grade, effort, &progress)));
    }
}

impl Attempt {
    fn task(&self, effort: u32) -> Task {
        Task::Grade { exercise: self.exercise.clone(), answer: self.answer.to_string(), effort }
    }

    /// Also notes the grade in the student's progress.
    fn graded(self, grade: Result<Grade, String>, effort: u32, progress: &Progress) -> Self {
        if let Ok(grade) = &grade {
            let note = if grade.passed { Notebook::passed } else { Notebook::failed };
            progress.write(|notebook, set| note(notebook, set, &self.exercise, &self.answer));
        }
        Attempt { grade: Some(grade), proof: Attempts::ended(effort), ..self }
    }
}

fn prediction_field(answer: &str, on_answer: &Callback<String>, check: Callback<()>) -> Html {
    let oninput = on_answer.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    let onkeydown = Callback::from(move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            check.emit(());
        }
    });
    html! {
        <input class="mono" aria-label="Answer" placeholder="A number, or lanes with commas, the lowest first"
            value={answer.to_owned()} spellcheck="false" autocapitalize="off" {oninput} {onkeydown} />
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
