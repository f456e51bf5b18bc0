//! The AMDGPU executor against LLVM. No emulator is packaged, so the evidence is indirect: llc's code for a function
//! must compute what lli says it does, and llvm-mc must agree on what each GPU can encode.

mod compiled;
mod folded;
mod matrices;
#[path = "../../../amdgpu/tests/amdgpu/recorded/replay.rs"]
mod replay;
mod tables;
#[path = "../../../amdgpu/tests/amdgpu/recorded/terms.rs"]
mod terms;

pub use compiled::suite as compiled_suite;
pub use folded::suite as folded_suite;
pub use matrices::suite as matrices_suite;
pub use tables::suite as tables_suite;

const RECORDINGS: &str = "crates/amdgpu/tests/amdgpu/recorded";
