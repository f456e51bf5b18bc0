//! What NEON and MVE have in common: how a definition sees its lanes, the shapes that line lanes up, and the
//! instructions that both have.

#[macro_use]
pub(crate) mod packed;

mod bitwise;
pub(crate) mod both;
mod float;
mod integer;
mod running;
pub(crate) mod shapes;
mod shift;

pub(crate) use lanestep_arm_common::lanes::{Floats, Lanes, Slot, arithmetic};
pub(crate) use running::Running;

use crate::catalogue::Family;

pub(crate) const FAMILIES: &[Family] = &[
    ("NEON and MVE: integer arithmetic", integer::DEFS.as_flattened()),
    ("NEON and MVE: logic, moves and reversals", bitwise::DEFS.as_flattened()),
    ("NEON and MVE: shifts", shift::DEFS.as_flattened()),
    ("NEON and MVE: floating point", float::DEFS.as_flattened()),
];
