//! Operand forms as flat lists of elements, and what each element admits.

use std::ops::Range;

use super::encoding::Encoding;
use crate::isa::{Bank, Inst, Reg, Shape};

/// One way to write an instruction's operands, with no alternatives left.
pub(crate) type Form = Vec<Element>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Element {
    Punctuation(char),
    /// Between slashes.
    Words(&'static str),
    /// Likewise.
    Shifts(&'static str),
    Register(RegisterForm),
    Immediate(Immediate),
    Label,
    Literal,
    Condition {
        may_be_always: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RegisterForm {
    pub class: u8,
    pub slot: u8,
    pub arrangement: Arrangement,
    pub lane: Lane,
    /// How many there are between braces, if it is a list.
    pub count: Option<u8>,
    /// The slots that must hold other registers.
    pub differs_from: &'static str,
    /// The slot whose register this one must follow.
    pub follows: Option<u8>,
}

/// How an operand's shape follows from the instruction's type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arrangement {
    Same,
    Wide,
    Pair,
    Half,
    Narrow,
    Bytes,
    Exactly(Shape),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lane {
    None,
    Any,
    Multiplier,
    Pair,
    Exactly(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Immediate {
    /// From `low` to `high`, times `scale`.
    Range {
        low: Bound,
        high: Bound,
        scale: Bound,
    },
    Encoded(Encoding),
}

/// A number that may depend on the instruction's type: `quantity * times / over + plus`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bound {
    quantity: &'static str,
    times: i64,
    over: i64,
    plus: i64,
}

impl Bound {
    pub(super) fn parse(text: &'static str) -> Option<Self> {
        if let Ok(plus) = text.parse() {
            return Some(Self { quantity: "", times: 0, over: 1, plus });
        }
        let (scaled, plus) = text.strip_suffix("-1").map_or((text, 0), |rest| (rest, -1));
        let (scaled, over) = scaled.split_once('/').unwrap_or((scaled, "1"));
        let (quantity, times) = scaled.split_once('*').unwrap_or((scaled, "1"));
        let bound = Self { quantity, times: times.parse().ok()?, over: over.parse().ok()?, plus };
        matches!(quantity, "size" | "bytes" | "log" | "lanes" | "total").then_some(bound)
    }

    pub fn value(self, shape: Shape) -> i64 {
        let quantity = match self.quantity {
            "size" => shape.element,
            "bytes" => shape.element / 8,
            "log" => (shape.element / 8).ilog2(),
            "lanes" => shape.lanes(),
            _ => shape.bits / 8,
        };
        i64::from(quantity) * self.times / self.over + self.plus
    }
}

impl RegisterForm {
    /// The register's shape at a type. For a lane, it is what the index counts: a scalar, or a group of lanes.
    pub fn shape(self, ty: Shape) -> Shape {
        let base = match self.class {
            b'R' | b'P' => return Shape::general(ty.bits),
            b'W' => return Shape::general(32),
            b'X' | b'A' => return Shape::general(64),
            b'I' => return Shape::general(ty.element.max(32)),
            b'V' if self.lane == Lane::None => ty,
            b'V' | b'E' => Shape::scalar(ty.element),
            letter => return Shape::parse(char::from(letter).encode_utf8(&mut [0; 4])).unwrap_or(Shape::NONE),
        };
        let Shape { bits, element, .. } = base;
        let (bits, element) = match self.arrangement {
            Arrangement::Exactly(shape) => return shape,
            Arrangement::Same => (bits, element),
            Arrangement::Wide => (128, 2 * element),
            Arrangement::Pair => (bits, 2 * element),
            Arrangement::Half => (bits, element / 2),
            Arrangement::Narrow => (bits / 2, element / 2),
            Arrangement::Bytes => (bits, 8),
        };
        if base.bank == Bank::Vector { Shape::vector(bits, element) } else { Shape::scalar(element) }
    }

    /// The operand that this register, and lane, make at a type.
    pub fn operand(self, ty: Shape, number: u8, lane: Option<u8>) -> Reg {
        let shape = self.shape(ty);
        let mut register = Reg::new(if lane.is_some() { Shape::vector(128, shape.element) } else { shape }, number);
        register.lane = lane;
        register
    }

    /// Whether it takes sp in place of the zero register.
    pub fn takes_stack_pointer(self) -> bool {
        matches!(self.class, b'P' | b'A')
    }

    /// A multiplier's 16-bit lane needs a bit of the register's number for its index.
    pub fn is_in_low_half(self, ty: Shape) -> bool {
        self.lane == Lane::Multiplier && self.shape(ty).bits == 16
    }

    /// Whether `register`, which has the right shape, may stand here after the operands that `inst` already has.
    pub fn admits(self, register: Reg, inst: &Inst) -> bool {
        let is_numbered = match register.number {
            Reg::ZERO => !self.takes_stack_pointer(),
            Reg::STACK if register.is_general() => self.takes_stack_pointer(),
            number => number < 16 || !self.is_in_low_half(inst.shape),
        };
        let earlier = inst.register(self.slot);
        is_numbered
            && (!earlier.is_present() || earlier.number == register.number)
            && self.differs_from.bytes().all(|letter| !inst.register(letter).overlaps(register))
            && self.follows.is_none_or(|letter| inst.register(letter).plus(1).number == register.number)
    }

    /// The indices that may follow the register.
    pub fn lanes(self, ty: Shape) -> Range<u32> {
        match self.lane {
            Lane::None => 0..0,
            Lane::Any | Lane::Multiplier => 0..128 / self.shape(ty).bits,
            Lane::Pair => 0..ty.lanes() / 2,
            Lane::Exactly(index) => index.into()..u32::from(index) + 1,
        }
    }
}

impl Immediate {
    /// What the instruction keeps of a written integer, if that may stand here.
    pub fn accept(self, value: i64, ty: Shape) -> Option<i64> {
        match self {
            Self::Range { low, high, scale } => {
                let [low, high, scale] = [low, high, scale].map(|bound| bound.value(ty));
                // GCC writes a byte for every lane as a signed number.
                let is_signed_byte = (low, high) == (0, 255) && ty.element == 8 && (-128..0).contains(&value);
                let value = if is_signed_byte { value & 0xff } else { value };
                (value % scale == 0 && (low..=high).contains(&(value / scale))).then_some(value)
            }
            Self::Encoded(encoding) => encoding.accept(value, ty),
        }
    }
}
