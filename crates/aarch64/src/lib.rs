//! Executes A64 assembly.

#![allow(dead_code)]

mod features;

pub use features::Features;
