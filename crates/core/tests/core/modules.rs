//! Tests that `split-file` cuts into modules.

use lanestep_core::diff::{Outcome, function_changes};
use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, Severity, TargetChoice, Verdict};

const TEST: &str = "\
# RUN: split-file %s %t
# RUN: llc -mtriple=armv7a < %t/left.ll | FileCheck %t/left.ll
;--- left.ll
define i32 @shift(i32 %a) {
; CHECK-LABEL: shift:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    lsl r0, r0, #1
; CHECK-NEXT:    bx lr
  %r = shl i32 %a, 1
  ret i32 %r
}
;--- notes.txt
Not IR at all.
;--- right.ll
; RUN: llc -mtriple=armv7a %t/right.ll -o - | FileCheck %t/right.ll
define i32 @shift(i32 %a) {
; CHECK-LABEL: shift:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    lsr r0, r0, #1
; CHECK-NEXT:    bx lr
  %r = lshr i32 %a, 1
  ret i32 %r
}
define void @only_here() {
  ret void
}
";

fn verdicts(text: &str) -> [Verdict; 2] {
    let document = Document::new(text);
    let case = |line| document.case(&CaseSpec::new("shift", TargetChoice::Run(line), AsmSource::Checks));
    [2, 15].map(|line| case(line).check(&CheckOptions::default()).verdict)
}

#[test]
fn each_run_line_compiles_its_own_module() {
    let outline = Document::new(TEST).outline();
    assert!(outline.messages.iter().all(|message| message.severity == Severity::Note), "{:?}", outline.messages);
    assert_eq!(
        Vec::from_iter(outline.targets.iter().map(|target| &target.label)),
        ["left.ll: armv7a (CHECK)", "right.ll: armv7a (CHECK), line 15"]
    );
    assert_eq!([2, 15].map(|line| outline.has_case("only_here", &TargetChoice::Run(line))), [false, true]);
    assert_eq!(verdicts(TEST), [Verdict::Match; 2]);
    assert_eq!(verdicts(&TEST.replace("lsr r0", "lsl r0")), [Verdict::Match, Verdict::Mismatch]);
}

#[test]
fn an_error_keeps_its_line_and_spoils_no_other_module() {
    let broken = TEST.replace("lshr i32", "lshr oops");
    let errors = Document::new(&broken).outline().messages.into_iter().filter(|it| it.severity == Severity::Error);
    assert_eq!(Vec::from_iter(errors.map(|error| error.line)), [Some(21)]);
    assert_eq!(verdicts(&broken), [Verdict::Match, Verdict::Unsupported]);
}

#[test]
fn a_change_in_a_later_module_is_seen() {
    let changes = function_changes(TEST, &TEST.replace("lsr r0", "asr r0"));
    let outcomes = changes.iter().map(|change| change.compare(&CheckOptions::default()).outcome);
    assert_eq!(outcomes.filter(|outcome| *outcome == Outcome::Different).count(), 1);
}

#[test]
fn without_split_file_such_a_line_is_a_comment() {
    let outline = Document::new(";--- helpers\ndefine void @f() {\n  ret void\n}\n").outline();
    assert_eq!((outline.modules.len(), outline.functions.len()), (0, 1));
}
