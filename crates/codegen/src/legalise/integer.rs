//! Integer operations in terms of simpler ones of the same type, scalar or vector.

use lanestep_ir::IntPredicate::{Sgt, Slt, Ugt, Ult};

use crate::graph::{Builder, Id, Op, Ty};

impl Builder<'_> {
    pub fn formula(&mut self, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
        let (a, b, width) = (args[0], args[args.len() - 1], ty.bits);
        Some(match op {
            Op::Min { signed } | Op::Max { signed } => {
                let less = self.compare(if signed { Slt } else { Ult }, a, b);
                if matches!(op, Op::Min { .. }) { self.select(less, a, b) } else { self.select(less, b, a) }
            }
            Op::Abs => {
                let sign = self.sign_of(a);
                self.apply_sign(a, sign)
            }
            Op::AddSat { signed } => self.named("saturate", |s| s.saturating(Op::Add, signed, a, b)),
            Op::SubSat { signed } => self.named("saturate", |s| s.saturating(Op::Sub, signed, a, b)),
            Op::SignExtend(bits) => {
                let top = self.with(Op::Shl, a, (width - bits).into());
                self.shift_right(top, width - bits, true)
            }
            Op::MulHigh { signed: true } => {
                let mut high = self.binary(Op::MulHigh { signed: false }, a, b);
                for (negative, other) in [(a, b), (b, a)] {
                    let sign = self.sign_of(negative);
                    let excess = self.binary(Op::And, sign, other);
                    high = self.binary(Op::Sub, high, excess);
                }
                high
            }
            Op::FunnelRight => self.funnel_right(a, args[1], b),
            Op::LeadingZeros => self.named("count-bits", |s| {
                let smeared = (0..width.ilog2()).fold(a, |value, step| {
                    let lower = s.shift_right(value, 1 << step, false);
                    s.binary(Op::Or, value, lower)
                });
                let above = s.not(smeared);
                s.unary(Op::CountOnes, above)
            }),
            Op::TrailingZeros => self.named("count-bits", |s| s.trailing_zeros(a)),
            Op::CountOnes => self.named("count-bits", |s| s.count_ones(a)),
            Op::ReverseBytes => self.named("reverse", |s| s.swap_fields(a, 3..width.ilog2())),
            Op::ReverseBits => self.named("reverse", |s| {
                let bytes = if width > 8 { s.unary(Op::ReverseBytes, a) } else { a };
                s.swap_fields(bytes, 0..3)
            }),
            Op::Select | Op::Blend if self.ty(a) == ty => {
                let opposite = self.not(a);
                let (taken, other) = (self.binary(Op::And, a, args[1]), self.binary(Op::And, opposite, b));
                self.binary(Op::Or, taken, other)
            }
            _ => return None,
        })
    }

    /// The result of a full-width `Add` or `Sub`, and whether it overflowed.
    pub fn overflowing(&mut self, op: Op, signed: bool, a: Id, b: Id) -> (Id, Id) {
        let result = self.binary(op, a, b);
        let overflowed = if signed {
            let (x, y) = if op == Op::Add { (result, b) } else { (a, b) };
            let (changed, differ) = (self.binary(Op::Xor, result, a), self.binary(Op::Xor, x, y));
            let both = self.binary(Op::And, changed, differ);
            self.compare_with(Slt, both, 0)
        } else if op == Op::Add {
            self.compare(Ult, result, a)
        } else {
            self.compare(Ugt, b, a)
        };
        (result, overflowed)
    }

    fn saturating(&mut self, op: Op, signed: bool, a: Id, b: Id) -> Id {
        let ty = self.ty(a);
        let (result, overflowed) = self.overflowing(op, signed, a, b);
        let limit = if signed {
            let (sign, largest) = (self.sign_of(a), self.ones(ty, ty.bits - 1));
            self.binary(Op::Xor, sign, largest)
        } else {
            self.int(ty, if op == Op::Add { -1 } else { 0 })
        };
        self.select(overflowed, limit, result)
    }

    /// -1, 0 or 1.
    pub fn three_way(&mut self, signed: bool, a: Id, b: Id, ty: Ty) -> Id {
        let [above, below] =
            if signed { [Sgt, Slt] } else { [Ugt, Ult] }.map(|predicate| self.compare(predicate, a, b));
        let (rest, minus_one) = (self.extend(above, 1, ty, false), self.int(ty, -1));
        self.select(below, minus_one, rest)
    }

    fn funnel_right(&mut self, high: Id, low: Id, count: Id) -> Id {
        let last = i64::from(self.ty(high).bits - 1);
        let count = self.with(Op::And, count, last);
        // Two shifts, because one of the full width is not defined.
        let (doubled, rest) = (self.with(Op::Shl, high, 1), self.with(Op::Xor, count, last));
        let (upper, lower) = (self.binary(Op::Shl, doubled, rest), self.binary(Op::Shr { signed: false }, low, count));
        self.binary(Op::Or, upper, lower)
    }

    fn trailing_zeros(&mut self, a: Id) -> Id {
        let ty = self.ty(a);
        if self.machine.has(self, Op::ReverseBits, ty, &[a]) {
            let reversed = self.unary(Op::ReverseBits, a);
            return self.unary(Op::LeadingZeros, reversed);
        }
        let (less, clear) = (self.with(Op::Add, a, -1), self.not(a));
        let below = self.binary(Op::And, less, clear);
        let (width, above) = (self.int(ty, ty.bits.into()), self.unary(Op::LeadingZeros, below));
        self.binary(Op::Sub, width, above)
    }

    /// The mask of every other field of `1 << level` bits, from the lowest.
    fn alternate_fields(level: u32) -> i64 {
        (u64::MAX / ((1 << (1 << level)) + 1)) as i64
    }

    fn count_ones(&mut self, a: Id) -> Id {
        let width = self.ty(a).bits;
        let bytes = (0..3).fold(a, |value, level| {
            let upper = self.shift_right(value, 1 << level, false);
            let [upper, lower] = [upper, value].map(|half| self.with(Op::And, half, Self::alternate_fields(level)));
            self.binary(Op::Add, upper, lower)
        });
        let sum = self.with(Op::Mul, bytes, 0x0101_0101_0101_0101);
        self.shift_right(sum, width - 8, false)
    }

    fn swap_fields(&mut self, a: Id, levels: std::ops::Range<u32>) -> Id {
        levels.fold(a, |value, level| {
            let fields = Self::alternate_fields(level);
            let (upper, lower) = (self.shift_right(value, 1 << level, false), self.with(Op::And, value, fields));
            let (upper, lower) = (self.with(Op::And, upper, fields), self.with(Op::Shl, lower, 1 << level));
            self.binary(Op::Or, upper, lower)
        })
    }
}
