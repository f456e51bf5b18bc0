//! Text as people copy it from a code search or a review: line numbers, loose CHECK lines, loose IR.
//!
//! Every line keeps its place, so that messages and highlights point into the text as it was pasted.

mod gutter;
pub(crate) mod inline_asm;
mod loose_checks;
mod loose_ir;

pub(crate) use self::loose_checks::{LooseAsm, instruction_text};
use crate::{Message, Severity};

/// The most notes of one kind.
const MAX_NOTES: usize = 100;

/// What a paste reads as.
#[derive(Default)]
pub(crate) struct Fragment {
    /// A readable document. For loose CHECK lines, the first listing.
    pub text: String,
    /// For loose CHECK lines: the asm of each prefix.
    pub listings: Vec<LooseAsm>,
    /// What was guessed and what was left out.
    pub notes: Vec<Message>,
}

/// A line of the paste.
struct Line {
    /// Where it is in the paste.
    at: u32,
    /// The number down its side.
    number: Option<u32>,
    /// With blanks in place of that number.
    text: String,
}

impl Line {
    /// What its author would call it.
    fn name(&self) -> u32 {
        self.number.unwrap_or(self.at)
    }

    /// Code search shortens a long line with an ellipsis at either end.
    fn is_cut(&self) -> bool {
        let text = self.text.trim();
        ["…", "..."].iter().any(|dots| text != *dots && (text.starts_with(dots) || text.ends_with(dots)))
    }

    fn note(&self, text: impl Into<String>) -> Message {
        Message::new(Severity::Note, text).at_line(self.at)
    }

    fn left_out(&self, why: &str) -> Message {
        Message::new(Severity::Warning, format!("line {} {why}, and is left out", self.name())).at_line(self.at)
    }
}

/// Most text is a document as it stands. A patch or an exercise set is none, and is read elsewhere.
pub(crate) fn read(text: String) -> Fragment {
    if lanestep_lit::is_patch(&text) || crate::document::is_exercise_set(&text) {
        return Fragment::default();
    }
    inline_asm::read(&text).or_else(|| repair(&text)).unwrap_or(Fragment { text, ..Fragment::default() })
}

fn repair(text: &str) -> Option<Fragment> {
    let defines =
        |line: &str| line.trim_start().strip_prefix("define").is_some_and(|rest| rest.starts_with([' ', '\t']));
    // Some pages copy each line's number as a line of its own.
    let mut with_previous = text.lines().zip([""].into_iter().chain(text.lines()));
    if with_previous.any(|(line, previous)| defines(line) && previous.trim().parse::<u32>().is_err()) {
        return None;
    }
    let lines = gutter::lines(text);
    let is_numbered = lines.iter().any(|line| line.number.is_some());
    if !lines.iter().any(|line| defines(&line.text)) {
        let count =
            |test: fn(&str) -> bool| lines.iter().filter(|line| test(line.text.trim().trim_start_matches('…'))).count();
        let (checks, ir) = (count(loose_checks::checks_an_instruction), count(loose_ir::is_instruction));
        if checks > ir.max(count(lanestep_target::directives::is_instruction)) {
            return loose_checks::read(&lines);
        } else if ir > 0 {
            return Some(loose_ir::read(&lines));
        }
    }
    let text = lines.iter().map(|line| format!("{}\n", line.text)).collect();
    is_numbered.then(|| Fragment { text, listings: Vec::new(), notes: gap_note(lines.iter()).into_iter().collect() })
}

/// Says where the numbers of some lines skip, if they do.
fn gap_note<'a>(lines: impl Iterator<Item = &'a Line>) -> Option<Message> {
    let numbered: Vec<_> = lines.filter(|line| line.number.is_some()).collect();
    let mut gaps = numbered.windows(2).filter(|pair| pair[1].name() != pair[0].name() + 1);
    let first = gaps.next()?;
    let others = match gaps.count() {
        0 => String::new(),
        1 => " and in 1 other place".to_owned(),
        count => format!(" and in {count} other places"),
    };
    Some(first[1].note(format!("lines are missing between {} and {}{others}", first[0].name(), first[1].name())))
}
