//! Turns one written operand into a source or a destination.

use super::Decoder;
use super::constant::Constant;
use crate::gpu::{GFX6, GFX8, GFX9, GFX11, GFX1250};
use crate::register::{AGPR, M0, Registers, VCC};
use crate::syntax::{Operand, Refusal, Value};
use crate::valu::definition::{Parameter, Slot};
use crate::valu::operand::{Destination, Field, Origin, Rest, Source};
use crate::valu::relative::Relative;
use crate::valu::route::Route;
use crate::valu::spelling::Variant;
use crate::valu::table::Entry;
use crate::valu::types::Type;

impl Decoder {
    pub(super) fn destination(&mut self, operand: Operand, high: bool) -> Result<Destination, Refusal> {
        let Entry { definition, spelling, .. } = self.entry;
        let ty = match spelling.variant {
            Variant::Mixed(Some(_)) => spelling.mixed_type(),
            _ => definition.result.resolve(self.entry.ty),
        };
        let words = if spelling.packed { ty.bits() / 16 } else { ty.words() };
        let (registers, half) = match operand.plain()? {
            _ if spelling.variant == Variant::Scalar => (Registers::scalar(operand.sgprs(1)?, 1), None),
            Value::Half { vgpr, high } => (self.half(operand, vgpr, ty.bits() == 16)?, Some(high)),
            _ => (Registers::vector(operand.vgprs(words)?, words), None),
        };
        check_file(operand, registers, matches!(spelling.variant, Variant::Accumulators { destination: true, .. }))?;
        if matches!(spelling.variant, Variant::Relative(..)) {
            self.demands.scalar(Registers::scalar(M0, 1));
        }
        // gfx8 clears the half that a 16-bit result leaves, gfx10 keeps it, and gfx9 goes by the instruction's age.
        let is_old = self.gpu.is(spelling.short) || spelling.variant == Variant::Legacy;
        let clears = self.gpu.is(GFX6.to(GFX8)) || self.gpu.is(GFX9) && is_old || !registers.vector;
        let (field, rest) = match (self.sdwa, spelling.variant) {
            (Some(sdwa), _) if ty.bits() <= 32 => (sdwa.destination, sdwa.rest),
            (_, Variant::Mixed(Some(offset))) => (Field { offset, width: 16 }, Rest::Kept),
            _ if spelling.packed => (Field::element(ty.bits(), high), Rest::Kept),
            _ if ty.bits() == 16 => {
                let high = half == Some(true) || self.op_sel[0].at(definition.sources.len());
                (Field::element(16, high), if clears && !high { Rest::Zeroed } else { Rest::Kept })
            }
            _ => (Field::low(ty.bits()), Rest::Zeroed),
        };
        Ok(match field {
            Field { offset, width: 32 } if words == 2 => {
                let registers = Registers::vector(registers.first + u16::from(offset / 32), 1);
                Destination { registers, ty, field: Field::low(32), rest: Rest::Zeroed }
            }
            _ => Destination { registers, ty, field, rest },
        })
    }

    /// The register of `v3.l` or `v3.h`.
    fn half(&self, operand: Operand, vgpr: u16, fits: bool) -> Result<Registers, Refusal> {
        match self.gpu.is(GFX11.onward()) {
            true if fits && !self.entry.spelling.packed => Ok(Registers::vector(vgpr, 1)),
            true => operand.refuse("is half a register, and this operand is wider"),
            false => operand.refuse(format_args!("is half a register, which {} cannot name", self.gpu.name)),
        }
    }

    /// Some 32-bit sources are read only in part, and so can be a half: a shift amount, or a word of 8-bit floats.
    fn reads_half(&self, index: usize, ty: Type) -> bool {
        let definition = self.entry.definition;
        let is_amount = index == 2 && definition.sources[index] == Slot::Count && definition.route.is_none();
        ty.bits() == 16 || is_amount || matches!(definition.parameter, Parameter::Selector(_))
    }

    pub(super) fn mask_source(&mut self, operand: Option<Operand>) -> Result<Source, Refusal> {
        let first = operand.map_or(Ok(VCC), |operand| self.mask(operand))?;
        let registers = Registers { first, ..self.vcc() };
        self.demands.scalar(registers);
        Ok(Source::new(Origin::Mask(registers), Type::Mask))
    }

    /// One element of a packed source.
    pub(super) fn element(&mut self, operand: Operand, index: usize, ty: Type, high: bool) -> Result<Source, Refusal> {
        let origin = self.origin(operand, index, ty, ty.bits() / 16)?;
        let which = usize::from(high);
        // gfx1250 reads only one SGPR for a pair of singles.
        let is_one_word = ty == Type::F32 && self.gpu.is(GFX1250) && !Source::new(origin, ty).is_vector();
        let field = Field::element(ty.bits(), self.op_sel[which].at(index) && !is_one_word);
        let is_top = high || self.entry.spelling.packed;
        let neg = self.neg[which].at(index) ^ (operand.neg && is_top);
        Ok(Source { field, neg, abs: operand.abs && is_top, ..Source::new(origin, ty) })
    }

