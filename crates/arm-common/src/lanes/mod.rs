//! The view that a definition has of its operands while it computes one lane of the result.
//!
//! Integers are exact, extended as their type says, and the shape truncates the result. Only what a definition reads is
//! traced, so the arrows in the step picture come from the semantics.

pub mod arithmetic;
mod floats;
mod operands;
pub mod packed;

use lanestep_bits::Rounding;

pub use self::floats::Floats;
pub use self::operands::{Operands, Slot};
use crate::definitions::Operation;
use crate::{DataType, Flag, Int, Kind};

#[derive(Clone, Copy)]
pub struct Lanes<'a> {
    pub operands: &'a dyn Operands,
    /// The lane being computed, and its type.
    pub index: u32,
    pub out: DataType,
    /// The lane of the first source that lines up with it, and its type.
    pub n_index: u32,
    pub n_type: DataType,
    /// The same for the second source, or the only one.
    pub source_index: u32,
    pub source_type: DataType,
    /// The lane that this source names, which then stands for all of them.
    pub named_lane: Option<u8>,
    pub imm: i64,
}

impl<'a> Lanes<'a> {
    /// The same lane of the result, from another lane of the sources.
    #[inline]
    pub fn reading(self, index: u32) -> Self {
        Self { n_index: index, source_index: index, ..self }
    }

    /// What an operation makes of this lane.
    #[inline]
    pub fn result(&self, operation: Operation) -> Int {
        match operation {
            Operation::Integer(operation) | Operation::Packed(operation, _) => operation(self),
            Operation::Float(operation) => operation(&self.floats()).bits.cast(),
        }
    }

    #[inline]
    pub fn floats(&self) -> Floats<'a> {
        Floats { lanes: *self }
    }

    #[inline(never)]
    pub fn read(&self, slot: Slot, ty: DataType, index: u32) -> Int {
        ty.value(self.operands.element(slot, ty, index))
    }

    /// The destination's old lane.
    #[inline]
    pub fn d(&self) -> Int {
        self.read(Slot::D, self.out, self.index)
    }

    #[inline]
    pub fn n(&self) -> Int {
        self.n_at(self.n_index)
    }

    /// The second source, which may also be one lane, a core register or an immediate.
    #[inline]
    pub fn m(&self) -> Int {
        self.m_at(self.m_index(self.source_index))
    }

    /// The third source.
    #[inline]
    pub fn a(&self) -> Int {
        self.read(Slot::A, self.out, self.index)
    }

    /// The only source, which may be all that the second may.
    #[inline]
    pub fn source(&self) -> Int {
        self.source_at(self.m_index(self.source_index))
    }

    /// The lane that the second source names, if it names one, and else `index`.
    #[inline]
    pub fn m_index(&self, index: u32) -> u32 {
        self.named_lane.map_or(index, u32::from)
    }

    #[inline]
    pub fn n_at(&self, index: u32) -> Int {
        self.read(Slot::N, self.n_type, index)
    }

    #[inline]
    pub fn m_at(&self, index: u32) -> Int {
        self.read(Slot::M, self.source_type, index)
    }

    #[inline]
    pub fn source_at(&self, index: u32) -> Int {
        self.read(Slot::Source, self.source_type, index)
    }

    /// How many lanes of the first source's type an operand has.
    pub fn count(&self, slot: Slot) -> u32 {
        self.operands.bits(slot) / self.n_type.bits
    }

    /// A lane of two registers laid end to end.
    pub fn joined(&self, low: Slot, high: Slot, index: u32) -> Int {
        let count = self.count(low);
        self.read(if index < count { low } else { high }, self.n_type, index % count)
    }

    /// The two neighbouring lanes that make this one, of the sources laid end to end.
    pub fn neighbours(&self) -> [Int; 2] {
        [0, 1].map(|odd| self.joined(Slot::N, Slot::M, 2 * self.index + odd))
    }

    /// The immediate of a shift.
    #[inline(never)]
    pub fn amount(&self) -> Int {
        self.operands.constant(self.imm).cast()
    }

    /// A shift amount from a register, which is signed whatever the lanes are.
    pub fn shift(&self) -> Int {
        self.read(Slot::M, DataType::new(Kind::Signed, self.bits()), self.index)
    }

    /// The width of the result's lanes.
    #[inline]
    pub fn bits(&self) -> u32 {
        self.out.bits
    }

    pub fn saturate(&self, value: Int) -> Int {
        self.clamp(value, self.out.range())
    }

    #[inline(never)]
    pub fn saturate_unsigned(&self, value: Int) -> Int {
        self.clamp(value, (0, self.out.mask().into())).named("usat", [value])
    }

    /// Sets the sticky QC flag if the value changes.
    #[inline(never)]
    fn clamp(&self, value: Int, (least, greatest): (i128, i128)) -> Int {
        let clamped = value.saturate(least, greatest);
        clamped.ne(value).then(|| self.operands.note_saturation());
        clamped
    }

    /// What lies above as many bits as the result's lanes have.
    #[inline(never)]
    pub fn high(&self, value: Int) -> Int {
        (value >> self.bits()).named("high", [value])
    }

    /// The same, with a half rounded up.
    #[inline(never)]
    pub fn rounded_high(&self, value: Int) -> Int {
        let rounded = self.high(value + (1 << (self.bits() - 1)));
        rounded.named("round", [rounded.named("high", [value])])
    }

    /// The lane of ones or zeros that a NEON comparison gives.
    #[inline(never)]
    pub fn verdict(&self, holds: Flag) -> Int {
        self.operands.outcome(holds).select(-1, 0).shown_as(holds)
    }

    /// Whether this lane of a complex sum subtracts its partner in the rotated operand. Even lanes are real parts.
    pub fn rotation_subtracts(&self) -> bool {
        (self.imm == 90) == (self.index & 1 == 0)
    }

    /// The source's float as an integer, or as fixed point with the immediate's number of fraction bits.
    pub fn to_integer(self, rounding: Rounding) -> Int {
        self.floats().source().rounding(rounding).to_fixed(self.out, self.imm as u32)
    }
}
