//! Asm text, divided by function.
//!
//! In llc's output for a whole module, a case assembles only the functions and data that it can reach. The rest then
//! costs it no time, and its problems take nothing down.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use lanestep_ir::{FunctionId, Module};
use lanestep_machine::{SourceLine, asm::expand::Expanded, disassembly::Disassembly};
use lanestep_target::Target;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tables::{Names, introduces_data, is_data};
use crate::document::{Contents, clean};

/// What llc puts between two functions for their sake alone. Any other label there is for everyone. So is
/// a jump table, which names its function's blocks, and must not come along with the next function.
const PRIVATE_LABELS: [&str; 3] = [".Lfunc_", ".LCPI", ".Ltmp"];
/// Cases run target by target, so few texts are in use at once.
const TEXTS_KEPT: usize = 4;

#[derive(Default)]
pub(crate) struct AsmText {
    pub whole: String,
    /// If the text is one, it is not divided here.
    pub disassembly: Option<Disassembly>,
    /// What is divided and assembled in place of `whole`, unless that is known to be plain.
    pub expanded: Option<Expanded>,
    shared: Vec<Part>,
    /// Each function's body, and the directives on either side of it.
    own: FxHashMap<FunctionId, Vec<Part>>,
    /// Labelled data outside the functions, by its first byte.
    tables: FxHashMap<usize, Part>,
    /// The tables, and the aliases that lead to them.
    names: Names,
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
    /// A text that may be a listing, or use the assembler's language.
    pub fn expand(whole: String, document: &Contents, target: &Target) -> Self {
        if let Some(disassembly) = super::listed::read(&whole) {
            return Self { whole, disassembly: Some(disassembly), ..Self::default() };
        }
        let mut expanded = document.includes.expand(&whole, target);
        let mut text = Self::new(std::mem::take(&mut expanded.text), &document.module);
        expanded.text = std::mem::replace(&mut text.whole, whole);
        Self { expanded: Some(expanded), ..text }
    }

    /// The text whose lines statements and diagnostics count.
    pub fn code(&self) -> &str {
        self.expanded.as_ref().map_or(&self.whole, |expanded| &expanded.text)
    }

