//! The MVE instructions that NEON does not share, and ARMv8.1-M's loops. The others are in `vector`.
//!
//! VPT blocks and tail predication wrap every definition: see `Cpu::run_predicated`.

mod arithmetic;
mod chain;
mod long_shift;
mod loops;
mod memory;
mod predicate;
mod reduce;
mod resize;

use crate::catalogue::Family;

pub(crate) const FAMILIES: &[Family] = &[
    ("MVE: arithmetic", arithmetic::DEFS),
    ("MVE: widening and narrowing", resize::DEFS.as_flattened()),
    ("MVE: carries, sequences and lane moves", chain::DEFS),
    ("MVE: predicates", predicate::DEFS),
    ("MVE: reductions", reduce::DEFS),
    ("MVE: loads and stores", memory::DEFS),
    ("MVE: scalar shifts", long_shift::DEFS),
    ("Low-overhead loops", loops::DEFS),
];
