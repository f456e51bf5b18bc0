//! Integers as text. `{}` prints unsigned decimal; `{:x}` and `{:b}` work too.

use std::fmt;

use num_bigint::BigUint;

use super::Bits;

impl Bits {
    /// Reads decimal, `0x` hexadecimal or `0b` binary with an optional sign. `None` if the text is no number, or fits
    /// the width neither as a signed nor as an unsigned one.
    pub fn parse(width: u32, text: &str) -> Option<Self> {
        let (negative, magnitude) = sign_and_magnitude(text)?;
        let fits = magnitude.bits() <= width.into();
        let value = Self::from_big(width, magnitude).negated_if(negative);
        (fits && (!negative || value.is_negative() || value.is_zero())).then_some(value)
    }

    /// Like [`Bits::parse`], but a number that is too large wraps.
    pub fn parse_wrapping(width: u32, text: &str) -> Option<Self> {
        let (negative, magnitude) = sign_and_magnitude(text)?;
        Some(Self::from_big(width, magnitude).negated_if(negative))
    }

    pub fn to_signed_string(&self) -> String {
        format!("{}{}", if self.is_negative() { "-" } else { "" }, self.abs())
    }

    /// `0x` and every digit of the width.
    pub fn to_hex_string(&self) -> String {
        let digits = format!("{self:x}");
        format!("0x{}{digits}", "0".repeat((self.width().div_ceil(4) as usize).saturating_sub(digits.len())))
    }
}

/// Decimal conversion is quadratic, so absurdly long numbers are refused.
const MAX_DIGITS: usize = 1 << 16;

fn sign_and_magnitude(text: &str) -> Option<(bool, BigUint)> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') || digits.len() > MAX_DIGITS {
        return None;
    }
    Some((text.starts_with('-'), BigUint::parse_bytes(digits.as_bytes(), radix)?))
}

impl fmt::Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&*self.big(), f)
    }
}

impl fmt::LowerHex for Bits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::LowerHex::fmt(&*self.big(), f)
    }
}

impl fmt::Binary for Bits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Binary::fmt(&*self.big(), f)
    }
}

impl fmt::Debug for Bits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "i{} {self:#x}", self.width())
    }
}
