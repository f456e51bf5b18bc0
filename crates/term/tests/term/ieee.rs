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
fn a_quotient_is_a_product_only_by_an_exact_reciprocal() {
    let mut rng = Rng::new(2);
    for (format, flushes) in [(Half, false), (Half, true), (Single, false), (Single, true), (Double, false)] {
        let greatest_power = format.infinity(false) - format.min_normal();
        let powers = [2.0, -0.125, 1024.0].map(|number| (format.from_f64(number), true));
        let others = [format.from_f64(3.0), 0, 1, greatest_power, format.infinity(false)].map(|bits| (bits, false));
        for (divisor, is_exact) in powers.into_iter().chain(others) {
            let (facts, terms) = reasoning(|| {
                let quotient = Ieee { operation: Divide, format, flushes }.in_terms(&[Value::input(0), divisor.into()]);
                let facts = ieee_facts(Dynamic::of(quotient.unwrap(), format.bits()).term());
                Vec::from_iter(facts.into_iter().map(Value::term))
            })
            .unwrap();
            assert_eq!(facts.len(), 2 + usize::from(is_exact), "{format:?} {divisor:x}");
            for x in [0; 100].map(|_| float(format, &mut rng)) {
                let values = terms.evaluate(&|_| Bits::from_u64(64, x), &|_, _| 0);
                assert!(facts.iter().all(|fact| values.holds(*fact)), "{format:?} {x:x} / {divisor:x}");
            }
        }
    }
}
