//! Volatile and atomic accesses, in code that is one straight line.
//!
//! The asm does not say which of its accesses are such. One that touches the bytes of the IR's is taken to be the next
//! of those. A load sees memory changed by an unknown, the same on both sides, as a device or another thread may.

use std::collections::VecDeque;

use lanestep_interp::LaneValue;
use lanestep_term::Dynamic;
use rustc_hash::FxHashMap;

use super::Place;

pub(crate) const UNPAIRED: &str = "volatile or atomic accesses could not be paired";

/// What one of the IR's accesses does to one byte.
pub(crate) struct Event {
    /// Its place among the accesses.
    pub number: usize,
    /// It loads and stores in one step.
    pub is_update: bool,
    pub action: Action,
}

pub(crate) enum Action {
    /// The bits that are flipped from outside.
    Load(Dynamic),
    Store(LaneValue),
}

#[derive(Default)]
pub(crate) struct Events {
    waiting: FxHashMap<Place, VecDeque<Event>>,
    /// The number of the last one that the asm has made.
    reached: usize,
    /// Whether there is any, or a fence.
    pub are_present: bool,
}

impl Events {
    pub fn add(&mut self, place: Place, event: Event) {
        self.waiting.entry(place).or_default().push_back(event);
    }

    /// Says that the loads of an access are part of an update.
    pub fn make_update(&mut self, place: Place, number: usize) -> bool {
        let last = self.waiting.get_mut(&place).and_then(VecDeque::back_mut).filter(|last| last.number == number);
        last.map(|load| load.is_update = true).is_some()
    }

    pub fn touch(&self, place: Place) -> bool {
        self.waiting.contains_key(&place)
    }

    /// The next event at a place, if none that should come after it has been made.
    pub fn take(&mut self, place: Place) -> Option<Event> {
        let event = self.waiting.get_mut(&place)?.pop_front().filter(|event| event.number >= self.reached)?;
        self.reached = event.number;
        Some(event)
    }

    pub fn are_all_made(&self) -> bool {
        self.waiting.values().all(VecDeque::is_empty)
    }
}
