//! Instructions that treat a word as several small elements.

use lanestep_bits::FloatFormat::Single;
use lanestep_bits::amdgpu::{
    Fp8, absolute_differences, average_bytes, dot, dot_pairs, permute_bytes, sliding_differences,
};
use lanestep_bits::lane::{saturate, sign_extend};

use super::{GFX7_UP, GFX8_UP, GFX9_UP, GFX11_UP};
use crate::gpu::{ALL, GFX10, GFX11, GFX12, GFX906, GFX908, GFX950, GFX1011, Gpus};
use crate::valu::definition::Compute::{Float, Int};
use crate::valu::definition::Slot::{Count, Is, Named, Pair, Word};
use crate::valu::definition::{Definition, Denormals, Parameter, Shape, Spelling, define, long, short};
use crate::valu::inputs::{Floats, Inputs};
use crate::valu::types::Type::{B16, B32, B64, Bf16, F16, F32, I16, I32, U16, U32};

const BYTES: Shape = (Is(B32), &[Is(B32), Is(B32), Is(B32)]);
const SUMMING: Shape = (Word, &[Is(B32), Is(B32), Word]);
const SLIDING: Shape = (Is(B64), &[Is(B64), Is(B32), Is(B64)]);
const NARROWING: Shape = (Is(B16), &[Named, Named, Count]);
const CDNA: Gpus = GFX908.to(GFX950);
const DOTS: Gpus = GFX906.to(GFX950).or(GFX1011.onward());
const UNTIL_GFX10: Gpus = ALL.to(GFX10);
const BOTH_SIGNED: Parameter = Parameter::Fixed(3);

fn dot_of(x: Inputs<i64>, width: u32) -> i64 {
    dot(width, [x.a as u32, x.b as u32], [1, 2].map(|source| x.on.parameter & source != 0)) + x.c
}

fn float_dot(x: Floats, addend: u64) -> u64 {
    dot_pairs(x.format(), [x.a, x.b], [x.c, x.d], addend)
}

fn differences(x: Inputs<i64>, width: u32, masked: bool) -> i64 {
    absolute_differences(width, x.a as u32, x.b as u32, masked)
}

fn sliding(x: Inputs<i64>, masked: bool) -> i64 {
    sliding_differences(x.a as u64, x.b as u32, x.c as u64, masked) as i64
}

fn saturated_bytes(values: [i64; 2], signed: bool) -> i64 {
    let [low, high] = values.map(|value| saturate(value.into(), 8, signed).0 as i64);
    high << 8 | low
}

/// Bit 0 of `bf8` says that the first source has two fraction bits and not three, and bit 1 that the second has.
const fn eight_bit_dot(spellings: &'static [Spelling], bf8: u8) -> Definition {
    let compute = Float(|x| {
        let [first, second] = [1, 2].map(|source| Fp8::new(x.on.parameter & source != 0, false));
        first.dot(second, [x.a as u32, x.b as u32], x.c)
    });
    let explanation = "Adds the dot product of four pairs of 8-bit floats to a single.";
    define(spellings, (Named, &[Is(B32), Is(B32), Named]), compute, "dot({0}, {1}) + {2}", explanation)
        .parameter(Parameter::Fixed(bf8))
        .denormals(Denormals::Kept)
        .approximate()
}

