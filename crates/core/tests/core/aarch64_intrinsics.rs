//! `llvm.aarch64.*`. Each right text is llc's, and each wrong one differs from it in one place.

use lanestep_core::{CheckOptions, Verdict};

use crate::{case, holds};

/// A function that passes its arguments on to an intrinsic, with `more` after them.
fn calling(result: &str, name: &str, parameters: &str, more: &str) -> String {
    format!(
        "define {result} @f({parameters}) {{\n  %r = call {result} @llvm.aarch64.{name}({parameters}{more})\n  \
         ret {result} %r\n}}"
    )
}

#[test]
fn a_scalar_form_works_in_the_vector_unit() {
    let ir = calling("i32", "neon.sqadd.i32", "i32 %a, i32 %b", "");
    let asm = "fmov s0, w1\nfmov s1, w0\nsqadd s0, s1, s0\nfmov w0, s0\nret";
    holds("aarch64", &ir, asm, &[("sqadd", "uqadd"), ("sqadd", "sqsub")]);
    assert!(case("aarch64", &ir, asm).check(&CheckOptions::default()).proved);
}

#[test]
fn only_a_signed_narrow_reduction_leaves_the_upper_bits_open() {
    let signed = calling("i32", "neon.smaxv.i32.v8i8", "<8 x i8> %v", "");
    for fetch in ["fmov w0, s0", "smov w0, v0.b[0]"] {
        holds("aarch64", &signed, &format!("smaxv b0, v0.8b\n{fetch}\nret"), &[("smaxv", "umaxv")]);
    }
    let unsigned = signed.replace("smaxv", "umaxv");
    holds("aarch64", &unsigned, "umaxv b0, v0.8b\nfmov w0, s0\nret", &[("fmov w0, s0", "smov w0, v0.b[0]")]);
}

#[test]
fn older_ir_reverses_the_bits_of_wide_lanes() {
    let ir = calling("<4 x i16>", "neon.rbit.v4i16", "<4 x i16> %v", "");
    holds("aarch64", &ir, "rev16 v0.8b, v0.8b\nrbit v0.8b, v0.8b\nret", &[("rev16", "mov")]);
}

#[test]
fn a_table_has_its_registers_in_order() {
    let ir = calling("<8 x i8>", "neon.tbx2.v8i8", "<8 x i8> %old, <16 x i8> %a, <16 x i8> %b, <8 x i8> %at", "");
    holds("aarch64", &ir, "tbx v0.8b, {v1.16b, v2.16b}, v3.8b\nret", &[("tbx", "tbl"), (", v2.16b}", "}")]);
}

#[test]
fn structures_have_their_address_last() {
    let pair = "{ <4 x i16>, <4 x i16> }";
    let load = calling(pair, "neon.ld2.v4i16.p0", "ptr %p", "");
    for target in ["aarch64", "apple"] {
        holds(target, &load, "ld2 {v0.4h, v1.4h}, [x0]\nret", &[("ld2", "ld1"), ("ld2", "ld2r")]);
    }
    let store = "define void @f(<4 x i32> %a, <4 x i32> %b, ptr %p) {
      call void @llvm.aarch64.neon.st2lane.v4i32.p0(<4 x i32> %a, <4 x i32> %b, i64 3, ptr %p)\n ret void\n}";
    holds("aarch64", store, "st2 {v0.s, v1.s}[3], [x0]\nret", &[("[3]", "[2]"), (".s, v1.s", ".h, v1.h")]);
}

#[test]
fn an_exclusive_pair_has_the_size_of_its_element() {
    let ir = "define i32 @f(ptr align 8 %p) {
      %old = call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i16) %p)\n %new = add i64 %old, 1
      %failed = call i32 @llvm.aarch64.stxr.p0(i64 %new, ptr elementtype(i16) %p)\n ret i32 %failed\n}";
    let asm = "ldxrh w8, [x0]\nadd w9, w8, #1\nstxrh w8, w9, [x0]\nmov w0, w8\nret";
    holds("aarch64", ir, asm, &[("stxrh", "stxrb"), ("#1", "#2")]);
}

#[test]
fn the_mode_that_the_ir_sets_must_reach_the_fpcr() {
    let ir = "define void @f() {\n call void @llvm.aarch64.set.fpcr(i64 4194304)\n ret void\n}";
    holds("aarch64", ir, "mov w8, #4194304\nmsr FPCR, x8\nret", &[("#4194304", "#8388608"), ("FPCR", "FPSR")]);
}

#[test]
fn what_has_no_model_is_refused_by_name() {
    for (name, ir) in [
        ("sve.cntb", calling("i64", "sve.cntb", "", "i32 31")),
        ("gmi", calling("i64", "gmi", "ptr %p, i64 %mask", "")),
        ("neon.sqshrn", calling("<8 x i8>", "neon.sqshrn.v8i8", "<8 x i16> %v", ", i32 9")),
        ("neon.ld2", calling("i32", "neon.ld2", "", "")),
    ] {
        let report = case("aarch64", &ir, "ret").check(&CheckOptions::default());
        assert!(report.verdict == Verdict::Unsupported && report.reason.contains(name), "{report:?}");
    }
}
