//! Addressing modes, loads and stores.

use lanestep_machine::{AddressPart, Kind, TouchKind};
use lanestep_target::Address;

use super::{Cpu, Event, Notice};
use crate::isa::{DataType, Indexing, Inst, Reg, Shift};

impl Cpu {
    /// Runs `access` on the address of `[Rn, offset]`, `[Rn], offset` or a label, and then writes the base back
    /// if the form asks. The offset is `Rm` with its sign and shift, or else `imm`.
    #[inline]
    pub fn access(&mut self, inst: &Inst, access: impl FnOnce(&mut Self, u32)) {
        self.access_stepping(inst, inst.imm as u32, inst.indexing, access);
    }

    /// The same for `[Rn]`, `[Rn]!` and `[Rn], Rm` of a structure load or store, where `!` steps over `bytes`.
    #[inline]
    pub fn access_block(&mut self, inst: &Inst, bytes: u32, access: impl FnOnce(&mut Self, u32)) {
        match inst.indexing {
            Indexing::Offset => self.access_stepping(inst, 0, Indexing::Offset, access),
            _ => self.access_stepping(inst, bytes, Indexing::Post, access),
        }
    }

    #[inline]
    fn access_stepping(&mut self, inst: &Inst, step: u32, indexing: Indexing, access: impl FnOnce(&mut Self, u32)) {
        let base = self.r_as(inst.n, Kind::Address);
        // Literal addressing starts from a word boundary.
        let base = if inst.n == Reg::PC { base & !3 } else { base };
        let offset = if inst.m.is_present() {
            let carry = inst.shift == Shift::Rrx && self.carry();
            let index = self.r(inst.m);
            self.trace_part(index, AddressPart::Offset);
            let (offset, _) = inst.shift.apply(index, inst.shift_amount, carry);
            if inst.subtracts { offset.wrapping_neg() } else { offset }
        } else {
            step
        };
        let sum = base.wrapping_add(offset);
        let address = if indexing == Indexing::Post { base } else { sum };
        self.expect_aligned(address, inst.align);
        self.share_reads();
        access(self, address);
        if indexing != Indexing::Offset {
            self.write_back(inst.n, sum);
        }
    }

    /// Updates a base register, as the last effect of a load or store.
    pub fn write_back(&mut self, base: Reg, address: u32) {
        self.next_lane();
        self.set_r_as(base, Kind::Address, address);
    }

    #[inline]
    pub fn expect_aligned(&self, address: u32, align: u8) {
        if address & u32::from(align.saturating_sub(1)) != 0 {
            self.notice.set(Some(Notice::Misaligned { address, align }));
        }
    }

    /// One element in the target's byte order, zero-extended.
    pub fn load(&self, address: u32, ty: DataType) -> u64 {
        let mut bytes = [0; 8];
        if let Err(error) = self.world.memory.load(Address::global(address.into()), &mut bytes[..ty.bits as usize / 8])
        {
            self.raise(Event::Memory(error));
        }
        let value =
            if self.big_endian { u64::from_be_bytes(bytes) >> (64 - ty.bits) } else { u64::from_le_bytes(bytes) };
        if self.watched {
            self.touch(TouchKind::Load, address, ty.bits / 8);
        }
        if self.observed {
            self.trace_memory(false, address, ty, value);
        }
        value
    }

    /// Stores the low bits of `value` as one element in the target's byte order.
    pub fn store(&mut self, address: u32, ty: DataType, value: u64) {
        let bytes = if self.big_endian { (value << (64 - ty.bits)).to_be_bytes() } else { value.to_le_bytes() };
        if let Err(error) = self.world.memory.store(Address::global(address.into()), &bytes[..ty.bits as usize / 8]) {
            self.raise(Event::Memory(error));
        }
        if self.watched {
            self.touch(TouchKind::Store, address, ty.bits / 8);
        }
        if self.observed {
            self.trace_memory(true, address, ty, value & ty.mask());
        }
    }
}
