; A whole test at once
; Three functions under three RUN lines make nine cases. All cases shows every verdict: click one to step it.

; RUN: llc -mtriple=amdgcn -mcpu=tahiti < %s | FileCheck %s --check-prefix=GFX6
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=GFX9
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --check-prefix=GFX11

define i32 @rotate(i32 %x, i32 %by) {
  %turned = call i32 @llvm.fshr.i32(i32 %x, i32 %x, i32 %by)
  ret i32 %turned
; GFX6-LABEL: rotate:
; GFX6:       ; %bb.0:
; GFX6-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX6-NEXT:    v_alignbit_b32 v0, v0, v0, v1
; GFX6-NEXT:    s_setpc_b64 s[30:31]
; GFX9-LABEL: rotate:
; GFX9:       ; %bb.0:
; GFX9-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT:    v_alignbit_b32 v0, v0, v0, v1
; GFX9-NEXT:    s_setpc_b64 s[30:31]
; GFX11-LABEL: rotate:
; GFX11:       ; %bb.0:
; GFX11-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT:    v_alignbit_b32 v0, v0, v0, v1.l
; GFX11-NEXT:    s_setpc_b64 s[30:31]
}

define i32 @clamp_to_byte(i32 %x) {
  %floor = call i32 @llvm.smax.i32(i32 %x, i32 0)
  %clamped = call i32 @llvm.smin.i32(i32 %floor, i32 255)
  ret i32 %clamped
; GFX6-LABEL: clamp_to_byte:
; GFX6:       ; %bb.0:
; GFX6-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX6-NEXT:    v_mov_b32_e32 v1, 0xff
; GFX6-NEXT:    v_med3_i32 v0, v0, 0, v1
; GFX6-NEXT:    s_setpc_b64 s[30:31]
; GFX9-LABEL: clamp_to_byte:
; GFX9:       ; %bb.0:
; GFX9-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT:    v_mov_b32_e32 v1, 0xff
; GFX9-NEXT:    v_med3_i32 v0, v0, 0, v1
; GFX9-NEXT:    s_setpc_b64 s[30:31]
; GFX11-LABEL: clamp_to_byte:
; GFX11:       ; %bb.0:
; GFX11-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT:    v_med3_i32 v0, v0, 0, 0xff
; GFX11-NEXT:    s_setpc_b64 s[30:31]
}

define i64 @negate(i64 %x) {
  %negative = sub i64 0, %x
  ret i64 %negative
; GFX6-LABEL: negate:
; GFX6:       ; %bb.0:
; GFX6-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX6-NEXT:    v_sub_i32_e32 v0, vcc, 0, v0
; GFX6-NEXT:    v_subb_u32_e32 v1, vcc, 0, v1, vcc
; GFX6-NEXT:    s_setpc_b64 s[30:31]
; GFX9-LABEL: negate:
; GFX9:       ; %bb.0:
; GFX9-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT:    v_sub_co_u32_e32 v0, vcc, 0, v0
; GFX9-NEXT:    v_subb_co_u32_e32 v1, vcc, 0, v1, vcc
; GFX9-NEXT:    s_setpc_b64 s[30:31]
; GFX11-LABEL: negate:
; GFX11:       ; %bb.0:
; GFX11-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT:    v_sub_co_u32 v0, vcc_lo, 0, v0
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT:    v_sub_co_ci_u32_e64 v1, null, 0, v1, vcc_lo
; GFX11-NEXT:    s_setpc_b64 s[30:31]
}
