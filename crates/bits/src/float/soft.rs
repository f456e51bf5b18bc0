//! Arithmetic in any environment: settle the special operands, compute exactly in 128 bits, round once.

use super::env::Exact;
use super::{FloatEnv, FloatFlags, FloatFormat};

/// Scaling by more than this takes every finite number to zero or to infinity.
const MAX_SCALE: i32 = 1 << 12;

fn product(format: FloatFormat, a: u64, b: u64) -> Exact {
    let (a, b) = (Exact::of(format, a), Exact::of(format, b));
    Exact {
        negative: a.negative != b.negative,
        significand: a.significand * b.significand,
        exponent: a.exponent + b.exponent,
    }
}

impl FloatEnv {
    pub fn add(&mut self, format: FloatFormat, a: u64, b: u64) -> u64 {
        let Some([a, b]) = self.numbers(format, [a, b]) else { return format.default_nan() };
        match (format.is_infinite(a), format.is_infinite(b)) {
            (true, true) if a != b => self.invalid(format),
            (true, _) => a,
            (_, true) => b,
            _ => self.round_sum(format, Exact::of(format, a), Exact::of(format, b)),
        }
    }

    pub fn sub(&mut self, format: FloatFormat, a: u64, b: u64) -> u64 {
        self.add(format, a, format.neg(b))
    }

    pub fn mul(&mut self, format: FloatFormat, a: u64, b: u64) -> u64 {
        let Some([a, b]) = self.numbers(format, [a, b]) else { return format.default_nan() };
        self.infinite_product(format, a, b).unwrap_or_else(|| self.round(format, product(format, a, b)))
    }

    /// `a * b + c`, rounded once. Zero times infinity is invalid even if `c` is a quiet NaN.
    pub fn fma(&mut self, format: FloatFormat, a: u64, b: u64, c: u64) -> u64 {
        self.fma_scaled(format, [a, b, c], 0)
    }

    /// `(a * b + c) * 2^scale`, rounded once.
    pub fn fma_scaled(&mut self, format: FloatFormat, [a, b, c]: [u64; 3], scale: i32) -> u64 {
        let c = self.operand(format, c);
        let Some([a, b]) = self.numbers(format, [a, b]) else { return format.default_nan() };
        if let Some(infinite) = self.infinite_product(format, a, b) {
            return self.add(format, infinite, c);
        }
        if !format.is_finite(c) {
            return self.add(format, 0, c);
        }
        self.round_sum(format, scaled(product(format, a, b), scale), scaled(Exact::of(format, c), scale))
    }

    pub fn div(&mut self, format: FloatFormat, a: u64, b: u64) -> u64 {
        let Some([a, b]) = self.numbers(format, [a, b]) else { return format.default_nan() };
        let negative = format.is_negative(a ^ b);
        if format.is_zero(a | b) || format.is_infinite(a) && format.is_infinite(b) {
            self.invalid(format)
        } else if format.is_infinite(a) {
            format.infinity(negative)
        } else if format.is_zero(b) {
            self.flags |= FloatFlags::DIVIDE_BY_ZERO;
            format.infinity(negative)
        } else if format.is_infinite(b) {
            format.zero(negative)
        } else {
            let (a, b) = (Exact::of(format, a).with_top_bit(126), Exact::of(format, b));
            let significand = (a.significand / b.significand) | u128::from(a.significand % b.significand != 0);
            self.round(format, Exact { negative, significand, exponent: a.exponent - b.exponent })
        }
    }

    pub fn sqrt(&mut self, format: FloatFormat, x: u64) -> u64 {
        let Some([x]) = self.numbers(format, [x]) else { return format.default_nan() };
        if format.is_zero(x) || x == format.infinity(false) {
            return x;
        }
        if format.is_negative(x) {
            return self.invalid(format);
        }
        let value = Exact::of(format, x);
        let value = value.with_exponent((value.magnitude() - 125) & !1);
        let root = value.significand.isqrt();
        let significand = root | u128::from(root * root != value.significand);
        self.round(format, Exact { negative: false, significand, exponent: value.exponent / 2 })
    }

    /// `x * 2^scale`.
    pub fn ldexp(&mut self, format: FloatFormat, x: u64, scale: i32) -> u64 {
        let Some([x]) = self.numbers(format, [x]) else { return format.default_nan() };
        if format.is_infinite(x) { x } else { self.round(format, scaled(Exact::of(format, x), scale)) }
    }

    /// The whole number next to `x` in the environment's direction. Raises `INEXACT` if that is not `x`.
    pub fn round_to_integral(&mut self, format: FloatFormat, x: u64) -> u64 {
        let Some([x]) = self.numbers(format, [x]) else { return format.default_nan() };
        let value = Exact::of(format, x);
        if value.exponent >= 0 {
            return x;
        }
        let (significand, inexact) = value.round_to_unit(0, self.rounding);
        if inexact {
            self.flags |= FloatFlags::INEXACT;
        }
        self.round(format, Exact { significand, exponent: 0, ..value })
    }

    /// The operands as arithmetic sees them, unless one is a NaN.
    fn numbers<const N: usize>(&mut self, format: FloatFormat, operands: [u64; N]) -> Option<[u64; N]> {
        let operands = operands.map(|x| self.operand(format, x));
        operands.iter().all(|&x| !format.is_nan(x)).then_some(operands)
    }

    /// The product, if a factor is infinite.
    fn infinite_product(&mut self, format: FloatFormat, a: u64, b: u64) -> Option<u64> {
        if format.is_finite(a) && format.is_finite(b) {
            None
        } else if format.is_zero(a) || format.is_zero(b) {
            Some(self.invalid(format))
        } else {
            Some(format.infinity(format.is_negative(a ^ b)))
        }
    }

    fn round_sum(&mut self, format: FloatFormat, a: Exact, b: Exact) -> u64 {
        self.round(format, a.sum(b, self.rounding))
    }
}

pub(super) fn scaled(value: Exact, scale: i32) -> Exact {
    Exact { exponent: value.exponent + scale.clamp(-MAX_SCALE, MAX_SCALE), ..value }
}
