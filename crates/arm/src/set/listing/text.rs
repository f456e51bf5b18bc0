//! What the text of an ARM or Thumb instruction says about addresses.

use lanestep_machine::asm::constant;
use lanestep_machine::disassembly::{Entry, Reference, Table, hexadecimal};

use super::respell::respelled;
use crate::set::spelling;
use crate::size::thumb_size;

const OTHER_BRANCHES: [&str; 6] = ["cbz", "cbnz", "le", "letp", "wls", "wlstp"];
const LOADS: [(&str, u64); 6] = [("ldr", 4), ("ldrb", 1), ("ldrsb", 1), ("ldrh", 2), ("ldrsh", 2), ("ldrd", 8)];
/// Zeros, and the bytes that lld fills gaps with, as they disassemble.
const PADDING: [&str; 5] = ["movs r0, r0", "andeq r0, r0, r0", "mov r8, r8", "mov r0, r0", "ldrble sp, [r4], #1236"];
/// How many instructions on a register is followed, to see what it is used for.
const FOLLOWED: usize = 48;

pub(super) fn stem(entry: &Entry) -> &str {
    spelling::stem(entry.mnemonic())
}

/// Whether the instruction is `name`, with a condition or without.
pub(super) fn is(entry: &Entry, name: &str) -> bool {
    spelling::is(entry.mnemonic(), name)
}

pub(super) fn pc(entry: &Entry) -> u64 {
    entry.address.wrapping_add(if entry.is_compact == Some(true) { 4 } else { 8 })
}

pub(super) fn immediate(operand: &str) -> Option<i64> {
    constant(operand.trim().strip_prefix('#')?)
}

/// The last of `operands`, which may be a byte and the amount that it is rotated by.
pub(super) fn rotated(operands: &[&str]) -> Option<i64> {
    match operands {
        [value] => immediate(value),
        [byte, by] => Some((immediate(byte)? as u32).rotate_right(constant(by.trim_start_matches('#'))? as u32).into()),
        _ => None,
    }
}

fn is_branch(entry: &Entry) -> bool {
    is(entry, "b") || OTHER_BRANCHES.contains(&stem(entry))
}

/// The offset in `[pc]` or `[pc, #8]`.
fn literal_offset(operand: &str) -> Option<i64> {
    match operand.strip_prefix("[pc")?.strip_suffix(']')? {
        "" => Some(0),
        offset => immediate(offset.strip_prefix(',')?),
    }
}

/// A branch that the listing gives by its symbol alone leads to `u64::MAX`.
pub(super) fn reference(entry: &Entry, slide: u64) -> Option<Reference> {
    let (operands, from_pc) = (entry.operands(), |offset| (pc(entry) & !3).wrapping_add_signed(offset));
    let is_call = is(entry, "bl") || is(entry, "blx");
    if is_call || is_branch(entry) {
        let last = operands.last().copied().unwrap_or_default();
        let target = match (immediate(last), hexadecimal(last)) {
            (Some(distance), _) if !is(entry, "blx") => pc(entry).wrapping_add_signed(distance),
            (Some(distance), _) => from_pc(distance),
            (_, Some(address)) => address.wrapping_add(slide),
            _ => entry.note.as_ref().map(|_| u64::MAX)?,
        };
        return Some(if is_call { Reference::Call(target) } else { Reference::Branch(target) });
    }
    if let Some(offset) = operands.last().and_then(|last| literal_offset(last)) {
        let of_float = || match operands[0].chars().next() {
            _ if entry.mnemonic().ends_with("16") => 2,
            Some('d') => 8,
            _ => 4,
        };
        let size = LOADS.iter().find(|(name, _)| is(entry, name)).map(|(_, size)| *size);
        return size.or_else(|| is(entry, "vldr").then(of_float)).map(|size| Reference::Literal(from_pc(offset), size));
    }
    match operands[..] {
        [_, "pc", ref rest @ ..] if is(entry, "add") || is(entry, "addw") => rotated(rest),
        [_, "pc", ref rest @ ..] if is(entry, "sub") || is(entry, "subw") => rotated(rest).map(i64::wrapping_neg),
        [_, ref rest @ ..] if is(entry, "adr") => rotated(rest),
        _ => None,
    }
    .map(|offset| Reference::Address(from_pc(offset)))
}

