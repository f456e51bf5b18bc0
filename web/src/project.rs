//! What links and drafts store. A field may be added with a default; any other change needs a new version.

use std::sync::Arc;

use lanestep_core::{StartState, TargetChoice};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Project {
    pub text: Arc<str>,
    #[serde(default)]
    pub function: Option<String>,
    #[serde(default)]
    pub start: Option<StartState>,
    #[serde(default)]
    pub lane: u32,
    /// One, or two that are stepped together.
    #[serde(default)]
    pub sides: Vec<Choice>,
}

/// A target, a source of asm, and a place in the run.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Choice {
    pub target: Option<TargetChoice>,
    pub source: Source,
    /// The user's own asm. In a link, the asm that was shown, wherever it came from.
    pub asm: Option<Arc<str>>,
    pub breakpoints: Vec<u32>,
    pub wave: u32,
    pub step: u64,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    #[default]
    Auto,
    Checks,
    Builtin,
    /// Never stored or read back, so that nothing but the user can ask for a compiler service.
    #[serde(skip)]
    Service,
    Text,
}
