//! On inputs so narrow that all can be tried, each answer is the truth.

use lanestep_bits::Bits;
use lanestep_solve::{Answer, Budget, solve};
use lanestep_term::{Evaluation, Op, Term, Terms};

use crate::twins::{INPUTS, Questions};

const INPUT_WIDTH: u32 = 4;

/// It never holds, but only merging shows that. So the faults after it are decided with merging too.
fn stubborn_fault(terms: &mut Terms) -> Term {
    let [a, b, c] = [0, 1, 2].map(|number| terms.intern(Op::Input(INPUTS + number), &[], 10));
    let products = [[a, b, c], [b, c, a]].map(|[a, b, c]| {
        let first = terms.intern(Op::Mul, &[a, b], 10);
        terms.intern(Op::Mul, &[first, c], 10)
    });
    terms.intern(Op::Less { signed: false }, &products, 1)
}

#[test]
fn never_means_on_no_input_and_an_example_holds() {
    let (mut never, mut rare) = (0, 0);
    for seed in 0..90 {
        let Questions { mut terms, given, faults } = Questions::new(seed, INPUT_WIDTH, 14);
        let holds =
            |values: &Evaluation, fault: Term| values.holds(fault) && given.iter().all(|term| values.holds(*term));
        let mut counts = vec![0; faults.len()];
        for all in 0..1 << (INPUT_WIDTH * INPUTS as u32) {
            let values =
                terms.evaluate(&|input| Bits::from_u64(INPUT_WIDTH, all >> (INPUT_WIDTH * input as u32)), &|_, _| 0);
            counts.iter_mut().zip(&faults).for_each(|(count, fault)| *count += u32::from(holds(&values, *fault)));
        }
        let stubborn = stubborn_fault(&mut terms);
        for (fault, count) in faults.into_iter().zip(counts) {
            for faults in [&[fault][..], &[stubborn, fault]] {
                match solve(&mut terms, &given, faults, &mut Budget::times(20)) {
                    Answer::Never => assert_eq!(count, 0, "seed {seed}"),
                    Answer::Example(example) => {
                        let values = terms.evaluate(&|input| example.input(input, 16), &|_, _| 0);
                        assert!(example.is_faithful() && holds(&values, fault), "seed {seed}");
                    }
                    Answer::OutOfBudget => panic!("seed {seed} is out of budget"),
                }
            }
            never += u32::from(count == 0);
            rare += u32::from((1..4).contains(&count));
        }
    }
    assert!(never > 200 && rare > 30, "{never} never hold, and {rare} hold rarely");
}
