//! Conversions of one value between float formats, integers and fixed point.

use lanestep_bits::Rounding;

use super::write;
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{Def, Inst, Suffix};

const VFP: Def = Def::needs(Features::VFP2);
/// `F` goes by the first type, so a double source needs a form of its own.
const TO_INT: Def = VFP.types("s32.f16 u32.f16 s32.f32 u32.f32").forms("Sd, Sm");
const DOUBLE_TO_INT: Def = VFP.types("s32.f64 u32.f64").forms("Sd, Dm");
const FIXED: Def = Def::needs(Features::VFP3);
const HALF: Def = Def::needs(Features::FP16.and(Features::VFP2));
const HALF_V8: Def = HALF.also_needs(Features::FP_ARMV8);
const TO_BFLOAT: Def = VFP.also_needs(Features::BF16).types("bf16.f32").forms("Sd, Sm");

macro_rules! to_int {
    ($family:expr, $name:literal, $rounding:ident, $how:literal, $formula:literal) => {
        $family.also_needs(Features::FP_ARMV8).suffix(Suffix::None).op(
            $name,
            |cpu, i| to_int(cpu, i, Some(Rounding::$rounding)),
            concat!("Converts a float to an integer, rounding ", $how, " and saturating. A NaN gives 0."),
            $formula,
        )
    };
}

const TRUNCATES: &str = "Converts a float to an integer, rounding toward zero and saturating. A NaN gives 0.";
const ROUNDS: &str = "Converts a float to an integer, rounding in the FPSCR's mode and saturating. A NaN gives 0.";
const TO_FIXED: &str = "Converts a float to fixed point in place, rounding toward zero and saturating.";
const OF_FIXED: &str = "Converts a fixed-point number to a float in place.";
const INTO_BOTTOM: &str = "Rounds a float into the bottom half of an S register, and keeps the top half.";
const INTO_TOP: &str = "Rounds a float into the top half of an S register, and keeps the bottom half.";
const OF_BOTTOM: &str = "Widens the half-precision float in the bottom of an S register.";
const OF_TOP: &str = "Widens the half-precision float in the top of an S register.";

