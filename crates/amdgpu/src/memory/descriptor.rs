//! Buffer descriptors: the four SGPRs that give a buffer's address, shape and size.
//!
//! A buffer is `records` records, `stride` bytes apart. An access names a record by its index, and a byte in it by its
//! offset. A *swizzled* buffer interleaves each group of records an element at a time, so that when the lanes of a wave
//! reach the same offset of their own records, they reach neighbouring bytes. Scratch is such a buffer, with a record
//! for each lane. Here it is a space of its own, so an access that lands there is unswizzled again.

use lanestep_term::Value;

use super::address::{Target, room};
use crate::gpu::{GFX8, GFX10, GFX11, Gpu};
use crate::wave::Wave;

/// Where a wave's scratch lies in global memory, with the lanes' words interleaved. Every wave sees its own there,
/// past its scratch offset. Neither half is 0, so that code which clears one is found out.
pub(crate) const SCRATCH_BASE: u64 = 0x7c00_1234_0000;
/// The bytes from there that count as scratch: a 32-bit offset may be added to the base, and another given apart.
const SCRATCH_REACH: u64 = 1 << 33;

#[derive(Clone, Copy)]
struct Field {
    word: usize,
    low: u32,
    width: u32,
}

const BASE_LOW: Field = Field { word: 0, low: 0, width: 32 };
const BASE_HIGH: Field = Field { word: 1, low: 0, width: 16 };
const STRIDE: Field = Field { word: 1, low: 16, width: 14 };
/// Before gfx11.
const IS_SWIZZLED: Field = Field { word: 1, low: 31, width: 1 };
/// Since gfx11: 0 if it is not swizzled, else `n` for elements of `2 << n` bytes.
const SWIZZLE: Field = Field { word: 1, low: 30, width: 2 };
const RECORDS: Field = Field { word: 2, low: 0, width: 32 };
/// Up to gfx8: `n` for elements of `2 << n` bytes. On gfx9 and gfx10 they are words.
const ELEMENT_SIZE: Field = Field { word: 3, low: 19, width: 2 };
/// `n` for groups of `8 << n` records.
const GROUP_SIZE: Field = Field { word: 3, low: 21, width: 2 };
/// The lane's number is added to the index.
const ADDS_LANE: Field = Field { word: 3, low: 23, width: 1 };
/// Since gfx10: what must be in range. It is one of the next four.
const RANGE_CHECK: Field = Field { word: 3, low: 28, width: 2 };

const CHECKS_INDEX_AND_OFFSET: u64 = 0;
const CHECKS_INDEX: u64 = 1;
const CHECKS_NOT_EMPTY: u64 = 2;
const CHECKS_BYTES: u64 = 3;

/// The last word of a descriptor whose bounds are checked in bytes.
pub(super) const RAW: u32 = (CHECKS_BYTES as u32) << RANGE_CHECK.low;

/// The logarithm of the 8 records in the smallest group.
const LEAST_GROUP_BITS: u32 = 3;

/// The descriptor through which buffer instructions reach scratch.
pub(crate) fn scratch_descriptor(gpu: Gpu) -> [u32; 4] {
    let fields = [
        (BASE_LOW, SCRATCH_BASE as u32),
        (BASE_HIGH, (SCRATCH_BASE >> 32) as u32),
        (IS_SWIZZLED, 1),
        (RECORDS, u32::MAX),
        (GROUP_SIZE, gpu.wave_size.ilog2() - LEAST_GROUP_BITS),
        (ADDS_LANE, 1),
    ];
    let mut words = [0; 4];
    fields.into_iter().for_each(|(field, value)| words[field.word] |= value << field.low);
    words
}

/// A descriptor's fields, and the scalar offset of the instruction that names it.
pub(super) struct Buffer {
    gpu: Gpu,
    pub base: Value<u64>,
    scalar_offset: Value<u64>,
    stride: Value<u64>,
    records: Value<u64>,
    is_swizzled: Value<bool>,
    /// The logarithms of the bytes in an element, and of the records in a group.
    element_bits: Value<u64>,
    group_bits: Value<u64>,
    adds_lane: Value<bool>,
    range_check: Value<u64>,
    /// How far the base and the scalar offset lead into the wave's scratch, in bytes for the whole wave.
    into_scratch: Value<u64>,
}

