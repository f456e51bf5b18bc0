//! Makes valid buffer descriptors, with ranges that accesses fall both inside and outside of.

use std::rc::Rc;

use lanestep_bits::{Bits, Rng};
use lanestep_target::Scalar;
use lanestep_target::intrinsic::{BufferShape, Buffers};

use crate::case::IrSide;

/// An ordinary pointer, and then those that hold a descriptor.
pub(crate) const GLOBAL: u32 = 1;
const FAT: u32 = 7;
pub(crate) const DESCRIPTOR: Scalar = Scalar::Pointer { address_space: 8, bits: DESCRIPTOR_BITS };
const DESCRIPTOR_BITS: u32 = 128;

const STRIDES: [u32; 6] = [4, 8, 16, 16, 48, 8200];
const READABLE_STRIDE: u32 = 16;
const READABLE_RECORDS: u32 = 1 << 16;

#[derive(Clone)]
pub(crate) struct Descriptors {
    buffers: Rc<dyn Buffers>,
    /// Whether the IR gives any access an index, so that a stride matters.
    are_indexed: bool,
}

impl Descriptors {
    pub fn of(ir: &IrSide) -> Option<Self> {
        Some(Self { buffers: ir.program.buffers()?, are_indexed: ir.hints.indexes_buffers })
    }

    /// A pointer of 128 bits or more into the buffer at `base`. With no `seed` it is readable.
    pub fn pointer(&self, address_space: u32, bits: u32, base: u64, seed: Option<u64>) -> Bits {
        let has_stride = address_space != FAT && (self.are_indexed || bits > DESCRIPTOR_BITS);
        let below = bits - DESCRIPTOR_BITS;
        let (shape, position) = match seed.map(Rng::new) {
            None => {
                let stride = if has_stride { READABLE_STRIDE } else { 0 };
                (BufferShape { base, stride, records: READABLE_RECORDS, variety: 0 }, 0)
            }
            Some(mut rng) => {
                let stride = if has_stride && !rng.one_in(6) { *rng.pick(&STRIDES) } else { 0 };
                let records = match rng.below(8) {
                    0 | 1 => 4 * rng.below(20) as u32,
                    2 => 4 * rng.below(1 << 12) as u32,
                    3 => 1 << (12 + rng.below(20)),
                    4 => i32::MAX as u32 - 1,
                    _ => u32::MAX,
                };
                let variety = rng.next_u64() as u32 & if rng.one_in(2) { 3 } else { u32::MAX };
                let (offset, index) = ((16 * rng.below(3)) << (4 * rng.below(3)), rng.below(5));
                (BufferShape { base, stride, records, variety }, index << 32 | offset)
            }
        };
        let descriptor = Bits::from_u128(bits, self.buffers.describe(shape));
        descriptor.shl(below).or(&Bits::from_u64(bits, position & lanestep_bits::lane::mask(below)))
    }

    /// Where the buffer of a descriptor, or of a pointer that holds one, starts.
    pub fn base(&self, pointer: &Bits) -> u64 {
        self.buffers.locate_scalar(pointer.lshr(pointer.width() - DESCRIPTOR_BITS).to_u128(), 0).address
    }
}

pub(crate) fn is_descriptor(leaf: Scalar) -> bool {
    matches!(leaf, Scalar::Pointer { bits: DESCRIPTOR_BITS.., .. })
}
