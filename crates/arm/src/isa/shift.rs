//! The barrel shifter.

use super::{Flag, Word, signed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shift {
    Lsl,
    Lsr,
    Asr,
    Ror,
    /// Right by one, through the carry flag.
    Rrx,
}

/// What the shifter gives.
#[derive(Clone, Copy)]
pub(crate) struct Shifted {
    pub value: Word,
    /// The last bit that was shifted out.
    pub carry: Flag,
    /// Whether there is such a bit. A shift by zero leaves the carry flag alone.
    pub has_carry: Flag,
}

impl Shifted {
    #[inline(always)]
    pub fn by_zero(value: Word) -> Self {
        Self { value, carry: false.into(), has_carry: false.into() }
    }
}

impl Shift {
    /// Reads a name in either letter case. MVE's `uxtw` scales an offset as `lsl` does.
    pub fn parse(name: &str) -> Option<Self> {
        let names = [
            ("lsl", Self::Lsl),
            ("asl", Self::Lsl),
            ("uxtw", Self::Lsl),
            ("lsr", Self::Lsr),
            ("asr", Self::Asr),
            ("ror", Self::Ror),
            ("rrx", Self::Rrx),
        ];
        names.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known)).map(|(_, shift)| shift)
    }

    /// The amount may be up to 255. Only `rrx` asks for the carry flag.
    pub fn apply(self, value: Word, amount: Word, carry_flag: &dyn Fn() -> Flag) -> Shifted {
        let (result, carry) = match self {
            Self::Lsl => (value << amount, (value << (amount - 1)).bit(31)),
            Self::Lsr => (value >> amount, (value >> (amount - 1)).bit(0)),
            Self::Asr => ((signed(value) >> amount).cast(), (signed(value) >> (amount - 1)).bit(0)),
            Self::Ror => {
                let rotated = value.rotate_right(amount);
                (rotated, rotated.bit(31))
            }
            Self::Rrx => (carry_flag().cast::<u32>() << 31 | value >> 1, value.bit(0)),
        };
        Shifted { value: result, carry, has_carry: amount.ne(0) | (self == Self::Rrx) }
    }
}
