//! Finds races between the waves of a workgroup, in LDS and in global memory.
//!
//! Each wave numbers its memory operations. When all waves have reached a barrier, those that came before it are
//! *published*; an LDS operation only if the wave had waited for it. Two waves race if they touch the same byte, one of
//! them changes it, the two are not both atomic, and the earlier operation is not yet published.

use std::rc::Rc;

use lanestep_target::{Address, Space};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::fills::Fills;
use crate::program::Code;

/// One wave's memory instruction.
#[derive(Clone, Copy)]
pub(crate) struct Operation {
    /// The wave's number in its workgroup.
    pub wave: u8,
    pub number: u32,
    pub instruction: u32,
    pub is_write: bool,
    /// It is an atomic instruction, or may stand for an atomic access.
    pub is_atomic: bool,
}

#[derive(Clone, Copy)]
struct Record {
    operation: Operation,
    /// Which bytes of the word it touched, and which it changed.
    touched: u8,
    changed: u8,
}

/// How far a wave had got at some point.
#[derive(Clone, Copy, Default)]
struct Mark {
    issued: u32,
    local_done: u32,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    published: Mark,
    /// The barrier that the wave last signalled, and how far it was then.
    barrier: u32,
    at_barrier: Mark,
}

#[derive(Clone)]
pub(crate) struct Races {
    waves: Vec<Progress>,
    /// The unpublished accesses to each word.
    words: Rc<FxHashMap<Address, SmallVec<[Record; 2]>>>,
    pub fills: Fills,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Severity {
    NoBarrier,
    /// There is a barrier, but the earlier wave did not wait for LDS before it.
    NoWait,
}

pub(crate) struct Race {
    pub severity: Severity,
    address: Address,
    earlier: Operation,
}

impl Race {
    pub fn message(&self, later: usize, code: &Code) -> String {
        let Race { address: Address { space, offset }, earlier, severity } = self;
        let (memory, place) = if *space == Space::Global { ("global", "address") } else { ("LDS", "offset") };
        let verb = if earlier.is_write { "wrote" } else { "read" };
        let (wave, access, later) = (earlier.wave, code.quote(earlier.instruction as usize), code.quote(later));
        let lack = match severity {
            Severity::NoBarrier => format!("no barrier lies between that and {later}"),
            Severity::NoWait => format!("did not wait for that before the barrier that {later} relies on"),
        };
        format!("{memory} race: wave {wave} of this workgroup {verb} {place} {offset:#x} with {access}, and {lack}")
    }
}

impl Races {
    pub const RULE: &str = "race between waves";

    pub fn new(waves: usize) -> Races {
        Races { waves: vec![Progress::default(); waves], words: Rc::default(), fills: Fills::default() }
    }

    pub fn footprint(&self) -> usize {
        self.words.capacity() * size_of::<(Address, SmallVec<[Record; 2]>)>()
    }

    pub fn signal(&mut self, wave: usize, barrier: u32, issued: u32, local_done: u32) {
        self.waves[wave] = Progress { barrier, at_barrier: Mark { issued, local_done }, ..self.waves[wave] };
    }

    /// A wave that has ended has finished everything, and counts as having reached the next barrier.
    pub fn end(&mut self, wave: usize) {
        self.fills.retire(wave, u32::MAX);
        self.signal(wave, self.waves[wave].barrier + 1, u32::MAX, u32::MAX);
    }

    /// Whether a wave that has not ended has signalled more than this many barriers.
    pub fn has_signal_beyond(&self, count: u32) -> bool {
        self.waves.iter().any(|wave| wave.barrier > count && wave.at_barrier.issued != u32::MAX)
    }

    /// A wave has signalled a named barrier. Which others wait for that is not followed, so it counts for them all.
    pub fn publish(&mut self, wave: usize, issued: u32, local_done: u32) {
        let wave = &mut self.waves[wave];
        (wave.published, wave.at_barrier) = (Mark { issued, local_done }, Mark { issued, local_done });
    }

    /// Every wave that has not ended has signalled this many barriers.
    pub fn pass_barriers(&mut self, count: u32) {
        for wave in self.waves.iter_mut().filter(|wave| wave.barrier <= count) {
            wave.published = wave.at_barrier;
        }
    }

    /// Records one lane's access to `length` bytes. `changed` has a bit for each that now holds another value.
    pub fn access(&mut self, operation: Operation, address: Address, length: u8, changed: u64) -> Option<Race> {
        let skip = address.offset % 4;
        let (touched, changed) = (((1_u128 << length) - 1) << skip, u128::from(changed) << skip);
        let mut race: Option<Race> = None;
        for word in 0..(skip + u64::from(length)).div_ceil(4) {
            let [touched, changed] = [touched, changed].map(|bytes| (bytes >> (4 * word)) as u8 & 15);
            let key = Address::new(address.space, address.offset - skip).plus(4 * word);
            let earlier = self.record(key, Record { operation, touched, changed });
            race = race.or(earlier.map(|(earlier, severity)| Race { severity, address, earlier }));
        }
        race
    }

    fn record(&mut self, word: Address, mut new: Record) -> Option<(Operation, Severity)> {
        let waves = &self.waves;
        let published = |old: &Record| waves[usize::from(old.operation.wave)].published;
        let records = Rc::make_mut(&mut self.words).entry(word).or_default();
        records.retain(|old| {
            let Mark { issued, local_done } = published(old);
            old.operation.number > if word.space == Space::Global { issued } else { local_done }
        });
        let is_own = |old: &&Record| old.operation.wave == new.operation.wave;
        // A wave that reads back its own store gets the same from any other store that did not race with that.
        let own_stores = records.iter().filter(is_own).filter(|old| old.operation.is_write && !old.operation.is_atomic);
        let exposed = own_stores.fold(new.touched, |bytes, old| bytes & !old.touched);
        let conflicts = |old: &&Record| {
            let overwritten = if new.operation.is_write && !new.operation.is_atomic { 0 } else { exposed };
            let is_atomic = old.operation.is_atomic && new.operation.is_atomic;
            !is_own(old) && !is_atomic && new.changed & old.touched | old.changed & overwritten != 0
        };
        let earlier = records.iter().filter(conflicts).map(|old| {
            let has_barrier = old.operation.number <= published(old).issued;
            (old.operation, if has_barrier { Severity::NoWait } else { Severity::NoBarrier })
        });
        let earlier = earlier.min_by_key(|(_, severity)| *severity == Severity::NoWait);
        let kind = |it: &Record| (it.operation.wave, it.touched, it.operation.is_write, it.operation.is_atomic);
        match records.iter_mut().find(|old| kind(old) == kind(&new)) {
            Some(old) => {
                new.changed |= if old.operation.number > published(old).issued { old.changed } else { 0 };
                *old = new;
            }
            None => records.push(new),
        }
        earlier
    }
}
