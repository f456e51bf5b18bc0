//! Lanes of the vector registers, and the scalars at their low end.

use lanestep_term::Value;

use super::observe::first_unit;
use super::{Cpu, Units};
use crate::isa::{DataType, Doubleword, LowBits, Reg, Shown};

impl Cpu {
    /// One lane, zero-extended, counting from the low end of the whole register. A general register has lanes too.
    #[inline]
    pub fn lane(&self, register: Reg, ty: DataType, index: u32) -> Doubleword {
        let bit = index * ty.bits;
        let value = self.half(register, bit / 64) >> (bit % 64) & ty.mask();
        if self.observed { self.observe_read(register, index, ty.into(), value) } else { value.into() }
    }

    /// Writes one lane of a vector register, and keeps the others.
    #[inline(always)]
    pub fn set_lane(&mut self, register: Reg, ty: DataType, index: u32, value: impl LowBits) {
        self.set_lane_bits(register, ty, index, value.low_bits());
    }

    #[inline]
    fn set_lane_bits(&mut self, register: Reg, ty: DataType, index: u32, value: Doubleword) {
        let bit = index * ty.bits;
        let half = &mut self.vectors[half_index(register, bit / 64)];
        *half = *half & !(ty.mask() << (bit % 64)) | (value.unchecked() & ty.mask()) << (bit % 64);
        if self.observed {
            self.observe_lane_write(register, index, ty.into(), value.zero_extend(ty.bits));
        }
    }

    /// Writes each lane that an operand names with the low bits of `lane(cpu, index)`, and clears the register above
    /// them. All reads see the old value.
    #[inline]
    pub fn write_lanes(&mut self, register: Reg, ty: DataType, lane: impl FnMut(&Self, u32) -> Doubleword) {
        let bits = self.compute_lanes(register, ty, 0..register.bits() / ty.bits, lane);
        self.commit(register, bits);
    }

    /// Some lanes of a register, each in its place with zeros around them, for [`Cpu::commit`].
    #[inline]
    pub fn compute_lanes(
        &self,
        register: Reg,
        ty: DataType,
        indices: std::ops::Range<u32>,
        mut lane: impl FnMut(&Self, u32) -> Doubleword,
    ) -> Value<u128> {
        indices.fold(Value::new(0), |all, index| {
            let value = lane(self, index).zero_extend(ty.bits);
            if self.observed {
                self.trace_lane(register, index, ty, value);
            }
            all | value.unexplained().cast::<u128>() << (index * ty.bits)
        })
    }

    /// Sets all of the x or v register that an operand is part of, untraced.
    #[inline]
    pub fn commit(&mut self, register: Reg, value: Value<u128>) {
        let bits = value.unchecked();
        if register.is_zero() {
            return;
        } else if register.is_general() {
            self.x[usize::from(register.number)] = bits as u64;
        } else {
            self.set_half(register, 0, bits as u64);
            self.set_half(register, 1, (bits >> 64) as u64);
        }
        if self.observed {
            self.observe_commit(register, value);
        }
    }

    #[inline(never)]
    pub(super) fn observe_commit(&mut self, register: Reg, value: Value<u128>) {
        self.junk = self.junk & !Units::around(register);
        if let Some(shadow) = &self.world.shadow {
            for low in (0..if register.is_general() { 64 } else { 128 }).step_by(32) {
                shadow.write(first_unit(register), low, 32, (value >> low).cast());
            }
        }
    }

    /// A lane of a vector register, without that counting as an access.
    #[inline]
    pub fn peek_lane(&self, register: Reg, ty: DataType, index: u32) -> Doubleword {
        let bit = index * ty.bits;
        match &self.world.shadow {
            None => (self.half(register, bit / 64) >> (bit % 64) & ty.mask()).into(),
            Some(shadow) => shadow.read(first_unit(register), bit, ty.bits),
        }
    }

    /// A doubleword of a register in a run, untraced.
    #[inline]
    pub fn half(&self, register: Reg, half: u32) -> u64 {
        match register.is_general() {
            true => self.x[usize::from(register.number)],
            false => self.vectors[half_index(register, half)],
        }
    }

    /// For a vector register, in a run that is not observed.
    #[inline]
    pub fn set_half(&mut self, register: Reg, half: u32, bits: u64) {
        self.vectors[half_index(register, half)] = bits;
    }
}

#[inline]
fn half_index(register: Reg, half: u32) -> usize {
    (2 * usize::from(register.number) + half as usize % 2) % 64
}
