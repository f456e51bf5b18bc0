//! A glance gives up only on faults that the solver does not refute.

use std::collections::BTreeMap;

use lanestep_solve::{Answer, Budget, Glance, glance, solve};
use lanestep_term::{Value, opaque, reasoning};

type Word = Value<u64>;

fn triple(x: Word) -> Word {
    opaque("triple", (), [x], |(), [x]| x.wrapping_mul(3))
}

/// What a glance and the solver make of a fault in two inputs, of which the second is usually 8.
fn both(fault: fn(Word, Word) -> Value<bool>) -> (Glance, Answer) {
    let (x, y) = (|| Value::input(0), || Value::<u64>::input(1));
    let ([given, fault], mut terms) = reasoning(|| [(y() & 0xfff7).eq(0).term(), fault(x(), y()).term()]).unwrap();
    let seen = glance(&terms, &[given], &[fault], &BTreeMap::from([(1, 8)]), Budget::default());
    (seen, solve(&mut terms, &[given], &[fault], &mut Budget::default()))
}

#[test]
fn a_function_on_one_side_only_is_irrefutable() {
    let (seen, answer) = both(|x, y| (triple(x) + y).ne(x + x + x + y));
    assert!(matches!(seen, Glance::Irrefutable(faults, example) if faults.len() == 1 && !example.is_faithful()));
    assert!(!matches!(answer, Answer::Never));
}

#[test]
fn a_real_fault_comes_first_and_keeps_the_usual_values() {
    let (Glance::Example(example), _) = both(|x, _| triple(x).ne(x + x + x) | x.eq(u64::MAX)) else { panic!() };
    assert!(example.is_faithful());
    assert_eq!([0, 1].map(|number| example.input(number, 64).to_u64()), [u64::MAX, 8]);
}

#[test]
fn what_the_solver_refutes_is_left_to_it() {
    let faults: [fn(Word, Word) -> Value<bool>; 4] = [
        // Equal operands give equal results.
        |x, y| triple(x + y).ne(triple((x ^ y) + ((x & y) << 1))),
        // Every input can be tried.
        |x, _| triple(x >> 52).ne((x >> 52) * 3),
        // The few results can be looked up.
        |x, _| triple(x.lt(1 << 63).select(5, 7)).ne(x.lt(1 << 63).select::<u64>(15, 21)),
        // The result does not matter.
        |x, _| ((triple(x) | x) & x).ne(x),
    ];
    for (index, (seen, answer)) in faults.map(both).into_iter().enumerate() {
        assert!(matches!((seen, answer), (Glance::Nothing, Answer::Never)), "{index}");
    }
}
