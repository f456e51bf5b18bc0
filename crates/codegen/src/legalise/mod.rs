//! General expansions: how to compute a node that a machine has no instruction for from ones that it has.
//!
//! An expansion asks the builder for its parts, which are expanded in turn. A 128-bit minimum becomes a comparison
//! and a selection, and each of those becomes two halves.

mod convert;
mod division;
mod exponent;
mod float;
mod integer;
mod memory;
mod narrow;
mod vector;
mod wide;

pub(crate) use float::{holder, library_name};
pub(crate) use vector::Shape;

use crate::graph::{Builder, Id, Op, Ty};

impl Builder<'_> {
    pub fn expand(&mut self, op: Op, ty: Ty, args: &[Id]) -> Id {
        let operand = self.ty(args[0]);
        let expanded = match op {
            _ if ty.is_vector() => self.vector_formula(op, ty, args).or_else(|| self.scalarise(op, ty, args)),
            Op::MaskLane(index) => {
                let lane = self.lane(args[0], index);
                Some(self.resize(lane, ty))
            }
            Op::Float(op, format) => self.expand_float(op, format, ty, args),
            Op::Div { .. } | Op::Rem { .. } => Some(self.divide(op, args[0], args[1])),
            _ if ty.bits.max(operand.bits) > self.machine.register_ty().bits => {
                self.split(op, args).or_else(|| self.formula(op, ty, args))
            }
            _ => self.formula(op, ty, args),
        };
        expanded.unwrap_or_else(|| self.refuse(format!("{op:?} on {} bits", operand.bits), ty))
    }
}
