//! LLVM's type legalisation: how one IR scalar or vector becomes values that fit registers.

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
    let vector = |kind, first_lane, lanes, slot_bits| Part { kind, first_lane, lanes, slot_bits, offset: 0 };
    let legal = |bits, lanes| legal_vector(features, element, bits, lanes);
    let bits = element.bits();

    if let Some(kind) = legal(bits, lanes) {
        return vec![vector(kind, 0, lanes, bits)];
    }
    if lanes > 1 {
        let promotes = !matches!(element, Scalar::Float(_)) && lanes.is_power_of_two();
        let promoted =
            [8, 16, 32, 64].into_iter().filter(|wider| promotes && *wider > bits).map(|wider| (wider, lanes));
        let widest = if lanes.is_power_of_two() { 16 } else { lanes.next_power_of_two() };
        let widened = [4, 8, 16].into_iter().filter(|more| *more > lanes && *more <= widest).map(|more| (bits, more));
        let whole = promoted.chain(widened).find_map(|(bits, lanes)| Some((legal(bits, lanes)?, bits)));
        if let Some((kind, slot_bits)) = whole {
            return vec![vector(kind, 0, lanes, slot_bits)];
        }
    }
    let mut chunk = if lanes.is_power_of_two() { lanes } else { 1 };
    while chunk > 1 && legal(bits, chunk).is_none() {
        chunk /= 2;
    }
    match legal(bits, chunk) {
        Some(kind) => (0..lanes / chunk).map(|index| vector(kind, index * chunk, chunk, bits)).collect(),
        None => (0..lanes).flat_map(|lane| scalar_parts(features, big_endian, element, lane)).collect(),
    }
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

/// The register for `lanes` lanes of `bits` bits, of the same family as `element`, if that type is legal.
fn legal_vector(features: Features, element: Scalar, bits: u32, lanes: u32) -> Option<Kind> {
    let neon = features.has(Features::NEON);
    let element_is_legal = match element {
        Scalar::Float(FloatFormat::Half) => features.has(Features::FULL_FP16) || features.has(Features::MVE),
        Scalar::Float(FloatFormat::BFloat) => features.has(Features::BF16),
        Scalar::Float(FloatFormat::Double) => lanes == 2,
        _ => matches!(bits, 8 | 16 | 32 | 64),
    };
    match u64::from(bits) * u64::from(lanes) {
        _ if !element_is_legal || !features.uses_fp_registers() => None,
        64 if neon => Some(Kind::Double),
        128 if neon || features.has(Features::MVE) => Some(Kind::Quad),
        _ => None,
    }
}
