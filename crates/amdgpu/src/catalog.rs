//! Lists the instruction tables, for the reference, the oracle and error messages.

use crate::gpu::Gpu;

/// One mnemonic on one GPU.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    /// Without an encoding suffix such as `_e32`.
    pub mnemonic: String,
    /// Operands with which it assembles.
    pub operands: String,
    /// The reference's heading for it.
    pub group: &'static str,
    pub explanation: String,
    /// Hardware only approximates it.
    pub approximate: bool,
}

/// Every instruction that runs on `gpu`.
pub fn forms(gpu: Gpu) -> Vec<Form> {
    crate::valu::forms(gpu)
}
