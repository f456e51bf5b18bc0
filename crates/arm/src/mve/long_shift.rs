//! The scalar shifts that come with MVE: of a register pair, and saturating or rounding.

use lanestep_bits::lane::range;

use self::Sign::{Signed, Unsigned};
use crate::cpu::Cpu;
use crate::isa::{Def, Inst, Int, Suffix, signed};
use crate::vector::arithmetic::{rounding_shift_left, rounding_shift_right, shift_left, shift_right};
use crate::vector::both::MVE;

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Signed,
    Unsigned,
}

type Shift = fn(Int, Int) -> Int;

fn width(inst: &Inst) -> u32 {
    if inst.e.is_present() { 64 } else { 32 }
}

/// One register or a pair, shifted exactly.
fn shifted(cpu: &Cpu, inst: &Inst, sign: Sign, shift: Shift) -> Int {
    let value = cpu.pair(inst.d, inst.e).cast::<i128>();
    let value = if sign == Signed { value.sign_extend(width(inst)) } else { value };
    let amount = if inst.m.is_present() { signed(cpu.r(inst.m)) } else { cpu.constant(inst.imm) };
    shift(value, amount.cast())
}

fn write(cpu: &mut Cpu, inst: &Inst, result: Int) {
    if inst.e.is_present() { cpu.set_pair(inst.d, inst.e, result.cast()) } else { cpu.set_r(inst.d, result) }
}

fn wrapping(cpu: &mut Cpu, inst: &Inst, sign: Sign, shift: Shift) {
    write(cpu, inst, shifted(cpu, inst, sign, shift));
}

/// Beside an amount in a register, an immediate is the width to saturate to.
fn saturating(cpu: &mut Cpu, inst: &Inst, sign: Sign, shift: Shift) {
    let bits = if inst.m.is_present() && inst.imm == 48 { 48 } else { width(inst) };
    let (exact, (least, greatest)) = (shifted(cpu, inst, sign, shift), range(bits, sign == Signed));
    let clamped = exact.saturate(least, greatest);
    cpu.note_saturation(clamped.ne(exact));
    write(cpu, inst, clamped);
}

const SINGLE: Def = MVE.suffix(Suffix::Condition).forms("Gd, #1..32");
const SINGLE_BY_REGISTER: Def = SINGLE.forms("Gd, Gm~d");
const PAIR: Def = SINGLE.forms("Ed, Oe, #1..32");
const PAIR_BY_EITHER: Def = SINGLE.forms("Ed, Oe, (#1..32 | Gm~de)");
const PAIR_BY_REGISTER: Def = SINGLE.forms("Ed, Oe, (#48 | #64), Gm~de");

pub(super) const DEFS: &[Def] = &[
    PAIR_BY_EITHER.op(
        "lsll",
        |cpu, i| wrapping(cpu, i, Unsigned, shift_left),
        "Shifts a 64-bit register pair left; a negative amount shifts right.",
    ),
    PAIR.op(
        "lsrl",
        |cpu, i| wrapping(cpu, i, Unsigned, shift_right),
        "Shifts a 64-bit register pair right, filling with zeros.",
    ),
    PAIR_BY_EITHER.op(
        "asrl",
        |cpu, i| wrapping(cpu, i, Signed, shift_right),
        "Shifts a 64-bit register pair right, filling with its sign; a negative amount shifts left.",
    ),
    PAIR.op(
        "uqshll",
        |cpu, i| saturating(cpu, i, Unsigned, shift_left),
        "Shifts an unsigned register pair left, clamping.",
    ),
    PAIR.op("sqshll", |cpu, i| saturating(cpu, i, Signed, shift_left), "Shifts a signed register pair left, clamping."),
    PAIR.op(
        "urshrl",
        |cpu, i| wrapping(cpu, i, Unsigned, rounding_shift_right),
        "Shifts an unsigned register pair right, rounding to nearest.",
    ),
    PAIR.op(
        "srshrl",
        |cpu, i| wrapping(cpu, i, Signed, rounding_shift_right),
        "Shifts a signed register pair right, rounding to nearest.",
    ),
    PAIR_BY_REGISTER.op(
        "uqrshll",
        |cpu, i| saturating(cpu, i, Unsigned, rounding_shift_left),
        "Shifts an unsigned register pair left, clamping to 48 or 64 bits; a negative amount shifts right and rounds.",
    ),
    PAIR_BY_REGISTER.op(
        "sqrshrl",
        |cpu, i| saturating(cpu, i, Signed, rounding_shift_right),
        "Shifts a signed register pair right, rounding and clamping to 48 or 64 bits; a negative amount shifts left.",
    ),
    SINGLE.op(
        "uqshl",
        |cpu, i| saturating(cpu, i, Unsigned, shift_left),
        "Shifts an unsigned register left, clamping.",
    ),
    SINGLE.op("sqshl", |cpu, i| saturating(cpu, i, Signed, shift_left), "Shifts a signed register left, clamping."),
    SINGLE.op(
        "urshr",
        |cpu, i| wrapping(cpu, i, Unsigned, rounding_shift_right),
        "Shifts an unsigned register right, rounding to nearest.",
    ),
    SINGLE.op(
        "srshr",
        |cpu, i| wrapping(cpu, i, Signed, rounding_shift_right),
        "Shifts a signed register right, rounding to nearest.",
    ),
    SINGLE_BY_REGISTER.op(
        "uqrshl",
        |cpu, i| saturating(cpu, i, Unsigned, rounding_shift_left),
        "Shifts an unsigned register left, clamping; a negative amount shifts right and rounds.",
    ),
    SINGLE_BY_REGISTER.op(
        "sqrshr",
        |cpu, i| saturating(cpu, i, Signed, rounding_shift_right),
        "Shifts a signed register right, rounding; a negative amount shifts left and clamps.",
    ),
];
