; A reduction in LDS
; The waves of a workgroup add up 128 numbers in shared memory, halving the active lanes each round and
; meeting at a barrier. Delete s_barrier from the asm to see the race reported.
; grid = 128 x 2

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=GFX9
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s --check-prefix=GFX942
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --check-prefix=GFX11
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s | FileCheck %s --check-prefix=GFX12

@reduce.partial = internal unnamed_addr addrspace(3) global [128 x i32] undef, align 4

define amdgpu_kernel void @reduce(ptr addrspace(1) noalias writeonly align 4 %sums, ptr addrspace(1) noalias readonly align 4 %in) #0 !reqd_work_group_size !0 {
entry:
  %0 = call i32 @llvm.amdgcn.workitem.id.x()
  %1 = call i32 @llvm.amdgcn.workgroup.id.x()
  %mul.i = shl i32 %1, 7
  %add.i = add i32 %mul.i, %0
  %idxprom.i = zext i32 %add.i to i64
  %arrayidx.i = getelementptr inbounds nuw i32, ptr addrspace(1) %in, i64 %idxprom.i
  %2 = load i32, ptr addrspace(1) %arrayidx.i, align 4
  %arrayidx2.i = getelementptr inbounds nuw i32, ptr addrspace(3) @reduce.partial, i32 %0
  store i32 %2, ptr addrspace(3) %arrayidx2.i, align 4
  br label %for.body.i

for.cond.cleanup.i:
  %cmp10.i = icmp eq i32 %0, 0
  br i1 %cmp10.i, label %if.then11.i, label %exit

for.body.i:
  %stride.0.i1 = phi i32 [ 64, %entry ], [ %div23.i, %for.inc.i ]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %cmp3.i = icmp samesign ult i32 %0, %stride.0.i1
  br i1 %cmp3.i, label %if.then.i, label %for.inc.i

if.then.i:
  %arrayidx6.i = getelementptr inbounds nuw i32, ptr addrspace(3) %arrayidx2.i, i32 %stride.0.i1
  %3 = load i32, ptr addrspace(3) %arrayidx6.i, align 4
  %4 = load i32, ptr addrspace(3) %arrayidx2.i, align 4
  %add9.i = add i32 %4, %3
  store i32 %add9.i, ptr addrspace(3) %arrayidx2.i, align 4
  br label %for.inc.i

for.inc.i:
  %div23.i = lshr i32 %stride.0.i1, 1
  %cmp.not.i = icmp eq i32 %div23.i, 0
  br i1 %cmp.not.i, label %for.cond.cleanup.i, label %for.body.i

if.then11.i:
  %idxprom12.i = zext i32 %1 to i64
  %arrayidx13.i = getelementptr inbounds nuw i32, ptr addrspace(1) %sums, i64 %idxprom12.i
  %5 = load i32, ptr addrspace(3) @reduce.partial, align 4
  store i32 %5, ptr addrspace(1) %arrayidx13.i, align 4
  br label %exit

exit:
  ret void
