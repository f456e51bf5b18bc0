//! Which bytes outside its frame the asm may load and store.

use std::ops::Range;

use lanestep_interp::{Ending, Store};
use lanestep_machine::{Memory, Moment, Touch, TouchKind};
use lanestep_target::{Address, Space, Spans, address};

use super::Referee;
use super::{Breach, Difference};

/// Past this many, stores are not kept for the next callee to see.
const MOST_UNSEEN: usize = 1 << 16;

impl Referee {
    pub(super) fn judge_access(&mut self, moment: Moment, touch: &Touch, memory: &Memory) -> Option<Difference> {
        let (script, Touch { address, size, kind, .. }) = (&*self.script, *touch);
        if !kind.stores() {
            let sentence = "this loads {place}, and nothing in the IR shows that those bytes are there on this input";
            let hole = self.first_hole(address, size.into(), memory)?;
            return Some(Breach::new("a load of bytes that may not be there", sentence, moment).at(hole).into());
        }
        // An atomic may rewrite the rest of its word, and an atomic load may be an exchange.
        if kind == TouchKind::Update && script.atomic.room_at(address) >= size.into() {
            return None;
        }
        if let Some(stray) = script.expected.footprint.written.first_outside(address, size.into()) {
            let sentence = "this stores to {place}, which is constant and may be in read-only memory";
            return Some(match script.constants.contains(stray) {
                true => Breach::new("a store to constant memory", sentence, moment).at(stray).into(),
                false => Difference::StrayStore { address: stray, moment },
            });
        }
        // A volatile store has its place among the events.
        let is_plain = || !script.volatile.overlaps(address, size.into());
        if !script.calls.is_empty() && script.is_alone && self.unseen.len() < MOST_UNSEEN && is_plain() {
            self.unseen.push((address, size, moment));
        }
        None
    }

    /// The first byte of a load that could fault. What the start state or a launch has set is there too.
    fn first_hole(&self, address: Address, size: u64, memory: &Memory) -> Option<Address> {
        // A load through `undef` may land anywhere, and among the asm's own addresses it is not diverted.
        let has_junk_addresses = !self.script.expected.unaddressed.is_empty();
        let is_there = |byte: Address| {
            self.script.expected.footprint.readable.contains(byte)
                || self.script.globals.contains(byte)
                || is_always_there(byte, &self.script.stack)
                || !memory.is_junk(byte)
                || address::in_map(byte.offset) < address::GLOBALS && (has_junk_addresses || memory.is_near_data(byte))
        };
        let last = address.plus(size - 1);
        if address.space != Space::Global || is_there(address) && is_there(last) {
            return None;
        }
        // An access that is aligned to its size lies within one page.
        let bytes = || (0..size).map(|at| address.plus(at));
        let is_within_page = size.is_power_of_two() && address.offset.is_multiple_of(size) && bytes().any(is_there);
        bytes().find(|&byte| !is_within_page && !is_there(byte))
    }

    /// A store that the asm made after the last callee that could see it, and the IR before.
    pub(super) fn late_store(&self) -> Option<Difference> {
        let expected = &self.script.expected;
        if self.unseen.is_empty() || expected.ending == Ending::Call {
            return None;
        }
        let stored: Spans = spans(&expected.stores).chain(expected.footprint.dead.iter()).collect();
        let (late, moment) = self
            .unseen
            .iter()
            .find_map(|&(at, size, moment)| Some((stored.first_outside(at, size.into())?, moment)))?;
        let sentence = "this stores to {place} after a call that may have changed it, and the IR does not";
        Some(Breach::new("a store on the wrong side of a call", sentence, moment).at(late).into())
    }

    /// Does what a device or another thread did between two of the IR's loads.
    pub(super) fn change_polled(&mut self, touch: &Touch, memory: &mut Memory) {
        let end = touch.address.plus(touch.size.into());
        for (&address, (size, changes)) in self.script.polled.iter().filter(|_| touch.kind != TouchKind::Store) {
            let (from, to) = (address.max(touch.address), address.plus(*size).min(end));
            if from.space != to.space || from >= to {
                continue;
            }
            let loaded = self.polled.entry(address).or_default();
            *loaded += to.offset - from.offset;
            if loaded.is_multiple_of(*size)
                && let Some(Some(bytes)) = changes.get((*loaded / size) as usize - 1)
            {
                memory.initialise(address, bytes);
            }
        }
    }
}

pub(super) fn spans(stores: &[Store]) -> impl Iterator<Item = (Address, u64)> + '_ {
    stores.iter().map(|store| (store.address, store.size() as u64))
}

/// The callers' stack, and what a launch sets up. A null pointer faults by itself.
pub(super) fn is_always_there(byte: Address, stack: &Range<u64>) -> bool {
    byte.offset < address::NULL_GUARD
        || stack.contains(&byte.offset)
        || (address::DISPATCH_PACKET..address::KERNEL_ARGUMENTS + (1 << 16)).contains(&byte.offset)
}
