//! The atomic operations, which buffer, flat, global and LDS instructions share.

use lanestep_bits::FloatEnv;
use lanestep_bits::FloatFormat::{self, BFloat, Double, Half, Single};
use lanestep_bits::lane::sign_extend;
use lanestep_machine::Kind::{self, Bits, Float, Signed, Unsigned};

use crate::gpu::{ALL, GFX6, GFX7, GFX8, GFX10, GFX11, GFX12, GFX90A, GFX908, GFX942, GFX950, GFX1030, Gpus};

/// What is in memory, and the instruction's data.
pub(super) struct Operands {
    pub old: u64,
    pub data: u64,
    /// The value compared with, or the second data operand.
    pub other: u64,
    pub bits: u32,
    /// How `f32` denormals are treated.
    pub single: FloatEnv,
}

/// Which instructions have a spelling: `buffer_atomic_`, `flat_atomic_` and `global_atomic_`, or `ds_`.
#[derive(Clone, Copy)]
pub(super) enum Family {
    Memory(Gpus),
    /// Buffer, flat and global, where they differ.
    Each([Gpus; 3]),
    Local(Gpus),
}

pub(crate) struct Atomic {
    /// `#` stands for each of `widths`, and `%` for nothing or `_x2`.
    pub(super) spellings: &'static [(&'static str, Family)],
    pub(super) widths: &'static [u32],
    pub(super) kind: Kind,
    pub(super) has_other: bool,
    pub(super) compute: fn(&Operands) -> u64,
    /// `{0}` is the old value, `{1}` the data and `{2}` the other operand.
    pub(super) formula: &'static str,
    /// Completes "Atomically ...".
    pub(super) action: &'static str,
}

const fn define(
    spellings: &'static [(&'static str, Family)],
    widths: &'static [u32],
    kind: Kind,
    compute: fn(&Operands) -> u64,
    formula: &'static str,
    action: &'static str,
) -> Atomic {
    Atomic { spellings, widths, kind, has_other: false, compute, formula, action }
}

const fn with_other(atomic: Atomic) -> Atomic {
    Atomic { has_other: true, ..atomic }
}

use Family::{Each, Local, Memory};

const BOTH: &[u32] = &[32, 64];
const OLD: Family = Memory(ALL);
const NEW: Family = Memory(GFX11.onward());
const LDS: Family = Local(ALL);
const CDNA2_UP: Gpus = GFX90A.to(GFX950);
const CDNA3_AND_GFX12: Gpus = GFX942.to(GFX950).or(GFX12);
const OLD_FLOAT: Gpus = GFX6.to(GFX7).or(GFX10);
const FLOAT_ADD: Gpus = GFX908.to(GFX950).or(GFX11.onward());
const HALF_ADD: Gpus = GFX908.to(GFX950).or(GFX12);

