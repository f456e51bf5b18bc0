//! Gathers the lines of a listing into sections, and the sections into one address space.

use lanestep_target::address;
use rustc_hash::FxHashMap;

use super::line::{self, Code, Line};
use super::{Disassembly, Entry, Linking, Note, Relocation, Section, Symbol, ThumbSize, gpu};
use crate::{SourceLine, asm::constant};

/// Sections that hold no code, and those that the program cannot read.
const DATA_SECTIONS: [&str; 8] = [".data", ".rodata", ".bss", ".got", ".sdata", ".sbss", "__DATA", "__TEXT,__c"];
const UNLOADED_SECTIONS: &str = ".debug .note .comment .ARM. .AMDGPU .llvm .symtab .strtab .shstrtab .rel .dyn .hash .gnu.hash .gnu.version .eh_frame .interp";
/// What asm for an assembler has, and a piece of a listing does not.
const SOURCE_DIRECTIVES: [&str; 7] = [".text", ".glob", ".macro", ".syntax", ".section", ".type", ".include"];
/// A piece with no header is taken to be linked from this address on.
const USUAL_START: u64 = 0x8000;
/// The most zeros that `...` or a symbol's size stands for, in one place and in all.
const MOST_ZEROS: (u64, u64) = (1 << 20, 16 << 20);
/// The room after a section for what the listing does not show of it.
pub(super) const UNSEEN_ROOM: u64 = 0x1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Addressed,
    /// As Compiler Explorer's binary view is copied.
    Unaddressed,
}

impl Style {
    pub fn of(text: &str) -> Option<Self> {
        let (mut has_header, mut has_directive, mut is_unmistakable, mut has_note) = (false, false, false, false);
        let (mut addresses, mut others) = (Vec::new(), 0);
        for text in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            match line::parse(text) {
                Line::Code(code) => {
                    is_unmistakable |= code.is_unmistakable;
                    addresses.extend(code.address);
                }
                Line::Section(_) | Line::File { .. } | Line::Symbol { .. } => has_header = true,
                Line::Relocation(_) => has_note = true,
                _ if text.starts_with(['@', ';', '#', '/', '*']) => {}
                _ => {
                    others += 1;
                    has_directive |= SOURCE_DIRECTIVES.iter().any(|directive| text.starts_with(directive));
                    if has_directive && !has_header {
                        return None;
                    }
                    has_note |= text.contains('<') && line::unaddressed(text).is_some_and(|code| has_place(&code));
                }
            }
        }
        let steps = |size: &[u64]| addresses.windows(2).all(|pair| size.contains(&pair[1].wrapping_sub(pair[0])));
        let counts_bytes = others == 0 && addresses.len() > 2 && steps(&[2, 4]);
        if !addresses.is_empty() && (has_header || is_unmistakable || counts_bytes) {
            Some(Self::Addressed)
        } else {
            (others > 0 && !has_directive && (has_header || has_note)).then_some(Self::Unaddressed)
        }
    }
}

/// Whether this is a branch or a load with a note of where it leads, and not a C++ template.
fn has_place(code: &Code<'_>) -> bool {
    let is_placed = |note: &Note| note.address.is_some() || note.offset != 0;
    let mnemonic = code.text.split([' ', '\t', '.']).next().unwrap_or_default();
    let may_lead =
        mnemonic.len() <= 7 && ["b", "cb", "ld", "vld", "ad", "le", "wls"].iter().any(|it| mnemonic.starts_with(it));
    may_lead && code.note.as_ref().is_some_and(is_placed)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Code,
    Contents,
    Table,
    Descriptor,
}

#[derive(Default)]
struct File {
    name: String,
    has_relocations: bool,
}

/// Until [`Gatherer::finish`], addresses are the listing's own.
struct Gatherer<'a> {
    listing: Disassembly,
    style: Style,
    thumb_size: ThumbSize<'a>,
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
    /// The lines that look like instructions and have no address, each with the entry after it.
    strays: Vec<(u32, usize)>,
}

