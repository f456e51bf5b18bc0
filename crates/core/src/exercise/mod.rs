//! Exercise sets, students' submissions, and grading.
//!
//! A set is one Markdown file. Answers are run, never compared as text, so any correct one passes.
//!
//! ````
//! use lanestep_core::exercise::ExerciseSet;
//!
//! let set = ExerciseSet::read(
//!     "# Warm-up\n- lanestep-exercises: 1\n- id: warm-up\n- version: 1\n\
//!      ### Double it\n- id: double\n- kind: write\n- target: neon\n\
//!      ```llvm\ndefine i32 @f(i32 %x) {\n  %y = mul i32 %x, 2\n  ret i32 %y\n}\n```\n",
//! );
//! assert_eq!(set.messages, []);
//! assert!(set.exercises[0].grade("lsl r0, r0, #1\nbx lr", 0).passed);
//! assert!(!set.exercises[0].grade("add r0, r0, #2\nbx lr", 0).passed);
//! ````

mod grade;
mod predict;
mod prose;
mod read;
mod sections;
mod submission;

pub use lanestep_data::exercise::{Grade, Mark, Replay, Scorecard};
use serde::{Deserialize, Serialize};

pub use self::prose::prose_html;
pub use self::submission::Submission;
use crate::view::LaneFormat;
use crate::{Message, TargetChoice};

/// A teacher's exercises.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExerciseSet {
    /// Names the set in submissions and in the browser's storage.
    pub id: String,
    /// The teacher's own, which submissions carry.
    pub version: String,
    /// The first heading.
    pub title: String,
    /// The text before the first exercise.
    pub introduction: String,
    /// The exercises that could be read.
    pub exercises: Vec<Exercise>,
    /// What could not.
    pub messages: Vec<Message>,
}

/// What a student does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// Says what a register or mask holds at a step.
    Predict,
    /// Writes the asm for some IR.
    Write,
    /// Repairs asm that is wrong.
    Fix,
}

/// One exercise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Exercise {
    /// Stays the same while the set is edited.
    pub id: String,
    /// The line of its heading.
    pub line: u32,
    /// Its heading.
    pub title: String,
    /// Its text, as Markdown.
    pub prompt: String,
    /// What the student does.
    pub kind: Kind,
    /// What a correct answer earns.
    pub points: u32,
    /// The target.
    pub target: TargetChoice,
    /// The function meant; empty for the first.
    pub function: String,
    /// The IR; a prediction may have none.
    pub ir: String,
    /// The asm to predict from, to start from or to fix.
    pub asm: String,
    /// The teacher's answer, which the students' copy lacks.
    pub solution: Option<String>,
    /// To be opened one at a time.
    pub hints: Vec<String>,
    /// What a prediction is about.
    pub question: Option<Question>,
    /// What an answer in asm must keep to.
    pub limits: Limits,
    /// The launch, and what the arguments are known to be: see [`crate::CaseSpec::preconditions`].
    #[serde(default)]
    pub preconditions: String,
}

/// What is to be predicted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Question {
    /// Arguments and registers, each with its value at the start.
    pub inputs: Vec<(String, String)>,
    /// The register or mask.
    pub register: String,
    /// After how many steps; `None` for at the end.
    pub step: Option<u64>,
    /// The first and last lane asked for; `None` for all.
    pub lanes: Option<(u32, u32)>,
    /// The type to read the lanes as; `None` for the type that last wrote them.
    #[serde(default)]
    pub format: Option<LaneFormat>,
}

/// Limits on an answer in asm. A name stands for an instruction with any type or encoding; a final `*` for any ending.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Limits {
    /// The most instructions, the return included.
    pub max_instructions: Option<u32>,
    /// If not empty, the only instructions that may be used.
    pub allow: Vec<String>,
    /// Instructions that may not be used.
    pub forbid: Vec<String>,
    /// Whether a warning, such as of a missing wait, fails an answer whose results are right.
    pub no_warnings: bool,
}

impl Exercise {
    /// The question or the limits, a sentence each, to show under the prompt.
    pub fn rules(&self) -> Vec<String> {
        let assumed = Some(&self.preconditions).filter(|assumed| !assumed.is_empty());
        let mut rules = Vec::from_iter(assumed.map(|assumed| format!("You may assume `{assumed}`.")));
        if let Some(Question { inputs, register, step, lanes, format }) = &self.question {
            rules.extend(inputs.iter().map(|(name, value)| format!("At the start, `{name} = {value}`.")));
            let when = step.map_or("at the end".to_owned(), |step| format!("after step {step}"));
            let part = lanes.map(|(first, last)| format!("lanes {first} to {last} of ")).unwrap_or_default();
            let read_as = format.map(|format| format!(", read as `{}`", format.name())).unwrap_or_default();
            rules.push(format!("What is in {part}`{register}` {when}{read_as}?"));
        }
        let Limits { max_instructions, allow, forbid, no_warnings } = &self.limits;
        rules.extend(max_instructions.map(|most| format!("Use at most {most} instructions, counting the return.")));
        for (lead, names) in [("Use only", allow), ("Do not use", forbid)] {
            rules.extend((!names.is_empty()).then(|| format!("{lead} `{}`.", names.join("`, `"))));
        }
        rules.extend(no_warnings.then(|| "The answer must draw no warning.".to_owned()));
        rules
    }

    /// What the answer box holds at first.
    pub fn starter(&self) -> &str {
        if self.kind == Kind::Predict { "" } else { &self.asm }
    }
}
