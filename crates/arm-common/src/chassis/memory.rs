//! Loads and stores of one element.

use lanestep_machine::{Attempt, Items, Shadow, TouchKind};
use lanestep_target::{Address, Space};
use lanestep_term::{Integer, Value};

use super::{Chassis, Event, Notice};
use crate::{DataType, LowBits};

impl<A: Integer + Into<u64>, R: Copy> Chassis<A, R> {
    #[inline]
    pub fn expect_aligned(&self, address: impl LowBits, align: u8) {
        if align > 1 {
            self.demand_aligned(address.low_bits(), align);
        }
    }

    fn demand_aligned(&self, address: Value<A>, align: u8) {
        let is_aligned = (address & A::from_bits((align - 1).into())).eq(A::from_bits(0));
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

    fn load_element(&self, address: Value<A>, ty: DataType) -> Value<u64> {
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
    fn load_from(&self, shadow: &Shadow, address: Value<A>, ty: DataType) -> Value<u64> {
        self.expect_element_aligned(address, ty.bits / 8);
        let kind = self.atomic_kind.unwrap_or(TouchKind::Load);
        self.in_byte_order(shadow.load(kind, Space::Global, address.cast(), ty.bits / 8), ty)
    }

    /// Stores the low bits of `value` as one element in the target's byte order.
    #[inline(always)]
    pub fn store(&mut self, address: impl LowBits, ty: DataType, value: impl LowBits) {
        self.store_element(address.low_bits(), ty, value.low_bits());
    }

    fn store_element(&mut self, address: Value<A>, ty: DataType, value: Value<u64>) {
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
    fn divert(&self, address: A, ty: DataType, stored: Option<&[u8]>) -> Option<Vec<u8>> {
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

    pub(super) fn expect_element_aligned(&self, address: Value<A>, size: u32) {
        self.expect_aligned(address, self.element_align.min(size as u8));
    }
}

#[inline(never)]
fn swap_bytes(element: Value<u64>, ty: DataType) -> Value<u64> {
    element.swap_bytes() >> (64 - ty.bits)
}
