//! Additions and subtractions of the bytes or halfwords of core registers.

use super::DSP_V6;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, Word};

#[derive(Clone, Copy)]
enum Operation {
    Add,
    Sub,
    /// Crosswise: adds for the top half and subtracts for the bottom.
    Asx,
    /// Crosswise: subtracts for the top half and adds for the bottom.
    Sax,
}

#[derive(Clone, Copy, PartialEq)]
enum Overflow {
    Wrap,
    Saturate,
    Halve,
}

/// Words for a definition's summary.
macro_rules! say {
    (Add, $lanes:expr) => {
        concat!("Adds ", $lanes)
    };
    (Sub, $lanes:expr) => {
        concat!("Subtracts ", $lanes)
    };
    (Asx, $lanes:expr) => {
        concat!("Adds ", $lanes, " crosswise for the top half and subtracts for the bottom")
    };
    (Sax, $lanes:expr) => {
        concat!("Subtracts ", $lanes, " crosswise for the top half and adds for the bottom")
    };
    (S8) => {
        "signed bytes"
    };
    (U8) => {
        "unsigned bytes"
    };
    (S16) => {
        "signed halfwords"
    };
    (U16) => {
        "unsigned halfwords"
    };
    (Wrap) => {
        ", setting the GE flags."
    };
    (Saturate) => {
        ", saturating."
    };
    (Halve) => {
        ", halving each result."
    };
}

macro_rules! parallel {
    ($name:literal, $ty:ident, $operation:ident, $overflow:ident) => {
        DSP_V6.op(
            $name,
            |cpu, i| parallel(cpu, i, DataType::$ty, Operation::$operation, Overflow::$overflow),
            concat!(say!($operation, say!($ty)), say!($overflow)),
        )
    };
}

pub(super) const DEFS: &[Def] = &[
    parallel!("sadd8", S8, Add, Wrap),
    parallel!("sadd16", S16, Add, Wrap),
    parallel!("ssub8", S8, Sub, Wrap),
    parallel!("ssub16", S16, Sub, Wrap),
    parallel!("sasx", S16, Asx, Wrap),
    parallel!("ssax", S16, Sax, Wrap),
    parallel!("uadd8", U8, Add, Wrap),
    parallel!("uadd16", U16, Add, Wrap),
    parallel!("usub8", U8, Sub, Wrap),
    parallel!("usub16", U16, Sub, Wrap),
    parallel!("uasx", U16, Asx, Wrap),
    parallel!("usax", U16, Sax, Wrap),
    parallel!("qadd8", S8, Add, Saturate),
    parallel!("qadd16", S16, Add, Saturate),
    parallel!("qsub8", S8, Sub, Saturate),
    parallel!("qsub16", S16, Sub, Saturate),
    parallel!("qasx", S16, Asx, Saturate),
    parallel!("qsax", S16, Sax, Saturate),
    parallel!("uqadd8", U8, Add, Saturate),
    parallel!("uqadd16", U16, Add, Saturate),
    parallel!("uqsub8", U8, Sub, Saturate),
    parallel!("uqsub16", U16, Sub, Saturate),
    parallel!("uqasx", U16, Asx, Saturate),
    parallel!("uqsax", U16, Sax, Saturate),
    parallel!("shadd8", S8, Add, Halve),
    parallel!("shadd16", S16, Add, Halve),
    parallel!("shsub8", S8, Sub, Halve),
    parallel!("shsub16", S16, Sub, Halve),
    parallel!("shasx", S16, Asx, Halve),
    parallel!("shsax", S16, Sax, Halve),
    parallel!("uhadd8", U8, Add, Halve),
    parallel!("uhadd16", U16, Add, Halve),
    parallel!("uhsub8", U8, Sub, Halve),
    parallel!("uhsub16", U16, Sub, Halve),
    parallel!("uhasx", U16, Asx, Halve),
    parallel!("uhsax", U16, Sax, Halve),
    DSP_V6.op("sel", select, "Picks each byte from the first source if its GE flag is set, else from the second."),
    DSP_V6.op("usad8", sum_differences, "Sums the absolute differences of four unsigned bytes."),
    DSP_V6.forms("Gd, Gn, Gm, Ga").op(
        "usada8",
        sum_differences,
        "Adds the absolute differences of four unsigned bytes to a word.",
    ),
];

fn parallel(cpu: &mut Cpu, i: &Inst, ty: DataType, operation: Operation, overflow: Overflow) {
    let (mut ge, bytes) = (Word::new(0), ty.bits / 8);
    let (least, greatest) = (ty.range().0 as i64, ty.range().1 as i64);
    cpu.write_parts(i.d, ty, &mut |cpu, index| {
        let (adds, other) = match operation {
            Operation::Add => (true, index),
            Operation::Sub => (false, index),
            Operation::Asx => (index == 1, 1 - index),
            Operation::Sax => (index == 0, 1 - index),
        };
        let (n, m) = (cpu.part(i.n, ty, index), cpu.part(i.m, ty, other));
        let exact = if adds { n + m } else { n - m };
        // GE is the carry for an unsigned sum, and otherwise that the result is not negative.
        let is_ge = if adds && !ty.is_signed() { exact.gt(greatest) } else { exact.ge(0) };
        ge = ge.with_field(index * bytes, bytes, is_ge.select(u32::MAX, 0));
        match overflow {
            Overflow::Wrap => exact,
            Overflow::Saturate => exact.saturate(least, greatest),
            Overflow::Halve => exact >> 1,
        }
    });
    if overflow == Overflow::Wrap {
        cpu.set_ge(ge);
    }
}

fn select(cpu: &mut Cpu, i: &Inst) {
    let ty = DataType::BYTE;
    cpu.write_parts(i.d, ty, &mut |cpu, byte| {
        cpu.ge(byte).pick(|| cpu.part(i.n, ty, byte), || cpu.part(i.m, ty, byte))
    });
}

fn sum_differences(cpu: &mut Cpu, i: &Inst) {
    let distance = |byte| (cpu.part(i.n, DataType::U8, byte) - cpu.part(i.m, DataType::U8, byte)).abs().cast::<u32>();
    let sum = (0..4).fold(Word::new(0), |sum, byte| sum + distance(byte));
    cpu.set_r(i.d, sum + cpu.r(i.a));
}
