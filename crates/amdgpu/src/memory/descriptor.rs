//! Buffer descriptors: the four SGPRs that give a buffer's address, shape and size.

use lanestep_target::{Address, Space};

use super::address::Target;
use crate::gpu::{GFX8, GFX10, GFX11, Gpu};
use crate::wave::Wave;

/// Where a wave's scratch lies in global memory, with the lanes' words interleaved. Every wave sees its own there,
/// past its scratch offset. Neither half is 0, so that code which clears one is found out.
pub(crate) const SCRATCH_BASE: u64 = 0x7c00_1234_0000;

/// The last word of a descriptor whose bounds are checked in bytes.
pub(super) const RAW: u32 = 3 << 28;
const SWIZZLED: u32 = 1 << 31;
const ADD_LANE: u32 = 1 << 23;
const INDEX_STRIDE_SHIFT: u32 = 21;

/// The descriptor through which buffer instructions reach scratch.
pub(crate) fn scratch_descriptor(gpu: Gpu) -> [u32; 4] {
    let index_stride = gpu.wave_size.ilog2() - 3;
    [
        SCRATCH_BASE as u32,
        (SCRATCH_BASE >> 32) as u32 | SWIZZLED,
        u32::MAX,
        ADD_LANE | index_stride << INDEX_STRIDE_SHIFT,
    ]
}

pub(super) struct Descriptor([u32; 4]);

impl Descriptor {
    pub fn read(wave: &Wave, first: u16) -> Descriptor {
        Descriptor(std::array::from_fn(|word| wave.sgpr(first + word as u16)))
    }

    pub fn base(&self) -> u64 {
        u64::from(self.0[0]) | u64::from(self.0[1] & 0xffff) << 32
    }

    fn stride(&self) -> u64 {
        (self.0[1] >> 16 & 0x3fff).into()
    }

    fn records(&self) -> u64 {
        self.0[2].into()
    }

    /// The bytes that stay together in a swizzled buffer.
    fn swizzle_element(&self, gpu: Gpu) -> Option<u64> {
        match self.0[1] >> 30 {
            0 => None,
            size if gpu.is(GFX11.onward()) => Some(2 << size),
            1 => None,
            _ if gpu.generation() <= 8 => Some(2 << (self.0[3] >> 19 & 3)),
            _ => Some(4),
        }
    }

    pub fn locate_scalar(&self, offset: u32) -> Target {
        let size = self.records() * self.stride().max(1);
        Target { address: Address::global(self.base() + u64::from(offset)), room: size.saturating_sub(offset.into()) }
    }

    pub fn locate(&self, wave: &Wave, lane: usize, index: Option<u32>, offset: u32, scalar_offset: u32) -> Target {
        let adds_lane = self.0[3] & ADD_LANE != 0;
        let start = self.base() + u64::from(scalar_offset);
        let in_scratch = start.wrapping_sub(SCRATCH_BASE + u64::from(wave.scratch_offset));
        if adds_lane && in_scratch >> 33 == 0 {
            return Target::unbounded(scratch(wave, lane, in_scratch as u32, offset));
        }
        let has_index = index.is_some() || adds_lane;
        let index = u64::from(index.unwrap_or(0)) + if adds_lane { lane as u64 } else { 0 };
        let (offset, stride) = (u64::from(offset), self.stride());
        let swizzle = self.swizzle_element(wave.gpu);
        let within = swizzle.map_or(index * stride + offset, |element| {
            let group = 8 << (self.0[3] >> INDEX_STRIDE_SHIFT & 3);
            (index / group * stride + offset / element * element) * group + index % group * element + offset % element
        });
        let if_indexed_within = |room| if index < self.records() { room } else { 0 };
        let raw = self.records().saturating_sub(within + u64::from(scalar_offset));
        let room = match wave.gpu.is(GFX10.onward()).then_some(self.0[3] >> 28 & 3) {
            Some(0) => if_indexed_within(stride.saturating_sub(offset)),
            Some(1) => if_indexed_within(u64::MAX),
            Some(2) if self.records() > 0 => u64::MAX,
            Some(_) => raw,
            // gfx8 alone counts the records of an unswizzled structured buffer in bytes.
            None if stride == 0 || !has_index || wave.gpu.is(GFX8) && swizzle.is_none() => raw,
            None => if_indexed_within(u64::MAX),
        };
        Target { address: Address::global(start + within), room }
    }
}

/// `wave_offset` counts bytes for the whole wave, and `offset` for one lane. A wave offset that is not a whole
/// number of words a lane lands in other lanes' scratch, as it does on hardware.
fn scratch(wave: &Wave, lane: usize, wave_offset: u32, offset: u32) -> Address {
    let row = 4 * wave.gpu.wave_size;
    let byte = wave_offset.wrapping_add((offset / 4).wrapping_mul(row)).wrapping_add(4 * lane as u32 + offset % 4);
    Address::new(Space::Private(wave.first_item + byte % row / 4), (byte / row * 4 + byte % 4).into())
}
