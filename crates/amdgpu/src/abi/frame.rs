//! Puts one lane's arguments or result into their slots, and takes them out.

use lanestep_bits::lane::mask;
use lanestep_bits::{Bits, FloatFormat};
use lanestep_machine::{Memory, junk};
use lanestep_target::{Address, Extension, Parameter, Scalar, Space};

use super::{Content, Location, STACK_POINTER, Slot, image};
use crate::wave::Wave;

/// The registers and stack of one lane, at a call or a return.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub lane: usize,
    item: u32,
    /// The stack pointer, in bytes a lane.
    stack: u32,
}

/// A parameter or result, and where it goes.
pub(crate) struct Placed<'a> {
    pub parameter: &'a Parameter,
    slots: &'a [Slot],
    types: Vec<Scalar>,
}

impl<'a> Placed<'a> {
    pub fn new(parameter: &'a Parameter, slots: &'a [Slot]) -> Placed<'a> {
        Placed { parameter, slots, types: parameter.ty.leaves() }
    }

    /// The bits that a slot gets, and which of them are defined.
    fn encode(&self, content: Content, leaves: &[Bits]) -> (u32, u32) {
        match content {
            Content::Word { leaf, word } => {
                let width = (leaves[leaf].width() - 32 * word).min(32);
                let bits = leaves[leaf].extract(32 * word, width);
                match self.parameter.extension {
                    Extension::None => (bits.to_u64() as u32, mask(width) as u32),
                    Extension::Zero => (bits.to_u64() as u32, u32::MAX),
                    Extension::Sign => (bits.to_i64() as u32, u32::MAX),
                }
            }
            Content::Pair { leaf, both: true } => {
                ((leaves[leaf].to_u64() | leaves[leaf + 1].to_u64() << 16) as u32, u32::MAX)
            }
            Content::Pair { leaf, both: false } => (leaves[leaf].to_u64() as u32, 0xffff),
            Content::Widened { leaf } => (widen(self.types[leaf], leaves[leaf].to_u64()), u32::MAX),
            Content::Copy { .. } | Content::Listed { .. } => (0, 0),
        }
    }
}

impl Frame {
    pub fn new(wave: &Wave, lane: usize) -> Frame {
        Frame { lane, item: wave.first_item + lane as u32, stack: wave.sgpr(STACK_POINTER) / wave.gpu.stack_scale() }
    }

    pub fn scratch(self, offset: u32) -> Address {
        Address::new(Space::Private(self.item), offset.into())
    }

    fn on_stack(self, offset: u32) -> Address {
        self.scratch(self.stack.wrapping_add(offset))
    }

    pub fn word(self, location: Location, wave: &Wave, memory: &Memory) -> u32 {
        match location {
            Location::Sgpr(sgpr) => wave.sgpr(sgpr),
            Location::Vgpr(vgpr) => wave.vgpr(vgpr)[self.lane],
            Location::Stack(offset) => {
                let mut bytes = [0; 4];
                memory.peek(self.on_stack(offset), &mut bytes);
                u32::from_le_bytes(bytes)
            }
        }
    }

    pub fn set_word(self, location: Location, value: u32, wave: &mut Wave, memory: &mut Memory) {
        match location {
            Location::Sgpr(sgpr) => wave.set_sgpr(sgpr, value),
            Location::Vgpr(vgpr) => wave.set_lane(vgpr, self.lane, value),
            Location::Stack(offset) => memory.initialise(self.on_stack(offset), &value.to_le_bytes()),
        }
    }

    /// The bits that the convention leaves undefined get junk from `seed`.
    pub fn put(self, placed: &Placed, leaves: &[Bits], seed: u64, wave: &mut Wave, memory: &mut Memory) {
        for (index, slot) in (0..).zip(placed.slots) {
            if let (Content::Copy { size }, Location::Stack(offset)) = (slot.content, slot.location) {
                let bytes = image::bytes(self.scratch(leaves[0].to_u64() as u32), size, memory);
                memory.initialise(self.on_stack(offset), &bytes);
            } else {
                let (value, defined) = placed.encode(slot.content, leaves);
                let junk =
                    if defined == u32::MAX { 0 } else { junk::register(seed ^ u64::from(value), index, self.item) };
                self.set_word(slot.location, value | junk & !defined, wave, memory);
            }
        }
    }

