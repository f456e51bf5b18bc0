//! Instructions that treat a word as several small elements.

use lanestep_bits::FloatFormat::Single;
use lanestep_term::Value;

use super::{GFX7_UP, GFX8_UP, GFX9_UP, GFX11_UP, TERNARY, UNARY, joined, saturated};
use crate::float::Float;
use crate::float::arithmetic::{Control, convert, fma, widen};
use crate::gpu::{ALL, GFX10, GFX11, GFX906, GFX908, GFX950, GFX1011, GFX1200, GFX1250, Gpus};
use crate::shown::{one_step, phrase};
use crate::valu::definition::Compute::{OnFloats, OnInts};
use crate::valu::definition::Slot::{Count, Is, Named, Pair, Word};
use crate::valu::definition::{Definition, Denormals, Parameter};
use crate::valu::inputs::{Floats, Int, Ints, modulo};
use crate::valu::spelling::{long, short};
use crate::valu::types::Type::{B16, B32, B64, Bf16, F16, F32, I16, I32, U16, U32};

const BYTES: Definition = Definition { result: Is(B32), sources: &[Is(B32), Is(B32), Is(B32)], ..TERNARY };
const SUMMING: Definition = Definition { result: Word, sources: &[Is(B32), Is(B32), Word], ..TERNARY };
const SLIDING: Definition = Definition { result: Is(B64), sources: &[Is(B64), Is(B32), Is(B64)], ..TERNARY };
const NARROWING: Definition = Definition { result: Is(B16), sources: &[Named, Named, Count], ..TERNARY };
const CDNA: Gpus = GFX908.to(GFX950);
const DOTS: Gpus = GFX906.to(GFX950).or(GFX1011.onward());
const UNTIL_GFX10: Gpus = ALL.to(GFX10);
/// As `neg_lo:[1,1]` would say.
const BOTH_SIGNED: Parameter = Parameter::Fixed(0b11);

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        compute: OnInts(|x| picked_bytes(joined(x.a, x.b, 32), x.c)),
        explanation: "Builds a word from bytes of two others. Each byte of the third source picks one: 0 to 3 from \
            the second, 4 to 7 from the first, 8 to 11 a sign, 12 zero, more 0xff.",
        spellings: &[long("perm_#", &[B32], GFX8_UP)],
        ..BYTES
    },
    Definition {
        compute: OnInts(|x| one_step("average_bytes", x.three(), average_bytes)),
        explanation: "Averages each pair of bytes, rounding as the third source says.",
        spellings: &[long("lerp_u8", &[U32], ALL)],
        ..BYTES
    },
    Definition {
        compute: OnInts(|x| saturated_bytes([16, 0].map(|low| x.a.field(low, 16).sign_extend(16)), false)),
        explanation: "Saturates two signed 16-bit integers to unsigned bytes.",
        spellings: &[short("sat_pk_u8_i16", &[I16], GFX9_UP)],
        result: Is(B16),
        sources: &[Is(B32)],
        ..UNARY
    },
    Definition {
        compute: OnInts(|x| saturated_bytes([x.b, x.a].map(|word| word >> modulo(x.c, 32)), true)),
        explanation: "Shifts two integers right and saturates them to signed bytes.",
        spellings: &[long("ashr_pk_i8_#", &[I32], GFX950.or(GFX1250))],
        ..NARROWING
    },
    Definition {
        compute: OnInts(|x| saturated_bytes([x.b, x.a].map(|word| word >> modulo(x.c, 32)), false)),
        explanation: "Shifts two integers right and saturates them to unsigned bytes.",
        spellings: &[long("ashr_pk_u8_#", &[I32], GFX950.or(GFX1250))],
        ..NARROWING
    },
    Definition {
        compute: OnInts(|x| distance(8, x.a, x.b) + x.c),
        explanation: "Adds the absolute differences of four pairs of bytes to the third source.",
        spellings: &[long("sad_u8", &[U32], ALL)],
        saturates: true,
        ..SUMMING
    },
    Definition {
        compute: OnInts(|x| (distance(8, x.a, x.b) << 16) + x.c),
        explanation: "Adds the absolute differences of four pairs of bytes to the high half of the third source.",
        spellings: &[long("sad_hi_u8", &[U32], ALL)],
        saturates: true,
        ..SUMMING
    },
    Definition {
        compute: OnInts(|x| distance(16, x.a, x.b) + x.c),
        explanation: "Adds the absolute differences of two pairs of 16-bit integers to the third source.",
        spellings: &[long("sad_u16", &[U32], ALL)],
        saturates: true,
        ..SUMMING
    },
    Definition {
        compute: OnInts(|x| (x.a - x.b).abs() + x.c),
        explanation: "Adds the absolute difference of two integers to the third source.",
        spellings: &[long("sad_#", &[U32], ALL)],
        saturates: true,
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| masked_distance(x.a, x.b) + x.c),
        explanation: "Adds the absolute differences of bytes to the third source, leaving out those where the second \
            is zero.",
        spellings: &[long("msad_u8", &[U32], ALL)],
        saturates: true,
        ..SUMMING
    },
    Definition {
        compute: OnInts(|x| sliding(x, |window| distance(8, window, x.b))),
        explanation: "Does v_sad_u8 at four byte offsets, into four 16-bit sums.",
        spellings: &[long("qsad_pk_u16_u8", &[U32], GFX7_UP)],
        ..SLIDING
    },
    Definition {
        compute: OnInts(|x| sliding(x, |window| masked_distance(window, x.b))),
        explanation: "Does v_msad_u8 at four byte offsets, into four 16-bit sums.",
        spellings: &[long("mqsad_pk_u16_u8", &[U32], ALL)],
        ..SLIDING
    },
    Definition {
        compute: OnInts(|x| x.a * x.c + x.b * x.d + x.e),
        explanation: "Adds the dot product of two pairs of 16-bit integers to the last source.",
        spellings: &[
            long("dot2_i32_#", &[I16], DOTS.and(UNTIL_GFX10)),
            long("dot2_u32_#", &[U16], DOTS.and(UNTIL_GFX10)),
            short("dot2c_i32_#", &[I16], CDNA).accumulating(),
        ],
        result: Word,
        sources: &[Pair, Pair, Word],
        saturates: true,
        ..TERNARY
    },
    Definition {
        compute: OnInts(|x| dot(8, x) + x.c),
        explanation: "Adds the dot product of four pairs of unsigned bytes to the last source.",
        spellings: &[long("dot4_u32_u8", &[U32], DOTS)],
        saturates: true,
        ..SUMMING
    },
    Definition {
        compute: OnInts(|x| dot(4, x) + x.c),
        explanation: "Adds the dot product of eight pairs of unsigned 4-bit integers to the last source.",
        spellings: &[long("dot8_u32_u4", &[U32], DOTS)],
        saturates: true,
        ..SUMMING
    },
    Definition {
        compute: OnInts(|x| dot(8, x) + x.c),
        explanation: "Adds the dot product of four pairs of signed bytes to the last source.",
        spellings: &[
            long("dot4_i32_i8", &[I32], DOTS.and(UNTIL_GFX10)),
            short("dot4c_i32_i8", &[I32], CDNA.or(GFX1011.to(GFX10))).accumulating(),
        ],
        saturates: true,
        parameter: BOTH_SIGNED,
        ..SUMMING
    },
    Definition {
        compute: OnInts(|x| dot(4, x) + x.c),
        explanation: "Adds the dot product of eight pairs of signed 4-bit integers to the last source.",
        spellings: &[
            long("dot8_i32_i4", &[I32], DOTS.and(UNTIL_GFX10)),
            short("dot8c_i32_i4", &[I32], CDNA).accumulating(),
        ],
        saturates: true,
        parameter: BOTH_SIGNED,
        ..SUMMING
    },
    Definition {
        compute: OnInts(|x| dot(8, x) + x.c),
        explanation: "Adds the dot product of four pairs of bytes to the last source; neg_lo says whose bytes are \
            signed.",
        spellings: &[long("dot4_i32_iu8", &[I32], GFX11_UP), long("dot4_i32_i8", &[I32], GFX11_UP)],
        saturates: true,
        parameter: Parameter::Signs,
        ..SUMMING
    },
    Definition {
        compute: OnInts(|x| dot(4, x) + x.c),
        explanation: "Adds the dot product of eight pairs of 4-bit integers to the last source; neg_lo says whose are \
            signed.",
        spellings: &[long("dot8_i32_iu4", &[I32], GFX11_UP), long("dot8_i32_i4", &[I32], GFX11_UP)],
        saturates: true,
        parameter: Parameter::Signs,
        ..SUMMING
    },
    Definition {
        compute: OnFloats(|x| float_dot(x, x.e)),
        explanation: "Adds the dot product of two pairs of 16-bit floats to a single.",
        spellings: &[
            long("dot2_f32_#", &[F16], DOTS.except(GFX1250)),
            long("dot2_f32_#", &[Bf16], GFX950.or(GFX11.to(GFX1200))),
            short("dot2c_f32_#", &[F16], CDNA.or(GFX1011.to(GFX11))).accumulating(),
            short("dot2acc_f32_#", &[F16], GFX11).accumulating(),
            short("dot2c_f32_#", &[Bf16], GFX950).accumulating(),
        ],
        result: Is(F32),
        sources: &[Pair, Pair, Is(F32)],
        denormals: Denormals::Kept,
        approximate: true,
        ..TERNARY
    },
    Definition {
        compute: OnFloats(|x| convert(Single, x.format(), Control::NEAREST, float_dot(x, widen(x.format(), x.e)))),
        explanation: "Adds the dot product of two pairs of 16-bit floats to a third such float.",
        spellings: &[long("dot2_f16_#", &[F16], GFX11.to(GFX1200)), long("dot2_bf16_#", &[Bf16], GFX11.to(GFX1200))],
        sources: &[Pair, Pair, Named],
        denormals: Denormals::Kept,
        approximate: true,
        ..TERNARY
    },
];

