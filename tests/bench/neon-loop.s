@ Stirs two vectors of bytes into each other, r0 times. A turn is four instructions.
spin:
  vadd.i8 d3, d3, d2
  vsra.u8 d2, d3, #3
  subs r0, r0, #1
  bne spin
  bx lr
