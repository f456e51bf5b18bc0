//! Reads what GNU objdump, llvm-objdump, gdb and Compiler Explorer print, and turns it back into asm.
//!
//! [`Disassembly::read`] takes each line apart (`line`), and gathers the lines (`gather`) into one address space
//! (`sections`). If they have no addresses, it works them out (`recover`). It then tells data from code (`survey`).
//! [`Disassembly::link`] gives one function and all that it reaches as plain asm, with the addresses beside it
//! (`link`). What depends on the instruction set is behind [`ListingRules`].
//!
//! A listing may lack things that the program needs: a relocation, a callee, the bytes of a table. Each instruction
//! that needs one is refused, and never given a value that the linker would have replaced.

mod gather;
mod line;
mod link;
mod names;
mod recover;
mod relocate;
mod rules;
mod sections;
mod style;
mod survey;

use std::{collections::BTreeMap, ops::Range};

pub use line::hexadecimal;
pub use link::{Linked, Linker, ORIGIN, Surroundings};
pub use names::{identifier, is_demangled, qualified_name};
pub use relocate::{going_to, is_from_gnu_objdump, refuse_branch_to_itself, unmodelled, unrelocated};
pub use rules::{Facts, ListingRules, Table};

/// A disassembler's output, in one address space.
pub struct Disassembly {
    rules: &'static dyn ListingRules,
    pub big_endian: bool,
    pub sections: Vec<Section>,
    /// In order of address, as are the symbols and the parts.
    pub entries: Vec<Entry>,
    pub symbols: Vec<Symbol>,
    symbols_by_name: rustc_hash::FxHashMap<String, Vec<usize>>,
    parts: Vec<Part>,
    /// By the address that each applies to.
    pub relocations: BTreeMap<u64, Relocation>,
    /// The bytes that come without an entry: dumps of sections, and runs of zeros that are left out.
    contents: BTreeMap<u64, Vec<u8>>,
    /// The lines of kernel descriptors, which llvm-objdump prints as directives.
    descriptors: Vec<crate::SourceLine>,
}

#[derive(Default)]
pub struct Section {
    pub name: String,
    /// Which of the listing's files it is in.
    pub file: usize,
    pub is_code: bool,
    pub linking: Linking,
    /// What is added to the listing's addresses. Each section of an object file starts at 0, and only one can stay.
    pub slide: u64,
    /// The addresses that the listing gives something for, with the slide.
    pub span: Range<u64>,
}

/// Whether the numbers in a section are final.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Linking {
    /// An object file without its relocations, or one that has none.
    #[default]
    Unlinked,
    /// An object file with its relocations.
    Relocated,
    /// A piece with no header, at an address that an object file rarely gets to.
    LikelyLinked,
    Linked,
}

impl Linking {
    fn is_final(self) -> bool {
        matches!(self, Self::Linked | Self::LikelyLinked)
    }
}

/// A line that holds an instruction or data.
#[derive(Default)]
pub struct Entry {
    pub line: u32,
    pub section: usize,
    pub address: u64,
    /// In memory order; empty if the listing leaves them out.
    pub bytes: Vec<u8>,
    /// Without its note and comment; empty for data.
    pub text: String,
    pub note: Option<Note>,
    /// llvm-objdump's `imm =`: how far a branch goes from pc.
    pub distance: Option<i64>,
    /// Whether it is in the compact state, such as Thumb.
    pub is_compact: Option<bool>,
    /// Why the line cannot be trusted.
    pub doubt: Option<String>,
    /// Whether nothing leads here but, perhaps, a computed jump.
    pub is_dead: bool,
}

/// The place that a disassembler says an operand leads to, as in `1c <sum+0x4>`.
#[derive(Clone, Default)]
pub struct Note {
    pub address: Option<u64>,
    pub name: String,
    pub offset: i64,
}

pub struct Symbol {
    pub name: String,
    pub section: usize,
    pub address: u64,
}

/// The entries from one symbol to the next.
struct Part {
    entries: Range<usize>,
    symbols: Range<usize>,
}

pub struct Relocation {
    pub line: u32,
    pub kind: String,
    pub symbol: String,
    /// Zero where the instruction set keeps it in the instruction.
    pub addend: i64,
}

/// What an instruction says about another address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reference {
    Branch(u64),
    Call(u64),
    /// A load of so many bytes from there.
    Literal(u64, u64),
    /// The address itself is put in a register.
    Address(u64),
}

impl Reference {
    pub fn address(self) -> u64 {
        let (Self::Branch(address) | Self::Call(address) | Self::Literal(address, _) | Self::Address(address)) = self;
        address
    }
}

/// A function of a listing.
pub struct Function<'a> {
    pub name: &'a str,
    pub first_line: u32,
    pub last_line: u32,
}

