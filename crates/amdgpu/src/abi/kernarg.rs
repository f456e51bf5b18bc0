//! The layout of a kernel's argument segment.

use lanestep_target::{Signature, Target};

/// Byte offsets from the kernarg pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KernargLayout {
    /// Where each parameter starts. It lies there as it would in memory; a `byref` one's value lies there.
    pub offsets: Vec<u64>,
    /// Where the implicit arguments start.
    pub implicit: u64,
}

impl KernargLayout {
    /// What precedes the arguments when the triple names no OS: group counts, grid sizes and group sizes.
    pub(crate) const LEGACY_HEADER: u64 = 36;

    pub fn new(signature: &Signature, target: &Target) -> KernargLayout {
        let start = if Self::has_legacy_header(target) { Self::LEGACY_HEADER } else { 0 };
        let mut end = 0_u64;
        let offsets = signature.parameters.iter().map(|parameter| {
            let align = parameter.byref.and(parameter.align).unwrap_or(parameter.type_align);
            let offset = end.next_multiple_of(align.max(1));
            end = offset.saturating_add(parameter.byref.unwrap_or(parameter.size)).min(u32::MAX.into());
            start + offset
        });
        let offsets = offsets.collect();
        KernargLayout {
            offsets,
            implicit: start + end.next_multiple_of(if target.triple_has("amdhsa") { 8 } else { 4 }),
        }
    }

    pub(crate) fn has_legacy_header(target: &Target) -> bool {
        !["amdhsa", "amdpal", "mesa3d"].iter().any(|os| target.triple_has(os))
    }
}
