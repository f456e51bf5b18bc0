//! Vectors. An IR vector is a list of scalars; they are gathered into a register for each operation that the machine
//! has, and scattered again. Folding cancels a scatter against the next gather, so values stay in vector registers.

use lanestep_ir::IntPredicate;

use crate::graph::{Builder, FloatOp, Id, Op, Ty};

/// The widths of a lanewise operation.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// Of the widest operand or result.
    pub bits: u32,
    pub result_bits: u32,
    /// The register's lanes may not be wider than `bits`.
    pub exact: bool,
    /// A scalar is not a vector of one lane.
    pub vector: bool,
}

impl<'a> Builder<'a> {
    /// Applies `f` to whole registers if the machine has some for these lanes, or else to each lane.
    pub fn lanewise(&mut self, shape: Shape, operands: &[&[Id]], f: &dyn Fn(&mut Builder<'a>, &[Id]) -> Id) -> Vec<Id> {
        let count = operands[0].len();
        let container = match self[operands[0][0]].op {
            Op::MaskLane(_) if shape.bits == 1 && !shape.exact => Some(self.ty(self[operands[0][0]].args[0])),
            _ if shape.vector && shape.bits > 1 => self.machine.container(count as u32, shape.bits, shape.exact),
            _ => None,
        };
        let step = container.map_or(1, |ty| ty.lanes as usize);
        let mut results = Vec::new();
        for first in (0..count).step_by(step) {
            let lanes = first..count.min(first + step);
            let gather =
                |operand: &&[Id]| container.map_or(operand[first], |ty| self.gather(&operand[lanes.clone()], ty));
            let args: Vec<Id> = operands.iter().map(gather).collect();
            let result = f(self, &args);
            results.extend(self.scatter(result, shape.result_bits, lanes.len()));
        }
        results
    }

    /// Booleans become a mask. Lanes past the end of `leaves` are undefined.
    pub fn gather(&mut self, leaves: &[Id], ty: Ty) -> Id {
        let (lane_ty, mut mask_bits) = (Ty::holding(ty.bits), ty.bits);
        let mut lanes = Vec::new();
        for &leaf in leaves {
            lanes.push(match self[leaf].op {
                Op::MaskLane(index) => {
                    let mask = self[leaf].args[0];
                    mask_bits = mask_bits.min(self.ty(mask).bits);
                    let lane = self.lane(mask, index);
                    self.resize(lane, lane_ty)
                }
                _ if self.ty(leaf) == Ty::BOOL => self.extend(leaf, 1, lane_ty, true),
                _ => self.resize(leaf, lane_ty),
            });
        }
        lanes.resize(ty.lanes as usize, self.undef(lane_ty));
        let vector = self.op(Op::Build, ty, &lanes);
        self.extend_in_place(vector, mask_bits, true)
    }

    /// The first `count` lanes as scalars of `bits`.
    pub fn scatter(&mut self, vector: Id, bits: u32, count: usize) -> Vec<Id> {
        let lane = |index| {
            if bits == 1 && self.ty(vector).is_vector() {
                return self.op(Op::MaskLane(index), Ty::BOOL, &[vector]);
            }
            let lane = self.lane(vector, index);
            self.resize(lane, Ty::holding(bits))
        };
        (0..count as u32).map(lane).collect()
    }

    /// A formula is better than one operation a lane only where the vector unit can compute with such lanes at all.
    pub(super) fn vector_formula(&mut self, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
        let has = |op| self.machine.has(self, op, ty, &[args[0], args[0]]);
        match op {
            Op::Float(op @ (FloatOp::Neg | FloatOp::Abs), format) if has(Op::Xor) => {
                self.expand_float(op, format, ty, args)
            }
            Op::SignExtend(_) | Op::Abs | Op::FunnelRight if has(Op::Shl) => self.formula(op, ty, args),
            _ if has(Op::Compare(IntPredicate::Slt)) && has(Op::LeadingZeros) => self.formula(op, ty, args),
            _ => None,
        }
    }

    pub(super) fn scalarise(&mut self, op: Op, ty: Ty, args: &[Id]) -> Option<Id> {
        let lane_ty = Ty::holding(ty.bits);
        let mut results = Vec::new();
        for index in 0..ty.lanes {
            let mut lanes: Vec<Id> = args.iter().map(|&arg| self.lane(arg, index)).collect();
            let result = match op {
                Op::RoundingShift { .. } => return None,
                Op::Blend | Op::Select => {
                    if op == Op::Blend {
                        lanes[0] = self.op(Op::MaskLane(index), Ty::BOOL, &args[..1]);
                    }
                    self.op(Op::Select, lane_ty, &lanes)
                }
                Op::FunnelRight => self.funnel(false, ty.bits, [lanes[0], lanes[1], lanes[2]]),
                Op::Float(op, format) => self.float(op, format, &lanes),
                _ => self.narrow(op, ty.bits, &lanes),
            };
            results.push(if self.ty(result) == Ty::BOOL { self.extend(result, 1, lane_ty, true) } else { result });
        }
        Some(self.op(Op::Build, ty, &results))
    }

    /// The register type that `count` values of `bits` fill exactly, a part at a time.
    fn packed_container(&self, count: usize, bits: u32) -> Option<Ty> {
        self.machine.container(count as u32, bits, true).filter(|ty| count > 1 && ty.bits == bits)
    }

    /// Lays values of `bits` side by side in words, the first lowest. What is left of the last word is junk.
    pub fn pack(&mut self, values: &[Id], bits: u32) -> Vec<Id> {
        if bits == 1
            && let Some(words) = self.pack_mask(values)
        {
            return words;
        }
        let word_count = (values.len() * bits as usize).div_ceil(32);
        if let Some(ty) =
            self.packed_container(values.len(), bits).filter(|_| self.any_from_vector(values) || bits < 32)
        {
            let mut words = Vec::new();
            for part in values.chunks(ty.lanes as usize) {
                let vector = self.gather(part, ty);
                let vector = self.op(Op::Cast, Ty::of_words(ty.words()), &[vector]);
                words.extend(self.lanes(vector));
            }
            words.truncate(word_count);
            return words;
        }
        let mut fields = vec![Vec::new(); word_count];
        for (index, &value) in (0..).zip(values) {
            for (at, word) in (0..bits).step_by(32).zip(self.words(value)) {
                let (start, width) = (index * bits + at, (bits - at).min(32));
                let (slot, shift) = (start as usize / 32, start % 32);
                fields[slot].push((word, shift, width.min(32 - shift)));
                if shift + width > 32 {
                    fields[slot + 1].push((self.shift_right(word, 32 - shift, false), 0, shift + width - 32));
                }
            }
        }
        fields.iter().map(|fields| self.join_fields(fields)).collect()
    }

    /// The truths of a mask as bits: each lane keeps its own bit, and the lanes are added, up to eight at a time.
    fn pack_mask(&mut self, truths: &[Id]) -> Option<Vec<Id>> {
        let Op::MaskLane(_) = self[*truths.first()?].op else { return None };
        let count = truths.len().min(self.ty(self[truths[0]].args[0]).lanes as usize).min(8);
        let ty = self.machine.container(count as u32, self.ty(self[truths[0]].args[0]).bits, true)?;
        let fits = count == ty.lanes as usize && truths.len().is_multiple_of(count);
        let sum = self.machine.across(Op::Add, ty).filter(|_| fits)?;
        let weights: Vec<Id> = (0..count).map(|lane| self.word(1 << lane)).collect();
        let weights = self.gather(&weights, ty);
        let field = |(index, part): (u32, &[Id])| {
            let mask = self.gather(part, ty);
            let bits = self.binary(Op::And, mask, weights);
            let total = self.node(sum, Ty::holding(ty.bits), &[bits]);
            (self.resize(total, Ty::WORD), index * ty.lanes % 32, ty.lanes)
        };
        let fields: Vec<_> = (0..).zip(truths.chunks(count)).map(field).collect();
        Some(fields.chunks(32 / count).map(|fields| self.join_fields(fields)).collect())
    }

    fn any_from_vector(&self, values: &[Id]) -> bool {
        values.iter().any(|&value| self.lane_source(value, 32).is_some())
    }

    /// A word from `(value, shift, width)` fields in rising order. Fields that were cut from the same place in
    /// another word are taken from it together.
    pub fn join_fields(&mut self, fields: &[(Id, u32, u32)]) -> Id {
        let mut sources: Vec<(Id, u32)> = Vec::new();
        let defined = fields.iter().filter(|(value, ..)| self[*value].op != Op::Undef).copied().collect::<Vec<_>>();
        for (index, &(value, shift, width)) in defined.iter().enumerate() {
            let width = if index + 1 == defined.len() { 32 - shift } else { width };
            let placed = match self.with_constant(value, Op::Shr { signed: false }) {
                Some((word, count)) if count == u64::from(shift) => word,
                _ if shift == 0 => value,
                _ => {
                    let field = self.extend_in_place(value, if shift + width == 32 { 32 } else { width }, false);
                    sources.push((self.with(Op::Shl, field, shift.into()), u32::MAX));
                    continue;
                }
            };
            let mask = u32::MAX >> (32 - width) << shift;
            match sources.iter_mut().find(|(source, _)| *source == placed) {
                Some((_, taken)) => *taken |= mask,
                None => sources.push((placed, mask)),
            }
        }
        let parts: Vec<Id> =
            sources.into_iter().map(|(source, mask)| self.with(Op::And, source, mask.into())).collect();
        parts.into_iter().reduce(|word, part| self.binary(Op::Or, word, part)).unwrap_or_else(|| self.undef(Ty::WORD))
    }

    /// The inverse of [`Builder::pack`].
    pub fn unpack(&mut self, words: &[Id], bits: u32, count: usize) -> Vec<Id> {
        if let Some(ty) = self.packed_container(count, bits).filter(|_| self.any_from_vector(words) || bits < 32) {
            let mut values = Vec::new();
            for part in words.chunks(ty.words() as usize) {
                let vector = if ty.words() == 1 { part[0] } else { self.gather(part, Ty::of_words(ty.words())) };
                let vector = self.op(Op::Cast, ty, &[vector]);
                values.extend(self.lanes(vector));
            }
            values.truncate(count);
            return values;
        }
        let value = |index: u32| {
            let word = |at: u32| {
                let (start, width) = (index * bits + at, (bits - at).min(32));
                let (slot, shift) = (start as usize / 32, start % 32);
                if shift + width <= 32 {
                    return self.shift_right(words[slot], shift, false);
                }
                let count = self.word(shift);
                self.op(Op::FunnelRight, Ty::WORD, &[words[slot + 1], words[slot], count])
            };
            let own: Vec<Id> = (0..bits).step_by(32).map(word).collect();
            self.join_words(&own, Ty::holding(bits))
        };
        (0..count as u32).map(value).collect()
    }

    /// The words of a scalar or of a register, lowest first.
    pub fn words(&mut self, value: Id) -> Vec<Id> {
        let ty = self.ty(value);
        if ty.is_vector() {
            let vector = self.op(Op::Cast, Ty::of_words(ty.words()), &[value]);
            self.lanes(vector)
        } else if ty.bits <= 32 {
            vec![self.resize(value, Ty::WORD)]
        } else {
            let (low, high) = self.halves(value);
            [self.words(low), self.words(high)].concat()
        }
    }

    /// The inverse of [`Builder::words`], with junk where there are too few.
    pub fn join_words(&mut self, words: &[Id], ty: Ty) -> Id {
        if ty.is_vector() {
            self.gather(words, ty)
        } else if words.is_empty() {
            self.undef(ty)
        } else if ty.bits <= 32 {
            self.resize(words[0], ty)
        } else {
            let (low, high) = words.split_at(words.len().min(ty.words() as usize / 2));
            let (low, high) = (self.join_words(low, ty.half()), self.join_words(high, ty.half()));
            self.pair(low, high)
        }
    }

    /// Folds `lanes` with `f` as a tree, in vector registers for as long as that fills them.
    pub fn reduce(&mut self, shape: Shape, lanes: &[Id], f: &dyn Fn(&mut Builder<'a>, &[Id]) -> Id) -> Id {
        let mut lanes = lanes.to_vec();
        while lanes.len() > 1 {
            let half = lanes.len() / 2;
            let fills =
                |count| self.packed_container(count, shape.bits).is_some_and(|ty| count % ty.lanes as usize == 0);
            let mut folded = if half > 1 && !fills(half) && fills(lanes.len()) {
                let neighbours: Vec<Id> = (0..lanes.len()).map(|index| lanes[index ^ 1]).collect();
                self.lanewise(shape, &[&lanes, &neighbours], f).into_iter().step_by(2).collect()
            } else {
                self.lanewise(Shape { vector: fills(half), ..shape }, &[&lanes[..half], &lanes[half..2 * half]], f)
            };
            folded.extend(lanes.get(2 * half));
            lanes = folded;
        }
        lanes[0]
    }
}
