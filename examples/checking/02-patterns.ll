; A test made of patterns
; These CHECK lines are not a program, so the asm comes from the built-in compiler and the lines are matched
; against it. A tick marks each one that holds.

; RUN: llc -mtriple=armv7a-none-eabihf -mattr=+neon < %s | FileCheck %s

define <16 x i8> @accumulate(<16 x i8> %total, <16 x i8> %sample) {
; CHECK-LABEL: accumulate:
; CHECK-NOT: vshr
; CHECK: vsra.u8 q{{[0-9]+}}, q{{[0-9]+}}, #4
  %nibble = lshr <16 x i8> %sample, splat (i8 4)
  %sum = add <16 x i8> %total, %nibble
  ret <16 x i8> %sum
}
