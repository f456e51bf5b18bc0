//! The view that a definition has of its operands while it computes one lane of the result.
//!
//! Integers are exact, extended as their type says, and the shape truncates the result. Only what a definition reads is
//! traced, so the arrows in the step picture come from the semantics.

use lanestep_bits::Rounding;
use lanestep_term::Value;

use crate::cpu::{Cpu, Float};
use crate::isa::{DataType, Flag, Inst, Int, Kind, Operation, Reg};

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
    /// Whether floats follow the FPSCR's modes, as only VFP's do.
    pub is_scalar: bool,
}

impl<'a> Lanes<'a> {
    /// A lane of an instruction whose result and sources have its written types.
    pub fn new(cpu: &'a Cpu, inst: &'a Inst, index: u32) -> Self {
        Self { cpu, inst, index, out: inst.ty, source_index: index, n_type: inst.from, is_scalar: false }
    }

    /// What the instruction's definition makes of this lane.
    pub fn result(&self) -> Int {
        match self.inst.operation {
            Operation::Integer(operation) => operation(self),
            Operation::Float(operation) => operation(&self.floats()).bits.cast(),
        }
    }

    pub fn floats(&self) -> Floats<'a> {
        Floats { lanes: *self }
    }

    #[inline(never)]
    pub fn read(&self, register: Reg, ty: DataType, index: u32) -> Int {
        ty.value(self.cpu.lane(register, ty, index))
    }

    /// The destination's old lane.
    pub fn d(&self) -> Int {
        self.read(self.inst.d, self.out, self.index)
    }

    pub fn n(&self) -> Int {
        self.n_at(self.source_index)
    }

    /// The second source, which may also be one lane, a core register or an immediate.
    pub fn m(&self) -> Int {
        self.m_at(self.m_index(self.source_index))
    }

    /// The lane that the second source names, if it names one, and else `index`.
    pub fn m_index(&self, index: u32) -> u32 {
        self.inst.lane.map_or(index, u32::from)
    }

    pub fn n_at(&self, index: u32) -> Int {
        self.read(self.inst.n, self.n_type, index)
    }

    pub fn m_at(&self, index: u32) -> Int {
        if self.inst.m.is_present() { self.read(self.inst.m, self.inst.from, index) } else { self.immediate() }
    }

    #[inline(never)]
    fn immediate(&self) -> Int {
        let Inst { ty, from, imm, .. } = *self.inst;
        from.value(self.cpu.constant_of(ty, imm).cast::<u64>().zero_extend(from.bits))
    }

    /// A lane of two registers laid end to end.
    pub fn joined(&self, low: Reg, high: Reg, index: u32) -> Int {
        let count = low.bits() / self.inst.ty.bits;
        self.read(if index < count { low } else { high }, self.inst.ty, index % count)
    }

    /// The two neighbouring lanes that make this one, of the sources laid end to end.
    pub fn neighbours(&self) -> [Int; 2] {
        [0, 1].map(|odd| self.joined(self.inst.n, self.inst.m, 2 * self.index + odd))
    }

    /// The immediate of a shift.
    #[inline(never)]
    pub fn amount(&self) -> Int {
        self.cpu.constant(self.inst.imm).cast()
    }

    /// A shift amount from a register, which is signed whatever the lanes are.
    pub fn shift(&self) -> Int {
        self.read(self.inst.m, DataType::new(Kind::Signed, self.bits()), self.index)
    }

    /// The width of the result's lanes.
    pub fn bits(&self) -> u32 {
        self.out.bits
    }

    pub fn saturate(&self, value: Int) -> Int {
        self.cpu.saturate_lane(value, self.out.range())
    }

    #[inline(never)]
    pub fn saturate_unsigned(&self, value: Int) -> Int {
        self.cpu.saturate_lane(value, (0, self.out.mask().into())).named("usat", [value])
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
        self.cpu.outcome(holds).select(-1, 0).shown_as(holds)
    }

    /// Whether this lane of a complex sum subtracts its partner in the rotated operand. Even lanes are real parts.
    pub fn rotation_subtracts(&self) -> bool {
        (self.inst.imm == 90) == (self.index & 1 == 0)
    }

    /// The second source's float as an integer, or as fixed point with the immediate's number of fraction bits.
    pub fn to_integer(self, rounding: Rounding) -> Int {
        self.floats().m().rounding(rounding).to_fixed(self.out, self.inst.imm as u32)
    }
}

/// The same operands, as floats.
pub(crate) struct Floats<'a> {
    pub lanes: Lanes<'a>,
}

impl<'a> Floats<'a> {
    /// The float of type `ty` that has these bits.
    #[inline(never)]
    pub fn of(&self, ty: DataType, bits: Int) -> Float<'a> {
        let (cpu, bits): (_, Value<u64>) = (self.lanes.cpu, bits.cast());
        if self.lanes.is_scalar { cpu.scalar_float(ty.format(), bits) } else { cpu.vector_float(ty.format(), bits) }
    }

    pub fn d(&self) -> Float<'a> {
        self.of(self.lanes.out, self.lanes.d())
    }

    pub fn n(&self) -> Float<'a> {
        self.of(self.lanes.n_type, self.lanes.n())
    }

    pub fn m(&self) -> Float<'a> {
        self.of(self.lanes.inst.from, self.lanes.m())
    }

    pub fn n_at(&self, index: u32) -> Float<'a> {
        self.of(self.lanes.n_type, self.lanes.n_at(index))
    }

    pub fn m_at(&self, index: u32) -> Float<'a> {
        self.of(self.lanes.inst.from, self.lanes.m_at(index))
    }

    /// The second source in the format of the result.
    pub fn converted(&self) -> Float<'a> {
        self.m().convert(self.lanes.out.format())
    }

    /// The same, where the source is an integer, or fixed point with the immediate's number of fraction bits.
    pub fn of_integer(&self, rounding: Option<Rounding>) -> Float<'a> {
        let integer = self.of(self.lanes.out, self.lanes.m());
        rounding.map_or(integer, |rounding| integer.rounding(rounding)).of_fixed(self.lanes.inst.imm as u32)
    }

    /// The factors of one lane of a complex product, rotated by the immediate.
    pub fn complex_factors(&self) -> (Float<'a>, Float<'a>) {
        let Lanes { inst, index, .. } = self.lanes;
        let quarter_turns = inst.imm as u32 / 90;
        let (pair, part, swap) = (index & !1, index & 1, quarter_turns & 1);
        let m_pair = 2 * self.lanes.m_index(index / 2);
        let (n, m) = (self.n_at(pair | swap), self.m_at(m_pair | (part ^ swap)));
        (n, if matches!((quarter_turns, part), (1, 0) | (2, _) | (3, 1)) { -m } else { m })
    }
}
