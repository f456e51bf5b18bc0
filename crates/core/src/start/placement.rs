//! Moves an input's pointers to the awkward places that the IR allows, given what it accessed while they were apart.

use lanestep_bits::Rng;
use lanestep_target::{Address, Space, address};

use super::{picker::Buffer, supply::IrRun};
use crate::case::IrSide;

/// Of a long run's accesses, this many of each kind are looked at.
const SAMPLE: usize = 24;
/// An access belongs to the buffer that starts nearest to it, if that is nearer than this.
pub(crate) const NEAR: u64 = BUFFER_SPACING / 2;
pub(super) const BUFFER_SPACING: u64 = 1 << 20;

/// The address of a buffer that a 32-bit pointer can lead to.
pub(crate) fn plain_buffer(number: u64) -> u64 {
    address::BUFFERS + (number % 1000 + 1) * BUFFER_SPACING
}

/// Where the pointers of an input lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placement {
    /// Each to a well-aligned buffer of its own.
    Apart,
    /// To addresses that are only as aligned as the IR needs.
    Ragged,
    /// So that a store meets an access through another pointer, or to a global.
    Overlapping,
    /// Two of them to one address, or a few elements apart, as the ends of an array are; or so in the low half alone.
    Close,
    /// So that a buffer lies across a multiple of 2^31.
    Straddling,
    Null,
}

/// What is known of an input with its pointers apart.
pub(super) struct Survey<'a> {
    pub ir: &'a IrSide,
    pub buffers: &'a [Buffer],
    pub run: &'a IrRun,
}

/// An access, and the buffer that it is in; `None` for a global.
type Access = (Address, Option<usize>);

