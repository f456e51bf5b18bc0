//! Executes A64 assembly.

mod abi;
mod catalogue;
mod code;
mod cpu;
mod crypto;
mod features;
mod float;
mod inline_asm;
pub mod intrinsics;
mod isa;
mod meaning;
mod memory;
mod null_checks;
mod ordering;
mod program;
mod run;
mod runtime;
mod scalar;
mod set;
mod simd;
mod syntax;
pub mod tables;

pub use abi::{Abi, Argument, Location, Piece, Placement, RESULT_ADDRESS, STACK_ALIGN, Saved, System};
pub use features::Features;
pub use program::assemble;
pub use set::{ARCH, Aarch64};
