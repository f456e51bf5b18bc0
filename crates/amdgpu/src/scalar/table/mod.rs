//! The scalar ALU's instructions. A row gives its meaning first, and takes what it leaves unsaid from a shape.

mod arithmetic;
mod bits;
mod compare;
mod exec;
mod float;
mod moves;

use super::definition::Output::{self, To, Updates};
use super::definition::Scc::{Kept, NonZero};
use super::definition::Type::{B32, B64, I32, Named, U32};
use super::definition::{Definition, Number, Type};
use crate::gpu::{GFX9, GFX11, Gpus};

pub(super) fn definitions() -> impl Iterator<Item = &'static Definition> {
    let integer = [moves::DEFINITIONS, arithmetic::DEFINITIONS, bits::DEFINITIONS, compare::DEFINITIONS];
    integer.into_iter().chain([exec::DEFINITIONS, float::DEFINITIONS]).flatten()
}

const BITS: &[Type] = &[B32, B64];

const MOVE: Definition = Definition {
    compute: |x| x.a,
    spellings: &[],
    types: BITS,
    output: To(Named),
    sources: &[Named],
    scc: Kept,
    copies: false,
    explanation: "",
};
const IN_PLACE: Definition = Definition { output: Updates(Named), ..MOVE };
const UNARY: Definition = Definition { scc: NonZero, ..MOVE };
const BINARY: Definition = Definition { types: &[I32, U32], sources: &[Named, Named], ..MOVE };
const LOGIC: Definition = Definition { types: BITS, scc: NonZero, ..BINARY };
const COMPARE: Definition = Definition { output: Output::None, scc: NonZero, ..BINARY };

const GFX9_UP: Gpus = GFX9.onward();
const GFX11_UP: Gpus = GFX11.onward();

fn low(word: Number) -> Number {
    word.field(0, 16).named("lo", [word])
}

fn high(word: Number) -> Number {
    word.field(16, 16).named("hi", [word])
}

fn pack(low: Number, high: Number) -> Number {
    (low | high << 16).named("pack", [low, high])
}
