//! Acts as another thread that stores just after the asm's plain load of bytes that the IR only updates atomically.
//!
//! That load gets a value which has gone by the time of the update. A loop of compare-and-swaps takes it for a guess,
//! and goes round again. Asm that computes the new value from it has lost the other thread's update.

use lanestep_interp::{AccessKind, EventKind, MarkedAccess};
use lanestep_machine::{Attempt, Moment};
use lanestep_target::{Address, Spans};

use super::script::{Script, is_thread_private};
use super::{Breach, Difference, Place};

/// Makes an ordinary number of any type.
const STALE_BYTE: u8 = 0x3c;

#[derive(Clone, Default)]
pub(super) struct Contention {
    contended: Spans,
    /// The loads that got a stale value.
    stale: Vec<(Address, Moment)>,
}

impl Contention {
    pub fn new(script: &Script) -> Self {
        let (mut updated, mut others) = (Vec::new(), Vec::new());
        for event in script.expected.journal.iter().filter(|_| script.is_alone) {
            match &event.kind {
                EventKind::Marked(access @ MarkedAccess { address: Some(address), size, .. }) => {
                    if is_contended(access) { &mut updated } else { &mut others }.push((*address, *size));
                }
                EventKind::Plain { address, size, .. } => others.push((*address, *size)),
                _ => {}
            }
        }
        let others = Spans::from_iter(others);
        let contended = updated.into_iter().filter(|&(address, size)| !others.overlaps(address, size)).collect();
        Self { contended, stale: Vec::new() }
    }

    pub fn is_possible(&self) -> bool {
        self.contended.iter().next().is_some()
    }

    /// Only a few, and only the first load of each place, since a loop may load again on every turn.
    pub fn stale_load(&mut self, attempt: &Attempt) -> Option<Vec<u8>> {
        const MOST_STALE: usize = 16;
        let (address, size) = (attempt.address.filter(|_| attempt.stored.is_none())?, attempt.size as u64);
        let is_first = self.stale.len() < MOST_STALE && self.stale.iter().all(|(earlier, ..)| *earlier != address);
        (is_first && self.contended.first_outside(address, size).is_none()).then(|| {
            self.stale.push((address, attempt.moment));
            vec![STALE_BYTE; attempt.size]
        })
    }

    pub fn has_happened(&self) -> bool {
        !self.stale.is_empty()
    }

    /// The cause of an update's wrong value, if a stale load of those bytes came before it.
    pub fn blame(&self, difference: &Difference) -> Option<Difference> {
        let Difference::Value { place: Place::Marked { address, .. }, .. } = *difference else { return None };
        let &(.., moment) = self.stale.iter().find(|(loaded, ..)| *loaded == address)?;
        let sentence =
            "another thread stores to {place} just after this load, and the atomic update uses the old value";
        Some(Breach::new("an atomic access is not indivisible", sentence, moment).at(address).into())
    }
}

/// An update that changes nothing may be a load, and so may a `cmpxchg` that fails.
fn is_contended(access: &MarkedAccess) -> bool {
    let is_shared = access.marking.atomicity.as_ref().is_some_and(|it| !it.is_single_threaded());
    is_shared
        && !is_thread_private(access)
        && access.marking.is_unconditional_update
        && access.kind == AccessKind::Update { changes: true }
}
