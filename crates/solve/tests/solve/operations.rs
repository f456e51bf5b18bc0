//! The circuit of each operation gives what its evaluation does.

use lanestep_bits::{Bits, Rng};
use lanestep_solve::{Answer, Budget, solve};
use lanestep_term::{Dynamic, Op, Terms, Value, reasoning};

fn awkward(rng: &mut Rng, width: u32) -> Bits {
    let [start, end] = [0; 2].map(|_| rng.below(u64::from(width) + 1) as u32);
    match rng.below(5) {
        0 => Bits::from_i64(width, rng.below(4) as i64 - 1),
        1 => Bits::from_u64(width, start.into()),
        2 => Bits::ones(width).shl(start).lshr(end),
        3 => Bits::signed_min(width),
        _ => Bits::from_i64(width, rng.next_u64() as i64).mul(&Bits::from_u64(width, rng.next_u64())),
    }
}

/// Each operation, with the widths of its operands and of its result.
fn operations(width: u32) -> Vec<(Op, Vec<u32>, u32)> {
    let mut binary = vec![Op::And, Op::Or, Op::Xor, Op::Add, Op::Sub, Op::Mul, Op::ShiftLeft];
    let mut all = vec![
        (Op::Equal, vec![width; 2], 1),
        (Op::Select, vec![1, width, width], width),
        (Op::Extract { low: 2 }, vec![width + 3], width),
        (Op::SignExtend, vec![width], width + 3),
        (Op::Concat, vec![width, 3], width + 3),
    ];
    for signed in [false, true] {
        binary.push(Op::ShiftRight { signed });
        // A wide divider takes seconds.
        binary.extend([Op::Div { signed }, Op::Rem { signed }].into_iter().filter(|_| width < 64));
        all.push((Op::Less { signed }, vec![width; 2], 1));
    }
    all.extend(binary.into_iter().map(|op| (op, vec![width; 2], width)));
    all.extend([Op::Not, Op::CountOnes, Op::LeadingZeros, Op::ReverseBits].map(|op| (op, vec![width], width)));
    all
}

#[test]
fn on_given_operands_an_operation_has_its_value_and_no_other() {
    let mut rng = Rng::new(1);
    for (width, rounds) in [(1, 8), (2, 16), (3, 24), (7, 40), (13, 8), (33, 2), (67, 1)] {
        for (op, widths, width) in operations(width).iter().flat_map(|operation| vec![operation; rounds]) {
            let mut terms = Terms::default();
            let (mut values, mut operands, mut given) = (Vec::new(), Vec::new(), Vec::new());
            for (number, &width) in (0..).zip(widths) {
                // Extended operands get narrower circuits.
                let (own, signed) = (if rng.one_in(2) { width } else { width.div_ceil(3) }, rng.one_in(2));
                let value = awkward(&mut rng, own);
                // Two bounds fix the operand, and only the SAT solver can see that they do.
                let (input, constant) =
                    (terms.intern(Op::Input(number), &[], value.width()), terms.constant(value.clone()));
                for pair in [[input, constant], [constant, input]] {
                    let less = terms.intern(Op::Less { signed: false }, &pair, 1);
                    given.push(terms.intern(Op::Not, &[less], 1));
                }
                operands.push(terms.resize(input, width, signed));
                values.push(value.resize(width, signed));
            }
            let expected = terms.apply(op, &Vec::from_iter(&values), *width);
            let results = [terms.intern(op.clone(), &operands, *width), terms.constant(expected)];
            let right = terms.intern(Op::Equal, &results, 1);
            let wrong = terms.intern(Op::Not, &[right], 1);
            let answers = [right, wrong].map(|fault| solve(&mut terms, &given, &[fault], &mut Budget::times(100)));
            let is_right = matches!(&answers, [Answer::Example(example), Answer::Never] if example.is_faithful());
            assert!(is_right, "{op:?} of {values:?}: {answers:?}");
        }
    }
}

#[test]
fn a_quotient_by_a_constant_is_that_by_a_variable_whatever_reciprocal_the_question_suggests() {
    for (divisor, shift) in (-32..32i64).flat_map(|divisor| (4..10).map(move |shift| (divisor, shift))) {
        let odd_part = divisor.unsigned_abs().checked_shr(divisor.trailing_zeros()).unwrap_or(1);
        let suggested = ((1 << shift) / odd_part + 1) as i16 * divisor.signum() as i16;
        let ((given, faults), mut terms) = reasoning(|| {
            let [x, y] = [0, 1].map(|number| Dynamic::input(number, 6));
            let given = [y.eq(&y.like(divisor)), (Value::<i16>::input(2) * suggested).ne(1)].map(Value::term);
            (given, [false, true].map(|signed| (!x.div(&y, signed).eq(&x.div(&y.like(divisor), signed))).term()))
        })
        .unwrap();
        let answer = solve(&mut terms, &given, &faults, &mut Budget::default());
        assert!(matches!(answer, Answer::Never), "{divisor} and {suggested}: {answer:?}");
    }
}
