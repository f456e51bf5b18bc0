//! A kernel's asm alone: its directives, its metadata and the defaults for its arguments, under the preconditions on
//! its first line.

#![no_main]

use lanestep_core::{AsmSource, CaseSpec, Document, Edit, Preset, TargetChoice};
use lanestep_fuzz::{on_small_stack, tour_from};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| on_small_stack(bytes, read));

const IR: &str =
    "define amdgpu_kernel void @k(i8 %a, i64 %b, half %c, <2 x float> %d, ptr addrspace(1) %p) { ret void }";

fn read(text: &str) {
    let first_line = text.lines().next().unwrap_or_default().trim_start_matches(';');
    let spec = |function, flags: &str| CaseSpec::new(function, TargetChoice::Flags(flags.into()), AsmSource::Auto);
    let stated = Document::new(IR).case(&spec("k", "-mtriple=amdgcn -mcpu=gfx900").assuming(first_line));
    stated.accepts(&stated.start(Preset::Edges(1))).expect("a preset keeps to the preconditions");

    let document = Document::new(text);
    document.outline();
    let case = document.case(&spec("", "").assuming(first_line));
    let state = case.start(Preset::Readable);
    let (name, text) = first_line.split_once('=').unwrap_or_default();
    let edited = case.edit(&state, &Edit::Argument { name: name.to_owned(), text: text.to_owned() });
    tour_from(&case, &edited.unwrap_or(state));
}
