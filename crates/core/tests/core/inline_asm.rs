//! Inline asm in the IR: each right asm is held beside the same asm made wrong.

use lanestep_core::{AsmSource, Command, Verdict};

use crate::strict_gpu::{assert_matches, assert_needs, check};

const RETURN: &str = "s_setpc_b64 s[30:31]";

/// A function that returns what one statement gives for its arguments.
fn wrapping(result: &str, template: &str, constraints: &str, arguments: &str) -> String {
    format!(
        "define {result} @f({arguments}) {{
            %r = call {result} asm \"{template}\", \"{constraints}\"({arguments})
            ret {result} %r
        }}"
    )
}

#[track_caller]
fn assert_says(target: &str, ir: &str, asm: &str, verdict: Verdict, said: &str) {
    let report = check(target, ir, AsmSource::Text(asm.into()));
    assert_eq!(report.verdict, verdict, "{:?}", report.message);
    assert!(report.reason.contains(said), "{}", report.reason);
}

#[test]
fn a_template_runs_on_its_operands() {
    let ir = wrapping("i32", "sub $0, $2, $1\\0Aeor $0, $0, #12", "=r,r,r", "i32 %a, i32 %b");
    assert_needs("neon", &ir, "rsb r0, r0, r1\neor r0, r0, #12\nbx lr", ("rsb", "sub"), "result");
    let ir = wrapping("<4 x i32>", "vsub.i32 $0, $1, $2", "=t,t,t", "<4 x i32> %a, <4 x i32> %b");
    assert_needs("mve", &ir, "vsub.i32 q0, q0, q1\nbx lr", (".i32", ".i16"), "result");
    let ir = wrapping("<2 x i32>", "vsub.i32 $0, ${1:f}, ${1:e}", "=w,w", "<4 x i32> %a");
    assert_needs("neon", &ir, "vsub.i32 d0, d1, d0\nbx lr", ("d1, d0", "d0, d1"), "result");
    let ir = wrapping("i64", "umull ${0:Q}, ${0:R}, $1, $2", "=r,r,r", "i32 %a, i32 %b");
    assert_needs("neon", &ir, "umull r0, r1, r0, r1\nbx lr", ("r0, r1, r0", "r1, r0, r0"), "result");
    let ir = wrapping("i32", "v_sub_u32 $0, $1, $0", "=v,v,0", "i32 %a, i32 %b");
    assert_needs("gfx906", &ir, &format!("v_sub_u32 v0, v0, v1\n{RETURN}"), ("v0, v1", "v1, v0"), "result");
}

#[test]
fn a_live_output_does_not_share_the_register_of_a_dead_one() {
    let ir = r#"define i32 @f() {
        %both = call { i32, i32 } asm sideeffect "mov $0, $2\0Amov r0, #2", "=r,={r0},i"(i32 1)
        %r = extractvalue { i32, i32 } %both, 0
        ret i32 %r
    }"#;
    let asm = "mov r1, #1\nmov r0, #2\nmov r0, r1\nbx lr";
    assert_needs("neon", ir, asm, ("r1, #1\nmov r0, #2\nmov r0, r1", "r0, #1\nmov r0, #2"), "the IR gives 1");
}

#[test]
fn a_template_sees_the_whole_wave() {
    let ir = wrapping("i32", "v_cmp_lt_i32_e64 $0, $1, 5", "=s,v", "i32 %a");
    let asm = format!("v_cmp_lt_i32_e64 s4, v0, 5\nv_mov_b32 v0, s4\n{RETURN}");
    assert_needs("gfx1030", &ir, &asm, ("v_mov_b32 v0, s4", "v_cndmask_b32_e64 v0, 0, 1, s4"), "result");
}

