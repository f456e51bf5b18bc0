//! A lit test, indexed once.

use std::sync::OnceLock;

use crate::checks::Checks;
use crate::directive::split_check_line;
use crate::expected::{AsmLine, NotAProgram};
use crate::options::CheckOptions;
use crate::outline::{self, Function};
use crate::run::{self, Run};

/// The RUN and CHECK lines of a document. Any text is a test, perhaps with neither.
#[derive(Debug)]
pub struct Test {
    text: String,
    functions: Vec<Function>,
    runs: Vec<Run>,
    /// One for each run, read on first use.
    checks: Vec<OnceLock<Checks>>,
    loose_checks: OnceLock<Option<Checks>>,
}

impl Test {
    pub fn new(text: &str) -> Self {
        let runs = run::runs(text);
        let checks = runs.iter().map(|_| OnceLock::new()).collect();
        Test { text: text.to_owned(), functions: outline::functions(text), runs, checks, loose_checks: OnceLock::new() }
    }

    /// The llc commands that are meant to succeed, in order.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The CHECK lines that `runs()[run]` is held to.
    pub fn checks(&self, run: usize) -> Option<&Checks> {
        let options = self.runs.get(run)?.checks.as_ref()?;
        Some(self.checks[run].get_or_init(|| self.checks_with(options)))
    }

    /// The CHECK lines under other prefixes than a RUN line's. This reads the whole text, so keep the result.
    pub fn checks_with(&self, options: &CheckOptions) -> Checks {
        Checks::new(&self.text, &self.functions, options)
    }

    /// A function's asm under `runs()[run]`.
    pub fn expected_asm(&self, function: &str, run: usize) -> Result<Vec<AsmLine>, NotAProgram> {
        self.checks(run).ok_or(NotAProgram::NoChecks)?.expected_asm(function)
    }

    /// For text that came without its RUN lines: the CHECK lines under the first thing that looks like a prefix.
    pub fn loose_checks(&self) -> Option<&Checks> {
        let read = || {
            let (prefix, _) = self.text.lines().find_map(split_check_line).filter(|_| self.runs.is_empty())?;
            Some(self.checks_with(&CheckOptions::with_prefixes([prefix])))
        };
        self.loose_checks.get_or_init(read).as_ref()
    }
}
