; 64-bit division without a divider
; The GPU guesses a reciprocal in floating point, sharpens it with integer multiplies and corrects the
; quotient twice. Lanes whose operands fit 32 bits take a short cut. Run to the end, then click the result in
; Registers to walk back through where it came from.
; %a = 1000000000000
; %b = 7

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

define i64 @quotient(i64 %a, i64 %b) {
  %q = udiv i64 %a, %b
  ret i64 %q
; CHECK-LABEL: quotient:
; CHECK:       ; %bb.0:
; CHECK-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK-NEXT:    v_or_b32_e32 v5, v1, v3
; CHECK-NEXT:    v_mov_b32_e32 v4, 0
; CHECK-NEXT:    v_cmp_ne_u64_e32 vcc, 0, v[4:5]
; CHECK-NEXT:    ; implicit-def: $vgpr4_vgpr5
; CHECK-NEXT:    s_and_saveexec_b64 s[4:5], vcc
; CHECK-NEXT:    s_xor_b64 s[6:7], exec, s[4:5]
; CHECK-NEXT:    s_cbranch_execz .LBB0_2
; CHECK-NEXT:  ; %bb.1:
; CHECK-NEXT:    v_cvt_f32_u32_e32 v4, v2
; CHECK-NEXT:    v_cvt_f32_u32_e32 v5, v3
; CHECK-NEXT:    v_sub_co_u32_e32 v10, vcc, 0, v2
; CHECK-NEXT:    v_subb_co_u32_e32 v11, vcc, 0, v3, vcc
; CHECK-NEXT:    v_madmk_f32 v4, v5, 0x4f800000, v4
; CHECK-NEXT:    v_rcp_f32_e32 v4, v4
; CHECK-NEXT:    v_mul_f32_e32 v4, 0x5f7ffffc, v4
; CHECK-NEXT:    v_mul_f32_e32 v5, 0x2f800000, v4
; CHECK-NEXT:    v_trunc_f32_e32 v5, v5
; CHECK-NEXT:    v_madmk_f32 v4, v5, 0xcf800000, v4
; CHECK-NEXT:    v_cvt_u32_f32_e32 v8, v5
; CHECK-NEXT:    v_cvt_u32_f32_e32 v9, v4
; CHECK-NEXT:    v_mul_lo_u32 v6, v10, v8
; CHECK-NEXT:    v_mul_lo_u32 v7, v11, v9
; CHECK-NEXT:    v_mad_u64_u32 v[4:5], s[4:5], v10, v9, 0
; CHECK-NEXT:    v_add3_u32 v7, v5, v6, v7
; CHECK-NEXT:    v_mul_hi_u32 v12, v9, v4
; CHECK-NEXT:    v_mad_u64_u32 v[5:6], s[4:5], v9, v7, 0
; CHECK-NEXT:    v_add_co_u32_e32 v12, vcc, v12, v5
; CHECK-NEXT:    v_mad_u64_u32 v[4:5], s[4:5], v8, v4, 0
; CHECK-NEXT:    v_addc_co_u32_e32 v13, vcc, 0, v6, vcc
; CHECK-NEXT:    v_mad_u64_u32 v[6:7], s[4:5], v8, v7, 0
; CHECK-NEXT:    v_add_co_u32_e32 v4, vcc, v12, v4
; CHECK-NEXT:    v_addc_co_u32_e32 v4, vcc, v13, v5, vcc
; CHECK-NEXT:    v_addc_co_u32_e32 v5, vcc, 0, v7, vcc
; CHECK-NEXT:    v_add_co_u32_e32 v4, vcc, v4, v6
; CHECK-NEXT:    v_addc_co_u32_e32 v5, vcc, 0, v5, vcc
; CHECK-NEXT:    v_add_co_u32_e32 v12, vcc, v9, v4
; CHECK-NEXT:    v_addc_co_u32_e32 v13, vcc, v8, v5, vcc
; CHECK-NEXT:    v_mul_lo_u32 v6, v10, v13
; CHECK-NEXT:    v_mul_lo_u32 v7, v11, v12
; CHECK-NEXT:    v_mad_u64_u32 v[4:5], s[4:5], v10, v12, 0
; CHECK-NEXT:    v_add3_u32 v7, v5, v6, v7
; CHECK-NEXT:    v_mad_u64_u32 v[5:6], s[4:5], v13, v7, 0
; CHECK-NEXT:    v_mad_u64_u32 v[7:8], s[4:5], v12, v7, 0
; CHECK-NEXT:    v_mul_hi_u32 v11, v12, v4
; CHECK-NEXT:    v_mad_u64_u32 v[9:10], s[4:5], v13, v4, 0
; CHECK-NEXT:    v_add_co_u32_e32 v4, vcc, v11, v7
; CHECK-NEXT:    v_addc_co_u32_e32 v7, vcc, 0, v8, vcc
; CHECK-NEXT:    v_add_co_u32_e32 v4, vcc, v4, v9
; CHECK-NEXT:    v_addc_co_u32_e32 v4, vcc, v7, v10, vcc
; CHECK-NEXT:    v_addc_co_u32_e32 v6, vcc, 0, v6, vcc
; CHECK-NEXT:    v_add_co_u32_e32 v4, vcc, v4, v5
; CHECK-NEXT:    v_addc_co_u32_e32 v5, vcc, 0, v6, vcc
; CHECK-NEXT:    v_add_co_u32_e32 v6, vcc, v12, v4
; CHECK-NEXT:    v_addc_co_u32_e32 v7, vcc, v13, v5, vcc
; CHECK-NEXT:    v_mad_u64_u32 v[4:5], s[4:5], v0, v7, 0
; CHECK-NEXT:    v_mul_hi_u32 v8, v0, v6
; CHECK-NEXT:    v_add_co_u32_e32 v8, vcc, v8, v4
; CHECK-NEXT:    v_addc_co_u32_e32 v9, vcc, 0, v5, vcc
; CHECK-NEXT:    v_mad_u64_u32 v[4:5], s[4:5], v1, v6, 0
; CHECK-NEXT:    v_mad_u64_u32 v[6:7], s[4:5], v1, v7, 0
; CHECK-NEXT:    v_add_co_u32_e32 v4, vcc, v8, v4
; CHECK-NEXT:    v_addc_co_u32_e32 v4, vcc, v9, v5, vcc
; CHECK-NEXT:    v_addc_co_u32_e32 v5, vcc, 0, v7, vcc
; CHECK-NEXT:    v_add_co_u32_e32 v6, vcc, v4, v6
; CHECK-NEXT:    v_addc_co_u32_e32 v7, vcc, 0, v5, vcc
; CHECK-NEXT:    v_mul_lo_u32 v8, v3, v6
; CHECK-NEXT:    v_mul_lo_u32 v9, v2, v7
; CHECK-NEXT:    v_mad_u64_u32 v[4:5], s[4:5], v2, v6, 0
; CHECK-NEXT:    v_add3_u32 v5, v5, v9, v8
; CHECK-NEXT:    v_sub_u32_e32 v8, v1, v5
; CHECK-NEXT:    v_sub_co_u32_e32 v0, vcc, v0, v4
; CHECK-NEXT:    v_subb_co_u32_e64 v4, s[4:5], v8, v3, vcc
; CHECK-NEXT:    v_sub_co_u32_e64 v8, s[4:5], v0, v2
; CHECK-NEXT:    v_subbrev_co_u32_e64 v4, s[4:5], 0, v4, s[4:5]
; CHECK-NEXT:    v_cmp_ge_u32_e64 s[4:5], v4, v3
; CHECK-NEXT:    v_cndmask_b32_e64 v9, 0, -1, s[4:5]
; CHECK-NEXT:    v_cmp_ge_u32_e64 s[4:5], v8, v2
; CHECK-NEXT:    v_cndmask_b32_e64 v8, 0, -1, s[4:5]
; CHECK-NEXT:    v_cmp_eq_u32_e64 s[4:5], v4, v3
; CHECK-NEXT:    v_cndmask_b32_e64 v4, v9, v8, s[4:5]
; CHECK-NEXT:    v_add_co_u32_e64 v8, s[4:5], 2, v6
; CHECK-NEXT:    v_subb_co_u32_e32 v1, vcc, v1, v5, vcc
; CHECK-NEXT:    v_addc_co_u32_e64 v9, s[4:5], 0, v7, s[4:5]
; CHECK-NEXT:    v_cmp_ge_u32_e32 vcc, v1, v3
; CHECK-NEXT:    v_add_co_u32_e64 v10, s[4:5], 1, v6
; CHECK-NEXT:    v_cndmask_b32_e64 v5, 0, -1, vcc
; CHECK-NEXT:    v_cmp_ge_u32_e32 vcc, v0, v2
; CHECK-NEXT:    v_addc_co_u32_e64 v11, s[4:5], 0, v7, s[4:5]
; CHECK-NEXT:    v_cndmask_b32_e64 v0, 0, -1, vcc
; CHECK-NEXT:    v_cmp_eq_u32_e32 vcc, v1, v3
; CHECK-NEXT:    v_cmp_ne_u32_e64 s[4:5], 0, v4
; CHECK-NEXT:    v_cndmask_b32_e32 v0, v5, v0, vcc
; CHECK-NEXT:    v_cndmask_b32_e64 v4, v11, v9, s[4:5]
; CHECK-NEXT:    v_cmp_ne_u32_e32 vcc, 0, v0
; CHECK-NEXT:    v_cndmask_b32_e64 v0, v10, v8, s[4:5]
; CHECK-NEXT:    v_cndmask_b32_e32 v5, v7, v4, vcc
; CHECK-NEXT:    v_cndmask_b32_e32 v4, v6, v0, vcc
; CHECK-NEXT:    ; implicit-def: $vgpr2_vgpr3
; CHECK-NEXT:    ; implicit-def: $vgpr0_vgpr1
; CHECK-NEXT:  .LBB0_2: ; %Flow
; CHECK-NEXT:    s_andn2_saveexec_b64 s[4:5], s[6:7]
; CHECK-NEXT:    s_cbranch_execz .LBB0_4
; CHECK-NEXT:  ; %bb.3:
; CHECK-NEXT:    v_cvt_f32_u32_e32 v1, v2
; CHECK-NEXT:    v_sub_u32_e32 v3, 0, v2
; CHECK-NEXT:    v_mov_b32_e32 v5, 0
; CHECK-NEXT:    v_rcp_iflag_f32_e32 v1, v1
; CHECK-NEXT:    v_mul_f32_e32 v1, 0x4f7ffffe, v1
; CHECK-NEXT:    v_cvt_u32_f32_e32 v1, v1
; CHECK-NEXT:    v_mul_lo_u32 v3, v3, v1
; CHECK-NEXT:    v_mul_hi_u32 v3, v1, v3
; CHECK-NEXT:    v_add_u32_e32 v1, v1, v3
; CHECK-NEXT:    v_mul_hi_u32 v1, v0, v1
; CHECK-NEXT:    v_mul_lo_u32 v3, v1, v2
; CHECK-NEXT:    v_add_u32_e32 v4, 1, v1
; CHECK-NEXT:    v_sub_u32_e32 v0, v0, v3
; CHECK-NEXT:    v_sub_u32_e32 v3, v0, v2
; CHECK-NEXT:    v_cmp_ge_u32_e32 vcc, v0, v2
; CHECK-NEXT:    v_cndmask_b32_e32 v0, v0, v3, vcc
; CHECK-NEXT:    v_cndmask_b32_e32 v1, v1, v4, vcc
; CHECK-NEXT:    v_add_u32_e32 v3, 1, v1
; CHECK-NEXT:    v_cmp_ge_u32_e32 vcc, v0, v2
; CHECK-NEXT:    v_cndmask_b32_e32 v4, v1, v3, vcc
; CHECK-NEXT:  .LBB0_4:
; CHECK-NEXT:    s_or_b64 exec, exec, s[4:5]
; CHECK-NEXT:    v_mov_b32_e32 v0, v4
; CHECK-NEXT:    v_mov_b32_e32 v1, v5
; CHECK-NEXT:    s_setpc_b64 s[30:31]
}
