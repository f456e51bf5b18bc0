//! IR that decides which lanes run: each right asm is held beside the same asm made wrong.

use lanestep_core::{AsmSource, Verdict};

use crate::strict_gpu::{assert_matches, assert_needs, check};

const LEFT_NEIGHBOUR: &str = "define amdgpu_ps float @f(float %x) {
    %all = call float @llvm.amdgcn.set.inactive.f32(float %x, float 2.0)
    %left = call float @llvm.amdgcn.update.dpp.f32(float 4.0, float %all, i32 273, i32 15, i32 15, i1 false)
    %r = call float @llvm.amdgcn.strict.wwm.f32(float %left)
    ret float %r
}";

#[test]
fn whole_wave_mode_reads_the_lanes_that_are_off() {
    let asm = "s_or_saveexec_b32 s0, -1
        v_cndmask_b32_e64 v1, 2.0, v0, s0
        v_mov_b32 v2, 4.0
        v_mov_b32_dpp v2, v1 row_shr:1 row_mask:0xf bank_mask:0xf
        s_mov_b32 exec_lo, s0
        v_mov_b32 v0, v2";
    assert_needs("gfx1030", LEFT_NEIGHBOUR, asm, ("2.0, v0", "1.0, v0"), "the IR gives 2");
    assert_needs("gfx1030", LEFT_NEIGHBOUR, asm, ("s0, -1", "s0, 0"), "the IR gives 2");
    assert_needs("gfx1030", LEFT_NEIGHBOUR, asm, ("s_mov_b32 exec_lo, s0", ""), "hands on exec 0xffffffff");
}

#[test]
fn lanes_on_the_other_side_of_a_branch_are_off() {
    let ir = "define amdgpu_ps float @f(i32 %c, float %x) {
        %on = icmp eq i32 %c, 0
        br i1 %on, label %then, label %end
    then:
        %all = call float @llvm.amdgcn.set.inactive.f32(float %x, float 2.0)
        %last = call float @llvm.amdgcn.readlane.f32(float %all, i32 31)
        %w = call float @llvm.amdgcn.strict.wwm.f32(float %last)
        br label %end
    end:
        %r = phi float [ %w, %then ], [ %x, %0 ]
        ret float %r
    }";
    let asm = "v_cmp_eq_u32 vcc_lo, 0, v0
        v_mov_b32 v0, v1
        s_and_saveexec_b32 s1, vcc_lo
        s_or_saveexec_b32 s0, -1
        v_cndmask_b32_e64 v2, 2.0, v1, s0
        v_readlane_b32 s2, v2, 31
        s_mov_b32 exec_lo, s0
        v_mov_b32 v0, s2
        s_mov_b32 exec_lo, s1";
    assert_needs("gfx1030", ir, asm, ("v1, s0", "v1, s1"), "the IR gives 2");
}

#[test]
fn lanes_that_are_off_know_their_numbers_and_the_uniform_arguments() {
    let ir = "define amdgpu_kernel void @f(ptr addrspace(1) %p, i32 %n) {
        %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 %n)
        %far = call i32 @llvm.amdgcn.readlane.i32(i32 %lane, i32 29)
        %w = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %far)
        store i32 %w, ptr addrspace(1) %p
        ret void
    }";
    let asm = "s_load_b96 s[0:2], s[4:5], 0
        s_wait_kmcnt 0
        s_or_saveexec_b32 s3, -1
        v_mbcnt_lo_u32_b32 v1, -1, s2
        v_readlane_b32 s2, v1, 29
        s_mov_b32 exec_lo, s3
        v_mov_b32 v0, 0
        v_mov_b32 v2, s2
        global_store_b32 v0, v2, s[0:1]
        s_endpgm";
    assert_needs("gfx1200", ir, asm, ("s3, -1", "s3, 0"), "the IR gives");
}

