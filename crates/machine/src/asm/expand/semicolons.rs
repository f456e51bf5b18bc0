//! Tells what `;` means in an ARM text. GNU as separates statements with it; objdump and armasm start a comment.
//!
//! If a statement could follow every `;`, the text is GNU's, and a typo in one of them is an error. Otherwise they are
//! comments, but for one that touches the statement before it and has another after it.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::{
    Dialect, Expanded, Origin,
    names::SHIFTS,
    statement::{Statement, is_among, is_name_char, split_word},
};
use crate::asm::listing::{Mark, marks};

/// Instructions that are whole with one word after them, by how they start, and those that are whole with none.
const WITH_ONE_WORD: [&str; 10] = ["b", "ret", "it", "dmb", "dsb", "isb", "svc", "swi", "udf", "le"];
const WITH_NO_WORD: [&str; 16] = [
    "ret", "pac", "aut", "bti", "nop", "wf", "sev", "yield", "dmb", "dsb", "isb", "bkpt", "clrex", "vpst", "vpnot",
    "lctp",
];

/// In a line with more than this many, they all separate.
const MOST_JUDGED: usize = 1000;

/// What stands between a `;` and the next.
#[derive(Clone, Copy, PartialEq)]
enum Tail {
    Instruction,
    /// Nothing, or what changes nothing by itself: `done:` or `count = 5`.
    Either,
    Prose,
}

struct Semicolon {
    at: usize,
    tail: Tail,
    is_attached: bool,
}

/// The text with the comments that start with `;` cut off.
pub(super) fn without_comments<'a>(text: &'a str, dialect: &Dialect, output: &mut Expanded) -> Cow<'a, str> {
    // What an included file defines is not known yet, and only GNU's syntax has `.include`.
    if !text.contains(';') || text.contains(".include") {
        return Cow::Borrowed(text);
    }
    let headers = text.split(".macro").skip(1);
    let macros = headers.map(|header| split_word(header.trim_start()).0.to_ascii_lowercase()).collect();
    let judge = Judge { dialect, macros };
    let mut in_comment = false;
    if !text.lines().any(|line| judge.semicolons(line, &mut in_comment).iter().any(|it| it.tail == Tail::Prose)) {
        return Cow::Borrowed(text);
    }
    let (mut result, mut in_comment) = (String::new(), false);
    for (line, number) in text.lines().zip(1..) {
        let was_in_comment = in_comment;
        let semicolons = judge.semicolons(line, &mut in_comment);
        let comment = semicolons.iter().find(|it| !(it.is_attached && it.tail == Tail::Instruction));
        if comment.is_some_and(|comment| comment.tail == Tail::Instruction) {
            let warning = "the instruction after `;` is taken for a comment, since this text has others";
            output.warn(warning, Origin::default().at_line(number));
        }
        let kept = comment.map_or(line, |comment| &line[..comment.at]);
        in_comment = was_in_comment;
        marks(kept, dialect.syntax, &mut in_comment);
        result.extend([kept, "\n"]);
    }
    Cow::Owned(result)
}

struct Judge<'a> {
    dialect: &'a Dialect,
    macros: FxHashSet<String>,
}

impl Judge<'_> {
    fn semicolons(&self, line: &str, in_comment: &mut bool) -> Vec<Semicolon> {
        let marks = marks(line, self.dialect.syntax, in_comment);
        if marks.len() > MOST_JUDGED {
            return Vec::new();
        }
        let ends = marks.iter().skip(1).map(|(at, _)| *at).chain([line.len()]);
        let separators = marks.iter().zip(ends).filter(|((_, mark), _)| *mark == Mark::Separator);
        let indentation = line.len() - line.trim_start().len();
        let judge = |(&(at, _), end): (&(usize, Mark), usize)| {
            let is_attached = at > indentation && !line[..at].ends_with(char::is_whitespace);
            let tail = if at == indentation { Tail::Prose } else { self.tail(&line[at + 1..end], is_attached) };
            Semicolon { at, tail, is_attached }
        };
        separators.map(judge).collect()
    }

    fn tail(&self, text: &str, is_attached: bool) -> Tail {
        let statement = Statement::parse(text);
        let Statement { word, rest, .. } = &statement;
        let (first, after_first) = split_word(rest);
        let is_one_word = !rest.is_empty() && !rest.contains(char::is_whitespace);
        let starts = |names: &[&str]| names.iter().any(|name| word.starts_with(name));
        let is_register = |name: &str| (self.dialect.register)(&name.to_ascii_lowercase()).is_some();
        let is_instruction = if let Some((_, name, value)) = statement.assignment() {
            let is_prose = is_register(name) || has_phrase(value) || value.split(' ').any(is_register);
            return if is_prose { Tail::Prose } else { Tail::Either };
        } else if statement.text.is_empty() {
            return Tail::Either;
        } else if self.macros.contains(word) || statement.text.contains('\\') || statement.alias().is_some() {
            true
        } else if let Some(directive) = word.strip_prefix('.') {
            directive.starts_with(|c: char| c.is_ascii_alphanumeric())
        } else if has_phrase(rest) || !word.starts_with(|c: char| c.is_ascii_alphabetic()) {
            false
        } else if (self.dialect.is_mnemonic)(word) {
            rest.contains([',', '{', '['])
                || is_one_word && (starts(&WITH_ONE_WORD) || is_register(rest))
                || rest.is_empty() && starts(&WITH_NO_WORD)
        } else {
            // An instruction with a typo must not vanish.
            let has_operands = after_first.trim_start().starts_with(',') || is_attached && is_one_word;
            is_register(first) && has_operands || rest.starts_with('{')
        };
        if is_instruction { Tail::Instruction } else { Tail::Prose }
    }
}

/// Whether two words follow each other with only a space between, as in no operands but a shift's.
fn has_phrase(text: &str) -> bool {
    text.split_whitespace().zip(text.split_whitespace().skip(1)).any(|(left, right)| {
        let last = left.rsplit(|c| !is_name_char(c)).next().unwrap_or_default();
        !last.is_empty() && right.starts_with(is_name_char) && !is_among(last, SHIFTS)
    })
}
