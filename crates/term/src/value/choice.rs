//! What a definition writes in place of `if`.

use super::{Value, Word};
use crate::lower::Operator;
use crate::reading::{self, Tag, assuming, is_reasoning};

impl Value<bool> {
    /// One of two values that are both at hand. A formula shows all three.
    #[inline(always)]
    pub fn select<T: Word>(self, yes: impl Into<Value<T>>, no: impl Into<Value<T>>) -> Value<T> {
        let (yes, no) = (yes.into(), no.into());
        let chosen = if self.known { yes } else { no };
        if self.is_plain() { chosen } else { Value::tagged(chosen.known, self.record_select(yes, no)) }
    }

    /// One of two values, of which a run computes, reads and shows only the one that is taken.
    #[inline(always)]
    pub fn pick<T: Word>(self, yes: impl FnOnce() -> Value<T>, no: impl FnOnce() -> Value<T>) -> Value<T> {
        // Each closure is called in one place, so that it is inlined.
        let both_ways = !self.is_plain() && is_reasoning();
        let (yes, no) = (self.when(both_ways, yes), (!self).when(both_ways, no));
        match (yes, no) {
            (Some(yes), Some(no)) => self.select(yes, no),
            _ => yes.or(no).unwrap_or(Value::new(T::from_bits(0))),
        }
    }

    /// Effects that happen only if this holds. In a term, every write inside is under this condition. So the closure
    /// must change the machine only through its accessors, and no variable that it captures.
    #[inline(always)]
    pub fn then(self, effects: impl FnOnce()) {
        self.when(!self.is_plain() && is_reasoning(), effects);
    }

    #[inline(always)]
    fn when<R>(self, both_ways: bool, code: impl FnOnce() -> R) -> Option<R> {
        let outer = if both_ways { Some(assuming(self)?) } else { self.known.then_some(None)? };
        let result = code();
        outer.into_iter().for_each(reading::return_to);
        Some(result)
    }

    #[cold]
    #[inline(never)]
    fn record_select<T: Word>(self, yes: Value<T>, no: Value<T>) -> Tag {
        reading::record(Operator::Select, &[self.erased(), yes.erased(), no.erased()], T::BITS)
    }
}
