//! Conversions.

use lanestep_bits::FloatFormat::{self, BFloat, Double, Half, Single};
use lanestep_bits::Rounding::{NearestEven, TowardNegative};
use lanestep_bits::amdgpu::normalise;
use lanestep_term::{Value, opaque};

use super::{BINARY, GFX6_7, GFX9_UP, GFX10_UP, GFX11_UP, TERNARY, UNARY, joined, saturated};
use crate::float::Float;
use crate::float::arithmetic::{Control, add, convert, to_integer, whole};
use crate::float::bits::is_infinite;
use crate::gpu::{ALL, GFX6, GFX9, GFX950, GFX1250};
use crate::shown::{one_step, phrase};
use crate::valu::definition::Compute::{OnFloats, OnInts};
use crate::valu::definition::Slot::{Count, Is, Named, Word};
use crate::valu::definition::{Definition, Denormals};
use crate::valu::inputs::Floats;
use crate::valu::spelling::{long, short};
use crate::valu::types::Type::{self, B32, Bf16, F16, F32, F64, I16, I32, U16, U32};

const PACKING: Definition = Definition { result: Is(B32), ..BINARY };
pub(super) const FROM_WORD: Definition = Definition { sources: &[Is(B32)], ..UNARY };

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        compute: OnFloats(|x| x.float(x.a)),
        explanation: "Converts a signed integer to a float.",
        spellings: &[short("cvt_#_i32", &[F32, F64], ALL)],
        sources: &[Is(I32)],
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| x.float(x.a)),
        explanation: "Converts an unsigned integer to a float.",
        spellings: &[short("cvt_#_u32", &[F32, F64], ALL)],
        sources: &[Is(U32)],
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| x.float(x.a)),
        explanation: "Converts a signed 16-bit integer to a half.",
        spellings: &[short("cvt_#_i16", &[F16], ALL)],
        sources: &[Is(I16)],
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| x.float(x.a)),
        explanation: "Converts an unsigned 16-bit integer to a half.",
        spellings: &[short("cvt_#_u16", &[F16], ALL)],
        sources: &[Is(U16)],
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| integer(x, x.a, I32)),
        explanation: "Converts a float to a signed integer, toward zero and saturating; a NaN gives 0.",
        spellings: &[short("cvt_i32_#", &[F32, F64], ALL)],
        result: Is(I32),
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| integer(x, x.a, U32)),
        explanation: "Converts a float to an unsigned integer, toward zero and saturating; a NaN gives 0.",
        spellings: &[short("cvt_u32_#", &[F32, F64], ALL)],
        result: Is(U32),
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| integer(x, x.a, I16)),
        explanation: "Converts a half to a signed 16-bit integer, toward zero and saturating.",
        spellings: &[short("cvt_i16_#", &[F16], ALL)],
        result: Is(I16),
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| integer(x, x.a, U16)),
        explanation: "Converts a half to an unsigned 16-bit integer, toward zero and saturating.",
        spellings: &[short("cvt_u16_#", &[F16], ALL)],
        result: Is(U16),
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| integer(x, whole(Single, TowardNegative, x.a), I32)),
        explanation: "Rounds a float down to a signed integer.",
        spellings: &[short("cvt_flr_i32_#", &[F32], ALL), short("cvt_floor_i32_#", &[F32], GFX11_UP)],
        result: Is(I32),
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| nearest_with_ties_upward(x.a)),
        explanation: "Rounds a float to the nearest signed integer, ties upward.",
        spellings: &[short("cvt_rpi_i32_#", &[F32], ALL), short("cvt_nearest_i32_#", &[F32], GFX11_UP)],
        result: Is(I32),
        ..UNARY
    },
    Definition {
        compute: OnInts(|x| x.a.named("extend", [x.a])),
        explanation: "Extends a 16-bit integer to 32 bits.",
        spellings: &[short("cvt_i32_#", &[I16], GFX11_UP), short("cvt_u32_#", &[U16], GFX11_UP)],
        result: Word,
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| x.converted(x.a, Half)),
        explanation: "Rounds a single to a half.",
        spellings: &[short("cvt_f16_f32", &[F32], ALL)],
        result: Is(F16),
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| x.converted(x.a, Single)),
        explanation: "Converts a float to a single.",
        spellings: &[short("cvt_f32_f16", &[F16], ALL), short("cvt_f32_#", &[F64], ALL)],
        result: Is(F32),
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| (x.a << 16).named("single", [x.a])),
        explanation: "Widens a bfloat to a single.",
        spellings: &[short("cvt_f32_#", &[Bf16], GFX950.or(GFX1250))],
        result: Is(F32),
        denormals: Denormals::Kept,
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| x.converted(x.a, Double)),
        explanation: "Widens a single to a double.",
        spellings: &[short("cvt_f64_#", &[F32], ALL)],
        result: Is(F64),
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| x.float(x.a.field(0, 8))),
        explanation: "Converts the lowest byte to a single.",
        spellings: &[short("cvt_#_ubyte0", &[F32], ALL)],
        ..FROM_WORD
    },
    Definition {
        compute: OnFloats(|x| x.float(x.a.field(8, 8))),
        explanation: "Converts bits 8 to 15 to a single.",
        spellings: &[short("cvt_#_ubyte1", &[F32], ALL)],
        ..FROM_WORD
    },
    Definition {
        compute: OnFloats(|x| x.float(x.a.field(16, 8))),
        explanation: "Converts bits 16 to 23 to a single.",
        spellings: &[short("cvt_#_ubyte2", &[F32], ALL)],
        ..FROM_WORD
    },
    Definition {
        compute: OnFloats(|x| x.float(x.a.field(24, 8))),
        explanation: "Converts the highest byte to a single.",
        spellings: &[short("cvt_#_ubyte3", &[F32], ALL)],
        ..FROM_WORD
    },
    Definition {
        compute: OnFloats(sixteenths),
        explanation: "Converts a signed 4-bit number of sixteenths to a single.",
        spellings: &[short("cvt_off_#_i4", &[F32], ALL)],
        ..FROM_WORD
    },
    Definition {
        compute: OnFloats(|x| normalised(x, x.a, I16)),
        explanation: "Maps a half from -1 to 1 onto the signed 16-bit integers.",
        spellings: &[short("cvt_norm_i16_#", &[F16], GFX9_UP)],
        result: Is(I16),
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| normalised(x, x.a, U16)),
        explanation: "Maps a half from 0 to 1 onto the unsigned 16-bit integers.",
        spellings: &[short("cvt_norm_u16_#", &[F16], GFX9_UP)],
        result: Is(U16),
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| joined(x.b, x.a, 16)),
        explanation: "Packs two halves into a word, the first one low.",
        spellings: &[long("pack_b32_#", &[F16], GFX9_UP)],
        ..PACKING
    },
    Definition {
        compute: OnFloats(|x| pack(x, |single| convert(Single, Half, Control::TOWARD_ZERO, single))),
        explanation: "Rounds two singles toward zero to halves, and packs them.",
        spellings: &[
            long("cvt_pkrtz_f16_#", &[F32], ALL).short_on(GFX6_7.or(GFX10_UP)),
            short("cvt_pk_rtz_f16_#", &[F32], GFX11_UP),
        ],
        ..PACKING
    },
    Definition {
        compute: OnFloats(|x| pack(x, |single| narrowed(x, single, Half))),
        explanation: "Rounds two singles to halves, and packs them.",
        spellings: &[long("cvt_pk_f16_#", &[F32], GFX950.or(GFX1250))],
        ..PACKING
    },
    Definition {
        compute: OnFloats(|x| pack(x, |single| narrowed(x, single, BFloat))),
        explanation: "Rounds two singles to bfloats, and packs them.",
        spellings: &[long("cvt_pk_bf16_#", &[F32], GFX950.or(GFX1250))],
        ..PACKING
    },
    Definition {
        compute: OnFloats(|x| pack(x, |float| normalised(x, float, I16))),
        explanation: "Maps two floats from -1 to 1 onto the signed 16-bit integers, and packs them.",
        spellings: &[
            long("cvt_pknorm_i16_#", &[F32], ALL).short_on(GFX6_7),
            long("cvt_pknorm_i16_#", &[F16], GFX9_UP),
            long("cvt_pk_norm_i16_#", &[F16, F32], GFX11_UP),
        ],
        ..PACKING
    },
    Definition {
        compute: OnFloats(|x| pack(x, |float| normalised(x, float, U16))),
        explanation: "Maps two floats from 0 to 1 onto the unsigned 16-bit integers, and packs them.",
        spellings: &[
            long("cvt_pknorm_u16_#", &[F32], ALL).short_on(GFX6_7),
            long("cvt_pknorm_u16_#", &[F16], GFX9_UP),
            long("cvt_pk_norm_u16_#", &[F16, F32], GFX11_UP),
        ],
        ..PACKING
    },
    Definition {
        compute: OnFloats(|x| pack(x, |word| saturated(word.cast(), 16, x.on.ty.is_signed()).cast())),
        explanation: "Saturates two integers to 16 bits, and packs them.",
        spellings: &[
            long("cvt_pk_i16_#", &[I32], ALL).short_on(GFX6_7),
            long("cvt_pk_u16_#", &[U32], ALL).short_on(GFX6_7),
        ],
        ..PACKING
    },
    Definition {
        compute: OnFloats(|x| pack(x, |single| integer(x, single, I16))),
        explanation: "Converts two singles to signed 16-bit integers, and packs them.",
        spellings: &[long("cvt_pk_i16_#", &[F32], GFX11_UP)],
        ..PACKING
    },
    Definition {
        compute: OnFloats(|x| pack(x, |single| integer(x, single, U16))),
        explanation: "Converts two singles to unsigned 16-bit integers, and packs them.",
        spellings: &[long("cvt_pk_u16_#", &[F32], GFX11_UP)],
        ..PACKING
    },
    Definition {
        compute: OnFloats(|x| with_byte(x.c, x.b, to_integer(Single, whole(Single, NearestEven, x.a), 8, false))),
        explanation: "Converts a single to an unsigned byte, and puts it into a word.",
        spellings: &[
            long("cvt_pk_u8_#", &[F32], ALL),
            long("cvt_pkaccum_u8_#", &[F32], GFX6.to(GFX9)).short_on(GFX6_7).accumulating(),
        ],
        result: Is(B32),
        sources: &[Named, Count, Is(B32)],
        ..TERNARY
    },
];

