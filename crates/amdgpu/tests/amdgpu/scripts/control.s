; Branches, calls, hardware registers and launch.

;; a counted loop | gfx900
s_mov_b32 s0, 0
s_mov_b32 s1, 4
again:
s_add_i32 s0, s0, s1
s_sub_i32 s1, s1, 1
s_cmp_lg_u32 s1, 0
s_cbranch_scc1 again
s_nop 0                             ; => s0=10

;; a wave of 32 looks only at the low half of VCC | gfx1030
s_mov_b32 vcc_lo, 0
s_mov_b32 vcc_hi, 1
s_mov_b32 s0, 1
s_cbranch_vccz .Ldone
s_mov_b32 s0, 2
.Ldone:
s_nop 0                             ; => s0=1

;; a call through a relocation | gfx1200
s_getpc_b64 s[0:1]
s_sext_i32_i16 s1, s1
s_add_co_u32 s0, s0, callee@rel32@lo+8
s_add_co_ci_u32 s1, s1, callee@rel32@hi+16
s_swappc_b64 s[2:3], s[0:1]
s_endpgm                            ; => s4=42
callee:
s_mov_b32 s4, 42
s_setpc_b64 s[2:3]

;; a wild jump | gfx900
s_mov_b64 s[0:1], 12
s_setpc_b64 s[0:1]                  ; fails holds no code

;; hardware registers | gfx900
s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 1
s_getreg_b32 s0, hwreg(HW_REG_MODE, 4, 4) ; => s0=13
s_getreg_b32 s0, hwreg(HW_REG_SH_MEM_BASES, 16, 16)
s_lshl_b32 s0, s0, 16
s_mov_b64 s[2:3], src_shared_base   ; => s0=0x10000 s2=0 s3=0x10000

;; relative indexing | gfx900
s_mov_b32 s6, 66
s_mov_b32 m0, 2
s_movrels_b32 s0, s4                ; => s0=66
s_movreld_b32 s8, 5                 ; => s10=5
s_set_gpr_idx_on 3, gpr_idx(DST)
v_mov_b32 v1, 9                     ; => v4[0]=9
s_set_gpr_idx_off
v_mov_b32 v1, 8                     ; => v1[0]=8 v4[0]=9

;; a descriptor packs what it enables | gfx900 | 2
s_load_dword s20, s[4:5], 4         ; => s8=7 s9=9 v0[1]=65
s_waitcnt lgkmcnt(0)                ; => s20=0x10080
s_endpgm
.amdhsa_kernel k
.amdhsa_user_sgpr_private_segment_buffer 1
.amdhsa_user_sgpr_dispatch_ptr 1
.amdhsa_user_sgpr_kernarg_segment_ptr 1
.amdhsa_system_sgpr_workgroup_id_z 1
.end_amdhsa_kernel

;; gfx12 has its workgroup ids in trap registers | gfx1200
s_endpgm                            ; => ttmp9=7 ttmp7=0x90008
.amdhsa_kernel k
.amdhsa_system_sgpr_workgroup_id_y 1
.amdhsa_system_sgpr_workgroup_id_z 1
.end_amdhsa_kernel

;; a kernel must end | gfx900
s_nop 0                             ; fails ran off the end
.amdhsa_kernel k
.end_amdhsa_kernel

;; a wave that polls lets the others run | gfx900 | 2
v_readfirstlane_b32 s4, v0
s_mov_b64 s[2:3], 0x100000
v_mov_b32 v1, 0
s_cmp_eq_u32 s4, 0
s_cbranch_scc1 poll
v_mov_b32 v2, 42
global_store_dword v1, v2, s[2:3]
poll:
global_load_dword v2, v1, s[2:3] glc
s_waitcnt vmcnt(0)
v_cmp_eq_u32 vcc, 42, v2
s_cbranch_vccz poll
s_endpgm                            ; => v2[0]=42
.amdhsa_kernel k
.end_amdhsa_kernel
