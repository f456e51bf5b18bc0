//! Instructions on 8-bit floats.

use lanestep_bits::FloatFormat::Single;
use lanestep_bits::amdgpu::Fp8;
use lanestep_term::{Value, opaque};

use super::convert::FROM_WORD;
use super::{BINARY, TERNARY, UNARY, joined};
use crate::float::Float;
use crate::float::arithmetic::{Control, fma};
use crate::gpu::{GFX12, GFX942, GFX950, GFX1200, Gpus};
use crate::shown::phrase;
use crate::valu::definition::Compute::OnFloats;
use crate::valu::definition::Slot::{Is, Named};
use crate::valu::definition::{Definition, Denormals, Nans, Parameter};
use crate::valu::inputs::Floats;
use crate::valu::spelling::{long, short};
use crate::valu::types::Type::{B16, B32, B64, F32};

const HAS_FP8: Gpus = GFX942.to(GFX950).or(GFX12);
const EIGHT_BIT_DOT: Definition = Definition {
    explanation: "Adds the dot product of four pairs of 8-bit floats to a single.",
    sources: &[Is(B32), Is(B32), Named],
    denormals: Denormals::Kept,
    approximate: true,
    ..TERNARY
};

pub(super) const CONVERSIONS: &[Definition] = &[
    Definition {
        compute: OnFloats(|x| FP8.on(x).single(x.a, x.on.parameter)),
        explanation: "Widens an 8-bit float with three fraction bits to a single.",
        spellings: &[short("cvt_#_fp8", &[F32], HAS_FP8)],
        nans: Nans::Own,
        parameter: Parameter::Selector(4),
        ..FROM_WORD
    },
    Definition {
        compute: OnFloats(|x| BF8.on(x).single(x.a, x.on.parameter)),
        explanation: "Widens an 8-bit float with two fraction bits to a single.",
        spellings: &[short("cvt_#_bf8", &[F32], HAS_FP8)],
        nans: Nans::Own,
        parameter: Parameter::Selector(4),
        ..FROM_WORD
    },
    Definition {
        compute: OnFloats(|x| FP8.on(x).two_singles(x.a, x.on.parameter)),
        explanation: "Widens two 8-bit floats with three fraction bits to singles.",
        spellings: &[short("cvt_pk_#_fp8", &[F32], HAS_FP8)],
        result: Is(B64),
        sources: &[Is(B32)],
        parameter: Parameter::Selector(2),
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| BF8.on(x).two_singles(x.a, x.on.parameter)),
        explanation: "Widens two 8-bit floats with two fraction bits to singles.",
        spellings: &[short("cvt_pk_#_bf8", &[F32], HAS_FP8)],
        result: Is(B64),
        sources: &[Is(B32)],
        parameter: Parameter::Selector(2),
        ..UNARY
    },
    Definition {
        compute: OnFloats(|x| FP8.on(x).two_rounded(x.a, x.b)),
        explanation: "Rounds two singles to 8-bit floats with three fraction bits, into one half of a word.",
        spellings: &[long("cvt_pk_fp8_#", &[F32], HAS_FP8)],
        result: Is(B16),
        ..BINARY
    },
    Definition {
        compute: OnFloats(|x| BF8.on(x).two_rounded(x.a, x.b)),
        explanation: "Rounds two singles to 8-bit floats with two fraction bits, into one half of a word.",
        spellings: &[long("cvt_pk_bf8_#", &[F32], HAS_FP8)],
        result: Is(B16),
        ..BINARY
    },
];

pub(super) const DOT_PRODUCTS: &[Definition] = &[
    Definition {
        compute: OnFloats(|x| dot([FP8, FP8], x)),
        spellings: &[long("dot4_#_fp8_fp8", &[F32], GFX1200)],
        ..EIGHT_BIT_DOT
    },
    Definition {
        compute: OnFloats(|x| dot([BF8, FP8], x)),
        spellings: &[long("dot4_#_bf8_fp8", &[F32], GFX1200)],
        ..EIGHT_BIT_DOT
    },
    Definition {
        compute: OnFloats(|x| dot([FP8, BF8], x)),
        spellings: &[long("dot4_#_fp8_bf8", &[F32], GFX1200)],
        ..EIGHT_BIT_DOT
    },
    Definition {
        compute: OnFloats(|x| dot([BF8, BF8], x)),
        spellings: &[long("dot4_#_bf8_bf8", &[F32], GFX1200)],
        ..EIGHT_BIT_DOT
    },
];

#[derive(Clone, Copy, PartialEq, Eq)]
struct Flavour {
    /// It has two fraction bits, and not three.
    is_bf8: bool,
    /// As on gfx942: see [`Fp8`].
    has_unsigned_zero: bool,
}

const FP8: Flavour = Flavour { is_bf8: false, has_unsigned_zero: false };
const BF8: Flavour = Flavour { is_bf8: true, ..FP8 };

impl Flavour {
    /// As the instruction's GPU has it.
    fn on(self, x: &Floats) -> Flavour {
        Flavour { has_unsigned_zero: x.on.gpu.is(GFX942), ..self }
    }

    fn format(self) -> Fp8 {
        Fp8::new(self.is_bf8, self.has_unsigned_zero)
    }

    /// A byte of a word, widened.
    fn single(self, word: Value<u64>, index: u8) -> Float {
        let name = if self.is_bf8 { "from_bf8" } else { "from_fp8" };
        let byte = word.field(8 * u32::from(index), 8);
        opaque(name, self, [byte], |flavour, [byte]| flavour.format().to_single(byte as u8))
    }

    /// Both bytes of one half of a word, widened.
    fn two_singles(self, word: Value<u64>, half: u8) -> Value<u64> {
        joined(self.single(word, 2 * half + 1), self.single(word, 2 * half), 32)
    }

    fn two_rounded(self, low: Float, high: Float) -> Value<u64> {
        let name = if self.is_bf8 { "bf8" } else { "fp8" };
        let round = |single| opaque(name, self, [single], |flavour, [single]| flavour.format().round(single)).cast();
        joined(round(high), round(low), 8)
    }
}

/// Four fused multiply-adds in singles, lowest byte first.
fn dot([first, second]: [Flavour; 2], x: &Floats) -> Float {
    let add = |sum, index| fma(Single, Control::NEAREST, [first.single(x.a, index), second.single(x.b, index)], sum);
    (0..4).fold(x.c, add).named("+", [phrase("dot", [x.a, x.b]), x.c])
}
