//! The scalar shifts that come with MVE: of a register pair, and saturating or rounding.

use lanestep_bits::arm::shift_left;
use lanestep_bits::lane::{saturate, widen};

use crate::cpu::Cpu;
use crate::isa::{Def, Inst, Suffix};
use crate::vector::both::MVE;

const LEFT: u8 = 0;
const RIGHT: u8 = 1;
const SIGNED: u8 = 2;
const ROUND: u8 = 4;
const SATURATE: u8 = 8;

/// Shifts one register or a pair. Beside an amount in a register, an immediate is the width to saturate to.
fn shift(cpu: &mut Cpu, inst: &Inst, options: u8) {
    let has = |option| options & option != 0;
    let width = if inst.e.is_present() { 64 } else { 32 };
    let value = widen(cpu.pair(inst.d, inst.e), width, has(SIGNED));
    let (amount, limit) = match inst.m.is_present() {
        true => (i128::from(cpu.r(inst.m) as i8), if inst.imm == 48 { 48 } else { width }),
        false => (inst.imm.into(), width),
    };
    let mut result = shift_left(value, if has(RIGHT) { (-amount).min(127) } else { amount }, has(ROUND));
    if has(SATURATE) {
        let (bits, saturated) = saturate(result, limit, has(SIGNED));
        result = widen(bits, limit, has(SIGNED));
        if saturated {
            cpu.set_saturated();
        }
    }
    if inst.e.is_present() { cpu.set_pair(inst.d, inst.e, result as u64) } else { cpu.set_r(inst.d, result as u32) }
}

const SINGLE: Def = MVE.suffix(Suffix::Condition).forms("Gd, #1..32");
const SINGLE_BY_REGISTER: Def = SINGLE.forms("Gd, Gm~d");
const PAIR: Def = SINGLE.forms("Ed, Oe, #1..32");
const PAIR_BY_EITHER: Def = SINGLE.forms("Ed, Oe, (#1..32 | Gm~de)");
const PAIR_BY_REGISTER: Def = SINGLE.forms("Ed, Oe, (#48 | #64), Gm~de");

pub(super) const DEFS: &[Def] = &[
    PAIR_BY_EITHER.op(
        "lsll",
        |c, i| shift(c, i, LEFT),
        "Shifts a 64-bit register pair left; a negative amount shifts right.",
        "",
    ),
    PAIR.op("lsrl", |c, i| shift(c, i, RIGHT), "Shifts a 64-bit register pair right, filling with zeros.", ""),
    PAIR_BY_EITHER.op(
        "asrl",
        |c, i| shift(c, i, RIGHT | SIGNED),
        "Shifts a 64-bit register pair right, filling with its sign; a negative amount shifts left.",
        "",
    ),
    PAIR.op("uqshll", |c, i| shift(c, i, SATURATE), "Shifts an unsigned register pair left, clamping.", ""),
    PAIR.op("sqshll", |c, i| shift(c, i, SATURATE | SIGNED), "Shifts a signed register pair left, clamping.", ""),
    PAIR.op(
        "urshrl",
        |c, i| shift(c, i, RIGHT | ROUND),
        "Shifts an unsigned register pair right, rounding to nearest.",
        "",
    ),
    PAIR.op(
        "srshrl",
        |c, i| shift(c, i, RIGHT | ROUND | SIGNED),
        "Shifts a signed register pair right, rounding to nearest.",
        "",
    ),
    PAIR_BY_REGISTER.op(
        "uqrshll",
        |c, i| shift(c, i, SATURATE | ROUND),
        "Shifts an unsigned register pair left, clamping to 48 or 64 bits; a negative amount shifts right and rounds.",
        "",
    ),
    PAIR_BY_REGISTER.op(
        "sqrshrl",
        |c, i| shift(c, i, RIGHT | SATURATE | ROUND | SIGNED),
        "Shifts a signed register pair right, rounding and clamping to 48 or 64 bits; a negative amount shifts left.",
        "",
    ),
    SINGLE.op("uqshl", |c, i| shift(c, i, SATURATE), "Shifts an unsigned register left, clamping.", "sat(d << imm)"),
    SINGLE.op(
        "sqshl",
        |c, i| shift(c, i, SATURATE | SIGNED),
        "Shifts a signed register left, clamping.",
        "sat(d << imm)",
    ),
    SINGLE.op(
        "urshr",
        |c, i| shift(c, i, RIGHT | ROUND),
        "Shifts an unsigned register right, rounding to nearest.",
        "round(d >> imm)",
    ),
    SINGLE.op(
        "srshr",
        |c, i| shift(c, i, RIGHT | ROUND | SIGNED),
        "Shifts a signed register right, rounding to nearest.",
        "round(d >> imm)",
    ),
    SINGLE_BY_REGISTER.op(
        "uqrshl",
        |c, i| shift(c, i, SATURATE | ROUND),
        "Shifts an unsigned register left, clamping; a negative amount shifts right and rounds.",
        "sat(round(d << m))",
    ),
    SINGLE_BY_REGISTER.op(
        "sqrshr",
        |c, i| shift(c, i, RIGHT | SATURATE | ROUND | SIGNED),
        "Shifts a signed register right, rounding; a negative amount shifts left and clamps.",
        "sat(round(d >> m))",
    ),
];
