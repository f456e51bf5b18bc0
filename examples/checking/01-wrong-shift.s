add_quarter:
  vsra.u16 d0, d1, #2
  bx lr
