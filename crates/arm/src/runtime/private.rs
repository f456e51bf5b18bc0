//! The routines with a convention of their own, which keeps nearly every register.

use lanestep_arm_common::run::Processor;
use lanestep_arm_common::runtime::{SMASHED, index_from};
use lanestep_machine::asm::linker;
use lanestep_target::address::{THREAD_POINTER, THREAD_VARIABLE_GETTER};

use crate::cpu::{Cpu, units};
use crate::isa::{DataType, Reg};

/// It fails with the reason for a fault.
type Routine = fn(&mut Cpu) -> Result<(), &'static str>;

/// Their addresses are four bytes apart, from that of the first.
const FIRST: u64 = THREAD_VARIABLE_GETTER;
const ROUTINES: [(&str, Routine); 6] = [
    ("__tlv_bootstrap", thread_variable),
    ("__aeabi_read_tp", |cpu| give(cpu, 0, THREAD_POINTER as u32)),
    // Windows touches each page of a large frame, whose size it takes in words and gives in bytes.
    ("__chkstk", |cpu| give(cpu, 4, cpu.r(Reg::r(4)).known() << 2)),
    ("__security_check_cookie", |cpu| (cpu.r(Reg::r(0)).known() == linker::STACK_GUARD).then_some(()).ok_or(SMASHED)),
    ("__stack_chk_fail", |_| Err(SMASHED)),
    ("___stack_chk_fail", |_| Err(SMASHED)),
];

pub(super) fn address_of(name: &str) -> Option<u64> {
    ROUTINES.iter().position(|(own, _)| *own == name).map(|index| FIRST + 4 * index as u64)
}

pub(super) fn at(address: u64) -> Option<Routine> {
    ROUTINES.get(index_from(FIRST, address)?).map(|(_, routine)| *routine)
}

/// Apple's systems call this through a variable's descriptor.
fn thread_variable(cpu: &mut Cpu) -> Result<(), &'static str> {
    let member = cpu.r(Reg::r(0)).known().wrapping_add(4 * linker::ADDRESS_IN_CONTROL);
    give(cpu, 0, cpu.load(member, DataType::WORD).known() as u32)
}

/// Returns a word, and spoils r12 and the flags.
fn give(cpu: &mut Cpu, register: u8, value: u32) -> Result<(), &'static str> {
    cpu.spoil_now(&[12, units::APSR]);
    cpu.set_r(Reg::r(register), value);
    Ok(())
}
