//! What an operation sees of one lane, and the float arithmetic that follows the wave's mode.

use lanestep_bits::FloatFormat;
use lanestep_term::Value;

use super::types::Type;
use crate::float::arithmetic::{Control, add, convert, fma, from_integer, multiply};
use crate::float::bits::{
    are_ordered, flushed, higher, is_infinite, is_nan, is_signalling, is_zero, lower, maximum, minimum, negated,
};
use crate::float::{Float, FloatMode};
use crate::gpu::Gpu;
use crate::shown::{one_step, unshown, where_it_matters};

/// The most inputs that an operation has: two pairs and an addend.
pub(super) const MAX_INPUTS: usize = 5;

/// An integer of any operand type, extended as that says.
pub(super) type Int = Value<i64>;

/// What is the same for every lane.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// The type that the mnemonic names.
    pub ty: Type,
    pub parameter: u8,
    pub mode: FloatMode,
    pub gpu: Gpu,
    /// The operation flushes its own result, since it may have only just reached the least normal number.
    pub flushes_exactly: Value<bool>,
}

pub(super) struct Inputs<'a, T> {
    pub a: Value<T>,
    pub b: Value<T>,
    pub c: Value<T>,
    pub d: Value<T>,
    pub e: Value<T>,
    pub on: &'a Context,
}

pub(super) type Ints<'a> = Inputs<'a, i64>;
pub(super) type Floats<'a> = Inputs<'a, u64>;

impl<'a, T: Copy> Inputs<'a, T> {
    #[inline(always)]
    pub fn new([a, b, c, d, e]: [Value<T>; MAX_INPUTS], on: &'a Context) -> Self {
        Inputs { a, b, c, d, e, on }
    }

    #[inline(always)]
    pub fn three(&self) -> [Value<T>; 3] {
        [self.a, self.b, self.c]
    }
}

/// A count of which hardware reads only the low bits. `limit` is a power of two.
#[inline(always)]
pub(super) fn modulo(count: Int, limit: u8) -> Int {
    where_it_matters(count, count & (i64::from(limit) - 1))
}

impl Ints<'_> {
    /// A shift amount for the named type.
    #[inline(always)]
    pub fn amount(&self, count: Int) -> Int {
        modulo(count, self.on.ty.bits())
    }
}

impl Floats<'_> {
    /// The format that the mnemonic names.
    #[inline(always)]
    pub fn format(&self) -> FloatFormat {
        self.on.ty.constant_format()
    }

    /// The wave's rounding for results in `format`. Flushing is usually done around the operation.
    #[inline(always)]
    pub fn control_for(&self, format: FloatFormat) -> Control {
        self.on.mode.rounding(format).flushing(self.on.flushes_exactly)
    }

    #[inline(always)]
    pub fn control(&self) -> Control {
        self.control_for(self.format())
    }

    pub fn sum(&self, a: Float, b: Float) -> Float {
        add(self.format(), self.control(), a, b)
    }

    pub fn difference(&self, a: Float, b: Float) -> Float {
        one_step("-", [a, b], |[a, b]| self.sum(a, negated(self.format(), b)))
    }

    pub fn product(&self, [a, b]: [Float; 2]) -> Float {
        multiply(self.format(), self.control(), a, b)
    }

    /// The `sum` of a product and something else, but that the NaN of zero times infinity wins over one added to it.
    #[inline(always)]
    pub fn unless_invalid(&self, [a, b]: [Float; 2], sum: Float) -> Float {
        let (format, a, b) = (self.format(), unshown(a), unshown(b));
        let nan = || {
            let is_invalid = is_infinite(format, a) & is_zero(format, b) | is_zero(format, a) & is_infinite(format, b);
            is_invalid.select(format.neg(format.default_nan()), sum)
        };
        unshown(sum).eq(format.default_nan()).pick(nan, || sum).shown_as(sum)
    }

    pub fn fused(&self, factors: [Float; 2], c: Float) -> Float {
        self.unless_invalid(factors, fma(self.format(), self.control(), factors, c))
    }

    /// A multiply-add whose product is rounded and flushed first.
    pub fn unfused(&self, factors: [Float; 2], c: Float) -> Float {
        self.unless_invalid(factors, self.sum(flushed(self.format(), self.product(factors), Value::new(true)), c))
    }

    /// An integer in the named format.
    pub fn float(&self, integer: Value<u64>) -> Float {
        from_integer(self.format(), self.control(), integer)
    }

    /// A float of the named format in another.
    pub fn converted(&self, x: Float, to: FloatFormat) -> Float {
        convert(self.format(), to, self.control_for(to), x)
    }

    pub fn minimum(&self, a: Float, b: Float) -> Float {
        minimum(self.format(), a, b)
    }

    pub fn maximum(&self, a: Float, b: Float) -> Float {
        maximum(self.format(), a, b)
    }

    pub fn min(&self, a: Float, b: Float) -> Float {
        one_step("min", [a, b], |[a, b]| self.of_numbers(lower, a, b))
    }

    pub fn max(&self, a: Float, b: Float) -> Float {
        one_step("max", [a, b], |[a, b]| self.of_numbers(higher, a, b))
    }

    /// A NaN loses to a number, unless it signals and the wave is in IEEE mode.
    #[inline(always)]
    fn of_numbers(&self, choose: fn(FloatFormat, Float, Float) -> Float, a: Float, b: Float) -> Float {
        let format = self.format();
        let despite_nans = || {
            let signals = self.on.mode.ieee() & (is_signalling(format, a) | is_signalling(format, b));
            let number = is_nan(format, a).select(b, a);
            (signals | is_nan(format, number)).select(format.default_nan(), number)
        };
        are_ordered(format, a, b).pick(|| choose(format, a, b), despite_nans)
    }
}
