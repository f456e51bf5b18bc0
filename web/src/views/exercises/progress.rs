//! A view's hold on the student's answers to the open set.

use std::rc::Rc;

use lanestep_core::exercise::ExerciseSet;
use lanestep_wasm::Reading;
use lanestep_work::progress::{Notebook, Record};
use yew::prelude::*;

use crate::host;
use crate::state::App;

#[derive(Clone)]
pub struct Progress {
    pub app: App,
    pub reading: Rc<Reading>,
}

/// What it reads changes behind a view's back, so a view always redraws.
impl PartialEq for Progress {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl Progress {
    pub fn record(&self) -> Record {
        self.app.state().classroom.notebook.record(&self.reading.set)
    }

    pub fn is_stored(&self) -> bool {
        self.app.state().classroom.notebook.is_stored(&self.reading.set)
    }

    pub fn write(&self, write: impl FnOnce(&Notebook, &ExerciseSet)) {
        self.app.update(|state| write(&state.classroom.notebook, &self.reading.set));
    }

    pub fn change(&self, change: impl FnOnce(&mut Record)) {
        self.write(|notebook, set| notebook.change(set, change));
    }

    pub fn callback<E>(&self, handler: impl Fn(&Progress, E) + 'static) -> Callback<E> {
        let progress = self.clone();
        Callback::from(move |event| handler(&progress, event))
    }

    pub fn export(&self) -> Result<(), &'static str> {
        host::commit_typing();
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
}
