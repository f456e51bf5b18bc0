//! The test of a ray against one node of a bounding volume hierarchy.

use lanestep_machine::Kind;
use lanestep_target::graphics::ray_hit;

use super::Text;
use super::image::{any_vgprs, without_list, words_of};
use super::port::{Field, Port};
use crate::gpu::{GFX11, Gpu};
use crate::register::Registers;
use crate::syntax::{Line, Refusal, invalid};
use crate::uses::{Role, Uses};

/// What lies between the node and the directions, a word each.
const START: [&str; 4] = ["extent", "origin x", "origin y", "origin z"];
const DIRECTIONS: [&str; 6] = ["direction x", "direction y", "direction z", "inverse x", "inverse y", "inverse z"];

pub(crate) struct Ray {
    pub(super) destination: Registers,
    descriptor: Registers,
    address: Vec<Registers>,
    node_words: usize,
    direction_bits: u32,
}

impl Ray {
    pub(super) fn decode(node_words: usize, text: Text, gpu: Gpu) -> Result<Ray, Refusal> {
        let operands = without_list(text.operands);
        let mut line = Line::parse(text.mnemonic, &operands, gpu, text.evaluate)?;
        let direction_bits = if line.take_flag("a16") { 16 } else { 32 };
        line.finish()?;
        let [destination, address @ .., descriptor] = &line.operands[..] else {
            return invalid("it takes a result, an address and a descriptor");
        };
        let address: Vec<Registers> = address.iter().map(any_vgprs).collect::<Result<_, _>>()?;
        let needed = node_words + START.len() + DIRECTIONS.len() * direction_bits as usize / 32;
        match words_of(&address).len() {
            given if given < needed => invalid(format!("its address takes {needed} VGPRs, not {given}")),
            _ => Ok(Ray {
                destination: Registers::vector(destination.vgprs(4)?, 4),
                descriptor: Registers::scalar(descriptor.sgprs(4)?, 4),
                address,
                node_words,
                direction_bits,
            }),
        }
    }

    pub(super) fn uses(&self, uses: &mut Uses) {
        self.address.iter().for_each(|registers| uses.add(*registers, Role::Copied));
        uses.read(self.descriptor);
        uses.write(self.destination);
    }

    /// gfx10 packs the six halves in order. Later GPUs put each direction beside its inverse.
    fn fields(&self, gpu: Gpu) -> Vec<(&'static str, Field, Kind)> {
        let words = words_of(&self.address);
        let (node, rest) = words.split_at(self.node_words);
        let (start, directions) = rest.split_at(START.len());
        let direction = |at: usize| match self.direction_bits {
            32 => Field::new(directions[at], 0, 32),
            _ if gpu.is(GFX11.onward()) => Field::new(directions[at % 3], 16 * (at as u32 / 3), 16),
            _ => Field::new(directions[at / 2], 16 * (at as u32 % 2), 16),
        };
        let node = node.iter().map(|&vgpr| ("node", Field::new(vgpr, 0, 32), Kind::Bits));
        let floats = start.iter().map(|&vgpr| Field::new(vgpr, 0, 32)).chain((0..DIRECTIONS.len()).map(direction));
        node.chain(START.into_iter().chain(DIRECTIONS).zip(floats).map(|(name, field)| (name, field, Kind::Float)))
            .collect()
    }

    pub(super) fn execute(&self, port: &mut Port) {
        let (descriptor, fields) = (port.read_shared(self.descriptor), self.fields(port.wave.gpu));
        port.in_each_lane(|port| {
            let read = fields.iter().map(|&(name, field, kind)| port.read(name, field, kind));
            let operands: Vec<u64> = read.chain(descriptor.iter().copied()).collect();
            let hit = ray_hit(port.seed(), 32 * self.node_words as u32, self.direction_bits, &operands);
            for (vgpr, word) in self.destination.indices().zip(hit) {
                port.write(Field::new(vgpr, 0, 32), word, Kind::Bits);
            }
        });
    }
}
