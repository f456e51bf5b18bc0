//! Moves among S, D, core and status registers, and their loads and stores.

use super::write;
use crate::Features;
use crate::cpu::{Cpu, fpscr};
use crate::isa::{DataType, Def, Inst, Reg, Shown, Suffix, Word};
use crate::scalar::load_store::{Order, load_list, pop, push, store_list};

const REGISTERS: Def = Def::needs(Features::FP_REGISTERS);
const ANY_TYPE: Def = REGISTERS.types("*");
const HALVES: Def = Def::needs(Features::FP16_REGISTERS).types("f16");
const HALF_MOVE: Def = Def::needs(Features::FULL_FP16).types("f16").suffix(Suffix::None).forms("Sd, Sm");
const M_PROFILE: Def = REGISTERS.also_needs(Features::V8_1M);
const PREDICATE: Def = Def::needs(Features::MVE).suffix(Suffix::Condition);

const WORD: DataType = DataType::WORD;
/// The FPSCR's bits that exist: the flags, the modes, and the cumulative exceptions.
const FPSCR_BITS: u32 = 0xffc8_009f;
const NZCVQC: u32 = fpscr::NZCV | fpscr::SATURATED;

pub(super) const MOVES: &[Def] = &[
    REGISTERS.types("f32 f64").forms("Fd, Fm").op("vmov", |cpu, i| copy(cpu, i, i.ty), "Copies a float."),
    REGISTERS.forms("Sd, Sm").op("vmov", |cpu, i| copy(cpu, i, WORD), "Copies an S register."),
    Def::needs(Features::VFP3).types("f16 f32 f64").forms("Fd, #fp").op(
        "vmov",
        |cpu, i| write(cpu, i.d, i.ty, cpu.constant_of(i.ty, i.imm).stated()),
        "Sets a register to a float constant.",
    ),
    REGISTERS.types("- 32").forms("Sd, Rm | Rd, Sm").op(
        "vmov",
        |cpu, i| copy(cpu, i, WORD),
        "Copies 32 bits between a core register and an S register.",
    ),
    HALVES.forms("Sd, Gm | Gd, Sm").op(
        "vmov",
        |cpu, i| copy(cpu, i, i.ty),
        "Copies 16 bits between a core register and an S register, with zeros above them.",
    ),
    ANY_TYPE.forms("Dd, Gn, Gm | Sd, Se=d+1, Gn, Gm").op(
        "vmov",
        join,
        "Copies two core registers into a D register or two S registers, low word first.",
    ),
    ANY_TYPE.forms("Gd, Ge~d, (Dm | Sm, Sn=m+1)").op(
        "vmov",
        split,
        "Copies a D register or two S registers into two core registers, low word first.",
    ),
    REGISTERS.types("32 -").forms("Dd[x], Gm").op(
        "vmov",
        |cpu, i| cpu.set_lane(i.d, WORD, lane(i), cpu.r(i.m)),
        "Copies a core register into one word of a D register.",
    ),
    REGISTERS.types("32 -").forms("Gd, Dm[x]").op(
        "vmov",
        |cpu, i| cpu.set_r(i.d, cpu.lane(i.m, WORD, lane(i))),
        "Copies one word of a D register into a core register.",
    ),
    HALF_MOVE.op(
        "vmovx",
        |cpu, i| write(cpu, i.d, i.ty, cpu.lane(i.m, i.ty, 1)),
        "Copies the top half of an S register to the bottom of another, and clears its top.",
    ),
    HALF_MOVE.op(
        "vins",
        |cpu, i| cpu.set_lane(i.d, i.ty, 1, cpu.lane(i.m, i.ty, 0)),
        "Copies the bottom half of an S register to the top of another, and keeps its bottom.",
    ),
    REGISTERS.forms("apsr_nzcv, fpscr").op(
        "vmrs",
        copy_flags,
        "Copies the result of a float compare to the flags that conditions test.",
    ),
    REGISTERS.op("fmstat", copy_flags, "Copies the result of a float compare to the flags that conditions test."),
    REGISTERS.forms("Gd, fpscr").op(
        "vmrs",
        |cpu, i| cpu.set_r(i.d, cpu.fpscr(fpscr_bits(cpu))),
        "Copies the FPSCR into a core register.",
    ),
    REGISTERS.forms("fpscr, Gm").op(
        "vmsr",
        |cpu, i| write_fpscr(cpu, cpu.r(i.m)),
        "Sets the FPSCR: its flags, modes and exceptions.",
    ),
    M_PROFILE.forms("Gd, fpscr_nzcvqc").op(
        "vmrs",
        |cpu, i| cpu.set_r(i.d, cpu.fpscr(NZCVQC)),
        "Copies the FPSCR's N, Z, C, V and QC flags into a core register.",
    ),
    M_PROFILE.forms("fpscr_nzcvqc, Gm").op(
        "vmsr",
        |cpu, i| cpu.set_fpscr(NZCVQC, cpu.r(i.m)),
        "Sets the FPSCR's N, Z, C, V and QC flags.",
    ),
    PREDICATE.forms("Gd, p0").op(
        "vmrs",
        |cpu, i| cpu.set_r(i.d, cpu.p0()),
        "Copies the predicate, a bit for each byte of a vector, into a core register.",
    ),
    PREDICATE.forms("p0, Gm").op(
        "vmsr",
        |cpu, i| cpu.set_p0(cpu.r(i.m)),
        "Sets the predicate from the low 16 bits of a core register.",
    ),
];

