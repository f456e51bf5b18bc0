//! AMDGPU's own operations.

use lanestep_bits::FloatFormat::{self, Double, Single};
use lanestep_bits::amdgpu::{Fp8, div_fixup, div_fmas, div_scale, sine_of_turns};
use lanestep_bits::{FloatEnv, Rng};

use crate::any_float;

/// The Newton-Raphson division that the three helpers are made for.
fn divide(format: FloatFormat, numerator: u64, denominator: u64) -> u64 {
    let (d, _) = div_scale(format, [denominator, denominator, numerator]);
    let (n, scale_back) = div_scale(format, [numerator, denominator, numerator]);
    let residual = |estimate: u64, target: u64| format.fma(format.neg(d), estimate, target);
    let mut reciprocal = format.flush(format.div(format.one(), format.flush(d)));
    reciprocal = format.fma(residual(reciprocal, format.one()), reciprocal, reciprocal);
    let mut quotient = format.mul(n, reciprocal);
    quotient = format.fma(residual(quotient, n), reciprocal, quotient);
    let quotient =
        div_fmas(&mut FloatEnv::default(), format, [residual(quotient, n), reciprocal, quotient], scale_back);
    div_fixup(&mut FloatEnv::default(), format, [quotient, denominator, numerator])
}

#[test]
fn the_division_helpers_give_ieee_division() {
    let mut rng = Rng::new(1);
    for format in [Single, Double].repeat(30_000) {
        let [a, b] = [(); 2].map(|()| any_float(format, &mut rng));
        let quotient = divide(format, a, b);
        let quotient = if format.is_nan(quotient) { format.default_nan() } else { quotient };
        assert_eq!(quotient, format.div(a, b), "{format:?} {a:x} / {b:x}");
    }
}

#[test]
fn quarter_turns_are_exact() {
    let at = |turns: f64, cosine: bool| Single.to_f64(sine_of_turns(Single, Single.from_f64(turns), cosine));
    assert_eq!([0.25, 0.5, -0.25, 1e9].map(|turns| at(turns, false)), [1.0, 0.0, -1.0, 0.0]);
    assert_eq!([0.0, 0.25, 0.5].map(|turns| at(turns, true)), [1.0, 0.0, -1.0]);
    assert!(at(f64::INFINITY, true).is_nan());
}

#[test]
fn eight_bit_floats_have_their_published_ranges() {
    for (bf8, unsigned_zero, largest, least) in
        [(false, false, 448.0, -9), (true, false, 57344.0, -16), (false, true, 240.0, -10), (true, true, 57344.0, -17)]
    {
        let format = Fp8::new(bf8, unsigned_zero);
        let numbers = (0..=255).filter(|&byte| Single.is_finite(format.to_single(byte)));
        assert!(numbers.clone().all(|byte| format.round(format.to_single(byte)) == byte));
        assert_eq!(numbers.map(|byte| Single.to_f64(format.to_single(byte))).fold(0.0, f64::max), largest);
        assert_eq!(format.to_single(1), Single.ldexp(Single.one(), least));
    }
}