/// The sum of a term for each element of a word, given the element's lowest bit.
fn sum_over_elements(width: u32, term: impl Fn(u32) -> Int) -> Int {
    (0..32 / width).fold(Value::new(0), |sum, index| sum + term(index * width))
}

/// The word of which `byte` gives each byte, given its lowest bit.
fn word_of_bytes(byte: impl Fn(u32) -> Int) -> Int {
    [0, 8, 16, 24].into_iter().fold(Value::new(0), |word, low| word | byte(low).zero_extend(8) << low)
}

fn picked_bytes(bytes: Int, selectors: Int) -> Int {
    one_step("pick_bytes", [bytes, selectors], |[bytes, selectors]| {
        word_of_bytes(|low| {
            let selector = selectors.field(low, 8);
            let sign_of_half = (bytes >> ((selector & 3i64) * 16i64 + 15i64)).sign_extend(1);
            let constant = selector.eq(12).select(0i64, 0xffi64);
            selector.lt(8).select(bytes >> (selector * 8i64), selector.lt(12).select(sign_of_half, constant))
        })
    })
}

/// Each average is rounded up where that byte of `rounding` is odd.
fn average_bytes([a, b, rounding]: [Int; 3]) -> Int {
    word_of_bytes(|low| (a.field(low, 8) + b.field(low, 8) + rounding.field(low, 1)) >> 1)
}

