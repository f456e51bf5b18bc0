//! Patches, and the comparison of their hunks.

#![no_main]

use lanestep_core::diff;
use lanestep_fuzz::{brief, on_small_stack};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| on_small_stack(bytes, read));

fn read(text: &str) {
    for change in diff::hunk_changes(text).iter().take(2) {
        change.compare(&brief());
    }
    for file in diff::patched_files(text) {
        file.recover(text);
    }
}
