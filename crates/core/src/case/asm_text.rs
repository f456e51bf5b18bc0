//! Asm text, divided by function.
//!
//! In llc's output for a whole module, a case assembles only the functions that it can reach. The others then cost it
//! no time, and their problems take nothing down.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use lanestep_ir::{FunctionId, Module};
use lanestep_machine::SourceLine;
use rustc_hash::FxHashMap;

use crate::document::clean;

/// What llc puts between two functions for their sake alone. Any other label there is for everyone.
const PRIVATE_LABELS: [&str; 4] = [".Lfunc_", ".LCPI", ".LJTI", ".Ltmp"];
/// Cases run target by target, so few texts are in use at once.
const TEXTS_KEPT: usize = 4;

#[derive(Default)]
pub(crate) struct AsmText {
    pub whole: String,
    shared: Vec<Part>,
    /// Each function's body, and the directives on either side of it.
    own: FxHashMap<FunctionId, Vec<Part>>,
}

/// Whole lines.
#[derive(Clone, PartialEq, Eq)]
struct Part {
    first_line: u32,
    bytes: Range<usize>,
}

/// A line's number and the offset of its first byte.
#[derive(Clone, Copy)]
struct Place(u32, usize);

impl Place {
    fn to(self, end: Place) -> Part {
        Part { first_line: self.0, bytes: self.1..end.1 }
    }
}

impl AsmText {
    pub fn new(whole: String, module: &Module) -> Self {
        let mut text = Self::default();
        let (mut here, mut gap_start) = (Place(1, 0), Place(1, 0));
        // The function before the gap, while the gap holds nothing for others; and the one that is open.
        let (mut previous, mut open) = (None, None);
        for line in whole.split_inclusive('\n') {
            let label = line.split_once(':').map(|(label, _)| label).filter(|label| !label.starts_with([' ', '\t']));
            if let Some(function) = label.and_then(|label| module.find_function(label)) {
                previous.take_if(|_| open.is_some());
                open = Some((function, here));
            } else if let Some((function, start)) = open.take_if(|_| line.starts_with(".Lfunc_end")) {
                match previous.replace(function) {
                    Some(previous) => {
                        [previous, function].iter().for_each(|&owner| text.add(owner, gap_start.to(start)))
                    }
                    None => text.shared.push(gap_start.to(start)),
                }
                text.add(function, start.to(here));
                gap_start = here;
            } else if line.trim() == ".amdgpu_metadata" && open.is_none() {
                // It has a hundred lines for each kernel, and nothing reads it.
                text.shared.push(gap_start.to(here));
                (previous, gap_start) = (None, here);
            } else if line.trim() == ".end_amdgpu_metadata"
                && whole[gap_start.1..].trim_start().starts_with(".amdgpu_m")
            {
                (open, gap_start) = (None, here);
            } else if open.is_none() && label.is_some_and(is_for_everyone) {
                previous = None;
            }
            here = Place(here.0 + 1, here.1 + line.len());
        }
        text.shared.push(gap_start.to(here));
        Self { whole, ..text }
    }

    fn add(&mut self, owner: FunctionId, part: Part) {
        self.own.entry(owner).or_default().push(part);
    }

    /// The lines to assemble.
    pub fn lines(&self, reachable: &[FunctionId]) -> Vec<SourceLine> {
        let own = reachable.iter().filter_map(|function| self.own.get(function)).flatten();
        let mut parts: Vec<&Part> = own.chain(&self.shared).collect();
        parts.sort_by_key(|part| (part.bytes.start, part.bytes.end));
        parts.dedup();
        let lines = parts.into_iter().flat_map(|part| self.whole[part.bytes.clone()].lines().zip(part.first_line..));
        lines
            .filter(|(text, _)| !text.is_empty())
            .map(|(text, number)| SourceLine { number, text: text.into() })
            .collect()
    }
}

fn is_for_everyone(label: &str) -> bool {
    !label.starts_with([';', '@']) && !PRIVATE_LABELS.iter().any(|prefix| label.starts_with(prefix))
}

/// The texts that a document's cases were last given, so that each is divided once.
#[derive(Default)]
pub(crate) struct RecentTexts(Mutex<Vec<(Arc<str>, Arc<AsmText>)>>);

impl RecentTexts {
    pub fn divide(&self, given: &Arc<str>, module: &Module) -> Arc<AsmText> {
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, text)) = recent.iter().find(|(known, _)| Arc::ptr_eq(known, given) || known == given) {
            return Arc::clone(text);
        }
        let text = Arc::new(AsmText::new(clean(given), module));
        recent.truncate(TEXTS_KEPT - 1);
        recent.insert(0, (Arc::clone(given), Arc::clone(&text)));
        text
    }
}
