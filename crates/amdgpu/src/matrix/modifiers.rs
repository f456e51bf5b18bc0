//! What a matrix instruction's modifiers do, whether asm or an intrinsic's arguments give them.

use lanestep_bits::amdgpu::matrix::{Broadcast, Element, Family, Product};

use super::table::{CDNA3_UP, CHOSEN_TYPES, Definition, Kind};
use crate::gpu::Gpu;

/// A list, such as `neg_lo:[1,0,1]`, has a flag for A, B and C.
#[derive(Clone, Copy, Default)]
pub(super) struct Modifiers {
    pub broadcast: Broadcast,
    pub neg_lo: [bool; 3],
    pub neg_hi: [bool; 3],
    pub clamp: bool,
    pub is_in_high_half: bool,
    pub index_key: u32,
    pub scale_bytes: [u32; 2],
}

impl Modifiers {
    /// The instruction with these, or why it cannot have them.
    pub fn applied(self, definition: &Definition, gpu: Gpu) -> Result<Product, String> {
        let mut product = definition.product(gpu);
        let Broadcast { cbsz, abid, blgp } = self.broadcast;
        let index_sets = (32 / product.index_set_bits()).max(1);
        match definition.kind {
            Kind::Mfma if !definition.is_double() => product.broadcast = self.broadcast,
            // Doubles have no broadcasts, and gfx942 gave `blgp` a new job.
            Kind::Mfma if gpu.is(CDNA3_UP) => {
                (product.a.negated[0], product.b.negated[0]) = (blgp & 1 != 0, blgp & 2 != 0);
                product.sum.is_negated = blgp & 4 != 0;
            }
            Kind::Mfma => {}
            Kind::Mixed | Kind::Scaled => {
                let chosen = |code: u32| CHOSEN_TYPES.get(code as usize).ok_or("`cbsz` and `blgp` are from 0 to 4");
                (product.a.element, product.b.element) = (*chosen(cbsz)?, *chosen(blgp)?);
                if definition.kind == Kind::Scaled {
                    [product.a.scale_byte, product.b.scale_byte] = self.scale_bytes.map(Some);
                }
            }
            Kind::Smfmac => product.index_set = Some(if cbsz & 3 == 0 { abid % index_sets } else { 0 }),
            Kind::Swmmac if self.index_key >= index_sets => {
                return Err(format!("its `index_key` is at most {}", index_sets - 1));
            }
            Kind::Wmma | Kind::Swmmac => self.apply_to_wmma(&mut product),
        }
        Ok(product)
    }

    fn apply_to_wmma(self, product: &mut Product) {
        for (at, factor) in [&mut product.a, &mut product.b].into_iter().enumerate() {
            match &mut factor.element {
                Element::Int { is_signed, .. } => *is_signed = self.neg_lo[at],
                _ => factor.negated = [self.neg_lo[at], self.neg_hi[at]],
            }
        }
        (product.sum.is_negated, product.sum.is_absolute) = (self.neg_lo[2], self.neg_hi[2]);
        product.sum.clamps = self.clamp;
        product.sum.is_in_high_half = self.is_in_high_half && product.family == Family::Gfx11;
        product.index_set = product.index_set.map(|_| self.index_key);
    }
}
