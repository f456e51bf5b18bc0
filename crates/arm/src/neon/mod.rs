//! The NEON instructions that MVE does not share. The others are in `vector`.

mod crypto;
mod float;
mod integer;
mod matrix;
mod memory;
mod permute;
mod resize;

use crate::catalogue::Family;

pub(crate) const FAMILIES: &[Family] = &[
    ("NEON: integer arithmetic and comparison", integer::DEFS),
    ("NEON: widening and narrowing", resize::DEFS),
    ("NEON: floating point", float::DEFS),
    ("NEON: matrices", matrix::DEFS),
    ("NEON: cryptography", crypto::DEFS),
    ("NEON: rearranging lanes", permute::DEFS),
    ("NEON: structure loads and stores", memory::DEFS.as_flattened()),
    ("NEON: loads to all lanes", memory::TO_ALL_LANES),
];
