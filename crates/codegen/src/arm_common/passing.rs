//! Moves arguments and results to and from where the calling convention puts them.

use lanestep_arm_common::convention::{Argument, Piece, Place, Placement};
use lanestep_bits::FloatFormat::{self, Double, Single};
use lanestep_target::{Extension, Parameter, Scalar, Signature};

use crate::code::{Bank, Reg};
use crate::graph::{Access, Area, Builder, Id, Op, Ty};
use crate::machine::{Entry, Leaves};

/// The bytes of 32-bit ARM's r0 to r3, in which a `byval` copy may start.
pub(crate) const ARGUMENT_REGISTER_BYTES: u32 = 16;

/// Where an argument register of 32-bit ARM is, once the prologue has joined them to the arguments on the stack.
pub(crate) fn pushed(b: &mut Builder, register: u8) -> Id {
    let start = b.frame(Area::Incoming, 0, 0);
    b.with(Op::Add, start, 4 * i64::from(register) - i64::from(ARGUMENT_REGISTER_BYTES))
}

fn same_part<L>(a: &Piece<L>, b: &Piece<L>) -> bool {
    a.leaves == b.leaves
}

/// A leaf's own format, and the one that it travels in if it is widened.
fn widening<L>(piece: &Piece<L>, leaf: Scalar) -> Option<(FloatFormat, FloatFormat)> {
    let Scalar::Float(own) = leaf else { return None };
    piece.widened.then_some((own, if piece.slot_bits == 64 { Double } else { Single }))
}

/// The lanes of a vector of booleans as a mask, which is cheaper than as zeros and ones.
fn masks(b: &mut Builder, leaves: &[Id], slot_bits: u32) -> Option<Vec<Id>> {
    let ty = b.machine.container(leaves.len() as u32, slot_bits, true).filter(|_| b.ty(leaves[0]) == Ty::BOOL)?;
    let mask = b.gather(leaves, ty);
    Some(b.scatter(mask, slot_bits, leaves.len()))
}

pub(crate) trait Passing {
    type Location: Place;

    /// What the arguments on the stack are known to start at a multiple of.
    const STACK_ALIGN: u32;

    fn place_call(&self, signature: &Signature) -> Result<Placement<Self::Location>, String>;

    /// A piece's register, or else its stack offset.
    fn register(piece: &Piece<Self::Location>) -> Result<Reg, u32>;

    /// The register that brings the address for a result in memory.
    fn result_address() -> Reg;

    fn piece_ty(&self, piece: &Piece<Self::Location>) -> Ty;

    /// The words of a vector that has arrived, in the form that is best to go on with.
    fn after_arrival(_: &mut Builder, words: Vec<Id>) -> Vec<Id> {
        words
    }

    /// The same for the words of a value that is about to leave, starting with this piece.
    fn before_departure(_: &mut Builder, _: &Piece<Self::Location>, words: Vec<Id>) -> Vec<Id> {
        words
    }

    fn on_stack(offset: u32) -> Access {
        Access::aligned(0, Self::STACK_ALIGN.into()).at(offset.into(), 0)
    }

    /// A parameter's leaves from the value of each of its pieces.
    fn join(b: &mut Builder, parameter: &Parameter, pieces: &[Piece<Self::Location>], values: &[Id]) -> Leaves {
        let (types, mut values, mut leaves) = (parameter.ty.leaves(), values.iter(), Vec::new());
        for part in pieces.chunk_by(same_part) {
            let mut arrived: Vec<_> = part.iter().zip(values.by_ref()).collect();
            arrived.sort_by_key(|(piece, _)| piece.offset);
            let (first, count, leaf) = (&part[0], part[0].leaves.len(), types[part[0].leaves.start]);
            let words: Vec<Id> = arrived.into_iter().flat_map(|(_, &value)| b.words(value)).collect();
            let words = if count > 1 { Self::after_arrival(b, words) } else { words };
            let room = if first.reversed { (first.bits / first.slot_bits) as usize } else { count };
            let mut slots = b.unpack(&words, first.slot_bits, room);
            if first.reversed {
                slots.reverse();
            }
            let is_extended = parameter.extension != Extension::None && types.len() == 1 && first.slot_bits >= 32;
            for slot in slots.into_iter().take(count) {
                if is_extended && leaf.bits() < 32 {
                    b.assume_extended(slot, leaf.bits(), parameter.extension == Extension::Sign);
                }
                let slot = widening(first, leaf).map_or(slot, |(own, wide)| b.convert(wide, own, slot));
                leaves.push(b.resize(slot, Ty::holding(leaf.bits())));
            }
        }
        leaves
    }

    /// The value of each piece of a parameter.
    fn split(
        &self,
        b: &mut Builder,
        parameter: &Parameter,
        pieces: &[Piece<Self::Location>],
        leaves: &[Id],
    ) -> Vec<Id> {
        let (types, mut values) = (parameter.ty.leaves(), Vec::new());
        for part in pieces.chunk_by(same_part) {
            let (first, leaf) = (&part[0], types[part[0].leaves.start]);
            let (own, slot) = (&leaves[first.leaves.clone()], Ty::holding(first.slot_bits));
            let as_masks = if first.fills_byte { None } else { masks(b, own, first.slot_bits) };
            let mut slots: Vec<Id> = match (as_masks, widening(first, leaf), parameter.extension) {
                (Some(lanes), ..) => lanes,
                (_, Some((from, to)), _) => vec![b.convert(from, to, own[0])],
                (.., Extension::None) => own.iter().map(|&value| b.resize(value, slot)).collect(),
                (.., how) => own.iter().map(|&it| b.extend(it, leaf.bits(), slot, how == Extension::Sign)).collect(),
            };
            if first.reversed {
                slots.resize((first.bits / first.slot_bits) as usize, b.undef(slot));
                slots.reverse();
            }
            let words = b.pack(&slots, first.slot_bits);
            let words = Self::before_departure(b, first, words);
            for piece in part {
                let own = words.iter().copied().skip(piece.offset as usize / 32).take(piece.bits.div_ceil(32) as usize);
                values.push(b.join_words(&own.collect::<Vec<_>>(), self.piece_ty(piece)));
            }
        }
        values
    }

