//! The status register, traps, hints and barriers.

use lanestep_target::address::THREAD_POINTER;

use super::BASE;
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{Def, Inst, Suffix, Word};

const STATUS: Def = BASE.baseline();
const HINT: Def = BASE.baseline().narrow(" ");
const BARRIER: Def = Def::needs(Features::BARRIERS)
    .baseline()
    .suffix(Suffix::ThumbCondition)
    .forms("(sy | st | ish | ishst | nsh | nshst | osh | oshst | #0..15)?");
const TRAP: Def = BASE.baseline();

pub(super) const DEFS: &[Def] = &[
    STATUS.forms("Gd, (apsr | @arm cpsr)").op(
        "mrs",
        |cpu, i| cpu.set_r(i.d, cpu.apsr()),
        "Copies the flags into a register.",
    ),
    STATUS.forms("(apsr | apsr_nzcvq | @arm cpsr_f), (Gm | @arm #mod)").op(
        "msr",
        |cpu, i| cpu.set_nzcvq(source(cpu, i)),
        "Sets N, Z, C, V and Q from a register's top bits.",
    ),
    STATUS.forms("apsr_g, Gm").op(
        "msr",
        |cpu, i| cpu.set_ge(source(cpu, i) >> 16),
        "Sets the GE flags from bits 16 to 19 of a register.",
    ),
    STATUS.forms("apsr_nzcvqg, Gm").op("msr", set_all_flags, "Sets N, Z, C, V, Q and the GE flags from a register."),
    HINT.op("nop", nothing, "Does nothing."),
    HINT.also_needs(Features::V6).op(
        "yield wfe wfi sev sevl csdb esb",
        safeguard,
        "A hint about waiting or speculation, which changes nothing here.",
    ),
    Def::needs(Features::V7).suffix(Suffix::None).op(
        "bti",
        nothing,
        "Marks a place where an indirect branch may land.",
    ),
    Def::needs(Features::V7).forms("r12, lr, sp").op(
        "pac pacbti aut",
        nothing,
        "Signs or checks the return address. Pointer authentication is off, so this changes nothing.",
    ),
    BARRIER.op("dmb dsb", barrier, "Makes other threads see the earlier memory accesses before the later ones."),
    BARRIER.also_needs(Features::V8).forms("ld | ishld | nshld | oshld").op(
        "dmb dsb",
        barrier,
        "Finishes the earlier loads before any later memory access.",
    ),
    BARRIER.forms("(sy | #15)?").op("isb", safeguard, "Refetches the instructions that follow."),
    Def::needs(Features::V6).forms("p15, #0, Gd, c7, c10, #4..5").op(
        "mcr",
        barrier,
        "ARMv6's memory barrier: other threads see the earlier accesses before the later ones.",
    ),
    Def::needs(Features::V6K).forms("p15, #0, Gd, c13, c0, #2..4").op(
        "mrc",
        |cpu, i| cpu.set_r(i.d, THREAD_POINTER as u32),
        "Reads the thread pointer, from which the thread's own globals are found.",
    ),
    Def::needs(Features::V5TE)
        .suffix(Suffix::ThumbCondition)
        .forms(concat!(
            "[Pn] | label | @thumb [Pn, (#-255..4095 | Gm(, lsl #0..3)?)] | @arm [Pn, (#-4095..4095 | ±Gm(, ",
            shifts!(),
            ")?)]"
        ))
        .op("pld pldw pli", nothing, "Hints that an address will be used soon."),
    TRAP.forms("#0..65535").narrow("#0..255").op(
        "udf",
        trap,
        "Stops the program with an undefined-instruction exception.",
    ),
    TRAP.forms("(#0..65535)?").narrow("(#0..255)?").op("bkpt", trap, "Stops the program at a breakpoint."),
    TRAP.narrow(" ").op("trap __brkdiv0", trap, "Stops the program."),
    TRAP.forms("#0..4294967295")
        .check(|i| {
            if matches!(i.imm, 0xe7ff_defe | 0xdefe) { Ok(()) } else { Err("only the encodings of trap are modelled") }
        })
        .op(".inst", trap, "Stops the program, with the encoding that llc uses for a trap."),
];

fn nothing(_: &mut Cpu, _: &Inst) {}

fn barrier(cpu: &mut Cpu, _: &Inst) {
    cpu.barrier();
}

fn safeguard(cpu: &mut Cpu, _: &Inst) {
    cpu.safeguard();
}

fn trap(cpu: &mut Cpu, _: &Inst) {
    cpu.trap();
}

fn source(cpu: &Cpu, i: &Inst) -> Word {
    super::data::operand2(cpu, i).value
}

fn set_all_flags(cpu: &mut Cpu, i: &Inst) {
    let value = source(cpu, i);
    cpu.set_nzcvq(value);
    cpu.set_ge(value >> 16);
}
