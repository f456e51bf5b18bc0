//! Finds the FileCheck directive on a line.

use crate::options::CheckOptions;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Plain,
    Next,
    Same,
    Not,
    Dag,
    Label,
    Empty,
    Count(u32),
    /// A spelling that FileCheck rejects, such as `-NEXT-NOT`, `_NEXT` or `-COUNT-0`.
    Malformed,
}

const SUFFIXES: [(&str, Kind); 6] = [
    ("NEXT", Kind::Next),
    ("SAME", Kind::Same),
    ("NOT", Kind::Not),
    ("DAG", Kind::Dag),
    ("LABEL", Kind::Label),
    ("EMPTY", Kind::Empty),
];

#[derive(Clone, Debug)]
pub(crate) struct Directive {
    pub line: u32,
    pub kind: Kind,
    /// Marked `{LITERAL}`: braces and brackets are plain text.
    pub literal: bool,
    /// Everything after the colon.
    pub text: String,
    /// How many bytes of the line come before `text`.
    pub offset: usize,
}

pub(crate) fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}

/// The first directive on the line under one of the prefixes, unless a comment prefix comes before it.
pub(crate) fn find(number: u32, line: &str, options: &CheckOptions) -> Option<Directive> {
    for (colon, _) in line.match_indices(':') {
        let before = &line[..colon];
        let (before, literal) = before.strip_suffix("{LITERAL}").map_or((before, false), |before| (before, true));
        let word = &before[before.trim_end_matches(is_word_part).len()..];
        if options.comment_prefixes.iter().any(|prefix| prefix == word) {
            return None;
        }
        let suffix =
            options.prefixes.iter().filter_map(|prefix| word.strip_prefix(prefix.as_str())).min_by_key(|s| s.len());
        if let Some(kind) = suffix.and_then(kind) {
            return Some(Directive {
                line: number,
                kind,
                literal,
                text: line[colon + 1..].to_owned(),
                offset: colon + 1,
            });
        }
    }
    None
}

fn kind(suffix: &str) -> Option<Kind> {
    let named = |name: &str| SUFFIXES.iter().find(|(known, _)| *known == name).map(|&(_, kind)| kind);
    if suffix.is_empty() {
        return Some(Kind::Plain);
    }
    if let Some(misspelled) = suffix.strip_prefix('_') {
        return named(misspelled).map(|_| Kind::Malformed);
    }
    let name = suffix.strip_prefix('-')?;
    if let Some(count) = name.strip_prefix("COUNT-") {
        return Some(count.parse().ok().filter(|&count| count > 0).map_or(Kind::Malformed, Kind::Count));
    }
    let negated = name.strip_prefix("NOT-").or(name.strip_suffix("-NOT"));
    named(name).or_else(|| negated.and_then(named).map(|_| Kind::Malformed))
}

/// Splits a line that looks like `; GFX9-NEXT: text` into its prefix and text, when the prefixes are not known.
pub fn split_check_line(line: &str) -> Option<(&str, &str)> {
    let comment = line.trim_start().strip_prefix([';', '#', '@', '/'])?.trim_start_matches([';', '/']).trim_start();
    let (word, text) = comment.split_at(comment.find(|c| !is_word_part(c))?);
    let text = text.strip_prefix(':')?;
    let suffix = SUFFIXES.iter().find_map(|(name, _)| word.strip_suffix(name)?.strip_suffix('-'));
    let prefix = suffix.or(word.split_once("-COUNT-").map(|(prefix, _)| prefix));
    let shouts = word.starts_with(|c: char| c.is_ascii_uppercase()) && !word.contains(|c: char| c.is_ascii_lowercase());
    let prefix = prefix.or(shouts.then_some(word)).filter(|prefix| !prefix.is_empty())?;
    let remarks =
        ["RUN", "COM", "NOTE", "TODO", "FIXME", "XXX", "XFAIL", "XUN", "REQUIRES", "UNSUPPORTED", "DEFINE", "REDEFINE"];
    (!remarks.contains(&prefix)).then_some((prefix, text))
}
