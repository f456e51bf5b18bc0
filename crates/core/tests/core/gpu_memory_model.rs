//! Atomic accesses and fences on AMDGPU, against the code sequences of LLVM's AMDGPUUsage.

use lanestep_core::{AsmSource, Verdict};

use crate::strict_gpu::{assert_matches, assert_needs, check};

/// Stores data and then raises a flag.
fn publish(scope: &str) -> String {
    format!(
        r#"define void @f(ptr addrspace(1) %data, ptr addrspace(1) %flag, i32 %x) {{
            store i32 %x, ptr addrspace(1) %data
            store atomic i32 %x, ptr addrspace(1) %flag syncscope("{scope}") release, align 4
            ret void
        }}"#
    )
}

fn publishing(between: &str, policy: &str) -> String {
    let store = |address| format!("global_store_dword {address}, v4, off");
    format!("{}\n{between}\n{} {policy}\ns_setpc_b64 s[30:31]", store("v[0:1]"), store("v[2:3]"))
}

#[test]
fn a_release_writes_back_and_waits() {
    let (agent, system) = (publish("agent"), publish(""));
    let wait = "s_waitcnt vmcnt(0)";
    assert_needs("gfx900", &agent, &publishing(wait, ""), (wait, ""), "`s_waitcnt vmcnt(0)` to wait for");
    assert_needs("gfx90a", &system, &publishing("buffer_wbl2\ns_waitcnt vmcnt(0)", ""), ("buffer_wbl2", ""), "wbl2");
    assert_matches("gfx90a", &agent, &publishing(wait, ""));
    let asm = publishing("buffer_wbl2 sc1\ns_waitcnt vmcnt(0)", "sc1");
    assert_needs("gfx942", &agent, &asm, ("wbl2 sc1", "wbl2 sc0"), "`buffer_wbl2 sc1` before it");
    assert_needs("gfx942", &agent, &asm, ("off sc1", "off"), "`sc1` on it");
    let asm = publishing("s_waitcnt_vscnt null, 0", "");
    assert_needs("gfx1030", &agent, &asm, ("s_waitcnt_vscnt null, 0", wait), "`s_waitcnt_vscnt null, 0`");
    let asm = publishing("global_wb scope:SCOPE_SYS\ns_wait_storecnt 0", "scope:SCOPE_SYS").replace("dword", "b32");
    assert_needs("gfx1200", &system, &asm, ("global_wb scope:SCOPE_SYS", ""), "global_wb");
    assert_needs("gfx1200", &system, &asm, ("off scope:SCOPE_SYS", "off scope:SCOPE_DEV"), "`scope:SCOPE_SYS` on it");
}

#[test]
fn waves_that_share_a_cache_need_nothing() {
    let (ir, bare) = (publish("workgroup"), publishing("", ""));
    assert_matches("gfx900", &ir, &bare);
    assert_matches("-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -mattr=+cumode", &ir, &bare);
    assert_matches("gfx1030", &publish("wavefront"), &bare);
    for target in ["gfx1030", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -mattr=+tgsplit"] {
        assert_eq!(check(target, &ir, AsmSource::Text(bare.as_str().into())).verdict, Verdict::Mismatch, "{target}");
    }
}

/// Reads a flag, and then the data.
const CONSUME: &str = r#"define i32 @f(ptr addrspace(1) %data, ptr addrspace(1) %flag) {
    %seen = load atomic i32, ptr addrspace(1) %flag syncscope("agent") monotonic, align 4
    fence syncscope("agent") acquire
    %x = load i32, ptr addrspace(1) %data
    %r = xor i32 %x, %seen
    ret i32 %r
}"#;

fn consuming(policy: &str, between: &str) -> String {
    format!(
        "global_load_dword v2, v[2:3], off {policy}\n{between}\nglobal_load_dword v0, v[0:1], off
        s_waitcnt vmcnt(0)\nv_xor_b32 v0, v0, v2\ns_setpc_b64 s[30:31]"
    )
}

