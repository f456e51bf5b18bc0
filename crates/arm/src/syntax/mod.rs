//! From an instruction's text to its definition and operands.

mod decode;
mod encoding;
pub(crate) mod form;
mod mismatch;
mod mnemonic;
pub(crate) mod notation;
mod operands;
mod pairs;

pub(crate) use decode::{Context, Decoded, decode};
pub(crate) use encoding::Encoding;
