//! Sums of products of narrow lanes: widening floats, dot products and matrices.

use lanestep_arm_common::definitions::products::*;

use super::NEON;
use super::shapes::from_above;
use crate::Features;
use crate::isa::Def;
use crate::isa::Kind::{BFloat, Float, Unsigned};

const OF_BYTES: Def = NEON.types("2s 4s").forms("Vd, Vn.bytes, (Vm.bytes | Vm.4b[x])");
const DOT: Def = OF_BYTES.also_needs(Features::DOT_PRODUCT);
const MIXED_DOT: Def = OF_BYTES.also_needs(Features::I8MM);
const MATRIX: Def = MIXED_DOT.types("4s").forms("Vd, Vn.bytes, Vm.bytes");
const OF_HALVES: Def =
    OF_BYTES.also_needs(Features::FP16_FML).kind(Float).forms("Vd, Vn.narrow, (Vm.narrow | Vm.h[s])");
const OF_BFLOATS: Def =
    NEON.also_needs(Features::BF16).types("8h").kind(BFloat).giving(Float).forms("Vd.pair, Vn, (Vm | Vm[s])");

pub(super) const DEFS: &[Def] = &[
    DOT.does("sdot", SIGNED_DOT),
    DOT.kind(Unsigned).does("udot", UNSIGNED_DOT),
    MIXED_DOT.does("usdot", UNSIGNED_SIGNED_DOT),
    MIXED_DOT.forms("Vd, Vn.bytes, Vm.4b[x]").does("sudot", SIGNED_UNSIGNED_DOT),
    MATRIX.does("smmla", SIGNED_MATRIX),
    MATRIX.kind(Unsigned).does("ummla", UNSIGNED_MATRIX),
    MATRIX.does("usmmla", UNSIGNED_SIGNED_MATRIX),
    OF_HALVES.does("fmlal", WIDENING_ADD),
    OF_HALVES.shape(from_above).does("fmlal2", WIDENING_ADD),
    OF_HALVES.does("fmlsl", WIDENING_SUBTRACT),
    OF_HALVES.shape(from_above).does("fmlsl2", WIDENING_SUBTRACT),
    OF_BFLOATS.does("bfmlalb", EVEN_BFLOATS_ADD),
    OF_BFLOATS.does("bfmlalt", ODD_BFLOATS_ADD),
    OF_BFLOATS.types("4h 8h").forms("Vd.pair, Vn, (Vm | Vm.2h[x])").does("bfdot", BFLOAT_DOT),
    OF_BFLOATS.forms("Vd.pair, Vn, Vm").does("bfmmla", BFLOAT_MATRIX),
];
