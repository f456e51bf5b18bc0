//! What a prover is told about float operations is true of them.

use lanestep_bits::FloatFormat::{BFloat, Double, Half, Single};
use lanestep_bits::{Bits, FloatFormat, Rng, Rounding};
use lanestep_term::FloatOperation::*;
use lanestep_term::{Dynamic, Ieee, Op, Value, ieee_facts, reasoning, with_terms};

/// Often a NaN, an infinity, a subnormal, or next to a power of two.
fn float(format: FloatFormat, rng: &mut Rng) -> u64 {
    let power = format.from_f64((1u64 << rng.below(34)) as f64);
    let near = *rng.pick(&[0, format.min_normal(), power, power, format.infinity(false), format.default_nan()]);
    let magnitude = if rng.one_in(4) { rng.next_u64() } else { (near + rng.below(3)).wrapping_sub(1) };
    magnitude & (format.sign_bit() - 1) | if rng.one_in(2) { format.sign_bit() } else { 0 }
}

#[test]
fn every_fact_holds() {
    let mut rng = Rng::new(1);
    let arithmetic = [Add, Multiply, Divide, FusedMultiplyAdd, SquareRoot, OfInteger, OfUnsigned, ToInteger];
    let others = [Whole(Rounding::TowardNegative), Convert(Half), Convert(Double)];
    for operation in arithmetic.into_iter().chain(others) {
        for (format, flushes) in [(Half, false), (BFloat, false), (Single, false), (Single, true), (Double, false)] {
            let (facts, terms) = reasoning(|| {
                let result = Ieee { operation, format, flushes }.in_terms(&[0, 1, 2].map(Value::input)).unwrap();
                let width = Ieee::new(operation, format).result_format().map_or(64, FloatFormat::bits);
                let result = Dynamic::of(result, width).term();
                assert!(with_terms(|terms| matches!(terms.node(result).op, Op::Opaque(_))));
                Vec::from_iter(ieee_facts(result).into_iter().map(Value::term))
            })
            .unwrap();
            assert!(!facts.is_empty());
            for _ in 0..400 {
                let operands = [0; 3].map(|_| float(format, &mut rng));
                let values = terms.evaluate(&|input| Bits::from_u64(64, operands[input as usize]), &|_, _| 0);
                assert!(facts.iter().all(|fact| values.holds(*fact)), "{operation:?} {format:?} {operands:x?}");
            }
        }
    }
}

#[test]
fn only_some_constants_make_an_operation_another() {
    let mut rng = Rng::new(2);
    for (format, flushes) in [(Half, false), (Half, true), (Single, false), (Single, true), (Double, false)] {
        let (number, infinity) = (|number| format.from_f64(number), format.infinity(false));
        // Each with how many facts it has.
        let exact = [2.0, -0.125, 1024.0].map(|divisor| (Divide, number(divisor), 3));
        let inexact = [number(3.0), 0, 1, infinity - format.min_normal(), infinity].map(|bits| (Divide, bits, 2));
        let copies = [(Add, -0.0), (Multiply, 1.0), (Multiply, -1.0)];
        let copies = copies.map(|(operation, constant)| (operation, number(constant), if flushes { 3 } else { 4 }));
        let others = [(Add, 0, 3), (Multiply, number(2.0), 3)];
        for (operation, constant, count) in [&exact[..], &inexact, &copies, &others].concat() {
            let (facts, terms) = reasoning(|| {
                let result = Ieee { operation, format, flushes }.in_terms(&[Value::input(0), constant.into()]);
                let facts = ieee_facts(Dynamic::of(result.unwrap(), format.bits()).term());
                Vec::from_iter(facts.into_iter().map(Value::term))
            })
            .unwrap();
            assert_eq!(facts.len(), count, "{operation:?} {format:?} {constant:x}");
            for x in [0; 100].map(|_| float(format, &mut rng)) {
                let values = terms.evaluate(&|_| Bits::from_u64(64, x), &|_, _| 0);
                assert!(facts.iter().all(|fact| values.holds(*fact)), "{operation:?} {format:?} {x:x} {constant:x}");
            }
        }
    }
}
