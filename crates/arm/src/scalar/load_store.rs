//! Loads and stores of one, two or a list of core registers.

use lanestep_machine::Kind;

use super::BASE;
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{Class, DataType, Def, Indexing, Inst, Reg, Word};

/// The addressing modes of one register, given those of ARM state's constant and register offsets.
macro_rules! addresses {
    ($register:literal, $constant:literal, $index:expr) => {
        concat!(
            $register,
            ", ([Pn] | label | @thumb ([Pn, (#-255..4095 | Gm(, lsl #0..3)?)] | [Rn, #-255..255]! | [Rn], #-255..255) ",
            "| @arm ([Pn, (",
            $constant,
            " | ",
            $index,
            ")] | [Rn(, (",
            $constant,
            " | ",
            $index,
            "))?]! | [Rn], (",
            $constant,
            " | ",
            $index,
            ")))"
        )
    };
}

const ONE: Def = BASE.check(keeps_base_apart);
const WORD: Def = ONE
    .forms(addresses!("Pd", "#-4095..4095", concat!("±Pm(, ", shifts!(), ")?")))
    .narrow("Ld, ([Ln(, (#0..124*4 | Lm))?] | [Kn(, #0..1020*4)?] | label)");
const BYTE: Def = ONE
    .forms(addresses!("Gd", "#-4095..4095", concat!("±Gm(, ", shifts!(), ")?")))
    .narrow("Ld, [Ln(, (#0..31 | Lm))?]");
const HALFWORD: Def = ONE.forms(addresses!("Gd", "#-255..255", "±Gm")).narrow("Ld, [Ln(, (#0..62*2 | Lm))?]");
const SIGNED: Def = HALFWORD.narrow("Ld, [Ln, Lm]");
const TWO: Def = ONE.also_needs(Features::V5TE).forms(
    "@arm Ed<14, [Pn(, #-255..255)?] | @arm Ed<14, Ge=d+1, ([Pn(, (#-255..255 | ±Gm))?] \
     | [Rn, (#-255..255 | ±Gm)]! | [Rn], (#-255..255 | ±Gm) | label) \
     | @thumb Gd, Ge, ([Pn(, #-1020..1020*4)?] | [Rn, #-1020..1020*4]! | [Rn], #-1020..1020*4 | label)",
);

pub(super) const SINGLE: &[Def] = &[
    WORD.op("ldr", |cpu, i| load(cpu, i, DataType::WORD), "Loads a word."),
    BYTE.op("ldrb", |cpu, i| load(cpu, i, DataType::U8), "Loads a byte, with zeros above it."),
    HALFWORD.op("ldrh", |cpu, i| load(cpu, i, DataType::U16), "Loads a halfword, with zeros above it."),
    SIGNED.op("ldrsb", |cpu, i| load(cpu, i, DataType::S8), "Loads a byte, and extends its sign."),
    SIGNED.op("ldrsh", |cpu, i| load(cpu, i, DataType::S16), "Loads a halfword, and extends its sign."),
    TWO.check(|i| if i.d == i.e { Err("the two registers must differ") } else { keeps_base_apart(i) }).op(
        "ldrd",
        load_two,
        "Loads two consecutive words.",
    ),
    WORD.op("str", |cpu, i| store(cpu, i, DataType::WORD), "Stores a word."),
    BYTE.op("strb", |cpu, i| store(cpu, i, DataType::BYTE), "Stores a register's low byte."),
    HALFWORD.op("strh", |cpu, i| store(cpu, i, DataType::HALFWORD), "Stores a register's low halfword."),
    TWO.op("strd", store_two, "Stores two consecutive words."),
];

const LIST: Def = BASE.forms("Rn(!)?, {R}");
const ARM_LIST: Def = BASE.forms("@arm Rn(!)?, {R}");

pub(super) const MULTIPLE: &[Def] = &[
    BASE.forms("{R}").narrow("{L+lr}").op(
        "push",
        push,
        "Stores registers below the stack pointer, and moves it down past them.",
    ),
    BASE.forms("{R}").narrow("{L+pc}").op(
        "pop",
        pop,
        "Loads registers from the stack, and moves the stack pointer up past them.",
    ),
    LIST.narrow("Ln(!)?, {L}").op(
        "ldm ldmia ldmfd",
        |cpu, i| load_list(cpu, i, Order::UpFrom),
        "Loads registers from the words at the address and up.",
    ),
    ARM_LIST.op(
        "ldmib ldmed",
        |cpu, i| load_list(cpu, i, Order::Above),
        "Loads registers from the words above the address.",
    ),
    ARM_LIST.op(
        "ldmda ldmfa",
        |cpu, i| load_list(cpu, i, Order::DownFrom),
        "Loads registers from the words that end with the one at the address.",
    ),
    LIST.op(
        "ldmdb ldmea",
        |cpu, i| load_list(cpu, i, Order::Below),
        "Loads registers from the words below the address.",
    ),
    LIST.narrow("Ln!, {L}").op(
        "stm stmia stmea",
        |cpu, i| store_list(cpu, i, Order::UpFrom),
        "Stores registers in the words at the address and up.",
    ),
    ARM_LIST.op(
        "stmib stmfa",
        |cpu, i| store_list(cpu, i, Order::Above),
        "Stores registers in the words above the address.",
    ),
    ARM_LIST.op(
        "stmda stmed",
        |cpu, i| store_list(cpu, i, Order::DownFrom),
        "Stores registers in the words that end with the one at the address.",
    ),
    LIST.op(
        "stmdb stmfd",
        |cpu, i| store_list(cpu, i, Order::Below),
        "Stores registers in the words below the address.",
    ),
];