#[test]
fn a_template_loads_and_stores() {
    let ir = r#"define i32 @f(ptr %p, ptr %q) {
        %slot = alloca i32
        store i32 3, ptr %slot
        %r = call i32 asm "ldr $0, [$2, #4]\0Aldr r12, $3\0Aadd $0, $0, r12\0Astrh $0, $1", "=&r,=*m,r,*m,~{r12}"(
            ptr elementtype(i16) %q, ptr %p, ptr elementtype(i32) %slot)
        ret i32 %r
    }"#;
    let asm = "ldr r0, [r0, #4]\nadd r0, r0, #3\nstrh r0, [r1]\nbx lr";
    assert_needs("neon", ir, asm, ("#3", "#2"), "result");
    assert_needs("neon", ir, asm, ("strh", "strb"), "%q");
    let template = "global_load_dword $0, $1, off offset:8\\0As_waitcnt vmcnt(0)";
    let ir = wrapping("i32", template, "=v,v", "ptr addrspace(1) %p");
    let asm = format!("global_load_dword v0, v[0:1], off offset:8\ns_waitcnt vmcnt(0)\n{RETURN}");
    assert_needs("gfx906", &ir, &asm, ("offset:8", "offset:4"), "");
}

#[test]
fn what_a_template_is_not_given_is_open() {
    for template in ["mov $0, sp", "mov $0, pc", "mov $0, lr", "mov $0, r5", "mrs $0, apsr"] {
        let ir = wrapping("i32", template, "=r", "");
        assert_says("neon", &ir, &(template.replace("$0", "r0") + "\nbx lr"), Verdict::Inconclusive, "");
    }
    // The bits above an `i8` are anything, and only the lane that depends on them is open.
    let ir = wrapping("i8", "lsr $0, $1, #1", "=r,r", "i8 %a");
    assert_says("neon", &ir, "lsr r0, r0, #1\nbx lr", Verdict::Inconclusive, "nothing is observable");
    let ir = wrapping("i8", "lsl $0, $1, #1", "=r,r", "i8 %a");
    assert_needs("neon", &ir, "lsl r0, r0, #1\nbx lr", ("#1", "#2"), "result");
}

#[test]
fn a_missing_early_clobber_is_the_fault_of_the_ir() {
    let ir = wrapping("i32", "mov $0, #1\\0Aadd $0, $0, $1", "=r,r", "i32 %a");
    assert_says("neon", &ir, "mov r0, #1\nadd r0, r0, r0\nbx lr", Verdict::Unsupported, "without `&`");
    let asm = "mov r1, #1\nadd r0, r1, r0\nbx lr";
    assert_needs("neon", &ir.replace("=r", "=&r"), asm, ("r1, #1\nadd r0, r1", "r0, #1\nadd r0, r0"), "result");
}

#[test]
fn what_is_not_modelled_is_named() {
    let named = [
        ("neon", "bl elsewhere", "=r", "names a symbol"),
        ("neon", "bx lr", "=r", "inline asm"),
        ("neon", "ldrex $0, [sp]", "=r", "ldrex in inline asm"),
        ("neon", "mov $0, #0", "=Z", "constraint `Z`"),
        ("neon", "mov ${0:z}, #0", "=r", "modifier `z`"),
        ("neon", "mov $7, #0", "=r", "names no operand"),
        ("neon", "mov $0, #0", "=r,r", "do not fit"),
        ("gfx906", "s_mov_b64 exec, 0", "=v", "changes EXEC"),
    ];
    for (target, template, constraints, said) in named {
        let asm = if target == "neon" { "bx lr" } else { RETURN };
        let report = check(target, &wrapping("i32", template, constraints, ""), AsmSource::Text(asm.into()));
        assert!(report.verdict != Verdict::Match && report.reason.contains(said), "{template}: {}", report.reason);
    }
}

const SWAP_AND_USE: &str = r#"define void @f() {
    %v = call <2 x i32> asm "; def $0", "=v"()
    %n = call i32 asm sideeffect "; def $0", "=s"()
    %s = shufflevector <2 x i32> %v, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
    call void asm sideeffect "; use $0 and $1", "v,s"(<2 x i32> %s, i32 %n)
    ret void
}"#;

