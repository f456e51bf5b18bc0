//! Leads from the lines of expanded asm, which statements and diagnostics count, back to the text as it was written.

use lanestep_data::build;
use lanestep_machine::{
    Diagnostic,
    asm::expand::{Expanded, Origin},
};

use super::{Runnable, asm_text::AsmText};
use crate::view::{Expansion, MacroCall};

/// A message names the innermost calls and the outermost, so a deep recursion does not drown it.
const INNER_CALLS_NAMED: usize = 3;

impl AsmText {
    fn origin(&self, line: u32) -> Option<(&Expanded, Origin)> {
        let expanded = self.expanded.as_ref()?;
        Some((expanded, expanded.origin(line)?))
    }

    /// The line of the user's text that a line stands for; 0 for none.
    pub fn written_line(&self, line: u32) -> u32 {
        self.origin(line).map_or(line, |(expanded, origin)| expanded.own_line(origin))
    }

    /// Why the text cannot be expanded.
    pub fn problem(&self) -> Option<&Diagnostic> {
        self.expanded.as_ref()?.problem.as_ref()
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        self.expanded.as_ref().map_or(&[], |expanded| &expanded.warnings)
    }

    /// What a message needs beside the written line: what that line came to, and through which calls.
    pub fn context(&self, line: u32) -> String {
        let Some((expanded, origin)) = self.origin(line) else { return String::new() };
        let mut parts = Vec::new();
        let text = Vec::from_iter(expanded.line(line).unwrap_or_default().split_whitespace()).join(" ");
        let calls = calls(expanded, origin);
        if !text.is_empty() && (origin.is_rewritten || !calls.is_empty()) {
            let file = origin.place.own_line().is_none().then(|| format!(" at {}", place(expanded, origin)));
            parts.push(format!("in `{text}`{}", file.unwrap_or_default()));
        }
        let named = calls.iter().enumerate().rev().filter(|(at, _)| *at == 0 || calls.len() - at <= INNER_CALLS_NAMED);
        parts.extend(named.map(|(_, call)| format!("from `{}` at {}", call.text, call.place)));
        if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) }
    }
}

impl Runnable {
    fn origin(&self, instruction: usize) -> Option<(&Expanded, Origin)> {
        self.asm.text.origin(self.program.layout().statements.get(instruction)?.line)
    }

    /// How an instruction came about, unless it stands in the text as it is.
    pub fn expansion(&self, instruction: usize) -> Option<Expansion> {
        let (expanded, origin) = self.origin(instruction)?;
        let calls = calls(expanded, origin);
        (origin.is_rewritten || !calls.is_empty()).then(|| {
            build!(Expansion {
                index: instruction as u32,
                instruction: self.program.layout().statements[instruction].to_string(),
                calls,
            })
        })
    }

    /// The lines of the calls that start with an instruction, innermost first.
    pub fn calls_started(&self, instruction: usize) -> Vec<u32> {
        let Some((expanded, origin)) = self.origin(instruction) else { return Vec::new() };
        let before = instruction.checked_sub(1).and_then(|before| self.origin(before));
        let under_way = Vec::from_iter(before.iter().flat_map(|(_, origin)| expanded.calls(*origin)));
        let started = expanded.calls(origin).take_while(|call| !under_way.iter().any(|it| std::ptr::eq(*it, *call)));
        started.filter_map(|call| call.origin.place.own_line()).collect()
    }

    /// Where breakpoints on some lines stop. A line of a macro or a repeat has an instruction for each expansion, a
    /// call has its first, and a line with none has those of the next.
    pub fn instructions_at(&self, lines: &[u32]) -> Vec<usize> {
        let mut stops = Vec::new();
        for instruction in (0..self.program.layout().statements.len()).filter(|_| !lines.is_empty()) {
            if self.origin(instruction).is_none_or(|(_, origin)| origin.place.own_line().is_some()) {
                stops.extend(self.asm_line(instruction).map(|line| (line, instruction)));
            }
            stops.extend(self.calls_started(instruction).into_iter().map(|line| (line, instruction)));
        }
        stops.sort_unstable();
        let at = |&line: &u32| {
            let from_here = &stops[stops.partition_point(|stop| stop.0 < line)..];
            from_here.iter().take_while(move |stop| stop.0 == from_here[0].0).map(|stop| stop.1)
        };
        lines.iter().flat_map(at).collect()
    }
}

/// Outermost first.
fn calls(expanded: &Expanded, origin: Origin) -> Vec<MacroCall> {
    let view = expanded.calls(origin).map(|call| {
        build!(MacroCall {
            text: call.text.clone(),
            asm_line: call.origin.place.own_line(),
            place: place(expanded, call.origin),
        })
    });
    Vec::from_iter(view).into_iter().rev().collect()
}

fn place(expanded: &Expanded, Origin { place, .. }: Origin) -> String {
    expanded.file(place).map_or_else(|| format!("line {}", place.line), |file| format!("{file}:{}", place.line))
}
