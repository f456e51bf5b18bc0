//! The arithmetic that the interpreter and the executors share: integers of any width, IEEE floats and lanes.
//!
//! Every function gives the same bits natively and in wasm.

pub mod amdgpu;
pub mod arm;
mod float;
mod int;
pub mod lane;
mod rng;

pub use float::{FloatClass, FloatEnv, FloatFlags, FloatFormat, MathFunction, Quad, Rounding};
pub use int::Bits;
pub use rng::Rng;
