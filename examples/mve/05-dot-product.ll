; A dot product in one instruction
; vmlav multiplies eight pairs of lanes and adds them all into a core register: every lane flows into one.
; %a = <1, 2, 3, 4, 5, 6, 7, 8>
; %b = <1, -1, 1, -1, 2, 2, 0, 10>

; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp < %s | FileCheck %s

define i32 @dot(<8 x i16> %a, <8 x i16> %b) {
  %wide.a = sext <8 x i16> %a to <8 x i32>
  %wide.b = sext <8 x i16> %b to <8 x i32>
  %products = mul <8 x i32> %wide.a, %wide.b
  %sum = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %products)
  ret i32 %sum
; CHECK-LABEL: dot:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    vmlav.s16 r0, q0, q1
; CHECK-NEXT:    bx lr
}
