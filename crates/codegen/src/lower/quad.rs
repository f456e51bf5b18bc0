//! `fp128`, which is an integer of 128 bits to the graph, and whose arithmetic is calls of compiler-rt.

use lanestep_bits::FloatFormat::{BFloat, Double, Half, Single};
use lanestep_ir::{FloatKind, FloatPredicate, IntPredicate, Operand, Type};

use super::arithmetic::format_of;
use super::{Lowerer, Lowering};
use crate::graph::{FloatOp, Id, Op, Ty, negated_float};
use crate::machine::Passed::{self, Float, Integer};

const QUAD: Ty = Ty::int(128);
const REFUSAL: &str = "arithmetic on `fp128`";

pub(super) fn is_quad(ty: &Type) -> bool {
    ty.float_kind() == Some(FloatKind::Fp128)
}

impl Lowerer<'_> {
    fn routine(&mut self, name: &str, args: &[Passed<Id>], result: Passed<Ty>) -> Lowering<Id> {
        self.b.named("runtime-call", |b| b.machine.quad_routine(b, name, args, result)).ok_or_else(|| REFUSAL.into())
    }

    pub(super) fn quad(&mut self, op: FloatOp, operands: &[&Operand]) -> Lowering {
        let (firsts, lasts) = (self.operand(operands[0])?, self.operand(operands[operands.len() - 1])?);
        firsts.into_iter().zip(lasts).map(|(x, y)| self.quad_lane(op, x, y)).collect()
    }

    fn quad_lane(&mut self, op: FloatOp, x: Id, y: Id) -> Lowering<Id> {
        let magnitude = self.b.ones(QUAD, 127);
        let sign = self.b.not(magnitude);
        let name = match op {
            FloatOp::Neg => return Ok(self.b.binary(Op::Xor, x, sign)),
            FloatOp::Abs => return Ok(self.b.binary(Op::And, x, magnitude)),
            FloatOp::CopySign => {
                let (size, sign) = (self.b.binary(Op::And, x, magnitude), self.b.binary(Op::And, y, sign));
                return Ok(self.b.binary(Op::Or, size, sign));
            }
            FloatOp::Compare(predicate) => return self.compare_quads(predicate, x, y),
            FloatOp::Min | FloatOp::Max => {
                let beats = if op == FloatOp::Min { FloatPredicate::Olt } else { FloatPredicate::Ogt };
                let (better, missing) =
                    (self.compare_quads(beats, y, x)?, self.compare_quads(FloatPredicate::Uno, x, x)?);
                let take = self.b.binary(Op::Or, better, missing);
                return Ok(self.b.select(take, y, x));
            }
            FloatOp::Add => "__addtf3",
            FloatOp::Sub => "__subtf3",
            FloatOp::Mul => "__multf3",
            FloatOp::Div => "__divtf3",
            _ => return Err(REFUSAL.into()),
        };
        self.routine(name, &[Float(x), Float(y)], Float(QUAD))
    }

    /// Each routine gives an integer that compares with zero as its operands do with each other.
    fn compare_quads(&mut self, predicate: FloatPredicate, x: Id, y: Id) -> Lowering<Id> {
        use FloatPredicate::{False, Oeq, Oge, Ogt, Ole, Olt, One, Uno};
        let (name, test) = match predicate {
            False => return Ok(self.b.int(Ty::BOOL, 0)),
            Oeq => ("__eqtf2", IntPredicate::Eq),
            Olt => ("__lttf2", IntPredicate::Slt),
            Ole => ("__letf2", IntPredicate::Sle),
            Ogt => ("__gttf2", IntPredicate::Sgt),
            Oge => ("__getf2", IntPredicate::Sge),
            Uno => ("__unordtf2", IntPredicate::Ne),
            One => {
                let (less, greater) = (self.compare_quads(Olt, x, y)?, self.compare_quads(Ogt, x, y)?);
                return Ok(self.b.binary(Op::Or, less, greater));
            }
            _ => return self.compare_quads(negated_float(predicate), x, y).map(|opposite| self.b.not(opposite)),
        };
        let order = self.routine(name, &[Float(x), Float(y)], Integer(Ty::WORD))?;
        Ok(self.b.compare_with(test, order, 0))
    }

    /// A conversion of which one side is `fp128`.
    pub(super) fn convert_quad(&mut self, value: &Operand, to: &Type, signed: bool) -> Lowering {
        let (widens, other) = if is_quad(to) { (true, &value.ty) } else { (false, to) };
        let (bits, lanes) = (self.bits(other), self.operand(value)?);
        let holder = Ty::holding(bits.max(32));
        if other.has_int_lanes() {
            let modes = [(32, "si"), (64, "di"), (128, "ti")];
            let (_, mode) = modes.into_iter().find(|row| row.0 == holder.bits).ok_or(REFUSAL)?;
            let convert = |lane| {
                if widens {
                    let (whole, un) = (self.b.extend(lane, bits, holder, signed), if signed { "" } else { "un" });
                    return self.routine(&format!("__float{un}{mode}tf"), &[Integer(whole)], Float(QUAD));
                }
                let name = format!("__fix{}tf{mode}", if signed { "" } else { "uns" });
                self.routine(&name, &[Float(lane)], Integer(holder))
                    .map(|whole| self.b.resize(whole, Ty::holding(bits)))
            };
            return lanes.into_iter().map(convert).collect();
        }
        let format = format_of(other)?;
        let convert = |lane| match (widens, format) {
            (true, Double) => self.routine("__extenddftf2", &[Float(lane)], Float(QUAD)),
            (true, _) => {
                let single = self.b.convert(format, Single, lane);
                self.routine("__extendsftf2", &[Float(single)], Float(QUAD))
            }
            (false, Half) => self.routine("__trunctfhf2", &[Float(lane)], Float(holder)),
            (false, Single) => self.routine("__trunctfsf2", &[Float(lane)], Float(holder)),
            (false, Double) => self.routine("__trunctfdf2", &[Float(lane)], Float(holder)),
            (false, BFloat) => Err(REFUSAL.into()),
        };
        lanes.into_iter().map(convert).collect()
    }

    /// The intrinsics on `fp128` that are no single [`FloatOp`] for the other formats.
    pub(super) fn quad_intrinsic(&mut self, name: &str, args: &[&Operand], ty: &Type) -> Lowering<Option<Vec<Id>>> {
        if !is_quad(ty) || args.iter().any(|arg| arg.ty.scalar() != ty.scalar()) {
            return Ok(None);
        }
        let op = match (name, args) {
            ("copysign", [a, b]) if a.ty == *ty && b.ty == *ty => return self.quad(FloatOp::CopySign, args).map(Some),
            ("vector.reduce.fadd", [_, _]) => FloatOp::Add,
            ("vector.reduce.fmul", [_, _]) => FloatOp::Mul,
            ("vector.reduce.fmin", [_]) => FloatOp::Min,
            ("vector.reduce.fmax", [_]) => FloatOp::Max,
            _ => return Ok(None),
        };
        let terms = args.iter().map(|arg| self.operand(arg)).collect::<Lowering<Vec<_>>>()?.concat();
        let total = terms[1..].iter().try_fold(terms[0], |total, &term| self.quad_lane(op, total, term))?;
        Ok(Some(vec![total]))
    }
}
