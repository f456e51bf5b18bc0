//! Buffer descriptors: the four SGPRs that give a buffer's address, shape and size.
//!
//! A buffer is `records` records, `stride` bytes apart. An access names a record by its index, and a byte in it by its
//! offset. A *swizzled* buffer interleaves each group of records an element at a time, so that when the lanes of a wave
//! reach the same offset of their own records, they reach neighbouring bytes. Scratch is such a buffer, with a record
//! for each lane. Here it is a space of its own, so an access that lands there is unswizzled again.

use lanestep_bits::amdgpu::{Element, Select};
use lanestep_target::intrinsic::{Arrangement, BufferShape};
use lanestep_term::Value;

use super::address::{Target, room};
use super::format;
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
/// What each channel of a formatted load gets, in three bits: 0, 1, or from 4 on a component.
const SELECTS: Field = Field { word: 3, low: 0, width: 12 };
/// Before gfx10 the number format is in its low three bits, and the data format above them.
const FORMAT: Field = Field { word: 3, low: 12, width: 7 };
/// Up to gfx8: `n` for elements of `2 << n` bytes. On gfx9 and gfx10 they are words.
const ELEMENT_SIZE: Field = Field { word: 3, low: 19, width: 2 };
/// `n` for groups of `8 << n` records.
const GROUP_SIZE: Field = Field { word: 3, low: 21, width: 2 };
/// The lane's number is added to the index.
const ADDS_LANE: Field = Field { word: 3, low: 23, width: 1 };
/// Since gfx10: what must be in range. It is one of the next four.
const RANGE_CHECK: Field = Field { word: 3, low: 28, width: 2 };
/// Set on gfx10, and on no other.
const RESOURCE_LEVEL: Field = Field { word: 3, low: 24, width: 1 };
/// 0 for a buffer.
const TYPE: Field = Field { word: 3, low: 30, width: 2 };

/// Each channel gets its own component.
const IN_ORDER: u32 = 0o7654;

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
    words_of(&fields)
}

fn words_of(fields: &[(Field, u32)]) -> [u32; 4] {
    let mut words = [0; 4];
    fields.iter().for_each(|(field, value)| words[field.word] |= value << field.low);
    words
}

/// What `llvm.amdgcn.make.buffer.rsrc` gives. The top bits of `stride` are those that swizzle.
pub(crate) fn make(base: u64, stride: u16, records: u64, flags: u32) -> u128 {
    let base_high = (base >> 32) as u16;
    let fields = [(BASE_LOW, base as u32), (BASE_HIGH, base_high.into()), (STRIDE, stride.into())];
    let [low, high, ..] = words_of(&fields);
    joined([low, high, records as u32, flags])
}

fn joined(words: [u32; 4]) -> u128 {
    words.iter().rev().fold(0, |all, &word| all << 32 | u128::from(word))
}

/// A descriptor as a driver would make it.
pub(crate) fn describe(gpu: Gpu, BufferShape { base, stride, records, variety }: BufferShape) -> u128 {
    let checks = [CHECKS_BYTES, CHECKS_INDEX, CHECKS_BYTES, CHECKS_INDEX_AND_OFFSET];
    let check = if stride == 0 { CHECKS_BYTES } else { checks[variety as usize % checks.len()] };
    let formats: Vec<u32> = format::formats(gpu).map(|format| format.number).collect();
    let number = formats[formats.len() - 1 - variety as usize / checks.len() % formats.len()];
    let is_unified = gpu.is(GFX10.onward());
    let fields = [
        (SELECTS, IN_ORDER),
        (FORMAT, if is_unified { number } else { number >> 4 | (number & 15) << 3 }),
        (RESOURCE_LEVEL, gpu.is(GFX10).into()),
        (RANGE_CHECK, if is_unified { check as u32 } else { 0 }),
    ];
    make(base, stride as u16, records.into(), words_of(&fields)[3])
}

