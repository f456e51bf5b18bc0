//! Sums of products of narrow lanes: widening floats, dot products and matrices.
//!
//! A matrix in the destination is 2 by 2, row after row. The first source is two rows, and the second two columns.

use lanestep_term::opaque;

use super::{Definition, floats, lanes};
use crate::Kind::{self, Signed, Unsigned};
use crate::float::{Float, bfloat_dot};
use crate::lanes::{Floats, Lanes, Slot};
use crate::{DataType, Int};

pub const SIGNED_DOT: Definition =
    lanes(|x| dot(x, Signed, Signed), "Adds the dot product of four signed bytes to each word.");
pub const UNSIGNED_DOT: Definition =
    lanes(|x| dot(x, Unsigned, Unsigned), "Adds the dot product of four unsigned bytes to each word.");
pub const UNSIGNED_SIGNED_DOT: Definition =
    lanes(|x| dot(x, Unsigned, Signed), "Adds the dot product of four unsigned and four signed bytes to each word.");
pub const SIGNED_UNSIGNED_DOT: Definition =
    lanes(|x| dot(x, Signed, Unsigned), "Adds the dot product of four signed and four unsigned bytes to each word.");
pub const WIDENING_ADD: Definition = floats(
    |x| widened(x, x.lanes.source_index, Float::plus_product),
    "Adds each product of half-precision lanes to a single-precision lane, rounding once.",
);
pub const WIDENING_SUBTRACT: Definition = floats(
    |x| widened(x, x.lanes.source_index, Float::minus_product),
    "Subtracts each product of half-precision lanes from a single-precision lane, rounding once.",
);
pub const EVEN_BFLOATS_ADD: Definition = floats(
    |x| widened(x, 2 * x.lanes.index, Float::plus_product),
    "Adds each product of even bfloat16 lanes to a single-precision lane, rounding once.",
);
pub const ODD_BFLOATS_ADD: Definition = floats(
    |x| widened(x, 2 * x.lanes.index + 1, Float::plus_product),
    "Adds each product of odd bfloat16 lanes to a single-precision lane, rounding once.",
);
pub const BFLOAT_DOT: Definition = lanes(
    |x| add_bfloat_dot(x, x.d(), 2 * x.index, 2 * x.m_index(x.index)),
    "Adds the dot product of two bfloat16 lanes to each single-precision lane, rounding to odd.",
);
pub const SIGNED_MATRIX: Definition = lanes(
    |x| of_bytes(x, Signed, Signed),
    "Adds the product of two rows and two columns of eight signed bytes to a 2 by 2 matrix of words.",
);
pub const UNSIGNED_MATRIX: Definition = lanes(
    |x| of_bytes(x, Unsigned, Unsigned),
    "Adds the product of two rows and two columns of eight unsigned bytes to a 2 by 2 matrix of words.",
);
pub const UNSIGNED_SIGNED_MATRIX: Definition = lanes(
    |x| of_bytes(x, Unsigned, Signed),
    "Adds the product of two rows of eight unsigned bytes and two columns of signed ones to a 2 by 2 matrix.",
);
pub const BFLOAT_MATRIX: Definition = lanes(
    of_bfloats,
    "Adds the product of two rows and two columns of four bfloat16s to a 2 by 2 matrix, rounding to odd.",
);

fn dot(x: &Lanes, n_kind: Kind, m_kind: Kind) -> Int {
    let product = |byte| {
        x.read(Slot::N, DataType::new(n_kind, 8), 4 * x.index + byte)
            * x.read(Slot::M, DataType::new(m_kind, 8), 4 * x.m_index(x.index) + byte)
    };
    (0..4).fold(x.d(), |sum, byte| sum + product(byte))
}

/// Accumulates the product of the sources' lanes at `index`. Widening is exact, so this still rounds only once.
fn widened<'a>(x: &Floats<'a>, index: u32, fused: fn(Float<'a>, Float<'a>, Float<'a>) -> Float<'a>) -> Float<'a> {
    fused(x.d(), x.n_at(index).widened(), x.m_at(x.lanes.m_index(index)).widened())
}

/// `n_pair` and `m_pair` are the first of two lanes of each source.
fn add_bfloat_dot(x: &Lanes, sum: Int, n_pair: u32, m_pair: u32) -> Int {
    let operands = [sum, x.n_at(n_pair), x.m_at(m_pair), x.n_at(n_pair + 1), x.m_at(m_pair + 1)].map(Int::cast);
    let dot = opaque("dot", (), operands, |(), [sum, n0, m0, n1, m1]| bfloat_dot(sum, [n0, n1], [m0, m1]) as u32);
    let ([sum, n0, m0, n1, m1], dot) = (operands, dot.cast::<u64>());
    dot.named("+", [sum, dot.named("*", [n0, m0]), dot.named("*", [n1, m1])]).cast()
}

fn of_bytes(x: &Lanes, n_kind: Kind, m_kind: Kind) -> Int {
    let (row, column) = (x.index / 2, x.index % 2);
    let product = |k| {
        x.read(Slot::N, DataType::new(n_kind, 8), 8 * row + k)
            * x.read(Slot::M, DataType::new(m_kind, 8), 8 * column + k)
    };
    (0..8).fold(x.d(), |sum, k| sum + product(k))
}

fn of_bfloats(x: &Lanes) -> Int {
    let (row, column) = (x.index / 2, x.index % 2);
    [0, 2].into_iter().fold(x.d(), |sum, k| add_bfloat_dot(x, sum, 4 * row + k, 4 * column + k))
}
