//! Checks that each atomic access and fence keeps the other accesses on their side of it.
//!
//! What the IR does before a release must be done before its barrier, and what it does after an acquire must be done
//! after. That leaves a window of the asm's run on either side. Which instructions a window must hold is the
//! instruction set's to say.

use std::{cell::LazyCell, ops::Range};

use lanestep_interp::{AccessKind, Event, EventKind};
use lanestep_machine::{BarrierPlace, Ordered, OrderedAccess, TouchKind};
use lanestep_target::{Address, Atomicity};
use rustc_hash::FxHashMap;

use super::Breach;
use super::{
    log::Deed,
    marked::{Judged, Matcher, overlap},
    script::is_thread_private,
};

/// Of a long plain access, only so many bytes are followed.
const MOST_BYTES: u64 = 256;

/// An event of the IR, and the records that stand for it.
pub(super) struct Anchor {
    pub event: usize,
    pub records: Range<usize>,
    /// Later records that may be the real one, where the IR has plain accesses that look the same.
    pub lookalikes: Vec<usize>,
}

/// The first and the last position at which each byte is loaded, and stored.
#[derive(Default)]
struct Uses(FxHashMap<(Address, bool), (usize, usize)>);

impl Uses {
    fn add(&mut self, address: Address, size: u64, is_store: bool, position: usize) {
        for at in 0..size.min(MOST_BYTES) {
            self.0.entry((address.plus(at), is_store)).or_insert((position, position)).1 = position;
        }
    }

    fn of(&self, address: Address, is_store: bool) -> Option<(usize, usize)> {
        self.0.get(&(address, is_store)).copied()
    }
}

/// The accesses of both sides.
struct Sides {
    ir: Uses,
    asm: Uses,
}

impl Sides {
    /// The record by which the asm has made the plain access at `index`, if no later one of the IR's confuses that.
    fn done_at(&self, index: usize, event: &Event) -> Option<usize> {
        let EventKind::Plain { address, is_store, is_shared: true, .. } = event.kind else { return None };
        self.ir.of(address, is_store).filter(|(_, last)| *last == index)?;
        self.asm.of(address, is_store).map(|(first, last)| if is_store { last } else { first })
    }

    /// The record at which the asm makes it, if no earlier one does.
    fn begun_at(&self, index: usize, event: &Event) -> Option<usize> {
        let EventKind::Plain { address, is_store, is_shared: true, .. } = event.kind else { return None };
        let is_first =
            [false, true].iter().all(|&stores| self.ir.of(address, stores).is_none_or(|(first, _)| first >= index));
        self.asm.of(address, is_store).filter(|_| is_first).map(|(first, last)| if is_store { first } else { last })
    }
}

