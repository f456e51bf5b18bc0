use super::{is_not_proved, is_proved, is_refuted, prove};

const RETURN: &str = "s_setpc_b64 s[30:31]";
/// Sets VCC in a lane that has one value in v0, which no constant gives away.
const RARE: &str = "s_mov_b32 s4, 0x2f6b4c95; v_mul_lo_u32 v9, v0, s4; v_cmp_eq_u32 vcc, 61, v9";
const NEXT: &str = "define i32 @f(i32 %x) {\n  %r = add i32 %x, 1\n  ret i32 %r\n}";

fn next_after(first: &str) -> String {
    format!("{first}; v_add_u32 v0, 1, v0; {RETURN}")
}

#[test]
fn one_lane_stands_for_each_of_the_wave() {
    is_proved("gfx900", NEXT, &next_after("s_mov_b64 s[4:5], 0; v_cndmask_b32 v0, v0, 0, s[4:5]"));
    for lane in [0, 31, 32, 63] {
        let only_there = format!("s_lshl_b64 s[4:5], 1, {lane}; v_cndmask_b32 v0, v0, 0, s[4:5]");
        is_refuted("gfx900", NEXT, &next_after(&only_there), "the result differs");
    }
    let by_number = "v_mbcnt_lo_u32_b32 v1, -1, 0; v_mbcnt_hi_u32_b32 v1, -1, v1; v_cmp_ne_u32 vcc, 45, v1";
    is_refuted("gfx900", NEXT, &next_after(&format!("{by_number}; v_cndmask_b32 v0, 0, v0, vcc")), "differs");
    // Half of a mask serves a wave of 32, and not one of 64.
    let by_half = "v_cmp_eq_u32 vcc, v0, v0; s_mov_b32 vcc_hi, 0; v_cndmask_b32 v0, 0, v0, vcc";
    is_refuted("gfx900", NEXT, &next_after(by_half), "the result differs");
}

#[test]
fn what_the_other_lanes_hold_is_unknown() {
    for others in [
        "v_readfirstlane_b32 s4, v0; v_mov_b32 v0, s4",
        "v_cmp_eq_u32 vcc, 7, v0; s_cbranch_vccz 1f; v_mov_b32 v0, 7; 1:",
        "s_bcnt1_i32_b64 s4, exec; s_cmp_eq_u32 s4, 37; s_cselect_b32 s4, 1, 0; v_add_u32 v0, s4, v0",
        "s_nop 1; v_mov_b32_dpp v0, v0 quad_perm:[0,0,2,3]",
    ] {
        assert!(!prove("gfx900", NEXT, &next_after(others)).proved, "{others}");
    }
    is_proved("gfx900", NEXT, &next_after("v_mov_b32 v1, 0; v_readfirstlane_b32 s4, v1; v_add_u32 v0, s4, v0"));
}

#[test]
fn lanes_that_start_switched_off_stay_so() {
    let whole_wave = "s_or_saveexec_b64 s[4:5], -1; v_mov_b32 v1, 0; s_mov_b64 exec, s[4:5]";
    assert!(!prove("gfx900", NEXT, &next_after(whole_wave)).proved);
}

#[test]
fn a_divergent_branch_is_proved_with_its_masks() {
    let ir = "define i32 @f(i32 %x, i32 %y) {
    entry:
      %small = icmp ult i32 %x, 10
      br i1 %small, label %scale, label %done
    scale:
      %product = mul i32 %x, %y
      br label %done
    done:
      %r = phi i32 [ %product, %scale ], [ %x, %entry ]
      ret i32 %r
    }";
    let asm = format!(
        "v_cmp_gt_u32 vcc, 10, v0; s_and_saveexec_b64 s[4:5], vcc; s_cbranch_execz 1f; v_mul_lo_u32 v0, v0, v1; \
         1:; s_or_b64 exec, exec, s[4:5]; {RETURN}"
    );
    is_proved("gfx900", ir, &asm);
    is_refuted("gfx900", ir, &asm.replace("execz", "execnz"), "the result differs");
    is_refuted("gfx900", ir, &asm.replace("s_or_b64 exec, exec, s[4:5]", "s_nop 0"), "EXEC not restored");
}

