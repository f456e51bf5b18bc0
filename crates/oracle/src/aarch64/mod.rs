//! Holds AArch64's tables against QEMU.

mod forms;
mod harness;

pub use forms::suite;
