//! LLVM's type legalisation: how one IR scalar or vector becomes values that fit registers.

use lanestep_arm_common::convention::vector_parts;
use lanestep_bits::FloatFormat;
use lanestep_target::Scalar;

use crate::Features;

/// The kind of register that a legal value needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Single,
    /// A double or a 64-bit vector.
    Double,
    Quad,
}

impl Kind {
    pub fn bits(self) -> u32 {
        match self {
            Self::Word | Self::Single => 32,
            Self::Double => 64,
            Self::Quad => 128,
        }
    }
}

/// One legal value: bits `offset..` of `lanes` lanes from `first_lane` on, each widened to `slot_bits`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub kind: Kind,
    pub first_lane: u32,
    pub lanes: u32,
    pub slot_bits: u32,
    pub offset: u32,
}

/// The parts of a scalar (`lanes` is `None`) or a vector, in the order in which they take registers.
pub(super) fn parts(features: Features, big_endian: bool, element: Scalar, lanes: Option<u32>) -> Vec<Part> {
    let Some(lanes) = lanes else { return scalar_parts(features, big_endian, element, 0) };
    let Some(cut) = vector_parts(element, lanes, |bits, lanes| is_legal(features, element, bits, lanes)) else {
        return (0..lanes).flat_map(|lane| scalar_parts(features, big_endian, element, lane)).collect();
    };
    let kind = if cut.register_bits == 64 { Kind::Double } else { Kind::Quad };
    let part = |first_lane| Part { kind, first_lane, lanes: cut.lanes, slot_bits: cut.slot_bits, offset: 0 };
    (0..lanes).step_by(cut.lanes as usize).map(part).collect()
}

fn scalar_parts(features: Features, big_endian: bool, scalar: Scalar, lane: u32) -> Vec<Part> {
    let slot_bits = scalar.bits().next_multiple_of(32);
    let part = |kind, offset| Part { kind, first_lane: lane, lanes: 1, slot_bits, offset };
    match scalar {
        Scalar::Float(FloatFormat::Double) if features.uses_fp_registers() => vec![part(Kind::Double, 0)],
        Scalar::Float(_) if features.uses_fp_registers() => vec![part(Kind::Single, 0)],
        _ => (0..slot_bits)
            .step_by(32)
            .map(|offset| part(Kind::Word, if big_endian { slot_bits - 32 - offset } else { offset }))
            .collect(),
    }
}

/// Whether a register holds `lanes` lanes of `bits` bits, of the same family as `element`.
fn is_legal(features: Features, element: Scalar, bits: u32, lanes: u32) -> bool {
    let neon = features.has(Features::NEON);
    let element_is_legal = match element {
        Scalar::Float(FloatFormat::Half) => features.has(Features::FULL_FP16) || features.has(Features::MVE),
        Scalar::Float(FloatFormat::BFloat) => features.has(Features::BF16),
        Scalar::Float(FloatFormat::Double) => lanes == 2,
        _ => matches!(bits, 8 | 16 | 32 | 64),
    };
    let has_register = match u64::from(bits) * u64::from(lanes) {
        64 => neon,
        128 => neon || features.has(Features::MVE),
        _ => false,
    };
    element_is_legal && features.uses_fp_registers() && has_register
}
