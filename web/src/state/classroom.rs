//! The open exercise set, and the student's answers to it.

use std::rc::Rc;
use std::sync::Arc;

use lanestep_core::exercise::{ExerciseSet, Grade, Submission};
use lanestep_wasm::{Reading, Task};
use lanestep_work::progress::Notebook;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::{App, Notice};
use crate::engine;
use crate::storage::storage;

const MAX_SUBMISSION_BYTES: f64 = 8e6;

pub struct Classroom {
    /// The latest known, with the text that it is of.
    read: Option<(Arc<str>, Rc<Reading>)>,
    pub notebook: Notebook,
    /// A students' copy opens without its source. `None` until the text is read, or typed in.
    pub shows_source: Option<bool>,
}

impl Default for Classroom {
    fn default() -> Self {
        Classroom { read: None, notebook: Notebook::new(storage()), shows_source: None }
    }
}

impl Classroom {
    pub fn reading(&self) -> Option<&Rc<Reading>> {
        self.read.as_ref().map(|(_, reading)| reading)
    }

    pub fn has_solutions(&self, text: &Arc<str>) -> bool {
        match &self.read {
            Some((read, reading)) if Arc::ptr_eq(read, text) => reading.has_solutions,
            _ => ExerciseSet::is_set(text) && Reading::may_have_solutions(text),
        }
    }

    pub(super) fn close(&mut self) {
        (self.read, self.shows_source) = (None, None);
    }
}

impl App {
    pub(super) async fn read_set(&self, text: &Arc<str>) {
        let reading = if ExerciseSet::is_set(text) { Some(engine::read_set(text).await) } else { None };
        let reading = reading.and_then(|reading| reading.map_err(|why| self.notify(Notice::Error(why))).ok());
        self.update(|state| {
            if Arc::ptr_eq(text, &state.work().text) {
                let is_authors = |reading: &Reading| reading.has_solutions || reading.students_copy.is_err();
                state.classroom.shows_source = state.classroom.shows_source.or(reading.as_ref().map(is_authors));
                state.classroom.read = reading.map(|reading| (text.clone(), Rc::new(reading)));
            }
        });
    }

    /// Takes an exported file's answers into the open set, and grades them again.
    pub async fn load_answers(&self, file: &File) {
        let loaded = async {
            let submission = read_submission(file).await?;
            let reading = self.state().classroom.reading().cloned();
            let reading = reading.ok_or(format!("it holds answers, so open the set `{}` first", submission.set))?;
            let (set, notebook) = (&reading.set, self.state().classroom.notebook.clone());
            self.update(|_| notebook.load(set, &submission))?;
            for exercise in &set.exercises {
                let Some(answer) = submission.answers.get(&exercise.id) else { continue };
                let task =
                    Task::Grade { exercise: exercise.clone(), answer: answer.clone(), effort: engine::USUAL_EFFORT };
                if engine::carry_out::<Grade>(task).await.is_ok_and(|grade| grade.passed) {
                    self.update(|_| notebook.passed(set, exercise, answer));
                }
            }
            Ok::<(), String>(())
        };
        self.notify(match loaded.await {
            Ok(()) => Notice::Done("Your answers are loaded."),
            Err(why) => Notice::Error(format!("{} is not loaded: {why}.", file.name())),
        });
    }
}

pub async fn read_submission(file: &File) -> Result<Submission, String> {
    if file.size() > MAX_SUBMISSION_BYTES {
        return Err(format!("it is over the limit of {} MB", MAX_SUBMISSION_BYTES / 1e6));
    }
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string()).ok_or("it cannot be read")?;
    serde_json::from_slice(text.as_bytes()).map_err(|error| format!("it is damaged: {error}"))
}