fn saturated_bytes([high, low]: [Int; 2], is_signed: bool) -> Int {
    joined(saturated(high, 8, is_signed), saturated(low, 8, is_signed), 8)
}

/// The sum of the absolute differences of two words' elements.
fn distance(width: u32, a: Int, b: Int) -> Int {
    one_step("distance", [a, b], |[a, b]| {
        sum_over_elements(width, |low| (a.field(low, width) - b.field(low, width)).abs())
    })
}

/// The same for bytes, leaving out those where `reference` is zero.
fn masked_distance(value: Int, reference: Int) -> Int {
    one_step("distance", [value, reference], |[value, reference]| {
        sum_over_elements(8, |low| {
            let (value, reference) = (value.field(low, 8), reference.field(low, 8));
            reference.eq(0).select(0i64, (value - reference).abs())
        })
    })
}

/// Four distances, of a window that slides over `a` a byte at a time, each added to 16 bits of `c`.
fn sliding(x: &Ints, distance: impl Fn(Int) -> Int) -> Int {
    let add = |sums: Int, step: u32| {
        sums.with_field(16 * step, 16, x.c.field(16 * step, 16) + distance(x.a.field(8 * step, 32)))
    };
    (0..4).fold(x.c, add).named("+", [phrase("distances", [x.a, x.b]), x.c])
}

/// The sum of the products of two words' elements. The parameter has a bit for each word, set if its are signed.
fn dot(width: u32, x: &Ints) -> Int {
    one_step("dot", [x.a, x.b], |words| {
        let element = |source: usize, low: u32| {
            let bits = words[source].field(low, width);
            if x.on.parameter >> source & 1 == 1 { bits.sign_extend(width) } else { bits }
        };
        sum_over_elements(width, |low| element(0, low) * element(1, low))
    })
}

/// Two fused multiply-adds in singles, low pair last, which is how LLVM forms it. Hardware is not specified to the last
/// bit.
fn float_dot(x: &Floats, addend: Float) -> Float {
    let add_product = |pair: [Float; 2], sum| fma(Single, Control::NEAREST, pair.map(|it| widen(x.format(), it)), sum);
    add_product([x.a, x.c], add_product([x.b, x.d], addend))
}
