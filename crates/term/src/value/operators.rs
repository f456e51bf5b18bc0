//! Rust's operators on values. Either side may be a plain integer.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Shl, Shr, Sub};

use super::word::Integer;
use super::{Value, Word};
use crate::lower::Operator;

macro_rules! binary {
    ($($operator:ident::$method:ident for $bound:ident = $known:ident;)*) => {$(
        impl<T: $bound, R: Into<Value<T>>> $operator<R> for Value<T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: R) -> Self {
                let other = other.into();
                self.binary(binary!(@name $operator), other, self.known.$known(other.known))
            }
        }

        binary!(@plain_first $operator::$method: u8 u16 u32 u64 u128 i8 i16 i32 i64 i128);
    )*};
    (@name BitAnd) => { Operator::And };
    (@name BitOr) => { Operator::Or };
    (@name BitXor) => { Operator::Xor };
    (@name $operator:ident) => { Operator::$operator };
    (@plain_first $operator:ident::$method:ident: $($ty:ty)*) => {$(
        impl $operator<Value<$ty>> for $ty {
            type Output = Value<$ty>;

            #[inline(always)]
            fn $method(self, other: Value<$ty>) -> Value<$ty> {
                Value::new(self).$method(other)
            }
        }
    )*};
}

binary! {
    Add::add for Integer = plus;
    Sub::sub for Integer = minus;
    Mul::mul for Integer = times;
    Div::div for Integer = quotient;
    Rem::rem for Integer = remainder;
    BitAnd::bitand for Word = bitand;
    BitOr::bitor for Word = bitor;
    BitXor::bitxor for Word = bitxor;
}

impl<T: Word> Not for Value<T> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.unary(Operator::Not, !self.known)
    }
}

impl<T: Integer> Neg for Value<T> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.unary(Operator::Neg, T::from_bits(0).minus(self.known))
    }
}

/// How far to shift: any integer or value, of which the low 32 bits count, unsigned. By a value's width or more, every
/// bit is shifted out.
pub trait Amount {
    fn amount(self) -> Value<u32>;
}

impl<T: Word> Amount for T {
    #[inline(always)]
    fn amount(self) -> Value<u32> {
        Value::new(self.to_bits() as u32)
    }
}

impl<T: Word> Amount for Value<T> {
    #[inline(always)]
    fn amount(self) -> Value<u32> {
        self.cast()
    }
}

impl<T: Integer, A: Amount> Shl<A> for Value<T> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, amount: A) -> Self {
        let amount = amount.amount();
        self.binary(Operator::ShiftLeft, amount, self.known.shifted_left(amount.known))
    }
}

impl<T: Integer, A: Amount> Shr<A> for Value<T> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, amount: A) -> Self {
        let amount = amount.amount();
        self.binary(Operator::ShiftRight, amount, self.known.shifted_right(amount.known))
    }
}

macro_rules! comparisons {
    ($($method:ident = $operator:ident;)*) => {
        impl<T: Word> Value<T> {$(
            #[inline(always)]
            pub fn $method(self, other: impl Into<Self>) -> Value<bool> {
                let other = other.into();
                self.binary(Operator::$operator, other, self.known.$method(&other.known))
            }
        )*}
    };
}

comparisons! {
    eq = Equal;
    ne = NotEqual;
    lt = Less;
    le = AtMost;
    gt = Greater;
    ge = AtLeast;
}
