//! The input search finds faults that only rare inputs show, and explains them.

use lanestep_core::{CheckOptions, Report, Verdict};

use crate::case;

fn check(target: &str, ir: &str, asm: &str, seed: u64) -> Report {
    let mut options = CheckOptions::default();
    options.seed = seed;
    case(target, ir, asm).check(&options)
}

/// The report for the first seed, having required a mismatch under several.
fn found(target: &str, ir: &str, asm: &str) -> Report {
    for seed in 1..4 {
        assert_eq!(check(target, ir, asm, seed).verdict, Verdict::Mismatch, "seed {seed}");
    }
    check(target, ir, asm, 0)
}

fn arguments(report: &Report) -> &[String] {
    &report.witness.as_ref().expect("a mismatch").arguments
}

#[test]
fn two_special_values_at_once() {
    let ir = "define i64 @f(i32 %a, i32 %b) {
        %x = sext i32 %a to i64
        %y = sext i32 %b to i64
        %q = sdiv i64 %x, %y
        ret i64 %q
    }";
    let report = found("neon", ir, "push {r4, lr}\nbl __aeabi_idiv\nasr r1, r0, #31\npop {r4, pc}");
    assert_eq!(arguments(&report), ["-2147483648", "-1"]);
    assert_eq!(report.explanation.unwrap().bits.unwrap(), "0xffffffff00000000");
}

#[test]
fn a_rounding_tie() {
    let ir = "define float @f(float %a, float %b, float %c) {
        %r = call float @llvm.fma.f32(float %a, float %b, float %c)
        ret float %r
    }";
    let through_double = "vcvt.f64.f32 d16, s0\nvcvt.f64.f32 d17, s1\nvcvt.f64.f32 d18, s2
        vmla.f64 d18, d16, d17\nvcvt.f32.f64 s0, d18\nbx lr";
    found("neon", ir, through_double);
}

#[test]
fn steers_to_a_comparison_in_the_ir() {
    let ir = "define i32 @f(i32 %a, i32 %b) {
        %m = mul i32 %b, %b
        %s = add i32 %a, %m
        %c = icmp eq i32 %s, 1234567891
        %r = select i1 %c, i32 0, i32 %a
        ret i32 %r
    }";
    found("neon", ir, "bx lr");
}

#[test]
fn steers_to_a_comparison_that_only_the_asm_makes() {
    let ir = "define i32 @f(i32 %a) {\n ret i32 %a\n}";
    let report = found("neon", ir, "movw r1, #4660\nmovt r1, #22136\ncmp r0, r1\nmoveq r0, #0\nbx lr");
    assert_eq!(arguments(&report), [0x5678_1234.to_string()]);
}

#[test]
fn pointers_overlap_unless_the_ir_promises_otherwise() {
    let ir = "define i32 @f(ptr %p, ptr %q) {\n store i32 1, ptr %p\n %v = load i32, ptr %q\n ret i32 %v\n}";
    let hoisted = "ldr r2, [r1]\nmov r3, #1\nstr r3, [r0]\nmov r0, r2\nbx lr";
    found("neon", ir, hoisted);
    assert_eq!(check("neon", &ir.replace("(ptr %p", "(ptr noalias %p"), hoisted, 0).verdict, Verdict::Match);
}

#[test]
fn pointers_are_no_more_aligned_than_the_ir_says() {
    let ir = |align| {
        format!("define <4 x i32> @f(ptr %p) {{\n %v = load <4 x i32>, ptr %p, align {align}\n ret <4 x i32> %v\n}}")
    };
    let asm = "vld1.64 {d0, d1}, [r0:128]\nbx lr";
    for seed in 0..4 {
        assert!(check("neon", &ir(4), asm, seed).message.unwrap().text.contains("not aligned to the 16 bytes"));
        assert_eq!(check("neon", &ir(16), asm, seed).verdict, Verdict::Match);
    }
}

const CHAIN: &str = "define i32 @f(i32 %a, i32 %b, i32 %c, i32 %unused) {
    %sum = add i32 %a, %b
    %both = and i32 %sum, %c
    %r = mul i32 %both, %both
    ret i32 %r
}";

#[test]
fn shrinks_slices_and_marks_the_first_wrong_value() {
    for (target, asm) in [
        ("neon", "add r0, r0, r1\nadd r3, r3, r3\norr r1, r0, r2\nmul r0, r1, r1\nbx lr"),
        (
            "gfx900",
            "v_add_u32 v0, v0, v1\nv_add_u32 v3, v3, v3\nv_or_b32 v1, v0, v2\nv_mul_lo_u32 v0, v1, v1\n\
             s_setpc_b64 s[30:31]",
        ),
    ] {
        let report = found(target, CHAIN, asm);
        let mut numbers = arguments(&report).to_vec();
        numbers.sort();
        assert_eq!(numbers, ["0", "0", "0", "1"]);
        let explanation = report.explanation.unwrap();
        assert_eq!((explanation.slice, explanation.asm_line, explanation.step), (vec![1, 3, 4], Some(3), Some(3)));
    }
}

#[test]
fn the_bug_report_stands_alone() {
    let case = case("neon", CHAIN, "add r0, r0, r1 @ ```\norr r1, r0, r2\nmul r0, r1, r1\nbx lr");
    let text = case.bug_report(&case.check(&CheckOptions::default()), Some("https://example.org/#x"));
    let marked = "orr r1, r0, r2  // <- first differs";
    for part in
        ["-mtriple=", "%sum = add", "````asm", marked, "unused = 0", "IR:  0\nasm: 1", "(<https://example.org/#x>)"]
    {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn a_match_names_what_never_ran_and_any_tolerance() {
    let ir = "define float @f(float %a, float %b) {\n %q = fdiv afn float %a, %b\n ret float %q\n}";
    let report = check("gfx900", ir, "v_rcp_f32 v1, v1\nv_mul_f32 v0, v0, v1\ns_setpc_b64 s[30:31]\ns_nop 0", 0);
    assert_eq!((report.verdict, report.never_ran), (Verdict::Match, vec![4]));
    assert_eq!((report.tolerances[0].line, &*report.tolerances[0].text), (Some(2), "tolerance: 3 ulps"));
}

#[test]
fn nothing_compared_is_no_match() {
    let report = check("neon", "define i32 @f(i32 %a) {\n %q = udiv i32 %a, 0\n ret i32 %q\n}", "bx lr", 0);
    assert_eq!((report.verdict, &*report.reason), (Verdict::Inconclusive, "division by zero"));
    let report = check("neon", "define i32 @f() {\n ret i32 undef\n}", "bx lr", 0);
    assert_eq!((report.verdict, &*report.reason), (Verdict::Inconclusive, "nothing is observable"));
}
