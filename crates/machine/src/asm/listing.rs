//! Splits asm text into labels, directives and instructions.

use lanestep_target::Syntax;

use super::{Assembly, data::is_data};
use crate::Diagnostic;

/// The most instructions, labels and data values in one program.
const MAX_ITEMS: usize = 250_000;

/// An instruction as written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub line: u32,
    /// The first word, in lower case.
    pub mnemonic: String,
    /// The rest, trimmed and without comments. Its case is kept, because symbols have one.
    pub operands: String,
    /// Set by [`super::Layout::new`].
    pub address: u64,
}

impl std::fmt::Display for Statement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}{}", self.mnemonic, if self.operands.is_empty() { "" } else { " " }, self.operands)
    }
}

/// A line that starts with a dot. `name = value` is a `.set`, except inside `.amd_kernel_code_t`, where it is a
/// directive called `name`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directive {
    pub line: u32,
    /// In lower case, with its dot.
    pub name: String,
    pub arguments: String,
    /// The index of the next instruction.
    pub before: usize,
}

pub struct CodeLabel<'a> {
    pub name: &'a str,
    pub line: u32,
    /// The index of its instruction.
    pub before: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Label { name: String, line: u32 },
    Directive(usize),
    Statement(usize),
}

/// Asm text in pieces.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub statements: Vec<Statement>,
    pub directives: Vec<Directive>,
    pub(super) items: Vec<Item>,
    /// The values that directives list after their first.
    further_values: usize,
    /// Why the listing is empty, if the text was too long for one.
    pub(super) refusal: Option<Diagnostic>,
}

/// Blocks of YAML, which hold nothing that runs.
pub(super) const METADATA_BLOCKS: [&str; 3] = ["amdgpu_metadata", "amd_amdgpu_hsa_metadata", "amdgpu_pal_metadata"];

impl Listing {
    /// For each statement, what the directives before it have made of `state`. `after` takes a name and arguments.
    ///
    /// # Errors
    /// With the first reason that `after` gives, at its directive's line.
    pub fn state_at_each<T: Copy>(
        &self,
        mut state: T,
        after: impl Fn(T, &str, &str) -> Result<T, String>,
    ) -> Result<Vec<T>, Diagnostic> {
        let mut each = Vec::with_capacity(self.statements.len());
        for Directive { line, name, arguments, before } in &self.directives {
            each.resize(*before, state);
            state = after(state, name, arguments).map_err(|reason| Diagnostic::invalid(*line, reason))?;
        }
        each.resize(self.statements.len(), state);
        Ok(each)
    }

    pub fn parse(assembly: &Assembly) -> Self {
        let (mut listing, syntax) = (Self::default(), assembly.target.syntax());
        let (mut in_comment, mut in_metadata, mut in_descriptor) = (false, false, false);
        for line in &assembly.lines {
            for piece in strip_comments(&line.text, syntax, &mut in_comment) {
                let piece = piece.trim();
                let directive = piece.strip_prefix('.').unwrap_or_default();
                let (opens, block) = directive.strip_prefix("end_").map_or((true, directive), |block| (false, block));
                if METADATA_BLOCKS.contains(&block) {
                    in_metadata = opens;
                } else if !in_metadata {
                    if block == "amd_kernel_code_t" {
                        in_descriptor = opens;
                    }
                    listing.push(line.number, piece, in_descriptor);
                }
                if listing.items.len() + listing.further_values > MAX_ITEMS {
                    let reason = format!("more than the limit of {MAX_ITEMS} instructions, labels and values");
                    return Self { refusal: Some(Diagnostic::unsupported(line.number, reason)), ..Self::default() };
                }
            }
        }
        listing
    }

    /// The labels that an instruction follows, with no data between.
    pub fn code_labels(&self) -> Vec<CodeLabel<'_>> {
        let (mut found, mut waiting) = (Vec::new(), Vec::new());
        for item in &self.items {
            match item {
                Item::Label { name, line } => waiting.push((name.as_str(), *line)),
                Item::Directive(index) if is_data(&self.directives[*index].name) => waiting.clear(),
                Item::Directive(_) => {}
                &Item::Statement(before) => {
                    found.extend(waiting.drain(..).map(|(name, line)| CodeLabel { name, line, before }));
                }
            }
        }
        found
    }

    fn push(&mut self, line: u32, mut text: &str, in_descriptor: bool) {
        while self.items.len() <= MAX_ITEMS
            && let Some((name, rest)) = split_label(text)
        {
            self.items.push(Item::Label { name: name.to_owned(), line });
            text = rest.trim_start();
        }
        if text.is_empty() {
            return;
        }
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let assignment = split_name(text).and_then(|(name, rest)| Some((name, rest.trim_start().strip_prefix('=')?)));
        match assignment {
            Some((name, value)) if in_descriptor => self.push_directive(line, name, value),
            Some((name, value)) => self.push_directive(line, ".set", &format!("{name}, {value}")),
            // `.inst` is an instruction, and must not be passed over as directives are.
            None if word.starts_with('.') && !word.to_ascii_lowercase().starts_with(".inst") => {
                self.push_directive(line, word, rest);
            }
            None => {
                self.items.push(Item::Statement(self.statements.len()));
                let (mnemonic, operands) = (word.to_ascii_lowercase(), rest.trim().to_owned());
                self.statements.push(Statement { line, mnemonic, operands, address: 0 });
            }
        }
    }

    fn push_directive(&mut self, line: u32, name: &str, arguments: &str) {
        self.items.push(Item::Directive(self.directives.len()));
        self.further_values += arguments.matches(',').count();
        let (name, arguments) = (name.to_ascii_lowercase(), arguments.trim().to_owned());
        self.directives.push(Directive { line, name, arguments, before: self.statements.len() });
    }
}

