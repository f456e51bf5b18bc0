//! Asm that gives the right values here and would not on a GPU: each is held beside the same asm made right.

use lanestep_core::{AsmSource, CaseSpec, CheckOptions, Document, Report, TargetOption, Verdict};

pub fn check(target: &str, ir: &str, asm: AsmSource) -> Report {
    let spec = CaseSpec::new("f", TargetOption::named(target).unwrap().choice, asm);
    Document::new(ir).case(&spec).check(&CheckOptions::default())
}

#[track_caller]
pub fn assert_matches(target: &str, ir: &str, asm: &str) {
    let report = check(target, ir, AsmSource::Text(asm.into()));
    assert_eq!(report.verdict, Verdict::Match, "{target}: {:?}\n{asm}", report.message);
}

/// `right` matches, and with `from` replaced by `to` it is a mismatch whose message has `said` in it.
#[track_caller]
pub fn assert_needs(target: &str, ir: &str, right: &str, (from, to): (&str, &str), said: &str) {
    assert_matches(target, ir, right);
    assert!(right.contains(from), "{from}");
    let report = check(target, ir, AsmSource::Text(right.replacen(from, to, 1).into()));
    assert_eq!(report.verdict, Verdict::Mismatch, "{target}, without {from}");
    let message = report.message.unwrap().text;
    assert!(message.contains(said), "{target}, without {from}: {message}");
}

const SUM_OF_TWO: &str = "define i32 @f(ptr addrspace(1) %p) {
    %q = getelementptr i32, ptr addrspace(1) %p, i32 2
    %a = load i32, ptr addrspace(1) %p
    %b = load i32, ptr addrspace(1) %q
    %t = xor i32 %a, 5
    %r = xor i32 %t, %b
    ret i32 %r
}";

#[test]
fn a_load_is_waited_for_before_its_use() {
    let asm = "global_load_dword v2, v[0:1], off
        global_load_dword v3, v[0:1], off offset:8
        s_waitcnt vmcnt(1)
        v_xor_b32 v0, 5, v2
        s_waitcnt vmcnt(0)
        v_xor_b32 v0, v0, v3
        s_setpc_b64 s[30:31]";
    assert_needs("gfx906", SUM_OF_TWO, asm, ("vmcnt(1)", "vmcnt(2)"), "`s_waitcnt vmcnt(1)` is missing");
    assert_needs("gfx1030", SUM_OF_TWO, asm, ("vmcnt(0)", "lgkmcnt(0)"), "v3 is read");
    let asm = asm.replace("s_waitcnt vmcnt", "s_wait_loadcnt ").replace("dword", "b32");
    assert_needs("gfx1201", SUM_OF_TWO, &asm, ("loadcnt (0)", "storecnt 0"), "`s_wait_loadcnt 0` is missing");
}

#[test]
fn a_wait_is_needed_on_a_rare_path_too() {
    let ir = "define i32 @f(ptr addrspace(3) %p, i32 inreg %k) {
        %rare = icmp eq i32 %k, 4321
        br i1 %rare, label %load, label %skip
    load:
        %v = load i32, ptr addrspace(3) %p
        ret i32 %v
    skip:
        ret i32 7
    }";
    let asm = "s_cmpk_eq_i32 s16, 4321
        s_cbranch_scc1 .Lload
        v_mov_b32 v0, 7
        s_setpc_b64 s[30:31]
    .Lload:
        ds_read_b32 v0, v0
        s_waitcnt lgkmcnt(0)
        s_setpc_b64 s[30:31]";
    assert_needs("gfx900", ir, asm, ("s_waitcnt lgkmcnt(0)", ""), "v0 is returned");
}

