//! A student's answers, kept in the browser and exported as a submission.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use lanestep_core::exercise::{ExerciseSet, Scorecard, Submission};
use lanestep_wasm::Task;
use serde::{Deserialize, Serialize};
use wasm_bindgen_futures::JsFuture;
use web_sys::File;
use yew::prelude::*;

use crate::host;
use crate::storage::Shelf;
use crate::views::inset::carry_out;

const MAX_SUBMISSION_BYTES: f64 = 8e6;

/// What is stored for a set.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub submission: Submission,
    /// The exercises whose present answer has passed. Only the page reads this.
    pub solved: BTreeSet<String>,
    pub unexported: bool,
}

/// Reads the record from storage each time, so that two tabs or embeds of one set do not undo each other's answers.
#[derive(Clone)]
pub struct Progress {
    set: Rc<ExerciseSet>,
    /// The record, while storage refuses it.
    unstored: Rc<RefCell<Option<Record>>>,
    redraw: UseForceUpdateHandle,
}

/// What it holds changes behind a view's back, so a view always redraws.
impl PartialEq for Progress {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl Progress {
    pub fn new(set: Rc<ExerciseSet>, unstored: Rc<RefCell<Option<Record>>>, redraw: UseForceUpdateHandle) -> Self {
        Progress { set, unstored, redraw }
    }

    fn key(&self) -> String {
        format!("exercises.{}", self.set.id)
    }

    pub fn record(&self) -> Record {
        let fresh = || Record { submission: Submission::new(&self.set), solved: BTreeSet::new(), unexported: false };
        let unstored = self.unstored.borrow().clone().filter(|record| record.submission.set == self.set.id);
        let mut record = unstored.or_else(|| Shelf::Browser.get(&self.key())).unwrap_or_else(fresh);
        if record.submission.set_version != self.set.version {
            record.submission.set_version.clone_from(&self.set.version);
            record.solved.clear();
        }
        record
    }

    pub fn is_stored(&self) -> bool {
        self.unstored.borrow().is_none()
    }

    pub fn change(&self, change: impl FnOnce(&mut Record)) {
        let mut record = self.record();
        change(&mut record);
        *self.unstored.borrow_mut() = (!Shelf::Browser.set(&self.key(), &record)).then_some(record);
        self.redraw.force_update();
    }

    pub fn callback<E>(&self, handler: impl Fn(&Progress, E) + 'static) -> Callback<E> {
        let progress = self.clone();
        Callback::from(move |event| handler(&progress, event))
    }

    pub fn export(&self) -> Result<(), &'static str> {
        let submission = self.record().submission;
        if submission.student.is_empty() {
            return Err("Give your student id first.");
        }
        let student = submission.student.replace(|c: char| !c.is_alphanumeric(), "-");
        let json = serde_json::to_string(&submission).expect("a submission is plain data");
        host::save_file(&format!("{}-{student}.json", submission.set), &json);
        self.change(|record| record.unexported = false);
        Ok(())
    }

    /// Takes a submission's answers, and grades them again. Answers that it would replace are saved as a file first.
    pub async fn load(&self, mut submission: Submission) -> Result<(), String> {
        submission.belongs_to(&self.set)?;
        let before = self.record();
        if before.unexported && before.submission.answers != submission.answers {
            let json = serde_json::to_string(&before.submission).expect("a submission is plain data");
            host::save_file(&format!("{}-replaced.json", self.set.id), &json);
        }
        submission.set_version.clone_from(&self.set.version);
        let task =
            Task::Score { set: (*self.set).clone(), file: String::new(), submission: Ok(submission.clone()), seed: 0 };
        let card: Scorecard = carry_out(task).await.unwrap_or_default();
        let passed = self.set.exercises.iter().zip(card.marks).filter(|(_, mark)| mark.points > 0);
        let solved = passed.map(|(exercise, _)| exercise.id.clone()).collect();
        self.change(|record| *record = Record { submission, solved, unexported: false });
        Ok(())
    }
}

pub async fn read_submission(file: &File) -> Result<Submission, String> {
    if file.size() > MAX_SUBMISSION_BYTES {
        return Err(format!("it is over the limit of {} MB", MAX_SUBMISSION_BYTES / 1e6));
    }
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string()).ok_or("it cannot be read")?;
    serde_json::from_slice(text.as_bytes()).map_err(|error| format!("it is damaged: {error}"))
}
