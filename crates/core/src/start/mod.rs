//! Start states: how they are made, stored and edited.
//!
//! To make one, arguments are picked and the IR runs first. Each byte of memory is chosen when the IR first reads
//! it, by the type that it loads.

pub(crate) mod bare;
pub(crate) mod descriptors;
mod edit;
pub(crate) mod generate;
pub(crate) mod input;
pub(crate) mod numbers;
mod picker;
pub(crate) mod placement;
pub(crate) mod preconditions;
pub(crate) mod shape;
pub(crate) mod supply;
pub(crate) mod values;

use crate::{Edit, GridShape, Junk, Preset, StartState};
