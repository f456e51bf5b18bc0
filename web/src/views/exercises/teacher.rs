//! The teacher's tools: checking the set, the students' copy, and grading files.

use std::rc::Rc;
use std::sync::Arc;

use lanestep_core::Message;
use lanestep_core::exercise::{ExerciseSet, Scorecard};
use lanestep_wasm::Task;
use web_sys::File;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::progress::read_submission;
use super::{file_button, files};
use crate::host;
use crate::views::inset::carry_out;
use crate::widgets::{TextField, button};

#[derive(PartialEq, Properties)]
pub struct TeacherProps {
    pub set: Rc<ExerciseSet>,
    pub text: Arc<str>,
}

#[component]
pub fn Teacher(TeacherProps { set, text }: &TeacherProps) -> Html {
    let findings = use_state(Vec::<String>::new);
    let cards = use_state(Vec::<Scorecard>::new);
    let seed = use_state(|| "1".to_owned());

    let (checked, show) = (set.clone(), findings.setter());
    let verify = Callback::from(move |_| spawn_local(verify(checked.clone(), show.clone())));
    let (id, text, show) = (set.id.clone(), text.clone(), findings.setter());
    let save_copy = Callback::from(move |_| match ExerciseSet::student_copy(&text) {
        Ok(copy) => host::save_file(&format!("{id}-students.md"), &copy),
        Err(error) => show.set(vec![error.to_string()]),
    });
    let (graded, show, chosen_seed) = (set.clone(), cards.setter(), seed.trim().parse().ok());
    let grade = Callback::from(move |files| {
        if let Some(seed) = chosen_seed {
            spawn_local(grade(graded.clone(), files, seed, show.clone()));
        }
    });
    // The page opens any other dropped file as its text.
    let ondrop = grade.reform(|event: DragEvent| {
        event.prevent_default();
        event.stop_propagation();
        files(event.data_transfer().and_then(|data| data.files()))
    });
    let (table_of, table) = (set.clone(), cards.clone());
    let save_csv =
        Callback::from(move |_| host::save_file(&format!("{}-grades.csv", table_of.id), &table_of.csv(&table)));
    let set_seed = seed.setter();
    let row = |card: &Scorecard| {
        html! { <tr><td>{ &card.student }</td><td>{ &card.file }</td><td>{ card.score() }</td><td>{ &card.note }</td></tr> }
    };
    html! {
        <details class="teacher" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
            <summary>{ "For teachers" }</summary>
            if set.exercises.iter().any(|exercise| exercise.solution.is_some()) {
                <p>{ "This text holds solutions, and so does any link to it. Hand out the students' copy." }</p>
            }
            <div class="row">{ button("Check the set", "", verify) }{ button("Save the students' copy", "", save_copy) }</div>
            <div role="status" aria-label="Findings">{ for findings.iter().map(|finding| html! { <p>{ finding }</p> }) }</div>
            <div class="row">
                <span>{ "Drop submissions here to grade them, with the seed" }</span>
                <TextField label="Seed" value={(*seed).clone()} on_commit={move |text| set_seed.set(text)}
                    error={chosen_seed.is_none().then(|| "The seed is a whole number.".to_owned())} />
                { file_button("Grade files", true, grade) }
                if !cards.is_empty() { { button("Save CSV", "", save_csv) } }
            </div>
            if !cards.is_empty() {
                <table aria-label="Grades">
                    <thead><tr>{ for ["Student", "File", "Points", "Note"].map(|title| html! { <th>{ title }</th> }) }</tr></thead>
                    <tbody>{ for cards.iter().map(row) }</tbody>
                </table>
            }
        </details>
    }
}

async fn verify(set: Rc<ExerciseSet>, show: UseStateSetter<Vec<String>>) {
    show.set(vec!["Running every solution and starter…".to_owned()]);
    show.set(match carry_out::<Vec<Message>>(Task::Verify((*set).clone())).await {
        Ok(faults) if faults.is_empty() => vec!["Every solution passes, and every starter fails.".to_owned()],
        Ok(faults) => faults.iter().map(Message::to_string).collect(),
        Err(why) => vec![why],
    });
}

async fn grade(set: Rc<ExerciseSet>, files: Vec<File>, seed: u64, show: UseStateSetter<Vec<Scorecard>>) {
    let mut cards = Vec::new();
    for file in files {
        let score = |submission| carry_out(Task::Score { set: (*set).clone(), file: file.name(), submission, seed });
        // A submission that takes the worker down fails alone.
        cards.extend(match score(read_submission(&file).await).await {
            Err(why) => score(Err(why)).await.ok(),
            card => card.ok(),
        });
        show.set(cards.clone());
    }
}