#[test]
fn an_acquire_waits_and_then_invalidates() {
    let asm = consuming("glc", "s_waitcnt vmcnt(0)\nbuffer_wbinvl1_vol");
    assert_needs("gfx900", CONSUME, &asm, ("buffer_wbinvl1_vol", ""), "`buffer_wbinvl1` after its wait");
    assert_needs("gfx900", CONSUME, &asm, ("s_waitcnt vmcnt(0)", ""), "to wait for");
    assert_needs("gfx900", CONSUME, &asm, (" glc", ""), "`glc` on it");
    let swapped = ("s_waitcnt vmcnt(0)\nbuffer_wbinvl1_vol", "buffer_wbinvl1_vol\ns_waitcnt vmcnt(0)");
    assert_needs("gfx900", CONSUME, &asm, swapped, "after its wait");
    let asm = consuming("glc dlc", "s_waitcnt vmcnt(0)\nbuffer_gl1_inv\nbuffer_gl0_inv");
    for part in ["buffer_gl1_inv", "buffer_gl0_inv", "dlc"] {
        assert_needs("gfx1030", CONSUME, &asm, (part, ""), part);
    }
    let asm = consuming("sc1", "s_waitcnt vmcnt(0)\nbuffer_inv sc0 sc1");
    assert_needs("gfx942", CONSUME, &asm, ("inv sc0 sc1", "inv sc0"), "`buffer_inv sc1`");
}

const MEET: &str = r#"@slot = addrspace(3) global i32 poison
define amdgpu_kernel void @f() {
    store i32 1, ptr addrspace(3) @slot
    fence syncscope("workgroup") release
    call void @llvm.amdgcn.s.barrier()
    fence syncscope("workgroup") acquire
    store i32 1, ptr addrspace(3) @slot
    ret void
}"#;

#[test]
fn fences_stay_on_their_sides_of_a_barrier() {
    let asm = "v_mov_b32 v0, 0\nv_mov_b32 v1, 1\nds_write_b32 v0, v1
        s_waitcnt lgkmcnt(0)\ns_barrier\nbuffer_gl0_inv\nds_write_b32 v0, v1\ns_endpgm";
    assert_needs(
        "gfx1030",
        MEET,
        asm,
        ("s_waitcnt lgkmcnt(0)\ns_barrier", "s_barrier\ns_waitcnt lgkmcnt(0)"),
        "lgkmcnt",
    );
    assert_needs("gfx1030", MEET, asm, ("s_barrier\nbuffer_gl0_inv", "buffer_gl0_inv\ns_barrier"), "buffer_gl0_inv");
}

#[test]
fn one_lane_may_load_for_updates_that_change_nothing() {
    let ir = r#"define amdgpu_kernel void @f(ptr addrspace(3) %p) {
        %old = atomicrmw or ptr addrspace(3) %p, i32 0 syncscope("wavefront") monotonic
        ret void
    }"#;
    let asm = "f:
        s_load_dword s0, s[0:1], 0
        v_mbcnt_lo_u32_b32 v0, exec_lo, 0
        v_cmpx_eq_u32 0, v0
        s_waitcnt lgkmcnt(0)
        v_mov_b32 v0, s0
        ds_read_b32 v0, v0
        s_endpgm
    .amdhsa_kernel f
        .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .end_amdhsa_kernel";
    assert_needs("gfx1030", ir, asm, ("ds_read_b32 v0, v0", ""), "does not make the atomic access");
}

#[test]
fn the_built_in_compiler_follows_the_model() {
    let count = r#"define float @f(ptr %sum, ptr addrspace(3) %turn, float %x) {
        %n = atomicrmw add ptr addrspace(3) %turn, i32 1 syncscope("workgroup") acq_rel
        %old = atomicrmw fmax ptr %sum, float %x seq_cst
        ret float %old
    }"#;
    for target in ["gfx700", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1200"] {
        for ir in [&publish(""), &publish("workgroup"), CONSUME, MEET, count] {
            let report = check(target, ir, AsmSource::Builtin);
            assert_eq!(report.verdict, Verdict::Match, "{target}: {:?}\n{ir}", report.message);
        }
    }
}
