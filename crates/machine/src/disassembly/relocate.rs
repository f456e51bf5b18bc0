//! Gives each operand that depends on an address its value, or says why the listing does not tell it.

use std::ops::Range;

use super::link::{Linker, ORIGIN};
use super::spelling::respelled;
use super::{Entry, Linking, Reference, Relocation, Section, Symbol, arm, gpu};
use crate::{Diagnostic, SourceLine};

/// The kind of relocation that a jump table gets when its section is moved. The addend is the new address.
pub(super) const MOVED: &str = "moved";
/// An assembler and a compiler would make a constant below this with `mov`, so in a literal pool it is an addend.
const SMALLEST_LITERAL: u32 = 256;
/// Addends are taken to be nearer to zero than this.
const LARGEST_ADDEND: u32 = 0x1_0000;

const BRANCHES: [&str; 10] =
    ["CALL", "JUMP24", "PC24", "PLT32", "THM_CALL", "THM_PC22", "THM_JUMP24", "THM_JUMP19", "THM_JUMP11", "THM_JUMP8"];

fn unrelocated(what: &str) -> Diagnostic {
    let advice = format!("the linker has yet to fill in {what}; disassemble with `objdump -dr`, or link first");
    Diagnostic::unsupported(0, "unrelocated reference").with_detail(advice)
}

fn unmodelled(relocation: &Relocation) -> Diagnostic {
    Diagnostic::unsupported(0, format!("relocation {}", relocation.kind))
}

impl<'a> Linker<'a> {
    /// The entry at `index` as asm. Its part starts at `first`.
    pub(super) fn resolve(&mut self, first: usize, index: usize) -> Result<String, Diagnostic> {
        let (listing, entry) = (self.listing, &self.listing.entries[index]);
        let next = listing.entries.get(index + 1).map_or(u64::MAX, |next| next.address);
        let end = next.min(entry.address.saturating_add(if listing.is_gpu { 12 } else { 1 }));
        match (listing.relocations.range(entry.address..end).next(), listing.reference(entry)) {
            (Some((_, relocation)), _) if listing.is_gpu => self.relocate_gpu(entry, relocation),
            (Some((_, relocation)), reference) => self.relocate_arm(entry, relocation, reference),
            (None, Some(Reference::Branch(target) | Reference::Call(target))) => self.branch(entry, target),
            (None, Some(Reference::Literal(address, size))) => self.literal(index, address, size),
            (None, Some(Reference::Address(address))) => {
                self.reach(address & !1);
                Ok(arm::as_adr(entry, address))
            }
            (None, None) if listing.is_gpu => self.plain_gpu(first, index),
            (None, None) => self.check_halves(first, index).map(|()| respelled(entry, self.surroundings.has_mve)),
        }
    }

    fn linking(&self, entry: &Entry) -> Linking {
        self.listing.sections[entry.section].linking
    }

