//! The view that a definition has of its operands while it computes one lane of the result.
//!
//! Integers are exact `i128`s, extended as their type says, and the shape truncates the result. Floats are their
//! bits. Only what a definition reads is traced, so the arrows in the step picture come from the semantics.

use crate::cpu::Cpu;
use crate::isa::{DataType, Inst, Kind, Reg};

#[derive(Clone, Copy)]
pub(crate) struct Lanes<'a> {
    pub cpu: &'a Cpu,
    pub inst: &'a Inst,
    /// The lane being computed, and its type.
    pub index: u32,
    pub out: DataType,
    /// The lane of the sources that lines up with it.
    pub source_index: u32,
    pub n_type: DataType,
}

impl<'a> Lanes<'a> {
    /// A lane of an instruction whose result and sources have its written types.
    pub fn new(cpu: &'a Cpu, inst: &'a Inst, index: u32) -> Self {
        Self { cpu, inst, index, out: inst.ty, source_index: index, n_type: inst.from }
    }

    pub fn read(&self, register: Reg, ty: DataType, index: u32) -> i128 {
        ty.value(self.cpu.lane(register, ty, index))
    }

    /// The destination's old lane.
    pub fn d(&self) -> i128 {
        self.read(self.inst.d, self.out, self.index)
    }

    pub fn n(&self) -> i128 {
        self.n_at(self.source_index)
    }

    /// The second source, which may also be one lane, a core register or an immediate.
    pub fn m(&self) -> i128 {
        self.m_at(self.inst.lane.map_or(self.source_index, u32::from))
    }

    pub fn n_at(&self, index: u32) -> i128 {
        self.read(self.inst.n, self.n_type, index)
    }

    pub fn m_at(&self, index: u32) -> i128 {
        let Inst { m, from, imm, .. } = *self.inst;
        if m.is_present() { self.read(m, from, index) } else { from.value(imm as u64) }
    }

    /// A lane of two registers laid end to end.
    pub fn joined(&self, low: Reg, high: Reg, index: u32) -> i128 {
        let count = low.bits() / self.inst.ty.bits;
        self.read(if index < count { low } else { high }, self.inst.ty, index % count)
    }

    /// The immediate of a shift.
    pub fn amount(&self) -> i128 {
        self.inst.imm.into()
    }

    /// A shift amount from a register, which is signed whatever the lanes are.
    pub fn shift(&self) -> i128 {
        self.read(self.inst.m, DataType::new(Kind::Signed, self.bits()), self.index)
    }

    /// The width of the result's lanes.
    pub fn bits(&self) -> u32 {
        self.out.bits
    }

    pub fn saturate(&self, value: i128) -> i128 {
        self.cpu.saturate_lane(value, self.out.range())
    }

    pub fn saturate_unsigned(&self, value: i128) -> i128 {
        self.cpu.saturate_lane(value, (0, self.out.mask().into()))
    }

    /// The lane of ones or zeros that a NEON comparison gives.
    pub fn verdict(&self, holds: bool) -> i128 {
        -i128::from(self.cpu.outcome(holds))
    }
}
