//! Share links, and the start states in them.

#![no_main]

use lanestep_core::{AsmSource, CaseSpec, Document};
use lanestep_fuzz::{on_small_stack, tour_from};
use lanestep_work::link;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| on_small_stack(bytes, read));

/// Mutation rarely survives a checksum, so the text is also tried as what a link holds.
fn read(text: &str) {
    let packed = serde_json::from_str(text).map(|work| link::encode(&work));
    let Ok(work) = link::decode(packed.as_deref().unwrap_or(text)) else { return };
    let (document, function) = (Document::new(&work.text), work.function.unwrap_or_default());
    for side in work.sides.into_iter().take(2) {
        if let (Some(target), Some(state)) = (side.target, &work.start) {
            let asm = side.asm.map_or(AsmSource::Auto, AsmSource::Text);
            tour_from(&document.case(&CaseSpec::new(&function, target, asm)), state);
        }
    }
}