impl Buffer {
    pub fn read(wave: &Wave, first: u16, scalar_offset: Value<u32>) -> Buffer {
        let field = |it: Field| wave.read_sgpr(first + it.word as u16).field(it.low, it.width).cast::<u64>();
        let (is_swizzled, element_bits) = match wave.gpu.generation() {
            _ if wave.gpu.is(GFX11.onward()) => (field(SWIZZLE).ne(0), field(SWIZZLE) + 1),
            ..=8 => (field(IS_SWIZZLED).cast(), field(ELEMENT_SIZE) + 1),
            _ => (field(IS_SWIZZLED).cast(), Value::new(2)),
        };
        let (base, scalar_offset) = (field(BASE_LOW) | field(BASE_HIGH) << 32, scalar_offset.cast::<u64>());
        Buffer {
            gpu: wave.gpu,
            base,
            scalar_offset,
            stride: field(STRIDE),
            records: field(RECORDS),
            is_swizzled,
            element_bits,
            group_bits: field(GROUP_SIZE) + u64::from(LEAST_GROUP_BITS),
            adds_lane: field(ADDS_LANE).cast(),
            range_check: field(RANGE_CHECK),
            into_scratch: base + scalar_offset - (SCRATCH_BASE + wave.read_scratch_offset().cast::<u64>()),
        }
    }

    /// `offset` includes the scalar offset.
    pub fn locate_scalar(&self, offset: Value<u32>) -> Target {
        let (offset, size) = (offset.cast::<u64>(), self.records * self.stride.max(1));
        Target { room: room(size, offset), ..Target::global(self.base + offset) }
    }

    pub fn locate(&self, lane: u32, index: Option<Value<u32>>, offset: Value<u32>) -> Target {
        let has_index = self.adds_lane | index.is_some();
        let index = index.map_or(Value::<u64>::new(0), Value::cast) + self.adds_lane.select::<u64>(u64::from(lane), 0);
        let in_scratch = self.adds_lane & self.into_scratch.lt(SCRATCH_REACH);
        let (owner, own_offset) = self.unswizzled_scratch(lane, offset);
        let place = self.scalar_offset + in_scratch.pick(|| 0.into(), || self.place(index, offset.cast()));
        let room = in_scratch.pick(|| u64::MAX.into(), || self.room(has_index, index, offset.cast(), place));
        Target { in_scratch, owner, room, ..Target::global(in_scratch.select(own_offset.cast(), self.base + place)) }
    }

    /// Where a byte of a record is in the buffer.
    fn place(&self, index: Value<u64>, offset: Value<u64>) -> Value<u64> {
        let swizzled = || {
            let (group, member) = (index >> self.group_bits, low_bits(index, self.group_bits));
            let byte = low_bits(offset, self.element_bits);
            ((group * self.stride + (offset - byte)) << self.group_bits) + (member << self.element_bits) + byte
        };
        self.is_swizzled.pick(swizzled, || index * self.stride + offset)
    }

    /// How many bytes are in range. `place` includes the scalar offset.
    fn room(&self, has_index: Value<bool>, index: Value<u64>, offset: Value<u64>, place: Value<u64>) -> Value<u64> {
        let by_bytes = room(self.records, place);
        let by_index = |room: Value<u64>| index.lt(self.records).select(room, 0);
        let all = Value::new(u64::MAX);
        if !self.gpu.is(GFX10.onward()) {
            // gfx8 alone counts the records of an unswizzled structured buffer in bytes.
            let counts_bytes = self.stride.eq(0) | !has_index | !self.is_swizzled & self.gpu.is(GFX8);
            return counts_bytes.select(by_bytes, by_index(all));
        }
        let checks = [
            (CHECKS_INDEX_AND_OFFSET, by_index(room(self.stride, offset))),
            (CHECKS_INDEX, by_index(all)),
            (CHECKS_NOT_EMPTY, self.records.ne(0).select(all, 0)),
        ];
        checks.into_iter().fold(by_bytes, |other, (check, room)| self.range_check.eq(check).select(room, other))
    }

    /// The lane whose scratch an access reaches, and the offset there. Scratch is rows of one word for each lane, so a
    /// wave's offset that is not a whole number of rows lands in other lanes' scratch, as it does on hardware.
    fn unswizzled_scratch(&self, lane: u32, offset: Value<u32>) -> (Value<u32>, Value<u32>) {
        let lane_bits = self.gpu.wave_size.ilog2();
        let row_bits = lane_bits + 2;
        let byte = self.into_scratch.cast::<u32>() + (offset >> 2 << row_bits | lane << 2 | offset & 3);
        (byte.field(2, lane_bits), byte >> row_bits << 2 | byte & 3)
    }
}

fn low_bits(value: Value<u64>, count: Value<u64>) -> Value<u64> {
    value & !(Value::new(u64::MAX) << count)
}
