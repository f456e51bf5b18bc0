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
    let is_only_named = entry.note.as_ref().is_some_and(|note| note.address.is_none());
    let has_operand = !is_only_named || entry.text.contains('#') || entry.text.contains("0x");
    if has_operand { entry.with_last_operand(target) } else { format!("{} {target}", entry.text) }
}

/// GNU objdump writes a branch's target with neither `0x` nor `#`.
pub fn is_from_gnu_objdump(branch: &Entry) -> bool {
    !branch.operands().last().is_some_and(|target| target.starts_with('#') || target.starts_with("0x"))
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

    /// Whether a branch has a relocation that the listing does not show, but whose symbol its note names. One that
    /// `is_long` can leave its section. One that `has_placeholder` is encoded as an assembler leaves it for the linker.
    ///
    /// # Errors
    /// If it may have one, and the note does not tell.
    pub fn awaits_linker(
        &self,
        entry: &Entry,
        target: u64,
        is_call: bool,
        is_long: bool,
        has_placeholder: bool,
    ) -> Result<bool, Diagnostic> {
        let (listing, section) = (self.listing, &self.listing.sections[entry.section]);
        let may_await = section.linking == Linking::Unlinked && is_long;
        if !is_from_gnu_objdump(entry) {
            return refuse_branch_to_itself(entry, target, is_call, may_await).map(|()| false);
        }
        let is_placeholder = has_placeholder && (is_call || target != entry.address);
        let (Some(note), true) = (&entry.note, may_await || is_placeholder) else {
            return if is_placeholder { Err(unrelocated("where this goes")) } else { Ok(false) };
        };
        let is_at_start = target == section.slide && (is_placeholder || entry.bytes.is_empty());
        let is_named_here = listing.is_in_named_part(target);
        match self.symbol(&note.name, entry.section) {
            // For a place in another section, it gives the name of whatever starts this one.
            Some(symbol) if symbol.section == entry.section && is_at_start && self.has_siblings(section) => {
                Err(unrelocated("where this goes"))
            }
            Some(symbol) => Ok(symbol.section != entry.section),
            None if is_placeholder || is_named_here || is_at_start && is_call => Ok(true),
            None if is_at_start => Err(unrelocated("where this goes")),
            None => Ok(false),
        }
    }

    fn has_siblings(&self, section: &Section) -> bool {
        let is_alike = |other: &&Section| other.is_code && other.file == section.file && !other.span.is_empty();
        self.listing.sections.iter().filter(is_alike).nth(1).is_some()
    }

    /// Why a load cannot be run whose literal is not among the listing's bytes.
    pub fn lost_literal(&self, entry: &Entry, address: u64) -> Diagnostic {
        if self.linking(entry) == Linking::Unlinked && self.listing.entry_around(address).is_none() {
            return unrelocated("this literal, or the listing has lost it");
        }
        let listed = address.wrapping_sub(self.listing.sections[entry.section].slide);
        let detail = format!("it does not give the bytes at {listed:#x}; in gdb, use `disassemble /r`");
        Diagnostic::unsupported(0, "the listing is not whole").with_detail(detail)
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
                    let text = format!("\t{} {value}", listing.rules.word_directive(relocation));
                    self.linked.lines.push(SourceLine { number: relocation.line, text });
                }
                Err(_) => self.linked.placed.unknown.push(address..address.saturating_add(facts.widest_relocation)),
            }
        }
    }
}