#[rustfmt::skip]
pub(super) static ATOMICS: &[Atomic] = &[
    define(&[("swap%", OLD), ("swap_b#", NEW), ("wrxchg_b#", LDS), ("storexchg_b#", Local(GFX11.onward()))], BOTH, Bits, |x| x.data, "{1}", "replaces a value"),
    with_other(define(&[("cmpswap%", OLD), ("cmpswap_b#", NEW), ("cmpst_b#", Local(GFX6.to(GFX10))), ("cmpstore_b#", Local(GFX11.onward()))], BOTH, Bits, |x| if x.old == x.other { x.data } else { x.old }, "{0} == {2} ? {1} : {0}", "replaces a value if it equals the expected one")),
    define(&[("add%", OLD), ("add_u#", NEW), ("add_u#", LDS)], BOTH, Unsigned, |x| x.old.wrapping_add(x.data), "{0} + {1}", "adds to a value"),
    define(&[("sub%", OLD), ("sub_u#", NEW), ("sub_u#", LDS)], BOTH, Unsigned, |x| x.old.wrapping_sub(x.data), "{0} - {1}", "subtracts from a value"),
    define(&[("rsub_u#", LDS)], BOTH, Unsigned, |x| x.data.wrapping_sub(x.old), "{1} - {0}", "subtracts a value from the data"),
    define(&[("smin%", OLD), ("min_i#", NEW), ("min_i#", LDS)], BOTH, Signed, |x| signed(x.old, x).min(signed(x.data, x)) as u64, "min({0}, {1})", "keeps the smaller signed value"),
    define(&[("smax%", OLD), ("max_i#", NEW), ("max_i#", LDS)], BOTH, Signed, |x| signed(x.old, x).max(signed(x.data, x)) as u64, "max({0}, {1})", "keeps the larger signed value"),
    define(&[("umin%", OLD), ("min_u#", NEW), ("min_u#", LDS)], BOTH, Unsigned, |x| x.old.min(x.data), "min({0}, {1})", "keeps the smaller unsigned value"),
    define(&[("umax%", OLD), ("max_u#", NEW), ("max_u#", LDS)], BOTH, Unsigned, |x| x.old.max(x.data), "max({0}, {1})", "keeps the larger unsigned value"),
    define(&[("and%", OLD), ("and_b#", NEW), ("and_b#", LDS)], BOTH, Bits, |x| x.old & x.data, "{0} & {1}", "ANDs into a value"),
    define(&[("or%", OLD), ("or_b#", NEW), ("or_b#", LDS)], BOTH, Bits, |x| x.old | x.data, "{0} | {1}", "ORs into a value"),
    define(&[("xor%", OLD), ("xor_b#", NEW), ("xor_b#", LDS)], BOTH, Bits, |x| x.old ^ x.data, "{0} ^ {1}", "XORs into a value"),
    with_other(define(&[("mskor_b#", LDS)], BOTH, Bits, |x| x.old & !x.data | x.other, "({0} & ~{1}) | {2}", "clears some bits of a value and sets others")),
    define(&[("inc%", OLD), ("inc_u#", NEW), ("inc_u#", LDS)], BOTH, Unsigned, |x| if x.old >= x.data { 0 } else { x.old + 1 }, "{0} >= {1} ? 0 : {0} + 1", "counts up, wrapping to 0 past a limit"),
    define(&[("dec%", OLD), ("dec_u#", NEW), ("dec_u#", LDS)], BOTH, Unsigned, |x| if x.old == 0 || x.old > x.data { x.data } else { x.old - 1 }, "{0} == 0 || {0} > {1} ? {1} : {0} - 1", "counts down, wrapping to a limit past 0"),
    define(&[("csub", Each([GFX1030.onward(), Gpus::NONE, GFX1030.onward()])), ("csub_u32", Each([GFX11.onward(), Gpus::NONE, GFX11.onward()])), ("sub_clamp_u32", Memory(GFX12)), ("sub_clamp_u32", Local(GFX12))], &[32], Unsigned, |x| x.old.saturating_sub(x.data), "max({0} - {1}, 0)", "subtracts from a value, stopping at 0"),
    define(&[("cond_sub_u32", Memory(GFX12)), ("cond_sub_u32", Local(GFX12))], &[32], Unsigned, |x| x.old.checked_sub(x.data).unwrap_or(x.old), "{0} >= {1} ? {0} - {1} : {0}", "subtracts from a value if it is large enough"),

    define(&[("add_f32", Each([FLOAT_ADD, GFX942.to(GFX950).or(GFX11.onward()), FLOAT_ADD])), ("add_f32", Local(GFX8.onward()))], &[32], Float, |x| { x.single }.add(Single, x.old, x.data), "{0} + {1}", "adds to a float"),
    define(&[("add_f64", Memory(CDNA2_UP)), ("add_f64", Local(CDNA2_UP))], &[64], Float, |x| Double.add(x.old, x.data), "{0} + {1}", "adds to a double"),
    define(&[("pk_add_f16", Each([HALF_ADD, CDNA3_AND_GFX12, HALF_ADD])), ("pk_add_f16", Local(CDNA3_AND_GFX12))], &[32], Bits, |x| add_halves(Half, x), "{0} + {1}", "adds to two packed halves"),
    define(&[("pk_add_bf16", Each([GFX950.or(GFX12), CDNA3_AND_GFX12, CDNA3_AND_GFX12])), ("pk_add_bf16", Local(CDNA3_AND_GFX12))], &[32], Bits, |x| add_halves(BFloat, x), "{0} + {1}", "adds to two packed bfloats"),
    define(&[("fmin", Memory(OLD_FLOAT.or(GFX11.onward()))), ("min_f32", NEW), ("min_num_f32", Memory(GFX12)), ("min_f32", LDS), ("min_num_f32", Local(GFX12))], &[32], Float, |x| Single.minimum_number(x.old, x.data), "min({0}, {1})", "keeps the smaller float"),
    define(&[("fmax", Memory(OLD_FLOAT.or(GFX11.onward()))), ("max_f32", NEW), ("max_num_f32", Memory(GFX12)), ("max_f32", LDS), ("max_num_f32", Local(GFX12))], &[32], Float, |x| Single.maximum_number(x.old, x.data), "max({0}, {1})", "keeps the larger float"),
    define(&[("fmin_x2", Memory(OLD_FLOAT)), ("min_f64", Memory(CDNA2_UP)), ("min_f64", LDS), ("min_num_f64", Local(GFX12))], &[64], Float, |x| Double.minimum_number(x.old, x.data), "min({0}, {1})", "keeps the smaller double"),
    define(&[("fmax_x2", Memory(OLD_FLOAT)), ("max_f64", Memory(CDNA2_UP)), ("max_f64", LDS), ("max_num_f64", Local(GFX12))], &[64], Float, |x| Double.maximum_number(x.old, x.data), "max({0}, {1})", "keeps the larger double"),
    with_other(define(&[("fcmpswap", Memory(OLD_FLOAT.or(GFX11))), ("cmpswap_f32", Memory(GFX11)), ("cmpst_f32", Local(GFX6.to(GFX10))), ("cmpstore_f32", Local(GFX11))], &[32], Float, |x| swap_if_equal(Single, x), "{0} == {2} ? {1} : {0}", "replaces a float if it compares equal to the expected one")),
    with_other(define(&[("fcmpswap_x2", Memory(OLD_FLOAT)), ("cmpst_f64", Local(GFX6.to(GFX10))), ("cmpstore_f64", Local(GFX11))], &[64], Float, |x| swap_if_equal(Double, x), "{0} == {2} ? {1} : {0}", "replaces a double if it compares equal to the expected one")),
];

fn signed(value: u64, x: &Operands) -> i64 {
    sign_extend(value, x.bits)
}

fn add_halves(format: FloatFormat, x: &Operands) -> u64 {
    format.add(x.old & 0xffff, x.data & 0xffff) | format.add(x.old >> 16, x.data >> 16) << 16
}

fn swap_if_equal(format: FloatFormat, x: &Operands) -> u64 {
    if format.compare(x.old, x.other).is_some_and(std::cmp::Ordering::is_eq) { x.data } else { x.old }
}
