//! What the page asks of the engine's worker, and what comes back.
//!
//! A message is postcard bytes: a snapshot of a wave holds thousands of lanes, which would take longer than a frame
//! to cross as JavaScript objects. Each request is a bounded slice of work, so the page can stop between any two.
//! A proof is the exception: it is one call, and is stopped by ending its worker.
//! The worker keeps a session for each app on the page. It may be replaced at any time, so every reply is an
//! `Option`, and `None` asks the page to send its document and case again.

mod teaching;

use std::sync::Arc;

use lanestep_core::view::{AsmView, Snapshot, StartView};
use lanestep_core::{CaseSpec, CheckOptions, Command, Message, Progress, Report, StartState};
use lanestep_work::{Order, Starts};
use serde::{Deserialize, Serialize};
pub use teaching::{Prose, Reading, Task};

/// The usual options, with this budget for the prover. With 0 they only test.
pub fn with_effort(effort: u32) -> CheckOptions {
    let mut options = CheckOptions::default();
    options.proof_effort = effort;
    options
}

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
    /// Prepares every side's case and begins its run: `Loaded`.
    Load(Box<Order>),
    /// Carries out a command, or with `None` goes on with the last one: `Moved`.
    Drive { side: usize, command: Option<Command> },
    /// Begins a search for a mismatch: `Searched`.
    Search { slot: usize, spec: CaseSpec, options: CheckOptions },
    /// Goes on with one: `Searched`.
    SearchOn { slot: usize },
    /// Tries to prove a case that has been tested: `Result<Report, String>`, as from `Case::prove`.
    Prove { spec: CaseSpec, effort: u32 },
    /// Needs no session.
    Task(Box<Task>),
}

#[derive(Serialize, Deserialize)]
pub struct Loaded {
    pub starts: Starts,
    /// Each side's asm, and its run or why it has none.
    pub sides: Vec<(AsmView, Result<Started, Message>)>,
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
