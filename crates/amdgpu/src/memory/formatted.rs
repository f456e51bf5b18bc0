//! Buffer loads and stores that convert between a format in memory and the channels of registers.

use lanestep_bits::amdgpu::{Component, Element};
use lanestep_bits::lane::mask;
use lanestep_machine::{Format, Kind, MemoryError, TouchKind};
use lanestep_term::Value;

use super::Op;
use super::address::{Locator, Target};
use super::port::{Piece, Port};
use super::table::{self, Action, Part, Path, Size, Variant};
use super::transfer::word_of;
use crate::gpu::{ALL, GFX8, GFX9, GFX11, Gpu, Gpus};
use crate::register::Registers;

/// What such an instruction has in its registers.
#[derive(Clone, Copy)]
pub(super) struct Channels {
    count: u8,
    /// 32, or 16 for `d16`.
    bits: u8,
    /// The instruction states the format, and the descriptor's is not used.
    pub is_typed: bool,
}

pub(super) fn list(add: &mut dyn FnMut(String, Gpus, Variant)) {
    for (verb, action) in [("load", Action::Load), ("store", Action::Store)] {
        for (prefix, is_typed) in [("buffer", false), ("tbuffer", true)] {
            let variant = |count: u8, bits: u8, part| Variant {
                channels: Some(Channels { count, bits, is_typed }),
                ..table::variant(Path::Buffer, action, Size { part, ..Size::bytes(count * bits / 8) })
            };
            for (count, names) in (1..).zip(["x", "xy", "xyz", "xyzw"]) {
                let halves = variant(count, 16, Part::Whole);
                add(format!("{prefix}_{verb}_format_{names}"), ALL, variant(count, 32, Part::Whole));
                add(format!("{prefix}_{verb}_format_d16_{names}"), GFX8.onward(), halves);
                add(format!("{prefix}_{verb}_d16_format_{names}"), GFX11.onward(), halves);
            }
            if !is_typed {
                add(format!("buffer_{verb}_format_d16_hi_x"), GFX9.onward(), variant(1, 16, Part::High));
                add(format!("buffer_{verb}_d16_hi_format_x"), GFX11.onward(), variant(1, 16, Part::High));
            }
        }
    }
}

impl Channels {
    fn per_register(self, gpu: Gpu) -> u8 {
        if self.bits == 16 && gpu.packs_d16() { 2 } else { 1 }
    }

    pub fn explanation(self, is_load: bool) -> String {
        let whose = if self.is_typed { "the instruction's" } else { "the descriptor's" };
        let channels =
            format!("{} of {} bits", ["x", "x and y", "x, y and z", "x to w"][usize::from(self.count - 1)], self.bits);
        match is_load {
            true => format!("Loads an element of a buffer in {whose} format, and converts it to channels: {channels}."),
            false => format!("Converts channels to {whose} format, and stores that element in a buffer: {channels}."),
        }
    }
}

impl Variant {
    /// With as many registers as its channels take on this GPU.
    pub(super) fn sized_for(self, gpu: Gpu) -> Variant {
        let Some(channels) = self.channels else { return self };
        Variant { size: Size { bytes: 4 * channels.count.div_ceil(channels.per_register(gpu)), ..self.size }, ..self }
    }
}

impl Op {
    /// The bytes that each lane moves. A format that does not exist moves none.
    pub(super) fn bytes_moved(&self, locator: &Locator) -> u64 {
        match self.variant.channels {
            Some(_) => locator.element(self.stated_format).map_or(0, Element::bytes),
            None => self.variant.size.bytes.into(),
        }
    }

    /// An element is in range or out as a whole.
    pub(super) fn convert(&self, channels: Channels, locator: &Locator, port: &mut Port) -> Result<(), MemoryError> {
        let (element, mut target) = (locator.element(self.stated_format), locator.locate(port.wave, port.lane, 0));
        let bytes = element.map_or(0, Element::bytes);
        target.room = target.room.ge(bytes).select(bytes, 0);
        match (self.destination, self.data.zip(element)) {
            (Some(destination), _) => channels.load(port, &target, element, destination),
            (_, Some((data, element))) => channels.store(port, &target, element, data),
            _ => Ok(()),
        }
    }
}

/// The word of an element that holds a component.
fn piece_of(element: Element, component: Component) -> Piece {
    let word = (component.low / 32) as u8;
    Piece { word, row: word, format: Format::new(8 * element.bytes().min(4) as u8, Kind::Bits) }
}

impl Channels {
    fn load(
        self,
        port: &mut Port,
        target: &Target,
        element: Option<Element>,
        to: Registers,
    ) -> Result<(), MemoryError> {
        port.fetch(target)?;
        port.report(TouchKind::Load, target);
        let (bits, per_register) = (u32::from(self.bits), self.per_register(port.wave.gpu));
        for first in (0..self.count).step_by(per_register.into()) {
            let mut value = 0;
            for (channel, place) in (first..self.count).zip(0..per_register) {
                let Some(element) = element else { break };
                let converted = element.source(channel.into(), bits).map(|component| {
                    let word = port.read_memory(TouchKind::Load, target, piece_of(element, component)).known();
                    element.unpack(component, word >> (component.low % 32) & mask(component.width), bits)
                });
                value |= converted.unwrap_or_else(|constant| constant) << (16 * place);
            }
            port.write_register(word_of(to, first / per_register), Value::new(value), port.register_format());
        }
        Ok(())
    }

    /// Components that have no channel are stored as zero.
    fn store(self, port: &mut Port, target: &Target, element: Element, data: Registers) -> Result<(), MemoryError> {
        let (bits, per_register) = (u32::from(self.bits), self.per_register(port.wave.gpu));
        let mut word = 0;
        for (component, channel) in element.components().zip(0..) {
            if channel < self.count {
                let register = port.read_register(word_of(data, channel / per_register), port.register_format());
                let value = register.known() >> (16 * (channel % per_register)) & mask(bits);
                word |= element.pack(component, value, bits) << (component.low % 32);
            }
            let end = component.low + component.width;
            if end.is_multiple_of(32) || u64::from(end) == 8 * element.bytes() {
                let value = Value::new(std::mem::take(&mut word));
                port.write_memory(TouchKind::Store, target, piece_of(element, component), value);
            }
        }
        port.report(TouchKind::Store, target);
        port.flush(target)
    }
}