#[test]
fn gfx6_reads_a_stores_data_late() {
    let ir = "define i32 @f(ptr addrspace(5) %p, i32 %x) {
        store i32 %x, ptr addrspace(5) %p
        ret i32 3
    }";
    let asm = "buffer_store_dword v1, v0, s[0:3], 0 offen
        s_waitcnt expcnt(0)
        v_mov_b32 v1, 3
        v_mov_b32 v0, v1
        s_setpc_b64 s[30:31]";
    assert_needs("-mtriple=amdgcn -mcpu=gfx600", ir, asm, ("expcnt", "lgkmcnt"), "`s_waitcnt expcnt(0)` is missing");
    assert_matches("-mtriple=amdgcn -mcpu=gfx600", ir, &asm.replace("expcnt", "vmcnt"));
    assert_matches("gfx700", ir, &asm.replace("expcnt", "lgkmcnt"));
}

const NOT: &str = "define i32 @f(i32 %x) {
    %r = xor i32 %x, -1
    ret i32 %r
}";

#[test]
fn a_compiled_function_waits_for_its_callers_loads() {
    let typed = "v_not_b32 v0, v0\ns_setpc_b64 s[30:31]";
    assert_matches("gfx1030", NOT, typed);
    let compiled = format!(".type f,@function\nf:\ns_waitcnt vmcnt(0) lgkmcnt(0)\n{typed}");
    for counter in ["vmcnt(0)", "lgkmcnt(0)"] {
        assert_needs("gfx1030", NOT, &compiled, (counter, ""), "a load of the caller's");
    }
    let waits = ["s_wait_loadcnt_dscnt 0", "s_wait_samplecnt 0", "s_wait_bvhcnt 0", "s_wait_kmcnt 0"];
    let compiled = format!(".type f,@function\nf:\n{}\n{typed}", waits.join("\n"));
    for wait in waits {
        assert_needs("gfx1200", NOT, &compiled, (wait, ""), "a load of the caller's");
    }
}

#[test]
fn check_lines_are_a_compilers() {
    let test = "; RUN: llc -mtriple=amdgcn -mcpu=gfx900 < %s | FileCheck %s
define i32 @f(i32 %x) {
; CHECK-LABEL: f:
; CHECK:       ; %bb.0:
; CHECK-NEXT:    v_not_b32_e32 v0, v0
; CHECK-NEXT:    s_setpc_b64 s[30:31]
  %r = xor i32 %x, -1
  ret i32 %r
}";
    let spec = CaseSpec::new("f", lanestep_core::TargetChoice::Run(1), AsmSource::Checks);
    assert_eq!(Document::new(test).case(&spec).check(&CheckOptions::default()).reason, "missing wait");
}

#[test]
fn a_wait_state_is_needed_beside_ir() {
    let ir = "define i32 @f(i32 %x, i32 %y) {
        %less = icmp ult i32 %x, 9
        %r = select i1 %less, i32 %y, i32 %x
        ret i32 %r
    }";
    let asm = "v_cmp_gt_u32 vcc, 9, v0\ns_nop 1\nv_cndmask_b32 v0, v0, v1, vcc\ns_setpc_b64 s[30:31]";
    assert_needs("gfx942", ir, asm, ("s_nop 1", "s_nop 0"), "gfx942 needs 2 wait states");
    assert_matches("gfx90a", ir, &asm.replace("s_nop 1", ""));
}

/// Each work-item of two waves leaves its id at `%mine`, and takes that of its partner in the other wave.
fn exchange(space: u32) -> String {
    format!(
        r#"@slots = addrspace(3) global [128 x i32] poison
        define amdgpu_kernel void @f(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %global)
                !reqd_work_group_size !0 {{
            %id = call i32 @llvm.amdgcn.workitem.id.x()
            %mine = getelementptr i32, ptr addrspace({space}) {base}, i32 %id
            store i32 %id, ptr addrspace({space}) %mine
            call void @llvm.amdgcn.s.barrier()
            %low = and i32 %id, 63
            %theirs = getelementptr i32, ptr addrspace({space}) {base}, i32 %low
            %v = load i32, ptr addrspace({space}) %theirs
            %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
            store i32 %v, ptr addrspace(1) %to
            ret void
        }}
        !0 = !{{i32 128, i32 1, i32 1}}"#,
        base = if space == 3 { "@slots" } else { "%global" }
    )
}

