; Arguments and results of callable functions and shaders. The CHECK lines are llc 22's output.
; RUN: llc -mtriple=amdgcn-mesa-mesa3d -mcpu=tahiti < %s | FileCheck %s --check-prefix=GFX6
; RUN: llc -mtriple=amdgcn--amdpal -mcpu=gfx1100 < %s | FileCheck %s --check-prefix=GFX11

declare signext i8 @measure(ptr addrspace(5) byval(i64), <3 x i16>)

define <3 x half> @halves(<3 x half> %vector, half %first) {
; GFX6-LABEL: halves:
; GFX6: ; %bb.0:
; GFX6-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX6-NEXT: v_mov_b32_e32 v0, v3
; GFX6-NEXT: s_setpc_b64 s[30:31]
; GFX11-LABEL: halves:
; GFX11: ; %bb.0:
; GFX11-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT: v_mov_b16_e32 v0.l, v2.l
; GFX11-NEXT: s_setpc_b64 s[30:31]
  %result = insertelement <3 x half> %vector, half %first, i32 0
  ret <3 x half> %result
}

define i32 @on_the_stack(<32 x i32> %many, i8 zeroext %small, i32 inreg %uniform) {
; GFX6-LABEL: on_the_stack:
; GFX6: ; %bb.0:
; GFX6-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX6-NEXT: buffer_load_dword v0, off, s[0:3], s32 offset:4
; GFX6-NEXT: buffer_load_dword v1, off, s[0:3], s32
; GFX6-NEXT: s_waitcnt vmcnt(0)
; GFX6-NEXT: v_add_i32_e32 v0, vcc, v1, v0
; GFX6-NEXT: v_xor_b32_e32 v0, s16, v0
; GFX6-NEXT: s_setpc_b64 s[30:31]
; GFX11-LABEL: on_the_stack:
; GFX11: ; %bb.0:
; GFX11-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT: s_clause 0x1
; GFX11-NEXT: scratch_load_u16 v0, off, s32 offset:4
; GFX11-NEXT: scratch_load_b32 v1, off, s32
; GFX11-NEXT: s_waitcnt vmcnt(0)
; GFX11-NEXT: v_add_nc_u32_e32 v0, v1, v0
; GFX11-NEXT: s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT: v_xor_b32_e32 v0, s0, v0
; GFX11-NEXT: s_setpc_b64 s[30:31]
  %last = extractelement <32 x i32> %many, i32 31
  %wide = zext i8 %small to i32
  %sum = add i32 %last, %wide
  %result = xor i32 %sum, %uniform
  ret i32 %result
}

define [33 x i32] @result_in_memory(i32 %value) {
; GFX6-LABEL: result_in_memory:
; GFX6: ; %bb.0:
; GFX6-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX6-NEXT: v_add_i32_e32 v0, vcc, 0x80, v0
; GFX6-NEXT: buffer_store_dword v1, v0, s[0:3], 0 offen
; GFX6-NEXT: s_waitcnt vmcnt(0) expcnt(0)
; GFX6-NEXT: s_setpc_b64 s[30:31]
; GFX11-LABEL: result_in_memory:
; GFX11: ; %bb.0:
; GFX11-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT: scratch_store_b32 v0, v1, off offset:128
; GFX11-NEXT: s_setpc_b64 s[30:31]
  %result = insertvalue [33 x i32] poison, i32 %value, 32
  ret [33 x i32] %result
}