#[test]
fn helpers_compute_and_do_not_store() {
    for mode in ["wqm", "strict.wqm"] {
        let source = if mode == "wqm" { "%x" } else { "%u" };
        let ir = format!(
            "define amdgpu_vs float @f(float inreg %u, float %x, ptr addrspace(1) %p) {{
                %twice = fadd float {source}, {source}
                %first = call float @llvm.amdgcn.update.dpp.f32(float 1.0, float %twice, i32 0, i32 15, i32 15, i1 0)
                %r = call float @llvm.amdgcn.{mode}.f32(float %first)
                %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
                %q = getelementptr i32, ptr addrspace(1) %p, i32 %lane
                store i32 7, ptr addrspace(1) %q
                ret float %r
            }}"
        );
        let source = if mode == "wqm" { "v0" } else { "s0" };
        let store = "global_store_dword v[1:2], v4, off";
        let asm = format!(
            "s_mov_b32 s1, exec_lo
            s_wqm_b32 exec_lo, exec_lo
            v_add_f32_e64 v3, {source}, {source}
            v_mov_b32 v0, 1.0
            v_mov_b32_dpp v0, v3 quad_perm:[0,0,0,0] row_mask:0xf bank_mask:0xf
            v_mbcnt_lo_u32_b32 v4, -1, 0
            v_mad_u64_u32 v[1:2], null, v4, 4, v[1:2]
            v_mov_b32 v4, 7
            s_mov_b32 exec_lo, s1
            {store}"
        );
        assert_needs("gfx1030", &ir, &asm, ("s_wqm_b32", "s_mov_b32"), "result");
        assert_needs("gfx1030", &ir, &asm, ("v4, 7", &format!("v4, 7\n{store}")), "which the IR leaves alone");
    }
}

const KILL_IF_NEGATIVE: &str = "v_cmp_gt_i32 vcc_lo, 0, v1
    s_andn2_b32 exec_lo, exec_lo, vcc_lo
    s_cbranch_scc1 .Lalive
    s_endpgm
.Lalive:
    v_mov_b32 v0, v0";

#[test]
fn killed_lanes_are_off_at_the_end() {
    for intrinsic in ["kill", "wqm.demote"] {
        let ir = format!(
            "define amdgpu_ps float @f(float %x, i32 %c) {{
                %stays = icmp sge i32 %c, 0
                call void @llvm.amdgcn.{intrinsic}(i1 %stays)
                ret float %x
            }}"
        );
        assert_needs("gfx1030", &ir, KILL_IF_NEGATIVE, ("b32 exec_lo,", "b32 s0,"), "the wrong lanes are on");
        assert_needs("gfx1030", &ir, KILL_IF_NEGATIVE, ("gt_i32 vcc_lo, 0", "gt_i32 vcc_lo, 1"), "");
        assert_needs("gfx1030", &ir, KILL_IF_NEGATIVE, ("s_cbranch_scc1", "s_cbranch_vccz"), "s_endpgm is no return");
    }
}

#[test]
fn a_demoted_lane_goes_on_helping() {
    let ir = "define amdgpu_ps float @f(float %x, i32 %c) {
        %stays = icmp sge i32 %c, 0
        call void @llvm.amdgcn.wqm.demote(i1 %stays)
        %live = call i1 @llvm.amdgcn.live.mask()
        %y = select i1 %live, float %x, float 0.5
        %first = call float @llvm.amdgcn.update.dpp.f32(float 1.0, float %y, i32 0, i32 15, i32 15, i1 false)
        %r = call float @llvm.amdgcn.wqm.f32(float %first)
        ret float %r
    }";
    let asm = "s_mov_b32 s0, exec_lo
        s_wqm_b32 exec_lo, exec_lo
        v_cmp_gt_i32 vcc_lo, 0, v1
        s_andn2_b32 s0, s0, vcc_lo
        s_wqm_b32 exec_lo, s0
        v_cndmask_b32_e64 v1, 0.5, v0, s0
        v_mov_b32 v0, 1.0
        v_mov_b32_dpp v0, v1 quad_perm:[0,0,0,0] row_mask:0xf bank_mask:0xf
        s_mov_b32 exec_lo, s0";
    assert_needs("gfx1030", ir, asm, ("s_wqm_b32 exec_lo, s0", "s_mov_b32 exec_lo, s0"), "the IR gives 0.5");
}

