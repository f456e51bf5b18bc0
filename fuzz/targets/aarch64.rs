//! AArch64 asm, and its executor.

#![no_main]

use lanestep_fuzz::{on_small_stack, tour_asm};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| on_small_stack(bytes, read));

fn read(text: &str) {
    tour_asm(text, "aarch64-linux-gnu");
}
