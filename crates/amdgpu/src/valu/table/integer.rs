//! Integer arithmetic, logic and shifts.

use lanestep_bits::amdgpu::{bit_field, count_below, leading_sign_bits, truth_table};

use super::{BINARY, GFX6_7, GFX7_UP, GFX8_9, GFX8_UP, GFX9_UP, GFX10_UP, GFX11_UP, TERNARY, UNARY};
use crate::gpu::{ALL, GFX6, GFX8, GFX9, GFX12, GFX906, GFX942, GFX950, GFX1011, Gpus};
use crate::valu::definition::Compute::Int;
use crate::valu::definition::Slot::{Count, DoubleWord, Is, LaneId, Named, Word};
use crate::valu::definition::Variant::Legacy;
use crate::valu::definition::{Compute, Definition, Parameter, Shape, define, long, packed, short, vectorised};
use crate::valu::inputs::{Floats, Inputs};
use crate::valu::types::Type::{self, B16, B32, B64, I16, I24, I32, I64, Mask, U16, U24, U32, U64};

const INT16: &[Type] = &[I16, U16];
const INT32: &[Type] = &[I32, U32];
const WITH_CARRY: Shape = (Named, &[Named, Named, Is(Mask)]);
const SHIFT: Shape = (Named, &[Named, Count]);
const WIDENING: Shape = (Word, &[Named, Named]);
const COUNTING: Shape = (Is(I32), &[Named]);
const BELOW_LANE: Shape = (Is(U32), &[Named, Is(U32), LaneId]);
const UNTIL_GFX9: Gpus = GFX6.to(GFX9);

/// A bit position, or -1 if there is none.
fn found(position: u32) -> i64 {
    if position < 32 { position.into() } else { -1 }
}

/// Bit 64 of the exact `a * b + c`: the carry, or for signed operands the sign.
fn sum_bit_64(x: Floats) -> bool {
    let addend = if x.on.ty.is_signed() { i128::from(x.c as i64) } else { x.c.into() };
    (i128::from(x.a as i64) * i128::from(x.b as i64) + addend) >> 64 & 1 == 1
}

const MULTIPLY_ADD: Compute = vectorised!(|x| x.a.wrapping_mul(x.b).wrapping_add(x.c));

fn align(x: Inputs<i64>, amount: i64) -> i64 {
    ((x.a << 32 | x.b) as u64 >> amount) as i64
}

