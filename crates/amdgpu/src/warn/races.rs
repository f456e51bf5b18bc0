//! Finds LDS races between the waves of a workgroup.
//!
//! Each wave numbers its LDS operations. When all waves have reached a barrier, the operations that each had waited
//! for before it are *published*. Two waves race if they touch the same byte, one of them changes it, the two are not
//! both atomic, and the earlier operation is not yet published.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::memory::{LocalAccess, Touch};
use crate::program::Code;

#[derive(Clone, Copy)]
struct Record {
    wave: u8,
    /// Which bytes of the word it touched.
    bytes: u8,
    touch: Touch,
    number: u32,
    instruction: u32,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    published: u32,
    /// The barrier that the wave last signalled, and how many of its operations were done by then.
    barrier: u32,
    done_at_barrier: u32,
}

#[derive(Clone)]
pub(crate) struct Races {
    waves: Vec<Progress>,
    /// The unpublished accesses to each word.
    words: Rc<FxHashMap<u32, SmallVec<[Record; 2]>>>,
}

pub(crate) struct Race {
    offset: u32,
    earlier: Record,
}

impl Race {
    pub fn message(&self, code: &Code) -> String {
        let Race { offset, earlier } = self;
        let verb = if earlier.touch == Touch::Load { "read" } else { "wrote" };
        let (wave, access) = (earlier.wave, code.quote(earlier.instruction as usize));
        format!(
            "LDS race: wave {wave} of this workgroup {verb} offset {offset:#x} with {access}, and no wait and barrier have followed"
        )
    }
}

impl Races {
    pub fn new(waves: usize) -> Races {
        Races { waves: vec![Progress::default(); waves], words: Rc::default() }
    }

    pub fn footprint(&self) -> usize {
        self.words.capacity() * size_of::<(u32, SmallVec<[Record; 2]>)>()
    }

    pub fn signal(&mut self, wave: usize, barrier: u32, done: u32) {
        self.waves[wave] = Progress { barrier, done_at_barrier: done, ..self.waves[wave] };
    }

    /// A wave that has ended has finished everything, and counts as having reached the next barrier.
    pub fn end(&mut self, wave: usize) {
        self.signal(wave, self.waves[wave].barrier + 1, u32::MAX);
    }

    /// Every wave that has not ended has signalled this many barriers.
    pub fn pass_barriers(&mut self, count: u32) {
        for wave in self.waves.iter_mut().filter(|wave| wave.barrier <= count) {
            wave.published = wave.done_at_barrier;
        }
    }

    /// Records part of operation `number` of a wave.
    pub fn access(&mut self, wave: usize, number: u32, instruction: usize, access: LocalAccess) -> Option<Race> {
        if self.waves.len() == 1 {
            return None;
        }
        let mut race = None;
        let touched = ((1_u32 << access.bytes) - 1) << (access.offset % 4);
        for word in 0..(access.offset % 4 + u32::from(access.bytes)).div_ceil(4) {
            let bytes = (touched >> (4 * word)) as u8 & 15;
            let new = Record { wave: wave as u8, bytes, touch: access.touch, number, instruction: instruction as u32 };
            let records = Rc::make_mut(&mut self.words).entry(access.offset / 4 + word).or_default();
            let is_replaced = |old: &Record| (old.wave, old.bytes, old.touch) == (new.wave, bytes, new.touch);
            records.retain(|old| old.number > self.waves[usize::from(old.wave)].published && !is_replaced(old));
            let earlier = records
                .iter()
                .find(|old| old.wave != new.wave && old.bytes & bytes != 0 && conflict(old.touch, new.touch));
            race = race.or(earlier.map(|&earlier| Race { offset: access.offset, earlier }));
            records.push(new);
        }
        race
    }
}

fn conflict(earlier: Touch, later: Touch) -> bool {
    !matches!(
        (earlier, later),
        (Touch::Load | Touch::Store { .. }, Touch::Store { changes: false })
            | (Touch::Load, Touch::Load)
            | (Touch::Atomic, Touch::Atomic)
    )
}
