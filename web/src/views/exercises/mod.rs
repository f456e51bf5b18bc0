//! An exercise set: a list, the open exercise, the student's export, and the teacher's tools.

mod exercise;
mod grading;
mod progress;
mod teacher;

use std::cell::RefCell;
use std::rc::Rc;

use lanestep_core::exercise::Exercise;
use lanestep_wasm::Reading;
use lanestep_work::Shelf;
use web_sys::{File, HtmlInputElement};
use yew::platform::spawn_local;
use yew::prelude::*;

use self::exercise::ExerciseView;
use self::progress::Progress;
use self::teacher::Teacher;
use super::files;
use crate::state::App;
use crate::storage::storage;
use crate::widgets::{TextField, button};

#[derive(PartialEq, Properties)]
pub struct ExercisesProps {
    progress: Progress,
    /// The line that the author is editing, whose exercise is shown.
    cursor: Option<u32>,
    /// Offers the teacher's tools.
    for_teacher: bool,
}

pub fn view(app: &App, reading: &Rc<Reading>, cursor: Option<u32>, for_teacher: bool) -> Html {
    html! { <Exercises progress={Progress { app: app.clone(), reading: reading.clone() }} {cursor} {for_teacher} /> }
}

#[component]
fn Exercises(ExercisesProps { progress, cursor, for_teacher }: &ExercisesProps) -> Html {
    let (reading, set) = (&progress.reading, &progress.reading.set);
    let key = format!("exercise.{}", set.id);
    // A reload of this tab returns to its own exercise, and a new tab to the one last opened anywhere.
    let chosen = use_memo(key.clone(), |key| {
        RefCell::<Option<String>>::new(storage().get(Shelf::Tab, key).or_else(|| storage().get(Shelf::Browser, key)))
    });
    let (opened, redraw) = (chosen.clone(), use_force_update());
    let choose = Callback::from(move |id: String| {
        for shelf in [Shelf::Tab, Shelf::Browser] {
            storage().set(shelf, &key, &id);
        }
        opened.replace(Some(id));
        redraw.force_update();
    });
    let notice = use_state(String::new);
    let under_cursor = set.exercises.iter().rfind(|exercise| Some(exercise.line) <= *cursor);
    let follow = choose.clone();
    use_effect_with((*cursor, under_cursor.map(|exercise| exercise.id.clone())), move |(_, id)| {
        id.iter().for_each(|id| follow.emit(id.clone()));
    });

    let record = progress.record();
    let is_solved = |exercise: &Exercise| record.is_solved(exercise);
    let at = set.exercises.iter().position(|exercise| Some(&exercise.id) == chosen.borrow().as_ref()).unwrap_or(0);
    let go_to = |exercise: &Exercise| {
        let id = exercise.id.clone();
        choose.reform(move |_| id.clone())
    };
    let entry = |(index, exercise): (usize, &Exercise)| {
        html! {
            <li>
                <button type="button" title={exercise.title.clone()} aria-current={(index == at).to_string()}
                    onclick={go_to(exercise)}>
                    <span class="soft">{ index + 1 }</span><span class="title">{ &exercise.title }</span>
                    if is_solved(exercise) { <span class="solved" role="img" aria-label="solved">{ "✓" }</span> }
                </button>
            </li>
        }
    };
    let earned: u32 = set.exercises.iter().filter(|exercise| is_solved(exercise)).map(|exercise| exercise.points).sum();
    let error = |message: &lanestep_core::Message| html! { <p class="error" role="alert">{ message.to_string() }</p> };
    html! {
        <section class="exercises" aria-label="Exercises">
            <header>
                <h2>{ &set.title }</h2>
                <span class="tag" role="status" aria-label="Points">
                    { format!("{earned} of {} points", set.points()) }
                </span>
            </header>
            { for set.messages.iter().map(error) }
            { prose(&reading.introduction) }
            if let Some(exercise) = set.exercises.get(at) {
                <div class="course">
                    if set.exercises.len() > 1 {
                        <nav aria-label="Exercise list">
                            <ol>{ for set.exercises.iter().enumerate().map(entry) }</ol>
                        </nav>
                    }
                    <ExerciseView key={format!("{} {}", set.id, exercise.id)} exercise={exercise.clone()}
                        texts={reading.prose[at].clone()} progress={progress.clone()}
                        on_next={set.exercises.get(at + 1).map(go_to)} />
                </div>
                { hand_in(progress, &notice) }
            }
            if *for_teacher { <Teacher app={progress.app.clone()} reading={reading.clone()} /> }
        </section>
    }
}

fn hand_in(progress: &Progress, notice: &UseStateHandle<String>) -> Html {
    let record = progress.record();
    let name = progress
        .callback(|progress, id: String| progress.change(|record| record.submission.student = id.trim().to_owned()));
    let export_notice = notice.setter();
    let export =
        progress.callback(move |progress, _| export_notice.set(progress.export().err().unwrap_or_default().to_owned()));
    let load = progress.callback(move |progress, files: Vec<File>| {
        let app = progress.app.clone();
        spawn_local(async move {
            for file in files {
                app.load_answers(&file).await;
            }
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
                <TextField label="Student id" placeholder="Student id" value={record.submission.student.clone()}
                    on_commit={name} />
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

/// `html` is from [`lanestep_core::exercise::prose_html`], which lets no markup of the author's through.
fn prose(html: &str) -> Html {
    html! { if !html.is_empty() { <div class="prose">{ Html::from_html_unchecked(html.to_owned().into()) }</div> } }
}
