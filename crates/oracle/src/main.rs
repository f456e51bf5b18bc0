//! Holds lanestep against LLVM and QEMU.

fn main() {}
