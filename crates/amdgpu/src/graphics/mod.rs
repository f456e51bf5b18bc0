//! Images, rays, interpolation and exports.
//!
//! These take their operands out of registers as the hardware does, and hand them to the stand-ins of
//! [`lanestep_target::graphics`], which the IR's intrinsics use too. What a stand-in gives has no term.

mod export;
mod image;
mod interpolate;
mod port;
mod ray;
mod table;

use lanestep_machine::World;
use lanestep_machine::asm::Background;
use smallvec::SmallVec;

use self::port::Port;
pub(crate) use self::table::{Variant, find, list};
use crate::control::Counter;
use crate::gpu::{GFX6, Gpu};
use crate::register::Registers;
use crate::syntax::{Evaluate, Refusal};
use crate::uses::Uses;
use crate::wave::{Wave, lanes};

pub(crate) enum Op {
    Image(image::Access),
    Ray(ray::Ray),
    Export(export::Sending),
    Interpolate(interpolate::Step),
}

/// An instruction's text.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub mnemonic: &'a str,
    pub operands: &'a str,
    pub evaluate: Evaluate<'a>,
}

impl Variant {
    pub fn decode(self, text: Text, gpu: Gpu) -> Result<Op, Refusal> {
        match self {
            Variant::Image { operation, has_half_gradients } => {
                image::Access::decode(operation, has_half_gradients, text, gpu).map(Op::Image)
            }
            Variant::Ray { node_words } => ray::Ray::decode(node_words, text, gpu).map(Op::Ray),
            Variant::Export => export::Sending::decode(text, gpu).map(Op::Export),
            Variant::Interpolate(form) => interpolate::Step::decode(form, text, gpu).map(Op::Interpolate),
        }
    }
}

impl Op {
    pub fn execute(&self, wave: &mut Wave, world: &mut World, index: usize, background: &Background) {
        let active = wave.exec();
        let mut port = Port::new(wave, world, index);
        match self {
            Op::Image(access) => access.execute(&mut port, background),
            Op::Ray(ray) => ray.execute(&mut port),
            Op::Export(sending) => sending.execute(&mut port),
            Op::Interpolate(step) => step.execute(&mut port),
        }
        if let Some(destination) = self.destination() {
            lanes(port.wave.gpu.all_lanes() & !active).for_each(|lane| port.mask(destination, lane));
        }
    }

    pub fn uses(&self, uses: &mut Uses) {
        match self {
            Op::Image(access) => access.uses(uses),
            Op::Ray(ray) => ray.uses(uses),
            Op::Export(sending) => sending.uses(uses),
            Op::Interpolate(step) => step.uses(uses),
        }
    }

    pub fn destination(&self) -> Option<Registers> {
        match self {
            Op::Image(access) => access.destination,
            Op::Ray(ray) => Some(ray.destination),
            Op::Export(_) => None,
            Op::Interpolate(step) => Some(step.destination.register),
        }
    }

    /// The counter that counts it until its result is there, or its write is done.
    pub fn counter(&self) -> Option<Counter> {
        match self {
            Op::Image(access) => Some(access.counter()),
            Op::Ray(_) => Some(Counter::Ray),
            Op::Export(_) => None,
            Op::Interpolate(step) => step.is_load().then_some(Counter::Export),
        }
    }

    /// If `expcnt` counts it until it has read its data: that data.
    pub fn data_read_late(&self, gpu: Gpu) -> Option<SmallVec<[Registers; 4]>> {
        match self {
            Op::Image(access) if gpu.is(GFX6) => access.data.map(|data| SmallVec::from_elem(data, 1)),
            Op::Export(sending) => Some(sending.registers().collect()),
            _ => None,
        }
    }

    /// Up to gfx10 these steps are encoded as VOP3.
    pub fn interpolates_half(&self) -> bool {
        matches!(self, Op::Interpolate(step) if step.is_of_half())
    }

    /// `wait_exp`: it first waits until `expcnt` is at most this.
    pub fn export_limit(&self) -> Option<u8> {
        if let Op::Interpolate(step) = self { step.export_limit } else { None }
    }

    pub fn is_vector_memory(&self) -> bool {
        matches!(self, Op::Image(_) | Op::Ray(_))
    }
}
