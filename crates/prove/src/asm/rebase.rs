//! Finds the IR's name for an address of the asm's.
//!
//! The two sides seldom compute an address in the same way. So an example suggests which of the IR's bases the asm's is
//! a constant away from, and the solver confirms it. From then on the two are one place, and all that is loaded from
//! there is the same term on both sides.

use lanestep_bits::Bits;
use lanestep_term::{Dynamic, Term};
use rustc_hash::FxHashMap;

use crate::logic::{ALWAYS, Flag, settled};
use crate::memory::Place;
use crate::question::{Question, Reply, Sample};

/// The most guesses that are put to the solver for one base.
const MOST_GUESSES: usize = 4;
const MOST_SAMPLES: usize = 8;

#[derive(Default)]
pub(super) struct Rebaser {
    /// Where a base is, by the condition under which that was asked.
    known: FxHashMap<(Place, Term), Place>,
    samples: Vec<Sample>,
}

impl Rebaser {
    /// The same place from one of `bases`, if it is so wherever `when` holds.
    pub fn rebase(&mut self, when: Flag, place: Place, bases: &[Option<Term>], question: &mut Question) -> Place {
        if place.base.is_none() || bases.contains(&place.base) || bases.is_empty() {
            return place;
        }
        let base = Place { offset: 0, ..place };
        let mut under = |when: Flag| {
            if !self.known.contains_key(&(base, when.term())) {
                let found = self.find(when, base, bases, question).unwrap_or(base);
                self.known.insert((base, when.term()), found);
            }
            self.known[&(base, when.term())]
        };
        let found = under(ALWAYS);
        if found == base && settled(when).is_none() { under(when) } else { found }.plus(place.offset)
    }

    fn find(&mut self, when: Flag, base: Place, bases: &[Option<Term>], question: &mut Question) -> Option<Place> {
        if !self.samples.iter_mut().any(|sample| sample.holds(when)) {
            self.keep(question.ask_aside(when))?;
        }
        let mut untried = Vec::from_iter(bases.iter().map(|&other| Place { base: other, ..base }));
        for _ in 0..MOST_GUESSES {
            let distances = untried.iter().enumerate().filter_map(|(at, other)| {
                Some((at, self.steady_value(when, &(base.base_value() - other.base_value()))?))
            });
            let (at, distance) = distances.min_by_key(|(_, distance)| distance.to_i64().unsigned_abs())?;
            let guess = untried.remove(at).plus(distance.to_u64());
            match question.ask_aside(when & !base.address().eq(&guess.address())) {
                Reply::Never => return Some(guess),
                reply => self.keep(reply)?,
            }
        }
        None
    }

    /// What a value is on every sample on which the condition holds, if that is one number.
    fn steady_value(&mut self, when: Flag, value: &Dynamic) -> Option<Bits> {
        let mut values = self.samples.iter_mut().filter_map(|sample| sample.holds(when).then(|| sample.of(value)));
        let first = values.next()?;
        values.all(|other| other == first).then_some(first)
    }

    fn keep(&mut self, reply: Reply) -> Option<()> {
        let Reply::On(sample) = reply else { return None };
        self.samples.truncate(MOST_SAMPLES - 1);
        self.samples.push(sample);
        Some(())
    }
}
