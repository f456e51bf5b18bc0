//! What GNU objdump and gdb print for ARM, and no assembler takes in the same sense.

use lanestep_machine::disassembly::Entry;

use super::text::{is, rotated, stem};

/// Older names of barriers' domains and of the flags.
const OLD_NAMES: [(&str, &str); 8] = [
    ("un", "nsh"),
    ("unst", "nshst"),
    ("sh", "ish"),
    ("shst", "ishst"),
    ("cpsr", "apsr"),
    ("cpsr_f", "apsr_nzcvq"),
    ("cpsr_s", "apsr_g"),
    ("cpsr_fs", "apsr_nzcvqg"),
];

/// The instruction as an assembler takes it.
pub(super) fn respelled(entry: &Entry, has_mve: &dyn Fn() -> bool) -> String {
    let (mnemonic, mut operands) = (entry.mnemonic(), Vec::from_iter(entry.operands().into_iter().map(str::to_owned)));
    let keeps_carry = !stem(entry).ends_with('s') && !mnemonic.starts_with(['t', 'v']);
    match &mut operands[..] {
        // It prints the eight bits of the encoding, and the value only in a comment.
        [register, value] if is(entry, "vmov") && is_scalar_float(mnemonic, register) => {
            if let Some(Ok(bits)) = value.strip_prefix('#').map(str::parse) {
                *value = format!("#{:?}", expand_float(bits));
            }
        }
        [_, _] if is(entry, "vmov") && entry.text.contains('[') && has_mve() => {
            operands.iter_mut().for_each(|it| in_quad(mnemonic, it))
        }
        [hint] if is(entry, "nop") && hint == "{0}" => operands.clear(),
        [_, _, _] if ["vqabs", "vqneg"].iter().any(|name| mnemonic.starts_with(name)) => operands.truncate(2),
        [list, ..] if list.contains("[]-") => *list = each_of_range(list).unwrap_or(list.clone()),
        // Only the carry flag depends on how a constant is rotated.
        [.., byte, by] if keeps_carry && !by.starts_with('#') => {
            if let Some(value) = rotated(&[byte, by]) {
                *byte = format!("#{value}");
                operands.pop();
            }
        }
        _ => {}
    }
    for operand in operands.iter_mut().filter(|_| ["dmb", "dsb", "mrs", "msr"].iter().any(|name| is(entry, name))) {
        OLD_NAMES.iter().find(|(old, _)| old == operand).into_iter().for_each(|(_, new)| *operand = (*new).to_owned());
    }
    format!("{mnemonic} {}", operands.join(", "))
}

fn is_scalar_float(mnemonic: &str, register: &str) -> bool {
    match mnemonic.rsplit('.').next() {
        Some("f16" | "f32") => register.starts_with('s'),
        suffix => suffix == Some("f64"),
    }
}

/// The manual's VFPExpandImm: a sign, three bits of exponent and four of fraction.
fn expand_float(bits: u8) -> f64 {
    let exponent = i32::from(bits >> 4 & 7 ^ 4) - 3;
    let magnitude = f64::from(16 + (bits & 15)) / 16.0 * 2f64.powi(exponent);
    if bits >> 7 == 1 { -magnitude } else { magnitude }
}

/// MVE's lane moves have NEON's encodings, and are printed as those: `d3[1]` for `q1[5]`.
fn in_quad(mnemonic: &str, operand: &mut String) {
    let lanes = if mnemonic.ends_with('8') { 8 } else { 4 };
    let lane = operand.strip_prefix('d').and_then(|rest| rest.strip_suffix(']')?.split_once('['));
    if let (Some((Ok(register), Ok(lane))), false) =
        (lane.map(|it| (it.0.parse::<u8>(), it.1.parse::<u8>())), mnemonic.ends_with("32"))
    {
        *operand = format!("q{}[{}]", register / 2, u32::from(register % 2) * lanes + u32::from(lane));
    }
}

/// `{d0[], d1[]}` for `{d0[]-d1[]}`.
fn each_of_range(list: &str) -> Option<String> {
    let (first, last) = list.strip_prefix("{d")?.strip_suffix("[]}")?.split_once("[]-d")?;
    let each: Vec<String> =
        (first.parse::<u8>().ok()?..=last.parse().ok()?).map(|number| format!("d{number}[]")).collect();
    Some(format!("{{{}}}", each.join(", ")))
}
