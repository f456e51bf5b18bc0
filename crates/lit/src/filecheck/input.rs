//! The asm as FileCheck sees it, and the way back to the text as it was given.

use std::ops::Range;

use super::Found;

pub(super) struct Input {
    pub text: Vec<u8>,
    /// For each byte of `text`, and for its end, the offset in the original.
    origins: Vec<usize>,
    newlines: Vec<usize>,
}

impl Input {
    pub fn new(asm: &str, strict_whitespace: bool) -> Self {
        let (text, origins) = if strict_whitespace { rewrite(asm, |_| false) } else { collapse_blanks(asm) };
        let newlines = text.match_indices('\n').map(|(at, _)| at).collect();
        Input { text: text.into_bytes(), origins, newlines }
    }

    /// The 1-based line that holds an offset.
    pub fn line(&self, at: usize) -> u32 {
        self.newlines.partition_point(|&newline| newline < at) as u32 + 1
    }

    pub fn locate(&self, range: &Range<usize>) -> Found {
        Found { line: self.line(range.start), bytes: self.origins[range.start]..self.origins[range.end] }
    }
}

/// Makes each run of blanks one space, and says where each byte came from. Web pages leave no-break spaces.
pub(super) fn collapse_blanks(text: &str) -> (String, Vec<usize>) {
    rewrite(text, |c| matches!(c, ' ' | '\t' | '\u{a0}'))
}

fn rewrite(original: &str, is_blank: fn(char) -> bool) -> (String, Vec<usize>) {
    let mut text = String::with_capacity(original.len());
    let mut origins = Vec::with_capacity(original.len() + 1);
    for (at, c) in original.char_indices() {
        if !(original[at..].starts_with("\r\n") || (is_blank(c) && text.ends_with(' '))) {
            text.push(if is_blank(c) { ' ' } else { c });
            origins.resize(text.len(), at);
        }
    }
    origins.push(original.len());
    (text, origins)
}
