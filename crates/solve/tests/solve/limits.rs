//! The solver gives up cleanly, and shares its budget.

use lanestep_solve::{Answer, Budget, solve};
use lanestep_term::{Dynamic, Memory, Term, Value, reasoning};

fn answer(budget: &mut Budget, question: impl FnOnce() -> (Vec<Term>, Vec<Term>)) -> Answer {
    let ((given, faults), mut terms) = reasoning(question).unwrap();
    solve(&mut terms, &given, &faults, budget)
}

/// The number is prime.
fn factoring() -> (Vec<Term>, Vec<Term>) {
    let [a, b] = [0, 1].map(|number| Value::<u32>::input(number).cast::<u64>());
    (Vec::new(), vec![(a * b).eq((1 << 61) - 1).term()])
}

#[test]
fn a_hard_question_spends_the_budget_and_the_same_each_time() {
    let budgets = [0; 2].map(|_| {
        let mut budget = Budget { nodes: 3_000_000, conflicts: 300 };
        assert!(matches!(answer(&mut budget, factoring), Answer::OutOfBudget));
        budget
    });
    assert!(budgets[0] == budgets[1] && budgets[0].conflicts == 0, "{budgets:?}");
    assert!(matches!(answer(&mut Budget::times(0), factoring), Answer::OutOfBudget));
}

#[test]
fn what_would_not_fit_in_memory_is_out_of_any_budget() {
    for width in [4_000, 1 << 20] {
        let question = || {
            let [a, b] = [0, 1].map(|number| Dynamic::input(number, width));
            (Vec::new(), vec![(a.div(&b, false) * &b).eq(&(!a + b.like(12345))).term()])
        };
        assert!(matches!(answer(&mut Budget::times(u32::MAX), question), Answer::OutOfBudget | Answer::Example(_)));
    }
    let question = || (Vec::new(), vec![Memory::input(0).load(Value::input(0), 1).eq(0).term()]);
    assert!(matches!(answer(&mut Budget::default(), question), Answer::OutOfBudget));
}

#[test]
fn a_deep_term_takes_no_stack() {
    let question = || {
        let [a, b, c] = [0, 1, 2].map(Value::<u16>::input);
        let chain = |start: Value<u16>| {
            (0..20_000).fold(start.cast::<u8>() & 1, |bit, _| ((bit + a.cast::<u8>()) & 1) ^ b.bit(0).cast::<u8>())
        };
        (Vec::new(), vec![chain((a * b * c) >> 15).ne(chain((a * (b * c)) >> 15)).term()])
    };
    assert!(matches!(answer(&mut Budget::times(100), question), Answer::Never));
}

#[test]
fn lanes_that_are_alike_are_refuted_once() {
    let conflicts = |lanes: u64| {
        let fault = |lane: u64| {
            let [a, b] = [0, 1].map(|operand| Value::<u8>::input(2 * lane + operand));
            ((a | b) - (a & b)).ne(a ^ b).term()
        };
        let mut budget = Budget::default();
        assert!(matches!(answer(&mut budget, || (Vec::new(), (0..lanes).map(fault).collect())), Answer::Never));
        Budget::default().conflicts - budget.conflicts
    };
    assert!(conflicts(1) > 0 && conflicts(16) == conflicts(1));
}

#[test]
fn a_lane_is_not_excused_by_what_is_given_of_another() {
    let question = || {
        let lanes = [0, 1].map(Value::<u32>::input);
        (vec![lanes[0].lt(0x1000).term()], lanes.map(|lane| lane.eq(0x1234_5678).term()).into())
    };
    let Answer::Example(example) = answer(&mut Budget::default(), question) else { panic!("the second lane is free") };
    assert!(example.is_faithful() && example.input(1, 32).to_u64() == 0x1234_5678 && example.input(7, 8).is_zero());
}
