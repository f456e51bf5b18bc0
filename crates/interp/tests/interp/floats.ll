define float @add(float %a, float %b) {
  %r = fadd float %a, %b
  ret float %r
}
; run: inf, -inf -> any NaN
; run: -0.0, -0.0 -> -0.0
; run: 1e-45, 0.0 -> 1e-45

define <1 x float> @neon_may_flush(<1 x float> %a) {
  %r = fmul <1 x float> %a, <float 0.5>
  ret <1 x float> %r
}
; run: -2e-38 -> -1e-38 or -0.0
; run: 3.0 -> 1.5
; target: amdgcn
; run: -2e-38 -> -1e-38
; target: amdgcn -denormal-fp-math-f32=preserve-sign
; run: -2e-38 -> -1e-38 or -0.0
; target: armv7a-none-eabihf

define float @sign_operations_keep_the_payload(float %a) {
  %r = fneg float %a
  ret float %r
}
; run: nan(0x5) -> -nan(0x5)

define float @fabs_fixes_the_sign(float %a) {
  %n = fsub float %a, %a
  %r = call float @llvm.fabs.f32(float %n)
  ret float %r
}
; run: inf -> any positive NaN

define float @minnum(float %a, float %b) {
  %r = call float @llvm.minnum.f32(float %a, float %b)
  ret float %r
}
; run: 0.0, -0.0 -> 0.0 or -0.0
; run: nan, 2.0 -> 2.0
; run: snan(0x1), 2.0 -> 2.0 or any NaN

define float @minimum(float %a, float %b) {
  %r = call float @llvm.minimum.f32(float %a, float %b)
  ret float %r
}
; run: 0.0, -0.0 -> -0.0
; run: nan, 2.0 -> any NaN

define float @fmuladd(float %a, float %c) {
  %r = call float @llvm.fmuladd.f32(float %a, float %a, float %c)
  ret float %r
}
; run: 4097.0, -16785408.0 -> 1.0 or 0.0
; run: 3.0, 1.0 -> 10.0

define float @flags(float %a, float %b) {
  %r = fmul nnan ninf nsz float %a, %b
  ret float %r
}
; run: nan, 1.0 -> poison
; run: 1e30, 1e30 -> poison
; run: 0.0, 1.0 -> 0.0 or -0.0

define float @flags_from_attributes(float %a) "no-nans-fp-math"="true" {
  %r = fadd float %a, 1.0
  ret float %r
}
; run: nan -> poison

define float @nsz_through_a_select(float %a, float %b) {
  %c = fcmp nsz olt float %a, %b
  %r = select i1 %c, float %a, float %b
  ret float %r
}
; run: 0.0, -0.0 -> -0.0 or 0.0

define float @reassociated(float %a, float %b, float %c) {
  %s = fadd reassoc float %a, %b
  %r = fadd reassoc float %s, %c
  ret float %r
}
; run: 1.5, 2.0, -8.0 -> -4.5
; The written order is exact here, but another is not.
; run: 1e10, -1e10, 1.0 ~> 0.0
; Another order overflows.
; run: 3e38, -3e38, -3e38 -> any value

define float @one_operation_has_one_order(float %a, float %b) {
  %r = fadd fast float %a, %b
  ret float %r
}
; run: 0.1, 0.2 -> 0.3

define float @tolerance(float %a, float %b) {
  %q = fdiv float %a, %b, !fpmath !{float 1.0}
  %r = fneg float %q
  ret float %r
}
; run: 3.0, 2.0 -> -1.5000001 to -1.4999999

define i32 @no_tolerance_on_integers(float %a, float %b) {
  %q = fdiv afn float %a, %b
  %r = fptosi float %q to i32
  ret i32 %r
}
; run: 7.0, 2.0 -> 3
; run: 8.0, 2.0 -> any value
; run: 1e20, 2.0 -> poison