const SWAP_AND_USE_ASM: &str = ";;#ASMSTART
    ; def s4
    ;;#ASMEND
    ;;#ASMSTART
    ; def v[1:2]
    ;;#ASMEND
    v_mov_b32 v0, v2
    ;;#ASMSTART
    ; use v[0:1] and s4
    ;;#ASMEND
    s_setpc_b64 s[30:31]";

#[test]
fn a_comment_defines_and_observes_values() {
    let (ir, asm) = (SWAP_AND_USE, SWAP_AND_USE_ASM);
    assert_needs("gfx906", ir, asm, ("v0, v2", "v0, v1"), "value 0 passed to @asm\"; use $0 and $1\"");
    assert_needs("gfx906", ir, asm, ("and s4", "and s5"), "value 2 passed");
    assert_needs("gfx906", ir, asm, ("; use v[0:1] and s4", ""), "the asm no call");
    assert_matches("gfx906", ir, &asm.replace(";;#ASMSTART", "").replace(";;#ASMEND", "").replace('\n', "\r\n"));
    assert_says("gfx906", ir, RETURN, Verdict::Unsupported, "in asm that has none");
    assert_says("gfx906", ir, &asm.replace("and s4", "and v4"), Verdict::Unsupported, "constraints");
}

#[test]
fn comments_with_side_effects_give_a_new_value_each_time() {
    let ir = r#"define i32 @f() {
        %a = call i32 asm sideeffect "@ def $0", "=r"()
        %b = call i32 asm sideeffect "@ def $0", "=r"()
        %r = sub i32 %a, %b
        ret i32 %r
    }"#;
    let asm = "@APP\n@ def r0\n@NO_APP\n@APP\n@ def r1\n.code 32\n@NO_APP\nsub r0, r0, r1\nbx lr";
    assert_needs("neon", ir, asm, ("sub", "rsb"), "result");
    let mut debugger = crate::debug(&crate::case("neon", ir, asm), &[]);
    let snapshot = crate::go(&mut debugger, Command::Step);
    assert!(format!("{snapshot:?}").contains("only a comment"));
}

#[test]
fn a_comment_may_name_half_a_register() {
    let ir = "define void @f(<2 x i16> %v) {
        %high = extractelement <2 x i16> %v, i32 1
        call void asm sideeffect \"; use $0 $1\", \"v,i\"(i16 %high, i32 -100)
        ret void
    }";
    let asm = format!("; use v0.h 0xffffffffffffff9c\n{RETURN}");
    assert_needs("gfx1100", ir, &asm, ("v0.h", "v0.l"), "value 0 passed");
    assert_needs("gfx1100", ir, &asm, ("9c", "9d"), "value 1 passed");
}

#[test]
fn clobbers_lose_their_values() {
    let ir = r#"define i32 @f(i32 %a) {
        call void asm sideeffect "", "~{r0},~{r4}"()
        ret i32 %a
    }"#;
    let asm = "mov r1, r0\nmov r2, r4\n@APP\n@NO_APP\nmov r4, r2\nmov r0, r1\nbx lr";
    assert_needs("neon", ir, asm, ("mov r0, r1", ""), "result");
    assert_needs("neon", ir, asm, ("mov r4, r2", ""), "r4 was");
    assert_matches("neon", ir, "bx lr");
    let ir = "define void @f() {\ncall void asm sideeffect \"; spoil\", \"~{v40}\"()\nret void\n}";
    let asm = format!("v_mov_b32 v0, v40\n;;#ASMSTART\n; spoil\n;;#ASMEND\nv_mov_b32 v40, v0\n{RETURN}");
    assert_needs("gfx906", ir, &asm, ("v_mov_b32 v40, v0", ""), "v40 was");
    assert_says("gfx906", ir, RETURN, Verdict::Inconclusive, "nothing is observable");
}

#[test]
fn an_empty_template_hands_a_tied_value_through() {
    let ir = wrapping("i32", "", "=r,0", "i32 %a");
    assert_needs("neon", &ir, "add r0, r0, #0\nbx lr", ("#0", "#1"), "result");
}
