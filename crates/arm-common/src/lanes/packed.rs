//! The commonest operations take a doubleword at a time in a free run.
//!
//! One lane's meaning is inlined into a loop over lanes of a width that is known when compiling. The lanes are plain
//! values, so their tags fold away. Any other reading takes the same meaning through [`super::Lanes`].

use lanestep_bits::lane::{mask, sign_extend};
use lanestep_term::Value;

use crate::DataType;

/// A doubleword of the result from those of `d`, `n` and `m`, the lanes' type, of at most 32 bits, and the immediate.
/// An only source counts as `m`.
pub type Doubleword = fn([u64; 3], DataType, i64) -> u64;

/// A definition that works lane for lane, and neither saturates nor rounds.
macro_rules! packed {
    (|$x:ident| $lane:expr, $summary:expr $(,)?) => {{
        use $crate::lanes::packed::{Plain, of_any_width};
        #[inline(always)]
        fn lane($x: Plain) -> lanestep_term::Value<i64> {
            $lane
        }
        #[inline(always)]
        fn doubleword(sources: [u64; 3], ty: $crate::DataType, imm: i64) -> u64 {
            of_any_width(sources, ty, imm, lane)
        }
        Definition { operation: $crate::definitions::Operation::Packed(|$x| $lane, doubleword), summary: $summary }
    }};
}

pub(crate) use packed;

/// What [`super::Lanes`] gives under the same names.
#[derive(Clone, Copy)]
pub(crate) struct Plain {
    d: i64,
    n: i64,
    m: i64,
    amount: i64,
}

macro_rules! getters {
    ($($name:ident = $operand:ident),*) => {
        impl Plain {$(
            #[inline(always)]
            pub fn $name(self) -> Value<i64> {
                self.$operand.into()
            }
        )*}
    };
}

getters!(d = d, n = n, m = m, source = m, amount = amount);

#[inline(always)]
pub(crate) fn of_any_width(sources: [u64; 3], ty: DataType, imm: i64, lane: impl Fn(Plain) -> Value<i64>) -> u64 {
    match ty.bits {
        8 => of_width::<8>(sources, ty, imm, lane),
        16 => of_width::<16>(sources, ty, imm, lane),
        _ => of_width::<32>(sources, ty, imm, lane),
    }
}

#[inline(always)]
fn of_width<const BITS: u32>([d, n, m]: [u64; 3], ty: DataType, imm: i64, lane: impl Fn(Plain) -> Value<i64>) -> u64 {
    let kept = if ty.is_signed() { -1 } else { mask(BITS) as i64 };
    // No amount is more than a lane's width. Saying so spares each shift a test.
    let amount = imm & 63;
    let mut result = 0;
    for index in 0..64 / BITS {
        let number = |bits: u64| sign_extend(bits >> (index * BITS), BITS) & kept;
        let value = lane(Plain { d: number(d), n: number(n), m: number(m), amount }).known();
        result |= (value as u64 & mask(BITS)) << (index * BITS);
    }
    result
}

/// The lane that takes this one's place when those of `bits` bits are reversed within each group of `GROUP` bits.
#[inline(always)]
pub fn mirrored<const GROUP: u32>(index: u32, bits: u32) -> u32 {
    index ^ ((GROUP - 1) / bits)
}
