//! Integer arithmetic that NEON and MVE share.

use lanestep_arm_common::definitions::integer::*;

use super::both::*;
use crate::Features;
use crate::isa::Def;

const WRAPPING: Both = WITH_SCALAR.each_types("i8 i16 i32 i64", INTEGERS);
const SATURATING: Both = WITH_SCALAR.each_types(EITHER_SIGN_TO_64, EITHER_SIGN);
const FIXED_POINT: Both = Both(NEON_PRODUCT, MVE_EITHER).each_types("s16 s32", SIGNED);

pub(super) const DEFS: &[[Def; 2]] = &[
    WRAPPING.op("vadd", packed!(ADD), ADD.summary),
    WRAPPING.op("vsub", packed!(SUBTRACT), SUBTRACT.summary),
    Both(NEON_PRODUCT, MVE_EITHER).types(INTEGERS).op("vmul", packed!(MULTIPLY), MULTIPLY.summary),
    Both(NEON_ACCUMULATE, MVE_SCALAR).types(INTEGERS).op("vmla", packed!(MULTIPLY_ADD), MULTIPLY_ADD.summary),
    SATURATING.does("vqadd", SATURATING_ADD),
    SATURATING.does("vqsub", SATURATING_SUBTRACT),
    WITH_SCALAR.types(EITHER_SIGN).does("vhadd", HALVING_ADD),
    BINARY.types(EITHER_SIGN).does("vrhadd", ROUNDING_HALVING_ADD),
    WITH_SCALAR.types(EITHER_SIGN).does("vhsub", HALVING_SUBTRACT),
    BINARY.types(EITHER_SIGN).does("vabd", DISTANCE),
    BINARY.types(EITHER_SIGN).op("vmax", packed!(MAXIMUM), MAXIMUM.summary),
    BINARY.types(EITHER_SIGN).op("vmin", packed!(MINIMUM), MINIMUM.summary),
    UNARY.types(SIGNED).does("vabs", ABSOLUTE),
    UNARY.types(SIGNED).does("vneg", NEGATE),
    UNARY.types(SIGNED).does("vqabs", SATURATING_ABSOLUTE),
    UNARY.types(SIGNED).does("vqneg", SATURATING_NEGATE),
    UNARY.types(SIGNED).does("vcls", LEADING_SIGNS),
    UNARY.types(INTEGERS).does("vclz", LEADING_ZEROS),
    FIXED_POINT.does("vqdmulh", DOUBLING_HIGH),
    FIXED_POINT.does("vqrdmulh", ROUNDING_DOUBLING_HIGH),
    Both(NEON_ACCUMULATE, MVE_SCALAR)
        .each_types("s16 s32", SIGNED)
        .since(Features::V8_1A)
        .does("vqrdmlah", ROUNDING_DOUBLING_ADD),
];
