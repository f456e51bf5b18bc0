//! Fields, counts and the other operations that have a name and no sign.

use super::word::Integer;
use super::{Amount, Value};
use crate::lower::Operator;

impl<T: Integer> Value<T> {
    #[inline(always)]
    #[must_use]
    pub fn min(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        other.lt(self).select(other, self).named("min", [self, other])
    }

    #[inline(always)]
    #[must_use]
    pub fn max(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        other.gt(self).select(other, self).named("max", [self, other])
    }

    /// Clamped to a type's range, which a formula need not spell out.
    #[inline(always)]
    #[must_use]
    pub fn saturate(self, least: impl Into<Self>, greatest: impl Into<Self>) -> Self {
        self.max(least).min(greatest).named("sat", [self])
    }

    /// The most negative stays as it is.
    #[inline(always)]
    #[must_use]
    pub fn abs(self) -> Self {
        self.lt(T::from_bits(0)).select(-self, self).named("|", [self])
    }

    /// The low `width` bits, zero-extended. Like a cast, a formula does not show it.
    #[inline(always)]
    #[must_use]
    pub fn zero_extend(self, width: u32) -> Self {
        (self & !(!T::from_bits(0)).shifted_left(width)).shown_as(self)
    }

    /// The low `width` bits, of which there is at least one, with copies of the highest above them. Likewise.
    #[inline(always)]
    #[must_use]
    pub fn sign_extend(self, width: u32) -> Self {
        let unused = T::BITS - width;
        let extended = match T::BITS {
            _ if T::SIGNED => self << unused >> unused,
            ..=64 => (self.cast::<i64>() << (64 - width) >> (64 - width)).cast(),
            _ => (self.cast::<i128>() << unused >> unused).cast(),
        };
        extended.shown_as(self)
    }

    /// `width` bits from `low` up, zero-extended. A formula shows it as `x[high:low]`.
    #[inline(always)]
    #[must_use]
    pub fn field(self, low: u32, width: u32) -> Self {
        let field = (self >> low).zero_extend(width);
        if self.is_plain() { field } else { field.rephrased(|phrases| phrases.field(self.erased(), low, width)) }
    }

    #[inline(always)]
    pub fn bit(self, index: u32) -> Value<bool> {
        self.field(index, 1).cast()
    }

    /// With the low `width` bits of `field` in place of those from `low` up.
    #[inline(always)]
    #[must_use]
    pub fn with_field(self, low: u32, width: u32, field: impl Into<Self>) -> Self {
        let mask = (!(!T::from_bits(0)).shifted_left(width)).shifted_left(low);
        self & !mask | field.into().zero_extend(width) << low
    }

    #[inline(always)]
    pub fn count_ones(self) -> Value<u32> {
        self.unary(Operator::CountOnes, self.known.ones())
    }

    #[inline(always)]
    pub fn leading_zeros(self) -> Value<u32> {
        self.unary(Operator::LeadingZeros, self.known.zeros_above())
    }

    #[inline(always)]
    pub fn trailing_zeros(self) -> Value<u32> {
        if self.is_plain() {
            return self.known.zeros_below().into();
        }
        self.reverse_bits().leading_zeros().named("ctz", [self])
    }

    #[inline(always)]
    #[must_use]
    pub fn reverse_bits(self) -> Self {
        self.unary(Operator::ReverseBits, self.known.reversed())
    }

    #[inline(always)]
    #[must_use]
    pub fn swap_bytes(self) -> Self {
        let placed = |byte: u32| self.field(8 * byte, 8) << (T::BITS - 8 - 8 * byte);
        (1..T::BITS / 8).fold(placed(0), |swapped, byte| swapped | placed(byte)).named("reverse_bytes", [self])
    }

    /// For an unsigned type. The amount counts modulo its width.
    #[inline(always)]
    #[must_use]
    pub fn rotate_right(self, amount: impl Amount) -> Self {
        let amount = amount.amount();
        let within = amount & (T::BITS - 1);
        (self >> within | self << (T::BITS - within)).named("rotate_right", [self, amount.cast()])
    }
}
