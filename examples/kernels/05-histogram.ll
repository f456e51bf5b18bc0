; An atomic histogram
; Lanes count into 16 bins in LDS with an atomic add, then the first 16 lanes add their workgroup's bins to
; the result.
; grid = 128 x 2

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=GFX9
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s --check-prefix=GFX942
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --check-prefix=GFX11
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s | FileCheck %s --check-prefix=GFX12

@histogram.counts = internal addrspace(3) global [16 x i32] undef, align 4

define amdgpu_kernel void @histogram(ptr addrspace(1) noalias align 4 %bins, ptr addrspace(1) noalias readonly align 1 %in) #0 !reqd_work_group_size !0 {
entry:
  %0 = call i32 @llvm.amdgcn.workitem.id.x()
  %cmp.i = icmp samesign ult i32 %0, 16
  br i1 %cmp.i, label %if.then.i, label %if.end.i

if.then.i:
  %arrayidx.i = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.counts, i32 %0
  store i32 0, ptr addrspace(3) %arrayidx.i, align 4
  br label %if.end.i

if.end.i:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %1 = call i32 @llvm.amdgcn.workgroup.id.x()
  %mul.i = shl i32 %1, 7
  %add.i = add i32 %mul.i, %0
  %idxprom1.i = zext i32 %add.i to i64
  %arrayidx2.i = getelementptr inbounds nuw i8, ptr addrspace(1) %in, i64 %idxprom1.i
  %2 = load i8, ptr addrspace(1) %arrayidx2.i, align 1
  %3 = and i8 %2, 15
  %4 = zext nneg i8 %3 to i32
  %arrayidx4.i = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.counts, i32 %4
  %5 = atomicrmw add ptr addrspace(3) %arrayidx4.i, i32 1 syncscope("workgroup") monotonic, align 4
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  br i1 %cmp.i, label %if.then7.i, label %exit

if.then7.i:
  %arrayidx12.i = getelementptr inbounds nuw i32, ptr addrspace(3) @histogram.counts, i32 %0
  %idxprom8.i = zext nneg i32 %0 to i64
  %arrayidx9.i = getelementptr inbounds nuw i32, ptr addrspace(1) %bins, i64 %idxprom8.i
  %6 = load i32, ptr addrspace(3) %arrayidx12.i, align 4
  %7 = atomicrmw add ptr addrspace(1) %arrayidx9.i, i32 %6 syncscope("agent") monotonic, align 4
  br label %exit

exit:
  ret void
