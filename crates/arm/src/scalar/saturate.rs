//! Saturating arithmetic on words and halfwords, which sets the sticky Q flag.

use lanestep_term::Value;

use super::data::operand2;
use super::{DSP_V5, DSP_V6};
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{DataType, Def, Inst, signed};

/// The manual names these sources in the opposite order to every other instruction's.
const SUM: Def = DSP_V5.forms("Gd, Gm?, Gn");
const CLAMP: Def = Def::needs(Features::V6);

pub(super) const DEFS: &[Def] = &[
    SUM.op("qadd", |cpu, i| sum(cpu, i, |_, m, n| m + n), "Adds signed words, saturating."),
    SUM.op("qsub", |cpu, i| sum(cpu, i, |_, m, n| m - n), "Subtracts signed words, saturating."),
    SUM.op(
        "qdadd",
        |cpu, i| sum(cpu, i, |cpu, m, n| m + to_word(cpu, 2 * n)),
        "Doubles the second source and adds it, saturating both times.",
    ),
    SUM.op(
        "qdsub",
        |cpu, i| sum(cpu, i, |cpu, m, n| m - to_word(cpu, 2 * n)),
        "Doubles the second source and subtracts it, saturating both times.",
    ),
    CLAMP.forms("Gd, #1..32, Gm(, (lsl #0..31 | asr #1..31 | @arm asr #32))?").op(
        "ssat",
        |cpu, i| clamp_word(cpu, i, to_signed_bits),
        "Clamps to the signed range of a number of bits.",
    ),
    CLAMP.forms("Gd, #0..31, Gm(, (lsl #0..31 | asr #1..31 | @arm asr #32))?").op(
        "usat",
        |cpu, i| clamp_word(cpu, i, to_unsigned_bits),
        "Clamps a signed word to the unsigned range of a number of bits.",
    ),
    DSP_V6.forms("Gd, #1..16, Gm").op(
        "ssat16",
        |cpu, i| clamp_halves(cpu, i, to_signed_bits),
        "Clamps each halfword to the signed range of a number of bits.",
    ),
    DSP_V6.forms("Gd, #0..15, Gm").op(
        "usat16",
        |cpu, i| clamp_halves(cpu, i, to_unsigned_bits),
        "Clamps each signed halfword to the unsigned range of a number of bits.",
    ),
];

type Exact = Value<i64>;
/// Clamps to a number of bits.
type Clamp = fn(&Cpu, Exact, i64) -> Exact;

fn saturate(cpu: &Cpu, value: Exact, least: i64, greatest: i64) -> Exact {
    let clamped = value.saturate(least, greatest);
    cpu.note_saturation(cpu.outcome(clamped.ne(value)));
    clamped
}

fn to_word(cpu: &Cpu, value: Exact) -> Exact {
    saturate(cpu, value, i32::MIN.into(), i32::MAX.into())
}

fn to_signed_bits(cpu: &Cpu, value: Exact, bits: i64) -> Exact {
    let limit = 1 << (bits - 1);
    saturate(cpu, value, -limit, limit - 1).named("sat_to_bits", [value, cpu.constant(bits)])
}

fn to_unsigned_bits(cpu: &Cpu, value: Exact, bits: i64) -> Exact {
    saturate(cpu, value, 0, (1 << bits) - 1).named("usat_to_bits", [value, cpu.constant(bits)])
}

fn sum(cpu: &mut Cpu, i: &Inst, operation: fn(&Cpu, Exact, Exact) -> Exact) {
    cpu.set_r(i.d, to_word(cpu, operation(cpu, signed(cpu.r(i.m)), signed(cpu.r(i.n)))));
}

fn clamp_word(cpu: &mut Cpu, i: &Inst, clamp: Clamp) {
    cpu.set_r(i.d, clamp(cpu, signed(operand2(cpu, i).value), i.imm));
}

fn clamp_halves(cpu: &mut Cpu, i: &Inst, clamp: Clamp) {
    cpu.write_parts(i.d, DataType::S16, &mut |cpu, half| clamp(cpu, cpu.part(i.m, DataType::S16, half), i.imm));
}
