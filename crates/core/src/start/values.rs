//! Values as people type them, and back.

use lanestep_bits::{Bits, FloatFormat};
use lanestep_target::Scalar;

/// Reads a value for each of `items` work-items, or one for all. `items` is 1 where all must share it.
pub(crate) fn parse(text: &str, leaves: &[Scalar], items: u32) -> Result<Vec<Vec<Bits>>, String> {
    let text = text.to_ascii_lowercase().replace('\u{2212}', "-");
    let turns: Vec<&str> = text.trim().trim_end_matches(';').split(';').collect();
    let varies = turns.len() > 1 || text.contains("lane");
    let count = if varies { items as usize } else { 1 };
    (0..count).map(|item| parse_one(turns[item % turns.len()], leaves, item as i64)).collect()
}

/// The comma-separated values of `text`, without brackets or IR's type names.
pub(crate) fn elements(text: &str) -> Vec<&str> {
    let is_padding = |c: char| c.is_whitespace() || "<>{}[]".contains(c);
    let text = text.trim();
    let text =
        text.strip_prefix("splat").map_or(text, |rest| rest.trim().trim_start_matches('(').trim_end_matches(')'));
    let elements = text.split(',').map(|element| without_type(element.trim_matches(is_padding)));
    elements.filter(|element| !element.is_empty()).collect()
}

/// Whether a text has a number that can only be a float.
pub(crate) fn is_float(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["nan", "inf", "."].iter().any(|mark| text.contains(mark))
}

/// The type that a text names before its first value, as in `half 1.0` or `[i8 1, 2]`.
pub(crate) fn declared_type(text: &str) -> Option<Scalar> {
    let text =
        text.trim().trim_start_matches("splat").trim_start_matches(|c: char| c.is_whitespace() || "(<[".contains(c));
    Some(match text.split_once(' ')?.0 {
        "half" => Scalar::Float(FloatFormat::Half),
        "bfloat" => Scalar::Float(FloatFormat::BFloat),
        "float" => Scalar::Float(FloatFormat::Single),
        "double" => Scalar::Float(FloatFormat::Double),
        word => Scalar::Int(word.strip_prefix('i')?.parse().ok().filter(|bits| matches!(bits, 8 | 16 | 32 | 64))?),
    })
}

fn without_type(element: &str) -> &str {
    let is_type = |word: &str| {
        matches!(word, "half" | "bfloat" | "float" | "double" | "ptr")
            || word.strip_prefix('i').is_some_and(|width| width.parse::<u32>().is_ok())
    };
    element.split_once(' ').filter(|(word, _)| is_type(word)).map_or(element, |(_, value)| value.trim())
}

fn parse_one(text: &str, leaves: &[Scalar], item: i64) -> Result<Vec<Bits>, String> {
    match &elements(text)[..] {
        [one] if leaves.len() > 1 => leaves.iter().zip(0..).map(|(&leaf, lane)| parse_leaf(one, leaf, lane)).collect(),
        all if all.len() == leaves.len() => {
            leaves.iter().zip(all).map(|(&leaf, element)| parse_leaf(element, leaf, item)).collect()
        }
        [] => Err("a value is needed".to_owned()),
        all if leaves.len() == 1 => Err(format!("one value is needed, not {}", all.len())),
        all => Err(format!("{} values are needed, or one for all, not {}", leaves.len(), all.len())),
    }
}

/// Reads one scalar, in which `lane` stands for the given index.
pub(crate) fn parse_leaf(text: &str, leaf: Scalar, lane: i64) -> Result<Bits, String> {
    let width = leaf.bits();
    let text = text.replace(['_', ' '], "");
    let parsed = match (text.as_str(), leaf) {
        ("null" | "false" | "zeroinitializer", _) => Some(Bits::zero(width)),
        ("true", Scalar::Int(_)) => Some(Bits::from_u64(width, 1)),
        _ if text.contains("lane") => linear(&text, lane).map(|value| from_integer(value, leaf)),
        (_, Scalar::Float(format)) => parse_float(&text, format).map(|bits| Bits::from_u64(width, bits)),
        _ => Bits::parse(width, &text),
    };
    parsed.ok_or_else(|| format!("`{text}` is not a value of type {leaf}"))
}

