//! Float operations in terms of wider ones, simpler ones, or the bits.

use lanestep_bits::FloatFormat::{self, Double, Single};
use lanestep_ir::FloatPredicate::{self, Oeq, Oge, Ogt, Olt, One, Ord, Uno};
use lanestep_ir::IntPredicate;

use crate::graph::{Builder, FloatOp, Id, Op, Ty, negated_float};

/// The scalar that holds a float.
pub(crate) fn holder(format: FloatFormat) -> Ty {
    Ty::holding(format.bits())
}

/// The C library's function for an operation on singles or doubles.
pub(crate) fn library_name(op: FloatOp, format: FloatFormat) -> Option<String> {
    let name = match op {
        FloatOp::Library(name) => name,
        FloatOp::MulAdd => "fma",
        FloatOp::Sqrt => "sqrt",
        FloatOp::Floor => "floor",
        FloatOp::Ceil => "ceil",
        FloatOp::Trunc => "trunc",
        FloatOp::RoundEven => "rint",
        FloatOp::RoundAway => "round",
        _ => return None,
    };
    Some(format!("{name}{}", if format == Single { "f" } else { "" }))
}

impl Builder<'_> {
    pub fn float_constant(&mut self, ty: Ty, format: FloatFormat, value: f64) -> Id {
        self.int(ty, format.from_f64(value) as i64)
    }

    /// A binary operation with a constant.
    pub fn float_with(&mut self, op: FloatOp, format: FloatFormat, a: Id, constant: f64) -> Id {
        let b = self.float_constant(self.ty(a), format, constant);
        self.float(op, format, &[a, b])
    }

    pub fn float_compare(&mut self, predicate: FloatPredicate, format: FloatFormat, a: Id, b: Id) -> Id {
        self.float(FloatOp::Compare(predicate), format, &[a, b])
    }

    /// `one`, `ord` and their opposites, for which there is no one condition.
    pub fn compare_in_two_steps(&mut self, predicate: FloatPredicate, format: FloatFormat, args: &[Id]) -> Id {
        let ordered = if matches!(predicate, One | Ord) { predicate } else { negated_float(predicate) };
        let steps = [Olt, if ordered == One { Ogt } else { Oge }];
        let [less, rest] = steps.map(|step| self.float_compare(step, format, args[0], args[1]));
        let either = self.binary(Op::Or, less, rest);
        if ordered == predicate { either } else { self.not(either) }
    }

    /// A float operation, only if the machine has it.
    fn native_float(&mut self, op: FloatOp, format: FloatFormat, args: &[Id]) -> Option<Id> {
        self.machine.has(self, Op::Float(op, format), self.ty(args[0]), args).then(|| self.float(op, format, args))
    }

    pub(super) fn expand_float(&mut self, op: FloatOp, format: FloatFormat, ty: Ty, args: &[Id]) -> Option<Id> {
        let x = args[0];
        Some(match op {
            FloatOp::Neg => self.with(Op::Xor, x, format.sign_bit() as i64),
            FloatOp::Abs => self.with(Op::And, x, (format.sign_bit() - 1) as i64),
            FloatOp::Convert(to) => self.named("convert-float", |b| b.convert_by_hand(format, to, x))?,
            FloatOp::ToInt { signed } => self.named("float-to-integer", |b| b.float_to_wide(format, signed, x, ty))?,
            FloatOp::FromInt { signed } => self.named("integer-to-float", |b| b.wide_to_float(format, signed, x))?,
            _ if format.bits() == 16 => self.named("promote-float", |b| b.promoted(op, format, args)),
            FloatOp::Min | FloatOp::Max => {
                let better = self.float_compare(if op == FloatOp::Min { Olt } else { Ogt }, format, args[1], x);
                let missing = self.float_compare(Uno, format, x, x);
                let take = self.binary(Op::Or, better, missing);
                self.select(take, args[1], x)
            }
            FloatOp::Floor | FloatOp::Ceil | FloatOp::Trunc | FloatOp::RoundEven | FloatOp::RoundAway => {
                self.named("round-float", |b| b.round(op, format, x))
            }
            FloatOp::Library("fmod") => self.named("float-remainder", |b| b.float_remainder(format, x, args[1])),
            FloatOp::Library(name) => self.refuse(format!("llvm.{name}.f{} on this target", format.bits()), ty),
            _ => return None,
        })
    }

    /// Single precision is wide enough that rounding twice changes no sum, product, quotient or root.
    fn promoted(&mut self, op: FloatOp, format: FloatFormat, args: &[Id]) -> Id {
        let wide = if op == FloatOp::MulAdd { Double } else { Single };
        let args: Vec<Id> = args.iter().map(|&arg| self.convert(format, wide, arg)).collect();
        let result = self.float(op, wide, &args);
        if matches!(op, FloatOp::Compare(_)) { result } else { self.convert(wide, format, result) }
    }

    pub fn copy_sign(&mut self, format: FloatFormat, magnitude: Id, sign: Id) -> Id {
        if let Some(result) = self.native_float(FloatOp::CopySign, format, &[magnitude, sign]) {
            return result;
        }
        let bit = format.sign_bit() as i64;
        let (magnitude, sign) = (self.with(Op::And, magnitude, bit.wrapping_sub(1)), self.with(Op::And, sign, bit));
        self.binary(Op::Or, magnitude, sign)
    }

    fn round(&mut self, op: FloatOp, format: FloatFormat, x: Id) -> Id {
        let size = self.float(FloatOp::Abs, format, &[x]);
        let step_if = |b: &mut Self, condition, whole, step| {
            let stepped = b.float_with(FloatOp::Add, format, whole, step);
            b.select(condition, stepped, whole)
        };
        let rounded = match op {
            FloatOp::RoundEven => {
                // From here up floats are whole numbers, so adding it rounds.
                let whole = (1u64 << format.fraction_bits()) as f64;
                let raised = self.float_with(FloatOp::Add, format, size, whole);
                let rounded = self.float_with(FloatOp::Add, format, raised, -whole);
                let large = self.float_with(FloatOp::Compare(Oge), format, size, whole);
                self.select(large, size, rounded)
            }
            FloatOp::Floor | FloatOp::Ceil => {
                let nearest = self.float(FloatOp::RoundEven, format, &[x]);
                let (beyond, step) = if op == FloatOp::Floor { (Ogt, -1.0) } else { (Olt, 1.0) };
                let overshot = self.float_compare(beyond, format, nearest, x);
                step_if(self, overshot, nearest, step)
            }
            FloatOp::Trunc => self.float(FloatOp::Floor, format, &[size]),
            _ => {
                let whole = self.float(FloatOp::Trunc, format, &[size]);
                let fraction = self.float(FloatOp::Sub, format, &[size, whole]);
                let up = self.float_with(FloatOp::Compare(Oge), format, fraction, 0.5);
                step_if(self, up, whole, 1.0)
            }
        };
        self.copy_sign(format, rounded, x)
    }

    /// Long division: doubles the divisor up to the dividend, then halves it again, subtracting where it fits. Every
    /// step is exact.
    fn float_remainder(&mut self, format: FloatFormat, x: Id, y: Id) -> Id {
        let (ty, [dividend, divisor]) = (self.ty(x), [x, y].map(|value| self.float(FloatOp::Abs, format, &[value])));
        let finite = self.float_with(FloatOp::Compare(Olt), format, dividend, f64::INFINITY);
        let nonzero = self.float_with(FloatOp::Compare(Ogt), format, divisor, 0.0);
        let (defined, nan) = (self.binary(Op::And, finite, nonzero), self.int(ty, format.default_nan() as i64));
        let remainder = self.when(defined, &[nan], &|b| {
            let above = b.repeat(&[divisor, divisor], &|b, state| {
                let doubled = b.float(FloatOp::Add, format, &[state[1], state[1]]);
                (vec![state[1], doubled], b.float_compare(Oge, format, dividend, doubled))
            });
            let end = b.repeat(&[dividend, above[0]], &|b, state| {
                let (fits, less) =
                    (b.float_compare(Oge, format, state[0], state[1]), b.float(FloatOp::Sub, format, state));
                let next = vec![b.select(fits, less, state[0]), b.float_with(FloatOp::Mul, format, state[1], 0.5)];
                (next, b.float_compare(Ogt, format, state[1], divisor))
            });
            vec![end[0]]
        });
        self.copy_sign(format, remainder[0], x)
    }

    /// `llvm.minimum` and `llvm.maximum`, or without `nan_wins` their `num` forms: -0 is below +0.
    pub fn ordered_extreme(&mut self, op: FloatOp, format: FloatFormat, nan_wins: bool, a: Id, b: Id) -> Id {
        let native = if op == FloatOp::Min { FloatOp::Minimum } else { FloatOp::Maximum };
        if nan_wins && let Some(result) = self.native_float(native, format, &[a, b]) {
            return result;
        }
        let better = self.float_compare(if op == FloatOp::Min { Olt } else { Ogt }, format, b, a);
        let picked = self.select(better, b, a);
        let (tied, merged) = (
            self.float_compare(Oeq, format, a, b),
            self.binary(if op == FloatOp::Min { Op::Or } else { Op::And }, a, b),
        );
        let picked = self.select(tied, merged, picked);
        let (nan, other) = if nan_wins {
            (self.float_compare(Uno, format, a, b), self.int(self.ty(a), format.default_nan() as i64))
        } else {
            (self.float_compare(Uno, format, a, a), b)
        };
        self.select(nan, other, picked)
    }

    /// `llvm.is.fpclass` of a scalar. Each class is a range of magnitudes, with either sign or one.
    pub fn is_class(&mut self, format: FloatFormat, x: Id, classes: u64) -> Id {
        let (infinity, normal, sign) = (format.infinity(false), format.min_normal(), format.sign_bit());
        let quiet = infinity | format.quiet_bit();
        let bits = self.extend_in_place(x, format.bits(), false);
        let magnitude = self.with(Op::And, bits, (sign - 1) as i64);
        let mut ranges = vec![(classes & 1, magnitude, infinity + 1, quiet), (classes & 2, magnitude, quiet, sign)];
        for (rank, (start, end)) in
            [(0, 1), (1, normal), (normal, infinity), (infinity, infinity + 1)].into_iter().enumerate()
        {
            let (positive, negative) = (classes >> (6 + rank) & 1, classes >> (5 - rank) & 1);
            ranges.push((positive & negative, magnitude, start, end));
            ranges.push((positive & !negative, bits, start, end));
            ranges.push((negative & !positive, bits, sign + start, sign + end));
        }
        let none = self.int(Ty::BOOL, 0);
        ranges.into_iter().filter(|range| range.0 != 0).fold(none, |found, (_, value, start, end)| {
            let past_start = self.with(Op::Add, value, start.wrapping_neg() as i64);
            let inside = self.compare_with(IntPredicate::Ult, past_start, (end - start) as i64);
            self.binary(Op::Or, found, inside)
        })
    }

    /// `llvm.powi` of a scalar, by repeated squaring.
    pub fn integer_power(&mut self, format: FloatFormat, base: Id, exponent: Id) -> Id {
        if format.bits() == 16 {
            let base = self.convert(format, Single, base);
            let power = self.integer_power(Single, base, exponent);
            return self.convert(Single, format, power);
        }
        let one = self.float_constant(self.ty(base), format, 1.0);
        let step = |b: &mut Self, state: &[Id]| {
            let (odd, rest) = (b.resize(state[2], Ty::BOOL), b.shift_right(state[2], 1, false));
            let product = if state[0] == one { state[1] } else { b.float(FloatOp::Mul, format, &state[..2]) };
            let next =
                vec![b.select(odd, product, state[0]), b.float(FloatOp::Mul, format, &[state[1], state[1]]), rest];
            (next, b.compare_with(IntPredicate::Ne, rest, 0))
        };
        let sign = self.sign_of(exponent);
        let mut state = vec![one, base, self.apply_sign(exponent, sign)];
        while self.constant(state[2]).is_some_and(|rest| rest != 0) {
            state = step(self, &state).0;
        }
        let power = if self.constant(state[2]).is_some() { state[0] } else { self.repeat(&state, &step)[0] };
        let (negative, inverse) =
            (self.compare_with(IntPredicate::Slt, exponent, 0), self.float(FloatOp::Div, format, &[one, power]));
        self.select(negative, inverse, power)
    }
}
