//! What a compiler does to arithmetic is proved within the default budget, and a rare slip in it is found.

use lanestep_solve::{Answer, Budget, solve};
use lanestep_term::{Value, Word, opaque, reasoning};

fn answer<T: Word>(sides: impl FnOnce() -> [Value<T>; 2]) -> Answer {
    let (fault, mut terms) = reasoning(|| {
        let [a, b] = sides();
        a.ne(b).term()
    })
    .unwrap();
    solve(&mut terms, &[], &[fault], &mut Budget::default())
}

#[track_caller]
fn same<T: Word>(sides: impl Fn() -> [Value<T>; 2]) {
    let answer = answer(sides);
    assert!(matches!(answer, Answer::Never), "{answer:?}");
}

#[track_caller]
fn differ<T: Word>(sides: impl Fn() -> [Value<T>; 2]) {
    let answer = answer(sides);
    assert!(matches!(&answer, Answer::Example(example) if example.is_faithful()), "{answer:?}");
}

fn inputs<T: Word, const N: usize>() -> [Value<T>; N] {
    std::array::from_fn(|number| Value::input(number as u64))
}

fn halves(value: Value<u64>) -> [Value<u32>; 2] {
    [value.cast(), (value >> 32).cast()]
}

fn joined([low, high]: [Value<u32>; 2]) -> Value<u64> {
    low.cast::<u64>() | high.cast::<u64>() << 32
}

fn long_product(a: Value<u32>, b: Value<u32>) -> [Value<u32>; 2] {
    halves(a.cast::<u64>() * b.cast::<u64>())
}

fn signed_high(a: Value<i32>, b: Value<i32>) -> Value<i32> {
    ((a.cast::<i64>() * b.cast::<i64>()) >> 32).cast()
}

fn add_halves([a, b]: [Value<u32>; 2], [c, d]: [Value<u32>; 2]) -> [Value<u32>; 2] {
    [a + c, b + d + (a + c).lt(a).cast::<u32>()]
}

fn add_with_carry([a, b]: [Value<u32>; 2], [c, d]: [Value<u32>; 2]) -> [Value<u32>; 2] {
    let [low, carry] = halves(a.cast::<u64>() + c.cast::<u64>());
    [low, b + d + carry]
}

fn multiply_halves([a, b]: [Value<u32>; 2], [c, d]: [Value<u32>; 2]) -> [Value<u32>; 2] {
    let [low, high] = long_product(a, c);
    [low, b * c + (a * d + high)]
}

#[test]
fn long_sums_in_halves_and_in_another_order() {
    same(|| {
        let all = inputs::<u64, 6>();
        let in_halves = all.map(halves).into_iter().rev().reduce(add_halves).unwrap();
        [all.into_iter().reduce(|a, b| a + b).unwrap(), joined(in_halves)]
    });
}

#[test]
fn long_products_in_halves() {
    same(|| {
        let [a, b, c] = inputs();
        [
            a * b * c + a,
            joined(add_halves(multiply_halves(multiply_halves(halves(a), halves(b)), halves(c)), halves(a))),
        ]
    });
}

#[test]
fn the_high_half_of_a_long_product_from_four_short_ones() {
    same(|| {
        let [x, y] = inputs::<u64, 2>();
        let ([a, b], [c, d], zero) = (halves(x), halves(y), Value::new(0));
        let middle = add_with_carry(long_product(b, c), [long_product(a, c)[1], zero]);
        let other = add_with_carry(long_product(a, d), [middle[0], zero]);
        let high = add_with_carry(long_product(b, d), add_with_carry([middle[1], zero], [other[1], zero]));
        [((x.cast::<u128>() * y.cast::<u128>()) >> 64).cast(), joined(high)]
    });
}

#[test]
fn a_signed_high_half_from_an_unsigned_one() {
    same(|| {
        let [a, b] = inputs::<i32, 2>();
        let unsigned = long_product(a.cast(), b.cast())[1].cast::<i32>();
        [signed_high(a, b), unsigned - (a >> 31 & b) - (b >> 31 & a)]
    });
    same(|| {
        let [a, b] = inputs::<i32, 2>().map(|value| value.cast::<i64>().cast::<u64>());
        [a * b, joined(multiply_halves(halves(a), halves(b)))]
    });
}

