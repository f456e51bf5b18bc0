//! Conversions.

use lanestep_bits::FloatFormat::{self, BFloat, Double, Half, Single};
use lanestep_bits::amdgpu::{Fp8, insert_as_byte, normalise, pack_toward_zero};
use lanestep_bits::lane::{saturate, sign_extend};

use super::{GFX6_7, GFX9_UP, GFX10_UP, GFX11_UP};
use crate::gpu::{ALL, GFX6, GFX9, GFX12, GFX942, GFX950, Gpus};
use crate::valu::definition::Compute::{Float, Int};
use crate::valu::definition::Slot::{Count, Is, Named, Word};
use crate::valu::definition::{Definition, Denormals, Nans, Parameter, Shape, define, long, short};
use crate::valu::inputs::Floats;
use crate::valu::types::Type::{B16, B32, B64, Bf16, F16, F32, F64, I16, I32, U16, U32};

const PACKING: Shape = (Is(B32), &[Named, Named]);
const FROM_WORD: Shape = (Named, &[Is(B32)]);
const HAS_FP8: Gpus = GFX942.to(GFX950).or(GFX12);

fn pack(x: Floats, narrow: impl Fn(u64) -> u64) -> u64 {
    narrow(x.b) << 16 | narrow(x.a)
}

fn pack_floats(x: Floats, to: FloatFormat) -> u64 {
    pack(x, |value| match x.env(to).convert(Single, to, value) {
        infinite if Single.is_infinite(value) => infinite,
        rounded => x.on.mode.overflowed(to, rounded),
    })
}

fn byte(x: Floats, index: u8) -> u8 {
    (x.a >> (8 * index)) as u8
}

fn unsigned_byte(x: Floats) -> u64 {
    x.rounded(byte(x, x.on.parameter).into())
}

fn fp8(x: Floats, bf8: bool) -> Fp8 {
    Fp8::new(bf8, x.on.gpu.is(GFX942))
}

fn from_fp8(x: Floats, bf8: bool) -> u64 {
    fp8(x, bf8).to_single(byte(x, x.on.parameter))
}

fn pair_from_fp8(x: Floats, bf8: bool) -> u64 {
    let single = |index: u8| fp8(x, bf8).to_single(byte(x, 2 * x.on.parameter + index));
    single(1) << 32 | single(0)
}

fn pair_to_fp8(x: Floats, bf8: bool) -> u64 {
    u16::from_le_bytes([x.a, x.b].map(|single| fp8(x, bf8).round(single))).into()
}

