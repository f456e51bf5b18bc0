//! The assembler's language, the C preprocessor and armasm, for every architecture. Every file that a text includes is
//! the part of it after the first form feed.

#![no_main]

use lanestep_core::{AsmSource, CaseSpec, Document, Includes};
use lanestep_fuzz::{likely_target, on_small_stack, tour};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| on_small_stack(bytes, read));

fn read(text: &str) {
    let (text, included) = text.split_once('\x0c').unwrap_or((text, ""));
    let included = included.to_owned();
    let document = Document::with_includes(text, Includes::new(move |name, _| Ok((name.to_owned(), included.clone()))));
    let function = document.outline().functions.pop().map(|function| function.name).unwrap_or_default();
    let target = likely_target(text);
    tour(&document.case(&CaseSpec::new(function, target.choice, AsmSource::Auto)));
}