#[test]
fn a_shader_sets_its_own_exec() {
    let shader = |call: &str| {
        format!(
            "define amdgpu_gs float @f(i32 inreg %n, float %x) {{
                %r = fneg float %x
                call void @llvm.amdgcn.{call}
                ret float %r
            }}"
        )
    };
    let negate = "v_xor_b32 v0, 0x80000000, v0";
    let (ir, asm) = (shader("init.exec(i64 255)"), format!("s_mov_b32 exec_lo, 255\n{negate}"));
    assert_needs("gfx1030", &ir, &asm, ("s_mov_b32 exec_lo,", "s_and_b32 exec_lo, exec_lo,"), "");
    assert_needs("gfx1030", &ir, &asm, ("255", "511"), "hands on exec 0x1ff");
    let ir = shader("init.exec.from.input(i32 %n, i32 0)");
    let asm = format!("s_bfe_u32 s0, s0, 0x70000\ns_bfm_b64 s[2:3], s0, 0\ns_mov_b32 exec_lo, s2\n{negate}");
    assert_needs("gfx1030", &ir, &asm, ("s_bfm_b64 s[2:3]", "s_bfm_b32 s2"), "");
}

const SUM_WITH_NEIGHBOUR: &str = "define amdgpu_gfx_whole_wave i32 @whole(i1 %on, i32 %x) {
    %y = select i1 %on, i32 %x, i32 9
    %left = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %y, i32 273, i32 15, i32 15, i1 true)
    %r = add i32 %left, %y
    ret i32 %r
}";

const SUM_WITH_NEIGHBOUR_ASM: &str = "whole:
    s_xor_saveexec_b32 s0, -1
    scratch_store_b32 off, v0, s32
    s_mov_b32 exec_lo, -1
    v_cndmask_b32_e64 v0, 9, v0, s0
    v_add_nc_u32_dpp v0, v0, v0 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
    s_xor_b32 exec_lo, s0, -1
    scratch_load_b32 v0, off, s32
    s_mov_b32 exec_lo, s0
    s_wait_loadcnt 0
    s_setpc_b64 s[30:31]";

#[test]
fn a_whole_wave_function_runs_in_every_lane() {
    let (ir, asm) = (SUM_WITH_NEIGHBOUR.replace("@whole", "@f"), SUM_WITH_NEIGHBOUR_ASM.replace("whole:", "f:"));
    assert_needs("gfx1200", &ir, &asm, ("exec_lo, -1", "exec_lo, s0"), "result");
    assert_needs("gfx1200", &ir, &asm, ("scratch_load_b32 v0, off, s32", ""), "inactive lane overwritten");
}

#[test]
fn a_whole_wave_function_is_called_with_its_lanes_in_exec() {
    let caller = "define amdgpu_gfx i32 @f(i32 %a, i32 %b) {
        %r = call i32 (ptr, ...) @llvm.amdgcn.call.whole.wave.i32.p0(ptr @whole, i32 %b)
        ret i32 %r
    }";
    let asm = "f:\nv_mov_b32 v0, v1\ns_mov_b32 s0, whole@abs32@lo\ns_mov_b32 s1, whole@abs32@hi\ns_setpc_b64 s[0:1]";
    let declared = format!("{caller}\ndeclare amdgpu_gfx_whole_wave i32 @whole(i1, i32)");
    assert_needs("gfx1200", &declared, asm, ("v0, v1", "v0, v0"), "passed to @whole");
    let (ir, asm) = (format!("{caller}\n{SUM_WITH_NEIGHBOUR}"), format!("{asm}\n{SUM_WITH_NEIGHBOUR_ASM}"));
    assert_needs("gfx1200", &ir, &asm, ("9, v0", "8, v0"), "result");
}

#[test]
fn a_wave_knows_its_number_and_shuffles() {
    let ir = "define amdgpu_kernel void @f(ptr addrspace(1) %p) {
        %w = call i32 @llvm.amdgcn.wave.id()
        %q = getelementptr i32, ptr addrspace(1) %p, i32 %w
        store i32 5, ptr addrspace(1) %q
        ret void
    }";
    let asm = "s_load_b64 s[0:1], s[4:5], 0
        s_bfe_u32 s2, ttmp8, 0x50019
        v_lshlrev_b32_e64 v0, 2, s2
        v_mov_b32 v1, 5
        s_wait_kmcnt 0
        global_store_b32 v0, v1, s[0:1]
        s_endpgm";
    assert_needs("gfx1200", ir, asm, ("0x50019", "0x40019"), "");
    let ir = "define i32 @f(i32 %x, i32 %from) {
        %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %x, i32 %from)
        ret i32 %r
    }";
    let asm = "v_lshlrev_b32 v1, 2, v1\nds_bpermute_b32 v0, v1, v0\ns_wait_dscnt 0\ns_setpc_b64 s[30:31]";
    assert_needs("gfx1200", ir, asm, ("v1, 2, v1", "v1, 1, v1"), "result");
}

