use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, TargetOption, Verdict};

use super::alone;
use crate::case;

const HALF: &str = "define i32 @f(i32 %x) {\n  %r = sdiv i32 %x, 2\n  ret i32 %r\n}";
const RIGHT: &str = "add r0, r0, r0, lsr #31\nasr r0, r0, #1\nbx lr";

#[test]
fn a_proved_case_still_runs_a_few_inputs() {
    let report = case("neon", HALF, RIGHT).check(&CheckOptions::default());
    assert_eq!((report.verdict, report.proved, report.inputs_compared), (Verdict::Match, true, 16));
    assert_eq!(report.proof().as_deref(), Some("proved for all inputs"));
}

#[test]
fn no_effort_only_tests() {
    let mut options = CheckOptions::default();
    options.proof_effort = 0;
    let report = case("neon", HALF, RIGHT).check(&options);
    assert_eq!((report.verdict, report.proved), (Verdict::Match, false));
    assert!(report.inputs_compared >= 160 && report.unproved_because.is_some());
}

#[test]
fn a_proof_says_what_it_assumed() {
    let ir = "define i32 @f(ptr %p) {\n  %r = load i32, ptr %p\n  ret i32 %r\n}";
    let report = case("neon", ir, "ldr r0, [r0]\nbx lr").check(&alone());
    assert_eq!(report.proof_assumptions, ["no undefined behaviour", "valid pointers"]);
}

#[test]
fn a_proof_keeps_to_the_preconditions() {
    let under = |preconditions: &str| {
        let target = TargetOption::named("neon").unwrap().choice;
        let mut spec = CaseSpec::new("f", target, AsmSource::Text("asr r0, r0, #1\nbx lr".into()));
        spec.preconditions = preconditions.into();
        Document::new(HALF).case(&spec).check(&alone())
    };
    assert!(under("x>=0").proved && under("x%2=0").proved && under("x=-2..9; x!=-1").proved);
    for too_wide in ["x>=-1", "x%3=0", "x=-3..9; x!=-1"] {
        assert_eq!(under(too_wide).verdict, Verdict::Mismatch, "{too_wide}");
    }
}

#[test]
fn ir_that_says_nothing_is_not_proved() {
    for body in ["unreachable", "ret i32 poison", "ret i32 undef", "%r = udiv i32 %x, 0\n  ret i32 %r"] {
        let case = case("neon", &format!("define i32 @f(i32 %x) {{\n  {body}\n}}"), "bx lr");
        for report in [alone(), CheckOptions::default()].map(|options| case.check(&options)) {
            assert_eq!((report.verdict, report.proved), (Verdict::Inconclusive, false), "{body}");
        }
    }
}

#[test]
fn the_question_is_written_for_another_solver() {
    let smt = case("neon", HALF, RIGHT).smt(&CheckOptions::default()).unwrap();
    assert!(smt.contains("(declare-const |%x") && smt.ends_with("(check-sat)\n"), "{smt}");
}
