; saxpy
; y = a x + y, one element for each work-item, over two workgroups. Switch to the second wave: the bounds
; check turns off its lanes past %n.
; grid = 64 x 2
; %a = 2.0
; %n = 100

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=GFX9
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s --check-prefix=GFX942
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --check-prefix=GFX11
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s | FileCheck %s --check-prefix=GFX12

define amdgpu_kernel void @saxpy(ptr addrspace(1) noalias align 4 %y, ptr addrspace(1) noalias readonly align 4 %x, float %a, i32 %n) #0 !reqd_work_group_size !0 {
entry:
  %0 = call i32 @llvm.amdgcn.workgroup.id.x()
  %mul.i = shl i32 %0, 6
  %1 = call i32 @llvm.amdgcn.workitem.id.x()
  %add.i = add i32 %mul.i, %1
  %cmp.i = icmp ult i32 %add.i, %n
  br i1 %cmp.i, label %if.then.i, label %exit

if.then.i:
  %idxprom.i = zext i32 %add.i to i64
  %arrayidx3.i = getelementptr inbounds nuw float, ptr addrspace(1) %y, i64 %idxprom.i
  %arrayidx.i = getelementptr inbounds nuw float, ptr addrspace(1) %x, i64 %idxprom.i
  %2 = load float, ptr addrspace(1) %arrayidx.i, align 4
  %3 = load float, ptr addrspace(1) %arrayidx3.i, align 4
  %4 = call float @llvm.fmuladd.f32(float %a, float %2, float %3)
  store float %4, ptr addrspace(1) %arrayidx3.i, align 4
  br label %exit

exit:
  ret void