define double @constrained(double %a) {
  %r = call double @llvm.experimental.constrained.fmul.f64(double %a, double %a, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret double %r
}
; run: 1.5 -> 2.25

declare float @floorf(float)
define float @library(float %a) {
  %r = call float @floorf(float %a)
  ret float %r
}
; run: -0.5 -> -1.0

define i1 @quad(i128 %a) {
  %f = bitcast i128 %a to fp128
  %r = fcmp oeq fp128 %f, %f
  ret i1 %r
}
; run: 0 -> true
; run: -1 -> false

; target: armv7a-none-eabihf
define <1 x float> @a_select_that_is_a_maximum_may_flush(<1 x float> %a, <1 x float> %b) {
  %c = fcmp ogt <1 x float> %a, %b
  %r = select <1 x i1> %c, <1 x float> %a, <1 x float> %b
  ret <1 x float> %r
}
; run: 1e-45, -1.0 -> 1e-45 or 0.0

define <1 x float> @any_other_select_moves_bits(<1 x float> %a, <1 x float> %b) {
  %c = fcmp olt <1 x float> %b, zeroinitializer
  %r = select <1 x i1> %c, <1 x float> %a, <1 x float> %b
  ret <1 x float> %r
}
; run: 1e-45, -1.0 -> 1e-45

define double @a_loose_power_allows_the_exact_one(double %x, double %y) {
  %r = call afn double @llvm.pow.f64(double %x, double %y)
  ret double %r
}
; run: 6.162975822039155e-33, 9.593750000000002 ~> 0xb123f581d292

define float @constrained_trunc_rounds(float %a) strictfp {
  %r = call float @llvm.experimental.constrained.trunc.f32(float %a, metadata !"fpexcept.strict")
  ret float %r
}
; run: -2.75 -> -2.0

define i1 @a_class_ignores_the_denormal_mode(float %a) denormal_fpenv(preservesign) {
  %r = call i1 @llvm.is.fpclass.f32(float %a, i32 96)
  ret i1 %r
}
; run: 1e-45 -> false

define float @only_results_are_flushed(float %a) denormal_fpenv(preservesign|ieee) {
  %r = fmul float %a, 16777216.0
  ret float %r
}
; run: 1e-45 -> 2.3509887e-38

define float @a_converted_zero_under_nsz(i32 %a) {
  %r = sitofp nsz i32 %a to float
  ret float %r
}
; run: 0 -> 0.0 or -0.0

define i1 @an_interval_may_hold_the_number(float %a, float %b) {
  %q = fdiv afn float %a, 2.0
  %r = fcmp oeq float %q, %b
  ret i1 %r
}
; run: 3.0, 1.5000001 -> any value
; run: 3.0, 1.6 -> false

define float @a_sine_of_a_long_interval_is_open(float %a, float %b) {
  %s = fadd reassoc float %a, %b
  %t = fsub reassoc float %s, %a
  %r = call float @llvm.sin.f32(float %t)
  ret float %r
}
; run: 1e7, 0.3 -> any value
; run: 0.1, 0.3 ~> 0.29552022

define float @reassociation_cancels_a_zero(float %a) {
  %root = call float @llvm.sqrt.f32(float %a)
  %r = fdiv reassoc float %a, %root
  ret float %r
}
; run: 0.0 -> any value
; run: 9.0 ~> 3.0

define <3 x i1> @lane_mask(i8 %first, i8 %count) {
  %r = call <3 x i1> @llvm.get.active.lane.mask.v3i1.i8(i8 %first, i8 %count)
  ret <3 x i1> %r
}
; run: 0, 0 -> false, false, false
; run: 254, 255 -> true, false, false

; target: amdgcn
; items: 3
define float @a_wave_may_sum_first(float %a, float %b) {
  store atomic float %a, ptr addrspace(3) null monotonic, align 4
  %old = atomicrmw fadd ptr addrspace(3) null, float %b monotonic
  %r = load atomic float, ptr addrspace(3) null monotonic, align 4
  ret float %r
}
; In turn, each 1 is lost. Together they round up to 4.
; run: 16777216.0, 1.0 ~> 16777220.0
; run: 0.5, 2.0 -> 6.5, 6.5, 6.5, [lds0:0x0] = 6.5
