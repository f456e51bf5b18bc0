; A mismatch: the wrong kind of shift
; This asm looks right and passes on small numbers, but shifts in zeros where the IR copies the sign. The
; verdict finds an input that shows it. Change .u16 to .s16 in the asm and watch it turn.
; target = -mtriple=armv7a-none-eabihf -mattr=+neon

define <4 x i16> @add_quarter(<4 x i16> %total, <4 x i16> %sample) {
  %quarter = ashr <4 x i16> %sample, splat (i16 2)
  %sum = add <4 x i16> %total, %quarter
  ret <4 x i16> %sum
}
