//! Conversions of one value between float formats, integers and fixed point.

use lanestep_bits::Rounding::{NearestAway, NearestEven, TowardNegative, TowardPositive, TowardZero};

use super::{VFP, result, scalar};
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::{Def, Inst, Int, Suffix};
use crate::vector::{Lanes, Running};

/// `F` goes by the first type, so a double source needs a form of its own.
const TO_INT: Def = VFP.shape(extended).types("s32.f16 u32.f16 s32.f32 u32.f32").forms("Sd, Sm");
const DOUBLE_TO_INT: Def = VFP.shape(extended).types("s32.f64 u32.f64").forms("Sd, Dm");
const TO_FIXED: Def = Def::needs(Features::VFP3).shape(extended);
const OF_FIXED: Def = Def::needs(Features::VFP3).shape(scalar);
const HALF: Def = Def::needs(Features::FP16.and(Features::VFP2));
const HALF_V8: Def = HALF.also_needs(Features::FP_ARMV8);
const TO_BFLOAT: Def = VFP.also_needs(Features::BF16).types("bf16.f32").forms("Sd, Sm");

macro_rules! to_int {
    ($family:expr, $name:literal, $rounding:ident, $how:literal) => {
        $family.also_needs(Features::FP_ARMV8).suffix(Suffix::None).lanes(
            $name,
            |x| x.to_integer($rounding),
            concat!("Converts a float to an integer, rounding ", $how, " and saturating. A NaN gives 0."),
        )
    };
}

const TRUNCATES: &str = "Converts a float to an integer, rounding toward zero and saturating. A NaN gives 0.";
const ROUNDS: &str = "Converts a float to an integer, rounding in the FPSCR's mode and saturating. A NaN gives 0.";
const MAKES_FIXED: &str = "Converts a float to fixed point in place, rounding toward zero and saturating.";
const READS_FIXED: &str = "Converts a fixed-point number to a float in place.";
const INTO_BOTTOM: &str = "Rounds a float into the bottom half of an S register, and keeps the top half.";
const INTO_TOP: &str = "Rounds a float into the top half of an S register, and keeps the bottom half.";
const OF_BOTTOM: &str = "Widens the half-precision float in the bottom of an S register.";
const OF_TOP: &str = "Widens the half-precision float in the top of an S register.";

