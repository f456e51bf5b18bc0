//! A proof takes no more for granted than it says, and an example no more than the IR allows.

use lanestep_core::{CheckOptions, Verdict};

use super::{is_not_proved, is_proved, is_refuted, prove};
use crate::case;

/// Sets the flags to equal for one value of r1.
const RARE: &str = "movw r12, #0x5678; movt r12, #0x1234; eors r12, r12, r1, ror #7";

fn function(header: &str, body: &str) -> String {
    format!("define {header} {{\n{}\n}}\n", body.replace("; ", "\n"))
}

#[test]
fn an_example_keeps_the_promises_that_a_run_does_not_check() {
    let forwarded = "mov r2, #3; str r2, [r0]; mov r2, #1; str r2, [r1]; mov r0, #3; bx lr".replace("; ", "\n");
    let with = |own: &str, other: &str, metadata: &str| {
        let body = format!("store i32 3, ptr %p{own}; store i32 1, ptr %q{other}; %v = load i32, ptr %p{own}");
        function("i32 @f(ptr %p, ptr %q)", &format!("{body}; ret i32 %v")) + &metadata.replace("; ", "\n")
    };
    let verdict = |ir: &str, asm: &str| case("neon", ir, asm).check(&CheckOptions::default()).verdict;
    let types = r#"!0 = !{!"all"}; !1 = !{!"a", !0}; !2 = !{!"b", !0}; !3 = !{!1, !1, i64 0}; !4 = !{!2, !2, i64 0}"#;
    assert_eq!(verdict(&with(", !tbaa !3", ", !tbaa !4", types), &forwarded), Verdict::Match);
    let scopes = "!0 = !{!0}; !1 = !{!1, !0}; !2 = !{!1}";
    assert_eq!(verdict(&with(", !alias.scope !2", ", !noalias !2", scopes), &forwarded), Verdict::Match);
    assert_eq!(verdict(&with("", "", ""), &forwarded), Verdict::Mismatch);

    let body = "%p = load ptr, ptr %a; store i32 3, ptr %p; store i32 1, ptr %q; %v = load i32, ptr %p; ret i32 %v";
    let through_loaded = function("i32 @f(ptr %a, ptr noalias %q)", body);
    assert_eq!(verdict(&through_loaded, &format!("ldr r0, [r0]\n{forwarded}")), Verdict::Match);
}

#[test]
fn noalias_speaks_only_of_the_accesses_of_the_ir() {
    let copy = function("void @f(ptr noalias %p, ptr %q)", "%v = load i32, ptr %q; store i32 %v, ptr %p; ret void");
    let stray = "ldr r2, [r1]; str r2, [r0]; add r3, r1, #400; cmp r3, r0; mvn r2, r2; streq r2, [r1, #400]; bx lr";
    assert!(!prove("neon", &copy, stray).proved);
    let moved = "%a = ptrtoaddr ptr %p to i32; %b = ptrtoaddr ptr %q to i32; %d = sub i32 %b, %a; \
                 %r = getelementptr i8, ptr %p, i32 %d; store i32 1, ptr %p; store i32 2, ptr %r; \
                 %v = load i32, ptr %p; ret i32 %v";
    let asm = "mov r2, #1; str r2, [r0]; mov r2, #2; str r2, [r1]; mov r0, #1; bx lr";
    assert!(!prove("neon", &function("i32 @f(ptr noalias %p, ptr %q)", moved), asm).proved);
}

#[test]
fn a_pointer_that_is_not_followed_may_be_any_number() {
    let body = "%none = icmp eq ptr addrspace(1) %p, inttoptr (i64 -1 to ptr addrspace(1)); \
                br i1 %none, label %zero, label %load; load:; %v = load i32, ptr addrspace(1) %p; ret i32 %v; \
                zero:; ret i32 0";
    let asm = "s_waitcnt 0; global_load_dword v0, v[0:1], off; s_waitcnt vmcnt(0); s_setpc_b64 s[30:31]";
    assert!(!prove("gfx900", &function("i32 @f(ptr addrspace(1) %p)", body), asm).proved);
}

