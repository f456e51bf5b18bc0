; Asm with no IR
; Asm runs by itself too, from the registers that you set under Input. With no IR there is nothing to compare
; with, so there is no verdict. Here vqadd stops at 255, where vadd wraps round.
; %r0 = 100
; target = -mtriple=armv7a-none-eabihf -mattr=+neon

; No IR: only the asm runs.
