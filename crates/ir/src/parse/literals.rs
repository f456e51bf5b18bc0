//! Integer and float literals, in every spelling that LLVM has had.

use lanestep_bits::{Bits, FloatFormat};

use crate::FloatKind;

/// Decimal, `u0x...` or `s0x...`. Like LLVM, this truncates a number that is too wide.
pub(super) fn integer(word: &str, width: u32) -> Option<Bits> {
    match word.split_at_checked(1)? {
        ("u", hex) => Bits::parse_wrapping(width, hex),
        ("s", hex) => {
            // The highest bit that is set counts as the sign.
            let value = Bits::parse_wrapping(width, hex)?;
            Some(value.trunc((width - value.leading_zeros()).max(1)).sext(width))
        }
        _ if word.bytes().skip(1).all(|byte| byte.is_ascii_digit()) => Bits::parse_wrapping(width, word),
        _ => None,
    }
}

/// The encoding of a float literal. `payload` is the text in the parentheses of `+nan(0x1)`.
pub(super) fn float(word: &str, payload: Option<&str>, kind: FloatKind) -> Option<u128> {
    if let Some(encoding) = encoding(word, kind) {
        return Some(encoding);
    }
    let format = kind.format().unwrap_or(FloatFormat::Double);
    let bits = match (word.strip_prefix("0x").and_then(hex), payload) {
        (Some(double), _) => narrow(double.try_into().ok()?, format),
        (_, Some(payload)) => format.parse(&format!("{word}({payload})"))?,
        // An integer is not a float literal.
        _ if word.contains(['.', 'p', 'n']) => format.parse(word)?,
        _ => return None,
    };
    Some(match kind {
        FloatKind::Fp128 => widen(bits),
        FloatKind::X86Fp80 => {
            let (top, fraction) = (widen(bits) >> 112, widen(bits) << 16 >> 65);
            top << 64 | u128::from(top & 0x7fff != 0) << 63 | fraction
        }
        _ => bits.into(),
    })
}

fn hex(digits: &str) -> Option<u128> {
    u128::from_str_radix(digits, 16).ok()
}

/// The spellings that give a format's own bits.
fn encoding(word: &str, kind: FloatKind) -> Option<u128> {
    let (prefix, digits) = word.split_at_checked(3)?;
    let bits = match (prefix, kind) {
        ("f0x", _) | ("0xH", FloatKind::Half) | ("0xR", FloatKind::BFloat) | ("0xK", FloatKind::X86Fp80) => {
            hex(digits)?
        }
        // These put the low half first. Old versions of LLVM ignore any digits after both halves.
        ("0xL", FloatKind::Fp128) | ("0xM", FloatKind::PpcFp128) => {
            hex(digits.get(..32).unwrap_or(digits))?.rotate_left(64)
        }
        _ => return None,
    };
    (128 - bits.leading_zeros() <= kind.bits()).then_some(bits)
}

/// Unlike a conversion, this keeps a NaN's payload and leaves it signalling.
fn narrow(double: u64, format: FloatFormat) -> u64 {
    if !FloatFormat::Double.is_nan(double) {
        return FloatFormat::Double.convert(format, double);
    }
    format.infinity(double >> 63 == 1) | (double << 12 >> (64 - format.fraction_bits())).max(1)
}

/// The `fp128` that equals a double.
fn widen(double: u64) -> u128 {
    let fraction = u128::from(double << 12) << 48;
    let magnitude = match u128::from(double >> 52 & 0x7ff) {
        0 if fraction == 0 => 0,
        0 => {
            let shift = 112 - fraction.ilog2();
            (u128::from(16383 - 1023 - shift) << 112) + (fraction << shift)
        }
        0x7ff => 0x7fff << 112 | fraction,
        exponent => (exponent + 16383 - 1023) << 112 | fraction,
    };
    u128::from(double >> 63) << 127 | magnitude
}
