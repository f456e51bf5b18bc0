//! What an answer in asm may not get away with.

use lanestep_core::exercise::{ExerciseSet, Grade};

fn grade(settings: &str, ir: &str, answer: &str) -> Grade {
    let set = ExerciseSet::read(&format!(
        "# Set\n- lanestep-exercises: 1\n- id: set\n- version: 1\n## One\n- id: one\n- kind: write\n{settings}\n\
         ```llvm\n{ir}\n```\n"
    ));
    assert_eq!(set.messages, []);
    set.exercises[0].grade(answer, 0)
}

#[test]
fn under_a_list_of_instructions_no_helper_may_do_the_work() {
    let ir = "define i32 @f(i32 %x) {\n  %r = udiv i32 %x, 8\n  ret i32 %r\n}";
    for answer in [
        "mov r1, #8\nb __aeabi_uidiv",
        "push {r4, lr}\nmov r1, #8\nbl __udivsi3\npop {r4, pc}",
        "mov r1, #8\nldr r2, =__aeabi_uidiv\nbx r2",
    ] {
        assert!(grade("- target: neon", ir, answer).passed, "{answer}");
        for limit in ["forbid: udiv", "allow: mov, b, bl, bx, ldr, push, pop"] {
            let grade = grade(&format!("- target: neon\n- {limit}"), ir, answer);
            assert!(!grade.passed && grade.feedback.contains("may not call a helper"), "{answer}: {grade:?}");
        }
    }
    assert!(grade("- target: neon\n- forbid: udiv", ir, "lsr r0, r0, #3\nbx lr").passed);
    let calls = "declare i32 @g(i32)\ndefine i32 @f(i32 %x) {\n  %r = call i32 @g(i32 %x)\n  ret i32 %r\n}";
    assert!(grade("- target: neon\n- forbid: udiv", calls, "b g").passed);
}

#[test]
fn a_broken_rule_earns_no_points_and_is_explained_at_its_line() {
    let guarded = "define i32 @f(ptr %p) {\n  %none = icmp eq ptr %p, null\n  br i1 %none, label %out, label %read\n\
                   read:\n  %v = load i32, ptr %p\n  ret i32 %v\nout:\n  ret i32 0\n}";
    let store = "define void @f(ptr %p) {\n  store i32 7, ptr %p\n  ret void\n}";
    let load = "define i32 @f(ptr addrspace(1) %p) {\n  %v = load i32, ptr addrspace(1) %p\n  ret i32 %v\n}";
    let early = "global_load_dword v2, v[0:1], off\nv_mov_b32 v0, v2\ns_waitcnt vmcnt(0)\ns_setpc_b64 s[30:31]";
    for (target, ir, answer, line, feedback) in [
        ("neon", guarded, "ldr r0, [r0]\nbx lr", 1, "null pointer"),
        ("neon", store, "mov r1, #8\nstr r1, [r0]\nbx lr", 1, "the memory at %p should be 7, but is 8"),
        ("neon", store, "mov r1, #7\nstr r1, [r0]\n1: b 1b", 3, "does not end"),
        ("gfx900", load, early, 2, "`s_waitcnt vmcnt(0)` is missing"),
    ] {
        let grade = grade(&format!("- target: {target}"), ir, answer);
        assert!(!grade.passed && grade.feedback.contains(feedback) && grade.replay.is_some(), "{grade:?}");
        assert!(grade.asm_line >= Some(line), "{grade:?}");
    }
}
