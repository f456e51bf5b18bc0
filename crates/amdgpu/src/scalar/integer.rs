//! The scalar ALU's integer instructions.

use lanestep_bits::lane::{mask, truncate, widen};

use super::definition::Output::{SaveExec, To, Updates, WriteExec};
use super::definition::Scc::{Is, Kept, NonZero, Overflow};
use super::definition::Type::{B32, B64, Flag, I32, I64, Named, Short, U32, U64};
use super::definition::{Definition, Inputs, Output, Shape, Type, define};
use crate::gpu::{ALL, GFX8, GFX9, GFX10, GFX11, GFX12, Gpus};

const BITS: &[Type] = &[B32, B64];
const INTS: &[Type] = &[I32, U32];
const MOVE: Shape = (To(Named), &[Named], Kept);
const UNARY: Shape = (To(Named), &[Named], NonZero);
const BINARY: Shape = (To(Named), &[Named, Named], Kept);
const LOGIC: Shape = (To(Named), &[Named, Named], NonZero);
const CARRYING: Shape = (To(Named), &[Named, Named], Overflow);
const CHAINED: Shape = (To(Named), &[Named, Named, Flag], Overflow);
const SHIFT: Shape = (To(Named), &[Named, U32], NonZero);
const COUNT: Shape = (To(I32), &[Named], NonZero);
const FIND: Shape = (To(I32), &[Named], Kept);
const COMPARE: Shape = (Output::None, &[Named, Named], NonZero);
const COMPARE_SHORT: Shape = (Output::None, &[Named, Short], NonZero);
const TEST: Shape = (Output::None, &[Named, U32], NonZero);
const SAVE: Shape = (SaveExec, &[Named], NonZero);
const WRITE: Shape = (WriteExec, &[Named], NonZero);
const GFX8_UP: Gpus = GFX8.onward();
const GFX9_UP: Gpus = GFX9.onward();
const GFX10_UP: Gpus = GFX10.onward();
const GFX11_UP: Gpus = GFX11.onward();
const BEFORE_GFX12: Gpus = ALL.except(GFX12);

