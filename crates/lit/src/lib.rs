//! LLVM's lit tests as input: RUN lines, the asm that CHECK lines spell out, FileCheck, and patches to tests.
//!
//! This crate reads comments only. It knows neither IR nor any instruction set.

mod checks;
mod directive;
mod expected;
mod filecheck;
mod options;
mod outline;
mod patch;
mod pools;
mod run;
mod script;
mod shell;
mod split;
mod test;

pub use checks::Checks;
pub use directive::split_check_line;
pub use expected::{AsmLine, NotAProgram, plain_text};
pub use filecheck::{Found, Miss, Outcome};
pub use options::CheckOptions;
pub use patch::{FilePatch, Hunk, HunkLine, Side, is_patch, parse_patch};
pub use run::Run;
pub use split::{Part, parts};
pub use test::Test;
