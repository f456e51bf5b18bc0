//! Lanes of S, D and Q registers, and MVE's predication, which wraps every write of a whole vector.

use lanestep_machine::Format;

use super::observe::kind_of;
use super::{Cpu, fpscr, units};
use crate::isa::{Class, DataType, Inst, Predicate, Reg};

impl Cpu {
    /// One lane, zero-extended. A core register gives its low bits for every `index`, as MVE's scalar operands do.
    #[inline]
    pub fn lane(&self, register: Reg, ty: DataType, index: u32) -> u64 {
        if register.is_core() {
            return u64::from(self.r_as(register, kind_of(ty))) & ty.mask();
        }
        let bit = u32::from(register.number) * register.bits() + index * ty.bits;
        let value = self.vectors[bit as usize / 64 % 32] >> (bit % 64) & ty.mask();
        if self.observed {
            self.observe_read(register, index, ty.bits, kind_of(ty), value);
        }
        value
    }

    /// Writes one lane at once, whatever the predicate.
    #[inline]
    pub fn set_lane(&mut self, register: Reg, ty: DataType, index: u32, value: u64) {
        let bit = u32::from(register.number) * register.bits() + index * ty.bits;
        let (double, value) = (&mut self.vectors[bit as usize / 64 % 32], value & ty.mask());
        *double = *double & !(ty.mask() << (bit % 64)) | value << (bit % 64);
        if self.observed {
            self.observe_write(register, index, ty.bits, kind_of(ty), value);
        }
    }

    /// Writes every lane of a register with the low bits of `lane(cpu, index)`. All reads see the old value, and
    /// bytes that MVE's predicates switch off keep it.
    #[inline]
    pub fn write_lanes(&mut self, register: Reg, ty: DataType, lane: impl FnMut(&Self, u32) -> u64) {
        let bits = self.compute_lanes(register, ty, lane);
        self.commit(register, bits);
    }

    /// The first half of [`Cpu::write_lanes`], for instructions that compute two registers before they change either.
    #[inline]
    pub fn compute_lanes(&self, register: Reg, ty: DataType, mut lane: impl FnMut(&Self, u32) -> u64) -> u128 {
        if !self.runs_freely() {
            return self.compute_lanes_carefully(register, ty, &mut lane);
        }
        let per_half = register.bits().min(64) >> ty.bits.ilog2();
        let mut halves = [0; 2];
        for (half, bits) in (0..).zip(&mut halves[..register.bits().div_ceil(64) as usize]) {
            for index in 0..per_half {
                *bits |= (lane(self, half * per_half + index) & ty.mask()) << (index * ty.bits);
            }
        }
        u128::from(halves[0]) | u128::from(halves[1]) << 64
    }

    #[inline(never)]
    fn compute_lanes_carefully(&self, register: Reg, ty: DataType, lane: &mut dyn FnMut(&Self, u32) -> u64) -> u128 {
        let old = self.whole(register);
        self.share_reads();
        (0..register.bits() / ty.bits).fold(0, |bits, index| {
            let kept = (old >> (index * ty.bits)) as u64 & ty.mask();
            let bytes = (0..ty.bits / 8).filter(|byte| self.mask >> (index * ty.bits / 8 + byte) & 1 == 1);
            let active = bytes.fold(0, |active, byte| active | 0xff << (8 * byte));
            let mut value = kept;
            if active != 0 {
                let status = self.fpscr.get();
                value = kept & !active | lane(self, index) & active;
                // A lane raises exceptions and saturates only if its first byte is active.
                if active & 1 == 0 {
                    self.fpscr.set(status);
                }
            }
            self.trace_lane(register, index, ty, value, active != 0);
            bits | u128::from(value) << (index * ty.bits)
        })
    }

    /// All of a register, untraced.
    #[inline]
    pub fn whole(&self, register: Reg) -> u128 {
        let number = usize::from(register.number);
        match register.bits() {
            128 => u128::from(self.vectors[2 * number % 32]) | u128::from(self.vectors[(2 * number + 1) % 32]) << 64,
            64 => self.vectors[number % 32].into(),
            _ => self.unit(units::first(register)).into(),
        }
    }

