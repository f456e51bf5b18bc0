//! Saturating arithmetic on words and halfwords, which sets the sticky Q flag.

use lanestep_bits::lane;

use super::data::operand2;
use super::multiply::word;
use super::{DSP_V5, DSP_V6};
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst};

/// The manual names these sources in the opposite order to every other instruction's.
const SUM: Def = DSP_V5.forms("Gd, Gm?, Gn");
const CLAMP: Def = Def::needs(Features::V6);

pub(super) const DEFS: &[Def] = &[
    SUM.op("qadd", |cpu, i| sum(cpu, i, 1, 1), "Adds signed words, saturating.", "saturate(m + n)"),
    SUM.op("qsub", |cpu, i| sum(cpu, i, -1, 1), "Subtracts signed words, saturating.", "saturate(m − n)"),
    SUM.op(
        "qdadd",
        |cpu, i| sum(cpu, i, 1, 2),
        "Doubles the second source and adds it, saturating both times.",
        "saturate(m + saturate(2 × n))",
    ),
    SUM.op(
        "qdsub",
        |cpu, i| sum(cpu, i, -1, 2),
        "Doubles the second source and subtracts it, saturating both times.",
        "saturate(m − saturate(2 × n))",
    ),
    CLAMP.forms("Gd, #1..32, Gm(, (lsl #0..31 | asr #1..31 | @arm asr #32))?").op(
        "ssat",
        |cpu, i| clamp_word(cpu, i, true),
        "Clamps to the signed range of a number of bits.",
        "op2 clamped to imm signed bits",
    ),
    CLAMP.forms("Gd, #0..31, Gm(, (lsl #0..31 | asr #1..31 | @arm asr #32))?").op(
        "usat",
        |cpu, i| clamp_word(cpu, i, false),
        "Clamps a signed word to the unsigned range of a number of bits.",
        "op2 clamped to imm unsigned bits",
    ),
    DSP_V6.forms("Gd, #1..16, Gm").op(
        "ssat16",
        |cpu, i| clamp_halves(cpu, i, true),
        "Clamps each halfword to the signed range of a number of bits.",
        "m clamped to imm signed bits",
    ),
    DSP_V6.forms("Gd, #0..15, Gm").op(
        "usat16",
        |cpu, i| clamp_halves(cpu, i, false),
        "Clamps each signed halfword to the unsigned range of a number of bits.",
        "m clamped to imm unsigned bits",
    ),
];

fn saturate(cpu: &Cpu, value: i64, bits: i64, signed: bool) -> i64 {
    let (low, high) = if bits == 0 { (0, 0) } else { lane::range(bits as u32, signed) };
    let clamped = value.clamp(low as i64, high as i64);
    if cpu.outcome(clamped != value) {
        cpu.set_saturated();
    }
    clamped
}

fn sum(cpu: &mut Cpu, i: &Inst, sign: i64, scale: i64) {
    let (m, n) = (word(cpu.r(i.m)), word(cpu.r(i.n)));
    cpu.set_r(i.d, saturate(cpu, m + sign * saturate(cpu, scale * n, 32, true), 32, true) as u32);
}

fn clamp_word(cpu: &mut Cpu, i: &Inst, signed: bool) {
    cpu.set_r(i.d, saturate(cpu, word(operand2(cpu, i).0), i.imm, signed) as u32);
}

fn clamp_halves(cpu: &mut Cpu, i: &Inst, signed: bool) {
    cpu.write_parts(i.d, DataType::S16, &mut |cpu, half| {
        saturate(cpu, cpu.part(i.m, DataType::S16, half), i.imm, signed)
    });
}
