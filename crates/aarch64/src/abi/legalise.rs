//! LLVM's type legalisation: how an IR value becomes some that fit registers.

use lanestep_arm_common::convention::{VectorParts, vector_parts};
use lanestep_target::{Parameter, Scalar};

use super::{Abi, Location, Piece};
use crate::Features;

/// One legal value.
#[derive(Clone, Debug)]
pub(super) struct Part {
    /// In register 0 of the file that it needs.
    pub piece: Piece,
    pub is_vector: bool,
    /// Whether it is the first of several that one scalar or vector is cut into.
    pub starts_split: bool,
}

impl Part {
    pub fn is_general(&self) -> bool {
        matches!(self.piece.location, Location::X(_))
    }

    pub fn at(&self, location: Location) -> Piece {
        Piece { location, ..self.piece.clone() }
    }
}

impl Abi {
    /// The parts of a parameter, in the order in which they take registers.
    pub(super) fn parts(&self, parameter: &Parameter) -> Vec<Part> {
        let (mut all, mut first) = (Vec::new(), 0);
        parameter.ty.for_each_part(0, &mut |element, lanes, _| {
            let leaves = first..first + lanes.unwrap_or(1) as usize;
            let (start, cut) = (all.len(), lanes.and_then(|lanes| self.vector_parts(element, lanes)));
            let pieces: Vec<Piece> = match cut {
                Some(cut) => leaves.clone().step_by(cut.lanes as usize).map(|leaf| self.vector(cut, leaf)).collect(),
                None => leaves.clone().flat_map(|leaf| self.scalar(element, parameter.has_quads, leaf)).collect(),
            };
            let fills_byte = (element, lanes) == (Scalar::Int(1), None);
            let part = |it| Part { piece: Piece { fills_byte, ..it }, is_vector: cut.is_some(), starts_split: false };
            all.extend(pieces.into_iter().map(part));
            if let [part, _, ..] = &mut all[start..] {
                part.starts_split = true;
            }
            first = leaves.end;
        });
        all
    }

    fn vector_parts(&self, element: Scalar, lanes: u32) -> Option<VectorParts> {
        let is_legal = |bits: u32, lanes: u32| {
            matches!(bits, 8 | 16 | 32 | 64) && matches!(u64::from(bits) * u64::from(lanes), 64 | 128)
        };
        match (element, lanes) {
            _ if !self.features.has(Features::NEON) => None,
            // llc widens these, and takes a lone half for a scalar.
            (Scalar::Int(8 | 16 | 32) | Scalar::Float(lanestep_bits::FloatFormat::Single), 1) => {
                Some(VectorParts { lanes, slot_bits: element.bits(), register_bits: 64 })
            }
            _ => vector_parts(element, lanes, is_legal),
        }
    }

    fn vector(&self, cut: VectorParts, first_leaf: usize) -> Piece {
        Piece {
            leaves: first_leaf..first_leaf + cut.lanes as usize,
            slot_bits: cut.slot_bits,
            reversed: self.big_endian && cut.slot_bits < cut.register_bits,
            ..whole(Location::V(0), first_leaf, cut.register_bits)
        }
    }

    fn scalar(&self, scalar: Scalar, is_quad: bool, leaf: usize) -> Vec<Piece> {
        let bits = scalar.bits();
        if self.features.has(Features::FP) && (matches!(scalar, Scalar::Float(_)) || is_quad && bits == 128) {
            return vec![whole(Location::V(0), leaf, bits)];
        }
        let word = whole(Location::X(0), leaf, if bits <= 32 { 32 } else { 64 });
        let slot_bits = bits.next_multiple_of(word.bits);
        let offsets =
            (0..slot_bits).step_by(64).map(|at| if self.big_endian { slot_bits - word.bits - at } else { at });
        offsets.map(|offset| Piece { slot_bits, offset, ..word.clone() }).collect()
    }
}

/// One leaf in a location of `bits` bits.
fn whole(location: Location, leaf: usize, bits: u32) -> Piece {
    let leaves = leaf..leaf + 1;
    Piece { location, leaves, slot_bits: bits, reversed: false, widened: false, fills_byte: false, offset: 0, bits }
}
