//! Writes a mismatch up as Markdown.

use crate::{Case, Explanation, Report, StartState};

impl Case {
    /// A Markdown report of a mismatch, to paste into a bug tracker.
    pub fn bug_report(&self, report: &Report, link: Option<&str>) -> String {
        let cause = report.message.as_ref().map_or(&report.reason, |message| &message.text);
        let mut parts = vec![
            format!("## {} disagrees with its IR", code(&format!("@{}", report.function))),
            format!("Target: {}", code(&report.target)),
            code(cause),
            format!("### IR\n\n{}", fenced("llvm", &self.ir_text())),
            format!("### Asm\n\n{}", fenced("asm", &self.marked_asm(report.explanation.as_ref()))),
        ];
        let assumed = Some(report.preconditions.join("; ")).filter(|assumed| !assumed.is_empty());
        parts.splice(2..2, assumed.map(|assumed| format!("Preconditions: {}", code(&assumed))));
        parts.extend(
            report
                .witness
                .as_ref()
                .map(|witness| format!("### Input\n\n{}", fenced("text", &self.input_text(witness)))),
        );
        parts.extend(
            report
                .explanation
                .as_ref()
                .map(|explanation| format!("### Results\n\n{}", fenced("text", &results(explanation)))),
        );
        parts.extend(link.map(|link| format!("[Step through it](<{link}>)")));
        parts.join("\n\n") + "\n"
    }

    /// The asm, with a comment on each line that the wrong value comes from.
    fn marked_asm(&self, explanation: Option<&Explanation>) -> String {
        let mark = |(text, line): (&str, u32)| match explanation {
            Some(explanation) if explanation.asm_line == Some(line) => {
                format!("{text}  // <- first differs from the IR\n")
            }
            Some(explanation) if explanation.slice.contains(&line) => format!("{text}  // contributes\n"),
            _ => format!("{text}\n"),
        };
        self.asm().text.lines().zip(1..).map(mark).collect()
    }

    fn input_text(&self, witness: &StartState) -> String {
        let arguments = self.describe(witness).arguments.into_iter().map(|it| format!("{} = {}", it.name, it.text));
        let memory = witness.memory.iter().map(|(address, bytes)| format!("bytes at {address}: {bytes}"));
        let grid = witness.grid.iter().map(|grid| {
            format!(
                "workgroup {:?} of size {:?}, active lanes {}",
                grid.first_group, grid.group_size, grid.active_lanes
            )
        });
        arguments.chain(memory).chain(grid).collect::<Vec<_>>().join("\n")
    }
}

fn results(Explanation { subject, expected, actual, bits, .. }: &Explanation) -> String {
    let bits = bits.as_ref().map(|bits| format!("\nbits that differ: {bits}")).unwrap_or_default();
    format!("{subject}\nIR:  {expected}\nasm: {actual}{bits}")
}

/// More backticks than any run of them in the text, so that the text cannot end its own quoting.
fn backticks(text: &str, at_least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

fn code(text: &str) -> String {
    let (quote, padding) = (backticks(text, 1), if text.contains('`') { " " } else { "" });
    format!("{quote}{padding}{text}{padding}{quote}")
}

fn fenced(language: &str, text: &str) -> String {
    let fence = backticks(text, 3);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}
