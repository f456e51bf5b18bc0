; What does not assemble, and what is not modelled.

;; mistakes | gfx900
s_mov_b32 s0, 1                     ; => s0=1
s_mvo_b32 s0, 1                     ; refused did you mean s_mov_b32?
v_add_f23_e32 v0, v0, v0            ; refused did you mean v_add_f32?
s_and_not1_b32 s0, s0, s0           ; refused gfx900 has no s_and_not1_b32: it is on gfx11 to gfx12
s_mov_b64 s[1:2], 0                 ; refused must start at a multiple of 2
s_load_dwordx4 s[2:5], s[0:1], 0    ; refused must start at a multiple of 4
s_mov_b64 s0, 0                     ; refused must be 2 SGPRs
s_mov_b32 s0, v0                    ; refused must be one SGPR
s_mov_b32 s102, 0                   ; refused the last on gfx900 is s101
s_mov_b32 s0                        ; refused takes 2 operands, not 1
s_mov_b32 s0, 0x100000000           ; refused does not fit
s_add_u32 s0, 100, 200              ; refused only one literal
s_mov_b32 null, 0                   ; refused gfx900 has no `null`
s_branch nowhere                    ; refused undefined symbol
s_waitcnt lgkmcnt(16)               ; refused at most 15
global_load_dword v0, v[0:1], off offset:4096 ; refused from -4096 to 4095
global_load_dword v0, v[0:1], off dlc ; refused `dlc` is for gfx10 to gfx11
global_atomic_add v0, v[0:1], v2, off ; refused needs `glc`
buffer_load_dword v0, v1, s[0:3], 0 ; refused needs `offen`
v_mov_b32 v[0:1, 0                  ; refused brackets

;; VGPR pairs are aligned on gfx90a | gfx90a
global_load_dword v0, v[1:2], off   ; refused must start at a multiple of 2

;; what is not modelled is named | gfx1100
s_mov_b32 s0, 1                     ; => s0=1
image_load_pck v[0:3], v0, s[0:7] dmask:0xf dim:SQ_RSRC_IMG_1D ; refused instruction image_load_pck: rare graphics
lds_direct_load v0                  ; refused instruction lds_direct_load
buffer_store_b32 v0, off, s[0:3], 0 tfe ; refused modifier tfe

;; a matrix instruction's operands | gfx942
v_mfma_f32_16x16x16_f16 v[0:3], v0, v[2:3], 0 ; refused must be 2 VGPRs
v_mfma_f32_16x16x16_f16 v[0:3], v[0:1], v[2:3], a[0:3] ; refused the same register file
v_mfma_f32_16x16x16_f16 v[0:3], v[0:1], v[2:3], 3.0 ; refused takes no literal
v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[2:17] ; refused overlaps the result
v_mfma_f32_16x16x16_f16 v[0:3], v[0:1], v[2:3], 0 cbsz:8 ; refused from 0 to 7
v_mfma_f32_16x16x32_f16 v[0:3], v[0:3], v[4:7], 0 ; refused it is on gfx950
