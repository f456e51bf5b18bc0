  vdup.8 d0, r0
  vmov.i8 d1, #200
  vqadd.u8 d2, d0, d1
  vadd.i8 d3, d0, d1
  bx lr
