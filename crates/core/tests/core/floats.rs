//! What floats may and may not do: modes, estimates, fast-math flags, and calls that llc expands.

use lanestep_core::{CheckOptions, Report, Verdict};

use crate::case;

const FLUSHING: &str = r#""denormal-fp-math-f32"="preserve-sign,preserve-sign""#;

/// The instructions of `body` are between semicolons, and a return is added.
fn check(target: &str, ir: &str, body: &str) -> Report {
    let end = if target.starts_with("gfx") { "s_setpc_b64 s[30:31]" } else { "bx lr" };
    case(target, ir, &format!("{}\n{end}", body.replace("; ", "\n"))).check(&CheckOptions::default())
}

#[track_caller]
fn tells_apart(target: &str, ir: &str, right: &str, wrong: &str) -> Report {
    let report = check(target, ir, right);
    assert_eq!(report.verdict, Verdict::Match, "{:?}", report.message);
    let report = check(target, ir, wrong);
    assert_eq!(report.verdict, Verdict::Mismatch, "{:?}", report.message);
    report
}

/// A function of three floats that returns `%r`. Its instructions are between semicolons.
fn function(attributes: &str, body: &str) -> String {
    format!(
        "define float @f(float %a, float %b, float %c) {attributes} {{\n{}\nret float %r\n}}",
        body.replace("; ", "\n")
    )
}

#[test]
fn gfx12_applies_an_output_multiplier_in_every_mode() {
    let ir = function("", "%r = fmul float %a, %b");
    tells_apart("gfx1200", &ir, "v_mul_f32 v0, v0, v1", "v_mul_f32 v0, v0, v1 div:2");
    assert_eq!(check("gfx1100", &ir, "v_mul_f32 v0, v0, v1 div:2").verdict, Verdict::Match);
}

#[test]
fn the_mode_follows_either_spelling_of_the_attribute() {
    for attribute in [FLUSHING, "denormal_fpenv(float: preservesign)", "denormal_fpenv(preservesign|preservesign)"] {
        let ir = function(
            &format!(r#"{attribute} "amdgpu-ieee"="false""#),
            "%p = fmul float %a, %b; %r = fmul nsz float %p, 4.0",
        );
        tells_apart("gfx1030", &ir, "v_mul_f32 v0, v0, v1 mul:4", "v_mul_f32 v0, v0, v1");
    }
}

#[test]
fn subnormal_operands_must_be_flushed_where_the_mode_says_so() {
    let is_zero = function(FLUSHING, "%z = fcmp oeq float %a, 0.0; %r = select i1 %z, float %b, float %c");
    let select = "v_cndmask_b32 v0, v2, v1, vcc";
    let by_bits = format!("v_and_b32 v0, 0x7fffffff, v0; v_cmp_eq_u32 vcc, 0, v0; {select}");
    tells_apart("gfx900", &is_zero, &format!("v_cmp_eq_f32 vcc, 0, v0; {select}"), &by_bits);
    let canonical = function(FLUSHING, "%r = call nnan float @llvm.canonicalize.f32(float %a)");
    tells_apart("gfx803", &canonical, "v_mul_f32 v0, 1.0, v0", "v_max_f32 v0, v0, v0");
}

#[test]
fn canonicalize_makes_a_nan_quiet() {
    let ir = function("", "%r = call float @llvm.canonicalize.f32(float %a)");
    tells_apart("gfx900", &ir, "v_max_f32 v0, v0, v0", "v_mov_b32 v0, v0");
}

#[test]
fn a_lane_mask_with_no_count_is_all_false() {
    let ir = "define <8 x i16> @f(i32 %first) {
        %on = call <8 x i1> @llvm.get.active.lane.mask.v8i1.i32(i32 %first, i32 0)
        %r = zext <8 x i1> %on to <8 x i16>
        ret <8 x i16> %r
    }";
    tells_apart("mve", ir, "vmov.i32 q0, #0", "vmov.i16 q0, #1");
}

#[test]
fn a_chain_of_loose_operations_is_still_bounded() {
    let ir = function(
        "",
        "%d = fsub fast float %a, %b; %s = fmul fast float %d, 0x3FD3333340000000
        %e = call fast float @llvm.exp2.f32(float %s); %p = fmul fast float %e, %c; %r = fadd fast float %p, %a",
    );
    let asm = |factor: &str, function: &str| {
        format!(
            "v_mul_f32 v1, {factor}, v1; v_fma_f32 v1, v0, {factor}, -v1; {function} v1, v1; v_fma_f32 v0, v1, v2, v0"
        )
    };
    let right = asm("0x3e99999a", "v_exp_f32");
    tells_apart("gfx1030", &ir, &right, &asm("0x3e99999a", "v_mov_b32"));
    tells_apart("gfx1030", &ir, &right, &asm("0x3e9a0000", "v_exp_f32"));
}

#[test]
fn contraction_does_not_reorder_a_sum() {
    let ir = |flag| function("", &format!("%s = fadd {flag} float %a, %b; %r = fadd {flag} float %s, %c"));
    let reordered = "vadd.f32 s1, s1, s2; vadd.f32 s0, s0, s1";
    tells_apart("neon", &ir("contract"), "vadd.f32 s0, s0, s1; vadd.f32 s0, s0, s2", reordered);
    assert_eq!(check("neon", &ir("reassoc"), reordered).verdict, Verdict::Match);
}

