//! AMDGPU's own operations on plain bits: those that a term treats as opaque, and those that the interpreter calls.

mod division;
mod dpp;
mod element;
mod float;
mod fp8;
pub mod matrix;

pub use division::{div_fixup, div_fmas, div_scale};
pub use dpp::{Dpp, DppControl, Fetch, count_below, swizzled_lane};
pub use element::{Component, DATA_FORMATS, Element, Numeric, Select};
pub use float::*;
pub use fp8::Fp8;
