//! AMDGPU's own expansions: functions built on its approximate instructions, and casts between address spaces.

use lanestep_bits::FloatFormat::{self, Double, Half, Single};
use lanestep_ir::FloatPredicate::{Oeq, Ogt, Ole, Olt};
use lanestep_ir::IntPredicate::Eq;

use super::{LOCAL, PRIVATE};
use crate::graph::{Builder, FloatOp, Id, Op, Ty};

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

pub(super) fn float(b: &mut Builder, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
    let Op::Float(op, format) = op else { return None };
    let x = args[0];
    Some(match (op, format) {
        (FloatOp::Sub, Double | Half) if format == Double || ty.is_vector() => {
            let negated = b.float(FloatOp::Neg, format, &args[1..]);
            b.float(FloatOp::Add, format, &[x, negated])
        }
        (FloatOp::Sqrt, Single | Double) => b.named("square-root", |b| square_root(b, format, x)),
        (FloatOp::Library("exp2"), Single) => {
            // The instruction flushes a denormal result.
            let tiny = b.float_with(FloatOp::Compare(Olt), Single, x, -126.0);
            let raised = adjusted(b, tiny, FloatOp::Add, Single, x, 64.0);
            let power = b.float(FloatOp::Estimate("exp"), Single, &[raised]);
            adjusted(b, tiny, FloatOp::Mul, Single, power, power_of_two(-64))
        }
        (FloatOp::Library("log2"), Single) => {
            let tiny = b.float_with(FloatOp::Compare(Olt), Single, x, power_of_two(-126));
            let raised = adjusted(b, tiny, FloatOp::Mul, Single, x, power_of_two(32));
            let logarithm = b.float(FloatOp::Estimate("log"), Single, &[raised]);
            adjusted(b, tiny, FloatOp::Add, Single, logarithm, -32.0)
        }
        _ => return None,
    })
}

/// `x op constant` where `condition` holds, and `x` elsewhere.
fn adjusted(b: &mut Builder, condition: Id, op: FloatOp, format: FloatFormat, x: Id, constant: f64) -> Id {
    let changed = b.float_with(op, format, x, constant);
    b.select(condition, changed, x)
}

/// `c - x * y`, rounded once.
fn residual(b: &mut Builder, format: FloatFormat, x: Id, y: Id, c: Id) -> Id {
    let negated = b.float(FloatOp::Neg, format, &[x]);
    b.float(FloatOp::MulAdd, format, &[negated, y, c])
}

fn square_root(b: &mut Builder, format: FloatFormat, x: Id) -> Id {
    let (smallest, scale) = if format == Single { (-96, 16) } else { (-767, 128) };
    let tiny = b.float_with(FloatOp::Compare(Olt), format, x, power_of_two(smallest));
    let scaled = adjusted(b, tiny, FloatOp::Mul, format, x, power_of_two(2 * scale));
    let root = if format == Single { pick_neighbour(b, scaled) } else { refine_root(b, scaled) };
    let root = adjusted(b, tiny, FloatOp::Mul, format, root, power_of_two(-scale));
    let [zero, infinite] = [0.0, f64::INFINITY].map(|value| b.float_with(FloatOp::Compare(Oeq), format, x, value));
    let own_root = b.binary(Op::Or, zero, infinite);
    b.select(own_root, x, root)
}

/// The estimate is within one unit in the last place, and the residuals say which way it is out.
fn pick_neighbour(b: &mut Builder, x: Id) -> Id {
    let estimate = b.float(FloatOp::Estimate("sqrt"), Single, &[x]);
    [(-1, Ole), (1, Ogt)].into_iter().fold(estimate, |root, (step, sign)| {
        let neighbour = b.with(Op::Add, estimate, step);
        let error = residual(b, Single, neighbour, estimate, x);
        let closer = b.float_with(FloatOp::Compare(sign), Single, error, 0.0);
        b.select(closer, neighbour, root)
    })
}

/// One step of Goldschmidt's iteration on the root and half its inverse, then two of Newton's.
fn refine_root(b: &mut Builder, x: Id) -> Id {
    let inverse = b.float(FloatOp::Estimate("rsq"), Double, &[x]);
    let half = b.float_constant(Ty::DOUBLE, Double, 0.5);
    let [root, slope] = [x, half].map(|factor| b.float(FloatOp::Mul, Double, &[inverse, factor]));
    let error = residual(b, Double, slope, root, half);
    let [root, slope] = [root, slope].map(|value| b.float(FloatOp::MulAdd, Double, &[value, error, value]));
    (0..2).fold(root, |root, _| {
        let error = residual(b, Double, root, root, x);
        b.float(FloatOp::MulAdd, Double, &[error, slope, root])
    })
}

/// The null pointer of LDS and of scratch is all ones.
pub(super) fn cast_pointer(b: &mut Builder, pointer: Id, from: u32, to: u32) -> Id {
    let is_segment = |space| matches!(space, LOCAL | PRIVATE);
    let (converted, nulls) = match (is_segment(from), is_segment(to)) {
        _ if from == to => return pointer,
        (true, false) => (b.node(Op::Flat(from), Ty::DOUBLE, &[pointer]), (-1, 0)),
        (false, true) if b.ty(pointer) == Ty::DOUBLE => match b.matching(pointer, Op::Flat(to)) {
            Some([offset]) => return offset,
            None => (b.resize(pointer, Ty::WORD), (0, -1)),
        },
        _ if b.ty(pointer) == Ty::DOUBLE && matches!(to, 0 | 1 | 4) => return pointer,
        _ => return b.refuse(format!("a cast from address space {from} to {to}"), Ty::WORD),
    };
    if matches!(b[b.base_and_offset(pointer).0].op, Op::Frame(_)) {
        return converted;
    }
    let (is_null, null) = (b.compare_with(Eq, pointer, nulls.0), b.int(b.ty(converted), nulls.1));
    b.select(is_null, null, converted)
}
