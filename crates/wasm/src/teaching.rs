//! Requests about exercises and patches. Each carries all that it needs, so the worker keeps nothing for them.

use lanestep_core::diff::Change;
use lanestep_core::exercise::{Exercise, ExerciseSet, Submission};
use serde::{Deserialize, Serialize};

/// Each variant names the type of its reply.
#[derive(Clone, Serialize, Deserialize)]
pub enum Task {
    /// `Grade`.
    Grade { exercise: Exercise, answer: String },
    /// `Vec<Message>`.
    Verify(ExerciseSet),
    /// `Scorecard`.
    Score { set: ExerciseSet, file: String, submission: Result<Submission, String>, seed: u64 },
    /// `Comparison`.
    Compare(Change),
}

impl Task {
    /// The encoded reply.
    pub fn carry_out(self) -> Result<Vec<u8>, postcard::Error> {
        match self {
            Task::Grade { exercise, answer } => postcard::to_allocvec(&Some(exercise.grade(&answer, 0))),
            Task::Verify(set) => postcard::to_allocvec(&Some(set.verify(0))),
            Task::Score { set, file, submission, seed } => {
                postcard::to_allocvec(&Some(set.score(&file, submission.as_ref().map_err(String::as_str), seed)))
            }
            Task::Compare(change) => postcard::to_allocvec(&Some(change.compare(&Default::default()))),
        }
    }
}
