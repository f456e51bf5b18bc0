//! Finds the data that llc prints between and after functions, and which of it some asm refers to.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

const DATA: [&str; 17] = [
    ".byte", ".short", ".hword", ".2byte", ".long", ".word", ".int", ".4byte", ".quad", ".8byte", ".xword", ".float",
    ".double", ".ascii", ".asciz", ".zero", ".space",
];

/// Whether a line holds data.
pub(super) fn is_data(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| DATA.contains(&word))
}

/// Whether a line is one of those that llc puts before a global's label, and that mean nothing without it.
pub(super) fn introduces_data(line: &str) -> bool {
    match line.split_whitespace().next() {
        Some(".type") => line.contains("%object") || line.contains("@object"),
        word => matches!(word, Some(".globl" | ".hidden" | ".protected" | ".p2align")),
    }
}

/// What each name of the asm stands for: bytes of the text, which may hold further names.
#[derive(Default)]
pub(super) struct Names(FxHashMap<String, Vec<Range<usize>>>);

impl Names {
    pub fn define(&mut self, name: &str, bytes: Range<usize>) {
        self.0.entry(stem(name).to_owned()).or_default().push(bytes);
    }

    /// Everything that these bytes of the text name, directly or not.
    pub fn reached(&self, text: &str, mut pending: Vec<Range<usize>>) -> Vec<Range<usize>> {
        let (mut seen, mut reached) = (FxHashSet::default(), Vec::new());
        while let Some(bytes) = pending.pop().filter(|_| !self.0.is_empty()) {
            let text = &text[bytes];
            let words = text.split(|c: char| !(c.is_alphanumeric() || "_.$".contains(c)));
            let quoted = text.lines().flat_map(|line| line.split('"').skip(1).step_by(2));
            for (name, definitions) in words.chain(quoted).filter_map(|word| self.0.get_key_value(stem(word))) {
                if seen.insert(name) {
                    pending.extend_from_slice(definitions);
                    reached.extend_from_slice(definitions);
                }
            }
        }
        reached
    }
}

/// What all of llc's spellings of a symbol share, as `.Lg`, `_g`, `g$local` and `L_g$non_lazy_ptr` do. Two symbols with
/// one stem only keep each other's data.
fn stem(name: &str) -> &str {
    let name = name.trim_matches('"').trim_start_matches(['.', 'L', 'l', '_']);
    name.split('$').next().unwrap_or(name)
}
