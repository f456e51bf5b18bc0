; Choose without a branch
; cmp sets the flags, ccmp makes a second comparison only if the first held, and csel picks a register by the
; outcome. Watch nzcv, then try a value outside the range.
; %value = 42
; %low = 10
; %high = 99
; %fallback = -1

; RUN: llc -mtriple=aarch64-linux-gnu < %s | FileCheck %s

define i32 @within(i32 %value, i32 %low, i32 %high, i32 %fallback) {
  %above = icmp sge i32 %value, %low
  %below = icmp sle i32 %value, %high
  %inside = and i1 %above, %below
  %chosen = select i1 %inside, i32 %value, i32 %fallback
  ret i32 %chosen
; CHECK-LABEL: within:
; CHECK:       // %bb.0:
; CHECK-NEXT:    cmp w0, w2
; CHECK-NEXT:    ccmp w0, w1, #8, le
; CHECK-NEXT:    csel w0, w0, w3, ge
; CHECK-NEXT:    ret
}
