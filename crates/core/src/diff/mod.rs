//! Reviewing a change to a test's CHECK lines: do the old and the new asm do the same?
//!
//! With whole files, both versions of each function get the verdict of [`crate::Case::check`]. A patch alone gives
//! only hunks, which are compared register by register, under stated assumptions.
//!
//! ```
//! use lanestep_core::CheckOptions;
//! use lanestep_core::diff::{Outcome, hunk_changes};
//!
//! let patch = "-; CHECK-NEXT: add r0, r1, r1\n+; CHECK-NEXT: lsl r0, r1, #1\n";
//! assert_eq!(hunk_changes(patch)[0].compare(&CheckOptions::default()).outcome, Outcome::Same);
//! ```

mod checked;
mod footprint;
mod found;
mod functions;
mod hunks;
mod pairing;
mod renaming;
mod rows;
mod safeguards;
mod straight;
mod texts;
mod trials;
mod unseen;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::functions::FunctionChange;
pub use self::pairing::function_changes;
pub use self::rows::{Change, PatchedFile, hunk_changes, patched_files};
use crate::{StartState, Verdict};

/// The reason given for a function that a change leaves alone.
pub const UNCHANGED: &str = "unchanged";

/// The reason given for a function that the IR only declares. Its asm runs, and [`crate::Case::compare`] can judge it.
pub const ONLY_DECLARED: &str = "the IR only declares the function";

/// Whether a text is a patch, with or without its headers.
pub fn is_patch(text: &str) -> bool {
    lanestep_lit::is_patch(text)
}

/// What a change does to behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// Both sides did the same on every input tried.
    Same,
    /// They could not be compared, or differ in a way that may not matter.
    Undecided,
    /// They differ on a replayable input.
    Different,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Same => "same",
            Self::Undecided => "undecided",
            Self::Different => "different",
        })
    }
}

/// The old asm against the new.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// What the change does.
    pub outcome: Outcome,
    /// Why, in a sentence.
    pub reason: String,
    /// What had to be assumed.
    pub assumed: Vec<String>,
    /// Inputs on which both sides ran.
    pub inputs_compared: u32,
    /// For whole files: the old and the new asm, each against its IR.
    pub against_ir: Option<[Verdict; 2]>,
    /// Where the sides differ: the arguments or registers read, each with its value.
    pub input: Vec<(String, String)>,
    /// Where the sides differ: the first few places.
    pub differences: Vec<Difference>,
    /// Both sides, to step together.
    pub replay: Option<Replay>,
}

/// A register, result, store or call in which the sides differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// Its name.
    pub place: String,
    /// What the old asm leaves there.
    pub old: String,
    /// What the new asm leaves there.
    pub new: String,
}

/// The old and the new asm, and one state to start both from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Replay {
    /// The old, then the new.
    pub asm: [String; 2],
    /// The input.
    pub state: StartState,
    /// The lane of the wave to follow.
    pub lane: u32,
}

impl Comparison {
    fn new(outcome: Outcome, reason: impl Into<String>) -> Self {
        let (assumed, input, differences) = Default::default();
        Self {
            outcome,
            reason: reason.into(),
            assumed,
            inputs_compared: 0,
            against_ir: None,
            input,
            differences,
            replay: None,
        }
    }

    fn undecided(reason: impl Into<String>) -> Self {
        Self::new(Outcome::Undecided, reason)
    }
}
