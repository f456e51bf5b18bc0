//! Images, rays, interpolation and exports, through the stand-ins of [`lanestep_target::graphics`].
//!
//! A stand-in gives unrelated values for neighbouring operands. So if the IR leaves an operand open in any way, it
//! leaves the result wholly open.

mod export;
mod image;
mod interpolation;

use super::without_types;
use crate::Lane;
use crate::ops::{Operation, Site};

/// `symbol` is the callee's whole name, since the `p1` of `interp.p1` looks like a type.
pub(super) fn prepare(symbol: &str, site: &Site) -> Option<Operation> {
    let symbol = symbol.strip_prefix("llvm.amdgcn.")?;
    match without_types(symbol) {
        name @ ("exp" | "exp.compr" | "exp.row") => export::prepare(name, site),
        "image.bvh.intersect.ray" => image::ray(site),
        name => match name.strip_prefix("image.") {
            Some(name) => image::prepare(name, site),
            None => interpolation::prepare(symbol, site),
        },
    }
}

/// Whether the result of the function `name` is a stand-in.
pub(crate) fn is_stand_in(name: &str) -> bool {
    let starts = ["llvm.amdgcn.image.", "llvm.amdgcn.interp.", "llvm.amdgcn.lds.param."];
    starts.iter().any(|start| name.starts_with(start)) && !name.contains(".store.")
}

fn known<'a>(lanes: impl IntoIterator<Item = &'a Lane>) -> Option<Vec<u64>> {
    lanes.into_iter().map(|lane| Some(lane.exact()?.to_u64())).collect()
}
