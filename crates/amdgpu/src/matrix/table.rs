//! Every matrix instruction. A row's mnemonics and its intrinsic are spelt from its types and its shape.

use std::sync::LazyLock;

use lanestep_bits::FloatFormat::{BFloat, Double, Half, Single};
use lanestep_bits::amdgpu::matrix::{Accumulator, Broadcast, Element, Factor, Family, Product, Shape};

use crate::gpu::{GFX11, GFX90A, GFX908, GFX942, GFX950, GFX1200, Gpu, Gpus};

pub(super) const CDNA1_2: Gpus = GFX908.or(GFX90A);
pub(super) const CDNA3_UP: Gpus = GFX942.or(GFX950);
const CDNA2_UP: Gpus = GFX90A.or(CDNA3_UP);
const CDNA: Gpus = CDNA1_2.or(CDNA3_UP);
const RDNA: Gpus = GFX11.or(GFX1200);

const F16: Element = Element::Float(Half);
const BF16: Element = Element::Float(BFloat);
const F32: Element = Element::Float(Single);
const F64: Element = Element::Float(Double);
const I32: Element = Element::Int { bits: 32, is_signed: true };
const I8: Element = Element::Int { bits: 8, is_signed: true };
const I4: Element = Element::Int { bits: 4, is_signed: true };
const FP8: Element = Element::Byte { is_bf8: false, has_unsigned_zero: false };
const BF8: Element = Element::Byte { is_bf8: true, has_unsigned_zero: false };

/// What `cbsz` and `blgp` choose from, where they choose the types of A and B.
pub(super) const CHOSEN_TYPES: [Element; 5] = [FP8, BF8, Element::Fp6, Element::Bf6, Element::Fp4];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Mfma,
    /// An MFMA whose modifiers choose the types of A and B.
    Mixed,
    /// The same, with scales.
    Scaled,
    Smfmac,
    Wmma,
    Swmmac,
}

pub(super) struct Definition {
    pub kind: Kind,
    pub gpus: Gpus,
    pub shape: Shape,
    pub factors: [Element; 2],
    pub sum: Element,
}

/// Instructions that differ only in their shapes, each of which is a size, a depth and a number of blocks.
type Row = (Kind, Gpus, Element, &'static [[Element; 2]], &'static [[u32; 3]]);

const HALVES: &[[Element; 2]] = &[[F16; 2], [BF16; 2]];
const BYTES: &[[Element; 2]] = &[[FP8, FP8], [FP8, BF8], [BF8, FP8], [BF8, BF8]];
const FOUR_A_LANE: &[[u32; 3]] = &[[32, 4, 2], [16, 4, 4], [4, 4, 16], [32, 8, 1], [16, 16, 1]];
const DEPTH_32: &[[u32; 3]] = &[[16, 32, 1], [32, 16, 1]];
const DEPTH_64: &[[u32; 3]] = &[[16, 64, 1], [32, 32, 1]];
const DEPTH_128: &[[u32; 3]] = &[[16, 128, 1], [32, 64, 1]];

