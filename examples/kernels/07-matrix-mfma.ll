; A matrix multiply with MFMA
; One wave multiplies two 16 by 16 matrices of halves in one instruction. Step to it, and click an element to see
; which lane and register hold it. B is stored by columns, so each lane loads its four values at once.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s --check-prefix=GFX942
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 < %s | FileCheck %s --check-prefix=GFX908

define amdgpu_kernel void @multiply(ptr addrspace(1) noalias %d, ptr addrspace(1) %a, ptr addrspace(1) %b) #0 {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  ; A lane has one row of A and one column of B and D. Each 16 lanes take the next four of the other index.
  %line = and i32 %lane, 15
  %group = lshr i32 %lane, 4
  %first = shl i32 %group, 2
  %line.start = shl i32 %line, 4
  %at = or i32 %line.start, %first
  %a.at = getelementptr half, ptr addrspace(1) %a, i32 %at
  %b.at = getelementptr half, ptr addrspace(1) %b, i32 %at
  %a.part = load <4 x half>, ptr addrspace(1) %a.at
  %b.part = load <4 x half>, ptr addrspace(1) %b.at
  %d.part = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a.part, <4 x half> %b.part, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  ; Four rows of one column, so D is stored by columns too.
  %d.at = getelementptr float, ptr addrspace(1) %d, i32 %at
  store <4 x float> %d.part, ptr addrspace(1) %d.at
  ret void
; GFX942-LABEL: multiply:
; GFX942:       ; %bb.0:
; GFX942-NEXT:    s_load_dwordx4 s[0:3], s[4:5], 0x8
; GFX942-NEXT:    v_and_b32_e32 v1, 15, v0
; GFX942-NEXT:    v_lshrrev_b32_e32 v0, 2, v0
; GFX942-NEXT:    v_and_b32_e32 v0, 12, v0
; GFX942-NEXT:    v_lshl_or_b32 v0, v1, 4, v0
; GFX942-NEXT:    v_lshlrev_b32_e32 v1, 1, v0
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    global_load_dwordx2 v[2:3], v1, s[0:1]
; GFX942-NEXT:    global_load_dwordx2 v[4:5], v1, s[2:3]
; GFX942-NEXT:    s_load_dwordx2 s[0:1], s[4:5], 0x0
; GFX942-NEXT:    v_lshlrev_b32_e32 v0, 2, v0
; GFX942-NEXT:    s_waitcnt vmcnt(0)
; GFX942-NEXT:    v_mfma_f32_16x16x16_f16 a[0:3], v[2:3], v[4:5], 0
; GFX942-NEXT:    s_waitcnt lgkmcnt(0)
; GFX942-NEXT:    s_nop 5
; GFX942-NEXT:    global_store_dwordx4 v0, a[0:3], s[0:1]
; GFX942-NEXT:    s_endpgm
; GFX908-LABEL: multiply:
; GFX908:       ; %bb.0:
; GFX908-NEXT:    s_load_dwordx4 s[0:3], s[8:9], 0x8
; GFX908-NEXT:    v_and_b32_e32 v1, 15, v0
; GFX908-NEXT:    v_lshrrev_b32_e32 v0, 2, v0
; GFX908-NEXT:    v_and_b32_e32 v0, 12, v0
; GFX908-NEXT:    v_lshl_or_b32 v4, v1, 4, v0
; GFX908-NEXT:    v_lshlrev_b32_e32 v5, 1, v4
; GFX908-NEXT:    s_waitcnt lgkmcnt(0)
; GFX908-NEXT:    global_load_dwordx2 v[0:1], v5, s[0:1]
; GFX908-NEXT:    global_load_dwordx2 v[2:3], v5, s[2:3]
; GFX908-NEXT:    v_accvgpr_write_b32 a0, 0
; GFX908-NEXT:    v_accvgpr_write_b32 a1, 0
; GFX908-NEXT:    v_accvgpr_write_b32 a2, 0
; GFX908-NEXT:    v_accvgpr_write_b32 a3, 0
; GFX908-NEXT:    s_load_dwordx2 s[0:1], s[8:9], 0x0
; GFX908-NEXT:    v_lshlrev_b32_e32 v4, 2, v4
; GFX908-NEXT:    s_waitcnt vmcnt(0)
; GFX908-NEXT:    v_mfma_f32_16x16x16f16 a[0:3], v[0:1], v[2:3], a[0:3]
; GFX908-NEXT:    s_nop 9
; GFX908-NEXT:    v_accvgpr_read_b32 v0, a0
; GFX908-NEXT:    v_accvgpr_read_b32 v1, a1
; GFX908-NEXT:    v_accvgpr_read_b32 v2, a2
; GFX908-NEXT:    v_accvgpr_read_b32 v3, a3
; GFX908-NEXT:    s_waitcnt lgkmcnt(0)
; GFX908-NEXT:    s_nop 0
; GFX908-NEXT:    global_store_dwordx4 v4, v[0:3], s[0:1]
; GFX908-NEXT:    s_endpgm
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" }
