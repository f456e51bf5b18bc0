//! The shifts and extensions that may follow an operand.

use super::Doubleword;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shift {
    Lsl,
    Lsr,
    Asr,
    Ror,
    /// Left, bringing in ones.
    Msl,
    /// The low bits, extended and then shifted left.
    Extend {
        bits: u8,
        signed: bool,
    },
}

const NAMES: [(&str, Shift); 13] = [
    ("lsl", Shift::Lsl),
    ("lsr", Shift::Lsr),
    ("asr", Shift::Asr),
    ("ror", Shift::Ror),
    ("msl", Shift::Msl),
    ("uxtb", Shift::Extend { bits: 8, signed: false }),
    ("uxth", Shift::Extend { bits: 16, signed: false }),
    ("uxtw", Shift::Extend { bits: 32, signed: false }),
    ("uxtx", Shift::Extend { bits: 64, signed: false }),
    ("sxtb", Shift::Extend { bits: 8, signed: true }),
    ("sxth", Shift::Extend { bits: 16, signed: true }),
    ("sxtw", Shift::Extend { bits: 32, signed: true }),
    ("sxtx", Shift::Extend { bits: 64, signed: true }),
];

impl Shift {
    /// Reads a name in either letter case.
    pub fn parse(name: &str) -> Option<Self> {
        NAMES.iter().find(|(known, _)| name.eq_ignore_ascii_case(known)).map(|(_, shift)| *shift)
    }

    /// For a value of `width` bits, which is more than the amount. The result may have other bits above those.
    #[inline]
    pub fn apply(self, value: Doubleword, amount: Doubleword, width: u32) -> Doubleword {
        match self {
            Self::Lsl => value << amount,
            Self::Lsr => value >> amount,
            Self::Asr => (value.cast::<i64>().sign_extend(width) >> amount).cast(),
            Self::Ror if width == 32 => value.cast::<u32>().rotate_right(amount).cast(),
            Self::Ror => value.rotate_right(amount),
            Self::Msl => !(!value << amount),
            Self::Extend { bits, signed: false } => value.zero_extend(bits.into()) << amount,
            Self::Extend { bits, signed: true } => value.sign_extend(bits.into()) << amount,
        }
    }
}
