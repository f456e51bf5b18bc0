//! The caller's side of the function under test, as terms.

use std::rc::Rc;

use lanestep_bits::Bits;
use lanestep_machine::caller::{Area, Caller, Departure, Entrance, Handback};
use lanestep_machine::{Shadow, TouchKind, Unit};
use lanestep_target::{Extension, Parameter, Space, ValueType};
use lanestep_term::{Dynamic, NoTerm, Value, Word};

use super::entry::{Interface, interface};
use super::transfer::{for_each_image, promised_extension};
use super::{Executable, Processor, Rules};
use crate::convention::{Argument, Piece, Place};

/// The most stack that a proof lets a function use.
const STACK_BYTES: i64 = 1 << 24;

pub struct AnyCaller<P: Processor> {
    rules: Rules,
    interface: Rc<Interface<P>>,
    end: usize,
    arguments: Vec<Vec<Dynamic>>,
    stack_pointer: Dynamic,
    return_address: Dynamic,
    /// Where a result goes that is too large for registers.
    result_address: Dynamic,
}

impl<P: Processor> AnyCaller<P> {
    /// # Errors
    /// If some part of the convention has no terms.
    pub fn new(code: &impl Executable<Cpu = P>, entrance: &Entrance<'_>) -> Result<Self, NoTerm> {
        let interface = interface(code, entrance.signature).map_err(|_| NoTerm("its convention is not modelled"))?;
        let (signature, placement, rules) = (&interface.signature, &interface.placement, code.rules());
        let is_converted = |pieces: &[Piece<_>]| pieces.iter().any(|piece| piece.widened);
        let is_special = |argument: &Argument<_>| match argument {
            Argument::Pieces(pieces) => is_converted(pieces),
            Argument::Copy { .. } => true,
        };
        if placement.arguments.iter().any(is_special)
            || placement.result.as_deref().is_some_and(is_converted)
            || signature.parameters.iter().any(|parameter| parameter.has_flag("swifterror"))
        {
            return Err(NoTerm("the convention copies or converts an argument"));
        }
        let aligned = |name, align: u32| {
            let (zeros, bits) = (align.ilog2(), P::Address::BITS);
            (entrance.unknown)(name, bits - zeros).resize(bits, false).shl(&Self::address(zeros.into()))
        };
        let result_align = (signature.result.type_align as u32).clamp(1, rules.stack_align);
        Ok(Self {
            rules,
            end: code.insts().len(),
            arguments: entrance.arguments.to_vec(),
            stack_pointer: aligned("sp", rules.stack_align),
            return_address: (entrance.unknown)("lr", P::Address::BITS),
            result_address: aligned("result_address", result_align),
            interface,
        })
    }

    fn address(value: u64) -> Dynamic {
        Bits::from_u64(P::Address::BITS, value).into()
    }

    /// An address, as the machine would work it out.
    fn past(base: &Dynamic, offset: u64) -> Value<u64> {
        (base.cast::<P::Address>() + Value::new(offset).cast::<P::Address>()).cast()
    }

    fn in_byte_order(&self, value: Dynamic) -> Dynamic {
        if self.rules.big_endian { value.swap_bytes() } else { value }
    }

    fn first_unit(register: P::Reg) -> Unit {
        Unit::shared(P::units_of(register).start)
    }

    /// Joins the parts of at most 64 bits that `part` gives, by their lowest bit and their width.
    fn joined(bits: u32, part: impl Fn(u32, u32) -> Value<u64>) -> Dynamic {
        let part = |low| Dynamic::of(part(low, bits.min(64)), bits.min(64));
        if bits > 64 { part(0).concat(&part(64)) } else { part(0) }
    }

    fn register(register: P::Reg, bits: u32, machine: &Shadow) -> Dynamic {
        Self::joined(bits, |low, width| machine.read(Self::first_unit(register), low, width))
    }

    fn set_register(register: P::Reg, value: &Dynamic, machine: &Shadow) {
        let width = value.width().min(32);
        for low in (0..value.width()).step_by(32) {
            machine.write(Self::first_unit(register), low, width, value.field(low, width).cast());
        }
    }

    fn on_stack(&self, offset: u32, low_bit: u32) -> Value<u64> {
        Self::past(&self.stack_pointer, (offset + low_bit / 8).into())
    }

    fn read(&self, piece: &Piece<P::Location>, machine: &Shadow) -> Dynamic {
        let Some(offset) = piece.location.stack_offset() else {
            return Self::register(P::register_at(piece.location, piece.bits), piece.bits, machine);
        };
        let part = |low, width| machine.load(TouchKind::Load, Space::Global, self.on_stack(offset, low), width / 8);
        self.in_byte_order(Self::joined(piece.bits, part))
    }

    fn write(&self, piece: &Piece<P::Location>, value: Dynamic, machine: &Shadow) {
        let Some(offset) = piece.location.stack_offset() else {
            return Self::set_register(P::register_at(piece.location, piece.bits), &value, machine);
        };
        let (bytes, width) = (self.in_byte_order(value), piece.bits.min(64));
        for low in (0..piece.bits).step_by(64) {
            let (address, part) = (self.on_stack(offset, low), bytes.field(low, width).cast());
            machine.store(TouchKind::Store, Space::Global, address, width / 8, part);
        }
    }

