//! Tells a listing from other text.

use super::Note;
use super::line::{self, Code, Line};

/// What asm for an assembler has, and a piece of a listing does not.
const SOURCE_DIRECTIVES: [&str; 7] = [".text", ".glob", ".macro", ".syntax", ".section", ".type", ".include"];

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
                // Asked to leave addresses out, llvm-objdump still gives those of data.
                Line::Code(code) if code.text.starts_with('.') => is_unmistakable |= code.is_unmistakable,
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
    let may_lead = mnemonic.len() <= 7
        && ["b", "cb", "tb", "ld", "vld", "ad", "le", "wls"].iter().any(|it| mnemonic.starts_with(it));
    may_lead && code.note.as_ref().is_some_and(is_placed)
}
