//! The registers of the calling convention, and how vectors cross core registers.

use lanestep_arm::{Argument, Location, Piece, Placement};
use lanestep_target::Signature;

use super::Arm;
use crate::arm_common::{Passing, pushed};
use crate::code::{Bank, Reg};
use crate::graph::{Area, Builder, Id, Op, Ty};

/// The words of a vector as lanes of a vector register, even if they arrive in core registers.
fn in_one_register(b: &mut Builder, words: Vec<Id>) -> Vec<Id> {
    let ty = Ty::of_words(words.len() as u32);
    if b.machine.container(ty.lanes, 32, true) != Some(ty) {
        return words;
    }
    let vector = b.gather(&words, ty);
    // Without this cast, folding would give the core registers back.
    let vector = b.node(Op::Cast, ty, &[vector]);
    b.lanes(vector)
}

/// Words of one vector, put in order there and then moved to core registers a D register at a time.
fn read_in_pairs(b: &mut Builder, words: &[Id]) -> Option<Vec<Id>> {
    let sources: Vec<Id> = words.iter().map(|&word| Some(b.lane_source(word, 32)?.0)).collect::<Option<_>>()?;
    let ty = Ty::of_words(words.len() as u32);
    if b.ty(sources[0]) != ty || sources.iter().any(|&source| source != sources[0]) {
        return None;
    }
    let vector = b.gather(words, ty);
    // Folding this cast would take the vector apart again.
    let pairs = b.node(Op::Cast, Ty { bits: 64, lanes: ty.lanes / 2 }, &[vector]);
    Some(b.lanes(pairs).into_iter().flat_map(|pair| b.words(pair)).collect())
}

impl Arm<'_> {
    /// Whether the prologue pushes r0 to r3, to join them to the arguments on the stack.
    pub(super) fn pushes_arguments(&self) -> bool {
        let split = |argument: &Argument| matches!(argument, Argument::Copy { registers, .. } if !registers.is_empty());
        self.subject.signature.variadic_after.is_some() || self.placement.arguments.iter().any(split)
    }

    /// Where the unnamed arguments start.
    pub(super) fn first_unnamed(&self, b: &mut Builder) -> Id {
        match self.placement.next_register {
            4.. => b.frame(Area::Incoming, self.placement.stack_bytes.into(), 0),
            next => pushed(b, next),
        }
    }
}

impl Passing for Arm<'_> {
    type Location = Location;

    const STACK_ALIGN: u32 = 4;

    fn place_call(&self, signature: &Signature) -> Result<Placement, String> {
        self.abi.place(signature)
    }

    fn register(piece: &Piece) -> Result<Reg, u32> {
        let vector = |number: u8, width: u32| Ok(Reg::physical(Bank::Vector, u32::from(number) * width, width));
        match piece.location {
            Location::R(number) => Ok(Reg::physical(Bank::General, number.into(), 1)),
            Location::S(number) => vector(number, 1),
            Location::D(number) => vector(number, 2),
            Location::Q(number) => vector(number, 4),
            Location::Stack(offset) => Err(offset),
        }
    }

    fn result_address() -> Reg {
        Reg::physical(Bank::General, 0, 1)
    }

    fn piece_ty(&self, piece: &Piece) -> Ty {
        let scalar = piece.bits == 64 && (!self.neon() || piece.slot_bits == 64 && piece.leaves.len() == 1);
        if scalar { Ty::DOUBLE } else { Ty::of_words(piece.bits / 32) }
    }

    fn after_arrival(b: &mut Builder, words: Vec<Id>) -> Vec<Id> {
        in_one_register(b, words)
    }

    fn before_departure(b: &mut Builder, first: &Piece, words: Vec<Id>) -> Vec<Id> {
        if matches!(first.location, Location::R(_)) { read_in_pairs(b, &words).unwrap_or(words) } else { words }
    }
}
