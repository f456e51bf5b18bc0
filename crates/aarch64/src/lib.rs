//! Executes A64 assembly.

#![allow(dead_code)]

mod abi;
mod features;
mod set;

pub use abi::{Abi, Argument, Location, Piece, Placement, RESULT_ADDRESS, STACK_ALIGN, Saved, System};
pub use features::Features;
pub use set::{ARCH, Aarch64};