impl Matcher<'_> {
    pub fn check_order(&self, events: &[&Event], anchors: &[Anchor]) -> Judged<()> {
        if !self.script.has_atomics {
            return Ok(());
        }
        let sides = LazyCell::new(|| self.sides(events));
        let is_barrier = |event: &&Event| matches!(event.kind, EventKind::Barrier);
        let mut barriers =
            BarrierPlace { total: events.iter().copied().filter(is_barrier).count(), ..Default::default() };
        for (index, event) in events.iter().enumerate() {
            barriers.passed += usize::from(is_barrier(event));
            barriers.is_next = events.get(index + 1).is_some_and(is_barrier);
            let Some(atomicity) = atomicity(event).filter(|it| !it.is_single_threaded()) else { continue };
            let next = anchors.partition_point(|anchor| anchor.event <= index);
            let own = anchors[..next].last().filter(|anchor| anchor.event == index);
            if own.is_none() && !matches!(event.kind, EventKind::Fence(_)) {
                continue;
            }
            let previous = anchors[..next - usize::from(own.is_some())].last().map_or(0, |anchor| anchor.records.end);
            let latest = |anchor: &Anchor| anchor.lookalikes.last().copied().unwrap_or(anchor.records.start);
            let following = anchors.get(next).map_or(self.records.len(), latest);
            let earlier = (0..index).rev().take_while(|&at| releases(event) && !releases(events[at]));
            let later = (index + 1..events.len()).take_while(|&at| acquires(event) && !acquires(events[at]));
            let is_shared = |at: &usize| matches!(events[*at].kind, EventKind::Plain { is_shared: true, .. });
            let (earlier, later) = (earlier.filter(is_shared), later.filter(is_shared));
            let start = earlier.filter_map(|at| Some(sides.done_at(at, events[at])? + 1)).fold(previous, usize::max);
            let end = later.filter_map(|at| sides.begun_at(at, events[at])).fold(following, usize::min);
            let check = |own| self.check_window(event, atomicity, own, start..end, barriers);
            if !own.iter().flat_map(|anchor| &anchor.lookalikes).any(|&other| check(Some(other)).is_ok()) {
                check(own.map(|anchor| anchor.records.start))?;
            }
        }
        Ok(())
    }

    fn sides(&self, events: &[&Event]) -> Sides {
        let (mut ir, mut asm) = (Uses::default(), Uses::default());
        for (index, event) in events.iter().enumerate() {
            match &event.kind {
                EventKind::Plain { address, size, is_store, .. } => ir.add(*address, *size, *is_store, index),
                EventKind::Marked(access) => {
                    let address = access.address.into_iter().map(|it| Address::new(it.space, it.offset & !3));
                    address.flat_map(|word| [(word, false), (word, true)]).for_each(|(word, stores)| {
                        ir.add(word, access.size.max(4), stores, index);
                    });
                }
                _ => {}
            }
        }
        for (at, touch) in self.records.iter().enumerate().filter_map(|(at, record)| Some((at, record.touch()?))) {
            asm.add(touch.address, touch.size.into(), touch.kind.stores(), at);
        }
        Sides { ir, asm }
    }

    /// `window` runs from all that must come before the event to all that must come after, and `own` is its access.
    fn check_window(
        &self,
        event: &Event,
        atomicity: &Atomicity,
        own: Option<usize>,
        window: Range<usize>,
        barriers: BarrierPlace,
    ) -> Judged<()> {
        let what = format!("the {} of line {}", if own.is_some() { "atomic access" } else { "fence" }, event.line);
        let moved = match own {
            Some(own) if window.start > own => Some((window.start - 1, "before")),
            _ if window.end < own.map_or(window.start, |own| own + 1) => Some((window.end, "after")),
            _ => None,
        };
        if let Some((at, side)) = moved {
            let sentence = format!(
                "this access to {} must come {side} {what}, or another thread could see it move",
                Breach::PLACE
            );
            let address = self.records.get(at).and_then(|record| Some(record.touch()?.address));
            return self.breach("an access is moved across an atomic or a fence", sentence, Some(at), address);
        }
        let ordering = |range: Range<usize>| {
            let barriers = self.records[range].iter().filter(|record| matches!(record.deed, Deed::Barrier));
            Vec::from_iter(barriers.map(|record| record.moment.instruction as usize))
        };
        let before = ordering(window.start..own.unwrap_or(window.end));
        let after = ordering(own.map_or(window.end, |own| own + 1)..window.end);
        let access = own.and_then(|own| self.ordered_access(event, own));
        let step = |at: usize| self.records.get(at).map_or(u64::MAX, |record| record.moment.step);
        let steps = window.start.checked_sub(1).map_or(0, |last| step(last) + 1)..step(window.end);
        let unfenced_updates = &if own.is_none() { self.unfenced_updates(window.start) } else { Vec::new() };
        let ordered = Ordered {
            atomicity,
            access,
            before: &before,
            after: &after,
            unfenced_updates,
            item: self.item,
            steps,
            barriers,
        };
        match self.machine.missing_order(&ordered) {
            Some(missing) => {
                let sentence = format!("{what} needs {missing}, or another thread may see accesses in another order");
                let nearest =
                    own.or(Some(window.end).filter(|&end| end < self.records.len())).or(window.start.checked_sub(1));
                self.breach("a barrier is missing", sentence, nearest, None)
            }
            None => Ok(()),
        }
    }

    fn unfenced_updates(&self, end: usize) -> Vec<usize> {
        let unfenced = self.records[..end].iter().rev().take_while(|record| !matches!(record.deed, Deed::Barrier));
        let updates = unfenced.filter(|record| record.touch().is_some_and(|touch| touch.kind == TouchKind::Update));
        updates.map(|record| record.moment.instruction as usize).collect()
    }

    fn ordered_access(&self, event: &Event, own: usize) -> Option<OrderedAccess> {
        let (EventKind::Marked(access), touch) = (&event.kind, self.records[own].touch()?) else { return None };
        let kind = match access.kind {
            AccessKind::Load => TouchKind::Load,
            AccessKind::Store => TouchKind::Store,
            // An update that changes nothing may be a load.
            AccessKind::Update { .. } if !touch.kind.stores() => TouchKind::Load,
            AccessKind::Update { .. } => TouchKind::Update,
            AccessKind::FailedExchange => TouchKind::FailedExchange,
        };
        let mut earlier = self.records[..own].iter().rev().filter_map(|record| Some((record, record.touch()?)));
        let last = earlier.find(|(_, other)| !overlap(other, touch.address, touch.size.into()).is_empty());
        let claim = last.filter(|(_, other)| other.kind == TouchKind::ExclusiveLoad && touch.kind == TouchKind::Update);
        let instruction = self.records[own].moment.instruction as usize;
        let load = claim.map_or(instruction, |(record, _)| record.moment.instruction as usize);
        Some(OrderedAccess { kind, space: touch.address.space, step: self.records[own].moment.step, instruction, load })
    }
}

fn atomicity(event: &Event) -> Option<&Atomicity> {
    match &event.kind {
        EventKind::Fence(atomicity) => Some(atomicity),
        EventKind::Marked(access) if !is_thread_private(access) => access.marking.atomicity.as_ref(),
        _ => None,
    }
}

fn releases(event: &Event) -> bool {
    atomicity(event).is_some_and(|atomicity| match &event.kind {
        EventKind::Marked(access) if matches!(access.kind, AccessKind::Load | AccessKind::FailedExchange) => false,
        _ => atomicity.order.releases(),
    })
}

fn acquires(event: &Event) -> bool {
    atomicity(event).is_some_and(|atomicity| match &event.kind {
        EventKind::Marked(access) if access.kind == AccessKind::Store => false,
        EventKind::Marked(access) if access.kind == AccessKind::FailedExchange => atomicity.failure_order.acquires(),
        _ => atomicity.order.acquires(),
    })
}
