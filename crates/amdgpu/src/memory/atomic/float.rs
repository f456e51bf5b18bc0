//! Atomic operations on floats. They always round to nearest, and a NaN that they make is the default one.

use lanestep_bits::FloatFormat::{self, BFloat, Double, Half, Single};
use lanestep_machine::Kind;

use super::Family::{Each, Local, Memory};
use super::{Atomic, BITS, LDS, NEW, Operands};
use crate::access::Number;
use crate::float::Float;
use crate::float::arithmetic::{Control, add};
use crate::float::bits::{equal, flushed, is_nan, maximum, minimum};
use crate::gpu::{GFX6, GFX7, GFX8, GFX10, GFX11, GFX12, GFX90A, GFX908, GFX942, GFX950, GFX1250, Gpus};
use crate::shown::one_step;

const SINGLE: Atomic = Atomic { widths: &[32], kind: Kind::Float, ..BITS };
const DOUBLE: Atomic = Atomic { widths: &[64], ..SINGLE };
const HALVES: Atomic = Atomic { widths: &[32], ..BITS };

const DOUBLES: Gpus = GFX90A.to(GFX950).or(GFX1250);
const CDNA3_AND_GFX12: Gpus = GFX942.to(GFX950).or(GFX12);
const OLD_FLOAT: Gpus = GFX6.to(GFX7).or(GFX10);
const FLOAT_ADD: Gpus = GFX908.to(GFX950).or(GFX11.onward());
const HALF_ADD: Gpus = GFX908.to(GFX950).or(GFX12);

pub(super) static ATOMICS: &[Atomic] = &[
    Atomic {
        compute: add_singles,
        spellings: &[
            ("add_f32", Each { buffer: FLOAT_ADD, flat: GFX942.to(GFX950).or(GFX11.onward()), global: FLOAT_ADD }),
            ("add_f32", Local(GFX8.onward())),
        ],
        action: "adds to a float",
        ..SINGLE
    },
    Atomic {
        compute: |x| sum(Double, x.old, x.data),
        spellings: &[("add_f64", Memory(DOUBLES)), ("add_f64", Local(DOUBLES))],
        action: "adds to a double",
        ..DOUBLE
    },
    Atomic {
        compute: |x| add_halves(Half, x),
        spellings: &[
            ("pk_add_f16", Each { buffer: HALF_ADD, flat: CDNA3_AND_GFX12, global: HALF_ADD }),
            ("pk_add_f16", Local(CDNA3_AND_GFX12)),
        ],
        action: "adds to two packed halves",
        ..HALVES
    },
    Atomic {
        compute: |x| add_halves(BFloat, x),
        spellings: &[
            ("pk_add_bf16", Each { buffer: GFX950.or(GFX12), flat: CDNA3_AND_GFX12, global: CDNA3_AND_GFX12 }),
            ("pk_add_bf16", Local(CDNA3_AND_GFX12)),
        ],
        action: "adds to two packed bfloats",
        ..HALVES
    },
    Atomic {
        compute: |x| keep_number(Single, "min", minimum, x),
        spellings: &[
            ("fmin", Memory(OLD_FLOAT.or(GFX11.onward()))),
            ("min_f32", NEW),
            ("min_num_f32", Memory(GFX12)),
            ("min_f32", LDS),
            ("min_num_f32", Local(GFX12)),
        ],
        action: "keeps the smaller float",
        ..SINGLE
    },
    Atomic {
        compute: |x| keep_number(Single, "max", maximum, x),
        spellings: &[
            ("fmax", Memory(OLD_FLOAT.or(GFX11.onward()))),
            ("max_f32", NEW),
            ("max_num_f32", Memory(GFX12)),
            ("max_f32", LDS),
            ("max_num_f32", Local(GFX12)),
        ],
        action: "keeps the larger float",
        ..SINGLE
    },
    Atomic {
        compute: |x| keep_number(Double, "min", minimum, x),
        spellings: &[
            ("fmin_x2", Memory(OLD_FLOAT)),
            ("min_f64", Memory(DOUBLES)),
            ("min_f64", LDS),
            ("min_num_f64", Local(GFX12)),
            ("min_num_f64", Memory(GFX1250)),
        ],
        action: "keeps the smaller double",
        ..DOUBLE
    },
    Atomic {
        compute: |x| keep_number(Double, "max", maximum, x),
        spellings: &[
            ("fmax_x2", Memory(OLD_FLOAT)),
            ("max_f64", Memory(DOUBLES)),
            ("max_f64", LDS),
            ("max_num_f64", Local(GFX12)),
            ("max_num_f64", Memory(GFX1250)),
        ],
        action: "keeps the larger double",
        ..DOUBLE
    },
    Atomic {
        compute: |x| swap_if_equal(Single, x),
        spellings: &[
            ("fcmpswap", Memory(OLD_FLOAT.or(GFX11))),
            ("cmpswap_f32", Memory(GFX11)),
            ("cmpst_f32", Local(GFX6.to(GFX10))),
            ("cmpstore_f32", Local(GFX11)),
        ],
        has_other: true,
        action: "replaces a float if it compares equal to the expected one",
        ..SINGLE
    },
    Atomic {
        compute: |x| swap_if_equal(Double, x),
        spellings: &[
            ("fcmpswap_x2", Memory(OLD_FLOAT)),
            ("cmpst_f64", Local(GFX6.to(GFX10))),
            ("cmpstore_f64", Local(GFX11)),
        ],
        has_other: true,
        action: "replaces a double if it compares equal to the expected one",
        ..DOUBLE
    },
];

fn sum(format: FloatFormat, a: Number, b: Number) -> Number {
    add(format, Control::NEAREST, a.cast(), b.cast()).cast()
}

/// Only this one ever flushes denormals.
fn add_singles(x: &Operands) -> Number {
    let [old, data] = [x.old, x.data].map(|source| flushed(Single, source.cast(), x.flushes_sources));
    add(Single, Control::NEAREST.flushing(x.flushes_results), old, data).cast()
}

fn add_halves(format: FloatFormat, x: &Operands) -> Number {
    one_step("add_halves", [x.old, x.data], |[old, data]| {
        let half = |low: u32| sum(format, old.field(low, 16), data.field(low, 16)) << low;
        half(0) | half(16)
    })
}

/// A number wins over any NaN.
fn keep_number(
    format: FloatFormat,
    name: &'static str,
    choose: fn(FloatFormat, Float, Float) -> Float,
    x: &Operands,
) -> Number {
    one_step(name, [x.old.cast(), x.data.cast()], |[old, data]| {
        choose(format, is_nan(format, old).select(data, old), is_nan(format, data).select(old, data)).cast()
    })
}

fn swap_if_equal(format: FloatFormat, x: &Operands) -> Number {
    equal(format, x.old.cast(), x.other.cast()).select(x.data, x.old)
}