    /// The symbol of that name which is nearest to an entry: in its section, in its file, or anywhere.
    fn symbol(&self, name: &str, section: usize) -> Option<&'a Symbol> {
        let (listing, file) = (self.listing, self.listing.sections[section].file);
        let all = listing.symbols_by_name.get(name)?.iter().map(|&index| &listing.symbols[index]);
        all.take(64).min_by_key(|it| (it.section != section, listing.sections[it.section].file != file))
    }

    /// An expression for a symbol or a section of the listing, or for a symbol outside it.
    fn named(&mut self, name: &str, section: usize, offset: i64) -> String {
        let listing = self.listing;
        let file = listing.sections[section].file;
        let is_it = |other: &Section| other.file == file && other.name == name;
        let own = Some(section).filter(|&own| is_it(&listing.sections[own]));
        let of_section = own.or_else(|| name.starts_with('.').then(|| listing.sections.iter().position(is_it))?);
        if let Some(index) = of_section.filter(|&index| !listing.sections[index].span.is_empty()) {
            let address = listing.sections[index].slide.wrapping_add_signed(offset);
            self.reach_section(index);
            self.reach(address & !1);
            if !listing.sections[index].is_code {
                self.linked.has_unnamed_data = true;
                self.name_data(address);
            }
            return format!("{ORIGIN}{:+}", listing.sections[index].slide as i64);
        }
        match self.symbol(name, section).filter(|_| !(self.surroundings.is_outside)(name)) {
            Some(symbol) => {
                self.reach_section(symbol.section);
                self.reach(symbol.address);
                self.label(symbol)
            }
            None => self.spell(name),
        }
    }

    fn named_data(&mut self, name: &str, section: usize, offset: i64) -> String {
        let spelled = self.named(name, section, offset);
        if !spelled.starts_with(ORIGIN) && self.symbol(name, section).is_none() && name != "_GLOBAL_OFFSET_TABLE_" {
            self.linked.externals.insert(spelled.clone());
        }
        spelled
    }

    fn going_to(entry: &Entry, target: &str) -> String {
        let has_operand = entry.note.as_ref().is_none_or(|note| note.address.is_some()) || entry.text.contains('#');
        if has_operand { entry.with_last_operand(target) } else { format!("{} {target}", entry.text) }
    }

    fn branch(&mut self, entry: &Entry, mut target: u64) -> Result<String, Diagnostic> {
        let (listing, section) = (self.listing, &self.listing.sections[entry.section]);
        let (name, offset) = entry.note.as_ref().map_or(("", 0), |note| (note.name.as_str(), note.offset));
        let symbol = self.symbol(name, entry.section);
        if let (u64::MAX, Some(symbol)) = (target, symbol) {
            target = symbol.address.wrapping_add_signed(offset);
        }
        let is_call = matches!(listing.reference(entry), Some(Reference::Call(_)));
        let is_whole_symbol = !name.is_empty() && offset == 0 && !name.starts_with(['.', '$']);
        let goes_by_name = match self.awaits_linker(entry, target, is_call)? {
            true if is_whole_symbol => true,
            true => return Err(unrelocated("where this goes")),
            false => is_whole_symbol && symbol.map_or(!listing.is_code_at(target), |symbol| symbol.address == target),
        };
        let listed = target.wrapping_sub(section.slide);
        let operand = if goes_by_name {
            self.named(name.split('@').next().unwrap_or(name), entry.section, 0)
        } else if listing.is_code_at(target) {
            self.reach(target);
            format!("{ORIGIN}+{target:#x}")
        } else if is_call && section.linking.is_final() && listing.entry_around(target).is_none() {
            format!("function_at_{listed:#x}")
        } else {
            let detail = format!("it has no instruction at {listed:#x}, where this goes");
            return Err(Diagnostic::unsupported(0, "the listing is not whole").with_detail(detail));
        };
        Ok(Self::going_to(entry, &operand))
    }

    /// Whether a branch has a relocation that the listing does not show, but whose symbol its note names. It is an
    /// error if it may have one, and the note does not tell.
    fn awaits_linker(&self, entry: &Entry, target: u64, is_call: bool) -> Result<bool, Diagnostic> {
        let (listing, section) = (self.listing, &self.listing.sections[entry.section]);
        let may_await = section.linking == Linking::Unlinked && (listing.is_gpu || arm::may_be_relocated(entry));
        if listing.is_gpu || !arm::is_from_gnu_objdump(entry) {
            // The others show such a branch as going to itself.
            let is_to_itself = target == entry.address || is_call && target == entry.address & !3;
            return if is_to_itself && (is_call || may_await) {
                Err(unrelocated("where this goes"))
            } else {
                Ok(false)
            };
        }
        let is_placeholder = arm::has_placeholder(entry, listing.big_endian) && (is_call || target != entry.address);
        let (Some(note), true) = (&entry.note, may_await || is_placeholder) else {
            return if is_placeholder { Err(unrelocated("where this goes")) } else { Ok(false) };
        };
        let is_at_start = target == section.slide && (is_placeholder || entry.bytes.is_empty());
        let is_named_here =
            listing.entry_at(target).is_some_and(|index| !listing.parts[listing.part_of(index)].symbols.is_empty());
        match self.symbol(&note.name, entry.section) {
            // For a place in another section, it gives the name of whatever starts this one.
            Some(symbol) if symbol.section == entry.section && is_at_start && self.has_siblings(section) => {
                Err(unrelocated("where this goes"))
            }
            Some(symbol) => Ok(symbol.section != entry.section),
            None if is_placeholder || is_named_here || is_at_start && is_call => Ok(true),
            None if is_at_start => Err(unrelocated("where this goes")),
            None => Ok(false),
        }
    }

    fn has_siblings(&self, section: &Section) -> bool {
        let is_alike = |other: &&Section| other.is_code && other.file == section.file && !other.span.is_empty();
        self.listing.sections.iter().filter(is_alike).nth(1).is_some()
    }

    fn literal(&mut self, index: usize, address: u64, size: u64) -> Result<String, Diagnostic> {
        let (listing, entry) = (self.listing, &self.listing.entries[index]);
        let is_word = arm::is(entry, "ldr");
        self.reach(address);
        match (listing.relocations.get(&address), listing.number(address, size)) {
            (Some(relocation), _) => _ = self.word(address, entry.section, relocation)?,
            (None, None) if self.linking(entry) == Linking::Unlinked && listing.entry_around(address).is_none() => {
                return Err(unrelocated("this literal, or the listing has lost it"));
            }
            (None, None) => {
                let listed = address.wrapping_sub(listing.sections[entry.section].slide);
                let detail = format!("it does not give the bytes at {listed:#x}; in gdb, use `disassemble /r`");
                return Err(Diagnostic::unsupported(0, "the listing is not whole").with_detail(detail));
            }
            (None, Some(value)) if is_word => {
                let size = (value as i32).unsigned_abs();
                let is_labelled = listing.symbols.binary_search_by_key(&address, |symbol| symbol.address).is_ok();
                let is_addend = match self.linking(entry) {
                    Linking::Unlinked if size < SMALLEST_LITERAL && !is_labelled && (value as i32) >= 0 => true,
                    Linking::Unlinked => {
                        value == 0 || size < LARGEST_ADDEND && arm::becomes_address(&listing.entries[index..])
                    }
                    Linking::LikelyLinked => value == 0,
                    Linking::Relocated | Linking::Linked => false,
                };
                if is_addend {
                    return Err(unrelocated("this literal"));
                }
                self.point_from(index, value);
            }
            (None, Some(_)) => {}
        }
        // Thumb-1 has a load from a label, and none from pc.
        Ok(if is_word { entry.with_last_operand(&format!("{address:#x}")) } else { entry.text.clone() })
    }

    /// Before linking, a `movw` and its `movt` each hold the addend.
    fn check_halves(&mut self, first: usize, index: usize) -> Result<(), Diagnostic> {
        let (entries, entry) = (&self.listing.entries, &self.listing.entries[index]);
        let is_zero = arm::is(entry, "movt") && entry.operands().last().and_then(|it| arm::immediate(it)) == Some(0);
        let halves = arm::halves(&entries[first..=index]);
        let are_alike = halves.is_some_and(|[low, high]| (low.wrapping_sub(high) as i16).unsigned_abs() < 64);
        let is_addend = match self.linking(entry) {
            Linking::Unlinked => {
                is_zero && halves.is_none_or(|[low, _]| low == 0)
                    || are_alike && arm::becomes_address(&entries[index..])
            }
            Linking::LikelyLinked => halves == Some([0, 0]),
            Linking::Relocated | Linking::Linked => false,
        };
        if is_addend {
            return Err(unrelocated("this address"));
        }
        halves.into_iter().for_each(|[low, high]| self.point_from(index, u64::from(high) << 16 | u64::from(low)));
        Ok(())
    }

    fn point_from(&mut self, index: usize, value: u64) {
        let entries = &self.listing.entries[index..];
        self.point_at(value.wrapping_add(arm::added_to_pc(entries).unwrap_or(0)) & u64::from(u32::MAX), &entries[0]);
    }

    /// An AMDGPU instruction that has no relocation.
    fn plain_gpu(&mut self, first: usize, index: usize) -> Result<String, Diagnostic> {
        let (listing, entry) = (self.listing, &self.listing.entries[index]);
        let Some(gpu::Sum { pc, offset, is_high }) = gpu::sum_with_pc(&listing.entries[first..=index]) else {
            let is_addend = self.linking(entry) == Linking::Unlinked && gpu::has_zero_literal(entry);
            return if is_addend { Err(unrelocated("this address")) } else { Ok(entry.text.clone()) };
        };
        let address = pc.wrapping_add_signed(offset);
        match listing.symbols[listing.symbols_at(address)].first().filter(|_| listing.is_code_at(address)) {
            _ if offset == 0 => Err(unrelocated("this address")),
            // Beside IR, a function has the IR's address.
            Some(function) => {
                let (name, half) = (self.named(&function.name, function.section, 0), if is_high { "hi" } else { "lo" });
                Ok(entry.with_last_operand(&format!("{name}@rel32@{half}+{}", entry.address.wrapping_sub(pc) + 4)))
            }
            None => {
                self.point_at(address, entry);
                Ok(entry.text.clone())
            }
        }
    }

    fn relocate_gpu(&mut self, entry: &Entry, relocation: &Relocation) -> Result<String, Diagnostic> {
        // The addend of each half also counts its distance from `s_getpc_b64`.
        let (operator, bias) = match relocation.kind.trim_start_matches("R_AMDGPU_") {
            "REL16" => return Ok(entry.with_last_operand(&self.named(&relocation.symbol, entry.section, 0))),
            "REL32" | "REL32_LO" => ("@rel32@lo", 4),
            "REL32_HI" => ("@rel32@hi", 12),
            "GOTPCREL" | "GOTPCREL32_LO" => ("@gotpcrel32@lo", 4),
            "GOTPCREL32_HI" => ("@gotpcrel32@hi", 12),
            "ABS32" | "ABS32_LO" => ("@abs32@lo", 0),
            "ABS32_HI" => ("@abs32@hi", 0),
            _ => return Err(unmodelled(relocation)),
        };
        let (Relocation { symbol, addend, .. }, section) = (relocation, entry.section);
        let value = match self.named_data(symbol, section, addend - bias) {
            name if symbol.starts_with("SCRATCH_RSRC_DWORD") => name,
            sum if sum.starts_with(ORIGIN) => format!("{ORIGIN}{operator}{}{addend:+}", &sum[ORIGIN.len()..]),
            name => format!("{name}{operator}{addend:+}"),
        };
        gpu::with_literal(entry, &value).ok_or_else(|| unmodelled(relocation))
    }

    fn relocate_arm(
        &mut self,
        entry: &Entry,
        relocation: &Relocation,
        reference: Option<Reference>,
    ) -> Result<String, Diagnostic> {
        let kind = relocation.kind.trim_start_matches("R_ARM_");
        if let (true, Some(reference)) = (BRANCHES.contains(&kind), reference) {
            // GNU objdump adds the addend to the symbol, and llvm-objdump to the branch's own address.
            let (target, slide) = (reference.address(), self.listing.sections[entry.section].slide);
            let addend = match &entry.note {
                _ if !arm::is_from_gnu_objdump(entry) => {
                    let is_exchange = arm::is(entry, "blx") && entry.is_thumb == Some(true);
                    target.wrapping_sub(if is_exchange { entry.address & !3 } else { entry.address }) as i64
                }
                _ if relocation.symbol.starts_with(".text") => target.wrapping_sub(slide) as i64,
                note => note.as_ref().filter(|note| note.name == relocation.symbol).map_or(0, |note| note.offset),
            };
            let name = self.named(&relocation.symbol, entry.section, addend);
            return Ok(Self::going_to(entry, &if addend == 0 { name } else { format!("{name}{addend:+}") }));
        }
        let (field, base) = match kind.trim_start_matches("THM_") {
            "MOVW_ABS_NC" => (":lower16:", ""),
            "MOVT_ABS" => (":upper16:", ""),
            "MOVW_PREL_NC" => (":lower16:", "-."),
            "MOVT_PREL" => (":upper16:", "-."),
            _ => return Err(unmodelled(relocation)),
        };
        let addend =
            entry.operands().last().and_then(|last| arm::immediate(last)).ok_or_else(|| unmodelled(relocation))?;
        let addend = i64::from(addend as i16);
        let name = self.named_data(&relocation.symbol, entry.section, addend);
        Ok(entry.with_last_operand(&format!("#{field}{name}{addend:+}{base}")))
    }

    /// What the word at an address comes to.
    fn word(&mut self, address: u64, section: usize, relocation: &Relocation) -> Result<String, Diagnostic> {
        let (operator, base) = match relocation.kind.trim_start_matches("R_ARM_") {
            MOVED => return Ok(relocation.addend.to_string()),
            "ABS32" | "TARGET1" => ("", ""),
            "REL32" | "GOTPC" | "BASE_PREL" => ("", "-."),
            "GOT_PREL" => ("(GOT_PREL)", ""),
            "GOT32" | "GOT_BREL" => ("(GOT)", ""),
            "GOTOFF" | "GOTOFF32" => ("", "-_GLOBAL_OFFSET_TABLE_"),
            _ => return Err(unmodelled(relocation)),
        };
        // GNU objdump leaves out zeros that end a section, and lists only their relocations.
        let addend = i64::from(self.listing.number(address, 4).unwrap_or(0) as i32);
        Ok(format!("{}{operator}{addend:+}{base}", self.named_data(&relocation.symbol, section, addend)))
    }

    /// Writes each relocated word among these addresses as a directive. One that cannot be is left unlisted.
    pub(super) fn relocate_data(&mut self, addresses: Range<u64>) {
        let listing = self.listing;
        for (&address, relocation) in listing.relocations.range(addresses) {
            let before = listing.entries.partition_point(|entry| entry.address <= address).checked_sub(1);
            let Some(entry) = before.map(|index| &listing.entries[index]) else { continue };
            if entry.is_code() && (address == entry.address || listing.is_gpu) {
                continue;
            }
            match self.word(address, entry.section, relocation) {
                Ok(value) if relocation.kind == MOVED => {
                    let bytes = super::line::number_bytes(value.parse().unwrap_or(0), 4, listing.big_endian);
                    self.linked.placed.bytes.push((address, bytes));
                }
                Ok(value) => {
                    self.linked.placed.addresses.insert(relocation.line, address);
                    self.linked.lines.push(SourceLine { number: relocation.line, text: format!("\t.word {value}") });
                }
                Err(_) => {
                    self.linked.placed.unknown.push(address..address.saturating_add(if listing.is_gpu { 8 } else { 4 }))
                }
            }
        }
    }
}
