//! Integers wider than the machine's, as two halves.

use lanestep_ir::IntPredicate::{self, Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};

use crate::graph::{Builder, Id, Op, Ty};

type Halves = (Id, Id);

impl Builder<'_> {
    pub(super) fn split(&mut self, op: Op, args: &[Id]) -> Option<Id> {
        let last = args[args.len() - 1];
        if let Op::Compare(predicate) = op {
            return Some(self.compare_halves(predicate, args[0], last));
        }
        let a = self.halves(args[usize::from(op == Op::Select)]);
        let half = self.ty(a.0);
        let (low, high) = match op {
            Op::And | Op::Or | Op::Xor => {
                let b = self.halves(last);
                (self.binary(op, a.0, b.0), self.binary(op, a.1, b.1))
            }
            Op::Select => {
                let b = self.halves(last);
                (self.select(args[0], a.0, b.0), self.select(args[0], a.1, b.1))
            }
            Op::Add | Op::Sub => {
                let b = self.halves(last);
                let (low, carry) = self.overflowing(op, false, a.0, b.0);
                let (high, carry) = (self.binary(op, a.1, b.1), self.extend(carry, 1, half, false));
                (low, self.binary(op, high, carry))
            }
            Op::Mul => self.named("wide-multiply", |s| s.multiply(args[0], last)),
            Op::MulHigh { signed: false } => return Some(self.named("wide-multiply", |s| s.multiply_high(a, last))),
            Op::Shl | Op::Shr { .. } => self.named("wide-shift", |s| s.shift_halves(op, a, last)),
            Op::SignExtend(bits) if bits > half.bits => (a.0, self.extend_in_place(a.1, bits - half.bits, true)),
            Op::SignExtend(bits) => {
                let low = self.extend_in_place(a.0, bits, true);
                (low, self.sign_of(low))
            }
            Op::LeadingZeros => (self.count_across(op, a.1, a.0), self.int(half, 0)),
            Op::TrailingZeros => (self.count_across(op, a.0, a.1), self.int(half, 0)),
            Op::CountOnes => {
                let (low, high) = (self.unary(op, a.0), self.unary(op, a.1));
                (self.binary(Op::Add, low, high), self.int(half, 0))
            }
            Op::ReverseBytes | Op::ReverseBits => (self.unary(op, a.1), self.unary(op, a.0)),
            _ => return None,
        };
        Some(self.pair(low, high))
    }

    fn compare_halves(&mut self, predicate: IntPredicate, a: Id, b: Id) -> Id {
        let (a, b) = (self.halves(a), self.halves(b));
        let unsigned = match predicate {
            Eq | Ne => {
                let (low, high) = (self.binary(Op::Xor, a.0, b.0), self.binary(Op::Xor, a.1, b.1));
                let different = self.binary(Op::Or, low, high);
                return self.compare_with(predicate, different, 0);
            }
            Ugt | Sgt => Ugt,
            Uge | Sge => Uge,
            Ult | Slt => Ult,
            Ule | Sle => Ule,
        };
        let (low, high) = (self.compare(unsigned, a.0, b.0), self.compare(predicate, a.1, b.1));
        if matches!(predicate, Slt | Sge) && self.constant(b.0) == Some(0) {
            return high;
        }
        let tied = self.compare(Eq, a.1, b.1);
        self.select(tied, low, high)
    }

    fn product(&mut self, a: Id, b: Id, signed: bool) -> Halves {
        (self.binary(Op::Mul, a, b), self.binary(Op::MulHigh { signed }, a, b))
    }

    fn multiply(&mut self, a: Id, b: Id) -> Halves {
        let half = self.ty(a).bits / 2;
        let extended = self[a].signs > half && self[b].signs > half;
        let (a, b) = (self.halves(a), self.halves(b));
        let (low, mut high) = self.product(a.0, b.0, extended);
        for (x, y) in [(a.0, b.1), (a.1, b.0)].into_iter().filter(|_| !extended) {
            let cross = self.binary(Op::Mul, x, y);
            high = self.binary(Op::Add, high, cross);
        }
        (low, high)
    }

    fn multiply_high(&mut self, a: Halves, b: Id) -> Id {
        let (ty, b) = (self.ty(b), self.halves(b));
        let accumulate = |s: &mut Self, x: Id, y: Id, addends: &[Id]| {
            let (low, high) = s.product(x, y, false);
            let product = s.pair(low, high);
            addends.iter().fold(product, |sum, &addend| {
                let addend = s.extend(addend, ty.bits / 2, ty, false);
                s.binary(Op::Add, sum, addend)
            })
        };
        let lowest = self.binary(Op::MulHigh { signed: false }, a.0, b.0);
        let first = accumulate(self, a.1, b.0, &[lowest]);
        let first = self.halves(first);
        let second = accumulate(self, a.0, b.1, &[first.0]);
        let second = self.halves(second);
        accumulate(self, a.1, b.1, &[first.1, second.1])
    }

    fn shift_halves(&mut self, op: Op, (low, high): Halves, count: Id) -> Halves {
        let half = self.ty(low);
        let within = self.with(Op::And, count, (half.bits - 1).into());
        let beyond = self.with(Op::And, count, half.bits.into());
        let beyond = self.compare_with(Ne, beyond, 0);
        if op == Op::Shl {
            let (moved, crossing) = (self.binary(op, low, within), self.funnel_left(high, low, within));
            let zero = self.int(half, 0);
            (self.select(beyond, zero, moved), self.select(beyond, moved, crossing))
        } else {
            let (moved, crossing) =
                (self.binary(op, high, within), self.op(Op::FunnelRight, half, &[high, low, within]));
            let fill = if op == (Op::Shr { signed: true }) { self.sign_of(high) } else { self.int(half, 0) };
            (self.select(beyond, moved, crossing), self.select(beyond, fill, moved))
        }
    }

    /// The high half of `high` above `low`, shifted left by `count` modulo the width.
    pub fn funnel_left(&mut self, high: Id, low: Id, count: Id) -> Id {
        let ty = self.ty(high);
        let args = match self.constant(count).map(|count| count % u64::from(ty.bits)) {
            Some(0) => return high,
            Some(_) => [high, low, self.negate(count)],
            None if high == low => [high, low, self.negate(count)],
            None => {
                let one = self.int(self.ty(count), 1);
                [self.shift_right(high, 1, false), self.op(Op::FunnelRight, ty, &[high, low, one]), self.not(count)]
            }
        };
        self.op(Op::FunnelRight, ty, &args)
    }

    /// Counts zeros in `first`, and on into `second` if that is all it has.
    fn count_across(&mut self, op: Op, first: Id, second: Id) -> Id {
        let Ty { bits, .. } = self.ty(first);
        let (near, far) = (self.unary(op, first), self.unary(op, second));
        let (empty, far) = (self.compare_with(Eq, first, 0), self.with(Op::Add, far, bits.into()));
        self.select(empty, far, near)
    }
}