const EXCHANGE: &str = "f:
    s_load_dwordx4 s[0:3], s[0:1], 0
    v_lshlrev_b32 v1, 2, v0
    v_and_b32 v2, 0xff, v1
    s_waitcnt lgkmcnt(0)
    ds_write_b32 v1, v0
    s_waitcnt vmcnt(0) lgkmcnt(0)
    s_barrier
    ds_read_b32 v2, v2
    s_waitcnt lgkmcnt(0) vmcnt(0)
    global_store_dword v1, v2, s[0:1]
    s_endpgm
.amdhsa_kernel f
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_group_segment_fixed_size 512
    .amdhsa_next_free_vgpr 3
    .amdhsa_next_free_sgpr 4
    .amdhsa_reserve_vcc 0
.end_amdhsa_kernel";

#[test]
fn waves_race_without_a_barrier() {
    assert_needs("gfx900", &exchange(3), EXCHANGE, ("s_barrier", ""), "LDS race");
    assert_needs("gfx900", &exchange(3), EXCHANGE, ("s_waitcnt vmcnt(0) lgkmcnt(0)", ""), "did not wait");
    let in_global = EXCHANGE
        .replace("ds_write_b32 v1, v0", "global_store_dword v1, v0, s[2:3]")
        .replace("ds_read_b32 v2, v2", "global_load_dword v2, v2, s[2:3]");
    assert_needs("gfx900", &exchange(1), &in_global, ("s_barrier", ""), "global race");
}

#[test]
fn a_kernel_keeps_within_its_descriptor() {
    let changes = [
        ("size 512", "size 508", "asks for 508 bytes"),
        (".amdhsa_group_segment_fixed_size 512", "", "asks for 0 bytes"),
        ("vgpr 3", "vgpr 2", "asks for 2 VGPRs"),
        ("vgpr 3", "vgpr max(totalnumvgprs(0, 1), 2)", "asks for 2 VGPRs"),
        ("sgpr 4", "sgpr 3", "asks for 3 SGPRs"),
        ("s_barrier", "s_barrier\ns_mov_b64 vcc, 0", "no VCC"),
    ];
    for (from, to, said) in changes {
        assert_needs("gfx900", &exchange(3), EXCHANGE, (from, to), said);
    }
}

const THROUGH_ALLOCA: &str = r#"define amdgpu_kernel void @f(ptr addrspace(1) %out)
        "amdgpu-flat-work-group-size"="1,64" {
    %slot = alloca i32, addrspace(5)
    store i32 6, ptr addrspace(5) %slot
    %v = load i32, ptr addrspace(5) %slot
    store i32 %v, ptr addrspace(1) %out
    ret void
}"#;

fn through_alloca(store_and_load: &str, room: &str) -> String {
    format!(
        "f:
        s_load_b64 s[0:1], s[0:1], 0
        v_lshlrev_b32 v0, 2, v0
        v_dual_mov_b32 v1, 6 :: v_dual_mov_b32 v2, 0
        {store_and_load}
        s_waitcnt vmcnt(0) lgkmcnt(0)
        global_store_b32 v2, v1, s[0:1]
        s_endpgm
    .amdhsa_kernel f
        .amdhsa_user_sgpr_kernarg_segment_ptr 1
        {room}
    .end_amdhsa_kernel"
    )
}