#[test]
fn a_function_may_end_its_wave() {
    let ir = "define void @f() {\ncall void @llvm.amdgcn.endpgm()\nunreachable\n}";
    assert_needs("gfx1030", ir, "s_endpgm", ("s_endpgm", "s_setpc_b64 s[30:31]"), "the wave does not end");
    assert_matches("gfx906", ir, "s_endpgm");
}

#[test]
fn exec_that_is_set_late_is_named() {
    let ir = "define amdgpu_gs void @f() {
        br label %later
    later:
        call void @llvm.amdgcn.init.exec(i64 1)
        ret void
    }";
    let report = check("gfx1030", ir, AsmSource::Text("s_endpgm".into()));
    assert_eq!(report.verdict, Verdict::Unsupported);
    assert!(report.reason.starts_with("llvm.amdgcn.init.exec"), "{}", report.reason);
}

/// The second wave hands a word to the first, which runs first and so must wait for it.
const HAND_OVER: &str = r#"@box = internal addrspace(3) global i32 poison
@ready = internal addrspace(3) global target("amdgcn.named.barrier", 0) poison
define amdgpu_kernel void @f(ptr addrspace(1) %p, i32 %x) "amdgpu-flat-work-group-size"="64,64" {
    %wave = call i32 @llvm.amdgcn.wave.id()
    %takes = icmp eq i32 %wave, 0
    br i1 %takes, label %take, label %give
give:
    store i32 %x, ptr addrspace(3) @box
    call void @llvm.amdgcn.s.barrier.signal.var(ptr addrspace(3) @ready, i32 1)
    ret void
take:
    call void @llvm.amdgcn.s.barrier.join(ptr addrspace(3) @ready)
    call void @llvm.amdgcn.s.barrier.wait(i16 1)
    %got = load i32, ptr addrspace(3) @box
    store i32 %got, ptr addrspace(1) %p
    ret void
}"#;

#[test]
fn waves_meet_at_a_named_barrier_whatever_its_number() {
    let asm = "s_load_b96 s[0:2], s[4:5], 0
        v_mov_b32 v0, 0
        s_bfe_u32 s3, ttmp8, 0x50019
        s_wait_kmcnt 0
        s_cbranch_scc0 .Ltake
        v_mov_b32 v1, s2
        ds_store_b32 v0, v1
        s_wait_dscnt 0
        s_mov_b32 m0, 0x10005
        s_barrier_signal m0
        s_endpgm
    .Ltake:
        s_barrier_join 5
        s_barrier_wait 1
        ds_load_b32 v1, v0
        s_wait_dscnt 0
        global_store_b32 v0, v1, s[0:1]
        s_endpgm";
    assert_needs("gfx1200", HAND_OVER, asm, ("s_barrier_wait 1", ""), "");
    assert_needs("gfx1200", HAND_OVER, asm, ("0x10005", "0x20005"), "never ends");
    assert_needs("gfx1200", HAND_OVER, asm, ("join 5", "join 4"), "never ends");
    assert_needs("gfx1200", HAND_OVER, asm, ("s_endpgm", "s_barrier_leave\ns_endpgm"), "wave 1 leaves its barrier");
}

#[test]
fn a_shader_that_drops_a_rare_lane_is_not_proved() {
    let is_proved = |asm: &str| {
        check("gfx906", "define amdgpu_ps float @f(float %x) {\nret float %x\n}", AsmSource::Text(asm.into())).proved
    };
    let asm = "v_mul_u32_u24 v1, 0x6b4c95, v0\nv_add_u32 v1, v1, v0\nv_cmp_ne_u32 vcc, 0x12345679, v1";
    assert!(is_proved(asm));
    assert!(!is_proved(&format!("{asm}\ns_and_b64 exec, exec, vcc")));
}
