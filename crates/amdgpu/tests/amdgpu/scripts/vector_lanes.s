; The vector ALU across lanes. v1 holds each lane's number.

;; DPP on gfx9 | gfx900
v_mbcnt_lo_u32_b32 v1, -1, 0
v_mbcnt_hi_u32_b32 v1, -1, v1       ; => v1[63]=63
v_mov_b32 v2, 99
v_mov_b32_dpp v2, v1 row_shr:2      ; => v2[1]=99 v2[2]=0 v2[17]=99 v2[31]=29
v_mov_b32_dpp v2, v1 row_shl:1 bound_ctrl:0 ; => v2[14]=15 v2[15]=0
v_mov_b32_dpp v2, v1 row_ror:1      ; => v2[16]=31 v2[17]=16
v_mov_b32_dpp v2, v1 quad_perm:[3,0,0,1] ; => v2[4]=7 v2[7]=5
v_mov_b32_dpp v2, v1 row_half_mirror ; => v2[8]=15
v_mov_b32_dpp v2, v1 wave_ror:1     ; => v2[0]=63 v2[16]=15
v_mov_b32_dpp v2, v1 row_bcast:15 row_mask:0xa bank_mask:0x1 ; => v2[19]=15 v2[20]=19 v2[32]=31 v2[48]=47
v_subrev_u32_dpp v2, v1, v1 row_bcast:31 ; => v2[40]=9

;; an inactive lane is no source, unless fi says so | gfx1030
v_mbcnt_lo_u32_b32 v1, -1, 0
v_mov_b32 v2, 99
s_mov_b32 exec_lo, -3
v_mov_b32_dpp v2, v1 row_xmask:1    ; => v2[0]=99 v2[2]=3
v_mov_b32_dpp v2, v1 dpp8:[1,0,7,7,7,7,7,7] ; => v2[0]=0 v2[1]=99 v2[10]=15
v_mov_b32_dpp v2, v1 row_share:1 fi:1 ; => v2[0]=1 v2[20]=17

;; lanes and scalars | gfx1100 +wavefrontsize64
v_mbcnt_lo_u32_b32 v1, -1, 0
v_mbcnt_hi_u32_b32 v1, -1, v1
v_permlane64_b32 v2, v1             ; => v2[1]=33 v2[33]=1
s_mov_b32 s0, 0x87654321
v_permlane16_b32 v2, v1, s0, 2      ; => v2[0]=1 v2[23]=24 v2[24]=18 v2[25]=16
v_permlanex16_b32 v2, v1, s0, 2     ; => v2[0]=17 v2[48]=33
s_mov_b64 exec, 48
v_readfirstlane_b32 s1, v1          ; => s1=4
v_readlane_b32 s1, v1, 50           ; => s1=50
v_writelane_b32 v1, s0, 9           ; => v1[9]=0x87654321 v1[4]=4

;; row swaps | gfx950
v_mbcnt_lo_u32_b32 v1, -1, 0
v_mbcnt_hi_u32_b32 v1, -1, v1
v_add_u32 v2, 64, v1
v_permlane16_swap_b32 v1, v2        ; => v1[0]=0 v1[16]=64 v2[0]=16 v2[16]=80 v1[50]=98
