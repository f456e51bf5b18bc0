//! Data processing: the operations that take the shifter's operand, moves, shifts and conditional selects.

use lanestep_machine::Kind;

use super::BASE;
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{Def, Inst, Reg, Shift, Shifted, Shown, Suffix, Word};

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
        .op("add", |cpu, i| arithmetic(cpu, i, plus), "Adds."),
    ADDITIVE.narrow("@s Ld, Ln?, (Lm | #0..7) | @s Ld, Ln=d?, #0..255 | @!s Kd, Rn=d?, #0..508*4").op(
        "sub",
        |cpu, i| arithmetic(cpu, i, minus),
        "Subtracts.",
    ),
    WIDE_CONSTANT.op("addw add", |cpu, i| arithmetic(cpu, i, plus), "Adds a 12-bit constant."),
    WIDE_CONSTANT.op("subw sub", |cpu, i| arithmetic(cpu, i, minus), "Subtracts a 12-bit constant."),
    TWINNED.op("adc", |cpu, i| with_carry(cpu, i, plus), "Adds, with the carry from a lower word."),
    TWINNED.op(
        "sbc",
        |cpu, i| with_carry(cpu, i, minus),
        "Subtracts, with the borrow from a lower word: a clear carry flag.",
    ),
    BINARY.narrow("@s Ld, Ln?, #0").op(
        "rsb",
        |cpu, i| arithmetic(cpu, i, |n, m| minus(m, n)),
        "Subtracts the first source from the second.",
    ),
    FLAGS.forms(with_op2!("@arm Rd, Rn?", "#mod")).op(
        "rsc",
        |cpu, i| with_carry(cpu, i, |n, m| minus(m, n)),
        "Subtracts the first source from the second, with the borrow from a lower word.",
    ),
    FLAGS.forms("Gd, Gn").narrow("@s Ld, Ln").op(
        "neg",
        |cpu, i| arithmetic(cpu, i, |n, _| minus(0.into(), n)),
        "Negates.",
    ),
    TWINNED.op("and", |cpu, i| logic(cpu, i, |n, m| n & m), "Keeps the bits that are set in both sources."),
    TWINNED.op("bic", |cpu, i| logic(cpu, i, |n, m| n & !m), "Clears the bits that are set in the second source."),
    BINARY.forms(concat!(with_op2!("Pd, Pn?", "#mod"), " | @thumb Gd, Gn?, #mod~")).op(
        "orr",
        |cpu, i| logic(cpu, i, |n, m| n | m),
        "Sets the bits that are set in either source.",
    ),
    FLAGS.forms(concat!("@thumb Gd, Gn?, (#mod~ | Gm(, ", shifts!(), ")?)")).op(
        "orn",
        |cpu, i| logic(cpu, i, |n, m| n | !m),
        "Sets the bits that are clear in the second source.",
    ),
    BINARY.op("eor", |cpu, i| logic(cpu, i, |n, m| n ^ m), "Flips the bits that are set in the second source."),
    COMPARE.narrow("Rn, Rm | Ln, #0..255").op(
        "cmp",
        |cpu, i| compare(cpu, i, minus),
        "Compares: sets the flags as a subtraction would.",
    ),
    COMPARE.op(
        "cmn",
        |cpu, i| compare(cpu, i, plus),
        "Compares with a negated value: sets the flags as an addition would.",
    ),
    TEST.narrow("Ln, Lm").op(
        "tst",
        |cpu, i| test(cpu, i, |n, m| n & m),
        "Sets the flags from the bits that both sources have.",
    ),
    TEST.op("teq", |cpu, i| test(cpu, i, |n, m| n ^ m), "Sets the flags from the bits in which the sources differ."),
];

const HALFWORD: Def = Def::needs(Features::MOVW).forms("Rd, #0..65535").baseline();
const SHIFT_LEFT: Def = FLAGS.forms("Gd, Gm?, (#0..31 | Gs)").narrow("@s Ld, Lm?, #0..31 | @s Ld, Lm=d?, Ls");
const SHIFT_RIGHT: Def = FLAGS.forms("Gd, Gm?, (#1..32 | Gs)").narrow("@s Ld, Lm?, #1..32 | @s Ld, Lm=d?, Ls");

