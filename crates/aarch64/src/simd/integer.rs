//! Integer arithmetic on lanes of one width.

use lanestep_arm_common::definitions::integer::*;

use super::*;
use crate::isa::Kind::{Bits, Polynomial, Signed, Unsigned};

const EITHER_SIGN: Def = BINARY.types(UP_TO_WORDS);
const SATURATING: Def = BINARY.types(VECTORS_AND_SCALARS);
const SATURATING_UNARY: Def = UNARY.types(VECTORS_AND_SCALARS).kind(Signed);
/// Bytes have no form with one lane as the factor.
const OF_BYTES: Def = BINARY.types(BYTES);
const OF_WIDER: Def = PRODUCT.types("4h 8h 2s 4s");
const FRACTIONS: Def = PRODUCT.types(FIXED_POINT).kind(Signed);
const PAIRS: Def = NEON.types(UP_TO_WORDS).forms("Vd.pair, Vn");

pub(super) const DEFS: &[Def] = &[
    BINARY.types(VECTORS_AND_D).does("add", ADD),
    BINARY.types(VECTORS_AND_D).does("sub", SUBTRACT),
    OF_BYTES.does("mul", MULTIPLY),
    OF_WIDER.does("mul", MULTIPLY),
    OF_BYTES.does("mla", MULTIPLY_ADD),
    OF_WIDER.does("mla", MULTIPLY_ADD),
    OF_BYTES.does("mls", MULTIPLY_SUBTRACT),
    OF_WIDER.does("mls", MULTIPLY_SUBTRACT),
    OF_BYTES.kind(Polynomial).does("pmul", POLYNOMIAL_MULTIPLY),
    SATURATING.does("{su}qadd", SATURATING_ADD),
    SATURATING.does("{su}qsub", SATURATING_SUBTRACT),
    SATURATING_UNARY.taking(Unsigned).lanes(
        "suqadd",
        |x| x.saturate(x.d() + x.source()),
        "Adds each unsigned lane to the destination's signed one, clamping to the signed range.",
    ),
    SATURATING_UNARY.giving(Unsigned).lanes(
        "usqadd",
        |x| x.saturate(x.d() + x.source()),
        "Adds each signed lane to the destination's unsigned one, clamping to the unsigned range.",
    ),
    EITHER_SIGN.does("{su}hadd", HALVING_ADD),
    EITHER_SIGN.does("{su}rhadd", ROUNDING_HALVING_ADD),
    EITHER_SIGN.does("{su}hsub", HALVING_SUBTRACT),
    EITHER_SIGN.does("{su}abd", DISTANCE),
    EITHER_SIGN.does("{su}aba", ADD_DISTANCE),
    EITHER_SIGN.does("{su}max", MAXIMUM),
    EITHER_SIGN.does("{su}min", MINIMUM),
    UNARY.types(VECTORS_AND_D).kind(Signed).does("abs", ABSOLUTE),
    UNARY.types(VECTORS_AND_D).kind(Signed).does("neg", NEGATE),
    SATURATING_UNARY.does("sqabs", SATURATING_ABSOLUTE),
    SATURATING_UNARY.does("sqneg", SATURATING_NEGATE),
    UNARY.types(UP_TO_WORDS).kind(Signed).does("cls", LEADING_SIGNS),
    UNARY.types(UP_TO_WORDS).does("clz", LEADING_ZEROS),
    UNARY.types(BYTES).kind(Bits).giving(Unsigned).does("cnt", COUNT_ONES),
    FRACTIONS.does("sqdmulh", DOUBLING_HIGH),
    FRACTIONS.does("sqrdmulh", ROUNDING_DOUBLING_HIGH),
    FRACTIONS.also_needs(Features::RDM).does("sqrdmlah", ROUNDING_DOUBLING_ADD),
    FRACTIONS.also_needs(Features::RDM).does("sqrdmlsh", ROUNDING_DOUBLING_SUBTRACT),
    BINARY.types(VECTORS).does("addp", PAIRWISE_ADD),
    EITHER_SIGN.does("{su}maxp", PAIRWISE_MAXIMUM),
    EITHER_SIGN.does("{su}minp", PAIRWISE_MINIMUM),
    PAIRS.does("{su}addlp", PAIRWISE_ADD_LONG),
    PAIRS.does("{su}adalp", PAIRWISE_ACCUMULATE_LONG),
];
