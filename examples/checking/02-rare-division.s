whole_seconds:
  movw r1, #0x5f42
  movt r1, #0x8970
  umull r1, r0, r0, r1
  lsr r0, r0, #29
  bx lr
