; A tiled transpose
; Each workgroup reads a 16 by 16 tile by rows into LDS and writes it out by columns. Delete the s_waitcnt
; after the load to see the early use reported.
; grid = 16,16 x 2,2

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=GFX9
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s --check-prefix=GFX942
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --check-prefix=GFX11
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s | FileCheck %s --check-prefix=GFX12

@transpose.tile = internal unnamed_addr addrspace(3) global [16 x [17 x i32]] undef, align 4

define amdgpu_kernel void @transpose(ptr addrspace(1) noalias writeonly align 4 %out, ptr addrspace(1) noalias readonly align 4 %in) #0 !reqd_work_group_size !0 {
entry:
  %0 = call i32 @llvm.amdgcn.workitem.id.x()
  %1 = call i32 @llvm.amdgcn.workitem.id.y()
  %2 = call i32 @llvm.amdgcn.workgroup.id.x()
  %mul.i = shl i32 %2, 4
  %3 = call i32 @llvm.amdgcn.workgroup.id.y()
  %mul1.i = shl i32 %3, 4
  %add.i = add i32 %mul1.i, %1
  %mul2.i = shl i32 %add.i, 5
  %add3.i = add i32 %mul.i, %0
  %add4.i = add i32 %add3.i, %mul2.i
  %idxprom.i = zext i32 %add4.i to i64
  %arrayidx.i = getelementptr inbounds nuw i32, ptr addrspace(1) %in, i64 %idxprom.i
  %4 = load i32, ptr addrspace(1) %arrayidx.i, align 4
  %arrayidx6.i = getelementptr inbounds nuw [17 x i32], ptr addrspace(3) @transpose.tile, i32 %1
  %arrayidx8.i = getelementptr inbounds nuw i32, ptr addrspace(3) %arrayidx6.i, i32 %0
  store i32 %4, ptr addrspace(3) %arrayidx8.i, align 4
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %arrayidx10.i = getelementptr inbounds nuw [17 x i32], ptr addrspace(3) @transpose.tile, i32 %0
  %arrayidx12.i = getelementptr inbounds nuw i32, ptr addrspace(3) %arrayidx10.i, i32 %1
  %5 = load i32, ptr addrspace(3) %arrayidx12.i, align 4
  %add13.i = add i32 %mul.i, %1
  %mul14.i = shl i32 %add13.i, 5
  %add15.i = add i32 %mul1.i, %0
  %add16.i = add i32 %add15.i, %mul14.i
  %idxprom17.i = zext i32 %add16.i to i64
  %arrayidx18.i = getelementptr inbounds nuw i32, ptr addrspace(1) %out, i64 %idxprom17.i
  store i32 %5, ptr addrspace(1) %arrayidx18.i, align 4
  ret void
