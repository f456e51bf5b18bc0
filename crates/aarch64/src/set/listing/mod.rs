//! How to read what a disassembler prints of AArch64.

mod relocate;
mod text;

use lanestep_arm_common::telling;
use lanestep_machine::Diagnostic;
use lanestep_machine::disassembly::{Entry, Facts, Linker, ListingRules, Reference, Relocation};

use super::spelling::{self, is_call};

const FACTS: Facts = Facts { address_bits: 64, widest_relocation: 8, ..Facts::OF_WORDS };

pub(super) struct Rules;

impl ListingRules for Rules {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn claims(&self, text: &str) -> bool {
        let (mnemonic, operands) = text.split_once(' ').unwrap_or((text, ""));
        telling::is_a64(mnemonic, operands)
    }

    fn is_instruction(&self, text: &str) -> bool {
        let mnemonic = text.split_whitespace().next().unwrap_or_default();
        !text.contains(['(', '=']) && crate::syntax::is_mnemonic(&mnemonic.to_ascii_lowercase())
    }

    fn reference(&self, entry: &Entry, slide: u64) -> Option<Reference> {
        text::reference(entry, slide)
    }

    fn falls_through(&self, entry: &Entry) -> bool {
        spelling::falls_through(entry.mnemonic())
    }

    fn runs_on(&self, entry: &Entry) -> bool {
        let may_end = is_call(entry.mnemonic()) || matches!(entry.mnemonic(), "brk" | "hlt" | "svc" | "nop");
        entry.is_code() && self.falls_through(entry) && !may_end
    }

    /// Linkers fill gaps with zeros, or lld with the byte 0xd4.
    fn is_padding(&self, entry: &Entry) -> bool {
        matches!(entry.text.as_str(), "nop" | "udf #0" | "udf #0x0") || entry.bytes == [0xd4; 4]
    }

    fn is_computed_jump(&self, entry: &Entry) -> bool {
        spelling::is_computed_jump(entry.mnemonic())
    }

    fn resolve(&self, linker: &mut Linker<'_>, _first: usize, index: usize) -> Result<String, Diagnostic> {
        relocate::resolve(linker, index)
    }

    fn relocated_word(
        &self,
        linker: &mut Linker<'_>,
        _address: u64,
        section: usize,
        relocation: &Relocation,
    ) -> Result<String, Diagnostic> {
        relocate::word(linker, section, relocation)
    }

    fn word_directive(&self, relocation: &Relocation) -> &'static str {
        if relocation.kind.ends_with("64") { ".quad" } else { ".word" }
    }
}