    /// Plain asm.
    pub fn new(whole: String, module: &Module) -> Self {
        let mut text = Self::default();
        let (mut here, mut gap_start) = (Place(1, 0), Place(1, 0));
        // The function before the gap, while the gap holds nothing for others; and the one that is open.
        let (mut previous, mut open) = (None, None);
        for line in whole.split_inclusive('\n') {
            let label = label_of(line);
            if let Some(function) = label.and_then(|label| function_of(label, module)) {
                previous.take_if(|_| open.is_some());
                open = Some((function, here));
            } else if let Some((function, start)) = open.take_if(|_| ends_function(line)) {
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
        // Other compilers reach one table from the address of another.
        if !text.own.is_empty() {
            std::mem::take(&mut text.shared).into_iter().for_each(|part| text.share_all_but_tables(&whole, &part));
            text.shared.retain(|part| !part.bytes.is_empty());
        }
        Self { whole, ..text }
    }

    fn share_all_but_tables(&mut self, whole: &str, part: &Part) {
        let mut here = Place(part.first_line, part.bytes.start);
        let (mut shared_from, mut table_from, mut labels, mut has_data) = (here, here, Vec::new(), false);
        let mut is_introduced = false;
        for line in whole[part.bytes.clone()].split_inclusive('\n').chain([".end"]) {
            let label = label_of(line).filter(|label| is_for_everyone(label));
            let is_blank = line.trim().is_empty() || line.trim_start().starts_with([';', '@', '/']);
            let is_size = line.split_whitespace().next() == Some(".size");
            let goes_on = is_blank || is_data(line) || if has_data { is_size } else { label.is_some() };
            if !goes_on && has_data {
                let table = table_from.to(here);
                labels.iter().for_each(|label: &&str| self.names.define(label, table.bytes.clone()));
                self.tables.insert(table.bytes.start, table);
                self.shared.push(std::mem::replace(&mut shared_from, here).to(table_from));
            }
            if !goes_on {
                (labels, has_data) = (Vec::new(), false);
            }
            if labels.is_empty() && !is_introduced {
                table_from = here;
            }
            is_introduced = introduces_data(line);
            labels.extend(label);
            has_data |= !labels.is_empty() && is_data(line);
            let next = Place(here.0 + 1, here.1 + line.len());
            if let Some(alias) = alias_of(line) {
                self.names.define(alias, here.1..next.1);
            }
            here = next;
        }
        self.shared.push(Part { first_line: shared_from.0, bytes: shared_from.1..part.bytes.end });
    }

    fn add(&mut self, owner: FunctionId, part: Part) {
        self.own.entry(owner).or_default().push(part);
    }

    /// Whether it has llc's marks around the functions of the module.
    pub fn is_divided(&self) -> bool {
        !self.own.is_empty()
    }

    /// `functions`, and those that their asm names though their IR does not, as when only the IR has inlined one.
    pub fn with_callees(&self, functions: &[FunctionId], module: &Module) -> Vec<FunctionId> {
        let (mut all, mut seen, mut next) = (functions.to_vec(), FxHashSet::from_iter(functions.iter().copied()), 0);
        while let Some(function) = all.get(next) {
            let parts = self.own.get(function).into_iter().flatten();
            let lines = parts.flat_map(|part| self.code()[part.bytes.clone()].lines()).map(str::trim_start);
            let calls = lines.filter(|line| line.starts_with('b') || line.contains("@rel32@lo"));
            let callees = calls.filter_map(|line| line.split(['@', ';', '/']).next()?.split_whitespace().next_back());
            all.extend(callees.filter_map(|name| function_of(name, module)).filter(|callee| seen.insert(*callee)));
            next += 1;
        }
        all
    }

    /// The lines to assemble.
    pub fn lines(&self, reachable: &[FunctionId]) -> Vec<SourceLine> {
        let own = reachable.iter().filter_map(|function| self.own.get(function)).flatten();
        let mut parts: Vec<&Part> = own.collect();
        // Code that belongs to no function of the module, such as an outlined one, may name a table too.
        let code = self.shared.iter().filter(|part| has_code(&self.code()[part.bytes.clone()]));
        let roots = parts.iter().copied().chain(code).map(|part| part.bytes.clone()).collect();
        parts.extend(self.names.reached(self.code(), roots).iter().filter_map(|bytes| self.tables.get(&bytes.start)));
        parts.extend(&self.shared);
        parts.sort_by_key(|part| (part.bytes.start, part.bytes.end));
        parts.dedup();
        let lines = parts.into_iter().flat_map(|part| self.code()[part.bytes.clone()].lines().zip(part.first_line..));
        lines
            .filter(|(text, _)| !text.is_empty())
            .map(|(text, number)| SourceLine { number, text: text.into() })
            .collect()
    }
}

fn label_of(line: &str) -> Option<&str> {
    line.split_once(':').map(|(label, _)| label).filter(|label| !label.starts_with([' ', '\t']))
}

/// Mach-O puts an underscore before every name.
fn function_of(label: &str, module: &Module) -> Option<FunctionId> {
    let label = label.trim_matches('"');
    module.find_function(label).or_else(|| module.find_function(label.strip_prefix('_')?))
}

/// For Mach-O, llc ends a function with a comment alone.
fn ends_function(line: &str) -> bool {
    line.starts_with(".Lfunc_end") || matches!(line.trim(), "@ -- End function" | "; -- End function")
}

/// The name that `.set name, value` or `name = value` defines.
fn alias_of(line: &str) -> Option<&str> {
    let set = line.trim_start().strip_prefix(".set").and_then(|rest| rest.split_once(','));
    set.or_else(|| line.split_once(" = ")).map(|(name, _)| name.trim())
}

fn has_code(text: &str) -> bool {
    text.lines().any(|line| label_of(line).is_none() && line.trim_start().starts_with(char::is_alphabetic))
}

fn is_for_everyone(label: &str) -> bool {
    !label.starts_with([';', '@', '/']) && !PRIVATE_LABELS.iter().any(|prefix| label.starts_with(prefix))
}

/// The texts that a document's cases were last given, so that each is divided once.
#[derive(Default)]
pub(crate) struct RecentTexts(Mutex<Vec<Recent>>);

struct Recent {
    given: Arc<str>,
    target: Target,
    text: Arc<AsmText>,
}

impl Recent {
    fn serves(&self, given: &Arc<str>, target: &Target) -> bool {
        let depends_on_cpu = self.text.expanded.as_ref().is_some_and(|expanded| expanded.depends_on_cpu);
        let is_for_target = if depends_on_cpu { self.target == *target } else { self.target.triple == target.triple };
        is_for_target && (Arc::ptr_eq(&self.given, given) || self.given == *given)
    }
}

impl RecentTexts {
    pub fn divide(&self, given: &Arc<str>, document: &Contents, target: &Target) -> Arc<AsmText> {
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = recent.iter().find(|known| known.serves(given, target)) {
            return Arc::clone(&known.text);
        }
        let text = Arc::new(AsmText::expand(clean(given), document, target));
        recent.truncate(TEXTS_KEPT - 1);
        recent.insert(0, Recent { given: Arc::clone(given), target: target.clone(), text: Arc::clone(&text) });
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_gets_no_line_of_a_global_that_it_does_not_name() {
        let module = lanestep_ir::parse("define void @f() {\n  ret void\n}");
        let global = |name: &str| {
            format!("\t.type {name},%object\n\t.globl {name}\n\t.p2align 2\n{name}:\n\t.long 1\n\t.size {name}, 4\n")
        };
        let code = "f:\n\tldr r0, =b\n\tbx lr\n.Lfunc_end0:\n\t.data\n";
        let text = AsmText::new([code.to_owned(), global("a"), global("b"), global("c")].concat(), &module);
        let lines = text.lines(&[FunctionId(0)]).into_iter().map(|line| format!("{}\n", line.text));
        assert_eq!(String::from_iter(lines), code.to_owned() + &global("b"));
    }
}
