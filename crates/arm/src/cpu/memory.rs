//! Addressing modes and the exclusive monitor.

use lanestep_machine::{AddressPart, Kind, TouchKind};

use super::{Cpu, units};
use crate::isa::{DataType, Flag, Indexing, Inst, LowBits, Reg, Shift, Word};

impl Cpu {
    /// Runs `access` on the address of `[Rn, offset]`, `[Rn], offset` or a label, and then writes the base back
    /// if the form asks. The offset is `Rm` with its sign and shift, or else `imm`.
    #[inline]
    pub fn access(&mut self, inst: &Inst, access: impl FnOnce(&mut Self, Word)) {
        self.access_stepping(inst, inst.imm as u32, inst.indexing, access);
    }

    /// The same for `[Rn]`, `[Rn]!` and `[Rn], Rm` of a structure load or store, where `!` steps over `bytes`.
    #[inline]
    pub fn access_block(&mut self, inst: &Inst, bytes: u32, access: impl FnOnce(&mut Self, Word)) {
        match inst.indexing {
            Indexing::Offset => self.access_stepping(inst, 0, Indexing::Offset, access),
            _ => self.access_stepping(inst, bytes, Indexing::Post, access),
        }
    }

    #[inline]
    fn access_stepping(&mut self, inst: &Inst, step: u32, indexing: Indexing, access: impl FnOnce(&mut Self, Word)) {
        let base = self.r_as(inst.n, Kind::Address);
        // Literal addressing starts from a word boundary.
        let base = if inst.n == Reg::PC { base & !3 } else { base };
        let sum = if inst.m.is_present() { self.indexed(base, inst) } else { base + step };
        let address = if indexing == Indexing::Post { base } else { sum };
        self.expect_aligned(address, inst.align);
        self.share_reads();
        access(self, address);
        if indexing != Indexing::Offset {
            self.write_back(inst.n, sum);
        }
    }

    fn indexed(&self, base: Word, inst: &Inst) -> Word {
        let index = self.r(inst.m);
        self.trace_part(index.unchecked(), AddressPart::Offset);
        let offset = match inst.shift {
            Shift::Lsl => index << inst.shift_amount,
            shift => shift.apply(index, u32::from(inst.shift_amount).into(), &|| self.carry()).value,
        };
        if inst.subtracts { base - offset } else { base + offset }
    }

    /// Updates a base register, as the last effect of a load or store.
    pub fn write_back(&mut self, base: Reg, address: Word) {
        self.next_lane();
        self.set_r_as(base, Kind::Address, address);
    }

    /// The chassis's, named here so that its arguments may read the processor.
    #[inline(always)]
    pub fn store(&mut self, address: impl LowBits, ty: DataType, value: impl LowBits) {
        self.chassis.store(address, ty, value);
    }

    /// Makes what `access` does to `size` bytes at `address` one access, which every CPU needs to be aligned.
    pub fn indivisibly(&mut self, kind: TouchKind, address: Word, size: u32, access: &dyn Fn(&mut Self)) {
        self.atomic_kind = Some(kind);
        access(self);
        self.atomic_kind = None;
        self.expect_aligned(address, size as u8);
        self.touch_atomically(kind, address.unchecked(), size);
    }

    /// Claims an address for an exclusive store.
    pub fn claim(&mut self, address: Word) {
        self.poke(units::HAS_CLAIM, 1.into());
        self.poke(units::CLAIMED, address);
    }

    pub fn drop_claim(&mut self) {
        self.poke(units::HAS_CLAIM, 0.into());
    }

    /// Gives up the claim, and says whether it was for this address and nothing has taken it away.
    pub fn use_claim(&mut self, address: Word) -> Flag {
        let is_claimed = self.peek(units::HAS_CLAIM).bit(0) & self.peek(units::CLAIMED).eq(address);
        self.drop_claim();
        let mut is_taken = || match &mut self.world.referee {
            Some(referee) => referee.takes_claim().into(),
            None => self.peek(units::CLAIM_IS_TAKEN).bit(0),
        };
        is_claimed.pick(|| !is_taken(), || false.into())
    }
}
