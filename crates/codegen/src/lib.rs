//! The built-in compiler.
