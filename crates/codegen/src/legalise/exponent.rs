//! Taking a float apart at its exponent, and putting it together.

use lanestep_bits::FloatFormat::{self, Double, Single};
use lanestep_ir::FloatPredicate::{Oeq, Ogt, Olt};
use lanestep_ir::IntPredicate::{Sgt, Slt};

use super::holder;
use crate::graph::{Builder, FloatOp, Id, Op, Ty};

impl Builder<'_> {
    /// Two to the power of a word that is in the range of normal numbers.
    fn power_of_two(&mut self, format: FloatFormat, exponent: Id) -> Id {
        let biased = self.with(Op::Add, exponent, format.bias().into());
        let biased = self.resize(biased, holder(format));
        self.with(Op::Shl, biased, format.fraction_bits().into())
    }

    /// `llvm.ldexp` of a scalar and a word.
    pub fn scale_float(&mut self, format: FloatFormat, mut x: Id, mut exponent: Id) -> Id {
        if format.bits() == 16 {
            let wide = self.convert(format, Double, x);
            let scaled = self.scale_float(Double, wide, exponent);
            return self.convert(Double, format, scaled);
        }
        let (most, least) = (i64::from(format.bias()), 1 - i64::from(format.bias()));
        // A step down stops short by the precision, so that only the last product can round a result that matters.
        let down = least + i64::from(format.fraction_bits()) + 1;
        for _ in 0..2 {
            let (above, below) = (self.compare_with(Sgt, exponent, most), self.compare_with(Slt, exponent, least));
            let [up, down, none] = [most, down, 0].map(|step| self.int(Ty::WORD, step));
            let step = self.select(below, down, none);
            let step = self.select(above, up, step);
            let factor = self.power_of_two(format, step);
            (x, exponent) = (self.float(FloatOp::Mul, format, &[x, factor]), self.binary(Op::Sub, exponent, step));
        }
        let exponent = self.with(Op::Min { signed: true }, exponent, most);
        let exponent = self.with(Op::Max { signed: true }, exponent, least);
        let factor = self.power_of_two(format, exponent);
        self.float(FloatOp::Mul, format, &[x, factor])
    }

    /// `llvm.frexp` of a scalar: the fraction, and the exponent as a word.
    pub fn split_float(&mut self, format: FloatFormat, x: Id) -> (Id, Id) {
        if format.bits() == 16 {
            let wide = self.convert(format, Single, x);
            let (fraction, exponent) = self.split_float(Single, wide);
            return (self.convert(Single, format, fraction), exponent);
        }
        let (digits, half_bias) = (format.fraction_bits(), i64::from(format.bias()) - 1);
        let size = self.float(FloatOp::Abs, format, &[x]);
        let tiny = self.float_with(FloatOp::Compare(Olt), format, size, format.to_f64(format.min_normal()));
        let raised = self.float_with(FloatOp::Mul, format, size, (1u64 << digits) as f64);
        let normal = self.select(tiny, raised, size);
        let field = self.shift_right(normal, digits, false);
        let [raised_bias, bias] = [half_bias + i64::from(digits), half_bias].map(|bias| self.int(Ty::WORD, bias));
        let (field, bias) = (self.resize(field, Ty::WORD), self.select(tiny, raised_bias, bias));
        let exponent = self.binary(Op::Sub, field, bias);
        let fraction = self.extend_in_place(normal, digits, false);
        let fraction = self.with(Op::Or, fraction, half_bias << digits);
        let fraction = self.copy_sign(format, fraction, x);
        let [nonzero, finite] = [(Ogt, 0.0), (Olt, f64::INFINITY)]
            .map(|(test, to)| self.float_with(FloatOp::Compare(test), format, size, to));
        let (ordinary, zero) = (self.binary(Op::And, nonzero, finite), self.word(0));
        (self.select(ordinary, fraction, x), self.select(ordinary, exponent, zero))
    }

    /// `llvm.modf` of a scalar: the fractional part, and the whole.
    pub fn split_at_point(&mut self, format: FloatFormat, x: Id) -> (Id, Id) {
        let whole = self.float(FloatOp::Trunc, format, &[x]);
        let is_whole = self.float_compare(Oeq, format, whole, x);
        let (rest, zero) = (self.float(FloatOp::Sub, format, &[x, whole]), self.int(self.ty(x), 0));
        let rest = self.select(is_whole, zero, rest);
        (self.copy_sign(format, rest, x), whole)
    }
}