; GFX9-LABEL: histogram:
; GFX9:       ; %bb.0: ; %entry
; GFX9-NEXT:    s_load_dwordx2 s[0:1], s[4:5], 0x8
; GFX9-NEXT:    v_cmp_gt_u32_e32 vcc, 16, v0
; GFX9-NEXT:    v_lshlrev_b32_e32 v1, 2, v0
; GFX9-NEXT:    s_and_saveexec_b64 s[2:3], vcc
; GFX9-NEXT:  ; %bb.1: ; %if.then.i
; GFX9-NEXT:    v_mov_b32_e32 v2, 0
; GFX9-NEXT:    ds_write_b32 v1, v2
; GFX9-NEXT:  ; %bb.2: ; %if.end.i
; GFX9-NEXT:    s_or_b64 exec, exec, s[2:3]
; GFX9-NEXT:    v_lshl_or_b32 v0, s6, 7, v0
; GFX9-NEXT:    s_waitcnt lgkmcnt(0)
; GFX9-NEXT:    s_barrier
; GFX9-NEXT:    global_load_ubyte v0, v0, s[0:1]
; GFX9-NEXT:    v_mov_b32_e32 v2, 1
; GFX9-NEXT:    s_waitcnt vmcnt(0)
; GFX9-NEXT:    v_and_b32_e32 v0, 15, v0
; GFX9-NEXT:    v_lshlrev_b32_e32 v0, 2, v0
; GFX9-NEXT:    ds_add_u32 v0, v2
; GFX9-NEXT:    s_waitcnt lgkmcnt(0)
; GFX9-NEXT:    s_barrier
; GFX9-NEXT:    s_and_saveexec_b64 s[0:1], vcc
; GFX9-NEXT:    s_cbranch_execz .LBB0_4
; GFX9-NEXT:  ; %bb.3: ; %if.then7.i
; GFX9-NEXT:    s_load_dwordx2 s[0:1], s[4:5], 0x0
; GFX9-NEXT:    ds_read_b32 v0, v1
; GFX9-NEXT:    s_waitcnt lgkmcnt(0)
; GFX9-NEXT:    global_atomic_add v1, v0, s[0:1]
; GFX9-NEXT:  .LBB0_4: ; %exit
; GFX9-NEXT:    s_endpgm
; GFX942-LABEL: histogram:
; GFX942:       ; %bb.0: ; %entry
; GFX942-NEXT:    s_load_dwordx2 s[4:5], s[0:1], 0x8
; GFX942-NEXT:    v_cmp_gt_u32_e32 vcc, 16, v0
; GFX942-NEXT:    v_lshlrev_b32_e32 v1, 2, v0
; GFX942-NEXT:    s_and_saveexec_b64 s[6:7], vcc
; GFX942-NEXT:  ; %bb.1: ; %if.then.i
; GFX942-NEXT:    v_mov_b32_e32 v2, 0
; GFX942-NEXT:    ds_write_b32 v1, v2
; GFX942-NEXT:  ; %bb.2: ; %if.end.i
; GFX942-NEXT:    s_or_b64 exec, exec, s[6:7]
; GFX942-NEXT:    v_lshl_or_b32 v0, s2, 7, v0
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    s_barrier
; GFX942-NEXT:    global_load_ubyte v0, v0, s[4:5]
; GFX942-NEXT:    v_mov_b32_e32 v2, 1
; GFX942-NEXT:    s_waitcnt vmcnt(0)
; GFX942-NEXT:    v_and_b32_e32 v0, 15, v0
; GFX942-NEXT:    v_lshlrev_b32_e32 v0, 2, v0
; GFX942-NEXT:    ds_add_u32 v0, v2
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    s_barrier
; GFX942-NEXT:    s_and_saveexec_b64 s[2:3], vcc
; GFX942-NEXT:    s_cbranch_execz .LBB0_4
; GFX942-NEXT:  ; %bb.3: ; %if.then7.i
; GFX942-NEXT:    s_load_dwordx2 s[0:1], s[0:1], 0x0
; GFX942-NEXT:    ds_read_b32 v0, v1
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    global_atomic_add v1, v0, s[0:1]
; GFX942-NEXT:  .LBB0_4: ; %exit
; GFX942-NEXT:    s_endpgm
; GFX11-LABEL: histogram:
; GFX11:       ; %bb.0: ; %entry
; GFX11-NEXT:    s_load_b64 s[2:3], s[0:1], 0x8
; GFX11-NEXT:    v_cmp_gt_u32_e32 vcc_lo, 16, v0
; GFX11-NEXT:    v_lshlrev_b32_e32 v1, 2, v0
; GFX11-NEXT:    s_and_saveexec_b32 s4, vcc_lo
; GFX11-NEXT:  ; %bb.1: ; %if.then.i
; GFX11-NEXT:    v_mov_b32_e32 v2, 0
; GFX11-NEXT:    ds_store_b32 v1, v2
; GFX11-NEXT:  ; %bb.2: ; %if.end.i
; GFX11-NEXT:    s_or_b32 exec_lo, exec_lo, s4
; GFX11-NEXT:    v_lshl_or_b32 v0, s15, 7, v0
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    s_barrier
; GFX11-NEXT:    buffer_gl0_inv
; GFX11-NEXT:    v_mov_b32_e32 v2, 1
; GFX11-NEXT:    global_load_u8 v0, v0, s[2:3]
; GFX11-NEXT:    s_waitcnt vmcnt(0)
; GFX11-NEXT:    v_and_b32_e32 v0, 15, v0
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT:    v_lshlrev_b32_e32 v0, 2, v0
; GFX11-NEXT:    ds_add_u32 v0, v2
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    s_barrier
; GFX11-NEXT:    buffer_gl0_inv
; GFX11-NEXT:    s_and_saveexec_b32 s2, vcc_lo
; GFX11-NEXT:    s_cbranch_execz .LBB0_4
; GFX11-NEXT:  ; %bb.3: ; %if.then7.i
; GFX11-NEXT:    s_load_b64 s[0:1], s[0:1], 0x0
; GFX11-NEXT:    ds_load_b32 v0, v1
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    global_atomic_add_u32 v1, v0, s[0:1]
; GFX11-NEXT:  .LBB0_4: ; %exit
; GFX11-NEXT:    s_endpgm
; GFX12-LABEL: histogram:
; GFX12:       ; %bb.0: ; %entry
; GFX12-NEXT:    s_load_b64 s[2:3], s[0:1], 0x8
; GFX12-NEXT:    v_cmp_gt_u32_e32 vcc_lo, 16, v0
; GFX12-NEXT:    v_lshlrev_b32_e32 v1, 2, v0
; GFX12-NEXT:    s_and_saveexec_b32 s4, vcc_lo
; GFX12-NEXT:  ; %bb.1: ; %if.then.i
; GFX12-NEXT:    v_mov_b32_e32 v2, 0
; GFX12-NEXT:    ds_store_b32 v1, v2
; GFX12-NEXT:  ; %bb.2: ; %if.end.i
; GFX12-NEXT:    s_or_b32 exec_lo, exec_lo, s4
; GFX12-NEXT:    s_wait_dscnt 0x0
; GFX12-NEXT:    s_barrier_signal -1
; GFX12-NEXT:    v_lshl_or_b32 v0, ttmp9, 7, v0
; GFX12-NEXT:    v_mov_b32_e32 v2, 1
; GFX12-NEXT:    s_barrier_wait -1
; GFX12-NEXT:    global_inv scope:SCOPE_SE
; GFX12-NEXT:    s_wait_kmcnt 0x0
; GFX12-NEXT:    global_load_u8 v0, v0, s[2:3]
; GFX12-NEXT:    s_wait_loadcnt 0x0
; GFX12-NEXT:    v_and_b32_e32 v0, 15, v0
; GFX12-NEXT:    s_delay_alu instid0(VALU_DEP_1)
; GFX12-NEXT:    v_lshlrev_b32_e32 v0, 2, v0
; GFX12-NEXT:    ds_add_u32 v0, v2
; GFX12-NEXT:    s_wait_dscnt 0x0
; GFX12-NEXT:    s_barrier_signal -1
; GFX12-NEXT:    s_barrier_wait -1
; GFX12-NEXT:    global_inv scope:SCOPE_SE
; GFX12-NEXT:    s_and_saveexec_b32 s2, vcc_lo
; GFX12-NEXT:    s_cbranch_execz .LBB0_4
; GFX12-NEXT:  ; %bb.3: ; %if.then7.i
; GFX12-NEXT:    s_load_b64 s[0:1], s[0:1], 0x0
; GFX12-NEXT:    ds_load_b32 v0, v1
; GFX12-NEXT:    s_wait_dscnt 0x0
; GFX12-NEXT:    s_wait_kmcnt 0x0
; GFX12-NEXT:    global_atomic_add_u32 v1, v0, s[0:1] scope:SCOPE_DEV
; GFX12-NEXT:  .LBB0_4: ; %exit
; GFX12-NEXT:    s_endpgm
}

attributes #0 = { "amdgpu-flat-work-group-size"="128,128" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" }

!0 = !{i32 128, i32 1, i32 1}
