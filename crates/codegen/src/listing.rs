//! Asm text, and where each line of it comes from.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use crate::LineOrigin;
use crate::graph::Origin;

#[derive(Default)]
pub(crate) struct Listing {
    pub text: String,
    pub origins: Vec<Option<LineOrigin>>,
}

impl Listing {
    /// Appends lines laid out as llc does. Only instructions keep the `origin`.
    pub fn push(&mut self, lines: &str, origin: Origin, tab_after_mnemonic: bool) {
        for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let label = line.ends_with(':');
            let instruction = !label && !line.starts_with('.');
            self.text += if label { "" } else { "\t" };
            self.text += &line.replacen(' ', "\t", usize::from(instruction && tab_after_mnemonic));
            self.text.push('\n');
            self.origins.push(instruction.then_some(LineOrigin { ir_line: origin.line, rule: origin.rule }));
        }
    }

    /// Appends directives and labels.
    pub fn directives(&mut self, lines: &str) {
        self.push(lines, Origin::default(), false);
    }

    /// Appends a function's code, without the block labels that nothing branches to.
    pub fn body(&mut self, pieces: &[(String, Origin)], tab_after_mnemonic: bool) {
        let targets = branch_targets(pieces.iter().map(|(text, _)| text.as_str()));
        for (text, origin) in pieces {
            if !text.starts_with(".LBB") || targets.contains(text.trim_end_matches(':')) {
                self.push(text, *origin, tab_after_mnemonic);
            }
        }
    }

    pub fn append(&mut self, other: Listing) {
        self.text += &other.text;
        self.origins.extend(other.origins);
    }
}

/// The block labels that these instructions name.
pub(crate) fn branch_targets<'a>(texts: impl Iterator<Item = &'a str>) -> FxHashSet<&'a str> {
    texts.flat_map(str::split_whitespace).filter(|word| word.starts_with(".LBB")).collect()
}

/// An IR name as an asm symbol, quoted if it has to be.
pub(crate) fn symbol_name(name: &str) -> String {
    let name = name.trim_start_matches('\u{1}');
    let plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$');
    if name.bytes().all(|byte| byte.is_ascii_digit()) {
        return format!("__unnamed_{name}");
    } else if name.chars().all(plain) && !name.starts_with(|first: char| first.is_ascii_digit()) {
        return name.to_owned();
    }
    let mut quoted = String::from('"');
    for c in name.chars() {
        if c.is_control() || matches!(c, '"' | '\\' | ';') {
            _ = write!(quoted, "_{:x}", u32::from(c));
        } else {
            quoted.push(c);
        }
    }
    quoted + "\""
}

pub(crate) fn is_local(linkage: &str) -> bool {
    matches!(linkage, "internal" | "private")
}
