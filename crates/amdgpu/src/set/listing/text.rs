//! What the text of an AMDGPU instruction says about addresses.

use lanestep_machine::asm::constant;
use lanestep_machine::disassembly::{Entry, Reference};

const PREFIXES: [&str; 9] = ["s_", "v_", "ds_", "buffer_", "tbuffer_", "global_", "flat_", "scratch_", "image_"];
/// How many instructions may lie between `s_getpc_b64` and the sum that uses it.
const FOLLOWED: usize = 8;

pub(super) fn is_instruction(text: &str) -> bool {
    let mnemonic = text.split([' ', '\t']).next().unwrap_or_default();
    PREFIXES.iter().any(|prefix| mnemonic.starts_with(prefix)) && !mnemonic.contains('(') && !text.contains('=')
}

/// `--symbolize-operands` numbers each function's blocks from `L0`.
pub(super) fn is_block_label(name: &str) -> bool {
    ["L", "label_"]
        .iter()
        .filter_map(|prefix| name.strip_prefix(prefix))
        .any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()) && rest.bytes().all(|c| c.is_ascii_hexdigit()))
}

/// A branch counts words from the next instruction, in 16 bits with a sign.
pub(super) fn reference(entry: &Entry) -> Option<Reference> {
    let mnemonic = entry.mnemonic();
    let is_call = mnemonic == "s_call_b64";
    (is_call || mnemonic == "s_branch" || mnemonic.starts_with("s_cbranch_")).then_some(())?;
    let encoded = || entry.bytes.first_chunk().map(|low| i16::from_le_bytes(*low));
    let words = constant(entry.operands().last()?).map(|words| words as i16).or_else(encoded)?;
    let target = entry.address.wrapping_add_signed(4 + 4 * i64::from(words));
    Some(if is_call { Reference::Call(target) } else { Reference::Branch(target) })
}

pub(super) fn falls_through(entry: &Entry) -> bool {
    !matches!(entry.mnemonic(), "s_branch" | "s_endpgm" | "s_setpc_b64" | "s_set_pc_i64" | "s_code_end")
}

pub(super) fn runs_on(entry: &Entry) -> bool {
    let may_end = matches!(entry.mnemonic(), "s_swappc_b64" | "s_swap_pc_i64" | "s_call_b64" | "s_call_i64" | "s_trap");
    entry.is_code() && falls_through(entry) && !is_padding(entry) && !may_end
}

pub(super) fn is_padding(entry: &Entry) -> bool {
    matches!(entry.mnemonic(), "s_code_end" | "s_nop" | "v_illegal") || entry.bytes == [0; 4]
}

pub(super) fn is_computed_jump(entry: &Entry) -> bool {
    matches!(entry.mnemonic(), "s_setpc_b64" | "s_set_pc_i64") && entry.operands() != ["s[30:31]"]
}

fn literal(operand: &str) -> Option<i64> {
    constant(operand.strip_prefix("lit(").and_then(|inner| inner.strip_suffix(')')).unwrap_or(operand))
}

/// Whether it spends a whole word on a zero, which only a relocation would make an assembler do.
pub(super) fn has_zero_literal(entry: &Entry) -> bool {
    let takes_address = ["s_mov_b32", "v_mov_b32_e32", "s_add_i32", "s_add_u32"].contains(&entry.mnemonic());
    entry.text.contains("lit(0x0)") && !entry.mnemonic().starts_with("s_add")
        || takes_address && entry.bytes.get(4..) == Some(&[0; 4])
}

/// One half of adding a number to what `s_getpc_b64` gave.
pub(super) struct Sum {
    pub pc: u64,
    pub offset: i64,
    pub is_high: bool,
}

/// The sum that the last of `entries` is part of.
pub(super) fn sum_with_pc(entries: &[Entry]) -> Option<Sum> {
    let is_high = matches!(entries.last()?.mnemonic(), "s_addc_u32" | "s_add_co_ci_u32");
    let sets_carry = |entry: &Entry| entry.mnemonic().starts_with("s_add");
    let before = entries.iter().rev().skip(1).take(FOLLOWED).position(sets_carry).filter(|_| is_high);
    let (pc, offset) = offset_from_pc(&entries[..entries.len() - before.map_or(0, |between| between + 1)])?;
    Some(Sum { pc, offset, is_high })
}

fn offset_from_pc(entries: &[Entry]) -> Option<(u64, i64)> {
    let (sum, before) = entries.split_last()?;
    matches!(sum.mnemonic(), "s_add_u32" | "s_add_co_u32").then_some(())?;
    let [_, low, offset] = sum.operands()[..] else { return None };
    let pair = format!("s[{}:", low.strip_prefix('s')?);
    let writes =
        |entry: &&Entry| entry.operands().first().is_some_and(|first| *first == low || first.starts_with(&pair));
    let source = before.iter().rev().take(FOLLOWED).filter(|it| it.mnemonic().starts_with("s_")).find(writes)?;
    (source.mnemonic() == "s_getpc_b64").then_some((source.address.wrapping_add(4), (literal(offset)? as i32).into()))
}

/// The instruction with `value` in place of the zero that the linker fills in.
pub(super) fn with_literal(entry: &Entry, value: &str) -> Option<String> {
    let mut operands = entry.operands();
    let zeros = || (0..operands.len()).filter(|&index| literal(operands[index]) == Some(0));
    let marked = zeros().find(|&index| operands[index].starts_with("lit"));
    let index = marked.or(zeros().next().filter(|_| zeros().count() == 1))?;
    operands[index] = value;
    Some(format!("{} {}", entry.mnemonic(), operands.join(", ")))
}
