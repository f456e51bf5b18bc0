//! Conversions among floats and integers, from those between words and single or double precision.

use lanestep_bits::FloatFormat::{self, BFloat, Double, Half, Single};
use lanestep_ir::FloatPredicate::{Oge, Ogt, Olt, One, Uno};
use lanestep_ir::IntPredicate::{Ne, Slt};

use super::holder;
use crate::graph::{Builder, FloatOp, Id, Op, Ty};

const TWO_32: f64 = 4_294_967_296.0;

impl Builder<'_> {
    pub fn convert(&mut self, from: FloatFormat, to: FloatFormat, x: Id) -> Id {
        if from == to { x } else { self.op(Op::Float(FloatOp::Convert(to), from), holder(to), &[x]) }
    }

    /// Converts lanes in vector registers, through single precision where that rounds nothing. `None` if the machine
    /// cannot.
    pub fn convert_lanes(&mut self, from: FloatFormat, to: FloatFormat, lanes: &[Id]) -> Option<Vec<Id>> {
        if from == to {
            return Some(lanes.to_vec());
        } else if (from, to) == (Half, Double) {
            let singles = self.convert_lanes(Half, Single, lanes)?;
            return self.convert_lanes(Single, Double, &singles);
        }
        let (op, step) = (Op::Float(FloatOp::Convert(to), from), 128 / from.bits().max(to.bits()));
        let [source, ty] = [from, to].map(|format| Ty { bits: format.bits(), lanes: step });
        if lanes.len() < 2 || !self.machine.has(self, op, ty, &[]) {
            return None;
        }
        let convert = |part: &[Id]| {
            let vector = self.gather(part, source);
            let converted = self.op(op, ty, &[vector]);
            self.scatter(converted, to.bits(), part.len())
        };
        Some(lanes.chunks(step as usize).flat_map(convert).collect())
    }

    pub fn float_to_int(&mut self, format: FloatFormat, signed: bool, x: Id, ty: Ty) -> Id {
        self.op(Op::Float(FloatOp::ToInt { signed }, format), ty, &[x])
    }

    pub fn int_to_float(&mut self, format: FloatFormat, signed: bool, x: Id) -> Id {
        self.op(Op::Float(FloatOp::FromInt { signed }, format), holder(format), &[x])
    }

    pub(super) fn convert_by_hand(&mut self, from: FloatFormat, to: FloatFormat, x: Id) -> Option<Id> {
        Some(match (from, to) {
            (BFloat, Single) => self.with(Op::Shl, x, 16),
            (Single, BFloat) => {
                let kept = self.shift_right(x, 16, false);
                let odd = self.with(Op::And, kept, 1);
                let biased = self.binary(Op::Add, x, odd);
                let rounded = self.with(Op::Add, biased, 0x7fff);
                let (nan, quiet) = (self.float_compare(Uno, Single, x, x), self.with(Op::Or, x, 1 << 22));
                let picked = self.select(nan, quiet, rounded);
                self.shift_right(picked, 16, false)
            }
            (Half | BFloat, Double | Half | BFloat) => {
                let single = self.convert(from, Single, x);
                self.convert(Single, to, single)
            }
            (Double, Half | BFloat) => {
                let single = self.round_to_odd(x);
                self.convert(Single, to, single)
            }
            _ => return None,
        })
    }

    /// A double as a single whose last bit says whether it was exact, so that rounding again does no harm.
    fn round_to_odd(&mut self, x: Id) -> Id {
        let nearest = self.convert(Double, Single, x);
        let back = self.convert(Single, Double, nearest);
        let sizes = [back, x].map(|value| self.float(FloatOp::Abs, Double, &[value]));
        let (overshot, inexact) =
            (self.float_compare(Ogt, Double, sizes[0], sizes[1]), self.float_compare(One, Double, back, x));
        let (step, sticky) = (self.extend(overshot, 1, Ty::WORD, true), self.resize(inexact, Ty::WORD));
        let truncated = self.binary(Op::Add, nearest, step);
        self.binary(Op::Or, truncated, sticky)
    }

    pub(super) fn float_to_wide(&mut self, format: FloatFormat, signed: bool, x: Id, ty: Ty) -> Option<Id> {
        if format.bits() == 16 {
            let (single, via) = (self.convert(format, Single, x), if format == Half { Ty::WORD } else { ty });
            let value = self.float_to_int(Single, signed, single, via);
            return Some(self.extend(value, via.bits, ty, signed));
        }
        let size = self.float(FloatOp::Abs, format, &[x]);
        let magnitude = match ty.bits {
            32 => return None,
            64 => {
                let scaled = self.float_with(FloatOp::Mul, format, size, 1.0 / TWO_32);
                let high = self.float_to_int(format, false, scaled, Ty::WORD);
                let taken = self.int_to_float(format, false, high);
                let taken = self.float_with(FloatOp::Mul, format, taken, TWO_32);
                let rest = self.float(FloatOp::Sub, format, &[size, taken]);
                let low = self.float_to_int(format, false, rest, Ty::WORD);
                self.pair(low, high)
            }
            _ => self.shift_significand(format, size, ty),
        };
        let negative = self.compare_with(Slt, x, 0);
        let sign = self.extend(negative, 1, ty, true);
        Some(if signed { self.apply_sign(magnitude, sign) } else { magnitude })
    }

    /// Puts the significand at the top of `ty`, and shifts it down by what the exponent lacks.
    fn shift_significand(&mut self, format: FloatFormat, size: Id, ty: Ty) -> Id {
        let exponent = self.shift_right(size, format.fraction_bits(), false);
        let (exponent, top) = (self.resize(exponent, Ty::WORD), self.word(format.bias() as u32 + ty.bits - 1));
        let count = self.binary(Op::Sub, top, exponent);
        let significand = self.with(Op::Or, size, format.min_normal() as i64);
        let significand = self.resize(significand, ty);
        let raised = self.with(Op::Shl, significand, (ty.bits - 1 - format.fraction_bits()).into());
        let (whole, zero) = (self.binary(Op::Shr { signed: false }, raised, count), self.int(ty, 0));
        let small = self.float_with(FloatOp::Compare(Olt), format, size, 1.0);
        self.select(small, zero, whole)
    }

    pub(super) fn wide_to_float(&mut self, format: FloatFormat, signed: bool, x: Id) -> Option<Id> {
        let ty = self.ty(x);
        let spare = if signed { self[x].signs - 1 } else { self[x].zeros };
        if ty.bits > 32 && spare >= ty.bits / 2 {
            let low = self.resize(x, ty.half());
            return Some(self.int_to_float(format, signed, low));
        } else if format == Half || format == BFloat && ty.bits - spare <= 53 {
            // An integer that single precision has to round is too large for a half anyway.
            let via = if format == Half || ty.bits - spare <= 24 { Single } else { Double };
            let float = self.int_to_float(via, signed, x);
            return Some(self.convert(via, format, float));
        } else if ty.bits == 32 || format == BFloat {
            return None;
        } else if (ty.bits, format) == (64, Double) {
            let (low, high) = self.halves(x);
            let (low, high) = (self.int_to_float(Double, false, low), self.int_to_float(Double, signed, high));
            let high = self.float_with(FloatOp::Mul, Double, high, TWO_32);
            return Some(self.float(FloatOp::Add, Double, &[high, low]));
        } else if !signed {
            return Some(self.normalise_to_float(format, x));
        }
        let sign = self.sign_of(x);
        let magnitude = self.apply_sign(x, sign);
        let (float, sign) = (self.int_to_float(format, false, magnitude), self.resize(sign, holder(format)));
        Some(self.copy_sign(format, float, sign))
    }

    /// Converts the leading bits, the last of which stands for all the rest, and scales the result.
    fn normalise_to_float(&mut self, format: FloatFormat, x: Id) -> Id {
        let (ty, kept) = (self.ty(x), holder(format));
        let zeros = self.unary(Op::LeadingZeros, x);
        let zeros = self.resize(zeros, Ty::WORD);
        let zeros = self.with(Op::Min { signed: false }, zeros, (ty.bits - kept.bits).into());
        let raised = self.binary(Op::Shl, x, zeros);
        let (top, rest) = (
            self.shift_right(raised, ty.bits - kept.bits, false),
            self.extend_in_place(raised, ty.bits - kept.bits, false),
        );
        let inexact = self.compare_with(Ne, rest, 0);
        let (top, sticky) = (self.resize(top, kept), self.resize(inexact, kept));
        let leading = self.binary(Op::Or, top, sticky);
        let float = self.int_to_float(format, false, leading);
        let largest = self.word(format.bias() as u32 + ty.bits - kept.bits);
        let exponent = self.binary(Op::Sub, largest, zeros);
        let exponent = if ty.bits > 128 {
            self.with(Op::Min { signed: false }, exponent, 2 * i64::from(format.bias()))
        } else {
            exponent
        };
        let exponent = self.resize(exponent, kept);
        let scale = self.with(Op::Shl, exponent, format.fraction_bits().into());
        self.float(FloatOp::Mul, format, &[float, scale])
    }

    /// `llvm.fptosi.sat` or `llvm.fptoui.sat` of a scalar, to `bits`.
    pub fn float_to_int_saturating(&mut self, format: FloatFormat, signed: bool, x: Id, bits: u32) -> Id {
        let ty = Ty::holding(bits.max(32));
        let is_native = self.machine.has(self, Op::Float(FloatOp::ToInt { signed }, format), ty, &[x]);
        let wide = if format.bits() == 16 && !is_native { Single } else { format };
        let x = self.convert(format, wide, x);
        let value = self.float_to_int(wide, signed, x, ty);
        if self.machine.has(self, Op::Float(FloatOp::ToInt { signed }, wide), ty, &[x]) {
            return if bits < ty.bits { self.clamp(value, bits, signed) } else { value };
        }
        let magnitude = bits - u32::from(signed);
        let limit = f64::from_bits(u64::from(1023 + magnitude.min(1024)) << 52);
        let (largest, zero) = (self.ones(ty, magnitude), self.int(ty, 0));
        let smallest = if signed { self.not(largest) } else { zero };
        let above = self.float_with(FloatOp::Compare(Oge), wide, x, limit);
        let below = self.float_with(
            FloatOp::Compare(lanestep_ir::FloatPredicate::Ule),
            wide,
            x,
            if signed { -limit } else { 0.0 },
        );
        let value = self.select(above, largest, value);
        let value = self.select(below, smallest, value);
        let nan = self.float_compare(Uno, wide, x, x);
        if signed { self.select(nan, zero, value) } else { value }
    }
}
