//! Gives each operand that depends on an address its value, or says why the listing does not tell it.

use lanestep_machine::Diagnostic;
use lanestep_machine::disassembly::{
    Entry, Linker, Linking, ORIGIN, Reference, Relocation, going_to, unmodelled, unrelocated,
};

use super::text;
use crate::set::spelling::is_branch;

const BRANCHES: [&str; 5] = ["CALL26", "JUMP26", "CONDBR19", "TSTBR14", "BRANCH26"];

/// Each relocation of ELF and Mach-O that completes a last operand, with the operator that asks for it.
const OPERATORS: [(&str, &str); 17] = [
    ("ADR_PREL_PG_HI21", ""),
    ("ADR_PREL_PG_HI21_NC", ""),
    ("ADR_PREL_LO21", ""),
    ("LD_PREL_LO19", ""),
    ("PAGE21", ""),
    ("ADR_GOT_PAGE", ":got:"),
    ("GOT_LD_PREL19", ":got:"),
    ("GOT_LOAD_PAGE21", ":got:"),
    ("ADD_ABS_LO12_NC", ":lo12:"),
    ("LDST8_ABS_LO12_NC", ":lo12:"),
    ("LDST16_ABS_LO12_NC", ":lo12:"),
    ("LDST32_ABS_LO12_NC", ":lo12:"),
    ("LDST64_ABS_LO12_NC", ":lo12:"),
    ("LDST128_ABS_LO12_NC", ":lo12:"),
    ("PAGEOFF12", ":lo12:"),
    ("LD64_GOT_LO12_NC", ":got_lo12:"),
    ("GOT_LOAD_PAGEOFF12", ":got_lo12:"),
];

pub(super) fn resolve(linker: &mut Linker<'_>, index: usize) -> Result<String, Diagnostic> {
    let (listing, entry) = (linker.listing, &linker.listing.entries[index]);
    let is_unlinked = linker.linking(entry) == Linking::Unlinked;
    match (linker.relocation(index), listing.reference(entry)) {
        (Some(relocation), _) => relocated(linker, entry, relocation),
        (None, Some(Reference::Branch(target) | Reference::Call(target))) => {
            let (is_long, has_placeholder) = (matches!(entry.mnemonic(), "b" | "bl"), text::has_placeholder(entry));
            linker.branch(entry, target, |linker, target, is_call| {
                linker.awaits_linker(entry, target, is_call, is_long, has_placeholder)
            })
        }
        // A reference that awaits the linker leads to its own instruction or, for GNU objdump, to address 0.
        (None, Some(reference)) if is_unlinked && is_placeholder(linker, entry, reference) => {
            Err(unrelocated("this address"))
        }
        (None, Some(Reference::Literal(address, size))) => literal(linker, entry, address, size),
        (None, Some(Reference::Address(address))) => {
            linker.reach(address);
            linker.point_at(address, entry);
            Ok(going_to(entry, &format!("{ORIGIN}+{address:#x}")))
        }
        (None, None) if entry.mnemonic() == "adrp" => page(linker, index),
        (None, None) if entry.mnemonic() == "bl" || is_branch(entry.mnemonic()) => Err(unrelocated("where this goes")),
        (None, None)
            if is_unlinked
                && listing.entries[index..].iter().take(2).filter(|it| text::inserts_zeros(it)).count() == 2 =>
        {
            Err(unrelocated("this address"))
        }
        (None, None) => Ok(entry.text.clone()),
    }
}

fn is_placeholder(linker: &Linker<'_>, entry: &Entry, reference: Reference) -> bool {
    [entry.address, linker.listing.sections[entry.section].slide, u64::MAX].contains(&reference.address())
}

fn page(linker: &mut Linker<'_>, index: usize) -> Result<String, Diagnostic> {
    let entries = &linker.listing.entries[index..];
    let section = &linker.listing.sections[entries[0].section];
    let is_final = matches!(section.linking, Linking::Linked | Linking::LikelyLinked);
    let page = text::page(&entries[0], section.slide).filter(|_| is_final).ok_or_else(|| unrelocated("this page"))?;
    for offset in text::page_offsets(entries) {
        linker.point_at(page.wrapping_add_signed(offset), &entries[0]);
    }
    linker.linked.has_unnamed_data = true;
    linker.linked.placed.unlisted.push(page..page.saturating_add(text::PAGE_SIZE));
    Ok(entries[0].with_last_operand(&format!("{ORIGIN}+{page:#x}")))
}

fn literal(linker: &mut Linker<'_>, entry: &Entry, address: u64, size: u64) -> Result<String, Diagnostic> {
    let listing = linker.listing;
    linker.reach(address);
    match (listing.relocations.get(&address), listing.number(address, size.min(8))) {
        (Some(relocation), _) => _ = linker.word(address, entry.section, relocation)?,
        (None, None) => return Err(linker.lost_literal(entry, address)),
        (None, Some(0)) if size == 8 && linker.linking(entry) == Linking::Unlinked => {
            return Err(unrelocated("this literal"));
        }
        (None, Some(value)) if entry.operands()[0].starts_with('x') => linker.point_at(value, entry),
        (None, Some(_)) => {}
    }
    Ok(going_to(entry, &format!("{ORIGIN}+{address:#x}")))
}

fn kind(relocation: &Relocation) -> &str {
    relocation.kind.trim_start_matches("R_AARCH64_").trim_start_matches("ARM64_RELOC_")
}

fn with_addend(name: String, relocation: &Relocation) -> String {
    if relocation.addend == 0 { name } else { format!("{name}{:+}", relocation.addend) }
}

fn data(linker: &mut Linker<'_>, section: usize, relocation: &Relocation) -> String {
    with_addend(linker.named_data(&relocation.symbol, section, relocation.addend), relocation)
}

fn relocated(linker: &mut Linker<'_>, entry: &Entry, relocation: &Relocation) -> Result<String, Diagnostic> {
    let (kind, operands) = (kind(relocation), entry.operands());
    if BRANCHES.contains(&kind) {
        let name = linker.named(&relocation.symbol, entry.section, relocation.addend);
        return Ok(going_to(entry, &with_addend(name, relocation)));
    }
    if let (Some(part), Some(register)) = (kind.strip_prefix("MOVW_UABS_"), operands.first()) {
        let mnemonic = if entry.mnemonic() == "movk" { "movk" } else { "movz" };
        let symbol = data(linker, entry.section, relocation);
        return Ok(format!("{mnemonic} {register}, #:abs_{}:{symbol}", part.to_ascii_lowercase()));
    }
    let (_, operator) = OPERATORS.iter().find(|(own, _)| *own == kind).ok_or_else(|| unmodelled(relocation))?;
    let value = format!("{operator}{}", data(linker, entry.section, relocation));
    let base = operands.last().and_then(|last| last.strip_prefix('[')?.split([',', ']']).next());
    Ok(match base {
        Some(base) => entry.with_last_operand(&format!("[{base}, {value}]")),
        None => going_to(entry, &value),
    })
}

/// What the word or doubleword with this relocation comes to.
pub(super) fn word(linker: &mut Linker<'_>, section: usize, relocation: &Relocation) -> Result<String, Diagnostic> {
    match kind(relocation) {
        "ABS64" | "ABS32" => Ok(data(linker, section, relocation)),
        "PREL64" | "PREL32" => Ok(data(linker, section, relocation) + "-."),
        _ => Err(unmodelled(relocation)),
    }
}
