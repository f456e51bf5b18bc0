//! Puts a listing's sections in one address space, and tells whether each has been linked.

use std::{collections::BTreeMap, ops::Range};

use lanestep_target::address;
use rustc_hash::FxHashSet;

use super::line::HIGHEST_ADDRESS;
use super::{Disassembly, Linking, Section};

const DATA_SECTIONS: &str = ".data .rodata .bss .got .sdata .sbss __DATA __TEXT,__c __TEXT,__literal";
/// Those that the program cannot read.
const UNLOADED_SECTIONS: &str = ".debug .note .comment .ARM. .AMDGPU .llvm .symtab .strtab .shstrtab .rel .dyn .hash \
    .gnu.hash .gnu.version .eh_frame .interp __LD, __DWARF, __TEXT,__unwind __TEXT,__eh_frame";
/// A piece with no header is taken to be linked from this address on.
const USUAL_START: u64 = 0x8000;
/// A section is moved by a multiple of this, which keeps all in it aligned.
const ALIGNMENT: u64 = 0x100;
/// The room after a section for what the listing does not show of it.
pub(super) const UNSEEN_ROOM: u64 = 0x1000;

#[derive(Default)]
pub(super) struct File {
    pub name: String,
    pub has_relocations: bool,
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

impl Section {
    pub(super) fn new(name: &str, file: usize) -> Self {
        Self { name: name.to_owned(), file, is_code: !is_among(DATA_SECTIONS, name), ..Self::default() }
    }

    pub(super) fn starts_as_zeros(&self) -> bool {
        is_among(".bss __DATA,__bss __DATA,__common", &self.name)
    }

    pub(super) fn is_writable(&self) -> bool {
        self.starts_as_zeros() || is_among(".data __DATA,__data", &self.name) && !self.name.contains(".rel.ro")
    }

    pub(super) fn is_unloaded(&self) -> bool {
        is_among(UNLOADED_SECTIONS, &self.name)
    }
}

fn is_among(prefixes: &str, name: &str) -> bool {
    prefixes.split(' ').any(|prefix| name.starts_with(prefix))
}

impl Disassembly {
    /// Adds the sections of data that only relocations name. Each name comes with the section of its relocation.
    pub(super) fn add_named_sections<'a>(&mut self, names: impl Iterator<Item = (usize, &'a str)>) {
        let shown = self.sections.iter().map(|section| (section.file, section.name.clone()));
        let mut known: FxHashSet<(usize, String)> = shown.collect();
        for (section, name) in names.filter(|(_, name)| is_among(DATA_SECTIONS, name)) {
            let file = self.sections[section].file;
            if known.insert((file, name.to_owned())) {
                self.sections.push(Section { span: 0..1, ..Section::new(name, file) });
            }
        }
    }

    /// The addresses that the listing gives each section something for, among them the `dumped` ones.
    fn spans(&self, dumped: impl Iterator<Item = (usize, Range<u64>)>) -> Vec<Range<u64>> {
        let mut spans: Vec<Option<Range<u64>>> = vec![None; self.sections.len()];
        let entries = self.entries.iter().map(|it| (it.section, it.address..it.address + it.bytes.len().max(2) as u64));
        let data = self.symbols.iter().filter(|symbol| !self.sections[symbol.section].is_code);
        let labelled = data.map(|symbol| (symbol.section, symbol.address..symbol.address));
        for (section, bytes) in entries.chain(dumped).chain(labelled) {
            let span = spans[section].get_or_insert(bytes.clone());
            *span = span.start.min(bytes.start)..span.end.max(bytes.end);
        }
        let with_sizes = |(span, section): (Option<Range<u64>>, &Section)| {
            span.map_or(section.span.clone(), |span| span.start..span.end.max(section.span.end))
        };
        spans.into_iter().zip(&self.sections).map(with_sizes).collect()
    }

    /// Leaves each section where it is if it can stay there, and else gives it a slide.
    pub(super) fn place_sections(&mut self, files: &[File], dumped: impl Iterator<Item = (usize, Range<u64>)>) {
        let (spans, mut first_code) = (self.spans(dumped), vec![None; files.len()]);
        for entry in self.entries.iter().filter(|entry| entry.is_code()) {
            first_code[self.sections[entry.section].file].get_or_insert(entry.address);
        }
        let (mut free_code, mut free_data, mut kept) = (address::CODE, address::SHARED_DATA, BTreeMap::new());
        for (section, Range { start, end }) in self.sections.iter_mut().zip(spans) {
            if section.is_unloaded() || start >= end || end > HIGHEST_ADDRESS {
                section.span = 0..0;
                continue;
            }
            section.linking = files[section.file].linking(first_code[section.file].unwrap_or(0));
            let is_object = !section.linking.is_final() && section.file > 0;
            let overlaps = kept.range(..end).next_back().is_some_and(|(_, other_end)| *other_end > start);
            let is_in_stack = start < address::STACK_TOP && end > address::STACK_BOTTOM;
            let (floor, ceiling) = (start / ALIGNMENT * ALIGNMENT, (end + UNSEEN_ROOM).next_multiple_of(ALIGNMENT));
            if overlaps || is_in_stack || !section.is_code && (is_object || start == 0) {
                let free = if section.is_code { &mut free_code } else { &mut free_data };
                section.slide = free.wrapping_sub(floor);
                *free = (*free + ceiling - floor).min(HIGHEST_ADDRESS);
            } else {
                kept.insert(start, end);
                free_code = free_code.max(if start < address::ASM_DATA { ceiling } else { 0 });
            }
            section.span = start.wrapping_add(section.slide)..end.wrapping_add(section.slide);
        }
    }
}
