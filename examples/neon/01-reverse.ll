; Reverse lanes with vrev64
; Press Step and follow the arrows: vrev64.16 turns the 16-bit lanes around inside every 64 bits, and vext
; then swaps the two halves.
; %v = <10, 11, 12, 13, 14, 15, 16, 17>

; RUN: llc -mtriple=armv7a-none-eabihf -mattr=+neon < %s | FileCheck %s

define <8 x i16> @reverse(<8 x i16> %v) {
  %backwards = shufflevector <8 x i16> %v, <8 x i16> poison, <8 x i32> <i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  ret <8 x i16> %backwards
; CHECK-LABEL: reverse:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    vrev64.16 q8, q0
; CHECK-NEXT:    vext.16 q0, q8, q8, #4
; CHECK-NEXT:    bx lr
}

define <8 x i8> @swap_pairs(<8 x i8> %v) {
  %pairs = shufflevector <8 x i8> %v, <8 x i8> poison, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 undef, i32 7, i32 6>
  ret <8 x i8> %pairs
; CHECK-LABEL: swap_pairs:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    vrev16.8 d0, d0
; CHECK-NEXT:    bx lr
}