fn integer(x: &Floats, float: Float, ty: Type) -> Value<u64> {
    to_integer(x.format(), float, ty.bits().into(), ty.is_signed())
}

/// The half is added in doubles, so that the sum does not round up to the next whole number.
fn nearest_with_ties_upward(single: Float) -> Value<u64> {
    let double = convert(Single, Double, Control::NEAREST, single).shown_as(single);
    let sum = add(Double, Control::NEAREST, double, Value::new(Double.from_f64(0.5)).spelled("0.5"));
    to_integer(Double, whole(Double, TowardNegative, sum), 32, true)
}

fn sixteenths(x: &Floats) -> Float {
    let count = x.a.sign_extend(4).named("sign_extend", [x.a, Value::new(4)]);
    x.product([x.float(count), Value::new(Single.from_f64(1.0 / 16.0))]).named("/", [count, Value::new(16)])
}

/// A float from -1 or 0 to 1, scaled to the whole range of a 16-bit integer.
fn normalised(x: &Floats, float: Float, ty: Type) -> Value<u64> {
    let parameters = (x.format(), ty.is_signed());
    let result = opaque("normalise", parameters, [float], |(format, is_signed), [a]| normalise(format, a, is_signed));
    let greatest = Value::new(0).spelled(if ty.is_signed() { "32767" } else { "65535" });
    result.named("round", [phrase("*", [float, greatest])])
}

/// The first two sources, each made 16 bits, with the first low.
fn pack(x: &Floats, narrow: impl Fn(Value<u64>) -> Value<u64>) -> Value<u64> {
    joined(narrow(x.b), narrow(x.a), 16)
}

fn narrowed(x: &Floats, single: Float, to: FloatFormat) -> Float {
    x.on.mode.overflowed(to, x.converted(single, to), is_infinite(Single, single))
}

fn with_byte(word: Value<u64>, index: Value<u64>, byte: Value<u64>) -> Value<u64> {
    one_step("with_byte", [word, index, byte], |[word, index, byte]| {
        let offset = (index & 3u64) * 8u64;
        word & !(Value::new(0xffu64) << offset) | byte << offset
    })
}
