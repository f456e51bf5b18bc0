//! Register names.

use std::fmt;

/// A bank of registers. S, D and Q are three views of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// An operand that the instruction's form lacks.
    Absent,
    R,
    /// ARMv8.1-M's `zr`, which reads as zero.
    Zero,
    S,
    D,
    Q,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reg {
    pub class: Class,
    pub number: u8,
}

const ALIASES: [(&str, u8); 7] = [("sb", 9), ("sl", 10), ("fp", 11), ("ip", 12), ("sp", 13), ("lr", 14), ("pc", 15)];

impl Reg {
    pub const NONE: Self = Self { class: Class::Absent, number: 0 };
    pub const SP: Self = Self::r(13);
    pub const LR: Self = Self::r(14);
    pub const PC: Self = Self::r(15);

    pub const fn r(number: u8) -> Self {
        Self { class: Class::R, number }
    }

    pub const fn s(number: u8) -> Self {
        Self { class: Class::S, number }
    }

    pub const fn d(number: u8) -> Self {
        Self { class: Class::D, number }
    }

    pub const fn q(number: u8) -> Self {
        Self { class: Class::Q, number }
    }

    /// Reads a name in either letter case.
    pub fn parse(name: &str) -> Option<Self> {
        let (letter, digits) = name.split_at_checked(1)?;
        let Ok(number) = digits.parse::<u8>() else {
            if name.eq_ignore_ascii_case("zr") {
                return Some(Self { class: Class::Zero, number: 0 });
            }
            return ALIASES.iter().find(|(alias, _)| name.eq_ignore_ascii_case(alias)).map(|(_, n)| Self::r(*n));
        };
        match (letter.as_bytes()[0].to_ascii_lowercase(), number) {
            (b'r', 0..16) => Some(Self::r(number)),
            (b'a', 1..=4) => Some(Self::r(number - 1)),
            (b'v', 1..=8) => Some(Self::r(number + 3)),
            (b's', 0..32) => Some(Self::s(number)),
            (b'd', 0..32) => Some(Self::d(number)),
            (b'q', 0..16) => Some(Self::q(number)),
            _ => None,
        }
    }

    pub fn is_present(self) -> bool {
        self.class != Class::Absent
    }

    pub fn is_core(self) -> bool {
        matches!(self.class, Class::R | Class::Zero)
    }

    pub fn bits(self) -> u32 {
        match self.class {
            Class::Q => 128,
            Class::D => 64,
            _ => 32,
        }
    }

    /// The register `count` further on in the same bank.
    #[must_use]
    pub fn plus(self, count: u8) -> Self {
        Self { number: self.number + count, ..self }
    }
}

impl fmt::Display for Reg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.class, self.number) {
            (Class::Absent, _) => Ok(()),
            (Class::Zero, _) => f.write_str("zr"),
            (Class::R, 13..) => f.write_str(ALIASES[usize::from(self.number) - 9].0),
            (Class::R, number) => write!(f, "r{number}"),
            (Class::S, number) => write!(f, "s{number}"),
            (Class::D, number) => write!(f, "d{number}"),
            (Class::Q, number) => write!(f, "q{number}"),
        }
    }
}

/// The registers between braces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct List {
    pub class: Class,
    /// A bit for each register, by number.
    pub members: u32,
}

impl List {
    pub const EMPTY: Self = Self { class: Class::Absent, members: 0 };

    pub fn len(self) -> u32 {
        self.members.count_ones()
    }

    /// The registers in rising order.
    pub fn iter(self) -> impl Iterator<Item = Reg> {
        let mut left = self.members;
        std::iter::from_fn(move || {
            let number = (left != 0).then(|| left.trailing_zeros() as u8)?;
            left &= left - 1;
            Some(Reg { class: self.class, number })
        })
    }

    /// The register at `index`, counting from the lowest.
    pub fn get(self, index: u32) -> Reg {
        self.iter().nth(index as usize).unwrap_or(Reg::NONE)
    }

    pub fn contains(self, register: Reg) -> bool {
        register.class == self.class && self.members >> register.number & 1 == 1
    }
}
