//! The matrix instructions, D = A × B + C, in which a whole wave holds each matrix.
//!
//! A [`Product`] is one instruction with its modifiers. `layout` says which lane and bits hold each element, and
//! `multiply` does the sums. The executor, the interpreter and the picture all go through these two.

mod element;
mod layout;
mod multiply;

pub use element::Element;
pub use layout::{Cell, Field};
pub use multiply::{Number, Operand, Operands};

/// Whose layouts an instruction has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// MFMA and SMFMAC.
    Cdna,
    /// WMMA, with a copy of A and B in each 16 lanes.
    Gfx11,
    /// WMMA and SWMMAC.
    Gfx12,
}

/// Each of `blocks` products has `size` rows and columns, and sums over `depth` values of k.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub size: u32,
    pub depth: u32,
    pub blocks: u32,
}

/// A or B.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Factor {
    pub element: Element,
    /// Whether the low half of each register is negated, and the high half. A double counts as a low half.
    pub negated: [bool; 2],
    /// Which byte of the scale operand holds a power of two for each 32 values of k.
    pub scale_byte: Option<u32>,
}

/// C and D.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accumulator {
    pub element: Element,
    /// C loses its sign, before it is negated.
    pub is_absolute: bool,
    pub is_negated: bool,
    /// An integer result saturates.
    pub clamps: bool,
    /// gfx11 gives a 16-bit element a register of its own, and uses this half.
    pub is_in_high_half: bool,
}

/// MFMA's controls that make lanes read the A or B of other lanes. They have the manual's names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Broadcast {
    /// Each `1 << cbsz` blocks share one A.
    pub cbsz: u32,
    /// Which of them it is.
    pub abid: u32,
    /// A pattern of B's lanes.
    pub blgp: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Product {
    pub family: Family,
    pub wave_size: u32,
    pub shape: Shape,
    pub a: Factor,
    pub b: Factor,
    pub sum: Accumulator,
    /// A sparse A stores two of each four elements of a row. An index register says which, in this one of its sets.
    pub index_set: Option<u32>,
    pub broadcast: Broadcast,
    /// Subnormal elements of A and B count as zeros.
    pub flushes_factors: bool,
    /// The same for C and D.
    pub flushes_sums: bool,
}

impl Factor {
    pub fn of(element: Element) -> Self {
        Self { element, negated: [false; 2], scale_byte: None }
    }
}

impl Accumulator {
    pub fn of(element: Element) -> Self {
        Self { element, is_absolute: false, is_negated: false, clamps: false, is_in_high_half: false }
    }
}
