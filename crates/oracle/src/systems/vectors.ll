; target -mtriple=armv7-linux-gnueabihf -mattr=+neon

define <4 x i32> @compress(<4 x i32> %a, <4 x i32> %b) {
  %m = icmp slt <4 x i32> %a, %b
  %r = call <4 x i32> @llvm.experimental.vector.compress.v4i32(<4 x i32> %a, <4 x i1> %m, <4 x i32> %b)
  ret <4 x i32> %r
}

define i32 @first(<4 x i32> %a) {
  %m = icmp slt <4 x i32> %a, splat (i32 2)
  %r = call i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1> %m, i1 false)
  ret i32 %r
}

define i32 @last(<4 x i32> %a, i32 %b) {
  %m = icmp slt <4 x i32> %a, splat (i32 2)
  %r = call i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32> %a, <4 x i1> %m, i32 %b)
  ret i32 %r
}

define <4 x i32> @among(<4 x i32> %a, <2 x i32> %b) {
  %m = call <4 x i1> @llvm.experimental.vector.match.v4i32.v2i32(<4 x i32> %a, <2 x i32> %b,
    <4 x i1> <i1 true, i1 false, i1 true, i1 true>)
  %r = sext <4 x i1> %m to <4 x i32>
  ret <4 x i32> %r
}

define <2 x i32> @partial(<2 x i32> %a, <4 x i32> %b) {
  %r = call <2 x i32> @llvm.vector.partial.reduce.add.v2i32.v4i32(<2 x i32> %a, <4 x i32> %b)
  ret <2 x i32> %r
}

define i16 @carryless(i16 %a, i16 %b) {
  %r = call i16 @llvm.clmul.i16(i16 %a, i16 %b)
  ret i16 %r
}

define <4 x i32> @spliced(<4 x i32> %a, <4 x i32> %b) {
  %r = call <4 x i32> @llvm.vector.splice.right.v4i32(<4 x i32> %a, <4 x i32> %b, i32 1)
  ret <4 x i32> %r
}
