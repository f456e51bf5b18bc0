; A divergent loop
; Lanes leave the loop one by one, and the wave goes round until EXEC is empty. Drag the timeline and watch
; the strip drain.
; %n = lane

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

define i32 @bit_length(i32 %n) {
entry:
  br label %loop

loop:
  %rest = phi i32 [ %n, %entry ], [ %shifted, %loop ]
  %bits = phi i32 [ 0, %entry ], [ %counted, %loop ]
  %shifted = lshr i32 %rest, 1
  %counted = add i32 %bits, 1
  %more = icmp ne i32 %shifted, 0
  br i1 %more, label %loop, label %done

done:
  ret i32 %counted
; CHECK-LABEL: bit_length:
; CHECK:       ; %bb.0: ; %entry
; CHECK-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK-NEXT:    s_mov_b32 s6, 0
; CHECK-NEXT:    s_mov_b64 s[4:5], 0
; CHECK-NEXT:  .LBB0_1: ; %loop
; CHECK-NEXT:    ; =>This Inner Loop Header: Depth=1
; CHECK-NEXT:    v_lshrrev_b32_e32 v0, 1, v0
; CHECK-NEXT:    s_add_i32 s6, s6, 1
; CHECK-NEXT:    v_cmp_eq_u32_e32 vcc, 0, v0
; CHECK-NEXT:    s_or_b64 s[4:5], vcc, s[4:5]
; CHECK-NEXT:    v_mov_b32_e32 v1, s6
; CHECK-NEXT:    s_andn2_b64 exec, exec, s[4:5]
; CHECK-NEXT:    s_cbranch_execnz .LBB0_1
; CHECK-NEXT:  ; %bb.2: ; %done
; CHECK-NEXT:    s_or_b64 exec, exec, s[4:5]
; CHECK-NEXT:    v_mov_b32_e32 v0, v1
; CHECK-NEXT:    s_setpc_b64 s[30:31]
}
