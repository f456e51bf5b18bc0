//! The bytes outside the frame that the IR touches, and what that says about them.

use lanestep_bits::Bits;
use lanestep_target::Space;
use lanestep_term::{Dynamic, Term};
use rustc_hash::FxHashMap;

use super::{Place, Region};
use crate::logic::{ALWAYS, Flag, NEVER, all, any, settled, wherever};

/// No page is smaller, so bytes that lie closer than this to one another cannot have a hole between them.
const PAGE: u64 = 4096;

/// Bytes from a place on, under a condition.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub when: Flag,
    pub start: Place,
    pub size: u64,
}

impl Span {
    fn plainly_has(&self, place: Place) -> bool {
        place.past(self.start).is_some_and(|distance| distance < self.size)
    }

    /// Grows to take in another span from the same base, and the bytes between them.
    pub fn cover(&mut self, other: &Self) {
        let end = |span: &Self| span.start.signed_offset().saturating_add_unsigned(span.size);
        let start = std::cmp::min_by_key(self.start, other.start, |start| start.signed_offset());
        (self.start, self.size) = (start, end(self).max(end(other)).abs_diff(start.signed_offset()));
    }

    pub fn has(&self, place: Place) -> Flag {
        if place.region != self.start.region || place.base == self.start.base {
            return self.when & self.plainly_has(place);
        }
        let size = Dynamic::from(Bits::from_u64(place.width, self.size));
        self.when & (place.address() - self.start.address()).lt(&size, false)
    }
}

#[derive(Default)]
pub(crate) struct Spans(Vec<Span>);

impl Spans {
    pub fn add(&mut self, span: Span) {
        match self.0.last_mut() {
            Some(last) if span.start.past(last.start) == Some(last.size) && last.when.term() == span.when.term() => {
                last.size += span.size;
            }
            _ => self.0.push(span),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Span> {
        self.0.iter()
    }

    /// When a span with the place's own base has it, wherever `premise` holds.
    pub fn plainly_have(&self, premise: Flag, place: Place) -> Flag {
        any(self.0.iter().filter(|span| span.plainly_has(place)).map(|span| wherever(premise, span.when)))
    }

    pub fn have(&self, premise: Flag, place: Place) -> Flag {
        let plainly = self.plainly_have(premise, place);
        if settled(plainly) == Some(true) {
            return ALWAYS;
        }
        plainly | any(self.0.iter().filter(|span| span.start.base != place.base).map(|span| span.has(place)))
    }
}

#[derive(Default)]
pub(crate) struct Footprint {
    pub accessed: Spans,
    pub written: Spans,
    /// Loaded through a pointer to constant memory.
    pub invariant: Spans,
    /// Known to be there, in global memory.
    pub readable: Spans,
    /// For a base: the pointer argument that it comes from, and whether that is `noalias`.
    pub origins: FxHashMap<Term, (Term, bool)>,
    /// Whether an address that is a sum with an argument in it cannot have been reached from another.
    pub are_origins_sure: bool,
}

impl Footprint {
    /// The bases in a region, each once.
    pub fn bases(&self, region: Region) -> Vec<Option<Term>> {
        let mut bases = Vec::new();
        for span in self.accessed.iter().filter(|span| span.start.region == region && span.start.base.is_some()) {
            bases.extend(Some(span.start.base).filter(|base| !bases.contains(base)));
        }
        bases
    }

    /// Whether the IR could not both touch one place and store to the other, if they were the same.
    pub fn are_apart(&self, one: Place, other: Place) -> bool {
        let origin = |place: Place| self.origins.get(&place.base?).filter(|_| self.are_origins_sure);
        origin(one).zip(origin(other)).is_some_and(|(one, other)| one.0 != other.0 && (one.1 || other.1))
    }

    /// Adds what lies between two nearby accesses from one base.
    pub fn close_gaps(&mut self) {
        let mut extents: Vec<Span> = Vec::new();
        for span in self.readable.iter().filter(|span| span.start.base.is_some()) {
            let is_alike = |other: &Span| other.start.base == span.start.base && other.when.term() == span.when.term();
            match extents.iter_mut().find(|other| is_alike(other)) {
                Some(extent) => extent.cover(span),
                None => extents.push(*span),
            }
        }
        self.readable.0.extend(extents.into_iter().filter(|span| span.size <= PAGE));
    }

    /// Whether a load cannot fault, wherever `premise` holds. One that is aligned to its size lies within one page.
    pub fn is_readable(&self, premise: Flag, start: Place, size: u64) -> Flag {
        if start.region != Region::Outside(Space::Global) {
            return ALWAYS;
        }
        let is_there = |place| self.readable.have(premise, place);
        let at_both_ends = all([start, start.plus(size - 1)].map(is_there));
        if settled(at_both_ends) == Some(true) {
            return ALWAYS;
        }
        let is_aligned =
            if size.is_power_of_two() { (start.address().cast::<u64>() & (size - 1)).eq(0) } else { NEVER };
        at_both_ends | is_aligned & any(start.bytes(size).map(is_there))
    }
}
