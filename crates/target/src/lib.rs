//! What the IR side and the asm side agree on: the target, signatures, addresses and the launch grid.

pub mod address;
mod architecture;
mod atomic;
pub mod barrier;
mod denormals;
pub mod directives;
pub mod graphics;
mod grid;
pub mod inline_asm;
pub mod intrinsic;
mod signature;
mod spans;
mod target;

pub use address::{Address, Space};
pub use architecture::{
    Arch, Architecture, Floats, Guess, ModeRegister, Naming, Platform, Preset, RegisterAreas, Syntax, UnnamedArguments,
};
pub use atomic::{Atomicity, MemoryOrder};
pub use denormals::{DenormalMode, DenormalModes, Flush};
pub use directives::Directives;
pub use grid::Grid;
pub use signature::{Body, Convention, Extension, Field, Parameter, Scalar, Signature, ValueType};
pub use spans::Spans;
pub use target::{NO_RUNTIME, Target, TargetError};
