//! What the back ends for 32-bit ARM and AArch64 share.

mod condition;
mod frame;
pub(crate) mod immediate;
mod passing;

pub(crate) use condition::Condition;
pub(crate) use frame::Frame;
pub(crate) use passing::{ARGUMENT_REGISTER_BYTES, Passing, pushed};

use crate::graph::Ty;

/// The register for `lanes` values of `bits`: of 128 bits, or of 64 if they fit and the machine `has_halves`.
pub(crate) fn container(lanes: u32, bits: u32, exact: bool, has_halves: bool) -> Option<Ty> {
    let natural = bits.next_power_of_two().max(8);
    if bits > 64 || exact && natural != bits {
        return None;
    }
    let size = if has_halves && lanes.saturating_mul(natural) <= 64 { 64 } else { 128 };
    let bits = if exact { bits } else { natural.max(size / lanes.next_power_of_two()) };
    Some(Ty { bits, lanes: size / bits })
}
