//! CHECK lines without their test: one listing of asm for each prefix, and a guess at its target.

use lanestep_data::build;
use lanestep_isa::guess_target;
use lanestep_lit::{plain_text, split_check_line};
use lanestep_target::Guess;
use lanestep_target::Target;
use lanestep_target::directives::is_instruction;

use super::{Fragment, Line, MAX_NOTES, gap_note};
use crate::Message;
use crate::{TargetChoice, TargetOption};

const MAX_PREFIXES: usize = 32;

/// The asm of one prefix.
pub(crate) struct LooseAsm {
    prefix: String,
    /// The guessed target. Its flags also name the prefix, so that choosing it chooses this listing.
    pub target: TargetOption,
    /// Line for line with the paste.
    pub text: String,
}

impl LooseAsm {
    /// Whether a target names this listing's prefix.
    pub(crate) fn is_for(&self, target: &Target) -> bool {
        target.option("check-prefix") == Some(&self.prefix)
    }
}

/// Whether text looks like an instruction rather than prose or C++.
pub(super) fn checks_an_instruction(line: &str) -> bool {
    split_check_line(line).is_some_and(|(_, text)| is_instruction(text))
}

/// A CHECK line's prefix and the asm that it stands for, unless it is a pattern or says what must not be there.
pub(crate) fn instruction_text(line: &str) -> Option<(&str, Option<String>)> {
    let (prefix, pattern) = split_check_line(line)?;
    let directive = &line[..line.len() - pattern.len()];
    let is_partial = ["-NOT:", "-SAME:", "-DAG:", "-COUNT-"].iter().any(|suffix| directive.contains(suffix));
    Some((prefix, plain_text(pattern).filter(|_| !is_partial).map(|text| text.trim().to_owned())))
}

pub(super) fn read(lines: &[Line]) -> Option<Fragment> {
    let mut notes = Vec::new();
    let mut by_prefix: Vec<(&str, Vec<(&Line, String)>)> = Vec::new();
    for line in lines {
        match instruction_text(&line.text) {
            _ if line.is_cut() => notes.push(line.left_out("was cut short")),
            None => {}
            Some((_, None)) => notes.push(line.left_out("is a pattern")),
            Some((prefix, Some(asm))) => match by_prefix.iter().position(|(known, _)| *known == prefix) {
                Some(index) => by_prefix[index].1.push((line, asm)),
                None if by_prefix.len() < MAX_PREFIXES => by_prefix.push((prefix, vec![(line, asm)])),
                None => notes.push(line.left_out(&format!("is over the limit of {MAX_PREFIXES} prefixes"))),
            },
        }
    }
    notes.truncate(MAX_NOTES);
    let mut listings = Vec::new();
    for (prefix, asm) in by_prefix.iter().filter(|(_, asm)| asm.iter().any(|(_, text)| is_instruction(text))) {
        let mut rows = vec![""; lines.len()];
        for (line, text) in asm {
            rows[line.at as usize - 1] = text;
        }
        let text = rows.join("\n") + "\n";
        let Guess { label: name, flags } = guess_target(prefix, &text);
        notes.push(asm[0].0.note(format!("{prefix} lines without a RUN line: the target {name} is a guess")));
        notes.extend(gap_note(asm.iter().map(|(line, _)| *line)).map(|note| {
            let text = format!("{prefix}: {}; those here run as if they followed one another", note.text);
            build!(Message { text, ..note })
        }));
        let target = TargetOption {
            choice: TargetChoice::Flags(format!("{flags} -check-prefix={prefix}")),
            label: format!("{prefix}: {name} (a guess)"),
            group: "CHECK prefixes".to_owned(),
            llc_args: flags.split(' ').map(str::to_owned).collect(),
        };
        listings.push(LooseAsm { prefix: (*prefix).to_owned(), target, text });
    }
    Some(Fragment { text: listings.first()?.text.clone(), listings, notes })
}
