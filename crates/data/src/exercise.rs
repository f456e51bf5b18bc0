//! What answers to exercises earn.

use serde::{Deserialize, Serialize};

use crate::{CaseSpec, Message, StartState};

/// How an answer fared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grade {
    /// Whether it earns the points.
    pub passed: bool,
    /// Whether it is asm that is right on all inputs, by a proof.
    #[serde(default)]
    pub proved: bool,
    /// For any other asm that passes: why it was only tested.
    #[serde(default)]
    pub unproved_because: Option<String>,
    /// Why, for the student.
    pub feedback: String,
    /// The line of the answer that the feedback is about.
    pub asm_line: Option<u32>,
    /// For a wrong answer that runs: where to look in the debugger.
    pub replay: Option<Replay>,
}

/// A moment of a run, to open in the debugger.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Replay {
    /// The document's text, which is empty for bare asm.
    pub text: String,
    /// The case.
    pub spec: CaseSpec,
    /// The input.
    pub state: StartState,
    /// How many steps to take.
    pub step: u64,
}

impl Grade {
    #[doc(hidden)]
    pub fn new(passed: bool, feedback: impl Into<String>) -> Self {
        Grade { passed, proved: false, unproved_because: None, feedback: feedback.into(), asm_line: None, replay: None }
    }

    #[doc(hidden)]
    pub fn failed_at(message: &Message) -> Self {
        Grade { asm_line: message.asm_line, ..Grade::new(false, &message.text) }
    }
}

impl Replay {
    #[doc(hidden)]
    pub fn new(text: String, spec: CaseSpec, state: StartState, step: u64) -> Self {
        Self { text, spec, state, step }
    }
}

/// One submission's marks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scorecard {
    /// The submission's file.
    pub file: String,
    /// The student's id; empty if the file cannot be read.
    pub student: String,
    /// Why nothing could be graded, or what the teacher should know.
    pub note: String,
    /// One for each exercise of the set.
    pub marks: Vec<Mark>,
}

/// What one answer earned.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// All of the exercise's points, or none.
    pub points: u32,
    /// Whether there was an answer to grade.
    pub attempted: bool,
    /// As in [`Grade`].
    #[serde(default)]
    pub proved: bool,
    /// As in [`Grade`].
    #[serde(default)]
    pub unproved_because: Option<String>,
    /// Why it passed or failed.
    pub feedback: String,
}

impl Scorecard {
    /// The points earned.
    pub fn score(&self) -> u32 {
        self.marks.iter().map(|mark| mark.points).sum()
    }
}
