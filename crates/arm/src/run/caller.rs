//! The caller's side of the function under test, as terms.

use std::rc::Rc;

use lanestep_bits::Bits;
use lanestep_machine::caller::{Area, Caller, Departure, Entrance, Handback};
use lanestep_machine::{Shadow, TouchKind, Unit};
use lanestep_target::{Extension, Parameter, Scalar, Space, ValueType};
use lanestep_term::{Dynamic, NoTerm, Value};

use super::entry::Interface;
use super::transfer::for_each_image;
use crate::cpu::{fpscr, units};
use crate::isa::Reg;
use crate::program::Code;
use crate::{Abi, Argument, Location, Piece};

/// The most stack that a proof lets a function use.
const STACK_BYTES: i64 = 1 << 24;
const FPSCR: Unit = Unit::shared(units::FPSCR);

pub(crate) struct AnyCaller {
    abi: Abi,
    interface: Rc<Interface>,
    end: usize,
    arguments: Vec<Vec<Dynamic>>,
    stack_pointer: Dynamic,
    return_address: Dynamic,
    /// Where a result goes that is too large for registers.
    result_address: Dynamic,
}

impl AnyCaller {
    pub fn new(code: &Code, entrance: &Entrance<'_>) -> Result<Self, NoTerm> {
        let interface = code.interface(entrance.signature).map_err(|_| NoTerm("its convention is not modelled"))?;
        let (signature, placement) = (&interface.signature, &interface.placement);
        let is_converted = |pieces: &[Piece]| pieces.iter().any(|piece| piece.widened);
        let is_special = |argument: &Argument| match argument {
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
            let zeros = align.ilog2();
            (entrance.unknown)(name, 32 - zeros).resize(32, false).shl(&Value::new(zeros).into())
        };
        let result_align = (signature.result.type_align as u32).clamp(1, code.abi.stack_align);
        Ok(Self {
            abi: code.abi,
            end: code.insts.len(),
            arguments: entrance.arguments.to_vec(),
            stack_pointer: aligned("sp", code.abi.stack_align),
            return_address: (entrance.unknown)("lr", 32),
            result_address: aligned("result_address", result_align),
            interface,
        })
    }

    fn on_stack(&self, offset: u32) -> Value<u64> {
        (self.stack_pointer.cast::<u32>() + offset).cast()
    }

    fn in_byte_order(&self, value: Dynamic) -> Dynamic {
        if self.abi.big_endian { value.swap_bytes() } else { value }
    }

    fn read(&self, piece: &Piece, machine: &Shadow) -> Dynamic {
        if let Location::Stack(offset) = piece.location {
            let bytes = machine.load(TouchKind::Load, Space::Global, self.on_stack(offset), piece.bits / 8);
            return self.in_byte_order(Dynamic::of(bytes, piece.bits));
        }
        let first = Unit::shared(units::first(piece.register()));
        let part = |low| Dynamic::of(machine.read(first, low, piece.bits.min(64)), piece.bits.min(64));
        if piece.bits > 64 { part(0).concat(&part(64)) } else { part(0) }
    }

    fn write(&self, piece: &Piece, value: Dynamic, machine: &Shadow) {
        if let Location::Stack(offset) = piece.location {
            let bytes = self.in_byte_order(value).cast();
            return machine.store(TouchKind::Store, Space::Global, self.on_stack(offset), piece.bits / 8, bytes);
        }
        let first = Unit::shared(units::first(piece.register()));
        for low in (0..piece.bits).step_by(32) {
            machine.write(first, low, 32, value.field(low, 32).cast());
        }
    }

    /// Padding keeps the junk that the location has, unless there is an extension.
    fn pass(&self, piece: &Piece, leaves: &[Dynamic], extension: Extension, machine: &Shadow) {
        let mut value = self.read(piece, machine);
        for index in piece.leaves.clone() {
            let leaf = match extension {
                Extension::None => leaves[index].clone(),
                _ => leaves[index].resize(piece.slot_bits, extension == Extension::Sign),
            };
            if let Some((in_leaf, in_piece, length)) = piece.overlap(index, leaf.width()) {
                value = value.with_field(in_piece, &leaf.field(in_leaf, length));
            }
        }
        self.write(piece, value, machine);
    }

    fn take(&self, pieces: &[Piece], widths: &[u32], machine: &Shadow) -> Vec<Dynamic> {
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
        let byte = |offset: u32| {
            let address = (self.result_address.cast::<u32>() + offset).cast();
            Dynamic::of(machine.load(TouchKind::Load, Space::Global, address, 1), 8)
        };
        let mut leaves = Vec::new();
        for_each_image(ty, self.abi.big_endian, |offset, size, bits, places| {
            let image = self.in_byte_order(Dynamic::of_bytes(&Vec::from_iter((offset..offset + size).map(byte))));
            leaves.extend(places.map(|place| image.field(place, bits)));
        });
        leaves
    }

    fn is_extended(&self, result: &Parameter, pieces: &[Piece], machine: &Shadow) -> Value<bool> {
        match result.ty {
            ValueType::Scalar(Scalar::Int(width @ ..32)) if result.extension != Extension::None => {
                let word = self.take(pieces, &[32], machine).remove(0);
                word.resize(width, false).resize(32, result.extension == Extension::Sign).eq(&word)
            }
            _ => true.into(),
        }
    }
}

fn core(register: Reg) -> Unit {
    Unit::shared(units::first(register))
}

impl Caller for AnyCaller {
    fn areas(&self) -> Vec<Area> {
        let area = |origin: &Dynamic, extent| Area { space: Space::Global, origin: origin.clone(), extent };
        vec![
            area(&self.stack_pointer, -STACK_BYTES..self.interface.placement.stack_bytes.into()),
            area(&self.result_address, 0..self.interface.signature.result.size as i64),
        ]
    }

    fn stack_floor(&self, machine: &Shadow) -> Option<Dynamic> {
        Some((machine.unit(core(Reg::SP)) - self.abi.red_zone).into())
    }

    fn enter(&self, machine: &Shadow) {
        let (signature, placement) = (&self.interface.signature, &self.interface.placement);
        machine.set_unit(core(Reg::SP), self.stack_pointer.cast());
        machine.set_unit(core(Reg::LR), self.return_address.cast());
        let (low, width) = (fpscr::MODES.trailing_zeros(), fpscr::MODES.count_ones());
        machine.set_unit(FPSCR, machine.unit(FPSCR).with_field(low, width, fpscr::NO_TAIL_PREDICATION >> low));
        if placement.result.is_none() {
            machine.set_unit(core(Reg::r(0)), self.result_address.cast());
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
        let Interface { signature, placement, result_widths, preserved } = &*self.interface;
        let is_kept = |unit: Unit| {
            let popped = if unit == core(Reg::SP) { placement.popped_bytes } else { 0 };
            after.unit(unit).eq(before(unit) + popped)
        };
        let kept_units = preserved.iter().flat_map(|&register| units::each(units::of(register)));
        let mut promises = Vec::from_iter(kept_units.map(Unit::shared).map(is_kept));
        promises.push((after.unit(FPSCR) & fpscr::MODES).eq(fpscr::NO_TAIL_PREDICATION));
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
