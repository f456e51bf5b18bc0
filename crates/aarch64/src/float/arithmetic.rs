//! Arithmetic and rounding of one float.

use lanestep_arm_common::definitions::scalar::*;

use super::FLOATS;
use crate::isa::Def;

const UNARY: Def = FLOATS.forms("Vd, Vn");
const BINARY: Def = FLOATS.forms("Vd, Vn, Vm");
const FUSED: Def = FLOATS.forms("Vd, Vn, Vm, Va");

pub(super) const DEFS: &[Def] = &[
    BINARY.does("fadd", ADD),
    BINARY.does("fsub", SUBTRACT),
    BINARY.does("fmul", MULTIPLY),
    BINARY.does("fnmul", NEGATED_MULTIPLY),
    BINARY.does("fdiv", DIVIDE),
    FUSED.floats("fmadd", |x| x.a().plus_product(x.n(), x.m()), "Adds a product to the last source, rounding once."),
    FUSED.floats(
        "fmsub",
        |x| x.a().minus_product(x.n(), x.m()),
        "Subtracts a product from the last source, rounding once.",
    ),
    FUSED.floats(
        "fnmadd",
        |x| (-x.a()).minus_product(x.n(), x.m()),
        "Subtracts a product from the negated last source, rounding once.",
    ),
    FUSED.floats(
        "fnmsub",
        |x| (-x.a()).plus_product(x.n(), x.m()),
        "Subtracts the last source from a product, rounding once.",
    ),
    UNARY.does("fabs", ABSOLUTE),
    UNARY.does("fneg", NEGATE),
    UNARY.does("fsqrt", SQUARE_ROOT),
    BINARY.floats("fmin", |x| x.n().min(x.m()), "Picks the smaller float. A NaN wins."),
    BINARY.floats("fmax", |x| x.n().max(x.m()), "Picks the larger float. A NaN wins."),
    BINARY.does("fminnm", MINIMUM_NUMBER),
    BINARY.does("fmaxnm", MAXIMUM_NUMBER),
    UNARY.floats("frinti", |x| x.source().whole(), "Rounds to a whole number in the FPCR's mode."),
    UNARY.floats(
        "frintx",
        |x| x.source().whole_or_inexact(),
        "Rounds to a whole number in the FPCR's mode, raising Inexact if that changes it.",
    ),
    UNARY.does("frintz", TRUNCATE),
    UNARY.does("frinta", ROUND_AWAY),
    UNARY.does("frintn", ROUND_EVEN),
    UNARY.does("frintp", ROUND_UP),
    UNARY.does("frintm", ROUND_DOWN),
];
