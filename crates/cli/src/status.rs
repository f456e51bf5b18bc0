//! The exit status.

use lanestep_core::Verdict;

pub const HELP: &str = "Exit status: 0 every case matched; 1 a mismatch; 2 bad usage, unreadable input or \
                        output that cannot be written; 3 no mismatch, but a case undecided.";

/// Ordered so that the status of many cases is the greatest of theirs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Agreed,
    Undecided,
    BadInput,
    Disagreed,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Match => Status::Agreed,
            Verdict::Mismatch => Status::Disagreed,
            _ => Status::Undecided,
        }
    }
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Status::Agreed => 0,
            Status::Disagreed => 1,
            Status::BadInput => 2,
            Status::Undecided => 3,
        }
    }
}
