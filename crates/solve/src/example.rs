//! Inputs on which a fault happens.

use std::collections::BTreeMap;

use lanestep_bits::Bits;

#[derive(Clone, Debug, Default)]
pub struct Example {
    pub(crate) inputs: BTreeMap<u64, Bits>,
    pub(crate) is_faithful: bool,
}

impl Example {
    /// An input that the question does not depend on is zero.
    pub fn input(&self, number: u64, width: u32) -> Bits {
        self.inputs.get(&number).map_or_else(|| Bits::zero(width), |bits| bits.zext(width))
    }

    /// Whether the fault happens with the opaque functions as they really are, and not only as they might be.
    pub fn is_faithful(&self) -> bool {
        self.is_faithful
    }
}
