//! Picks one function and all that it reaches out of a listing, and writes them as asm.

use std::{collections::BTreeSet, ops::Range};

use super::sections::UNSEEN_ROOM;
use super::{Disassembly, Entry, Symbol, identifier, qualified_name};
use crate::asm::Placed;
use crate::{Diagnostic, SourceLine};

/// A label for address 0. With it a number is an address even to an assembler that would take it for a distance.
pub const ORIGIN: &str = ".Llisted";

const MOST_SLOTS: usize = 1 << 16;

/// What the IR beside a listing says about its names. Each function takes a name as the listing spells it.
pub struct Surroundings<'a> {
    /// The IR's own spelling, where that differs.
    pub rename: &'a dyn Fn(&str) -> Option<String>,
    /// Whether a call to it is an event, so that its code is to be left out.
    pub is_outside: &'a dyn Fn(&str) -> bool,
    pub target: &'a lanestep_target::Target,
}

/// Part of a listing, as asm.
#[derive(Default)]
pub struct Linked {
    /// Each has the number of the line that it comes from.
    pub lines: Vec<SourceLine>,
    pub placed: Placed,
    /// What relocations name as data, and the listing does not define.
    pub externals: BTreeSet<String>,
    /// Whether any data is reached by its address or its section, and not by its name.
    pub has_unnamed_data: bool,
    /// The functions whose addresses are written as numbers.
    pub numbered_functions: BTreeSet<String>,
}

/// Writes the parts of a listing that have been reached, and follows what they refer to.
pub struct Linker<'a> {
    pub listing: &'a Disassembly,
    pub surroundings: &'a Surroundings<'a>,
    pub linked: Linked,
    reached_parts: BTreeSet<usize>,
    reached_sections: BTreeSet<usize>,
    waiting: Vec<usize>,
    /// The addresses whose data has yet to be relocated.
    relocated: Vec<Range<u64>>,
    /// The addresses that have been given a label.
    named: BTreeSet<u64>,
    /// Each line of asm, by the address that it belongs before or at.
    written: Vec<(u64, SourceLine)>,
}

impl Disassembly {
    /// The function called `name` or, if that is empty, the first. `None` if there is no such function.
    pub fn link(&self, name: &str, surroundings: &Surroundings<'_>) -> Option<Linked> {
        let (reached_parts, reached_sections, waiting, written, relocated, named) = Default::default();
        let linked = Linked::default();
        let mut linker = Linker {
            listing: self,
            surroundings,
            linked,
            reached_parts,
            reached_sections,
            waiting,
            written,
            relocated,
            named,
        };
        let root = linker.root(name)?;
        let entries = &self.entries[self.parts[root].entries.clone()];
        linker.linked.placed.entry = entries.iter().find(|entry| entry.is_code()).map(|entry| entry.address);
        linker.reach_part(root);
        // Linked code may get to any data, by ways that cannot be followed.
        (0..self.sections.len())
            .filter(|&it| self.sections[it].linking.is_final())
            .for_each(|it| linker.reach_section(it));
        while let Some(part) = linker.waiting.pop() {
            linker.write_part(part);
        }
        Some(linker.finish())
    }
}

