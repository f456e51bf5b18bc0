//! An instruction's operands, as the definitions that both ARMs share ask for them.

use lanestep_arm_common::float::modes::FLOAT_MODES;
use lanestep_arm_common::lanes::{Lanes, Operands, Slot};
use lanestep_machine::Format;
use lanestep_term::Value;

use crate::cpu::{Cpu, fpsr, units};
use crate::isa::{DataType, Doubleword, Flag, Inst, Reg, Word};

pub(crate) struct Running<'a> {
    pub cpu: &'a Cpu,
    pub inst: &'a Inst,
}

impl Inst {
    /// The type of the destination's lanes. A general register is one lane, and a q register has the instruction's.
    pub(crate) fn result_type(&self) -> DataType {
        let bits = if self.d.element() <= 64 { self.d.element() } else { self.ty.bits };
        DataType::new(self.result_kind.unwrap_or(self.ty.kind), bits)
    }

    /// The same for a source. A general register gives as many bits as a lane has, unless it is converted.
    fn source_type(&self, register: Reg) -> DataType {
        let is_copied = register.is_general() && self.result_kind.is_none();
        let has_lanes = register.is_present() && register.element() <= 64 && !is_copied;
        DataType::new(
            self.source_kind.unwrap_or(self.ty.kind),
            if has_lanes { register.element() } else { self.ty.bits },
        )
    }

    /// The second source register, or else the only one.
    pub(super) fn last_source(&self) -> Reg {
        if self.m.is_present() { self.m } else { self.n }
    }
}

impl Running<'_> {
    /// A lane of the result, from the same lane of the sources.
    #[inline]
    pub fn lane(&self, index: u32) -> Lanes<'_> {
        let (inst, source) = (self.inst, self.inst.last_source());
        Lanes {
            operands: self,
            index,
            out: inst.result_type(),
            n_index: index,
            n_type: inst.source_type(inst.n),
            source_index: index,
            source_type: inst.source_type(source),
            named_lane: source.lane,
            imm: inst.imm,
        }
    }

    #[inline]
    fn register(&self, slot: Slot) -> Reg {
        match slot {
            Slot::D => self.inst.d,
            Slot::N | Slot::Source | Slot::Table => self.inst.n,
            Slot::M => self.inst.m,
            Slot::A => self.inst.a,
        }
    }

    #[inline(never)]
    fn immediate(&self, ty: DataType) -> Doubleword {
        let Inst { imm, shift, amount, .. } = *self.inst;
        let shifted = shift.apply(Value::new(imm as u64), u64::from(amount).into(), ty.bits);
        self.cpu.constant_of(ty, shifted.known() as i64).cast::<u64>().zero_extend(ty.bits)
    }
}

impl Operands for Running<'_> {
    fn element(&self, slot: Slot, ty: DataType, index: u32) -> Doubleword {
        match self.register(slot) {
            first if slot == Slot::Table => self.cpu.lane(first.plus((index / 16) as u8), ty, index % 16),
            register if register.is_general() => self.cpu.lane(register, ty, 0),
            register if register.is_present() => self.cpu.lane(register, ty, index),
            _ => self.immediate(ty),
        }
    }

    fn bits(&self, slot: Slot) -> u32 {
        if slot == Slot::Table { 128 * self.inst.listed().len() as u32 } else { self.register(slot).bits() }
    }

    fn constant(&self, value: i64) -> Value<i64> {
        self.cpu.constant(value)
    }

    fn outcome(&self, outcome: Flag) -> Flag {
        self.cpu.outcome(outcome)
    }

    fn note_saturation(&self) {
        self.cpu.write_field("QC", units::FPSR, fpsr::SATURATED, Format::FLAG, 1.into());
    }

    fn float_modes(&self) -> Word {
        self.cpu.peek(units::FPCR) & FLOAT_MODES
    }

    fn raise(&self, exceptions: Word) {
        self.cpu.poke(units::FPSR, self.cpu.peek(units::FPSR) | exceptions);
    }

    fn builds_terms(&self) -> bool {
        self.cpu.world.shadow.is_some()
    }
}
