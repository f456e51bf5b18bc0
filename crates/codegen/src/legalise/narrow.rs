//! Operations on integers that are narrower than the nodes holding them, such as `i8` in a word or `i65` in 128 bits.

use lanestep_ir::IntPredicate::{self, Ne};

use crate::graph::{Builder, Id, Op, Ty, is_signed};

impl Builder<'_> {
    /// `op` on the low `bits` of `args`, which all have the same type.
    pub fn narrow(&mut self, op: Op, bits: u32, args: &[Id]) -> Id {
        let (ty, a, b) = (self.ty(args[0]), args[0], args[args.len() - 1]);
        let spare = ty.bits - bits;
        match op {
            Op::And | Op::Or | Op::Xor => self.op(op, ty, args),
            _ if ty == Ty::BOOL => {
                let words: Vec<Id> = args.iter().map(|&arg| self.resize(arg, Ty::WORD)).collect();
                let result = self.narrow(op, 1, &words);
                self.resize(result, ty)
            }
            Op::Shl | Op::Shr { .. } => {
                let value = if let Op::Shr { signed } = op { self.extend_in_place(a, bits, signed) } else { a };
                let count = self.shift_count(b, bits);
                self.binary(op, value, count)
            }
            Op::Compare(predicate) => self.compare_narrow(predicate, bits, a, b),
            _ if spare == 0 => self.op(op, ty, args),
            Op::Div { signed } | Op::Rem { signed } | Op::Min { signed } | Op::Max { signed } => {
                self.extended(op, bits, signed, args)
            }
            Op::Abs => self.extended(op, bits, true, args),
            Op::CountOnes | Op::SubSat { signed: false } => self.extended(op, bits, false, args),
            Op::AddSat { signed } | Op::SubSat { signed } => self.named("saturate", |s| {
                let exact =
                    s.extended(if matches!(op, Op::AddSat { .. }) { Op::Add } else { Op::Sub }, bits, signed, args);
                s.clamp(exact, bits, signed)
            }),
            Op::LeadingZeros => {
                let count = self.extended(op, bits, false, args);
                self.with(Op::Add, count, -i64::from(spare))
            }
            Op::TrailingZeros => {
                let own = self.ones(ty, bits);
                let above = self.not(own);
                let stopped = self.binary(Op::Or, a, above);
                self.unary(op, stopped)
            }
            Op::ReverseBytes | Op::ReverseBits => {
                let reversed = self.unary(op, a);
                self.shift_right(reversed, spare, false)
            }
            _ => self.op(op, ty, args),
        }
    }

    fn extended(&mut self, op: Op, bits: u32, signed: bool, args: &[Id]) -> Id {
        let args: Vec<Id> = args.iter().map(|&arg| self.extend_in_place(arg, bits, signed)).collect();
        self.op(op, self.ty(args[0]), &args)
    }

    fn compare_narrow(&mut self, predicate: IntPredicate, bits: u32, a: Id, b: Id) -> Id {
        let [a, b] = [a, b].map(|value| self.extend_in_place(value, bits, is_signed(predicate)));
        self.compare(predicate, a, b)
    }

    fn shift_count(&mut self, count: Id, bits: u32) -> Id {
        let count = if self.ty(count).is_vector() { count } else { self.resize(count, Ty::WORD) };
        if bits < 8 { self.extend_in_place(count, bits, false) } else { count }
    }

    /// Limits a full-width value to what `bits` can hold.
    pub fn clamp(&mut self, value: Id, bits: u32, signed: bool) -> Id {
        let largest = self.ones(self.ty(value), bits - u32::from(signed));
        let capped = self.binary(Op::Min { signed }, value, largest);
        let smallest = self.not(largest);
        if signed { self.binary(Op::Max { signed }, capped, smallest) } else { capped }
    }

    /// `llvm.fshl` or `llvm.fshr`.
    pub fn funnel(&mut self, left: bool, bits: u32, [high, low, count]: [Id; 3]) -> Id {
        let ty = self.ty(high);
        if bits == 1 {
            return if left { high } else { low };
        } else if bits == ty.bits {
            let count = self.shift_count(count, bits);
            return if left {
                self.funnel_left(high, low, count)
            } else {
                self.op(Op::FunnelRight, ty, &[high, low, count])
            };
        }
        let width = self.int(ty, bits.into());
        let count = self.narrow(Op::Rem { signed: false }, bits, &[count, width]);
        let rest = self.binary(Op::Sub, width, count);
        let (up, down) = if left { (count, rest) } else { (rest, count) };
        let (upper, lower) =
            (self.narrow(Op::Shl, bits, &[high, up]), self.narrow(Op::Shr { signed: false }, bits, &[low, down]));
        self.binary(Op::Or, upper, lower)
    }

    /// A scalar `Add`, `Sub` or `Mul` of `bits`, and whether it overflowed.
    pub fn checked(&mut self, op: Op, signed: bool, bits: u32, a: Id, b: Id) -> (Id, Id) {
        let ty = self.ty(a);
        if op != Op::Mul && bits == ty.bits && bits > 1 {
            return self.overflowing(op, signed, a, b);
        }
        let roomy = Ty::holding(if op == Op::Mul { 2 * bits } else { bits + 1 });
        let [a, b] = [a, b].map(|value| self.extend(value, bits, roomy, signed));
        let exact = self.binary(op, a, b);
        let kept = self.extend_in_place(exact, bits, signed);
        (self.resize(exact, ty), self.compare(Ne, exact, kept))
    }
}
