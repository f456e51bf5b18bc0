//! Gives each AMDGPU operand that depends on an address its value, or says why the listing does not tell it.

use lanestep_machine::Diagnostic;
use lanestep_machine::disassembly::{
    Entry, Linker, Linking, ORIGIN, Relocation, refuse_branch_to_itself, unmodelled, unrelocated,
};

use super::text;

pub(super) fn resolve(linker: &mut Linker<'_>, first: usize, index: usize) -> Result<String, Diagnostic> {
    let entry = &linker.listing.entries[index];
    match (linker.relocation(index), text::reference(entry)) {
        (Some(relocation), _) => relocated(linker, entry, relocation),
        (None, Some(branch)) => linker.branch(entry, branch.address(), |linker, target, is_call| {
            let may_await = linker.linking(entry) == Linking::Unlinked;
            refuse_branch_to_itself(entry, target, is_call, may_await).map(|()| false)
        }),
        (None, None) => plain(linker, first, index),
    }
}

/// An instruction that has no relocation.
fn plain(linker: &mut Linker<'_>, first: usize, index: usize) -> Result<String, Diagnostic> {
    let (listing, entry) = (linker.listing, &linker.listing.entries[index]);
    let Some(text::Sum { pc, offset, is_high }) = text::sum_with_pc(&listing.entries[first..=index]) else {
        let is_addend = linker.linking(entry) == Linking::Unlinked && text::has_zero_literal(entry);
        return if is_addend { Err(unrelocated("this address")) } else { Ok(entry.text.clone()) };
    };
    let address = pc.wrapping_add_signed(offset);
    match listing.symbols[listing.symbols_at(address)].first().filter(|_| listing.is_code_at(address)) {
        _ if offset == 0 => Err(unrelocated("this address")),
        // Beside IR, a function has the IR's address.
        Some(function) => {
            let (name, half) = (linker.named(&function.name, function.section, 0), if is_high { "hi" } else { "lo" });
            Ok(entry.with_last_operand(&format!("{name}@rel32@{half}+{}", entry.address.wrapping_sub(pc) + 4)))
        }
        None => {
            linker.point_at(address, entry);
            Ok(entry.text.clone())
        }
    }
}

fn relocated(linker: &mut Linker<'_>, entry: &Entry, relocation: &Relocation) -> Result<String, Diagnostic> {
    // The addend of each half also counts its distance from `s_getpc_b64`.
    let (operator, bias) = match relocation.kind.trim_start_matches("R_AMDGPU_") {
        "REL16" => return Ok(entry.with_last_operand(&linker.named(&relocation.symbol, entry.section, 0))),
        "REL32" | "REL32_LO" => ("@rel32@lo", 4),
        "REL32_HI" => ("@rel32@hi", 12),
        "GOTPCREL" | "GOTPCREL32_LO" => ("@gotpcrel32@lo", 4),
        "GOTPCREL32_HI" => ("@gotpcrel32@hi", 12),
        "ABS32" | "ABS32_LO" => ("@abs32@lo", 0),
        "ABS32_HI" => ("@abs32@hi", 0),
        _ => return Err(unmodelled(relocation)),
    };
    let (Relocation { symbol, addend, .. }, section) = (relocation, entry.section);
    let value = match linker.named_data(symbol, section, addend - bias) {
        name if symbol.starts_with("SCRATCH_RSRC_DWORD") => name,
        sum if sum.starts_with(ORIGIN) => format!("{ORIGIN}{operator}{}{addend:+}", &sum[ORIGIN.len()..]),
        name => format!("{name}{operator}{addend:+}"),
    };
    text::with_literal(entry, &value).ok_or_else(|| unmodelled(relocation))
}