    /// Sets all of a register, untraced: the second half of [`Cpu::write_lanes`].
    #[inline]
    pub fn commit(&mut self, register: Reg, bits: u128) {
        let number = usize::from(register.number);
        match register.bits() {
            128 => {
                [self.vectors[2 * number % 32], self.vectors[(2 * number + 1) % 32]] =
                    [bits as u64, (bits >> 64) as u64]
            }
            64 => self.vectors[number % 32] = bits as u64,
            _ => self.set_unit(units::first(register), bits as u32),
        }
        if self.observed {
            self.junk &= !units::of(register);
        }
    }

    /// Whether nothing watches or predicates the running instruction, so that it may take a short cut.
    #[inline]
    pub fn runs_freely(&self) -> bool {
        !self.observed && self.mask == u16::MAX
    }

    /// A doubleword of a D or Q register, untraced.
    #[inline]
    pub fn half(&self, register: Reg, half: u32) -> u64 {
        self.vectors[half_index(register, half)]
    }

    #[inline]
    pub fn set_half(&mut self, register: Reg, half: u32, bits: u64) {
        self.vectors[half_index(register, half)] = bits;
    }

    /// Switches further bytes off for the rest of an MVE instruction.
    pub fn restrict_mask(&mut self, bytes: u16) {
        self.mask &= bytes;
    }

    /// A bit for each byte of a vector that the predicates leave on.
    #[inline]
    pub fn mask(&self) -> u16 {
        self.mask
    }

    /// Whether the predicates leave a lane's first byte on, which is what reductions and stores go by.
    #[inline]
    pub fn is_active(&self, ty: DataType, index: u32) -> bool {
        self.mask >> (index * ty.bits / 8) & 1 == 1
    }

    /// Runs an MVE instruction under its VPT block and tail predication.
    pub fn run_predicated(&mut self, inst: &Inst) {
        if inst.predicate != Predicate::None {
            self.mask = self.p0();
            self.outcome(self.mask != 0);
            self.outcome(self.mask == u16::MAX);
        }
        let element_size = self.fpscr.get() >> fpscr::TAIL_SIZE_SHIFT & 7;
        if element_size < 4 {
            self.mask &= ((1u32 << (self.r(Reg::LR).min(16 >> element_size) << element_size)) - 1) as u16;
        }
        self.share_reads();
        (inst.run)(self, inst);
        self.mask = u16::MAX;
        if inst.flips_predicate {
            self.next_lane();
            self.set_p0(!self.p0);
        }
    }

    /// MVE's predicate: a bit for each byte of a vector.
    pub fn p0(&self) -> u16 {
        self.trace_field_read("p0", units::P0, 0, Format::new(16, lanestep_machine::Kind::Bits), self.p0.into());
        self.p0
    }

    pub fn set_p0(&mut self, p0: u16) {
        self.set_unit(units::P0, p0.into());
        self.trace_field_write("p0", units::P0, 0, Format::new(16, lanestep_machine::Kind::Bits), p0.into());
    }

    /// The bits of P0 for one lane of `ty`.
    pub fn p0_lane(&self, ty: DataType, index: u32) -> u16 {
        let bytes = ty.bits / 8;
        let bits = self.p0 >> (index * bytes) & ((1 << bytes) - 1);
        let format = Format::new(bytes as u8, lanestep_machine::Kind::Flag);
        self.trace_field_read("p0", units::P0, index * bytes, format, bits.into());
        bits
    }

    /// Sets P0 lane by lane to `holds(cpu, index)`, and to zero for bytes that are switched off.
    pub fn write_p0_lanes(&mut self, ty: DataType, holds: &mut dyn FnMut(&Self, u32) -> bool) {
        let bytes = ty.bits / 8;
        self.share_reads();
        let p0 = (0..16 / bytes).fold(0, |p0, index| {
            let active = self.mask >> (index * bytes) & ((1 << bytes) - 1);
            let status = self.fpscr.get();
            let bits = if active != 0 && self.outcome(holds(self, index)) { active } else { 0 };
            if active & 1 == 0 {
                self.fpscr.set(status);
            }
            self.trace_predicate_lane(index, bytes, bits);
            p0 | bits << (index * bytes)
        });
        self.set_unit(units::P0, p0.into());
    }
}

#[inline]
fn half_index(register: Reg, half: u32) -> usize {
    ((usize::from(register.number) << usize::from(register.class == Class::Q)) + half as usize) % 32
}
