//! The solver's answers against evaluation.

mod operations;