const SINGLE: Def = REGISTERS.types("- 32").forms("Sd, ([Pn(, #-1020..1020*4)?] | label)");
const DOUBLE: Def = REGISTERS.types("- 64").forms("Dd, ([Pn(, #-1020..1020*4)?] | label)");
const HALF: Def = HALVES.types("16").forms("Sd, ([Pn(, #-510..510*2)?] | label)");
const SPILL: Def = PREDICATE.forms("p0, ([Rn(, #-508..508*4)?] | [Rn, #-508..508*4]! | [Rn], #-508..508*4)");
const SYSTEM_SPILL: Def = M_PROFILE.forms("fpscr, ([Rn(, #-508..508*4)?] | [Rn, #-508..508*4]! | [Rn], #-508..508*4)");
const FLAGS_SPILL: Def =
    M_PROFILE.forms("fpscr_nzcvqc, ([Rn(, #-508..508*4)?] | [Rn, #-508..508*4]! | [Rn], #-508..508*4)");
const UPWARD: Def = ANY_TYPE.forms("Rn(!)?, ({S} | {D})");
const DOWNWARD: Def = ANY_TYPE.forms("Rn!, ({S} | {D})");
const STACK: Def = ANY_TYPE.forms("{S} | {D}");

pub(super) const MEMORY: &[Def] = &[
    SINGLE.op("vldr", |cpu, i| load(cpu, i, WORD), "Loads an S register."),
    DOUBLE.op("vldr", |cpu, i| load(cpu, i, WORD.sized(64)), "Loads a D register."),
    HALF.op("vldr", |cpu, i| load(cpu, i, i.ty), "Loads 16 bits into an S register, with zeros above them."),
    SPILL.op(
        "vldr",
        |cpu, i| cpu.access(i, |cpu, address| cpu.set_p0(cpu.load(address, WORD).cast())),
        "Loads the predicate from a word.",
    ),
    SYSTEM_SPILL.op("vldr", |cpu, i| load_fpscr(cpu, i, fpscr_bits(cpu)), "Loads the FPSCR from a word."),
    FLAGS_SPILL.op("vldr", |cpu, i| load_fpscr(cpu, i, NZCVQC), "Loads the FPSCR's N, Z, C, V and QC flags."),
    REGISTERS.forms("Sd, =value").op(
        "vldr",
        |cpu, i| set_constant(cpu, i, WORD),
        "Sets an S register to any constant.",
    ),
    REGISTERS.forms("Dd, =value").op(
        "vldr",
        |cpu, i| set_constant(cpu, i, WORD.sized(64)),
        "Sets a D register to any constant.",
    ),
    SINGLE.op("vstr", |cpu, i| store(cpu, i, WORD), "Stores an S register."),
    DOUBLE.op("vstr", |cpu, i| store(cpu, i, WORD.sized(64)), "Stores a D register."),
    HALF.op("vstr", |cpu, i| store(cpu, i, i.ty), "Stores the bottom 16 bits of an S register."),
    SPILL.op(
        "vstr",
        |cpu, i| cpu.access(i, |cpu, address| cpu.store(address, WORD, cpu.p0())),
        "Stores the predicate as a word.",
    ),
    SYSTEM_SPILL.op("vstr", |cpu, i| store_fpscr(cpu, i, fpscr_bits(cpu)), "Stores the FPSCR as a word."),
    FLAGS_SPILL.op("vstr", |cpu, i| store_fpscr(cpu, i, NZCVQC), "Stores the FPSCR's N, Z, C, V and QC flags."),
    UPWARD.op(
        "vldmia vldm",
        |cpu, i| load_list(cpu, i, Order::UpFrom),
        "Loads consecutive registers from the address up.",
    ),
    DOWNWARD.op(
        "vldmdb",
        |cpu, i| load_list(cpu, i, Order::Below),
        "Loads consecutive registers from below the address.",
    ),
    UPWARD.op(
        "vstmia vstm",
        |cpu, i| store_list(cpu, i, Order::UpFrom),
        "Stores consecutive registers from the address up.",
    ),
    DOWNWARD.op("vstmdb", |cpu, i| store_list(cpu, i, Order::Below), "Stores consecutive registers below the address."),
    STACK.op("vpush", push, "Stores registers below the stack pointer, and moves it down past them."),
    STACK.op("vpop", pop, "Loads registers from the stack, and moves the stack pointer up past them."),
];

