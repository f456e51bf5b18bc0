//! The limits of expansion, which a few lines of text could otherwise make endless.

use super::Outcome;
use crate::Diagnostic;

pub(super) const MAX_LINES: usize = 1_000_000;
/// More than a compiler's output can have within the limit on a text's size.
const MAX_ALL_LINES: usize = 3_000_000;
const MAX_BYTES: usize = 32 << 20;
const MAX_DEPTH: usize = 100;

/// What macros, repeats and included files have made so far. The text's own lines are free.
#[derive(Default)]
pub(super) struct Budget {
    lines: usize,
    bytes: usize,
}

impl Budget {
    pub fn spend_line(&mut self) -> Outcome {
        self.lines += 1;
        within(self.lines <= MAX_LINES, || format!("expands to more than the limit of {MAX_LINES} lines"))
    }

    pub fn spend_bytes(&mut self, count: usize) -> Outcome {
        self.bytes += count;
        within(self.bytes <= MAX_BYTES, || format!("expands to more than the limit of {} MB", MAX_BYTES >> 20))
    }
}

/// Bounds the lines of the text itself too.
pub(super) fn check_line_count(count: usize) -> Outcome {
    within(count <= MAX_ALL_LINES, || format!("has more than the limit of {MAX_ALL_LINES} lines"))
}

pub(super) fn check_depth(depth: usize) -> Outcome {
    within(depth <= MAX_DEPTH, || format!("nests macros, repeats and files past the limit of {MAX_DEPTH} levels"))
}

fn within(holds: bool, excess: impl Fn() -> String) -> Outcome {
    if holds { Ok(()) } else { Err(Diagnostic::unsupported(0, format!("the asm {}", excess()))) }
}
