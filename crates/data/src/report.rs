//! The verdict on a case.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Message, StartState};

/// Whether the asm computes what the IR says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// On every input compared, at least one, the asm did something that the IR allows. That is testing, unless the
    /// report says `proved`.
    Match,
    /// On a replayable input it did not.
    Mismatch,
    /// Both sides run, but nothing could be compared.
    Inconclusive,
    /// An IR construct or an instruction is not modelled, or cannot be read.
    Unsupported,
    /// The chosen source gives no program for this function.
    NoAsm,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Match => "match",
            Self::Mismatch => "mismatch",
            Self::Inconclusive => "inconclusive",
            Self::Unsupported => "unsupported",
            Self::NoAsm => "no-asm",
        })
    }
}

/// Whose asm a verdict is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AsmOrigin {
    /// The function's CHECK lines.
    Checks,
    /// A text that the user gave.
    #[default]
    Text,
    /// The built-in compiler, so the verdict says nothing about LLVM.
    Builtin,
    /// A real llc.
    Llc,
}

impl fmt::Display for AsmOrigin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Checks => "the CHECK lines",
            Self::Text => "the given asm",
            Self::Builtin => "the built-in compiler's asm",
            Self::Llc => "llc's asm",
        })
    }
}

/// How hard to look for a mismatch. Start from the default, and set what should differ:
///
/// ```
/// # use lanestep_data::CheckOptions;
/// let mut options = CheckOptions::default();
/// options.inputs = Some(100);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CheckOptions {
    /// How many inputs to try; `None` lets the size of the function decide.
    pub inputs: Option<u32>,
    /// The same seed gives the same inputs.
    pub seed: u64,
    /// The prover's budget, as a multiple of the usual one. 0 only tests.
    #[serde(default = "usual_proof_effort")]
    pub proof_effort: u32,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self { inputs: None, seed: 0, proof_effort: usual_proof_effort() }
    }
}

fn usual_proof_effort() -> u32 {
    1
}

/// A reason for a verdict that a program may want to tell from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// The IR only declares the function. Its asm runs, and `Case::compare` can judge it against another.
    OnlyDeclared,
}

/// The outcome of checking one case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Report {
    /// The function's name.
    pub function: String,
    /// The line on which the case's RUN command starts.
    pub run_line: Option<u32>,
    /// The target, as llc's flags.
    pub target: String,
    /// Whose asm was checked or, for `no-asm`, looked for.
    #[serde(default)]
    pub asm_source: AsmOrigin,
    /// Where LLVM's versions pass this function's values differently: the one that the asm was held to, as `LLVM 23`.
    #[serde(default)]
    pub convention: Option<String>,
    /// What was assumed about the inputs. If there is anything, a match says nothing about the others.
    #[serde(default)]
    pub preconditions: Vec<String>,
    /// The verdict.
    pub verdict: Verdict,
    /// Whether it is a match that holds on every input.
    #[serde(default)]
    pub proved: bool,
    /// For any other match: why it was not proved. Short, and the same for the same cause.
    #[serde(default)]
    pub unproved_because: Option<String>,
    /// What a proof took for granted.
    #[serde(default)]
    pub proof_assumptions: Vec<String>,
    /// Short, and the same for the same cause. Empty for a match.
    pub reason: String,
    /// The reason, where it is one that a program may want to tell from the rest.
    #[serde(default)]
    pub cause: Option<Cause>,
    /// The cause in full, with its line.
    pub message: Option<Message>,
    /// Inputs on which both sides ran and something was compared.
    pub inputs_compared: u32,
    /// Inputs that were dropped, as when the IR has undefined behaviour on them.
    pub inputs_dropped: u32,
    /// Those of the dropped inputs on which the IR finished but the asm hit its step limit.
    #[serde(default)]
    pub asm_timeouts: u32,
    /// Whether an approximate operation was compared within a tolerance.
    pub used_tolerance: bool,
    /// If so, the line of each approximate operation and its tolerance.
    #[serde(default)]
    pub tolerances: Vec<Message>,
    /// If images or interpolation were stand-ins: what that means, at the line of the first.
    #[serde(default)]
    pub stand_in: Option<Message>,
    /// The asm lines of the function that no compared input reached.
    pub never_ran: Vec<u32>,
    /// What the asm does that is probably a mistake, even if the results agree.
    pub warnings: Vec<Message>,
    /// For a mismatch: the input that shows it.
    pub witness: Option<StartState>,
    /// For a mismatch: what differs, and why.
    pub explanation: Option<Explanation>,
}

impl Report {
    /// The preconditions as one phrase, if there are any.
    pub fn condition(&self) -> Option<String> {
        (!self.preconditions.is_empty()).then(|| self.preconditions.join(" and "))
    }

    /// For a match: that it is proved and what that assumes, or why it is only tested.
    pub fn proof(&self) -> Option<String> {
        if !self.proved {
            return self.unproved_because.as_ref().map(|why| format!("not proved: {why}"));
        }
        Some(format!("proved for all inputs{}", self.assuming()))
    }

    /// What a proof took for granted, as the end of a sentence. Empty if it took nothing.
    pub fn assuming(&self) -> String {
        match self.proof_assumptions.split_last() {
            None => String::new(),
            Some((only, [])) => format!(", assuming {only}"),
            Some((last, others)) => format!(", assuming {} and {last}", others.join(", ")),
        }
    }

    /// The report on a case before any input has been tried.
    #[doc(hidden)]
    pub fn blank(function: String, run_line: Option<u32>, target: String, asm_source: AsmOrigin) -> Self {
        Self {
            function,
            run_line,
            target,
            asm_source,
            convention: None,
            preconditions: Vec::new(),
            verdict: Verdict::Inconclusive,
            proved: false,
            unproved_because: None,
            proof_assumptions: Vec::new(),
            reason: String::new(),
            cause: None,
            message: None,
            inputs_compared: 0,
            inputs_dropped: 0,
            asm_timeouts: 0,
            used_tolerance: false,
            tolerances: Vec::new(),
            stand_in: None,
            never_ran: Vec::new(),
            warnings: Vec::new(),
            witness: None,
            explanation: None,
        }
    }
}

/// What differs in a mismatch, and where it comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Explanation {
    /// What differs: `result, lane 3` or `%out + 8`.
    pub subject: String,
    /// What the IR allows there.
    pub expected: String,
    /// What the asm did.
    pub actual: String,
    /// The bits that differ, as a hexadecimal mask.
    pub bits: Option<String>,
    /// The work-item in which it differs.
    pub item: Option<u32>,
    /// The asm lines that contributed to the wrong value.
    pub slice: Vec<u32>,
    /// The step, counted from 1, at which the asm's values first part from the IR's.
    pub step: Option<u64>,
    /// The asm line of that step.
    pub asm_line: Option<u32>,
}