    pub(super) fn source(&mut self, operand: Operand, index: usize, ty: Type) -> Result<Source, Refusal> {
        let is_mixed = matches!(self.entry.spelling.variant, Variant::Mixed(_));
        let ty = if is_mixed && self.op_sel[1].at(index) { self.entry.spelling.mixed_type() } else { ty };
        let origin = self.origin(operand, index, ty, ty.words())?;
        if (operand.neg || operand.abs) && ty.float().is_none() && !self.entry.definition.copies {
            return operand.refuse("is an integer, which takes neither a minus nor bars");
        }
        let has_modifier = operand.neg || operand.abs;
        self.demands
            .long_if(has_modifier && !self.demands.dpp && !matches!(origin, Origin::Constant(_)), "a source modifier");
        let is_high = matches!(operand.value, Value::Half { high: true, .. }) || self.op_sel[0].at(index);
        let field = match self.sdwa {
            Some(sdwa) if index < 2 && ty.bits() <= 32 => {
                Field { width: sdwa.sources[index].width.min(ty.bits()), ..sdwa.sources[index] }
            }
            _ if is_high && self.reads_half(index, ty) => Field::element(16, true),
            _ if is_high && !is_mixed && self.entry.definition.route.is_none() => {
                return Err(Refusal::Unsupported("op_sel on a 32-bit source".into()));
            }
            _ => Field::low(ty.bits()),
        };
        let neg = operand.neg ^ self.neg[0].at(index);
        Ok(Source { origin, ty, field, sext: operand.sext, abs: operand.abs, neg })
    }

    fn origin(&mut self, operand: Operand, index: usize, ty: Type, words: u8) -> Result<Origin, Refusal> {
        let variant = self.entry.spelling.variant;
        let origin = match operand.value {
            Value::Half { vgpr, .. } => Origin::Registers(self.half(operand, vgpr, self.reads_half(index, ty))?),
            Value::Registers(registers) => {
                let bare = Operand { neg: false, abs: false, sext: false, ..operand };
                let first = if registers.vector { bare.vgprs(words)? } else { bare.sgprs(words)? };
                check_file(operand, registers, matches!(variant, Variant::Accumulators { source: true, .. }))?;
                Origin::Registers(Registers { first, count: words, ..registers })
            }
            Value::Status(status) => Origin::Status(status),
            value => {
                let has_room = self.gpu.is(self.entry.spelling.short) && !self.demands.is_long;
                let long = Constant::long(operand, ty, self.gpu).filter(|_| has_room);
                let Some(constant) = long.or_else(|| Constant::new(value, ty, self.gpu)) else {
                    return operand.refuse(format_args!("is no constant that a {} operand can take", ty.suffix()));
                };
                let forced = (variant == Variant::Literal(index)).then_some(constant.bits as u32);
                constant.literal.or(forced).into_iter().for_each(|literal| self.demands.literal(literal));
                Origin::Constant(constant.bits)
            }
        };
        self.check_origin(operand, index, origin)?;
        Ok(origin)
    }

    /// Holds a source to the kind of register that its place takes.
    fn check_origin(&mut self, operand: Operand, index: usize, origin: Origin) -> Result<(), Refusal> {
        let variant = self.entry.spelling.variant;
        let is_vector = matches!(origin, Origin::Registers(Registers { vector: true, .. }));
        if variant == Variant::Literal(index) {
            return if matches!(origin, Origin::Constant(_)) { Ok(()) } else { operand.refuse("must be a constant") };
        }
        let wants_vector = match (self.route, variant) {
            (Some(Route::Write), _) | (None, Variant::Scalar) => Some(false),
            (Some(Route::Row { .. }), _) if index > 0 => Some(self.entry.definition.sources.len() == 2),
            (Some(Route::Read), _) => Some(index == 0),
            (Some(_), _) if index == 0 => Some(true),
            (
                _,
                Variant::Swapping { .. }
                | Variant::Relative(Relative { source: Some(_), .. })
                | Variant::Accumulators { source: true, .. },
            ) => Some(true),
            _ => (self.sdwa.is_some() && self.gpu.is(GFX8)).then_some(true),
        };
        match wants_vector {
            Some(true) if !is_vector => return operand.refuse("must be a VGPR"),
            Some(false) if is_vector => return operand.refuse("must be an SGPR or a constant"),
            _ => self.demands.long_if(index > 0 && !is_vector, "a second source that is not a VGPR"),
        }
        // The lane that `v_writelane_b32` takes from M0 does not go over the constant bus.
        if let Origin::Registers(registers) = origin
            && !is_vector
            && !(self.route == Some(Route::Write) && registers.first == M0)
        {
            self.demands.scalar(registers);
        }
        Ok(())
    }
}

fn check_file(operand: Operand, registers: Registers, wants_agpr: bool) -> Result<(), Refusal> {
    match registers.vector && registers.first >= AGPR {
        true if !wants_agpr => operand.refuse("is an AGPR, which only v_accvgpr instructions reach"),
        false if wants_agpr => operand.refuse("must be an AGPR"),
        _ => Ok(()),
    }
}
