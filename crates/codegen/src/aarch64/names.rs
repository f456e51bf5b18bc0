//! Registers as operands spell them.
//!
//! A general register is two units and a vector register four, and a value takes the first few. The finished text has
//! only the register's number in place of each mention, so the letter and the arrangement stand around that.

use std::fmt;

use crate::code::{Bank, Reg};
use crate::graph::Ty;

/// How many units one register of a bank has.
pub(super) fn units(bank: Bank) -> u32 {
    if matches!(bank, Bank::General | Bank::GeneralSpill) { 2 } else { 4 }
}

/// The first `words` of a register, by its number.
pub(super) fn physical(bank: Bank, number: u32, words: u32) -> Reg {
    Reg::physical(bank, number * units(bank), words)
}

pub(super) fn number(reg: Reg) -> u32 {
    reg.first / units(reg.bank)
}

pub(super) fn size_letter(bits: u32) -> char {
    ['b', 'h', 's', 'd', 'q'][bits.max(8).ilog2() as usize - 3]
}

pub(super) fn general_letter(bits: u32) -> char {
    if bits > 32 { 'x' } else { 'w' }
}

pub(super) fn sign_letter(signed: bool) -> char {
    if signed { 's' } else { 'u' }
}

/// A register as bytes.
pub(super) fn bytes_of(ty: Ty) -> Ty {
    Ty { bits: 8, lanes: 4 * ty.words().max(2) }
}

/// A whole vector register with lanes of `bits`.
pub(super) fn full(bits: u32) -> Ty {
    Ty { bits, lanes: 128 / bits }
}

#[derive(Clone, Copy)]
enum View {
    /// By its letter.
    Scalar(char),
    Lanes(Ty),
    Element {
        bits: u32,
        index: Option<u32>,
    },
}

/// One mention of a register.
#[derive(Clone, Copy)]
pub(super) struct Name {
    reg: Reg,
    view: View,
    mark: &'static str,
}

/// The low `bits` of a register of either bank. What the value does not fill is junk.
pub(super) fn scalar(reg: Reg, bits: u32) -> Name {
    let letter = if reg.bank == Bank::General { general_letter(bits) } else { size_letter(bits) };
    Name { reg, view: View::Scalar(letter), mark: "" }
}

/// A register by the size of its value.
pub(super) fn whole(reg: Reg) -> Name {
    scalar(reg, 32 * reg.width)
}

/// Instructions on one lane of 64 bits name it as a scalar.
pub(super) fn lanes(reg: Reg, ty: Ty) -> Name {
    if ty.lanes > 1 { Name { reg, view: View::Lanes(ty), mark: "" } } else { scalar(reg, ty.bits) }
}

pub(super) fn element(reg: Reg, bits: u32, index: u32) -> Name {
    Name { reg, view: View::Element { bits, index: Some(index) }, mark: "" }
}

/// In a list, whose index comes after the brace.
pub(super) fn listed_element(reg: Reg, bits: u32) -> Name {
    Name { reg, view: View::Element { bits, index: None }, mark: "" }
}

impl Name {
    pub fn written(self) -> Name {
        Name { mark: "=", ..self }
    }

    pub fn updated(self) -> Name {
        Name { mark: "+", ..self }
    }

    /// Written before the inputs have been read.
    pub fn early(self) -> Name {
        Name { mark: "&", ..self }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Name { reg, view, mark } = *self;
        match view {
            View::Scalar(letter) => write!(f, "{letter}{mark}{reg}"),
            View::Lanes(ty) => write!(f, "v{mark}{reg}.{}{}", ty.lanes, size_letter(ty.bits)),
            View::Element { bits, index: None } => write!(f, "v{mark}{reg}.{}", size_letter(bits)),
            View::Element { bits, index: Some(index) } => write!(f, "v{mark}{reg}.{}[{index}]", size_letter(bits)),
        }
    }
}