impl Disassembly {
    fn new(rules: &'static dyn ListingRules) -> Self {
        let (sections, entries, symbols, symbols_by_name, parts, relocations, contents, descriptors) =
            Default::default();
        let big_endian = false;
        Self {
            rules,
            big_endian,
            sections,
            entries,
            symbols,
            symbols_by_name,
            parts,
            relocations,
            contents,
            descriptors,
        }
    }

    /// Whether a text is a disassembler's output, whole or in part.
    pub fn is_one(text: &str) -> bool {
        style::Style::of(text).is_some()
    }

    /// `None` if the text is no disassembly. It is read by the rules of one of `sets`.
    pub fn read(text: &str, sets: &[&'static dyn ListingRules]) -> Option<Self> {
        let mut disassembly = gather::gather(text, style::Style::of(text)?, sets);
        disassembly.survey();
        Some(disassembly)
    }

    /// The stretches of code, in the order of the text. One that has no label has an empty name.
    pub fn functions(&self) -> Vec<Function<'_>> {
        let function = |part: &Part| {
            let lines = || self.entries[part.entries.clone()].iter().map(|entry| entry.line);
            let symbol = self.symbols[part.symbols.clone()].first();
            let (first_line, last_line) = (lines().min()?, lines().max()?);
            Some(Function { name: symbol.map_or("", |symbol| &symbol.name), first_line, last_line })
        };
        let mut functions: Vec<_> = self.parts.iter().filter(|part| self.has_code(part)).filter_map(function).collect();
        functions.sort_by_key(|function| function.first_line);
        functions
    }

    /// The text of each instruction, and whether it is known to be in the compact state.
    pub fn instructions(&self) -> impl Iterator<Item = (&str, bool)> {
        let code = self.entries.iter().filter(|entry| entry.is_code());
        code.map(|entry| (entry.text.as_str(), entry.is_compact == Some(true)))
    }

    /// Whether an instruction starts at an address, in a part that has a symbol.
    pub fn is_in_named_part(&self, address: u64) -> bool {
        self.entry_at(address).is_some_and(|index| !self.parts[self.part_of(index)].symbols.is_empty())
    }

    fn has_code(&self, part: &Part) -> bool {
        self.entries[part.entries.clone()].iter().any(Entry::is_code)
    }

    fn entry_at(&self, address: u64) -> Option<usize> {
        self.entries.binary_search_by_key(&address, |entry| entry.address).ok()
    }

    pub fn is_code_at(&self, address: u64) -> bool {
        self.entry_at(address).is_some_and(|index| self.entries[index].is_code())
    }

    /// The last entry that starts at or just before an address.
    pub fn entry_around(&self, address: u64) -> Option<usize> {
        let index = self.entries.partition_point(|entry| entry.address <= address).checked_sub(1)?;
        let entry = &self.entries[index];
        let size = if entry.bytes.is_empty() { 4 } else { entry.bytes.len() as u64 };
        (address - entry.address < size).then_some(index)
    }

    fn part_of(&self, entry: usize) -> usize {
        self.parts.partition_point(|part| part.entries.end <= entry)
    }

    fn byte(&self, address: u64) -> Option<u8> {
        let in_entry = self.entry_around(address).map(|index| &self.entries[index]);
        let dumped = self.contents.range(..=address).next_back().map(|(start, bytes)| (*start, bytes));
        let mut runs = in_entry.map(|entry| (entry.address, &entry.bytes)).into_iter().chain(dumped);
        runs.find_map(|(start, bytes)| bytes.get(usize::try_from(address - start).ok()?).copied())
    }

    /// The number in `size` bytes, which is at most 8.
    pub fn number(&self, address: u64, size: u64) -> Option<u64> {
        let shift = |index| 8 * if self.big_endian { size - 1 - index } else { index };
        (0..size).map(|index| Some(u64::from(self.byte(address.wrapping_add(index))?) << shift(index))).sum()
    }

    pub fn reference(&self, entry: &Entry) -> Option<Reference> {
        self.rules.reference(entry, self.sections[entry.section].slide)
    }

    fn falls_through(&self, entry: &Entry) -> bool {
        entry.is_code() && self.rules.falls_through(entry)
    }
}

impl Entry {
    pub fn is_code(&self) -> bool {
        !self.text.is_empty()
    }

    pub fn mnemonic(&self) -> &str {
        self.text.split(' ').next().unwrap_or_default()
    }

    pub fn operands(&self) -> Vec<&str> {
        crate::asm::split_operands(&self.text[self.mnemonic().len()..])
    }

    /// The instruction with another last operand.
    pub fn with_last_operand(&self, operand: &str) -> String {
        let mut operands = self.operands();
        operands.pop();
        operands.push(operand);
        format!("{} {}", self.mnemonic(), operands.join(", "))
    }
}
