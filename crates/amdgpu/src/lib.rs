//! Executes AMDGPU assembly, gfx6 to gfx12.
//!
//! `syntax` splits a statement into operands, and `catalog` finds its mnemonic in the tables of `scalar`, `valu`,
//! `matrix`, `memory`, `graphics` or `control`, which decode it once. `launch` builds the waves, `run` steps them, and
//! `warn` watches for missing waits and the like. [`abi`] says where arguments go.

pub mod abi;
mod access;
mod catalog;
mod control;
mod dialect;
mod float;
pub mod gpu;
mod graphics;
mod inline_asm;
mod instruction;
pub mod intrinsics;
mod kernel;
mod launch;
mod matrix;
mod meaning;
mod memory;
pub mod memory_model;
mod mode;
mod program;
mod reference;
mod register;
mod run;
mod scalar;
mod set;
mod shown;
mod syntax;
mod uses;
mod valu;
mod warn;
mod wave;

pub use catalog::{Form, forms};
pub use dialect::dialect;
pub use gpu::Gpu;
pub use program::assemble;
pub use reference::reference;
pub use set::{ARCH, Amdgpu};
pub use warn::missing_wait_states;
