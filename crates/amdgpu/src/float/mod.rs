//! Floats as values: their bits, in the low end of 64.
//!
//! What [`bits`] has, a term spells out, so that a prover can see through signs, compares and selects. Only the few
//! operations of [`arithmetic`] are opaque.

pub(crate) mod arithmetic;
pub(crate) mod bits;
mod mode;

use lanestep_term::Value;
pub(crate) use mode::FloatMode;

pub(crate) type Float = Value<u64>;
