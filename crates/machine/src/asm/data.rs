//! What a directive adds to the address space.

use super::{Directive, constant, split_operands};
use crate::Diagnostic;

/// Directives that change which instructions there are, so that passing over them would be wrong.
const PREPROCESSING: [&str; 7] = [".macro", ".rept", ".irp", ".if", ".include", ".incbin", ".req"];

pub(super) enum Datum<'a> {
    /// An expression, and its size in bytes.
    Value(&'a str, u64),
    /// Bits of a float, and their size in bytes.
    Float(u64, u64),
    Bytes(Vec<u8>),
    Fill {
        length: u64,
        byte: u8,
    },
    Align(u64),
}

pub(super) fn data_of(directive: &Directive) -> Result<Vec<Datum<'_>>, Diagnostic> {
    let Directive { name, line, .. } = directive;
    let arguments = split_operands(&directive.arguments);
    let bad = || Diagnostic::invalid(*line, format!("bad argument of {name}")).with_detail(&directive.arguments);
    let number = |index: usize, max: i64| {
        let value = arguments.get(index).and_then(|text| constant(text));
        value.filter(|value| (0..=max).contains(value)).map(|value| value as u64).ok_or_else(bad)
    };
    let each = |parse: &dyn Fn(&str) -> Option<Datum<'static>>| {
        arguments.iter().map(|text| parse(text).ok_or_else(bad)).collect()
    };
    let values = |size| Ok(arguments.iter().map(|text| Datum::Value(text, size)).collect());
    match name.as_str() {
        ".byte" => values(1),
        ".short" | ".hword" | ".2byte" => values(2),
        ".long" | ".word" | ".int" | ".4byte" => values(4),
        ".quad" | ".8byte" => values(8),
        ".float" | ".single" => each(&|text| Some(Datum::Float(text.parse::<f32>().ok()?.to_bits().into(), 4))),
        ".double" => each(&|text| Some(Datum::Float(text.parse::<f64>().ok()?.to_bits(), 8))),
        ".ascii" => each(&|text| unescape(text).map(Datum::Bytes)),
        ".asciz" | ".string" => each(&|text| Some(Datum::Bytes([unescape(text)?, vec![0]].concat()))),
        ".zero" | ".space" | ".skip" => {
            Ok(vec![Datum::Fill { length: number(0, i64::MAX)?, byte: number(1, 255).unwrap_or(0) as u8 }])
        }
        ".align" if arguments.is_empty() => Ok(vec![Datum::Align(4)]),
        ".p2align" | ".p2alignl" | ".align" => Ok(vec![Datum::Align(1 << number(0, 20)?)]),
        ".balign" => Ok(vec![Datum::Align(number(0, 1 << 20)?.max(1))]),
        _ if PREPROCESSING.iter().any(|prefix| name.starts_with(prefix)) => {
            Err(Diagnostic::unsupported(*line, format!("directive {name}")))
        }
        _ => Ok(Vec::new()),
    }
}

fn unescape(quoted: &str) -> Option<Vec<u8>> {
    let mut rest = quoted.strip_prefix('"')?.strip_suffix('"')?.bytes().peekable();
    let mut bytes = Vec::new();
    while let Some(byte) = rest.next() {
        if byte != b'\\' {
            bytes.push(byte);
            continue;
        }
        let escape = rest.next()?;
        let mut digits = |first: u8, radix: u8| {
            let digits = std::iter::from_fn(|| rest.next_if(|&c| char::from(c).is_digit(radix.into()))).take(2);
            let values = digits.filter_map(|c| char::from(c).to_digit(16));
            values.fold(first, |value, digit| value.wrapping_mul(radix).wrapping_add(digit as u8))
        };
        bytes.push(match escape {
            b'b' => 8,
            b't' => 9,
            b'n' => 10,
            b'f' => 12,
            b'r' => 13,
            b'x' => digits(0, 16),
            b'0'..=b'7' => digits(escape - b'0', 8),
            other => other,
        });
    }
    Some(bytes)
}
