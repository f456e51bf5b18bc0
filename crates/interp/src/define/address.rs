//! Pointer arithmetic, alignment, and casts between address spaces.

use lanestep_ir::Flags;
use lanestep_term::{Dynamic, Value};

use super::{LaneValue, under};

/// `bytes` may be negative.
#[inline]
pub fn advance(pointer: &Dynamic, bytes: Value<u64>) -> Dynamic {
    if pointer.width() > 128 {
        return advance_fat(pointer, bytes);
    }
    pointer + Dynamic::of(bytes.cast::<i64>(), pointer.width())
}

/// A buffer's offset wraps, and carries nothing into the descriptor above it.
#[cold]
fn advance_fat(pointer: &Dynamic, bytes: Value<u64>) -> Dynamic {
    let offset = pointer.cast::<u32>();
    pointer ^ Dynamic::of(offset ^ (offset + bytes.cast::<u32>()), pointer.width())
}

/// An alignment of 0 asks for nothing.
pub fn is_aligned(pointer: &Dynamic, align: u64) -> Value<bool> {
    let (address, align) = (pointer.cast::<u64>(), align.max(1));
    if align.is_power_of_two() { address & (align - 1) } else { address % align }.eq(0)
}

/// What one index of a `getelementptr` adds.
#[derive(Clone, Copy)]
pub enum Stride {
    Scaled(u64),
    Field(u64),
}

/// A `getelementptr`.
#[derive(Clone)]
pub struct ElementPointer {
    pub strides: Vec<Stride>,
    /// How many low bits of an address its arithmetic has: at most 64.
    pub index_bits: u32,
    pub flags: Flags,
}

impl ElementPointer {
    /// Offsets are summed in 128 bits, where the flags' conditions are plain comparisons.
    pub fn of(&self, pointer: &Dynamic, indices: &[Dynamic]) -> LaneValue {
        let (is_signed, is_unsigned) = (self.flags.contains(Flags::NUSW), self.flags.contains(Flags::NUW));
        let (span, base) =
            (1i128 << self.index_bits, pointer.cast::<u64>().zero_extend(self.index_bits).cast::<i128>());
        let fits = |offset: Value<i128>| offset.ge(-span / 2) & offset.lt(span / 2);
        let (mut total, mut poison) = (Value::new(0i128), Value::new(false));
        for (index, &stride) in indices.iter().zip(&self.strides) {
            let (offset, is_vast) = match stride {
                Stride::Scaled(size) => scaled(index, size),
                Stride::Field(offset) => (Value::new(offset.into()), false.into()),
            };
            total = total + offset;
            let wraps = || is_vast | (base + total).cast::<u128>().ge(span as u128);
            poison = poison
                | under(is_signed, || wraps() | !fits(offset) | !fits(total))
                | under(is_unsigned, || wraps() | offset.lt(0));
        }
        LaneValue { bits: advance(pointer, total.cast()), poison }
    }
}

/// The product, and whether even 128 bits are too few for it.
#[inline(always)]
fn scaled(index: &Dynamic, size: u64) -> (Value<i128>, Value<bool>) {
    let (count, size) = (index.cast::<i128>(), i128::from(size));
    (count * size, under(index.width() > 64 && size > 0, || count.gt(i128::MAX / size) | count.lt(i128::MIN / size)))
}

/// An `addrspacecast`. A segment is one of AMDGPU's, which has a window in the flat address space.
#[derive(Clone, Copy)]
pub struct SpaceCast {
    /// The high half of the window's addresses, if the pointer is from a segment.
    pub from_segment: Option<u64>,
    pub is_to_segment: bool,
    /// What any other pointer is extended with.
    pub high_bits: u64,
    pub width: u32,
}

impl SpaceCast {
    pub fn of(self, pointer: &Dynamic) -> Dynamic {
        /// 0 is a real address in a segment.
        const SEGMENT_NULL: u64 = 0xffff_ffff;
        if pointer.width() == 128 && self.width > 128 {
            // A descriptor becomes a fat pointer to its first byte.
            return Dynamic::of(Value::new(0u64), self.width - 128).concat(pointer);
        }
        let address = pointer.cast::<u64>();
        let extended = if pointer.width() < self.width { address | self.high_bits << 32 } else { address };
        let converted: Value<u64> = match (self.from_segment, self.is_to_segment) {
            (Some(aperture), false) => address.eq(SEGMENT_NULL).select(0, address | aperture << 32),
            (None, true) => address.eq(0).select(u64::MAX, extended),
            _ => extended,
        };
        Dynamic::of(converted, self.width)
    }
}

/// Whether a flat pointer is in the window whose addresses have this high half.
pub fn is_in_segment(pointer: &Dynamic, aperture: u32) -> Value<bool> {
    (pointer.cast::<u64>() >> 32).eq(u64::from(aperture))
}
