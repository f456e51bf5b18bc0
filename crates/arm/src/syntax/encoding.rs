//! Immediates whose encoding allows only some values.

use crate::isa::{DataType, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// `#mod`: a data-processing constant.
    Modified,
    /// `#mod-`: that, or the negation of one, for which assemblers pick the opposite instruction.
    ModifiedOrNegated,
    /// `#mod~`: that, or the complement of one.
    ModifiedOrInverted,
    /// `#fp`: an 8-bit float. `imm` is its bits in the instruction's type.
    Float,
    /// `#0.0`
    FloatZero,
    /// `#vmov`: a vector constant, or the complement of one. `imm` is one lane.
    VectorMove,
    /// `#vorr`: one byte, at any place in a lane.
    VectorByte,
    /// `#vand`: the complement of that.
    VectorInvertedByte,
    /// `#pow2`: 1, 2, 4 or 8.
    PowerOfTwo,
}

const NAMES: [(&str, Encoding); 9] = [
    ("mod", Encoding::Modified),
    ("mod-", Encoding::ModifiedOrNegated),
    ("mod~", Encoding::ModifiedOrInverted),
    ("fp", Encoding::Float),
    ("0.0", Encoding::FloatZero),
    ("vmov", Encoding::VectorMove),
    ("vorr", Encoding::VectorByte),
    ("vand", Encoding::VectorInvertedByte),
    ("pow2", Encoding::PowerOfTwo),
];

/// An accepted immediate, and the carry flag that its rotation produces.
pub(crate) type Accepted = (i64, Option<bool>);

impl Encoding {
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(known, _)| *known == name).map(|(_, encoding)| *encoding)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Float | Self::FloatZero)
    }

    pub fn description(self, thumb: bool) -> &'static str {
        match self {
            Self::Modified | Self::ModifiedOrNegated | Self::ModifiedOrInverted if thumb => {
                "a shifted or repeated 8-bit value"
            }
            Self::Modified | Self::ModifiedOrNegated | Self::ModifiedOrInverted => {
                "an 8-bit value rotated by an even amount"
            }
            Self::Float => "a float of the form ±(16 to 31)/16 × 2^(-3 to 4)",
            Self::FloatZero => "#0",
            Self::VectorMove => "one byte in a lane of zeros or ones, or for 64 bits a mask of whole bytes",
            Self::VectorByte => "one byte in a lane of zeros",
            Self::VectorInvertedByte => "one byte in a lane of ones",
            Self::PowerOfTwo => "1, 2, 4 or 8",
        }
    }

    pub fn accept(self, value: i64, ty: DataType, thumb: bool) -> Option<Accepted> {
        let fits = ty.bits == 64 || (-1 << (ty.bits - 1)..1 << ty.bits).contains(&value);
        let (lane, inverse) = (value as u64 & ty.mask(), !value as u64 & ty.mask());
        let word = |alternative: u32| {
            let carry = modified(lane as u32, thumb).or_else(|| modified(alternative, thumb))?;
            Some((lane as i64, carry))
        };
        let valid = match self {
            _ if !fits => false,
            Self::Modified => return word(lane as u32),
            Self::ModifiedOrNegated => return word((lane as u32).wrapping_neg()),
            Self::ModifiedOrInverted => return word(inverse as u32),
            Self::VectorMove if ty.bits == 64 => lane.to_le_bytes().iter().all(|byte| matches!(byte, 0 | 0xff)),
            Self::VectorMove => [lane, inverse].into_iter().any(|lane| is_one_byte(lane) || is_byte_over_ones(lane)),
            Self::VectorByte => is_one_byte(lane),
            Self::VectorInvertedByte => is_one_byte(inverse),
            Self::PowerOfTwo => matches!(value, 1 | 2 | 4 | 8),
            Self::Float | Self::FloatZero => false,
        };
        valid.then_some((lane as i64, None))
    }

    /// The bits of `value` in the float type `ty`.
    pub(super) fn accept_float(self, value: f64, ty: DataType) -> Option<Accepted> {
        let bits = value.to_bits();
        if self == Self::FloatZero {
            return (bits == 0).then_some((0, None));
        }
        let exponent = (bits >> 52 & 0x7ff) as i64 - 1023;
        if !(-3..=4).contains(&exponent) || bits << 16 != 0 || ty.kind != Kind::Float {
            return None;
        }
        let (fraction_bits, bias) = match ty.bits {
            16 => (10, 15),
            32 => (23, 127),
            _ => (52, 1023),
        };
        let magnitude = ((exponent + bias) as u64) << fraction_bits | (bits >> 48 & 15) << (fraction_bits - 4);
        Some(((bits >> 63 << (ty.bits - 1) | magnitude) as i64, None))
    }
}

/// If `value` has a data-processing encoding: the carry out of its rotation, if it needs one.
fn modified(value: u32, thumb: bool) -> Option<Option<bool>> {
    let [low, second, ..] = value.to_le_bytes().map(u32::from);
    if value < 256 || thumb && [low * 0x0001_0001, second * 0x0100_0100, low * 0x0101_0101].contains(&value) {
        return Some(None);
    }
    let rotates = match thumb {
        true => value >> value.trailing_zeros() < 256,
        false => (0..16).any(|rotation| value.rotate_left(2 * rotation) < 256),
    };
    rotates.then_some(Some(value >> 31 == 1))
}

fn is_one_byte(lane: u64) -> bool {
    lane.to_le_bytes().iter().filter(|byte| **byte != 0).count() <= 1
}

fn is_byte_over_ones(lane: u64) -> bool {
    lane & !0xff00 == 0xff || lane & !0xff_0000 == 0xffff
}
