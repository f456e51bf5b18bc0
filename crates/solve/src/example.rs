//! Inputs on which a fault happens.

use std::collections::BTreeMap;

use lanestep_bits::{Bits, Rng};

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

    /// With some inputs drawn afresh: a half, a quarter or an eighth of them.
    pub(crate) fn neighbour(&self, seed: u64) -> Self {
        let (mut rng, mut neighbour) = (Rng::new(seed), self.clone());
        for bits in neighbour.inputs.values_mut() {
            if rng.one_in(2 << (seed % 3)) {
                let bytes = Vec::from_iter((0..bits.width().div_ceil(8)).map(|_| rng.next_u64() as u8));
                *bits = Bits::from_le_bytes(bits.width(), &bytes);
            }
        }
        neighbour
    }
}
