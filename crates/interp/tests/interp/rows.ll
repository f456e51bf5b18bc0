; How far poison, undef and NaNs reach in an intrinsic that its instruction runs.
; target: armv7a-none-eabihf

define <4 x i16> @pairs() {
  %r = call <4 x i16> @llvm.arm.neon.vpadd.v4i16(<4 x i16> <i16 1, i16 2, i16 poison, i16 4>, <4 x i16> splat (i16 5))
  ret <4 x i16> %r
}
; run: 0 -> 3, poison, 10, 10

define <4 x i16> @bitwise(i16 %x) {
  %v = insertelement <4 x i16> <i16 0, i16 poison, i16 undef, i16 1>, i16 %x, i32 0
  %r = call <4 x i16> @llvm.arm.neon.vbsl.v4i16(<4 x i16> splat (i16 15), <4 x i16> %v, <4 x i16> splat (i16 32))
  ret <4 x i16> %r
}
; run: 255 -> 47, poison, any value, 33

define <8 x i8> @table() {
  %table = insertelement <8 x i8> poison, i8 7, i32 2
  %at = add <8 x i8> <i8 2, i8 3, i8 8, i8 poison, i8 2, i8 2, i8 2, i8 -1>, zeroinitializer
  %r = call <8 x i8> @llvm.arm.neon.vtbx1(<8 x i8> splat (i8 9), <8 x i8> %table, <8 x i8> %at)
  ret <8 x i8> %r
}
; run: 0 -> 7, poison, 9, any value, 7, 7, 7, 9

define <4 x i32> @predicated() {
  %on = xor <4 x i1> <i1 1, i1 0, i1 0, i1 undef>, zeroinitializer
  %v = add <4 x i32> <i32 1, i32 poison, i32 3, i32 4>, zeroinitializer
  %kept = add <4 x i32> <i32 poison, i32 8, i32 poison, i32 8>, zeroinitializer
  %r = call <4 x i32> @llvm.arm.mve.add.predicated(<4 x i32> %v, <4 x i32> %v, <4 x i1> %on, <4 x i32> %kept)
  ret <4 x i32> %r
}
; run: 0 -> 2, 8, poison, any value

define <4 x i32> @kept_nan(i32 %nan) {
  %float = bitcast i32 %nan to float
  %v = insertelement <4 x float> zeroinitializer, float %float, i32 1
  %on = call <4 x i1> @llvm.arm.mve.vctp32(i32 1)
  %r = call <4 x float> @llvm.arm.mve.mul.predicated(<4 x float> %v, <4 x float> %v, <4 x i1> %on, <4 x float> %v)
  %bits = bitcast <4 x float> %r to <4 x i32>
  ret <4 x i32> %bits
}
; run: -3 -> 0, -3, 0, 0

define <2 x float> @made_nan(<2 x float> %v) {
  %r = call <2 x float> @llvm.arm.neon.vabds.v2f32(<2 x float> %v, <2 x float> zeroinitializer)
  ret <2 x float> %r
}
; run: 0x7f800001, -2.0 -> any NaN, 2.0

; With the lanes exchanged, lane 0 of the predicate governs lane 1 of the first factor.
define i32 @exchanged(i32 %count) {
  %on = call <4 x i1> @llvm.arm.mve.vctp32(i32 %count)
  %a = add <4 x i32> <i32 poison, i32 3, i32 poison, i32 poison>, zeroinitializer
  %b = add <4 x i32> <i32 5, i32 1, i32 poison, i32 poison>, zeroinitializer
  %r = call i32 @llvm.arm.mve.vmldava.predicated(i32 0, i32 0, i32 1, i32 100, <4 x i32> %a, <4 x i32> %b, <4 x i1> %on)
  ret i32 %r
}
; run: 1 -> 115
; run: 2 -> poison

define { <4 x i32>, i32 } @carries(i32 %carry) {
  %a = add <4 x i32> <i32 -1, i32 1, i32 poison, i32 1>, zeroinitializer
  %r = call { <4 x i32>, i32 } @llvm.arm.mve.vadc.v4i32(<4 x i32> %a, <4 x i32> zeroinitializer, i32 %carry)
  ret { <4 x i32>, i32 } %r
}
; run: 0x20000000 -> 0, 2, poison, poison, poison

define <8 x i16> @narrowed() {
  %wide = add <4 x i32> <i32 70000, i32 poison, i32 -1, i32 2>, zeroinitializer
  %kept = insertelement <8 x i16> splat (i16 6), i16 poison, i32 1
  %r = call <8 x i16> @llvm.arm.mve.vqmovn(<8 x i16> %kept, <4 x i32> %wide, i32 0, i32 0, i32 1)
  ret <8 x i16> %r
}
; run: 0 -> 6, 32767, 6, poison, 6, -1, 6, 2

; A GPU that lacks the instruction still has the intrinsic's meaning.
; target: amdgcn -mcpu=gfx600
define i32 @dot(i32 %a) {
  %r = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 u0x01010101, i32 10, i1 false)
  ret i32 %r
}
; run: 0xff020304 -> 18
