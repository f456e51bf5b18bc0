//! Grading files. The files are kept, and the marks are derived: a change to the set or the seed grades them again.

use std::cell::Cell;
use std::rc::Rc;

use lanestep_core::exercise::{ExerciseSet, Scorecard, Submission};
use lanestep_wasm::Task;
use web_sys::File;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::file_button;
use crate::engine::carry_out;
use crate::host;
use crate::state::read_submission;
use crate::views::files;
use crate::widgets::{TextField, button};

const COLUMNS: [&str; 6] = ["Student", "File", "Points", "Note", "Proved", "Only tested"];

#[derive(PartialEq, Properties)]
pub struct GradingProps {
    pub set: Rc<ExerciseSet>,
}

#[derive(Clone, PartialEq)]
struct Paper {
    file: String,
    submission: Result<Submission, String>,
}

#[derive(Default)]
struct Pile {
    /// Each with its marks, once it has them.
    papers: Vec<(Paper, Option<Scorecard>)>,
    /// The set and the seed that the marks are for.
    marked_for: Option<(Rc<ExerciseSet>, u64)>,
    /// Counts the changes to which papers there are.
    batches: u32,
}

#[component]
pub fn Grading(GradingProps { set }: &GradingProps) -> Html {
    let (pile, redraw, seed) = (use_mut_ref(Pile::default), use_force_update(), use_state(|| "1".to_owned()));
    let chosen_seed: Option<u64> = seed.trim().parse().ok();
    // An exercise with an error is left out of the set, and so would be left out of the marks.
    let terms = chosen_seed.filter(|_| set.messages.is_empty()).map(|seed| (set.clone(), seed));
    if pile.borrow().marked_for != terms {
        let pile = &mut *pile.borrow_mut();
        pile.papers.iter_mut().for_each(|(_, card)| *card = None);
        pile.marked_for.clone_from(&terms);
    }
    let (marked, show, batches) = (pile.clone(), redraw.clone(), pile.borrow().batches);
    use_effect_with((terms, batches), move |(terms, _)| {
        let (terms, is_current) = (terms.clone(), Rc::new(Cell::new(true)));
        let goes_on = is_current.clone();
        spawn_local(async move {
            let next = || marked.borrow().papers.iter().position(|(_, card)| card.is_none());
            while let (Some(at), Some((set, seed))) = (next(), &terms) {
                let paper = marked.borrow().papers[at].0.clone();
                let card = mark(set, paper, *seed).await;
                if !goes_on.get() || marked.borrow().batches != batches {
                    return;
                }
                marked.borrow_mut().papers[at].1 = Some(card);
                show.force_update();
            }
        });
        move || is_current.set(false)
    });

    let change = Callback::from({
        let pile = pile.clone();
        move |added: Option<Vec<Paper>>| {
            pile.borrow_mut().change(added);
            redraw.force_update();
        }
    });
    let add = change.clone();
    let add = Callback::from(move |files: Vec<File>| {
        let add = add.clone();
        spawn_local(async move {
            let mut papers = Vec::new();
            for file in files {
                papers.push(Paper { file: file.name(), submission: read_submission(&file).await });
            }
            add.emit(Some(papers));
        });
    });
    // Elsewhere on the page, a dropped file of answers is loaded as the student's own.
    let ondrop = add.reform(|event: DragEvent| {
        event.prevent_default();
        event.stop_propagation();
        files(event.data_transfer().and_then(|data| data.files()))
    });
    let papers = &pile.borrow().papers;
    let cards: Option<Vec<Scorecard>> = papers.iter().map(|(_, card)| card.clone()).collect();
    let save_csv = cards.filter(|cards| !cards.is_empty()).map(|cards| {
        let set = set.clone();
        Callback::from(move |_| host::save_file(&format!("{}-grades.csv", set.id), &set.csv(&cards)))
    });
    let waiting = if set.messages.is_empty() { "waiting" } else { "waiting until the set is mended" };
    let row = |(paper, card): &(Paper, Option<Scorecard>)| {
        let (student, points, note) = match card {
            Some(card) => (card.student.as_str(), card.score().to_string(), card.note.as_str()),
            None => ("", "…".to_owned(), waiting),
        };
        let [proved, tested] = card.as_ref().map(|card| set.proved_and_tested(card)).unwrap_or_default();
        let cells = [student, &paper.file, &points, note, &proved.join(", "), &tested.join(", ")].map(str::to_owned);
        html! { <tr>{ for cells.map(|cell| html! { <td>{ cell }</td> }) }</tr> }
    };
    let set_seed = seed.setter();
    html! {
        <div class="grading" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
            <div class="row">
                <span>{ "Drop submissions here to grade them, with the seed" }</span>
                <TextField label="Seed" value={(*seed).clone()} on_commit={move |text| set_seed.set(text)}
                    error={chosen_seed.is_none().then(|| "The seed is a whole number.".to_owned())} />
                { file_button("Grade files", true, add) }
                if let Some(save) = save_csv { { button("Save CSV", "", save) } }
                if !papers.is_empty() { { button("Clear the table", "quiet", change.reform(|_| None)) } }
            </div>
            if !papers.is_empty() {
                <table aria-label="Grades">
                    <thead>
                        <tr>{ for COLUMNS.map(|title| html! { <th>{ title }</th> }) }</tr>
                    </thead>
                    <tbody>{ for papers.iter().map(row) }</tbody>
                </table>
            }
        </div>
    }
}

impl Pile {
    /// Adds the papers that are not there yet or, with `None`, takes all away.
    fn change(&mut self, added: Option<Vec<Paper>>) {
        self.papers.retain(|_| added.is_some());
        for paper in added.unwrap_or_default() {
            if self.papers.iter().all(|(known, _)| *known != paper) {
                self.papers.push((paper, None));
            }
        }
        self.batches += 1;
    }
}

async fn mark(set: &ExerciseSet, Paper { file, submission }: Paper, seed: u64) -> Scorecard {
    let score = |submission| carry_out(Task::Score { set: set.clone(), file: file.clone(), submission, seed });
    // A submission that takes the worker down fails alone.
    match score(submission).await {
        Err(why) => score(Err(why)).await.unwrap_or_default(),
        Ok(card) => card,
    }
}
