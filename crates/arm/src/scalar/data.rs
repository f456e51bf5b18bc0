//! Data processing: the operations that take the shifter's operand, moves, shifts and conditional selects.

use lanestep_machine::Kind;

use super::BASE;
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::condition::{C, N, V, Z};
use crate::isa::{Def, Inst, Reg, Shift, Suffix};

/// `head`, then a constant with that encoding or a shifted register.
macro_rules! with_op2 {
    ($head:literal, $constant:literal) => {
        concat!($head, ", (", $constant, " | Pm | Rm, ", shifts!(), " | @arm Gm, (lsl Gs | lsr Gs | asr Gs | ror Gs))")
    };
}

const FLAGS: Def = BASE.suffix(Suffix::FlagsAndCondition);
const BINARY: Def = FLAGS.forms(with_op2!("Pd, Pn?", "#mod")).narrow("@s Ld, Ln=d?, Lm");
/// Assemblers turn these into their twin when only the constant's complement can be encoded.
const TWINNED: Def = BINARY.forms(with_op2!("Pd, Pn?", "#mod~"));
const ADDITIVE: Def = FLAGS.forms(with_op2!("Pd, Pn?", "#mod-"));
const WIDE_CONSTANT: Def = BASE.forms("@thumb Rd, Rn?, #-4095..4095");
const COMPARE: Def = BASE.forms(with_op2!("Rn", "#mod-")).narrow("Ln, Lm");
const TEST: Def = BASE.forms(with_op2!("Gn", "#mod"));

pub(super) const ARITHMETIC: &[Def] = &[
    ADDITIVE
        .narrow(
            "@s Ld, Ln?, (Lm | #0..7) | @s Ld, Ln=d?, #0..255 | @!s Pd, Pn=d?, Pm | @!s Rd, Rn, Rm=d \
             | @!s Ld, Kn, #0..1020*4 | @!s Kd, Rn=d?, #0..508*4",
        )
        .op("add", |cpu, i| sum(cpu, i, cpu.r(i.n), value(cpu, i), false), "Adds.", "n + op2"),
    ADDITIVE.narrow("@s Ld, Ln?, (Lm | #0..7) | @s Ld, Ln=d?, #0..255 | @!s Kd, Rn=d?, #0..508*4").op(
        "sub",
        |cpu, i| sum(cpu, i, cpu.r(i.n), !value(cpu, i), true),
        "Subtracts.",
        "n − op2",
    ),
    WIDE_CONSTANT.op(
        "addw add",
        |cpu, i| sum(cpu, i, cpu.r(i.n), value(cpu, i), false),
        "Adds a 12-bit constant.",
        "n + imm",
    ),
    WIDE_CONSTANT.op(
        "subw sub",
        |cpu, i| sum(cpu, i, cpu.r(i.n), !value(cpu, i), true),
        "Subtracts a 12-bit constant.",
        "n − imm",
    ),
    TWINNED.op(
        "adc",
        |cpu, i| sum(cpu, i, cpu.r(i.n), value(cpu, i), cpu.carry()),
        "Adds, with the carry from a lower word.",
        "n + op2 + C",
    ),
    TWINNED.op(
        "sbc",
        |cpu, i| sum(cpu, i, cpu.r(i.n), !value(cpu, i), cpu.carry()),
        "Subtracts, with the borrow from a lower word: a clear carry flag.",
        "n − op2 − (1 − C)",
    ),
    BINARY.narrow("@s Ld, Ln?, #0").op(
        "rsb",
        |cpu, i| sum(cpu, i, !cpu.r(i.n), value(cpu, i), true),
        "Subtracts the first source from the second.",
        "op2 − n",
    ),
    FLAGS.forms(with_op2!("@arm Rd, Rn?", "#mod")).op(
        "rsc",
        |cpu, i| sum(cpu, i, !cpu.r(i.n), value(cpu, i), cpu.carry()),
        "Subtracts the first source from the second, with the borrow from a lower word.",
        "op2 − n − (1 − C)",
    ),
    FLAGS.forms("Gd, Gn").narrow("@s Ld, Ln").op(
        "neg",
        |cpu, i| sum(cpu, i, !cpu.r(i.n), 0, true),
        "Negates.",
        "0 − n",
    ),
    TWINNED.op("and", |cpu, i| logic(cpu, i, |n, m| n & m), "Keeps the bits that are set in both sources.", "n & op2"),
    TWINNED.op(
        "bic",
        |cpu, i| logic(cpu, i, |n, m| n & !m),
        "Clears the bits that are set in the second source.",
        "n & ~op2",
    ),
    BINARY.forms(concat!(with_op2!("Pd, Pn?", "#mod"), " | @thumb Gd, Gn?, #mod~")).op(
        "orr",
        |cpu, i| logic(cpu, i, |n, m| n | m),
        "Sets the bits that are set in either source.",
        "n | op2",
    ),
    FLAGS.forms(concat!("@thumb Gd, Gn?, (#mod~ | Gm(, ", shifts!(), ")?)")).op(
        "orn",
        |cpu, i| logic(cpu, i, |n, m| n | !m),
        "Sets the bits that are clear in the second source.",
        "n | ~op2",
    ),
    BINARY.op(
        "eor",
        |cpu, i| logic(cpu, i, |n, m| n ^ m),
        "Flips the bits that are set in the second source.",
        "n ^ op2",
    ),
    COMPARE.narrow("Rn, Rm | Ln, #0..255").op(
        "cmp",
        |cpu, i| set_sum_flags(cpu, cpu.r(i.n), !value(cpu, i), true),
        "Compares: sets the flags as a subtraction would.",
        "",
    ),
    COMPARE.op(
        "cmn",
        |cpu, i| set_sum_flags(cpu, cpu.r(i.n), value(cpu, i), false),
        "Compares with a negated value: sets the flags as an addition would.",
        "",
    ),
    TEST.narrow("Ln, Lm").op(
        "tst",
        |cpu, i| test(cpu, i, |n, m| n & m),
        "Sets the flags from the bits that both sources have.",
        "",
    ),
    TEST.op(
        "teq",
        |cpu, i| test(cpu, i, |n, m| n ^ m),
        "Sets the flags from the bits in which the sources differ.",
        "",
    ),
];

