//! Each operation on values of any width gives what it does on bits, when run and when its term is evaluated.

use lanestep_bits::{Bits, Rng};
use lanestep_term::{Dynamic, opaque_dynamic, reasoning};

fn sample(rng: &mut Rng, width: u32) -> Bits {
    let random = Bits::from_le_bytes(width, &Vec::from_iter((0..width.div_ceil(8)).map(|_| rng.next_u64() as u8)));
    let small = Bits::from_u64(width, rng.next_u64() % u64::from(width + 2));
    rng.pick(&[Bits::zero(width), Bits::ones(width), Bits::signed_min(width), small, random.not(), random]).clone()
}

#[track_caller]
fn holds_at(
    widths: &[u32],
    definition: impl Fn(&Dynamic, &Dynamic) -> Dynamic,
    expected: impl Fn(&Bits, &Bits) -> Bits,
) {
    let mut rng = Rng::new(1);
    for &width in widths {
        let read = || definition(&Dynamic::input(0, width), &Dynamic::input(1, width)).term();
        let (term, terms) = reasoning(read).unwrap();
        for _ in 0..100 {
            let [a, b] = [(); 2].map(|()| sample(&mut rng, width));
            let values = terms.evaluate(&|input| [&a, &b][input as usize].clone(), &|_, _| 0);
            let run = definition(&a.clone().into(), &b.clone().into()).known();
            assert_eq!([&run, values.of(term)], [&expected(&a, &b); 2], "{a:?}, {b:?}");
        }
    }
}

#[track_caller]
fn holds(definition: impl Fn(&Dynamic, &Dynamic) -> Dynamic, expected: impl Fn(&Bits, &Bits) -> Bits) {
    holds_at(&[1, 3, 8, 33, 64, 128, 200], definition, expected);
}

#[test]
fn arithmetic_and_logic() {
    holds(|a, b| a + a * b - b, |a, b| a.add(&a.mul(b)).sub(b));
    holds(|a, b| -a & !b | a ^ b.like(-2), |a, b| a.neg().and(&b.not()).or(&a.xor(&Bits::from_i64(a.width(), -2))));
    holds(|a, b| a.div(b, false), |a, b| a.udiv(b).unwrap_or(Bits::ones(a.width())));
    holds(|a, b| a.rem(b, false), |a, b| a.urem(b).unwrap_or(a.clone()));
    holds(|a, b| a.rem(b, true), |a, b| a.srem(b).unwrap_or(a.clone()));
    let by_zero = |a: &Bits| Bits::from_i64(a.width(), if a.is_negative() { 1 } else { -1 });
    holds(|a, b| a.div(b, true), |a, b| a.sdiv(b).unwrap_or(by_zero(a)));
}

#[test]
fn shifts_fields_and_counts() {
    holds(|a, b| a.shl(b), |a, b| a.shl(b.to_u32_saturating()));
    holds(|a, b| a.shr(b, false), |a, b| a.lshr(b.to_u32_saturating()));
    holds(|a, b| a.shr(b, true), |a, b| a.ashr(b.to_u32_saturating()));
    holds(|a, b| a.concat(b).field(1, a.width()), |a, b| a.concat(b).extract(1, a.width()));
    holds(|a, b| a.resize(70, true) ^ b.resize(70, false), |a, b| a.sext(70).xor(&b.zext(70)));
    holds(|a, _| Dynamic::of(a.cast::<i16>(), 150), |a, _| a.sext(16).sext(150));
    holds(|a, _| Dynamic::of(a.cast::<u64>(), 150), |a, _| a.zext(64).zext(150));
    let count = |of: &Bits, count: u32| Bits::from_u64(of.width(), count.into());
    holds(|a, _| a.count_ones(), |a, _| count(a, a.count_ones()));
    holds(|a, _| a.leading_zeros(), |a, _| count(a, a.leading_zeros()));
    holds(|a, _| a.trailing_zeros(), |a, _| count(a, a.trailing_zeros()));
    holds(|a, _| a.reverse_bits(), |a, _| a.reverse_bits());
    holds_at(&[8, 48, 256], |a, _| a.swap_bytes(), |a, _| a.swap_bytes());
}

#[test]
fn comparisons_and_selects() {
    holds(|a, b| a.eq(b).into(), |a, b| Bits::from_bool(a == b));
    holds(|a, b| (a.is_zero() ^ b.is_negative()).into(), |a, b| Bits::from_bool(a.is_zero() != b.is_negative()));
    holds(|a, b| a.lt(b, false).into(), |a, b| Bits::from_bool(a.ucmp(b).is_lt()));
    holds(|a, b| Dynamic::select(a.lt(b, true), a, b), |a, b| if a.scmp(b).is_lt() { a } else { b }.clone());
}

#[test]
fn an_opaque_operation_may_change_the_width() {
    let square = |a: &Dynamic| opaque_dynamic("square", 300, [a], |width, [a]| a.zext(width).mul(&a.zext(width)));
    holds(|a, _| square(a), |a, _| a.zext(300).mul(&a.zext(300)));
    assert!(reasoning(|| square(&Dynamic::input(0, 9)).known()).is_err());
}
