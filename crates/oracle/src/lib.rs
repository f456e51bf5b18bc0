//! What the oracles and the benchmarks share.

pub mod tools;
