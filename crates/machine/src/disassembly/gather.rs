//! Gathers the lines of a listing into sections, symbols, entries and relocations.

use rustc_hash::FxHashMap;

use super::line::{self, Code, Line};
use super::sections::File;
use super::style::Style;
use super::{Disassembly, Entry, ListingRules, Relocation, Section, Symbol};
use crate::{SourceLine, asm::constant};

/// The most zeros that `...` or a symbol's size stands for, in one place and in all.
const MOST_ZEROS: (u64, u64) = (1 << 20, 16 << 20);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Code,
    Contents,
    Table,
    Descriptor,
}

/// Until [`Gatherer::finish`], addresses are the listing's own.
struct Gatherer<'a> {
    listing: Disassembly,
    style: Style,
    sets: &'a [&'static dyn ListingRules],
    mode: Mode,
    files: Vec<File>,
    sections_by_name: FxHashMap<String, usize>,
    section: usize,
    /// The names that wait for the next entry.
    labels: Vec<String>,
    /// Whether `name:` is a label. Where symbols have angle brackets, it is a line of the source.
    has_plain_labels: bool,
    has_encodings: bool,
    /// Each with its section and address; where lines have no addresses, with the index of its entry.
    relocations: Vec<(usize, u64, Relocation)>,
    contents: Vec<(usize, u64, Vec<u8>)>,
    /// Where the zeros start that the last `...` stands for.
    zeros_from: Option<u64>,
    zeros: u64,
    strays: Vec<Stray>,
}

/// A line that reads as an instruction, and has no address.
struct Stray {
    line: u32,
    /// Its first letters.
    start: String,
    /// The entry after it.
    next: usize,
}

