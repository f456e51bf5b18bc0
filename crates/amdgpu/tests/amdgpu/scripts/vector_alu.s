; The vector ALU within a lane: names, constants, modifiers and modes.

;; v_add_u32 writes a carry on gfx8 | gfx803
v_mov_b32 v1, -1
v_add_u32 v2, vcc, 2, v1            ; => v2[5]=1 vcc=0xffffffffffffffff
v_subbrev_u32 v3, s[0:1], 1, v2, vcc ; => v3[0]=0xffffffff

;; and none on gfx9, where v_add_i32 is signed | gfx900
s_mov_b64 vcc, 5
v_bfrev_b32 v1, -2                  ; => v1[0]=0x7fffffff
v_add_u32 v2, v1, v1                ; => v2[0]=0xfffffffe vcc=5
v_add_i32 v2, v1, 1 clamp           ; => v2[0]=0x7fffffff
v_sub_u32 v2, 1, v1 clamp           ; => v2[0]=0

;; inactive lanes keep their value, and get a zero in a mask | gfx1030
v_mbcnt_lo_u32_b32 v1, -1, 0
s_mov_b32 exec_lo, 0x36
v_cmp_le_u32 s0, 2, v1              ; => s0=0x34
v_cndmask_b32 v1, 7, 9, s0          ; => v1[0]=0 v1[1]=7 v1[2]=9 v1[3]=3
s_mov_b32 vcc_lo, 1
v_cmpx_eq_u32 7, v1                 ; => exec_lo=2 vcc_lo=1

;; constants take the operand's type | gfx1030
v_mov_b32 v1, 0
v_mov_b32 v2, 0
v_add_f64 v[3:4], v[1:2], 0x40450000 ; => v4[0]=0x40450000 v3[0]=0
v_add_f64 v[3:4], v[1:2], 0.15915494309189532 ; => v4[0]=0x3fc45f30 v3[0]=0x6dc9c882
v_ashrrev_i64 v[3:4], 0, -2         ; => v4[0]=0xffffffff v3[0]=0xfffffffe
v_add_f16 v1, 2.0, v2               ; => v1[0]=0x4000
v_pk_add_f16 v1, 2.0, v2            ; => v1[0]=0x4000
v_pk_add_f16 v1, 2.0, v2 op_sel_hi:[0,1] ; => v1[0]=0x40004000
v_pk_add_u16 v1, -3, v2             ; => v1[0]=0xfffffffd
v_pk_add_u16 v1, 1.0, v2            ; => v1[0]=0x3f800000

;; a 16-bit result clears the high half on gfx8 | gfx803
v_mov_b32 v1, -1
v_mad_u16 v1, 2, 3, 4               ; => v1[0]=10

;; on gfx9 only the older instructions do | gfx900
v_mov_b32 v1, -1
v_mad_u16 v1, 2, 3, 4               ; => v1[0]=0xffff000a
v_mad_u16 v1, v1, 3, 4 op_sel:[0,0,0,1] ; => v1[0]=0x0022000a
v_add_u16 v1, 1, v1                 ; => v1[0]=11

;; halves by name | gfx1100
v_mov_b32 v1, 0x3c004000
v_add_f16 v1.h, v1.l, v1.h          ; => v1[0]=0x42004000
v_swap_b16 v1.l, v1.h               ; => v1[0]=0x40004200
v_fmac_f16 v1.h, v1.l, v1.l         ; => v1[0]=0x49804200

;; SDWA | gfx900
v_mov_b32 v1, 0x1280ff34
v_mov_b32 v2, v1
v_mov_b32_sdwa v2, sext(v1) src0_sel:BYTE_2 ; => v2[0]=0xffffff80
v_add_u32_sdwa v2, v1, v1 dst_sel:BYTE_2 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_0 src1_sel:BYTE_3 ; => v2[0]=0xff46ff80
v_mov_b32_sdwa v2, v1 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:WORD_1 ; => v2[0]=0xffff8000
v_mov_b32_sdwa v2, v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD ; => v2[0]=0xff340000