pub(super) const DEFS: &[Def] = &[
    VFP.types("f64.f32").forms("Dd, Sm").floats("vcvt", |x| x.converted(), "Widens a single to a double."),
    VFP.types("f32.f64").forms("Sd, Dm").floats("vcvt", |x| x.converted(), "Rounds a double to a single."),
    VFP.types("f16.s32 f16.u32 f32.s32 f32.u32 f64.s32 f64.u32").forms("Fd, Sm").floats(
        "vcvt",
        |x| x.of_integer(None),
        "Converts an integer to a float.",
    ),
    TO_INT.lanes("vcvt", |x| x.to_integer(TowardZero), TRUNCATES),
    DOUBLE_TO_INT.lanes("vcvt", |x| x.to_integer(TowardZero), TRUNCATES),
    TO_INT.lanes("vcvtr", by_fpscr, ROUNDS),
    DOUBLE_TO_INT.lanes("vcvtr", by_fpscr, ROUNDS),
    to_int!(TO_INT, "vcvta", NearestAway, "to nearest with ties away from zero"),
    to_int!(DOUBLE_TO_INT, "vcvta", NearestAway, "to nearest with ties away from zero"),
    to_int!(TO_INT, "vcvtn", NearestEven, "to nearest with ties to even"),
    to_int!(DOUBLE_TO_INT, "vcvtn", NearestEven, "to nearest with ties to even"),
    to_int!(TO_INT, "vcvtp", TowardPositive, "up"),
    to_int!(DOUBLE_TO_INT, "vcvtp", TowardPositive, "up"),
    to_int!(TO_INT, "vcvtm", TowardNegative, "down"),
    to_int!(DOUBLE_TO_INT, "vcvtm", TowardNegative, "down"),
    TO_FIXED.types("s16.f16 u16.f16 s16.f32 u16.f32").forms("Sd, Sm=d, #0..16").lanes(
        "vcvt",
        |x| x.to_integer(TowardZero),
        MAKES_FIXED,
    ),
    TO_FIXED.types("s32.f16 u32.f16 s32.f32 u32.f32").forms("Sd, Sm=d, #1..32").lanes(
        "vcvt",
        |x| x.to_integer(TowardZero),
        MAKES_FIXED,
    ),
    TO_FIXED.types("s16.f64 u16.f64").forms("Dd, Dm=d, #0..16").lanes(
        "vcvt",
        |x| x.to_integer(TowardZero),
        MAKES_FIXED,
    ),
    TO_FIXED.types("s32.f64 u32.f64").forms("Dd, Dm=d, #1..32").lanes(
        "vcvt",
        |x| x.to_integer(TowardZero),
        MAKES_FIXED,
    ),
    // Unlike the conversion of an integer, these ignore the FPSCR's rounding mode.
    OF_FIXED.types("f16.s16 f16.u16 f32.s16 f32.u16 f64.s16 f64.u16").forms("Fd, Fm=d, #0..16").floats(
        "vcvt",
        |x| x.of_integer(Some(NearestEven)),
        READS_FIXED,
    ),
    OF_FIXED.types("f16.s32 f16.u32 f32.s32 f32.u32 f64.s32 f64.u32").forms("Fd, Fm=d, #1..32").floats(
        "vcvt",
        |x| x.of_integer(Some(NearestEven)),
        READS_FIXED,
    ),
    HALF.types("f32.f16").forms("Sd, Sm").op("vcvtb", of_half::<BOTTOM>, OF_BOTTOM),
    HALF.types("f32.f16").forms("Sd, Sm").op("vcvtt", of_half::<TOP>, OF_TOP),
    HALF_V8.types("f64.f16").forms("Dd, Sm").op("vcvtb", of_half::<BOTTOM>, OF_BOTTOM),
    HALF_V8.types("f64.f16").forms("Dd, Sm").op("vcvtt", of_half::<TOP>, OF_TOP),
    HALF.types("f16.f32").forms("Sd, Sm").op("vcvtb", into_half::<BOTTOM>, INTO_BOTTOM),
    HALF.types("f16.f32").forms("Sd, Sm").op("vcvtt", into_half::<TOP>, INTO_TOP),
    HALF_V8.types("f16.f64").forms("Sd, Dm").op("vcvtb", into_half::<BOTTOM>, INTO_BOTTOM),
    HALF_V8.types("f16.f64").forms("Sd, Dm").op("vcvtt", into_half::<TOP>, INTO_TOP),
    TO_BFLOAT.op("vcvtb", into_half::<BOTTOM>, INTO_BOTTOM),
    TO_BFLOAT.op("vcvtt", into_half::<TOP>, INTO_TOP),
];

/// The halves of an S register.
const BOTTOM: u32 = 0;
const TOP: u32 = 1;

fn of_half<const HALF: u32>(cpu: &mut Cpu, i: &Inst) {
    cpu.set_lane(i.d, i.ty, 0, Running::scalar(cpu, i).lane(0).reading(HALF).floats().converted().bits);
}

fn into_half<const HALF: u32>(cpu: &mut Cpu, i: &Inst) {
    cpu.set_lane(i.d, i.ty, HALF, Running::scalar(cpu, i).lane(0).floats().converted().bits);
}

/// An integer result is extended to fill its register.
fn extended(cpu: &mut Cpu, i: &Inst) {
    cpu.set_lane(i.d, i.ty.sized(i.d.bits()), 0, result(cpu, i, 0));
}

fn by_fpscr(x: &Lanes) -> Int {
    x.floats().m().to_fixed(x.out, 0)
}
