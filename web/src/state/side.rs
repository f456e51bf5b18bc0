//! One case being stepped. There are two when targets are compared.

use std::rc::Rc;
use std::sync::Arc;

use lanestep_core::view::{AsmLine, AsmView, Snapshot};
use lanestep_core::{AsmSource, CaseSpec, Message, Report};
use lanestep_wasm::Started;

use crate::project::{Choice, Source};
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

/// A question to a compiler service and, once it has come, the answer.
pub struct Fetch {
    pub question: Question,
    pub answer: Option<Result<Arc<str>, String>>,
}

#[derive(Clone, PartialEq)]
pub struct Question {
    pub text: Arc<str>,
    pub flags: String,
    pub compiler: String,
}

#[derive(Default)]
pub struct Side {
    pub choice: Choice,
    pub asm: AsmView,
    /// What the asm's lines always show: hints, and the rules that chose them.
    pub asm_marks: Rc<Vec<Mark>>,
    /// The run, or why the case cannot start.
    pub run: Option<Result<Started, Message>>,
    pub check: Check,
    pub fetch: Option<Fetch>,
    pub cursor: Option<u32>,

    /// `asm.text`, in a form that is cheap to hand to the editor.
    pub(super) engine_text: Arc<str>,
    /// The case that the worker holds.
    pub(super) loaded: Option<CaseSpec>,
    /// Whether the user's asm began as the CHECK lines or a compiler's output, and so belongs to this case alone.
    pub(super) asm_is_an_edit: bool,
    /// Whether `choice.asm` is what a link's author saw, and must win if the built-in compiler now differs.
    pub(super) asm_is_pinned: bool,
    /// Counts the searches begun, so that an overtaken one can tell.
    pub(super) searches: u32,
}

impl Side {
    pub fn new(choice: Choice) -> Self {
        let asm_is_pinned = choice.source == Source::Builtin && choice.asm.is_some();
        Side { choice, asm_is_pinned, ..Side::default() }
    }

    pub fn started(&self) -> Option<&Started> {
        self.run.as_ref()?.as_ref().ok()
    }

    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.started().map(|started| &started.snapshot)
    }

    pub fn asm_line(&self, line: u32) -> Option<&AsmLine> {
        self.asm.lines.iter().find(|instruction| instruction.asm_line == line)
    }

    pub fn asm_text(&self) -> Arc<str> {
        match self.choice.source {
            Source::Text => self.choice.asm.clone().unwrap_or_default(),
            _ => self.engine_text.clone(),
        }
    }

    /// The chosen source or, where the choice was left to the engine, the one that it took.
    pub fn source(&self) -> Source {
        match (self.choice.source, &self.asm.source) {
            (Source::Auto, AsmSource::Checks) => Source::Checks,
            (Source::Auto, AsmSource::Builtin) => Source::Builtin,
            (source, _) => source,
        }
    }

    pub(super) fn asm_source(&self) -> AsmSource {
        match self.choice.source {
            Source::Auto => AsmSource::Auto,
            Source::Checks => AsmSource::Checks,
            Source::Builtin => AsmSource::Builtin,
            Source::Text => AsmSource::Text(self.asm_text()),
            Source::Service => {
                let answer = self.fetch.as_ref().and_then(|fetch| fetch.answer.clone()?.ok());
                AsmSource::Llc(answer.unwrap_or_default())
            }
        }
    }

    /// Drops the verdict, and stops the search for it.
    pub(super) fn forget_verdict(&mut self) {
        self.check = Check::Waiting;
        self.searches += 1;
        self.loaded = None;
    }
}
