//! The values that definitions compute with.
//!
//! Each operation is its integer's, then a test of the tags, then a call that is out of line. Everything here is
//! inlined, so that the test goes away wherever the compiler can see that a value is plain.

mod bits;
mod choice;
mod dynamic;
mod operators;
mod terms;
mod word;

use lanestep_bits::Bits;

pub use self::dynamic::Dynamic;
pub use self::operators::Amount;
pub use self::word::{Integer, Word};
use crate::formula::Phrases;
use crate::lower::Operator;
use crate::memory::build;
use crate::reading::{self, Operand, Reading, Tag, with_reading};
use crate::{Formula, Op, Term};

/// A `bool` or an integer of 8 to 128 bits, which may also stand for a formula or a term.
///
/// Arithmetic wraps, nothing panics, and signedness is the type's. There is no `==` and no `if`: compare with
/// [`Value::eq`] and its kin, and choose with [`Value::select`], [`Value::pick`] or [`Value::then`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Value<T> {
    known: T,
    tag: Tag,
}

impl<T: Word> From<T> for Value<T> {
    #[inline(always)]
    fn from(known: T) -> Self {
        Self::new(known)
    }
}

impl<T: Word> Value<T> {
    /// A plain integer: a constant of the instruction or, in a run, anything.
    #[inline(always)]
    pub const fn new(known: T) -> Self {
        Self { known, tag: Tag::NONE }
    }

    /// What a [`Formula`] refers to by `number`. Outside [`crate::explaining`] it is plain.
    pub fn operand(known: T, number: usize) -> Self {
        Self::new(known).rephrased(|phrases| phrases.operand(number))
    }

    /// An unknown. Only inside [`crate::reasoning`].
    pub fn input(number: u64) -> Self {
        let term = build(|reasoning| reasoning.terms.make(Op::Input(number), &[], T::BITS));
        Self::tagged(T::from_bits(0), Tag::of(term))
    }

    /// The integer. A term has none, so asking for that of an unknown makes [`crate::reasoning`] fail.
    #[inline(always)]
    pub fn known(self) -> T {
        if self.is_plain() { self.known } else { self.looked_at() }
    }

    /// The integer, for what only a run keeps and no result depends on, such as coverage. Of a term it is nonsense.
    #[inline(always)]
    pub fn unchecked(self) -> T {
        self.known
    }

    /// Only inside [`crate::reasoning`].
    pub fn term(self) -> Term {
        build(|reasoning| reasoning.term(&self.erased()))
    }

    pub fn formula(self) -> Formula {
        with_reading(|reading| match reading {
            Reading::Explaining(phrases) => phrases.formula(self.tag),
            _ => Formula::default(),
        })
    }

    /// The same value, which a formula shows as `name(operands)`, or with a name of signs as `a * b`, `-a` or `|a|`.
    /// Every operand must be something that the value was computed from.
    #[inline(always)]
    #[must_use]
    pub fn named<U: Word, const N: usize>(self, name: &'static str, operands: [Value<U>; N]) -> Self {
        if self.is_plain() && operands.iter().all(|operand| operand.is_plain()) {
            return self;
        }
        self.rephrased(|phrases| phrases.named(name, &operands.map(Value::erased)))
    }

    /// The same for any number of operands.
    #[must_use]
    pub fn named_for_all<U: Word>(self, name: &'static str, operands: &[Value<U>]) -> Self {
        if self.is_plain() && operands.iter().all(|operand| operand.is_plain()) {
            return self;
        }
        self.rephrased(|phrases| phrases.named(name, &Vec::from_iter(operands.iter().map(|operand| operand.erased()))))
    }

    /// The same value, which a formula shows as this word: for a constant whose bits say little, such as a float's.
    #[must_use]
    pub fn spelled(self, word: &'static str) -> Self {
        self.rephrased(|phrases| phrases.named(word, &[]))
    }

    /// The same value, which a formula shows as it does `other`: for a step that goes without saying.
    #[inline(always)]
    #[must_use]
    pub fn shown_as<U: Word>(self, other: Value<U>) -> Self {
        if self.is_plain() && other.is_plain() { self } else { self.rephrased(|_| other.tag) }
    }

    /// As `as` does. A formula does not show it.
    #[inline(always)]
    pub fn cast<U: Word>(self) -> Value<U> {
        self.unary(Operator::Cast, U::from_bits(self.known.to_bits()))
    }

    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        self.tag.0 == 0
    }

    #[inline(always)]
    pub(crate) fn tagged(known: T, tag: Tag) -> Self {
        Self { known, tag }
    }

    pub(crate) fn erased(self) -> Operand {
        Operand { tag: self.tag, known: Bits::from_u128(T::BITS, self.known.to_bits()), signed: T::SIGNED }
    }

    #[cold]
    #[inline(never)]
    fn looked_at(self) -> T {
        T::from_bits(reading::look_at(self.erased()).to_u128())
    }

    #[cold]
    #[inline(never)]
    fn rephrased(self, phrase: impl FnOnce(&mut Phrases) -> Tag) -> Self {
        let tag =
            with_reading(|reading| if let Reading::Explaining(phrases) = reading { phrase(phrases) } else { self.tag });
        Self { tag, ..self }
    }

    #[inline(always)]
    fn unary<R: Word>(self, operator: Operator, known: R) -> Value<R> {
        Value { known, tag: if self.is_plain() { Tag::NONE } else { self.record_unary(operator, R::BITS) } }
    }

    #[inline(always)]
    fn binary<U: Word, R: Word>(self, operator: Operator, other: Value<U>, known: R) -> Value<R> {
        let is_plain = self.tag.0 | other.tag.0 == 0;
        Value { known, tag: if is_plain { Tag::NONE } else { self.record_binary(operator, other, R::BITS) } }
    }

    #[cold]
    #[inline(never)]
    fn record_unary(self, operator: Operator, width: u32) -> Tag {
        reading::record(operator, &[self.erased()], width)
    }

    #[cold]
    #[inline(never)]
    fn record_binary<U: Word>(self, operator: Operator, other: Value<U>, width: u32) -> Tag {
        reading::record(operator, &[self.erased(), other.erased()], width)
    }
}
