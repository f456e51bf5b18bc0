//! The plain data of lanestep's public API: what names a case, what starts a run, and what comes back.
//!
//! Nothing here can reach a parser or an executor. `lanestep-core` re-exports these types, and its paths are the public
//! ones. What is `#[doc(hidden)]` is only for that crate.

#![warn(missing_docs)]

mod build;
mod command;
pub mod diff;
pub mod exercise;
mod message;
mod report;
mod spec;
mod state;
#[cfg(test)]
mod typescript;
pub mod view;

pub use command::{Command, Progress};
pub use message::{Message, Severity};
pub use report::{AsmOrigin, Cause, CheckOptions, Explanation, Report, Verdict};
pub use spec::{AsmSource, CaseSpec, TargetChoice};
pub use state::{Edit, GridShape, Junk, Preset, StartState};
