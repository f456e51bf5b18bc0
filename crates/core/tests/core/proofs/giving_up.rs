//! A default check drops a hopeless proof early, and no other.

use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, Report, TargetOption, Verdict};

use crate::case;

fn compiled(target: &str, ir: &str) -> Report {
    let spec = CaseSpec::new("f", TargetOption::named(target).unwrap().choice, AsmSource::Builtin);
    Document::new(ir).case(&spec).check(&CheckOptions::default())
}

#[test]
fn a_division_by_an_estimate_is_tested_in_full() {
    let report = compiled("gfx900", "define i32 @f(i32 %x, i32 %y) {\n  %q = udiv i32 %x, %y\n  ret i32 %q\n}");
    assert_eq!(report.unproved_because.as_deref(), Some("the two sides' float operations could not be paired"));
    assert!(report.verdict == Verdict::Match && report.inputs_compared >= 160);
}

#[test]
fn a_rare_fault_beside_an_unpaired_float_is_found() {
    let ir = "define arm_aapcs_vfpcc float @f(float %x, float %y, i32 %n) {
          %least = call nnan nsz float @llvm.minnum.f32(float %x, float %y)
          ret float %least
        }";
    let asm = "vminnm.f32 s0, s0, s1
        ldr r1, =0x9e3779b1
        eor r0, r0, r0, lsr #7
        eor r0, r0, r0, lsl #3
        orr r0, r0, #1
        cmp r0, r1
        addeq r4, r4, #1
        bx lr";
    let with = |effort| {
        let mut options = CheckOptions::default();
        options.proof_effort = effort;
        case("-mtriple=armv8a-none-eabihf", ir, asm).check(&options).verdict
    };
    assert_eq!([0, 1].map(with), [Verdict::Match, Verdict::Mismatch]);
}

#[test]
fn a_loop_is_proved_up_to_the_most_turns() {
    let counting = |least: u32, mask: u32| {
        let ir = format!(
            "define i32 @f(i32 %x) {{\n  %low = and i32 %x, {mask}\n  %n = add i32 %low, {least}\n  ret i32 %n\n}}"
        );
        let asm = format!(
            "and r1, r0, #{mask}\nadd r1, r1, #{least}\nmov r0, #0\n1: add r0, r0, #1\ncmp r0, r1\nbne 1b\nbx lr"
        );
        case("neon", &ir, &asm).check(&CheckOptions::default())
    };
    assert!(counting(31, 1).proved);
    assert_eq!(counting(32, 1).unproved_because.as_deref(), Some("a loop may run too long to unroll"));
}
