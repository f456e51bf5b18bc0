//! How to read what a disassembler prints of AMDGPU.

mod relocate;
mod text;

use lanestep_machine::Diagnostic;
use lanestep_machine::disassembly::{Entry, Facts, Linker, ListingRules, Reference};

const FACTS: Facts = Facts {
    address_bits: 64,
    longest_instruction: 20,
    // A literal follows up to two words of encoding.
    relocation_reach: 12,
    widest_relocation: 8,
    nop: "s_nop 0",
    trap: "s_trap 2",
    state_directives: None,
    has_cased_operands: true,
    has_only_relative_addresses: true,
    may_jump_to_padding: false,
    // A constant may be inline or a literal.
    has_evident_sizes: false,
};

pub(super) struct Rules;

impl ListingRules for Rules {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn claims(&self, text: &str) -> bool {
        text::is_instruction(text)
    }

    fn is_block_label(&self, name: &str) -> bool {
        text::is_block_label(name)
    }

    fn reference(&self, entry: &Entry, _: u64) -> Option<Reference> {
        text::reference(entry)
    }

    fn falls_through(&self, entry: &Entry) -> bool {
        text::falls_through(entry)
    }

    fn runs_on(&self, entry: &Entry) -> bool {
        text::runs_on(entry)
    }

    fn is_padding(&self, entry: &Entry) -> bool {
        text::is_padding(entry)
    }

    fn is_computed_jump(&self, entry: &Entry) -> bool {
        text::is_computed_jump(entry)
    }

    fn resolve(&self, linker: &mut Linker<'_>, first: usize, index: usize) -> Result<String, Diagnostic> {
        relocate::resolve(linker, first, index)
    }
}
