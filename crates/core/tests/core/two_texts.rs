//! Two asm texts against each other, with only a declaration for IR.

use lanestep_core::diff::{Comparison, Outcome};
use lanestep_core::{CheckOptions, Verdict};

use crate::case;

fn compare(target: &str, ir: &str, old: &str, new: &str) -> Comparison {
    let [old, new] = [old, new].map(|asm| case(target, ir, &asm.replace("; ", "\n")));
    old.compare(&new, &CheckOptions::default())
}

fn holds(target: &str, ir: &str, old: &str, rivals: &[(&str, Outcome)]) {
    for (new, expected) in rivals {
        let comparison = compare(target, ir, old, new);
        assert_eq!(comparison.outcome, *expected, "{new}: {}", comparison.reason);
    }
}

#[test]
fn a_declaration_alone_gives_no_verdict() {
    let report = case("neon", "declare i32 @f(i32)", "bx lr").check(&CheckOptions::default());
    assert_eq!((report.verdict, &*report.reason), (Verdict::Inconclusive, lanestep_core::diff::ONLY_DECLARED));
    assert_eq!(report.cause, Some(lanestep_core::Cause::OnlyDeclared));
}

#[test]
fn results_and_the_calling_convention_count_and_scratch_registers_do_not() {
    let rivals = [
        ("mov r3, r0; lsl r0, r3, #1; bx lr", Outcome::Same),
        ("push {r4, lr}; mov r4, r0; add r0, r4, r4; pop {r4, pc}", Outcome::Same),
        ("qadd r0, r0, r0; bx lr", Outcome::Different),
        ("mov r4, r0; add r0, r4, r4; bx lr", Outcome::Different),
        ("add r0, r0, r0; 1: b 1b", Outcome::Different),
        (
            "movw r1, #0x5678; movt r1, #0x1234; add r2, r0, #3; cmp r2, r1; add r0, r0, r0; moveq r0, #0; bx lr",
            Outcome::Different,
        ),
        // One number has this cube, and no search finds it.
        (
            "mul r1, r0, r0; mul r1, r1, r0; ldr r2, =0x2468ace1; cmp r1, r2; add r0, r0, r0; moveq r0, #0; bx lr",
            Outcome::Undecided,
        ),
        ("frob r0; bx lr", Outcome::Undecided),
    ];
    holds("neon", "declare i32 @f(i32)", "add r0, r0, r0; bx lr", &rivals);
}

#[test]
fn memory_counts_as_far_as_the_declaration_leaves_open() {
    let old = "ldr r2, [r1]; str r2, [r0]; ldr r2, [r1, #4]; str r2, [r0, #4]; bx lr";
    let paired = "ldrd r2, r3, [r1]; strd r2, r3, [r0]; bx lr";
    holds("neon", "declare void @f(ptr align 4, ptr align 4)", old, &[(paired, Outcome::Different)]);
    holds("neon", "declare void @f(ptr noalias, ptr)", old, &[(paired, Outcome::Undecided)]);
    let wide = "ldm r1, {r1, r2, r3}; stm r0, {r1, r2}; bx lr";
    let rivals = [
        (paired, Outcome::Same),
        (wide, Outcome::Undecided),
        ("ldrd r2, r3, [r1]; str r2, [r0]; bx lr", Outcome::Different),
        ("ldrd r2, r3, [r1]; strd r2, r3, [r0]; str r2, [r1]; bx lr", Outcome::Different),
    ];
    holds("neon", "declare void @f(ptr noalias align 4, ptr align 4)", old, &rivals);
    holds(
        "neon",
        "declare void @f(ptr noalias align 4, ptr align 4 dereferenceable(12))",
        old,
        &[(wide, Outcome::Same)],
    );
    let guarded = "cmp r0, #0; ldrne r0, [r0]; bx lr";
    holds("neon", "declare i32 @f(ptr)", guarded, &[("ldr r0, [r0]; bx lr", Outcome::Different)]);
}

#[test]
fn a_long_loop_shows_a_narrow_counter() {
    let count =
        |narrow: &str| format!("mov r1, #0; 1: subs r0, r0, #1; movlt r0, r1; bxlt lr; add r1, r1, #1; {narrow}; b 1b");
    holds("neon", "declare i32 @f(i32)", &count("nop"), &[(&count("uxth r1, r1"), Outcome::Different)]);
}

