//! The barrel shifter.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shift {
    Lsl,
    Lsr,
    Asr,
    Ror,
    /// Right by one, through the carry flag.
    Rrx,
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

    /// The shifted value and the last bit shifted out, which a shift by zero lacks.
    pub fn apply(self, value: u32, amount: u8, carry: bool) -> (u32, Option<bool>) {
        let amount = u32::from(amount);
        // A shift of a 64-bit window by up to 33 gives the result and the carry at once.
        let right = |window: u64| ((window >> 1) as u32, Some(window & 1 == 1));
        match self {
            Self::Rrx => right(u64::from(carry) << 32 | u64::from(value)),
            _ if amount == 0 => (value, None),
            Self::Lsl => {
                let window = u64::from(value) << amount.min(33);
                (window as u32, Some(window >> 32 & 1 == 1))
            }
            Self::Lsr => right(u64::from(value) << 1 >> amount.min(33)),
            Self::Asr => right((i64::from(value as i32) << 1 >> amount.min(33)) as u64),
            Self::Ror => {
                let result = value.rotate_right(amount);
                (result, Some(result >> 31 == 1))
            }
        }
    }
}
