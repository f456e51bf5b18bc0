//! The stand-in for an image.
//!
//! What is read depends on every operand, but that an operand which changes nothing counts as absent, since llc drops
//! it: a zero offset, bias or mip level, and a level of detail of at most 0. What a load or an atomic reads also
//! depends on how often the work-item has written that texel, so neither can change places with a write.

mod operation;

use std::collections::BTreeMap;

use lanestep_bits::FloatFormat::{Half, Single};
use lanestep_bits::lane::mask;

pub use self::operation::{Action, Dim, Operation};
use self::operation::{Level, Operand, Role};
use super::stand_in::Key;
use super::{CHANNELS, Output, Stream, channel_names, flag_names};

const DATA_WORDS: [&str; 4] = ["data word 0", "data word 1", "data word 2", "data word 3"];
/// One read in this many fails, if it asks to be told.
const FAILURE_ODDS: u64 = 4;

/// All that an instruction or a call says apart from its operands' values.
#[derive(Clone, Copy, Debug)]
pub struct Image {
    pub operation: Operation,
    pub dim: Dim,
    /// The GPU's major version.
    pub generation: u32,
    /// `dmask`. For an atomic, a bit for each word of its data.
    pub mask: u8,
    /// Each is 16 or 32.
    pub data_bits: u32,
    pub address_bits: u32,
    pub gradient_bits: u32,
    /// Matters only with a sampler.
    pub is_unnormalised: bool,
    /// 1 for `tfe` and 2 for `lwe`, either of which asks for a status after the data.
    pub failure_control: u8,
    /// How many caches it passes.
    pub coherence: u8,
}

/// What a read gives.
pub enum Fetched {
    /// For each register, or half of one, in order. The status is left as it was.
    Values(Vec<u64>),
    /// Only the status is written.
    Failed(u64),
}

/// How often each work-item has written each texel.
#[derive(Clone, Default)]
pub struct Texels(BTreeMap<(u32, Key), u64>);

impl Image {
    pub fn operands(&self) -> Vec<Operand> {
        self.operation.operands(self.dim, self.address_bits, self.gradient_bits)
    }

    pub fn address_words(&self) -> usize {
        self.operands().last().map_or(0, |last| last.word + 1)
    }

    pub fn writes(&self) -> bool {
        matches!(self.operation.action, Action::Store | Action::Atomic)
    }

    pub fn uses_sampler_unit(&self) -> bool {
        self.operation.has_sampler() || self.operation.action == Action::LoadFragments
    }

    /// Whether its mask picks one channel, of which it reads four values.
    fn gathers(&self) -> bool {
        self.operation.action == Action::Gather
            || self.operation.action == Action::LoadFragments && self.generation > 10
    }

    /// How many values it reads.
    pub fn result_count(&self) -> usize {
        let channels = self.mask.count_ones() as usize;
        match self.operation.action {
            _ if self.gathers() => 4,
            Action::Store => 0,
            Action::Atomic if self.operation.compares() => channels / 2,
            _ => channels,
        }
    }

