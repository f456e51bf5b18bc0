//! Overlaps that the IR may rule out in ways that a run does not check. No example may have one.

use super::{Footprint, Span, Spans};
use crate::logic::{ALWAYS, Flag, NEVER, all};

/// With more pairs to keep apart than this, there is taken to be no example.
const MOST_PAIRS: usize = 4096;

impl Footprint {
    /// `may_alias` is false if metadata or a callee makes promises about aliasing.
    pub fn keeps_promises(&self, may_alias: bool) -> Flag {
        let origin = |span: &Span| self.origins.get(&span.start.base?);
        let is_exclusive = |span: &Span| {
            origin(span).is_some_and(|(_, is_noalias)| *is_noalias)
                || self.invariant.iter().any(|constant| constant.start.base == span.start.base)
        };
        let must_be_apart = |(one, other): &(&Span, &Span)| {
            let are_akin = origin(one).is_some() && origin(one) == origin(other);
            one.start.region == other.start.region
                && one.start.base != other.start.base
                && (!may_alias || !are_akin && (is_exclusive(one) || is_exclusive(other)))
        };
        let (written, accessed) = (extents(&self.written), extents(&self.accessed));
        let pairs = written.iter().flat_map(|one| accessed.iter().map(move |other| (one, other)));
        let pairs = Vec::from_iter(pairs.filter(must_be_apart).take(MOST_PAIRS));
        if pairs.len() == MOST_PAIRS {
            return NEVER;
        }
        all(pairs.into_iter().map(|(one, other)| !other.has(one.start) & !one.has(other.start)))
    }
}

/// One span for each base, around all of its own. Those at constant addresses stay as they are.
fn extents(spans: &Spans) -> Vec<Span> {
    let mut extents: Vec<Span> = Vec::new();
    for span in spans.iter() {
        let is_alike = |other: &&mut Span| span.start.base.is_some() && span.start.past(other.start).is_some();
        match extents.iter_mut().find(is_alike) {
            Some(extent) => extent.cover(span),
            None => extents.push(Span { when: ALWAYS, ..*span }),
        }
    }
    extents
}