const ROWS: &[Row] = &[
    (Kind::Mfma, CDNA, F32, &[[F32; 2]], &[[32, 1, 2], [16, 1, 4], [4, 1, 16], [32, 2, 1], [16, 4, 1]]),
    (Kind::Mfma, CDNA, F32, &[[F16; 2]], FOUR_A_LANE),
    (Kind::Mfma, CDNA1_2, F32, &[[BF16; 2]], &[[32, 2, 2], [16, 2, 4], [4, 2, 16], [32, 4, 1], [16, 8, 1]]),
    (Kind::Mfma, CDNA2_UP, F32, &[[BF16; 2]], FOUR_A_LANE),
    (Kind::Mfma, CDNA, I32, &[[I8; 2]], &[[32, 4, 2], [16, 4, 4], [4, 4, 16]]),
    (Kind::Mfma, CDNA1_2, I32, &[[I8; 2]], &[[32, 8, 1], [16, 16, 1]]),
    (Kind::Mfma, CDNA2_UP, F64, &[[F64; 2]], &[[16, 4, 1], [4, 4, 4]]),
    (Kind::Mfma, GFX942, F32, &[[Element::Xf32; 2]], &[[16, 8, 1], [32, 4, 1]]),
    (Kind::Mfma, CDNA3_UP, I32, &[[I8; 2]], DEPTH_32),
    (Kind::Mfma, CDNA3_UP, F32, BYTES, DEPTH_32),
    (Kind::Mfma, GFX950, F32, HALVES, DEPTH_32),
    (Kind::Mfma, GFX950, I32, &[[I8; 2]], DEPTH_64),
    (Kind::Mixed, GFX950, F32, &[[FP8; 2]], DEPTH_128),
    (Kind::Scaled, GFX950, F32, &[[FP8; 2]], DEPTH_128),
    (Kind::Smfmac, CDNA3_UP, F32, HALVES, DEPTH_32),
    (Kind::Smfmac, CDNA3_UP, I32, &[[I8; 2]], DEPTH_64),
    (Kind::Smfmac, CDNA3_UP, F32, BYTES, DEPTH_64),
    (Kind::Smfmac, GFX950, F32, HALVES, DEPTH_64),
    (Kind::Smfmac, GFX950, I32, &[[I8; 2]], DEPTH_128),
    (Kind::Smfmac, GFX950, F32, BYTES, DEPTH_128),
    (Kind::Wmma, RDNA, F32, HALVES, &[[16, 16, 1]]),
    (Kind::Wmma, RDNA, F16, &[[F16; 2]], &[[16, 16, 1]]),
    (Kind::Wmma, RDNA, BF16, &[[BF16; 2]], &[[16, 16, 1]]),
    (Kind::Wmma, RDNA, I32, &[[I8; 2], [I4; 2]], &[[16, 16, 1]]),
    (Kind::Wmma, GFX1200, I32, &[[I4; 2]], &[[16, 32, 1]]),
    (Kind::Wmma, GFX1200, F32, BYTES, &[[16, 16, 1]]),
    (Kind::Swmmac, GFX1200, F32, HALVES, &[[16, 32, 1]]),
    (Kind::Swmmac, GFX1200, F16, &[[F16; 2]], &[[16, 32, 1]]),
    (Kind::Swmmac, GFX1200, BF16, &[[BF16; 2]], &[[16, 32, 1]]),
    (Kind::Swmmac, GFX1200, I32, &[[I8; 2], [I4; 2]], &[[16, 32, 1]]),
    (Kind::Swmmac, GFX1200, I32, &[[I4; 2]], &[[16, 64, 1]]),
    (Kind::Swmmac, GFX1200, F32, BYTES, &[[16, 32, 1]]),
];

pub(super) static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    let mut definitions = Vec::new();
    for &(kind, gpus, sum, factors, shapes) in ROWS {
        for &factors in factors {
            let of_shape = |&[size, depth, blocks]: &[u32; 3]| {
                let shape = Shape { size, depth, blocks };
                Definition { kind, gpus, shape, factors, sum }
            };
            definitions.extend(shapes.iter().map(of_shape));
        }
    }
    definitions
});

impl Definition {
    pub fn is_sparse(&self) -> bool {
        matches!(self.kind, Kind::Smfmac | Kind::Swmmac)
    }

    pub fn is_integer(&self) -> bool {
        self.sum == I32
    }

    pub fn is_double(&self) -> bool {
        self.sum == F64
    }

    pub fn has_single_factors(&self) -> bool {
        self.factors[0] == F32
    }

