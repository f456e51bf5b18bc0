//! The registers of the calling convention, unnamed arguments, and calls of the runtime library.

use lanestep_aarch64::Features;
use lanestep_aarch64::{Abi, Location, Piece, Placement, RESULT_ADDRESS, STACK_ALIGN, System};
use lanestep_target::{Convention, Signature};

use super::Aarch64;
use super::names::physical;
use crate::arm_common::Passing;
use crate::code::Bank::{self, General, Vector};
use crate::code::Reg;
use crate::graph::{Access, Area, Builder, Id, Op, Ty};
use crate::machine::Passed;

/// Of each bank.
const ARGUMENT_REGISTERS: u32 = 8;

/// Refuses the conventions under which a call does more than return a result.
pub(super) fn place(abi: &Abi, signature: &Signature) -> Result<Placement, String> {
    let placement = abi.place(signature)?;
    if placement.popped_bytes > 0 {
        Err("a convention under which the callee pops its arguments".to_owned())
    } else if signature.parameters.iter().any(|parameter| parameter.has_flag("swifterror")) {
        Err("a swifterror argument".to_owned())
    } else {
        Ok(placement)
    }
}

impl Passing for Aarch64<'_> {
    type Location = Location;

    const STACK_ALIGN: u32 = STACK_ALIGN;

    fn place_call(&self, signature: &Signature) -> Result<Placement, String> {
        let (usual, own) = (self.abi.saved(None), self.abi.saved(Some(signature)));
        if usual.general & !own.general != 0 || usual.doubles & !own.doubles != 0 {
            return Err("a call of a function that saves fewer registers than usual".to_owned());
        }
        place(&self.abi, signature)
    }

    fn register(piece: &Piece) -> Result<Reg, u32> {
        match piece.location {
            Location::X(number) => Ok(physical(General, number.into(), piece.bits.div_ceil(32))),
            Location::V(number) => Ok(physical(Vector, number.into(), piece.bits.div_ceil(32))),
            Location::Stack(offset) => Err(offset),
        }
    }

    fn result_address() -> Reg {
        physical(General, RESULT_ADDRESS.into(), 2)
    }

    fn piece_ty(&self, piece: &Piece) -> Ty {
        if piece.bits == 64 && piece.slot_bits >= 64 { Ty::DOUBLE } else { Ty::of_words(piece.bits.div_ceil(32)) }
    }
}

impl Aarch64<'_> {
    /// The fields of a `va_list`. Under the AAPCS64 the registers that may hold unnamed arguments go in the frame.
    pub(super) fn variadic_list(&self, b: &mut Builder) -> Option<Vec<Id>> {
        let is_windows = self.subject.signature.convention == Convention::Other("win64cc".to_owned());
        let on_stack = b.frame(Area::Incoming, self.placement.stack_bytes.into(), 0);
        match self.abi.system {
            _ if is_windows => None,
            System::Windows => None,
            System::Apple => Some(vec![on_stack]),
            System::Standard => {
                let next_vector = if self.is(Features::FP) { self.placement.next_vector.into() } else { 8 };
                let general = save_arguments(b, General, self.placement.next_register.into(), Ty::DOUBLE);
                let vector = save_arguments(b, Vector, next_vector, Ty::of_words(4));
                Some(vec![on_stack, general.0, vector.0, general.1, vector.1])
            }
        }
    }

    /// Calls a pure routine that takes all its arguments in registers.
    pub(super) fn routine(&self, b: &mut Builder, name: &str, args: &[Passed<Id>], result: Passed<Ty>) -> Id {
        let (mut next, mut arguments) = ([0; 2], Vec::new());
        for &arg in args {
            let (bank, value) = in_bank(arg);
            let words = b.words(value);
            let (ty, count) = registers_for(bank, b.ty(value));
            for own in words.chunks(words.len() / count as usize) {
                arguments.push((b.join_words(own, ty), physical(bank, next[bank as usize], ty.words())));
                next[bank as usize] += 1;
            }
            // The more significant half comes first.
            if count == 2 && b.machine.is_big_endian() {
                let [.., low, high] = &mut arguments[..] else { continue };
                std::mem::swap(&mut low.0, &mut high.0);
            }
        }
        let (bank, whole) = in_bank(result);
        let (ty, count) = registers_for(bank, whole);
        let results: Vec<(Ty, Reg)> = (0..count).map(|number| (ty, physical(bank, number, ty.words()))).collect();
        let callee = b.symbol(super::format_of(self.abi.system).symbol(name), false, Ty::DOUBLE);
        let values = b.call(callee, &arguments, &results, true);
        let words: Vec<Id> = b.by_significance(values).into_iter().flat_map(|value| b.words(value)).collect();
        b.join_words(&words, whole)
    }
}

fn in_bank<T>(passed: Passed<T>) -> (Bank, T) {
    match passed {
        Passed::Integer(value) => (General, value),
        Passed::Float(value) => (Vector, value),
    }
}

/// The type and the number of the registers that a scalar travels in.
fn registers_for(bank: Bank, ty: Ty) -> (Ty, u32) {
    match (bank, ty.bits) {
        (General, 128) => (Ty::DOUBLE, 2),
        (_, 128) => (Ty::of_words(4), 1),
        _ => (ty, 1),
    }
}

/// Stores the argument registers from `first` on, and gives the end of them and the offset of their start from that.
fn save_arguments(b: &mut Builder, bank: Bank, first: u32, ty: Ty) -> (Id, Id) {
    let (size, count) = (4 * ty.words(), ARGUMENT_REGISTERS.saturating_sub(first));
    let mut address = b.allocate((size * count).into(), size.into());
    for number in first..ARGUMENT_REGISTERS {
        let value = b.input(physical(bank, number, ty.words()), ty);
        b.effect(Op::Store(Access::aligned(0, size.into()).at(0, size)), Ty::WORD, &[address, value]);
        address = b.with(Op::Add, address, size.into());
    }
    (address, b.int(Ty::WORD, -i64::from(size * count)))
}
