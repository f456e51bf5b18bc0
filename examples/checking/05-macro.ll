; Asm with macros
; Step, and the mark goes into the macro's body, with the line as it comes out this time beside it. The call that it
; came from is marked too. A breakpoint in the body stops at each expansion, and one on a call stops at its start.
; %pixels = <0, 40, 80, 120, 160, 200, 240, 255>
; target = -mtriple=armv7a-none-eabihf -mattr=+neon

; Three quarters of the way to white, rounding up: halfway there, twice.
define <8 x i8> @lighten(<8 x i8> %pixels) {
  %wide = zext <8 x i8> %pixels to <8 x i16>
  %sum = add <8 x i16> %wide, splat (i16 256)
  %half = lshr <8 x i16> %sum, splat (i16 1)
  %again = add <8 x i16> %half, splat (i16 256)
  %quarter = lshr <8 x i16> %again, splat (i16 1)
  %result = trunc <8 x i16> %quarter to <8 x i8>
  ret <8 x i8> %result
}