const HALFWORD: Def = Def::needs(Features::MOVW).forms("Rd, #0..65535").baseline();
const SHIFT_LEFT: Def = FLAGS.forms("Gd, Gm?, (#0..31 | Gs)").narrow("@s Ld, Lm?, #0..31 | @s Ld, Lm=d?, Ls");
const SHIFT_RIGHT: Def = FLAGS.forms("Gd, Gm?, (#1..32 | Gs)").narrow("@s Ld, Lm?, #1..32 | @s Ld, Lm=d?, Ls");

pub(super) const MOVES: &[Def] = &[
    FLAGS
        .forms(concat!(with_op2!("Pd", "#mod~"), " | @thumb Gd, Gm, (lsl Gs | lsr Gs | asr Gs | ror Gs)"))
        .narrow("@!s Pd, Pm | @s Ld, (Lm | #0..255)")
        .op("mov cpy", |cpu, i| logic(cpu, i, |_, m| m), "Copies a register or a constant.", "op2"),
    FLAGS.forms(with_op2!("Gd", "#mod~")).narrow("@s Ld, Lm").op(
        "mvn",
        |cpu, i| logic(cpu, i, |_, m| !m),
        "Copies with every bit flipped.",
        "~op2",
    ),
    HALFWORD.op("movw mov", |cpu, i| cpu.set_r(i.d, i.imm as u32), "Sets a register to a 16-bit constant.", "imm"),
    HALFWORD.op(
        "movt",
        |cpu, i| cpu.set_r(i.d, cpu.r(i.d) & 0xffff | (i.imm as u32) << 16),
        "Sets the top half of a register, and keeps the bottom half.",
        "(d & 0xffff) | imm << 16",
    ),
    BASE.forms("Rd, label").narrow("Ld, label").op(
        "adr adrl",
        |cpu, i| cpu.set_r_as(i.d, Kind::Address, i.imm as u32),
        "Puts a label's address in a register.",
        "",
    ),
    BASE.forms("Pd, =value").narrow("Ld, =value").op(
        "ldr",
        |cpu, i| cpu.set_r(i.d, i.imm as u32),
        "Sets a register to any constant or address.",
        "imm",
    ),
    SHIFT_LEFT.op("lsl", |cpu, i| shift(cpu, i, Shift::Lsl), "Shifts left, bringing in zeros.", "m << s"),
    SHIFT_RIGHT.op("lsr", |cpu, i| shift(cpu, i, Shift::Lsr), "Shifts right, bringing in zeros.", "m >> s"),
    SHIFT_RIGHT.op(
        "asr",
        |cpu, i| shift(cpu, i, Shift::Asr),
        "Shifts right, bringing in copies of the sign bit.",
        "m >> s",
    ),
    FLAGS.forms("Gd, Gm?, (#1..31 | Gs)").narrow("@s Ld, Lm=d?, Ls").op(
        "ror",
        |cpu, i| shift(cpu, i, Shift::Ror),
        "Rotates right.",
        "rotate_right(m, s)",
    ),
    FLAGS.forms("Gd, Gm").op(
        "rrx",
        |cpu, i| shift(cpu, i, Shift::Rrx),
        "Shifts right by one, bringing in the carry flag.",
        "C << 31 | m >> 1",
    ),
];

const SELECT: Def = Def::needs(Features::V8_1M).suffix(Suffix::None).forms("Gd, Zn, Zm, cond");
const CHANGE_IF: Def = SELECT.forms("Gd, Gn, cond");
const SET_IF: Def = SELECT.forms("Gd, cond");

