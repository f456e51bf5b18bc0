; A sign byte that is not one
; llc 22 packs these bytes with one v_perm_b32, and picks a byte of %level where the shift gives copies of its
; sign. Public report: https://github.com/llvm/llvm-project/pull/198708

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

define i32 @pack_header(i32 %level, i32 %tag) {
  %top = ashr i32 %level, 24
  %sign = and i32 %top, 16711680
  %kind = and i32 %tag, 65535
  %flags = shl i32 %tag, 24
  %low = or i32 %sign, %kind
  %header = or i32 %low, %flags
  ret i32 %header
; CHECK-LABEL: pack_header:
; CHECK:       ; %bb.0:
; CHECK-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK-NEXT:    s_mov_b32 s4, 0x4010504
; CHECK-NEXT:    v_perm_b32 v0, v1, v0, s4
; CHECK-NEXT:    s_setpc_b64 s[30:31]
}
