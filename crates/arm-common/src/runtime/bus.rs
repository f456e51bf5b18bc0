//! A routine's way to memory, whatever the width of an address.

use lanestep_machine::{AddressPart, TouchKind};
use lanestep_term::{Integer, Value};

use crate::{Chassis, DataType, Notice};

pub trait Bus {
    fn is_big_endian(&self) -> bool;

    /// An integer of 8 to 128 bits.
    fn read(&self, address: u64, bits: u32) -> u128;

    fn write(&mut self, address: u64, bits: u32, value: u128);

    /// One element, which a picture shows as of its type.
    fn write_as(&mut self, address: u64, ty: DataType, value: u64);

    fn copy_byte(&mut self, to: u64, from: u64);

    /// Says what an argument does for the accesses.
    fn trace(&self, value: u64, part: AddressPart);

    fn make_atomic(&self, kind: TouchKind, address: u64, size: u32);

    fn expect_alignment(&self, address: u64, align: u8);

    fn note_overlap(&self, to: u64, from: u64);

    fn order(&self);
}

fn narrow<A: Integer>(address: u64) -> A {
    Value::new(address).cast::<A>().unchecked()
}

impl<A: Integer + Into<u64>, R: Copy> Bus for Chassis<A, R> {
    fn is_big_endian(&self) -> bool {
        self.big_endian
    }

    fn read(&self, address: u64, bits: u32) -> u128 {
        self.load_integer(address, bits)
    }

    fn write(&mut self, address: u64, bits: u32, value: u128) {
        self.store_integer(address, bits, value);
    }

    fn write_as(&mut self, address: u64, ty: DataType, value: u64) {
        self.store(address, ty, value);
    }

    fn copy_byte(&mut self, to: u64, from: u64) {
        self.store(to, DataType::BYTE, self.load(from, DataType::BYTE));
    }

    fn trace(&self, value: u64, part: AddressPart) {
        self.trace_part(narrow(value), part);
    }

    fn make_atomic(&self, kind: TouchKind, address: u64, size: u32) {
        self.touch_atomically(kind, narrow(address), size);
    }

    fn expect_alignment(&self, address: u64, align: u8) {
        self.expect_aligned(address, align);
    }

    fn note_overlap(&self, to: u64, from: u64) {
        self.notice.set(Some(Notice::Overlap { to: narrow(to), from: narrow(from) }));
    }

    fn order(&self) {
        self.barrier();
    }
}

impl<A: Integer + Into<u64>, R: Copy> Chassis<A, R> {
    /// The elements of an integer of 8 to 128 bits in memory: the address, the type and the lowest bit of each.
    fn elements(&self, address: u64, bits: u32) -> impl Iterator<Item = (u64, DataType, u32)> + use<A, R> {
        let ty = DataType::new(crate::Kind::Bits, bits.min(64));
        let last = if self.big_endian { bits - ty.bits } else { 0 };
        (0..bits).step_by(64).map(move |low| (address.wrapping_add((low / 8).into()), ty, low.abs_diff(last)))
    }

    /// For a convention or a routine, which is only ever run.
    pub fn load_integer(&self, address: u64, bits: u32) -> u128 {
        self.elements(address, bits).map(|(at, ty, low)| u128::from(self.load(at, ty).known()) << low).sum()
    }

    pub fn store_integer(&mut self, address: u64, bits: u32, value: u128) {
        self.elements(address, bits).for_each(|(at, ty, low)| self.store(at, ty, (value >> low) as u64));
    }
}
