//! Floats as text.

use super::env::Exact;
use super::soft::scaled;
use super::{FloatEnv, FloatFormat};
use crate::Bits;

/// Where Rust starts to print a float with an exponent.
const EXPONENT_FROM: f64 = 1e16;

impl FloatFormat {
    /// The shortest text that [`FloatFormat::parse`] reads back as the same bits: `1.5`, `1e-7`, `-inf`, `nan`,
    /// `nan(0x1)`, `snan(0x1)`. A whole number that is written without an exponent has its true digits.
    pub fn print(self, x: u64) -> String {
        if self.is_nan(x) {
            let sign = if self.is_negative(x) { "-" } else { "" };
            let name = if self.is_signalling(x) { "snan" } else { "nan" };
            return match x & (self.quiet_bit() - 1) {
                0 => format!("{sign}{name}"),
                payload => format!("{sign}{name}({payload:#x})"),
            };
        }
        let value = self.to_f64(x);
        let shortest = match self {
            Self::Double => None,
            _ if value.abs() < EXPONENT_FROM && value.fract() == 0.0 => None,
            _ => (0..9)
                .filter_map(|digits| format!("{value:.digits$e}").parse().ok())
                .find(|&near| self.from_f64(near) == x),
        };
        format!("{:?}", shortest.unwrap_or(value))
    }

    /// Reads a decimal, a hexadecimal float such as `0x1.8p3`, `inf`, or `nan`, `qnan` or `snan` with an optional
    /// payload in brackets, all with an optional sign. Rounds to nearest even.
    pub fn parse(self, text: &str) -> Option<u64> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text).to_ascii_lowercase();
        let magnitude = if unsigned.starts_with(['-', '+']) {
            return None;
        } else if let Some((kind, payload)) = unsigned.split_once("nan") {
            self.parse_nan(kind, payload)?
        } else if let Some(digits) = unsigned.strip_prefix("0x") {
            self.parse_hexadecimal(digits)?
        } else if self == Self::Single {
            unsigned.parse::<f32>().ok()?.to_bits().into()
        } else {
            self.from_f64(unsigned.parse().ok()?)
        };
        Some(self.zero(text.starts_with('-')) | magnitude)
    }

    fn parse_nan(self, kind: &str, payload: &str) -> Option<u64> {
        let payload = match payload {
            "" => 0,
            _ => Bits::parse(self.fraction_bits() - 1, payload.strip_prefix('(')?.strip_suffix(')')?)?.to_u64(),
        };
        match kind {
            "" | "q" => Some(self.default_nan() | payload),
            "s" if payload == 0 => Some(self.infinity(false) | self.quiet_bit() >> 1),
            "s" => Some(self.infinity(false) | payload),
            _ => None,
        }
    }

    fn parse_hexadecimal(self, text: &str) -> Option<u64> {
        let (digits, scale) = text.split_once('p')?;
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let mut value =
            Exact { negative: false, significand: 0, exponent: -4 * i32::from(i16::try_from(fraction.len()).ok()?) };
        for digit in whole.chars().chain(fraction.chars()) {
            let digit = u128::from(digit.to_digit(16)?);
            if value.significand >> 116 == 0 {
                value.significand = value.significand << 4 | digit;
            } else {
                value.significand |= u128::from(digit != 0);
                value.exponent = value.exponent.checked_add(4)?;
            }
        }
        Some(FloatEnv::default().round(self, scaled(value, scale.parse().ok()?)))
    }
}
