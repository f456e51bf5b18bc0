//! Lanes of S, D and Q registers.

use lanestep_machine::{Format, Kind};
use lanestep_term::Value;

use super::observe::first_unit;
use super::{Cpu, units};
use crate::isa::{Class, DataType, LowBits, Reg, Shown};

/// One lane of a result, by its index. It may have more bits than the lane.
pub(super) type Lane<'a> = dyn FnMut(&Cpu, u32) -> Value<u64> + 'a;

impl Cpu {
    /// One lane, zero-extended. A core register gives its low bits for every `index`, as MVE's scalar operands do.
    #[inline]
    pub fn lane(&self, register: Reg, ty: DataType, index: u32) -> Value<u64> {
        if register.is_core() {
            return self.low_lane(register, ty);
        }
        let bit = u32::from(register.number) * register.bits() + index * ty.bits;
        let value = self.vectors[bit as usize / 64 % 32] >> (bit % 64) & ty.mask();
        if self.observed { self.observe_read(register, index, ty.into(), value) } else { value.into() }
    }

    fn low_lane(&self, register: Reg, ty: DataType) -> Value<u64> {
        let kind = Format::from(ty).kind;
        let word = self.r_as(register, kind);
        let lane = word.zero_extend(ty.bits);
        let shown = match kind {
            Kind::Signed => word.sign_extend(ty.bits.min(32)).part_of(word),
            Kind::Unsigned => lane.part_of(word),
            _ => word,
        };
        lane.shown_as(shown).cast()
    }

    /// Writes one lane at once, whatever the predicate.
    #[inline(always)]
    pub fn set_lane(&mut self, register: Reg, ty: DataType, index: u32, value: impl LowBits) {
        self.set_lane_bits(register, ty, index, value.low_bits());
    }

    #[inline]
    fn set_lane_bits(&mut self, register: Reg, ty: DataType, index: u32, value: Value<u64>) {
        let bit = u32::from(register.number) * register.bits() + index * ty.bits;
        let double = &mut self.vectors[bit as usize / 64 % 32];
        *double = *double & !(ty.mask() << (bit % 64)) | (value.unchecked() & ty.mask()) << (bit % 64);
        if self.observed {
            self.observe_write(register, index, ty.into(), value.zero_extend(ty.bits));
        }
    }

    /// Writes every lane of a register with the low bits of `lane(cpu, index)`. All reads see the old value, and
    /// bytes that MVE's predicates switch off keep it.
    #[inline]
    pub fn write_lanes(&mut self, register: Reg, ty: DataType, lane: impl FnMut(&Self, u32) -> Value<u64>) {
        let bits = self.compute_lanes(register, ty, lane);
        self.commit(register, bits);
    }

    /// The first half of [`Cpu::write_lanes`], for instructions that compute two registers before they change either.
    #[inline]
    pub fn compute_lanes(
        &self,
        register: Reg,
        ty: DataType,
        mut lane: impl FnMut(&Self, u32) -> Value<u64>,
    ) -> Value<u128> {
        let is_followed = self.observed && (self.world.shadow.is_some() || self.tracer.borrow().is_some());
        if is_followed || self.mask.unchecked() != u16::MAX {
            return self.compute_active_lanes(register, ty, &mut lane);
        }
        let per_half = register.bits().min(64) >> ty.bits.ilog2();
        let mut halves = [0; 2];
        for (half, bits) in (0..).zip(&mut halves[..register.bits().div_ceil(64) as usize]) {
            for index in 0..per_half {
                *bits |= (lane(self, half * per_half + index).unchecked() & ty.mask()) << (index * ty.bits);
            }
        }
        (u128::from(halves[0]) | u128::from(halves[1]) << 64).into()
    }

    /// A lane, without that counting as an access.
    #[inline]
    pub(super) fn peek_lane(&self, register: Reg, ty: DataType, index: u32) -> Value<u64> {
        match &self.world.shadow {
            None => ((self.whole(register) >> (index * ty.bits)) as u64 & ty.mask()).into(),
            Some(shadow) => shadow.read(first_unit(register), index * ty.bits, ty.bits),
        }
    }

    /// All of a register in a run, untraced.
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
    pub fn commit(&mut self, register: Reg, value: Value<u128>) {
        let (number, bits) = (usize::from(register.number), value.unchecked());
        match register.bits() {
            128 => {
                [self.vectors[2 * number % 32], self.vectors[(2 * number + 1) % 32]] =
                    [bits as u64, (bits >> 64) as u64]
            }
            64 => self.vectors[number % 32] = bits as u64,
            _ => self.set_unit(units::first(register), bits as u32),
        }
        if self.observed {
            self.observe_commit(register, value);
        }
    }

    #[inline(never)]
    fn observe_commit(&mut self, register: Reg, value: Value<u128>) {
        self.junk &= !units::of(register);
        if let Some(shadow) = &self.world.shadow {
            for low in (0..register.bits()).step_by(32) {
                shadow.write(first_unit(register), low, 32, (value >> low).cast());
            }
        }
    }

    /// Whether nothing watches or predicates the running instruction, so that it may take whole doublewords.
    #[inline]
    pub fn runs_freely(&self) -> bool {
        !self.observed && self.mask.unchecked() == u16::MAX
    }

    /// A doubleword of a D or Q register, for an instruction that [runs freely](Cpu::runs_freely).
    #[inline]
    pub fn half(&self, register: Reg, half: u32) -> u64 {
        self.vectors[half_index(register, half)]
    }

    #[inline]
    pub fn set_half(&mut self, register: Reg, half: u32, bits: u64) {
        self.vectors[half_index(register, half)] = bits;
    }
}

#[inline]
fn half_index(register: Reg, half: u32) -> usize {
    ((usize::from(register.number) << usize::from(register.class == Class::Q)) + half as usize) % 32
}
