//! Constant folding and the identities that make general expansions cheap in their common cases.

use lanestep_bits::FloatFormat;
use lanestep_bits::lane::{mask, sign_extend, widen};
use lanestep_ir::{FloatPredicate, IntPredicate};

use super::{Builder, FloatOp, Id, Op, Ty, is_signed, negated, negated_float, swapped};

impl Builder<'_> {
    pub(super) fn fold(&mut self, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
        match op {
            Op::Pair | Op::Low | Op::High => self.fold_halves(op, ty, args),
            Op::Build => self.fold_build(ty, args),
            Op::Lane(index) | Op::MaskLane(index) => self.fold_lane(ty, args[0], index as usize),
            Op::Cast => self.fold_cast(ty, args[0]),
            Op::Select | Op::Blend => self.fold_select(ty, args[0], args[1], args[2]),
            Op::Float(FloatOp::Compare(FloatPredicate::False), _) => Some(self.int(ty, 0)),
            Op::Float(FloatOp::Compare(FloatPredicate::True), _) => Some(self.int(ty, -1)),
            Op::Float(outer @ (FloatOp::Neg | FloatOp::Abs), format) => self.fold_sign(outer, format, args[0]),
            Op::FunnelRight => self.fold_funnel(ty, args),
            Op::Float(..) | Op::SumLanes => None,
            Op::SignExtend(bits) if self[args[0]].signs > ty.bits - bits => Some(args[0]),
            _ if self.ty(args[0]).bits > 64 => None,
            _ => self.evaluate(op, ty, args).or_else(|| self.simplify(op, ty, args)),
        }
    }

    /// As an operand, an undefined value may as well be zero.
    fn value(&self, id: Id) -> Option<u64> {
        if self[id].op == Op::Undef { Some(0) } else { self.constant(id) }
    }

    fn fold_halves(&mut self, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
        match (op, self[args[0]].op, self[args[args.len() - 1]].op) {
            (_, Op::Undef, Op::Undef) if ty.bits <= 64 => Some(self.undef(ty)),
            (Op::Low | Op::High, Op::Pair, _) => Some(self[args[0]].args[usize::from(op == Op::High)]),
            (Op::Low, Op::Const(value), _) => Some(self.word(value as u32)),
            (Op::High, Op::Const(value), _) => Some(self.word((value >> 32) as u32)),
            (Op::High, ..) if self[args[0]].zeros >= ty.bits => Some(self.int(ty, 0)),
            (Op::Pair, Op::Low, Op::High) if self[args[0]].args == self[args[1]].args => Some(self[args[0]].args[0]),
            (Op::Pair, Op::Low, Op::Const(0)) if self[self[args[0]].args[0]].zeros >= ty.bits / 2 => {
                Some(self[args[0]].args[0])
            }
            (Op::Pair, ..) if ty == Ty::DOUBLE => {
                Some(self.int(ty, (self.value(args[0])? | self.value(args[1])? << 32) as i64))
            }
            _ => None,
        }
    }

    /// A vector put together from its own lanes is itself.
    fn fold_build(&mut self, ty: Ty, lanes: &[Id]) -> Option<Id> {
        if !ty.is_vector() {
            return Some(lanes[0]);
        }
        let mut source = None;
        for (index, &lane) in (0..).zip(lanes).filter(|&(_, &lane)| self[lane].op != Op::Undef) {
            let (vector, at) = self.lane_source(lane, ty.bits)?;
            if at != index || self.ty(vector) != ty || source.replace(vector).is_some_and(|other| other != vector) {
                return None;
            }
        }
        Some(source.unwrap_or_else(|| self.undef(ty)))
    }

    fn fold_lane(&mut self, ty: Ty, vector: Id, index: usize) -> Option<Id> {
        match self[vector].op {
            Op::Undef => Some(self.undef(ty)),
            Op::Build => Some(self.resize(self[vector].args[index], ty)),
            Op::Cast if self.ty(self[vector].args[0]) == Ty::WORD && ty == Ty::WORD => {
                Some(self.shift_right(self[vector].args[0], index as u32 * self.ty(vector).bits, false))
            }
            _ => None,
        }
    }

    fn fold_cast(&mut self, to: Ty, value: Id) -> Option<Id> {
        let (from, args) = (self.ty(value), self[value].args.clone());
        let splits_doubles = self.machine.register_ty() == Ty::WORD;
        let lanes: Vec<Id> = match self[value].op {
            _ if from == to => return Some(value),
            Op::Undef => return Some(self.undef(to)),
            Op::Cast => return Some(self.op(Op::Cast, to, &args)),
            Op::Build if splits_doubles && (from.bits, to.bits) == (32, 64) => {
                args.chunks(2).map(|two| self.pair(two[0], two[1])).collect()
            }
            Op::Build if splits_doubles && (from.bits, to.bits) == (64, 32) => {
                args.iter().flat_map(|&lane| <[Id; 2]>::from(self.halves(lane))).collect()
            }
            _ => {
                let whole = self.constant_words(value)?.iter().rfold(0, |high, &word| high << 32 | u128::from(word));
                let lane = |index: u32| (whole >> (index * to.bits)) as u64 & mask(to.bits);
                (0..to.lanes.max(1)).map(|index| self.int(Ty::holding(to.bits), lane(index) as i64)).collect()
            }
        };
        Some(self.op(Op::Build, to, &lanes))
    }

    fn fold_select(&mut self, ty: Ty, condition: Id, a: Id, b: Id) -> Option<Id> {
        if let Some(known) = self.value(condition) {
            return Some(if known == 0 { b } else { a });
        } else if a == b || self[b].op == Op::Undef {
            return Some(a);
        } else if let Some(opposite) = self.inverted(condition) {
            return Some(self.select(opposite, b, a));
        } else if self.ty(condition) != ty {
            return None;
        }
        let ones = mask(ty.bits);
        match (self.value(a), self.value(b)) {
            (_, Some(0)) => Some(self.binary(Op::And, condition, a)),
            (Some(value), _) if value == ones => Some(self.binary(Op::Or, condition, b)),
            _ => None,
        }
    }

    fn fold_sign(&mut self, outer: FloatOp, format: FloatFormat, value: Id) -> Option<Id> {
        let inner = |op| self.matching(value, Op::Float(op, format));
        match (outer, inner(FloatOp::Neg), inner(FloatOp::Abs)) {
            (FloatOp::Neg, Some([twice]), _) => Some(twice),
            (FloatOp::Abs, Some(signed), _) | (FloatOp::Abs, _, Some(signed)) => {
                Some(self.float(outer, format, &signed))
            }
            _ => None,
        }
    }

    fn fold_funnel(&mut self, ty: Ty, args: &[Id]) -> Option<Id> {
        let (count, width) = (self.value(args[2])?, u64::from(ty.bits));
        if count % width == 0 {
            return Some(args[1]);
        }
        let reduced = (count > width).then(|| self.int(self.ty(args[2]), (count % width) as i64))?;
        Some(self.op(Op::FunnelRight, ty, &[args[0], args[1], reduced]))
    }

    fn evaluate(&mut self, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
        let bits = self.ty(args[0]).bits;
        let (a, b) = (self.value(args[0])?, self.value(args[args.len() - 1])?);
        let wide = |signed| (widen(a, bits, signed), widen(b, bits, signed));
        let value = match op {
            Op::Add => a.wrapping_add(b),
            Op::Sub => a.wrapping_sub(b),
            Op::Mul => a.wrapping_mul(b),
            Op::MulHigh { signed } => (wide(signed).0.wrapping_mul(wide(signed).1) >> bits) as u64,
            Op::Div { signed } => wide(signed).0.checked_div(wide(signed).1).unwrap_or(0) as u64,
            Op::Rem { signed } => wide(signed).0.checked_rem(wide(signed).1).unwrap_or(0) as u64,
            Op::And => a & b,
            Op::Or => a | b,
            Op::Xor => a ^ b,
            Op::Shl => a << (b % u64::from(bits)),
            Op::Shr { signed } => (wide(signed).0 >> (b % u64::from(bits))) as u64,
            Op::SignExtend(from) => sign_extend(a, from) as u64,
            Op::Min { signed } => wide(signed).0.min(wide(signed).1) as u64,
            Op::Max { signed } => wide(signed).0.max(wide(signed).1) as u64,
            Op::Compare(predicate) => {
                let (a, b) = wide(is_signed(predicate));
                let holds = [a == b, a != b, a > b, a >= b, a < b, a <= b, a > b, a >= b, a < b, a <= b];
                u64::from(holds[predicate as usize]).wrapping_neg()
            }
            _ => return None,
        };
        Some(self.int(ty, value as i64))
    }

    fn simplify(&mut self, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
        let &[a, b] = args else { return None };
        match (op, self.value(a), self.value(b)) {
            (Op::Compare(predicate), Some(_), None) => Some(self.compare(swapped(predicate), b, a)),
            (Op::Compare(predicate), _, Some(constant)) => self.simplify_comparison(predicate, ty, a, constant),
            (_, Some(_), None) if op.is_commutative() => Some(self.binary(op, b, a)),
            (Op::Shl | Op::Shr { .. }, Some(0), _) => Some(self.int(ty, 0)),
            (Op::Shr { signed: true }, ..) if self[a].signs == ty.bits => Some(a),
            (Op::Shr { signed: true }, ..) if self[a].zeros > 0 => Some(self.binary(Op::Shr { signed: false }, a, b)),
            (_, _, Some(constant)) => self.simplify_with_constant(op, ty, a, constant),
            (Op::And | Op::Or, ..) if a == b => Some(a),
            (Op::Sub | Op::Xor, ..) if a == b => Some(self.int(ty, 0)),
            // Constants move outwards, where an address can absorb them.
            (Op::Add, ..) if !ty.is_vector() => {
                let (base, offset) = self.with_constant(a, Op::Add)?;
                let sum = self.binary(Op::Add, base, b);
                Some(self.with(Op::Add, sum, offset as i64))
            }
            _ => None,
        }
    }

    fn simplify_with_constant(&mut self, op: Op, ty: Ty, a: Id, constant: u64) -> Option<Id> {
        let (ones, width) = (mask(ty.bits), u64::from(ty.bits));
        let possible = ones.unbounded_shr(self[a].zeros);
        let inner = self.with_constant(a, op);
        Some(match (op, constant) {
            (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::Shr { .. }, 0) => a,
            (Op::Mul | Op::MulHigh { .. }, 0) => self.int(ty, 0),
            (Op::Mul, _) if constant.is_power_of_two() => self.with(Op::Shl, a, constant.ilog2().into()),
            (Op::Sub, _) if !ty.is_vector() => self.with(Op::Add, a, constant.wrapping_neg() as i64),
            (Op::And, _) if constant & possible == 0 => self.int(ty, 0),
            (Op::And, _) if constant & possible == possible => a,
            (Op::Or, _) if constant == ones => self.int(ty, -1),
            (Op::Shl | Op::Shr { .. }, _) if constant >= width => self.with(op, a, (constant % width) as i64),
            (Op::Shr { signed: false }, _) if possible >> constant == 0 => self.int(ty, 0),
            (Op::Shl | Op::Shr { .. }, _) => {
                let (value, count) = inner.filter(|(_, count)| count + constant < width)?;
                self.with(op, value, (count + constant) as i64)
            }
            (Op::Xor, 1) if ty == Ty::BOOL && inner.is_none() => {
                let opposite = match self[a].op {
                    Op::Compare(predicate) => Op::Compare(negated(predicate)),
                    Op::Float(FloatOp::Compare(predicate), format) => {
                        Op::Float(FloatOp::Compare(negated_float(predicate)), format)
                    }
                    _ => return None,
                };
                self.op(opposite, ty, &self[a].args.clone())
            }
            (Op::Add | Op::And | Op::Or | Op::Xor, _) => {
                let (value, other) = inner?;
                let other = self.int(ty, other as i64);
                let merged = self.with(op, other, constant as i64);
                self.binary(op, value, merged)
            }
            _ => return None,
        })
    }

    fn simplify_comparison(&mut self, predicate: IntPredicate, ty: Ty, a: Id, constant: u64) -> Option<Id> {
        match (predicate, constant) {
            (IntPredicate::Ult, 0) => return Some(self.int(ty, 0)),
            (IntPredicate::Uge, 0) => return Some(self.int(ty, -1)),
            _ => {}
        }
        let [condition, if_true, if_false] = self.matching(a, Op::Select).filter(|_| ty == Ty::BOOL)?;
        self.constant(if_true).and(self.constant(if_false))?;
        let [if_true, if_false] = [if_true, if_false].map(|arm| self.compare_with(predicate, arm, constant as i64));
        Some(self.select(condition, if_true, if_false))
    }
}

impl super::Graph {
    /// The vector and the lane of it that `id` holds, as far as its low `bits` or the lane's own bits go.
    pub fn lane_source(&self, id: Id, bits: u32) -> Option<(Id, u32)> {
        let node = &self[id];
        match node.op {
            Op::Lane(index) => Some((node.args[0], index)),
            Op::Low if bits <= 32 => self.lane_source(node.args[0], bits),
            Op::Pair if self[node.args[1]].op == Op::Undef => self.lane_source(node.args[0], 32),
            _ => None,
        }
    }
}
