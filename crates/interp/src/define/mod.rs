//! What the IR's operations compute from one lane of each operand, written once.
//!
//! A definition gives the bits of its result and, beside them, whether it is poison. On plain values it runs, and the
//! interpreter widens what it gives to the set that LangRef allows. On unknowns it builds terms. No definition knows of
//! undef, of tolerances, or of poison in its operands: those are wrapped around it in [`crate::ops`].

pub(crate) mod address;
pub(crate) mod float;
pub(crate) mod integer;

use lanestep_bits::Bits;
use lanestep_term::{Dynamic, Value};

/// A scalar, or one lane of a vector.
#[derive(Clone, Debug)]
pub struct LaneValue {
    /// They mean nothing where it is poison.
    pub bits: Dynamic,
    pub poison: Value<bool>,
}

impl From<Dynamic> for LaneValue {
    #[inline]
    fn from(bits: Dynamic) -> Self {
        Self { bits, poison: false.into() }
    }
}

impl From<Bits> for LaneValue {
    fn from(bits: Bits) -> Self {
        Dynamic::from(bits).into()
    }
}

impl From<Value<bool>> for LaneValue {
    #[inline]
    fn from(holds: Value<bool>) -> Self {
        Dynamic::from(holds).into()
    }
}

impl LaneValue {
    #[inline]
    pub(crate) fn poison_if(self, condition: Value<bool>) -> Self {
        Self { poison: self.poison | condition, ..self }
    }

    /// One of two lanes, each with its own poison.
    pub fn select(condition: Value<bool>, yes: &Self, no: &Self) -> Self {
        Self { bits: Dynamic::select(condition, &yes.bits, &no.bits), poison: condition.select(yes.poison, no.poison) }
    }
}

/// The condition, if the instruction has the flag that asks about it.
#[inline(always)]
fn under(flag: bool, condition: impl FnOnce() -> Value<bool>) -> Value<bool> {
    if flag { condition() } else { false.into() }
}
