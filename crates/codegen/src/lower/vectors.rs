//! Moving lanes and fields about, and reductions.

use std::ops::Range;

use lanestep_ir::{Flags, IntPredicate, Operand, Type};

use super::arithmetic::format_of;
use super::{Lowerer, Lowering};
use crate::graph::{Builder, FloatOp, Id, Op, Ty};
use crate::legalise::Shape;

impl Lowerer<'_> {
    /// Which leaves of an aggregate are the member at `indices`.
    pub(super) fn field(&self, mut ty: &Type, indices: &[u32]) -> Lowering<Range<usize>> {
        let count = |ty: &Type| self.value_type(ty).map(|ty| ty.leaves().len());
        let mut start = 0;
        for &index in indices {
            for earlier in (0..index).map_while(|earlier| ty.member(earlier.into())) {
                start += count(earlier)?;
            }
            ty = ty.member(index.into()).ok_or("an index outside its aggregate")?;
        }
        Ok(start..start + count(ty)?)
    }

    fn lane_index(&mut self, index: &Operand) -> Lowering<Id> {
        let value = self.scalar(index)?;
        Ok(self.b.extend(value, self.bits(&index.ty), Ty::WORD, false))
    }

    pub(super) fn extract_element(&mut self, vector: &Operand, index: &Operand) -> Lowering {
        let (bits, lanes, index) = (self.bits(&vector.ty), self.operand(vector)?, self.lane_index(index)?);
        if let Some(index) = self.b.constant(index) {
            return Ok(vec![lanes[index as usize % lanes.len()]]);
        }
        let pick = |b: &mut Builder, values: &[Id], index: Id| {
            (1..).zip(&values[1..]).fold(values[0], |other, (at, &value)| {
                let here = b.compare_with(IntPredicate::Eq, index, at);
                b.select(here, value, other)
            })
        };
        Ok(vec![self.b.named("variable-lane", |b| {
            if !matches!(bits, 8 | 16) {
                return pick(b, &lanes, index);
            }
            let (words, slot) = (b.pack(&lanes, bits), b.shift_right(index, (32 / bits).ilog2(), false));
            let (word, first_bit) = (pick(b, &words, slot), b.with(Op::Mul, index, bits.into()));
            let shift = b.with(Op::And, first_bit, 31);
            b.binary(Op::Shr { signed: false }, word, shift)
        })])
    }

    pub(super) fn insert_element(&mut self, vector: &Operand, element: &Operand, index: &Operand) -> Lowering {
        let (lanes, element, index) = (self.operand(vector)?, self.scalar(element)?, self.lane_index(index)?);
        let place = |b: &mut Builder, (at, lane)| {
            let here = b.compare_with(IntPredicate::Eq, index, at);
            b.select(here, element, lane)
        };
        Ok(self.b.named("variable-lane", |b| (0..).zip(lanes).map(|lane| place(b, lane)).collect()))
    }

    pub(super) fn shuffle(&mut self, lhs: &Operand, rhs: &Operand, mask: &[Option<u32>]) -> Lowering {
        let lanes = [self.operand(lhs)?, self.operand(rhs)?].concat();
        let undefined = self.b.undef(self.b.ty(lanes[0]));
        let pick =
            |index: &Option<u32>| index.and_then(|index| lanes.get(index as usize).copied()).unwrap_or(undefined);
        let shuffled: Vec<Id> = mask.iter().map(pick).collect();
        // If a later operation wants these lanes in a register it finds this node, which has the shuffle's own line.
        let bits = self.bits(&lhs.ty);
        if let Some(ty) = self.b.machine.container(mask.len() as u32, bits, false).filter(|_| bits > 1) {
            shuffled.chunks(ty.lanes as usize).for_each(|part| _ = self.b.gather(part, ty));
        }
        Ok(shuffled)
    }

    /// The intrinsics that only number or move lanes.
    pub(super) fn rearranged(&mut self, name: &str, args: &[&Operand], ty: &Type) -> Lowering<Option<Vec<Id>>> {
        if name == "stepvector" && ty.has_int_lanes() {
            let holder = Ty::holding(self.bits(ty));
            return Ok(Some((0..ty.lanes()).map(|rank| self.b.int(holder, rank.into())).collect()));
        }
        let (Some(name), Some(first)) = (name.strip_prefix("vector."), args.first()) else { return Ok(None) };
        let mut lanes = Vec::new();
        for vector in args.iter().filter(|arg| arg.ty.is_vector()) {
            lanes.extend(self.operand(vector)?);
        }
        let (own, all, length) = (first.ty.lanes() as usize, lanes.len(), ty.lanes() as usize);
        let (index, stem) = (args[args.len() - 1].as_i64(), name.trim_end_matches(|c: char| c.is_ascii_digit()));
        let ways = name[stem.len()..].parse::<usize>().ok().filter(|ways| (2..=all).contains(ways));
        let places: Vec<usize> = match (stem, index, ways) {
            ("reverse", ..) => (0..all).rev().collect(),
            ("splice", Some(start), _) => (start.rem_euclid(own as i64) as usize..).take(own).collect(),
            ("extract", Some(start @ 0..), _) => (start as usize..all).take(length).collect(),
            ("insert", Some(start @ 0..), _) => {
                let inserted = |at: usize| at.checked_sub(start as usize).map(|at| own + at).filter(|&at| at < all);
                (0..own).map(|at| inserted(at).unwrap_or(at)).collect()
            }
            ("interleave", _, Some(ways)) => (0..all).map(|at| at % ways * own + at / ways).collect(),
            ("deinterleave", _, Some(ways)) => (0..ways).flat_map(|way| (way..all).step_by(ways)).collect(),
            _ => return Ok(None),
        };
        Ok(places.into_iter().map(|at| lanes.get(at).copied()).collect())
    }

    /// `llvm.vector.reduce.KIND`.
    pub(super) fn reduction(&mut self, kind: &str, args: &[&Operand], flags: Flags) -> Lowering {
        let vector = args[args.len() - 1];
        let (shape, lanes) = (self.shape(&vector.ty), self.operand(vector)?);
        let shape = Shape { exact: true, ..shape };
        if let Some(op) = super::intrinsics::integer_op(kind) {
            return Ok(vec![self.b.named("reduction-tree", |b| reduce_integers(b, op, shape, &lanes))]);
        }
        let format = format_of(&vector.ty)?;
        let op = match kind {
            "fadd" => FloatOp::Add,
            "fmul" => FloatOp::Mul,
            "fmin" | "fminimum" => FloatOp::Min,
            "fmax" | "fmaximum" => FloatOp::Max,
            _ => return Err(format!("llvm.vector.reduce.{kind}")),
        };
        let step = |b: &mut Builder, pair: &[Id]| {
            if kind.ends_with("imum") {
                b.ordered_extreme(op, format, true, pair[0], pair[1])
            } else {
                b.float(op, format, pair)
            }
        };
        let start = if args.len() == 2 { Some(self.scalar(args[0])?) } else { None };
        let in_order = start.is_some() && !flags.contains(Flags::REASSOC);
        let neutral = format.from_f64(if op == FloatOp::Mul { 1.0 } else { -0.0 });
        let start = start.filter(|&start| self.b.constant(start) != Some(neutral));
        let whole = match (kind, op) {
            ("fminimum", _) => FloatOp::Minimum,
            ("fmaximum", _) => FloatOp::Maximum,
            _ => op,
        };
        let tree = |b: &mut Builder| {
            let natively = fold_in_register(b, Op::Float(whole, format), shape.bits, &lanes);
            natively.unwrap_or_else(|| b.reduce(shape, &lanes, &step))
        };
        let terms = if in_order { lanes.clone() } else { vec![self.b.named("reduction-tree", tree)] };
        Ok(start.into_iter().chain(terms).reduce(|total, term| step(&mut self.b, &[total, term])).into_iter().collect())
    }

    /// `llvm.vector.partial.reduce.add`: one part of the long vector after another is added to the short one.
    pub(super) fn partial_sums(&mut self, name: &str, args: &[&Operand], ty: &Type) -> Lowering<Option<Vec<Id>>> {
        let ("vector.partial.reduce.add", [start, terms]) = (name.trim_start_matches("experimental."), args) else {
            return Ok(None);
        };
        let fits = start.ty == *ty && terms.ty.scalar() == ty.scalar() && terms.ty.lanes().is_multiple_of(ty.lanes());
        if !fits || !ty.has_int_lanes() {
            return Ok(None);
        }
        let (shape, start, terms) = (self.shape(ty), self.operand(start)?, self.operand(terms)?);
        let shape = Shape { exact: shape.bits == 1, ..shape };
        let add =
            |sums: Vec<Id>, part| self.b.lanewise(shape, &[&sums, part], &|b, x| b.narrow(Op::Add, shape.bits, x));
        Ok(Some(terms.chunks(start.len()).fold(start, add)))
    }

    /// `llvm.get.active.lane.mask`: which of `base`, `base + 1` and so on are below `limit`, without wrapping.
    pub(super) fn active_lanes(&mut self, base: &Operand, limit: &Operand, count: u32) -> Lowering {
        let (bits, base, limit) = (self.bits(&base.ty), self.scalar(base)?, self.scalar(limit)?);
        let remaining = self.b.narrow(Op::SubSat { signed: false }, bits, &[limit, base]);
        let (ty, mut shape) = (self.b.ty(remaining), self.shape(&Type::vector(count, Type::Int(bits))));
        let remaining = match self.b.machine.container(count, 8, false).filter(|ty| ty.bits < bits && count < 256) {
            Some(narrower) => {
                let remaining = self.b.extend_in_place(remaining, bits, false);
                let capped = self.b.with(Op::Min { signed: false }, remaining, count.into());
                shape.bits = narrower.bits;
                self.b.resize(capped, Ty::holding(narrower.bits))
            }
            None => self.b.resize(remaining, ty),
        };
        let ranks: Vec<Id> = (0..count).map(|rank| self.b.int(self.b.ty(remaining), rank.into())).collect();
        let below = |b: &mut Builder, args: &[Id]| b.narrow(Op::Compare(IntPredicate::Ult), shape.bits, args);
        Ok(self.b.lanewise(Shape { result_bits: 1, ..shape }, &[&ranks, &vec![remaining; count as usize]], &below))
    }
}