#[test]
fn an_alloca_needs_room_in_scratch_or_in_lds() {
    let room = ".amdhsa_enable_private_segment 1\n.amdhsa_private_segment_fixed_size 12";
    let asm = through_alloca("scratch_store_b32 off, v1, off offset:8\nscratch_load_b32 v1, off, off offset:8", room);
    assert_needs("gfx1100", THROUGH_ALLOCA, &asm, ("size 12", "size 8"), "of scratch");
    assert_needs("gfx1100", THROUGH_ALLOCA, &asm, ("segment 1", "segment 0"), "of scratch");
    let asm = through_alloca("ds_store_b32 v0, v1\nds_load_b32 v1, v0", ".amdhsa_group_segment_fixed_size 256");
    assert_needs("gfx1100", THROUGH_ALLOCA, &asm, ("size 256", "size 16"), "of LDS");
}

#[test]
fn a_kernel_finds_its_own_part_of_scratch() {
    let kernel = |set_up: &str, store_and_load: &str| {
        format!(
            "f:
            {set_up}
            s_load_dwordx2 s[4:5], s[4:5], 0
            v_mov_b32 v1, 6
            v_mov_b32 v2, 0
            {store_and_load}
            s_waitcnt vmcnt(0) lgkmcnt(0)
            global_store_dword v2, v1, s[4:5]
            s_endpgm
        .amdhsa_kernel f
            .amdhsa_user_sgpr_private_segment_buffer 1
            .amdhsa_user_sgpr_kernarg_segment_ptr 1
            .amdhsa_user_sgpr_flat_scratch_init 1
            .amdhsa_system_sgpr_private_segment_wavefront_offset 1
            .amdhsa_private_segment_fixed_size 4
        .end_amdhsa_kernel"
        )
    };
    let add = "s_add_u32 s0, s0, s9\ns_addc_u32 s1, s1, 0";
    let asm = kernel(add, "buffer_store_dword v1, off, s[0:3], 0\nbuffer_load_dword v1, off, s[0:3], 0");
    assert_needs("gfx900", THROUGH_ALLOCA, &asm, (add, ""), "");
    let add = "s_add_u32 flat_scratch_lo, s6, s9\ns_addc_u32 flat_scratch_hi, s7, 0";
    let asm = kernel(add, "scratch_store_dword v2, v1, off\nscratch_load_dword v1, v2, off");
    assert_needs("gfx900", THROUGH_ALLOCA, &asm, (add, ""), "FLAT_SCRATCH");
}