;; packed, mixed and dot | gfx906
v_mov_b32 v1, 0x42004000
v_pk_mul_f16 v2, v1, v1 op_sel:[1,0] neg_hi:[0,1] ; => v2[0]=0xc8804600
v_fma_mix_f32 v2, v1, -v1, 1.0 op_sel:[0,1,0] op_sel_hi:[1,1,0] ; => v2[0]=0xc0a00000
v_fma_mixhi_f16 v1, v2, v2, v2      ; => v1[0]=0x4d004000
v_dot2_f32_f16 v2, v1, v1, 1.0      ; => v2[0]=0x43ca8000
v_mov_b32 v1, 0x80ff0203
v_dot4_i32_i8 v2, v1, v1, 2         ; => v2[0]=16400
v_dot4_u32_u8 v2, v1, v1, -1 clamp  ; => v2[0]=0xffffffff

;; AGPRs, packed singles and truth tables | gfx950
v_accvgpr_write_b32 a3, 2.0
v_accvgpr_mov_b32 a4, a3
v_accvgpr_read_b32 v2, a4           ; => v2[9]=0x40000000
v_mov_b32 v3, 4.0
v_pk_mul_f32 v[2:3], v[2:3], v[2:3] op_sel:[1,0] op_sel_hi:[0,0] ; => v2[0]=0x41000000 v3[0]=0x40800000
v_pk_mov_b32 v[2:3], v[2:3], v[2:3] op_sel:[1,0] ; => v2[0]=0x40800000 v3[0]=0x41000000
v_bitop3_b32 v1, 12, 10, 6 bitop3:0x38 ; => v1[0]=6
v_cvt_pk_fp8_f32 v1, v2, v3 op_sel:[0,0,1] ; => v1[0]=0x50480006
v_cvt_f32_fp8_sdwa v1, v1 src0_sel:BYTE_3 ; => v1[0]=0x41000000

;; the MODE register | gfx900
v_mov_b32 v1, 1
s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 10), 0x3f1
v_add_f32 v2, 1.0, v1               ; => v2[0]=0x3f800001
v_mad_f32 v2, v1, 1.0, 0            ; => v2[0]=0
v_add_f32 v2, 1.0, 1.0 mul:4        ; => v2[0]=0x40000000
v_max_f32 v2, 0x7f800001, v1        ; => v2[0]=0x7fc00001
v_add_f32 v3, v2, v2 clamp          ; => v3[0]=0
s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 10), 0
v_add_f32 v3, v2, v2 clamp          ; => v3[0]=0x7fc00001
v_add_f32 v2, v1, v1                ; => v2[0]=0
v_add_f32 v2, 1.0, 1.0 mul:4        ; => v2[0]=0x41000000
v_max_f32 v2, 0x7f800001, v2        ; => v2[0]=0x41000000

;; both halves of a pair read before either writes | gfx1100
v_dual_mov_b32 v1, 1 :: v_dual_mov_b32 v2, 2
v_dual_mov_b32 v1, v2 :: v_dual_lshlrev_b32 v2, 4, v1 ; => v1[0]=2 v2[0]=16

;; relative indexing | gfx1030
v_mov_b32 v1, 1
v_mov_b32 v2, 2
v_mov_b32 v3, 3
s_mov_b32 m0, 2
v_movrels_b32 v4, v1                ; => v4[0]=3
v_movreld_b32 v0, 9                 ; => v2[0]=9
s_mov_b32 m0, 0x20001
v_swaprel_b32 v1, v1                ; => v2[0]=3 v3[0]=9

;; indexing mode | gfx900
v_mov_b32 v1, 1
v_mov_b32 v2, 2
s_set_gpr_idx_on 1, gpr_idx(SRC0)
v_add_u32 v3, v1, v1                ; => v3[0]=3
s_set_gpr_idx_off
v_add_u32 v3, v1, v1                ; => v3[0]=2

;; the legacy maximum is a select, and hands on a NaN as it is | gfx600
v_mov_b32 v1, 0x7fc00000
v_max_legacy_f32 v2, 0xffc00001, v1 ; => v2[0]=0x7fc00000

;; 8-bit floats: 0x40 is 2 in both formats, and 0x44 is 3 as an fp8 and 4 as a bf8 | gfx1200
v_mov_b32 v1, 0x4440
v_mov_b32 v2, 0x4040
v_dot4_f32_fp8_bf8 v3, v1, v2, 1.0  ; => v3[0]=0x41300000
v_dot4_f32_bf8_fp8 v3, v1, v2, 1.0  ; => v3[0]=0x41500000
