//! Addressing modes and the exclusive monitor.

use lanestep_machine::{AddressPart, Kind, TouchKind};

use super::{Cpu, units};
use crate::STACK_ALIGN;
use crate::isa::{DataType, Doubleword, Flag, Indexing, Inst, LowBits};

impl Cpu {
    /// Runs `access` on the address of `[Xn, offset]`, `[Xn], offset` or a label, and then writes the base back if the
    /// form asks. The offset is `m` with its extension and shift, or else `imm`.
    #[inline]
    pub fn access(&mut self, inst: &Inst, access: impl FnOnce(&mut Self, Doubleword)) {
        let base = self.r_as(inst.n, Kind::Address);
        if inst.n.is_stack_pointer() {
            self.expect_aligned(base, STACK_ALIGN as u8);
        }
        let sum = base + if inst.m.is_present() { self.index(inst) } else { (inst.imm as u64).into() };
        self.share_reads();
        access(self, if inst.indexing == Indexing::Post { base } else { sum });
        if inst.indexing != Indexing::Offset {
            self.next_lane();
            self.set_r_as(inst.n, Kind::Address, sum);
        }
    }

    fn index(&self, inst: &Inst) -> Doubleword {
        let index = self.r(inst.m);
        self.trace_part(index.unchecked(), AddressPart::Offset);
        inst.shift.apply(index, u64::from(inst.amount).into(), 64)
    }

    /// The chassis's, named here so that its arguments may read the processor.
    #[inline(always)]
    pub fn store(&mut self, address: Doubleword, ty: DataType, value: impl LowBits) {
        self.chassis.store(address, ty, value);
    }

    /// Makes what `access` does to `size` bytes at `address` one access, which must be aligned.
    pub fn indivisibly(&mut self, kind: TouchKind, address: Doubleword, size: u32, access: impl FnOnce(&mut Self)) {
        self.atomic_kind = Some(kind);
        access(self);
        self.atomic_kind = None;
        self.expect_aligned(address, size as u8);
        self.touch_atomically(kind, address.unchecked(), size);
    }

    /// Claims an address for an exclusive store.
    pub fn claim(&mut self, address: Doubleword) {
        self.poke(units::HAS_CLAIM, 1.into());
        self.poke(units::CLAIMED[0], address.cast());
        self.poke(units::CLAIMED[1], (address >> 32).cast());
    }

    pub fn drop_claim(&mut self) {
        self.poke(units::HAS_CLAIM, 0.into());
    }

    /// Gives up the claim, and says whether it was for this address and nothing has taken it away.
    pub fn use_claim(&mut self, address: Doubleword) -> Flag {
        let [low, high] = units::CLAIMED.map(|unit| self.peek(unit).cast::<u64>());
        let is_claimed = self.peek(units::HAS_CLAIM).bit(0) & (high << 32 | low).eq(address);
        self.drop_claim();
        let mut is_taken = || match &mut self.world.referee {
            Some(referee) => referee.takes_claim().into(),
            None => self.peek(units::CLAIM_IS_TAKEN).bit(0),
        };
        is_claimed.pick(|| !is_taken(), || false.into())
    }
}
