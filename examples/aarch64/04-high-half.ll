; Widen both halves, then add across
; umull multiplies the low four lanes into wider ones, and umlal2 adds the products of the high four. addv
; then sums the lanes into s0, which is the low 32 bits of v0.
; %a = <1, 2, 3, 4, 500, 600, 700, 800>
; %b = <10, 10, 10, 10, 1000, 1000, 1000, 1000>

; RUN: llc -mtriple=aarch64-linux-gnu < %s | FileCheck %s

define i32 @dot(<8 x i16> %a, <8 x i16> %b) {
  %wide.a = zext <8 x i16> %a to <8 x i32>
  %wide.b = zext <8 x i16> %b to <8 x i32>
  %products = mul <8 x i32> %wide.a, %wide.b
  %sum = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %products)
  ret i32 %sum
; CHECK-LABEL: dot:
; CHECK:       // %bb.0:
; CHECK-NEXT:    umull v2.4s, v0.4h, v1.4h
; CHECK-NEXT:    umlal2 v2.4s, v0.8h, v1.8h
; CHECK-NEXT:    addv s0, v2.4s
; CHECK-NEXT:    fmov w0, s0
; CHECK-NEXT:    ret
}
