//! Addressing modes, loads and stores, and the exclusive monitor.

use lanestep_machine::{AddressPart, Attempt, Items, Kind, Shadow, TouchKind};
use lanestep_target::{Address, Space};
use lanestep_term::Value;

use super::{Cpu, Event, Notice, units};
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

    #[inline]
    pub fn expect_aligned(&self, address: impl LowBits, align: u8) {
        if align > 1 {
            self.demand_aligned(address.low_bits(), align);
        }
    }

    fn demand_aligned(&self, address: Word, align: u8) {
        let is_aligned = (address & u32::from(align - 1)).eq(0);
        match &self.world.shadow {
            Some(shadow) => shadow.demand(is_aligned),
            None if is_aligned.unchecked() => {}
            None => self.notice.set(Some(Notice::Misaligned { address: address.unchecked(), align })),
        }
    }

    /// One element in the target's byte order, zero-extended.
    #[inline(always)]
    pub fn load(&self, address: impl LowBits, ty: DataType) -> Value<u64> {
        self.load_element(address.low_bits(), ty)
    }

    fn load_element(&self, address: Word, ty: DataType) -> Value<u64> {
        if let Some(shadow) = &self.world.shadow {
            return self.load_from(shadow, address, ty);
        }
        let (address, mut bytes) = (address.unchecked(), [0; 8]);
        if self.world.diverts
            && let Some(loaded) = self.divert(address, ty, None)
        {
            bytes[..loaded.len()].copy_from_slice(&loaded);
            let value = self.in_byte_order(u64::from_le_bytes(bytes).into(), ty).unchecked();
            return if self.observed { self.trace_load(address, ty, value) } else { value.into() };
        }
        if let Err(error) = self.world.memory.load(Address::global(address.into()), &mut bytes[..ty.bits as usize / 8])
        {
            self.raise(Event::Memory(error));
        }
        let value = self.in_byte_order(u64::from_le_bytes(bytes).into(), ty).unchecked();
        if self.watched {
            self.touch(TouchKind::Load, address, ty.bits / 8);
        }
        if self.observed { self.trace_load(address, ty, value) } else { value.into() }
    }

    #[cold]
    fn load_from(&self, shadow: &Shadow, address: Word, ty: DataType) -> Value<u64> {
        self.expect_element_aligned(address, ty.bits / 8);
        let kind = self.atomic_kind.unwrap_or(TouchKind::Load);
        self.in_byte_order(shadow.load(kind, Space::Global, address.cast(), ty.bits / 8), ty)
    }

    /// Stores the low bits of `value` as one element in the target's byte order.
    #[inline(always)]
    pub fn store(&mut self, address: impl LowBits, ty: DataType, value: impl LowBits) {
        self.store_element(address.low_bits(), ty, value.low_bits());
    }

    fn store_element(&mut self, address: Word, ty: DataType, value: Value<u64>) {
        let ordered = self.in_byte_order(value, ty);
        if let Some(shadow) = &self.world.shadow {
            self.expect_element_aligned(address, ty.bits / 8);
            let kind = self.atomic_kind.unwrap_or(TouchKind::Store);
            return shadow.store(kind, Space::Global, address.cast(), ty.bits / 8, ordered);
        }
        let (address, bytes) = (address.unchecked(), ordered.unchecked().to_le_bytes());
        if self.world.diverts && self.divert(address, ty, Some(&bytes[..ty.bits as usize / 8])).is_some() {
            return;
        }
        if let Err(error) = self.world.memory.store(Address::global(address.into()), &bytes[..ty.bits as usize / 8]) {
            self.raise(Event::Memory(error));
        }
        if self.watched {
            self.touch(TouchKind::Store, address, ty.bits / 8);
        }
        if self.observed {
            self.trace_store(address, ty, value.unchecked() & ty.mask());
        }
    }

    /// See [`lanestep_machine::Referee::divert`]. Such an address need be neither set nor aligned.
    #[cold]
    fn divert(&self, address: u32, ty: DataType, stored: Option<&[u8]>) -> Option<Vec<u8>> {
        let (moment, items) = (self.world.moment(self.next.wrapping_sub(1)), Items::one(0));
        let (address, size) = (Some(Address::global(address.into())), ty.bits as usize / 8);
        let referee = self.world.referee.as_ref().filter(|_| self.atomic_kind.is_none())?;
        let loaded = referee.divert(&Attempt { moment, items, address, is_flat: true, size, stored })?;
        self.notice.take();
        Some(loaded)
    }

    /// Between an element and its bytes read as little-endian, either way.
    #[inline]
    fn in_byte_order(&self, element: Value<u64>, ty: DataType) -> Value<u64> {
        if self.big_endian { swap_bytes(element, ty) } else { element }
    }

    pub(super) fn expect_element_aligned(&self, address: Word, size: u32) {
        self.expect_aligned(address, self.element_align.min(size as u8));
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

#[inline(never)]
fn swap_bytes(element: Value<u64>, ty: DataType) -> Value<u64> {
    element.swap_bytes() >> (64 - ty.bits)
}
