//! Matrix multiplies.

use lanestep_arm_common::definitions::products::*;

use super::float::into_singles;
use super::integer::into_words;
use crate::Features;
use crate::isa::Def;
use crate::vector::both::{NEON, later};

const BYTES: Def = later(NEON, Features::I8MM).shape(into_words).forms("Qd, Qn, Qm");
const BFLOATS: Def = later(NEON, Features::BF16).shape(into_singles).forms("Qd, Qn, Qm");

pub(super) const DEFS: &[Def] = &[
    BYTES.types("s8").does("vsmmla", SIGNED_MATRIX),
    BYTES.types("u8").does("vummla", UNSIGNED_MATRIX),
    BYTES.types("s8").does("vusmmla", UNSIGNED_SIGNED_MATRIX),
    BFLOATS.types("bf16").does("vmmla", BFLOAT_MATRIX),
];
