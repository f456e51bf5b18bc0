//! Integers of any width. Up to 128 bits they are machine words and never allocate.

mod arithmetic;
mod text;

use std::borrow::Cow;
use std::cmp::Ordering;

use num_bigint::BigUint;

/// A bit pattern of a fixed width, with no sign of its own. Both operands of an operation have the same width.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bits(Repr);

/// Bits above the width are always zero. Two words rather than a `u128` keep the type at 24 bytes.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Narrow { width: u32, low: u64, high: u64 },
    Wide { width: u32, value: Box<BigUint> },
}

const NARROW: u32 = 128;

fn big_mask(width: u32) -> BigUint {
    (BigUint::from(1u8) << width) - 1u8
}

impl Bits {
    /// The low `width` bits of `value`, zero-extended if need be.
    #[inline]
    pub fn from_u128(width: u32, value: u128) -> Self {
        if width > NARROW {
            return Self::from_big(width, value.into());
        }
        let value = value & u128::MAX.checked_shr(NARROW - width).unwrap_or(0);
        Self(Repr::Narrow { width, low: value as u64, high: (value >> 64) as u64 })
    }

    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        Self::from_u128(width, value.into())
    }

    /// The low `width` bits of `value`, sign-extended if need be.
    #[inline]
    pub fn from_i128(width: u32, value: i128) -> Self {
        if width > NARROW {
            Self::from_u128(NARROW, value as u128).sext(width)
        } else {
            Self::from_u128(width, value as u128)
        }
    }

    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        Self::from_i128(width, value.into())
    }

    #[inline]
    pub fn from_bool(value: bool) -> Self {
        Self::from_u64(1, value.into())
    }

    #[inline]
    pub fn zero(width: u32) -> Self {
        Self::from_u128(width, 0)
    }

    /// All bits set: -1, or the greatest unsigned number.
    #[inline]
    pub fn ones(width: u32) -> Self {
        Self::from_i128(width, -1)
    }

    pub fn signed_min(width: u32) -> Self {
        Self::signed_max(width).not()
    }

    pub fn signed_max(width: u32) -> Self {
        Self::ones(width).lshr(1)
    }

    /// Missing bytes are zero; surplus bits are dropped.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if width > NARROW {
            return Self::from_big(width, BigUint::from_bytes_le(bytes));
        }
        Self::from_u128(width, bytes.iter().take(16).rev().fold(0, |value, &byte| value << 8 | u128::from(byte)))
    }

    /// As many bytes as the width needs.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        let mut bytes = match &self.0 {
            Repr::Narrow { .. } => self.to_u128().to_le_bytes().to_vec(),
            Repr::Wide { value, .. } => value.to_bytes_le(),
        };
        bytes.resize(self.width().div_ceil(8) as usize, 0);
        bytes
    }

    #[inline]
    pub fn width(&self) -> u32 {
        match self.0 {
            Repr::Narrow { width, .. } | Repr::Wide { width, .. } => width,
        }
    }

    /// The low 128 bits.
    #[inline]
    pub fn to_u128(&self) -> u128 {
        match &self.0 {
            Repr::Narrow { low, high, .. } => u128::from(*high) << 64 | u128::from(*low),
            Repr::Wide { value, .. } => low_words(value),
        }
    }

    /// The low 64 bits.
    #[inline]
    pub fn to_u64(&self) -> u64 {
        self.to_u128() as u64
    }

    /// Sign-extended or truncated to 128 bits.
    #[inline]
    pub fn to_i128(&self) -> i128 {
        let spare = NARROW.saturating_sub(self.width()).min(NARROW - 1);
        ((self.to_u128() << spare) as i128) >> spare
    }

    /// Sign-extended or truncated to 64 bits.
    #[inline]
    pub fn to_i64(&self) -> i64 {
        self.to_i128() as i64
    }

    /// The unsigned value, or `u32::MAX` if it is larger: what a shift amount or an index needs.
    #[inline]
    pub fn to_u32_saturating(&self) -> u32 {
        if self.active_bits() > 32 { u32::MAX } else { self.to_u64() as u32 }
    }

    /// How many bits the unsigned value needs.
    #[inline]
    pub fn active_bits(&self) -> u32 {
        match &self.0 {
            Repr::Narrow { .. } => NARROW - self.to_u128().leading_zeros(),
            Repr::Wide { value, .. } => value.bits() as u32,
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.active_bits() == 0
    }

    #[inline]
    pub fn is_all_ones(&self) -> bool {
        self.count_ones() == self.width()
    }

    #[inline]
    pub fn is_negative(&self) -> bool {
        self.bit(self.width().wrapping_sub(1))
    }

    pub fn is_signed_min(&self) -> bool {
        self.trailing_zeros() + 1 == self.width()
    }

    /// Bits past the width are zero.
    #[inline]
    pub fn bit(&self, index: u32) -> bool {
        match &self.0 {
            Repr::Narrow { .. } => index < NARROW && self.to_u128() >> index & 1 == 1,
            Repr::Wide { value, .. } => value.bit(index.into()),
        }
    }

    #[inline]
    pub fn count_ones(&self) -> u32 {
        match &self.0 {
            Repr::Narrow { .. } => self.to_u128().count_ones(),
            Repr::Wide { value, .. } => value.count_ones() as u32,
        }
    }

    pub fn leading_zeros(&self) -> u32 {
        self.width() - self.active_bits()
    }

    pub fn trailing_zeros(&self) -> u32 {
        match &self.0 {
            Repr::Narrow { width, .. } => self.to_u128().trailing_zeros().min(*width),
            Repr::Wide { width, value } => value.trailing_zeros().map_or(*width, |count| count as u32),
        }
    }

    #[inline]
    pub fn ucmp(&self, other: &Self) -> Ordering {
        if self.is_narrow() { self.to_u128().cmp(&other.to_u128()) } else { self.big().cmp(&other.big()) }
    }

    #[inline]
    pub fn scmp(&self, other: &Self) -> Ordering {
        other.is_negative().cmp(&self.is_negative()).then_with(|| self.ucmp(other))
    }

    /// Zero-extends, or truncates if `width` is smaller.
    #[inline]
    pub fn zext(&self, width: u32) -> Self {
        if width <= NARROW {
            Self::from_u128(width, self.to_u128())
        } else {
            Self::from_big(width, self.big().into_owned())
        }
    }

    /// Sign-extends, or truncates if `width` is smaller.
    pub fn sext(&self, width: u32) -> Self {
        if width <= NARROW {
            Self::from_u128(width, self.to_i128() as u128)
        } else if self.is_negative() {
            self.not().zext(width).not()
        } else {
            self.zext(width)
        }
    }

    #[inline]
    pub fn trunc(&self, width: u32) -> Self {
        self.zext(width)
    }

    /// Sign- or zero-extends, or truncates.
    #[inline]
    pub fn resize(&self, width: u32, signed: bool) -> Self {
        if signed { self.sext(width) } else { self.zext(width) }
    }

    /// The `width` bits from bit `offset` up.
    pub fn extract(&self, offset: u32, width: u32) -> Self {
        self.lshr(offset).zext(width)
    }

    /// A copy with `field` in place of the bits from `offset` up.
    pub fn insert(&self, offset: u32, field: &Self) -> Self {
        let place = |bits: &Self| bits.zext(self.width()).shl(offset);
        self.and(&place(&Self::ones(field.width())).not()).or(&place(field))
    }

    /// `self` in the low bits and `high` above it.
    pub fn concat(&self, high: &Self) -> Self {
        let width = self.width() + high.width();
        high.zext(width).shl(self.width()).or(&self.zext(width))
    }

    #[inline]
    fn is_narrow(&self) -> bool {
        matches!(self.0, Repr::Narrow { .. })
    }

    #[cold]
    fn big(&self) -> Cow<'_, BigUint> {
        match &self.0 {
            Repr::Narrow { .. } => Cow::Owned(self.to_u128().into()),
            Repr::Wide { value, .. } => Cow::Borrowed(value),
        }
    }

    #[cold]
    fn from_big(width: u32, mut value: BigUint) -> Self {
        if width <= NARROW {
            return Self::from_u128(width, low_words(&value));
        }
        if value.bits() > width.into() {
            value &= big_mask(width);
        }
        Self(Repr::Wide { width, value: Box::new(value) })
    }
}

#[cold]
fn low_words(value: &BigUint) -> u128 {
    value.iter_u64_digits().take(2).zip([0, 64]).map(|(word, shift)| u128::from(word) << shift).sum()
}