#[test]
fn the_convention_and_the_waits_hold_on_every_path() {
    let rarely = |fault: &str| next_after(&format!("{RARE}; s_cbranch_vccz 1f; {fault}; 1:"));
    is_proved("gfx900", NEXT, &rarely("v_mov_b32 v39, 0"));
    for fault in ["v_mov_b32 v40, 1", "s_mov_b32 s33, 1", "s_mov_b32 s0, 0", "s_endpgm"] {
        assert!(!prove("gfx900", NEXT, &rarely(fault)).proved, "{fault}");
    }
    let spill = "buffer_store_dword v0, off, s[0:3], s32 offset:4; buffer_load_dword v0, off, s[0:3], s32 offset:4";
    is_proved("gfx900", NEXT, &rarely(&format!("{spill}; s_waitcnt vmcnt(0)")));
    is_not_proved("gfx900", NEXT, &rarely(spill), "may miss a wait");
    let hazard = "v_cmp_eq_u32 vcc, 0, v0; v_div_fmas_f32 v1, v0, v0, v0";
    is_not_proved("gfx900", NEXT, &rarely(hazard), "may miss a wait");
}

const DOUBLE: &str = "define amdgpu_kernel void @f(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %old = load i32, ptr addrspace(1) %at
  %new = shl i32 %old, 1
  store i32 %new, ptr addrspace(1) %at
  ret void
}
declare i32 @llvm.amdgcn.workitem.id.x()";

#[test]
fn a_kernel_is_proved_for_every_id_and_every_address() {
    let kernel = |carry: &str, change: &str| {
        format!(
            "s_load_dwordx2 s[0:1], s[4:5], 0; v_lshlrev_b32 v1, 2, v0; s_waitcnt lgkmcnt(0); v_mov_b32 v2, s1; \
             v_add_co_u32 v1, vcc, s0, v1; {carry}; global_load_dword v3, v[1:2], off; s_waitcnt vmcnt(0); \
             v_lshlrev_b32 v3, 1, v3; {change}; global_store_dword v[1:2], v3, off; s_endpgm"
        )
    };
    let carry = "v_addc_co_u32 v2, vcc, 0, v2, vcc";
    is_proved("gfx900", DOUBLE, &kernel(carry, "s_nop 0"));
    is_refuted("gfx900", DOUBLE, &kernel("s_nop 0", "s_nop 0"), "");
    let one_item = "s_movk_i32 s2, 777; v_cmp_ne_u32 vcc, s2, v0; v_cndmask_b32 v3, 1, v3, vcc";
    assert!(!prove("gfx900", DOUBLE, &kernel(carry, one_item)).proved);
    let bounded = DOUBLE.replace("%data) {", r#"%data) "amdgpu-flat-work-group-size"="1,256" {"#);
    is_proved("gfx900", &bounded, &kernel(carry, one_item));
}

#[test]
fn an_atomic_is_one_instruction_with_its_ordering() {
    let ir = "define i32 @f(i32 %x, ptr addrspace(1) %p) {
      %old = atomicrmw add ptr addrspace(1) %p, i32 %x syncscope(\"agent\") acquire
      ret i32 %old
    }";
    let (atomic, wait) = ("global_atomic_add v0, v[1:2], v0, off glc", "s_waitcnt vmcnt(0)");
    is_proved("gfx900", ir, &format!("{atomic}; {wait}; buffer_wbinvl1; {RETURN}"));
    let plain = "global_load_dword v3, v[1:2], off; s_waitcnt vmcnt(0); v_add_u32 v0, v0, v3; \
                 global_store_dword v[1:2], v0, off; v_mov_b32 v0, v3";
    for wrong in [
        format!("{atomic}; {wait}; {RETURN}"),
        format!("{plain}; {wait}; buffer_wbinvl1; {RETURN}"),
        format!("{RARE}; v_cndmask_b32 v0, v0, 0, vcc; {atomic}; {wait}; buffer_wbinvl1; {RETURN}"),
    ] {
        assert!(!prove("gfx900", ir, &wrong).proved, "{wrong}");
    }
}

#[test]
fn an_estimate_is_never_taken_for_a_quotient() {
    let ir = "define float @f(float %x) {\n  %r = fdiv float 1.0, %x\n  ret float %r\n}";
    assert!(!prove("gfx900", ir, &format!("v_rcp_f32 v0, v0; {RETURN}")).proved);
}
