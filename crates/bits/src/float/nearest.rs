//! Arithmetic that rounds to nearest even and raises nothing, on the host's floats.
//!
//! A double has more than twice the digits of every narrower format, so for the five basic operations rounding through
//! it gives the correctly rounded result. That does not hold for a fused multiply-add.

use super::env::Exact;
use super::{FloatEnv, FloatFormat, Rounding};

impl FloatFormat {
    #[inline]
    pub fn add(self, a: u64, b: u64) -> u64 {
        self.from_f64(self.to_f64(a) + self.to_f64(b))
    }

    #[inline]
    pub fn sub(self, a: u64, b: u64) -> u64 {
        self.from_f64(self.to_f64(a) - self.to_f64(b))
    }

    #[inline]
    pub fn mul(self, a: u64, b: u64) -> u64 {
        self.from_f64(self.to_f64(a) * self.to_f64(b))
    }

    #[inline]
    pub fn div(self, a: u64, b: u64) -> u64 {
        self.from_f64(self.to_f64(a) / self.to_f64(b))
    }

    #[inline]
    pub fn sqrt(self, x: u64) -> u64 {
        self.from_f64(self.to_f64(x).sqrt())
    }

    /// `frem`, or C's `fmod`. Always exact.
    pub fn rem(self, a: u64, b: u64) -> u64 {
        self.from_f64(libm::fmod(self.to_f64(a), self.to_f64(b)))
    }

    /// `a * b + c`, rounded once.
    #[inline]
    pub fn fma(self, a: u64, b: u64, c: u64) -> u64 {
        if self == Self::Single {
            // The product is exact in a double. Rounding the sum twice can only go wrong from a tie between two
            // singles, and subnormal singles have their ties elsewhere.
            let sum = self.to_f64(a) * self.to_f64(b) + self.to_f64(c);
            let tie = sum.to_bits() & 0x1fff_ffff == 0x1000_0000;
            if !tie && (sum.abs() >= f32::MIN_POSITIVE.into() || sum == 0.0) {
                return self.from_f64(sum);
            }
        }
        FloatEnv::default().fma(self, a, b, c)
    }

    /// `floor`, `ceil`, `trunc`, `round` or `roundeven`.
    pub fn round_to_integral(self, x: u64, rounding: Rounding) -> u64 {
        FloatEnv::new(rounding).round_to_integral(self, x)
    }

    /// `x * 2^scale`.
    pub fn ldexp(self, x: u64, scale: i32) -> u64 {
        FloatEnv::default().ldexp(self, x, scale)
    }

    /// A fraction of magnitude in `[0.5, 1)` and its exponent. Zeros, infinities and NaNs come back with exponent 0.
    pub fn frexp(self, x: u64) -> (u64, i32) {
        if self.is_zero(x) || !self.is_finite(x) {
            return (self.quiet(x), 0);
        }
        let exponent = Exact::of(self, x).magnitude() + 1;
        (self.ldexp(x, -exponent), exponent)
    }
}