    /// Its name up to the shape.
    pub fn stem(&self) -> String {
        let operation = match self.kind {
            Kind::Mfma | Kind::Mixed => "mfma",
            Kind::Scaled => "mfma_scale",
            Kind::Smfmac => "smfmac",
            Kind::Wmma => "wmma",
            Kind::Swmmac => "swmmac",
        };
        let Shape { size, depth, .. } = self.shape;
        format!("{operation}_{}_{size}x{size}x{depth}", self.sum.name())
    }

    /// How its name gives the types of A and B.
    pub fn factor_names(&self) -> String {
        match (self.kind, self.factors) {
            (Kind::Mixed | Kind::Scaled, _) => "f8f6f4".to_owned(),
            (Kind::Wmma | Kind::Swmmac, [Element::Int { bits, .. }, _]) => format!("iu{bits}"),
            (_, [a @ Element::Byte { .. }, b]) => format!("{}_{}", a.name(), b.name()),
            (_, [a, _]) => a.name().to_owned(),
        }
    }

    /// Each mnemonic, and who takes it. gfx942 renamed the MFMAs, and still takes names in the old style.
    pub fn spellings(&self) -> Vec<(String, Gpus)> {
        let (stem, types) = (self.stem(), self.factor_names());
        let blocks = if self.shape.blocks > 1 { format!("_{}b", self.shape.blocks) } else { String::new() };
        let mut spellings = vec![(format!("v_{stem}{blocks}_{types}"), self.gpus.except(CDNA1_2))];
        if matches!(self.kind, Kind::Mfma | Kind::Smfmac) && !BYTES.contains(&self.factors) {
            // gfx90a needed a mark to tell its wider bfloat instructions from gfx908's.
            let is_marked = self.factors[0] == BF16 && self.gpus == CDNA2_UP;
            spellings.push((format!("v_{stem}{types}"), if is_marked { CDNA3_UP } else { self.gpus }));
            spellings.extend(is_marked.then(|| (format!("v_{stem}{types}_1k"), self.gpus)));
        }
        spellings
    }

    /// What it computes with no modifiers.
    pub fn product(&self, gpu: Gpu) -> Product {
        let family = match gpu.generation() {
            ..11 => Family::Cdna,
            11 => Family::Gfx11,
            _ => Family::Gfx12,
        };
        let [a, b] = self.factors.map(|element| match element {
            Element::Byte { is_bf8, .. } => Factor::of(Element::Byte { is_bf8, has_unsigned_zero: gpu.is(GFX942) }),
            element => Factor::of(element),
        });
        let flushes = gpu.is(GFX90A) && HALVES.contains(&self.factors);
        Product {
            family,
            wave_size: gpu.wave_size,
            shape: self.shape,
            a,
            b,
            sum: Accumulator::of(self.sum),
            index_set: self.is_sparse().then_some(0),
            broadcast: Broadcast::default(),
            flushes_factors: flushes,
            flushes_sums: flushes,
        }
    }

    pub fn explanation(&self) -> String {
        let Shape { size, depth, blocks } = self.shape;
        let types = match (self.kind, self.factors) {
            (Kind::Mixed | Kind::Scaled, _) => "floats of 8, 6 or 4 bits, as `cbsz` and `blgp` choose".to_owned(),
            (Kind::Wmma | Kind::Swmmac, [Element::Int { bits, .. }, _]) => {
                format!("{bits}-bit integers, signed if `neg_lo` says so")
            }
            (_, [a, b]) if a != b => format!("{} and {}", a.name(), b.name()),
            (_, [a, _]) => a.name().to_owned(),
        };
        let (sparse, addend) = if self.is_sparse() { ("sparse ", "D") } else { ("", "C") };
        let scaled = if self.kind == Kind::Scaled { ", scaled by powers of two" } else { "" };
        let each = if blocks > 1 { format!("In each of {blocks} blocks, multiplies") } else { "Multiplies".to_owned() };
        format!(
            "{each} a {sparse}{size}×{depth} A by a {depth}×{size} B of {types}{scaled}, and adds {addend} in {}.",
            self.sum.name()
        )
    }
}