pub(super) fn gather(text: &str, style: Style, sets: &[&'static dyn ListingRules]) -> Disassembly {
    let names_symbols = |line: &str| match line::parse(line) {
        Line::Symbol { .. } => true,
        Line::Code(code) => code.within.is_some(),
        _ => false,
    };
    let mut gatherer = Gatherer {
        listing: Disassembly::new(sets[0]),
        style,
        sets,
        mode: Mode::Code,
        files: vec![File::default()],
        sections_by_name: FxHashMap::default(),
        section: 0,
        labels: Vec::new(),
        has_plain_labels: !text.lines().any(names_symbols),
        has_encodings: text.lines().any(|line| matches!(line::parse(line), Line::Code(code) if is_encoded(&code))),
        relocations: Vec::new(),
        contents: Vec::new(),
        zeros_from: None,
        zeros: 0,
        strays: Vec::new(),
    };
    gatherer.enter(".text");
    text.lines().zip(1..).for_each(|(text, number)| gatherer.add(text, number));
    gatherer.finish()
}

/// llvm-objdump shows the bytes of data even where it leaves out those of instructions.
fn is_encoded(code: &Code<'_>) -> bool {
    !code.encoding.is_empty() && !code.text.is_empty() && !code.text.starts_with('.')
}

impl Gatherer<'_> {
    fn add(&mut self, text: &str, number: u32) {
        if self.mode == Mode::Descriptor || text.trim_start().starts_with(".amdhsa_kernel ") {
            self.mode = if text.contains(".end_amdhsa_kernel") { Mode::Code } else { Mode::Descriptor };
            self.labels.clear();
            // The encoding has only a total of registers, so llvm-objdump says that none is reserved.
            let line = (!text.contains(".amdhsa_reserve_")).then(|| SourceLine { number, text: text.to_owned() });
            return self.listing.descriptors.extend(line);
        }
        if self.mode == Mode::Contents
            && let Some((address, bytes)) = line::contents_row(text)
        {
            return self.contents.push((self.section, address, bytes));
        }
        if self.mode == Mode::Table
            && let Some(row) = line::table_row(text)
        {
            return self.add_table_row(&row);
        }
        match line::parse(text) {
            Line::File { name, format } => {
                self.listing.big_endian = format.contains("-big");
                self.files.push(File { name: name.to_owned(), has_relocations: false });
                self.sections_by_name.clear();
                self.start(Mode::Code, ".text");
            }
            Line::Section(name) => self.start(Mode::Code, name),
            Line::Contents(name) => self.start(Mode::Contents, name),
            Line::SymbolTable => self.mode = Mode::Table,
            Line::Symbol { address, name } => self.add_symbol(address, name),
            Line::Zeros => self.zeros_from = self.zeros_from.or_else(|| self.end_of_last()),
            Line::Relocation(relocation) => self.add_relocation(&relocation, number),
            Line::Code(code) if self.is_labelled_source(&code, text) => self.add_other(code.text, number),
            Line::Code(code) => self.add_code(&code, number),
            Line::Other if self.mode == Mode::Code => self.add_other(text, number),
            Line::Other => {}
        }
    }

    /// Whether what seems to be an address is a label in the source that `-S` shows, such as `1:` or `bad:`.
    fn is_labelled_source(&self, code: &Code<'_>, line: &str) -> bool {
        let is_odd = code.address.is_some_and(|address| address % 2 == 1) && !code.text.starts_with('.');
        let is_next = self.end_of_last().is_none_or(|end| code.address == Some(end));
        !code.is_unmistakable
            && (self.has_encodings && !is_next
                || is_odd
                || line.trim_end().ends_with(';')
                || code.text.contains(['(', '=']))
    }

    fn start(&mut self, mode: Mode, section: &str) {
        (self.mode, self.zeros_from) = (mode, None);
        self.labels.clear();
        self.enter(section);
    }

    fn enter(&mut self, name: &str) {
        let sections = &mut self.listing.sections;
        self.section = *self.sections_by_name.entry(name.to_owned()).or_insert(sections.len());
        if self.section == sections.len() {
            sections.push(Section::new(name, self.files.len() - 1));
        }
    }

    fn is_unloaded(&self) -> bool {
        self.listing.sections[self.section].is_unloaded()
    }

    fn last(&self) -> Option<&Entry> {
        self.listing.entries.last().filter(|entry| entry.section == self.section)
    }

    fn end_of_last(&self) -> Option<u64> {
        let last = self.last().filter(|_| self.style == Style::Addressed)?;
        let narrowest =
            if last.is_compact == Some(false) || last.address % 4 == 0 && last.text != "nop" { 4 } else { 2 };
        Some(last.address + if last.bytes.is_empty() { narrowest } else { last.bytes.len() as u64 })
    }

    fn add_zeros(&mut self, start: u64, size: u64) {
        let size = size.min(MOST_ZEROS.0).min(MOST_ZEROS.1 - self.zeros);
        self.zeros += size;
        self.contents.push((self.section, start, vec![0; size as usize]));
    }

    fn end_zeros(&mut self, end: u64) {
        // Where an instruction runs on into the dots, someone has cut lines out.
        let is_cut = self
            .last()
            .is_some_and(|last| self.listing.rules.runs_on(last) && self.listing.sections[last.section].is_code);
        if let Some(start) = self.zeros_from.take().filter(|start| *start < end && !is_cut) {
            self.add_zeros(start, end - start);
        }
    }

    fn add_table_row(&mut self, row: &line::TableRow<'_>) {
        if row.section.starts_with('*') || row.name == row.section || row.name.is_empty() || row.name.starts_with('$') {
            return;
        }
        self.enter(row.section);
        if self.listing.sections[self.section].starts_as_zeros() {
            self.add_zeros(row.address, row.size);
        }
        if !self.listing.sections[self.section].is_code {
            let (name, section) = (row.name.to_owned(), self.section);
            self.listing.symbols.push(Symbol { name, section, address: row.address });
            let end = &mut self.listing.sections[section].span.end;
            *end = (row.address + row.size.min(MOST_ZEROS.0)).max(*end);
        }
    }

    fn add_symbol(&mut self, address: Option<u64>, name: &str) {
        self.mode = Mode::Code;
        let Some(address) = address else { return self.labels.push(name.to_owned()) };
        self.end_zeros(address);
        if self.last().is_some_and(|last| last.address >= address) {
            // Pieces of several sections or files have been pasted together.
            let name = self.listing.sections[self.section].name.clone();
            self.sections_by_name.remove(&name);
            self.enter(&name);
        }
        let section = &mut self.listing.sections[self.section];
        self.zeros_from = (!section.is_code).then_some(address);
        section.span.end = section.span.end.max(self.zeros_from.map_or(0, |start| start + 1));
        self.define(name, address);
    }

    fn define(&mut self, name: &str, address: u64) {
        let is_mapping = matches!(name.split('.').next(), Some("$a" | "$t" | "$x" | "$d"));
        let is_made_up = self.sets.iter().any(|set| set.is_block_label(name));
        if !name.is_empty() && !is_mapping && !is_made_up && !self.is_unloaded() {
            self.listing.symbols.push(Symbol { name: name.to_owned(), section: self.section, address });
        }
    }

    fn add_relocation(&mut self, relocation: &line::Relocation<'_>, line: u32) {
        self.files.last_mut().into_iter().for_each(|file| file.has_relocations = true);
        let line::Relocation { address, kind, symbol, addend } = *relocation;
        let address = address.filter(|_| self.style == Style::Addressed).or(self.last().map(|last| last.address));
        let is_idle = self.is_unloaded() || kind == "R_ARM_V4BX" || kind.ends_with("_NONE");
        let Some(address) = address.filter(|_| !is_idle) else { return };
        // Mach-O gives an addend as a relocation of its own, before the one that it is for.
        let own_addend = self.relocations.pop_if(|(_, at, last)| *at == address && last.kind.ends_with("_ADDEND"));
        let in_24_bits = own_addend.and_then(|(.., last)| constant(&last.symbol));
        let addend = in_24_bits.map_or(addend, |addend| addend << 40 >> 40);
        let relocation = Relocation { line, kind: kind.to_owned(), symbol: symbol.to_owned(), addend };
        self.relocations.push((self.section, address, relocation));
    }

    fn add_other(&mut self, text: &str, number: u32) {
        let trimmed = text.trim();
        if trimmed.is_empty()
            || trimmed.starts_with([';', '@', '#', '/'])
            || trimmed.ends_with("():") && !self.has_plain_labels && !trimmed.contains('`')
        {
            return;
        }
        if let Some(name) = trimmed.strip_suffix(':') {
            // lldb puts the file's name first.
            let in_file = name.rsplit_once('`').map(|(_, name)| name);
            let name = in_file.or(self.has_plain_labels.then_some(name));
            self.labels.extend(name.map(|name| name.trim_matches('"').to_owned()));
        } else if let Some(code) =
            line::unaddressed(trimmed).filter(|_| self.style == Style::Unaddressed || !trimmed.ends_with(';'))
        {
            match self.style {
                Style::Unaddressed if text.starts_with(char::is_whitespace) || self.is_instruction(code.text) => {
                    self.add_code(&code, number);
                }
                Style::Unaddressed if code.note.is_some() || self.has_plain_labels => self.add_code(&code, number),
                Style::Addressed if self.is_instruction(code.text) => {
                    self.strays.push(Stray {
                        line: number,
                        start: code.text.chars().take(3).collect(),
                        next: self.listing.entries.len(),
                    });
                }
                _ => {}
            }
        }
    }

    fn is_instruction(&self, text: &str) -> bool {
        self.sets.iter().any(|set| set.is_instruction(text))
    }

    fn add_code(&mut self, code: &Code<'_>, line: u32) {
        if self.is_unloaded() {
            return;
        }
        // Until they are worked out, missing addresses are the entries' indices.
        let address =
            code.address.filter(|_| self.style == Style::Addressed).unwrap_or(self.listing.entries.len() as u64);
        self.end_zeros(address);
        let into = code.within.as_ref().map_or(0, |within| within.offset);
        for name in std::mem::take(&mut self.labels) {
            self.define(&name, address.wrapping_add_signed(-into));
        }
        if let Some(within) = code.within.as_ref().filter(|within| within.offset == 0) {
            self.define(&within.name, address);
        }
        let mut entry = entry(code, self.listing.big_endian, self.sets);
        if let Some(&set) = self.sets.iter().find(|set| set.claims(&entry.text)) {
            self.listing.rules = set;
        }
        if !self.listing.sections[self.section].is_code {
            entry.text.clear();
        }
        self.listing.entries.push(Entry { line, section: self.section, address, ..entry });
        code.relocation.iter().for_each(|relocation| self.add_relocation(relocation, line));
    }

    /// `-S` shows each line of asm source before its instruction. Other such lines were typed in, and must not be
    /// passed over.
    fn doubt_strays(&mut self) {
        let entries = &mut self.listing.entries;
        let is_echoed = |stray: &&Stray| {
            entries
                .get(stray.next)
                .is_some_and(|next| next.text.starts_with(stray.start.to_ascii_lowercase().trim_end()))
        };
        let are_source = self.strays.len() > 2 && 2 * self.strays.iter().filter(is_echoed).count() > self.strays.len();
        for Stray { line, next, .. } in self.strays.iter().filter(|_| !are_source) {
            let index = entries.len().saturating_sub(1).min(*next);
            if let Some(entry) = entries.get_mut(index) {
                entry.doubt = Some(format!("line {line} has an instruction with no address"));
            }
        }
    }

    fn finish(mut self) -> Disassembly {
        self.doubt_strays();
        self.listing.find_states();
        if self.style == Style::Unaddressed {
            self.listing.recover_addresses();
            let address_of = |index: u64| self.listing.entries.get(index as usize).map_or(0, |entry| entry.address);
            self.relocations.iter_mut().for_each(|(_, address, _)| *address = address_of(*address));
        }
        self.listing.add_named_sections(self.relocations.iter().map(|(section, _, it)| (*section, it.symbol.as_str())));
        let dumped = self.contents.iter().map(|(section, start, bytes)| (*section, *start..start + bytes.len() as u64));
        self.listing.place_sections(&self.files, dumped);
        let Self { mut listing, relocations, contents, .. } = self;
        let slides: Vec<u64> = listing.sections.iter().map(|section| section.slide).collect();
        listing.entries.iter_mut().for_each(|entry| entry.address = entry.address.wrapping_add(slides[entry.section]));
        listing.symbols.retain(|symbol| !listing.sections[symbol.section].span.is_empty());
        listing.symbols.iter_mut().for_each(|it| it.address = it.address.wrapping_add(slides[it.section]));
        listing.relocations =
            relocations.into_iter().map(|(section, at, it)| (at.wrapping_add(slides[section]), it)).collect();
        let loaded = contents.into_iter().filter(|(section, ..)| !listing.sections[*section].span.is_empty());
        listing.contents = loaded.map(|(section, at, bytes)| (at.wrapping_add(slides[section]), bytes)).collect();
        listing
    }
}

