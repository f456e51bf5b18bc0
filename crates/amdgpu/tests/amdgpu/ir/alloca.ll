; Two dynamic allocas, whose addresses are the result. The CHECK lines are llc 22's output.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=WAVE64
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s | FileCheck %s --check-prefix=WAVE32
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -mattr=+wavefrontsize64 < %s | FileCheck %s --check-prefix=WIDE

define <2 x i32> @two_arrays(i32 inreg %count, i32 %value) {
; WAVE64-LABEL: two_arrays:
; WAVE64: ; %bb.0:
; WAVE64-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; WAVE64-NEXT: s_mov_b32 s8, s33
; WAVE64-NEXT: s_add_i32 s33, s32, 0xfc0
; WAVE64-NEXT: s_mov_b32 s9, s34
; WAVE64-NEXT: s_mov_b32 s34, s32
; WAVE64-NEXT: s_addk_i32 s32, 0x2000
; WAVE64-NEXT: s_lshl_b32 s5, s16, 2
; WAVE64-NEXT: s_add_i32 s4, s32, 0xfff
; WAVE64-NEXT: s_add_i32 s6, s5, 15
; WAVE64-NEXT: s_and_b32 s4, s4, 0xfffff000
; WAVE64-NEXT: s_and_b32 s6, s6, -16
; WAVE64-NEXT: s_lshl_b32 s6, s6, 6
; WAVE64-NEXT: s_add_i32 s16, s16, 15
; WAVE64-NEXT: s_add_i32 s5, s5, s4
; WAVE64-NEXT: s_add_i32 s32, s4, s6
; WAVE64-NEXT: s_and_b32 s6, s16, -16
; WAVE64-NEXT: s_add_i32 s5, s5, -4
; WAVE64-NEXT: s_lshl_b32 s6, s6, 6
; WAVE64-NEXT: s_mov_b32 s7, s32
; WAVE64-NEXT: v_mov_b32_e32 v1, s5
; WAVE64-NEXT: s_and_b32 s33, s33, 0xfffff000
; WAVE64-NEXT: s_add_i32 s32, s7, s6
; WAVE64-NEXT: buffer_store_dword v0, v1, s[0:3], 0 offen
; WAVE64-NEXT: s_waitcnt vmcnt(0)
; WAVE64-NEXT: v_mov_b32_e32 v0, s4
; WAVE64-NEXT: v_mov_b32_e32 v1, s7
; WAVE64-NEXT: s_mov_b32 s32, s34
; WAVE64-NEXT: s_mov_b32 s34, s9
; WAVE64-NEXT: s_mov_b32 s33, s8
; WAVE64-NEXT: s_setpc_b64 s[30:31]
; WAVE32-LABEL: two_arrays:
; WAVE32: ; %bb.0:
; WAVE32-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; WAVE32-NEXT: s_mov_b32 s8, s33
; WAVE32-NEXT: s_add_i32 s33, s32, 0x7e0
; WAVE32-NEXT: s_mov_b32 s9, s34
; WAVE32-NEXT: s_mov_b32 s34, s32
; WAVE32-NEXT: s_addk_i32 s32, 0x1000
; WAVE32-NEXT: s_lshl_b32 s4, s16, 2
; WAVE32-NEXT: s_add_i32 s6, s32, 0x7ff
; WAVE32-NEXT: s_add_i32 s5, s4, 15
; WAVE32-NEXT: s_and_b32 s6, s6, 0xfffff800
; WAVE32-NEXT: s_and_b32 s5, s5, -16
; WAVE32-NEXT: s_add_i32 s4, s4, s6
; WAVE32-NEXT: s_lshl_b32 s5, s5, 5
; WAVE32-NEXT: s_add_i32 s4, s4, -4
; WAVE32-NEXT: s_add_i32 s32, s6, s5
; WAVE32-NEXT: v_mov_b32_e32 v1, s4
; WAVE32-NEXT: s_add_i32 s16, s16, 15
; WAVE32-NEXT: s_mov_b32 s7, s32
; WAVE32-NEXT: s_and_b32 s5, s16, -16
; WAVE32-NEXT: s_and_b32 s33, s33, 0xfffff800
; WAVE32-NEXT: buffer_store_dword v0, v1, s[0:3], 0 offen
; WAVE32-NEXT: s_waitcnt_vscnt null, 0x0
; WAVE32-NEXT: v_mov_b32_e32 v0, s6
; WAVE32-NEXT: v_mov_b32_e32 v1, s7
; WAVE32-NEXT: s_lshl_b32 s5, s5, 5
; WAVE32-NEXT: s_mov_b32 s33, s8
; WAVE32-NEXT: s_add_i32 s32, s7, s5
; WAVE32-NEXT: s_mov_b32 s32, s34
; WAVE32-NEXT: s_mov_b32 s34, s9
; WAVE32-NEXT: s_setpc_b64 s[30:31]
; WIDE-LABEL: two_arrays:
; WIDE: ; %bb.0:
; WIDE-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; WIDE-NEXT: s_mov_b32 s8, s33
; WIDE-NEXT: s_add_i32 s33, s32, 0xfc0
; WIDE-NEXT: s_mov_b32 s9, s34
; WIDE-NEXT: s_mov_b32 s34, s32
; WIDE-NEXT: s_addk_i32 s32, 0x2000
; WIDE-NEXT: s_lshl_b32 s4, s16, 2
; WIDE-NEXT: s_add_i32 s6, s32, 0xfff
; WIDE-NEXT: s_add_i32 s5, s4, 15
; WIDE-NEXT: s_and_b32 s6, s6, 0xfffff000
; WIDE-NEXT: s_and_b32 s5, s5, -16
; WIDE-NEXT: s_add_i32 s4, s4, s6
; WIDE-NEXT: s_lshl_b32 s5, s5, 6
; WIDE-NEXT: s_add_i32 s4, s4, -4
; WIDE-NEXT: s_add_i32 s32, s6, s5
; WIDE-NEXT: v_mov_b32_e32 v1, s4
; WIDE-NEXT: s_add_i32 s16, s16, 15
; WIDE-NEXT: s_mov_b32 s7, s32
; WIDE-NEXT: s_and_b32 s5, s16, -16
; WIDE-NEXT: s_and_b32 s33, s33, 0xfffff000
; WIDE-NEXT: buffer_store_dword v0, v1, s[0:3], 0 offen
; WIDE-NEXT: s_waitcnt_vscnt null, 0x0
; WIDE-NEXT: v_mov_b32_e32 v0, s6
; WIDE-NEXT: v_mov_b32_e32 v1, s7
; WIDE-NEXT: s_lshl_b32 s5, s5, 6
; WIDE-NEXT: s_mov_b32 s33, s8
; WIDE-NEXT: s_add_i32 s32, s7, s5
; WIDE-NEXT: s_mov_b32 s32, s34
; WIDE-NEXT: s_mov_b32 s34, s9
; WIDE-NEXT: s_setpc_b64 s[30:31]
  %words = alloca i32, i32 %count, align 64, addrspace(5)
  %bytes = alloca i8, i32 %count, align 1, addrspace(5)
  %index = sub i32 %count, 1
  %last = getelementptr i32, ptr addrspace(5) %words, i32 %index
  store volatile i32 %value, ptr addrspace(5) %last
  %first = ptrtoint ptr addrspace(5) %words to i32
  %second = ptrtoint ptr addrspace(5) %bytes to i32
  %one = insertelement <2 x i32> poison, i32 %first, i32 0
  %both = insertelement <2 x i32> %one, i32 %second, i32 1
  ret <2 x i32> %both
}
