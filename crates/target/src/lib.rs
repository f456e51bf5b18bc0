//! What the IR side and the asm side agree on: the target, signatures, addresses and the launch grid.

pub mod address;
mod atomic;
mod denormals;
mod grid;
pub mod intrinsic;
mod signature;
mod spans;
mod target;

pub use address::{Address, Space};
pub use atomic::{Atomicity, MemoryOrder};
pub use denormals::{DenormalMode, DenormalModes, Flush};
pub use grid::Grid;
pub use signature::{Convention, Extension, Field, Parameter, Scalar, Signature, ValueType};
pub use spans::Spans;
pub use target::{Arch, Target, TargetError};
