//! LLVM's integer operations. Results wrap; what the IR calls poison or undefined is for the caller to notice.

use num_bigint::BigUint;

use super::{Bits, big_mask};

impl Bits {
    #[inline(always)]
    fn combine(&self, other: &Self, narrow: fn(u128, u128) -> u128, wide: fn(&BigUint, &BigUint) -> BigUint) -> Self {
        if self.is_narrow() {
            Self::from_u128(self.width(), narrow(self.to_u128(), other.to_u128()))
        } else {
            Self::from_big(self.width(), wide(&self.big(), &other.big()))
        }
    }

    #[inline]
    pub fn and(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & b, |a, b| a & b)
    }

    #[inline]
    pub fn or(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a | b, |a, b| a | b)
    }

    #[inline]
    pub fn xor(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a ^ b, |a, b| a ^ b)
    }

    #[inline]
    pub fn not(&self) -> Self {
        let width = self.width();
        if self.is_narrow() {
            Self::from_u128(width, !self.to_u128())
        } else {
            Self::from_big(width, big_mask(width) ^ &*self.big())
        }
    }

    #[inline]
    pub fn add(&self, other: &Self) -> Self {
        self.combine(other, u128::wrapping_add, |a, b| a + b)
    }

    #[inline]
    pub fn sub(&self, other: &Self) -> Self {
        if self.is_narrow() {
            Self::from_u128(self.width(), self.to_u128().wrapping_sub(other.to_u128()))
        } else {
            self.not().add(other).not()
        }
    }

    #[inline]
    pub fn mul(&self, other: &Self) -> Self {
        self.combine(other, u128::wrapping_mul, |a, b| a * b)
    }

    pub fn neg(&self) -> Self {
        Self::zero(self.width()).sub(self)
    }

    /// The most negative value stays as it is, which read as unsigned is its magnitude.
    pub fn abs(&self) -> Self {
        self.negated_if(self.is_negative())
    }

    pub(crate) fn negated_if(&self, negate: bool) -> Self {
        if negate { self.neg() } else { self.clone() }
    }

    /// `None` for a zero divisor, as for the other three divisions.
    pub fn udiv(&self, divisor: &Self) -> Option<Self> {
        (!divisor.is_zero()).then(|| self.combine(divisor, |a, b| a / b, |a, b| a / b))
    }

    pub fn urem(&self, divisor: &Self) -> Option<Self> {
        (!divisor.is_zero()).then(|| self.combine(divisor, |a, b| a % b, |a, b| a % b))
    }

    /// The most negative value over -1 wraps.
    pub fn sdiv(&self, divisor: &Self) -> Option<Self> {
        Some(self.abs().udiv(&divisor.abs())?.negated_if(self.is_negative() != divisor.is_negative()))
    }

    pub fn srem(&self, divisor: &Self) -> Option<Self> {
        Some(self.abs().urem(&divisor.abs())?.negated_if(self.is_negative()))
    }

    /// Any amount is allowed, as for the other shifts.
    #[inline]
    pub fn shl(&self, amount: u32) -> Self {
        match self.width() {
            width if amount >= width => Self::zero(width),
            width if self.is_narrow() => Self::from_u128(width, self.to_u128() << amount),
            width => Self::from_big(width, &*self.big() << amount),
        }
    }

    #[inline]
    pub fn lshr(&self, amount: u32) -> Self {
        match self.width() {
            width if amount >= width => Self::zero(width),
            width if self.is_narrow() => Self::from_u128(width, self.to_u128() >> amount),
            width => Self::from_big(width, &*self.big() >> amount),
        }
    }

    #[inline]
    pub fn ashr(&self, amount: u32) -> Self {
        if self.is_negative() { self.not().lshr(amount).not() } else { self.lshr(amount) }
    }

    pub fn swap_bytes(&self) -> Self {
        let mut bytes = self.to_le_bytes();
        bytes.reverse();
        Self::from_le_bytes(self.width(), &bytes)
    }

    pub fn reverse_bits(&self) -> Self {
        let bytes: Vec<u8> = self.to_le_bytes().iter().rev().map(|byte| byte.reverse_bits()).collect();
        let padded = self.width().next_multiple_of(8);
        Self::from_le_bytes(padded, &bytes).extract(padded - self.width(), self.width())
    }

    /// The least or the greatest number of a width.
    pub fn limit(width: u32, signed: bool, least: bool) -> Self {
        let greatest = if signed { Self::signed_max(width) } else { Self::ones(width) };
        if least { greatest.not() } else { greatest }
    }
}
