//! Moves arguments and results to and from where the calling convention puts them.

use lanestep_arm::{Argument, Location, Piece};
use lanestep_bits::FloatFormat::{Half, Single};
use lanestep_target::{Extension, Parameter, Signature};

use super::Arm;
use crate::code::{Bank, Reg};
use crate::graph::{Access, Area, Builder, Id, Op, Ty};
use crate::machine::{Entry, Leaves};

/// The bytes of r0 to r3.
pub(super) const ARGUMENT_REGISTER_BYTES: u32 = 16;

fn core(number: u32) -> Reg {
    Reg::physical(Bank::General, number, 1)
}

/// A location's register, or else its stack offset.
fn register(location: Location) -> Result<Reg, u32> {
    let vector = |number: u8, width: u32| Ok(Reg::physical(Bank::Vector, u32::from(number) * width, width));
    match location {
        Location::R(number) => Ok(core(number.into())),
        Location::S(number) => vector(number, 1),
        Location::D(number) => vector(number, 2),
        Location::Q(number) => vector(number, 4),
        Location::Stack(offset) => Err(offset),
    }
}

fn on_stack() -> Access {
    Access::aligned(0, 4)
}

fn same_part(a: &Piece, b: &Piece) -> bool {
    a.leaves == b.leaves
}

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

    fn piece_ty(&self, piece: &Piece) -> Ty {
        let scalar = piece.bits == 64 && (!self.neon() || piece.slot_bits == 64 && piece.leaves.len() == 1);
        if scalar { Ty::DOUBLE } else { Ty::of_words(piece.bits / 32) }
    }

    /// A parameter's leaves from the value of each of its pieces.
    fn join(b: &mut Builder, parameter: &Parameter, pieces: &[Piece], values: &[Id]) -> Leaves {
        let (types, mut values, mut leaves) = (parameter.ty.leaves(), values.iter(), Vec::new());
        for part in pieces.chunk_by(same_part) {
            let words: Vec<Id> = values.by_ref().take(part.len()).flat_map(|&value| b.words(value)).collect();
            let words = if part[0].leaves.len() > 1 { in_one_register(b, words) } else { words };
            let bits = types[part[0].leaves.start].bits();
            for slot in b.unpack(&words, part[0].slot_bits, part[0].leaves.len()) {
                if parameter.extension != Extension::None && types.len() == 1 && bits < 32 {
                    b.assume_extended(slot, bits, parameter.extension == Extension::Sign);
                }
                let slot = if part[0].widened { b.convert(Single, Half, slot) } else { slot };
                leaves.push(b.resize(slot, Ty::holding(bits)));
            }
        }
        leaves
    }

    /// The value of each piece of a parameter.
    fn split(&self, b: &mut Builder, parameter: &Parameter, pieces: &[Piece], leaves: &[Id]) -> Vec<Id> {
        let (types, mut values) = (parameter.ty.leaves(), Vec::new());
        for part in pieces.chunk_by(same_part) {
            let (bits, slot_bits, own) =
                (types[part[0].leaves.start].bits(), part[0].slot_bits, &leaves[part[0].leaves.clone()]);
            let slots: Vec<Id> = match (self.masks(b, own, slot_bits), parameter.extension) {
                (Some(lanes), _) => lanes,
                _ if part[0].widened => vec![b.convert(Half, Single, own[0])],
                (_, Extension::None) => own.iter().map(|&leaf| b.resize(leaf, Ty::holding(slot_bits))).collect(),
                (_, how) => own
                    .iter()
                    .map(|&leaf| b.extend(leaf, bits, Ty::holding(slot_bits), how == Extension::Sign))
                    .collect(),
            };
            let mut words = b.pack(&slots, slot_bits);
            if matches!(part[0].location, Location::R(_)) {
                words = read_in_pairs(b, &words).unwrap_or(words);
            }
            for piece in part {
                let own: Vec<Id> =
                    words.iter().copied().skip(piece.offset as usize / 32).take(piece.bits as usize / 32).collect();
                values.push(b.join_words(&own, self.piece_ty(piece)));
            }
        }
        values
    }

    /// The lanes of a vector of booleans as a mask, which is cheaper than as zeros and ones.
    fn masks(&self, b: &mut Builder, leaves: &[Id], slot_bits: u32) -> Option<Vec<Id>> {
        let ty = b.machine.container(leaves.len() as u32, slot_bits, true).filter(|_| b.ty(leaves[0]) == Ty::BOOL)?;
        let mask = b.gather(leaves, ty);
        Some(b.scatter(mask, slot_bits, leaves.len()))
    }

    pub(super) fn receive_arguments(&self, b: &mut Builder) -> Entry {
        let pushed = |b: &mut Builder, register: u8| {
            let start = b.frame(Area::Incoming, 0, 0);
            b.with(Op::Add, start, 4 * i64::from(register) - i64::from(ARGUMENT_REGISTER_BYTES))
        };
        let mut entry = Entry::default();
        for (parameter, argument) in self.subject.signature.parameters.iter().zip(&self.placement.arguments) {
            entry.arguments.push(match argument {
                Argument::Copy { registers, stack_offset } if registers.is_empty() => {
                    vec![b.frame(Area::Incoming, (*stack_offset).into(), 0)]
                }
                Argument::Copy { registers, .. } => vec![pushed(b, registers.start)],
                Argument::Pieces(pieces) => {
                    let receive = |piece: &Piece| match (register(piece.location), self.piece_ty(piece)) {
                        (Ok(reg), ty) => b.input(reg, ty),
                        (Err(offset), ty) => {
                            let address = b.frame(Area::Incoming, offset.into(), 0);
                            let words = b.load_words(address, on_stack(), piece.bits / 8, ty.is_vector());
                            b.join_words(&words, ty)
                        }
                    };
                    let values: Vec<Id> = pieces.iter().map(receive).collect();
                    Self::join(b, parameter, pieces, &values)
                }
            });
        }
        entry.result_address = self.placement.result.is_none().then(|| b.input(core(0), Ty::WORD));
        entry.variadic = self.subject.signature.variadic_after.map(|_| match self.placement.next_register {
            4.. => b.frame(Area::Incoming, self.placement.stack_bytes.into(), 0),
            next => pushed(b, next),
        });
        entry
    }

    pub(super) fn place_result(&self, b: &mut Builder, result: &[Id]) -> Vec<(Id, Reg)> {
        let pieces = self.placement.result.as_deref().unwrap_or_default();
        let values = self.split(b, &self.subject.signature.result, pieces, result);
        values.into_iter().zip(pieces.iter().filter_map(|piece| register(piece.location).ok())).collect()
    }

    pub(super) fn make_call(
        &self,
        b: &mut Builder,
        signature: &Signature,
        callee: Id,
        arguments: &[Leaves],
        pure: bool,
    ) -> Leaves {
        let placement = match self.abi.place(signature) {
            Ok(placement) => placement,
            Err(construct) => return vec![b.refuse(construct, Ty::WORD)],
        };
        let result = &signature.result;
        let result_address = placement.result.is_none().then(|| b.allocate(result.size, result.type_align));
        let mut in_registers: Vec<(Id, Reg)> = result_address.map(|address| (address, core(0))).into_iter().collect();
        for ((parameter, argument), leaves) in signature.parameters.iter().zip(&placement.arguments).zip(arguments) {
            match argument {
                Argument::Pieces(pieces) => {
                    for (value, piece) in self.split(b, parameter, pieces, leaves).into_iter().zip(pieces) {
                        match register(piece.location) {
                            Ok(reg) => in_registers.push((value, reg)),
                            Err(offset) => {
                                let (address, words) =
                                    (b.frame(Area::Outgoing, offset.into(), (piece.bits / 8).into()), b.words(value));
                                b.store_words(address, on_stack(), piece.bits / 8, b.ty(value).is_vector(), &words);
                            }
                        }
                    }
                }
                Argument::Copy { registers, stack_offset } => {
                    let (size, access) =
                        (parameter.byval.unwrap_or(0), Access::aligned(0, parameter.align.unwrap_or(1)));
                    let front = size.min(4 * registers.len() as u64);
                    let words = b.load_words(leaves[0], access, front as u32, false);
                    in_registers.extend(words.into_iter().zip(registers.clone().map(|number| core(number.into()))));
                    let (to, length) =
                        (b.frame(Area::Outgoing, (*stack_offset).into(), size - front), b.word((size - front) as u32));
                    let from = b.with(Op::Add, leaves[0], front as i64);
                    b.copy((to, on_stack()), (from, access.at(front, 0)), length, false);
                }
            }
        }
        let pieces = placement.result.as_deref().unwrap_or_default();
        let results: Vec<(Ty, Reg)> =
            pieces.iter().filter_map(|piece| Some((self.piece_ty(piece), register(piece.location).ok()?))).collect();
        let values = b.call(callee, &in_registers, &results, pure);
        match result_address {
            Some(address) => b.load(address, on_stack(), &result.ty),
            None => Self::join(b, result, pieces, &values),
        }
    }
}
