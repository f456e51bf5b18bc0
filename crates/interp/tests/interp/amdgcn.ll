; The llvm.amdgcn intrinsics that compute values. The results are worked out from AMD's ISA manuals.

; target: amdgcn-amd-amdhsa -mcpu=gfx1200
; items: 1
define { i32, i32 } @bit_fields(i32 %x, i32 %offset, i32 %width) {
  %u = call i32 @llvm.amdgcn.ubfe.i32(i32 %x, i32 %offset, i32 %width)
  %s = call i32 @llvm.amdgcn.sbfe.i32(i32 %x, i32 %offset, i32 %width)
  %low = insertvalue { i32, i32 } poison, i32 %u, 0
  %both = insertvalue { i32, i32 } %low, i32 %s, 1
  ret { i32, i32 } %both
}
; run: 0xe0, 4, 4 ~> 14, -2
; run: 0xe0, 36, 32 ~> 0, 0
; run: 0x80000000, 28, 8 ~> 8, -8

define i32 @names_that_end_like_a_type(i32 %a, i32 %b) {
  %high = call i32 @llvm.amdgcn.mulhi.i24(i32 %a, i32 %b)
  %pair = call <2 x i16> @llvm.amdgcn.cvt.pk.i16(i32 %high, i32 %b)
  %r = bitcast <2 x i16> %pair to i32
  ret i32 %r
}
; run: 0x800000, 0x1400000 ~> 0x7fffe000

define i32 @mixed_signs(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sudot4(i1 true, i32 %a, i1 false, i32 %b, i32 %c, i1 true)
  ret i32 %r
}
; run: 0xff02, 0xff03, 1 ~> -248
; run: 0xff00, 0xff00, 0x80000001 ~> 0x80000000

define float @middle(float %a, float %b, float %c) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %a, float %b, float %c)
  ret float %r
}
; run: 5.0, 1.0, 3.0 -> 3.0
; run: 5.0, nan, 3.0 -> 3.0

define float @reciprocal(float %a) {
  %r = call float @llvm.amdgcn.rcp.f32(float %a)
  ret float %r
}
; run: 3.0 ~> 0x3eaaaaaa
; run: -0.0 -> -inf

; items: 4
define i32 @rotate_a_quad() {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 10)
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %lane, i32 57, i32 15, i32 15, i1 false)
  ret i32 %r
}
; run: -> 11, 12, 13, 10

define i32 @shift_keeps_the_old_value() {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 99, i32 %lane, i32 274, i32 15, i32 15, i1 false)
  ret i32 %r
}
; run: -> 99, 99, 0, 1

define i32 @only_active_lanes_take_part() {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %takes_part = icmp ne i32 %lane, 0
  br i1 %takes_part, label %inside, label %end
inside:
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %lane)
  %total = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %lane, i32 0)
  %mask = call i32 @llvm.amdgcn.icmp.i32.i32(i32 %lane, i32 3, i32 36)
  %address = shl i32 %lane, 3
  %pulled = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 100)
  %a = add i32 %first, %total
  %b = add i32 %mask, %pulled
  %sum = add i32 %a, %b
  br label %end
end:
  %r = phi i32 [ 0, %entry ], [ %sum, %inside ]
  ret i32 %r
}
; run: -> 0, 113, 13, 113
