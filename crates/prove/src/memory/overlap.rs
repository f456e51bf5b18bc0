//! Overlaps that the IR may rule out in ways that a run does not check. No example may have one.

use lanestep_bits::Bits;
use lanestep_term::Dynamic;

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
        all(pairs.into_iter().map(|(one, other)| starts_outside(one, other) & starts_outside(other, one)))
    }
}

fn starts_outside(one: &Span, other: &Span) -> Flag {
    let size = Dynamic::from(Bits::from_u64(one.start.width, other.size));
    !(one.start.address() - other.start.address()).lt(&size, false)
}

/// One span for each base, around all of its own. Those at constant addresses stay as they are.
fn extents(spans: &Spans) -> Vec<Span> {
    let mut extents: Vec<Span> = Vec::new();
    for span in spans.iter() {
        let is_alike = |other: &&mut Span| span.start.base.is_some() && span.start.past(other.start).is_some();
        let end = |span: &Span| span.start.signed_offset().saturating_add(span.size as i64);
        match extents.iter_mut().find(is_alike) {
            Some(extent) => {
                let start = std::cmp::min_by_key(extent.start, span.start, |start| start.signed_offset());
                *extent = Span { start, size: end(extent).max(end(span)).abs_diff(start.signed_offset()), ..*extent };
            }
            None => extents.push(Span { when: ALWAYS, ..*span }),
        }
    }
    extents
}