#[rustfmt::skip]
pub(super) static DEFINITIONS: &[Definition] = &[
    define(&[("s_mov_#", ALL)], BITS, MOVE, |x| x.a, "{0}", "Copies a value."),
    define(&[("s_movk_#", ALL)], &[I32], (To(Named), &[Short], Kept), |x| x.a, "{0}", "Loads a sign-extended 16-bit constant."),
    define(&[("s_cmov_#", ALL)], BITS, (Updates(Named), &[Named, Flag], Kept), select, "{2} ? {0} : {1}", "Copies a value if SCC is set."),
    define(&[("s_cmovk_#", ALL)], &[I32], (Updates(Named), &[Short, Flag], Kept), select, "{2} ? {0} : {1}", "Loads a 16-bit constant if SCC is set."),
    define(&[("s_cselect_#", ALL)], BITS, (To(Named), &[Named, Named, Flag], Kept), select, "{2} ? {0} : {1}", "Picks the first source if SCC is set, else the second."),

    define(&[("s_add_#", ALL), ("s_add_co_#", GFX12)], INTS, CARRYING, |x| x.a + x.b, "{0} + {1}", "Adds. SCC gets the carry, or for i32 the signed overflow."),
    define(&[("s_sub_#", ALL), ("s_sub_co_#", GFX12)], INTS, CARRYING, |x| x.a - x.b, "{0} - {1}", "Subtracts. SCC gets the borrow, or for i32 the signed overflow."),
    define(&[("s_addc_#", ALL), ("s_add_co_ci_#", GFX12)], &[U32], CHAINED, |x| x.a + x.b + x.c, "{0} + {1} + {2}", "Adds with the carry in SCC, and leaves the new carry there."),
    define(&[("s_subb_#", ALL), ("s_sub_co_ci_#", GFX12)], &[U32], CHAINED, |x| x.a - x.b - x.c, "{0} - {1} - {2}", "Subtracts with the borrow in SCC, and leaves the new borrow there."),
    define(&[("s_addk_#", ALL), ("s_addk_co_#", GFX12)], &[I32], (Updates(Named), &[Short], Overflow), |x| x.b + x.a, "{1} + {0}", "Adds a sign-extended 16-bit constant in place."),
    define(&[("s_add_nc_#", GFX12), ("s_add_#", GFX12)], &[U64], BINARY, |x| x.a + x.b, "{0} + {1}", "Adds 64-bit integers, leaving SCC alone."),
    define(&[("s_sub_nc_#", GFX12), ("s_sub_#", GFX12)], &[U64], BINARY, |x| x.a - x.b, "{0} - {1}", "Subtracts 64-bit integers, leaving SCC alone."),
    define(&[("s_lshl1_add_#", GFX9_UP)], &[U32], CARRYING, |x| (x.a << 1) + x.b, "({0} << 1) + {1}", "Doubles the first source and adds the second."),
    define(&[("s_lshl2_add_#", GFX9_UP)], &[U32], CARRYING, |x| (x.a << 2) + x.b, "({0} << 2) + {1}", "Multiplies the first source by 4 and adds the second."),
    define(&[("s_lshl3_add_#", GFX9_UP)], &[U32], CARRYING, |x| (x.a << 3) + x.b, "({0} << 3) + {1}", "Multiplies the first source by 8 and adds the second."),
    define(&[("s_lshl4_add_#", GFX9_UP)], &[U32], CARRYING, |x| (x.a << 4) + x.b, "({0} << 4) + {1}", "Multiplies the first source by 16 and adds the second."),
    define(&[("s_mul_#", ALL)], &[I32], BINARY, |x| x.a * x.b, "{0} * {1}", "Multiplies, keeping the low 32 bits."),
    define(&[("s_mul_#", GFX12)], &[U64], BINARY, |x| x.a.wrapping_mul(x.b), "{0} * {1}", "Multiplies, keeping the low 64 bits."),
    define(&[("s_mulk_#", ALL)], &[I32], (Updates(Named), &[Short], Kept), |x| x.b * x.a, "{1} * {0}", "Multiplies in place by a sign-extended 16-bit constant."),
    define(&[("s_mul_hi_#", GFX9_UP)], INTS, BINARY, |x| (x.a * x.b) >> 32, "({0} * {1}) >> 32", "Multiplies, keeping the high 32 bits."),
    define(&[("s_min_#", ALL)], INTS, (To(Named), &[Named, Named], Is(|x| x.a < x.b)), |x| x.a.min(x.b), "min({0}, {1})", "Picks the smaller. SCC says whether the first was."),
    define(&[("s_max_#", ALL)], INTS, (To(Named), &[Named, Named], Is(|x| x.a > x.b)), |x| x.a.max(x.b), "max({0}, {1})", "Picks the larger. SCC says whether the first was."),
    define(&[("s_abs_#", ALL)], &[I32], UNARY, |x| x.a.abs(), "abs({0})", "Takes the absolute value."),
    define(&[("s_absdiff_#", ALL)], &[I32], LOGIC, |x| widen((x.a - x.b) as u64, 32, true).abs(), "abs({0} - {1})", "Takes the absolute value of the wrapped difference."),

    define(&[("s_not_#", ALL)], BITS, UNARY, |x| !x.a, "~{0}", "Inverts every bit."),
    define(&[("s_and_#", ALL)], BITS, LOGIC, |x| x.a & x.b, "{0} & {1}", "Bitwise AND. SCC says whether any bit is left."),
    define(&[("s_or_#", ALL)], BITS, LOGIC, |x| x.a | x.b, "{0} | {1}", "Bitwise OR."),
    define(&[("s_xor_#", ALL)], BITS, LOGIC, |x| x.a ^ x.b, "{0} ^ {1}", "Bitwise exclusive OR."),
    define(&[("s_andn2_#", ALL), ("s_and_not1_#", GFX11_UP)], BITS, LOGIC, |x| x.a & !x.b, "{0} & ~{1}", "Clears the bits that are set in the second source."),
    define(&[("s_orn2_#", ALL), ("s_or_not1_#", GFX11_UP)], BITS, LOGIC, |x| x.a | !x.b, "{0} | ~{1}", "Sets the bits that are clear in the second source."),
    define(&[("s_nand_#", ALL)], BITS, LOGIC, |x| !(x.a & x.b), "~({0} & {1})", "Bitwise AND, inverted."),
    define(&[("s_nor_#", ALL)], BITS, LOGIC, |x| !(x.a | x.b), "~({0} | {1})", "Bitwise OR, inverted."),
    define(&[("s_xnor_#", ALL)], BITS, LOGIC, |x| !(x.a ^ x.b), "~({0} ^ {1})", "Bitwise exclusive OR, inverted."),

    define(&[("s_lshl_#", ALL)], BITS, SHIFT, |x| x.a << x.position(), "{0} << {1}", "Shifts left."),
    define(&[("s_lshr_#", ALL)], BITS, SHIFT, |x| x.a >> x.position(), "{0} >> {1}", "Shifts right, filling with zeros."),
    define(&[("s_ashr_#", ALL)], &[I32, I64], SHIFT, |x| x.a >> x.position(), "{0} >> {1}", "Shifts right, filling with the sign bit."),
    define(&[("s_bfe_#", ALL)], &[U32, I32, U64, I64], SHIFT, extract_field, "field({0}, {1})", "Extracts a bit field. The second source has its position in the low bits and its width from bit 16."),
    define(&[("s_bfm_#", ALL)], BITS, (To(Named), &[U32, U32], Kept), |x| i128::from(mask(x.a as u32 & (x.bits() - 1))) << x.position(), "((1 << {0}) - 1) << {1}", "Makes a mask of a given width at a given position."),
    define(&[("s_sext_#_i8", ALL)], &[I32], MOVE, |x| widen(x.a as u64, 8, true), "sext8({0})", "Sign-extends the low byte."),
    define(&[("s_sext_#_i16", ALL)], &[I32], MOVE, |x| widen(x.a as u64, 16, true), "sext16({0})", "Sign-extends the low half."),
    define(&[("s_pack_ll_#_b16", GFX9_UP)], &[B32], BINARY, |x| pack(x.a, x.b), "pack(lo({0}), lo({1}))", "Packs the low halves of both sources."),
    define(&[("s_pack_lh_#_b16", GFX9_UP)], &[B32], BINARY, |x| pack(x.a, x.b >> 16), "pack(lo({0}), hi({1}))", "Packs the first source's low half and the second's high half."),
    define(&[("s_pack_hl_#_b16", GFX11_UP)], &[B32], BINARY, |x| pack(x.a >> 16, x.b), "pack(hi({0}), lo({1}))", "Packs the first source's high half and the second's low half."),
    define(&[("s_pack_hh_#_b16", GFX9_UP)], &[B32], BINARY, |x| pack(x.a >> 16, x.b >> 16), "pack(hi({0}), hi({1}))", "Packs the high halves of both sources."),
    define(&[("s_brev_#", ALL)], BITS, MOVE, |x| (left_aligned(x, x.a).reverse_bits()).into(), "reverse({0})", "Reverses the order of the bits."),
    define(&[("s_bitset0_#", ALL)], BITS, (Updates(Named), &[U32], Kept), |x| x.b & !(1 << (x.a as u32 & (x.bits() - 1))), "{1} & ~(1 << {0})", "Clears one bit in place."),
    define(&[("s_bitset1_#", ALL)], BITS, (Updates(Named), &[U32], Kept), |x| x.b | 1 << (x.a as u32 & (x.bits() - 1)), "{1} | (1 << {0})", "Sets one bit in place."),
    define(&[("s_bitreplicate_#_b32", GFX9_UP)], &[B64], (To(Named), &[B32], Kept), |x| (0..32).map(|bit| ((x.a >> bit & 1) * 3) << (2 * bit)).sum(), "replicate({0})", "Writes each bit twice."),
    define(&[("s_wqm_#", ALL)], BITS, UNARY, |x| quads(x.a).map(|quad| 15 << (4 * quad)).sum(), "whole_quads({0})", "Sets all four bits of each group of four that has any set."),
    define(&[("s_quadmask_#", ALL)], BITS, UNARY, |x| quads(x.a).map(|quad| 1 << quad).sum(), "quad_mask({0})", "Makes one bit of each group of four, set if any of them is."),

    define(&[("s_bcnt0_i32_#", ALL)], BITS, COUNT, |x| (x.bits() - x.a.count_ones()).into(), "popcount(~{0})", "Counts the bits that are clear."),
    define(&[("s_bcnt1_i32_#", ALL)], BITS, COUNT, |x| x.a.count_ones().into(), "popcount({0})", "Counts the bits that are set."),
    define(&[("s_ff0_i32_#", ALL.except(GFX11_UP))], BITS, FIND, |x| found(x, (!x.a).trailing_zeros()), "ctz(~{0})", "Finds the lowest clear bit, or -1."),
    define(&[("s_ff1_i32_#", ALL), ("s_ctz_i32_#", GFX11_UP)], BITS, FIND, |x| found(x, x.a.trailing_zeros()), "ctz({0})", "Finds the lowest set bit, or -1."),
    define(&[("s_flbit_i32_#", ALL), ("s_clz_i32_u32", GFX11_UP)], &[B32], FIND, leading_zeros, "clz({0})", "Counts the leading zeros; -1 for zero."),
    define(&[("s_flbit_i32_#", ALL), ("s_clz_i32_u64", GFX11_UP)], &[B64], FIND, leading_zeros, "clz({0})", "Counts the leading zeros; -1 for zero."),
    define(&[("s_flbit_#", ALL), ("s_cls_#", GFX11_UP)], &[I32], FIND, leading_signs, "cls({0})", "Counts the leading bits that equal the sign; -1 if all do."),
    define(&[("s_flbit_i32_#", ALL), ("s_cls_i32_#", GFX11_UP)], &[I64], FIND, leading_signs, "cls({0})", "Counts the leading bits that equal the sign; -1 if all do."),

    define(&[("s_cmp_eq_#", ALL)], INTS, COMPARE, |x| (x.a == x.b).into(), "{0} == {1}", "Sets SCC if the sources are equal."),
    define(&[("s_cmp_lg_#", ALL)], INTS, COMPARE, |x| (x.a != x.b).into(), "{0} != {1}", "Sets SCC if the sources differ."),
    define(&[("s_cmp_eq_#", GFX8_UP)], &[U64], COMPARE, |x| (x.a == x.b).into(), "{0} == {1}", "Sets SCC if the sources are equal."),
    define(&[("s_cmp_lg_#", GFX8_UP)], &[U64], COMPARE, |x| (x.a != x.b).into(), "{0} != {1}", "Sets SCC if the sources differ."),
    define(&[("s_cmp_gt_#", ALL)], INTS, COMPARE, |x| (x.a > x.b).into(), "{0} > {1}", "Sets SCC if the first source is greater."),
    define(&[("s_cmp_ge_#", ALL)], INTS, COMPARE, |x| (x.a >= x.b).into(), "{0} >= {1}", "Sets SCC if the first source is greater or equal."),
    define(&[("s_cmp_lt_#", ALL)], INTS, COMPARE, |x| (x.a < x.b).into(), "{0} < {1}", "Sets SCC if the first source is less."),
    define(&[("s_cmp_le_#", ALL)], INTS, COMPARE, |x| (x.a <= x.b).into(), "{0} <= {1}", "Sets SCC if the first source is less or equal."),
    define(&[("s_cmpk_eq_#", BEFORE_GFX12)], INTS, COMPARE_SHORT, |x| (x.a == x.b).into(), "{0} == {1}", "Sets SCC if the register equals a 16-bit constant."),
    define(&[("s_cmpk_lg_#", BEFORE_GFX12)], INTS, COMPARE_SHORT, |x| (x.a != x.b).into(), "{0} != {1}", "Sets SCC if the register differs from a 16-bit constant."),
    define(&[("s_cmpk_gt_#", BEFORE_GFX12)], INTS, COMPARE_SHORT, |x| (x.a > x.b).into(), "{0} > {1}", "Sets SCC if the register is above a 16-bit constant."),
    define(&[("s_cmpk_ge_#", BEFORE_GFX12)], INTS, COMPARE_SHORT, |x| (x.a >= x.b).into(), "{0} >= {1}", "Sets SCC if the register is at least a 16-bit constant."),
    define(&[("s_cmpk_lt_#", BEFORE_GFX12)], INTS, COMPARE_SHORT, |x| (x.a < x.b).into(), "{0} < {1}", "Sets SCC if the register is below a 16-bit constant."),
    define(&[("s_cmpk_le_#", BEFORE_GFX12)], INTS, COMPARE_SHORT, |x| (x.a <= x.b).into(), "{0} <= {1}", "Sets SCC if the register is at most a 16-bit constant."),
    define(&[("s_bitcmp0_#", ALL)], BITS, TEST, |x| !x.a >> x.position() & 1, "bit({0}, {1}) == 0", "Sets SCC if one bit is clear."),
    define(&[("s_bitcmp1_#", ALL)], BITS, TEST, |x| x.a >> x.position() & 1, "bit({0}, {1}) == 1", "Sets SCC if one bit is set."),

    define(&[("s_and_saveexec_b64", ALL), ("s_and_saveexec_b32", GFX10_UP)], &[], SAVE, |x| x.a & x.b, "{0} & {1}", "Saves EXEC, then keeps only the lanes that are also in the source: the start of an `if`."),
    define(&[("s_or_saveexec_b64", ALL), ("s_or_saveexec_b32", GFX10_UP)], &[], SAVE, |x| x.a | x.b, "{0} | {1}", "Saves EXEC, then switches on the lanes in the source too."),
    define(&[("s_xor_saveexec_b64", ALL), ("s_xor_saveexec_b32", GFX10_UP)], &[], SAVE, |x| x.a ^ x.b, "{0} ^ {1}", "Saves EXEC, then flips the lanes in the source."),
    define(&[("s_andn2_saveexec_b64", ALL), ("s_andn2_saveexec_b32", GFX10_UP), ("s_and_not1_saveexec_b64", GFX11_UP), ("s_and_not1_saveexec_b32", GFX11_UP)], &[], SAVE, |x| x.a & !x.b, "{0} & ~{1}", "Saves EXEC, then runs the source's lanes that were off: the start of an `else`."),
    define(&[("s_orn2_saveexec_b64", ALL), ("s_orn2_saveexec_b32", GFX10_UP), ("s_or_not1_saveexec_b64", GFX11_UP), ("s_or_not1_saveexec_b32", GFX11_UP)], &[], SAVE, |x| x.a | !x.b, "{0} | ~{1}", "Saves EXEC, then runs the source's lanes and those that were off."),
    define(&[("s_andn1_saveexec_b64", GFX9_UP), ("s_andn1_saveexec_b32", GFX10_UP), ("s_and_not0_saveexec_b64", GFX11_UP), ("s_and_not0_saveexec_b32", GFX11_UP)], &[], SAVE, |x| !x.a & x.b, "~{0} & {1}", "Saves EXEC, then switches off the lanes in the source."),
    define(&[("s_orn1_saveexec_b64", GFX9_UP), ("s_orn1_saveexec_b32", GFX10_UP), ("s_or_not0_saveexec_b64", GFX11_UP), ("s_or_not0_saveexec_b32", GFX11_UP)], &[], SAVE, |x| !x.a | x.b, "~{0} | {1}", "Saves EXEC, then switches on the lanes that are not in the source."),
    define(&[("s_nand_saveexec_b64", ALL), ("s_nand_saveexec_b32", GFX10_UP)], &[], SAVE, |x| !(x.a & x.b), "~({0} & {1})", "Saves EXEC, then runs the lanes that are not in both it and the source."),
    define(&[("s_nor_saveexec_b64", ALL), ("s_nor_saveexec_b32", GFX10_UP)], &[], SAVE, |x| !(x.a | x.b), "~({0} | {1})", "Saves EXEC, then runs the lanes that are in neither it nor the source."),
    define(&[("s_xnor_saveexec_b64", ALL), ("s_xnor_saveexec_b32", GFX10_UP)], &[], SAVE, |x| !(x.a ^ x.b), "~({0} ^ {1})", "Saves EXEC, then runs the lanes in which it and the source agree."),
    define(&[("s_andn1_wrexec_b64", GFX9_UP), ("s_andn1_wrexec_b32", GFX10_UP), ("s_and_not0_wrexec_b64", GFX11_UP), ("s_and_not0_wrexec_b32", GFX11_UP)], &[], WRITE, |x| !x.a & x.b, "~{0} & {1}", "Switches off the lanes in the source, and copies the new EXEC."),
    define(&[("s_andn2_wrexec_b64", GFX9_UP), ("s_andn2_wrexec_b32", GFX10_UP), ("s_and_not1_wrexec_b64", GFX11_UP), ("s_and_not1_wrexec_b32", GFX11_UP)], &[], WRITE, |x| x.a & !x.b, "{0} & ~{1}", "Runs the source's lanes that were off, and copies the new EXEC."),
];