#[test]
fn a_predicated_sum_of_products() {
    same(|| {
        let lanes = Vec::from_iter(
            inputs::<i8, 48>().chunks(3).map(|lane| (lane[0].eq(0), lane[1].cast::<i32>() * lane[2].cast::<i32>())),
        );
        let masked = lanes.iter().fold(Value::new(0), |sum, (is_on, product)| sum + is_on.select(*product, 0));
        [masked, lanes.iter().rev().fold(Value::new(0), |sum, (is_on, product)| is_on.select(sum + *product, sum))]
    });
}

#[test]
fn products_reordered_and_multiplied_out() {
    same(|| {
        let [a, b, c, d, e] = inputs::<u32, 5>();
        [a * b * c * d * e, (e * c) * (a * d * b)]
    });
    same(|| {
        let [a, b, c] = inputs::<u32, 3>();
        [(a + b) * (c + 1), a * c + a + b * c + b]
    });
}

#[test]
fn quotients_by_constants() {
    let high = |x, factor: u32| long_product(x, factor.into())[1];
    same(|| inputs::<u32, 1>().map(|x| [x / 10, high(x, 0xcccc_cccd) >> 3])[0]);
    same(|| inputs::<u32, 1>().map(|x| [x % 14, x - (high(x >> 1, 0x9249_2493) >> 2) * 14])[0]);
    same(|| {
        let [x] = inputs::<u32, 1>();
        let estimate = high(x, 0x2492_4925);
        [x / 7, (((x - estimate) >> 1) + estimate) >> 2]
    });
    same(|| {
        let [x] = inputs::<i32, 1>();
        let estimate = signed_high(x, (-0x6db6_db6d).into()) + x;
        [x / 7, (estimate >> 2) + estimate.bit(31).cast::<i32>()]
    });
    same(|| inputs::<u64, 1>().map(|x| [x / 3, ((x.cast::<u128>() * 0xaaaa_aaaa_aaaa_aaab) >> 65).cast()])[0]);
    differ(|| inputs::<u16, 1>().map(|x| [x.cast::<u32>() / 1000, (x.cast::<u32>() * 33_555) >> 25])[0]);
}

#[test]
fn the_greatest_of_many_in_another_order() {
    same(|| {
        let [a, b, c, d, e, f, g, h] = inputs::<i16, 8>();
        [a.max(b).max(c).max(d).max(e).max(f).max(g).max(h), (a.max(e).max(c.max(g))).max(b.max(f).max(d.max(h)))]
    });
}

#[test]
fn the_parity_of_many_in_another_order() {
    same(|| {
        let all = inputs::<u16, 32>();
        [1, 13].map(|step| (0..32).fold(Value::new(0), |parity, index| parity ^ all[index * step % 32]))
    });
}

#[test]
fn one_input_in_four_billion_is_found() {
    for target in [1, 0x1234_5678, 0xfeed_f00d] {
        differ(|| {
            let [x] = inputs::<u32, 1>();
            let mixed = x * 0x2c1b_3c6d;
            let mixed = (mixed ^ mixed >> 13) + 0x7f4a_7c15;
            [x, x + (mixed ^ mixed << 7).eq(target).cast::<u32>()]
        });
    }
}

#[test]
fn an_opaque_function_gives_equal_results_for_equal_operands() {
    let function = |salt: u64, x: Value<u64>| opaque("f", salt, [x], |salt, [x]| x.wrapping_mul(x) & salt);
    same(|| {
        let [a, b] = inputs::<u64, 2>();
        [function(9, (a | b) - (a & b)), function(9, a ^ b)]
    });
    same(|| {
        let [a, b] = inputs::<u64, 2>();
        [a.eq(b).select(function(9, a), function(9, b)), function(9, b)]
    });
    differ(|| inputs::<u64, 2>().map(|x| Value::<u64>::input(2).eq(0xdead_beef).select(function(!0, x), 0)));
    // Bit 1 of a square is never set, but only evaluation can show that.
    let squares = |x: Value<u64>| [function(9, x), function(11, x)];
    same(|| squares(Value::<u16>::input(0).cast()));
    assert!(matches!(answer(|| squares(Value::input(0))), Answer::Example(example) if !example.is_faithful()));
}