/// What a line holds, without its place.
fn entry(code: &Code<'_>, big_endian: bool, sets: &[&dyn ListingRules]) -> Entry {
    let mut text = code.text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut bytes: Vec<u8> = code.encoding.iter().flat_map(|group| line::group_bytes(group, big_endian)).collect();
    let (mnemonic, value) = text.split_once(' ').unwrap_or((&text, ""));
    let (mnemonic, length) = (mnemonic.to_ascii_lowercase(), mnemonic.len());
    let size =
        [(".byte", 1), (".short", 2), (".hword", 2), (".word", 4), (".long", 4)].iter().find(|it| it.0 == mnemonic);
    if let Some(&(_, size)) = size {
        let values = value.split(',').map_while(constant);
        bytes = values.flat_map(|value| line::number_bytes(value as u64, size, big_endian)).collect();
        text.clear();
    } else if sets.iter().any(|set| set.claims(&mnemonic) && set.facts().has_cased_operands) {
        text.replace_range(..length, &mnemonic);
    } else {
        text.make_ascii_lowercase();
    }
    let is_compact = match code.encoding.first().map(|group| group.len()) {
        Some(8) => Some(false),
        Some(4) => Some(true),
        _ => (bytes.len() == 2).then_some(true),
    };
    let is_compact = is_compact.filter(|_| !text.is_empty());
    Entry { bytes, text, note: code.note.clone(), distance: code.distance, is_compact, ..Entry::default() }
}
