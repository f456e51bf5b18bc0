//! Conversions among floats and integers: in vector registers where that rounds only once, and otherwise by lane.

use lanestep_bits::FloatFormat::{self, Double, Half, Single};
use lanestep_ir::{Operand, Type};

use super::arithmetic::format_of;
use super::{Lowerer, Lowering};
use crate::graph::{FloatOp, Op, Ty};
use crate::legalise::Shape;

impl Lowerer<'_> {
    pub(super) fn float_to_float(&mut self, value: &Operand, to: &Type) -> Lowering {
        let (from, to, lanes) = (format_of(&value.ty)?, format_of(to)?, self.operand(value)?);
        let whole = self.b.convert_lanes(from, to, &lanes);
        Ok(whole.unwrap_or_else(|| lanes.into_iter().map(|lane| self.b.convert(from, to, lane)).collect()))
    }

    /// The format, at least as wide as both sides, in which the vector unit can convert between them.
    fn common_format(&self, floats: &Type, integers: &Type) -> Option<(FloatFormat, Shape)> {
        let (own, bits) = (format_of(floats).ok()?, self.bits(integers));
        let fits = |format: &FloatFormat| {
            let ty = self.b.machine.container(floats.lanes(), format.bits(), true);
            let op = Op::Float(FloatOp::ToInt { signed: true }, *format);
            (*format == own || format.bits() > own.bits())
                && format.bits() >= bits
                && ty.is_some_and(|ty| self.b.machine.has(&self.b, op, ty, &[]))
                && (*format == own && bits == own.bits() || self.b.machine.resizes_float_lanes())
        };
        let format = [Half, Single, Double].into_iter().find(fits).filter(|_| floats.is_vector() && bits > 1)?;
        Some((format, Shape { bits: format.bits(), result_bits: format.bits(), exact: true, vector: true }))
    }

    pub(super) fn float_to_int(&mut self, value: &Operand, to: &Type, signed: bool) -> Lowering {
        let (own, bits, lanes) = (format_of(&value.ty)?, self.bits(to), self.operand(value)?);
        if let Some((format, shape)) = self.common_format(&value.ty, to)
            && let Some(wide) = self.b.convert_lanes(own, format, &lanes)
        {
            let shape = Shape { result_bits: bits, ..shape };
            return Ok(self.b.lanewise(shape, &[&wide], &|b, args| b.float(FloatOp::ToInt { signed }, format, args)));
        }
        self.each_lane(bits, &[value], &|b, args| b.float_to_int(own, signed, args[0], Ty::holding(bits.max(32))))
    }

    pub(super) fn int_to_float(&mut self, value: &Operand, to: &Type, signed: bool) -> Lowering {
        let (own, bits, lanes) = (format_of(to)?, self.bits(&value.ty), self.operand(value)?);
        // An integer that single precision has to round is too large for a half anyway.
        let rounds_once = |&(format, _): &(FloatFormat, Shape)| format == own || (format, own) == (Single, Half);
        if let Some((format, shape)) = self.common_format(to, &value.ty).filter(rounds_once) {
            let floats = self.b.lanewise(shape, &[&lanes], &|b, args| {
                let whole = b.extend_in_place(args[0], bits, signed);
                b.float(FloatOp::FromInt { signed }, format, &[whole])
            });
            if let Some(lanes) = self.b.convert_lanes(format, own, &floats) {
                return Ok(lanes);
            }
        }
        self.each_lane(own.bits(), &[value], &|b, args| {
            let whole = b.extend(args[0], bits, Ty::holding(bits.max(32)), signed);
            b.int_to_float(own, signed, whole)
        })
    }
}