// `v_add_u32` writes a carry on gfx8 and none from gfx9 on; `v_add_i32` does on gfx6 and gfx7, and is signed on gfx9.
#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    define(&[
        short("add_i32", &[U32], GFX6_7).carrying(), short("add_#", &[U32], GFX8).carrying(), short("add_co_#", &[U32], ALL.except(GFX8)).short_on(UNTIL_GFX9).carrying(),
        short("add_#", &[U32], GFX9.or(GFX11_UP)), short("add_nc_#", &[U32], GFX10_UP), long("add_#", &[I32], GFX9.or(GFX11_UP)), long("add_nc_#", &[I32, I16, U16], GFX10_UP),
        short("add_#", &[U16], GFX8_9), long("add_#", &[I16], GFX9), packed("pk_add_#", INT16, GFX9_UP),
    ], BINARY, vectorised!(|x| x.a.wrapping_add(x.b)), "{0} + {1}", "Adds integers in each lane.").saturating(),
    define(&[
        short("sub_i32", &[U32], GFX6_7).carrying(), short("sub_#", &[U32], GFX8).carrying(), short("sub_co_#", &[U32], ALL.except(GFX8)).short_on(UNTIL_GFX9).carrying(),
        short("sub_#", &[U32], GFX9.or(GFX11_UP)), short("sub_nc_#", &[U32], GFX10_UP), long("sub_#", &[I32], GFX9.or(GFX11_UP)), long("sub_nc_#", &[I32, I16, U16], GFX10_UP),
        short("sub_#", &[U16], GFX8_9), long("sub_#", &[I16], GFX9), packed("pk_sub_#", INT16, GFX9_UP),
        short("subrev_i32", &[U32], GFX6_7).carrying().reversed(), short("subrev_#", &[U32], GFX8).carrying().reversed(),
        short("subrev_co_#", &[U32], ALL.except(GFX8)).short_on(UNTIL_GFX9).carrying().reversed(),
        short("subrev_#", &[U32], GFX9.or(GFX11_UP)).reversed(), short("subrev_nc_#", &[U32], GFX10_UP).reversed(), short("subrev_#", &[U16], GFX8_9).reversed(),
    ], BINARY, vectorised!(|x| x.a.wrapping_sub(x.b)), "{0} - {1}", "Subtracts integers in each lane.").saturating(),
    define(&[short("addc_#", &[U32], GFX6.to(GFX8)).carrying(), short("addc_co_#", &[U32], GFX9).carrying(), short("add_co_ci_#", &[U32], GFX10_UP).carrying()],
        WITH_CARRY, vectorised!(|x| x.a.wrapping_add(x.b).wrapping_add(x.c)), "{0} + {1} + {2}", "Adds two integers and the lane's carry from an earlier add.").saturating(),
    define(&[
        short("subb_#", &[U32], GFX6.to(GFX8)).carrying(), short("subb_co_#", &[U32], GFX9).carrying(), short("sub_co_ci_#", &[U32], GFX10_UP).carrying(),
        short("subbrev_#", &[U32], GFX6.to(GFX8)).carrying().reversed(), short("subbrev_co_#", &[U32], GFX9).carrying().reversed(), short("subrev_co_ci_#", &[U32], GFX10_UP).carrying().reversed(),
    ], WITH_CARRY, vectorised!(|x| x.a.wrapping_sub(x.b).wrapping_sub(x.c)), "{0} - {1} - {2}", "Subtracts an integer and the lane's borrow from an earlier subtraction.").saturating(),
    define(&[long("add3_#", &[U32], GFX9_UP)], TERNARY, vectorised!(|x| x.a.wrapping_add(x.b).wrapping_add(x.c)), "{0} + {1} + {2}", "Adds three integers."),
    define(&[long("xad_#", &[U32], GFX9_UP)], TERNARY, Int(|x| (x.a ^ x.b) + x.c), "({0} ^ {1}) + {2}", "Takes the exclusive or of two sources and adds the third."),
    define(&[long("lshl_add_#", &[U32], GFX9_UP)], TERNARY, vectorised!(|x| (x.a << (x.b & 31)).wrapping_add(x.c)), "({0} << {1}) + {2}", "Shifts left, then adds."),
    define(&[long("lshl_add_#", &[U64], GFX942.to(GFX950))], (Named, &[Named, Count, Named]), Int(|x| (x.a << (x.b & 7)).wrapping_add(x.c)), "({0} << {1}) + {2}", "Shifts a 64-bit integer left by a few bits, then adds another."),
    define(&[long("add_lshl_#", &[U32], GFX9_UP)], TERNARY, Int(|x| (x.a + x.b) << (x.c & 31)), "({0} + {1}) << {2}", "Adds, then shifts left."),

    define(&[long("mul_lo_#", &[U32], ALL), long("mul_lo_#", &[I32], GFX6.to(GFX1011)), short("mul_lo_#", &[U16], ALL).short_on(GFX8_9), packed("pk_mul_lo_#", &[U16], GFX9_UP)],
        BINARY, vectorised!(|x| i64::from(x.a as u32).wrapping_mul(i64::from(x.b as u32))), "{0} * {1}", "Multiplies integers, keeping the low half of the product."),
    define(&[short("mul_u32_#", &[U24], ALL), short("mul_i32_#", &[I24], ALL)], WIDENING, vectorised!(|x| x.a.wrapping_mul(x.b)), "{0} * {1}", "Multiplies the low 24 bits of two integers, keeping 32 bits of the product.").saturating(),
    define(&[long("mul_hi_#", INT32, ALL), short("mul_hi_u32_#", &[U24], ALL), short("mul_hi_i32_#", &[I24], ALL)], WIDENING, vectorised!(|x| (x.a.wrapping_mul(x.b) as u64 >> 32) as i64), "({0} * {1}) >> 32",
        "Multiplies integers, keeping the bits of the product from 32 up."),
    define(&[long("mad_#", INT16, ALL), long("mad_legacy_#", INT16, GFX9).with(Legacy), packed("pk_mad_#", INT16, GFX9_UP)], TERNARY, MULTIPLY_ADD, "{0} * {1} + {2}", "Multiplies 16-bit integers and adds a third.").saturating(),
    define(&[long("mad_u32_#", &[U24], ALL), long("mad_i32_#", &[I24], ALL), long("mad_u32_#", &[U16], GFX9_UP), long("mad_i32_#", &[I16], GFX9_UP)], (Word, &[Named, Named, Word]), MULTIPLY_ADD, "{0} * {1} + {2}",
        "Multiplies two narrow integers and adds a 32-bit one.").saturating(),
    define(&[long("mad_u64_#", &[U32], GFX7_UP).carrying(), long("mad_i64_#", &[I32], GFX7_UP).carrying(), long("mad_co_u64_#", &[U32], GFX12).carrying(), long("mad_co_i64_#", &[I32], GFX12).carrying()],
        (DoubleWord, &[Named, Named, DoubleWord]), MULTIPLY_ADD, "{0} * {1} + {2}", "Multiplies 32-bit integers to 64 bits and adds a 64-bit one; bit 64 of the sum goes to a mask.").flag(sum_bit_64),

    define(&[short("min_#", INT32, ALL), short("min_#", INT16, ALL).short_on(GFX8_9), packed("pk_min_#", INT16, GFX9_UP)], BINARY, vectorised!(|x| x.a.min(x.b)), "min({0}, {1})", "Takes the lesser of two integers."),
    define(&[short("max_#", INT32, ALL), short("max_#", INT16, ALL).short_on(GFX8_9), packed("pk_max_#", INT16, GFX9_UP)], BINARY, vectorised!(|x| x.a.max(x.b)), "max({0}, {1})", "Takes the greater of two integers."),
    define(&[long("min3_#", INT32, ALL), long("min3_#", INT16, GFX9_UP)], TERNARY, Int(|x| x.a.min(x.b).min(x.c)), "min({0}, {1}, {2})", "Takes the least of three integers."),
    define(&[long("max3_#", INT32, ALL), long("max3_#", INT16, GFX9_UP)], TERNARY, Int(|x| x.a.max(x.b).max(x.c)), "max({0}, {1}, {2})", "Takes the greatest of three integers."),
    define(&[long("med3_#", INT32, ALL), long("med3_#", INT16, GFX9_UP)], TERNARY, Int(|x| x.c.clamp(x.a.min(x.b), x.a.max(x.b))), "median({0}, {1}, {2})", "Takes the middle one of three integers."),
    define(&[long("minmax_#", INT32, GFX11_UP)], TERNARY, Int(|x| x.a.min(x.b).max(x.c)), "max(min({0}, {1}), {2})", "Takes the lesser of two integers, then the greater of that and the third."),
    define(&[long("maxmin_#", INT32, GFX11_UP)], TERNARY, Int(|x| x.a.max(x.b).min(x.c)), "min(max({0}, {1}), {2})", "Takes the greater of two integers, then the lesser of that and the third."),

    define(&[short("and_#", &[B32], ALL), long("and_#", &[B16], GFX11_UP)], BINARY, vectorised!(|x| x.a & x.b), "{0} & {1}", "Keeps the bits that are set in both sources."),
    define(&[short("or_#", &[B32], ALL), long("or_#", &[B16], GFX11_UP)], BINARY, vectorised!(|x| x.a | x.b), "{0} | {1}", "Keeps the bits that are set in either source."),
    define(&[short("xor_#", &[B32], ALL), long("xor_#", &[B16], GFX11_UP)], BINARY, vectorised!(|x| x.a ^ x.b), "{0} ^ {1}", "Keeps the bits in which the sources differ."),
    define(&[short("xnor_#", &[B32], GFX906.onward())], BINARY, Int(|x| !(x.a ^ x.b)), "~({0} ^ {1})", "Sets the bits in which the sources agree."),
    define(&[short("not_#", &[B32], ALL), short("not_#", &[B16], GFX11_UP)], UNARY, Int(|x| !x.a), "~{0}", "Flips every bit."),
    define(&[long("or3_#", &[B32], GFX9_UP)], TERNARY, vectorised!(|x| x.a | x.b | x.c), "{0} | {1} | {2}", "Keeps the bits that are set in any of three sources."),
    define(&[long("xor3_#", &[B32], GFX10_UP)], TERNARY, vectorised!(|x| x.a ^ x.b ^ x.c), "{0} ^ {1} ^ {2}", "Takes the exclusive or of three sources."),
    define(&[long("and_or_#", &[B32], GFX9_UP)], TERNARY, vectorised!(|x| x.a & x.b | x.c), "({0} & {1}) | {2}", "Masks the first source with the second, then ors in the third."),
    define(&[long("lshl_or_#", &[B32], GFX9_UP)], (Named, &[Named, Count, Named]), vectorised!(|x| x.a << (x.b & 31) | x.c), "({0} << {1}) | {2}", "Shifts left, then ors in the third source."),
    define(&[long("bfi_#", &[B32], ALL)], TERNARY, vectorised!(|x| x.a & x.b | !x.a & x.c), "({0} & {1}) | (~{0} & {2})", "Takes the second source's bits where the first has ones, and the third's elsewhere."),
    define(&[long("bitop3_#", &[B16, B32], GFX950)], TERNARY, Int(|x| truth_table(x.on.parameter, x.words()).into()), "table({0}, {1}, {2})",
        "Combines three sources bit by bit, through the truth table in bitop3.").parameter(Parameter::TruthTable),

    define(&[
        short("lshl_#", &[B32], GFX6_7), long("lshl_#", &[B64], GFX6_7), short("lshlrev_#", &[B32], ALL).reversed(), short("lshlrev_#", &[B16], ALL).short_on(GFX8_9).reversed(),
        long("lshlrev_#", &[B64], GFX8_UP).short_on(GFX12).reversed(), packed("pk_lshlrev_#", &[B16], GFX9_UP).reversed(),
    ], SHIFT, vectorised!(|x| x.a << x.amount(x.b)), "{0} << {1}", "Shifts a value left, by an amount taken modulo its width."),
    define(&[
        short("lshr_#", &[B32], GFX6_7), long("lshr_#", &[B64], GFX6_7), short("lshrrev_#", &[B32], ALL).reversed(), short("lshrrev_#", &[B16], ALL).short_on(GFX8_9).reversed(),
        long("lshrrev_#", &[B64], GFX8_UP).reversed(), packed("pk_lshrrev_#", &[B16], GFX9_UP).reversed(),
    ], SHIFT, vectorised!(|x| (x.a as u64 >> x.amount(x.b)) as i64), "{0} >> {1}", "Shifts a value right, filling with zeros, by an amount taken modulo its width."),
    define(&[
        short("ashr_#", &[I32], GFX6_7), long("ashr_#", &[I64], GFX6_7), short("ashrrev_#", &[I32], ALL).reversed(), short("ashrrev_#", &[I16], ALL).short_on(GFX8_9).reversed(),
        long("ashrrev_#", &[I64], GFX8_UP).reversed(), packed("pk_ashrrev_#", &[I16], GFX9_UP).reversed(),
    ], SHIFT, vectorised!(|x| x.a >> x.amount(x.b)), "{0} >> {1}", "Shifts a value right, filling with its sign, by an amount taken modulo its width."),
    define(&[long("alignbit_#", &[B32], ALL)], (Named, &[Named, Named, Count]), vectorised!(|x| align(x, x.c & 31)), "({0}:{1}) >> {2}", "Joins two words, the first on top, and takes 32 bits from the given bit up."),
    define(&[long("alignbyte_#", &[B32], ALL)], (Named, &[Named, Named, Count]), Int(|x| align(x, x.c % 4 * 8)), "({0}:{1}) >> 8 * {2}", "Joins two words, the first on top, and takes 32 bits from the given byte up."),
    define(&[long("bfe_#", INT32, ALL)], (Named, &[Named, Count, Count]), Int(|x| bit_field(x.a, x.b as u32, x.c as u32, x.on.ty.is_signed())), "{2} bits of {0} from bit {1}",
        "Extracts a bit field, given its offset and width, and extends it."),
    define(&[long("bfm_#", &[B32], ALL).short_on(GFX6_7)], (Named, &[Count, Count]), Int(|x| ((1 << (x.a & 31)) - 1) << (x.b & 31)), "((1 << {0}) - 1) << {1}", "Makes a run of ones, given its width and offset."),

    define(&[short("bfrev_#", &[B32], ALL)], UNARY, Int(|x| (x.a as u32).reverse_bits().into()), "reverse({0})", "Reverses the order of the bits."),
    define(&[long("bcnt_u32_#", &[B32], ALL).short_on(GFX6_7)], (Is(U32), &[Named, Is(U32)]), Int(|x| i64::from(x.a.count_ones()) + x.b), "ones({0}) + {1}", "Counts the set bits and adds the second source."),
    define(&[short("ffbh_#", &[U32], ALL), short("clz_i32_#", &[U32], GFX11_UP)], COUNTING, Int(|x| found((x.a as u32).leading_zeros())), "leading zeros({0})", "Counts the zeros above the highest set bit; -1 if there is none."),
    define(&[short("ffbl_#", &[B32], ALL), short("ctz_i32_#", &[B32], GFX11_UP)], COUNTING, Int(|x| found(x.a.trailing_zeros())), "trailing zeros({0})", "Counts the zeros below the lowest set bit; -1 if there is none."),
    define(&[short("ffbh_#", &[I32], ALL), short("cls_#", &[I32], GFX11_UP)], COUNTING, Int(|x| leading_sign_bits(x.a as i32).into()), "sign bits({0})", "Counts the top bits that equal the sign; -1 if all do."),
    define(&[long("mbcnt_lo_u32_#", &[B32], ALL).short_on(GFX6_7)], BELOW_LANE, Int(|x| i64::from(count_below(x.a as u32, 0, x.c as u32)) + x.b), "ones({0}) below lane {2}, + {1}",
        "Counts the bits of a mask of lanes 0 to 31 that lie below this lane, and adds the second source. With -1 it gives the lane's number."),
    define(&[long("mbcnt_hi_u32_#", &[B32], ALL).short_on(GFX6_7)], BELOW_LANE, Int(|x| i64::from(count_below(x.a as u32, 32, x.c as u32)) + x.b), "ones({0} << 32) below lane {2}, + {1}",
        "Counts the bits of a mask of lanes 32 to 63 that lie below this lane, and adds the second source."),
];