#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    define(&[short("cvt_#_i32", &[F32, F64], ALL)], (Named, &[Is(I32)]), Float(|x| x.rounded(f64::from(x.a as i32))), "float({0})", "Converts a signed integer to a float."),
    define(&[short("cvt_#_u32", &[F32, F64], ALL)], (Named, &[Is(U32)]), Float(|x| x.rounded(f64::from(x.a as u32))), "float({0})", "Converts an unsigned integer to a float."),
    define(&[short("cvt_#_i16", &[F16], ALL)], (Named, &[Is(I16)]), Float(|x| x.rounded(f64::from(x.a as i16))), "float({0})", "Converts a signed 16-bit integer to a half."),
    define(&[short("cvt_#_u16", &[F16], ALL)], (Named, &[Is(U16)]), Float(|x| x.rounded(f64::from(x.a as u16))), "float({0})", "Converts an unsigned 16-bit integer to a half."),
    define(&[short("cvt_i32_#", &[F32, F64], ALL)], (Is(I32), &[Named]), Float(|x| x.value() as i32 as u64), "int({0})", "Converts a float to a signed integer, toward zero and saturating; a NaN gives 0."),
    define(&[short("cvt_u32_#", &[F32, F64], ALL)], (Is(U32), &[Named]), Float(|x| (x.value() as u32).into()), "unsigned({0})", "Converts a float to an unsigned integer, toward zero and saturating; a NaN gives 0."),
    define(&[short("cvt_i16_#", &[F16], ALL)], (Is(I16), &[Named]), Float(|x| x.value() as i16 as u64), "int({0})", "Converts a half to a signed 16-bit integer, toward zero and saturating."),
    define(&[short("cvt_u16_#", &[F16], ALL)], (Is(U16), &[Named]), Float(|x| (x.value() as u16).into()), "unsigned({0})", "Converts a half to an unsigned 16-bit integer, toward zero and saturating."),
    define(&[short("cvt_flr_i32_#", &[F32], ALL), short("cvt_floor_i32_#", &[F32], GFX11_UP)], (Is(I32), &[Named]), Float(|x| x.value().floor() as i32 as u64), "floor({0})", "Rounds a float down to a signed integer."),
    define(&[short("cvt_rpi_i32_#", &[F32], ALL), short("cvt_nearest_i32_#", &[F32], GFX11_UP)], (Is(I32), &[Named]), Float(|x| (x.value() + 0.5).floor() as i32 as u64), "floor({0} + 0.5)",
        "Rounds a float to the nearest signed integer, ties upward."),
    define(&[short("cvt_i32_#", &[I16], GFX11_UP), short("cvt_u32_#", &[U16], GFX11_UP)], (Word, &[Named]), Int(|x| x.a), "{0}", "Extends a 16-bit integer to 32 bits."),

    define(&[short("cvt_f16_f32", &[F32], ALL)], (Is(F16), &[Named]), Float(|x| x.converted(Half)), "half({0})", "Rounds a single to a half."),
    define(&[short("cvt_f32_f16", &[F16], ALL), short("cvt_f32_#", &[F64], ALL)], (Is(F32), &[Named]), Float(|x| x.converted(Single)), "single({0})", "Converts a float to a single."),
    define(&[short("cvt_f32_#", &[Bf16], GFX950)], (Is(F32), &[Named]), Float(|x| x.a << 16), "single({0})", "Widens a bfloat to a single.").denormals(Denormals::Kept),
    define(&[short("cvt_f64_#", &[F32], ALL)], (Is(F64), &[Named]), Float(|x| x.converted(Double)), "double({0})", "Widens a single to a double."),

    define(&[short("cvt_#_ubyte0", &[F32], ALL)], FROM_WORD, Float(unsigned_byte), "float(byte 0 of {0})", "Converts the lowest byte to a single."),
    define(&[short("cvt_#_ubyte1", &[F32], ALL)], FROM_WORD, Float(unsigned_byte), "float(byte 1 of {0})", "Converts bits 8 to 15 to a single.").parameter(Parameter::Fixed(1)),
    define(&[short("cvt_#_ubyte2", &[F32], ALL)], FROM_WORD, Float(unsigned_byte), "float(byte 2 of {0})", "Converts bits 16 to 23 to a single.").parameter(Parameter::Fixed(2)),
    define(&[short("cvt_#_ubyte3", &[F32], ALL)], FROM_WORD, Float(unsigned_byte), "float(byte 3 of {0})", "Converts the highest byte to a single.").parameter(Parameter::Fixed(3)),
    define(&[short("cvt_off_#_i4", &[F32], ALL)], FROM_WORD, Float(|x| x.rounded(sign_extend(x.a, 4) as f64 / 16.0)), "(low 4 bits of {0}) / 16", "Converts a signed 4-bit number of sixteenths to a single."),
    define(&[short("cvt_norm_i16_#", &[F16], GFX9_UP)], (Is(I16), &[Named]), Float(|x| sign_extend(normalise(Half, x.a, true), 16) as u64), "round({0} * 32767)", "Maps a half from -1 to 1 onto the signed 16-bit integers."),
    define(&[short("cvt_norm_u16_#", &[F16], GFX9_UP)], (Is(U16), &[Named]), Float(|x| normalise(Half, x.a, false)), "round({0} * 65535)", "Maps a half from 0 to 1 onto the unsigned 16-bit integers."),

    define(&[long("pack_b32_#", &[F16], GFX9_UP)], PACKING, Float(|x| pack(x, |half| half)), "{1}:{0}", "Packs two halves into a word, the first one low."),
    define(&[long("cvt_pkrtz_f16_#", &[F32], ALL).short_on(GFX6_7.or(GFX10_UP)), short("cvt_pk_rtz_f16_#", &[F32], GFX11_UP)], PACKING, Float(|x| pack_toward_zero(x.a, x.b)), "half({1}):half({0})",
        "Rounds two singles toward zero to halves, and packs them."),
    define(&[long("cvt_pk_f16_#", &[F32], GFX950)], PACKING, Float(|x| pack_floats(x, Half)), "half({1}):half({0})", "Rounds two singles to halves, and packs them."),
    define(&[long("cvt_pk_bf16_#", &[F32], GFX950)], PACKING, Float(|x| pack_floats(x, BFloat)), "bfloat({1}):bfloat({0})", "Rounds two singles to bfloats, and packs them."),
    define(&[long("cvt_pknorm_i16_#", &[F32], ALL).short_on(GFX6_7), long("cvt_pknorm_i16_#", &[F16], GFX9_UP), long("cvt_pk_norm_i16_#", &[F16, F32], GFX11_UP)], PACKING,
        Float(|x| pack(x, |value| normalise(x.format(), value, true))), "round({1} * 32767):round({0} * 32767)", "Maps two floats from -1 to 1 onto the signed 16-bit integers, and packs them."),
    define(&[long("cvt_pknorm_u16_#", &[F32], ALL).short_on(GFX6_7), long("cvt_pknorm_u16_#", &[F16], GFX9_UP), long("cvt_pk_norm_u16_#", &[F16, F32], GFX11_UP)], PACKING,
        Float(|x| pack(x, |value| normalise(x.format(), value, false))), "round({1} * 65535):round({0} * 65535)", "Maps two floats from 0 to 1 onto the unsigned 16-bit integers, and packs them."),
    define(&[long("cvt_pk_i16_#", &[I32], ALL).short_on(GFX6_7), long("cvt_pk_u16_#", &[U32], ALL).short_on(GFX6_7)], PACKING,
        Float(|x| pack(x, |value| saturate((value as i64).into(), 16, x.on.ty.is_signed()).0)), "saturate({1}):saturate({0})", "Saturates two integers to 16 bits, and packs them."),
    define(&[long("cvt_pk_i16_#", &[F32], GFX11_UP)], PACKING, Float(|x| pack(x, |value| (Single.to_f64(value) as i16 as u16).into())), "int({1}):int({0})", "Converts two singles to signed 16-bit integers, and packs them."),
    define(&[long("cvt_pk_u16_#", &[F32], GFX11_UP)], PACKING, Float(|x| pack(x, |value| (Single.to_f64(value) as u16).into())), "unsigned({1}):unsigned({0})", "Converts two singles to unsigned 16-bit integers, and packs them."),
    define(&[long("cvt_pk_u8_#", &[F32], ALL), long("cvt_pkaccum_u8_#", &[F32], GFX6.to(GFX9)).short_on(GFX6_7).accumulating()], (Is(B32), &[Named, Count, Is(B32)]),
        Float(|x| insert_as_byte(x.c as u32, x.b as u32, x.a).into()), "{2} with byte {1} = unsigned({0})", "Converts a single to an unsigned byte, and puts it into a word."),

    define(&[short("cvt_#_fp8", &[F32], HAS_FP8)], FROM_WORD, Float(|x| from_fp8(x, false)), "single(fp8 in {0})", "Widens an 8-bit float with three fraction bits to a single.").nans(Nans::Own).parameter(Parameter::Selector(4)),
    define(&[short("cvt_#_bf8", &[F32], HAS_FP8)], FROM_WORD, Float(|x| from_fp8(x, true)), "single(bf8 in {0})", "Widens an 8-bit float with two fraction bits to a single.").nans(Nans::Own).parameter(Parameter::Selector(4)),
    define(&[short("cvt_pk_#_fp8", &[F32], HAS_FP8)], (Is(B64), &[Is(B32)]), Float(|x| pair_from_fp8(x, false)), "singles(two fp8 in {0})", "Widens two 8-bit floats with three fraction bits to singles.").parameter(Parameter::Selector(2)),
    define(&[short("cvt_pk_#_bf8", &[F32], HAS_FP8)], (Is(B64), &[Is(B32)]), Float(|x| pair_from_fp8(x, true)), "singles(two bf8 in {0})", "Widens two 8-bit floats with two fraction bits to singles.").parameter(Parameter::Selector(2)),
    define(&[long("cvt_pk_fp8_#", &[F32], HAS_FP8)], (Is(B16), &[Named, Named]), Float(|x| pair_to_fp8(x, false)), "fp8({1}):fp8({0})", "Rounds two singles to 8-bit floats with three fraction bits, into one half of a word."),
    define(&[long("cvt_pk_bf8_#", &[F32], HAS_FP8)], (Is(B16), &[Named, Named]), Float(|x| pair_to_fp8(x, true)), "bf8({1}):bf8({0})", "Rounds two singles to 8-bit floats with two fraction bits, into one half of a word."),
];
