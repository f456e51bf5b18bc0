//! A case's report, for a person to read.

use lanestep_core::{Explanation, Report, StartState, Verdict};
use serde_json::json;

use super::Args;
use crate::blocks::Block;
use crate::select::{Selection, Target};
use crate::source::Source;
use crate::terminal::{self, counted, inert, row};

const SLICE_LINES_SHOWN: usize = 12;

pub struct Case<'a> {
    pub args: &'a Args,
    pub selection: &'a Selection,
    pub target: &'a Target,
    pub block: Option<&'a Block>,
    /// `None` if llc gave no asm.
    pub case: Option<&'a lanestep_core::Case>,
    pub report: &'a Report,
}

impl Case<'_> {
    pub fn text(&self) -> String {
        let report = self.report;
        let mut text = self.headline();
        let lists_unreached = self.args.verbose && !report.never_ran.is_empty();
        let has_details = report.verdict != Verdict::Match || !report.warnings.is_empty() || lists_unreached;
        let Some(case) = self.case.filter(|_| has_details) else { return text };
        if self.args.bug_report && report.verdict == Verdict::Mismatch {
            return format!("{text}\n{}\n", inert(&case.bug_report(report, None)));
        }
        let asm = self.selection.asm_source(case);
        // The document's own errors have been printed already.
        let cause = report.message.iter().filter(|message| {
            (message.line.or(message.asm_line).is_some()
                || message.suggested_target.is_some()
                || (message.text != report.reason && report.explanation.is_none()))
                && !self.selection.outline.messages.contains(message)
        });
        text += &terminal::messages(cause.chain(&report.warnings), &self.selection.source, Some(&asm));
        if lists_unreached {
            text += &self.listing("never ran", &report.never_ran, case, &asm);
        }
        if let Some(explanation) = &report.explanation {
            text += &self.explanation(explanation, case, &asm);
        }
        if let Some(witness) = &report.witness {
            text += &self.witness(witness, case);
        }
        text
    }

    fn headline(&self) -> String {
        let report = self.report;
        let line =
            report.run_line.or(self.block.map(|block| block.line)).map(|line| format!(":{line}")).unwrap_or_default();
        let mut details = Vec::new();
        if report.proved {
            details.extend(report.proof());
        } else if report.verdict == Verdict::Match {
            details.push(counted(report.inputs_compared as usize, "input"));
            if report.asm_timeouts > 0 {
                details.push(format!("the asm hit the step limit on {} more", report.asm_timeouts));
            }
            if !report.never_ran.is_empty() {
                details.push(format!("{} never ran", counted(report.never_ran.len(), "instruction")));
            }
            details.extend(report.proof().filter(|_| self.args.search.proof.proof_effort > 0));
        } else {
            details.push(inert(&report.reason));
        }
        let only = if report.verdict == Verdict::Match { "only " } else { "" };
        details.extend(report.condition().map(|condition| format!("{only}where {}", inert(&condition))));
        details.extend(report.convention.iter().map(|version| format!("with {version}'s calling convention")));
        details.extend(report.stand_in.iter().map(|_| "with stand-ins for images and interpolation".to_owned()));
        details.extend(report.used_tolerance.then(|| "within a tolerance".to_owned()));
        details.extend(
            self.block.and_then(|block| block.expect.as_ref()).map(|verdict| format!("expected {}", inert(verdict))),
        );
        let verdict = terminal::coloured(report.verdict, report.verdict.into());
        let whose = if report.verdict == Verdict::NoAsm {
            String::new()
        } else {
            format!(" for {}", self.selection.whose_asm(report.asm_source))
        };
        format!(
            "{}: {verdict} ({}){whose}\n",
            inert(&format!("{}{line}: @{}", self.selection.source.name, report.function)),
            details.join(", ")
        )
    }

    fn explanation(&self, explanation: &Explanation, case: &lanestep_core::Case, asm: &Source) -> String {
        let mut text = String::new();
        // The report's message has just pointed at the instruction.
        if let Some(step) = explanation.step {
            text += &row("where", &format!("the asm parts from the IR here, at step {step}"));
        }
        let item = explanation.item.map(|item| format!(", work-item {item}")).unwrap_or_default();
        text += &row("differs", &format!("{}{item}", explanation.subject));
        text += &row("IR", &explanation.expected);
        text += &row("asm", &explanation.actual);
        text.extend(explanation.bits.iter().map(|bits| row("bits", bits)));
        text + &self.listing("made by", &explanation.slice, case, asm)
    }

    /// Asm that came from CHECK lines is shown where the user can edit it.
    fn place<'a>(&'a self, asm_line: u32, case: &lanestep_core::Case, asm: &'a Source) -> (&'a Source, u32) {
        let check_line =
            case.asm().lines.iter().find(|line| line.asm_line == asm_line).and_then(|line| line.check_line);
        check_line.map_or((asm, asm_line), |line| (&self.selection.source, line))
    }

    /// The last few of some asm lines.
    fn listing(&self, label: &str, asm_lines: &[u32], case: &lanestep_core::Case, asm: &Source) -> String {
        let (earlier, shown) = asm_lines.split_at(asm_lines.len().saturating_sub(SLICE_LINES_SHOWN));
        let mut rows: Vec<_> =
            (!earlier.is_empty()).then(|| format!("{} earlier, then", earlier.len())).into_iter().collect();
        for &asm_line in shown {
            let code = asm.line(asm_line).unwrap_or_default();
            rows.push(format!("{:>5} | {}", self.place(asm_line, case, asm).1, code.trim().replace('\t', " ")));
        }
        terminal::rows(label, rows)
    }

    fn witness(&self, witness: &StartState, case: &lanestep_core::Case) -> String {
        let arguments = case.describe(witness).arguments.into_iter();
        let text = terminal::rows(
            "input",
            arguments.map(|argument| format!("{} = {}", argument.name, terminal::shortened(&argument.text))),
        );
        let mut words = ["lanestep", "run", &self.selection.source.name, "--function", &self.report.function]
            .map(str::to_owned)
            .to_vec();
        words.extend(self.block.map(|block| format!("--block={}", block.line)));
        words.extend(self.target.flag());
        words.extend(self.args.selectors.asm_flags());
        words.extend(self.report.preconditions.iter().map(|precondition| format!("--assume={precondition}")));
        words.extend(["--state".to_owned(), json!(witness).to_string()]);
        text + &row("replay", &terminal::command(words.iter().map(String::as_str))) + "\n"
    }
}