impl Linker<'_> {
    fn root(&self, name: &str) -> Option<usize> {
        let listing = self.listing;
        let code = || (0..listing.parts.len()).filter(|&part| listing.has_code(&listing.parts[part]));
        let symbols = |part: usize| listing.symbols[listing.parts[part].symbols.clone()].iter();
        let named = |test: &dyn Fn(&str) -> bool| code().find(|&part| symbols(part).any(|symbol| test(&symbol.name)));
        let rename = self.surroundings.rename;
        let is_anyones = code().count() == 1 && named(&|own| rename(own).is_some()).is_none();
        if name.is_empty() || is_anyones {
            return code().min_by_key(|&part| listing.entries[listing.parts[part].entries.start].line);
        }
        named(&|own| own == name || rename(own).is_some_and(|renamed| renamed == name))
            .or_else(|| named(&|own| rename(own).is_none() && qualified_name(own) == name))
    }

    /// How the asm spells a symbol that the listing may not define.
    pub fn spell(&self, name: &str) -> String {
        let name = name.split('@').next().unwrap_or(name);
        identifier(&(self.surroundings.rename)(name).unwrap_or_else(|| name.to_owned()))
    }

    /// Static symbols of several files may share a name. The first keeps it.
    pub fn label(&self, symbol: &Symbol) -> String {
        let first = self.listing.symbols_by_name.get(&symbol.name).map(|all| &self.listing.symbols[all[0]]);
        match first {
            Some(first) if first.address == symbol.address && !symbol.name.contains("@plt") => self.spell(&symbol.name),
            _ => format!("{}${:x}", identifier(&symbol.name), symbol.address),
        }
    }

    fn reach_part(&mut self, part: usize) {
        self.waiting.extend(self.reached_parts.insert(part).then_some(part));
    }

    /// Takes in the code or data at an address.
    pub fn reach(&mut self, address: u64) {
        let listing = self.listing;
        let holds = |section: &&super::Section| !section.is_code && section.span.contains(&address);
        match listing.entry_around(address).filter(|&index| listing.sections[listing.entries[index].section].is_code) {
            Some(index) => self.reach_part(listing.part_of(index)),
            None => listing.sections.iter().position(|it| holds(&it)).into_iter().for_each(|it| self.reach_section(it)),
        }
    }

    /// All of a section of data is taken, since code gets from one object's address to another's.
    pub fn reach_section(&mut self, index: usize) {
        let (listing, section) = (self.listing, &self.listing.sections[index]);
        if section.is_code || !self.reached_sections.insert(index) {
            return;
        }
        let (start, end) = (section.span.start, section.span.end.max(section.span.start));
        let room = start..end.saturating_add(if section.slide == 0 { 0 } else { UNSEEN_ROOM });
        if section.starts_as_zeros() {
            self.linked.placed.zeros.push(room.clone());
        }
        if section.is_writable() {
            self.linked.placed.writable.push(room.clone());
        }
        self.linked.placed.unlisted.push(room);
        let first = listing.entries.partition_point(|entry| entry.address < start);
        let entries = listing.entries[first..].iter().take_while(|entry| entry.address < end);
        let in_entries = entries.map(|entry| (entry.address, entry.bytes.clone()));
        let dumped = listing.contents.range(start..end).map(|(address, bytes)| (*address, bytes.clone()));
        self.linked.placed.bytes.extend(dumped.chain(in_entries));
        // The loader fills these slots in.
        let size = u64::from(listing.rules.facts().address_bits / 8);
        let count = if section.name.starts_with(".got") { MOST_SLOTS } else { 0 };
        let slots = (start..end).step_by(size as usize).take(count);
        let empty = slots.filter(|&slot| listing.number(slot, size) == Some(0));
        self.linked.placed.unknown.extend(empty.map(|slot| slot..slot + size));
        self.relocated.push(start..end);
    }

    fn write(&mut self, address: u64, number: u32, text: String) {
        self.written.push((address, SourceLine { number, text }));
    }

    fn write_part(&mut self, part: usize) {
        let (listing, range) = (self.listing, self.listing.parts[part].entries.clone());
        let entries = &listing.entries[range.clone()];
        for symbol in &listing.symbols[listing.parts[part].symbols.clone()] {
            match entries[0].is_code() {
                true => self.write(symbol.address, entries[0].line, format!("{}:", self.label(symbol))),
                false => self.linked.placed.labels.push((self.label(symbol), symbol.address)),
            }
        }
        let mut is_compact = None;
        for (index, entry) in range.clone().zip(entries) {
            if entry.is_code() {
                let changed = entry.is_compact.filter(|&state| is_compact.replace(state) != Some(state));
                if let Some((state, directives)) = changed.zip(listing.rules.facts().state_directives) {
                    self.write(entry.address, entry.line, directives[usize::from(state)].to_owned());
                }
                self.write_instruction(index, range.start);
                self.close_gap(index);
            }
            if !entry.is_code() || entry.is_dead {
                self.linked.placed.bytes.push((entry.address, entry.bytes.clone()));
            }
        }
        let next = listing.entries.get(range.end).map_or(u64::MAX, |next| next.address);
        let (start, last) = (entries[0].address, entries[entries.len() - 1].address);
        let span = start..next.min(last.saturating_add(UNSEEN_ROOM));
        let zeros = listing.contents.range(span.clone()).filter(|(at, _)| listing.entry_at(**at).is_none());
        self.linked.placed.bytes.extend(zeros.map(|(address, bytes)| (*address, bytes.clone())));
        self.linked.placed.unlisted.push(span.clone());
        self.relocated.push(span);
        while let Some(span) = self.relocated.pop() {
            self.relocate_data(span);
        }
    }

    fn write_instruction(&mut self, index: usize, first: usize) {
        let entry = &self.listing.entries[index];
        let is_mnemonic = entry.mnemonic().starts_with(char::is_alphabetic)
            && entry.mnemonic().chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '.');
        let text = match &entry.doubt {
            Some(doubt) => Err(Diagnostic::invalid(0, "the listing is not whole").with_detail(doubt)),
            None if !is_mnemonic || entry.text.contains(['<', '"', ';', '=', '\\']) || entry.text.contains("/*") => {
                let advice = "the disassembler could not read these bytes; tell it which CPU they are for";
                Err(Diagnostic::invalid(0, "no instruction").with_detail(advice))
            }
            None => self.listing.rules.resolve(self, first, index),
        };
        self.linked.placed.addresses.insert(entry.line, entry.address);
        match text {
            Ok(text) => self.write(entry.address, entry.line, format!("\t{text}")),
            Err(refusal) => self.refuse(entry.address, entry.line, refusal),
        }
    }

    fn refuse(&mut self, address: u64, line: u32, refusal: Diagnostic) {
        self.linked.placed.refusals.insert(address, refusal.at(line));
        self.write(address, line, format!("\t{}", self.listing.rules.facts().nop));
    }

    /// Keeps an instruction from falling into one that does not follow it in memory.
    fn close_gap(&mut self, index: usize) {
        let (listing, entry) = (self.listing, &self.listing.entries[index]);
        // A piece may end anywhere, as any bare asm may.
        let Some(next) = listing.entries.get(index + 1).filter(|_| listing.falls_through(entry)) else { return };
        let (step, longest) = (next.address - entry.address, listing.rules.facts().longest_instruction);
        let is_adjacent = if entry.bytes.is_empty() { step <= longest } else { step == entry.bytes.len() as u64 };
        let runs_on = !entry.is_dead && listing.rules.runs_on(entry);
        // Hand-written asm runs on through its labels.
        let (own_part, next_part) = (listing.part_of(index), listing.part_of(index + 1));
        if is_adjacent && next.is_code() && (own_part == next_part || !entry.is_dead) {
            self.reach_part(next_part);
        } else if runs_on {
            let detail = match is_adjacent {
                true => format!("this runs on into the data on line {}", next.line),
                false => format!(
                    "the next line is at {:#x}, and not right after this one",
                    next.address.wrapping_sub(listing.sections[next.section].slide)
                ),
            };
            self.refuse(
                entry.address + 1,
                entry.line,
                Diagnostic::invalid(0, "the listing is not whole").with_detail(detail),
            );
        } else {
            self.write(entry.address + 1, entry.line, format!("\t{}", listing.rules.facts().trap));
        }
    }

    /// Notes that code has made a number that may be the address of something.
    pub fn point_at(&mut self, address: u64, from: &Entry) {
        let section = &self.listing.sections[from.section];
        if !section.linking.is_final() && !self.listing.rules.facts().has_only_relative_addresses {
            return;
        }
        self.reach(address & !1);
        if self.listing.is_code_at(address & !1) {
            let symbols = &self.listing.symbols[self.listing.symbols_at(address & !1)];
            self.linked.numbered_functions.extend(symbols.iter().map(|symbol| symbol.name.clone()));
        } else {
            self.linked.has_unnamed_data = true;
            self.name_data(address);
            if address >> 24 == from.address >> 24 && address != 0 {
                self.linked.placed.unlisted.push(address..address.saturating_add(UNSEEN_ROOM));
            }
        }
    }

    /// A label lets the IR's string or table be found there.
    pub fn name_data(&mut self, address: u64) {
        if self.named.insert(address) {
            self.linked.placed.labels.push((format!(".Llisted.{address:x}"), address));
        }
    }

    fn finish(mut self) -> Linked {
        self.written.sort_by_key(|(address, _)| *address);
        self.linked.lines.extend(self.written.drain(..).map(|(_, line)| line));
        self.linked.lines.extend_from_slice(&self.listing.descriptors);
        let data = self.listing.symbols.iter().filter(|symbol| !self.listing.sections[symbol.section].is_code);
        let labels: Vec<_> = data.map(|symbol| (self.label(symbol), symbol.address)).collect();
        self.linked.placed.labels.extend(labels);
        self.linked.placed.labels.push((ORIGIN.to_owned(), 0));
        self.linked
    }
}
