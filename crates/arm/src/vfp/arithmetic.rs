//! Arithmetic, comparison, selection and rounding of one float.

use lanestep_arm_common::definitions::scalar::*;

use super::{FLOATS, write};
use crate::Features;
use crate::cpu::{Cpu, fpscr};
use crate::isa::condition::{C, N, V, Z};
use crate::isa::{Condition, Def, Inst, Suffix, Word};
use crate::vector::Running;

const BINARY: Def = FLOATS.forms("Fd, Fn?, Fm");
const ACCUMULATE: Def = FLOATS.forms("Fd, Fn, Fm");
const FUSED: Def = ACCUMULATE.also_needs(Features::VFP4);
const UNARY: Def = FLOATS.forms("Fd, Fm");
const COMPARE: Def = FLOATS.forms("Fn, (Fm | #0.0)");
const V8_BINARY: Def = ACCUMULATE.also_needs(Features::FP_ARMV8).suffix(Suffix::None);
const ROUND: Def = UNARY.also_needs(Features::FP_ARMV8).types("f16 f32 f64 f16.f16 f32.f32 f64.f64");
const ROUND_DIRECTED: Def = ROUND.suffix(Suffix::None);

pub(super) const DEFS: &[Def] = &[
    BINARY.does("vadd", ADD),
    BINARY.does("vsub", SUBTRACT),
    BINARY.does("vmul", MULTIPLY),
    BINARY.does("vnmul", NEGATED_MULTIPLY),
    BINARY.does("vdiv", DIVIDE),
    ACCUMULATE.floats("vmla", |x| x.d() + x.n() * x.m(), "Adds a product to the destination, rounding twice."),
    ACCUMULATE.floats(
        "vmls",
        |x| x.d().plus_negated(x.n() * x.m()),
        "Subtracts a product from the destination, rounding twice.",
    ),
    ACCUMULATE.floats(
        "vnmla",
        |x| (-x.d()).plus_negated(x.n() * x.m()),
        "Subtracts a product from the negated destination, rounding twice.",
    ),
    ACCUMULATE.floats("vnmls", |x| -x.d() + x.n() * x.m(), "Subtracts the destination from a product, rounding twice."),
    FUSED.floats("vfma", |x| x.d().plus_product(x.n(), x.m()), "Adds a product to the destination, rounding once."),
    FUSED.floats(
        "vfms",
        |x| x.d().minus_product(x.n(), x.m()),
        "Subtracts a product from the destination, rounding once.",
    ),
    FUSED.floats(
        "vfnma",
        |x| (-x.d()).minus_product(x.n(), x.m()),
        "Subtracts a product from the negated destination, rounding once.",
    ),
    FUSED.floats(
        "vfnms",
        |x| (-x.d()).plus_product(x.n(), x.m()),
        "Subtracts the destination from a product, rounding once.",
    ),
    UNARY.does("vabs", ABSOLUTE),
    UNARY.does("vneg", NEGATE),
    UNARY.does("vsqrt", SQUARE_ROOT),
    COMPARE.op(
        "vcmp",
        |cpu, i| compare(cpu, i, false),
        "Compares two floats, setting the FPSCR's flags. A NaN makes them unordered.",
    ),
    COMPARE.op(
        "vcmpe",
        |cpu, i| compare(cpu, i, true),
        "Compares two floats, setting the FPSCR's flags. Any NaN raises Invalid Operation.",
    ),
    V8_BINARY.does("vminnm", MINIMUM_NUMBER),
    V8_BINARY.does("vmaxnm", MAXIMUM_NUMBER),
    V8_BINARY.op(
        "vseleq",
        |cpu, i| select(cpu, i, Condition::Eq),
        "Picks the first source if the flags say equal, else the second.",
    ),
    V8_BINARY.op(
        "vselge",
        |cpu, i| select(cpu, i, Condition::Ge),
        "Picks the first source if the flags say greater or equal, else the second.",
    ),
    V8_BINARY.op(
        "vselgt",
        |cpu, i| select(cpu, i, Condition::Gt),
        "Picks the first source if the flags say greater, else the second.",
    ),
    V8_BINARY.op(
        "vselvs",
        |cpu, i| select(cpu, i, Condition::Vs),
        "Picks the first source if the flags say unordered, else the second.",
    ),
    ROUND.floats("vrintr", |x| x.m().whole(), "Rounds to a whole number in the FPSCR's mode."),
    ROUND.floats(
        "vrintx",
        |x| x.m().whole_or_inexact(),
        "Rounds to a whole number in the FPSCR's mode, raising Inexact if that changes it.",
    ),
    ROUND.does("vrintz", TRUNCATE),
    ROUND_DIRECTED.does("vrinta", ROUND_AWAY),
    ROUND_DIRECTED.does("vrintn", ROUND_EVEN),
    ROUND_DIRECTED.does("vrintp", ROUND_UP),
    ROUND_DIRECTED.does("vrintm", ROUND_DOWN),
];

fn compare(cpu: &mut Cpu, i: &Inst, signalling: bool) {
    let running = Running::scalar(cpu, i);
    let x = running.lane(0).floats();
    let comparison = x.n().compare(if i.m.is_present() { x.m() } else { x.of(i.ty, 0.into()) }, signalling);
    let flags = [N, Z, C, V].map(|flag| comparison.flag(flag).cast::<u32>() << flag);
    cpu.set_fpscr(fpscr::NZCV, flags.into_iter().fold(Word::new(0), |all, flag| all | flag));
}

fn select(cpu: &mut Cpu, i: &Inst, condition: Condition) {
    let chosen = cpu.test(condition).pick(|| cpu.lane(i.n, i.ty, 0), || cpu.lane(i.m, i.ty, 0));
    write(cpu, i.d, i.ty, chosen);
}