fn keeps_base_apart(i: &Inst) -> Result<(), &'static str> {
    let overlaps = i.indexing != Indexing::Offset && (i.n == i.d || i.n == i.e);
    if overlaps { Err("the base register is written back, so it cannot also hold the data") } else { Ok(()) }
}

#[inline]
pub(super) fn load(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    cpu.access(i, |cpu, address| cpu.set_r(i.d, ty.value(cpu.load(address, ty))));
}

#[inline]
pub(super) fn store(cpu: &mut Cpu, i: &Inst, ty: DataType) {
    cpu.access(i, |cpu, address| cpu.store(address, ty, cpu.r(i.d)));
}

/// GNU syntax lets ARM state leave out the second register.
fn two_registers(i: &Inst) -> [Reg; 2] {
    [i.d, if i.e.is_present() { i.e } else { i.d.plus(1) }]
}

pub(super) fn load_two(cpu: &mut Cpu, i: &Inst) {
    cpu.access(i, |cpu, address| load_each(cpu, address, &mut two_registers(i).into_iter()));
    cpu.touch_pair();
}

pub(super) fn store_two(cpu: &mut Cpu, i: &Inst) {
    cpu.access(i, |cpu, address| store_each(cpu, address, &mut two_registers(i).into_iter()));
    cpu.touch_pair();
}

/// Where a list's words lie from the base. The lowest register is always at the lowest address.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    UpFrom,
    Above,
    DownFrom,
    Below,
}

pub(crate) fn push(cpu: &mut Cpu, i: &Inst) {
    store_list(cpu, &Inst { n: Reg::SP, indexing: Indexing::Pre, ..*i }, Order::Below);
}

pub(crate) fn pop(cpu: &mut Cpu, i: &Inst) {
    load_list(cpu, &Inst { n: Reg::SP, indexing: Indexing::Pre, ..*i }, Order::UpFrom);
}

/// Loads a list of core, S or D registers.
pub(crate) fn load_list(cpu: &mut Cpu, i: &Inst, order: Order) {
    let (first, end) = span(cpu, i, order);
    load_each(cpu, first, &mut i.list.iter());
    if i.indexing == Indexing::Pre && !i.list.contains(i.n) {
        cpu.write_back(i.n, end);
    }
}

pub(crate) fn store_list(cpu: &mut Cpu, i: &Inst, order: Order) {
    let (first, end) = span(cpu, i, order);
    store_each(cpu, first, &mut i.list.iter());
    if i.indexing == Indexing::Pre {
        cpu.write_back(i.n, end);
    }
}

/// The lowest address of a list, and the base to write back.
fn span(cpu: &Cpu, i: &Inst, order: Order) -> (Word, Word) {
    let base = cpu.r_as(i.n, Kind::Address);
    cpu.share_reads();
    let size = i.list.len() * if i.list.class == Class::D { 8 } else { 4 };
    let (above, below) = (base + size, base - size);
    match order {
        Order::UpFrom => (base, above),
        Order::Above => (base + 4, above),
        Order::DownFrom => (below + 4, below),
        Order::Below => (below, below),
    }
}

pub(crate) fn load_each(cpu: &mut Cpu, mut address: Word, registers: &mut dyn Iterator<Item = Reg>) {
    cpu.expect_aligned(address, 4);
    for register in registers {
        let ty = DataType::WORD.sized(register.bits());
        let value = cpu.load(address, ty);
        if register.is_core() {
            cpu.set_r(register, value)
        } else {
            cpu.set_lane(register, ty, 0, value)
        }
        cpu.next_lane();
        address = address + ty.bits / 8;
    }
}

pub(crate) fn store_each(cpu: &mut Cpu, mut address: Word, registers: &mut dyn Iterator<Item = Reg>) {
    cpu.expect_aligned(address, 4);
    for register in registers {
        let ty = DataType::WORD.sized(register.bits());
        cpu.store(address, ty, cpu.lane(register, ty, 0));
        address = address + ty.bits / 8;
    }
}
