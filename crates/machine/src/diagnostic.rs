//! Messages about a line of asm.

use std::fmt;

const TRAP: &str = "trap";

/// Whose problem a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The text is wrong: a typo, a bad operand, an instruction that the CPU lacks.
    Invalid,
    /// The text may be right, but it is not modelled, or is past a limit.
    Unsupported,
    /// The program did something that hardware or the calling convention forbids.
    Fault,
}

/// A problem at a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub problem: Problem,
    /// The [`crate::SourceLine::number`] at fault, or 0 where no line is.
    pub line: u32,
    /// Short, and the same for the same cause: `unknown instruction vfoo`.
    pub reason: String,
    /// What else helps, such as a suggestion or the address. May be empty.
    pub detail: String,
}

impl Diagnostic {
    /// The reason for a name that nothing defines, which is the detail.
    pub const UNDEFINED_SYMBOL: &str = "undefined symbol";
    /// The reason instead, if it is what llc calls a constant pool.
    pub const MISSING_POOL: &str = "a constant pool that the asm leaves out";
    /// How the reason starts instead, if it is the name of a routine that is not modelled.
    pub const RUNTIME_ROUTINE: &str = "runtime routine";

    fn new(problem: Problem, line: u32, reason: String) -> Self {
        Self { problem, line, reason, detail: String::new() }
    }

    pub fn invalid(line: u32, reason: impl Into<String>) -> Self {
        Self::new(Problem::Invalid, line, reason.into())
    }

    pub fn unsupported(line: u32, reason: impl Into<String>) -> Self {
        Self::new(Problem::Unsupported, line, reason.into())
    }

    pub fn fault(line: u32, reason: impl Into<String>) -> Self {
        Self::new(Problem::Fault, line, reason.into())
    }

    /// The program ran an instruction whose purpose is to stop it.
    pub fn trap(line: u32) -> Self {
        Self::fault(line, TRAP)
    }

    pub fn is_trap(&self) -> bool {
        self.problem == Problem::Fault && self.reason == TRAP
    }

    #[must_use]
    pub fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    #[must_use]
    pub fn at(self, line: u32) -> Self {
        Self { line, ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.detail.as_str() {
            "" => f.write_str(&self.reason),
            detail => write!(f, "{}: {detail}", self.reason),
        }
    }
}

/// The candidate that `typo` most likely meant, if any is close.
pub fn nearest<S: AsRef<str>>(typo: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let tolerance = 1 + typo.len().min(16) / 6;
    candidates
        .into_iter()
        .filter(|candidate| candidate.as_ref().len().abs_diff(typo.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(typo, candidate.as_ref()), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, candidate)| candidate)
}
