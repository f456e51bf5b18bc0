//! An addition or a subtraction of general registers, with its flags.

use lanestep_term::{Integer, Value};

use crate::Flag;
use crate::condition::{C, N, V, Z};

/// The bits of a general register.
pub trait Width: Integer {
    fn is_negative(value: Value<Self>) -> Flag;
}

impl Width for u32 {
    #[inline(always)]
    fn is_negative(value: Value<Self>) -> Flag {
        value.cast::<i32>().lt(0)
    }
}

impl Width for u64 {
    #[inline(always)]
    fn is_negative(value: Value<Self>) -> Flag {
        value.cast::<i64>().lt(0)
    }
}

/// For a subtraction, a clear carry is a borrow.
#[derive(Clone, Copy)]
pub struct Sum<T> {
    pub left: Value<T>,
    pub right: Value<T>,
    pub subtracts: bool,
    pub carry_in: Flag,
}

impl<T: Width> Sum<T> {
    #[inline(always)]
    pub fn result(self) -> Value<T> {
        let (Self { left, right, subtracts, carry_in }, one) = (self, Value::new(T::from_bits(1)));
        if subtracts { left - right - (one - carry_in.cast::<T>()) } else { left + right + carry_in.cast::<T>() }
    }

    /// N, Z, C and V, given its [`Sum::result`].
    #[inline(always)]
    pub fn flags(self, result: Value<T>) -> [(u32, Flag); 4] {
        let Self { left, right, subtracts, carry_in } = self;
        let (carry, may_overflow) = match subtracts {
            true => (carry_in.pick(|| left.ge(right), || left.gt(right)), left ^ right),
            false => (carry_in.pick(|| result.le(left), || result.lt(left)), !(left ^ right)),
        };
        let overflow = T::is_negative(may_overflow & (left ^ result));
        [(N, T::is_negative(result)), (Z, result.eq(T::from_bits(0))), (C, carry), (V, overflow)]
    }
}
