; Predicated lanes
; vpt compares and sets the predicate P0, one bit for each byte. The instruction after it writes only the
; lanes that passed; the others are dimmed in the picture and keep their old value.
; %v = <5, -3, 0, 9>
; %bonus = 100

; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp < %s | FileCheck %s

define <4 x i32> @reward_positive(<4 x i32> %v, <4 x i32> %bonus) {
  %positive = icmp sgt <4 x i32> %v, zeroinitializer
  %raised = add <4 x i32> %v, %bonus
  %result = select <4 x i1> %positive, <4 x i32> %raised, <4 x i32> %v
  ret <4 x i32> %result
; CHECK-LABEL: reward_positive:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    vpt.s32 gt, q0, zr
; CHECK-NEXT:    vaddt.i32 q0, q0, q1
; CHECK-NEXT:    bx lr
}