fn select(x: &Inputs) -> i128 {
    if x.c != 0 { x.a } else { x.b }
}

fn extract_field(x: &Inputs) -> i128 {
    let shifted = x.a >> x.position();
    match (x.b >> 16) as u32 & 0x7f {
        0 => 0,
        width if width >= x.bits() => shifted,
        width => widen(shifted as u64, width, x.ty.is_signed()),
    }
}

fn pack(low: i128, high: i128) -> i128 {
    low & 0xffff | high << 16
}

/// The numbers of the groups of four bits that have any set.
fn quads(value: i128) -> impl Iterator<Item = u32> {
    (0..16).filter(move |quad| value >> (4 * quad) & 15 != 0)
}

fn left_aligned(x: &Inputs, value: i128) -> u64 {
    truncate(value, x.bits()) << (64 - x.bits())
}

/// A search's result, or -1 if it ran past the last bit.
fn found(x: &Inputs, position: u32) -> i128 {
    if position < x.bits() { position.into() } else { -1 }
}

fn leading_zeros(x: &Inputs) -> i128 {
    found(x, left_aligned(x, x.a).leading_zeros())
}

fn leading_signs(x: &Inputs) -> i128 {
    found(x, left_aligned(x, x.a ^ x.a >> 64).leading_zeros())
}
