//! Addition, subtraction and comparison.

use lanestep_arm_common::{Sum, Width};
use lanestep_term::Value;

use super::{BASE, EITHER, operand2};
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::condition::{C, N, V, Z};
use crate::isa::{Def, Doubleword, Flag, Inst, Word};

/// The forms with a shifted register, and those that may name sp: with a constant or an extended register. Each
/// starts with its own destination.
macro_rules! sources {
    ($plain:literal, $on_stack:literal) => {
        concat!(
            $plain,
            "Rn, Rm(, lsl/lsr/asr #0..size-1)? | ",
            $on_stack,
            "Pn, (#add | #-4095..4095, lsl #0..1:12 | Rm(, lsl #0..4)? | Rm, uxtx/sxtx (#0..4)? \
             | Wm, uxtb/uxth/uxtw/sxtb/sxth/sxtw (#0..4)?)"
        )
    };
}

const ADDITIVE: Def = EITHER.forms(sources!("Rd, ", "Pd, "));
const SETTING_FLAGS: Def = ADDITIVE.forms(sources!("Rd, ", "Rd, ")).setting_flags();
const COMPARE: Def = SETTING_FLAGS.forms(sources!("", ""));
const WITH_CARRY: Def = EITHER.forms("Rd, Rn, Rm");
const CONDITIONAL: Def = EITHER.forms("Rn, (Rm, #0..15 | #0..31, #0..15), cond");
const SHORT_SEQUENCE: Def = EITHER.also_needs(Features::CSSC);
const SIGNED_BOUND: Def = SHORT_SEQUENCE.forms("Rd, Rn, (Rm | #-128..127)");
const UNSIGNED_BOUND: Def = SHORT_SEQUENCE.forms("Rd, Rn, (Rm | #0..255)");
const FLAGS: Def = BASE.also_needs(Features::FLAG_M);

pub(super) const DEFS: &[Def] = &[
    ADDITIVE.op("add", arithmetic::<PLUS>, "Adds."),
    ADDITIVE.op("sub", arithmetic::<MINUS>, "Subtracts."),
    SETTING_FLAGS.op("adds", arithmetic::<PLUS>, "Adds."),
    SETTING_FLAGS.op("subs", arithmetic::<MINUS>, "Subtracts."),
    COMPARE.op("cmp", arithmetic::<MINUS>, "Compares, by a subtraction whose result is dropped."),
    COMPARE.op("cmn", arithmetic::<PLUS>, "Compares with a negated value, by an addition whose result is dropped."),
    EITHER.forms("Rd, Rm(, lsl/lsr/asr #0..size-1)?").op("neg{s}", arithmetic::<MINUS>, "Negates."),
    WITH_CARRY.op("adc{s}", with_carry::<PLUS>, "Adds, with the carry from a lower word."),
    WITH_CARRY.op("sbc{s}", with_carry::<MINUS>, "Subtracts, with the borrow from a lower word: a clear carry flag."),
    EITHER.forms("Rd, Rm").op("ngc{s}", with_carry::<MINUS>, "Negates, with the borrow from a lower word."),
    CONDITIONAL.op(
        "ccmp",
        compare_if::<MINUS>,
        "Compares if the condition holds, and else sets the flags to the constant.",
    ),
    CONDITIONAL.op(
        "ccmn",
        compare_if::<PLUS>,
        "Compares with a negated value if the condition holds, and else sets the flags to the constant.",
    ),
    SHORT_SEQUENCE.forms("Rd, Rn").op(
        "abs",
        |cpu, i| cpu.set_r(i.d, cpu.signed(i.n).abs()),
        "Takes the absolute value.",
    ),
    SIGNED_BOUND.op(
        "smax",
        |cpu, i| cpu.set_r(i.d, cpu.signed(i.n).max(signed_operand2(cpu, i))),
        "Takes the greater signed number.",
    ),
    SIGNED_BOUND.op(
        "smin",
        |cpu, i| cpu.set_r(i.d, cpu.signed(i.n).min(signed_operand2(cpu, i))),
        "Takes the lesser signed number.",
    ),
    UNSIGNED_BOUND.op(
        "umax",
        |cpu, i| cpu.set_r(i.d, cpu.r(i.n).max(operand2(cpu, i))),
        "Takes the greater unsigned number.",
    ),
    UNSIGNED_BOUND.op(
        "umin",
        |cpu, i| cpu.set_r(i.d, cpu.r(i.n).min(operand2(cpu, i))),
        "Takes the lesser unsigned number.",
    ),
    FLAGS.op("cfinv", |cpu, _| cpu.set_flags([(C, !cpu.flag(C))]), "Flips the carry flag."),
    FLAGS.forms("Wn").op("setf8", |cpu, i| flags_of_low(cpu, i, 8), "Sets N, Z and V as for an 8-bit result."),
    FLAGS.forms("Wn").op("setf16", |cpu, i| flags_of_low(cpu, i, 16), "Sets N, Z and V as for a 16-bit result."),
    FLAGS.forms("Xn, #0..63, #0..15").op(
        "rmif",
        insert_flags,
        "Rotates right, and copies low bits to the chosen flags.",
    ),
    Def::needs(Features::FLAG_M2).op("axflag", to_external, "Turns a float compare's flags into those of x86."),
    Def::needs(Features::FLAG_M2).op("xaflag", from_external, "Turns the flags of x86's float compare into ARM's."),
];