    /// All that a function is given, but for its unnamed arguments.
    fn receive(&self, b: &mut Builder, signature: &Signature, placement: &Placement<Self::Location>) -> Entry {
        let mut entry = Entry::default();
        for (parameter, argument) in signature.parameters.iter().zip(&placement.arguments) {
            entry.arguments.push(match argument {
                Argument::Copy { registers, stack_offset } if registers.is_empty() => {
                    vec![b.frame(Area::Incoming, (*stack_offset).into(), 0)]
                }
                Argument::Copy { registers, .. } => vec![pushed(b, registers.start)],
                Argument::Pieces(pieces) => {
                    let receive = |piece| match (Self::register(piece), self.piece_ty(piece)) {
                        (Ok(reg), ty) => b.input(reg, ty),
                        (Err(offset), ty) => {
                            let address = b.frame(Area::Incoming, offset.into(), 0);
                            let words = b.load_words(address, Self::on_stack(offset), piece.bits / 8, ty.is_vector());
                            b.join_words(&words, ty)
                        }
                    };
                    let values: Vec<Id> = pieces.iter().map(receive).collect();
                    Self::join(b, parameter, pieces, &values)
                }
            });
        }
        let address = b.machine.register_ty();
        entry.result_address = placement.result.is_none().then(|| b.input(Self::result_address(), address));
        entry
    }

    fn give_result(&self, b: &mut Builder, own: &Signature, placement: &Placement<Self::Location>, result: &[Id]) {
        let pieces = placement.result.as_deref().unwrap_or_default();
        let values = self.split(b, &own.result, pieces, result);
        b.graph.results = values.into_iter().zip(pieces.iter().filter_map(|it| Self::register(it).ok())).collect();
    }

    /// Stores what goes on the stack, and gives what goes in registers.
    fn pass(
        &self,
        b: &mut Builder,
        parameter: &Parameter,
        to: &Argument<Self::Location>,
        leaves: &[Id],
    ) -> Vec<(Id, Reg)> {
        let (registers, stack_offset) = match to {
            Argument::Copy { registers, stack_offset } => (registers, *stack_offset),
            Argument::Pieces(pieces) => {
                let mut in_registers = Vec::new();
                for (value, piece) in self.split(b, parameter, pieces, leaves).into_iter().zip(pieces) {
                    match (Self::register(piece), piece.bits / 8) {
                        (Ok(reg), _) => in_registers.push((value, reg)),
                        (Err(offset), bytes) => {
                            let (address, words) =
                                (b.frame(Area::Outgoing, offset.into(), bytes.into()), b.words(value));
                            b.store_words(address, Self::on_stack(offset), bytes, b.ty(value).is_vector(), &words);
                        }
                    }
                }
                return in_registers;
            }
        };
        let (size, access) = (parameter.byval.unwrap_or(0), Access::aligned(0, parameter.align.unwrap_or(1)));
        let front = size.min(4 * registers.len() as u64);
        let words = b.load_words(leaves[0], access, front as u32, false);
        let (to, length) = (b.frame(Area::Outgoing, stack_offset.into(), size - front), b.word((size - front) as u32));
        let from = b.with(Op::Add, leaves[0], front as i64);
        b.copy((to, Self::on_stack(stack_offset)), (from, access.at(front, 0)), length, false);
        words.into_iter().zip(registers.clone().map(|number| Reg::physical(Bank::General, number.into(), 1))).collect()
    }

    fn make_call(
        &self,
        b: &mut Builder,
        signature: &Signature,
        callee: Id,
        arguments: &[Leaves],
        pure: bool,
    ) -> Leaves {
        let placement = match self.place_call(signature) {
            Ok(placement) => placement,
            Err(construct) => return vec![b.refuse(construct, Ty::WORD)],
        };
        let result = &signature.result;
        let result_address = placement.result.is_none().then(|| b.allocate(result.size, result.type_align));
        let mut in_registers = Vec::from_iter(result_address.map(|address| (address, Self::result_address())));
        for ((parameter, argument), leaves) in signature.parameters.iter().zip(&placement.arguments).zip(arguments) {
            in_registers.extend(self.pass(b, parameter, argument, leaves));
        }
        let pieces = placement.result.as_deref().unwrap_or_default();
        let results: Vec<(Ty, Reg)> =
            pieces.iter().filter_map(|piece| Some((self.piece_ty(piece), Self::register(piece).ok()?))).collect();
        let values = b.call(callee, &in_registers, &results, pure);
        match result_address {
            Some(address) => b.load(address, Access::aligned(0, 4), &result.ty),
            None => Self::join(b, result, pieces, &values),
        }
    }
}
