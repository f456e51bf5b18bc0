//! Executes A32, Thumb, VFP, NEON and MVE assembly.
//!
//! Each instruction is one constant in `scalar`, `vfp`, `vector`, `neon` or `mve`; `isa/def.rs` shows how one is
//! written. `syntax` matches text against those constants once. `run` then calls their semantics on a `cpu`, and
//! `meaning` reads the same semantics as terms.

#[macro_use]
mod vector;

mod abi;
mod catalogue;
mod cpu;
mod features;
mod inline_asm;
mod interworking;
pub mod intrinsics;
mod isa;
mod meaning;
mod mve;
mod neon;
mod ordering;
mod program;
mod run;
mod runtime;
mod scalar;
mod set;
mod size;
mod syntax;
pub mod tables;
mod vfp;

pub use abi::{Abi, Argument, Location, Piece, Placement};
pub use features::Features;
pub use program::assemble;
pub use set::{ARCH, Arm};
pub use syntax::dialect;
