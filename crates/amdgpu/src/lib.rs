//! Executes AMDGPU assembly, gfx6 to gfx12.

pub mod abi;
mod catalog;
pub mod gpu;
mod mode;
mod register;
mod syntax;
mod uses;
mod valu;
mod wave;

pub use catalog::{Form, forms};
pub use gpu::Gpu;
use lanestep_machine::{Assembly, Diagnostic, Program};

/// Decodes asm for the assembly's target.
pub fn assemble(assembly: &Assembly) -> Result<Box<dyn Program>, Vec<Diagnostic>> {
    Gpu::new(&assembly.target).map_err(|problem| vec![problem])?;
    Err(vec![Diagnostic::unsupported(0, "AMDGPU")])
}
