//! Gives each operand that depends on an address its value, or says why the listing does not tell it.

use std::ops::Range;

use super::link::{Linker, ORIGIN};
use super::{Entry, Linking, Reference, Relocation, Section, Symbol};
use crate::{Diagnostic, SourceLine};

/// The kind of relocation that a jump table gets when its section is moved. The addend is the new address.
pub(super) const MOVED: &str = "moved";
pub fn unrelocated(what: &str) -> Diagnostic {
    let advice = format!("the linker has yet to fill in {what}; disassemble with `objdump -dr`, or link first");
    Diagnostic::unsupported(0, "unrelocated reference").with_detail(advice)
}

/// LLVM's disassembler and gdb show a branch that awaits the linker as going to itself.
///
/// # Errors
/// If this one does, and is a call or `may_await`.
pub fn refuse_branch_to_itself(entry: &Entry, target: u64, is_call: bool, may_await: bool) -> Result<(), Diagnostic> {
    let is_to_itself = target == entry.address || is_call && target == entry.address & !3;
    if is_to_itself && (is_call || may_await) { Err(unrelocated("where this goes")) } else { Ok(()) }
}

pub fn unmodelled(relocation: &Relocation) -> Diagnostic {
    Diagnostic::unsupported(0, format!("relocation {}", relocation.kind))
}

/// A branch with another target.
pub fn going_to(entry: &Entry, target: &str) -> String {
    let has_operand = entry.note.as_ref().is_none_or(|note| note.address.is_some()) || entry.text.contains('#');
    if has_operand { entry.with_last_operand(target) } else { format!("{} {target}", entry.text) }
}

impl<'a> Linker<'a> {
    /// The relocation of the entry at `index`.
    pub fn relocation(&self, index: usize) -> Option<&'a Relocation> {
        let (listing, entry) = (self.listing, &self.listing.entries[index]);
        let next = listing.entries.get(index + 1).map_or(u64::MAX, |next| next.address);
        let end = next.min(entry.address.saturating_add(listing.rules.facts().relocation_reach));
        listing.relocations.range(entry.address..end).next().map(|(_, relocation)| relocation)
    }

    pub fn linking(&self, entry: &Entry) -> Linking {
        self.listing.sections[entry.section].linking
    }

    /// The symbol of that name which is nearest to an entry: in its section, in its file, or anywhere.
    pub fn symbol(&self, name: &str, section: usize) -> Option<&'a Symbol> {
        let (listing, file) = (self.listing, self.listing.sections[section].file);
        let all = listing.symbols_by_name.get(name)?.iter().map(|&index| &listing.symbols[index]);
        all.take(64).min_by_key(|it| (it.section != section, listing.sections[it.section].file != file))
    }

    /// An expression for a symbol or a section of the listing, or for a symbol outside it.
    pub fn named(&mut self, name: &str, section: usize, offset: i64) -> String {
        let listing = self.listing;
        let file = listing.sections[section].file;
        let is_it = |other: &Section| other.file == file && other.name == name;
        let own = Some(section).filter(|&own| is_it(&listing.sections[own]));
        let of_section = own.or_else(|| name.starts_with('.').then(|| listing.sections.iter().position(is_it))?);
        if let Some(index) = of_section.filter(|&index| !listing.sections[index].span.is_empty()) {
            let address = listing.sections[index].slide.wrapping_add_signed(offset);
            self.reach_section(index);
            self.reach(address & !1);
            if !listing.sections[index].is_code {
                self.linked.has_unnamed_data = true;
                self.name_data(address);
            }
            return format!("{ORIGIN}{:+}", listing.sections[index].slide as i64);
        }
        match self.symbol(name, section).filter(|_| !(self.surroundings.is_outside)(name)) {
            Some(symbol) => {
                self.reach_section(symbol.section);
                self.reach(symbol.address);
                self.label(symbol)
            }
            None => self.spell(name),
        }
    }

    pub fn named_data(&mut self, name: &str, section: usize, offset: i64) -> String {
        let spelled = self.named(name, section, offset);
        if !spelled.starts_with(ORIGIN) && self.symbol(name, section).is_none() && name != "_GLOBAL_OFFSET_TABLE_" {
            self.linked.externals.insert(spelled.clone());
        }
        spelled
    }

    /// A branch or a call that has no relocation in the listing. `awaits_linker` is given the target and whether it is
    /// a call. It says if there is a relocation all the same, whose symbol the entry's note names.
    pub fn branch(
        &mut self,
        entry: &Entry,
        mut target: u64,
        awaits_linker: impl FnOnce(&Self, u64, bool) -> Result<bool, Diagnostic>,
    ) -> Result<String, Diagnostic> {
        let (listing, section) = (self.listing, &self.listing.sections[entry.section]);
        let (name, offset) = entry.note.as_ref().map_or(("", 0), |note| (note.name.as_str(), note.offset));
        let symbol = self.symbol(name, entry.section);
        if let (u64::MAX, Some(symbol)) = (target, symbol) {
            target = symbol.address.wrapping_add_signed(offset);
        }
        let is_call = matches!(listing.reference(entry), Some(Reference::Call(_)));
        let is_whole_symbol = !name.is_empty() && offset == 0 && !name.starts_with(['.', '$']);
        let goes_by_name = match awaits_linker(self, target, is_call)? {
            true if is_whole_symbol => true,
            true => return Err(unrelocated("where this goes")),
            false => is_whole_symbol && symbol.map_or(!listing.is_code_at(target), |symbol| symbol.address == target),
        };
        let listed = target.wrapping_sub(section.slide);
        let operand = if goes_by_name {
            self.named(name.split('@').next().unwrap_or(name), entry.section, 0)
        } else if listing.is_code_at(target) {
            self.reach(target);
            format!("{ORIGIN}+{target:#x}")
        } else if is_call && section.linking.is_final() && listing.entry_around(target).is_none() {
            format!("function_at_{listed:#x}")
        } else {
            let detail = format!("it has no instruction at {listed:#x}, where this goes");
            return Err(Diagnostic::unsupported(0, "the listing is not whole").with_detail(detail));
        };
        Ok(going_to(entry, &operand))
    }

    /// What the word at an address comes to.
    pub fn word(&mut self, address: u64, section: usize, relocation: &Relocation) -> Result<String, Diagnostic> {
        match relocation.kind.as_str() {
            MOVED => Ok(relocation.addend.to_string()),
            _ => self.listing.rules.relocated_word(self, address, section, relocation),
        }
    }

    /// Writes each relocated word among these addresses as a directive. One that cannot be is left unlisted.
    pub(super) fn relocate_data(&mut self, addresses: Range<u64>) {
        let (listing, facts) = (self.listing, self.listing.rules.facts());
        for (&address, relocation) in listing.relocations.range(addresses) {
            let before = listing.entries.partition_point(|entry| entry.address <= address).checked_sub(1);
            let Some(entry) = before.map(|index| &listing.entries[index]) else { continue };
            if entry.is_code() && address - entry.address < facts.relocation_reach {
                continue;
            }
            match self.word(address, entry.section, relocation) {
                Ok(value) if relocation.kind == MOVED => {
                    let bytes = super::line::number_bytes(value.parse().unwrap_or(0), 4, listing.big_endian);
                    self.linked.placed.bytes.push((address, bytes));
                }
                Ok(value) => {
                    self.linked.placed.addresses.insert(relocation.line, address);
                    self.linked.lines.push(SourceLine { number: relocation.line, text: format!("\t.word {value}") });
                }
                Err(_) => self.linked.placed.unknown.push(address..address.saturating_add(facts.widest_relocation)),
            }
        }
    }
}
