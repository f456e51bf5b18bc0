; Shift and accumulate with vsra
; Two IR instructions become one. Pick a lane in the picture to see its sum; the negative lanes show that an
; arithmetic shift rounds down, not towards zero.
; %total = <100, 200, 300, 400>
; %sample = <64, -64, 7, -7>

; RUN: llc -mtriple=armv7a-none-eabihf -mattr=+neon < %s | FileCheck %s

define <4 x i32> @add_eighth(<4 x i32> %total, <4 x i32> %sample) {
  %eighth = ashr <4 x i32> %sample, splat (i32 3)
  %sum = add <4 x i32> %total, %eighth
  ret <4 x i32> %sum
; CHECK-LABEL: add_eighth:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    vsra.s32 q0, q1, #3
; CHECK-NEXT:    bx lr
}
