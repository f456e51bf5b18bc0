; Each row of the tables of required wait states: one too few, then just enough.

;; hardware registers | gfx900
s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 1
s_nop 0
s_getreg_b32 s0, hwreg(HW_REG_MODE)                 ; warns needs 2 wait states between s_setreg and s_getreg
s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 2
s_nop 0
s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 3      ; warns `s_nop 0` is missing
s_nop 1
s_getreg_b32 s0, hwreg(HW_REG_MODE)

;; gfx7 needs one between two writes | gfx700
s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 1
s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 2      ; warns needs 1 wait state
s_nop 0
s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 3

;; SGPRs that the vector ALU wrote | gfx803
v_mov_b32 v0, 1
v_cmp_eq_u32 vcc, 1, v0
s_nop 2
v_div_fmas_f32 v1, v0, v0, v0                       ; warns v_div_fmas
v_mov_b32 v1, vccz                                  ; warns VCCZ or EXECZ
v_div_fmas_f32 v1, v0, v0, v0
v_mov_b32 v1, vccz
v_readfirstlane_b32 s4, v0
v_writelane_b32 v1, s4, 0
s_nop 1
v_readlane_b32 s5, v0, s4                           ; warns to select a lane
buffer_load_dword v2, off, s[0:3], s4               ; warns needs 5 wait states
buffer_load_dword v3, off, s[0:3], s4

;; gfx6 has that for scalar memory | gfx600
v_mov_b32 v0, 0x10000
s_mov_b32 s1, 0
v_readfirstlane_b32 s0, v0
s_nop 2
s_load_dword s2, s[0:1], 0                          ; warns a scalar memory instruction
s_load_dword s3, s[0:1], 0

;; the path that is taken counts | gfx900
v_mov_b32 v0, 1
s_branch .Lshort
s_nop 7
.Lshort:
v_mov_b32_dpp v1, v0 row_shl:1                      ; warns a DPP read
v_mov_b32_dpp v2, v0 row_shl:1
v_cmpx_eq_u32 vcc, 1, v0
s_nop 3
v_mov_b32_dpp v1, v0 row_shl:1                      ; warns DPP under that EXEC
v_mov_b32_dpp v2, v0 row_shl:1

;; wide stores | gfx900
s_mov_b32 s4, 0
buffer_store_dwordx4 v[0:3], off, s[0:3], 0
v_mov_b32 v3, 0                                     ; warns a store of more than 8 bytes
buffer_store_dwordx4 v[0:3], off, s[0:3], s4
v_mov_b32 v3, 0
buffer_store_dwordx2 v[0:1], off, s[0:3], 0
v_mov_b32 v1, 0

;; M0 | gfx900
s_mov_b32 s5, 1
s_mov_b32 m0, 1
s_movrels_b32 s0, s4                                ; warns s_movrel
s_mov_b32 m0, 1
s_sendmsg 1                                         ; warns s_sendmsg
s_movrels_b32 s0, s4

;; AGPRs | gfx908
v_mov_b32 v0, 0
s_nop 0
v_accvgpr_write_b32 a0, v0                          ; warns a read of it by v_accvgpr_write
s_nop 1
v_accvgpr_read_b32 v1, a0                           ; warns needs 3 wait states
s_nop 0
ds_write_b32 v0, v1                                 ; warns a memory instruction
v_cmpx_eq_u32 vcc, 0, v0
s_nop 2
v_accvgpr_write_b32 a0, v0                          ; warns under that EXEC

;; dot products | gfx90a
v_mov_b32 v0, 1
v_dot4_u32_u8 v1, v0, v0, v0
v_dot4_u32_u8 v1, v0, v0, v1
v_dot4_u32_u8 v2, v1, v0, v0                        ; warns multiplies its result
s_nop 1
v_mov_b32 v3, v2                                    ; warns by another operation
v_mov_b32 v3, v2

;; forwarding | gfx942
v_mov_b32 v0, 1
v_readlane_b32 s0, v0, 0                            ; warns one of its lanes
s_nop 0
v_mov_b32 v1, s0                                    ; warns other than as a carry
v_add_co_u32 v1, vcc, v0, v0
v_addc_co_u32 v1, vcc, v0, v0, vcc
v_rcp_f32 v1, v0
v_sqrt_f32 v1, v1
v_mov_b32 v2, v1                                    ; warns a transcendental instruction
v_mov_b32_sdwa v1, v0 dst_sel:WORD_1
v_mov_b32 v2, v1                                    ; warns SDWA or op_sel
v_cmpx_eq_u32 vcc, 1, v0
s_nop 2
v_readfirstlane_b32 s0, v0                          ; warns under that EXEC
v_mov_b32 v3, 0
scratch_store_dwordx4 off, v[0:3], s32
s_nop 0
v_mov_b32 v3, 0                                     ; warns needs 2 wait states

;; swaps between lanes | gfx950
v_mov_b32 v0, 1
v_mov_b32 v1, 1
s_nop 0
v_permlane32_swap_b32 v0, v1                        ; warns a read of it by v_permlane
v_cmpx_eq_u32 vcc, 1, v0
s_nop 2
v_permlane16_swap_b32 v0, v1                        ; warns under that EXEC

;; since gfx10 the hardware checks all but this | gfx1100
v_mov_b32 v0, 1
v_mov_b32_dpp v1, v0 row_shl:1
v_cmpx_eq_u32 1, v0
s_nop 7
v_permlane16_b32 v1, v0, 0, 0                       ; warns `v_nop` is missing
v_cmpx_eq_u32 1, v0
v_nop
v_permlane16_b32 v1, v0, 0, 0