#[test]
fn a_function_returns_and_leaves_what_the_kernel_set_up() {
    let (ir, asm) =
        ("define void @f(ptr addrspace(3) %p) {\nstore i32 1, ptr addrspace(3) %p\nret void\n}", ONE_TO_LDS);
    assert_needs("gfx803", ir, asm, ("s_setpc_b64 s[30:31]", "s_endpgm"), "s_endpgm is no return");
    assert_needs("gfx803", ir, asm, ("s_nop 0", "s_mov_b32 s2, 64"), "scratch descriptor changed");
    assert_needs("gfx803", ir, asm, ("s_nop 0", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 3"), "float mode");
    assert_needs("gfx803", ir, asm, ("s_mov_b32 m0, -1", ""), "M0 bounds LDS");
    assert_matches("gfx942", ir, &asm.replace("s_mov_b32 m0, -1", "").replace("s_nop 0", "s_mov_b32 s2, 64"));
}

const ONE_TO_LDS: &str = "s_mov_b32 m0, -1\nv_mov_b32 v1, 1\nds_write_b32 v0, v1\ns_nop 0\ns_setpc_b64 s[30:31]";

#[test]
fn gfx12_leaves_out_a_workgroup_id_that_is_not_asked_for() {
    let ir = "define amdgpu_kernel void @f(ptr addrspace(1) %out) {
        %y = call i32 @llvm.amdgcn.workgroup.id.y()
        %to = getelementptr i32, ptr addrspace(1) %out, i32 1
        store i32 %y, ptr addrspace(1) %to
        ret void
    }";
    let asm = "f:
        s_load_b64 s[0:1], s[0:1], 0
        v_mov_b32 v0, 0
        v_mov_b32 v1, ttmp7
        s_wait_kmcnt 0
        global_store_b32 v0, v1, s[0:1] offset:4
        s_endpgm
    .amdhsa_kernel f
        .amdhsa_user_sgpr_kernarg_segment_ptr 1
        .amdhsa_system_sgpr_workgroup_id_y 1
        .amdhsa_system_sgpr_workgroup_id_z 0
    .end_amdhsa_kernel";
    assert_needs("gfx1200", ir, asm, ("id_z 0", "id_z 1"), "");
    assert_needs("gfx1200", ir, asm, ("id_y 1", "id_y 0"), "");
}

/// `@a` is reached by three kernels, `@b` by two and `@c` by one.
const SHARED_BY_KERNELS: &str = "@a = addrspace(3) global i32 poison
    @b = addrspace(3) global i32 poison
    @c = addrspace(3) global [4 x i32] poison
    define void @use_a() { store i32 1, ptr addrspace(3) @a  ret void }
    define void @f(i32 inreg %x) { store i32 %x, ptr addrspace(3) @b  ret void }
    define void @use_c() { store i32 3, ptr addrspace(3) @c  ret void }
    define amdgpu_kernel void @k2() { call void @use_a()  call void @f(i32 inreg 2)  call void @use_c()  ret void }
    define amdgpu_kernel void @k1() { call void @use_a()  call void @f(i32 inreg 2)  ret void }
    define amdgpu_kernel void @k0() { call void @use_a()  ret void }";

#[test]
fn a_callee_finds_lds_globals_where_llc_puts_them() {
    // LLVM 15 packs @c, @a and @b.
    let fixed = "f:\nv_mov_b32 v0, 0\nv_mov_b32 v1, s16\nds_write_b32 v0, v1 offset:20\ns_setpc_b64 s[30:31]";
    assert_needs("gfx900", SHARED_BY_KERNELS, fixed, ("offset:20", "offset:16"), "");
    // LLVM 22 has @b at 4 in @k1, and at 32 in @k2.
    let looked_up = "f:
        s_getpc_b64 s[4:5]
        s_add_u32 s4, s4, llvm.amdgcn.lds.offset.table@rel32@lo+4
        s_addc_u32 s5, s5, llvm.amdgcn.lds.offset.table@rel32@hi+12
        s_lshl_b32 s6, s15, 2
        s_load_dword s4, s[4:5], s6
        s_waitcnt lgkmcnt(0)
        v_mov_b32 v0, s4
        v_mov_b32 v1, s16
        ds_write_b32 v0, v1
        s_setpc_b64 s[30:31]";
    assert_needs("gfx900", SHARED_BY_KERNELS, looked_up, ("s15, 2", "0, 2"), "");
    let with_table = format!("{looked_up}\n.rodata\nllvm.amdgcn.lds.offset.table:\n.long 4\n.long 32");
    assert_needs("gfx900", SHARED_BY_KERNELS, &with_table, (".long 32", ".long 16"), "");
}

#[test]
fn the_built_in_compiler_keeps_the_rules() {
    let division = "define float @f(float %x, float %y, i32 %i) {
        %q = fdiv float %x, %y
        %root = call float @llvm.sqrt.f32(float %q)
        %odd = trunc i32 %i to i1
        %r = select i1 %odd, float %root, float %q
        ret float %r
    }";
    for target in ["-mtriple=amdgcn -mcpu=gfx600", "gfx803", "gfx90a", "gfx942", "gfx1030", "gfx1200"] {
        for ir in [division, SUM_OF_TWO, THROUGH_ALLOCA, &exchange(3), SHARED_BY_KERNELS] {
            let report = check(target, ir, AsmSource::Builtin);
            assert_eq!(report.verdict, Verdict::Match, "{target}: {:?}\n{ir}", report.message);
        }
    }
}
