//! Requests about exercises, patches and bug reports. Each carries all that it needs, so the worker keeps nothing.

use std::sync::Arc;

use lanestep_core::diff::{Change, hunk_changes};
use lanestep_core::exercise::{Exercise, ExerciseSet, Submission};
use lanestep_core::{CaseSpec, Document, Message, Report};
use serde::{Deserialize, Serialize};

use crate::with_effort;

/// All that the page shows of a set's text.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub set: ExerciseSet,
    pub students_copy: Result<String, Message>,
    pub has_solutions: bool,
    /// As HTML.
    pub introduction: String,
    /// One for each exercise.
    pub prose: Vec<Prose>,
}

/// An exercise's texts, as HTML.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Prose {
    pub prompt: String,
    pub hints: Vec<String>,
}

impl Reading {
    /// What can be said of a text that has not been read, or cannot be.
    pub fn may_have_solutions(text: &str) -> bool {
        text.to_ascii_lowercase().contains("solution")
    }
}

/// Each variant names the type of its reply.
#[derive(Clone, Serialize, Deserialize)]
pub enum Task {
    /// `Grade`.
    Grade { exercise: Exercise, answer: String, effort: u32 },
    /// `Vec<Message>`.
    Verify(ExerciseSet),
    /// `Scorecard`.
    Score { set: ExerciseSet, file: String, submission: Result<Submission, String>, seed: u64 },
    /// `Vec<Change>`, of a patch.
    Changes(Arc<str>),
    /// `Comparison`.
    Compare { change: Change, effort: u32 },
    /// `Comparison`, of two cases of a document.
    CompareTexts(Arc<str>, Box<[CaseSpec; 2]>),
    /// `String`: a mismatch as Markdown.
    BugReport { text: Arc<str>, spec: CaseSpec, report: Box<Report>, link: String },
}

impl Task {
    /// The encoded reply.
    // Inlined, it would take the code of exercises and patches out of their own parts of the engine.
    #[inline(never)]
    pub fn carry_out(self) -> Result<Vec<u8>, postcard::Error> {
        match self {
            Task::Grade { exercise, answer, effort } => {
                postcard::to_allocvec(&Some(exercise.grade_with(&answer, &with_effort(effort))))
            }
            Task::Verify(set) => postcard::to_allocvec(&Some(set.verify(0))),
            Task::Score { set, file, submission, seed } => {
                postcard::to_allocvec(&Some(set.score(&file, submission.as_ref().map_err(String::as_str), seed)))
            }
            Task::Changes(patch) => postcard::to_allocvec(&Some(hunk_changes(&patch))),
            Task::BugReport { text, spec, report, link } => {
                postcard::to_allocvec(&Some(Document::new(&text).case(&spec).bug_report(&report, Some(&link))))
            }
            Task::CompareTexts(text, specs) => {
                let document = Document::new(&text);
                let [old, new] = specs.map(|spec| document.case(&spec));
                postcard::to_allocvec(&Some(old.compare(&new, &Default::default())))
            }
            Task::Compare { change, effort } => postcard::to_allocvec(&Some(change.compare(&with_effort(effort)))),
        }
    }
}
