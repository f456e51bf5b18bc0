//! Logic, moves and reversals that NEON and MVE share.

use super::both::*;
use super::shapes::{plain, reverse, same};
use crate::isa::Def;

const LOGIC: Both = BINARY.types("*");
const WITH_BYTE: Both = Both::forms("Vd, #vorr", "Qd, #vorr").types("i16 i32");
const WITH_INVERTED_BYTE: Both = Both::forms("Vd, #vand", "Qd, #vand").types("i16 i32");
const CONSTANT: Both = Both::forms("Vd, #vmov", "Qd, #vmov");

pub(super) const DEFS: &[[Def; 2]] = &[
    LOGIC.op("vand", |c, i| plain(c, i, |n, m| n & m), "Keeps the bits that are set in both registers.", "n & m"),
    LOGIC.op(
        "vorr",
        |c, i| plain(c, i, |n, m| n | m),
        "Keeps the bits that are set in either register; with one register twice, a move.",
        "n | m",
    ),
    LOGIC.op("veor", |c, i| plain(c, i, |n, m| n ^ m), "Keeps the bits in which the registers differ.", "n ^ m"),
    LOGIC.op(
        "vbic",
        |c, i| same(c, i, |x| x.n() & !x.m()),
        "Clears the bits that are set in the second register.",
        "n & ~m",
    ),
    LOGIC.op(
        "vorn",
        |c, i| same(c, i, |x| x.n() | !x.m()),
        "Sets the bits that are clear in the second register.",
        "n | ~m",
    ),
    WITH_BYTE.op("vorr", |c, i| same(c, i, |x| x.d() | x.m()), "Sets a constant's bits in each lane.", "d | m"),
    WITH_BYTE.op("vbic", |c, i| same(c, i, |x| x.d() & !x.m()), "Clears a constant's bits in each lane.", "d & ~m"),
    WITH_INVERTED_BYTE.op(
        "vand",
        |c, i| same(c, i, |x| x.d() & x.m()),
        "Keeps only a constant's bits in each lane.",
        "d & m",
    ),
    WITH_INVERTED_BYTE.op(
        "vorn",
        |c, i| same(c, i, |x| x.d() | !x.m()),
        "Sets, in each lane, the bits that a constant has clear.",
        "d | ~m",
    ),
    UNARY.types("*").op("vmvn", |c, i| same(c, i, |x| !x.m()), "Inverts every bit.", "~m"),
    UNARY.types("*").op("vmov", |c, i| same(c, i, |x| x.m()), "Copies a vector register.", ""),
    CONSTANT.types("i8 i16 i32 i64").op("vmov", |c, i| same(c, i, |x| x.m()), "Puts a constant in every lane.", ""),
    CONSTANT.types("i16 i32").op(
        "vmvn",
        |c, i| same(c, i, |x| !x.m()),
        "Puts a constant's complement in every lane.",
        "~m",
    ),
    // MVE has this one without its floating-point extension.
    Both::forms("Vd, #fp", "Qd, #fp").types("f32").op(
        "vmov",
        |c, i| same(c, i, |x| x.m()),
        "Puts a float constant in every lane.",
        "",
    ),
    Both::forms("Vd, (Gm | Dm[x])", "Qd, Gm").types(SIZES).op(
        "vdup",
        |c, i| same(c, i, |x| x.m()),
        "Copies one value into every lane.",
        "",
    ),
    UNARY.types("8").op("vrev16", reverse::<16>, "Swaps the bytes of each halfword.", ""),
    UNARY.types("8 16").op("vrev32", reverse::<32>, "Reverses the order of the lanes within each word.", ""),
    Both::forms("Vd, Vm", "Qd, Qm~d").types(SIZES).op(
        "vrev64",
        reverse::<64>,
        "Reverses the order of the lanes within each doubleword.",
        "",
    ),
];
