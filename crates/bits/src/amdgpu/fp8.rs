//! The 8-bit float formats.

use crate::FloatFormat::Single;

/// `fp8` has three fraction bits and `bf8` two.
#[derive(Clone, Copy, Debug)]
pub struct Fp8 {
    fraction_bits: u32,
    /// gfx942's flavour: no infinity, the only NaN in place of -0, and a bias one higher than the OCP formats have.
    unsigned_zero: bool,
}

const SIGN: u8 = 0x80;

impl Fp8 {
    pub fn new(bf8: bool, unsigned_zero: bool) -> Self {
        Self { fraction_bits: if bf8 { 2 } else { 3 }, unsigned_zero }
    }

    fn has_infinity(self) -> bool {
        self.fraction_bits == 2 && !self.unsigned_zero
    }

    fn largest(self) -> u8 {
        match () {
            () if self.unsigned_zero => 0x7f,
            () if self.has_infinity() => 0x7b,
            () => 0x7e,
        }
    }

    /// What a code would stand for if every code were a number.
    fn magnitude(self, code: u8) -> f64 {
        let bias = (1 << (6 - self.fraction_bits)) - i32::from(!self.unsigned_zero);
        let exponent = i32::from(code >> self.fraction_bits).max(1);
        let significand = i32::from(code) - ((exponent - 1) << self.fraction_bits);
        libm::ldexp(significand.into(), exponent - bias - self.fraction_bits as i32)
    }

    pub fn to_single(self, byte: u8) -> u64 {
        let (negative, code) = (byte & SIGN != 0, byte & !SIGN);
        if self.has_infinity() && code == self.largest() + 1 {
            Single.infinity(negative)
        } else if code > self.largest() || self.unsigned_zero && byte == SIGN {
            Single.default_nan()
        } else {
            Single.zero(negative) | Single.from_f64(self.magnitude(code))
        }
    }

    /// Rounds to nearest even. What is too large becomes an infinity, or a NaN where there is none.
    pub fn round(self, single: u64) -> u8 {
        let value = Single.to_f64(single).abs();
        let is_nearest = |&code: &u8| {
            let midpoint = f64::midpoint(self.magnitude(code), self.magnitude(code + 1));
            value < midpoint || value == midpoint && code % 2 == 0
        };
        let sign = if Single.is_negative(single) { SIGN } else { 0 };
        match (0..=self.largest()).find(is_nearest) {
            Some(0) if self.unsigned_zero => 0,
            Some(code) => sign | code,
            None if self.unsigned_zero => SIGN,
            None if value.is_nan() => sign | !SIGN,
            None => sign | (self.largest() + 1),
        }
    }
}
