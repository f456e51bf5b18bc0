//! Faults that hold on no sample and are one detail away from a fault that never holds. No short cut may lose them.

use lanestep_solve::{Answer, Budget, solve};
use lanestep_term::{Value, opaque, reasoning};

/// Each fault holds only if an input of its own has one value.
fn answer<const N: usize>(faults: impl FnOnce([Value<u32>; 3]) -> [Value<bool>; N]) -> Answer {
    let (faults, mut terms) = reasoning(|| {
        let is_rare = Value::<u32>::input(3).eq(0x5eed_1e55);
        faults([0, 1, 2].map(Value::input)).map(|fault| (fault & is_rare).term())
    })
    .unwrap();
    solve(&mut terms, &[], &faults, &mut Budget::default())
}

/// The first fault never holds, and the second can.
#[track_caller]
fn only_the_second_holds(faults: impl Fn([Value<u32>; 3]) -> [Value<bool>; 2]) {
    let answers = [answer(|inputs| [faults(inputs)[0]]), answer(&faults)];
    assert!(matches!(&answers, [Answer::Never, Answer::Example(_)]), "{answers:?}");
}

fn scrambled(salt: u32, x: Value<u32>) -> Value<u32> {
    opaque("f", salt, [x.cast()], |salt, [x]| (x as u32 ^ salt).wrapping_mul(0x9e37_79b1).rotate_left(9))
}

#[test]
fn a_negation_is_part_of_a_shape() {
    only_the_second_holds(|[x, y, z]| [x.lt(y) & y.lt(z) & z.lt(x), x.lt(y) & y.lt(z) & !z.lt(x)]);
}

#[test]
fn so_are_the_function_and_the_bit_of_its_result() {
    only_the_second_holds(|[x, y, _]| [0, 1].map(|salt| x.eq(y) & scrambled(0, x).bit(9) & !scrambled(salt, y).bit(9)));
    only_the_second_holds(|[x, y, _]| [9, 10].map(|bit| x.eq(y) & scrambled(0, x).bit(9) & !scrambled(0, y).bit(bit)));
}

#[test]
fn the_top_bit_of_a_factor_matters() {
    only_the_second_holds(|[x, y, z]| [0, 1 << 31].map(|flipped| (x ^ flipped).eq(y) & (x * z).ne(y * z)));
}

#[test]
fn every_one_of_few_inputs_is_tried() {
    for last in [0xffff, 0x8001, 0x0140] {
        let wanted = scrambled(7, Value::new(last)).known();
        let (fault, mut terms) = reasoning(|| scrambled(7, Value::<u16>::input(0).cast()).eq(wanted).term()).unwrap();
        let answer = solve(&mut terms, &[], &[fault], &mut Budget::default());
        assert!(matches!(answer, Answer::Example(example) if example.input(0, 16).to_u64() == last.into()));
    }
}

#[test]
fn words_that_cannot_be_told_apart_in_time_are_not_merged() {
    let answer = answer(|[x, y, z]| {
        let has_factors = (x.cast::<u64>() * y.cast::<u64>()).eq(4_294_967_291 * 4_294_967_279);
        [has_factors.select(!z, z).ne(z)]
    });
    assert!(!matches!(answer, Answer::Never));
}