    /// The leaves of a `byval` argument are its bytes.
    pub fn take(self, placed: &Placed, wave: &Wave, memory: &Memory) -> Vec<Bits> {
        let mut leaves: Vec<Bits> = placed.types.iter().map(|scalar| Bits::zero(scalar.bits())).collect();
        for slot in placed.slots {
            let value = u64::from(self.word(slot.location, wave, memory));
            match (slot.content, slot.location) {
                (Content::Word { leaf, word }, _) => {
                    let width = (leaves[leaf].width() - 32 * word).min(32);
                    leaves[leaf] = leaves[leaf].insert(32 * word, &Bits::from_u64(width, value));
                }
                (Content::Pair { leaf, both }, _) => {
                    for half in 0..=usize::from(both) {
                        leaves[leaf + half] = Bits::from_u64(16, value >> (16 * half));
                    }
                }
                (Content::Widened { leaf }, _) => leaves[leaf] = Bits::from_u64(16, narrow(placed.types[leaf], value)),
                (Content::Copy { size }, Location::Stack(offset)) => {
                    let bytes = image::bytes(self.on_stack(offset), size, memory);
                    return bytes.into_iter().map(|byte| Bits::from_u64(8, byte.into())).collect();
                }
                (Content::Copy { .. }, _) => {}
                (Content::Listed { high, offset }, _) => {
                    let list = u64::from(self.word(high, wave, memory)) << 32 | value;
                    let address = Address::flat(list.wrapping_add(offset), wave.group, self.item);
                    let Some(size) = placed.parameter.byval else {
                        return image::read(&placed.parameter.ty, address, memory);
                    };
                    return image::bytes(address, size, memory)
                        .into_iter()
                        .map(|b| Bits::from_u64(8, b.into()))
                        .collect();
                }
            }
        }
        leaves
    }

    /// Whether the bits above a `signext` or `zeroext` value are as promised.
    pub fn is_extended(self, placed: &Placed, leaves: &[Bits], wave: &Wave, memory: &Memory) -> bool {
        // On the stack, an `i1` is stored and loaded as a byte.
        let is_byte = |slot: &Slot| matches!(slot.location, Location::Stack(_)) && placed.types == [Scalar::Int(1)];
        placed.parameter.extension == Extension::None
            || placed.slots.iter().filter(|slot| !is_byte(slot)).all(|slot| {
                let (value, defined) = placed.encode(slot.content, leaves);
                self.word(slot.location, wave, memory) & defined == value
            })
    }
}

/// A NaN keeps its payload and whether it signals, so that widening and narrowing give back the same bits.
fn widen(ty: Scalar, bits: u64) -> u32 {
    (match ty {
        Scalar::Float(half @ FloatFormat::Half) if half.is_nan(bits) => {
            FloatFormat::Single.infinity(half.is_negative(bits)) | half.fraction_field(bits) << 13
        }
        Scalar::Float(FloatFormat::Half) => FloatFormat::Half.convert(FloatFormat::Single, bits),
        _ => bits << 16,
    }) as u32
}

fn narrow(ty: Scalar, bits: u64) -> u64 {
    let single = FloatFormat::Single;
    match ty {
        Scalar::Float(half @ FloatFormat::Half) if single.is_nan(bits) && single.fraction_field(bits) >> 13 != 0 => {
            half.infinity(single.is_negative(bits)) | single.fraction_field(bits) >> 13
        }
        Scalar::Float(FloatFormat::Half) => single.convert(FloatFormat::Half, bits),
        _ => bits >> 16,
    }
}
