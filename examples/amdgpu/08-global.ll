; Finding a global, and waiting for it
; The code knows only its own address: s_getpc and a relocation lead to the global offset table, and that to
; @scale. A load returns at once, and its register is marked pending until an s_waitcnt covers it.
; %x = lane

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

@scale = external addrspace(1) global i32

define i32 @scaled(i32 %x) {
  %factor = load i32, ptr addrspace(1) @scale
  %product = mul i32 %x, %factor
  ret i32 %product
; CHECK-LABEL: scaled:
; CHECK:       ; %bb.0:
; CHECK-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK-NEXT:    s_getpc_b64 s[4:5]
; CHECK-NEXT:    s_add_u32 s4, s4, scale@gotpcrel32@lo+4
; CHECK-NEXT:    s_addc_u32 s5, s5, scale@gotpcrel32@hi+12
; CHECK-NEXT:    s_load_dwordx2 s[4:5], s[4:5], 0x0
; CHECK-NEXT:    v_mov_b32_e32 v1, 0
; CHECK-NEXT:    s_waitcnt lgkmcnt(0)
; CHECK-NEXT:    global_load_dword v1, v1, s[4:5]
; CHECK-NEXT:    s_waitcnt vmcnt(0)
; CHECK-NEXT:    v_mul_lo_u32 v0, v0, v1
; CHECK-NEXT:    s_setpc_b64 s[30:31]
}
