; A mismatch that only the prover finds
; The asm divides by 10^9 with a magic constant, but skips a shift that the constant needs. Two inputs in 2^32 go
; wrong, 2,999,999,999 and 3,999,999,999, which show as negative i32s. To mend it, put lsr r0, r0, #9 first and
; change #29 to #20.
; target = -mtriple=armv7a-none-eabihf -mattr=+neon

define i32 @whole_seconds(i32 %nanoseconds) {
  %seconds = udiv i32 %nanoseconds, 1000000000
  ret i32 %seconds
}