fn writes_pc(entry: &Entry) -> bool {
    let loads_list = ["pop", "ldm"].iter().any(|name| entry.mnemonic().starts_with(name));
    let only_reads = ["str", "cm", "tst", "teq"].iter().any(|name| entry.mnemonic().starts_with(name));
    loads_list && entry.text.contains("pc}") || !only_reads && entry.operands().first() == Some(&"pc")
}

pub(super) fn falls_through(entry: &Entry) -> bool {
    let stem = stem(entry);
    let is_conditional = stem.len() > 4 && stem != "subs" && spelling::ends_in_condition(stem);
    let is_endless_loop = stem == "le" && entry.operands().first() != Some(&"lr");
    !(matches!(stem, "b" | "bal" | "bx" | "tbb" | "tbh" | "udf")
        || is_endless_loop
        || writes_pc(entry) && !is_conditional)
}

/// Whether the next address must hold an instruction. A callee may never return.
pub(super) fn runs_on(entry: &Entry) -> bool {
    entry.is_code() && falls_through(entry) && !is_padding(entry) && !is_call(entry) && !is(entry, "bkpt")
}

fn is_call(entry: &Entry) -> bool {
    is(entry, "bl") || is(entry, "blx")
}

pub(super) fn is_padding(entry: &Entry) -> bool {
    stem(entry) == "nop" || PADDING.contains(&entry.text.as_str()) || entry.bytes.starts_with(&[0xd4, 0xd4])
}

/// Whether it goes to an address that it works out, other than to return.
pub(super) fn is_computed_jump(entry: &Entry) -> bool {
    let returns = ["lr", "sp"].iter().any(|source| entry.text.contains(source)) || is(entry, "pop");
    (writes_pc(entry) || is(entry, "bx")) && !returns || is(entry, "tbb") || is(entry, "tbh")
}

/// The table of the last of `entries`, if it has one that lies among the code.
pub(super) fn table(entries: &[Entry]) -> Option<Table> {
    let (entry, before) = entries.split_last()?;
    if !is_computed_jump(entry) {
        return None;
    }
    let operands = entry.operands();
    let base = operands.last()?.strip_prefix('[')?.split_once(',')?.0;
    let sets_base = |other: &&Entry| other.operands().first() == Some(&base);
    let start = match base {
        "pc" => pc(entry),
        _ => match reference(before.iter().rev().take(4).find(sets_base)?, 0)? {
            Reference::Address(address) => address,
            _ => return None,
        },
    };
    match stem(entry) {
        "tbb" | "tbh" if base == "pc" => Some(Table::Offsets { start, size: if is(entry, "tbb") { 1 } else { 2 } }),
        _ => is(entry, "ldr").then_some(Table::Addresses { start }),
    }
}

pub(super) fn is_only_thumb(entry: &Entry) -> bool {
    let opens_block = spelling::opens_block(entry.mnemonic(), "it");
    let is_sized = entry.mnemonic().split('.').skip(1).any(|suffix| matches!(suffix, "w" | "n"));
    let is_short = matches!(stem(entry), "adds" | "subs" | "add" | "sub" | "ands" | "orrs" | "eors")
        && entry.operands().len() == 2;
    opens_block || is_sized || is_short || OTHER_BRANCHES.contains(&stem(entry)) || matches!(stem(entry), "tbb" | "tbh")
}

pub(super) fn is_only_arm(entry: &Entry) -> bool {
    entry.is_code() && entry.operands().first() == Some(&"pc") && entry.text.contains("[pc, r")
}

pub(super) fn is_narrow_in_thumb(entry: &Entry) -> bool {
    let is_move = stem(entry) == "mov" && !entry.text.contains('#');
    is_move || is_branch(entry) && !is_call(entry) || ["bx", "push", "pop", "nop"].contains(&stem(entry))
}

pub(super) fn size_in_thumb(entry: &Entry) -> u64 {
    match reference(entry, 0) {
        _ if entry.mnemonic().split('.').any(|suffix| suffix == "w") => 4,
        Some(Reference::Branch(_)) if is(entry, "b") || stem(entry).starts_with("cb") => 2,
        Some(Reference::Branch(_) | Reference::Call(_)) => 4,
        Some(Reference::Literal(..)) if is(entry, "ldr") => 2,
        Some(Reference::Address(_)) if is(entry, "add") || is(entry, "adr") => 2,
        _ => thumb_size(&respelled(entry, &|| false)).unwrap_or(4).into(),
    }
}

