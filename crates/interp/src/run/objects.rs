//! The objects that a run's pointers come from, and which bytes they show to be there.

use lanestep_target::{Address, Space, Spans};

use super::World;
use super::memory::{Area, Line};
use crate::events::Owner;
use crate::value::Doubt;
use crate::{Footprint, Lane, Store};

/// No page is smaller, so bytes that lie closer than this to one another cannot have a hole between them.
const PAGE: u64 = 4096;

/// What an argument or a call's result points at.
#[derive(Clone, Copy, Default)]
pub(crate) struct Object {
    pub is_private: bool,
    pub is_read_only: bool,
    pub is_dead_on_return: bool,
    /// The bytes that its type shows to be there.
    pub size: u64,
    /// A callee may have kept a pointer to it.
    pub has_escaped: bool,
    /// The last call that overwrote it.
    pub writer: Option<usize>,
    /// The first byte of global memory that was accessed through it, and the end of the last.
    pub extent: Option<(u64, u64)>,
}

pub(super) struct Alloca {
    pub size: u64,
    pub align: u64,
    pub line: u32,
    pub item: u32,
    pub is_dynamic: bool,
    pub is_live: bool,
    /// The last call that overwrote it.
    pub writer: Option<usize>,
}

impl World<'_> {
    /// Adds an object, and gives what marks a pointer as coming from it.
    pub(super) fn add_object(&mut self, object: Object) -> Doubt {
        self.objects.push(object);
        self.origin(self.objects.len() - 1)
    }

    pub(super) fn origin(&self, object: usize) -> Doubt {
        Doubt::Global((self.program.globals.count() + object) as u32)
    }

    pub(super) fn object_index(&self, id: u32) -> Option<usize> {
        (id as usize).checked_sub(self.program.globals.count())
    }

    pub(super) fn object(&self, id: u32) -> Option<&Object> {
        self.objects.get(self.object_index(id)?)
    }

    pub(super) fn object_mut(&mut self, id: u32) -> Option<&mut Object> {
        let index = self.object_index(id)?;
        self.objects.get_mut(index)
    }

    pub(super) fn owner_of(&self, pointer: &Lane) -> Option<Owner> {
        let Doubt::Global(id) = pointer.doubt else { return None };
        Some(Owner { id, is_private: self.object(id).is_some_and(|object| object.is_private) })
    }

    /// Notes that some bytes are there, and with them the rest of each aligned block that they lie in.
    #[inline]
    pub(super) fn note_readable(&mut self, address: Address, size: u64, align: u64, owner: Option<Owner>) {
        if address.space != Space::Global {
            return;
        }
        let block = align.clamp(1, PAGE) - 1;
        let (start, end) =
            (address.offset & !block, address.offset.saturating_add(size).saturating_add(block) & !block);
        match self.readable.last_mut() {
            Some(last) if (last.0..=last.1).contains(&start) => last.1 = last.1.max(end),
            _ => self.readable.push((start, end)),
        }
        if let Some(object) = owner.and_then(|owner| self.object_mut(owner.id)) {
            object.extent = Some(object.extent.map_or((start, end), |(low, high)| (low.min(start), high.max(end))));
        }
    }

    /// Ends the life of a work-item's allocas that `ends` picks.
    pub(super) fn end_allocas(&mut self, item: u32, first: usize, ends: impl Fn(&Alloca) -> bool) {
        let own = self.allocas[first..].iter_mut().filter(|alloca| alloca.item == item && ends(alloca));
        own.for_each(|alloca| alloca.is_live = false);
    }

    /// Makes an alloca's bytes those that `writer` left there, or else undefined.
    pub(super) fn renew_alloca(&mut self, alloca: u32, writer: Option<usize>) {
        self.allocas[alloca as usize].writer = writer;
        for &line in &self.memory.alloca_lines[alloca as usize] {
            self.memory.lines[line].forget();
        }
    }

    /// All scratch is the frame of a kernel or shader.
    pub(super) fn is_outside(&self, line: &Line) -> bool {
        match line.key.0 {
            Area::Outside(Space::Private(_)) => !self.program.is_entry_point,
            area => matches!(area, Area::Outside(_)),
        }
    }

    fn is_dead(&self, line: &Line) -> bool {
        line.owner.and_then(|owner| self.object(owner.id)).is_some_and(|object| object.is_dead_on_return)
    }

    /// What the caller finds in memory.
    pub(super) fn final_stores(&self) -> Vec<Store> {
        self.memory.stores(self.memory.lines.iter().filter(|line| self.is_outside(line) && !self.is_dead(line)))
    }

    pub(super) fn footprint(&self) -> Footprint {
        let lines = || self.memory.lines.iter().filter(|line| self.is_outside(line));
        let written = |line: &Line| line.spans(line.ever_written);
        let extents = self.objects.iter().filter_map(|object| object.extent).filter(|(start, end)| end - start <= PAGE);
        let accessed = self.readable.iter().copied().chain(extents);
        let owned = |line: &Line| match line.key {
            (Area::Outside(space), number) => Some(((space, number), line.owner?)),
            _ => None,
        };
        Footprint {
            readable: Spans::from_iter(accessed.map(|(start, end)| (Address::global(start), end - start))),
            written: lines().flat_map(written).collect(),
            dead: lines().filter(|line| self.is_dead(line)).flat_map(written).collect(),
            owners: if self.calls.is_empty() { Default::default() } else { lines().filter_map(owned).collect() },
        }
    }
}
