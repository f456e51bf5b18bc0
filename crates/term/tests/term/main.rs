//! Terms against evaluation, values against Rust's integers, and formulas against what a person would write.

mod dynamic;
mod formulas;
mod ieee;
mod simplifying;
mod values;
