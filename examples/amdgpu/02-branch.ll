; A divergent branch
; A wave cannot go two ways at once, so it runs both sides with some lanes switched off. Watch EXEC:
; s_and_saveexec keeps the odd lanes, the next mask swaps to the even ones, and s_or brings them all back.
; %n = lane

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=WAVE64
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s | FileCheck %s --check-prefix=WAVE32

define i32 @collatz_step(i32 %n) {
entry:
  %low = and i32 %n, 1
  %is.even = icmp eq i32 %low, 0
  br i1 %is.even, label %even, label %odd

even:
  %half = lshr i32 %n, 1
  br label %join

odd:
  %triple = mul i32 %n, 3
  %grown = add i32 %triple, 1
  br label %join

join:
  %next = phi i32 [ %half, %even ], [ %grown, %odd ]
  ret i32 %next
; WAVE64-LABEL: collatz_step:
; WAVE64:       ; %bb.0: ; %entry
; WAVE64-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; WAVE64-NEXT:    v_mov_b32_e32 v1, v0
; WAVE64-NEXT:    v_and_b32_e32 v0, 1, v1
; WAVE64-NEXT:    v_cmp_eq_u32_e32 vcc, 1, v0
; WAVE64-NEXT:    ; implicit-def: $vgpr0
; WAVE64-NEXT:    s_and_saveexec_b64 s[4:5], vcc
; WAVE64-NEXT:    s_xor_b64 s[4:5], exec, s[4:5]
; WAVE64-NEXT:    s_cbranch_execnz .LBB0_3
; WAVE64-NEXT:  ; %bb.1: ; %Flow
; WAVE64-NEXT:    s_andn2_saveexec_b64 s[4:5], s[4:5]
; WAVE64-NEXT:    s_cbranch_execnz .LBB0_4
; WAVE64-NEXT:  .LBB0_2: ; %join
; WAVE64-NEXT:    s_or_b64 exec, exec, s[4:5]
; WAVE64-NEXT:    s_setpc_b64 s[30:31]
; WAVE64-NEXT:  .LBB0_3: ; %odd
; WAVE64-NEXT:    v_mad_u64_u32 v[0:1], s[6:7], v1, 3, 1
; WAVE64-NEXT:    ; implicit-def: $vgpr1
; WAVE64-NEXT:    s_andn2_saveexec_b64 s[4:5], s[4:5]
; WAVE64-NEXT:    s_cbranch_execz .LBB0_2
; WAVE64-NEXT:  .LBB0_4: ; %even
; WAVE64-NEXT:    v_lshrrev_b32_e32 v0, 1, v1
; WAVE64-NEXT:    s_or_b64 exec, exec, s[4:5]
; WAVE64-NEXT:    s_setpc_b64 s[30:31]
; WAVE32-LABEL: collatz_step:
; WAVE32:       ; %bb.0: ; %entry
; WAVE32-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; WAVE32-NEXT:    v_mov_b32_e32 v1, v0
; WAVE32-NEXT:    v_and_b32_e32 v0, 1, v1
; WAVE32-NEXT:    v_cmp_eq_u32_e32 vcc_lo, 1, v0
; WAVE32-NEXT:    ; implicit-def: $vgpr0
; WAVE32-NEXT:    s_and_saveexec_b32 s4, vcc_lo
; WAVE32-NEXT:    s_xor_b32 s4, exec_lo, s4
; WAVE32-NEXT:    s_cbranch_execnz .LBB0_3
; WAVE32-NEXT:  ; %bb.1: ; %Flow
; WAVE32-NEXT:    s_andn2_saveexec_b32 s4, s4
; WAVE32-NEXT:    s_cbranch_execnz .LBB0_4
; WAVE32-NEXT:  .LBB0_2: ; %join
; WAVE32-NEXT:    s_or_b32 exec_lo, exec_lo, s4
; WAVE32-NEXT:    s_setpc_b64 s[30:31]
; WAVE32-NEXT:  .LBB0_3: ; %odd
; WAVE32-NEXT:    v_mad_u64_u32 v[0:1], null, v1, 3, 1
; WAVE32-NEXT:    ; implicit-def: $vgpr1
; WAVE32-NEXT:    s_andn2_saveexec_b32 s4, s4
; WAVE32-NEXT:    s_cbranch_execz .LBB0_2
; WAVE32-NEXT:  .LBB0_4: ; %even
; WAVE32-NEXT:    v_lshrrev_b32_e32 v0, 1, v1
; WAVE32-NEXT:    s_or_b32 exec_lo, exec_lo, s4
; WAVE32-NEXT:    s_setpc_b64 s[30:31]
}
