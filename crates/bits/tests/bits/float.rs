//! IEEE arithmetic.

use lanestep_bits::FloatFormat::{self, BFloat, Double, Half, Single};
use lanestep_bits::Rounding::{NearestAway, NearestEven, TowardNegative, TowardPositive, TowardZero};
use lanestep_bits::{Bits, FloatEnv, FloatFlags, Rng};

use crate::any_float;

const FORMATS: [FloatFormat; 4] = [Half, BFloat, Single, Double];

fn all_operations(env: FloatEnv, format: FloatFormat, [a, b, c]: [u64; 3]) -> [(u64, FloatFlags); 5] {
    let operations: [&dyn Fn(&mut FloatEnv) -> u64; 5] = [
        &|env| env.add(format, a, b),
        &|env| env.mul(format, a, b),
        &|env| env.div(format, a, b),
        &|env| env.sqrt(format, a),
        &|env| env.fma(format, a, b, c),
    ];
    operations.map(|operation| {
        let mut env = env;
        (operation(&mut env), env.flags)
    })
}

#[test]
fn soft_arithmetic_agrees_with_the_hosts() {
    let mut rng = Rng::new(1);
    for format in FORMATS.repeat(8000) {
        let [a, b, c] = [(); 3].map(|()| any_float(format, &mut rng));
        let c = if rng.one_in(4) { format.neg(format.mul(a, b)) } else { c };
        let [x, y, z] = [a, b, c].map(|bits| format.to_f64(bits));
        let fused = match format {
            Single => format.from_f64((x as f32).mul_add(y as f32, z as f32).into()),
            Double => format.from_f64(x.mul_add(y, z)),
            _ => format.fma(a, b, c),
        };
        let host = [format.add(a, b), format.mul(a, b), format.div(a, b), format.sqrt(a), fused];
        assert_eq!(
            all_operations(FloatEnv::default(), format, [a, b, c]).map(|soft| soft.0),
            host,
            "{format:?} {a:x} {b:x} {c:x}"
        );
        assert_eq!(format.fma(a, b, c), fused, "{format:?} {a:x} {b:x} {c:x}");
        let whole = [TowardZero, TowardNegative, TowardPositive, NearestAway, NearestEven]
            .map(|way| format.round_to_integral(a, way));
        assert_eq!(
            whole,
            [x.trunc(), x.floor(), x.ceil(), x.round(), x.round_ties_even()].map(|value| format.from_f64(value))
        );
        assert_eq!(format.compare(a, b), x.partial_cmp(&y));
    }
}

#[test]
fn directed_roundings_are_neighbours_unless_exact() {
    let mut rng = Rng::new(2);
    for format in FORMATS.repeat(2000) {
        let operands = [(); 3].map(|()| any_float(format, &mut rng));
        let [down, nearest, up] = [TowardNegative, NearestEven, TowardPositive]
            .map(|way| all_operations(FloatEnv::new(way), format, operands));
        for ((down, (nearest, flags)), up) in down.into_iter().zip(nearest).zip(up) {
            let gap = if format.is_zero(down.0 | up.0) { 0 } else { format.ordinal(up.0) - format.ordinal(down.0) };
            assert_eq!(gap, flags.contains(FloatFlags::INEXACT).into(), "{format:?} {operands:x?}");
            assert!([down.0, up.0].contains(&nearest));
        }
    }
}

#[test]
fn conversions_agree_with_the_hosts() {
    let mut rng = Rng::new(3);
    for _ in 0..10_000 {
        let bits = Double.mul(any_float(Double, &mut rng), Double.ldexp(Double.one(), rng.below(130) as i32));
        let value = f64::from_bits(bits);
        assert_eq!(Double.convert(Single, bits), Single.from_f64(value));
        assert_eq!(Double.to_int_saturating(bits, 128, true).to_i128(), value as i128);
        assert_eq!(Double.to_int_saturating(bits, 32, false).to_u64(), (value as u32).into());
        assert_eq!(FloatEnv::new(TowardZero).float_to_int(Double, bits, 64, true, 0), value as i64 as u64);
        let whole = (u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64())) as i128 >> rng.below(128);
        assert_eq!(Single.from_int(&Bits::from_i128(200, whole), true), (whole as f32).to_bits().into());
    }
}

#[test]
fn exceptions_are_raised() {
    let flags = |operation: usize, a: f32, b: f32| {
        all_operations(FloatEnv::default(), Single, [a, b, 0.0].map(|x| x.to_bits().into()))[operation].1
    };
    assert_eq!(flags(0, f32::INFINITY, f32::NEG_INFINITY), FloatFlags::INVALID);
    assert_eq!(flags(1, f32::MAX, 2.0), FloatFlags::OVERFLOW | FloatFlags::INEXACT);
    assert_eq!(flags(1, f32::MIN_POSITIVE, 0.3), FloatFlags::UNDERFLOW | FloatFlags::INEXACT);
    assert_eq!(flags(1, f32::MIN_POSITIVE, 0.5), FloatFlags::default());
    assert_eq!(flags(2, 1.0, 0.0), FloatFlags::DIVIDE_BY_ZERO);
}

#[test]
fn text_round_trips() {
    let mut rng = Rng::new(4);
    for format in FORMATS.repeat(1500) {
        let bits = any_float(format, &mut rng);
        assert_eq!(format.parse(&format.print(bits)), Some(bits), "{format:?} {bits:x}");
    }
    assert_eq!([0x2e66, 0x7bff, 0x0001, 0xfc00].map(|bits| Half.print(bits)), ["0.1", "65504.0", "6e-8", "-inf"]);
    assert_eq!([0x7800, 0xfbff].map(|bits| Half.print(bits)), ["32768.0", "-65504.0"]);
    assert_eq!(Single.print(0x4f80_0000), "4294967296.0");
    assert_eq!(
        ["0x1.8p3", "-0x.8p-148", "+nan(0x1)"].map(|text| Single.parse(text)),
        [0x4140_0000, 0x8000_0001, 0x7fc0_0001].map(Some)
    );
    assert_eq!(["", "0x1", "0xp1", "nan(0x400000)", "--1"].map(|text| Single.parse(text)), [None; 5]);
}

#[test]
fn a_double_rounds_once_to_sixteen_bits() {
    for format in [Half, FloatFormat::BFloat] {
        for bits in (0..0x7fff).filter(|&bits| format.is_finite(bits + 1)) {
            let tie = (format.to_f64(bits) + format.to_f64(bits + 1)) / 2.0;
            let rounded = [tie.next_down(), tie, tie.next_up()].map(|value| format.from_f64(value));
            assert_eq!(rounded, [bits, bits + bits % 2, bits + 1], "{format:?} {bits:#x}");
        }
        assert_eq!([1e300, -1e-300].map(|value| format.print(format.from_f64(value))), ["inf", "-0.0"]);
    }
}