/// Whether a branch has the encoding that an assembler leaves for the linker, and no other.
pub(super) fn has_placeholder(entry: &Entry, big_endian: bool) -> bool {
    let half = |at: usize| {
        let pair = [entry.bytes[at], entry.bytes[at + 1]];
        if big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) }
    };
    match (entry.bytes.len(), entry.is_compact) {
        (4, Some(true)) if half(2) & 0xd000 == 0x8000 => half(0) & 0xfc3f == 0xf43f && half(2) == 0xaffe,
        (4, Some(true)) => half(0) == 0xf7ff && half(2) & 0x2fff == 0x2ffe,
        (4, _) if big_endian => half(0) & 0xff == 0xff && half(2) == 0xfffe,
        (4, _) => half(2) & 0xff == 0xff && half(0) == 0xfffe,
        _ => false,
    }
}

/// Whether the linker could fill in this branch's target. The short ones have too little reach to leave a section.
pub(super) fn may_be_relocated(entry: &Entry) -> bool {
    is_call(entry) || is(entry, "b") && (entry.is_compact != Some(true) || entry.mnemonic().ends_with(".w"))
}

/// Whether the instructions after the first of `entries` go on to use its destination as an address.
pub(super) fn becomes_address(entries: &[Entry]) -> bool {
    let Some(register) = entries[0].operands().first().copied() else { return false };
    for entry in entries.iter().skip(1).take(FOLLOWED).filter(|entry| entry.is_code()) {
        let operands = entry.operands();
        let base = operands.iter().find_map(|operand| operand.strip_prefix('[')?.split([',', ']', ' ', ':']).next());
        let first = operands.first().map(|first| first.trim_end_matches('!'));
        let takes_address =
            ["ldm", "stm", "vldm", "vstm", "bx", "blx"].iter().any(|it| entry.mnemonic().starts_with(it));
        let meets_pc = operands.contains(&"pc") && operands.contains(&register)
            || entry.text.contains(&format!("[pc, {register}]"));
        if base == Some(register) || takes_address && first == Some(register) || meets_pc {
            return true;
        }
        let only_reads = ["st", "cm", "tst", "teq", "cb"].iter().any(|name| entry.mnemonic().starts_with(name));
        if first == Some(register) && !only_reads && !is(entry, "add") && !is(entry, "adds") || !falls_through(entry) {
            break;
        }
    }
    false
}

/// What pc holds where the destination of the first of `entries` is added to it, as position-independent code does.
pub(super) fn added_to_pc(entries: &[Entry]) -> Option<u64> {
    let register = *entries[0].operands().first()?;
    let uses = |entry: &&Entry| entry.text.split(|c: char| !c.is_alphanumeric()).any(|word| word == register);
    let user = entries.iter().skip(1).take(FOLLOWED).find(uses)?;
    (is(user, "add") && user.operands().contains(&"pc") || user.text.contains(&format!("[pc, {register}]")))
        .then(|| pc(user))
}

/// For a `movt` that is the last of `entries`: the halves that it and the `movw` before it give their register.
pub(super) fn halves(entries: &[Entry]) -> Option<[u16; 2]> {
    let (high, before) = entries.split_last().filter(|(entry, _)| is(entry, "movt"))?;
    let register = high.operands().first().copied();
    let low = before
        .iter()
        .rev()
        .take(FOLLOWED)
        .find(|it| it.operands().first().copied() == register && !it.text.starts_with("st"))?;
    let value = |entry: &Entry| Some(immediate(entry.operands().last()?)? as u16);
    is(low, "movw").then_some([value(low)?, value(high)?])
}

/// An instruction that puts `address` in the destination of this one.
pub(super) fn as_adr(entry: &Entry, address: u64) -> String {
    let name = ["addw", "subw", "add", "sub", "adr"].into_iter().find(|name| is(entry, name)).unwrap_or_default();
    format!("adr{} {}, {address:#x}", &stem(entry)[name.len()..], entry.operands().first().unwrap_or(&""))
}
