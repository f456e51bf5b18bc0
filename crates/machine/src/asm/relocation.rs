//! The operators that ask the linker for part of an address: before an expression, or on Mach-O after its symbol.

/// What an operator makes of the symbol in its expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meant {
    Address,
    /// Its distance from the instruction.
    Distance,
    GotSlot,
    /// A thread-local global's distance from the thread pointer, or from the start of the module's block.
    ThreadOffset {
        is_in_module: bool,
    },
    /// The slot that holds the first of those.
    ThreadOffsetSlot,
    /// The slots that hold a routine which gives that distance, and its argument.
    ThreadDescriptor,
}

/// The lowest bit and the width of the part that an operator takes.
pub(super) type Field = (u32, u32);

const WHOLE: Field = (0, 64);
const LOW_12: Field = (0, 12);

/// 32-bit ARM's, which all take part of an address.
const ARM_FIELDS: [(&str, Field); 6] = [
    ("lower16", (0, 16)),
    ("upper16", (16, 16)),
    ("lower0_7", (0, 8)),
    ("lower8_15", (8, 8)),
    ("upper0_7", (16, 8)),
    ("upper8_15", (24, 8)),
];

/// Mach-O's, each before those that it starts with. `adrp` itself takes the page of a whole address.
pub(super) const SUFFIXES: [(&str, Meant, Field); 6] = [
    ("@PAGEOFF", Meant::Address, LOW_12),
    ("@PAGE", Meant::Address, WHOLE),
    ("@GOTPAGEOFF", Meant::GotSlot, LOW_12),
    ("@GOTPAGE", Meant::GotSlot, WHOLE),
    ("@TLVPPAGEOFF", Meant::GotSlot, LOW_12),
    ("@TLVPPAGE", Meant::GotSlot, WHOLE),
];

/// Splits an operator such as `:got_lo12:` off the front of `text`. The error is one that is not known.
pub(super) fn split_prefix(text: &str) -> Result<(Meant, Field, &str), &str> {
    let Some((name, rest)) = text.trim_start().strip_prefix(':').and_then(|rest| rest.split_once(':')) else {
        return Ok((Meant::Address, WHOLE, text));
    };
    let (meant, field) = named(&name.trim().to_ascii_lowercase()).ok_or(name)?;
    Ok((meant, field, rest))
}

/// AArch64's names are a family, a part, and a mark that only says how the linker checks for overflow.
fn named(name: &str) -> Option<(Meant, Field)> {
    if let Some((_, field)) = ARM_FIELDS.iter().find(|(own, _)| *own == name) {
        return Some((Meant::Address, *field));
    }
    let name = name.trim_end_matches("_nc").trim_end_matches("_s");
    let (family, part) = name.split_once('_').unwrap_or(if name == "lo12" { ("abs", name) } else { (name, "") });
    let meant = match family {
        "abs" | "pg" => Meant::Address,
        "prel" => Meant::Distance,
        "got" => Meant::GotSlot,
        "tprel" => Meant::ThreadOffset { is_in_module: false },
        "dtprel" | "secrel" => Meant::ThreadOffset { is_in_module: true },
        "gottprel" if !part.starts_with('g') => Meant::ThreadOffsetSlot,
        "tlsdesc" => Meant::ThreadDescriptor,
        _ => return None,
    };
    let field = match part {
        "" | "hi21" => WHOLE,
        "lo12" => LOW_12,
        "hi12" => (12, 12),
        _ => (16 * part.strip_prefix('g')?.parse().ok().filter(|group: &u32| *group < 4)?, 16),
    };
    Some((meant, field))
}

/// The lowest bit of the field that an expression's operator takes. AArch64's instructions shift it back there.
pub fn field_shift(text: &str) -> u32 {
    split_prefix(text).map_or(0, |(_, (low, _), _)| low)
}