    fn channels(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|channel| self.mask >> channel & 1 == 1)
    }

    /// Before gfx10 the shape is in the descriptor, and the operands show all that the asm says of it.
    fn shape(&self) -> String {
        match self.generation {
            10.. => self.dim.in_asm.to_owned(),
            _ if self.dim.is_layered => "layered".to_owned(),
            _ => "plain".to_owned(),
        }
    }

    /// The operands that make a difference.
    fn effective(&self, address: &[u64]) -> Vec<(Operand, u64)> {
        let counts = |&(Operand { role, bits, .. }, value): &(Operand, u64)| {
            let format = if bits == 16 { Half } else { Single };
            match role {
                Role::Offset | Role::Mip => value != 0,
                Role::Bias => !format.is_zero(value),
                Role::Lod => !format.is_zero(value) && !format.is_negative(value),
                _ => true,
            }
        };
        self.operands().into_iter().zip(address.iter().copied()).filter(counts).collect()
    }

    fn place(&self, descriptors: &[u64], address: &[u64]) -> Key {
        let operands = self.effective(address).into_iter();
        let operands = operands.flat_map(|(operand, value)| [operand.role as u64, operand.bits.into(), value]);
        Key::new(0, &self.shape()).with_all(descriptors.iter().copied()).with_all(operands)
    }

    /// Whether what it reads depends on earlier writes.
    pub fn sees_writes(&self) -> bool {
        matches!(self.operation.action, Action::Load | Action::Atomic)
    }

    /// How often a work-item has written what this reads. `descriptors` are the image's words, then the sampler's.
    pub fn writes_seen(&self, texels: &Texels, item: u32, descriptors: &[u64], address: &[u64]) -> u64 {
        let count = || texels.0.get(&(item, self.place(descriptors, address))).copied();
        (self.sees_writes() && !texels.0.is_empty()).then(count).flatten().unwrap_or(0)
    }

    pub fn note_write(&self, texels: &mut Texels, item: u32, descriptors: &[u64], address: &[u64]) {
        *texels.0.entry((item, self.place(descriptors, address))).or_default() += 1;
    }

    pub fn fetch(&self, seed: u32, descriptors: &[u64], address: &[u64], writes_seen: u64) -> Fetched {
        let Operation { action, is_coarse, level, .. } = self.operation;
        let manner = [
            action as u64,
            is_coarse.into(),
            matches!(level, Level::Lod | Level::Zero).into(),
            (self.is_unnormalised && self.operation.has_sampler()).into(),
            self.coherence.into(),
            writes_seen,
        ];
        let key = self.place(descriptors, address).with(seed.into()).with_all(manner);
        let outcome = key.with(u64::MAX).with(self.failure_control.into());
        if self.failure_control != 0 && outcome.one_in(FAILURE_ODDS) {
            return Fetched::Failed(outcome.with(0).value(32) & mask(16) | 1);
        }
        let key = key.with(self.data_bits.into()).with(if self.gathers() { self.mask.into() } else { 0 });
        let channels: Vec<usize> = if self.gathers() { (0..4).collect() } else { self.channels().collect() };
        let values = channels.into_iter().map(|channel| key.with(channel as u64).value(self.data_bits));
        Fetched::Values(values.take(self.result_count()).collect())
    }

    /// For a store or an atomic. `data` has a value for each bit of the mask, and `zero` is a mip level of 0.
    pub fn output<V>(&self, item: u32, descriptor: Vec<V>, mut address: Vec<V>, data: Vec<V>, zero: V) -> Output<V> {
        let (what, names): (_, Vec<_>) = match self.operation.update {
            "" => {
                (format!("a store of {}", channel_names(self.mask)), self.channels().map(|at| CHANNELS[at]).collect())
            }
            update => (format!("an atomic {update} of {} words", self.mask.count_ones()), DATA_WORDS.into()),
        };
        let caches = format!("past {} caches", self.coherence);
        let flags = [(self.data_bits == 16, "d16"), (self.address_bits == 16, "a16"), (self.coherence > 0, &*caches)];
        let (shape, count) = (self.shape(), self.dim.coordinates.len());
        let words = descriptor.len();
        address.extend((self.operation.level != Level::Mip).then_some(zero));
        let address = self.dim.coordinates.iter().copied().chain(["the mip level"]).zip(address);
        let descriptor = descriptor.into_iter().map(|word| ("a word of the descriptor", word));
        Output {
            item,
            stream: Stream::Images,
            action: format!(
                "{what} to a {shape} image, by {count} coordinates and {words} SGPRs{}",
                flag_names(&flags)
            ),
            values: descriptor.chain(address).chain(names.into_iter().zip(data)).collect(),
        }
    }
}

/// The stand-in for what a ray finds at a node of a bounding volume hierarchy. `operands` are in the intrinsic's order.
pub fn ray_hit(seed: u32, node_bits: u32, direction_bits: u32, operands: &[u64]) -> [u64; 4] {
    let key = Key::new(seed, "ray").with(node_bits.into()).with(direction_bits.into());
    [0, 1, 2, 3].map(|word| key.with_all(operands.iter().copied()).with(word).value(32))
}
