//! What lets an operation on whole vectors be written once, for a run's sets and for terms alike.

use lanestep_bits::Bits;
use lanestep_term::{Dynamic, Value};

use super::Lanewise;
use crate::value::join;
use crate::{Lane, LaneValue};

/// A function of whole operands, which pushes the leaves of its result.
pub(crate) trait Whole: Send + Sync + 'static {
    fn compute<L: Leaf>(&self, operands: &[&[L]], result: &mut Vec<L>);

    /// A run may know more than `compute` does about an operand that is left open.
    fn run(&self, operands: &[&[Lane]], result: &mut Vec<Lane>) {
        self.compute(operands, result);
    }
}

/// A [`Lane`] or a [`LaneValue`].
pub(crate) trait Leaf: Clone + From<Bits> {
    fn poison(width: u32) -> Self;

    fn bit_width(&self) -> u32;

    /// Whether it has one value, which poison does not.
    fn is_definite(&self) -> Value<bool>;

    /// One of its values: zero for poison.
    fn some_value(&self) -> Dynamic;

    /// With any value in place of poison.
    fn thawed(&self) -> Self;

    fn poison_unless(self, condition: Value<bool>) -> Self;

    fn select(condition: Value<bool>, yes: &Self, no: &Self) -> Self;

    /// The IR's `select`: poison in the lane that is not chosen does no harm.
    fn choose(condition: &Self, yes: &Self, no: &Self) -> Self;

    fn apply(operation: &Lanewise, operands: &[&Self]) -> Self;

    /// The `width` bits from `offset` up.
    fn part(&self, offset: u32, width: u32) -> Self;

    /// The parts side by side, the first in the lowest bits. Poison in any part poisons the whole.
    fn joined(parts: &[Self]) -> Self;
}

impl Leaf for Lane {
    fn poison(width: u32) -> Self {
        Self::poison(width)
    }

    #[inline]
    fn bit_width(&self) -> u32 {
        self.width()
    }

    #[inline]
    fn is_definite(&self) -> Value<bool> {
        self.is_exact().into()
    }

    #[inline]
    fn some_value(&self) -> Dynamic {
        self.value()
    }

    fn thawed(&self) -> Self {
        if self.is_poison() { Self::any(self.width()) } else { self.clone() }
    }

    #[inline]
    fn poison_unless(self, condition: Value<bool>) -> Self {
        if condition.known() { self } else { Self::poison(self.width()) }
    }

    #[inline]
    fn select(condition: Value<bool>, yes: &Self, no: &Self) -> Self {
        if condition.known() { yes } else { no }.clone()
    }

    #[inline]
    fn choose(condition: &Self, yes: &Self, no: &Self) -> Self {
        match condition.exact() {
            Some(bits) => if bits.is_zero() { no } else { yes }.clone(),
            None if condition.is_poison() => Self::poison(yes.width()),
            None => join([yes.clone(), no.clone()]),
        }
    }

    #[inline]
    fn apply(operation: &Lanewise, operands: &[&Self]) -> Self {
        (operation.rule)(operands)
    }

    #[inline]
    fn part(&self, offset: u32, width: u32) -> Self {
        self.field(offset, width)
    }

    #[inline]
    fn joined(parts: &[Self]) -> Self {
        Self::concatenate(parts.iter())
    }
}

impl Leaf for LaneValue {
    fn poison(width: u32) -> Self {
        Self { bits: Bits::zero(width).into(), poison: true.into() }
    }

    fn bit_width(&self) -> u32 {
        self.bits.width()
    }

    fn is_definite(&self) -> Value<bool> {
        !self.poison
    }

    fn some_value(&self) -> Dynamic {
        Dynamic::select(self.poison, &self.bits.like(0), &self.bits)
    }

    fn thawed(&self) -> Self {
        self.bits.clone().into()
    }

    fn poison_unless(self, condition: Value<bool>) -> Self {
        self.poison_if(!condition)
    }

    fn select(condition: Value<bool>, yes: &Self, no: &Self) -> Self {
        Self::select(condition, yes, no)
    }

    fn choose(condition: &Self, yes: &Self, no: &Self) -> Self {
        Self::select(!condition.bits.is_zero(), yes, no).poison_if(condition.poison)
    }

    fn apply(operation: &Lanewise, operands: &[&Self]) -> Self {
        (operation.terms)(operands)
    }

    fn part(&self, offset: u32, width: u32) -> Self {
        Self { bits: self.bits.field(offset, width), poison: self.poison }
    }

    fn joined(parts: &[Self]) -> Self {
        let join =
            |low: Self, high: &Self| Self { bits: low.bits.concat(&high.bits), poison: low.poison | high.poison };
        parts[1..].iter().fold(parts[0].clone(), join)
    }
}
