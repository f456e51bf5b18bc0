; Vectors in core registers
; With the soft-float convention a vector arrives in r0 to r3 and has to be moved across, and back. Choose the
; other RUN line under Compare to step both conventions together.
; %a = <1, 2, 3, 4>
; %b = <10, 20, 30, 40>

; RUN: llc -mtriple=arm-eabi -mattr=+neon < %s | FileCheck %s --check-prefix=SOFT
; RUN: llc -mtriple=armv7a-none-eabihf -mattr=+neon < %s | FileCheck %s --check-prefix=HARD

define <4 x i16> @interleave_low(<4 x i16> %a, <4 x i16> %b) {
  %zipped = shufflevector <4 x i16> %a, <4 x i16> %b, <4 x i32> <i32 0, i32 4, i32 1, i32 5>
  ret <4 x i16> %zipped
; SOFT-LABEL: interleave_low:
; SOFT:       @ %bb.0:
; SOFT-NEXT:    vmov d16, r2, r3
; SOFT-NEXT:    vmov d17, r0, r1
; SOFT-NEXT:    vzip.16 d17, d16
; SOFT-NEXT:    vmov r0, r1, d17
; SOFT-NEXT:    mov pc, lr
; HARD-LABEL: interleave_low:
; HARD:       @ %bb.0:
; HARD-NEXT:    vzip.16 d0, d1
; HARD-NEXT:    bx lr
}
