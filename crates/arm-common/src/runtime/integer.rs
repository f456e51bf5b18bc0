//! Division, multiplication, shifts and bit counts.

use lanestep_bits::Bits;

use super::{Call, Library};
use crate::DataType;

/// Each width's name in compiler-rt's routines, and its letter in shapes.
const SIZES: [(&str, char); 3] = [("si", 'i'), ("di", 'l'), ("ti", 't')];
/// The widest integer that the routines for any width take here.
const MOST_BITS: u32 = 1 << 16;

type Shift = fn(&Bits, u32) -> Bits;

/// The quotient and the remainder. Dividing by zero gives zero and the dividend.
pub fn divide(a: &Bits, b: &Bits, signed: bool) -> [Bits; 2] {
    let quotient = match signed {
        _ if b.is_zero() => Bits::zero(a.width()),
        // The least number divided by -1 wraps round to itself.
        true => a.sdiv(b).unwrap_or_else(|| a.clone()),
        false => a.udiv(b).unwrap_or_else(|| a.clone()),
    };
    let remainder = a.sub(&quotient.mul(b));
    [quotient, remainder]
}

pub(super) fn define(library: &mut Library) {
    for (size, x) in SIZES.into_iter().take(if library.pointer_bits() == 32 { 2 } else { 3 }) {
        division(library, size, x);
        library.define(&format!("__mul{size}3"), &format!("{x}{x}:{x}"), |call| {
            Some(vec![call.arguments[0].mul(&call.arguments[1])])
        });
        library.define(&format!("__mulo{size}4"), &format!("{x}{x}p:{x}"), |call| {
            let (a, b) = (&call.arguments[0], &call.arguments[1]);
            let (product, wide) = (a.mul(b), |it: &Bits| it.resize(2 * a.width(), true));
            call.bus.write_as(call.raw(2), DataType::WORD, (wide(&product) != wide(a).mul(&wide(b))).into());
            Some(vec![product])
        });
        let shifts: [(&str, Shift); 3] = [("ashl", Bits::shl), ("lshr", Bits::lshr), ("ashr", Bits::ashr)];
        for (name, shift) in shifts {
            library.define(&format!("__{name}{size}3"), &format!("{x}i:{x}"), move |call| {
                Some(vec![shift(&call.arguments[0], call.word(1))])
            });
        }
        bit_counts(library, size, &format!("{x}:i"));
    }
    library.simple("__bswapsi2", "i:i", |call| call.word(0).swap_bytes().into());
    library.simple("__bswapdi2", "l:l", |call| call.raw(0).swap_bytes());
    for (u, signed) in [("", true), ("u", false)] {
        for (name, part) in [("div", 0), ("mod", 1)] {
            library.define(&format!("__{u}{name}ei4"), "pppi:", move |call| divide_in_memory(call, signed, part));
        }
    }
}

fn division(library: &mut Library, size: &str, x: char) {
    for (u, signed) in [("", true), ("u", false)] {
        let divided = move |call: &Call<'_>| divide(&call.arguments[0], &call.arguments[1], signed);
        for (name, part) in [("div", 0), ("mod", 1)] {
            library.define(&format!("__{u}{name}{size}3"), &format!("{x}{x}:{x}"), move |call| {
                Some(vec![divided(call)[part].clone()])
            });
        }
        library.define(&format!("__{u}divmod{size}4"), &format!("{x}{x}p:{x}"), move |call| {
            let [quotient, remainder] = divided(call);
            call.bus.write(call.raw(2), remainder.width(), remainder.to_u128());
            Some(vec![quotient])
        });
    }
}

/// Takes pointers to the result and the operands, and then their width.
fn divide_in_memory(call: &mut Call<'_>, signed: bool, part: usize) -> Option<Vec<Bits>> {
    let size = Some(call.word(3)).filter(|bits| (8..=MOST_BITS).contains(bits))? / 8;
    *call.budget = call.budget.checked_sub(size.into())?;
    let is_reversed = call.bus.is_big_endian();
    let places = |pointer: u64| {
        (0..size).map(move |index| pointer.wrapping_add(if is_reversed { size - 1 - index } else { index }.into()))
    };
    let [a, b] = [1, 2].map(|index| {
        Bits::from_le_bytes(8 * size, &Vec::from_iter(places(call.raw(index)).map(|at| call.bus.read(at, 8) as u8)))
    });
    let bytes = divide(&a, &b, signed)[part].to_le_bytes();
    places(call.raw(0)).zip(bytes).for_each(|(at, byte)| call.bus.write(at, 8, byte.into()));
    Some(Vec::new())
}

fn bit_counts(library: &mut Library, size: &str, shape: &str) {
    library.simple(&format!("__clz{size}2"), shape, |call| call.arguments[0].leading_zeros().into());
    library.simple(&format!("__ctz{size}2"), shape, |call| call.arguments[0].trailing_zeros().into());
    library.simple(&format!("__popcount{size}2"), shape, |call| call.arguments[0].count_ones().into());
    library.simple(&format!("__parity{size}2"), shape, |call| (call.arguments[0].count_ones() % 2).into());
    library.simple(&format!("__ffs{size}2"), shape, |call| match &call.arguments[0] {
        value if value.is_zero() => 0,
        value => u64::from(value.trailing_zeros()) + 1,
    });
}