#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    define(&[long("perm_#", &[B32], GFX8_UP)], BYTES, Int(|x| permute_bytes(x.a as u32, x.b as u32, x.c as u32).into()), "bytes {2} of {0}:{1}",
        "Builds a word from bytes of two others. Each byte of the third source picks one: 0 to 3 from the second, 4 to 7 from the first, 8 to 11 a sign, 12 zero, more 0xff."),
    define(&[long("lerp_u8", &[U32], ALL)], BYTES, Int(|x| average_bytes(x.a as u32, x.b as u32, x.c as u32).into()), "average({0}, {1}), rounded by {2}", "Averages each pair of bytes, rounding as the third source says."),
    define(&[short("sat_pk_u8_i16", &[I16], GFX9_UP)], (Is(B16), &[Is(B32)]), Int(|x| saturated_bytes([0, 16].map(|at| sign_extend((x.a >> at) as u64, 16)), false)), "saturate({0})", "Saturates two signed 16-bit integers to unsigned bytes."),
    define(&[long("ashr_pk_i8_#", &[I32], GFX950)], NARROWING, Int(|x| saturated_bytes([x.a >> (x.c & 31), x.b >> (x.c & 31)], true)), "saturate({1} >> {2}):saturate({0} >> {2})", "Shifts two integers right and saturates them to signed bytes."),
    define(&[long("ashr_pk_u8_#", &[I32], GFX950)], NARROWING, Int(|x| saturated_bytes([x.a >> (x.c & 31), x.b >> (x.c & 31)], false)), "saturate({1} >> {2}):saturate({0} >> {2})", "Shifts two integers right and saturates them to unsigned bytes."),

    define(&[long("sad_u8", &[U32], ALL)], SUMMING, Int(|x| differences(x, 8, false) + x.c), "distance({0}, {1}) + {2}", "Adds the absolute differences of four pairs of bytes to the third source.").saturating(),
    define(&[long("sad_hi_u8", &[U32], ALL)], SUMMING, Int(|x| (differences(x, 8, false) << 16) + x.c), "(distance({0}, {1}) << 16) + {2}", "Adds the absolute differences of four pairs of bytes to the high half of the third source.").saturating(),
    define(&[long("sad_u16", &[U32], ALL)], SUMMING, Int(|x| differences(x, 16, false) + x.c), "distance({0}, {1}) + {2}", "Adds the absolute differences of two pairs of 16-bit integers to the third source.").saturating(),
    define(&[long("sad_#", &[U32], ALL)], (Named, &[Named, Named, Named]), Int(|x| (x.a - x.b).abs() + x.c), "|{0} - {1}| + {2}", "Adds the absolute difference of two integers to the third source.").saturating(),
    define(&[long("msad_u8", &[U32], ALL)], SUMMING, Int(|x| differences(x, 8, true) + x.c), "distance({0}, {1}) + {2}", "Adds the absolute differences of bytes to the third source, leaving out those where the second is zero.").saturating(),
    define(&[long("qsad_pk_u16_u8", &[U32], GFX7_UP)], SLIDING, Int(|x| sliding(x, false)), "distances({0}, {1}) + {2}", "Does v_sad_u8 at four byte offsets, into four 16-bit sums."),
    define(&[long("mqsad_pk_u16_u8", &[U32], ALL)], SLIDING, Int(|x| sliding(x, true)), "distances({0}, {1}) + {2}", "Does v_msad_u8 at four byte offsets, into four 16-bit sums."),

    define(&[long("dot2_i32_#", &[I16], DOTS.and(UNTIL_GFX10)), long("dot2_u32_#", &[U16], DOTS.and(UNTIL_GFX10)), short("dot2c_i32_#", &[I16], CDNA).accumulating()], (Word, &[Pair, Pair, Word]),
        Int(|x| x.a * x.c + x.b * x.d + x.e), "{0} * {2} + {1} * {3} + {4}", "Adds the dot product of two pairs of 16-bit integers to the last source.").saturating(),
    define(&[long("dot4_u32_u8", &[U32], DOTS)], SUMMING, Int(|x| dot_of(x, 8)), "dot({0}, {1}) + {2}", "Adds the dot product of four pairs of unsigned bytes to the last source.").saturating(),
    define(&[long("dot8_u32_u4", &[U32], DOTS)], SUMMING, Int(|x| dot_of(x, 4)), "dot({0}, {1}) + {2}", "Adds the dot product of eight pairs of unsigned 4-bit integers to the last source.").saturating(),
    define(&[long("dot4_i32_i8", &[I32], DOTS.and(UNTIL_GFX10)), short("dot4c_i32_i8", &[I32], CDNA.or(GFX1011.to(GFX10))).accumulating()], SUMMING, Int(|x| dot_of(x, 8)), "dot({0}, {1}) + {2}",
        "Adds the dot product of four pairs of signed bytes to the last source.").saturating().parameter(BOTH_SIGNED),
    define(&[long("dot8_i32_i4", &[I32], DOTS.and(UNTIL_GFX10)), short("dot8c_i32_i4", &[I32], CDNA).accumulating()], SUMMING, Int(|x| dot_of(x, 4)), "dot({0}, {1}) + {2}",
        "Adds the dot product of eight pairs of signed 4-bit integers to the last source.").saturating().parameter(BOTH_SIGNED),
    define(&[long("dot4_i32_iu8", &[I32], GFX11_UP), long("dot4_i32_i8", &[I32], GFX11_UP)], SUMMING, Int(|x| dot_of(x, 8)), "dot({0}, {1}) + {2}",
        "Adds the dot product of four pairs of bytes to the last source; neg_lo says whose bytes are signed.").saturating().parameter(Parameter::Signs),
    define(&[long("dot8_i32_iu4", &[I32], GFX11_UP), long("dot8_i32_i4", &[I32], GFX11_UP)], SUMMING, Int(|x| dot_of(x, 4)), "dot({0}, {1}) + {2}",
        "Adds the dot product of eight pairs of 4-bit integers to the last source; neg_lo says whose are signed.").saturating().parameter(Parameter::Signs),
    define(&[
        long("dot2_f32_#", &[F16], DOTS), long("dot2_f32_#", &[Bf16], GFX950.or(GFX11_UP)), short("dot2c_f32_#", &[F16], CDNA.or(GFX1011.to(GFX11))).accumulating(),
        short("dot2acc_f32_#", &[F16], GFX11).accumulating(), short("dot2c_f32_#", &[Bf16], GFX950).accumulating(),
    ], (Is(F32), &[Pair, Pair, Is(F32)]), Float(|x| float_dot(x, x.e)), "{0} * {2} + {1} * {3} + {4}", "Adds the dot product of two pairs of 16-bit floats to a single.").denormals(Denormals::Kept).approximate(),
    define(&[long("dot2_f16_#", &[F16], GFX11_UP), long("dot2_bf16_#", &[Bf16], GFX11_UP)], (Named, &[Pair, Pair, Named]), Float(|x| Single.convert(x.format(), float_dot(x, x.format().convert(Single, x.e)))),
        "{0} * {2} + {1} * {3} + {4}", "Adds the dot product of two pairs of 16-bit floats to a third such float.").denormals(Denormals::Kept).approximate(),
    eight_bit_dot(&[long("dot4_#_fp8_fp8", &[F32], GFX12)], 0),
    eight_bit_dot(&[long("dot4_#_bf8_fp8", &[F32], GFX12)], 1),
    eight_bit_dot(&[long("dot4_#_fp8_bf8", &[F32], GFX12)], 2),
    eight_bit_dot(&[long("dot4_#_bf8_bf8", &[F32], GFX12)], 3),
];
