//! Tests of the AMDGPU executor.

mod alloca;
mod compiled;
mod kernels;
mod script;
mod tables;
