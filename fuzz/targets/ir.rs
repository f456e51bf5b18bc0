//! IR, through the interpreter and the built-in compiler.

#![no_main]

use lanestep_core::AsmSource;
use lanestep_fuzz::{on_small_stack, tour_document};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| on_small_stack(bytes, read));

fn read(text: &str) {
    tour_document(text, AsmSource::Builtin);
}
