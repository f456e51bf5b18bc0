//! Floating-point lanes: the operations on them, and the instructions that NEON and MVE share.
//!
//! Vector instructions ignore FPSCR's modes: they round to nearest, flush single-precision subnormals and give the
//! default NaN.

use std::cmp::Ordering;

use lanestep_bits::Rounding::{self, NearestAway, NearestEven, TowardNegative, TowardPositive, TowardZero};
use lanestep_bits::{FloatEnv, FloatFormat, arm};

use super::Lanes;
use super::both::*;
use super::shapes::same;
use crate::Features;
use crate::isa::Def;

type Binary = fn(&mut FloatEnv, FloatFormat, u64, u64) -> u64;
type Extreme = fn(&mut FloatEnv, FloatFormat, u64, u64, bool) -> u64;

impl Lanes<'_> {
    pub fn in_env(&self, format: FloatFormat, operation: &dyn Fn(&mut FloatEnv, FloatFormat) -> u64) -> i128 {
        self.cpu.standard_fp(format).with_env(|env| operation(env, format)).into()
    }

    /// `None` if either source is a NaN.
    pub fn order(&self, a: i128, b: i128, signalling: bool) -> Option<Ordering> {
        self.cpu.standard_fp(self.inst.from.format()).compare(a as u64, b as u64, signalling)
    }

    /// From the format of the sources to that of the result.
    pub fn converted(&self, value: i128) -> i128 {
        self.cpu.standard_fp(self.inst.from.format()).convert(self.out.format(), value as u64).into()
    }

    /// A binary operation in the format of the result.
    pub fn float(&self, operation: Binary, a: i128, b: i128) -> i128 {
        self.in_env(self.out.format(), &|env, format| operation(env, format, a as u64, b as u64))
    }

    pub fn extreme(&self, choose: Extreme, a: i128, b: i128, greater: bool) -> i128 {
        self.in_env(self.out.format(), &|env, format| choose(env, format, a as u64, b as u64, greater))
    }

    pub fn fused(&self, addend: i128, a: i128, b: i128) -> i128 {
        self.in_env(self.out.format(), &|env, format| env.fma(format, a as u64, b as u64, addend as u64))
    }

    pub fn negated(&self, value: i128) -> i128 {
        self.inst.ty.format().neg(value as u64).into()
    }

    pub fn magnitude(&self, value: i128) -> i128 {
        self.inst.ty.format().abs(value as u64).into()
    }

    /// The factors of one lane of a complex product, rotated by the immediate. Even lanes are real parts.
    pub fn complex_factors(&self) -> (i128, i128) {
        let quarter_turns = self.inst.imm as u32 / 90;
        let (pair, part) = (self.index & !1, self.index & 1);
        let swap = quarter_turns & 1;
        let m_pair = self.inst.lane.map_or(pair, |lane| 2 * u32::from(lane));
        let (n, m) = (self.n_at(pair | swap), self.m_at(m_pair | (part ^ swap)));
        (n, if matches!((quarter_turns, part), (1, 0) | (2, _) | (3, 1)) { self.negated(m) } else { m })
    }

    /// Whether this lane of a complex sum subtracts its partner in the rotated operand.
    pub fn rotation_subtracts(&self) -> bool {
        (self.inst.imm == 90) == (self.index & 1 == 0)
    }
}

fn round(x: &Lanes, rounding: Rounding, signals_inexact: bool) -> i128 {
    x.cpu.standard_fp(x.out.format()).rounding(rounding).round_to_integral(x.m() as u64, signals_inexact).into()
}

fn to_integer(x: &Lanes, rounding: Rounding) -> i128 {
    let fpu = x.cpu.standard_fp(x.inst.from.format()).rounding(rounding);
    fpu.to_fixed(x.m() as u64, x.bits(), x.out.is_signed(), x.inst.imm as u32).into()
}

fn from_integer(x: &Lanes) -> i128 {
    x.cpu.standard_fp(x.out.format()).of_fixed(x.m(), x.inst.imm as u32).into()
}

fn complex_add(x: &Lanes) -> i128 {
    let operation = if x.rotation_subtracts() { FloatEnv::sub } else { FloatEnv::add };
    x.float(operation, x.n(), x.m_at(x.index ^ 1))
}

fn complex_accumulate(x: &Lanes) -> i128 {
    let (sum, (n, m)) = (x.d(), x.complex_factors());
    x.fused(sum, n, m)
}

const TO_INTEGER: &str = "s16.f16 u16.f16 s32.f32 u32.f32";
const CONVERT: Both = Both::forms("Vd, Vm(, #1..size)?", "Qd, Qm(, #1..size)?");
const ROUND: Both = UNARY.types(FLOATS).since(Features::V8);
const ROUND_TO_INTEGER: Both = ROUND.types(TO_INTEGER);
const EXTREME: Both = BINARY.types(FLOATS).since(Features::V8);
const FUSED: Def = NEON.also_needs(Features::VFP4).forms("Vd, Vn, Vm");
const COMPLEX_ADD: Both =
    Both(NEON.forms("Vd, Vn, Vm, (#90 | #270)"), MVE.forms("Qd, Qn, Qm, (#90 | #270)").check(no_overlap_with_rotated));
const COMPLEX_ACCUMULATE: Both = Both(
    NEON.forms("Vd, Vn, (Vm | Dm[x32]), #0..270*90").check(|inst| match (inst.ty.bits, inst.lane) {
        (32, Some(1)) => Err("a D register holds only one complex number of this size"),
        (16, Some(_)) if inst.m.number >= 16 => Err("the scalar must be in d0 to d15"),
        _ => Ok(()),
    }),
    MVE.forms("Qd, Qn, Qm, #0..270*90").check(no_overlap_of_words),
);

