//! Integer division without a divide instruction. Every method here is exact for every operand.

use lanestep_bits::FloatFormat::Single;
use lanestep_ir::IntPredicate::{Ne, Slt, Uge};

use crate::graph::{Builder, FloatOp, Id, Op, Ty};

const MUL_HIGH: Op = Op::MulHigh { signed: false };

impl Builder<'_> {
    pub(super) fn divide(&mut self, op: Op, x: Id, y: Id) -> Id {
        let (ty, remainder) = (self.ty(x), matches!(op, Op::Rem { .. }));
        if matches!(op, Op::Div { signed: true } | Op::Rem { signed: true }) {
            return self.named("signed-division", |b| b.divide_signed(remainder, x, y));
        }
        if ty.bits > 32 && self[x].zeros.min(self[y].zeros) >= ty.bits / 2 {
            let (x, y) = (self.resize(x, ty.half()), self.resize(y, ty.half()));
            let narrow = self.binary(op, x, y);
            return self.extend(narrow, ty.bits / 2, ty, false);
        }
        let estimates = self.machine.has(self, Op::Float(FloatOp::Estimate("rcp"), Single), Ty::WORD, &[x]);
        let results = match self.constant(y) {
            Some(divisor) if divisor.is_power_of_two() => self.named("divide-by-power-of-two", |b| {
                let low = b.ones(ty, divisor.ilog2());
                (b.shift_right(x, divisor.ilog2(), false), b.binary(Op::And, x, low))
            }),
            Some(divisor @ 1..) if ty.bits <= 64 => self.named("divide-by-constant", |b| {
                let quotient = b.divide_by_constant(x, divisor);
                (quotient, b.remainder(x, y, quotient))
            }),
            _ if estimates && ty.bits <= 64 => self.named("divide-by-reciprocal", |b| b.divide_by_reciprocal(x, y)),
            _ => self.named("divide-by-shifting", |b| b.divide_by_shifting(x, y)),
        };
        if remainder { results.1 } else { results.0 }
    }

    fn divide_signed(&mut self, remainder: bool, x: Id, y: Id) -> Id {
        let ty = self.ty(x);
        let signs = [x, y].map(|value| self.sign_of(value));
        let magnitudes = [(x, signs[0]), (y, signs[1])].map(|(value, sign)| {
            let (short, magnitude) = (self[value].signs > ty.bits / 2, self.apply_sign(value, sign));
            if short && ty.bits > 32 { self.extend_in_place(magnitude, ty.bits / 2, false) } else { magnitude }
        });
        let op = if remainder { Op::Rem { signed: false } } else { Op::Div { signed: false } };
        // The unsigned method keeps its own name.
        let rule = std::mem::take(&mut self.origin.rule);
        let result = self.op(op, ty, &magnitudes);
        self.origin.rule = rule;
        let sign = if remainder { signs[0] } else { self.binary(Op::Xor, signs[0], signs[1]) };
        self.apply_sign(result, sign)
    }

    pub fn remainder(&mut self, x: Id, y: Id, quotient: Id) -> Id {
        let product = self.binary(Op::Mul, quotient, y);
        self.binary(Op::Sub, x, product)
    }

    /// Multiplies by the reciprocal in fixed point, rounded up. `divisor` is not a power of two.
    fn divide_by_constant(&mut self, x: Id, divisor: u64) -> Id {
        let (width, log, divisor) = (self.ty(x).bits, divisor.ilog2(), u128::from(divisor));
        let scale = 1u128 << (width + log);
        let (factor, excess) = (scale / divisor + 1, divisor - scale % divisor);
        let quotient = if excess <= 1 << (log + self[x].zeros.min(1)) {
            self.with(MUL_HIGH, x, factor as i64)
        } else {
            // The factor needs one bit more than a register has: that bit's product is `x` itself.
            let factor = ((((2 << log) - divisor) << width) / divisor + 1) as i64;
            let high = self.with(MUL_HIGH, x, factor);
            let gap = self.binary(Op::Sub, x, high);
            let half_gap = self.shift_right(gap, 1, false);
            self.binary(Op::Add, half_gap, high)
        };
        self.shift_right(quotient, log, false)
    }

    /// Refines a float estimate of `2^width / y` from below by Newton's method, which leaves the quotient at most
    /// two short.
    fn divide_by_reciprocal(&mut self, x: Id, y: Id) -> (Id, Id) {
        let (mut inverse, minus_y) = (self.estimate_inverse(y), self.negate(y));
        for _ in 0..self.ty(x).words() {
            let error = self.binary(Op::Mul, minus_y, inverse);
            let correction = self.binary(MUL_HIGH, inverse, error);
            inverse = self.binary(Op::Add, inverse, correction);
        }
        let mut quotient = self.binary(MUL_HIGH, x, inverse);
        let mut remainder = self.remainder(x, y, quotient);
        for _ in 0..2 {
            let short = self.compare(Uge, remainder, y);
            let (more, less) = (self.with(Op::Add, quotient, 1), self.binary(Op::Sub, remainder, y));
            (quotient, remainder) = (self.select(short, more, quotient), self.select(short, less, remainder));
        }
        (quotient, remainder)
    }

    fn estimate_inverse(&mut self, y: Id) -> Id {
        const TWO_32: f64 = 4_294_967_296.0;
        let from_int = |b: &mut Self, word| b.float(FloatOp::FromInt { signed: false }, Single, &[word]);
        let to_int = |b: &mut Self, float| b.float(FloatOp::ToInt { signed: false }, Single, &[float]);
        let scaled_inverse = |b: &mut Self, float, scale| {
            let inverse = b.float(FloatOp::Estimate("rcp"), Single, &[float]);
            b.float_with(FloatOp::Mul, Single, inverse, scale)
        };
        // The scales are a few units in the last place under a power of two, to cover every rounding upwards.
        if self.ty(y) == Ty::WORD {
            let float = from_int(self, y);
            let inverse = scaled_inverse(self, float, TWO_32 - 512.0);
            return to_int(self, inverse);
        }
        let (low, high) = self.halves(y);
        let [up, down] = [TWO_32, -TWO_32].map(|value| self.float_constant(Ty::WORD, Single, value));
        let terms = [from_int(self, high), up, from_int(self, low)];
        let float = self.float(FloatOp::MulAdd, Single, &terms);
        let inverse = scaled_inverse(self, float, TWO_32 * (TWO_32 - 1024.0));
        let high = self.float_with(FloatOp::Mul, Single, inverse, 1.0 / TWO_32);
        let high = self.float(FloatOp::Trunc, Single, &[high]);
        let low = self.float(FloatOp::MulAdd, Single, &[high, down, inverse]);
        let (low, high) = (to_int(self, low), to_int(self, high));
        self.pair(low, high)
    }

    /// Long division, a bit a round. The quotient's bits fill the dividend from below as its own leave at the top.
    fn divide_by_shifting(&mut self, x: Id, y: Id) -> (Id, Id) {
        let ty = self.ty(x);
        // Leading zeros need no round.
        let nonzero = self.with(Op::Or, x, 1);
        let zeros = self.unary(Op::LeadingZeros, nonzero);
        let (skipped, width) = (self.resize(zeros, Ty::WORD), self.word(ty.bits));
        let start = [self.binary(Op::Shl, x, skipped), self.int(ty, 0), self.binary(Op::Sub, width, skipped)];
        let end = self.repeat(&start, &|b, state| {
            let top = b.compare_with(Slt, state[0], 0);
            let (doubled, top) = (b.binary(Op::Add, state[1], state[1]), b.extend(top, 1, ty, false));
            let remainder = b.binary(Op::Or, doubled, top);
            let (fits, reduced) = (b.compare(Uge, remainder, y), b.binary(Op::Sub, remainder, y));
            let (shifted, bit) = (b.binary(Op::Add, state[0], state[0]), b.extend(fits, 1, ty, false));
            let next =
                vec![b.binary(Op::Or, shifted, bit), b.select(fits, reduced, remainder), b.with(Op::Add, state[2], -1)];
            let again = b.compare_with(Ne, next[2], 0);
            (next, again)
        });
        (end[0], end[1])
    }
}
