//! Logic, moves and reversals.

use super::{Definition, lanes};
use crate::Int;
use crate::lanes::Lanes;
use crate::lanes::packed::{mirrored, packed};

pub const SELECT: Definition = lanes(
    |x| select(x.d(), x.n(), x.m()),
    "Takes each bit from the first source where the destination had a one, else from the second.",
);
pub const INSERT_IF_SET: Definition =
    lanes(|x| select(x.m(), x.n(), x.d()), "Copies the first source's bits where the second has ones.");
pub const INSERT_IF_CLEAR: Definition =
    lanes(|x| select(x.m(), x.d(), x.n()), "Copies the first source's bits where the second has zeros.");
pub const AND: Definition = packed!(|x| x.n() & x.m(), "Keeps the bits that are set in both registers.");
pub const OR: Definition =
    packed!(|x| x.n() | x.m(), "Keeps the bits that are set in either register; with one register twice, a move.");
pub const EXCLUSIVE_OR: Definition = packed!(|x| x.n() ^ x.m(), "Keeps the bits in which the registers differ.");
pub const AND_NOT: Definition = lanes(|x| x.n() & !x.m(), "Clears the bits that are set in the second register.");
pub const OR_NOT: Definition = lanes(|x| x.n() | !x.m(), "Sets the bits that are clear in the second register.");
pub const SET_CONSTANT: Definition = lanes(|x| x.d() | x.source(), "Sets a constant's bits in each lane.");
pub const CLEAR_CONSTANT: Definition = lanes(|x| x.d() & !x.source(), "Clears a constant's bits in each lane.");
pub const NOT: Definition = lanes(|x| !x.source(), "Inverts every bit.");
pub const COPY: Definition = packed!(|x| x.source(), "Copies a vector register.");
pub const FILL: Definition = lanes(|x| x.source(), "Puts a constant in every lane.");
pub const FILL_INVERTED: Definition = lanes(|x| !x.source(), "Puts a constant's complement in every lane.");
pub const FILL_FLOAT: Definition = lanes(|x| x.source(), "Puts a float constant in every lane.");
pub const DUPLICATE: Definition = lanes(|x| x.source(), "Copies one value into every lane.");
pub const REVERSE_IN_HALFWORDS: Definition = lanes(reversed::<16>, "Swaps the bytes of each halfword.");
pub const REVERSE_IN_WORDS: Definition = lanes(reversed::<32>, "Reverses the order of the lanes within each word.");
pub const REVERSE_IN_DOUBLEWORDS: Definition =
    lanes(reversed::<64>, "Reverses the order of the lanes within each doubleword.");

fn select(mask: Int, if_set: Int, if_clear: Int) -> Int {
    mask & if_set | !mask & if_clear
}

fn reversed<const GROUP: u32>(x: &Lanes) -> Int {
    x.source_at(mirrored::<GROUP>(x.index, x.bits()))
}
