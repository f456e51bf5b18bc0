//! How to read what a disassembler prints of ARM and Thumb.

mod relocate;
mod respell;
mod text;

use lanestep_machine::Diagnostic;
use lanestep_machine::disassembly::{Entry, Facts, Linker, ListingRules, Reference, Relocation, Table};

const FACTS: Facts = Facts { state_directives: Some([".arm", ".thumb"]), ..Facts::OF_WORDS };

pub(super) struct Rules;

impl ListingRules for Rules {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn is_instruction(&self, text: &str) -> bool {
        !text.contains('(') && crate::size::thumb_size(text).is_some()
    }

    /// A function is Thumb if any of its instructions is, and ARM if one takes four bytes that would take two in Thumb.
    fn shown_state(&self, entries: &[Entry]) -> Option<bool> {
        let step = |pair: &[Entry]| pair[1].address.wrapping_sub(pair[0].address);
        let sized = || entries.windows(2).filter(|pair| pair[0].is_code());
        let is_thumb = entries.iter().any(text::is_only_thumb) || sized().any(|pair| step(pair) == 2);
        let is_arm = entries.iter().any(text::is_only_arm)
            || sized().any(|pair| step(pair) == 4 && text::is_narrow_in_thumb(&pair[0]));
        (is_thumb || is_arm).then_some(is_thumb)
    }

    fn size(&self, entry: &Entry) -> u64 {
        if entry.is_compact == Some(true) { text::size_in_thumb(entry) } else { 4 }
    }

    fn pc(&self, entry: &Entry) -> u64 {
        text::pc(entry)
    }

    fn reference(&self, entry: &Entry, slide: u64) -> Option<Reference> {
        text::reference(entry, slide)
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

    fn table(&self, entries: &[Entry]) -> Option<Table> {
        text::table(entries)
    }

    fn relocated_word(
        &self,
        linker: &mut Linker<'_>,
        address: u64,
        section: usize,
        relocation: &Relocation,
    ) -> Result<String, Diagnostic> {
        relocate::word(linker, address, section, relocation)
    }
}
