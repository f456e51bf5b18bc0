//! What a definition asks of the processor that runs it.

use lanestep_term::Value;

use crate::{DataType, Flag, Word};

/// An operand, by its part in a definition.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    D,
    N,
    /// The second source, or the immediate in its place.
    M,
    /// The third source.
    A,
    /// The only source, register or immediate. 32-bit ARM calls it `m`, and AArch64 `n`.
    Source,
    /// A list of registers, laid end to end.
    Table,
}

/// One instruction on one processor.
pub trait Operands {
    /// One lane, zero-extended.
    fn element(&self, slot: Slot, ty: DataType, index: u32) -> Value<u64>;

    /// How many bits of its register an operand has.
    fn bits(&self, slot: Slot) -> u32;

    /// A number that the instruction holds, which the picture lists if a formula shows it.
    fn constant(&self, value: i64) -> Value<i64>;

    /// Notes for coverage which way a choice went.
    fn outcome(&self, outcome: Flag) -> Flag;

    /// Sets the sticky QC flag.
    fn note_saturation(&self);

    /// The [modes](crate::float::modes) that the instruction's floats are computed under.
    fn float_modes(&self) -> Word;

    /// Adds to the sticky float exceptions.
    fn raise(&self, exceptions: Word);

    /// Whether the instruction is being read as terms.
    fn builds_terms(&self) -> bool;
}
