//! Register numbers that depend on M0: `v_movrel*`, `v_swaprel_b32`, and any instruction after `s_set_gpr_idx_on`.

use super::operand::Origin;
use super::part::Part;
use crate::register::{AGPR, M0, Registers};
use crate::wave::Wave;

/// The bit of M0 from which an index is added to the destination's and to the first source's register number.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Relative {
    pub destination: Option<u8>,
    pub source: Option<u8>,
}

impl Relative {
    /// What is added to the numbers of three sources and of the destination.
    pub fn offsets(self, wave: &Wave) -> [u32; 4] {
        // The instructions that use two indices take ten bits for each.
        let is_split = self.destination.is_some() && self.source.is_some() && self.destination != self.source;
        let index =
            |bit: Option<u8>| bit.map_or(0, |bit| wave.sgpr(M0) >> bit & if is_split { 0x3ff } else { u32::MAX });
        [index(self.source), 0, 0, index(self.destination)]
    }
}

impl Part {
    /// As on hardware, a source out of range reads v0 and a result out of range is dropped.
    pub(super) fn moved(&self, mut offsets: [u32; 4], wave: &Wave) -> Option<Part> {
        let moved = |registers: Registers, offset: u32| {
            if !registers.vector || offset == 0 {
                return Some(registers);
            }
            let end = wave.vgpr_count().min(if registers.first < AGPR { AGPR } else { 2 * AGPR });
            let first = u64::from(registers.first) + u64::from(offset);
            (first + u64::from(registers.count) <= end.into()).then_some(Registers { first: first as u16, ..registers })
        };
        offsets.swap(0, self.routed);
        let mut part = self.clone();
        for (source, offset) in part.sources.iter_mut().zip(&offsets[..3]) {
            if let Origin::Registers(registers) = &mut source.origin {
                *registers = moved(*registers, *offset).unwrap_or(Registers::vector(0, registers.count));
            }
        }
        if let Some(destination) = &mut part.destination {
            destination.registers = moved(destination.registers, offsets[3])?;
        }
        Some(part)
    }
}
