//! The least and the greatest that a signed number can be.

use crate::gates::Wire;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub least: i128,
    pub greatest: i128,
}

impl Range {
    /// As far as the constant wires show.
    pub fn of_wires(word: &[Wire]) -> Option<Self> {
        let (sign, digits) = word.split_last().filter(|_| word.len() <= 128)?;
        let extreme = |unknown: bool| {
            let value = |wire: &Wire, unknown| i128::from(if wire.is_constant() { wire.is_negated() } else { unknown });
            digits.iter().rev().fold(-value(sign, !unknown), |number, wire| number << 1 | value(wire, unknown))
        };
        Some(Self { least: extreme(false), greatest: extreme(true) })
    }

    pub fn inverted(self) -> Self {
        Self { least: !self.greatest, greatest: !self.least }
    }

    pub fn shifted(self, down: usize) -> Self {
        Self { least: self.least >> down.min(127), greatest: self.greatest >> down.min(127) }
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        Some(Self { least: self.least.checked_add(other.least)?, greatest: self.greatest.checked_add(other.greatest)? })
    }

    pub fn times(self, other: Self) -> Option<Self> {
        let by = |factor: i128| {
            let (a, b) = (self.least.checked_mul(factor)?, self.greatest.checked_mul(factor)?);
            Some(Self { least: a.min(b), greatest: a.max(b) })
        };
        Some(by(other.least)?.or(by(other.greatest)?))
    }

    pub fn or(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), greatest: self.greatest.max(other.greatest) }
    }

    /// How many low bits tell the numbers apart, and the sign if they all have the same.
    pub fn digits(self) -> (usize, Option<Wire>) {
        let magnitude = |number: i128| 128 - number.max(!number).leading_zeros() as usize;
        let digits = magnitude(self.least).max(magnitude(self.greatest));
        match (self.least < 0, self.greatest < 0) {
            (true, false) => (digits + 1, None),
            (is_negative, _) => (digits.max(1), Some(Wire::FALSE.negated_if(is_negative))),
        }
    }
}
