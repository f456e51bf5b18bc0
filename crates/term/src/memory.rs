//! Memory as a term.

use crate::reading::{Reasoning, Tag, with_reasoning};
use crate::{Op, Term, Value};

/// Bytes at 64-bit addresses. There is such a thing only inside [`crate::reasoning`].
#[derive(Clone, Copy, Debug)]
pub struct Memory(Term);

impl Memory {
    /// An unknown memory. Its number means something only to the caller.
    pub fn input(number: u64) -> Self {
        Self(build(|reasoning| reasoning.terms.make(Op::Memory(number), &[], 0)))
    }

    /// Up to eight bytes, little-endian and zero-extended.
    pub fn load(self, address: Value<u64>, bytes: u32) -> Value<u64> {
        let address = address.term();
        let value = build(|Reasoning { terms, .. }| {
            let loaded = terms.make(Op::Load, &[self.0, address], 8 * bytes);
            terms.resize(loaded, 64, false)
        });
        Value::tagged(0, Tag::of(value))
    }

    /// The memory after the low bytes of `value` are stored, on the present [`crate::path`] only.
    #[must_use]
    pub fn store(self, address: Value<u64>, bytes: u32, value: Value<u64>) -> Self {
        let (address, value) = (address.term(), value.term());
        Self(build(|Reasoning { terms, path, .. }| {
            let value = terms.resize(value, 8 * bytes, false);
            let stored = terms.make(Op::Store, &[self.0, address, value], 0);
            terms.make(Op::Select, &[*path, stored, self.0], 0)
        }))
    }
}

pub(crate) fn build<R>(term: impl FnOnce(&mut Reasoning) -> R) -> R {
    with_reasoning(term).expect("terms are asked for only inside `reasoning`")
}
