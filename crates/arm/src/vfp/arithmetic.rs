//! Arithmetic, comparison, selection and rounding of one float.

use std::cmp::Ordering;

use lanestep_bits::Rounding;

use super::{FLOATS, write};
use crate::Features;
use crate::cpu::{Cpu, Fpu, fpscr};
use crate::isa::condition::{C, N, V, Z};
use crate::isa::{Condition, Def, Inst, Suffix};

const BINARY: Def = FLOATS.forms("Fd, Fn?, Fm");
const ACCUMULATE: Def = FLOATS.forms("Fd, Fn, Fm");
const FUSED: Def = ACCUMULATE.also_needs(Features::VFP4);
const UNARY: Def = FLOATS.forms("Fd, Fm");
const COMPARE: Def = FLOATS.forms("Fn, (Fm | #0.0)");
const V8_BINARY: Def = ACCUMULATE.also_needs(Features::FP_ARMV8).suffix(Suffix::None);
const ROUND: Def = UNARY.also_needs(Features::FP_ARMV8).types("f16 f32 f64 f16.f16 f32.f32 f64.f64");
const ROUND_DIRECTED: Def = ROUND.suffix(Suffix::None);

pub(super) const DEFS: &[Def] = &[
    BINARY.op("vadd", |cpu, i| binary(cpu, i, |f, n, m| f.add(n, m)), "Adds two floats.", "n + m"),
    BINARY.op("vsub", |cpu, i| binary(cpu, i, |f, n, m| f.sub(n, m)), "Subtracts two floats.", "n − m"),
    BINARY.op("vmul", |cpu, i| binary(cpu, i, |f, n, m| f.mul(n, m)), "Multiplies two floats.", "n × m"),
    BINARY.op(
        "vnmul",
        |cpu, i| binary(cpu, i, |f, n, m| f.format.neg(f.mul(n, m))),
        "Multiplies two floats, and negates the product.",
        "−(n × m)",
    ),
    BINARY.op("vdiv", |cpu, i| binary(cpu, i, |f, n, m| f.div(n, m)), "Divides two floats.", "n ÷ m"),
    ACCUMULATE.op(
        "vmla",
        |cpu, i| chained(cpu, i, PLUS, PLUS),
        "Adds a product to the destination, rounding twice.",
        "d + n × m",
    ),
    ACCUMULATE.op(
        "vmls",
        |cpu, i| chained(cpu, i, PLUS, MINUS),
        "Subtracts a product from the destination, rounding twice.",
        "d − n × m",
    ),
    ACCUMULATE.op(
        "vnmla",
        |cpu, i| chained(cpu, i, MINUS, MINUS),
        "Subtracts a product from the negated destination, rounding twice.",
        "−d − n × m",
    ),
    ACCUMULATE.op(
        "vnmls",
        |cpu, i| chained(cpu, i, MINUS, PLUS),
        "Subtracts the destination from a product, rounding twice.",
        "−d + n × m",
    ),
    FUSED.op(
        "vfma",
        |cpu, i| fused(cpu, i, PLUS, PLUS),
        "Adds a product to the destination, rounding once.",
        "d + n × m",
    ),
    FUSED.op(
        "vfms",
        |cpu, i| fused(cpu, i, PLUS, MINUS),
        "Subtracts a product from the destination, rounding once.",
        "d − n × m",
    ),
    FUSED.op(
        "vfnma",
        |cpu, i| fused(cpu, i, MINUS, MINUS),
        "Subtracts a product from the negated destination, rounding once.",
        "−d − n × m",
    ),
    FUSED.op(
        "vfnms",
        |cpu, i| fused(cpu, i, MINUS, PLUS),
        "Subtracts the destination from a product, rounding once.",
        "−d + n × m",
    ),
    UNARY.op("vabs", |cpu, i| unary(cpu, i, |f, m| f.format.abs(m)), "Clears a float's sign bit.", "|m|"),
    UNARY.op("vneg", |cpu, i| unary(cpu, i, |f, m| f.format.neg(m)), "Flips a float's sign bit.", "−m"),
    UNARY.op("vsqrt", |cpu, i| unary(cpu, i, |f, m| f.sqrt(m)), "Takes a square root.", "√m"),
    COMPARE.op(
        "vcmp",
        |cpu, i| compare(cpu, i, false),
        "Compares two floats, setting the FPSCR's flags. A NaN makes them unordered.",
        "",
    ),
    COMPARE.op(
        "vcmpe",
        |cpu, i| compare(cpu, i, true),
        "Compares two floats, setting the FPSCR's flags. Any NaN raises Invalid Operation.",
        "",
    ),
    V8_BINARY.op(
        "vminnm",
        |cpu, i| binary(cpu, i, |f, n, m| f.min_num(n, m)),
        "Picks the smaller float. A number wins over a quiet NaN.",
        "min(n, m)",
    ),
    V8_BINARY.op(
        "vmaxnm",
        |cpu, i| binary(cpu, i, |f, n, m| f.max_num(n, m)),
        "Picks the larger float. A number wins over a quiet NaN.",
        "max(n, m)",
    ),
    V8_BINARY.op(
        "vseleq",
        |cpu, i| select(cpu, i, Condition::Eq),
        "Picks the first source if the flags say equal, else the second.",
        "",
    ),
    V8_BINARY.op(
        "vselge",
        |cpu, i| select(cpu, i, Condition::Ge),
        "Picks the first source if the flags say greater or equal, else the second.",
        "",
    ),
    V8_BINARY.op(
        "vselgt",
        |cpu, i| select(cpu, i, Condition::Gt),
        "Picks the first source if the flags say greater, else the second.",
        "",
    ),
    V8_BINARY.op(
        "vselvs",
        |cpu, i| select(cpu, i, Condition::Vs),
        "Picks the first source if the flags say unordered, else the second.",
        "",
    ),
    ROUND.op(
        "vrintr",
        |cpu, i| unary(cpu, i, |f, m| f.round_to_integral(m, false)),
        "Rounds to a whole number in the FPSCR's mode.",
        "round(m)",
    ),
    ROUND.op(
        "vrintx",
        |cpu, i| unary(cpu, i, |f, m| f.round_to_integral(m, true)),
        "Rounds to a whole number in the FPSCR's mode, raising Inexact if that changes it.",
        "round(m)",
    ),
    ROUND.op(
        "vrintz",
        |cpu, i| round(cpu, i, Rounding::TowardZero),
        "Rounds toward zero to a whole number.",
        "trunc(m)",
    ),
    ROUND_DIRECTED.op(
        "vrinta",
        |cpu, i| round(cpu, i, Rounding::NearestAway),
        "Rounds to the nearest whole number, ties away from zero.",
        "round(m)",
    ),
    ROUND_DIRECTED.op(
        "vrintn",
        |cpu, i| round(cpu, i, Rounding::NearestEven),
        "Rounds to the nearest whole number, ties to even.",
        "round(m)",
    ),
    ROUND_DIRECTED.op(
        "vrintp",
        |cpu, i| round(cpu, i, Rounding::TowardPositive),
        "Rounds up to a whole number.",
        "ceil(m)",
    ),
    ROUND_DIRECTED.op(
        "vrintm",
        |cpu, i| round(cpu, i, Rounding::TowardNegative),
        "Rounds down to a whole number.",
        "floor(m)",
    ),
];

