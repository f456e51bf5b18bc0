; The minimum of four floats
; A reduction folds a vector into one value, as a tree of vminnm. The NaN in lane 0 drops out, because minNum
; prefers a number. s0 to s3 are the four lanes of q0.
; %v = <nan, 2.5, 7.0, -1.0>

; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp < %s | FileCheck %s

define float @smallest(<4 x float> %v) {
  %least = call float @llvm.vector.reduce.fmin.v4f32(<4 x float> %v)
  ret float %least
; CHECK-LABEL: smallest:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    vminnm.f32 s2, s2, s3
; CHECK-NEXT:    vminnm.f32 s0, s0, s1
; CHECK-NEXT:    vminnm.f32 s0, s0, s2
; CHECK-NEXT:    bx lr
}
