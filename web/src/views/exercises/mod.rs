//! An exercise set: a list, the open exercise, the student's export, and the teacher's tools.

mod exercise;
mod progress;
mod teacher;

use std::rc::Rc;
use std::sync::Arc;

use lanestep_core::exercise::{Exercise, ExerciseSet};
use web_sys::{File, HtmlInputElement};
use yew::platform::spawn_local;
use yew::prelude::*;

use self::exercise::ExerciseView;
use self::progress::{Progress, read_submission};
use self::teacher::Teacher;
use crate::widgets::{TextField, button, with_code};

#[derive(PartialEq, Properties)]
pub struct ExercisesProps {
    pub text: Arc<str>,
    /// The line that the author is editing, whose exercise is shown.
    #[prop_or_default]
    pub cursor: Option<u32>,
    /// Offers the teacher's tools.
    pub for_teacher: bool,
}

#[component]
pub fn Exercises(props: &ExercisesProps) -> Html {
    let set: Rc<ExerciseSet> = use_memo(props.text.clone(), |text| ExerciseSet::read(text));
    let progress = Progress::new(set.clone(), use_mut_ref(|| None), use_force_update());
    let chosen = use_state(|| None::<String>);
    let notice = use_state(String::new);
    let (choose, edited) = (chosen.setter(), set.clone());
    use_effect_with(props.cursor, move |cursor| {
        if let Some(exercise) = edited.exercises.iter().rfind(|exercise| Some(exercise.line) <= *cursor) {
            choose.set(Some(exercise.id.clone()));
        }
    });

    let record = progress.record();
    let is_solved = |exercise: &Exercise| record.solved.contains(&exercise.id);
    let at = set.exercises.iter().position(|exercise| Some(&exercise.id) == chosen.as_ref()).unwrap_or(0);
    let go_to = |exercise: &Exercise| {
        let (choose, id) = (chosen.setter(), exercise.id.clone());
        Callback::from(move |_| choose.set(Some(id.clone())))
    };
    let entry = |(index, exercise): (usize, &Exercise)| {
        let mark = if is_solved(exercise) { "✓ solved" } else { "" };
        html! {
            <li><button type="button" aria-current={(index == at).to_string()} onclick={go_to(exercise)}>
                <span class="soft">{ index + 1 }</span><span>{ &exercise.title }</span><span class="solved">{ mark }</span>
            </button></li>
        }
    };
    let earned: u32 = set.exercises.iter().filter(|exercise| is_solved(exercise)).map(|exercise| exercise.points).sum();
    html! {
        <section class="exercises" aria-label="Exercises">
            <header>
                <h2>{ &set.title }</h2>
                <span class="tag" role="status" aria-label="Points">{ format!("{earned} of {} points", set.points()) }</span>
            </header>
            { for set.messages.iter().map(|message| html! { <p class="error" role="alert">{ message.to_string() }</p> }) }
            <div class="prose">{ prose(&set.introduction) }</div>
            if let Some(exercise) = set.exercises.get(at) {
                <div class="course">
                    if set.exercises.len() > 1 {
                        <nav aria-label="Exercise list"><ol>{ for set.exercises.iter().enumerate().map(entry) }</ol></nav>
                    }
                    <ExerciseView key={format!("{} {}", set.id, exercise.id)} exercise={exercise.clone()}
                        progress={progress.clone()} on_next={set.exercises.get(at + 1).map(go_to)} />
                </div>
                { hand_in(&progress, &notice) }
                if props.for_teacher { <Teacher set={set.clone()} text={props.text.clone()} /> }
            }
        </section>
    }
}

fn hand_in(progress: &Progress, notice: &UseStateHandle<String>) -> Html {
    let record = progress.record();
    let name = progress
        .callback(|progress, id: String| progress.change(|record| record.submission.student = id.trim().to_owned()));
    let (export_notice, load_notice) = (notice.setter(), notice.setter());
    let export =
        progress.callback(move |progress, _| export_notice.set(progress.export().err().unwrap_or_default().to_owned()));
    let load = progress.callback(move |progress, files: Vec<File>| {
        let (progress, notice) = (progress.clone(), load_notice.clone());
        spawn_local(async move {
            let Some(file) = files.first() else { return };
            let loaded = async { progress.load(read_submission(file).await?).await }.await;
            notice.set(loaded.err().map(|why| format!("{} is not loaded: {why}.", file.name())).unwrap_or_default());
        });
    });
    let reminder = match (progress.is_stored(), record.unexported) {
        (false, _) => "This browser will not keep your answers. Export them before you leave.",
        (true, true) => {
            "You have answers that are only in this browser, which may clear them. Export them to keep them."
        }
        (true, false) => "",
    };
    html! {
        <footer>
            <div class="row">
                <TextField label="Student id" placeholder="Student id" value={record.submission.student.clone()} on_commit={name} />
                { button("Export answers", if reminder.is_empty() { "" } else { "primary" }, export) }
                { file_button("Load answers", false, load) }
            </div>
            <p class="soft" role="status" aria-label="Export reminder">{ reminder }</p>
            if !notice.is_empty() { <p class="error" role="alert">{ &**notice }</p> }
        </footer>
    }
}

fn file_button(label: &'static str, multiple: bool, on_files: Callback<Vec<File>>) -> Html {
    let onchange = on_files.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let chosen = files(input.files());
        input.set_value("");
        chosen
    });
    html! { <label class="file-button">{ label }<input type="file" accept=".json" {multiple} {onchange} /></label> }
}

fn files(list: Option<web_sys::FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.item(index))).collect()
}

/// Paragraphs and lists, with code between backticks. Everything else is text.
fn prose(text: &str) -> Html {
    let paragraph = |text: &str| match text.strip_prefix("- ") {
        Some(items) => {
            html! { <ul>{ for items.split("\n- ").map(|item| html! { <li>{ with_code(item) }</li> }) }</ul> }
        }
        None => html! { <p>{ with_code(text) }</p> },
    };
    text.split("\n\n").filter(|text| !text.is_empty()).map(paragraph).collect()
}
