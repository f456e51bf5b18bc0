//! The integers that a value can hold, with operations that never panic.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// `bool`, or an integer of 8 to 128 bits.
pub trait Word:
    Copy + Ord + Not<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + 'static
{
    const BITS: u32;
    const SIGNED: bool;

    /// Extended as the type says.
    fn to_bits(self) -> u128;

    /// From the low bits.
    fn from_bits(bits: u128) -> Self;
}

impl Word for bool {
    const BITS: u32 = 1;
    const SIGNED: bool = false;

    #[inline(always)]
    fn to_bits(self) -> u128 {
        self.into()
    }

    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        bits & 1 == 1
    }
}

/// A word with arithmetic. Each method means what its [`crate::Op`] does.
pub trait Integer: Word {
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn quotient(self, divisor: Self) -> Self;
    fn remainder(self, divisor: Self) -> Self;
    fn shifted_left(self, amount: u32) -> Self;
    fn shifted_right(self, amount: u32) -> Self;
    fn ones(self) -> u32;
    fn zeros_above(self) -> u32;
    fn zeros_below(self) -> u32;
    fn reversed(self) -> Self;
}

macro_rules! forward {
    ($($name:ident($($operand:ident: $ty:ty)?) -> $result:ty = $method:ident;)*) => {
        $(
            #[inline(always)]
            fn $name(self $(, $operand: $ty)?) -> $result {
                self.$method($($operand)?)
            }
        )*
    };
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        impl Word for $ty {
            const BITS: u32 = <$ty>::BITS;
            const SIGNED: bool = <$ty>::MIN != 0;

            #[inline(always)]
            fn to_bits(self) -> u128 {
                self as u128
            }

            #[inline(always)]
            fn from_bits(bits: u128) -> Self {
                bits as Self
            }
        }

        impl Integer for $ty {
            forward! {
                plus(other: Self) -> Self = wrapping_add;
                minus(other: Self) -> Self = wrapping_sub;
                times(other: Self) -> Self = wrapping_mul;
                shifted_left(amount: u32) -> Self = unbounded_shl;
                shifted_right(amount: u32) -> Self = unbounded_shr;
                ones() -> u32 = count_ones;
                zeros_above() -> u32 = leading_zeros;
                zeros_below() -> u32 = trailing_zeros;
                reversed() -> Self = reverse_bits;
            }

            #[inline(always)]
            fn quotient(self, divisor: Self) -> Self {
                match divisor {
                    0 if self.cmp(&0).is_lt() => 1,
                    0 => !0,
                    _ => self.wrapping_div(divisor),
                }
            }

            #[inline(always)]
            fn remainder(self, divisor: Self) -> Self {
                if divisor == 0 { self } else { self.wrapping_rem(divisor) }
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 i8 i16 i32 i64 i128);
