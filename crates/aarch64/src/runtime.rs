//! The runtime library that the two ARMs share, and the routines with a convention that keeps nearly every register.

use std::sync::OnceLock;

use lanestep_arm_common::run::Processor;
use lanestep_arm_common::runtime::{Flavour, Library, SMASHED, index_from};
use lanestep_machine::{Memory, asm::linker};
use lanestep_target::{Address, Target, address::THREAD_VARIABLE_GETTER};

use crate::System;
use crate::cpu::{Cpu, Units, units};
use crate::isa::Reg;
use crate::set::PLATFORM;

/// It fails with the reason for a fault.
type Private = fn(&mut Cpu) -> Result<(), &'static str>;

/// Their addresses are four bytes apart. Descriptors of thread-local globals lead to the first two.
const PRIVATE: [(&str, Private); 7] = [
    ("__tlv_bootstrap", |cpu| {
        spoil_scratch(cpu);
        give_member(cpu, linker::ADDRESS_IN_CONTROL)
    }),
    ("_dl_tlsdesc_return", |cpu| give_member(cpu, 1)),
    // These touch each page of a large frame.
    ("__chkstk", probe),
    ("___chkstk_darwin", probe),
    ("__security_check_cookie", |cpu| {
        (cpu.r(Reg::x(0)).known() == linker::STACK_GUARD.into()).then_some(()).ok_or(SMASHED)
    }),
    ("__stack_chk_fail", |_| Err(SMASHED)),
    ("___stack_chk_fail", |_| Err(SMASHED)),
];

pub(crate) fn library(target: &Target) -> &'static Library {
    static LIBRARIES: [OnceLock<Library>; 2] = [OnceLock::new(), OnceLock::new()];
    let has_quad_long_double = System::of(target) == System::Standard;
    let flavour = Flavour { platform: &PLATFORM, has_aeabi: false, has_quad_long_double };
    LIBRARIES[usize::from(has_quad_long_double)].get_or_init(|| Library::new(flavour))
}

pub(crate) fn address_of(library: &Library, name: &str) -> Option<u64> {
    let private = (THREAD_VARIABLE_GETTER..).step_by(4).zip(PRIVATE).find(|(_, (own, _))| *own == name);
    private.map(|(address, _)| address).or_else(|| library.address_of(name))
}

pub(crate) fn private_at(address: u64) -> Option<Private> {
    Some(PRIVATE.get(index_from(THREAD_VARIABLE_GETTER, address)?)?.1)
}

/// Android and Fuchsia keep the stack protector's guard beside the thread pointer.
pub(crate) fn place_guards(memory: &mut Memory, big_endian: bool) {
    let guard = u64::from(linker::STACK_GUARD);
    for place in [PLATFORM.thread_pointer + 40, PLATFORM.thread_pointer - 16] {
        memory.initialise(Address::global(place), &if big_endian { guard.to_be_bytes() } else { guard.to_le_bytes() });
    }
}

/// Returns a word of the descriptor that x0 points at.
fn give_member(cpu: &mut Cpu, index: u32) -> Result<(), &'static str> {
    let member = cpu.load_integer(cpu.r(Reg::x(0)).known().wrapping_add(8 * u64::from(index)), 64);
    cpu.spoil_now(&[units::NZCV]);
    cpu.write(Reg::x(0), member);
    Ok(())
}

fn probe(cpu: &mut Cpu) -> Result<(), &'static str> {
    spoil_scratch(cpu);
    Ok(())
}

/// x16, x17 and the flags.
fn spoil_scratch(cpu: &mut Cpu) {
    let scratch = Units::of(Reg::x(16)) | Units::of(Reg::x(17)) | Units::one(units::NZCV);
    cpu.spoil_now(&Vec::from_iter(scratch.iter()));
}
