//! Past each limit in docs/limits.md, the refusal names it.

use lanestep_core::{CheckOptions, Document, Verdict, exercise::ExerciseSet};

use crate::{case, debug};

const IDENTITY: &str = "define i32 @f(i32 %x) {\n  ret i32 %x\n}";

#[track_caller]
fn assert_refused(target: &str, ir: &str, asm: &str, limit: &str) {
    let report = case(target, ir, asm).check(&CheckOptions::default());
    assert!(matches!(report.verdict, Verdict::Unsupported | Verdict::Inconclusive), "{report:?}");
    assert!(report.message.as_ref().is_some_and(|message| message.text.contains(limit)), "{report:?}");
}

#[test]
fn text_is_limited() {
    let outline = Document::new(&" ".repeat(lanestep_core::MAX_TEXT_BYTES + 1)).outline();
    assert!(outline.messages[0].text.contains("limit of 32 MB"));
}

#[test]
fn run_commands_are_limited() {
    let outline = Document::new(&("; RUN: llc -mtriple=armv7a < %s\n".repeat(1001) + IDENTITY)).outline();
    assert_eq!(outline.messages[0].to_string(), "line 1001: more than the limit of 1000 RUN commands");
}

#[test]
fn asm_is_limited() {
    for long in ["nop\n".repeat(250_001), "1:".repeat(250_001), format!(".byte {}1", "1,".repeat(250_000))] {
        assert_refused("neon", IDENTITY, &long, "limit of 250000 instructions");
    }
    assert_refused("neon", IDENTITY, "bx lr\n.data\n.zero 4000000000", "limit of 32 MB of data");
    assert_refused("neon", IDENTITY, &format!("mov r0, #{}1", "(".repeat(65)), "more than 64 deep");
}

#[test]
fn values_are_limited() {
    let taking = |ty: &str| format!("define void @f({ty} %x) {{\n  ret void\n}}");
    assert_refused("neon", &taking("[5000 x i32]"), "bx lr", "limit of 16 kB");
    for (ty, limit) in [("i16385", "limit of 16384 bits"), ("<16385 x i8>", "limit of 16384 lanes")] {
        assert!(Document::new(&taking(ty)).outline().messages[0].text.contains(limit), "{ty}");
    }
}

#[test]
fn globals_are_limited_and_zero_to_their_end() {
    let last_of = |count: u32| {
        let global = format!("@g = constant [{count} x i32] zeroinitializer");
        let body = format!("%p = getelementptr i32, ptr @g, i32 {}\n  %v = load i32, ptr %p\n  ret i32 %v", count - 1);
        format!("{global}\ndefine i32 @f() {{\n  {body}\n}}")
    };
    assert_refused("neon", &last_of(100_000_000), "ldr r0, =g\nbx lr", "256 MB of globals");
    for count in [1, 16_384, 50_000_000, 50_003_968] {
        let report = case("neon", &last_of(count), "mov r0, #0\nbx lr").check(&CheckOptions::default());
        assert_eq!(report.verdict, Verdict::Match, "{count}");
    }
}

#[test]
fn a_required_workgroup_is_limited() {
    for size in ["i32 100000, i32 100000, i32 1", "i32 0, i32 1, i32 1"] {
        let ir =
            format!("define amdgpu_kernel void @f() !reqd_work_group_size !0 {{\n  ret void\n}}\n!0 = !{{{size}}}");
        assert_refused("gfx900", &ir, "s_endpgm", "limit of 1024 work-items");
        assert_eq!(debug(&case("gfx900", &ir, "s_endpgm"), &[]).snapshot().step, 0);
    }
}

#[test]
fn loops_and_recursion_are_limited() {
    assert_eq!(case("neon", IDENTITY, "f: b f").check(&CheckOptions::default()).reason, "the asm does not end");
    assert_refused("neon", IDENTITY, "f: bl f", "more than 10000 deep");
    assert_refused("gfx900", IDENTITY, "f: s_call_b64 s[4:5], f", "more than 1024 deep");
    assert_refused("neon", "define void @f() {\n  br label %l\nl:\n  br label %l\n}", "bx lr", "step limit");
    assert_refused("neon", "define void @f() {\n  call void @f()\n  ret void\n}", "bx lr", "call depth limit");
}

#[test]
fn check_patterns_are_limited() {
    let miss = |pattern: &str| {
        let ir = IDENTITY.replace("  ret", &format!("; CHECK: {pattern}\n  ret"));
        case("neon", &ir, &format!("bx lr @ {}", "a".repeat(300))).asm().checks[0].miss.clone().unwrap()
    };
    assert!(miss(&format!("{{{{{}a{}}}}}", "(".repeat(100_000), ")".repeat(100_000))).contains("limit of 32 levels"));
    assert!(miss("{{((a{200}){200}){200}x}}").contains("limit of 16384 elements"));
    assert!(miss("[[A:a*]][[B:a*]][[C:a*]][[D:a*]][[A]][[B]][[C]][[D]]z").contains("limit on regex work"));
}

#[test]
fn an_exercise_set_is_limited() {
    let refusal = ExerciseSet::student_copy(&" ".repeat((4 << 20) + 1)).unwrap_err();
    assert!(refusal.text.contains("limit of 4 MB"), "{refusal}");
}

#[test]
fn a_message_stays_short_whatever_it_quotes() {
    let report = case("neon", IDENTITY, &format!("mov r0, #{}1", "1+".repeat(70_000))).check(&CheckOptions::default());
    assert!(report.message.unwrap().text.len() < 2100);
}

#[test]
fn memory_that_the_ir_touches_is_limited() {
    let block = |call: &str| format!("define void @f(ptr noalias %p, ptr noalias %q) {{\n  {call}\n  ret void\n}}");
    // Memory is counted in lines of 32 bytes. Only the longest runs of a check get to the end of this loop.
    let store = |at: u32| format!("%p{} = getelementptr i8, ptr %p{at}, i32 32\nstore i8 0, ptr %p{at}\n", at + 1);
    let strided = format!(
        "define void @f(ptr %p) {{
        entry:
          br label %loop
        loop:
          %p0 = phi ptr [%p, %entry], [%p16, %loop]
          %count = phi i32 [0, %entry], [%next, %loop]
          {}
          %next = add i32 %count, 1
          %done = icmp eq i32 %next, 17000
          br i1 %done, label %end, label %loop
        end:
          ret void
        }}",
        String::from_iter((0..16).map(store))
    );
    let fill = block("call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 8388609, i1 false)");
    let copy = block("call void @llvm.memmove.p0.p0.i32(ptr %p, ptr %q, i32 12000000, i1 false)");
    for ir in [&fill, &copy, &strided] {
        assert_refused("neon", ir, "bx lr", "limit on memory touched");
    }
}
