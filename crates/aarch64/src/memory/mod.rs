//! Loads, stores and atomic operations.

mod atomic;
mod exclusive;
mod single;
mod structure;

use lanestep_machine::Format;

use crate::Features;
use crate::catalogue::Family;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Doubleword, Inst, Kind, Reg};

const BASE: Def = Def::needs(Features::NONE);

pub(crate) const FAMILIES: &[Family] = &[
    ("Loads and stores", single::DEFS),
    ("Loads and stores of vectors and structures", structure::WHOLE.as_flattened()),
    ("Loads and stores of one structure", structure::SINGLE.as_flattened()),
    ("Exclusive and ordered accesses", exclusive::DEFS),
    ("Atomic updates", atomic::UPDATES.as_flattened()),
    ("Atomic exchanges", atomic::EXCHANGES),
];

const HALF_OF_Q: DataType = DataType::new(Kind::Bits, 64);

/// The bytes that one register's access moves.
fn size(i: &Inst) -> u32 {
    i.shape.element / 8
}

/// The bytes of `d`'s access, and of `e`'s after it if there is one.
fn whole_size(i: &Inst) -> u32 {
    if i.e.is_present() { 2 * size(i) } else { size(i) }
}

/// Loads `d`, and `e` from the bytes after it.
#[inline]
fn load_registers(cpu: &mut Cpu, i: &Inst, address: Doubleword) {
    load(cpu, i, i.d, address);
    if i.e.is_present() {
        cpu.next_lane();
        load(cpu, i, i.e, address + u64::from(size(i)));
    }
}

#[inline]
fn store_registers(cpu: &mut Cpu, i: &Inst, address: Doubleword) {
    store(cpu, i, i.d, address);
    if i.e.is_present() {
        store(cpu, i, i.e, address + u64::from(size(i)));
    }
}

#[inline]
fn load(cpu: &mut Cpu, i: &Inst, register: Reg, address: Doubleword) {
    if register.is_general() {
        let value = i.ty.value(cpu.load(address, i.ty)).cast();
        cpu.set_r_as(register, Format::from(i.ty).kind, value);
    } else if register.bits() == 128 {
        let halves = halves(cpu, address);
        cpu.write_lanes(register, HALF_OF_Q, |cpu, half| cpu.load(halves[half as usize], HALF_OF_Q));
    } else {
        cpu.write_lanes(register, i.ty, |cpu, _| cpu.load(address, i.ty));
    }
}

#[inline]
fn store(cpu: &mut Cpu, i: &Inst, register: Reg, address: Doubleword) {
    if register.bits() == 128 {
        for (half, address) in (0..).zip(halves(cpu, address)) {
            cpu.store(address, HALF_OF_Q, cpu.lane(register, HALF_OF_Q, half));
        }
    } else {
        cpu.store(address, i.ty, cpu.lane(register, i.ty, 0));
    }
}

/// Where the low and the high half of a q register are in memory, since it is stored as one number.
fn halves(cpu: &Cpu, address: Doubleword) -> [Doubleword; 2] {
    cpu.expect_aligned(address, cpu.element_align);
    if cpu.big_endian { [address + 8, address] } else { [address, address + 8] }
}