/// A descriptor's fields, and the scalar offset of the instruction that names it.
pub(crate) struct Buffer {
    gpu: Gpu,
    words: [Value<u32>; 4],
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
        let words = [0, 1, 2, 3].map(|word| wave.read_sgpr(first + word));
        Buffer::new(wave.gpu, words, scalar_offset, wave.read_scratch_offset())
    }

    pub fn of(gpu: Gpu, descriptor: u128, scalar_offset: u32) -> Buffer {
        let words = [0, 32, 64, 96].map(|low| Value::new((descriptor >> low) as u32));
        Buffer::new(gpu, words, scalar_offset.into(), 0.into())
    }

    #[inline]
    fn new(gpu: Gpu, words: [Value<u32>; 4], scalar_offset: Value<u32>, scratch_offset: Value<u32>) -> Buffer {
        let field = |it: Field| words[it.word].field(it.low, it.width).cast::<u64>();
        let (is_swizzled, element_bits) = match gpu.generation() {
            _ if gpu.is(GFX11.onward()) => (field(SWIZZLE).ne(0), field(SWIZZLE) + 1),
            ..=8 => (field(IS_SWIZZLED).cast(), field(ELEMENT_SIZE) + 1),
            _ => (field(IS_SWIZZLED).cast(), Value::new(2)),
        };
        let (base, scalar_offset) = (field(BASE_LOW) | field(BASE_HIGH) << 32, scalar_offset.cast::<u64>());
        Buffer {
            gpu,
            words,
            base,
            scalar_offset,
            stride: field(STRIDE),
            records: field(RECORDS),
            is_swizzled,
            element_bits,
            group_bits: field(GROUP_SIZE) + u64::from(LEAST_GROUP_BITS),
            adds_lane: field(ADDS_LANE).cast(),
            range_check: field(RANGE_CHECK),
            into_scratch: base + scalar_offset - (SCRATCH_BASE + scratch_offset.cast::<u64>()),
        }
    }

    /// Only in a run.
    fn known(&self, field: Field) -> u32 {
        self.words[field.word].field(field.low, field.width).known()
    }

    /// Only in a run.
    pub fn arrangement(&self) -> Arrangement {
        let is_scratch = (self.adds_lane & self.into_scratch.lt(SCRATCH_REACH)).known();
        let counts_bytes = !self.gpu.is(GFX10.onward()) || self.range_check.known() >= CHECKS_NOT_EMPTY;
        match (self.known(STRIDE), self.known(ADDS_LANE)) {
            _ if self.known(TYPE) != 0 || is_scratch => Arrangement::Invalid,
            _ if self.is_swizzled.known() => Arrangement::Swizzled,
            (0, 0) if counts_bytes => Arrangement::Raw,
            _ => Arrangement::Records,
        }
    }

    /// The format that a typed instruction states, or else the descriptor's. Only in a run.
    pub fn element(&self, stated: Option<u32>) -> Option<Element> {
        if let Some(number) = stated {
            return format::element(self.gpu, number);
        }
        let number = match (self.known(FORMAT), self.gpu.generation()) {
            (pair, ..=9) => pair >> 3 | (pair & 7) << 4,
            (number, 11) => number & 63,
            (number, _) => number,
        };
        let select = |channel: usize| match self.known(SELECTS) >> (3 * channel) & 7 {
            1 => Select::One,
            component @ 4.. => Select::Component(component as usize - 4),
            _ => Select::Zero,
        };
        Some(format::element(self.gpu, number)?.selecting(std::array::from_fn(select)))
    }

    /// `offset` includes the scalar offset.
    pub fn locate_scalar(&self, offset: Value<u32>) -> Target {
        let (offset, size) = (offset.cast::<u64>(), self.records * self.stride.max(1));
        Target { room: room(size, offset), ..Target::global(self.base + offset) }
    }

    pub fn locate(&self, lane: Value<u32>, index: Option<Value<u32>>, offset: Value<u32>) -> Target {
        let has_index = self.adds_lane | index.is_some();
        let index =
            index.map_or(Value::<u64>::new(0), Value::cast) + self.adds_lane.select::<u64>(lane.cast::<u64>(), 0);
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
    fn unswizzled_scratch(&self, lane: Value<u32>, offset: Value<u32>) -> (Value<u32>, Value<u32>) {
        let lane_bits = self.gpu.wave_size.ilog2();
        let row_bits = lane_bits + 2;
        let byte = self.into_scratch.cast::<u32>() + (offset >> 2 << row_bits | lane << 2 | offset & 3);
        (byte.field(2, lane_bits), byte >> row_bits << 2 | byte & 3)
    }
}

fn low_bits(value: Value<u64>, count: Value<u64>) -> Value<u64> {
    value & !(Value::new(u64::MAX) << count)
}
