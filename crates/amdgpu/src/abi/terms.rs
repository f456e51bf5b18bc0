//! Puts one lane's arguments into their slots, and takes its result out, as terms.

use lanestep_machine::{Shadow, TouchKind, Unit};
use lanestep_target::{Extension, Parameter, Space, ValueType};
use lanestep_term::{Dynamic, Value};

use super::{Content, Location, Slot};
use crate::register::Registers;

const SCRATCH: Space = Space::Private(0);

/// The registers and the stack of one lane. Only slots that hold words and pairs are understood.
pub(crate) struct Slots<'a> {
    pub machine: &'a Shadow,
    /// The stack pointer at the call, in bytes for one lane.
    pub stack: Value<u32>,
}

impl Slots<'_> {
    fn word(&self, location: Location) -> Value<u32> {
        match location {
            Location::Sgpr(sgpr) => self.machine.unit(Unit::shared(sgpr)),
            Location::Vgpr(vgpr) => self.machine.unit(Unit::shared(Registers::vector(vgpr, 1).unit())),
            Location::Stack(offset) => {
                self.machine.load(TouchKind::Load, SCRATCH, (self.stack + offset).cast(), 4).cast()
            }
        }
    }

    pub fn set_word(&self, location: Location, word: Value<u32>) {
        match location {
            Location::Sgpr(sgpr) => self.machine.set_unit(Unit::shared(sgpr), word),
            Location::Vgpr(vgpr) => self.machine.set_unit(Unit::shared(Registers::vector(vgpr, 1).unit()), word),
            Location::Stack(offset) => {
                self.machine.store(TouchKind::Store, SCRATCH, (self.stack + offset).cast(), 4, word.cast());
            }
        }
    }

    /// The bits that the convention leaves undefined keep their junk.
    pub fn put(&self, parameter: &Parameter, slots: &[Slot], leaves: &[Dynamic]) {
        for slot in slots {
            let (defined, junk) = (encode(parameter, slot.content, leaves), Dynamic::from(self.word(slot.location)));
            self.set_word(slot.location, junk.with_field(0, &defined).cast());
        }
    }

    /// Fills `leaves`, which have their widths.
    pub fn take(&self, slots: &[Slot], leaves: &mut [Dynamic]) {
        for slot in slots {
            let value = Dynamic::from(self.word(slot.location));
            match slot.content {
                Content::Word { leaf, word } => {
                    let width = (leaves[leaf].width() - 32 * word).min(32);
                    leaves[leaf] = leaves[leaf].with_field(32 * word, &value.field(0, width));
                }
                Content::Pair { leaf, both } => {
                    (0..=u32::from(both)).for_each(|half| leaves[leaf + half as usize] = value.field(16 * half, 16));
                }
                _ => {}
            }
        }
    }

    /// Whether the bits above a `signext` or `zeroext` value are as promised.
    pub fn is_extended(&self, parameter: &Parameter, slots: &[Slot], leaves: &[Dynamic]) -> Value<bool> {
        let extended = slots.iter().filter(|_| parameter.extension != Extension::None);
        extended.fold(true.into(), |all: Value<bool>, slot| {
            let defined = encode(parameter, slot.content, leaves);
            all & Dynamic::of(self.word(slot.location), defined.width()).eq(&defined)
        })
    }

    /// The leaves of a value in scratch.
    pub fn read_image(&self, ty: &ValueType, address: Value<u32>) -> Vec<Dynamic> {
        let byte = |at: u32| Dynamic::of(self.machine.load(TouchKind::Load, SCRATCH, (address + at).cast(), 1), 8);
        let mut leaves = Vec::new();
        ty.for_each_part(0, &mut |element, lanes, offset| {
            let (width, lanes, offset) = (element.bits(), lanes.unwrap_or(1), offset as u32);
            let packed = Dynamic::of_bytes(&Vec::from_iter((offset..offset + (width * lanes).div_ceil(8)).map(byte)));
            leaves.extend((0..lanes).map(|lane| packed.field(lane * width, width)));
        });
        leaves
    }
}

/// The low bits of a slot that are defined.
fn encode(parameter: &Parameter, content: Content, leaves: &[Dynamic]) -> Dynamic {
    match content {
        Content::Word { leaf, word } => {
            let bits = leaves[leaf].field(32 * word, (leaves[leaf].width() - 32 * word).min(32));
            match parameter.extension {
                Extension::None => bits,
                extension => bits.resize(32, extension == Extension::Sign),
            }
        }
        Content::Pair { leaf, both: true } => leaves[leaf].concat(&leaves[leaf + 1]),
        Content::Pair { leaf, both: false } => leaves[leaf].clone(),
        _ => unreachable!("a caller has terms only if every slot holds a word or a pair"),
    }
}

/// A value as it lies in memory from `address` on: where each part starts, and its whole bytes.
pub(crate) fn image(ty: &ValueType, leaves: &[Dynamic], address: u64) -> Vec<(u64, Dynamic)> {
    let (mut leaves, mut parts) = (leaves.iter().cloned(), Vec::new());
    ty.for_each_part(address, &mut |element, lanes, start| {
        let own = leaves.by_ref().take(lanes.unwrap_or(1) as usize);
        if element.bits().is_multiple_of(8) {
            parts.extend((start..).step_by(element.bits() as usize / 8).zip(own));
        } else if let Some(packed) = own.reduce(|low, high| low.concat(&high)) {
            parts.push((start, packed.resize(packed.width().next_multiple_of(8), false)));
        }
    });
    parts
}
