; A matrix multiply with WMMA
; The same product on gfx11, where a lane holds a whole row of A and a whole column of B, and lanes 16 to 31 repeat
; lanes 0 to 15. Step to the v_wmma: the two halves of the wave get the even and the odd rows of D.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --check-prefix=GFX11

define amdgpu_kernel void @multiply(ptr addrspace(1) noalias %d, ptr addrspace(1) %a, ptr addrspace(1) %b) #0 {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  ; A is stored by rows, and B by columns.
  %line = and i32 %lane, 15
  %a.at = getelementptr <16 x half>, ptr addrspace(1) %a, i32 %line
  %b.at = getelementptr <16 x half>, ptr addrspace(1) %b, i32 %line
  %a.row = load <16 x half>, ptr addrspace(1) %a.at
  %b.column = load <16 x half>, ptr addrspace(1) %b.at
  %d.part = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a.row, <16 x half> %b.column, <8 x float> zeroinitializer)
  ; Each register holds two whole rows of D.
  %d.at = getelementptr float, ptr addrspace(1) %d, i32 %lane
  %d0 = extractelement <8 x float> %d.part, i32 0
  %d0.at = getelementptr float, ptr addrspace(1) %d.at, i32 0
  store float %d0, ptr addrspace(1) %d0.at
  %d1 = extractelement <8 x float> %d.part, i32 1
  %d1.at = getelementptr float, ptr addrspace(1) %d.at, i32 32
  store float %d1, ptr addrspace(1) %d1.at
  %d2 = extractelement <8 x float> %d.part, i32 2
  %d2.at = getelementptr float, ptr addrspace(1) %d.at, i32 64
  store float %d2, ptr addrspace(1) %d2.at
  %d3 = extractelement <8 x float> %d.part, i32 3
  %d3.at = getelementptr float, ptr addrspace(1) %d.at, i32 96
  store float %d3, ptr addrspace(1) %d3.at
  %d4 = extractelement <8 x float> %d.part, i32 4
  %d4.at = getelementptr float, ptr addrspace(1) %d.at, i32 128
  store float %d4, ptr addrspace(1) %d4.at
  %d5 = extractelement <8 x float> %d.part, i32 5
  %d5.at = getelementptr float, ptr addrspace(1) %d.at, i32 160
  store float %d5, ptr addrspace(1) %d5.at
  %d6 = extractelement <8 x float> %d.part, i32 6
  %d6.at = getelementptr float, ptr addrspace(1) %d.at, i32 192
  store float %d6, ptr addrspace(1) %d6.at
  %d7 = extractelement <8 x float> %d.part, i32 7
  %d7.at = getelementptr float, ptr addrspace(1) %d.at, i32 224
  store float %d7, ptr addrspace(1) %d7.at
  ret void
; GFX11-LABEL: multiply:
; GFX11:       ; %bb.0:
; GFX11-NEXT:    s_load_b128 s[0:3], s[4:5], 0x8
; GFX11-NEXT:    v_mov_b32_e32 v17, 0
; GFX11-NEXT:    v_and_b32_e32 v1, 15, v0
; GFX11-NEXT:    v_and_b32_e32 v0, 0x3ff, v0
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_3)
; GFX11-NEXT:    v_dual_mov_b32 v18, v17 :: v_dual_lshlrev_b32 v9, 5, v1
; GFX11-NEXT:    v_mov_b32_e32 v20, v17
; GFX11-NEXT:    v_dual_mov_b32 v19, v17 :: v_dual_lshlrev_b32 v0, 2, v0
; GFX11-NEXT:    v_mov_b32_e32 v21, v17
; GFX11-NEXT:    v_mov_b32_e32 v22, v17
; GFX11-NEXT:    v_mov_b32_e32 v23, v17
; GFX11-NEXT:    v_mov_b32_e32 v24, v17
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    s_clause 0x3
; GFX11-NEXT:    global_load_b128 v[5:8], v9, s[0:1] offset:16
; GFX11-NEXT:    global_load_b128 v[13:16], v9, s[2:3] offset:16
; GFX11-NEXT:    global_load_b128 v[1:4], v9, s[0:1]
; GFX11-NEXT:    global_load_b128 v[9:12], v9, s[2:3]
; GFX11-NEXT:    s_load_b64 s[0:1], s[4:5], 0x0
; GFX11-NEXT:    s_waitcnt vmcnt(0)
; GFX11-NEXT:    v_wmma_f32_16x16x16_f16 v[17:24], v[1:8], v[9:16], v[17:24]
; GFX11-NEXT:    s_waitcnt lgkmcnt(0)
; GFX11-NEXT:    s_clause 0x7
; GFX11-NEXT:    global_store_b32 v0, v17, s[0:1]
; GFX11-NEXT:    global_store_b32 v0, v18, s[0:1] offset:128
; GFX11-NEXT:    global_store_b32 v0, v19, s[0:1] offset:256
; GFX11-NEXT:    global_store_b32 v0, v20, s[0:1] offset:384
; GFX11-NEXT:    global_store_b32 v0, v21, s[0:1] offset:512
; GFX11-NEXT:    global_store_b32 v0, v22, s[0:1] offset:640
; GFX11-NEXT:    global_store_b32 v0, v23, s[0:1] offset:768
; GFX11-NEXT:    global_store_b32 v0, v24, s[0:1] offset:896
; GFX11-NEXT:    s_endpgm
}

attributes #0 = { "amdgpu-flat-work-group-size"="32,32" }
