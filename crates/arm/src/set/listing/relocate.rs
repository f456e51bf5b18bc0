//! Gives each ARM operand that depends on an address its value, or says why the listing does not tell it.

use lanestep_machine::Diagnostic;
use lanestep_machine::disassembly::{
    Entry, Linker, Linking, Reference, Relocation, going_to, is_from_gnu_objdump, unmodelled, unrelocated,
};

use super::respell::respelled;
use super::text;
use crate::Features;

/// An assembler and a compiler would make a constant below this with `mov`, so in a literal pool it is an addend.
const SMALLEST_LITERAL: u32 = 256;
/// Addends are taken to be nearer to zero than this.
const LARGEST_ADDEND: u32 = 0x1_0000;

const BRANCHES: [&str; 10] =
    ["CALL", "JUMP24", "PC24", "PLT32", "THM_CALL", "THM_PC22", "THM_JUMP24", "THM_JUMP19", "THM_JUMP11", "THM_JUMP8"];

pub(super) fn resolve(linker: &mut Linker<'_>, first: usize, index: usize) -> Result<String, Diagnostic> {
    let (listing, entry) = (linker.listing, &linker.listing.entries[index]);
    match (linker.relocation(index), listing.reference(entry)) {
        (Some(relocation), reference) => relocated(linker, entry, relocation, reference),
        (None, Some(Reference::Branch(target) | Reference::Call(target))) => {
            let (is_long, has_placeholder) =
                (text::may_be_relocated(entry), text::has_placeholder(entry, listing.big_endian));
            linker.branch(entry, target, |linker, target, is_call| {
                linker.awaits_linker(entry, target, is_call, is_long, has_placeholder)
            })
        }
        (None, Some(Reference::Literal(address, size))) => literal(linker, index, address, size),
        (None, Some(Reference::Address(address))) => {
            linker.reach(address & !1);
            Ok(text::as_adr(entry, address))
        }
        (None, None) => {
            check_halves(linker, first, index)?;
            let has_mve = || Features::of(linker.surroundings.target).is_ok_and(|it| it.has(Features::MVE));
            Ok(respelled(entry, &has_mve))
        }
    }
}

fn literal(linker: &mut Linker<'_>, index: usize, address: u64, size: u64) -> Result<String, Diagnostic> {
    let (listing, entry) = (linker.listing, &linker.listing.entries[index]);
    let is_word = text::is(entry, "ldr");
    linker.reach(address);
    match (listing.relocations.get(&address), listing.number(address, size)) {
        (Some(relocation), _) => _ = linker.word(address, entry.section, relocation)?,
        (None, None) => return Err(linker.lost_literal(entry, address)),
        (None, Some(value)) if is_word => {
            let size = (value as i32).unsigned_abs();
            let is_labelled = listing.symbols.binary_search_by_key(&address, |symbol| symbol.address).is_ok();
            let is_addend = match linker.linking(entry) {
                Linking::Unlinked if size < SMALLEST_LITERAL && !is_labelled && (value as i32) >= 0 => true,
                Linking::Unlinked => {
                    value == 0 || size < LARGEST_ADDEND && text::becomes_address(&listing.entries[index..])
                }
                Linking::LikelyLinked => value == 0,
                Linking::Relocated | Linking::Linked => false,
            };
            if is_addend {
                return Err(unrelocated("this literal"));
            }
            point_from(linker, index, value);
        }
        (None, Some(_)) => {}
    }
    // Thumb-1 has a load from a label, and none from pc.
    Ok(if is_word { entry.with_last_operand(&format!("{address:#x}")) } else { entry.text.clone() })
}

