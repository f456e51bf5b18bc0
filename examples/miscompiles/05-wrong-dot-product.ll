; An xor taken for an add
; llc 22 folds two byte products into v_dot4, and treats the xor between them as one more addition. Public
; report: https://github.com/llvm/llvm-project/pull/198412

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s | FileCheck %s

define i32 @keyed_checksum(i32 %data, i32 %weights, i32 %key) {
  %data.0 = and i32 %data, 255
  %weight.0 = and i32 %weights, 255
  %data.1 = lshr i32 %data, 24
  %weight.1 = lshr i32 %weights, 24
  %first = mul i32 %data.0, %weight.0
  %second = mul i32 %data.1, %weight.1
  %keyed = xor i32 %first, %key
  %checksum = add i32 %keyed, %second
  ret i32 %checksum
; CHECK-LABEL: keyed_checksum:
; CHECK:       ; %bb.0:
; CHECK-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK-NEXT:    v_perm_b32 v1, v1, v1, 0xc0c0300
; CHECK-NEXT:    v_perm_b32 v0, v0, v0, 0xc0c0300
; CHECK-NEXT:    v_dot4_u32_u8 v0, v0, v1, v2
; CHECK-NEXT:    s_setpc_b64 s[30:31]
}
