//! Scalar floating point, in half, single and double precision, under the FPCR's modes. Writing a scalar clears the
//! rest of its register.

mod arithmetic;
mod compare;
mod convert;

use crate::Features;
use crate::catalogue::Family;
use crate::isa::{Def, Kind};
use crate::simd::shapes::same;

pub(crate) const FAMILIES: &[Family] = &[
    ("Floating point: arithmetic", arithmetic::DEFS),
    ("Floating point: comparisons and selects", compare::DEFS),
    ("Floating point: moves and conversions", convert::DEFS),
];

const FLOATS: Def = Def::needs(Features::FP).shape(same).types("h s d").kind(Kind::Float);