impl Survey<'_> {
    /// The pointers to move, each with its new value.
    pub fn moves(&self, placement: Placement, rng: &mut Rng) -> Vec<(usize, u64)> {
        match placement {
            _ if self.buffers.is_empty() => Vec::new(),
            Placement::Overlapping if self.ir.hints.may_alias => self.overlap(rng).into_iter().collect(),
            Placement::Close if self.ir.hints.may_alias => self.close(rng).into_iter().collect(),
            Placement::Straddling => self.straddle(rng).into_iter().collect(),
            Placement::Null => (0..=rng.below(3) / 2).filter_map(|_| self.null(rng)).collect(),
            _ => Vec::new(),
        }
    }

    /// One of the first few buffers that `fits`.
    fn pick(&self, rng: &mut Rng, fits: impl Fn(usize, &Buffer) -> bool) -> Option<usize> {
        let fitting: Vec<usize> = (0..self.buffers.len()).filter(|&at| fits(at, &self.buffers[at])).take(16).collect();
        (!fitting.is_empty()).then(|| *rng.pick(&fitting))
    }

    fn null(&self, rng: &mut Rng) -> Option<(usize, u64)> {
        let number = self.pick(rng, |_, buffer| buffer.may_be_null)?;
        // In a segment, 0 is an address and a flat null pointer becomes all ones.
        let has_globals = || self.ir.program.globals().used().any(|it| it.address < address::GLOBALS);
        let is_all_ones = self.buffers[number].address.space != Space::Global && (rng.one_in(2) || has_globals());
        Some((number, if is_all_ones { u64::MAX } else { 0 }))
    }

    fn close(&self, rng: &mut Rng) -> Option<(usize, u64)> {
        let moved = self.pick(rng, |_, buffer| buffer.may_overlap)?;
        let other =
            self.pick(rng, |at, buffer| at != moved && buffer.may_overlap && self.reaches(moved, buffer.address))?;
        let distance = rng.below(9) << rng.below(5);
        let near = self.buffers[other].address.offset + if rng.one_in(3) { 0 } else { distance };
        Some((moved, near + in_high_half(self.buffers[moved].pointer_bits, rng)))
    }

    fn overlap(&self, rng: &mut Rng) -> Option<(usize, u64)> {
        let (stores, mut all) = (self.stores(rng), self.loads(rng));
        all.extend(&stores);
        let may_overlap = |owner: Option<usize>| owner.is_none_or(|number| self.buffers[number].may_overlap);
        (0..if stores.is_empty() { 0 } else { SAMPLE }).find_map(|_| {
            let pair = [*rng.pick(&stores), *rng.pick(&all)];
            let [(from, moved), (to, other)] = if pair[1].1.is_some() { [pair[1], pair[0]] } else { pair };
            let number = moved.filter(|&number| moved != other && may_overlap(moved) && self.reaches(number, to))?;
            // Rounding keeps the other accesses aligned, and for a vector keeps most of the overlap.
            let distance = to.offset.wrapping_sub(from.offset) & u64::MAX << rng.below(4).pow(2).min(4);
            may_overlap(other).then(|| (number, self.buffers[number].address.offset.wrapping_add(distance)))
        })
    }

    fn straddle(&self, rng: &mut Rng) -> Option<(usize, u64)> {
        let number = self.pick(rng, |_, buffer| buffer.address.space == Space::Global)?;
        let Buffer { address, pointer_bits, .. } = self.buffers[number];
        let boundary = if pointer_bits > 32 { address::WIDE_BUFFERS - (rng.below(4) << 31) } else { 1 << 31 };
        let accesses = [self.loads(rng), self.stores(rng)].concat();
        let offsets = accesses.iter().filter(|(_, owner)| *owner == Some(number));
        let offsets: Vec<u64> = offsets.map(|(at, _)| at.offset.wrapping_sub(address.offset)).chain([0]).collect();
        let before_boundary = match *rng.pick(&offsets) as i64 {
            ..0 => 0,
            0 => 16 * rng.below(2),
            offset => offset as u64 & u64::MAX << rng.below(5).min(offset.ilog2().into()),
        };
        Some((number, boundary - before_boundary))
    }

    /// Whether a buffer's pointer can lead to an address.
    fn reaches(&self, number: usize, address: Address) -> bool {
        let own = &self.buffers[number];
        is_alike(own.address, address) && (own.pointer_bits > 32 || address.offset >> 32 == 0)
    }

    fn loads(&self, rng: &mut Rng) -> Vec<Access> {
        let reads = &self.run.reads;
        let anywhere = (0..if reads.len() > SAMPLE { SAMPLE } else { 0 }).map(|_| rng.pick(reads));
        reads.iter().take(SAMPLE).chain(anywhere).filter_map(|(address, _)| self.access(*address)).collect()
    }

    fn stores(&self, rng: &mut Rng) -> Vec<Access> {
        let spans = self.run.outcome.iter().flat_map(|finished| finished.footprint.written.iter()).take(SAMPLE);
        let bytes = spans.flat_map(|(start, size)| [start, start.plus(rng.below(size))]);
        bytes.filter_map(|address| self.access(address)).collect()
    }

    fn access(&self, address: Address) -> Option<Access> {
        let in_map = address::in_map(address.offset);
        if address.space == Space::Global && (address::GLOBALS..address::BUFFERS).contains(&in_map) {
            return Some((address, None));
        }
        let is_lds_global = matches!(address.space, Space::Local(_) | Space::Region) && {
            let mut globals = self.ir.program.globals().used();
            globals.any(|global| (global.address..global.address + global.size).contains(&address.offset))
        };
        let number = nearest(self.buffers, address).filter(|_| !is_lds_global)?;
        (self.buffers[number].address.offset.abs_diff(address.offset) < NEAR).then_some((address, Some(number)))
    }
}

/// What to add to a pointer so that now and then only its low half is close to another's.
pub(crate) fn in_high_half(pointer_bits: u32, rng: &mut Rng) -> u64 {
    u64::from(pointer_bits > 32 && rng.one_in(3)) << 32
}

fn is_alike(one: Address, other: Address) -> bool {
    std::mem::discriminant(&one.space) == std::mem::discriminant(&other.space)
}

/// The buffer that starts nearest to an address.
pub(super) fn nearest(buffers: &[Buffer], address: Address) -> Option<usize> {
    let alike = (0..buffers.len()).filter(|&number| is_alike(buffers[number].address, address));
    alike.min_by_key(|&number| buffers[number].address.offset.abs_diff(address.offset))
}
