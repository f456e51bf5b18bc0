; A negation moved past a NaN
; llc 22 negates the operands of a median instead of its result. With a NaN operand v_med3 gives the minimum,
; and that is not symmetric. Public report: https://github.com/llvm/llvm-project/pull/203827

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s | FileCheck %s

define float @restoring_force(float %stretch, float %low, float %high, float %stiffness) {
  %force = fmul float %stretch, %stiffness
  %limited = call float @llvm.amdgcn.fmed3.f32(float %force, float %low, float %high)
  %opposed = fneg float %limited
  ret float %opposed
; CHECK-LABEL: restoring_force:
; CHECK:       ; %bb.0:
; CHECK-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK-NEXT:    v_mul_f32_e32 v0, v0, v3
; CHECK-NEXT:    v_med3_f32 v0, -v0, -v1, -v2
; CHECK-NEXT:    s_setpc_b64 s[30:31]
}
