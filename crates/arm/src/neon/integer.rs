//! NEON's own integer arithmetic: accumulating, pairwise, comparing and selecting.

use lanestep_bits::arm::{doubled_high, polynomial_multiply};

use crate::Features;
use crate::isa::{DataType, Def, Kind};
use crate::vector::both::*;
use crate::vector::shapes::{compare, plain_shift, same, with_result};
use crate::vector::{Lanes, rounded_right};

const THREE: Def = NEON.forms("Vd, Vn, Vm");
const SHIFT_AND_ADD: Def = NEON.types(EITHER_SIGN_TO_64).forms("Vd, Vm?, #1..size");
pub(super) const PAIRWISE: Def = NEON.forms("Dd, Dn?, Dm");
const COMPARE: Def = NEON.forms("Vd, Vn?, (Vm | #0)");
const ORDER: Def = COMPARE.types(EITHER_SIGN).check(|inst| match inst.m.is_present() || inst.ty.is_signed() {
    true => Ok(()),
    false => Err("a comparison with zero must be signed"),
});
const DOT: Def = later(NEON, Features::DOT_PRODUCT).forms("Vd, Vn, (Vm | Dm<16[x32])");
const MIXED_DOT: Def = later(NEON, Features::I8MM);

/// Neighbouring lanes of the two sources laid end to end.
pub(super) fn pair(x: &Lanes) -> (i128, i128) {
    (x.joined(x.inst.n, x.inst.m, 2 * x.index), x.joined(x.inst.n, x.inst.m, 2 * x.index + 1))
}

fn pairwise(x: &Lanes, combine: fn(i128, i128) -> i128) -> i128 {
    let (even, odd) = pair(x);
    combine(even, odd)
}

fn pair_sum(x: &Lanes) -> i128 {
    x.m_at(2 * x.index) + x.m_at(2 * x.index + 1)
}

fn select(mask: i128, if_set: i128, if_clear: i128) -> i128 {
    mask & if_set | !mask & if_clear
}

fn dot(x: &Lanes, n_kind: Kind, m_kind: Kind) -> i128 {
    let m_group = x.inst.lane.map_or(x.index, u32::from);
    let product = |byte| {
        x.read(x.inst.n, DataType::new(n_kind, 8), 4 * x.index + byte)
            * x.read(x.inst.m, DataType::new(m_kind, 8), 4 * m_group + byte)
    };
    x.d() + (0..4).map(product).sum::<i128>()
}