pub(super) const DEFS: &[Def] = &[
    VFP.types("f64.f32").forms("Dd, Sm").op("vcvt", |cpu, i| resize(cpu, i, 0, 0), "Widens a single to a double.", "m"),
    VFP.types("f32.f64").forms("Sd, Dm").op("vcvt", |cpu, i| resize(cpu, i, 0, 0), "Rounds a double to a single.", "m"),
    VFP.types("f16.s32 f16.u32 f32.s32 f32.u32 f64.s32 f64.u32").forms("Fd, Sm").op(
        "vcvt",
        of_int,
        "Converts an integer to a float.",
        "m",
    ),
    TO_INT.op("vcvt", |cpu, i| to_int(cpu, i, Some(Rounding::TowardZero)), TRUNCATES, "trunc(m)"),
    DOUBLE_TO_INT.op("vcvt", |cpu, i| to_int(cpu, i, Some(Rounding::TowardZero)), TRUNCATES, "trunc(m)"),
    TO_INT.op("vcvtr", |cpu, i| to_int(cpu, i, None), ROUNDS, "round(m)"),
    DOUBLE_TO_INT.op("vcvtr", |cpu, i| to_int(cpu, i, None), ROUNDS, "round(m)"),
    to_int!(TO_INT, "vcvta", NearestAway, "to nearest with ties away from zero", "round(m)"),
    to_int!(DOUBLE_TO_INT, "vcvta", NearestAway, "to nearest with ties away from zero", "round(m)"),
    to_int!(TO_INT, "vcvtn", NearestEven, "to nearest with ties to even", "round(m)"),
    to_int!(DOUBLE_TO_INT, "vcvtn", NearestEven, "to nearest with ties to even", "round(m)"),
    to_int!(TO_INT, "vcvtp", TowardPositive, "up", "ceil(m)"),
    to_int!(DOUBLE_TO_INT, "vcvtp", TowardPositive, "up", "ceil(m)"),
    to_int!(TO_INT, "vcvtm", TowardNegative, "down", "floor(m)"),
    to_int!(DOUBLE_TO_INT, "vcvtm", TowardNegative, "down", "floor(m)"),
    FIXED.types("s16.f16 u16.f16 s16.f32 u16.f32").forms("Sd, Sm=d, #0..16").op(
        "vcvt",
        to_fixed,
        TO_FIXED,
        "trunc(m × 2^imm)",
    ),
    FIXED.types("s32.f16 u32.f16 s32.f32 u32.f32").forms("Sd, Sm=d, #1..32").op(
        "vcvt",
        to_fixed,
        TO_FIXED,
        "trunc(m × 2^imm)",
    ),
    FIXED.types("s16.f64 u16.f64").forms("Dd, Dm=d, #0..16").op("vcvt", to_fixed, TO_FIXED, "trunc(m × 2^imm)"),
    FIXED.types("s32.f64 u32.f64").forms("Dd, Dm=d, #1..32").op("vcvt", to_fixed, TO_FIXED, "trunc(m × 2^imm)"),
    FIXED.types("f16.s16 f16.u16 f32.s16 f32.u16 f64.s16 f64.u16").forms("Fd, Fm=d, #0..16").op(
        "vcvt",
        of_fixed,
        OF_FIXED,
        "m ÷ 2^imm",
    ),
    FIXED.types("f16.s32 f16.u32 f32.s32 f32.u32 f64.s32 f64.u32").forms("Fd, Fm=d, #1..32").op(
        "vcvt",
        of_fixed,
        OF_FIXED,
        "m ÷ 2^imm",
    ),
    HALF.types("f32.f16").forms("Sd, Sm").op("vcvtb", |cpu, i| resize(cpu, i, 0, 0), OF_BOTTOM, "m"),
    HALF.types("f32.f16").forms("Sd, Sm").op("vcvtt", |cpu, i| resize(cpu, i, 0, 1), OF_TOP, "m"),
    HALF_V8.types("f64.f16").forms("Dd, Sm").op("vcvtb", |cpu, i| resize(cpu, i, 0, 0), OF_BOTTOM, "m"),
    HALF_V8.types("f64.f16").forms("Dd, Sm").op("vcvtt", |cpu, i| resize(cpu, i, 0, 1), OF_TOP, "m"),
    HALF.types("f16.f32").forms("Sd, Sm").op("vcvtb", |cpu, i| resize(cpu, i, 0, 0), INTO_BOTTOM, "m"),
    HALF.types("f16.f32").forms("Sd, Sm").op("vcvtt", |cpu, i| resize(cpu, i, 1, 0), INTO_TOP, "m"),
    HALF_V8.types("f16.f64").forms("Sd, Dm").op("vcvtb", |cpu, i| resize(cpu, i, 0, 0), INTO_BOTTOM, "m"),
    HALF_V8.types("f16.f64").forms("Sd, Dm").op("vcvtt", |cpu, i| resize(cpu, i, 1, 0), INTO_TOP, "m"),
    TO_BFLOAT.op("vcvtb", |cpu, i| resize(cpu, i, 0, 0), INTO_BOTTOM, "m"),
    TO_BFLOAT.op("vcvtt", |cpu, i| resize(cpu, i, 1, 0), INTO_TOP, "m"),
];

fn resize(cpu: &mut Cpu, i: &Inst, to_lane: u32, from_lane: u32) {
    let value = cpu.vfp(i.from.format()).convert(i.ty.format(), cpu.lane(i.m, i.from, from_lane));
    cpu.set_lane(i.d, i.ty, to_lane, value);
}

fn of_int(cpu: &mut Cpu, i: &Inst) {
    write(cpu, i.d, i.ty, cpu.vfp(i.ty.format()).of_fixed(i.from.value(cpu.lane(i.m, i.from, 0)), 0));
}

/// Unlike the conversion of an integer, this ignores the FPSCR's rounding mode.
fn of_fixed(cpu: &mut Cpu, i: &Inst) {
    let fpu = cpu.vfp(i.ty.format()).rounding(Rounding::NearestEven);
    write(cpu, i.d, i.ty, fpu.of_fixed(i.from.value(cpu.lane(i.m, i.from, 0)), i.imm as u32));
}

fn to_int(cpu: &mut Cpu, i: &Inst, rounding: Option<Rounding>) {
    let fpu = cpu.vfp(i.from.format());
    let fpu = rounding.map_or(fpu, |rounding| fpu.rounding(rounding));
    let integer = fpu.to_fixed(cpu.lane(i.m, i.from, 0), i.ty.bits, i.ty.is_signed(), i.imm as u32);
    // The integer is extended to fill its register.
    let wide = i.ty.sized(i.d.bits());
    cpu.set_lane(i.d, wide, 0, i.ty.value(integer) as u64);
}

fn to_fixed(cpu: &mut Cpu, i: &Inst) {
    to_int(cpu, i, Some(Rounding::TowardZero));
}