pub(super) const MOVES: &[Def] = &[
    FLAGS
        .forms(concat!(with_op2!("Pd", "#mod~"), " | @thumb Gd, Gm, (lsl Gs | lsr Gs | asr Gs | ror Gs)"))
        .narrow("@!s Pd, Pm | @s Ld, (Lm | #0..255)")
        .op("mov cpy", |cpu, i| logic(cpu, i, |_, m| m.stated()), "Copies a register or a constant."),
    FLAGS.forms(with_op2!("Gd", "#mod~")).narrow("@s Ld, Lm").op(
        "mvn",
        |cpu, i| logic(cpu, i, |_, m| !m),
        "Copies with every bit flipped.",
    ),
    HALFWORD.op("movw mov", set_constant, "Sets a register to a 16-bit constant."),
    HALFWORD.op(
        "movt",
        |cpu, i| cpu.set_r(i.d, cpu.r(i.d) & 0xffff | cpu.constant(i.imm).cast::<u32>() << 16),
        "Sets the top half of a register, and keeps the bottom half.",
    ),
    BASE.forms("Rd, label").narrow("Ld, label").op(
        "adr adrl",
        |cpu, i| cpu.set_r_as(i.d, Kind::Address, Word::new(i.imm as u32)),
        "Puts a label's address in a register.",
    ),
    BASE.forms("Pd, =value").narrow("Ld, =value").op(
        "ldr",
        set_constant,
        "Sets a register to any constant or address.",
    ),
    SHIFT_LEFT.op("lsl", |cpu, i| shift(cpu, i, Shift::Lsl), "Shifts left, bringing in zeros."),
    SHIFT_RIGHT.op("lsr", |cpu, i| shift(cpu, i, Shift::Lsr), "Shifts right, bringing in zeros."),
    SHIFT_RIGHT.op("asr", |cpu, i| shift(cpu, i, Shift::Asr), "Shifts right, bringing in copies of the sign bit."),
    FLAGS.forms("Gd, Gm?, (#1..31 | Gs)").narrow("@s Ld, Lm=d?, Ls").op(
        "ror",
        |cpu, i| shift(cpu, i, Shift::Ror),
        "Rotates right.",
    ),
    FLAGS.forms("Gd, Gm").op(
        "rrx",
        |cpu, i| shift(cpu, i, Shift::Rrx),
        "Shifts right by one, bringing in the carry flag.",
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
    ),
    SELECT.op(
        "csinc",
        |cpu, i| select(cpu, i, |m| m + 1),
        "Picks the first source if the condition holds, else the second plus one.",
    ),
    SELECT.op(
        "csinv",
        |cpu, i| select(cpu, i, |m| !m),
        "Picks the first source if the condition holds, else the second with its bits flipped.",
    ),
    SELECT.op(
        "csneg",
        |cpu, i| select(cpu, i, |m| -m),
        "Picks the first source if the condition holds, else the second negated.",
    ),
    CHANGE_IF.op("cinc", |cpu, i| change_if(cpu, i, |n| n + 1), "Copies, adding one if the condition holds."),
    CHANGE_IF.op("cinv", |cpu, i| change_if(cpu, i, |n| !n), "Copies, flipping every bit if the condition holds."),
    CHANGE_IF.op("cneg", |cpu, i| change_if(cpu, i, |n| -n), "Copies, negating if the condition holds."),
    SET_IF.op("cset", |cpu, i| change_if(cpu, i, |_| 1.into()), "Gives 1 if the condition holds, else 0."),
    SET_IF.op(
        "csetm",
        |cpu, i| change_if(cpu, i, |_| u32::MAX.into()),
        "Gives all ones if the condition holds, else 0.",
    ),
];

/// The second operand: a constant, or a register that may be shifted.
#[inline(always)]
pub(super) fn operand2(cpu: &Cpu, i: &Inst) -> Shifted {
    if i.m == Reg::NONE {
        let (carry, has_carry) = ((i.imm_carry == Some(true)).into(), i.imm_carry.is_some().into());
        return Shifted { value: cpu.constant(i.imm).cast(), carry, has_carry };
    }
    let m = cpu.r(i.m);
    let is_unshifted = i.shift == Shift::Lsl && i.shift_amount == 0 && !i.s.is_present();
    if is_unshifted { Shifted::by_zero(m) } else { shifted_operand(cpu, i, m) }
}

