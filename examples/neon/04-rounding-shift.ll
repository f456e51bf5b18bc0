; Round while shifting with vrsra
; vrsra adds half of the last place before it shifts, so 7 / 4 gives 2 where vsra gives 1. The IR asks for it
; as a rounding shift left by a negative count.
; %total = 0
; %sample = <5, 6, 7, -6>

; RUN: llc -mtriple=armv7a-none-eabihf -mattr=+neon < %s | FileCheck %s

define <4 x i16> @add_rounded_quarter(<4 x i16> %total, <4 x i16> %sample) {
  %quarter = call <4 x i16> @llvm.arm.neon.vrshifts.v4i16(<4 x i16> %sample, <4 x i16> splat (i16 -2))
  %sum = add <4 x i16> %total, %quarter
  ret <4 x i16> %sum
; CHECK-LABEL: add_rounded_quarter:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    vrsra.s16 d0, d1, #2
; CHECK-NEXT:    bx lr
}