/// Plain hexadecimal is the encoding: of the format itself or, as in IR, of a double with the same value.
fn parse_float(text: &str, format: FloatFormat) -> Option<u64> {
    match text.strip_prefix("0x").map(|digits| digits.trim_start_matches(['h', 'r'])) {
        Some(digits) if !digits.contains(['p', '.']) => {
            let bits = Bits::parse(64, &format!("0x{digits}"))?;
            let fits = bits.active_bits() <= format.bits();
            let as_double = || (digits.len() == 16).then(|| FloatFormat::Double.convert(format, bits.to_u64()));
            fits.then(|| bits.to_u64()).or_else(as_double)
        }
        _ => format.parse(text),
    }
}

/// Evaluates a sum of products, such as `4*lane+0x100`.
fn linear(text: &str, lane: i64) -> Option<i64> {
    let factor = |text: &str| match text {
        "lane" => Some(lane),
        "-lane" => Some(-lane),
        _ => Bits::parse(64, text).map(|bits| bits.to_i64()),
    };
    let product = |term: &str| term.split('*').try_fold(1i64, |all, text| Some(all.wrapping_mul(factor(text)?)));
    let text = text.replace('-', "+-");
    let mut terms = text.split('+').filter(|term| !term.is_empty());
    terms.try_fold(0i64, |sum, term| Some(sum.wrapping_add(product(term)?)))
}

pub(crate) fn from_integer(value: i64, leaf: Scalar) -> Bits {
    match leaf {
        Scalar::Float(format) => Bits::from_u64(format.bits(), format.from_f64(value as f64)),
        _ => Bits::from_i64(leaf.bits(), value),
    }
}

/// Writes what [`parse`] reads back to the same bits, as briefly as it can.
pub(crate) fn print(items: &[Vec<Bits>], leaves: &[Scalar], item_count: u32) -> String {
    let closed_forms: Option<Vec<String>> =
        leaves.iter().enumerate().map(|(index, &leaf)| closed_form(items, index, leaf, item_count)).collect();
    closed_forms.map(bracket).unwrap_or_else(|| {
        let one =
            |item: &Vec<Bits>| bracket(item.iter().zip(leaves).map(|(bits, &leaf)| print_leaf(bits, leaf)).collect());
        items.iter().map(one).collect::<Vec<_>>().join("; ")
    })
}

pub(crate) fn bracket(elements: Vec<String>) -> String {
    if elements.len() == 1 { elements.concat() } else { format!("<{}>", elements.join(", ")) }
}

/// One leaf of every work-item as a constant or a linear function of `lane`, if it is one.
fn closed_form(items: &[Vec<Bits>], index: usize, leaf: Scalar, item_count: u32) -> Option<String> {
    let first = &items[0][index];
    if items.iter().all(|item| item[index] == *first) {
        return Some(print_leaf(first, leaf));
    }
    let integer = |bits: &Bits| match leaf {
        Scalar::Float(format) => format.to_f64(bits.to_u64()) as i64,
        _ => bits.to_i64(),
    };
    let base = integer(first);
    let slope = integer(&items[1][index]).wrapping_sub(base);
    let expected = |lane: i64| from_integer(base.wrapping_add(slope.wrapping_mul(lane)), leaf);
    if items.len() < item_count.max(3) as usize
        || !items.iter().zip(0..).all(|(item, lane)| item[index] == expected(lane))
    {
        return None;
    }
    let term = if slope == 1 { "lane".to_owned() } else { format!("{slope}*lane") };
    Some(match (base, leaf) {
        (0, _) => term,
        (_, Scalar::Pointer { .. }) => format!("{base:#x} + {term}"),
        _ => format!("{base} + {term}"),
    })
}

pub(crate) fn print_leaf(bits: &Bits, leaf: Scalar) -> String {
    match leaf {
        Scalar::Float(format) => {
            let text = format.print(bits.to_u64());
            if parse_float(&text, format) == Some(bits.to_u64()) { text } else { bits.to_hex_string() }
        }
        Scalar::Pointer { bits: ..=64, .. } => format!("{:#x}", bits.to_u64()),
        Scalar::Pointer { .. } => bits.to_hex_string(),
        Scalar::Int(1) => bits.to_string(),
        Scalar::Int(_) if bits.abs().active_bits() <= 32 => bits.to_signed_string(),
        Scalar::Int(_) => bits.to_hex_string(),
    }
}
