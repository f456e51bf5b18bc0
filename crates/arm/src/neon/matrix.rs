//! Matrix multiplies. The destination is 2 by 2, row after row. The first source is two rows, and the second two
//! columns.

use super::float::{add_bfloat_dot, into_singles};
use super::integer::into_words;
use crate::Features;
use crate::isa::Kind::{self, Signed, Unsigned};
use crate::isa::{DataType, Def, Int};
use crate::vector::Lanes;
use crate::vector::both::{NEON, later};

const BYTES: Def = later(NEON, Features::I8MM).shape(into_words).forms("Qd, Qn, Qm");
const BFLOATS: Def = later(NEON, Features::BF16).shape(into_singles).forms("Qd, Qn, Qm");

pub(super) const DEFS: &[Def] = &[
    BYTES.types("s8").lanes(
        "vsmmla",
        |x| of_bytes(x, Signed, Signed),
        "Adds the product of two rows and two columns of eight signed bytes to a 2 by 2 matrix of words.",
    ),
    BYTES.types("u8").lanes(
        "vummla",
        |x| of_bytes(x, Unsigned, Unsigned),
        "Adds the product of two rows and two columns of eight unsigned bytes to a 2 by 2 matrix of words.",
    ),
    BYTES.types("s8").lanes(
        "vusmmla",
        |x| of_bytes(x, Unsigned, Signed),
        "Adds the product of two rows of eight unsigned bytes and two columns of signed ones to a 2 by 2 matrix.",
    ),
    BFLOATS.types("bf16").lanes(
        "vmmla",
        of_bfloats,
        "Adds the product of two rows and two columns of four bfloat16s to a 2 by 2 matrix, rounding to odd.",
    ),
];

fn of_bytes(x: &Lanes, n_kind: Kind, m_kind: Kind) -> Int {
    let (row, column) = (x.index / 2, x.index % 2);
    let product = |k| {
        x.read(x.inst.n, DataType::new(n_kind, 8), 8 * row + k)
            * x.read(x.inst.m, DataType::new(m_kind, 8), 8 * column + k)
    };
    (0..8).fold(x.d(), |sum, k| sum + product(k))
}

fn of_bfloats(x: &Lanes) -> Int {
    let (row, column) = (x.index / 2, x.index % 2);
    [0, 2].into_iter().fold(x.d(), |sum, k| add_bfloat_dot(x, sum, 4 * row + k, 4 * column + k))
}