#[inline(never)]
fn shifted_operand(cpu: &Cpu, i: &Inst, m: Word) -> Shifted {
    let shifted = shifter(cpu, i, i.shift, m, u32::from(i.shift_amount).into());
    Shifted { value: cpu.show_shifted(shifted.value), ..shifted }
}

/// A register gives the amount by its low byte.
fn shifter(cpu: &Cpu, i: &Inst, shift: Shift, value: Word, constant: Word) -> Shifted {
    let low_byte = |amount: Word| amount.zero_extend(8).part_of(amount);
    let amount = if i.s.is_present() { low_byte(cpu.r(i.s)) } else { constant };
    shift.apply(value, amount, &|| cpu.carry())
}

type Sum = lanestep_arm_common::Sum<u32>;

#[inline(always)]
fn plus(left: Word, right: Word) -> Sum {
    Sum { left, right, subtracts: false, carry_in: false.into() }
}

#[inline(always)]
fn minus(left: Word, right: Word) -> Sum {
    Sum { left, right, subtracts: true, carry_in: true.into() }
}

#[inline(always)]
fn write_sum(cpu: &mut Cpu, i: &Inst, sum: Sum) {
    let result = sum.result();
    cpu.set_r(i.d, result);
    if i.sets_flags {
        cpu.set_flags(sum.flags(result));
    }
}

#[inline(always)]
fn arithmetic(cpu: &mut Cpu, i: &Inst, sum: impl FnOnce(Word, Word) -> Sum) {
    write_sum(cpu, i, sum(cpu.r(i.n), operand2(cpu, i).value));
}

#[inline(never)]
fn with_carry(cpu: &mut Cpu, i: &Inst, sum: fn(Word, Word) -> Sum) {
    let sum = sum(cpu.r(i.n), operand2(cpu, i).value);
    write_sum(cpu, i, Sum { carry_in: cpu.carry(), ..sum });
}

#[inline(always)]
fn compare(cpu: &mut Cpu, i: &Inst, sum: impl FnOnce(Word, Word) -> Sum) {
    let sum = sum(cpu.r(i.n), operand2(cpu, i).value);
    cpu.set_flags(sum.flags(sum.result()));
}

#[inline]
fn logic(cpu: &mut Cpu, i: &Inst, operation: impl FnOnce(Word, Word) -> Word) {
    let (n, shifted) = (cpu.r(i.n), operand2(cpu, i));
    write_logical(cpu, i, Shifted { value: operation(n, shifted.value), ..shifted });
}

fn test(cpu: &mut Cpu, i: &Inst, operation: fn(Word, Word) -> Word) {
    let (n, shifted) = (cpu.r(i.n), operand2(cpu, i));
    cpu.set_logical_flags(Shifted { value: operation(n, shifted.value), ..shifted });
}

fn shift(cpu: &mut Cpu, i: &Inst, shift: Shift) {
    let m = cpu.r_as(i.m, if shift == Shift::Asr { Kind::Signed } else { Kind::Unsigned });
    write_logical(cpu, i, shifter(cpu, i, shift, m, cpu.constant(i.imm).cast()));
}

#[inline]
pub(super) fn write_logical(cpu: &mut Cpu, i: &Inst, result: Shifted) {
    cpu.set_r(i.d, result.value);
    if i.sets_flags {
        cpu.set_logical_flags(result);
    }
}

fn set_constant(cpu: &mut Cpu, i: &Inst) {
    cpu.set_r(i.d, cpu.constant(i.imm).stated());
}

fn select(cpu: &mut Cpu, i: &Inst, otherwise: fn(Word) -> Word) {
    cpu.set_r(i.d, cpu.test(i.test).pick(|| cpu.r(i.n), || otherwise(cpu.r(i.m))));
}

fn change_if(cpu: &mut Cpu, i: &Inst, change: fn(Word) -> Word) {
    let n = cpu.r(i.n);
    cpu.set_r(i.d, cpu.test(i.test).pick(|| change(n), || n));
}