fn lane(i: &Inst) -> u32 {
    i.lane.unwrap_or(0).into()
}

fn fpscr_bits(cpu: &Cpu) -> u32 {
    if cpu.has_mve { FPSCR_BITS | fpscr::TAIL_SIZE } else { FPSCR_BITS }
}

/// Terms say nothing of code that may select the alternative half format.
fn write_fpscr(cpu: &Cpu, value: Word) {
    cpu.world.shadow.iter().for_each(|shadow| shadow.assume((value & fpscr::ALTERNATIVE_HALF).eq(0)));
    cpu.set_fpscr(fpscr_bits(cpu), value);
}

fn copy(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    let value = cpu.lane(i.m, ty, 0);
    if i.d.is_core() { cpu.set_r(i.d, value) } else { write(cpu, i.d, ty, value) }
}

/// Where word `index` of a D register, or of the S register `first` and its successor, is.
fn word_of(first: Reg, index: u8) -> (Reg, u32) {
    if first.bits() == 64 { (first, index.into()) } else { (first.plus(index), 0) }
}

fn join(cpu: &mut Cpu, i: &Inst) {
    for (index, source) in (0..).zip([i.n, i.m]) {
        let (register, lane) = word_of(i.d, index);
        cpu.set_lane(register, WORD, lane, cpu.r(source));
        cpu.next_lane();
    }
}

fn split(cpu: &mut Cpu, i: &Inst) {
    for (index, destination) in (0..).zip([i.d, i.e]) {
        let (register, lane) = word_of(i.m, index);
        cpu.set_r(destination, cpu.lane(register, WORD, lane));
        cpu.next_lane();
    }
}

fn copy_flags(cpu: &mut Cpu, _: &Inst) {
    cpu.set_nzcv(cpu.fpscr(fpscr::NZCV));
}

fn set_constant(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    write(cpu, i.d, ty, cpu.constant_of(ty, (i.imm as u64 & ty.mask()) as i64).stated());
}

fn load_fpscr(cpu: &mut Cpu, i: &Inst, bits: u32) {
    cpu.access(i, |cpu, address| {
        cpu.expect_aligned(address, 4);
        cpu.set_fpscr(bits, cpu.load(address, WORD).cast());
    });
}

fn store_fpscr(cpu: &mut Cpu, i: &Inst, bits: u32) {
    cpu.access(i, |cpu, address| {
        cpu.expect_aligned(address, 4);
        cpu.store(address, WORD, cpu.fpscr(bits));
    });
}

fn load(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    cpu.access(i, |cpu, address| {
        cpu.expect_aligned(address, (ty.bits / 8).min(4) as u8);
        write(cpu, i.d, ty, cpu.load(address, ty));
    });
}

fn store(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    cpu.access(i, |cpu, address| {
        cpu.expect_aligned(address, (ty.bits / 8).min(4) as u8);
        cpu.store(address, ty, cpu.lane(i.d, ty, 0));
    });
}
