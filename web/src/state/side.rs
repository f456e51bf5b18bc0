//! What the engine has made of one side of the work. There are two when targets are compared.

use std::rc::Rc;

use lanestep_core::view::{AsmLine, AsmView, Snapshot};
use lanestep_core::{CaseSpec, Message, Report};
use lanestep_wasm::Started;

use super::Attempts;
use crate::widgets::Mark;

#[derive(Default)]
pub enum Check {
    #[default]
    Waiting,
    /// The report so far, and whether the user asked for this longer search.
    Searching(Report, bool),
    Done(Report),
    /// The engine died on this case.
    Failed(String),
}

impl Check {
    pub fn report(&self) -> Option<&Report> {
        if let Check::Done(report) = self { Some(report) } else { None }
    }
}

#[derive(Default)]
pub struct Side {
    pub asm: AsmView,
    /// What the asm's lines always show: hints, and the rules that chose them.
    pub asm_marks: Rc<Vec<Mark>>,
    /// The run, or why the case cannot start.
    pub run: Option<Result<Started, Message>>,
    pub check: Check,
    pub proof: Attempts,
    pub cursor: Option<u32>,
    /// How many characters fit across the picture, once that is measured.
    pub room: Option<u32>,

    /// The case that `check` is about.
    pub(super) checked: Option<CaseSpec>,
    /// Counts the searches and proofs begun, so that an overtaken one can tell.
    pub(super) searches: u32,
}

impl Side {
    pub fn started(&self) -> Option<&Started> {
        self.run.as_ref()?.as_ref().ok()
    }

    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.started().map(|started| &started.snapshot)
    }

    pub fn asm_line(&self, line: u32) -> Option<&AsmLine> {
        self.asm.lines.iter().find(|instruction| instruction.asm_line == line)
    }

    /// Drops the verdict, and stops the search and the proof.
    pub(super) fn forget_verdict(&mut self) {
        (self.check, self.proof) = (Check::Waiting, Attempts::default());
        self.searches += 1;
        self.checked = None;
    }
}
