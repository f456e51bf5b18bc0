; Swap bytes in memory
; A vector bswap is a byte shuffle. Watch Memory: the load marks the bytes it read and the store the bytes it
; wrote. Click a stored byte to jump to the step that wrote it. The asm is the built-in compiler's, so each
; line shows the rule that chose it.
; target = -mtriple=armv7a-none-eabihf -mattr=+neon

define void @to_big_endian(ptr %in, ptr %out) {
  %words = load <4 x i32>, ptr %in, align 16
  %swapped = call <4 x i32> @llvm.bswap.v4i32(<4 x i32> %words)
  store <4 x i32> %swapped, ptr %out, align 16
  ret void
}
