//! The arithmetic of a matrix product.
//!
//! Singles and doubles are summed by fused multiply-adds in the order of k. AMD does not document how the sums of
//! narrower types round. Here their products are exact, and are added up in a double that is rounded once.

use super::{Cell, Element, Factor, Field, Product};
use crate::FloatFormat::{Double, Single};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    A,
    B,
    C,
    Index,
    ScaleA,
    ScaleB,
}

/// A number, or all that is known of one.
pub trait Number: Copy {
    const UNKNOWN: Self;

    /// `step(self, a, b)`, which is `self + a * b` with some rounding.
    fn add_product(self, a: Self, b: Self, step: impl Fn(f64, f64, f64) -> f64) -> Self;
}

impl Number for f64 {
    const UNKNOWN: Self = f64::NAN;

    #[inline]
    fn add_product(self, a: Self, b: Self, step: impl Fn(f64, f64, f64) -> f64) -> Self {
        step(self, a, b)
    }
}

/// The operands of a whole wave.
pub trait Operands {
    type Number: Number;

    /// What `value` makes of a field's bits. Among numbers of one sign it only rises or only falls.
    fn number(&self, operand: Operand, field: Field, value: impl Fn(u64) -> f64) -> Self::Number;

    /// An index or a scale, if it is known.
    fn bits(&self, operand: Operand, field: Field) -> Option<u64>;
}

const SCALE_BIAS: i32 = 127;
const SCALE_NAN: u64 = 0xff;

impl Product {
    /// The elements of D, in the order of [`Self::cells`], still to be rounded by [`Self::encode`].
    pub fn multiply<O: Operands>(&self, operands: &O) -> Vec<O::Number> {
        match self.a.element {
            Element::Float(format @ (Single | Double)) => self.sums(operands, |sum, a, b| {
                format.to_f64(format.fma(format.from_f64(a), format.from_f64(b), format.from_f64(sum)))
            }),
            _ => self.sums(operands, |sum, a, b| sum + a * b),
        }
    }

    fn sums<O: Operands>(&self, operands: &O, step: impl Fn(f64, f64, f64) -> f64) -> Vec<O::Number> {
        let (size, depth, copies) = (self.shape.size, self.shape.depth, self.copies());
        let mut sums: Vec<O::Number> = self.cells().map(|cell| self.c(operands, cell)).collect();
        let unknown_row = vec![O::Number::UNKNOWN; size as usize];
        for (block, sums) in (0..).zip(sums.chunks_mut((size * size) as usize)) {
            let b = Cell::all(copies, depth, size).map(|cell| self.b(operands, Cell { block, ..cell }, cell.block));
            let b: Vec<O::Number> = b.collect();
            for cell in Cell::all(1, size, self.stored_depth()).map(|cell| Cell { block, ..cell }) {
                let (a, b_row) = match self.k_of(operands, cell) {
                    Some(k) => (self.a(operands, cell), &b[((cell.row % copies * depth + k) * size) as usize..]),
                    None => (O::Number::UNKNOWN, &unknown_row[..]),
                };
                for (sum, b) in sums[(cell.row * size) as usize..][..size as usize].iter_mut().zip(b_row) {
                    *sum = sum.add_product(a, *b, &step);
                }
            }
        }
        sums
    }

    /// The row of B that a stored element of A is multiplied with.
    pub fn k_of(&self, operands: &impl Operands, cell: Cell) -> Option<u32> {
        match self.index_field(cell) {
            Some(field) => Some(cell.column / 2 * 4 + operands.bits(Operand::Index, field)? as u32),
            None => Some(cell.column),
        }
    }

    /// A stored element of A, as it is multiplied.
    pub fn a<O: Operands>(&self, operands: &O, cell: Cell) -> O::Number {
        let scale = self.a.scale_byte.map(|byte| (Operand::ScaleA, self.scale_field(byte, cell.row, cell.column)));
        self.factor(operands, self.a, (Operand::A, self.a_field(cell)), scale)
    }

    pub fn b<O: Operands>(&self, operands: &O, cell: Cell, copy: u32) -> O::Number {
        let scale = self.b.scale_byte.map(|byte| (Operand::ScaleB, self.scale_field(byte, cell.column, cell.row)));
        self.factor(operands, self.b, (Operand::B, self.b_field(cell, copy)), scale)
    }

    fn factor<O: Operands>(
        &self,
        operands: &O,
        Factor { element, negated, .. }: Factor,
        (operand, field): (Operand, Field),
        scale: Option<(Operand, Field)>,
    ) -> O::Number {
        let scale = match scale.map(|(operand, field)| operands.bits(operand, field)) {
            None => 1.0,
            Some(None) => return O::Number::UNKNOWN,
            Some(Some(SCALE_NAN)) => f64::NAN,
            Some(Some(exponent)) => libm::ldexp(1.0, exponent as i32 - SCALE_BIAS),
        };
        let scale = if negated[field.bit as usize / 16 % 2] { -scale } else { scale };
        operands.number(operand, field, |bits| {
            scale * element.value(if self.flushes_factors { element.flushed(bits) } else { bits })
        })
    }

    /// An element of C, as it is added.
    pub fn c<O: Operands>(&self, operands: &O, cell: Cell) -> O::Number {
        let element = self.sum.element;
        operands.number(Operand::C, self.sum_field(cell), |bits| {
            let value = element.value(if self.flushes_sums { element.flushed(bits) } else { bits });
            let value = if self.sum.is_absolute { value.abs() } else { value };
            if self.sum.is_negated { -value } else { value }
        })
    }

    /// The bits of an element of D.
    pub fn encode(&self, sum: f64) -> u64 {
        match self.sum.element {
            Element::Float(format) if sum.is_nan() => format.default_nan(),
            Element::Float(format) if self.flushes_sums => format.flush(format.from_f64(sum)),
            Element::Float(format) => format.from_f64(sum),
            _ if self.sum.clamps => u64::from(sum as i32 as u32),
            _ => u64::from(sum as i64 as u32),
        }
    }
}
