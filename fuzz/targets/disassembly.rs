//! Disassemblers' listings and GCC's asm: alone, beside IR with globals and calls, and against a changed copy.

#![no_main]

use lanestep_core::{AsmSource, CaseSpec, Document};
use lanestep_fuzz::{brief, likely_target, on_small_stack, tour, tour_document};

const IR: &str = "@total = global i32 0\n@f.calls = internal global i32 5\n@.str = private constant [2 x i8] c\"a\\00\"
declare i32 @ext(ptr)
define i32 @f(i32 %x) {
  %calls = load i32, ptr @f.calls
  store i32 %calls, ptr @total
  store i32 %x, ptr @f.calls
  %y = call i32 @ext(ptr @.str)
  ret i32 %y
}";
const DECLARATIONS: &str = "declare i32 @f(ptr, i32)\ndeclare i32 @ext(ptr)\ndeclare void @_ZN1a1bEPKfS1_(ptr, ptr)";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| on_small_stack(bytes, read));

fn read(text: &str) {
    let _ = lanestep_core::advice_for_binary("f.o", text.as_bytes());
    let target = likely_target(text);
    let case =
        |ir, asm: &str| Document::new(ir).case(&CaseSpec::new("f", target.choice.clone(), AsmSource::Text(asm.into())));
    // Reading is a hundred times as quick as running, and gets most of the turns.
    match text.len() % 8 {
        0 => tour_document(text, AsmSource::Auto),
        1 => tour(&case(IR, text)),
        2 => _ = case(DECLARATIONS, text).compare(&case(DECLARATIONS, &text.replacen("r1", "r2", 1)), &brief()),
        3 => _ = Document::new(text).outline(),
        _ => _ = case(IR, text).asm(),
    }
}
