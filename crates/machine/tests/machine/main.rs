//! Tests of what executors share.

mod asm;
mod memory;
