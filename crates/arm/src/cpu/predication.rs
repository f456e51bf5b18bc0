//! MVE's predication, which wraps every write of a whole vector: VPT blocks, P0 and the tails of loops.

use lanestep_machine::{Format, Kind};
use lanestep_term::Value;

use super::observe::Field;
use super::vector::Lane;
use super::{Cpu, fpscr, units};
use crate::isa::{DataType, Flag, Inst, Predicate, Reg, Shown, Word};

const ALL_BYTES: u16 = u16::MAX;
const P0: Field = Field { name: "p0", unit: units::P0, low: 0, format: Format::new(16, Kind::Bits) };

fn p0_field(ty: DataType, index: u32) -> Field {
    let bytes = ty.bits / 8;
    Field { low: index * bytes, format: Format::new(bytes as u8, Kind::Flag), ..P0 }
}

/// A lane with ones in each byte whose bit of `predicate` is set.
pub(crate) fn byte_mask(predicate: Word, ty: DataType) -> Value<u64> {
    let byte = |index: u32| predicate.bit(index).select(0xff_u64, 0) << (8 * index);
    (0..ty.bits / 8).fold(Value::new(0), |mask, index| mask | byte(index)).unexplained()
}

impl Cpu {
    /// Runs an MVE instruction under its VPT block and tail predication.
    pub fn run_predicated(&mut self, inst: &Inst) {
        if inst.predicate != Predicate::None {
            self.mask = self.p0().unexplained().cast();
            self.outcome(self.mask.ne(0));
            self.outcome(self.mask.eq(ALL_BYTES));
        }
        let size = (self.peek(units::FPSCR) & fpscr::TAIL_SIZE) >> fpscr::TAIL_SIZE_SHIFT;
        self.mask = self.mask & size.lt(4).pick(|| self.bytes_left(size), || ALL_BYTES.into());
        self.share_reads();
        (inst.run)(self, inst);
        self.mask = ALL_BYTES.into();
        if inst.flips_predicate {
            self.next_lane();
            self.set_p0(!self.peek(units::P0));
        }
    }

    /// A bit for each byte of the lanes that a loop has left in lr, where a lane has `2^size` bytes.
    fn bytes_left(&self, size: Word) -> Value<u16> {
        let bytes = self.r(Reg::LR).min(Word::new(16) >> size) << size;
        (!(Value::new(ALL_BYTES) << bytes)).unexplained()
    }

    /// Switches further bytes off for the rest of an MVE instruction.
    pub fn restrict_mask(&mut self, bytes: u16) {
        self.mask = self.mask & bytes;
    }

    /// Whether the predicates leave a lane's first byte on, which is what reductions and stores go by.
    #[inline]
    pub fn is_active(&self, ty: DataType, index: u32) -> Flag {
        self.mask.bit(index * ty.bits / 8)
    }

    /// A bit for each byte of a lane that is on.
    #[inline(always)]
    fn active_bytes(&self, ty: DataType, index: u32) -> Word {
        (self.mask >> (index * ty.bits / 8)).cast::<u32>() & ((1 << (ty.bits / 8)) - 1)
    }

    /// Computes a lane with some of these bytes on. It raises exceptions and saturates only if the first is.
    #[inline]
    fn in_lane<R>(&self, active: Word, compute: impl FnOnce() -> R) -> R {
        let status = self.peek(units::FPSCR);
        let result = compute();
        (!active.bit(0)).then(|| self.poke(units::FPSCR, status));
        result
    }

    #[inline(never)]
    pub(super) fn compute_active_lanes(&self, register: Reg, ty: DataType, lane: &mut Lane) -> Value<u128> {
        self.share_reads();
        (0..register.bits() / ty.bits).fold(Value::new(0), |bits, index| {
            let (active, kept) = (self.active_bytes(ty, index), || self.peek_lane(register, ty, index));
            let merged = || {
                let new = self.in_lane(active, || lane(self, index)).zero_extend(ty.bits);
                let on = byte_mask(active, ty);
                let mixed = new & on | kept() & !on;
                if on.unchecked() == ty.mask() { mixed.shown_as(new) } else { mixed }
            };
            let value = active.ne(0).pick(merged, kept);
            self.trace_lane(register, index, ty, value, active.ne(0));
            bits | value.unexplained().cast::<u128>() << (index * ty.bits)
        })
    }

    /// MVE's predicate: a bit for each byte of a vector.
    pub fn p0(&self) -> Word {
        self.read_field(P0)
    }

    pub fn set_p0(&mut self, p0: Word) {
        self.junk &= !(1 << units::P0);
        self.write_field(P0, p0);
    }

    /// The bits of P0 for one lane of `ty`.
    pub fn p0_lane(&self, ty: DataType, index: u32) -> Word {
        self.read_field(p0_field(ty, index))
    }

    /// Sets P0 lane by lane to `holds(cpu, index)`, and to zero for bytes that are switched off.
    pub fn write_p0_lanes(&mut self, ty: DataType, holds: &dyn Fn(&Self, u32) -> Flag) {
        self.share_reads();
        let p0 = (0..128 / ty.bits).fold(Word::new(0), |p0, index| {
            let (active, field) = (self.active_bytes(ty, index), p0_field(ty, index));
            let tested = || {
                let holds = self.outcome(self.in_lane(active, || holds(self, index)));
                holds.select(active, 0).shown_as(holds)
            };
            let bits = active.ne(0).pick(tested, || 0.into());
            self.trace_field_write(field, bits);
            self.next_lane();
            p0 | bits.unexplained() << field.low
        });
        self.junk &= !(1 << units::P0);
        self.poke(units::P0, p0);
    }
}
