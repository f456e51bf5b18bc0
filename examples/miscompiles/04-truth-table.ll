; A wrong truth table
; v_bitop3 computes any function of three bits from an 8-bit table. llc 22 fills the table wrongly when one
; value feeds both sides of the last operation. Public report:
; https://github.com/llvm/llvm-project/pull/212335

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 < %s | FileCheck %s

define i32 @newly_dirty(i32 %now, i32 %before, i32 %forced) {
  %changed = xor i32 %now, %before
  %dirty = or i32 %changed, %forced
  %flipped = xor i32 %dirty, %before
  %fresh = and i32 %flipped, %dirty
  %count = call i32 @llvm.ctpop.i32(i32 %fresh)
  ret i32 %count
; CHECK-LABEL: newly_dirty:
; CHECK:       ; %bb.0:
; CHECK-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK-NEXT:    v_bitop3_b32 v0, v0, v2, v1 bitop3:0x44
; CHECK-NEXT:    v_bcnt_u32_b32 v0, v0, 0
; CHECK-NEXT:    s_setpc_b64 s[30:31]
}
