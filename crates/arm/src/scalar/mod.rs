//! The instructions on core registers: A32, Thumb-1 and Thumb-2.

/// The shifts by a constant that an operand may have.
macro_rules! shifts {
    () => {
        "(lsl #0..31 | lsr #1..32 | asr #1..32 | ror #1..31 | rrx)"
    };
}

mod bit_field;
mod branch;
mod data;
mod exclusive;
pub(crate) mod load_store;
mod multiply;
mod parallel;
mod saturate;
mod system;

use crate::Features;
use crate::catalogue::Family;
use crate::isa::Def;

pub(crate) const FAMILIES: &[Family] = &[
    ("Arithmetic and logic", data::ARITHMETIC),
    ("Moves and shifts", data::MOVES),
    ("Conditional selects", data::SELECTS),
    ("Multiplication and division", multiply::PLAIN),
    ("Signal-processing multiplies", multiply::SIGNAL),
    ("Saturation", saturate::DEFS),
    ("Bytes and halfwords in parallel", parallel::DEFS),
    ("Bits, fields and extension", bit_field::DEFS),
    ("Loads and stores", load_store::SINGLE),
    ("Loads and stores of several registers", load_store::MULTIPLE),
    ("Exclusive and ordered accesses", exclusive::DEFS),
    ("Branches", branch::DEFS),
    ("Status, hints and barriers", system::DEFS),
];

const BASE: Def = Def::needs(Features::NONE);
/// The signal-processing instructions came to ARM state in two steps, and are one extension in Thumb state.
const DSP_V5: Def = Def::needs(Features::V5TE).in_thumb_needs(Features::DSP).forms("Gd, Gn?, Gm");
const DSP_V6: Def = DSP_V5.also_needs(Features::V6);
