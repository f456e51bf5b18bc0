//! Arithmetic, comparison, selection and rounding of one float.

use lanestep_bits::Rounding::{NearestAway, NearestEven, TowardNegative, TowardPositive, TowardZero};

use super::{FLOATS, operands};
use crate::Features;
use crate::cpu::{Cpu, fpscr};
use crate::isa::condition::{C, N, V, Z};
use crate::isa::{Condition, Def, Inst, Int, Suffix, Word};
use crate::vector::Lanes;

const BINARY: Def = FLOATS.forms("Fd, Fn?, Fm");
const ACCUMULATE: Def = FLOATS.forms("Fd, Fn, Fm");
const FUSED: Def = ACCUMULATE.also_needs(Features::VFP4);
const UNARY: Def = FLOATS.forms("Fd, Fm");
const COMPARE: Def = FLOATS.forms("Fn, (Fm | #0.0)");
const V8_BINARY: Def = ACCUMULATE.also_needs(Features::FP_ARMV8).suffix(Suffix::None);
const ROUND: Def = UNARY.also_needs(Features::FP_ARMV8).types("f16 f32 f64 f16.f16 f32.f32 f64.f64");
const ROUND_DIRECTED: Def = ROUND.suffix(Suffix::None);

pub(super) const DEFS: &[Def] = &[
    BINARY.floats("vadd", |x| x.n() + x.m(), "Adds two floats."),
    BINARY.floats("vsub", |x| x.n() - x.m(), "Subtracts two floats."),
    BINARY.floats("vmul", |x| x.n() * x.m(), "Multiplies two floats."),
    BINARY.floats("vnmul", |x| -(x.n() * x.m()), "Multiplies two floats, and negates the product."),
    BINARY.floats("vdiv", |x| x.n() / x.m(), "Divides two floats."),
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
    UNARY.floats("vabs", |x| x.m().abs(), "Clears a float's sign bit."),
    UNARY.floats("vneg", |x| -x.m(), "Flips a float's sign bit."),
    UNARY.floats("vsqrt", |x| x.m().sqrt(), "Takes a square root."),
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
    V8_BINARY.floats("vminnm", |x| x.n().min_num(x.m()), "Picks the smaller float. A number wins over a quiet NaN."),
    V8_BINARY.floats("vmaxnm", |x| x.n().max_num(x.m()), "Picks the larger float. A number wins over a quiet NaN."),
    V8_BINARY.lanes(
        "vseleq",
        |x| select(x, Condition::Eq),
        "Picks the first source if the flags say equal, else the second.",
    ),
    V8_BINARY.lanes(
        "vselge",
        |x| select(x, Condition::Ge),
        "Picks the first source if the flags say greater or equal, else the second.",
    ),
    V8_BINARY.lanes(
        "vselgt",
        |x| select(x, Condition::Gt),
        "Picks the first source if the flags say greater, else the second.",
    ),
    V8_BINARY.lanes(
        "vselvs",
        |x| select(x, Condition::Vs),
        "Picks the first source if the flags say unordered, else the second.",
    ),
    ROUND.floats("vrintr", |x| x.m().whole(), "Rounds to a whole number in the FPSCR's mode."),
    ROUND.floats(
        "vrintx",
        |x| x.m().whole_or_inexact(),
        "Rounds to a whole number in the FPSCR's mode, raising Inexact if that changes it.",
    ),
    ROUND.floats("vrintz", |x| x.m().rounding(TowardZero).whole(), "Rounds toward zero to a whole number."),
    ROUND_DIRECTED.floats(
        "vrinta",
        |x| x.m().rounding(NearestAway).whole(),
        "Rounds to the nearest whole number, ties away from zero.",
    ),
    ROUND_DIRECTED.floats(
        "vrintn",
        |x| x.m().rounding(NearestEven).whole(),
        "Rounds to the nearest whole number, ties to even.",
    ),
    ROUND_DIRECTED.floats("vrintp", |x| x.m().rounding(TowardPositive).whole(), "Rounds up to a whole number."),
    ROUND_DIRECTED.floats("vrintm", |x| x.m().rounding(TowardNegative).whole(), "Rounds down to a whole number."),
];

fn compare(cpu: &mut Cpu, i: &Inst, signalling: bool) {
    let x = operands(cpu, i).floats();
    let comparison = x.n().compare(if i.m.is_present() { x.m() } else { x.of(i.ty, 0.into()) }, signalling);
    let flags = [N, Z, C, V].map(|flag| comparison.flag(flag).cast::<u32>() << flag);
    cpu.set_fpscr(fpscr::NZCV, flags.into_iter().fold(Word::new(0), |all, flag| all | flag));
}

fn select(x: &Lanes, condition: Condition) -> Int {
    x.cpu.test(condition).pick(|| x.n(), || x.m())
}
