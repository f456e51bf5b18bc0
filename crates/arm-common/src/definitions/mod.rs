//! What the vector and float instructions of both ARMs compute in one lane, each with its sentence.
//!
//! A row of either ARM's tables adds the spelling, the types, the operand forms, and a shape, which says how the lanes
//! of the result line up with those of the sources.

pub mod bitwise;
pub mod compare;
pub mod crypto;
pub mod float;
pub mod integer;
pub mod permute;
pub mod products;
pub mod resize;
pub mod scalar;
pub mod shift;

use crate::Int;
use crate::float::Float;
use crate::lanes::packed::Doubleword;
use crate::lanes::{Floats, Lanes};

pub type IntegerLane = fn(&Lanes) -> Int;
pub type FloatLane = for<'a> fn(&Floats<'a>) -> Float<'a>;

/// One lane of a result, for semantics that only say how the lanes line up.
#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Integer(IntegerLane),
    /// The same, with a loop of its own for a free run.
    Packed(IntegerLane, Doubleword),
    Float(FloatLane),
}

impl Operation {
    pub const COPY: Self = Self::Integer(|x| x.source());
}

#[derive(Clone, Copy)]
pub struct Definition {
    pub operation: Operation,
    /// One sentence on what the instruction does.
    pub summary: &'static str,
}

impl Definition {
    /// The same operation in another shape, which the sentence tells of.
    pub const fn saying(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }
}

const fn lanes(lane: IntegerLane, summary: &'static str) -> Definition {
    Definition { operation: Operation::Integer(lane), summary }
}

const fn floats(lane: FloatLane, summary: &'static str) -> Definition {
    Definition { operation: Operation::Float(lane), summary }
}
