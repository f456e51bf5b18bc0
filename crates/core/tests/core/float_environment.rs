//! `fp128`, and IR that changes the float mode.

use lanestep_core::Verdict;

use crate::telling::{NEON, Subject};

const RESULT: &str = "the result differs";
const GFX1100: &str = "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100";

fn of_quads(result: &str, operation: &str) -> String {
    format!("define {result} @f(fp128 %a, fp128 %b) {{\n %r = {operation}\n ret {result} %r\n}}")
}

#[test]
fn fp128_needs_the_routine_for_its_own_operation() {
    Subject(NEON, &of_quads("fp128", "fadd fp128 %a, %b")).accepts("b __addtf3").rejects("b __subtf3", RESULT);
    Subject(NEON, &of_quads("fp128", "fmul fast fp128 %a, %b")).accepts("b __multf3").rejects("b __divtf3", RESULT);
    let less = |routine| {
        format!(
            "push {{r4, lr}} | sub sp, #16 | add r4, sp, #24 | vld1.32 {{q8}}, [r4] | vst1.32 {{q8}}, [sp] | \
        bl {routine} | lsr r0, r0, #31 | add sp, #16 | pop {{r4, pc}}"
        )
    };
    // These two differ only on a NaN.
    Subject(NEON, &of_quads("i1", "fcmp olt fp128 %a, %b")).accepts(&less("__lttf2")).rejects(&less("__gttf2"), RESULT);
    let twice = "push {r4, lr} | bl __trunctfdf2 | vcvt.f32.f64 s0, d0 | vcvt.f64.f32 d0, s0 | pop {r4, pc}";
    Subject(NEON, &of_quads("double", "fptrunc fp128 %a to double")).accepts("b __trunctfdf2").rejects(twice, RESULT);
}

#[test]
fn what_is_left_of_fp128_is_unsupported_by_name() {
    let greater = of_quads("fp128", "call fp128 @llvm.maxnum.f128(fp128 %a, fp128 %b)");
    let root = of_quads("fp128", "call fp128 @llvm.sqrt.f128(fp128 %a)");
    for (ir, asm, reason) in [
        (&greater, "b fmaxl", "fmaxl on fp128"),
        (&greater, "b fmaxf128", "runtime routine fmaxf128"),
        (&root, "bx lr", "llvm.sqrt on fp128"),
    ] {
        let report = Subject(NEON, ir).report(asm);
        assert_eq!((report.verdict, &*report.reason), (Verdict::Unsupported, reason));
    }
}

/// Sets the FPSCR's rounding, by its own number.
fn rounding(field: u32) -> String {
    format!("vmrs r3, fpscr | mov r2, #{field} | bfi r3, r2, #22, #2 | vmsr fpscr, r3")
}

const ROUNDED_UP: &str = r#"define float @f(float %a, float %b) strictfp {
    call void @llvm.set.rounding(i32 2)
    %r = call float @llvm.experimental.constrained.fadd.f32(float %a, float %b, metadata !"round.dynamic",
      metadata !"fpexcept.strict")
    call void @llvm.set.rounding(i32 1)
    ret float %r
  }"#;

#[test]
fn constrained_arithmetic_rounds_as_the_ir_has_set() {
    let (add, up, down, nearest) = ("vadd.f32 s0, s0, s1", rounding(1), rounding(2), rounding(0));
    Subject(NEON, ROUNDED_UP)
        .accepts(&format!("{up} | {add} | {nearest} | bx lr"))
        .rejects(&format!("{down} | {add} | {nearest} | bx lr"), RESULT)
        .rejects(&format!("{add} | {up} | {nearest} | bx lr"), RESULT)
        .rejects(&format!("{up} | {add} | bx lr"), "float mode not restored");
    let asm = |mode| format!("s_round_mode {mode} | v_add_f32 v0, v0, v1 | s_round_mode 0 | s_setpc_b64 s[30:31]");
    Subject(GFX1100, ROUNDED_UP).accepts(&asm(5)).rejects(&asm(4), RESULT);
}

#[test]
fn a_callee_and_the_caller_find_the_mode_that_the_ir_has_set() {
    let ir = "define void @f() {\n call void @llvm.set.rounding(i32 0)\n ret void\n}";
    let unset = "float mode not restored";
    Subject(NEON, ir).accepts(&format!("{} | bx lr", rounding(3))).rejects("bx lr", unset);
    Subject(GFX1100, ir)
        .accepts("s_round_mode 15 | s_setpc_b64 s[30:31]")
        .rejects("s_round_mode 3 | s_setpc_b64 s[30:31]", unset);
    let ir = "declare void @g()
        define void @f() {
          %old = call i32 @llvm.arm.get.fpscr()
          %new = or i32 %old, 12582912
          call void @llvm.arm.set.fpscr(i32 %new)
          call void @g()
          call void @llvm.arm.set.fpscr(i32 %old)
          ret void
        }";
    let asm = |first: &str| format!("push {{r4, lr}} | {first} | bl g | {} | pop {{r4, pc}}", rounding(0));
    Subject(NEON, ir).accepts(&asm(&rounding(3))).rejects(&asm("nop"), "float mode changed at a call");
}

#[test]
fn plain_arithmetic_under_a_changed_mode_proves_nothing() {
    let ir = "define float @f(float %a) {
        call void @llvm.set.rounding(i32 0)
        %r = fmul float %a, %a
        ret float %r
      }";
    let report = Subject(NEON, ir).report(&format!("vmul.f32 s0, s0, s0 | {} | bx lr", rounding(3)));
    assert_eq!(report.verdict, Verdict::Inconclusive);
}
