//! Describes a case's asm, line by line.

use lanestep_data::build;
use lanestep_lit::Outcome;
use lanestep_machine::Diagnostic;

use super::{Case, Runnable};
use crate::{
    AsmSource, Message, Severity,
    view::{AsmLine, AsmView, CheckLine},
};

/// Enough to fix at one sitting; pasting the wrong text would otherwise give one for every line.
const MAX_MESSAGES: usize = 100;

impl Case {
    /// The asm, what each instruction does, and what is wrong with it.
    pub fn asm(&self) -> AsmView {
        let (parts, asm) = (&*self.0, &*self.0.asm);
        let mut view = build!(AsmView {
            text: asm.text.whole.clone(),
            source: asm.source.clone(),
            llc_args: parts.target.as_ref().map(|target| target.llc_args()).unwrap_or_default(),
            messages: parts.notes.clone(),
            checks: self.check_lines(),
            divergence: asm.divergence.clone(),
            lines: Vec::new(),
        });
        let note = |version| Message::new(Severity::Note, format!("taken to follow {version}'s calling convention"));
        view.messages.extend(self.convention().map(note));
        let warning = |said: &Diagnostic| asm.locate(Message::new(Severity::Warning, &said.reason), said.line);
        view.messages.extend(asm.text.warnings().iter().map(warning));
        match self.runnable() {
            Ok(runnable) => {
                let (program, count) = (&runnable.program, runnable.program.layout().statements.len());
                let problems = (0..count).filter_map(|index| program.problem(index)).chain(program.layout().problems());
                view.messages.extend(problems.take(MAX_MESSAGES).map(|problem| runnable.message(problem)));
                let junk = |pool: &Diagnostic| {
                    let text = format!("the asm leaves out the constant pool {}, so it holds junk", pool.detail);
                    asm.locate(Message::new(Severity::Warning, text), pool.line)
                };
                view.messages.extend(runnable.missing_pools.iter().take(MAX_MESSAGES).map(junk));
                view.lines = (0..count).map(|index| self.line(runnable, index)).collect();
            }
            Err(message) => view.messages.push(message),
        }
        view
    }

    fn line(&self, runnable: &Runnable, instruction: usize) -> AsmLine {
        let (asm, info) = (&self.0.asm, runnable.describe(instruction));
        let asm_line = runnable.asm_line(instruction).unwrap_or(0);
        build!(AsmLine {
            asm_line,
            starts_calls: runnable.calls_started(instruction),
            explanation: info.explanation,
            approximate: info.approximate,
            check_line: asm.document_lines.get(&asm_line).copied().filter(|_| asm.source == AsmSource::Checks),
            ir_line: runnable.ir_line(instruction),
            rule: asm.origins.get(&asm_line).map(|(_, rule)| (*rule).to_owned()),
        })
    }

    fn check_lines(&self) -> Vec<CheckLine> {
        let (parts, text) = (&*self.0, &self.0.asm.text.whole);
        if parts.asm.source == AsmSource::Checks || text.is_empty() {
            return Vec::new();
        }
        let line = |outcome: Outcome| {
            build!(CheckLine {
                line: outcome.line,
                miss: outcome.miss.map(|miss| miss.to_string()),
                matched: (outcome.found.into_iter())
                    .map(|found| (found.line, text.get(found.bytes).unwrap_or_default().to_owned()))
                    .collect(),
            })
        };
        let outcomes = parts.document.checks(parts.run).map(|checks| checks.match_function(&parts.spec.function, text));
        outcomes.into_iter().flatten().filter(|outcome| outcome.line > 0).map(line).collect()
    }
}
