//! AArch64's own expansions of what it has no instruction for.

use lanestep_aarch64::Features;
use lanestep_bits::FloatFormat::{Half, Single};
use lanestep_ir::IntPredicate::{Sgt, Slt, Ugt, Ult};

use super::Aarch64;
use crate::graph::{Builder, FloatOp, Id, Op, Ty};
use crate::legalise::{Shape, library_name};
use crate::machine::Passed;

impl Aarch64<'_> {
    pub(super) fn expand_scalar(&self, b: &mut Builder, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
        let (x, y) = (args[0], args[args.len() - 1]);
        let power_of_two = b.constant(y).filter(|divisor| divisor.is_power_of_two());
        Some(match op {
            Op::Float(FloatOp::Compare(test), format) if self.computes_in(format) => {
                b.compare_in_two_steps(test, format, args)
            }
            Op::Float(op @ FloatOp::Library(_), format) if format.bits() > 16 => {
                let args: Vec<_> = args.iter().copied().map(Passed::Float).collect();
                let name = library_name(op, format)?;
                b.named("runtime-call", |b| self.routine(b, &name, &args, Passed::Float(ty)))
            }
            Op::Div { signed } | Op::Rem { signed } if ty.bits == 128 && power_of_two.is_none() => {
                let stem = if matches!(op, Op::Div { .. }) { "div" } else { "mod" };
                let name = format!("__{}{stem}ti3", if signed { "" } else { "u" });
                b.named("runtime-call", |b| self.routine(b, &name, &[x, y].map(Passed::Integer), Passed::Integer(ty)))
            }
            _ if ty.bits > 64 => return None,
            Op::Div { signed: true } => divide_by_power_of_two(b, x, power_of_two?)?,
            Op::Rem { signed } if signed || power_of_two.is_none() => {
                let quotient = b.op(Op::Div { signed }, ty, args);
                b.remainder(x, y, quotient)
            }
            Op::MulHigh { signed } => {
                let [x, y] = [x, y].map(|factor| b.extend(factor, 32, Ty::DOUBLE, signed));
                let product = b.binary(Op::Mul, x, y);
                b.halves(product).1
            }
            Op::Min { .. } | Op::Max { .. } => extreme(b, op, x, y),
            Op::CountOnes if self.is(Features::NEON) => b.named("count-bits", |b| count_ones(b, x)),
            _ => return None,
        })
    }

    pub(super) fn expand_vector(&self, b: &mut Builder, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
        Some(match op {
            Op::Select => {
                let mask = b.gather(&vec![args[0]; ty.lanes as usize], ty);
                b.select(mask, args[1], args[2])
            }
            Op::Min { .. } | Op::Max { .. } => extreme(b, op, args[0], args[1]),
            Op::Float(FloatOp::Compare(test), format) if self.computes_in(format) => {
                b.compare_in_two_steps(test, format, args)
            }
            Op::Float(FloatOp::Neg | FloatOp::Abs | FloatOp::MulAdd | FloatOp::Library(_), _) => return None,
            Op::Float(op, Half) => b.named("promote-float", |b| in_single_precision(b, op, ty, args))?,
            _ => return None,
        })
    }
}

/// In the form that compares the first operand with the second, which may be an immediate.
fn extreme(b: &mut Builder, op: Op, x: Id, y: Id) -> Id {
    let wins = match op {
        Op::Min { signed } => [Ult, Slt][usize::from(signed)],
        _ => [Ugt, Sgt][usize::from(op == Op::Max { signed: true })],
    };
    let condition = b.compare(wins, x, y);
    b.select(condition, x, y)
}

/// A shift rounds down, so a negative dividend is first raised by all but one of the divisor.
fn divide_by_power_of_two(b: &mut Builder, x: Id, divisor: u64) -> Option<Id> {
    let is_positive = divisor.ilog2() < b.ty(x).bits - 1;
    is_positive.then(|| {
        b.named("divide-by-power-of-two", |b| {
            let (raised, negative) = (b.with(Op::Add, x, divisor as i64 - 1), b.compare_with(Slt, x, 0));
            let dividend = b.select(negative, raised, x);
            b.shift_right(dividend, divisor.ilog2(), true)
        })
    })
}

/// Only the vector unit counts, and only in bytes.
fn count_ones(b: &mut Builder, x: Id) -> Id {
    let (ty, bytes) = (b.ty(x), Ty { bits: 8, lanes: 8 });
    let wide = b.extend(x, ty.bits, Ty::DOUBLE, false);
    let vector = b.gather(&[wide], Ty { bits: 64, lanes: 1 });
    let vector = b.op(Op::Cast, bytes, &[vector]);
    let counts = b.unary(Op::CountOnes, vector);
    let total = b.node(Op::Across("add"), Ty::WORD, &[counts]);
    b.extend(total, 32, ty, false)
}

/// Single precision is wide enough that rounding twice changes no sum, product, quotient or root of halves.
fn in_single_precision(b: &mut Builder, op: FloatOp, ty: Ty, args: &[Id]) -> Option<Id> {
    let widen = |&arg: &Id| {
        let halves = b.lanes(arg);
        b.convert_lanes(Half, Single, &halves)
    };
    let operands: Vec<Vec<Id>> = args.iter().map(widen).collect::<Option<_>>()?;
    let operands: Vec<&[Id]> = operands.iter().map(Vec::as_slice).collect();
    let shape = Shape { bits: 32, result_bits: 32, exact: true, vector: true };
    let singles = b.lanewise(shape, &operands, &|b, args| b.float(op, Single, args));
    let lanes = if matches!(op, FloatOp::Compare(_)) { singles } else { b.convert_lanes(Single, Half, &singles)? };
    Some(b.gather(&lanes, ty))
}
