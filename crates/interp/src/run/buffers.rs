//! Finds the bytes behind a buffer descriptor, or behind a pointer that holds one.

use lanestep_bits::Bits;
use lanestep_target::intrinsic::{Arrangement, BufferAccess, Buffers};
use lanestep_target::{Address, Space};

use super::Context;
use super::memory::{Area, Place};
use crate::{AccessKind, CachePolicy, Lane, Stop, StopKind};

const GLOBAL: u32 = 1;
/// The bit of a cache policy that makes an access volatile.
pub(crate) const VOLATILE: u32 = 1 << 31;
const WIDEST_ACCESS: u64 = 64;
const WIDEST_VECTOR_ACCESS: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edge {
    Start,
    End,
}

impl<'w> Context<'_, 'w> {
    pub fn buffers(&self) -> Result<&'w dyn Buffers, Stop> {
        self.world.program.buffers.as_deref().ok_or(Stop::unsupported("buffers, on this target"))
    }

    /// Finds bytes that a descriptor leads to. They belong to what the `descriptor` was made from.
    pub fn locate_in_buffer(&mut self, descriptor: &Lane, address: u64, size: u64, align: u64) -> Result<Place, Stop> {
        self.locate(&Lane::new(Bits::from_u64(64, address), descriptor.doubt.clone()), GLOBAL, size, align)
    }

    /// Notes bytes that the asm may load, though the IR need not.
    pub fn allow_loads(&mut self, address: u64, size: u64) {
        self.world.note_readable(Address::global(address), size, 1, None);
    }

    /// A fat pointer is an offset, above it in address space 9 an index, and above those a descriptor.
    pub(super) fn locate_fat(&mut self, pointer: &Lane, space: u32, size: u64, align: u64) -> Result<Place, Stop> {
        let bits = pointer.exact().ok_or(Stop::undefined("access through an undefined pointer"))?;
        let (buffers, offset) = (self.buffers()?, bits.to_u64() as u32);
        let descriptor = bits.extract(bits.width() - 128, 128).to_u128();
        let index = match (space, buffers.arrangement(descriptor)) {
            (7, Arrangement::Raw) => None,
            (9, Arrangement::Raw | Arrangement::Records) => Some((bits.to_u64() >> 32) as u32),
            (8, _) => return Err(Stop::unsupported("an access through a buffer resource (address space 8)")),
            _ => return Err(Stop::undefined("a buffer pointer whose descriptor is of another kind")),
        };
        let reached = buffers.locate(BufferAccess { descriptor, index, offset, ..BufferAccess::default() });
        // The compiler may split or widen the access, so only a range check that all its bytes agree on counts.
        if (1..size.next_multiple_of(4)).contains(&reached.room) || u64::from(offset) + size > 1 << 32 {
            return Err(Stop::ambiguous("an access across the end of a buffer"));
        }
        self.note_offsets(offset, size)?;
        if reached.room == 0 {
            return Ok(Place { is_out_of_range: true, ..Place::new(Area::Outside(Space::Global), reached.address) });
        }
        let place = self.locate_in_buffer(pointer, reached.address, size, align)?;
        match u64::from(offset).is_multiple_of(align.max(1)) {
            true => Ok(place),
            false => Err(Stop::undefined("misaligned offset in a buffer")),
        }
    }

    /// The compiler merges neighbouring accesses, and splits large ones. No manual says what the part of an access does
    /// that lies past offset 2^32, so a work-item must not have neighbours on both sides of that.
    pub fn note_offsets(&mut self, offset: u32, size: u64) -> Result<(), Stop> {
        let (end, item) = (u64::from(offset) + size, self.item);
        let edge = match end.checked_sub(1 << 32) {
            Some(wrapped) => (wrapped, Edge::End),
            None if u64::from(offset) < WIDEST_ACCESS => (offset.into(), Edge::Start),
            None => return Ok(()),
        };
        let is_split = size > WIDEST_VECTOR_ACCESS && end > 1 << 32;
        match *self.world.edges.entry((item, edge.0)).or_insert(edge.1) == edge.1 && !is_split {
            true => Ok(()),
            false => Err(Stop::ambiguous("neighbouring accesses whose offsets wrap around")),
        }
    }

    /// Notes what the access that has just been made asks of the caches.
    pub fn note_policy(&mut self, place: Place, kind: AccessKind, policy: u32) -> Result<(), Stop> {
        let is_atomic = matches!(kind, AccessKind::Update { .. } | AccessKind::FailedExchange);
        if policy & VOLATILE != 0 || self.buffers()?.coherence(policy, is_atomic) > 0 {
            let line = self.line;
            self.world.policies.extend(place.address().map(|address| CachePolicy { address, kind, policy, line }));
        }
        Ok(())
    }

    /// An operand that goes in a scalar register. Where a wave's work-items differ in it, one is run alone.
    pub fn uniform(&mut self, index: usize) -> Result<&Lane, Stop> {
        let (lane, item) = (self.scalar(index), self.item());
        let turns = self.world.uniform_turns.entry((item, self.line)).or_default();
        let turn = std::mem::replace(turns, *turns + 1);
        let key = (self.grid().wave_of(item), self.line, turn);
        match self.world.uniforms.entry(key).or_insert_with(|| lane.bits().clone()) == lane.bits() {
            true => Ok(lane),
            false => Err(Stop::new(StopKind::Race, "an operand that must be uniform is not")),
        }
    }
}
