//! The atomic operations, which buffer, flat, global and LDS instructions share.

mod float;
mod integer;

use lanestep_machine::Kind;
use lanestep_term::Value;

use crate::access::Number;
use crate::gpu::{ALL, GFX11, Gpus};

/// What is in memory, and the instruction's data.
pub(super) struct Operands {
    pub old: Number,
    pub data: Number,
    /// The value compared with, or the second data operand.
    pub other: Number,
    /// What becomes of `f32` denormals.
    pub flushes_sources: Value<bool>,
    pub flushes_results: Value<bool>,
}

/// Which instructions have a spelling, and on which GPUs.
#[derive(Clone, Copy)]
pub(super) enum Family {
    /// `buffer_atomic_`, `flat_atomic_` and `global_atomic_`.
    Memory(Gpus),
    /// The same three, where they differ.
    Each { buffer: Gpus, flat: Gpus, global: Gpus },
    /// `ds_`.
    Local(Gpus),
}

pub(crate) struct Atomic {
    /// What is left in memory, before it is cut to its width.
    pub(super) compute: fn(&Operands) -> Number,
    /// `#` stands for each of `widths`, and `%` for nothing or `_x2`.
    pub(super) spellings: &'static [(&'static str, Family)],
    pub(super) widths: &'static [u32],
    pub(super) kind: Kind,
    pub(super) has_other: bool,
    /// Completes "Atomically ...".
    pub(super) action: &'static str,
}

pub(super) fn atomics() -> impl Iterator<Item = &'static Atomic> {
    integer::ATOMICS.iter().chain(float::ATOMICS)
}

/// What a row leaves unsaid.
const BITS: Atomic =
    Atomic { compute: |x| x.old, spellings: &[], widths: &[32, 64], kind: Kind::Bits, has_other: false, action: "" };

/// A spelling that every GPU takes, one that came with gfx11, and one for LDS.
const OLD: Family = Family::Memory(ALL);
const NEW: Family = Family::Memory(GFX11.onward());
const LDS: Family = Family::Local(ALL);
