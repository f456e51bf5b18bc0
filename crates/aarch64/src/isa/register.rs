//! Registers, each with the part and the lanes that an operand names.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bank {
    /// An operand that the instruction's form lacks.
    Absent,
    /// w and x, with the stack pointer and the zero register.
    General,
    /// b, h, s, d and q: the low bits of a vector register.
    Scalar,
    /// v, with an arrangement or a lane.
    Vector,
}

/// How much of a register is meant, and how it is divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub bank: Bank,
    pub bits: u32,
    /// The bits of a lane or, in a general register, of what a load or store moves.
    pub element: u32,
}

const SIZE_LETTERS: &str = "bhsdq";

impl Shape {
    pub const NONE: Self = Self { bank: Bank::Absent, bits: 64, element: 64 };

    pub const fn general(bits: u32) -> Self {
        Self { bank: Bank::General, bits, element: bits }
    }

    pub const fn scalar(bits: u32) -> Self {
        Self { bank: Bank::Scalar, bits, element: bits }
    }

    pub const fn vector(bits: u32, element: u32) -> Self {
        Self { bank: Bank::Vector, bits, element }
    }

    /// Reads `w`, `x`, `s`, `4s`, or `w:8` for a byte in a w register.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some((register, element)) = text.split_once(':') {
            return Some(Self { element: element.parse().ok()?, ..Self::parse(register)? });
        }
        let (count, letter) = text.split_at_checked(text.len().checked_sub(1)?)?;
        let letter = letter.chars().next()?.to_ascii_lowercase();
        match (count, letter) {
            ("", 'w') => Some(Self::general(32)),
            ("", 'x') => Some(Self::general(64)),
            ("", _) => Some(Self::scalar(8 << SIZE_LETTERS.find(letter)?)),
            ("1" | "2" | "4" | "8" | "16", _) => {
                let element = 8 << SIZE_LETTERS.find(letter)?;
                Some(Self::vector(count.parse::<u32>().ok()? * element, element))
            }
            _ => None,
        }
    }

    pub fn lanes(self) -> u32 {
        self.bits / self.element
    }

    /// b, h, s, d or q.
    pub fn element_letter(self) -> char {
        SIZE_LETTERS.chars().nth((self.element / 8).trailing_zeros() as usize).unwrap_or('?')
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bank {
            Bank::Absent => Ok(()),
            Bank::General => f.write_str(if self.bits == 32 { "w" } else { "x" }),
            Bank::Scalar => write!(f, "{}", self.element_letter()),
            Bank::Vector => write!(f, "{}{}", self.lanes(), self.element_letter()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reg {
    pub bank: Bank,
    pub number: u8,
    bits: u8,
    element: u8,
    /// The index in `v1.s[2]`, or in `v1.4b[2]` that of the group. Such an operand has all 128 bits.
    pub lane: Option<u8>,
}

const ALIASES: [(&str, Reg); 8] = [
    ("sp", Reg::SP),
    ("wsp", Reg::w(Reg::STACK)),
    ("xzr", Reg::x(Reg::ZERO)),
    ("wzr", Reg::w(Reg::ZERO)),
    ("lr", Reg::LR),
    ("fp", Reg::x(29)),
    ("ip0", Reg::x(16)),
    ("ip1", Reg::x(17)),
];

impl Reg {
    /// The numbers of the two general registers that share an encoding.
    pub const STACK: u8 = 31;
    pub const ZERO: u8 = 32;

    pub const NONE: Self = Self::new(Shape::NONE, 0);
    pub const SP: Self = Self::x(Self::STACK);
    pub const LR: Self = Self::x(30);

    pub const fn new(shape: Shape, number: u8) -> Self {
        Self { bank: shape.bank, number, bits: shape.bits as u8, element: shape.element as u8, lane: None }
    }

    pub const fn x(number: u8) -> Self {
        Self::new(Shape::general(64), number)
    }

    pub const fn w(number: u8) -> Self {
        Self::new(Shape::general(32), number)
    }

    /// All of a vector register.
    pub const fn q(number: u8) -> Self {
        Self::new(Shape::scalar(128), number)
    }

    /// Reads a name in either letter case. A v register comes as 16 bytes.
    pub fn parse(name: &str) -> Option<Self> {
        let (letter, digits) = name.split_at_checked(1)?;
        let is_plain = digits.bytes().all(|c| c.is_ascii_digit()) && (digits == "0" || !digits.starts_with('0'));
        let Some(number) = digits.parse::<u8>().ok().filter(|_| is_plain) else {
            return ALIASES.iter().find(|(alias, _)| name.eq_ignore_ascii_case(alias)).map(|(_, register)| *register);
        };
        let shape = if letter.eq_ignore_ascii_case("v") { Shape::vector(128, 8) } else { Shape::parse(letter)? };
        (number < if shape.bank == Bank::General { 31 } else { 32 }).then_some(Self::new(shape, number))
    }

    pub fn is_present(self) -> bool {
        self.bank != Bank::Absent
    }

    pub fn is_general(self) -> bool {
        self.bank == Bank::General
    }

    pub fn is_zero(self) -> bool {
        self.number == Self::ZERO
    }

    pub fn is_stack_pointer(self) -> bool {
        self.is_general() && self.number == Self::STACK
    }

    /// Whether the two share bits.
    pub fn overlaps(self, other: Self) -> bool {
        self.is_present()
            && other.is_present()
            && self.is_general() == other.is_general()
            && self.number == other.number
    }

    pub fn bits(self) -> u32 {
        self.bits.into()
    }

    pub fn element(self) -> u32 {
        self.element.into()
    }

    pub fn lanes(self) -> u32 {
        self.shape().lanes()
    }

    pub fn shape(self) -> Shape {
        Shape { bank: self.bank, bits: self.bits(), element: self.element() }
    }

    /// The register `count` further on. Vector registers wrap round, and the zero register follows x30.
    #[must_use]
    pub fn plus(self, count: u8) -> Self {
        let number = match self.number + count {
            Self::STACK.. if self.is_general() => Self::ZERO,
            number => number % 32,
        };
        Self { number, ..self }
    }
}

/// Its name, without an arrangement or a lane.
impl fmt::Display for Reg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.bank, self.number) {
            (Bank::Absent, _) => Ok(()),
            (Bank::General, Self::STACK) => f.write_str(if self.bits == 32 { "wsp" } else { "sp" }),
            (Bank::General, Self::ZERO) => write!(f, "{}zr", self.shape()),
            (Bank::Vector, number) => write!(f, "v{number}"),
            (_, number) => write!(f, "{}{number}", self.shape()),
        }
    }
}
