//! Which register units and bytes a traced lane covers.

use std::ops::Range;

use lanestep_machine::{Executor, Lane, Place, RegisterInfo, RegisterKind};
use lanestep_target::Address;

/// Some bits of one thread's row of register units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RegisterBits {
    pub thread: u32,
    pub bits: Range<u32>,
}

impl RegisterBits {
    pub fn of(lane: &Lane) -> Option<Self> {
        let Place::Register { unit, thread, bit } = lane.place else { return None };
        let start = u32::from(unit) * 32 + u32::from(bit);
        Some(Self { thread: thread.into(), bits: start..start + u32::from(lane.format.bits) })
    }

    /// A whole register, in wave lane `thread` if it has one value for each.
    pub fn whole(register: &RegisterInfo, thread: u32) -> Self {
        let thread = if register.kind == RegisterKind::PerThread { thread } else { 0 };
        Self { thread, bits: u32::from(register.first_unit) * 32..u32::from(register.unit_range().end) * 32 }
    }

    pub fn units(&self) -> Range<u16> {
        (self.bits.start / 32) as u16..self.bits.end.div_ceil(32) as u16
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.thread == other.thread && self.bits.start < other.bits.end && other.bits.start < self.bits.end
    }

    /// The value of at most 128 bits.
    pub fn read(&self, machine: &dyn Executor, wave: u32) -> u128 {
        let units = self.units().rev().map(|unit| u128::from(machine.unit(wave, unit, self.thread)));
        let all = units.fold(0, |high, unit| high << 32 | unit);
        all >> (self.bits.start % 32) & u128::MAX >> (128 - self.bits.len().clamp(1, 128))
    }
}

/// Whether a traced lane covers any of `length` bytes from `start`.
pub(crate) fn touches_memory(lane: &Lane, start: Address, length: u64) -> bool {
    let Place::Memory(address) = lane.place else { return false };
    let size = u64::from(lane.format.bits.div_ceil(8));
    address.space == start.space
        && (address.offset.wrapping_sub(start.offset) < length || start.offset.wrapping_sub(address.offset) < size)
}
