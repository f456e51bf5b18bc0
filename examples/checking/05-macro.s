pixels .req d0
goal   .req d1

.macro fade lanes, to, times=1
  vmov.i8 goal, #\to
  .rept \times
    vrhadd.u8 \lanes, \lanes, goal
  .endr
.endm

lighten:
  fade pixels, 255, times=2
  bx lr