/// Splits a symbol name, bare or quoted, off the front of `text`.
pub(super) fn split_name(text: &str) -> Option<(&str, &str)> {
    if let Some(quoted) = text.strip_prefix('"') {
        return quoted.split_once('"');
    }
    let end = text.find(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | '.' | '$'))).unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}

/// Splits a label and its colon off the front of `text`.
pub(super) fn split_label(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = split_name(text)?;
    Some((name, rest.trim_start().strip_prefix(':').filter(|rest| !rest.starts_with(':'))?))
}

/// What starts at a place in a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Comment,
    /// What follows a `/* comment */`.
    Code,
    /// The `;` between two statements.
    Separator,
}

/// Where the comments and statements of a line start, in order.
pub(super) fn marks(line: &str, syntax: Syntax, in_comment: &mut bool) -> Vec<(usize, Mark)> {
    let mut marks = Vec::from_iter(in_comment.then_some((0, Mark::Comment)));
    let (bytes, mut at, mut in_string, mut is_blank) = (line.as_bytes(), 0, false, true);
    while at < bytes.len() {
        let (mark, length) = match bytes[at..] {
            [b'*', b'/', ..] if *in_comment => {
                *in_comment = false;
                marks.push((at + 2, Mark::Code));
                at += 2;
                continue;
            }
            _ if *in_comment => (None, 1),
            [b'\\', _, ..] if in_string => (None, 2),
            [b'"', ..] => {
                in_string = !in_string;
                (None, 1)
            }
            _ if in_string => (None, 1),
            [b'\\', b'@', ..] => (None, 2),
            [b'\'', b'\\', _, b'\'', ..] => (None, 4),
            [b'\'', _, b'\'', ..] => (None, 3),
            [b'/', b'*', ..] => {
                *in_comment = true;
                (Some(Mark::Comment), 2)
            }
            // llc writes this relocation so, though the sign starts a comment on ARM.
            [b'@', ..] if line[at..].starts_with("@SECREL32") => (None, 1),
            [sign, ..] if Some(sign) == syntax.comment => (Some(Mark::Comment), bytes.len()),
            [b';', ..] => (Some(Mark::Separator), 1),
            [b'#', ..] if is_blank => (Some(Mark::Comment), bytes.len()),
            [b'/', b'/', ..] => (Some(Mark::Comment), bytes.len()),
            _ => (None, 1),
        };
        is_blank = mark == Some(Mark::Separator) || is_blank && (*in_comment || bytes[at].is_ascii_whitespace());
        marks.extend(mark.map(|mark| (at, mark)));
        at += length;
    }
    marks
}

/// The statements of a line, without comments and with every kind of space made plain.
pub(super) fn strip_comments(line: &str, syntax: Syntax, in_comment: &mut bool) -> Vec<String> {
    let (mut pieces, mut piece, mut code_start) = (Vec::new(), String::with_capacity(line.len()), Some(0));
    for (at, mark) in marks(line, syntax, in_comment).into_iter().chain([(line.len(), Mark::Separator)]) {
        let mut in_string = false;
        piece.extend(code_start.map_or("", |start| &line[start..at]).chars().map(|c| {
            in_string ^= c == '"';
            if c.is_whitespace() && !in_string { ' ' } else { c }
        }));
        code_start = match mark {
            Mark::Comment => None,
            Mark::Code => Some(at),
            Mark::Separator => {
                pieces.push(std::mem::take(&mut piece));
                Some(at + 1)
            }
        };
    }
    pieces
}

/// Whether a line has anything but comments.
pub(crate) fn has_code(line: &str, syntax: Syntax, in_comment: &mut bool) -> bool {
    strip_comments(line, syntax, in_comment).iter().any(|piece| !piece.trim().is_empty())
}

/// Splits at the commas that are outside brackets and quotes, and trims the parts.
pub fn split_operands(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth, mut in_string, mut escaped) = (Vec::new(), 0, 0u32, false, false);
    for (index, c) in text.char_indices() {
        match c {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            '"' => in_string = !in_string,
            _ if in_string => {}
            '\'' => escaped = text.as_bytes().get(index + 2) == Some(&b'\''),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            ',' if depth == 0 => {
                parts.push(text[start..index].trim());
                start = index + 1;
            }
            _ => {}
        }
    }
    if !text.trim().is_empty() {
        parts.push(text[start..].trim());
    }
    parts
}
