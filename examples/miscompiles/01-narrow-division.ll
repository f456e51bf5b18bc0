; A quotient that needs 33 bits
; llc 22 sees two sign-extended operands and divides in 32 bits. One pair of inputs has a quotient that does
; not fit. Public report: https://github.com/llvm/llvm-project/pull/204469

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s | FileCheck %s

define i64 @periods(i32 %ticks, i32 %period) {
  %wide.ticks = sext i32 %ticks to i64
  %wide.period = sext i32 %period to i64
  %whole = sdiv i64 %wide.ticks, %wide.period
  %started = add i64 %whole, 1
  ret i64 %started
; CHECK-LABEL: periods:
; CHECK:       ; %bb.0:
; CHECK-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK-NEXT:    v_sub_nc_u32_e32 v2, 0, v1
; CHECK-NEXT:    v_sub_nc_u32_e32 v5, 0, v0
; CHECK-NEXT:    v_max_i32_e32 v2, v2, v1
; CHECK-NEXT:    v_max_i32_e32 v5, v5, v0
; CHECK-NEXT:    v_xor_b32_e32 v0, v0, v1
; CHECK-NEXT:    v_cvt_f32_u32_e32 v3, v2
; CHECK-NEXT:    v_sub_nc_u32_e32 v4, 0, v2
; CHECK-NEXT:    v_ashrrev_i32_e32 v0, 31, v0
; CHECK-NEXT:    v_rcp_iflag_f32_e32 v3, v3
; CHECK-NEXT:    v_mul_f32_e32 v3, 0x4f7ffffe, v3
; CHECK-NEXT:    v_cvt_u32_f32_e32 v3, v3
; CHECK-NEXT:    v_mul_lo_u32 v4, v4, v3
; CHECK-NEXT:    v_mul_hi_u32 v4, v3, v4
; CHECK-NEXT:    v_add_nc_u32_e32 v3, v3, v4
; CHECK-NEXT:    v_mul_hi_u32 v3, v5, v3
; CHECK-NEXT:    v_mul_lo_u32 v4, v3, v2
; CHECK-NEXT:    v_sub_nc_u32_e32 v4, v5, v4
; CHECK-NEXT:    v_add_nc_u32_e32 v5, 1, v3
; CHECK-NEXT:    v_sub_nc_u32_e32 v6, v4, v2
; CHECK-NEXT:    v_cmp_ge_u32_e32 vcc_lo, v4, v2
; CHECK-NEXT:    v_cndmask_b32_e32 v3, v3, v5, vcc_lo
; CHECK-NEXT:    v_cndmask_b32_e32 v1, v4, v6, vcc_lo
; CHECK-NEXT:    v_add_nc_u32_e32 v4, 1, v3
; CHECK-NEXT:    v_cmp_ge_u32_e32 vcc_lo, v1, v2
; CHECK-NEXT:    v_cndmask_b32_e32 v1, v3, v4, vcc_lo
; CHECK-NEXT:    v_xor_b32_e32 v1, v1, v0
; CHECK-NEXT:    v_sub_nc_u32_e32 v0, v1, v0
; CHECK-NEXT:    v_ashrrev_i32_e32 v1, 31, v0
; CHECK-NEXT:    v_add_co_u32 v0, vcc_lo, v0, 1
; CHECK-NEXT:    v_add_co_ci_u32_e64 v1, null, 0, v1, vcc_lo
; CHECK-NEXT:    s_setpc_b64 s[30:31]
}
