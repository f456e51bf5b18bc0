//! Where gfx1250 differs from the rest of gfx12.

use lanestep_core::Verdict;

use crate::telling::Subject;

const GFX1250: &str = "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250";
const RESULT: &str = "the result differs";

fn returning(body: &str) -> String {
    format!("{body} | s_set_pc_i64 s[30:31]")
}

#[test]
fn a_literal_has_up_to_64_bits() {
    let add = |literal| returning(&format!("v_add_nc_u64 v[0:1], {literal}, v[0:1]"));
    Subject(GFX1250, "define i64 @f(i64 %a) {\n %r = add i64 %a, -100\n ret i64 %r\n}")
        .accepts_builtin()
        .accepts(&add("-100"))
        .rejects(&add("0xffffff9c"), RESULT);
    let multiply = |literal| returning(&format!("v_mul_f64 v[0:1], {literal}, v[0:1]"));
    Subject(GFX1250, "define double @f(double %a) {\n %r = fmul double %a, 0.1\n ret double %r\n}")
        .accepts(&multiply("0x3fb999999999999a"))
        .rejects(&multiply("0x3fb99999"), RESULT);
}

#[test]
fn an_offset_has_a_sign_and_may_be_scaled() {
    let ir = |extension| {
        format!(
            "define i32 @f(ptr addrspace(1) inreg %p, i32 %i) {{
               %wide = {extension} i32 %i to i64
               %from = getelementptr i32, ptr addrspace(1) %p, i64 %wide
               %r = load i32, ptr addrspace(1) %from
               ret i32 %r
             }}"
        )
    };
    let load = |modifier| returning(&format!("global_load_b32 v0, v0, s[0:1] {modifier} | s_wait_loadcnt 0"));
    let elsewhere = "a load of bytes that may not be there";
    Subject(GFX1250, &ir("sext")).accepts(&load("scale_offset")).rejects(&load(""), RESULT);
    Subject(GFX1250, &ir("zext")).rejects(&load("scale_offset"), elsewhere);
}

#[test]
fn a_pair_of_singles_comes_from_one_sgpr() {
    let ir = "define <2 x float> @f(<2 x float> %a, <2 x float> inreg %b) {
        %r = fadd <2 x float> %a, %b
        ret <2 x float> %r
      }";
    Subject(GFX1250, ir)
        .accepts(&returning("v_mov_b64 v[2:3], s[0:1] | v_pk_add_f32 v[0:1], v[0:1], v[2:3]"))
        .rejects(&returning("v_pk_add_f32 v[0:1], v[0:1], s[0:1]"), RESULT);
}

#[test]
fn a_release_to_the_agent_writes_back() {
    let ir = "define void @f(ptr addrspace(1) %p, ptr addrspace(1) %q) {
        store i32 0, ptr addrspace(1) %q
        store atomic i32 0, ptr addrspace(1) %p syncscope(\"agent\") release, align 4
        ret void
      }";
    let asm = |write_back| {
        returning(&format!(
            "v_mov_b32 v4, 0 | global_store_b32 v[2:3], v4, off | {write_back} | s_wait_storecnt 0 | \
             global_store_b32 v[0:1], v4, off scope:SCOPE_DEV"
        ))
    };
    let subject = Subject(GFX1250, ir);
    subject.accepts_builtin().accepts(&asm("global_wb scope:SCOPE_DEV"));
    assert_eq!(subject.report(&asm("s_nop 0")).verdict, Verdict::Mismatch);
}

#[test]
fn what_it_does_otherwise_than_gfx1200_is_unsupported_by_name() {
    for (asm, reason) in [
        ("buffer_load_b32 v0, off, s[0:3], null", "instruction buffer_load_b32 on gfx1250"),
        ("s_mov_b32 s0, src_flat_scratch_base_hi", "src_flat_scratch_base_hi: flat pointers into gfx1250's scratch"),
        ("s_set_vgpr_msb 1", "instruction s_set_vgpr_msb"),
    ] {
        let report = Subject(GFX1250, "define i32 @f(i32 %a) {\n ret i32 %a\n}").report(&returning(asm));
        assert_eq!((report.verdict, &*report.reason), (Verdict::Unsupported, reason));
    }
}