/// Before linking, a `movw` and its `movt` each hold the addend.
fn check_halves(linker: &mut Linker<'_>, first: usize, index: usize) -> Result<(), Diagnostic> {
    let (entries, entry) = (&linker.listing.entries, &linker.listing.entries[index]);
    let is_zero = text::is(entry, "movt") && entry.operands().last().and_then(|it| text::immediate(it)) == Some(0);
    let halves = text::halves(&entries[first..=index]);
    let are_alike = halves.is_some_and(|[low, high]| (low.wrapping_sub(high) as i16).unsigned_abs() < 64);
    let is_addend = match linker.linking(entry) {
        Linking::Unlinked => {
            is_zero && halves.is_none_or(|[low, _]| low == 0) || are_alike && text::becomes_address(&entries[index..])
        }
        Linking::LikelyLinked => halves == Some([0, 0]),
        Linking::Relocated | Linking::Linked => false,
    };
    if is_addend {
        return Err(unrelocated("this address"));
    }
    halves.into_iter().for_each(|[low, high]| point_from(linker, index, u64::from(high) << 16 | u64::from(low)));
    Ok(())
}

fn point_from(linker: &mut Linker<'_>, index: usize, value: u64) {
    let entries = &linker.listing.entries[index..];
    linker.point_at(value.wrapping_add(text::added_to_pc(entries).unwrap_or(0)) & u64::from(u32::MAX), &entries[0]);
}

fn relocated(
    linker: &mut Linker<'_>,
    entry: &Entry,
    relocation: &Relocation,
    reference: Option<Reference>,
) -> Result<String, Diagnostic> {
    let kind = relocation.kind.trim_start_matches("R_ARM_");
    if let (true, Some(reference)) = (BRANCHES.contains(&kind), reference) {
        // GNU objdump adds the addend to the symbol, and llvm-objdump to the branch's own address.
        let (target, slide) = (reference.address(), linker.listing.sections[entry.section].slide);
        let addend = match &entry.note {
            _ if !is_from_gnu_objdump(entry) => {
                let is_exchange = text::is(entry, "blx") && entry.is_compact == Some(true);
                target.wrapping_sub(if is_exchange { entry.address & !3 } else { entry.address }) as i64
            }
            _ if relocation.symbol.starts_with(".text") => target.wrapping_sub(slide) as i64,
            note => note.as_ref().filter(|note| note.name == relocation.symbol).map_or(0, |note| note.offset),
        };
        let name = linker.named(&relocation.symbol, entry.section, addend);
        return Ok(going_to(entry, &if addend == 0 { name } else { format!("{name}{addend:+}") }));
    }
    let (field, base) = match kind.trim_start_matches("THM_") {
        "MOVW_ABS_NC" => (":lower16:", ""),
        "MOVT_ABS" => (":upper16:", ""),
        "MOVW_PREL_NC" => (":lower16:", "-."),
        "MOVT_PREL" => (":upper16:", "-."),
        _ => return Err(unmodelled(relocation)),
    };
    let addend =
        entry.operands().last().and_then(|last| text::immediate(last)).ok_or_else(|| unmodelled(relocation))?;
    let addend = i64::from(addend as i16);
    let name = linker.named_data(&relocation.symbol, entry.section, addend);
    Ok(entry.with_last_operand(&format!("#{field}{name}{addend:+}{base}")))
}

/// What the word at an address comes to.
pub(super) fn word(
    linker: &mut Linker<'_>,
    address: u64,
    section: usize,
    relocation: &Relocation,
) -> Result<String, Diagnostic> {
    let (operator, base) = match relocation.kind.trim_start_matches("R_ARM_") {
        "ABS32" | "TARGET1" => ("", ""),
        "REL32" | "GOTPC" | "BASE_PREL" => ("", "-."),
        "GOT_PREL" => ("(GOT_PREL)", ""),
        "GOT32" | "GOT_BREL" => ("(GOT)", ""),
        "GOTOFF" | "GOTOFF32" => ("", "-_GLOBAL_OFFSET_TABLE_"),
        _ => return Err(unmodelled(relocation)),
    };
    // GNU objdump leaves out zeros that end a section, and lists only their relocations.
    let addend = i64::from(linker.listing.number(address, 4).unwrap_or(0) as i32);
    Ok(format!("{}{operator}{addend:+}{base}", linker.named_data(&relocation.symbol, section, addend)))
}
