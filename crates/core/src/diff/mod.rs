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
mod proof;
mod renaming;
mod rows;
mod safeguards;
mod straight;
mod texts;
mod trials;
mod unseen;

pub use lanestep_data::diff::{Comparison, Difference, Outcome, Replay};

pub use self::functions::FunctionChange;
pub use self::pairing::function_changes;
pub use self::rows::{Change, PatchedFile, hunk_changes, patched_files};

/// The reason given for a function that a change leaves alone.
pub const UNCHANGED: &str = "unchanged";

const PROVED: &str = "proved for all inputs";

/// The reason given for a function that the IR only declares. Its asm runs, and [`crate::Case::compare`] can judge it.
pub const ONLY_DECLARED: &str = crate::case::ONLY_DECLARED;

/// Whether a text is a patch, with or without its headers.
pub fn is_patch(text: &str) -> bool {
    lanestep_lit::is_patch(text)
}
