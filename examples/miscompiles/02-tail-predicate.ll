; A predicate one lane short
; llc 22 turns “last >= lane number” into vctp, which means “last > lane number”. Public report:
; https://github.com/llvm/llvm-project/pull/225112

; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp < %s | FileCheck %s

define <8 x i16> @keep_through(<8 x i16> %samples, i16 zeroext %last) {
  %one = insertelement <8 x i16> poison, i16 %last, i32 0
  %limit = shufflevector <8 x i16> %one, <8 x i16> poison, <8 x i32> zeroinitializer
  %kept = icmp uge <8 x i16> %limit, <i16 0, i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7>
  %result = select <8 x i1> %kept, <8 x i16> %samples, <8 x i16> zeroinitializer
  ret <8 x i16> %result
; CHECK-LABEL: keep_through:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    vmov.i32 q1, #0x0
; CHECK-NEXT:    vctp.16 r0
; CHECK-NEXT:    vpst
; CHECK-NEXT:    vmovt q1, q0
; CHECK-NEXT:    vmov q0, q1
; CHECK-NEXT:    bx lr
}
