//! Tests of the AMDGPU executor.

mod alloca;
mod compiled;
mod conventions;
mod kernels;
mod recorded;
mod script;
mod tables;
mod vector;
mod vector_terms;
