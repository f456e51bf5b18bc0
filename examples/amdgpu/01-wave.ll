; One instruction, 64 lanes
; Every lane of a wave runs the same instruction on its own copy of a v register. Each strip in Registers is
; one register across all lanes: click a lane to follow it, or the name to see every value.
; %x = lane
; %offset = 1000

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=GFX9
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --check-prefix=GFX11

define i32 @square_plus(i32 %x, i32 %offset) {
  %square = mul i32 %x, %x
  %sum = add i32 %square, %offset
  ret i32 %sum
; GFX9-LABEL: square_plus:
; GFX9:       ; %bb.0:
; GFX9-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT:    v_mad_u64_u32 v[0:1], s[4:5], v0, v0, v[1:2]
; GFX9-NEXT:    s_setpc_b64 s[30:31]
; GFX11-LABEL: square_plus:
; GFX11:       ; %bb.0:
; GFX11-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT:    v_mad_u64_u32 v[2:3], null, v0, v0, v[1:2]
; GFX11-NEXT:    s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT:    v_mov_b32_e32 v0, v2
; GFX11-NEXT:    s_setpc_b64 s[30:31]
}
