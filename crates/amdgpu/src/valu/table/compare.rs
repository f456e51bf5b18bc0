//! Compares. Their patterns follow `v_cmp_`, `v_cmpx_` and the like.

use std::cmp::Ordering;

use super::GFX8_9;
use crate::gpu::{ALL, GFX11, GFX12, Gpus};
use crate::valu::definition::Slot::{Count, Is, Named};
use crate::valu::definition::{Compute, Definition, Denormals, Parameter, Shape, Spelling, define, short, vectorised};
use crate::valu::inputs::{Floats, Inputs};
use crate::valu::types::Type::{self, F16, F32, F64, I16, I32, I64, Mask, U16, U32, U64};

const INTS: &[Type] = &[I16, U16, I32, U32, I64, U64];
const FLOATS: &[Type] = &[F16, F32, F64];
const COMPARE: Shape = (Is(Mask), &[Named, Named]);
const BEFORE_GFX12: Gpus = ALL.except(GFX12);

// A condition is the set of outcomes for which it holds, as in the opcode.
const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;

#[inline(always)]
fn integers_hold(x: Inputs<i64>) -> i64 {
    let bias = if x.on.ty == U64 { i64::MIN } else { 0 };
    let (a, b) = (x.a ^ bias, x.b ^ bias);
    let holds = |outcome: u8| x.on.parameter & outcome != 0;
    ((a < b) & holds(LESS) | (a == b) & holds(EQUAL) | (a > b) & holds(GREATER)).into()
}

fn floats_hold(x: Floats) -> u64 {
    let outcome = match x.format().compare(x.a, x.b) {
        Some(Ordering::Less) => LESS,
        Some(Ordering::Equal) => EQUAL,
        Some(Ordering::Greater) => GREATER,
        None => UNORDERED,
    };
    (x.on.parameter & outcome != 0).into()
}

const fn int(
    spellings: &'static [Spelling],
    condition: u8,
    formula: &'static str,
    explanation: &'static str,
) -> Definition {
    define(spellings, COMPARE, vectorised!(integers_hold), formula, explanation).parameter(Parameter::Fixed(condition))
}

const fn float(
    spellings: &'static [Spelling],
    condition: u8,
    formula: &'static str,
    explanation: &'static str,
) -> Definition {
    define(spellings, COMPARE, Compute::Float(floats_hold), formula, explanation).parameter(Parameter::Fixed(condition))
}

#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    int(&[short("eq_#", INTS, ALL)], EQUAL, "{0} == {1}", "Sets a lane's bit of a mask if its two integers are equal."),
    int(&[short("ne_#", INTS, ALL)], LESS | GREATER, "{0} != {1}", "Sets a lane's bit of a mask if its two integers differ."),
    int(&[short("lt_#", INTS, ALL)], LESS, "{0} < {1}", "Sets a lane's bit of a mask if its first integer is less than its second."),
    int(&[short("le_#", INTS, ALL)], LESS | EQUAL, "{0} <= {1}", "Sets a lane's bit of a mask if its first integer is at most its second."),
    int(&[short("gt_#", INTS, ALL)], GREATER, "{0} > {1}", "Sets a lane's bit of a mask if its first integer is greater than its second."),
    int(&[short("ge_#", INTS, ALL)], GREATER | EQUAL, "{0} >= {1}", "Sets a lane's bit of a mask if its first integer is at least its second."),
    int(&[short("f_#", &[I32, U32, I64, U64, F16, F32, F64], BEFORE_GFX12), short("f_#", &[I16, U16], GFX8_9)], 0, "false", "Clears every lane's bit of a mask."),
    int(&[short("t_#", &[I32, U32, I64, U64], BEFORE_GFX12), short("t_#", &[I16, U16], GFX8_9), short("tru_#", FLOATS, BEFORE_GFX12), short("t_#", FLOATS, GFX11)], LESS | EQUAL | GREATER, "true",
        "Sets every active lane's bit of a mask."),

    float(&[short("eq_#", FLOATS, ALL)], EQUAL, "{0} == {1}", "Sets a lane's bit of a mask if its two floats are equal."),
    float(&[short("lg_#", FLOATS, ALL)], LESS | GREATER, "{0} < {1} or {0} > {1}", "Sets a lane's bit of a mask if its two floats differ and neither is a NaN."),
    float(&[short("lt_#", FLOATS, ALL)], LESS, "{0} < {1}", "Sets a lane's bit of a mask if its first float is less than its second."),
    float(&[short("le_#", FLOATS, ALL)], LESS | EQUAL, "{0} <= {1}", "Sets a lane's bit of a mask if its first float is at most its second."),
    float(&[short("gt_#", FLOATS, ALL)], GREATER, "{0} > {1}", "Sets a lane's bit of a mask if its first float is greater than its second."),
    float(&[short("ge_#", FLOATS, ALL)], GREATER | EQUAL, "{0} >= {1}", "Sets a lane's bit of a mask if its first float is at least its second."),
    float(&[short("o_#", FLOATS, ALL)], !UNORDERED, "neither {0} nor {1} is a NaN", "Sets a lane's bit of a mask if neither of its floats is a NaN."),
    float(&[short("u_#", FLOATS, ALL)], UNORDERED, "{0} or {1} is a NaN", "Sets a lane's bit of a mask if either of its floats is a NaN."),
    float(&[short("neq_#", FLOATS, ALL)], !EQUAL, "!({0} == {1})", "Sets a lane's bit of a mask if its two floats differ or either is a NaN."),
    float(&[short("nlg_#", FLOATS, ALL)], EQUAL | UNORDERED, "!({0} < {1} or {0} > {1})", "Sets a lane's bit of a mask if its two floats are equal or either is a NaN."),
    float(&[short("nlt_#", FLOATS, ALL)], !LESS, "!({0} < {1})", "Sets a lane's bit of a mask if its first float is at least its second, or either is a NaN."),
    float(&[short("nle_#", FLOATS, ALL)], GREATER | UNORDERED, "!({0} <= {1})", "Sets a lane's bit of a mask if its first float is greater than its second, or either is a NaN."),
    float(&[short("ngt_#", FLOATS, ALL)], !GREATER, "!({0} > {1})", "Sets a lane's bit of a mask if its first float is at most its second, or either is a NaN."),
    float(&[short("nge_#", FLOATS, ALL)], LESS | UNORDERED, "!({0} >= {1})", "Sets a lane's bit of a mask if its first float is less than its second, or either is a NaN."),
    define(&[short("class_#", FLOATS, ALL)], (Is(Mask), &[Named, Count]), Compute::Float(|x| (u64::from(x.format().class_bit(x.a)) & x.b != 0).into()), "class({0}) in {1}",
        "Sets a lane's bit of a mask if its float is of a class (NaN, infinite, normal, subnormal or zero, by sign) that the second source lists.").denormals(Denormals::Kept),
];
