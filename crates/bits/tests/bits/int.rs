//! Integers of any width.

use lanestep_bits::{Bits, Rng, lane};

fn any(width: u32, rng: &mut Rng) -> Bits {
    let bytes: Vec<u8> = (0..width.div_ceil(8)).map(|_| rng.next_u64() as u8).collect();
    Bits::from_le_bytes(width, &bytes).ashr(rng.below(width.into()) as u32 * u32::from(rng.one_in(2)))
}

#[test]
fn operations_agree_with_the_hosts_at_every_width() {
    let mut rng = Rng::new(1);
    for _ in 0..3000 {
        let [x, y] = [(); 2].map(|()| any(32, &mut rng).to_i64() as i32);
        let shift = rng.below(32) as u32;
        let (a, b) = (Bits::from_i64(32, x.into()), Bits::from_i64(32, y.into()));
        let narrow = |value: i32| Bits::from_i64(32, value.into());
        assert_eq!((a.reverse_bits(), a.swap_bytes()), (narrow(x.reverse_bits()), narrow(x.swap_bytes())));
        assert_eq!((a.leading_zeros(), a.trailing_zeros()), (x.leading_zeros(), x.trailing_zeros()));
        for width in [65, 128, 129, 300] {
            let (x, y, a, b) = (i128::from(x), i128::from(y), a.sext(width), b.sext(width));
            let wide = |value: i128| Bits::from_i128(width, value);
            assert_eq!([a.add(&b), a.sub(&b), a.mul(&b)], [x + y, x - y, x * y].map(wide));
            assert_eq!([a.sdiv(&b), a.srem(&b)], [x.checked_div(y).map(wide), x.checked_rem(y).map(wide)]);
            assert_eq!([a.shl(shift), a.ashr(shift), a.xor(&b.not())], [x << shift, x >> shift, x ^ !y].map(wide));
            assert_eq!((a.scmp(&b), a.to_signed_string()), (x.cmp(&y), x.to_string()));
        }
    }
}

#[test]
fn fields_and_text_round_trip() {
    let mut rng = Rng::new(2);
    for _ in 0..1000 {
        let [low, high] = [(); 2].map(|()| any(1 + rng.below(200) as u32, &mut rng));
        let both = low.concat(&high);
        assert_eq!((both.trunc(low.width()), both.extract(low.width(), high.width())), (low.clone(), high.clone()));
        assert_eq!(both.not().insert(0, &low).insert(low.width(), &high), both);
        assert_eq!(Bits::from_le_bytes(both.width(), &both.to_le_bytes()), both);
        for text in [both.to_string(), both.to_signed_string(), both.to_hex_string()] {
            assert_eq!(Bits::parse(both.width(), &text).as_ref(), Some(&both), "{text}");
        }
    }
}

#[test]
fn text_that_does_not_fit_is_refused() {
    for text in ["256", "-129", "", "-", "0x", "1.5", "--1", "0x+1", "é"] {
        assert_eq!(Bits::parse(8, text), None, "{text}");
    }
    assert_eq!(Bits::parse(8, "-128"), Some(Bits::signed_min(8)));
    assert_eq!(Bits::parse_wrapping(8, "257"), Some(Bits::from_u64(8, 1)));
}

#[test]
fn lanes_saturate() {
    assert_eq!([lane::saturate(-129, 8, true), lane::saturate(255, 8, false)], [(0x80, true), (0xff, false)]);
}

/// The first outputs of SplitMix64 from 0. Stored seeds rely on them.
#[test]
fn the_generator_is_frozen() {
    let mut rng = Rng::new(0);
    assert_eq!([rng.next_u64(), rng.next_u64()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
}
