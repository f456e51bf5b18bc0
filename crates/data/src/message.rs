//! What lanestep says about a user's text.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A message may quote a line of any length.
const MAX_MESSAGE_BYTES: usize = 2000;

/// How much a [`Message`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    /// Something cannot be read or run.
    Error,
    /// Something runs, but is probably a mistake.
    Warning,
    /// Something was assumed.
    Note,
}

/// An error, warning or note, with its place. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Message {
    /// How much it matters.
    pub severity: Severity,
    /// Plain text, which may quote the user's.
    pub text: String,
    /// The line of the document. Asm that came from CHECK lines has both this and `asm_line`.
    pub line: Option<u32>,
    /// The column in `line`.
    pub column: Option<u32>,
    /// The line of the case's asm.
    pub asm_line: Option<u32>,
    /// Where the asm is another architecture's: a target that it suits, as `--target` takes it.
    #[serde(default)]
    pub suggested_target: Option<String>,
}

impl Message {
    #[doc(hidden)]
    pub fn new(severity: Severity, text: impl Into<String>) -> Self {
        let mut text: String = text.into();
        if text.len() > MAX_MESSAGE_BYTES {
            text.replace_range(text.floor_char_boundary(MAX_MESSAGE_BYTES).., "...");
        }
        Self { severity, text, line: None, column: None, asm_line: None, suggested_target: None }
    }

    #[doc(hidden)]
    pub fn error(text: impl Into<String>) -> Self {
        Self::new(Severity::Error, text)
    }

    #[doc(hidden)]
    pub fn at_line(self, line: u32) -> Self {
        Self { line: (line > 0).then_some(line), ..self }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.asm_line) {
            (Some(line), _) => write!(f, "line {line}: {}", self.text),
            (None, Some(line)) => write!(f, "asm line {line}: {}", self.text),
            (None, None) => f.write_str(&self.text),
        }
    }
}

impl std::error::Error for Message {}
