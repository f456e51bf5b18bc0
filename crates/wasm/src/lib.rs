//! What the page asks of the engine's worker, and what comes back.
//!
//! A message is postcard bytes: a snapshot of a wave holds thousands of lanes, which would take longer than a frame
//! to cross as JavaScript objects. Each request is a bounded slice of work, so the page can stop between any two.
//! The worker keeps a session for each app on the page. It may be replaced at any time, so every reply is an
//! `Option`, and `None` asks the page to send its document and case again.

mod teaching;

use std::sync::Arc;

use lanestep_core::view::{Snapshot, StartView};
use lanestep_core::{CaseSpec, CheckOptions, Command, Edit, Preset, Progress, Report, StartState};
use serde::{Deserialize, Serialize};
pub use teaching::Task;

#[derive(Serialize, Deserialize)]
pub struct Envelope {
    pub session: u32,
    /// Which text the request is about.
    pub revision: u32,
    pub request: Request,
}

/// Each variant names the type of its reply. A `side` is one of the cases being stepped, and a `slot` one of the
/// searches under way.
#[derive(Clone, Serialize, Deserialize)]
pub enum Request {
    /// Reads a text as this revision: `Outline`.
    Open(Arc<str>),
    /// Prepares a case and begins a run, in one trip because a frame may be drawn between two:
    /// `(AsmView, Result<Started, Message>)`.
    Load { side: usize, spec: CaseSpec, recipe: Recipe },
    /// Makes a start state, and begins a run from it: `Result<Started, Message>`.
    Start { side: usize, recipe: Recipe },
    /// Carries out a command, or with `None` goes on with the last one: `Moved`.
    Drive { side: usize, command: Option<Command> },
    /// Begins a search for a mismatch: `Searched`.
    Search { slot: usize, spec: CaseSpec, options: CheckOptions },
    /// Goes on with one: `Searched`.
    SearchOn { slot: usize },
    /// Needs no session.
    Task(Box<Task>),
    /// A mismatch as Markdown: `String`.
    BugReport { side: usize, report: Box<Report>, link: String },
}

/// How to make a start state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Recipe {
    /// The state to begin with; without one, the preset's.
    pub state: Option<StartState>,
    pub preset: Preset,
    /// Values for the first arguments, in order.
    pub arguments: Vec<String>,
    pub edits: Vec<Edit>,
}

#[derive(Serialize, Deserialize)]
pub struct Started {
    pub state: StartState,
    pub view: StartView,
    pub snapshot: Snapshot,
}

#[derive(Serialize, Deserialize)]
pub struct Moved {
    pub progress: Progress,
    pub snapshot: Snapshot,
}

#[derive(Serialize, Deserialize)]
pub struct Searched {
    pub finished: bool,
    pub report: Report,
}