pub(super) fn gather(text: &str, style: Style, thumb_size: ThumbSize<'_>) -> Disassembly {
    let names_symbols = |line: &str| match line::parse(line) {
        Line::Symbol { .. } => true,
        Line::Code(code) => code.within.is_some(),
        _ => false,
    };
    let mut gatherer = Gatherer {
        listing: Disassembly::default(),
        style,
        thumb_size,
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

fn is_encoded(code: &Code<'_>) -> bool {
    !code.encoding.is_empty() && !code.text.is_empty()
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
                self.listing.big_endian = format.contains("bigarm");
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
        !code.is_unmistakable
            && (self.has_encodings || is_odd || line.trim_end().ends_with(';') || code.text.contains(['(', '=']))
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
            let is_code = !DATA_SECTIONS.iter().any(|prefix| name.starts_with(prefix));
            sections.push(Section { name: name.to_owned(), file: self.files.len() - 1, is_code, ..Section::default() });
        }
    }

    fn is_unloaded(&self) -> bool {
        is_unloaded(&self.listing.sections[self.section])
    }

    fn last(&self) -> Option<&Entry> {
        self.listing.entries.last().filter(|entry| entry.section == self.section)
    }

    fn end_of_last(&self) -> Option<u64> {
        let last = self.last().filter(|_| self.style == Style::Addressed)?;
        let narrowest = if last.is_thumb == Some(false) || last.address % 4 == 0 && last.text != "nop" { 4 } else { 2 };
        Some(last.address + if last.bytes.is_empty() { narrowest } else { last.bytes.len() as u64 })
    }

    fn add_zeros(&mut self, start: u64, size: u64) {
        let size = size.min(MOST_ZEROS.0).min(MOST_ZEROS.1 - self.zeros);
        self.zeros += size;
        self.contents.push((self.section, start, vec![0; size as usize]));
    }

    fn end_zeros(&mut self, end: u64) {
        // Where an instruction runs on into the dots, someone has cut lines out.
        let is_cut =
            self.last().is_some_and(|last| super::arm::runs_on(last) && self.listing.sections[last.section].is_code);
        if let Some(start) = self.zeros_from.take().filter(|start| *start < end && !is_cut) {
            self.add_zeros(start, end - start);
        }
    }

    fn add_table_row(&mut self, row: &line::TableRow<'_>) {
        if row.section.starts_with('*') || row.name == row.section || row.name.is_empty() || row.name.starts_with('$') {
            return;
        }
        self.enter(row.section);
        if row.section.starts_with(".bss") {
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
        let is_mapping = matches!(name.split('.').next(), Some("$a" | "$t" | "$d"));
        if !name.is_empty() && !is_mapping && !gpu::is_block_label(name) && !self.is_unloaded() {
            self.listing.symbols.push(Symbol { name: name.to_owned(), section: self.section, address });
        }
    }

    fn add_relocation(&mut self, relocation: &line::Relocation<'_>, line: u32) {
        self.files.last_mut().into_iter().for_each(|file| file.has_relocations = true);
        let line::Relocation { address, kind, symbol, addend } = *relocation;
        let address = address.filter(|_| self.style == Style::Addressed).or(self.last().map(|last| last.address));
        if let Some(address) = address.filter(|_| !self.is_unloaded() && !matches!(kind, "R_ARM_V4BX" | "R_ARM_NONE")) {
            let relocation = Relocation { line, kind: kind.to_owned(), symbol: symbol.to_owned(), addend };
            self.relocations.push((self.section, address, relocation));
        }
    }

    fn add_other(&mut self, text: &str, number: u32) {
        let trimmed = text.trim();
        if trimmed.is_empty()
            || trimmed.starts_with([';', '@', '#', '/'])
            || trimmed.ends_with("():") && !self.has_plain_labels
        {
            return;
        }
        if let Some(name) = trimmed.strip_suffix(':') {
            // lldb puts the file's name first.
            let name = name.rsplit('`').next().unwrap_or(name).trim_matches('"');
            self.labels.extend(self.has_plain_labels.then(|| name.to_owned()));
        } else if let Some(code) = line::unaddressed(trimmed).filter(|_| !trimmed.ends_with(';')) {
            match self.style {
                Style::Unaddressed if text.starts_with(char::is_whitespace) || self.is_instruction(code.text) => {
                    self.add_code(&code, number);
                }
                Style::Unaddressed if code.note.is_some() || self.has_plain_labels => self.add_code(&code, number),
                Style::Addressed if self.is_instruction(code.text) => {
                    self.strays.push((number, self.listing.entries.len()))
                }
                _ => {}
            }
        }
    }

    fn is_instruction(&self, text: &str) -> bool {
        !text.contains('(') && (gpu::is_instruction(text) || (self.thumb_size)(text).is_some())
    }

    fn add_code(&mut self, code: &Code<'_>, line: u32) {
        if self.is_unloaded() {
            return;
        }
        // Until they are worked out, missing addresses are the entries' indices.
        let address = code.address.unwrap_or(self.listing.entries.len() as u64);
        self.end_zeros(address);
        let into = code.within.as_ref().map_or(0, |within| within.offset);
        for name in std::mem::take(&mut self.labels) {
            self.define(&name, address.wrapping_add_signed(-into));
        }
        if let Some(within) = code.within.as_ref().filter(|within| within.offset == 0) {
            self.define(&within.name, address);
        }
        let mut entry = entry(code, self.listing.big_endian);
        self.listing.is_gpu |= gpu::is_instruction(&entry.text);
        if !self.listing.sections[self.section].is_code {
            entry.text.clear();
        }
        self.listing.entries.push(Entry { line, section: self.section, address, ..entry });
        code.relocation.iter().for_each(|relocation| self.add_relocation(relocation, line));
    }

    /// `-S` shows the asm source before most instructions. A few such lines were typed in, and must not be passed over.
    fn doubt_strays(&mut self) {
        let entries = &mut self.listing.entries;
        let are_source =
            self.strays.len() > 2 && 2 * self.strays.len() >= entries.iter().filter(|it| it.is_code()).count();
        for &(line, next) in self.strays.iter().filter(|_| !are_source) {
            let index = next.min(entries.len().saturating_sub(1));
            if let Some(entry) = entries.get_mut(index) {
                entry.doubt = Some(format!("line {line} has an instruction with no address"));
            }
        }
    }

    fn finish(mut self) -> Disassembly {
        self.doubt_strays();
        self.listing.find_states();
        if self.style == Style::Unaddressed {
            self.listing.recover_addresses(self.thumb_size);
            let address_of = |index: u64| self.listing.entries.get(index as usize).map_or(0, |entry| entry.address);
            self.relocations.iter_mut().for_each(|(_, address, _)| *address = address_of(*address));
        }
        self.place_sections();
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

    /// Finds each section's extent and whether it is linked, and moves those that would share addresses.
    fn place_sections(&mut self) {
        for (section, _, relocation) in &self.relocations {
            let (file, name) = (self.listing.sections[*section].file, &relocation.symbol);
            let is_data = DATA_SECTIONS.iter().any(|prefix| name.starts_with(prefix));
            if is_data && !self.listing.sections.iter().rev().take(256).any(|it| it.file == file && it.name == *name) {
                self.listing.sections.push(Section { name: name.clone(), file, span: 0..1, ..Section::default() });
            }
        }
        let Disassembly { sections, entries, symbols, .. } = &mut self.listing;
        let mut starts = vec![u64::MAX; sections.len()];
        let of_entries = entries.iter().map(|it| (it.section, it.address, it.bytes.len().max(2)));
        let of_contents = self.contents.iter().map(|(section, address, bytes)| (*section, *address, bytes.len()));
        for (section, address, size) in of_entries.chain(of_contents) {
            starts[section] = starts[section].min(address);
            sections[section].span.end = sections[section].span.end.max(address + size as u64);
        }
        symbols
            .iter()
            .filter(|it| !sections[it.section].is_code)
            .for_each(|it| starts[it.section] = starts[it.section].min(it.address));
        let mut first_code = vec![None; self.files.len()];
        for entry in entries.iter().filter(|entry| entry.is_code()) {
            first_code[sections[entry.section].file].get_or_insert(entry.address);
        }
        let (mut free_code, mut free_data, mut kept) =
            (address::CODE, address::SHARED_DATA, std::collections::BTreeMap::new());
        for (section, start) in sections.iter_mut().zip(starts) {
            if is_unloaded(section) || section.span.end == 0 {
                section.span = 0..0;
                continue;
            }
            section.linking = self.files[section.file].linking(first_code[section.file].unwrap_or(0));
            let is_object = matches!(section.linking, Linking::Unlinked | Linking::Relocated) && section.file > 0;
            let (start, end) = (if start == u64::MAX { 0 } else { start }, section.span.end);
            let overlaps = kept.range(..end).next_back().is_some_and(|(_, other_end)| *other_end > start);
            let is_in_stack = start < address::STACK_TOP && end > address::STACK_BOTTOM;
            if overlaps || is_in_stack || !section.is_code && (is_object || start == 0) {
                let free = if section.is_code { &mut free_code } else { &mut free_data };
                section.slide = free.wrapping_sub(start & !0xff);
                *free = free.saturating_add((end - (start & !0xff) + UNSEEN_ROOM).next_multiple_of(0x100)).min(1 << 62);
            } else {
                kept.insert(start, end);
                if start < address::ASM_DATA {
                    free_code = free_code.max((end + UNSEEN_ROOM).next_multiple_of(0x100));
                }
            }
            section.span = start.wrapping_add(section.slide)..end.wrapping_add(section.slide);
        }
    }
}

fn is_unloaded(section: &Section) -> bool {
    UNLOADED_SECTIONS.split(' ').any(|prefix| section.name.starts_with(prefix))
}

impl File {
    fn linking(&self, first_code: u64) -> Linking {
        let name = self.name.trim_end_matches(')');
        let is_named = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        match name {
            _ if self.has_relocations => Linking::Relocated,
            "" if first_code >= USUAL_START => Linking::LikelyLinked,
            "" => Linking::Unlinked,
            _ if is_named(&[".o", ".obj", ".ko"]) => Linking::Unlinked,
            _ if first_code > 0 || is_named(&[".elf", ".axf", ".bin"]) => Linking::Linked,
            _ => Linking::Unlinked,
        }
    }
}

/// What a line holds, without its place.
fn entry(code: &Code<'_>, big_endian: bool) -> Entry {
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
    } else if gpu::is_instruction(&mnemonic) {
        text.replace_range(..length, &mnemonic);
    } else {
        text.make_ascii_lowercase();
    }
    let is_thumb = match code.encoding.first().map(|group| group.len()) {
        Some(8) => Some(false),
        Some(4) => Some(true),
        _ => (bytes.len() == 2).then_some(true),
    };
    let is_thumb = is_thumb.filter(|_| !text.is_empty());
    Entry { bytes, text, note: code.note.clone(), distance: code.distance, is_thumb, ..Entry::default() }
}
