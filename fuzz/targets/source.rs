//! C and its kin, inline asm, and tests that `split-file` cuts up.

#![no_main]

use lanestep_core::clang::{Job, Language};
use lanestep_core::{AsmSource, Document, TargetOption};
use lanestep_fuzz::{on_small_stack, tour_document};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| on_small_stack(bytes, read));

fn read(text: &str) {
    if let Some(language) = Language::of(text) {
        let presets = TargetOption::presets();
        let _ = Job::new(text, language, &presets[text.len() % presets.len()].llc_args.join(" "));
    }
    for module in Document::new(text).outline().modules {
        module.cut_from(text);
    }
    tour_document(text, AsmSource::Auto);
}
