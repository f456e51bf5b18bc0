; One register, two widths
; A w register is the low half of an x register. An int arrives in w0 with junk above it. mul works on 32
; bits, and sxtw then fills all of x0, copying the sign into its upper half.
; %step = -3
; %count = 7

; RUN: llc -mtriple=aarch64-linux-gnu < %s | FileCheck %s

define i64 @advance(i32 %step, i32 %count) {
  %distance = mul i32 %step, %count
  %wide = sext i32 %distance to i64
  ret i64 %wide
; CHECK-LABEL: advance:
; CHECK:       // %bb.0:
; CHECK-NEXT:    mul w8, w0, w1
; CHECK-NEXT:    sxtw x0, w8
; CHECK-NEXT:    ret
}
