//! What NEON and MVE have in common: how a definition sees its lanes, the shapes that line lanes up, and the
//! instructions that both have.

#[macro_use]
pub(crate) mod packed;

pub(crate) mod arithmetic;
mod bitwise;
pub(crate) mod both;
mod float;
mod integer;
mod lanes;
pub(crate) mod shapes;
mod shift;

pub(crate) use lanes::{Floats, Lanes};

use crate::catalogue::Family;

pub(crate) const FAMILIES: &[Family] = &[
    ("NEON and MVE: integer arithmetic", integer::DEFS.as_flattened()),
    ("NEON and MVE: logic, moves and reversals", bitwise::DEFS.as_flattened()),
    ("NEON and MVE: shifts", shift::DEFS.as_flattened()),
    ("NEON and MVE: floating point", float::DEFS.as_flattened()),
];
