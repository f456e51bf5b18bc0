//! Operations that AMDGPU offers both as an instruction and as an `llvm.amdgcn.*` intrinsic.

mod division;
mod dpp;
mod float;
mod fp8;
mod integer;

pub use division::{div_fixup, div_fmas, div_scale};
pub use dpp::{Dpp, DppControl, Fetch, swizzled_lane};
pub use float::*;
pub use fp8::Fp8;
pub use integer::*;
