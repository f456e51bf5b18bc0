; Asm with no IR
; Asm runs by itself too, from the registers that you set under Input. With no IR there is nothing to compare
; with, so there is no verdict.
; target = -mtriple=armv7a-none-eabihf -mattr=+neon

vdup.8 d0, r0
  vmov.i8 d1, #200
  vqadd.u8 d2, d0, d1
  vadd.i8 d3, d0, d1
  bx lr
