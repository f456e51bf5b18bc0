//! Values whose width is known only when a definition is prepared, as that of an integer in the IR is.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Sub};

use lanestep_bits::Bits;

use super::{Value, Word};
use crate::lower::Operator;
use crate::memory::build;
use crate::reading::{self, Operand, Tag};
use crate::{Op, Term};

/// [`Bits`] that may also stand for a formula or a term, as a [`Value`] may.
///
/// It has no sign of its own, so an operation that needs one takes it. Both operands of an operation have the same
/// width, but for the amount of a shift. Each operation means what its [`Op`] does, and none panics.
#[derive(Clone, Debug)]
pub struct Dynamic {
    known: Bits,
    tag: Tag,
}

impl From<Bits> for Dynamic {
    #[inline(always)]
    fn from(known: Bits) -> Self {
        Self { known, tag: Tag::NONE }
    }
}

impl<T: Word> From<Value<T>> for Dynamic {
    #[inline]
    fn from(value: Value<T>) -> Self {
        Self { known: Bits::from_u128(T::BITS, value.known.to_bits()), tag: value.tag }
    }
}

impl Dynamic {
    /// An unknown. Only inside [`crate::reasoning`].
    pub fn input(number: u64, width: u32) -> Self {
        let term = build(|reasoning| reasoning.terms.make(Op::Input(number), &[], width));
        Self { known: Bits::zero(width), tag: Tag::of(term) }
    }

    /// The low `width` bits of a value, or the value extended as its type says.
    #[inline]
    pub fn of<T: Word>(value: Value<T>, width: u32) -> Self {
        Self::from(value).resize(width, T::SIGNED)
    }

    /// A constant of the same width.
    #[inline]
    #[must_use]
    pub fn like(&self, constant: i64) -> Self {
        Bits::from_i64(self.width(), constant).into()
    }

    #[inline(always)]
    pub fn width(&self) -> u32 {
        self.known.width()
    }

    /// As [`Value::known`].
    #[inline(always)]
    pub fn known(self) -> Bits {
        if self.is_plain() { self.known } else { reading::look_at(self.erased(false)) }
    }

    /// The bits, unless they stand for a formula or a term. For a short cut that a run may take.
    #[inline(always)]
    pub fn as_plain(&self) -> Option<&Bits> {
        self.is_plain().then_some(&self.known)
    }

    /// Only inside [`crate::reasoning`].
    pub fn term(&self) -> Term {
        build(|reasoning| reasoning.term(&self.erased(false)))
    }

    /// The low bits, or the bits extended as `T`'s sign says.
    #[inline]
    pub fn cast<T: Word>(&self) -> Value<T> {
        let known = if T::SIGNED { self.known.to_i128() as u128 } else { self.known.to_u128() };
        Value::tagged(T::from_bits(known), self.unary(Operator::Cast, T::SIGNED, T::BITS))
    }

    /// The low bits, or the bits extended.
    #[inline]
    #[must_use]
    pub fn resize(&self, width: u32, signed: bool) -> Self {
        Self { known: self.known.resize(width, signed), tag: self.unary(Operator::Cast, signed, width) }
    }

    /// `width` bits from `low` up.
    #[must_use]
    pub fn field(&self, low: u32, width: u32) -> Self {
        self.shr(&Value::new(low).into(), false).resize(width, false)
    }

    /// The same bits, but for those from `low` up that `field` replaces.
    #[must_use]
    pub fn with_field(&self, low: u32, field: &Self) -> Self {
        let (end, width) = (low + field.width(), self.width());
        let below = if low > 0 { self.field(0, low).concat(field) } else { field.clone() };
        if end < width { below.concat(&self.field(end, width - end)) } else { below }
    }

    /// These bits, with `high` above them.
    #[must_use]
    pub fn concat(&self, high: &Self) -> Self {
        let width = self.width() + high.width();
        if !(self.is_plain() && high.is_plain()) && reading::is_reasoning() {
            let parts = [self.term(), high.term()];
            return Self::of_term(build(|reasoning| reasoning.terms.make(Op::Concat, &parts, width)));
        }
        high.resize(width, false).shl(&Value::new(self.width()).into()) | self.resize(width, false)
    }

    #[inline]
    pub fn bit(&self, index: u32) -> Value<bool> {
        if self.is_plain() { self.known.bit(index).into() } else { self.field(index, 1).cast() }
    }

    #[inline]
    pub fn is_negative(&self) -> Value<bool> {
        self.bit(self.width().wrapping_sub(1))
    }

    #[inline]
    pub fn is_zero(&self) -> Value<bool> {
        if self.is_plain() { self.known.is_zero().into() } else { self.eq(&self.like(0)) }
    }

    #[inline]
    pub fn eq(&self, other: &Self) -> Value<bool> {
        Value::tagged(self.known == other.known, self.binary(Operator::Equal, other, false, 1))
    }

    #[inline]
    pub fn lt(&self, other: &Self, signed: bool) -> Value<bool> {
        let order = if signed { self.known.scmp(&other.known) } else { self.known.ucmp(&other.known) };
        Value::tagged(order.is_lt(), self.binary(Operator::Less, other, signed, 1))
    }

    #[inline]
    #[must_use]
    pub fn select(condition: Value<bool>, yes: &Self, no: &Self) -> Self {
        let chosen = if condition.known { yes } else { no };
        if condition.is_plain() {
            return chosen.clone();
        }
        let operands = [condition.erased(), yes.erased(false), no.erased(false)];
        Self { known: chosen.known.clone(), tag: reading::record(Operator::Select, &operands, yes.width()) }
    }

