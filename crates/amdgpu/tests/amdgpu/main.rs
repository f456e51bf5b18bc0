//! Tests of the AMDGPU executor.

mod alloca;
mod compiled;
mod conventions;
mod kernels;
mod meanings;
mod recorded;
mod script;
mod states;
mod tables;
mod vector;
mod vector_terms;
