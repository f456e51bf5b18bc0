//! Each operation on values gives Rust's own result, when run and when its term is evaluated.

use lanestep_bits::{Bits, Rng};
use lanestep_term::{Memory, NoTerm, Value, Word, explaining, opaque, path, reasoning};

#[track_caller]
fn holds<T: Word + std::fmt::Debug>(definition: fn(Value<T>, Value<T>) -> Value<T>, expected: fn(T, T) -> T) {
    let (term, terms) = reasoning(|| definition(Value::input(0), Value::input(1)).term()).unwrap();
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let [a, b] = [0; 2].map(|_| {
            let random = u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64());
            T::from_bits(*rng.pick(&[0, 1, u128::MAX, 1 << (T::BITS - 1), random % 140, random, random]))
        });
        let values = terms.evaluate(&|input| Bits::from_u128(T::BITS, [a, b][input as usize].to_bits()), &|_, _| 0);
        let explained = explaining(|| definition(Value::operand(a, 0), Value::operand(b, 1)).known());
        let results = [definition(a.into(), b.into()).known(), explained, T::from_bits(values.of(term).to_u128())];
        assert_eq!(results, [expected(a, b); 3], "{a:?}, {b:?}");
    }
}

macro_rules! for_types {
    ($($name:ident: $ty:ty,)*) => {$(
        #[test]
        fn $name() {
            holds::<$ty>(|a, b| a + b * 3 - 1, |a, b| a.wrapping_add(b.wrapping_mul(3)).wrapping_sub(1));
            holds::<$ty>(|a, b| -a & !b | 5 ^ a, |a, b| a.wrapping_neg() & !b | 5 ^ a);
            holds::<$ty>(
                |a, b| a / (b | 1) + a % (b | 1),
                |a, b| a.wrapping_div(b | 1).wrapping_add(a.wrapping_rem(b | 1)),
            );
            holds::<$ty>(|a, _| a / 0 + a % 0, |a, _| a.wrapping_add(if a.cmp(&0).is_lt() { 1 } else { !0 }));
            holds::<$ty>(|a, b| a << b, |a, b| a.unbounded_shl(b as u32));
            holds::<$ty>(|a, b| a >> b, |a, b| a.unbounded_shr(b as u32));
            holds::<$ty>(|a, b| a.min(b) ^ a.max(b) >> 1, |a, b| a.min(b) ^ a.max(b) >> 1);
            holds::<$ty>(|a, _| a.saturate(3, 100), |a, _| a.clamp(3, 100));
            holds::<$ty>(|a, b| a.le(b).cast::<$ty>() + a.ge(b).cast() + a.ne(b).cast(), |_, _| 2);
            holds::<$ty>(|a, _| a.count_ones().cast(), |a, _| a.count_ones() as _);
            holds::<$ty>(|a, _| a.leading_zeros().cast(), |a, _| a.leading_zeros() as _);
            holds::<$ty>(|a, _| a.trailing_zeros().cast(), |a, _| a.trailing_zeros() as _);
            holds::<$ty>(|a, b| a.reverse_bits() ^ b.swap_bytes(), |a, b| a.reverse_bits() ^ b.swap_bytes());
            holds::<$ty>(|a, _| a.sign_extend(8), |a, _| a as i8 as _);
            holds::<$ty>(|a, b| a.with_field(2, 3, b.field(1, 4)), |a, b| a & !0x1c | b << 1 & 0x1c);
            holds::<$ty>(|a, _| a.cast::<i16>().cast::<u64>().cast(), |a, _| a as i16 as u64 as _);
            holds::<$ty>(|a, b| a.gt(b).pick(|| a - b, || b), |a, b| if a > b { a.wrapping_sub(b) } else { b });
        }
    )*};
}

for_types! {
    bytes: u8,
    signed_halves: i16,
    words: u32,
    signed_doublewords: i64,
    widest: u128,
    signed_widest: i128,
}

#[test]
fn rotations_and_distances() {
    holds::<u32>(|a, b| a.rotate_right(b), |a, b| a.rotate_right(b));
    holds::<i32>(|a, _| a.abs(), |a, _| a.wrapping_abs());
}

fn scaled(factor: u64, x: Value<u64>) -> Value<u64> {
    opaque("scale", factor, [x], |factor, [x]| x.wrapping_mul(factor))
}

#[test]
fn an_opaque_operation_is_known_by_its_function_and_parameters() {
    holds::<u64>(|a, b| scaled(3, a) ^ scaled(5, b), |a, b| a.wrapping_mul(3) ^ b.wrapping_mul(5));
    let other = |x| opaque("scale", 3u64, [x], |factor, [x]| x / factor);
    let x = || Value::input(0);
    let (terms, _) =
        reasoning(|| [scaled(3, x()), scaled(3, x()), scaled(5, x()), other(x())].map(Value::term)).unwrap();
    assert_eq!(terms.map(|term| term == terms[0]), [true, true, false, false]);
}

#[test]
fn a_definition_that_looks_at_an_unknown_has_no_term() {
    assert!(matches!(reasoning(|| Value::<u8>::input(0).known()).map(drop), Err(NoTerm(_))));
    assert_eq!(reasoning(|| (Value::<u8>::input(0) >> 8 | 7).known()).map(|(known, _)| known), Ok(7));
}

#[test]
fn a_store_happens_only_on_its_path() {
    let ([loaded, after], terms) = reasoning(|| {
        let (condition, mut memory) = (Value::<bool>::input(0), Memory::input(0));
        condition.then(|| memory = memory.store(9.into(), 2, 0xaabbcc.into()));
        [memory.load(8.into(), 4).term(), path().term()]
    })
    .unwrap();
    for (holds, expected) in [(false, 0x0b0a_0908), (true, 0x0bbb_cc08)] {
        let values = terms.evaluate(&|_| Bits::from_bool(holds), &|_, address| address as u8);
        assert_eq!((values.of(loaded).to_u64(), values.holds(after)), (expected, true));
    }
}