#[test]
fn what_other_threads_see_does_not_depend_on_the_input() {
    let release = function("void @f(ptr %p, i32 %x)", "store atomic i32 %x, ptr %p release, align 4; ret void");
    is_proved("mve", &release, "dmb ish; str r1, [r0]; bx lr");
    assert!(!prove("mve", &release, &format!("{RARE}; it ne; dmbne ish; str r1, [r0]; bx lr")).proved);

    let body = "%v = load volatile i32, ptr %p; %w = load i32, ptr %q; ret void";
    let twice = format!("ldr r3, [r0]; {RARE}; moveq r2, r0; ldr r3, [r2]; bx lr");
    assert!(!prove("neon", &function("void @f(ptr %p, i32 %x, ptr %q)", body), &twice).proved);

    let body = "%old = load i32, ptr %q; %flag = load atomic i32, ptr %p acquire, align 4; \
                %new = load i32, ptr %q; ret i32 %new";
    let stale = "ldr r3, [r1]; ldr r0, [r0]; dmb ish; mov r0, r3; bx lr";
    is_not_proved("neon", &function("i32 @f(ptr %p, ptr %q)", body), stale, "both sides of a fence");
}

#[test]
fn an_estimate_is_not_proved_exact() {
    let ret = "s_setpc_b64 s[30:31]";
    let third = function("float @f()", "ret float 0x3FD5555560000000");
    assert!(!prove("gfx900", &third, &format!("s_waitcnt 0; v_rcp_f32 v0, 0x40400000; {ret}")).proved);
    for (operation, estimate) in
        [("fdiv float 1.0, %x", "v_rcp_f32"), ("call float @llvm.sqrt(float %x)", "v_sqrt_f32")]
    {
        let ir = function("float @f(float %x)", &format!("%r = {operation}; ret float %r"));
        assert!(!prove("gfx900", &ir, &format!("s_waitcnt 0; {estimate} v0, v0; {ret}")).proved);
    }
}

#[test]
fn a_load_beyond_the_asms_own_data_may_fault() {
    let first = function("i32 @f(i32 %x, i32 %y)", "ret i32 %x");
    let beyond = |offset| format!("{RARE}; adr r2, 1f; add r2, #{offset}; ldreq r2, [r2]; bx lr; 1: .long 1, 2");
    is_proved("neon", &first, &beyond(4));
    is_refuted("neon", &first, &beyond(0x10000), "bytes that may not be there");
}

#[test]
fn what_a_run_leaves_out_is_not_proved() {
    for address in [4, 0x0200_0000] {
        let body = format!(
            "br i1 %c, label %poke, label %done; poke:; store i32 1, ptr inttoptr (i32 {address} to ptr); ret i32 0; \
             done:; ret i32 0"
        );
        is_not_proved("mve", &function("i32 @f(i1 %c)", &body), "movs r0, #0; bx lr", "a fixed address");
    }
    let at_null = function("i32 @f(ptr %p) null_pointer_is_valid", "%v = load i32, ptr %p; ret i32 %v");
    is_not_proved("mve", &at_null, "cbz r0, 1f; ldr r0, [r0]; 1: bx lr", "at null");
    let weak = function("i1 @f()", "%c = icmp ne ptr @g, null; ret i1 %c") + "@g = extern_weak global i32";
    is_not_proved("neon", &weak, "mov r0, #1; bx lr", "at null");
    let widen = function("arm_aapcs_vfpcc float @f(half %x)", "%r = fpext half %x to float; ret float %r");
    let asm = "vmrs r1, fpscr; orr r2, r1, #0x4000000; vmsr fpscr, r2; vcvtb.f32.f16 s0, s0; vmsr fpscr, r1; bx lr";
    assert!(!prove("mve", &widen, asm).proved);
}

#[test]
fn a_jump_stays_in_its_instruction_set() {
    let first = function("i32 @f(i32 %x)", "ret i32 %x");
    let by_address = |low_bit| format!("adr r1, 1f; adds r1, #{low_bit}; bx r1; .p2align 2; 1: bx lr");
    is_proved("mve", &first, &by_address(1));
    is_not_proved("mve", &first, &by_address(0), "may switch the instruction set");
    is_proved("neon", &first, &by_address(0));
    is_not_proved("neon", &first, &by_address(1), "may switch the instruction set");
}
