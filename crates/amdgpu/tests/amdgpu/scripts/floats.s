; What becomes of a float result. The rules are those that AMD's emulator has from gfx1100 and gfx1201 hardware, and
; the values are worked out from them. In MODE, bits 0 to 3 round, 4 to 7 keep subnormals, 9 is IEEE and 23 FP16_OVFL.

;; gfx12 scales in every mode | gfx1200
s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0xf0
v_add_f32 v1, 1.0, 2.0 mul:2          ; => v1[0]=0x40c00000
v_mul_f32 v1, 0x80000005, 1.0 mul:4   ; => v1[0]=0
v_mul_f32 v1, 0x80c00000, 1.0 div:2   ; => v1[0]=0x80000000
v_mul_f32 v1, 0x7f400000, 1.0 mul:2   ; => v1[0]=0x7f800000
v_add_f32 v1, 0x7fc00005, 1.0 clamp   ; => v1[0]=0
s_round_mode 15
v_mul_f32 v1, 0x7f400000, 1.0 mul:2   ; => v1[0]=0x7f7fffff
v_rcp_f32 v1, 0x00800000 mul:4        ; => v1[0]=0x7f800000

;; earlier GPUs scale outside IEEE mode, where they flush or estimate a single | gfx1100
s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0xf0
v_add_f32 v1, 1.0, 2.0 mul:2          ; => v1[0]=0x40400000
v_sqrt_f32 v1, 4.0 mul:2              ; => v1[0]=0x40800000
s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0
v_add_f32 v1, 1.0, 2.0 mul:2          ; => v1[0]=0x40c00000
s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0x200
v_add_f32 v1, 1.0, 2.0 mul:2          ; => v1[0]=0x40400000

;; the bits of a NaN | gfx1030
v_mov_b32 v2, 0x7f800000
s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0xf0
v_mul_f32 v1, 0xff800077, v2          ; => v1[0]=0xff800077
v_sub_f32 v1, v2, v2                  ; => v1[0]=0xffc00000
v_fma_f32 v1, v2, 0, 0x7fc00042       ; => v1[0]=0xffc00000
v_cvt_f32_f16 v1, 0x7e00              ; => v1[0]=0x7fc00000
s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0x2f0
v_mul_f32 v1, 0xff800077, v2          ; => v1[0]=0xffc00077
v_div_fixup_f32 v1, v1, v1, 0x7f800009 ; => v1[0]=0x7fc00009

;; scalar floats follow the same rules | gfx1200
s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0x8000f0
s_mov_b32 s0, 0x7f800000
s_sub_f32 s1, s0, s0                  ; => s1=0xffc00000
s_add_f32 s1, s0, 0x7f800003          ; => s1=0x7fc00003
s_mul_f16 s1, 0x7000, 0x7000          ; => s1=0x7bff
s_cvt_f16_f32 s1, 0xc8000000          ; => s1=0xfbff
s_cvt_f16_f32 s1, s0                  ; => s1=0x7c00

;; a result is flushed if it is tiny once rounded to full precision | gfx1100
v_mov_b32 v2, 0x80800000
s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0
v_mul_f32 v1, 0x3f7fffff, v2          ; => v1[0]=0x80000000
v_mov_b32 v3, 0x00800001
v_mul_f32 v1, 0x3f7ffffe, v3          ; => v1[0]=0x00800000
s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0x30
v_mul_f32 v1, 0x3f7fffff, v2          ; => v1[0]=0x80800000
v_fma_dx9_zero_f32 v1, v2, 0.5, 0     ; => v1[0]=0x80000000
s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0x10
v_max_f32 v1, 7, v2                   ; => v1[0]=7

;; FP16_OVFL stops a half at the largest number, unless a source is infinite | gfx900
s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0x8000f0
v_mov_b32 v2, 0x7c007800
v_add_f16 v1, v2, v2                  ; => v1[0]=0x7bff
v_pk_add_f16 v1, v2, v2               ; => v1[0]=0x7c007bff
v_cvt_f16_f32 v1, 0xc8000000          ; => v1[0]=0xfbff
v_rcp_f16 v1, 0                       ; => v1[0]=0x7bff
v_rcp_f32 v1, 0                       ; => v1[0]=0x7f800000

;; a mixed multiply-add into a half rounds as halves do throughout | gfx1100
v_mov_b32 v1, 0
v_mov_b32 v3, 0x30000000              ; too little to change 1.0 when rounding to nearest
s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0xf4
v_fma_mixlo_f16 v1, 1.0, 1.0, v3      ; => v1[0]=0x3c01
s_round_mode 12
v_fma_mixhi_f16 v1, 1.0, 1.0, -v3     ; => v1[0]=0x3bff3c01

;; division is scaled by exponent fields | gfx1030
s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0xf0
v_mov_b32 v2, 0x0f800000
v_div_scale_f32 v1, s0, v2, 1.0, v2   ; => v1[0]=0x2f800000 s0=0xffffffff
v_mov_b32 v2, 0x10000000
v_div_scale_f32 v1, s0, v2, 1.0, v2   ; => v1[0]=0x10000000 s0=0
v_div_scale_f32 v1, s0, 4.0, 0, 4.0   ; => s0=0xffffffff
s_mov_b32 vcc_lo, -1
v_div_fmas_f32 v1, 0, 0, 1.0          ; => v1[0]=0x1f800000
v_div_fmas_f32 v1, 0, 0, 2.0          ; => v1[0]=0x60000000
s_round_mode 3
v_div_fixup_f32 v1, 0x7f800000, 1.0, -1.0 ; => v1[0]=0xff7fffff