pub(super) const SELECTS: &[Def] = &[
    SELECT.op(
        "csel",
        |cpu, i| select(cpu, i, |m| m),
        "Picks the first source if the condition holds, else the second.",
        "",
    ),
    SELECT.op(
        "csinc",
        |cpu, i| select(cpu, i, |m| m.wrapping_add(1)),
        "Picks the first source if the condition holds, else the second plus one.",
        "",
    ),
    SELECT.op(
        "csinv",
        |cpu, i| select(cpu, i, |m| !m),
        "Picks the first source if the condition holds, else the second with its bits flipped.",
        "",
    ),
    SELECT.op(
        "csneg",
        |cpu, i| select(cpu, i, u32::wrapping_neg),
        "Picks the first source if the condition holds, else the second negated.",
        "",
    ),
    CHANGE_IF.op(
        "cinc",
        |cpu, i| change_if(cpu, i, |n| n.wrapping_add(1)),
        "Copies, adding one if the condition holds.",
        "",
    ),
    CHANGE_IF.op("cinv", |cpu, i| change_if(cpu, i, |n| !n), "Copies, flipping every bit if the condition holds.", ""),
    CHANGE_IF.op("cneg", |cpu, i| change_if(cpu, i, u32::wrapping_neg), "Copies, negating if the condition holds.", ""),
    SET_IF.op("cset", |cpu, i| change_if(cpu, i, |_| 1), "Gives 1 if the condition holds, else 0.", ""),
    SET_IF.op("csetm", |cpu, i| change_if(cpu, i, |_| u32::MAX), "Gives all ones if the condition holds, else 0.", ""),
];

/// The shifter's operand, and the carry that a logical operation takes from it.
#[inline]
pub(super) fn operand2(cpu: &Cpu, i: &Inst) -> (u32, Option<bool>) {
    if i.m == Reg::NONE {
        return (i.imm as u32, i.imm_carry);
    }
    let m = cpu.r(i.m);
    if i.shift == Shift::Lsl && i.shift_amount == 0 && !i.s.is_present() {
        return (m, None);
    }
    let shifted = shifter(cpu, i, i.shift, m, i.shift_amount);
    cpu.trace_shifted(shifted.0);
    shifted
}

#[inline]
fn value(cpu: &Cpu, i: &Inst) -> u32 {
    operand2(cpu, i).0
}

/// A register gives the amount by its low byte.
fn shifter(cpu: &Cpu, i: &Inst, shift: Shift, value: u32, constant: u8) -> (u32, Option<bool>) {
    let amount = if i.s.is_present() { cpu.r(i.s) as u8 } else { constant };
    shift.apply(value, amount, shift == Shift::Rrx && cpu.carry())
}

/// Every addition and subtraction is `a + b + carry`, with a subtracted operand complemented.
#[inline]
fn sum(cpu: &mut Cpu, i: &Inst, a: u32, b: u32, carry: bool) {
    cpu.set_r(i.d, a.wrapping_add(b).wrapping_add(carry.into()));
    if i.sets_flags {
        set_sum_flags(cpu, a, b, carry);
    }
}

#[inline]
fn set_sum_flags(cpu: &mut Cpu, a: u32, b: u32, carry: bool) {
    let wide = u64::from(a) + u64::from(b) + u64::from(carry);
    let result = wide as u32;
    let overflow = (a ^ result) & (b ^ result);
    let nzcv =
        (result >> 31) as u8 * N + u8::from(result == 0) * Z + (wide >> 32) as u8 * C + (overflow >> 31) as u8 * V;
    cpu.set_flags(N | Z | C | V, nzcv);
}

#[inline]
fn logic(cpu: &mut Cpu, i: &Inst, operation: impl FnOnce(u32, u32) -> u32) {
    let (n, (m, carry)) = (cpu.r(i.n), operand2(cpu, i));
    write_logical(cpu, i, operation(n, m), carry);
}

fn test(cpu: &mut Cpu, i: &Inst, operation: fn(u32, u32) -> u32) {
    let (n, (m, carry)) = (cpu.r(i.n), operand2(cpu, i));
    cpu.set_logical_flags(operation(n, m), carry);
}

fn shift(cpu: &mut Cpu, i: &Inst, shift: Shift) {
    let m = cpu.r_as(i.m, if shift == Shift::Asr { Kind::Signed } else { Kind::Unsigned });
    let (result, carry) = shifter(cpu, i, shift, m, i.imm as u8);
    write_logical(cpu, i, result, carry);
}

#[inline]
pub(super) fn write_logical(cpu: &mut Cpu, i: &Inst, result: u32, carry: Option<bool>) {
    cpu.set_r(i.d, result);
    if i.sets_flags {
        cpu.set_logical_flags(result, carry);
    }
}

fn select(cpu: &mut Cpu, i: &Inst, otherwise: fn(u32) -> u32) {
    cpu.set_r(i.d, if cpu.test(i.test) { cpu.r(i.n) } else { otherwise(cpu.r(i.m)) });
}

fn change_if(cpu: &mut Cpu, i: &Inst, change: fn(u32) -> u32) {
    let n = cpu.r(i.n);
    cpu.set_r(i.d, if cpu.test(i.test) { change(n) } else { n });
}
