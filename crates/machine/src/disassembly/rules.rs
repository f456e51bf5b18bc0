//! What reading a listing needs to know of its instruction set.

use super::{Entry, Linker, Reference, Relocation, unmodelled};
use crate::Diagnostic;

pub struct Facts {
    pub address_bits: u32,
    /// In bytes, as are the next two.
    pub longest_instruction: u64,
    /// A relocation that starts within this much of an instruction's start is the instruction's.
    pub relocation_reach: u64,
    /// What a relocation in data may cover.
    pub widest_relocation: u64,
    pub nop: &'static str,
    pub trap: &'static str,
    /// Where code may be in a compact state, such as Thumb: the directives that leave it and enter it.
    pub state_directives: Option<[&'static str; 2]>,
    /// Whether the case of its operands matters.
    pub has_cased_operands: bool,
    /// Whether code makes addresses only from its own, so that they hold before linking too.
    pub has_only_relative_addresses: bool,
    /// Whether what reads as padding may be code that a computed jump leads to.
    pub may_jump_to_padding: bool,
    /// Whether an instruction's size follows from its text, so that missing addresses can be worked out.
    pub has_evident_sizes: bool,
}

impl Facts {
    /// Those of a set whose instructions are all one word of 32 bits, as are its addresses.
    pub const OF_WORDS: Self = Self {
        address_bits: 32,
        longest_instruction: 4,
        relocation_reach: 1,
        widest_relocation: 4,
        nop: "nop",
        trap: "udf #0",
        state_directives: None,
        has_cased_operands: false,
        has_only_relative_addresses: false,
        may_jump_to_padding: true,
        has_evident_sizes: true,
    };
}

/// A table of places to jump to, which an instruction reads.
#[derive(Clone, Copy)]
pub enum Table {
    /// Halfwords from the table's start, each in so many bytes.
    Offsets {
        start: u64,
        size: u64,
    },
    Addresses {
        start: u64,
    },
}

pub trait ListingRules: Sync {
    fn facts(&self) -> &'static Facts;

    /// Whether a text can only be one of its instructions. A listing in which no set claims any is the first set's.
    fn claims(&self, _text: &str) -> bool {
        false
    }

    /// Whether a line that has no address is one of its instructions, and not a line of the source.
    fn is_instruction(&self, text: &str) -> bool {
        self.claims(text)
    }

    /// Whether a symbol is one that the disassembler made up for a place inside a function.
    fn is_block_label(&self, _name: &str) -> bool {
        false
    }

    /// Whether a function's instructions and their addresses show it to be in the compact state, or not to be.
    fn shown_state(&self, _entries: &[Entry]) -> Option<bool> {
        None
    }

    /// The bytes that an instruction takes, where the listing does not give them.
    fn size(&self, _entry: &Entry) -> u64 {
        4
    }

    /// The address that an [`Entry::distance`] counts from.
    fn pc(&self, entry: &Entry) -> u64 {
        entry.address
    }

    /// `slide` is that of the entry's section. A branch that the listing gives by its symbol alone leads to `u64::MAX`.
    fn reference(&self, entry: &Entry, slide: u64) -> Option<Reference>;

    fn falls_through(&self, entry: &Entry) -> bool;

    /// Whether the next address must hold an instruction. A callee may never return.
    fn runs_on(&self, entry: &Entry) -> bool;

    fn is_padding(&self, entry: &Entry) -> bool;

    /// Whether it goes to an address that it works out, other than to return.
    fn is_computed_jump(&self, entry: &Entry) -> bool;

    /// The table of the last of `entries`, if it has one that lies among the code.
    fn table(&self, _entries: &[Entry]) -> Option<Table> {
        None
    }

    /// The listing's entry at `index` as asm. Its part starts at `first`.
    ///
    /// # Errors
    /// If it needs something that the listing does not tell.
    fn resolve(&self, linker: &mut Linker<'_>, first: usize, index: usize) -> Result<String, Diagnostic>;

    /// An expression for the word of data at an address.
    ///
    /// # Errors
    /// If the relocation is not modelled.
    fn relocated_word(
        &self,
        _linker: &mut Linker<'_>,
        _address: u64,
        _section: usize,
        relocation: &Relocation,
    ) -> Result<String, Diagnostic> {
        Err(unmodelled(relocation))
    }

    /// The directive for as many bytes as a relocation in data fills.
    fn word_directive(&self, _relocation: &Relocation) -> &'static str {
        ".word"
    }
}
