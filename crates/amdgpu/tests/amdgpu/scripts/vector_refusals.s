; Vector instructions that llvm-mc refuses too.

;; encodings | gfx900
s_endpgm
v_add_f32_e32 v0, v1, s0            ; refused a second source that is not a VGPR
v_add_f32 v0, s0, s1                ; refused constant bus
v_cndmask_b32 v0, s0, v1, vcc       ; refused constant bus
v_fma_f32 v0, v1, v2, 1.5           ; refused takes no literal
v_add_u32 v0, -v1, v2               ; refused is an integer
v_add_f64 v[0:1], v2, v[4:5]        ; refused must be 2 VGPRs
v_add_f16 v0.l, v1, v2              ; refused half a register
v_mov_b32_dpp v0, v1 row_share:1    ; refused needs gfx10
v_mov_b32_dpp v0, v1 row_shr:16     ; refused cannot be 16
v_mul_lo_u32_sdwa v0, v1, v2        ; refused SDWA
v_mul_lo_u32 v0, v1, v2 clamp       ; refused modifier clamp
v_readlane_b32 s0, v1, v2           ; refused must be an SGPR

;; masks and pairs | gfx1100
s_endpgm
v_cmp_eq_u32 vcc, v0, v1            ; refused a mask of 32 lanes
v_add3_u32 v0, 100, 200, v1         ; refused only one literal
v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v2, v3 ; refused one even and one odd
v_dual_mov_b32 v0, v2 :: v_dual_mov_b32 v1, v6 ; refused different banks
v_dual_and_b32 v0, v2, v3 :: v_dual_mov_b32 v1, 0 ; refused second of a pair
