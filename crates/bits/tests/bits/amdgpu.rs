//! AMDGPU's own operations.

use lanestep_bits::FloatFormat::{self, Double, Single};
use lanestep_bits::amdgpu::{Element, Fp8, Numeric, div_fixup, div_fmas, div_scale, sine_of_turns};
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

/// The values are those of the Vulkan specification's fixed-point and packed float conversions.
#[test]
fn buffer_components_convert_both_ways() {
    let cases: [(&[u32], Numeric, u64, f32); 8] = [
        (&[8], Numeric::Unorm, 255, 1.0),
        (&[8], Numeric::Unorm, 51, 0.2),
        (&[8], Numeric::Snorm, 0x81, -1.0),
        (&[16], Numeric::Sscaled, 0xfffe, -2.0),
        (&[2, 10, 10, 10], Numeric::Uscaled, 3, 3.0),
        (&[16], Numeric::Float, 0x3e00, 1.5),
        (&[11, 11, 10], Numeric::Float, 0x3e0, 1.5),
        (&[10, 11, 11], Numeric::Float, 0x3df, 64512.0),
    ];
    for (widths, numeric, stored, value) in cases {
        let element = Element::new(widths, numeric).unwrap();
        let (first, channel) = (element.components().next().unwrap(), value.to_bits().into());
        assert_eq!((element.unpack(first, stored, 32), element.pack(first, channel, 32)), (channel, stored));
    }
    let signed = Element::new(&[8], Numeric::Snorm).unwrap();
    let byte = signed.components().next().unwrap();
    assert_eq!(signed.unpack(byte, 0x80, 16), 0xbc00);
    assert_eq!([7.0, f32::NAN].map(|value| signed.pack(byte, value.to_bits().into(), 32)), [127, 0]);
    assert_eq!(Element::new(&[8], Numeric::Float), None);
}
