//! Loads, stores, copies and atomics of any size and alignment, from those that the machine has.

use lanestep_bits::FloatFormat;
use lanestep_ir::{AtomicOp, IntPredicate};
use lanestep_target::ValueType;

use crate::graph::{Access, Area, Builder, FloatOp, Id, Op, Ty};

/// Longer copies and fills are loops.
const UNROLLED_BYTES: u64 = 128;

/// What one instruction moves of a longer value.
struct Piece {
    /// How many of the value's bytes are less significant.
    rank: u32,
    /// From the value's address.
    offset: u32,
    access: Access,
}

fn access_ty(bytes: u32, vector: bool) -> Ty {
    if bytes == 8 && !vector { Ty::DOUBLE } else { Ty::of_words(bytes.div_ceil(4)) }
}

impl Builder<'_> {
    /// Room for `size` bytes among the function's locals.
    pub fn allocate(&mut self, size: u64, align: u64) -> Id {
        let given = align.clamp(1, self.machine.stack_alignment());
        let offset = u64::from(self.areas[Area::Locals as usize]).next_multiple_of(given);
        let start = self.frame(Area::Locals, offset, size.max(1).saturating_add(align.max(1) - given));
        if align > given { self.align_up(start, align) } else { start }
    }

    pub fn align_up(&mut self, value: Id, align: u64) -> Id {
        let raised = self.with(Op::Add, value, align as i64 - 1);
        self.with(Op::And, raised, -(align as i64))
    }

    /// The instructions that move `bytes` between them, as one integer in the machine's byte order.
    fn pieces(&self, access: Access, bytes: u32, vector: bool) -> Vec<Piece> {
        let (mut pieces, mut rank) = (Vec::new(), 0);
        while rank < bytes {
            let most = if rank % 4 == 0 { bytes - rank } else { (bytes - rank).min(4 - rank % 4) };
            // On a big-endian machine the piece ends at this offset, which aligns its start no worse.
            let known = if self.machine.is_big_endian() { bytes - rank } else { rank };
            let size = self.machine.widest_access(access.at(known.into(), most), vector);
            let offset = if self.machine.is_big_endian() { known - size } else { known };
            pieces.push(Piece { rank, offset, access: access.at(offset.into(), size) });
            rank += size;
        }
        pieces.sort_by_key(|piece| piece.offset);
        pieces
    }

    /// Lanes in the order of their significance, when a whole vector is read as one integer; or the other way round.
    pub fn by_significance(&self, mut lanes: Vec<Id>) -> Vec<Id> {
        if self.machine.is_big_endian() {
            lanes.reverse();
        }
        lanes
    }

    pub fn load_words(&mut self, address: Id, access: Access, bytes: u32, vector: bool) -> Vec<Id> {
        let mut fields = vec![Vec::new(); bytes.div_ceil(4) as usize];
        for Piece { rank, offset, access } in self.pieces(access, bytes, vector) {
            let address = self.with(Op::Add, address, offset.into());
            let loaded = self.effect(Op::Load(access), access_ty(access.bytes, vector), &[address]);
            for (word, fields) in self.words(loaded).into_iter().zip(&mut fields[rank as usize / 4..]) {
                fields.push((word, rank % 4 * 8, access.bytes.min(4) * 8));
            }
        }
        fields.iter_mut().for_each(|fields| fields.sort_by_key(|&(_, shift, _)| shift));
        fields.iter().map(|fields| self.join_fields(fields)).collect()
    }

    pub fn store_words(&mut self, address: Id, access: Access, bytes: u32, vector: bool, words: &[Id]) {
        for Piece { rank, offset, access } in self.pieces(access, bytes, vector) {
            let words = &words[rank as usize / 4..][..access.bytes.div_ceil(4) as usize];
            let value = self.join_words(words, access_ty(access.bytes, vector));
            let value = if rank % 4 == 0 { value } else { self.shift_right(value, rank % 4 * 8, false) };
            let address = self.with(Op::Add, address, offset.into());
            self.effect(Op::Store(access), Ty::WORD, &[address, value]);
        }
    }

    /// The vector whose wider lanes one instruction loads or stores `count` values of `bits` in.
    fn extending_container(&self, op: fn(Access) -> Op, access: Access, bits: u32, count: u32) -> Option<(Op, Ty)> {
        let ty =
            self.machine.container(count, bits, false).filter(|ty| ty.lanes == count && ty.bits > bits && bits >= 8)?;
        let op = op(access.at(0, count * bits / 8));
        (bits.is_power_of_two() && self.machine.has(self, op, ty, &[])).then_some((op, ty))
    }

    /// Whether packing lanes into words would only be undone to move them.
    fn goes_by_lane(&self, access: Access, bits: u32, count: u32) -> bool {
        let whole = access.at(0, bits * count / 8);
        count > 1 && matches!(bits, 8 | 16) && self.machine.widest_access(whole, true) * 8 <= bits
    }

    /// A scalar (`lanes` is `None`) or a vector.
    pub fn load_part(&mut self, address: Id, access: Access, bits: u32, lanes: Option<u32>) -> Vec<Id> {
        let count = lanes.unwrap_or(1);
        if let Some((op, ty)) = self.extending_container(Op::Load, access, bits, count) {
            let vector = self.effect(op, ty, &[address]);
            return self.scatter(vector, bits, count as usize);
        } else if self.goes_by_lane(access, bits, count) {
            let lane = |offset: u32| {
                let address = self.with(Op::Add, address, offset.into());
                self.load_part(address, access.at(offset.into(), 0), bits, None)
            };
            return (0..count).map(|index| index * bits / 8).flat_map(lane).collect();
        }
        let words = self.load_words(address, access, (bits * count).div_ceil(8), lanes.is_some());
        let lanes = self.unpack(&words, bits, count as usize);
        self.by_significance(lanes)
    }

    pub fn store_part(&mut self, address: Id, access: Access, bits: u32, vector: bool, values: &[Id]) {
        let count = values.len() as u32;
        if let Some((op, ty)) = self.extending_container(Op::Store, access, bits, count) {
            let vector = self.gather(values, ty);
            self.effect(op, ty, &[address, vector]);
        } else if self.goes_by_lane(access, bits, count) {
            for (offset, &value) in (0..).step_by(bits as usize / 8).zip(values) {
                let address = self.with(Op::Add, address, offset);
                self.store_part(address, access.at(offset as u64, 0), bits, false, &[value]);
            }
        } else {
            let (mut words, total) = (self.pack(&self.by_significance(values.to_vec()), bits), bits * count);
            if let Some(last) = words.last_mut().filter(|_| total % 8 != 0) {
                *last = self.extend_in_place(*last, total % 32, false);
            }
            self.store_words(address, access, total.div_ceil(8), vector, &words);
        }
    }

    pub fn load(&mut self, address: Id, access: Access, ty: &ValueType) -> Vec<Id> {
        let mut leaves = Vec::new();
        ty.for_each_part(0, &mut |element, lanes, offset| {
            let address = self.with(Op::Add, address, offset as i64);
            leaves.extend(self.load_part(address, access.at(offset, 0), element.bits(), lanes));
        });
        leaves
    }

    pub fn store(&mut self, address: Id, access: Access, ty: &ValueType, mut leaves: &[Id]) {
        ty.for_each_part(0, &mut |element, lanes, offset| {
            let address = self.with(Op::Add, address, offset as i64);
            let own = leaves.split_off(..lanes.unwrap_or(1) as usize).unwrap_or_default();
            self.store_part(address, access.at(offset, 0), element.bits(), lanes.is_some(), own);
        });
    }

    /// `memmove`, or `memcpy` unless the two `overlap`.
    pub fn copy(&mut self, to: (Id, Access), from: (Id, Access), length: Id, overlap: bool) {
        let backwards = if overlap && to.1.space == from.1.space {
            self.compare(IntPredicate::Ugt, to.0, from.0)
        } else {
            self.int(Ty::BOOL, 0)
        };
        self.in_steps(length, to.1.align.min(from.1.align), backwards, &|b, offset, bytes| {
            let [to, from] = [to, from].map(|place| b.advanced(place, offset, bytes));
            let words = b.load_words(from.0, from.1, bytes, true);
            b.store_words(to.0, to.1, bytes, true, &words);
        });
    }

    pub fn fill(&mut self, to: (Id, Access), byte: Id, length: Id) {
        let (byte, forwards) = (self.extend_in_place(byte, 8, false), self.int(Ty::BOOL, 0));
        let word = self.with(Op::Mul, byte, 0x0101_0101);
        self.in_steps(length, to.1.align, forwards, &|b, offset, bytes| {
            let (address, access) = b.advanced(to, offset, bytes);
            b.store_words(address, access, bytes, true, &vec![word; bytes.div_ceil(4) as usize]);
        });
    }

    /// A place moved on by `offset`, which unless it is constant is a multiple of `step`.
    fn advanced(&mut self, (address, access): (Id, Access), offset: Id, step: u32) -> (Id, Access) {
        let access = access.at(self.constant(offset).unwrap_or(step.into()), 0);
        let offset = self.extend(offset, self.ty(offset).bits, self.ty(address), false);
        (self.binary(Op::Add, address, offset), access)
    }

    /// Covers `length` bytes with calls of `step(offset, bytes)`: one if that is short, else in a loop.
    fn in_steps(&mut self, length: Id, align: u32, backwards: Id, step: &dyn Fn(&mut Self, Id, u32)) {
        let zero = self.int(self.ty(length), 0);
        let bytes = match self.constant(length) {
            Some(bytes) if bytes <= UNROLLED_BYTES => return step(self, zero, bytes as u32),
            Some(bytes) => 1 << (bytes | u64::from(align)).trailing_zeros(),
            None => 1,
        };
        let any = self.compare(IntPredicate::Ne, length, zero);
        self.when(any, &[], &|b| {
            b.repeat(&[zero], &|b, state| {
                let done = b.with(Op::Add, state[0], bytes.into());
                let from_end = b.binary(Op::Sub, length, done);
                let offset = b.select(backwards, from_end, state[0]);
                step(b, offset, bytes);
                (vec![done], b.compare(IntPredicate::Ne, done, length))
            });
            Vec::new()
        });
    }

    /// The machine's own compare-and-swap, which gives the old value.
    pub fn compare_exchange(&mut self, access: Access, address: Id, expected: Id, replacement: Id) -> Id {
        let (op, ty) = (Op::CompareExchange(access), self.ty(expected));
        if ty.bits <= 64 {
            return self.effect(op, ty, &[address, expected, replacement]);
        }
        let (expected, replacement) = (self.halves(expected), self.halves(replacement));
        let low = self.effect(op, ty.half(), &[address, expected.0, expected.1, replacement.0, replacement.1]);
        let high = self.effect(Op::Output, ty.half(), &[low]);
        self.pair(low, high)
    }

    /// The value that a loop of compare-and-swaps tries first. It needs no order, and may be torn.
    fn guess(&mut self, address: Id, access: Access, ty: Ty) -> Id {
        let access = Access { acquires: false, ..access };
        if ty.bits <= 64 {
            return self.effect(Op::Load(access), ty, &[address]);
        }
        let words = self.load_words(address, Access { volatile: false, ..access }, access.bytes, false);
        self.join_words(&words, ty)
    }

    /// Replaces the value at `address` by `update` of it, atomically, and gives the old one.
    pub fn update_atomically(&mut self, address: Id, access: Access, update: &dyn Fn(&mut Self, Id) -> Id) -> Id {
        let ty = Ty::holding(8 * access.bytes);
        if self.machine.is_private(access.space) {
            let words = self.load_words(address, access, access.bytes, false);
            let old = self.join_words(&words, ty);
            let new = update(self, old);
            let words = self.words(new);
            self.store_words(address, access, access.bytes, false, &words);
            return old;
        } else if self.machine.has(self, Op::CompareExchange(access), ty, &[]) {
            let first = self.guess(address, access, ty);
            return self.repeat(&[first], &|b, state| {
                let new = update(b, state[0]);
                let found = b.compare_exchange(access, address, state[0], new);
                (vec![found], b.compare(IntPredicate::Ne, found, state[0]))
            })[0];
        } else if access.bytes >= 4 {
            return self.refuse(format!("an atomic of {} bytes on this target", access.bytes), ty);
        }
        let (aligned, low) = (self.with(Op::And, address, -4), self.resize(address, Ty::WORD));
        let place = self.with(Op::And, low, 3);
        let shift = self.with(Op::Shl, place, 3);
        let old = self.update_atomically(aligned, Access { bytes: 4, align: 4, ..access }, &|b, word| {
            let old = b.binary(Op::Shr { signed: false }, word, shift);
            let new = update(b, old);
            let change = b.binary(Op::Xor, old, new);
            let change = b.extend_in_place(change, access.bytes * 8, false);
            let change = b.binary(Op::Shl, change, shift);
            b.binary(Op::Xor, word, change)
        });
        self.binary(Op::Shr { signed: false }, old, shift)
    }

    /// What `atomicrmw` stores, for one lane.
    pub fn atomic_result(&mut self, op: AtomicOp, bits: u32, format: FloatFormat, old: Id, value: Id) -> Id {
        let integer = |b: &mut Self, op| b.narrow(op, bits, &[old, value]);
        let compare = |b: &mut Self, predicate, x| {
            let [x, value] = [x, value].map(|side| b.extend_in_place(side, bits, false));
            b.compare(predicate, x, value)
        };
        let extreme = if matches!(op, AtomicOp::FMin | AtomicOp::FMinimum | AtomicOp::FMinimumNum) {
            FloatOp::Min
        } else {
            FloatOp::Max
        };
        match op {
            AtomicOp::Xchg => value,
            AtomicOp::Add => integer(self, Op::Add),
            AtomicOp::Sub => integer(self, Op::Sub),
            AtomicOp::And => integer(self, Op::And),
            AtomicOp::Or => integer(self, Op::Or),
            AtomicOp::Xor => integer(self, Op::Xor),
            AtomicOp::Nand => {
                let both = integer(self, Op::And);
                self.not(both)
            }
            AtomicOp::Max | AtomicOp::UMax => integer(self, Op::Max { signed: op == AtomicOp::Max }),
            AtomicOp::Min | AtomicOp::UMin => integer(self, Op::Min { signed: op == AtomicOp::Min }),
            AtomicOp::USubSat => integer(self, Op::SubSat { signed: false }),
            AtomicOp::USubCond => {
                let (enough, less) = (compare(self, IntPredicate::Uge, old), integer(self, Op::Sub));
                self.select(enough, less, old)
            }
            AtomicOp::UIncWrap => {
                let (wraps, more, zero) =
                    (compare(self, IntPredicate::Uge, old), self.with(Op::Add, old, 1), self.int(self.ty(old), 0));
                self.select(wraps, zero, more)
            }
            AtomicOp::UDecWrap => {
                let less = self.with(Op::Add, old, -1);
                self.narrow(Op::Min { signed: false }, bits, &[less, value])
            }
            AtomicOp::FAdd => self.float(FloatOp::Add, format, &[old, value]),
            AtomicOp::FSub => self.float(FloatOp::Sub, format, &[old, value]),
            AtomicOp::FMin | AtomicOp::FMax => self.float(extreme, format, &[old, value]),
            AtomicOp::FMinimum | AtomicOp::FMaximum => self.ordered_extreme(extreme, format, true, old, value),
            AtomicOp::FMinimumNum | AtomicOp::FMaximumNum => self.ordered_extreme(extreme, format, false, old, value),
        }
    }
}
