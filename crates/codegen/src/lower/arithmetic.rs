//! Binary operations, comparisons and casts, on scalars and vectors alike.

use lanestep_bits::FloatFormat;
use lanestep_ir::{BinaryOp, CastOp, Operand, Type};

use super::quad::is_quad;
use super::{Lowerer, Lowering};
use crate::graph::{Builder, FloatOp, Id, Op, Ty};
use crate::legalise::Shape;

pub(super) fn format_of(ty: &Type) -> Lowering<FloatFormat> {
    ty.float_kind().and_then(|kind| kind.format()).ok_or_else(|| format!("arithmetic on `{}`", ty.scalar()))
}

impl<'a> Lowerer<'a> {
    pub(super) fn shape(&self, ty: &Type) -> Shape {
        let bits = self.bits(ty);
        Shape { bits, result_bits: bits, exact: ty.float_kind().is_some(), vector: ty.is_vector() }
    }

    pub(super) fn lanewise(
        &mut self,
        shape: Shape,
        operands: &[&Operand],
        f: &dyn Fn(&mut Builder<'a>, &[Id]) -> Id,
    ) -> Lowering {
        let leaves = operands.iter().map(|operand| self.operand(operand)).collect::<Lowering<Vec<_>>>()?;
        Ok(self.b.lanewise(shape, &leaves.iter().map(Vec::as_slice).collect::<Vec<_>>(), f))
    }

    /// Applies `f` to scalars only, for results of `bits`.
    pub(super) fn each_lane(
        &mut self,
        bits: u32,
        operands: &[&Operand],
        f: &dyn Fn(&mut Builder<'a>, &[Id]) -> Id,
    ) -> Lowering {
        self.lanewise(Shape { bits, result_bits: bits, exact: true, vector: false }, operands, f)
    }

    pub(super) fn integer(&mut self, op: Op, operands: &[&Operand]) -> Lowering {
        let mut shape = self.shape(&operands[0].ty);
        // Masks are only good for logic.
        shape.exact = shape.bits == 1 && !matches!(op, Op::And | Op::Or | Op::Xor);
        if matches!(op, Op::Compare(_)) {
            shape.result_bits = 1;
        }
        self.lanewise(shape, operands, &|b, args| b.narrow(op, shape.bits, args))
    }

    pub(super) fn float(&mut self, op: FloatOp, operands: &[&Operand]) -> Lowering {
        if is_quad(&operands[0].ty) {
            return self.quad(op, operands);
        }
        let (mut shape, format) = (self.shape(&operands[0].ty), format_of(&operands[0].ty)?);
        if matches!(op, FloatOp::Compare(_)) {
            shape.result_bits = 1;
        }
        self.lanewise(shape, operands, &|b, args| b.float(op, format, args))
    }

    pub(super) fn binary(&mut self, op: BinaryOp, lhs: &Operand, rhs: &Operand) -> Lowering {
        let signed = matches!(op, BinaryOp::SDiv | BinaryOp::SRem | BinaryOp::AShr);
        let op = match op {
            BinaryOp::Add => Op::Add,
            BinaryOp::Sub => Op::Sub,
            BinaryOp::Mul => Op::Mul,
            BinaryOp::UDiv | BinaryOp::SDiv => Op::Div { signed },
            BinaryOp::URem | BinaryOp::SRem => Op::Rem { signed },
            BinaryOp::Shl => Op::Shl,
            BinaryOp::LShr | BinaryOp::AShr => Op::Shr { signed },
            BinaryOp::And => Op::And,
            BinaryOp::Or => Op::Or,
            BinaryOp::Xor => Op::Xor,
            BinaryOp::FAdd => return self.float(FloatOp::Add, &[lhs, rhs]),
            BinaryOp::FSub => return self.float(FloatOp::Sub, &[lhs, rhs]),
            BinaryOp::FMul => return self.float(FloatOp::Mul, &[lhs, rhs]),
            BinaryOp::FDiv => return self.float(FloatOp::Div, &[lhs, rhs]),
            BinaryOp::FRem => return self.float(FloatOp::Library("fmod"), &[lhs, rhs]),
        };
        self.integer(op, &[lhs, rhs])
    }

    pub(super) fn cast(&mut self, op: CastOp, value: &Operand, to: &Type) -> Lowering {
        let (from_bits, bits) = (self.bits(&value.ty), self.bits(to));
        let signed = matches!(op, CastOp::SExt | CastOp::FpToSi | CastOp::SiToFp);
        match op {
            CastOp::BitCast if from_bits == bits => self.operand(value),
            CastOp::BitCast => {
                let leaves = self.operand(value)?;
                Ok(self.b.named("bitcast", |b| {
                    let words = b.pack(&b.by_significance(leaves), from_bits);
                    let lanes = b.unpack(&words, bits, to.lanes() as usize);
                    b.by_significance(lanes)
                }))
            }
            _ if is_quad(&value.ty) || is_quad(to) => self.convert_quad(value, to, signed),
            CastOp::FpTrunc | CastOp::FpExt => self.float_to_float(value, to),
            CastOp::FpToSi | CastOp::FpToUi => self.float_to_int(value, to, signed),
            CastOp::SiToFp | CastOp::UiToFp => self.int_to_float(value, to, signed),
            CastOp::AddrSpaceCast => {
                let [from, to] = [&value.ty, to].map(|ty| ty.address_space().unwrap_or(0));
                self.each_lane(bits, &[value], &|b, args| b.machine.cast_pointer(b, args[0], from, to))
            }
            _ => {
                let leaves = self.operand(value)?;
                Ok(self.resized(&leaves, from_bits, self.shape(to), signed))
            }
        }
    }

    /// Integers of `bits`, extended or truncated to the width of `to`.
    pub(super) fn resized(&mut self, leaves: &[Id], bits: u32, to: Shape, signed: bool) -> Vec<Id> {
        let holder = Ty::holding(to.bits);
        if to.bits <= bits && (to.bits > 1 || bits == 1) {
            return leaves.iter().map(|&leaf| self.b.resize(leaf, holder)).collect();
        }
        // Lanes that the vector unit cannot extend are better left apart.
        let whole = self.b.machine.container(leaves.len() as u32, bits.max(to.bits), to.exact);
        let extends = |ty| self.b.machine.has(&self.b, Op::Shr { signed: true }, ty, &[]);
        self.b.lanewise(
            Shape { bits: bits.max(to.bits), vector: to.vector && whole.is_some_and(extends), ..to },
            &[leaves],
            &|b, args| match b.ty(args[0]).is_vector() {
                true if to.bits == 1 => b.extend_in_place(args[0], 1, true),
                true => b.extend_in_place(args[0], bits, signed),
                false => b.extend(args[0], bits, holder, signed),
            },
        )
    }

    pub(super) fn select(&mut self, condition: &Operand, if_true: &Operand, if_false: &Operand) -> Lowering {
        let ty = &if_true.ty;
        if condition.ty.is_vector() {
            return self.lanewise(self.shape(ty), &[condition, if_true, if_false], &|b, args| {
                b.select(args[0], args[1], args[2])
            });
        }
        let (condition, if_true, if_false) =
            (self.scalar(condition)?, self.gathered(if_true)?, self.gathered(if_false)?);
        let picked: Vec<Id> = if_true.into_iter().zip(if_false).map(|(a, b)| self.b.select(condition, a, b)).collect();
        self.scattered(ty, &mut picked.into_iter())
    }

    /// Anything computed is already one fixed value; only a literal `undef` could differ between its uses.
    pub(super) fn freeze(&mut self, value: &Operand) -> Lowering {
        let leaves = self.operand(value)?.into_iter();
        Ok(leaves
            .map(|leaf| if self.b[leaf].op == Op::Undef { self.b.int(self.b.ty(leaf), 0) } else { leaf })
            .collect())
    }
}
