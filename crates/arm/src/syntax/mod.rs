//! From an instruction's text to its definition and operands.

mod armasm;
mod decode;
mod dialect;
mod encoding;
pub(crate) mod form;
mod mismatch;
mod mnemonic;
pub(crate) mod notation;
mod operands;
mod pairs;
mod spelling;
mod unmodelled;

pub(crate) use decode::{Context, Decoded, decode};
pub use dialect::dialect;
pub(crate) use encoding::Encoding;
pub(crate) use spelling::respellings;
