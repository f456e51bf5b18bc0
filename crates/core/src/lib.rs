//! Steps through ARM and AMDGPU assembly lane by lane, and checks it against the LLVM IR that it came from.
//!
//! A [`Document`] is a user's text. A [`Case`] is one of its functions, for one target, with asm from one source.
//! [`Case::check`] gives a verdict, and [`Case::debug`] a [`Debugger`]. Nothing here does I/O or reads a clock: the
//! same text and seed give the same result everywhere.
//!
//! ```
//! use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Command, Document, TargetOption, Verdict};
//!
//! let document = Document::new("define i32 @half(i32 %x) {\n  %y = ashr i32 %x, 1\n  ret i32 %y\n}");
//! let target = TargetOption::named("neon")?.choice;
//! let case = |asm: &str| document.case(&CaseSpec::new("half", target.clone(), AsmSource::Text(asm.into())));
//!
//! let right = case("asr r0, r0, #1\nbx lr");
//! assert_eq!(right.check(&CheckOptions::default()).verdict, Verdict::Match);
//!
//! let wrong = case("lsr r0, r0, #1\nbx lr");
//! let witness = wrong.check(&CheckOptions::default()).witness.expect("a negative number shows the difference");
//! let mut debugger = wrong.debug(&witness)?;
//! let _ = debugger.apply(&Command::Step);
//! assert_eq!(debugger.snapshot().agrees, Some(false));
//! # Ok::<(), lanestep_core::Message>(())
//! ```

#![warn(missing_docs)]

mod binary;
mod case;
mod check;
pub mod clang;
mod convert;
mod debug;
pub mod diff;
mod document;
pub mod exercise;
mod fragment;
mod includes;
mod inspect;
mod kernels;
mod modules;
mod referee;
mod start;
mod target_option;
#[cfg(test)]
mod typescript;
pub mod view;

pub use binary::advice_for_binary;
pub use case::{Case, Compilation};
pub use check::Search;
pub use debug::Debugger;
pub use document::{Document, MAX_TEXT_BYTES};
pub use includes::Includes;
pub use lanestep_data::{
    AsmOrigin, AsmSource, CaseSpec, Cause, CheckOptions, Command, Edit, Explanation, GridShape, Junk, Message, Preset,
    Progress, Report, Severity, StartState, TargetChoice, Verdict,
};
pub use lanestep_prove::OUT_OF_BUDGET;
pub use target_option::TargetOption;