    /// Padding keeps the junk that the location has, unless there is an extension.
    fn pass(&self, piece: &Piece<P::Location>, leaves: &[Dynamic], extension: Extension, machine: &Shadow) {
        let mut value = self.read(piece, machine);
        for index in piece.leaves.clone() {
            let leaf = match piece.extended_bits(extension) {
                None => leaves[index].clone(),
                Some(bits) => leaves[index].resize(bits, extension == Extension::Sign),
            };
            if let Some((in_leaf, in_piece, length)) = piece.overlap(index, leaf.width()) {
                value = value.with_field(in_piece, &leaf.field(in_leaf, length));
            }
        }
        self.write(piece, value, machine);
    }

    fn take(&self, pieces: &[Piece<P::Location>], widths: &[u32], machine: &Shadow) -> Vec<Dynamic> {
        let mut leaves: Vec<Dynamic> = widths.iter().map(|&width| Bits::zero(width).into()).collect();
        for piece in pieces {
            let value = self.read(piece, machine);
            for index in piece.leaves.clone() {
                if let Some((in_leaf, in_piece, length)) = piece.overlap(index, widths[index]) {
                    leaves[index] = leaves[index].with_field(in_leaf, &value.field(in_piece, length));
                }
            }
        }
        leaves
    }

    fn take_from_memory(&self, ty: &ValueType, machine: &Shadow) -> Vec<Dynamic> {
        let byte = |offset| {
            Dynamic::of(machine.load(TouchKind::Load, Space::Global, Self::past(&self.result_address, offset), 1), 8)
        };
        let mut leaves = Vec::new();
        for_each_image(ty, self.rules.big_endian, |offset, size, bits, places| {
            let bytes = Vec::from_iter((offset..offset + u64::from(size)).map(byte));
            let image = self.in_byte_order(Dynamic::of_bytes(&bytes));
            leaves.extend(places.map(|place| image.field(place, bits)));
        });
        leaves
    }

    fn is_extended(&self, result: &Parameter, pieces: &[Piece<P::Location>], machine: &Shadow) -> Value<bool> {
        promised_extension(pieces, result).map_or(true.into(), |(width, bits)| {
            let word = self.take(pieces, &[bits], machine).remove(0);
            word.resize(width, false).resize(bits, result.extension == Extension::Sign).eq(&word)
        })
    }
}

impl<P: Processor> Caller for AnyCaller<P> {
    fn areas(&self) -> Vec<Area> {
        let area = |origin: &Dynamic, extent| Area { space: Space::Global, origin: origin.clone(), extent };
        vec![
            area(&self.stack_pointer, -STACK_BYTES..self.interface.placement.stack_bytes.into()),
            area(&self.result_address, 0..self.interface.signature.result.size as i64),
        ]
    }

    fn stack_floor(&self, machine: &Shadow) -> Option<Dynamic> {
        let sp = Self::register(P::SP, P::Address::BITS, machine);
        Some(Dynamic::of(Self::past(&sp, u64::from(self.rules.red_zone).wrapping_neg()), sp.width()))
    }

    fn enter(&self, machine: &Shadow) {
        let (signature, placement) = (&self.interface.signature, &self.interface.placement);
        Self::set_register(P::SP, &self.stack_pointer, machine);
        Self::set_register(P::LINK, &self.return_address, machine);
        let (unit, modes, usual) = P::FLOAT_MODE;
        let (low, width) = (modes.trailing_zeros(), modes.count_ones());
        machine.write(Unit::shared(unit), low, width, u64::from(usual >> low).into());
        if placement.result.is_none() {
            Self::set_register(P::RESULT_ADDRESS, &self.result_address, machine);
        }
        for ((parameter, argument), leaves) in
            signature.parameters.iter().zip(&placement.arguments).zip(&self.arguments)
        {
            let Argument::Pieces(pieces) = argument else { continue };
            pieces.iter().for_each(|piece| self.pass(piece, leaves, parameter.extension, machine));
        }
    }

    fn return_address(&self) -> Option<Dynamic> {
        Some(self.return_address.clone())
    }

    fn end(&self) -> usize {
        self.end
    }

    fn may_depart(&self, how: Departure) -> bool {
        how == Departure::Return
    }

    fn take_back(&self, before: &dyn Fn(Unit) -> Value<u32>, after: &Shadow) -> Handback {
        let Interface { signature, placement, result_widths, keeping } = &*self.interface;
        let popped = Dynamic::of(self.on_stack(placement.popped_bytes, 0), P::Address::BITS);
        let mut promises = vec![Self::register(P::SP, P::Address::BITS, after).eq(&popped)];
        let kept_units = keeping.preserved[1..].iter().flat_map(|&register| P::units_of(register));
        promises.extend(kept_units.map(Unit::shared).map(|unit| after.unit(unit).eq(before(unit))));
        let (unit, modes, usual) = P::FLOAT_MODE;
        promises.push((after.unit(Unit::shared(unit)) & modes).eq(usual));
        let result = match &placement.result {
            Some(pieces) => {
                promises.push(self.is_extended(&signature.result, pieces, after));
                self.take(pieces, result_widths, after)
            }
            None => self.take_from_memory(&signature.result.ty, after),
        };
        Handback { result, promises }
    }
}
