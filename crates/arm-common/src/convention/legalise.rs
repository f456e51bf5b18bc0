//! LLVM's type legalisation of vectors: how one of the IR's becomes some that fit registers.

use lanestep_target::Scalar;

/// A vector is cut into parts of `lanes` lanes, each widened to `slot_bits`, in registers of `register_bits`.
#[derive(Clone, Copy, Debug)]
pub struct VectorParts {
    pub lanes: u32,
    pub slot_bits: u32,
    pub register_bits: u32,
}

/// `None` if each lane travels as a scalar. `is_legal` takes the width and the count of lanes of `element`'s family.
pub fn vector_parts(element: Scalar, lanes: u32, is_legal: impl Fn(u32, u32) -> bool) -> Option<VectorParts> {
    let bits = element.bits();
    let promotes = !matches!(element, Scalar::Float(_)) && lanes.is_power_of_two();
    let promoted = [8, 16, 32, 64].into_iter().filter(|wider| promotes && *wider > bits).map(|wider| (wider, lanes));
    let widest = if lanes.is_power_of_two() { 16 } else { lanes.next_power_of_two() };
    let widened = [4, 8, 16].into_iter().filter(|more| *more > lanes && *more <= widest).map(|more| (bits, more));
    let mut wholes = [(bits, lanes)].into_iter().chain(promoted.chain(widened).filter(|_| lanes > 1));
    if let Some((slot_bits, room)) = wholes.find(|&(bits, lanes)| is_legal(bits, lanes)) {
        return Some(VectorParts { lanes, slot_bits, register_bits: slot_bits * room });
    }
    let most = if lanes.is_power_of_two() { lanes.ilog2() } else { 0 };
    let lanes = (0..=most).rev().map(|power| 1 << power).find(|&lanes| is_legal(bits, lanes))?;
    Some(VectorParts { lanes, slot_bits: bits, register_bits: bits * lanes })
}
