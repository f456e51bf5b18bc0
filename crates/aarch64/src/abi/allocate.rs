//! Hands out argument registers and stack slots to legal values, in order.

use lanestep_arm_common::convention::StackSlots;
use lanestep_target::{Parameter, Scalar, ValueType};

use super::legalise::Part;
use super::{Abi, Argument, Location, Piece, System};

pub(super) const USUAL_REGISTERS: &[u8] = &[0, 1, 2, 3, 4, 5, 6, 7];
const VECTOR_REGISTERS: u8 = 8;
const SLOT: u32 = 8;

pub(super) struct Allocator<'a> {
    abi: &'a Abi,
    /// The general registers, in the order in which they are taken.
    general: &'static [u8],
    pub next_general: u8,
    pub next_vector: u8,
    pub stack: StackSlots,
}

impl<'a> Allocator<'a> {
    pub fn new(abi: &'a Abi, general: &'static [u8]) -> Self {
        Self { abi, general, next_general: 0, next_vector: 0, stack: StackSlots::default() }
    }

    /// The pieces of a result, if registers hold all of it.
    pub fn result(mut self, result: &Parameter) -> Option<Vec<Piece>> {
        self.abi.parts(result).iter().map(|part| Some(part.at(self.register(part)?))).collect()
    }

    pub fn copy(&mut self, size: u32, align: u32) -> Argument {
        let size = size.max(1).checked_next_multiple_of(SLOT).unwrap_or(u32::MAX);
        Argument::Copy { registers: 0..0, stack_offset: self.stack.take(size, align.max(SLOT)) }
    }

    pub fn argument(&mut self, parameter: &Parameter, parts: &[Part]) -> Vec<Piece> {
        let is_uniform = is_uniform_array(&parameter.ty);
        match parts.first() {
            Some(first) if is_uniform && (!first.is_general() || first.piece.bits == 64) => {
                return self.block(parameter, parts);
            }
            _ => {}
        }
        let place = |part: &Part| {
            let is_pair = part.starts_split && part.is_general() && part.piece.bits == 64;
            if is_pair {
                self.make_room_for_pair();
            }
            match self.register(part) {
                Some(register) => part.at(register),
                None => self.on_stack(narrowed(part, parameter), if is_pair { 16 } else { 1 }, !is_uniform),
            }
        };
        parts.iter().map(place).collect()
    }

    /// Apple's systems put every unnamed argument on the stack, and a scalar in a whole slot.
    pub fn unnamed_on_stack(&mut self, parameter: &Parameter, parts: &[Part]) -> Vec<Piece> {
        if is_uniform_array(&parameter.ty) {
            return self.block_on_stack(parameter, parts, SLOT);
        }
        let place = |part: &Part| {
            let mut piece = part.piece.clone();
            if !part.is_general() && piece.bits < 64 {
                piece = Piece { widened: true, slot_bits: 64, bits: 64, ..piece };
            }
            let size = (piece.bits / 8).max(SLOT);
            let is_pair = part.starts_split && part.is_general() && piece.bits == 64;
            Piece { location: Location::Stack(self.stack.take(size, if is_pair { 16 } else { size })), ..piece }
        };
        parts.iter().map(place).collect()
    }

    /// The first two halves of a wide integer stay together and, but on Apple's systems, start at an even register.
    fn make_room_for_pair(&mut self) {
        let is_last = usize::from(self.next_general) + 1 == self.general.len();
        if self.general == USUAL_REGISTERS && (is_last || self.abi.system != System::Apple) {
            self.next_general = self.next_general.next_multiple_of(2);
        }
    }

    fn register(&mut self, part: &Part) -> Option<Location> {
        if part.is_general() {
            let number = *self.general.get(usize::from(self.next_general))?;
            self.next_general += 1;
            return Some(Location::X(number));
        }
        let number = Some(self.next_vector).filter(|number| *number < VECTOR_REGISTERS)?;
        self.next_vector += 1;
        Some(Location::V(number))
    }

    /// A value smaller than its slot lies at the low end of it, which is the far one on a big-endian target.
    fn on_stack(&mut self, piece: Piece, least_align: u32, is_justified: bool) -> Piece {
        let size = piece.bits / 8;
        let slot = if self.abi.system == System::Apple { size } else { size.max(SLOT) };
        let padding = if self.abi.big_endian && is_justified { slot - size } else { 0 };
        let offset = self.stack.take(slot, slot.max(least_align));
        Piece { location: Location::Stack(offset.saturating_add(padding)), ..piece }
    }

    /// The members of an array take registers in a row, or else the stack, and then no later argument gets one either.
    fn block(&mut self, parameter: &Parameter, parts: &[Part]) -> Vec<Piece> {
        let in_registers: Option<Vec<Piece>> = parts.iter().map(|part| Some(part.at(self.register(part)?))).collect();
        let least_align = if self.abi.system == System::Apple { 1 } else { SLOT };
        in_registers.unwrap_or_else(|| self.block_on_stack(parameter, parts, least_align))
    }

    fn block_on_stack(&mut self, parameter: &Parameter, parts: &[Part], least_align: u32) -> Vec<Piece> {
        let align = parameter.stack_align.unwrap_or(parameter.type_align);
        self.stack.take(0, (align.min(16) as u32).max(least_align));
        parts.iter().map(|part| part.at(Location::Stack(self.stack.take(part.piece.bits / 8, 1)))).collect()
    }
}

/// On the stack, an argument that is one byte or one halfword is not widened to a word.
fn narrowed(part: &Part, parameter: &Parameter) -> Piece {
    match parameter.ty {
        ValueType::Scalar(Scalar::Int(width @ (1 | 8 | 16))) => {
            Piece { slot_bits: width.max(8), bits: width.max(8), ..part.piece.clone() }
        }
        _ => part.piece.clone(),
    }
}

/// Whether it is an array of one scalar or vector type, which is how a compiler writes a homogeneous aggregate.
fn is_uniform_array(ty: &ValueType) -> bool {
    let mut members = Vec::new();
    ty.for_each_part(0, &mut |element, lanes, _| {
        members.push((if let Scalar::Pointer { bits, .. } = element { Scalar::Int(bits) } else { element }, lanes));
    });
    matches!(ty, ValueType::Array { .. }) && members.iter().all(|member| *member == members[0])
}
