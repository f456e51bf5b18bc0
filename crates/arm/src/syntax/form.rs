//! Operand forms as flat lists of elements, and what each element admits.

use std::ops::Range;

use super::encoding::{Accepted, Encoding};
use crate::isa::{Class, DataType, Inst, Reg, Shift};

/// One way to write an instruction's operands, with no alternatives left.
pub(crate) type Form = Vec<Element>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Element {
    Punctuation(char),
    Word(&'static str),
    Register(RegisterForm),
    List(ListForm),
    Immediate(Immediate),
    /// The name is kept because `uxtw` is not a synonym of `lsl`.
    Shift(Shift, &'static str, Amount),
    Alignment(Bound),
    Label,
    Literal,
    /// Names between slashes, or empty for any.
    Condition(&'static str),
    InThumb(bool),
    SetsFlags(bool),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RegisterForm {
    pub class: u8,
    pub slot: u8,
    pub optional: bool,
    pub signed: bool,
    pub below: u8,
    /// The slots that must hold other registers.
    pub differs_from: &'static str,
    /// A slot, and how many registers after that slot's this one must be.
    pub follows: Option<(u8, u8)>,
    pub lane: Lane,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lane {
    None,
    /// `[]`
    All,
    /// Any lane of this size.
    Any(Bound),
    /// A multiplier's scalar.
    Scalar,
    Exactly(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ListForm {
    /// Any of these core registers.
    Core { allowed: u32 },
    /// Evenly spaced registers; any number where `count` is `None`.
    Run { class: Class, count: Option<u32>, stride: u32, lane: Lane },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Immediate {
    Range { low: Bound, high: Bound, step: i64 },
    Encoded(Encoding),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    None,
    Immediate(Immediate),
    Register(RegisterForm),
}

/// A number that may depend on the instruction's type: `size * halves / 2 + lanes + constant`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bound {
    half_sizes: i64,
    lanes: bool,
    constant: i64,
}

impl Bound {
    pub(super) fn parse(text: &str) -> Option<Self> {
        if let Ok(constant) = text.parse() {
            return Some(Self { half_sizes: 0, lanes: false, constant });
        }
        let (scaled, constant) = text.strip_suffix("-1").map_or((text, 0), |rest| (rest, -1));
        let half_sizes = match scaled {
            "lanes" => 0,
            "size/2" => 1,
            "size" => 2,
            _ => 2 * scaled.strip_prefix("size*")?.parse::<i64>().ok()?,
        };
        Some(Self { half_sizes, lanes: scaled == "lanes", constant })
    }

    /// `register_bits` is the width of the destination.
    pub fn value(self, ty: DataType, register_bits: u32) -> i64 {
        let lanes = if self.lanes { register_bits / ty.bits } else { 0 };
        i64::from(ty.bits) * self.half_sizes / 2 + i64::from(lanes) + self.constant
    }
}

impl RegisterForm {
    /// The bank that this operand draws from. `vector_class` is what earlier `V` operands chose.
    pub fn bank(self, ty: DataType, vector_class: Option<Class>) -> Option<Class> {
        match self.class {
            b'S' => Some(Class::S),
            b'D' => Some(Class::D),
            b'Q' => Some(Class::Q),
            b'F' => Some(if ty.bits == 64 { Class::D } else { Class::S }),
            b'V' => vector_class,
            _ => Some(Class::R),
        }
    }

    /// Whether `register` may stand here, after the operands that `inst` already has.
    pub fn admits(self, register: Reg, inst: &Inst, vector_class: Option<Class>) -> bool {
        let Reg { class, number } = register;
        let in_bank = match self.bank(inst.ty, vector_class) {
            Some(bank) => class == bank || class == Class::Zero && self.class == b'Z',
            None => matches!(class, Class::D | Class::Q),
        };
        let numbered = match self.class {
            b'R' => number != 15,
            b'L' => number < 8,
            b'K' => number == 13,
            b'G' | b'Z' => !matches!(number, 13 | 15),
            b'E' => number % 2 == 0,
            b'O' => number % 2 == 1 && number < 13,
            _ => self.lane != Lane::Scalar || u32::from(number) < inst.ty.bits / 2,
        };
        let slot = |letter| *{ *inst }.slot(letter);
        in_bank
            && numbered
            && number < self.below
            && self.differs_from.bytes().all(|letter| slot(letter) != register)
            && self.follows.is_none_or(|(letter, distance)| slot(letter).plus(distance) == register)
    }
}

impl Lane {
    /// The indices that may follow `register`.
    pub fn range(self, ty: DataType, register: Reg) -> Range<i64> {
        match self {
            Self::None | Self::All => 0..0,
            Self::Any(size) => 0..i64::from(register.bits()) / size.value(ty, 0),
            Self::Scalar => 0..i64::from(register.bits() / ty.bits),
            Self::Exactly(index) => index.into()..i64::from(index) + 1,
        }
    }
}

impl Immediate {
    pub(super) fn accept(self, value: i64, inst: &Inst, thumb: bool) -> Option<Accepted> {
        match self {
            Self::Range { low, high, step } => {
                let [low, high] = [low, high].map(|bound| bound.value(inst.ty, inst.d.bits()));
                ((low..=high).contains(&value) && (value - low) % step == 0).then_some((value, None))
            }
            Self::Encoded(encoding) => encoding.accept(value, inst.ty, thumb),
        }
    }
}