    #[inline]
    #[must_use]
    pub fn shl(&self, amount: &Self) -> Self {
        self.with(Operator::ShiftLeft, amount, false, self.known.shl(amount.known.to_u32_saturating()))
    }

    #[inline]
    #[must_use]
    pub fn shr(&self, amount: &Self, signed: bool) -> Self {
        let by = amount.known.to_u32_saturating();
        self.with(Operator::ShiftRight, amount, signed, if signed { self.known.ashr(by) } else { self.known.lshr(by) })
    }

    #[must_use]
    pub fn div(&self, divisor: &Self, signed: bool) -> Self {
        let quotient = if signed { self.known.sdiv(&divisor.known) } else { self.known.udiv(&divisor.known) };
        let by_zero = || Bits::from_i64(self.width(), if signed && self.known.is_negative() { 1 } else { -1 });
        self.with(Operator::Div, divisor, signed, quotient.unwrap_or_else(by_zero))
    }

    #[must_use]
    pub fn rem(&self, divisor: &Self, signed: bool) -> Self {
        let remainder = if signed { self.known.srem(&divisor.known) } else { self.known.urem(&divisor.known) };
        self.with(Operator::Rem, divisor, signed, remainder.unwrap_or_else(|| self.known.clone()))
    }

    /// A count has the width of what is counted.
    #[must_use]
    pub fn count_ones(&self) -> Self {
        self.changed(Operator::CountOnes, Bits::from_u64(self.width(), self.known.count_ones().into()))
    }

    #[must_use]
    pub fn leading_zeros(&self) -> Self {
        self.changed(Operator::LeadingZeros, Bits::from_u64(self.width(), self.known.leading_zeros().into()))
    }

    #[must_use]
    pub fn trailing_zeros(&self) -> Self {
        match self.as_plain() {
            Some(known) => self.like(known.trailing_zeros().into()),
            None => self.reverse_bits().leading_zeros(),
        }
    }

    #[must_use]
    pub fn reverse_bits(&self) -> Self {
        self.changed(Operator::ReverseBits, self.known.reverse_bits())
    }

    /// For a whole number of bytes.
    #[must_use]
    pub fn swap_bytes(&self) -> Self {
        match self.as_plain() {
            Some(known) => known.swap_bytes().into(),
            None => (1..self.width() / 8).fold(self.field(0, 8), |high, byte| self.field(8 * byte, 8).concat(&high)),
        }
    }

    #[inline(always)]
    fn is_plain(&self) -> bool {
        self.tag.0 == 0
    }

    pub(crate) fn tagged(known: Bits, tag: Tag) -> Self {
        Self { known, tag }
    }

    pub(crate) fn unchecked(&self) -> &Bits {
        &self.known
    }

    pub(crate) fn erased(&self, signed: bool) -> Operand {
        Operand { tag: self.tag, known: self.known.clone(), signed }
    }

    #[inline(always)]
    fn changed(&self, operator: Operator, known: Bits) -> Self {
        Self { known, tag: self.unary(operator, false, self.width()) }
    }

    #[inline(always)]
    fn with(&self, operator: Operator, other: &Self, signed: bool, known: Bits) -> Self {
        Self { known, tag: self.binary(operator, other, signed, self.width()) }
    }

    #[inline(always)]
    fn unary(&self, operator: Operator, signed: bool, width: u32) -> Tag {
        if self.is_plain() { Tag::NONE } else { self.record(operator, None, signed, width) }
    }

    #[inline(always)]
    fn binary(&self, operator: Operator, other: &Self, signed: bool, width: u32) -> Tag {
        if self.tag.0 | other.tag.0 == 0 { Tag::NONE } else { self.record(operator, Some(other), signed, width) }
    }

    #[cold]
    #[inline(never)]
    fn record(&self, operator: Operator, other: Option<&Self>, signed: bool, width: u32) -> Tag {
        match other {
            Some(other) => reading::record(operator, &[self.erased(signed), other.erased(signed)], width),
            None => reading::record(operator, &[self.erased(signed)], width),
        }
    }
}

/// Each operator takes values or references.
macro_rules! binary {
    ($($operator:ident::$method:ident = $name:ident, $known:path;)*) => {$(
        binary!(@one $operator::$method = $name, $known; Dynamic, Dynamic);
        binary!(@one $operator::$method = $name, $known; Dynamic, &Dynamic);
        binary!(@one $operator::$method = $name, $known; &Dynamic, Dynamic);
        binary!(@one $operator::$method = $name, $known; &Dynamic, &Dynamic);
    )*};
    (@one $operator:ident::$method:ident = $name:ident, $known:path; $left:ty, $right:ty) => {
        impl $operator<$right> for $left {
            type Output = Dynamic;

            #[inline]
            fn $method(self, other: $right) -> Dynamic {
                self.with(Operator::$name, &other, false, $known(&self.known, &other.known))
            }
        }
    };
}

binary! {
    Add::add = Add, Bits::add;
    Sub::sub = Sub, Bits::sub;
    Mul::mul = Mul, Bits::mul;
    BitAnd::bitand = And, Bits::and;
    BitOr::bitor = Or, Bits::or;
    BitXor::bitxor = Xor, Bits::xor;
}

macro_rules! unary {
    ($($operator:ident::$method:ident for $ty:ty;)*) => {$(
        impl $operator for $ty {
            type Output = Dynamic;

            #[inline]
            fn $method(self) -> Dynamic {
                self.changed(Operator::$operator, Bits::$method(&self.known))
            }
        }
    )*};
}

unary! {
    Not::not for Dynamic;
    Not::not for &Dynamic;
    Neg::neg for Dynamic;
    Neg::neg for &Dynamic;
}
