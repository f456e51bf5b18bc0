//! Matches a statement's text against the definitions' forms, in the generic syntax or in Apple's.

mod decode;
pub(crate) mod encoding;
pub(crate) mod form;
mod mismatch;
pub(crate) mod names;
pub(crate) mod notation;
mod operands;
mod pieces;
mod unmodelled;

pub(crate) use decode::{Context, Decoded, decode, is_mnemonic};
