//! What an operation sees of one lane, and the float arithmetic that follows the wave's mode.

use lanestep_bits::FloatFormat::{self, Double};
use lanestep_bits::{FloatEnv, Rounding};

use super::types::Type;
use crate::gpu::Gpu;
use crate::mode::Mode;

/// The most inputs that an operation has: two pairs and an addend.
pub(super) const MAX_INPUTS: usize = 5;

/// What is the same for every lane.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// The type that the mnemonic names.
    pub ty: Type,
    pub parameter: u8,
    pub mode: Mode,
    pub gpu: Gpu,
    /// The operation flushes its own result, since it may have only just reached the least normal number.
    pub flushes_exactly: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Inputs<'a, T> {
    pub a: T,
    pub b: T,
    pub c: T,
    pub d: T,
    pub e: T,
    pub on: &'a Context,
}

pub(super) type Floats<'a> = Inputs<'a, u64>;

impl<'a, T> Inputs<'a, T> {
    #[inline]
    pub fn new([a, b, c, d, e]: [T; MAX_INPUTS], on: &'a Context) -> Self {
        Inputs { a, b, c, d, e, on }
    }
}

#[inline(always)]
pub(super) fn each_lane(
    results: &mut [i64],
    [a, b, c]: [&[i64]; 3],
    on: &Context,
    operation: impl Fn(Inputs<i64>) -> i64,
) {
    let (a, b, c) = (&a[..results.len()], &b[..results.len()], &c[..results.len()]);
    for (lane, result) in results.iter_mut().enumerate() {
        *result = operation(Inputs::new([a[lane], b[lane], c[lane], 0, 0], on));
    }
}

impl Inputs<'_, i64> {
    /// A shift amount, of which hardware reads only the low bits.
    #[inline(always)]
    pub fn amount(self, count: i64) -> u32 {
        count as u32 & (u32::from(self.on.ty.bits()) - 1)
    }

    /// The first three sources, cut to 32 bits.
    pub fn words(self) -> [u32; 3] {
        [self.a as u32, self.b as u32, self.c as u32]
    }
}

impl Floats<'_> {
    /// The format that the mnemonic names.
    #[inline]
    pub fn format(self) -> FloatFormat {
        self.on.ty.constant_format()
    }

    pub fn three(self) -> [u64; 3] {
        [self.a, self.b, self.c]
    }

    /// The first source as a number.
    #[inline]
    pub fn value(self) -> f64 {
        self.format().to_f64(self.a)
    }

    /// The wave's rounding for results in `format`. Flushing is usually done around the operation.
    #[inline]
    pub fn env(self, format: FloatFormat) -> FloatEnv {
        FloatEnv { flush_inputs: false, flush_outputs: self.on.flushes_exactly, ..self.on.mode.env(format) }
    }

    /// The environment to compute in, unless the host's floats round the same way.
    #[inline]
    fn directed(self) -> Option<FloatEnv> {
        Some(self.env(self.format())).filter(|env| env.rounding != Rounding::NearestEven || env.flush_outputs)
    }

    pub fn sum(self, a: u64, b: u64) -> u64 {
        self.directed().map_or_else(|| self.format().add(a, b), |mut env| env.add(self.format(), a, b))
    }

    pub fn product(self, [a, b]: [u64; 2]) -> u64 {
        self.directed().map_or_else(|| self.format().mul(a, b), |mut env| env.mul(self.format(), a, b))
    }

    /// The NaN of zero times infinity, which wins over a NaN that is added to it.
    pub fn invalid_product(self, [a, b]: [u64; 2]) -> Option<u64> {
        let format = self.format();
        let is_invalid = format.is_infinite(a) && format.is_zero(b) || format.is_zero(a) && format.is_infinite(b);
        is_invalid.then(|| format.neg(format.default_nan()))
    }

    pub fn fused(self, [a, b]: [u64; 2], c: u64) -> u64 {
        if let Some(nan) = self.invalid_product([a, b]) {
            return nan;
        }
        self.directed().map_or_else(|| self.format().fma(a, b, c), |mut env| env.fma(self.format(), a, b, c))
    }

    /// A multiply-add whose product is rounded and flushed first.
    pub fn unfused(self, factors: [u64; 2], c: u64) -> u64 {
        self.invalid_product(factors).unwrap_or_else(|| self.sum(self.format().flush(self.product(factors)), c))
    }

    /// An exact value in the named format.
    pub fn rounded(self, value: f64) -> u64 {
        let nearest = || self.format().from_f64(value);
        self.directed().map_or_else(nearest, |mut env| env.convert(Double, self.format(), value.to_bits()))
    }

    /// The first source in another format.
    pub fn converted(self, to: FloatFormat) -> u64 {
        self.env(to).convert(self.format(), to, self.a)
    }

    /// The first source rounded to a whole number.
    pub fn whole(self, rounding: Rounding) -> u64 {
        self.format().round_to_integral(self.a, rounding)
    }

    pub fn reciprocal(self) -> u64 {
        self.format().div(self.format().one(), self.a)
    }

    /// A NaN loses to a number, unless it signals and the wave is in IEEE mode.
    pub fn lesser(self, a: u64, b: u64) -> u64 {
        if self.on.mode.ieee() { self.format().min_num(a, b) } else { self.format().minimum_number(a, b) }
    }

    pub fn greater(self, a: u64, b: u64) -> u64 {
        if self.on.mode.ieee() { self.format().max_num(a, b) } else { self.format().maximum_number(a, b) }
    }
}