define i32 @keeps_a_value_over_a_call(ptr addrspace(5) %copied, <3 x i16> %shorts, i32 %kept) {
; GFX6-LABEL: keeps_a_value_over_a_call:
; GFX6: ; %bb.0:
; GFX6-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX6-NEXT: s_mov_b32 s16, s33
; GFX6-NEXT: s_mov_b32 s33, s32
; GFX6-NEXT: s_or_saveexec_b64 s[18:19], -1
; GFX6-NEXT: buffer_store_dword v41, off, s[0:3], s33 offset:4
; GFX6-NEXT: s_mov_b64 exec, s[18:19]
; GFX6-NEXT: buffer_store_dword v40, off, s[0:3], s33
; GFX6-NEXT: s_waitcnt expcnt(0)
; GFX6-NEXT: v_mov_b32_e32 v40, v4
; GFX6-NEXT: buffer_load_dword v4, v0, s[0:3], 0 offen
; GFX6-NEXT: s_addk_i32 s32, 0x400
; GFX6-NEXT: v_add_i32_e32 v0, vcc, 4, v0
; GFX6-NEXT: v_writelane_b32 v41, s16, 2
; GFX6-NEXT: v_writelane_b32 v41, s30, 0
; GFX6-NEXT: s_mov_b32 s17, measure@abs32@hi
; GFX6-NEXT: s_mov_b32 s16, measure@abs32@lo
; GFX6-NEXT: v_writelane_b32 v41, s31, 1
; GFX6-NEXT: s_waitcnt vmcnt(0)
; GFX6-NEXT: buffer_store_dword v4, off, s[0:3], s32
; GFX6-NEXT: buffer_load_dword v0, v0, s[0:3], 0 offen
; GFX6-NEXT: s_waitcnt vmcnt(0)
; GFX6-NEXT: buffer_store_dword v0, off, s[0:3], s32 offset:4
; GFX6-NEXT: s_waitcnt expcnt(0)
; GFX6-NEXT: v_mov_b32_e32 v0, v1
; GFX6-NEXT: v_mov_b32_e32 v1, v2
; GFX6-NEXT: v_mov_b32_e32 v2, v3
; GFX6-NEXT: s_swappc_b64 s[30:31], s[16:17]
; GFX6-NEXT: v_sub_i32_e32 v0, vcc, v40, v0
; GFX6-NEXT: buffer_load_dword v40, off, s[0:3], s33
; GFX6-NEXT: v_readlane_b32 s31, v41, 1
; GFX6-NEXT: v_readlane_b32 s30, v41, 0
; GFX6-NEXT: s_mov_b32 s32, s33
; GFX6-NEXT: v_readlane_b32 s4, v41, 2
; GFX6-NEXT: s_or_saveexec_b64 s[6:7], -1
; GFX6-NEXT: buffer_load_dword v41, off, s[0:3], s33 offset:4
; GFX6-NEXT: s_mov_b64 exec, s[6:7]
; GFX6-NEXT: s_mov_b32 s33, s4
; GFX6-NEXT: s_waitcnt vmcnt(0)
; GFX6-NEXT: s_setpc_b64 s[30:31]
; GFX11-LABEL: keeps_a_value_over_a_call:
; GFX11: ; %bb.0:
; GFX11-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT: s_mov_b32 s0, s33
; GFX11-NEXT: s_mov_b32 s33, s32
; GFX11-NEXT: s_or_saveexec_b32 s1, -1
; GFX11-NEXT: scratch_store_b32 off, v41, s33 offset:4
; GFX11-NEXT: s_mov_b32 exec_lo, s1
; GFX11-NEXT: scratch_store_b32 off, v40, s33
; GFX11-NEXT: v_mov_b32_e32 v40, v3
; GFX11-NEXT: scratch_load_b64 v[3:4], v0, off
; GFX11-NEXT: v_writelane_b32 v41, s0, 2
; GFX11-NEXT: v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v2
; GFX11-NEXT: s_add_i32 s32, s32, 16
; GFX11-NEXT: s_mov_b32 s1, measure@abs32@hi
; GFX11-NEXT: v_writelane_b32 v41, s30, 0
; GFX11-NEXT: s_mov_b32 s0, measure@abs32@lo
; GFX11-NEXT: v_writelane_b32 v41, s31, 1
; GFX11-NEXT: s_waitcnt vmcnt(0)
; GFX11-NEXT: scratch_store_b64 off, v[3:4], s32
; GFX11-NEXT: s_swappc_b64 s[30:31], s[0:1]
; GFX11-NEXT: v_sub_nc_u32_e32 v0, v40, v0
; GFX11-NEXT: scratch_load_b32 v40, off, s33
; GFX11-NEXT: v_readlane_b32 s31, v41, 1
; GFX11-NEXT: v_readlane_b32 s30, v41, 0
; GFX11-NEXT: s_mov_b32 s32, s33
; GFX11-NEXT: v_readlane_b32 s0, v41, 2
; GFX11-NEXT: s_or_saveexec_b32 s1, -1
; GFX11-NEXT: scratch_load_b32 v41, off, s33 offset:4
; GFX11-NEXT: s_mov_b32 exec_lo, s1
; GFX11-NEXT: s_mov_b32 s33, s0
; GFX11-NEXT: s_waitcnt vmcnt(0)
; GFX11-NEXT: s_setpc_b64 s[30:31]
  %small = call signext i8 @measure(ptr addrspace(5) byval(i64) %copied, <3 x i16> %shorts)
  %wide = sext i8 %small to i32
  %result = sub i32 %kept, %wide
  ret i32 %result
}

