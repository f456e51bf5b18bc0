//! Advanced SIMD, in its vector, scalar and by-element forms. What a lane computes is defined once for both ARMs, in
//! [`lanestep_arm_common::definitions`]. Only what 32-bit ARM lacks is defined here.

mod across;
mod bitwise;
mod compare;
mod float;
mod integer;
mod moves;
mod products;
mod resize;
mod running;
pub(crate) mod shapes;
mod shift;

pub(crate) use self::running::Running;
use crate::Features;
use crate::catalogue::Family;
use crate::isa::Def;

pub(crate) const FAMILIES: &[Family] = &[
    ("SIMD: integer arithmetic", integer::DEFS),
    ("SIMD: comparisons", compare::DEFS),
    ("SIMD: logic and constants", bitwise::DEFS),
    ("SIMD: shifts", shift::DEFS),
    ("SIMD: widening and narrowing", resize::DEFS),
    ("SIMD: across lanes", across::DEFS),
    ("SIMD: moving and rearranging lanes", moves::DEFS),
    ("SIMD: floating point", float::DEFS),
    ("SIMD: dot products and matrices", products::DEFS),
];

pub(crate) const NEON: Def = Def::needs(Features::NEON).shape(shapes::same);
const UNARY: Def = NEON.forms("Vd, Vn");
const BINARY: Def = NEON.forms("Vd, Vn, Vm");
/// The second factor may be one lane of a register, which then multiplies every lane.
const PRODUCT: Def = NEON.forms("Vd, Vn, (Vm | Vm[s])");

const BYTES: &str = "8b 16b";
const UP_TO_WORDS: &str = "8b 16b 4h 8h 2s 4s";
const VECTORS: &str = "8b 16b 4h 8h 2s 4s 2d";
const VECTORS_AND_D: &str = "8b 16b 4h 8h 2s 4s 2d d";
const VECTORS_AND_SCALARS: &str = "8b 16b 4h 8h 2s 4s 2d b h s d";
const FIXED_POINT: &str = "4h 8h 2s 4s h s";
const FLOAT_VECTORS: &str = "4h 8h 2s 4s 2d";
const FLOAT_VECTORS_AND_SCALARS: &str = "4h 8h 2s 4s 2d h s d";