; GFX9-LABEL: transpose:
; GFX9:       ; %bb.0: ; %entry
; GFX9-NEXT:    s_load_dwordx4 s[0:3], s[4:5], 0x0
; GFX9-NEXT:    s_lshl_b32 s4, s6, 4
; GFX9-NEXT:    s_lshl_b32 s5, s7, 4
; GFX9-NEXT:    v_or_b32_e32 v2, s5, v1
; GFX9-NEXT:    v_or_b32_e32 v3, s4, v0
; GFX9-NEXT:    v_lshl_add_u32 v2, v2, 5, v3
; GFX9-NEXT:    v_mov_b32_e32 v3, 0
; GFX9-NEXT:    v_lshlrev_b64 v[4:5], 2, v[2:3]
; GFX9-NEXT:    s_waitcnt lgkmcnt(0)
; GFX9-NEXT:    v_mov_b32_e32 v2, s3
; GFX9-NEXT:    v_add_co_u32_e32 v4, vcc, s2, v4
; GFX9-NEXT:    v_addc_co_u32_e32 v5, vcc, v2, v5, vcc
; GFX9-NEXT:    global_load_dword v4, v[4:5], off
; GFX9-NEXT:    v_mul_u32_u24_e32 v2, 0x44, v1
; GFX9-NEXT:    v_mul_u32_u24_e32 v5, 0x44, v0
; GFX9-NEXT:    v_lshl_add_u32 v6, v0, 2, v2
; GFX9-NEXT:    v_lshl_add_u32 v5, v1, 2, v5
; GFX9-NEXT:    v_or_b32_e32 v1, s4, v1
; GFX9-NEXT:    v_or_b32_e32 v0, s5, v0
; GFX9-NEXT:    v_lshl_add_u32 v2, v1, 5, v0
; GFX9-NEXT:    v_lshlrev_b64 v[0:1], 2, v[2:3]
; GFX9-NEXT:    v_mov_b32_e32 v3, s1
; GFX9-NEXT:    v_add_co_u32_e32 v0, vcc, s0, v0
; GFX9-NEXT:    v_addc_co_u32_e32 v1, vcc, v3, v1, vcc
; GFX9-NEXT:    s_waitcnt vmcnt(0)
; GFX9-NEXT:    ds_write_b32 v6, v4
; GFX9-NEXT:    s_waitcnt lgkmcnt(0)
; GFX9-NEXT:    s_barrier
; GFX9-NEXT:    ds_read_b32 v2, v5
; GFX9-NEXT:    s_waitcnt lgkmcnt(0)
; GFX9-NEXT:    global_store_dword v[0:1], v2, off
; GFX9-NEXT:    s_endpgm
; GFX942-LABEL: transpose:
; GFX942:       ; %bb.0: ; %entry
; GFX942-NEXT:    s_load_dwordx4 s[4:7], s[0:1], 0x0
; GFX942-NEXT:    s_lshl_b32 s0, s2, 4
; GFX942-NEXT:    s_lshl_b32 s1, s3, 4
; GFX942-NEXT:    v_bfe_u32 v4, v0, 10, 10
; GFX942-NEXT:    v_and_b32_e32 v5, 0x3ff, v0
; GFX942-NEXT:    v_or_b32_e32 v1, s1, v4
; GFX942-NEXT:    v_or_b32_e32 v0, s0, v5
; GFX942-NEXT:    v_lshl_add_u32 v0, v1, 5, v0
; GFX942-NEXT:    v_mov_b32_e32 v1, 0
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    v_lshl_add_u64 v[2:3], v[0:1], 2, s[6:7]
; GFX942-NEXT:    global_load_dword v3, v[2:3], off
; GFX942-NEXT:    v_mul_u32_u24_e32 v0, 0x44, v4
; GFX942-NEXT:    v_mul_u32_u24_e32 v2, 0x44, v5
; GFX942-NEXT:    v_lshl_add_u32 v0, v5, 2, v0
; GFX942-NEXT:    v_lshl_add_u32 v2, v4, 2, v2
; GFX942-NEXT:    s_waitcnt vmcnt(0)
; GFX942-NEXT:    ds_write_b32 v0, v3
; GFX942-NEXT:    v_or_b32_e32 v0, s0, v4
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    s_barrier
; GFX942-NEXT:    ds_read_b32 v3, v2
; GFX942-NEXT:    v_or_b32_e32 v2, s1, v5
; GFX942-NEXT:    v_lshl_add_u32 v0, v0, 5, v2
; GFX942-NEXT:    v_lshl_add_u64 v[0:1], v[0:1], 2, s[4:5]
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    global_store_dword v[0:1], v3, off
; GFX942-NEXT:    s_endpgm
; GFX11-LABEL: transpose:
; GFX11:       ; %bb.0: ; %entry
; GFX11-NEXT:    v_bfe_u32 v4, v0, 10, 10
; GFX11-NEXT:    v_and_b32_e32 v5, 0x3ff, v0
; GFX11-NEXT:    s_load_b128 s[0:3], s[0:1], 0x0
; GFX11-NEXT:    s_lshl_b32 s4, s15, 4
; GFX11-NEXT:    s_lshl_b32 s5, s14, 4
; GFX11-NEXT:    v_or_b32_e32 v0, s4, v4
; GFX11-NEXT:    v_or_b32_e32 v2, s5, v5
; GFX11-NEXT:    v_mov_b32_e32 v1, 0
; GFX11-NEXT:    v_or_b32_e32 v6, s5, v4
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX11-NEXT:    v_lshl_add_u32 v0, v0, 5, v2
; GFX11-NEXT:    v_lshlrev_b64 v[2:3], 2, v[0:1]
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX11-NEXT:    v_add_co_u32 v2, vcc_lo, s2, v2
; GFX11-NEXT:    v_add_co_ci_u32_e64 v3, null, s3, v3, vcc_lo
; GFX11-NEXT:    global_load_b32 v0, v[2:3], off
; GFX11-NEXT:    v_mul_u32_u24_e32 v2, 0x44, v4
; GFX11-NEXT:    v_mul_u32_u24_e32 v3, 0x44, v5
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
; GFX11-NEXT:    v_lshl_add_u32 v2, v5, 2, v2
; GFX11-NEXT:    v_lshl_add_u32 v3, v4, 2, v3
; GFX11-NEXT:    v_or_b32_e32 v5, s4, v5
; GFX11-NEXT:    s_waitcnt vmcnt(0)
; GFX11-NEXT:    ds_store_b32 v2, v0
; GFX11-NEXT:    v_lshl_add_u32 v0, v6, 5, v5
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX11-NEXT:    v_lshlrev_b64 v[0:1], 2, v[0:1]
; GFX11-NEXT:    v_add_co_u32 v0, vcc_lo, s0, v0
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT:    v_add_co_ci_u32_e64 v1, null, s1, v1, vcc_lo
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    s_barrier
; GFX11-NEXT:    buffer_gl0_inv
; GFX11-NEXT:    ds_load_b32 v2, v3
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    global_store_b32 v[0:1], v2, off
; GFX11-NEXT:    s_endpgm
; GFX12-LABEL: transpose:
; GFX12:       ; %bb.0: ; %entry
; GFX12-NEXT:    v_bfe_u32 v4, v0, 10, 10
; GFX12-NEXT:    v_and_b32_e32 v5, 0x3ff, v0
; GFX12-NEXT:    s_load_b128 s[0:3], s[0:1], 0x0
; GFX12-NEXT:    s_lshl_b32 s4, ttmp7, 4
; GFX12-NEXT:    s_lshl_b32 s5, ttmp9, 4
; GFX12-NEXT:    v_or_b32_e32 v0, s4, v4
; GFX12-NEXT:    v_or_b32_e32 v2, s5, v5
; GFX12-NEXT:    v_mov_b32_e32 v1, 0
; GFX12-NEXT:    s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX12-NEXT:    v_lshl_add_u32 v0, v0, 5, v2
; GFX12-NEXT:    v_lshlrev_b64_e32 v[2:3], 2, v[0:1]
; GFX12-NEXT:    s_wait_kmcnt 0x0
; GFX12-NEXT:    s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX12-NEXT:    v_add_co_u32 v2, vcc_lo, s2, v2
; GFX12-NEXT:    v_add_co_ci_u32_e64 v3, null, s3, v3, vcc_lo
; GFX12-NEXT:    global_load_b32 v0, v[2:3], off
; GFX12-NEXT:    v_mul_u32_u24_e32 v2, 0x44, v4
; GFX12-NEXT:    v_or_b32_e32 v3, s4, v5
; GFX12-NEXT:    s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_4) | instid1(VALU_DEP_2)
; GFX12-NEXT:    v_lshl_add_u32 v2, v5, 2, v2
; GFX12-NEXT:    s_wait_loadcnt 0x0
; GFX12-NEXT:    ds_store_b32 v2, v0
; GFX12-NEXT:    v_mul_u32_u24_e32 v0, 0x44, v5
; GFX12-NEXT:    v_or_b32_e32 v2, s5, v4
; GFX12-NEXT:    v_lshl_add_u32 v0, v4, 2, v0
; GFX12-NEXT:    s_wait_dscnt 0x0
; GFX12-NEXT:    s_barrier_signal -1
; GFX12-NEXT:    s_barrier_wait -1
; GFX12-NEXT:    global_inv scope:SCOPE_SE
; GFX12-NEXT:    ds_load_b32 v4, v0
; GFX12-NEXT:    v_lshl_add_u32 v0, v2, 5, v3
; GFX12-NEXT:    s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX12-NEXT:    v_lshlrev_b64_e32 v[0:1], 2, v[0:1]
; GFX12-NEXT:    v_add_co_u32 v0, vcc_lo, s0, v0
; GFX12-NEXT:    s_wait_alu depctr_va_vcc(0)
; GFX12-NEXT:    s_delay_alu instid0(VALU_DEP_2)
; GFX12-NEXT:    v_add_co_ci_u32_e64 v1, null, s1, v1, vcc_lo
; GFX12-NEXT:    s_wait_dscnt 0x0
; GFX12-NEXT:    global_store_b32 v[0:1], v4, off
; GFX12-NEXT:    s_endpgm
}

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-z" }

!0 = !{i32 16, i32 16, i32 1}