define i32 @tail_call_through_a_pointer(ptr inreg %callee, i32 %value) {
; GFX6-LABEL: tail_call_through_a_pointer:
; GFX6: ; %bb.0:
; GFX6-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX6-NEXT: s_setpc_b64 s[16:17]
; GFX11-LABEL: tail_call_through_a_pointer:
; GFX11: ; %bb.0:
; GFX11-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT: s_setpc_b64 s[0:1]
  %result = tail call i32 %callee(i32 %value)
  ret i32 %result
}

define amdgpu_gfx i32 @flag_on_the_stack(i1 %flag, i32 inreg %uniform, i32 %varying) {
; GFX6-LABEL: flag_on_the_stack:
; GFX6: ; %bb.0:
; GFX6-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX6-NEXT: buffer_load_ubyte v1, off, s[0:3], s32
; GFX6-NEXT: v_mov_b32_e32 v2, s4
; GFX6-NEXT: s_waitcnt vmcnt(0)
; GFX6-NEXT: v_and_b32_e32 v1, 1, v1
; GFX6-NEXT: v_cmp_eq_u32_e32 vcc, 1, v1
; GFX6-NEXT: v_cndmask_b32_e32 v0, v0, v2, vcc
; GFX6-NEXT: s_setpc_b64 s[30:31]
; GFX11-LABEL: flag_on_the_stack:
; GFX11: ; %bb.0:
; GFX11-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT: scratch_load_u8 v1, off, s32
; GFX11-NEXT: s_waitcnt vmcnt(0)
; GFX11-NEXT: v_and_b32_e32 v1, 1, v1
; GFX11-NEXT: s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT: v_cmp_eq_u32_e32 vcc_lo, 1, v1
; GFX11-NEXT: v_cndmask_b32_e64 v0, v0, s4, vcc_lo
; GFX11-NEXT: s_setpc_b64 s[30:31]
  %result = select i1 %flag, i32 %uniform, i32 %varying
  ret i32 %result
}

define amdgpu_ps { i32, float } @pixel(i32 inreg %uniform, <2 x float> %unused, float %used) {
; GFX6-LABEL: pixel:
; GFX6: ; %bb.0:
; GFX6-NEXT: s_add_i32 s0, s2, 1
; GFX6-NEXT: v_add_f32_e32 v0, v0, v0
; GFX6-NEXT: ; return to shader part epilog
; GFX11-LABEL: pixel:
; GFX11: ; %bb.0:
; GFX11-NEXT: v_add_f32_e32 v0, v0, v0
; GFX11-NEXT: s_add_i32 s0, s0, 1
; GFX11-NEXT: ; return to shader part epilog
  %next = add i32 %uniform, 1
  %twice = fadd float %used, %used
  %first = insertvalue { i32, float } poison, i32 %next, 0
  %both = insertvalue { i32, float } %first, float %twice, 1
  ret { i32, float } %both
}
