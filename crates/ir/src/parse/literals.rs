//! Integer and float literals, in every spelling that LLVM has had.

use lanestep_bits::Bits;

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

/// A float's magnitude, apart from any format.
enum Magnitude {
    /// `significand * 2^exponent`.
    Finite { significand: u128, exponent: i64 },
    /// An infinity or NaN, by its fraction field, aligned to the top of the word.
    Special(u128),
}

/// The encoding of a float literal. `payload` is the text in the parentheses of `+nan(0x1)`.
pub(super) fn float(word: &str, payload: Option<&str>, kind: FloatKind) -> Option<u128> {
    if let Some(encoding) = encoding(word, kind) {
        return Some(encoding);
    }
    let (negative, rest) = word.strip_prefix('-').map_or((false, word.trim_start_matches('+')), |rest| (true, rest));
    let quiet = 1 << 127;
    let payload = || {
        let value = hex(payload?.trim().strip_prefix("0x")?)?;
        let fraction = fraction_bits(kind);
        (value >> (fraction - 1) == 0).then(|| value << (128 - fraction))
    };
    let magnitude = match (rest, rest.strip_prefix("0x")) {
        ("inf", _) => Magnitude::Special(0),
        ("qnan", _) => Magnitude::Special(quiet),
        ("nan", _) => Magnitude::Special(quiet | payload()?),
        ("snan", _) => Magnitude::Special(payload().filter(|&payload| payload != 0)?),
        (_, Some(digits)) if digits.contains(['p', 'P']) => hex_fraction(digits)?,
        (_, Some(digits)) if word == rest => {
            let double = u64::try_from(hex(digits)?).ok()?;
            return Some(encode(double >> 63 == 1, from_double(double), kind));
        }
        _ if !rest.starts_with(|first: char| first.is_ascii_digit()) || !rest.contains('.') => return None,
        _ if kind == FloatKind::Float => from_double(f64::from(rest.parse::<f32>().ok()?).to_bits()),
        _ => from_double(rest.parse::<f64>().ok()?.to_bits()),
    };
    Some(encode(negative, magnitude, kind))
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
        // These put the low half first.
        ("0xL", FloatKind::Fp128) | ("0xM", FloatKind::PpcFp128) => hex(digits)?.rotate_left(64),
        _ => return None,
    };
    (128 - bits.leading_zeros() <= kind.bits()).then_some(bits)
}

/// `1.8p3`, after the `0x`.
fn hex_fraction(text: &str) -> Option<Magnitude> {
    let (digits, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut exponent = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut significand = 0u128;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u128::from(digit.to_digit(16)?);
        if significand >> 120 == 0 {
            significand = significand << 4 | digit;
        } else {
            significand |= u128::from(digit != 0);
            exponent += 4;
        }
    }
    Some(Magnitude::Finite { significand, exponent })
}

fn from_double(bits: u64) -> Magnitude {
    let fraction = u128::from(bits) & ((1 << 52) - 1);
    match (bits >> 52 & 0x7ff) as i64 {
        0x7ff => Magnitude::Special(fraction << (128 - 52)),
        0 => Magnitude::Finite { significand: fraction, exponent: -1074 },
        biased => Magnitude::Finite { significand: fraction | 1 << 52, exponent: biased - 1075 },
    }
}

fn fraction_bits(kind: FloatKind) -> u32 {
    match kind {
        FloatKind::Half => 10,
        FloatKind::BFloat => 7,
        FloatKind::Float => 23,
        FloatKind::Double | FloatKind::PpcFp128 => 52,
        FloatKind::X86Fp80 => 63,
        FloatKind::Fp128 => 112,
    }
}

/// Rounds to nearest, ties to even.
fn encode(negative: bool, magnitude: Magnitude, kind: FloatKind) -> u128 {
    let fraction = fraction_bits(kind);
    let exponent_bits = match kind {
        FloatKind::X86Fp80 => 15,
        FloatKind::PpcFp128 => 11,
        _ => kind.bits() - 1 - fraction,
    };
    let infinity = ((1u128 << exponent_bits) - 1) << fraction;
    let bits = match magnitude {
        Magnitude::Special(field) => infinity | (field >> (128 - fraction)).max(u128::from(field != 0)),
        Magnitude::Finite { significand: 0, .. } => 0,
        Magnitude::Finite { significand, exponent } => {
            let least = 2 - (1i64 << (exponent_bits - 1));
            let leading = (exponent + i64::from(significand.ilog2())).max(least);
            let rounded = match leading - i64::from(fraction) - exponent {
                shift @ ..=0 => significand << -shift,
                shift @ 1..=126 => (significand + (1 << (shift - 1)) - 1 + (significand >> shift & 1)) >> shift,
                _ => 0,
            };
            // The leading bit carries into the exponent field, which is why that starts one short.
            let field = (leading - least).min(1 << exponent_bits) as u128;
            ((field << fraction) + rounded).min(infinity)
        }
    } | u128::from(negative) << (exponent_bits + fraction);
    if kind == FloatKind::X86Fp80 {
        let top = bits >> 63;
        return top << 64 | u128::from(top & 0x7fff != 0) << 63 | bits & ((1 << 63) - 1);
    }
    bits
}
