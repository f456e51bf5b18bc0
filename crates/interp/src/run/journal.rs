//! Lists a run's volatile and atomic accesses and its fences, among its other accesses and its calls.

use std::sync::Arc;

use lanestep_target::{Address, Scalar, Space};
use rustc_hash::FxHashMap;

use super::memory::Place;
use super::{Context, World};
use crate::{AccessKind, Event, EventKind, Limits, MarkedAccess, Marking, Stop, Unaddressed};

#[derive(Default)]
pub(super) struct Journal {
    pub events: Vec<Event>,
    /// Whether the running instruction is volatile or atomic.
    is_marked: bool,
    /// What has happened to each byte. Kept only while the outside may change bytes between two loads.
    bytes: FxHashMap<Address, Polling>,
    supplied: u64,
    /// How many events there were at the last call.
    pub last_call: usize,
    pub unaddressed: Vec<Unaddressed>,
    /// By line, what a load with no address gets each time; and by line and work-item, how often it has run.
    loaded: FxHashMap<u32, Vec<Vec<u8>>>,
    loads: FxHashMap<(u32, u32), usize>,
}

/// A value can change between two loads only if the asm must make exactly those loads.
#[derive(Clone, Copy)]
enum Polling {
    /// Only marked loads have touched the byte since any volatile store. `last` is the latest one's event.
    Polled {
        last: usize,
        has_changed: bool,
    },
    Disturbed,
}

impl Context<'_, '_> {
    pub fn note_event(&mut self, kind: EventKind) {
        if self.world.program.notes.keeps_journal && !self.is_helper() {
            self.world.is_individual = true;
            self.world.journal.events.push(Event { item: self.item, line: self.line, kind });
        }
    }

    /// The work-item and the line are filled in.
    pub fn keeps_undefined_stores(&self) -> bool {
        self.world.host.keeps_undefined_stores()
    }

    pub fn note_unaddressed(&mut self, access: Unaddressed) {
        let (item, line) = (self.item(), self.line);
        if !self.is_helper() {
            self.world.journal.unaddressed.push(Unaddressed { item, line, ..access });
        }
    }

    /// `count` bytes of values of a type. The address is uniform, so each time round every work-item gets the same.
    pub fn unaddressed_bytes(&mut self, scalar: Scalar, count: usize) -> Vec<u8> {
        let loads = self.world.journal.loads.entry((self.line, self.item)).or_default();
        let time = std::mem::replace(loads, *loads + 1);
        if let Some(bytes) = self.world.journal.loaded.get(&self.line).and_then(|all| all.get(time)) {
            return bytes.clone();
        }
        let (mut next, mut bytes) = (Address::new(Space::Supplied(0), self.world.journal.supplied), Vec::new());
        while bytes.len() < count {
            bytes.extend(self.world.supplied(&mut next, scalar, Limits::NONE));
        }
        bytes.truncate(count);
        self.world.journal.supplied = next.offset;
        self.world.journal.loaded.entry(self.line).or_default().push(bytes.clone());
        bytes
    }

    #[inline]
    pub(super) fn note_plain(&mut self, place: Place, size: u64, is_store: bool) -> Result<(), Stop> {
        if !self.world.program.notes.keeps_journal || self.world.journal.is_marked {
            return Ok(());
        }
        let Some(address) = place.address() else { return Ok(()) };
        self.disturb(address, size)?;
        if let Some(Event { item, line, kind }) = self.world.journal.events.last_mut()
            && let EventKind::Plain { address: start, size: so_far, is_store: stored, .. } = kind
            && (*item, *line, start.plus(*so_far), *stored) == (self.item, self.line, address, is_store)
        {
            *so_far += size;
            return Ok(());
        }
        let is_private =
            place.owner.is_some_and(|owner| owner.is_private) || matches!(address.space, Space::Private(_));
        self.note_event(EventKind::Plain { address, size, is_store, is_shared: !is_private && !place.is_invariant });
        Ok(())
    }

    fn can_be_polled(&self) -> bool {
        self.world.is_alone && self.world.host.is_hostile() && !self.world.program.has_helpers
    }

