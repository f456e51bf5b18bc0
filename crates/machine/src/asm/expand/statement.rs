//! The parts of a statement.

use crate::asm::listing::{split_label, split_name};

/// The directives that decide which statements there are, other than `.if` and its kin.
const LANGUAGE: [&str; 18] = [
    ".macro",
    ".endm",
    ".endmacro",
    ".exitm",
    ".purgem",
    ".altmacro",
    ".noaltmacro",
    ".rept",
    ".rep",
    ".irp",
    ".irpc",
    ".endr",
    ".else",
    ".elseif",
    ".endif",
    ".include",
    ".end",
    ".unreq",
];

/// Whether a word in lower case is a directive that decides which statements there are.
pub fn is_language_directive(word: &str) -> bool {
    word.starts_with('.') && (word.starts_with(".if") || LANGUAGE.contains(&word))
}

pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.' | '$')
}

/// Splits off the characters of a name, of which there may be none.
pub fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_name_char(c)).unwrap_or(text.len()))
}

pub fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}

pub struct Statement<'a> {
    pub labels: Vec<&'a str>,
    /// All that follows the labels.
    pub text: &'a str,
    /// The mnemonic, directive or macro, in lower case.
    pub word: String,
    pub rest: &'a str,
}

impl<'a> Statement<'a> {
    pub fn parse(text: &'a str) -> Self {
        let (mut labels, mut text) = (Vec::new(), text.trim());
        while let Some((_, rest)) = split_label(text) {
            labels.push(text[..text.len() - rest.len() - 1].trim_end());
            text = rest.trim_start();
        }
        let (word, rest) = split_word(text);
        Self { labels, text, word: word.to_ascii_lowercase(), rest: rest.trim_start() }
    }

    /// The first word as it is written.
    pub fn name(&self) -> &'a str {
        &self.text[..self.word.len()]
    }

    /// The directive, name and value of `.set name, value` and its kin, or of `name = value`.
    pub fn assignment(&self) -> Option<(&str, &'a str, &'a str)> {
        if matches!(self.word.as_str(), ".set" | ".equ" | ".equiv" | ".eqv") {
            let (name, rest) = split_name(self.rest)?;
            return Some((&self.word, name, rest.trim_start().strip_prefix(',')?.trim()));
        }
        let value = self.rest.strip_prefix('=').filter(|_| !self.word.is_empty())?;
        let (directive, value) = value.strip_prefix('=').map_or((".set", value), |value| (".eqv", value));
        Some((directive, self.name(), value.trim()))
    }

    /// The directive and register of `name .req register`, `.dn` or `.qn`.
    pub fn alias(&self) -> Option<(&'a str, &'a str)> {
        let (directive, register) = split_word(self.rest);
        (directive.starts_with('.') && is_among(directive, ".req .dn .qn")).then(|| (directive, register.trim()))
    }
}
