//! The values that definitions compute with, and what they may say about how a formula shows them.

use lanestep_term::{self as term, Value};

/// A core register's bits.
pub type Word = Value<u32>;
/// A lane's number, which is exact: no sum or product of lanes overflows it.
pub type Int = Value<i128>;
pub type Flag = Value<bool>;

/// What can be written to a register or to memory, which keeps as many of its low bits as it has room for.
pub trait LowBits {
    fn low_bits<U: term::Word>(self) -> Value<U>;
}

impl<T: term::Word> LowBits for Value<T> {
    #[inline(always)]
    fn low_bits<U: term::Word>(self) -> Value<U> {
        self.cast()
    }
}

macro_rules! plain_integers {
    ($($ty:ty)*) => {$(
        impl LowBits for $ty {
            #[inline(always)]
            fn low_bits<U: term::Word>(self) -> Value<U> {
                Value::new(self).cast()
            }
        }
    )*};
}

plain_integers!(u32 u64 i32 i64);

/// None of these changes a value or its term.
pub trait Shown: Sized {
    /// A formula shows its number, and not how that came about.
    fn unexplained(self) -> Self;

    /// An operand that is a whole formula, where it would else count as a plain copy.
    fn stated(self) -> Self;

    /// For some of the bits of `whole`: shown as that if they are the same number, and else as their own.
    fn part_of(self, whole: Self) -> Self;
}

impl<T: term::Word> Shown for Value<T> {
    #[inline(always)]
    fn unexplained(self) -> Self {
        self.shown_as(Flag::new(false))
    }

    #[inline(always)]
    fn stated(self) -> Self {
        self.named("", [self])
    }

    #[inline(always)]
    fn part_of(self, whole: Self) -> Self {
        if self.unchecked() == whole.unchecked() { self.shown_as(whole) } else { self.unexplained() }
    }
}

/// A word's number when it is read as signed.
#[inline]
pub fn signed(word: Word) -> Value<i64> {
    word.cast::<i32>().cast()
}