pub(super) const DEFS: &[Def] = &[
    SHIFT_AND_ADD.op(
        "vsra",
        plain_shift::<true>,
        "Shifts each lane right and adds it to the destination.",
        "d + (m >> imm)",
    ),
    SHIFT_AND_ADD.op(
        "vrsra",
        |c, i| same(c, i, |x| x.d() + rounded_right(x)),
        "Shifts each lane right, rounding to nearest, and adds it to the destination.",
        "d + round(m >> imm)",
    ),
    THREE.types(EITHER_SIGN).op(
        "vaba",
        |c, i| same(c, i, |x| x.d() + (x.n() - x.m()).abs()),
        "Adds the distance between each pair of lanes to the destination.",
        "d + |n - m|",
    ),
    NEON_ACCUMULATE.types(INTEGERS).op(
        "vmls",
        |c, i| same(c, i, |x| x.d() - x.n() * x.m()),
        "Multiplies each pair of lanes and subtracts the product from the destination.",
        "d - n * m",
    ),
    NEON_BINARY.types("p8").op(
        "vmul",
        |c, i| same(c, i, |x| polynomial_multiply(x.n(), x.m())),
        "Multiplies each pair of lanes without carries, and keeps the low half.",
        "n ⊗ m",
    ),
    later(NEON_ACCUMULATE, Features::V8_1A).types("s16 s32").op(
        "vqrdmlsh",
        |c, i| same(c, i, |x| x.saturate(doubled_high(x.d(), -x.n() * x.m(), x.bits(), true))),
        "Multiplies fixed-point lanes and subtracts from the destination, rounded and clamped.",
        "sat(d + round(high(-2 * n * m)))",
    ),
    NEON_UNARY.types("8").op(
        "vcnt",
        |c, i| same(c, i, |x| x.m().count_ones().into()),
        "Counts the bits that are set in each byte.",
        "popcount(m)",
    ),
    PAIRWISE.types(INTEGERS).op(
        "vpadd",
        |c, i| same(c, i, |x| pairwise(x, |a, b| a + b)),
        "Adds neighbouring lanes, of the first source and then of the second.",
        "{0} + {1}",
    ),
    PAIRWISE.types(EITHER_SIGN).op(
        "vpmax",
        |c, i| same(c, i, |x| pairwise(x, i128::max)),
        "Takes the greater of neighbouring lanes, of the first source and then of the second.",
        "max({0}, {1})",
    ),
    PAIRWISE.types(EITHER_SIGN).op(
        "vpmin",
        |c, i| same(c, i, |x| pairwise(x, i128::min)),
        "Takes the lesser of neighbouring lanes, of the first source and then of the second.",
        "min({0}, {1})",
    ),
    NEON_UNARY.types(EITHER_SIGN).op(
        "vpaddl",
        |c, i| with_result(c, i, 2 * i.ty.bits, pair_sum),
        "Adds neighbouring lanes into lanes twice as wide.",
        "{0} + {1}",
    ),
    NEON_UNARY.types(EITHER_SIGN).op(
        "vpadal",
        |c, i| with_result(c, i, 2 * i.ty.bits, |x| x.d() + pair_sum(x)),
        "Adds neighbouring lanes to the destination's lanes, which are twice as wide.",
        "{0} + {1} + {2}",
    ),
    DOT.types("s8").op(
        "vsdot",
        |c, i| with_result(c, i, 32, |x| dot(x, Kind::Signed, Kind::Signed)),
        "Adds the dot product of four signed bytes to each word.",
        DOT_SUM,
    ),
    DOT.types("u8").op(
        "vudot",
        |c, i| with_result(c, i, 32, |x| dot(x, Kind::Unsigned, Kind::Unsigned)),
        "Adds the dot product of four unsigned bytes to each word.",
        DOT_SUM,
    ),
    MIXED_DOT.types("s8").forms(DOT.forms).op(
        "vusdot",
        |c, i| with_result(c, i, 32, |x| dot(x, Kind::Unsigned, Kind::Signed)),
        "Adds the dot product of four unsigned and four signed bytes to each word.",
        DOT_SUM,
    ),
    MIXED_DOT.types("u8").forms("Vd, Vn, Dm<16[x32]").op(
        "vsudot",
        |c, i| with_result(c, i, 32, |x| dot(x, Kind::Signed, Kind::Unsigned)),
        "Adds the dot product of four signed and four unsigned bytes to each word.",
        DOT_SUM,
    ),
    COMPARE.types(INTEGERS).op(
        "vceq",
        |c, i| compare(c, i, |x| x.verdict(x.n() == x.m())),
        "Sets each lane to all ones where the sources are equal, else to zero.",
        "n == m",
    ),
    ORDER.op(
        "vcge",
        |c, i| compare(c, i, |x| x.verdict(x.n() >= x.m())),
        "Sets each lane to all ones where the first source is greater or equal, else to zero.",
        "n >= m",
    ),
    ORDER.op(
        "vcgt",
        |c, i| compare(c, i, |x| x.verdict(x.n() > x.m())),
        "Sets each lane to all ones where the first source is greater, else to zero.",
        "n > m",
    ),
    ORDER.op(
        "vcle",
        |c, i| compare(c, i, |x| x.verdict(x.n() <= x.m())),
        "Sets each lane to all ones where the first source is less or equal, else to zero.",
        "n <= m",
    ),
    ORDER.op(
        "vclt",
        |c, i| compare(c, i, |x| x.verdict(x.n() < x.m())),
        "Sets each lane to all ones where the first source is less, else to zero.",
        "n < m",
    ),
    NEON_BINARY.types(SIZES).op(
        "vtst",
        |c, i| compare(c, i, |x| x.verdict(x.n() & x.m() != 0)),
        "Sets each lane to all ones where the sources share a set bit, else to zero.",
        "(n & m) != 0",
    ),
    THREE.types("*").op(
        "vbsl",
        |c, i| same(c, i, |x| select(x.d(), x.n(), x.m())),
        "Takes each bit from the first source where the destination had a one, else from the second.",
        "d ? n : m",
    ),
    THREE.types("*").op(
        "vbit",
        |c, i| same(c, i, |x| select(x.m(), x.n(), x.d())),
        "Copies the first source's bits where the second has ones.",
        "m ? n : d",
    ),
    THREE.types("*").op(
        "vbif",
        |c, i| same(c, i, |x| select(x.m(), x.d(), x.n())),
        "Copies the first source's bits where the second has zeros.",
        "m ? d : n",
    ),
];

const DOT_SUM: &str = "{0} + {1} * {2} + {3} * {4} + {5} * {6} + {7} * {8}";
