//! What the text of an instruction says about addresses.

use lanestep_machine::asm::constant;
use lanestep_machine::disassembly::{Entry, Reference, hexadecimal};

use crate::set::spelling::{falls_through, is_branch};

pub(super) const PAGE_SIZE: u64 = 4096;
/// How many instructions on a register is followed, to see what it is used for.
const FOLLOWED: usize = 48;

pub(super) fn immediate(operand: &str) -> Option<i64> {
    constant(operand.trim().strip_prefix('#')?)
}

/// Where the last operand leads. One that the listing gives by its symbol alone leads to `u64::MAX`.
fn destination(entry: &Entry, slide: u64) -> Option<u64> {
    let last = entry.operands().last().copied().unwrap_or_default();
    match (immediate(last), hexadecimal(last)) {
        (Some(distance), _) => Some(entry.address.wrapping_add_signed(distance)),
        (_, Some(address)) => Some(address.wrapping_add(slide)),
        _ => entry.note.as_ref().map(|_| u64::MAX),
    }
}

pub(super) fn reference(entry: &Entry, slide: u64) -> Option<Reference> {
    let is_literal = || entry.operands().len() == 2 && !entry.text.contains('[');
    let size = || match entry.operands()[0].chars().next() {
        Some('q') => 16,
        Some('x' | 'd') if entry.mnemonic() == "ldr" => 8,
        _ => 4,
    };
    let to = || destination(entry, slide);
    match entry.mnemonic() {
        "bl" => to().map(Reference::Call),
        "adr" => to().map(Reference::Address),
        "ldr" | "ldrsw" if is_literal() => Some(Reference::Literal(to()?, size())),
        mnemonic if is_branch(mnemonic) => to().map(Reference::Branch),
        _ => None,
    }
}

/// The page that an `adrp` gives, as the listing has it. lldb counts pages from this one, and old LLVM counts bytes.
pub(super) fn page(entry: &Entry, slide: u64) -> Option<u64> {
    let (last, here) = (*entry.operands().last()?, entry.address.wrapping_sub(slide) / PAGE_SIZE * PAGE_SIZE);
    let is_address = last.starts_with("0x") || entry.note.as_ref().is_some_and(|note| note.address.is_some());
    match immediate(last) {
        Some(bytes) => Some(here.wrapping_add_signed(bytes)),
        None if is_address => hexadecimal(last),
        None => Some(here.wrapping_add_signed(last.parse::<i64>().ok()?.wrapping_mul(PAGE_SIZE as i64))),
    }
}

/// What the instructions after the first of `entries` add to its destination, for as long as that holds a page.
pub(super) fn page_offsets(entries: &[Entry]) -> Vec<i64> {
    let Some(page) = entries[0].operands().first().copied() else { return Vec::new() };
    let mut offsets = Vec::new();
    for entry in entries.iter().skip(1).take(FOLLOWED).filter(|entry| entry.is_code()) {
        let operands = entry.operands();
        offsets.extend(match operands[..] {
            [_, base, offset] if entry.mnemonic() == "add" && base == page => immediate(offset),
            [.., address] => offset_from(address, page),
            [] => None,
        });
        let only_reads = ["st", "cm", "cb", "tb", "tst"].iter().any(|start| entry.mnemonic().starts_with(start));
        let is_destination = |first: &&str| first.starts_with(['w', 'x']) && first.get(1..) == page.get(1..);
        if !only_reads && operands.first().is_some_and(is_destination) || !falls_through(entry.mnemonic()) {
            break;
        }
    }
    offsets
}

/// The offset in `[base]` or `[base, #8]`.
fn offset_from(address: &str, base: &str) -> Option<i64> {
    match address.strip_prefix('[')?.strip_suffix(']')?.strip_prefix(base)? {
        "" => Some(0),
        offset => immediate(offset.strip_prefix(',')?),
    }
}

/// Whether a branch has the encoding that an assembler leaves for the linker: a distance of 0.
pub(super) fn has_placeholder(entry: &Entry) -> bool {
    // Instructions are little-endian in memory, but a listing of a big-endian file is read the other way.
    matches!(entry.bytes[..], [0, 0, 0, 0x14 | 0x94] | [0x14 | 0x94, 0, 0, 0]) && matches!(entry.mnemonic(), "b" | "bl")
}

/// Whether this inserts zeros, as each part of an address does until it is linked.
pub(super) fn inserts_zeros(entry: &Entry) -> bool {
    entry.mnemonic() == "movk" && entry.operands().get(1).and_then(|value| immediate(value)) == Some(0)
}
