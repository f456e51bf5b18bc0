//! What a change to asm does.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{StartState, Verdict};

/// What a change does to behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// Both sides do the same: on every input tried, or by a proof.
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
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// Whether they are the same on all inputs, and not only on those.
    pub proved: bool,
    /// Why sides that are the same on those inputs are not proved to be.
    pub unproved_because: Option<String>,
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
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
    #[doc(hidden)]
    pub fn new(outcome: Outcome, reason: impl Into<String>) -> Self {
        let (assumed, input, differences) = Default::default();
        Self {
            outcome,
            reason: reason.into(),
            assumed,
            inputs_compared: 0,
            proved: false,
            unproved_because: None,
            against_ir: None,
            input,
            differences,
            replay: None,
        }
    }

    #[doc(hidden)]
    pub fn undecided(reason: impl Into<String>) -> Self {
        Self::new(Outcome::Undecided, reason)
    }
}

impl Replay {
    #[doc(hidden)]
    pub fn new(asm: [String; 2], state: StartState, lane: u32) -> Self {
        Self { asm, state, lane }
    }
}
