; The tail of an array
; vctp turns on the first n lanes, so the last, partial vector of a loop needs no scalar code. Change %left
; and see which bytes of Memory are written.
; %left = 3
; %fill = 7

; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp < %s | FileCheck %s

define void @fill_tail(ptr %out, i32 %fill, i32 %left) {
  %one = insertelement <4 x i32> poison, i32 %fill, i32 0
  %all = shufflevector <4 x i32> %one, <4 x i32> poison, <4 x i32> zeroinitializer
  %mask = call <4 x i1> @llvm.arm.mve.vctp32(i32 %left)
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %all, ptr align 4 %out, <4 x i1> %mask)
  ret void
; CHECK-LABEL: fill_tail:
; CHECK:       @ %bb.0:
; CHECK-NEXT:    vdup.32 q0, r1
; CHECK-NEXT:    vctp.32 r2
; CHECK-NEXT:    vpst
; CHECK-NEXT:    vstrwt.32 q0, [r0]
; CHECK-NEXT:    bx lr
}
