//! Describes a lane to a person.

use lanestep_bits::Bits;
use lanestep_target::Scalar;

use super::{Doubt, Lane, Set};

impl Lane {
    /// The allowed values in words: `-1`, `poison`, `any NaN`, `0.0 or -0.0`, `0x??12`, `0.99 to 1.01`.
    pub fn describe(&self, scalar: Scalar) -> String {
        match (&self.doubt, self.set()) {
            (Doubt::Poison, _) => "poison".into(),
            (Doubt::Frame { .. }, _) => "an alloca's address".into(),
            (Doubt::Nan { quiet: true, .. }, _) => "any quiet NaN".into(),
            (Doubt::Nan { signed: false, .. }, _) => "any NaN".into(),
            (Doubt::Nan { .. }, _) => format!("any {} NaN", if self.is_negative() { "negative" } else { "positive" }),
            (_, Some(Set::QuadNan)) => "any NaN".into(),
            (_, Some(Set::Open)) => "any value".into(),
            (_, Some(Set::Undef(free))) if free.is_all_ones() => "any value".into(),
            (_, Some(Set::Undef(free))) => with_wildcards(self, free),
            (_, Some(&Set::Near { format, low, high, .. })) if low != high => {
                format!("{} to {}", format.print(low), format.print(high))
            }
            (_, Some(Set::OneOf(choices))) => {
                choices.iter().map(|choice| choice.describe(scalar)).collect::<Vec<_>>().join(" or ")
            }
            _ => match scalar {
                Scalar::Int(1) => self.bit(0).to_string(),
                Scalar::Int(_) => self.to_signed_string(),
                Scalar::Float(format) => format.print(self.to_u64()),
                Scalar::Pointer { .. } => format!("{:#x}", self.to_u64()),
            },
        }
    }
}

/// Hexadecimal, with `?` for each digit that has a free bit.
fn with_wildcards(bits: &Bits, free: &Bits) -> String {
    let (digits, free) = (bits.to_hex_string(), free.to_hex_string());
    digits.chars().zip(free.chars()).map(|(digit, free)| if matches!(free, '0' | 'x') { digit } else { '?' }).collect()
}
