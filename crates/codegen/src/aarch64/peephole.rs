//! What can be decided only once registers are known: pairs of accesses, and which operand a blend overwrites.

use crate::graph::Origin;

type Line = (String, Origin);

/// The rules whose loads and stores may be joined.
const PAIRABLE: [&str; 8] = ["load", "store", "spill", "reload", "argument", "call", "copy-memory", "fill-memory"];

fn split(line: &str) -> (&str, Vec<&str>) {
    let (mnemonic, operands) = line.split_once(' ').unwrap_or((line, ""));
    (mnemonic, operands.split(", ").collect())
}

/// Gives one line for each instruction and label.
pub(super) fn improve(pieces: Vec<Line>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for (text, origin) in pieces {
        for line in resolve_blend(text.trim()).lines().map(str::trim).filter(|line| !line.is_empty()) {
            let joined = lines.last().and_then(|(before, earlier)| {
                let may_pair = PAIRABLE.contains(&earlier.rule) && PAIRABLE.contains(&origin.rule);
                pair(before, line).filter(|_| may_pair).or_else(|| set_flags(before, line))
            });
            match (joined, lines.last_mut()) {
                (Some(joined), Some(last)) => last.0 = joined,
                _ => lines.push((line.to_owned(), origin)),
            }
        }
    }
    return_in_place(&mut lines);
    lines
}

/// `bsp to, mask, if_set, if_clear` is no instruction: each real one overwrites one of the three.
fn resolve_blend(text: &str) -> String {
    let ("bsp", operands) = split(text) else { return text.to_owned() };
    match operands[..] {
        [to, mask, set, clear] if to == mask => format!("bsl {to}, {set}, {clear}"),
        [to, mask, set, clear] if to == set => format!("bif {to}, {clear}, {mask}"),
        [to, mask, set, clear] if to == clear => format!("bit {to}, {set}, {mask}"),
        [to, mask, set, clear] => format!("mov {to}, {mask}\nbsl {to}, {set}, {clear}"),
        _ => text.to_owned(),
    }
}

/// A load or store of a whole register at a constant offset.
struct Transfer<'a> {
    /// The mnemonic that moves two.
    paired: &'static str,
    register: &'a str,
    bytes: i64,
    base: &'a str,
    offset: i64,
}

impl<'a> Transfer<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (mnemonic, operands) = line.split_once(' ')?;
        let (register, address) = operands.strip_suffix(']')?.split_once(", [")?;
        let (base, offset) = address.split_once(", ").unwrap_or((address, "#0"));
        let (paired, bytes) = match (mnemonic, register.chars().next()?) {
            ("ldrsw" | "ldursw", _) => ("ldpsw", 4),
            ("ldr" | "ldur" | "str" | "stur", letter) => {
                let bytes = [('w', 4), ('s', 4), ('x', 8), ('d', 8), ('q', 16)].iter().find(|it| it.0 == letter)?.1;
                (if mnemonic.starts_with('l') { "ldp" } else { "stp" }, bytes)
            }
            _ => return None,
        };
        Some(Transfer { paired, register, bytes, base, offset: offset.strip_prefix('#')?.parse().ok()? })
    }
}

fn pair(first: &str, second: &str) -> Option<String> {
    let (a, b) = (Transfer::parse(first)?, Transfer::parse(second)?);
    let alike = (a.paired, a.base, &a.register[..1]) == (b.paired, b.base, &b.register[..1]);
    let changes_base = a.register.starts_with(['w', 'x']) && a.register[1..] == a.base[1..];
    let is_independent = a.paired == "stp" || !changes_base && a.register != b.register;
    let (low, high) = if a.offset < b.offset { (a, b) } else { (b, a) };
    let reaches = low.offset % low.bytes == 0 && (-64..64).contains(&(low.offset / low.bytes));
    (alike && is_independent && reaches && high.offset == low.offset + low.bytes).then(|| {
        let offset = if low.offset == 0 { String::new() } else { format!(", #{}", low.offset) };
        format!("{} {}, {}, [{}{offset}]", low.paired, low.register, high.register, low.base)
    })
}

/// A sum or difference next to the comparison of the same operands.
fn set_flags(first: &str, second: &str) -> Option<String> {
    let ((mnemonic, operands), (test, compared)) = (split(first), split(second));
    let (result, inputs) = operands.split_first()?;
    let keeps_inputs = inputs.iter().all(|input| input.get(1..) != result.get(1..)) && *result != "sp";
    let is_same = matches!((mnemonic, test), ("add", "cmn") | ("sub", "cmp")) && inputs == compared;
    (is_same && keeps_inputs).then(|| format!("{mnemonic}s {}", operands.join(", ")))
}

/// A jump to a lone `ret` is one.
fn return_in_place(lines: &mut [Line]) {
    let [body @ .., (label, _), _] = lines else { return };
    let Some(jump) = label.strip_suffix(':').map(|label| format!("b {label}")) else { return };
    for line in body.iter_mut().filter(|line| line.0 == jump) {
        *line = ("ret".to_owned(), Origin { rule: "return", ..line.1 });
    }
}