/// Whether a term is negated. Negation flips a NaN's sign too.
type Sign = bool;
const PLUS: Sign = false;
const MINUS: Sign = true;

fn unary(cpu: &mut Cpu, i: &Inst, operation: fn(Fpu<'_>, u64) -> u64) {
    write(cpu, i.d, i.ty, operation(cpu.vfp(i.ty.format()), cpu.lane(i.m, i.ty, 0)));
}

fn binary(cpu: &mut Cpu, i: &Inst, operation: fn(Fpu<'_>, u64, u64) -> u64) {
    write(cpu, i.d, i.ty, operation(cpu.vfp(i.ty.format()), cpu.lane(i.n, i.ty, 0), cpu.lane(i.m, i.ty, 0)));
}

fn chained(cpu: &mut Cpu, i: &Inst, addend: Sign, product: Sign) {
    let (f, [d, n, m]) = (cpu.vfp(i.ty.format()), [i.d, i.n, i.m].map(|register| cpu.lane(register, i.ty, 0)));
    write(cpu, i.d, i.ty, f.add(d ^ f.format.zero(addend), f.mul(n, m) ^ f.format.zero(product)));
}

fn fused(cpu: &mut Cpu, i: &Inst, addend: Sign, product: Sign) {
    let (f, [d, n, m]) = (cpu.vfp(i.ty.format()), [i.d, i.n, i.m].map(|register| cpu.lane(register, i.ty, 0)));
    write(cpu, i.d, i.ty, f.mul_add(d ^ f.format.zero(addend), n ^ f.format.zero(product), m));
}

fn round(cpu: &mut Cpu, i: &Inst, rounding: Rounding) {
    write(cpu, i.d, i.ty, cpu.vfp(i.ty.format()).rounding(rounding).round_to_integral(cpu.lane(i.m, i.ty, 0), false));
}

fn compare(cpu: &mut Cpu, i: &Inst, signalling: bool) {
    let (n, m) = (cpu.lane(i.n, i.ty, 0), if i.m.is_present() { cpu.lane(i.m, i.ty, 0) } else { 0 });
    let nzcv = match cpu.vfp(i.ty.format()).compare(n, m, signalling) {
        Some(Ordering::Less) => N,
        Some(Ordering::Equal) => Z | C,
        Some(Ordering::Greater) => C,
        None => C | V,
    };
    cpu.set_fpscr(fpscr::NZCV, u32::from(nzcv) << 28);
}

fn select(cpu: &mut Cpu, i: &Inst, condition: Condition) {
    write(cpu, i.d, i.ty, cpu.lane(if cpu.test(condition) { i.n } else { i.m }, i.ty, 0));
}
