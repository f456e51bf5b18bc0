//! Moves of one float, and its conversions to other formats, to integers and to fixed point.

use lanestep_arm_common::definitions::float::*;

use super::FLOATS;
use crate::Features;
use crate::cpu::Cpu;
use crate::isa::Kind::{BFloat, Bits, Float, Signed};
use crate::isa::condition::{C, N, V, Z};
use crate::isa::{Def, Flag, Inst};
use crate::simd::Running;
use crate::simd::shapes::insert;

const UPPER: Def = FLOATS.types("d").kind(Bits);
const CONVERT: Def = FLOATS.only_converts();
const TO_INTEGER: Def = FLOATS.taking(Float).forms("(Wd | Xd), Vn");

const TO_GENERAL: &str = "Copies a float's bits into a general register.";
const OF_GENERAL: &str = "Copies a general register's low bits into a float.";

pub(super) const DEFS: &[Def] = &[
    FLOATS.forms("Vd, Vn").copies("fmov", "Copies a float."),
    FLOATS.forms("Vd, (#fp | #0.0)").copies("fmov", "Puts a constant in a float register."),
    FLOATS.giving(Bits).forms("Id, Vn").copies("fmov", TO_GENERAL),
    FLOATS.giving(Bits).types("h").forms("Xd, Vn").copies("fmov", TO_GENERAL),
    FLOATS.taking(Bits).forms("Vd, In").copies("fmov", OF_GENERAL),
    FLOATS.taking(Bits).types("h").forms("Vd, Xn").copies("fmov", OF_GENERAL),
    UPPER.forms("Xd, Vn.d[1]").copies("fmov", "Copies a vector register's upper half into a general register."),
    UPPER
        .shape(insert)
        .forms("Vd.d[1], Xn")
        .copies("fmov", "Copies a general register into a vector register's upper half, and keeps the lower."),
    CONVERT.types("h").forms("(Sd | Dd), Vn").floats("fcvt", |x| x.converted(), "Widens a half."),
    CONVERT.types("s").forms("Dd, Vn").floats("fcvt", |x| x.converted(), "Widens a single to a double."),
    CONVERT.types("d").forms("Sd, Vn").floats("fcvt", |x| x.converted(), "Rounds a double to a single."),
    CONVERT.types("s d").forms("Hd, Vn").floats("fcvt", |x| x.converted(), "Rounds a float to a half."),
    CONVERT.also_needs(Features::BF16).types("s").giving(BFloat).forms("Hd, Vn").floats(
        "bfcvt",
        |x| x.converted(),
        "Rounds a single to a bfloat16.",
    ),
    FLOATS.giving(Float).forms("Vd, Wn(, #1..32)? | Vd, Xn(, #1..64)?").floats(
        "{su}cvtf",
        |x| x.of_integer(None),
        "Converts an integer, or fixed point with that many fraction bits, to a float.",
    ),
    TO_INTEGER.forms("Wd, Vn(, #1..32)? | Xd, Vn(, #1..64)?").does(
        "fcvtz{su}",
        TO_INTEGER_TRUNCATED.saying(
            "Converts a float to an integer, or to fixed point with that many fraction bits, rounding toward zero and \
             saturating. A NaN gives 0.",
        ),
    ),
    TO_INTEGER.does(
        "fcvta{su}",
        TO_INTEGER_AWAY
            .saying("Converts a float to the nearest integer, ties away from zero, saturating. A NaN gives 0."),
    ),
    TO_INTEGER.does(
        "fcvtn{su}",
        TO_INTEGER_EVEN.saying("Converts a float to the nearest integer, ties to even, saturating. A NaN gives 0."),
    ),
    TO_INTEGER.does(
        "fcvtp{su}",
        TO_INTEGER_UP.saying("Converts a float to an integer, rounding up and saturating. A NaN gives 0."),
    ),
    TO_INTEGER.does(
        "fcvtm{su}",
        TO_INTEGER_DOWN.saying("Converts a float to an integer, rounding down and saturating. A NaN gives 0."),
    ),
    FLOATS.also_needs(Features::JS_CONVERT).types("d").giving(Signed).forms("Wd, Vn").op(
        "fjcvtzs",
        to_javascript,
        "Converts a double to an integer as JavaScript does, toward zero and modulo 2^32, and sets Z if that is exact.",
    ),
];

fn to_javascript(cpu: &mut Cpu, inst: &Inst) {
    let (integer, is_exact) = Running { cpu, inst }.lane(0).floats().source().to_javascript();
    cpu.set_r(inst.d, integer);
    cpu.set_flags([N, Z, C, V].map(|flag| (flag, if flag == Z { is_exact } else { Flag::new(false) })));
}