; GFX9-LABEL: reduce:
; GFX9:       ; %bb.0: ; %entry
; GFX9-NEXT:    s_load_dwordx4 s[0:3], s[4:5], 0x0
; GFX9-NEXT:    v_lshl_or_b32 v1, s6, 7, v0
; GFX9-NEXT:    v_mov_b32_e32 v2, 0
; GFX9-NEXT:    v_lshlrev_b64 v[1:2], 2, v[1:2]
; GFX9-NEXT:    s_mov_b32 s4, 64
; GFX9-NEXT:    s_waitcnt lgkmcnt(0)
; GFX9-NEXT:    v_mov_b32_e32 v3, s3
; GFX9-NEXT:    v_add_co_u32_e32 v1, vcc, s2, v1
; GFX9-NEXT:    v_addc_co_u32_e32 v2, vcc, v3, v2, vcc
; GFX9-NEXT:    global_load_dword v2, v[1:2], off
; GFX9-NEXT:    v_lshlrev_b32_e32 v1, 2, v0
; GFX9-NEXT:    s_waitcnt vmcnt(0)
; GFX9-NEXT:    ds_write_b32 v1, v2
; GFX9-NEXT:    s_branch .LBB0_2
; GFX9-NEXT:  .LBB0_1: ; %for.inc.i
; GFX9-NEXT:    ; in Loop: Header=BB0_2 Depth=1
; GFX9-NEXT:    s_or_b64 exec, exec, s[2:3]
; GFX9-NEXT:    s_lshr_b32 s4, s4, 1
; GFX9-NEXT:    s_cmp_eq_u32 s4, 0
; GFX9-NEXT:    s_cbranch_scc1 .LBB0_4
; GFX9-NEXT:  .LBB0_2: ; %for.body.i
; GFX9-NEXT:    ; =>This Inner Loop Header: Depth=1
; GFX9-NEXT:    v_cmp_gt_u32_e32 vcc, s4, v0
; GFX9-NEXT:    s_waitcnt lgkmcnt(0)
; GFX9-NEXT:    s_barrier
; GFX9-NEXT:    s_and_saveexec_b64 s[2:3], vcc
; GFX9-NEXT:    s_cbranch_execz .LBB0_1
; GFX9-NEXT:  ; %bb.3: ; %if.then.i
; GFX9-NEXT:    ; in Loop: Header=BB0_2 Depth=1
; GFX9-NEXT:    v_lshl_add_u32 v2, s4, 2, v1
; GFX9-NEXT:    ds_read_b32 v2, v2
; GFX9-NEXT:    ds_read_b32 v3, v1
; GFX9-NEXT:    s_waitcnt lgkmcnt(0)
; GFX9-NEXT:    v_add_u32_e32 v2, v3, v2
; GFX9-NEXT:    ds_write_b32 v1, v2
; GFX9-NEXT:    s_branch .LBB0_1
; GFX9-NEXT:  .LBB0_4: ; %for.cond.cleanup.i
; GFX9-NEXT:    s_mov_b32 s7, 0
; GFX9-NEXT:    v_cmp_eq_u32_e32 vcc, 0, v0
; GFX9-NEXT:    s_and_saveexec_b64 s[2:3], vcc
; GFX9-NEXT:    s_cbranch_execz .LBB0_6
; GFX9-NEXT:  ; %bb.5: ; %if.then11.i
; GFX9-NEXT:    v_mov_b32_e32 v0, 0
; GFX9-NEXT:    ds_read_b32 v1, v0
; GFX9-NEXT:    s_lshl_b64 s[2:3], s[6:7], 2
; GFX9-NEXT:    s_add_u32 s0, s0, s2
; GFX9-NEXT:    s_addc_u32 s1, s1, s3
; GFX9-NEXT:    s_waitcnt lgkmcnt(0)
; GFX9-NEXT:    global_store_dword v0, v1, s[0:1]
; GFX9-NEXT:  .LBB0_6: ; %exit
; GFX9-NEXT:    s_endpgm
; GFX942-LABEL: reduce:
; GFX942:       ; %bb.0: ; %entry
; GFX942-NEXT:    s_load_dwordx4 s[4:7], s[0:1], 0x0
; GFX942-NEXT:    v_mov_b32_e32 v3, 0
; GFX942-NEXT:    v_lshl_or_b32 v2, s2, 7, v0
; GFX942-NEXT:    v_lshlrev_b32_e32 v1, 2, v0
; GFX942-NEXT:    s_mov_b32 s3, 64
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    v_lshl_add_u64 v[2:3], v[2:3], 2, s[6:7]
; GFX942-NEXT:    global_load_dword v2, v[2:3], off
; GFX942-NEXT:    s_waitcnt vmcnt(0)
; GFX942-NEXT:    ds_write_b32 v1, v2
; GFX942-NEXT:    s_branch .LBB0_2
; GFX942-NEXT:  .LBB0_1: ; %for.inc.i
; GFX942-NEXT:    ; in Loop: Header=BB0_2 Depth=1
; GFX942-NEXT:    s_or_b64 exec, exec, s[0:1]
; GFX942-NEXT:    s_lshr_b32 s3, s3, 1
; GFX942-NEXT:    s_cmp_eq_u32 s3, 0
; GFX942-NEXT:    s_cbranch_scc1 .LBB0_4
; GFX942-NEXT:  .LBB0_2: ; %for.body.i
; GFX942-NEXT:    ; =>This Inner Loop Header: Depth=1
; GFX942-NEXT:    v_cmp_gt_u32_e32 vcc, s3, v0
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    s_barrier
; GFX942-NEXT:    s_and_saveexec_b64 s[0:1], vcc
; GFX942-NEXT:    s_cbranch_execz .LBB0_1
; GFX942-NEXT:  ; %bb.3: ; %if.then.i
; GFX942-NEXT:    ; in Loop: Header=BB0_2 Depth=1
; GFX942-NEXT:    v_lshl_add_u32 v2, s3, 2, v1
; GFX942-NEXT:    ds_read_b32 v2, v2
; GFX942-NEXT:    ds_read_b32 v3, v1
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    v_add_u32_e32 v2, v3, v2
; GFX942-NEXT:    ds_write_b32 v1, v2
; GFX942-NEXT:    s_branch .LBB0_1
; GFX942-NEXT:  .LBB0_4: ; %for.cond.cleanup.i
; GFX942-NEXT:    s_mov_b32 s3, 0
; GFX942-NEXT:    v_cmp_eq_u32_e32 vcc, 0, v0
; GFX942-NEXT:    s_and_saveexec_b64 s[0:1], vcc
; GFX942-NEXT:    s_cbranch_execz .LBB0_6
; GFX942-NEXT:  ; %bb.5: ; %if.then11.i
; GFX942-NEXT:    v_mov_b32_e32 v0, 0
; GFX942-NEXT:    ds_read_b32 v1, v0
; GFX942-NEXT:    s_lshl_b64 s[0:1], s[2:3], 2
; GFX942-NEXT:    s_add_u32 s0, s4, s0
; GFX942-NEXT:    s_addc_u32 s1, s5, s1
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    global_store_dword v0, v1, s[0:1]
; GFX942-NEXT:  .LBB0_6: ; %exit
; GFX942-NEXT:    s_endpgm
; GFX11-LABEL: reduce:
; GFX11:       ; %bb.0: ; %entry
; GFX11-NEXT:    s_load_b128 s[0:3], s[0:1], 0x0
; GFX11-NEXT:    s_mov_b32 s4, s15
; GFX11-NEXT:    v_mov_b32_e32 v2, 0
; GFX11-NEXT:    v_lshl_or_b32 v1, s4, 7, v0
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
; GFX11-NEXT:    v_lshlrev_b64 v[1:2], 2, v[1:2]
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    v_add_co_u32 v1, vcc_lo, s2, v1
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT:    v_add_co_ci_u32_e64 v2, null, s3, v2, vcc_lo
; GFX11-NEXT:    s_mov_b32 s2, 64
; GFX11-NEXT:    global_load_b32 v2, v[1:2], off
; GFX11-NEXT:    v_lshlrev_b32_e32 v1, 2, v0
; GFX11-NEXT:    s_waitcnt vmcnt(0)
; GFX11-NEXT:    ds_store_b32 v1, v2
; GFX11-NEXT:    s_branch .LBB0_2
; GFX11-NEXT:    .p2align 6
; GFX11-NEXT:  .LBB0_1: ; %for.inc.i
; GFX11-NEXT:    ; in Loop: Header=BB0_2 Depth=1
; GFX11-NEXT:    s_or_b32 exec_lo, exec_lo, s3
; GFX11-NEXT:    s_lshr_b32 s2, s2, 1
; GFX11-NEXT:    s_delay_alu instid0(SALU_CYCLE_1)
; GFX11-NEXT:    s_cmp_eq_u32 s2, 0
; GFX11-NEXT:    s_cbranch_scc1 .LBB0_4
; GFX11-NEXT:  .LBB0_2: ; %for.body.i
; GFX11-NEXT:    ; =>This Inner Loop Header: Depth=1
; GFX11-NEXT:    s_mov_b32 s3, exec_lo
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    s_barrier
; GFX11-NEXT:    buffer_gl0_inv
; GFX11-NEXT:    v_cmpx_gt_u32_e64 s2, v0
; GFX11-NEXT:    s_cbranch_execz .LBB0_1
; GFX11-NEXT:  ; %bb.3: ; %if.then.i
; GFX11-NEXT:    ; in Loop: Header=BB0_2 Depth=1
; GFX11-NEXT:    v_lshl_add_u32 v2, s2, 2, v1
; GFX11-NEXT:    ds_load_b32 v2, v2
; GFX11-NEXT:    ds_load_b32 v3, v1
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    v_add_nc_u32_e32 v2, v3, v2
; GFX11-NEXT:    ds_store_b32 v1, v2
; GFX11-NEXT:    s_branch .LBB0_1
; GFX11-NEXT:  .LBB0_4: ; %for.cond.cleanup.i
; GFX11-NEXT:    s_mov_b32 s5, 0
; GFX11-NEXT:    s_mov_b32 s2, exec_lo
; GFX11-NEXT:    v_cmpx_eq_u32_e32 0, v0
; GFX11-NEXT:    s_cbranch_execz .LBB0_6
; GFX11-NEXT:  ; %bb.5: ; %if.then11.i
; GFX11-NEXT:    v_mov_b32_e32 v0, 0
; GFX11-NEXT:    s_lshl_b64 s[2:3], s[4:5], 2
; GFX11-NEXT:    s_delay_alu instid0(SALU_CYCLE_1)
; GFX11-NEXT:    s_add_u32 s0, s0, s2
; GFX11-NEXT:    s_addc_u32 s1, s1, s3
; GFX11-NEXT:    ds_load_b32 v1, v0
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    global_store_b32 v0, v1, s[0:1]
; GFX11-NEXT:  .LBB0_6: ; %exit
; GFX11-NEXT:    s_endpgm
; GFX12-LABEL: reduce:
; GFX12:       ; %bb.0: ; %entry
; GFX12-NEXT:    s_load_b128 s[0:3], s[0:1], 0x0
; GFX12-NEXT:    v_mov_b32_e32 v2, 0
; GFX12-NEXT:    v_lshl_or_b32 v1, ttmp9, 7, v0
; GFX12-NEXT:    s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
; GFX12-NEXT:    v_lshlrev_b64_e32 v[1:2], 2, v[1:2]
; GFX12-NEXT:    s_wait_kmcnt 0x0
; GFX12-NEXT:    v_add_co_u32 v1, vcc_lo, s2, v1
; GFX12-NEXT:    s_delay_alu instid0(VALU_DEP_1)
; GFX12-NEXT:    v_add_co_ci_u32_e64 v2, null, s3, v2, vcc_lo
; GFX12-NEXT:    s_mov_b32 s2, 64
; GFX12-NEXT:    global_load_b32 v2, v[1:2], off
; GFX12-NEXT:    v_lshlrev_b32_e32 v1, 2, v0
; GFX12-NEXT:    s_wait_loadcnt 0x0
; GFX12-NEXT:    ds_store_b32 v1, v2
; GFX12-NEXT:    s_branch .LBB0_2
; GFX12-NEXT:  .LBB0_1: ; %for.inc.i
; GFX12-NEXT:    ; in Loop: Header=BB0_2 Depth=1
; GFX12-NEXT:    s_or_b32 exec_lo, exec_lo, s3
; GFX12-NEXT:    s_lshr_b32 s2, s2, 1
; GFX12-NEXT:    s_wait_alu depctr_sa_sdst(0)
; GFX12-NEXT:    s_cmp_eq_u32 s2, 0
; GFX12-NEXT:    s_cbranch_scc1 .LBB0_4
; GFX12-NEXT:  .LBB0_2: ; %for.body.i
; GFX12-NEXT:    ; =>This Inner Loop Header: Depth=1
; GFX12-NEXT:    s_wait_dscnt 0x0
; GFX12-NEXT:    s_barrier_signal -1
; GFX12-NEXT:    s_mov_b32 s3, exec_lo
; GFX12-NEXT:    s_barrier_wait -1
; GFX12-NEXT:    global_inv scope:SCOPE_SE
; GFX12-NEXT:    s_wait_alu depctr_sa_sdst(0)
; GFX12-NEXT:    v_cmpx_gt_u32_e64 s2, v0
; GFX12-NEXT:    s_cbranch_execz .LBB0_1
; GFX12-NEXT:  ; %bb.3: ; %if.then.i
; GFX12-NEXT:    ; in Loop: Header=BB0_2 Depth=1
; GFX12-NEXT:    v_lshl_add_u32 v2, s2, 2, v1
; GFX12-NEXT:    ds_load_b32 v2, v2
; GFX12-NEXT:    ds_load_b32 v3, v1
; GFX12-NEXT:    s_wait_dscnt 0x0
; GFX12-NEXT:    v_add_nc_u32_e32 v2, v3, v2
; GFX12-NEXT:    ds_store_b32 v1, v2
; GFX12-NEXT:    s_branch .LBB0_1
; GFX12-NEXT:  .LBB0_4: ; %for.cond.cleanup.i
; GFX12-NEXT:    s_mov_b32 s3, 0
; GFX12-NEXT:    s_mov_b32 s2, exec_lo
; GFX12-NEXT:    v_cmpx_eq_u32_e32 0, v0
; GFX12-NEXT:    s_cbranch_execz .LBB0_6
; GFX12-NEXT:  ; %bb.5: ; %if.then11.i
; GFX12-NEXT:    v_mov_b32_e32 v0, 0
; GFX12-NEXT:    s_mov_b32 s2, ttmp9
; GFX12-NEXT:    s_wait_alu depctr_sa_sdst(0)
; GFX12-NEXT:    s_lshl_b64 s[2:3], s[2:3], 2
; GFX12-NEXT:    s_wait_alu depctr_sa_sdst(0)
; GFX12-NEXT:    s_add_nc_u64 s[0:1], s[0:1], s[2:3]
; GFX12-NEXT:    ds_load_b32 v1, v0
; GFX12-NEXT:    s_wait_dscnt 0x0
; GFX12-NEXT:    global_store_b32 v0, v1, s[0:1]
; GFX12-NEXT:  .LBB0_6: ; %exit
; GFX12-NEXT:    s_endpgm
}

attributes #0 = { "amdgpu-flat-work-group-size"="128,128" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" }

!0 = !{i32 128, i32 1, i32 1}