#[test]
fn calls_are_events() {
    let ir = "declare i32 @f(ptr align 4)\ndeclare i32 @g(i32)\ndeclare i32 @h(i32)\ndeclare void @use(ptr)";
    let body = |middle: &str| format!("f: push {{r4, r5, r6, lr}}; mov r4, r0; {middle}; pop {{r4, r5, r6, pc}}");
    let old = body("mov r0, #1; str r0, [r4]; bl g; ldr r0, [r4, #4]");
    for (middle, expected) in [
        ("mov r5, #1; str r5, [r4]; mov r0, r5; bl g; ldr r0, [r4, #4]", Outcome::Same),
        ("mov r0, #1; str r0, [r4]; bl h; ldr r0, [r4, #4]", Outcome::Different),
        ("mov r0, #1; str r0, [r4]; mov r0, #2; bl g; ldr r0, [r4, #4]", Outcome::Different),
        ("mov r0, #1; bl g; mov r0, #1; str r0, [r4]; ldr r0, [r4, #4]", Outcome::Different),
        ("mov r0, #1; str r0, [r4]; ldr r5, [r4, #4]; bl g; mov r0, r5", Outcome::Different),
    ] {
        holds("neon", ir, &old, &[(&body(middle), expected)]);
    }
    let shared = |value: u32| body(&format!("mov r0, #{value}; str r0, [sp]; mov r0, sp; bl use"));
    holds("neon", ir, &shared(1), &[(&shared(2), Outcome::Undecided)]);
    let string = |before: &str, text: &str| {
        format!("{}; .section .rodata; {before}; .LC0: .asciz \"{text}\"", body("ldr r0, =.LC0; bl use"))
    };
    holds(
        "neon",
        ir,
        &string("", "a"),
        &[(&string(".space 8", "a"), Outcome::Same), (&string("", "b"), Outcome::Different)],
    );
}

#[test]
fn globals_are_compared_by_name() {
    let asm = |code: &str, data: &str| format!("f: {code}; bx lr; .data; {data}");
    let old = asm("ldr r1, =f.n; ldr r2, [r1]; str r0, [r1]; mov r0, r2", "f.n: .word 3; other: .word 3");
    let data = ".set .LANCHOR0, . + 0; other: .word 3; n.0: .word 3";
    for (code, expected) in [
        ("ldr r1, =.LANCHOR0; ldr r2, [r1, #4]; str r0, [r1, #4]; mov r0, r2", Outcome::Same),
        ("ldr r1, =.LANCHOR0; ldr r2, [r1, #4]; str r0, [r1]; mov r0, r2", Outcome::Different),
        ("ldr r1, =.LANCHOR0; str r0, [r1, #4]; mov r0, #3", Outcome::Different),
    ] {
        holds("neon", "declare i32 @f(i32)", &old, &[(&asm(code, data), expected)]);
    }
}

#[test]
fn a_lost_barrier_or_atomic_is_never_the_same() {
    let old = "dmb ish; 1: ldrex r1, [r0]; add r1, r1, #1; strex r2, r1, [r0]; cmp r2, #0; bne 1b; dmb ish; bx lr";
    let rivals = [
        (&*old.replace("r2", "r3"), Outcome::Same),
        (&*old.replacen("dmb ish; ", "", 1), Outcome::Undecided),
        ("dmb ish; ldr r1, [r0]; add r1, r1, #1; str r1, [r0]; dmb ish; bx lr", Outcome::Undecided),
    ];
    holds("neon", "declare void @f(ptr align 4)", old, &rivals);
}

#[test]
fn arithmetic_may_give_any_nan_and_a_copy_may_not() {
    let ir = "declare float @f(float, float)";
    holds("neon", ir, "vadd.f32 s0, s0, s1; bx lr", &[("vadd.f32 s0, s1, s0; bx lr", Outcome::Same)]);
    holds("neon", ir, "bx lr", &[("vmov.f32 s1, #1.0; vmul.f32 s0, s0, s1; bx lr", Outcome::Different)]);
}

#[test]
fn a_gpu_function_is_compared_lane_by_lane_and_needs_its_waits() {
    let load =
        |wait: &str, double: &str| format!("global_load_dword v0, v[0:1], off; {wait}; {double}; s_setpc_b64 s[30:31]");
    let (wait, ir) = ("s_waitcnt vmcnt(0)", "declare i32 @f(ptr addrspace(1) align 4)");
    let rivals = [
        (&*load(wait, "v_lshlrev_b32 v0, 1, v0"), Outcome::Same),
        (&*load("s_nop 0", "v_lshlrev_b32 v0, 1, v0"), Outcome::Different),
        (&*load(wait, "v_readfirstlane_b32 s4, v0; s_nop 4; v_add_u32 v0, s4, v0"), Outcome::Different),
    ];
    holds("gfx900", ir, &load(wait, "v_add_u32 v0, v0, v0"), &rivals);
}

#[test]
fn an_order_that_aarch64_loses_outside_the_mnemonic_is_a_doubt() {
    let (target, ir) = ("-mtriple=aarch64 -mattr=+lse", "declare void @f(i32, ptr align 4)");
    let rivals = [("ldaddal w0, w3, [x1]; ret", Outcome::Same), ("ldaddal w0, wzr, [x1]; ret", Outcome::Undecided)];
    holds(target, ir, "ldaddal w0, w2, [x1]; ret", &rivals);
    let rivals = [("nop; b __aarch64_ldadd4_acq_rel", Outcome::Same), ("b __aarch64_ldadd4_relax", Outcome::Undecided)];
    holds(target, ir, "b __aarch64_ldadd4_acq_rel", &rivals);
}

#[test]
fn pointers_that_share_a_low_half_are_tried() {
    let rivals =
        [("cmp x1, x0; cset w0, eq; ret", Outcome::Same), ("cmp w0, w1; cset w0, eq; ret", Outcome::Different)];
    holds("aarch64", "declare i1 @f(ptr, ptr)", "cmp x0, x1; cset w0, eq; ret", &rivals);
}
