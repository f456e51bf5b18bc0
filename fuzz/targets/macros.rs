//! The assembler's language, the C preprocessor and armasm, for both architectures. Every file that a text includes is
//! the part of it after the first form feed.

#![no_main]

use lanestep_core::{AsmSource, CaseSpec, Document, Includes, TargetOption};
use lanestep_fuzz::{on_small_stack, tour};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| on_small_stack(bytes, read));

fn read(text: &str) {
    let (text, included) = text.split_once('\x0c').unwrap_or((text, ""));
    let included = included.to_owned();
    let document = Document::with_includes(text, Includes::new(move |name, _| Ok((name.to_owned(), included.clone()))));
    let function = document.outline().functions.pop().map(|function| function.name).unwrap_or_default();
    let target = TargetOption::named(if text.contains("v_") { "gfx900" } else { "neon" }).expect("it is a target");
    tour(&document.case(&CaseSpec::new(function, target.choice, AsmSource::Auto)));
}
