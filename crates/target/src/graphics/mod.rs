//! What both sides do for images, interpolation and exports.
//!
//! Nothing here filters a texture or rasterises a triangle. A read is a *stand-in*: a seeded function of its descriptor
//! and its unpacked operands. So the sides agree just if the asm hands the hardware what the IR does. An export or a
//! write to an image is an [`Output`], and the two sides' lists of those are compared.

mod export;
mod image;
mod interpolation;
mod stand_in;

pub use export::Export;
pub use image::{Action, Dim, Fetched, Image, Operation, Texels, ray_hit};
pub use interpolation::Interpolation;

/// The names of a value's channels.
pub const CHANNELS: [&str; 4] = ["x", "y", "z", "w"];

/// The most outputs of one run, over all its work-items.
pub const MAX_OUTPUTS: usize = 1 << 15;

/// Outputs keep their order within a stream, and not between streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stream {
    Images,
    Positions,
    OtherExports,
}

/// What one work-item hands to the fixed-function hardware.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output<V> {
    pub item: u32,
    pub stream: Stream,
    /// All that the instruction itself says, in words: `an export of x, y to mrt0 (done)`.
    pub action: String,
    /// Each operand, with what it is.
    pub values: Vec<(&'static str, V)>,
}

/// The channels in a mask, as `x, z`.
fn channel_names(mask: u8) -> String {
    let names: Vec<&str> = (0..4).filter(|at| mask >> at & 1 == 1).map(|at| CHANNELS[at]).collect();
    if names.is_empty() { "nothing".to_owned() } else { names.join(", ") }
}

/// The names of the flags that are set, in brackets.
fn flag_names(flags: &[(bool, &str)]) -> String {
    let names: Vec<&str> = flags.iter().filter(|(is_set, _)| *is_set).map(|(_, name)| *name).collect();
    if names.is_empty() { String::new() } else { format!(" ({})", names.join(", ")) }
}
