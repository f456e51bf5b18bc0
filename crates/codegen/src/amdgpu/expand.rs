//! AMDGPU's own expansions: functions built on its approximate instructions, and casts between address spaces.

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2, TAU};

use lanestep_bits::FloatFormat::{self, Double, Half, Single};
use lanestep_ir::FloatPredicate::{Oeq, Ogt, Ole, Olt, Une};
use lanestep_ir::IntPredicate::Eq;

use super::{CONSTANT, FLAT, GLOBAL, LOCAL, PRIVATE};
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
        (FloatOp::Library(name), Single) => b.named("approximate-function", |b| approximate(b, name, args))?,
        _ => return None,
    })
}

fn approximate(b: &mut Builder, name: &str, args: &[Id]) -> Option<Id> {
    let (x, times) = (args[0], |b: &mut Builder, x, factor| b.float_with(FloatOp::Mul, Single, x, factor));
    Some(match name {
        "exp2" => exp2(b, x),
        "log2" => log2(b, x),
        "exp" | "exp10" => {
            let exponent = times(b, x, if name == "exp" { LOG2_E } else { LOG2_10 });
            exp2(b, exponent)
        }
        "log" | "log10" => {
            let logarithm = log2(b, x);
            times(b, logarithm, if name == "log" { LN_2 } else { LOG10_2 })
        }
        "sin" | "cos" => {
            // The instructions count in turns, and some take only a few.
            let turns = times(b, x, 1.0 / TAU);
            let whole = b.float(FloatOp::RoundEven, Single, &[turns]);
            let rest = b.float(FloatOp::Sub, Single, &[turns, whole]);
            b.float(FloatOp::Estimate(if name == "sin" { "sin" } else { "cos" }), Single, &[rest])
        }
        "pow" => power(b, x, args[1]),
        _ => return None,
    })
}

/// The instruction flushes a denormal result.
fn exp2(b: &mut Builder, x: Id) -> Id {
    let tiny = b.float_with(FloatOp::Compare(Olt), Single, x, -126.0);
    let raised = adjusted(b, tiny, FloatOp::Add, Single, x, 64.0);
    let power = b.float(FloatOp::Estimate("exp"), Single, &[raised]);
    adjusted(b, tiny, FloatOp::Mul, Single, power, power_of_two(-64))
}

/// The instruction flushes a denormal operand.
fn log2(b: &mut Builder, x: Id) -> Id {
    let tiny = b.float_with(FloatOp::Compare(Olt), Single, x, power_of_two(-126));
    let raised = adjusted(b, tiny, FloatOp::Mul, Single, x, power_of_two(32));
    let logarithm = b.float(FloatOp::Estimate("log"), Single, &[raised]);
    adjusted(b, tiny, FloatOp::Add, Single, logarithm, -32.0)
}

/// `exp2(y * log2 |x|)`, with C's rules for a base of one, an exponent of zero and a negative base.
fn power(b: &mut Builder, x: Id, y: Id) -> Id {
    let size = b.float(FloatOp::Abs, Single, &[x]);
    let logarithm = log2(b, size);
    let exponent = b.float(FloatOp::Mul, Single, &[y, logarithm]);
    let [unit, zero] =
        [(size, 1.0), (y, 0.0)].map(|(value, to)| b.float_with(FloatOp::Compare(Oeq), Single, value, to));
    let (trivial, none) = (b.binary(Op::Or, unit, zero), b.word(0));
    let exponent = b.select(trivial, none, exponent);
    let magnitude = exp2(b, exponent);

    let half = b.float_with(FloatOp::Mul, Single, y, 0.5);
    let [fractional, odd] = [y, half].map(|value| {
        let whole = b.float(FloatOp::Trunc, Single, &[value]);
        b.float_compare(Une, Single, whole, value)
    });
    let signed = b.copy_sign(Single, magnitude, x);
    let of_whole = b.select(odd, signed, magnitude);
    let [negative, finite] =
        [(Olt, 0.0), (Ogt, f64::NEG_INFINITY)].map(|(test, to)| b.float_with(FloatOp::Compare(test), Single, x, to));
    let (imaginary, nan) = (b.binary(Op::And, negative, finite), b.word(Single.default_nan() as u32));
    let of_fraction = b.select(imaginary, nan, magnitude);
    b.select(fractional, of_fraction, of_whole)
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
pub(super) fn cast_pointer(
    b: &mut Builder,
    pointer: Id,
    from: u32,
    to: u32,
    aperture: &dyn Fn(&mut Builder) -> Option<Id>,
) -> Id {
    let is_segment = |space| matches!(space, LOCAL | PRIVATE);
    let (converted, nulls) = match (is_segment(from), is_segment(to)) {
        _ if from == to => return pointer,
        (true, false) if matches!(to, FLAT | GLOBAL | CONSTANT) => {
            let halves: Vec<Id> = [pointer].into_iter().chain(aperture(b)).collect();
            (b.node(Op::Flat(from), Ty::DOUBLE, &halves), (-1, 0))
        }
        (false, true) if b[pointer].op == Op::Flat(to) => return b[pointer].args[0],
        (false, true) if b.ty(pointer) == Ty::DOUBLE => (b.resize(pointer, Ty::WORD), (0, -1)),
        _ if b.ty(pointer) == Ty::DOUBLE && matches!(to, FLAT | GLOBAL | CONSTANT) => return pointer,
        _ => return b.refuse(format!("a cast from address space {from} to {to}"), Ty::WORD),
    };
    if matches!(b[b.base_and_offset(pointer).0].op, Op::Frame(_)) {
        return converted;
    }
    let (is_null, null) = (b.compare_with(Eq, pointer, nulls.0), b.int(b.ty(converted), nulls.1));
    b.select(is_null, null, converted)
}