#[test]
fn an_estimate_is_not_an_exact_result() {
    let root = function(FLUSHING, "%q = call float @llvm.sqrt.f32(float %a); %r = fneg float %q");
    let report = check("gfx900", &root, "v_rcp_f32 v1, v1; v_sqrt_f32 v0, v0; v_xor_b32 v0, 0x80000000, v0");
    assert_eq!(report.reason, "an estimate is handed out where the IR is exact");
    assert_eq!(report.explanation.unwrap().asm_line, Some(2));
    let loose = root.replace("call float", "call afn float");
    assert_eq!(check("gfx900", &loose, "v_sqrt_f32 v0, v0; v_xor_b32 v0, 0x80000000, v0").verdict, Verdict::Match);

    let inverse = function("", "%r = fdiv float 1.0, %a");
    tells_apart("neon", &inverse, "vmov.f32 s1, #1.0; vdiv.f32 s0, s1, s0", "vrecpe.f32 d0, d0");
}

#[test]
fn a_refined_estimate_is() {
    let division = "v_div_scale_f32 v3, s[4:5], v1, v1, v0; v_div_scale_f32 v4, vcc, v0, v1, v0; v_rcp_f32 v5, v3
        v_fma_f32 v6, -v3, v5, 1.0; v_fma_f32 v5, v6, v5, v5; v_mul_f32 v6, v4, v5; v_fma_f32 v7, -v3, v6, v4
        v_fma_f32 v6, v7, v5, v6; v_fma_f32 v3, -v3, v6, v4; v_div_fmas_f32 v3, v3, v5, v6
        v_div_fixup_f32 v0, v3, v1, v0";
    assert_eq!(check("gfx900", &function("", "%r = fdiv float %a, %b"), division).verdict, Verdict::Match);
}

#[test]
fn an_output_that_is_never_bounded_is_inconclusive() {
    let body = "%size = call float @llvm.fabs.f32(float %a)
        %base = fsub float -1.0, %size
        %r = call afn float @llvm.pow.f32(float %base, float %b)";
    let returned = format!(
        "define <2 x float> @f(float %a, float %b) {{\n{body}
        %first = insertelement <2 x float> poison, float %a, i32 0
        %both = insertelement <2 x float> %first, float %r, i32 1
        ret <2 x float> %both\n}}"
    );
    let report = check("neon", &returned, "");
    assert_eq!((report.verdict, &*report.reason), (Verdict::Inconclusive, "an output was never constrained"));
    let stored =
        format!("define float @f(float %a, float %b, ptr %p) {{\n{body}\nstore float %r, ptr %p\nret float %a\n}}");
    assert_eq!(check("neon", &stored, "vstr s0, [r0]").verdict, Verdict::Inconclusive);
    let undefined = returned.replace("float %r, i32 1", "float undef, i32 1");
    assert_eq!(check("neon", &undefined, "").verdict, Verdict::Match);
}

#[test]
fn a_library_call_may_be_expanded_unless_it_is_nobuiltin() {
    let ir = |attribute| {
        function("", &format!("%r = call float @floorf(float %a) {attribute}")) + "\ndeclare float @floorf(float)"
    };
    tells_apart("gfx900", &ir(""), "v_floor_f32 v0, v0", "v_trunc_f32 v0, v0");
    assert_eq!(check("gfx900", &ir("nobuiltin"), "v_floor_f32 v0, v0").verdict, Verdict::Mismatch);
    let long_double = "define double @f(double %a) {\n%r = call double @fabsl(double %a)\nret double %r\n}";
    tells_apart("neon", long_double, "vabs.f64 d0, d0", "vneg.f64 d0, d0");
    assert_eq!(check("neon", long_double, "b fabsl").verdict, Verdict::Match);
}

#[test]
fn a_scalar_intrinsic_takes_its_operand_from_any_lane() {
    let ir = "define i32 @f(i32 %a) {\n%r = call i32 @llvm.amdgcn.s.wqm.i32(i32 %a)\nret i32 %r\n}";
    let asm = |mnemonic| format!("v_readfirstlane_b32 s4, v0; {mnemonic} s4, s4; v_mov_b32 v0, s4");
    tells_apart("gfx1030", ir, &asm("s_wqm_b32"), &asm("s_quadmask_b32"));
}

#[test]
fn a_fusion_that_the_ir_does_not_show_is_a_mismatch_with_advice() {
    let ir = "define float @f(float %a, float %b, float %c) {
      %product = fmul float %a, %b
      %sum = fadd float %product, %c
      ret float %sum
    }";
    let message = |target: &str, instruction: &str| {
        let report =
            crate::case(target, ir, &format!("{instruction}\ns_setpc_b64 s[30:31]")).check(&Default::default());
        report.message.map(|message| message.text.contains("-fp-contract=fast"))
    };
    assert_eq!(message("gfx942", "v_fma_f32 v0, v0, v1, v2"), Some(true));
    assert_eq!(message("gfx942", "v_fma_f32 v0, v0, v2, v1"), Some(false));
    assert_eq!(message("-mtriple=amdgcn -mcpu=gfx942 -fp-contract=fast", "v_fma_f32 v0, v0, v1, v2"), None);
}
