//! Puts a listing in order of address, divides it at its symbols, and tells its data from its code.
//!
//! gdb, and objdump on a stripped file, print literal pools and jump tables as if they were instructions. Those are
//! known by the instructions that read them.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Disassembly, Entry, Linking, Part, Reference, Table};

const LONGEST_TABLE: u64 = 4096;

impl Disassembly {
    pub(super) fn survey(&mut self) {
        self.sort();
        self.divide();
        let mut targets: FxHashSet<u64> = self.symbols.iter().map(|symbol| symbol.address).collect();
        let (mut pointed_at, mut open_parts) = (FxHashSet::default(), FxHashSet::default());
        for index in 0..self.entries.len() {
            let entry = &self.entries[index];
            if !entry.is_code() {
                continue;
            }
            match self.reference(entry) {
                Some(Reference::Literal(address, size)) => self.mark_data(address..address.saturating_add(size)),
                Some(Reference::Address(address)) => _ = pointed_at.insert(address),
                Some(reference) => _ = targets.insert(reference.address()),
                None if self.rules.is_computed_jump(entry) => {
                    match self.rules.table(&self.entries[..=index]).and_then(|table| self.read_table(index, table)) {
                        Some(cases) => targets.extend(cases),
                        None => _ = open_parts.insert(self.part_of(index)),
                    }
                }
                None => {}
            }
        }
        for part in 0..self.parts.len() {
            self.mark_dead(part, &targets, &pointed_at, open_parts.contains(&part));
        }
    }

    /// A debugger's session may show the same line twice, or lines in the order of the source.
    fn sort(&mut self) {
        let bits = self.rules.facts().address_bits;
        if self.entries.iter().any(|entry| entry.address.unbounded_shr(bits) != 0) {
            let doubt = format!("an address has more than {bits} bits");
            self.entries.iter_mut().for_each(|entry| entry.doubt = Some(doubt.clone()));
        }
        self.entries.sort_by_key(|entry| entry.address);
        self.entries.dedup_by(|later, first| {
            if later.address != first.address {
                return false;
            }
            if later.is_code() && first.is_code() && later.text != first.text {
                first.doubt = Some(format!("line {} has another instruction at this address", later.line));
            }
            if first.bytes.len() < later.bytes.len() {
                first.bytes = std::mem::take(&mut later.bytes);
            }
            true
        });
        let mut symbols = std::mem::take(&mut self.symbols);
        symbols.retain(|it| !self.sections[it.section].is_code || self.entry_at(it.address).is_some());
        symbols.sort_by_key(|symbol| symbol.address);
        let mut seen = FxHashSet::default();
        symbols.retain(|symbol| seen.insert((symbol.address, symbol.name.clone())));
        for (index, symbol) in symbols.iter().enumerate() {
            self.symbols_by_name.entry(symbol.name.clone()).or_default().push(index);
        }
        self.symbols = symbols;
    }

    pub fn symbols_at(&self, address: u64) -> Range<usize> {
        self.symbols.partition_point(|it| it.address < address)
            ..self.symbols.partition_point(|it| it.address <= address)
    }

    fn divide(&mut self) {
        for (index, entry) in self.entries.iter().enumerate() {
            let symbols = self.symbols_at(entry.address);
            match self.parts.last_mut() {
                Some(part) if symbols.is_empty() && self.entries[index - 1].section == entry.section => {
                    part.entries.end += 1
                }
                _ => self.parts.push(Part { entries: index..index + 1, symbols }),
            }
        }
    }

    fn mark_data(&mut self, addresses: Range<u64>) {
        let first = self.entries.partition_point(|entry| entry.address < addresses.start);
        let inside = self.entries[first..].iter_mut().take_while(|entry| entry.address < addresses.end);
        inside.for_each(|entry| entry.text.clear());
    }

    /// The places that a table leads to. It ends where the first of them starts.
    fn read_table(&mut self, jump: usize, table: Table) -> Option<Vec<u64>> {
        let (start, size) = match table {
            Table::Offsets { start, size } => (start, size),
            Table::Addresses { start } => (start, 4),
        };
        let (part, section) =
            (self.parts[self.part_of(jump)].entries.clone(), &self.sections[self.entries[jump].section]);
        let (slide, is_relocated) = (section.slide, section.linking == Linking::Relocated);
        let code = self.entries[part.start].address..=self.entries[part.end - 1].address;
        let (mut cases, mut end, mut limit) = (Vec::new(), start, start.saturating_add(LONGEST_TABLE));
        while end.saturating_add(size) <= limit
            && let Some(value) = self.number(end, size)
        {
            let case = match table {
                Table::Offsets { .. } => start.wrapping_add(2 * value),
                Table::Addresses { .. } => value.wrapping_add(slide) & !1,
            };
            if !code.contains(&case) || (start..=end).contains(&case) {
                break;
            }
            cases.push(case);
            limit = if case > end { limit.min(case) } else { limit };
            end += size;
        }
        if cases.is_empty() {
            self.entries[jump].doubt = Some("the listing does not give the bytes of this jump's table".to_owned());
            return None;
        }
        self.mark_data(start..end);
        if size == 4 && slide != 0 && !is_relocated {
            for (address, case) in (start..end).step_by(4).zip(&cases) {
                let (line, addend) = (self.entries[jump].line, *case as i64);
                self.relocations.insert(
                    address,
                    super::Relocation { line, kind: super::relocate::MOVED.to_owned(), symbol: String::new(), addend },
                );
            }
        }
        Some(cases)
    }

    /// Finds the lines that nothing falls or branches into. Padding among them is no code, and nor is what follows an
    /// address that is taken, unless the part `is_open` to jumps that cannot be followed.
    fn mark_dead(&mut self, part: usize, targets: &FxHashSet<u64>, pointed_at: &FxHashSet<u64>, is_open: bool) {
        let (mut is_dead, mut is_data) = (false, false);
        for index in self.parts[part].entries.clone() {
            let entry: &Entry = &self.entries[index];
            if targets.contains(&entry.address) {
                (is_dead, is_data) = (false, false);
            }
            is_data |= is_dead && !is_open && pointed_at.contains(&entry.address);
            let is_padding = self.rules.is_padding(entry);
            let ends = !self.falls_through(entry);
            let entry = &mut self.entries[index];
            entry.is_dead = is_dead;
            if is_data || is_dead && is_padding && !(is_open && self.rules.facts().may_jump_to_padding) {
                entry.text.clear();
            }
            is_dead |= ends;
        }
    }
}
