//! NEON's own integer arithmetic: accumulating, pairwise, comparing and selecting.

use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Int, Kind};
use crate::vector::Lanes;
use crate::vector::arithmetic::{distance, polynomial_product, rounded_right};
use crate::vector::both::*;
use crate::vector::shapes::{compare, long, with_type};

const THREE: Def = NEON.forms("Vd, Vn, Vm");
const SHIFT_AND_ADD: Def = NEON.types(EITHER_SIGN_TO_64).forms("Vd, Vm?, #1..size");
pub(super) const PAIRWISE: Def = NEON.forms("Dd, Dn?, Dm");
const PAIRWISE_LONG: Def = NEON_UNARY.shape(long).types(EITHER_SIGN);
const COMPARE: Def = NEON.shape(compare).forms("Vd, Vn?, (Vm | #0)");
const ORDER: Def = COMPARE.types(EITHER_SIGN).check(|inst| match inst.m.is_present() || inst.ty.is_signed() {
    true => Ok(()),
    false => Err("a comparison with zero must be signed"),
});
const DOT: Def = later(NEON, Features::DOT_PRODUCT).shape(into_words).forms("Vd, Vn, (Vm | Dm<16[x32])");
const MIXED_DOT: Def = later(NEON, Features::I8MM).shape(into_words);

fn pairwise(x: &Lanes, combine: fn(Int, Int) -> Int) -> Int {
    let [even, odd] = x.neighbours();
    combine(even, odd)
}

fn select(mask: Int, if_set: Int, if_clear: Int) -> Int {
    mask & if_set | !mask & if_clear
}

pub(super) fn into_words(cpu: &mut Cpu, inst: &Inst) {
    with_type(cpu, inst, inst.ty.sized(32));
}

fn dot(x: &Lanes, n_kind: Kind, m_kind: Kind) -> Int {
    let product = |byte| {
        x.read(x.inst.n, DataType::new(n_kind, 8), 4 * x.index + byte)
            * x.read(x.inst.m, DataType::new(m_kind, 8), 4 * x.m_index(x.index) + byte)
    };
    (0..4).fold(x.d(), |sum, byte| sum + product(byte))
}

pub(super) const DEFS: &[Def] = &[
    SHIFT_AND_ADD.op(
        "vsra",
        packed!(|x| x.d() + (x.m() >> x.amount())),
        "Shifts each lane right and adds it to the destination.",
    ),
    SHIFT_AND_ADD.lanes(
        "vrsra",
        |x| x.d() + rounded_right(x),
        "Shifts each lane right, rounding to nearest, and adds it to the destination.",
    ),
    THREE.types(EITHER_SIGN).lanes(
        "vaba",
        |x| x.d() + distance(x.n(), x.m()),
        "Adds the distance between each pair of lanes to the destination.",
    ),
    NEON_ACCUMULATE.types(INTEGERS).lanes(
        "vmls",
        |x| x.d() - x.n() * x.m(),
        "Multiplies each pair of lanes and subtracts the product from the destination.",
    ),
    NEON_BINARY.types("p8").lanes(
        "vmul",
        polynomial_product,
        "Multiplies each pair of lanes without carries, and keeps the low half.",
    ),
    later(NEON_ACCUMULATE, Features::V8_1A).types("s16 s32").lanes(
        "vqrdmlsh",
        |x| x.saturate(x.d() + x.rounded_high(-2 * x.n() * x.m())),
        "Multiplies fixed-point lanes and subtracts from the destination, rounded and clamped.",
    ),
    NEON_UNARY.types("8").lanes("vcnt", |x| x.m().count_ones().cast(), "Counts the bits that are set in each byte."),
    PAIRWISE.types(INTEGERS).lanes(
        "vpadd",
        |x| pairwise(x, |a, b| a + b),
        "Adds neighbouring lanes, of the first source and then of the second.",
    ),
    PAIRWISE.types(EITHER_SIGN).lanes(
        "vpmax",
        |x| pairwise(x, |a, b| a.max(b)),
        "Takes the greater of neighbouring lanes, of the first source and then of the second.",
    ),
    PAIRWISE.types(EITHER_SIGN).lanes(
        "vpmin",
        |x| pairwise(x, |a, b| a.min(b)),
        "Takes the lesser of neighbouring lanes, of the first source and then of the second.",
    ),
    PAIRWISE_LONG.lanes(
        "vpaddl",
        |x| x.m_at(2 * x.index) + x.m_at(2 * x.index + 1),
        "Adds neighbouring lanes into lanes twice as wide.",
    ),
    PAIRWISE_LONG.lanes(
        "vpadal",
        |x| x.d() + x.m_at(2 * x.index) + x.m_at(2 * x.index + 1),
        "Adds neighbouring lanes to the destination's lanes, which are twice as wide.",
    ),
    DOT.types("s8").lanes(
        "vsdot",
        |x| dot(x, Kind::Signed, Kind::Signed),
        "Adds the dot product of four signed bytes to each word.",
    ),
    DOT.types("u8").lanes(
        "vudot",
        |x| dot(x, Kind::Unsigned, Kind::Unsigned),
        "Adds the dot product of four unsigned bytes to each word.",
    ),
    MIXED_DOT.types("s8").forms(DOT.forms).lanes(
        "vusdot",
        |x| dot(x, Kind::Unsigned, Kind::Signed),
        "Adds the dot product of four unsigned and four signed bytes to each word.",
    ),
    MIXED_DOT.types("u8").forms("Vd, Vn, Dm<16[x32]").lanes(
        "vsudot",
        |x| dot(x, Kind::Signed, Kind::Unsigned),
        "Adds the dot product of four signed and four unsigned bytes to each word.",
    ),
    COMPARE.types(INTEGERS).lanes(
        "vceq",
        |x| x.verdict(x.n().eq(x.m())),
        "Sets each lane to all ones where the sources are equal, else to zero.",
    ),
    ORDER.lanes(
        "vcge",
        |x| x.verdict(x.n().ge(x.m())),
        "Sets each lane to all ones where the first source is greater or equal, else to zero.",
    ),
    ORDER.lanes(
        "vcgt",
        |x| x.verdict(x.n().gt(x.m())),
        "Sets each lane to all ones where the first source is greater, else to zero.",
    ),
    ORDER.lanes(
        "vcle",
        |x| x.verdict(x.n().le(x.m())),
        "Sets each lane to all ones where the first source is less or equal, else to zero.",
    ),
    ORDER.lanes(
        "vclt",
        |x| x.verdict(x.n().lt(x.m())),
        "Sets each lane to all ones where the first source is less, else to zero.",
    ),
    NEON_BINARY.types(SIZES).shape(compare).lanes(
        "vtst",
        |x| x.verdict((x.n() & x.m()).ne(0)),
        "Sets each lane to all ones where the sources share a set bit, else to zero.",
    ),
    THREE.types("*").lanes(
        "vbsl",
        |x| select(x.d(), x.n(), x.m()),
        "Takes each bit from the first source where the destination had a one, else from the second.",
    ),
    THREE.types("*").lanes(
        "vbit",
        |x| select(x.m(), x.n(), x.d()),
        "Copies the first source's bits where the second has ones.",
    ),
    THREE.types("*").lanes(
        "vbif",
        |x| select(x.m(), x.d(), x.n()),
        "Copies the first source's bits where the second has zeros.",
    ),
];