const PLUS: bool = false;
const MINUS: bool = true;

#[inline(always)]
fn arithmetic<const SUBTRACTS: bool>(cpu: &mut Cpu, i: &Inst) {
    let (n, m) = (cpu.r(i.n), operand2(cpu, i));
    write(cpu, i, SUBTRACTS, [n, m], SUBTRACTS.into());
}

fn with_carry<const SUBTRACTS: bool>(cpu: &mut Cpu, i: &Inst) {
    let (n, m) = (cpu.r(i.n), cpu.r(i.m));
    write(cpu, i, SUBTRACTS, [n, m], cpu.flag(C));
}

#[inline(always)]
fn write(cpu: &mut Cpu, i: &Inst, subtracts: bool, operands: [Doubleword; 2], carry_in: Flag) {
    #[inline(always)]
    fn at<T: Width>(cpu: &mut Cpu, i: &Inst, sum: Sum<T>) {
        let result = sum.result();
        cpu.set_r(i.d, result);
        if i.sets_flags {
            cpu.set_flags(sum.flags(result));
        }
    }
    let [left, right] = operands;
    match i.shape.bits {
        32 => at::<u32>(cpu, i, Sum { left: left.cast(), right: right.cast(), subtracts, carry_in }),
        _ => at(cpu, i, Sum { left, right, subtracts, carry_in }),
    }
}

fn compare_if<const SUBTRACTS: bool>(cpu: &mut Cpu, i: &Inst) {
    let (holds, otherwise) = (cpu.test(i.test), if i.m.is_present() { i.imm } else { i.imm2 });
    holds.then(|| arithmetic::<SUBTRACTS>(cpu, &Inst { sets_flags: true, ..*i }));
    (!holds).then(|| cpu.set_nzcv(Word::new(otherwise as u32)));
}

fn signed_operand2(cpu: &Cpu, i: &Inst) -> Value<i64> {
    operand2(cpu, i).cast::<i64>().sign_extend(i.shape.bits)
}

fn flags_of_low(cpu: &mut Cpu, i: &Inst, bits: u32) {
    let n = cpu.r(i.n);
    cpu.set_flags([(N, n.bit(bits - 1)), (Z, n.field(0, bits).eq(0)), (V, n.bit(bits) ^ n.bit(bits - 1))]);
}

fn insert_flags(cpu: &mut Cpu, i: &Inst) {
    let rotated = cpu.r(i.n).rotate_right(i.imm as u32);
    for flag in [N, Z, C, V].into_iter().filter(|flag| i.imm2 >> (flag - V) & 1 == 1) {
        cpu.set_flags([(flag, rotated.bit(flag - V))]);
    }
}

fn to_external(cpu: &mut Cpu, _: &Inst) {
    let [zero, carry, unordered] = [Z, C, V].map(|flag| cpu.flag(flag));
    cpu.set_flags([(N, false.into()), (Z, zero | unordered), (C, carry & !unordered), (V, false.into())]);
}

fn from_external(cpu: &mut Cpu, _: &Inst) {
    let [zero, carry] = [Z, C].map(|flag| cpu.flag(flag));
    cpu.set_flags([(N, !carry & !zero), (Z, zero & carry), (C, carry | zero), (V, !carry & zero)]);
}
