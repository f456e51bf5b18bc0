//! System registers, barriers, traps, hints, and the pointer authentication that is switched off.

use lanestep_machine::Kind;

use super::BASE;
use crate::Features;
use crate::cpu::{Cpu, units};
use crate::isa::{Def, Inst, Shown};

/// In the order of the forms' words.
const STATUS_REGISTERS: [(&str, u16); 3] = [("nzcv", units::NZCV), ("fpcr", units::FPCR), ("fpsr", units::FPSR)];
const BARRIER: Def = BASE.forms("sy/st/ld/ish/ishst/ishld/nsh/nshst/nshld/osh/oshst/oshld | #0..15");
const AUTHENTICATING: Def = BASE.also_needs(Features::PAUTH);
const IS_OFF: &str = "Does nothing, since pointer authentication is off.";

pub(super) const DEFS: &[Def] = &[
    BASE.forms("Xd, nzcv/fpcr/fpsr").op("mrs", read_status, "Reads the flags, the float modes or the float status."),
    BASE.forms("nzcv/fpcr/fpsr, Xn").op("msr", write_status, "Sets the flags, the float modes or the float status."),
    BASE.forms("Xd, tpidr_el0/tpidrro_el0").op(
        "mrs",
        |cpu, i| cpu.set_r_as(i.d, Kind::Address, cpu.thread_registers[usize::from(i.choice)].into()),
        "Reads the thread pointer.",
    ),
    BARRIER.op("dmb", |cpu, _| cpu.barrier(), "Orders the memory accesses before it and those after it."),
    BARRIER.op("dsb", |cpu, _| cpu.barrier(), "Waits for the memory accesses before it to finish."),
    BASE.forms("(sy | #0..15)?").op("isb", |cpu, _| cpu.safeguard(), "Fetches the instructions after it again."),
    BASE.op("csdb ssbb pssbb sb esb", |cpu, _| cpu.safeguard(), "Limits speculation, which changes no result."),
    BASE.forms("#0..65535").op("brk hlt udf", |cpu, _| cpu.trap(), "Stops the program."),
    BASE.op("nop yield wfe wfi sev sevl dgh", |_, _| {}, "Does nothing to registers or memory."),
    BASE.forms("#0..127").op("hint", |_, _| {}, "Does nothing to registers or memory."),
    BASE.forms("(c/j/jc)?").op("bti", |_, _| {}, "Marks a place that a jump through a register may reach."),
    BASE.op(
        "paciasp pacibsp paciaz pacibz pacia1716 pacib1716 autiasp autibsp autiaz autibz autia1716 autib1716 xpaclri",
        |_, _| {},
        IS_OFF,
    ),
    AUTHENTICATING.forms("Xd, An").op("pacia pacib pacda pacdb autia autib autda autdb", |_, _| {}, IS_OFF),
    AUTHENTICATING.forms("Xd").op(
        "paciza pacizb pacdza pacdzb autiza autizb autdza autdzb xpaci xpacd",
        |_, _| {},
        IS_OFF,
    ),
];

fn read_status(cpu: &mut Cpu, i: &Inst) {
    let (name, unit) = STATUS_REGISTERS[usize::from(i.choice)];
    cpu.set_r_as(i.d, Kind::Bits, cpu.status_register(name, unit).unexplained().cast());
}

fn write_status(cpu: &mut Cpu, i: &Inst) {
    let (name, unit) = STATUS_REGISTERS[usize::from(i.choice)];
    cpu.set_status_register(name, unit, cpu.r_as(i.n, Kind::Bits).cast());
}