/// A reduction that ends in the machine's own, of one register.
fn fold_in_register(b: &mut Builder, op: Op, bits: u32, lanes: &[Id]) -> Option<Id> {
    let ty = b.machine.container(lanes.len() as u32, bits, matches!(op, Op::Float(..)))?;
    // Booleans are gathered as masks, in which true is -1.
    let op = match op {
        Op::Or | Op::Min { signed: true } if bits == 1 => Op::Max { signed: false },
        Op::And | Op::Mul | Op::Max { signed: true } if bits == 1 => Op::Min { signed: false },
        Op::Xor if bits == 1 => Op::Add,
        _ => op,
    };
    let across = b.machine.across(op, ty).filter(|_| lanes.len().is_multiple_of(ty.lanes as usize))?;
    let mut total = None;
    for part in lanes.chunks(ty.lanes as usize) {
        let mut vector = b.gather(part, ty);
        if let (Op::Min { signed } | Op::Max { signed }, 2..) = (op, bits) {
            vector = b.extend_in_place(vector, bits, signed);
        }
        total = Some(total.map_or(vector, |total| b.binary(op, total, vector)));
    }
    let folded = b.node(across, Ty::holding(ty.bits), &[total?]);
    Some(b.resize(folded, Ty::holding(bits)))
}

fn reduce_integers(b: &mut Builder, op: Op, shape: Shape, lanes: &[Id]) -> Id {
    if let Some(folded) = fold_in_register(b, op, shape.bits, lanes) {
        return folded;
    }
    let whole = b
        .machine
        .container(lanes.len() as u32, shape.bits, true)
        .filter(|ty| lanes.len().is_multiple_of(ty.lanes as usize));
    let Some(ty) = whole.filter(|&ty| op == Op::Add && shape.bits > 1 && b.machine.has(b, Op::SumLanes, ty, &[]))
    else {
        return b.reduce(shape, lanes, &|b, pair| b.narrow(op, shape.bits, pair));
    };
    let parts: Vec<Id> = lanes.chunks(ty.lanes as usize).map(|part| b.gather(part, ty)).collect();
    let sums = parts[1..].iter().fold(parts[0], |sums, &part| b.binary(Op::Add, sums, part));
    b.node(Op::SumLanes, Ty::WORD, &[sums])
}
