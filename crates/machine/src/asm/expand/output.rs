//! Plain asm, and where each of its lines came from.

use super::{Outcome, ReadFile, budget::Budget};
use crate::Diagnostic;

/// A line of the user's text, or of a file that it includes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    file: Option<u32>,
    pub line: u32,
}

impl Place {
    /// The line, unless it is in another file.
    pub fn own_line(self) -> Option<u32> {
        self.file.is_none().then_some(self.line)
    }
}

/// Where a line is written, and how reading got there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub place: Place,
    pub(super) call: Option<u32>,
    /// Arguments, aliases or symbols have been put in.
    pub is_rewritten: bool,
}

impl Origin {
    pub(super) fn at_line(self, line: u32) -> Self {
        Self { place: Place { line, ..self.place }, ..self }
    }
}

/// A use of a macro, or a line that includes a file.
#[derive(Clone, Debug)]
pub struct Call {
    pub origin: Origin,
    pub text: String,
}

/// What a text comes to. The lines of its diagnostics are those of [`Expanded::text`].
#[derive(Clone, Debug, Default)]
pub struct Expanded {
    pub text: String,
    /// Why reading stopped. If there is one, the text must not be run.
    pub problem: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Whether another CPU of the same architecture might give another result.
    pub depends_on_cpu: bool,
    origins: Vec<Origin>,
    /// Where each line starts in the text.
    starts: Vec<u32>,
    calls: Vec<Call>,
    files: Vec<String>,
}

/// Enough to fix at one sitting.
const MAX_WARNINGS: usize = 20;

impl Expanded {
    /// The label that marks where armasm's `ENTRY` stood.
    pub const ENTRY: &str = ".Lentry$";

    pub fn origin(&self, line: u32) -> Option<Origin> {
        self.origins.get((line as usize).checked_sub(1)?).copied()
    }

    pub fn line(&self, line: u32) -> Option<&str> {
        self.text[*self.starts.get((line as usize).checked_sub(1)?)? as usize..].lines().next()
    }

    /// The calls that led to a line, innermost first.
    pub fn calls(&self, origin: Origin) -> impl Iterator<Item = &Call> {
        let caller = |origin: Origin| origin.call.map(|index| &self.calls[index as usize]);
        std::iter::successors(caller(origin), move |call| caller(call.origin))
    }

    /// The line of the user's text that is nearest to a line: its own, or else that of a call that led to it.
    pub fn own_line(&self, origin: Origin) -> u32 {
        let callers = self.calls(origin).map(|call| call.origin);
        [origin].into_iter().chain(callers).find_map(|origin| origin.place.own_line()).unwrap_or(0)
    }

    /// The path of the included file that holds a place.
    pub fn file(&self, place: Place) -> Option<&str> {
        place.file.map(|index| self.files[index as usize].as_str())
    }

    pub(super) fn line_count(&self) -> usize {
        self.origins.len()
    }

    pub(super) fn push(&mut self, parts: &[&str], origin: Origin) {
        self.starts.push(self.text.len() as u32);
        self.text.extend(parts.iter().copied().chain(["\n"]));
        self.origins.push(origin);
    }

    /// Gives a diagnostic that has no line yet one that holds the text at fault.
    pub(super) fn place(&mut self, problem: Diagnostic, text: &str, origin: Origin) -> Diagnostic {
        if problem.line > 0 {
            return problem;
        }
        self.push(&[text], origin);
        problem.at(self.origins.len() as u32)
    }

    pub(super) fn warn(&mut self, text: impl Into<String>, origin: Origin) {
        if self.warnings.len() < MAX_WARNINGS {
            let warning = self.place(Diagnostic::invalid(0, text), "", origin);
            self.warnings.push(warning);
        }
    }

    pub(super) fn call(&mut self, text: &str, origin: Origin) -> Option<u32> {
        self.calls.push(Call { origin, text: Vec::from_iter(text.split_whitespace()).join(" ") });
        Some(self.calls.len() as u32 - 1)
    }

    /// Reads the file that the line `text` names, and gives the origin of its lines.
    pub(super) fn open(
        &mut self,
        name: &str,
        (text, origin): (&str, Origin),
        read_file: ReadFile<'_>,
        budget: &mut Budget,
    ) -> Outcome<(String, Origin)> {
        // Opening a file takes far longer than reading a line, however short it is.
        const LEAST_COST: usize = 4096;
        let missing = |why| Diagnostic::invalid(0, format!("cannot include {name}")).with_detail(why);
        let (path, contents) = read_file(name, self.file(origin.place)).map_err(missing)?;
        budget.spend_bytes(contents.len().max(LEAST_COST))?;
        contents.lines().try_for_each(|_| budget.spend_line())?;
        let place = Place { file: Some(self.files.len() as u32), line: 0 };
        self.files.push(path);
        Ok((contents, Origin { place, call: self.call(text, origin), is_rewritten: false }))
    }
}
