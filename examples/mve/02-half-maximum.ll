; Eight halves, with and without vector floats
; With +mve.fp one vrev32 and one vector vmaxnm halve the work. Without it, vmovx fetches each odd lane from
; the top of its s register. Use Compare to step both.
; %v = <1.0, -2.0, 0.5, 8.0, 3.0, 6.5, -0.25, 4.0>

; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp < %s | FileCheck %s --check-prefix=VECTOR
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve,+fullfp16 < %s | FileCheck %s --check-prefix=SCALAR

define half @largest(<8 x half> %v) {
  %most = call half @llvm.vector.reduce.fmax.v8f16(<8 x half> %v)
  ret half %most
; VECTOR-LABEL: largest:
; VECTOR:       @ %bb.0:
; VECTOR-NEXT:    vrev32.16 q1, q0
; VECTOR-NEXT:    vmaxnm.f16 q0, q0, q1
; VECTOR-NEXT:    vmaxnm.f16 s2, s2, s3
; VECTOR-NEXT:    vmaxnm.f16 s0, s0, s1
; VECTOR-NEXT:    vmaxnm.f16 s0, s0, s2
; VECTOR-NEXT:    bx lr
; SCALAR-LABEL: largest:
; SCALAR:       @ %bb.0:
; SCALAR-NEXT:    vmovx.f16 s4, s0
; SCALAR-NEXT:    vmaxnm.f16 s0, s0, s4
; SCALAR-NEXT:    vmovx.f16 s4, s1
; SCALAR-NEXT:    vmaxnm.f16 s0, s0, s1
; SCALAR-NEXT:    vmaxnm.f16 s0, s0, s4
; SCALAR-NEXT:    vmaxnm.f16 s0, s0, s2
; SCALAR-NEXT:    vmovx.f16 s2, s2
; SCALAR-NEXT:    vmaxnm.f16 s0, s0, s2
; SCALAR-NEXT:    vmovx.f16 s2, s3
; SCALAR-NEXT:    vmaxnm.f16 s0, s0, s3
; SCALAR-NEXT:    vmaxnm.f16 s0, s0, s2
; SCALAR-NEXT:    bx lr
}
