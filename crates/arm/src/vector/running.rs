//! An instruction's operands, as the definitions that both ARMs share ask for them.

use lanestep_arm_common::lanes::{Lanes, Operands, Slot};
use lanestep_term::Value;

use crate::cpu::{Cpu, fpscr, units};
use crate::isa::{DataType, Flag, Inst, Reg, Word};

pub(crate) struct Running<'a> {
    cpu: &'a Cpu,
    inst: &'a Inst,
    /// Whether floats follow the FPSCR's modes, as only VFP's do.
    is_scalar: bool,
}

impl<'a> Running<'a> {
    pub fn vector(cpu: &'a Cpu, inst: &'a Inst) -> Self {
        Self { cpu, inst, is_scalar: false }
    }

    pub fn scalar(cpu: &'a Cpu, inst: &'a Inst) -> Self {
        Self { cpu, inst, is_scalar: true }
    }

    /// A lane of an instruction whose result and sources have its written types.
    #[inline]
    pub fn lane(&self, index: u32) -> Lanes<'_> {
        let Inst { ty, from, lane, imm, .. } = *self.inst;
        Lanes {
            operands: self,
            index,
            out: ty,
            n_index: index,
            n_type: from,
            source_index: index,
            source_type: from,
            named_lane: lane,
            imm,
        }
    }

    #[inline]
    fn register(&self, slot: Slot) -> Reg {
        match slot {
            Slot::D => self.inst.d,
            Slot::N => self.inst.n,
            Slot::A => self.inst.a,
            Slot::M | Slot::Source | Slot::Table => self.inst.m,
        }
    }

    #[inline(never)]
    fn immediate(&self) -> Value<u64> {
        let Inst { ty, from, imm, .. } = *self.inst;
        self.cpu.constant_of(ty, imm).cast::<u64>().zero_extend(from.bits)
    }
}

impl Operands for Running<'_> {
    fn element(&self, slot: Slot, ty: DataType, index: u32) -> Value<u64> {
        match self.register(slot) {
            _ if slot == Slot::Table => self.cpu.lane(self.inst.list.get(index / 8), ty, index % 8),
            register if register.is_present() => self.cpu.lane(register, ty, index),
            _ => self.immediate(),
        }
    }

    fn bits(&self, slot: Slot) -> u32 {
        if slot == Slot::Table { 64 * self.inst.list.len() } else { self.register(slot).bits() }
    }

    fn constant(&self, value: i64) -> Value<i64> {
        self.cpu.constant(value)
    }

    fn outcome(&self, outcome: Flag) -> Flag {
        self.cpu.outcome(outcome)
    }

    fn note_saturation(&self) {
        self.cpu.set_fpscr(fpscr::SATURATED, fpscr::SATURATED.into());
    }

    /// NEON and MVE have the standard FPSCR value: nearest even, default NaN, and flush-to-zero except for halves,
    /// which still follow FZ16 and the choice of their format.
    fn float_modes(&self) -> Word {
        let modes = self.cpu.peek(units::FPSCR);
        match self.is_scalar {
            true => modes & fpscr::MODES,
            false => modes & (fpscr::FLUSH_HALF | fpscr::ALTERNATIVE_HALF) | fpscr::DEFAULT_NAN | fpscr::FLUSH,
        }
    }

    fn raise(&self, exceptions: Word) {
        self.cpu.raise(exceptions);
    }

    fn builds_terms(&self) -> bool {
        self.cpu.world.shadow.is_some()
    }
}
