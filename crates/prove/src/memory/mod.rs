//! Memory on unknown addresses. A side keeps a list of its stores, and a load chooses among those that may meet it.

mod events;
mod footprint;
mod initial;
mod overlap;
mod place;

use lanestep_bits::Bits;
use lanestep_interp::LaneValue;
use lanestep_target::{Platform, Space};
use lanestep_term::{Dynamic, NoTerm, Term, give_up};
use rustc_hash::FxHashMap;

pub(crate) use self::events::{Action, Event, Events, UNPAIRED};
pub(crate) use self::footprint::{Footprint, Span, Spans};
pub(crate) use self::initial::{Initial, READ_ONLY};
pub(crate) use self::place::{Place, Region, Sum};
use crate::logic::{ALWAYS, Flag, NEVER, settled, wherever};
use crate::question::{Question, Reply, Sample};
use crate::unknowns::Kinds;

/// The most bytes that one side may store. A load looks at them all.
const MOST_STORED: usize = 1 << 13;
/// How often a question is asked again with more truths about memory.
const REFINEMENTS: u32 = 8;
/// The most values that the distance between two parts of a frame is listed for, as when the stack is realigned.
const MOST_DISTANCES: usize = 16;

/// What both sides share.
pub(crate) struct World {
    pub question: Question,
    pub initial: Initial,
    pub footprint: Footprint,
    pub events: Events,
    distances: FxHashMap<Term, Option<Vec<u64>>>,
}

enum Change {
    /// `is_foreseen` if the IR plainly stores there too, so that its promises about that pointer hold.
    Store { byte: LaneValue, is_foreseen: bool },
    /// The stack below the place has been freed.
    Free,
}

/// One side's changes to memory, in order.
#[derive(Default)]
pub(crate) struct Log(Vec<(Flag, Place, Change)>);

impl Log {
    pub fn store(&mut self, when: Flag, place: Place, byte: LaneValue, is_foreseen: bool) {
        self.add(when, place, Change::Store { byte, is_foreseen });
    }

    pub fn free_below(&mut self, when: Flag, floor: Place) {
        self.add(when, floor, Change::Free);
    }

    fn add(&mut self, when: Flag, place: Place, change: Change) {
        if self.0.len() < MOST_STORED {
            self.0.push((when, place, change))
        } else {
            give_up("it stores too many bytes")
        }
    }

    /// The places outside the frame that it stores to, in order.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.0.iter().map(|(_, place, _)| *place).filter(|place| matches!(place.region, Region::Outside(_)))
    }
}

/// The width of an address in a space.
pub(crate) fn address_bits(platform: &Platform, space: Space) -> u32 {
    if space == Space::Global { platform.pointer_bits } else { 32 }
}

impl World {
    pub fn new(question: Question, initial: Initial) -> Self {
        let (footprint, events, distances) = Default::default();
        Self { question, initial, footprint, events, distances }
    }

    /// The byte at a place, wherever `premise` holds.
    pub fn load(&mut self, log: &Log, premise: Flag, place: Place) -> LaneValue {
        if let Err(NoTerm(why)) = self.question.check_size() {
            give_up(why);
            return Bits::zero(8).into();
        }
        let is_in = |spans: &Spans| settled(spans.plainly_have(premise, place)) == Some(true);
        let is_unchanging = log.0.is_empty() || self.initial.is_constant(place) || is_in(&self.footprint.invariant);
        let is_accessed = !is_unchanging && is_in(&self.footprint.accessed);
        let (mut newer, mut oldest) = (Vec::new(), None);
        for (when, at, change) in log.0.iter().rev().filter(|(_, at, _)| at.region == place.region && !is_unchanging) {
            let meets = match change {
                Change::Store { .. } if at.base == place.base && at.offset != place.offset => continue,
                Change::Store { is_foreseen: true, .. } if is_accessed && self.footprint.are_apart(place, *at) => {
                    continue;
                }
                Change::Store { .. } => self.are_equal(place, *at),
                Change::Free => place.address().lt(&at.address(), true),
            };
            let meets = meets & wherever(premise, *when);
            if settled(meets) == Some(false) {
                continue;
            }
            let byte = match change {
                Change::Store { byte, .. } => byte.clone(),
                Change::Free => self.question.unknowns.make("freed", 8, Kinds::PER_LANE).into(),
            };
            if settled(meets) == Some(true) {
                oldest = Some(byte);
                break;
            }
            newer.push((meets, byte));
        }
        let oldest = oldest.unwrap_or_else(|| self.initial.byte(place, &mut self.question.unknowns).into());
        newer.iter().rfold(oldest, |older, (meets, byte)| LaneValue::select(*meets, byte, &older))
    }

    /// As an equation on the distance between the bases, which many pairs of bytes share.
    fn are_equal(&mut self, one: Place, other: Place) -> Flag {
        if let Some(distance) = one.past(other) {
            return (distance == 0).into();
        }
        let (first, second) = if one.base > other.base { (one, other) } else { (other, one) };
        let distance = first.base_value() - second.base_value();
        let wanted = Bits::from_u64(one.width, second.offset.wrapping_sub(first.offset));
        if matches!(one.region, Region::Own(_)) {
            if !self.distances.contains_key(&distance.term()) {
                let values = self.values_of(ALWAYS, &distance, MOST_DISTANCES);
                self.distances.insert(distance.term(), values);
            }
            if self.distances[&distance.term()].as_ref().is_some_and(|values| !values.contains(&wanted.to_u64())) {
                return NEVER;
            }
        }
        distance.eq(&wanted.into())
    }

    /// All that a value can be wherever `premise` holds, if that is few.
    pub fn values_of(&mut self, mut premise: Flag, value: &Dynamic, most: usize) -> Option<Vec<u64>> {
        let mut values = Vec::new();
        while values.len() <= most {
            let bits = match self.with_true_memory(|question| question.ask_aside(premise)) {
                Reply::Never => return Some(values),
                Reply::On(mut sample) => sample.of(value),
                Reply::Unknown => break,
            };
            values.push(bits.to_u64());
            premise = premise & !value.eq(&bits.into());
        }
        None
    }

    /// Asks until the example, if there is one, has one value for each byte of memory.
    pub fn with_true_memory(&mut self, ask: impl Fn(&mut Question) -> Reply) -> Reply {
        for _ in 0..REFINEMENTS {
            let mut sample: Sample = match ask(&mut self.question) {
                Reply::On(sample) => sample,
                reply => return reply,
            };
            let truths = self.initial.broken_by(&mut sample);
            if truths.is_empty() {
                return Reply::On(sample);
            }
            truths.into_iter().for_each(|truth| self.question.grant(truth));
        }
        Reply::Unknown
    }
}