pub(super) const DEFS: &[[Def; 2]] = &[
    WITH_SCALAR.types(FLOATS).op("vadd", |c, i| same(c, i, |x| x.float(FloatEnv::add, x.n(), x.m())), "Adds each pair of float lanes.", "n + m"),
    WITH_SCALAR.types(FLOATS).op("vsub", |c, i| same(c, i, |x| x.float(FloatEnv::sub, x.n(), x.m())), "Subtracts each pair of float lanes.", "n - m"),
    Both(NEON_PRODUCT, MVE_EITHER).types(FLOATS).op("vmul", |c, i| same(c, i, |x| x.float(FloatEnv::mul, x.n(), x.m())), "Multiplies each pair of float lanes.", "n * m"),
    Both(FUSED, MVE_EITHER).types(FLOATS).op("vfma", |c, i| same(c, i, |x| x.fused(x.d(), x.n(), x.m())), "Adds each product to the destination, rounding once.", "d + n * m"),
    Both(FUSED, MVE_BINARY).types(FLOATS).op("vfms", |c, i| same(c, i, |x| x.fused(x.d(), x.negated(x.n()), x.m())), "Subtracts each product from the destination, rounding once.", "d - n * m"),
    BINARY.types(FLOATS).op("vabd", |c, i| same(c, i, |x| x.magnitude(x.float(FloatEnv::sub, x.n(), x.m()))), "Takes the distance between each pair of float lanes.", "|n - m|"),
    UNARY.types(FLOATS).op("vabs", |c, i| same(c, i, |x| x.magnitude(x.m())), "Clears each float lane's sign.", "|m|"),
    UNARY.types(FLOATS).op("vneg", |c, i| same(c, i, |x| x.negated(x.m())), "Flips each float lane's sign.", "-m"),
    EXTREME.op("vmaxnm", |c, i| same(c, i, |x| x.extreme(arm::extreme_number, x.n(), x.m(), true)), "Takes the greater of each pair of float lanes; a number wins over a quiet NaN.", "maxnum(n, m)"),
    EXTREME.op("vminnm", |c, i| same(c, i, |x| x.extreme(arm::extreme_number, x.n(), x.m(), false)), "Takes the lesser of each pair of float lanes; a number wins over a quiet NaN.", "minnum(n, m)"),
    ROUND.op("vrinta", |c, i| same(c, i, |x| round(x, NearestAway, false)), "Rounds each lane to the nearest whole number, ties away from zero.", "round(m)"),
    ROUND.op("vrintn", |c, i| same(c, i, |x| round(x, NearestEven, false)), "Rounds each lane to the nearest whole number, ties to even.", "roundeven(m)"),
    ROUND.op("vrintx", |c, i| same(c, i, |x| round(x, NearestEven, true)), "Rounds each lane to the nearest whole number, ties to even, and flags an inexact result.", "roundeven(m)"),
    ROUND.op("vrintp", |c, i| same(c, i, |x| round(x, TowardPositive, false)), "Rounds each lane up to a whole number.", "ceil(m)"),
    ROUND.op("vrintm", |c, i| same(c, i, |x| round(x, TowardNegative, false)), "Rounds each lane down to a whole number.", "floor(m)"),
    ROUND.op("vrintz", |c, i| same(c, i, |x| round(x, TowardZero, false)), "Rounds each lane toward zero to a whole number.", "trunc(m)"),
    CONVERT.types(TO_INTEGER).op("vcvt", |c, i| same(c, i, |x| to_integer(x, TowardZero)), "Converts each float lane to an integer, or to fixed point with that many fraction bits, rounding toward zero and clamping.", "convert(m)"),
    CONVERT.types("f16.s16 f16.u16 f32.s32 f32.u32").op("vcvt", |c, i| same(c, i, from_integer), "Converts each integer lane, or fixed-point lane with that many fraction bits, to a float.", "convert(m)"),
    ROUND_TO_INTEGER.op("vcvta", |c, i| same(c, i, |x| to_integer(x, NearestAway)), "Converts each float lane to the nearest integer, ties away from zero, clamping.", "round(m)"),
    ROUND_TO_INTEGER.op("vcvtn", |c, i| same(c, i, |x| to_integer(x, NearestEven)), "Converts each float lane to the nearest integer, ties to even, clamping.", "roundeven(m)"),
    ROUND_TO_INTEGER.op("vcvtp", |c, i| same(c, i, |x| to_integer(x, TowardPositive)), "Converts each float lane to an integer, rounding up and clamping.", "ceil(m)"),
    ROUND_TO_INTEGER.op("vcvtm", |c, i| same(c, i, |x| to_integer(x, TowardNegative)), "Converts each float lane to an integer, rounding down and clamping.", "floor(m)"),
    COMPLEX_ADD.types(FLOATS).since(Features::V8_3A).op("vcadd", |c, i| same(c, i, complex_add), "Adds complex numbers, held as pairs of lanes, after rotating the second.", "{0} ± {1}"),
    COMPLEX_ACCUMULATE.types(FLOATS).since(Features::V8_3A).op("vcmla", |c, i| same(c, i, complex_accumulate), "Adds half of a complex product to the destination; two rotations 90 degrees apart make the whole.", "{0} ± {1} * {2}"),
];