    fn disturb(&mut self, address: Address, size: u64) -> Result<(), Stop> {
        for at in (0..size).take(if self.can_be_polled() { usize::MAX } else { 0 }) {
            let before = self.world.journal.bytes.insert(address.plus(at), Polling::Disturbed);
            if matches!(before, Some(Polling::Polled { has_changed: true, .. })) {
                return Err(Stop::ambiguous("an access to bytes that something else is changing"));
            }
        }
        Ok(())
    }

    fn restart_polling(&mut self, address: Address, size: u64) {
        for byte in (0..size).map(|at| address.plus(at)) {
            if matches!(self.world.journal.bytes.get(&byte), Some(Polling::Polled { .. })) {
                self.world.journal.bytes.remove(&byte);
            }
        }
    }

    /// Lets a device or another thread change a scalar that a marked load is about to read again.
    pub fn poll(&mut self, place: Place, scalar: Scalar, limits: &Limits) -> Result<(), Stop> {
        let Some(address) = place.address().filter(|_| self.can_be_polled() && !place.is_invariant) else {
            return Ok(());
        };
        let size = u64::from(scalar.bits().div_ceil(8));
        let journal = &self.world.journal;
        let states: Vec<_> = (0..size).map(|at| journal.bytes.get(&address.plus(at)).copied()).collect();
        let is_same_load = |event: &Event| match &event.kind {
            EventKind::Marked(load) => (load.address, load.size) == (Some(address), size),
            _ => false,
        };
        let earlier = match states[0] {
            None if states.iter().all(Option::is_none) => None,
            Some(Polling::Polled { last, .. })
                if is_same_load(&journal.events[last])
                    && states.iter().all(|state| matches!(state, Some(Polling::Polled { .. }))) =>
            {
                Some(last)
            }
            _ => return self.disturb(address, size),
        };
        let now = Polling::Polled { last: journal.events.len(), has_changed: earlier.is_some() };
        self.world.journal.bytes.extend((0..size).map(|at| (address.plus(at), now)));
        // What a callee has overwritten since is new already, and what it has only read must not change before it.
        let World { memory, journal, .. } = &*self.world;
        let is_known = memory.count_missing(place, size as usize) == 0;
        if let Some(earlier) = earlier.filter(|&earlier| is_known && journal.last_call <= earlier) {
            let mut next = Address::new(Space::Supplied(0), self.world.journal.supplied);
            let bytes = self.world.supplied(&mut next, scalar, limits);
            self.world.journal.supplied = next.offset;
            self.world.memory.supply(place, &bytes)?;
            if let EventKind::Marked(load) = &mut self.world.journal.events[earlier].kind {
                load.replaced_by = Some(bytes);
            }
        }
        Ok(())
    }

    /// Runs a volatile or atomic access, which says what it turned out to be.
    pub fn run_marked(
        &mut self,
        (place, size): (Place, u64),
        marking: &Arc<Marking>,
        is_polled: bool,
        access: impl FnOnce(&mut Self) -> Result<AccessKind, Stop>,
    ) -> Result<(), Stop> {
        if place.is_out_of_range {
            return access(self).map(|_| ());
        }
        self.world.journal.is_marked = true;
        let mut kind = access(self)?;
        self.world.journal.is_marked = false;
        match place.address().filter(|_| !is_polled) {
            // An atomic store may be a loop that loads.
            Some(address) if kind == AccessKind::Store && marking.atomicity.is_none() => {
                self.restart_polling(address, size)
            }
            Some(address) => self.disturb(address, size)?,
            None => {}
        }
        let value = self.world.memory.peek(place, size as usize)?;
        if let (AccessKind::Update { changes }, [old]) = (&mut kind, &self.result[..]) {
            *changes = old.bits() != value.bits();
        }
        let (marking, address) = (Arc::clone(marking), place.address());
        self.note_event(EventKind::Marked(MarkedAccess { marking, kind, address, size, value, replaced_by: None }));
        Ok(())
    }
}
