define <2 x i8> @poison_stays_in_its_lane(<2 x i8> %a) {
  %r = add nsw <2 x i8> %a, <i8 1, i8 1>
  ret <2 x i8> %r
}
; run: 127, 126 -> poison, 127

define { i8, i8, i8, i8 } @flags(i8 %a, i8 %b) {
  %shl = shl nuw i8 %a, %b
  %shr = lshr exact i8 %a, %b
  %or = or disjoint i8 %a, %b
  %sub = sub nuw i8 %a, %b
  %1 = insertvalue { i8, i8, i8, i8 } poison, i8 %shl, 0
  %2 = insertvalue { i8, i8, i8, i8 } %1, i8 %shr, 1
  %3 = insertvalue { i8, i8, i8, i8 } %2, i8 %or, 2
  %4 = insertvalue { i8, i8, i8, i8 } %3, i8 %sub, 3
  ret { i8, i8, i8, i8 } %4
}
; run: 4, 2 -> 16, 1, 6, 2
; run: 67, 2 -> poison, poison, poison, 65
; run: 0, 8 -> poison, poison, 8, poison

define i32 @divide(i32 %a, i32 %b) {
  %r = sdiv i32 %a, %b
  ret i32 %r
}
; run: -7, 2 -> -3
; run: 1, 0 -> stops: division by zero
; run: -2147483648, -1 -> stops: signed division overflows

define i32 @undef_is_tracked_by_bit(i16 %a) {
  %v = insertelement <2 x i16> undef, i16 %a, i32 0
  %i = bitcast <2 x i16> %v to i32
  %s = shl i32 %i, 4
  %r = or i32 %s, u0xf0000000
  ret i32 %r
}
; run: 0x1234 -> 0xf??12340
; target: armeb-none-eabi
; run: 0x1234 -> 0xf34????0
; target: armv7a-none-eabi

define i8 @select_hides_poison(i1 %c) {
  %r = select i1 %c, i8 1, i8 poison
  ret i8 %r
}
; run: 1 -> 1
; run: 0 -> poison

define i8 @freeze_gives_a_value(i8 %mask) {
  %f = freeze i8 poison
  %r = and i8 %f, %mask
  ret i8 %r
}
; run: 0 -> 0
; run: 15 -> 0x0?

define i8 @branch(i8 %a) {
  %s = shl i8 1, %a
  %c = icmp eq i8 %s, 1
  br i1 %c, label %forever, label %no
forever:
  br label %forever
no:
  ret i8 %s
}
; run: 1 -> 2
; run: 9 -> stops: branch on poison
; run: 0 -> stops: step limit

define i8 @phis_swap_at_once(i8 %n) {
entry:
  br label %loop
loop:
  %a = phi i8 [ 1, %entry ], [ %b, %loop ]
  %b = phi i8 [ 2, %entry ], [ %a, %loop ]
  %i = phi i8 [ %n, %entry ], [ %j, %loop ]
  %j = sub i8 %i, 1
  %c = icmp eq i8 %i, 0
  br i1 %c, label %end, label %loop
end:
  ret i8 %b
}
; run: 1 -> 1
; run: 2 -> 2

define i200 @wide(i200 %a) {
  %r = mul i200 %a, %a
  ret i200 %r
}
; run: 0x10000000000000000000 -> 5708990770823839524233143877797980545530986496

define i8 @promises(i8 range(i8 1, 5) %a, i8 noundef range(i8 -1, 1) %b) {
  ret i8 %a
}
; run: 4, -1 -> 4
; run: 5, 0 -> poison
; run: 4, 1 -> stops: poison in a noundef value

define i8 @index(i32 %i) {
  %r = extractelement <2 x i8> <i8 5, i8 6>, i32 %i
  ret i8 %r
}
; run: 1 -> 6
; run: 2 -> poison

define <4 x i1> @lane_mask(i32 %base, i32 %n) {
  %r = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %base, i32 %n)
  ret <4 x i1> %r
}
; run: 4, 6 -> true, true, false, false

define i8 @fixed_point_rounds_either_way(i8 %a, i8 %b) {
  %r = call i8 @llvm.smul.fix.sat.i8(i8 %a, i8 %b, i32 1)
  ret i8 %r
}
; run: 3, 2 -> 3
; run: 3, -3 -> -4 or -5
; run: 100, 100 -> 127

define <4 x i8> @predicated(i32 %length) {
  %r = call <4 x i8> @llvm.vp.add.v4i8(<4 x i8> splat (i8 1), <4 x i8> splat (i8 2), <4 x i1> <i1 1, i1 0, i1 1, i1 1>, i32 %length)
  ret <4 x i8> %r
}
; run: 3 -> 3, poison, 3, poison

define i8 @intrinsic_with_the_wrong_operands(i8 %a) {
  %r = call i8 @llvm.smax.i8(i8 %a)
  ret i8 %r
}
; run: 1 -> stops: llvm.smax

define i32 @an_mve_predicate_has_four_bits_a_word(i32 %bits) {
  %p = call <4 x i1> @llvm.arm.mve.pred.i2v.v4i1(i32 %bits)
  %n = xor <4 x i1> %p, splat (i1 true)
  %r = call i32 @llvm.arm.mve.pred.v2i.v4i1(<4 x i1> %n)
  ret i32 %r
}
; run: 0xf0ff -> 3840

define {i8, i8, i8} @masked_moves_and_carryless_products(i8 %a, i8 %b) {
  %packed = call i8 @llvm.pext.i8(i8 %a, i8 %b)
  %spread = call i8 @llvm.pdep.i8(i8 %a, i8 %b)
  %product = call i8 @llvm.clmul.i8(i8 %a, i8 %b)
  %r0 = insertvalue {i8, i8, i8} poison, i8 %packed, 0
  %r1 = insertvalue {i8, i8, i8} %r0, i8 %spread, 1
  %r2 = insertvalue {i8, i8, i8} %r1, i8 %product, 2
  ret {i8, i8, i8} %r2
}
; run: 7, 22 -> 3, 22, 98

define <3 x i8> @splice_right(i32 %by) {
  %r = call <3 x i8> @llvm.vector.splice.right.v3i8(<3 x i8> <i8 1, i8 2, i8 3>, <3 x i8> <i8 4, i8 5, i8 6>, i32 %by)
  ret <3 x i8> %r
}
; run: 1 -> 3, 4, 5
; run: 4 -> poison, poison, poison

define i32 @a_wide_index_is_truncated(i128 %index) {
  %p = getelementptr [3 x i8], ptr null, i128 %index
  %r = ptrtoint ptr %p to i32
  ret i32 %r
}
; run: 0x70000000000000000000000000000005 -> 15