; GFX9-LABEL: saxpy:
; GFX9:       ; %bb.0: ; %entry
; GFX9-NEXT:    s_load_dwordx2 s[0:1], s[4:5], 0x10
; GFX9-NEXT:    v_lshl_or_b32 v0, s6, 6, v0
; GFX9-NEXT:    s_waitcnt lgkmcnt(0)
; GFX9-NEXT:    v_cmp_gt_u32_e32 vcc, s1, v0
; GFX9-NEXT:    s_and_saveexec_b64 s[2:3], vcc
; GFX9-NEXT:    s_cbranch_execz .LBB0_2
; GFX9-NEXT:  ; %bb.1: ; %if.then.i
; GFX9-NEXT:    s_load_dwordx4 s[4:7], s[4:5], 0x0
; GFX9-NEXT:    v_mov_b32_e32 v1, 0
; GFX9-NEXT:    v_lshlrev_b64 v[0:1], 2, v[0:1]
; GFX9-NEXT:    s_waitcnt lgkmcnt(0)
; GFX9-NEXT:    v_mov_b32_e32 v3, s5
; GFX9-NEXT:    v_add_co_u32_e32 v2, vcc, s4, v0
; GFX9-NEXT:    v_addc_co_u32_e32 v3, vcc, v3, v1, vcc
; GFX9-NEXT:    v_mov_b32_e32 v4, s7
; GFX9-NEXT:    v_add_co_u32_e32 v0, vcc, s6, v0
; GFX9-NEXT:    v_addc_co_u32_e32 v1, vcc, v4, v1, vcc
; GFX9-NEXT:    global_load_dword v4, v[0:1], off
; GFX9-NEXT:    global_load_dword v5, v[2:3], off
; GFX9-NEXT:    s_waitcnt vmcnt(0)
; GFX9-NEXT:    v_fma_f32 v0, s0, v4, v5
; GFX9-NEXT:    global_store_dword v[2:3], v0, off
; GFX9-NEXT:  .LBB0_2: ; %exit
; GFX9-NEXT:    s_endpgm
; GFX942-LABEL: saxpy:
; GFX942:       ; %bb.0: ; %entry
; GFX942-NEXT:    s_load_dwordx2 s[4:5], s[0:1], 0x10
; GFX942-NEXT:    v_lshl_or_b32 v0, s2, 6, v0
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    v_cmp_gt_u32_e32 vcc, s5, v0
; GFX942-NEXT:    s_and_saveexec_b64 s[2:3], vcc
; GFX942-NEXT:    s_cbranch_execz .LBB0_2
; GFX942-NEXT:  ; %bb.1: ; %if.then.i
; GFX942-NEXT:    s_load_dwordx4 s[0:3], s[0:1], 0x0
; GFX942-NEXT:    v_mov_b32_e32 v1, 0
; GFX942-NEXT:    v_lshlrev_b64 v[0:1], 2, v[0:1]
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
; GFX942-NEXT:    v_lshl_add_u64 v[0:1], s[2:3], 0, v[0:1]
; GFX942-NEXT:    global_load_dword v4, v[0:1], off
; GFX942-NEXT:    global_load_dword v5, v[2:3], off
; GFX942-NEXT:    s_waitcnt vmcnt(0)
; GFX942-NEXT:    v_fmac_f32_e32 v5, s4, v4
; GFX942-NEXT:    global_store_dword v[2:3], v5, off
; GFX942-NEXT:  .LBB0_2: ; %exit
; GFX942-NEXT:    s_endpgm
; GFX11-LABEL: saxpy:
; GFX11:       ; %bb.0: ; %entry
; GFX11-NEXT:    s_load_b64 s[2:3], s[0:1], 0x10
; GFX11-NEXT:    v_lshl_or_b32 v0, s15, 6, v0
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT:    v_cmp_gt_u32_e32 vcc_lo, s3, v0
; GFX11-NEXT:    s_and_saveexec_b32 s3, vcc_lo
; GFX11-NEXT:    s_cbranch_execz .LBB0_2
; GFX11-NEXT:  ; %bb.1: ; %if.then.i
; GFX11-NEXT:    s_load_b128 s[4:7], s[0:1], 0x0
; GFX11-NEXT:    v_mov_b32_e32 v1, 0
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
; GFX11-NEXT:    v_lshlrev_b64 v[0:1], 2, v[0:1]
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    v_add_co_u32 v2, vcc_lo, s6, v0
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
; GFX11-NEXT:    v_add_co_ci_u32_e64 v3, null, s7, v1, vcc_lo
; GFX11-NEXT:    v_add_co_u32 v0, vcc_lo, s4, v0
; GFX11-NEXT:    v_add_co_ci_u32_e64 v1, null, s5, v1, vcc_lo
; GFX11-NEXT:    global_load_b32 v2, v[2:3], off
; GFX11-NEXT:    global_load_b32 v3, v[0:1], off
; GFX11-NEXT:    s_waitcnt vmcnt(0)
; GFX11-NEXT:    v_fmac_f32_e32 v3, s2, v2
; GFX11-NEXT:    global_store_b32 v[0:1], v3, off
; GFX11-NEXT:  .LBB0_2: ; %exit
; GFX11-NEXT:    s_endpgm
; GFX12-LABEL: saxpy:
; GFX12:       ; %bb.0: ; %entry
; GFX12-NEXT:    s_load_b64 s[2:3], s[0:1], 0x10
; GFX12-NEXT:    v_lshl_or_b32 v0, ttmp9, 6, v0
; GFX12-NEXT:    s_wait_kmcnt 0x0
; GFX12-NEXT:    s_delay_alu instid0(VALU_DEP_1)
; GFX12-NEXT:    v_cmp_gt_u32_e32 vcc_lo, s3, v0
; GFX12-NEXT:    s_and_saveexec_b32 s3, vcc_lo
; GFX12-NEXT:    s_cbranch_execz .LBB0_2
; GFX12-NEXT:  ; %bb.1: ; %if.then.i
; GFX12-NEXT:    s_load_b128 s[4:7], s[0:1], 0x0
; GFX12-NEXT:    v_mov_b32_e32 v1, 0
; GFX12-NEXT:    s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
; GFX12-NEXT:    v_lshlrev_b64_e32 v[0:1], 2, v[0:1]
; GFX12-NEXT:    s_wait_kmcnt 0x0
; GFX12-NEXT:    v_add_co_u32 v2, vcc_lo, s6, v0
; GFX12-NEXT:    s_delay_alu instid0(VALU_DEP_1)
; GFX12-NEXT:    v_add_co_ci_u32_e64 v3, null, s7, v1, vcc_lo
; GFX12-NEXT:    v_add_co_u32 v0, vcc_lo, s4, v0
; GFX12-NEXT:    s_wait_alu depctr_va_vcc(0)
; GFX12-NEXT:    v_add_co_ci_u32_e64 v1, null, s5, v1, vcc_lo
; GFX12-NEXT:    global_load_b32 v2, v[2:3], off
; GFX12-NEXT:    global_load_b32 v3, v[0:1], off
; GFX12-NEXT:    s_wait_loadcnt 0x0
; GFX12-NEXT:    v_fmac_f32_e32 v3, s2, v2
; GFX12-NEXT:    global_store_b32 v[0:1], v3, off
; GFX12-NEXT:  .LBB0_2: ; %exit
; GFX12-NEXT:    s_endpgm
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" }

!0 = !{i32 64, i32 1, i32 1}
