//! Division, multiplication, shifts and bit counts.

use lanestep_bits::Bits;

use super::{Call, Library};
use crate::isa::{DataType, Kind};

/// The quotient and the remainder. Dividing by zero gives zero and the dividend.
pub(super) fn divide(a: &Bits, b: &Bits, signed: bool) -> [Bits; 2] {
    let number = |bits: &Bits| if signed { bits.to_i128() } else { bits.to_u128() as i128 };
    let quotient = number(a).checked_div(number(b)).unwrap_or(0);
    [quotient, number(a) - quotient * number(b)].map(|value| Bits::from_i128(a.width(), value))
}

pub(super) fn define(library: &mut Library) {
    for (u, i, signed) in [("", "i", true), ("u", "ui", false)] {
        let divided = move |call: &Call<'_>| divide(&call.arguments[0], &call.arguments[1], signed);
        let quotient = move |call: &mut Call<'_>| divided(call)[0].to_u64();
        let remainder = move |call: &mut Call<'_>| divided(call)[1].to_u64();
        let both = move |call: &mut Call<'_>| Some(divided(call).into());
        library.simple(&format!("__aeabi_{i}div __{u}divsi3"), "ii:i", quotient);
        library.simple(&format!("__{u}divdi3"), "ll:l", quotient);
        library.simple(&format!("__{u}modsi3"), "ii:i", remainder);
        library.simple(&format!("__{u}moddi3"), "ll:l", remainder);
        library.define(&format!("__aeabi_{i}divmod"), "ii:ii", both);
        library.define(&format!("__aeabi_{u}ldivmod"), "ll:ll", both);
        for (name, shape) in [("divmodsi4", "iii:i"), ("divmoddi4", "lli:l")] {
            library.simple(&format!("__{u}{name}"), shape, move |call| {
                let [quotient, remainder] = divided(call);
                call.cpu.store(call.word(2), DataType::new(Kind::Int, remainder.width()), remainder.to_u64());
                quotient.to_u64()
            });
        }
    }
    library.simple("__aeabi_lmul __muldi3", "ll:l", |call| call.raw(0).wrapping_mul(call.raw(1)));
    library.simple("__mulsi3", "ii:i", |call| call.raw(0) * call.raw(1));
    library.simple("__mulodi4", "lli:l", |call| {
        let (product, overflow) = (call.raw(0) as i64).overflowing_mul(call.raw(1) as i64);
        call.cpu.store(call.word(2), DataType::WORD, u32::from(overflow));
        product as u64
    });
    library.simple("__aeabi_llsl __ashldi3", "li:l", |call| call.raw(0).unbounded_shl(call.word(1)));
    library.simple("__aeabi_llsr __lshrdi3", "li:l", |call| call.raw(0).unbounded_shr(call.word(1)));
    library.simple("__aeabi_lasr __ashrdi3", "li:l", |call| (call.raw(0) as i64).unbounded_shr(call.word(1)) as u64);
    library.simple("__aeabi_lcmp", "ll:i", |call| (call.raw(0) as i64).cmp(&(call.raw(1) as i64)) as u64);
    library.simple("__aeabi_ulcmp", "ll:i", |call| call.raw(0).cmp(&call.raw(1)) as u64);
    for (mode, shape) in [("si", "i:i"), ("di", "l:i")] {
        library.simple(&format!("__clz{mode}2"), shape, |call| call.arguments[0].leading_zeros().into());
        library.simple(&format!("__ctz{mode}2"), shape, |call| call.arguments[0].trailing_zeros().into());
        library.simple(&format!("__popcount{mode}2"), shape, |call| call.arguments[0].count_ones().into());
        library.simple(&format!("__parity{mode}2"), shape, |call| (call.arguments[0].count_ones() % 2).into());
        library.simple(&format!("__ffs{mode}2"), shape, |call| match call.raw(0) {
            0 => 0,
            value => u64::from(value.trailing_zeros()) + 1,
        });
    }
    library.simple("__bswapsi2", "i:i", |call| call.word(0).swap_bytes().into());
    library.simple("__bswapdi2", "l:l", |call| call.raw(0).swap_bytes());
}
