; Loads, stores and atomics.

;; scalar offsets count dwords before gfx8 | gfx600
s_mov_b64 s[0:1], table
s_load_dword s2, s[0:1], 1          ; => s2=20
s_mov_b32 s3, 8
s_load_dword s4, s[0:1], s3         ; => s4=30
s_endpgm
table: .long 10, 20, 30

;; and bytes since, ignoring the low bits | gfx1200
s_mov_b64 s[0:1], table
s_load_b64 s[2:3], s[0:1], 0x6      ; => s2=20 s3=0xfffffffe
s_load_i8 s4, s[0:1], 0x8           ; => s4=0xfffffffe
s_endpgm
table: .long 10, 20, -2

;; narrow values and halves | gfx900
s_mov_b64 s[0:1], 0x100000
v_mov_b32 v0, 0
v_mov_b32 v1, 0x8281f2f1
global_store_dword v0, v1, s[0:1]
global_load_sbyte v2, v0, s[0:1] offset:1       ; => v2[0]=0xfffffff2
global_load_ushort v2, v0, s[0:1] offset:2      ; => v2[0]=0x8281
global_load_sbyte_d16_hi v2, v0, s[0:1]         ; => v2[0]=0xfff18281
global_load_ubyte_d16 v2, v0, s[0:1]            ; => v2[0]=0xfff100f1
global_store_byte_d16_hi v0, v1, s[0:1]
global_load_dword v3, v0, s[0:1]                ; => v3[0]=0x8281f281
s_mov_b64 exec, 1
global_load_ubyte v3, v0, s[0:1]                ; => v3[0]=0x81 v3[1]=0x8281f281
s_mov_b64 s[0:1], 0
global_load_dword v3, v0, s[0:1]                ; fails null pointer

;; a buffer drops what is out of range | gfx803
s_mov_b64 s[4:5], 0x100000
s_mov_b32 s6, 8
s_mov_b32 s7, 0xf000
v_mbcnt_lo_u32_b32 v0, -1, 0
v_lshlrev_b32 v1, 2, v0
v_or_b32 v2, 64, v0
buffer_store_dword v2, v1, s[4:7], 0 offen
buffer_load_dword v3, v1, s[4:7], 0 offen       ; => v3[0]=64 v3[1]=65 v3[2]=0
buffer_load_dwordx2 v[4:5], off, s[4:7], 0 offset:4 ; => v4[9]=65 v5[9]=0

;; a structured buffer | gfx900
s_mov_b32 s4, table
s_mov_b32 s5, 0x80000
s_mov_b64 s[6:7], 2
v_mbcnt_lo_u32_b32 v0, -1, 0
buffer_load_dword v1, v0, s[4:7], 0 idxen offset:4 ; => v1[0]=2 v1[1]=4 v1[2]=0
s_endpgm
table: .long 1, 2, 3, 4, 5, 6

;; buffer, scratch and flat instructions reach the same stack | gfx900
v_mbcnt_lo_u32_b32 v0, -1, 0
buffer_store_dword v0, off, s[0:3], s32 offset:8
v_lshrrev_b32_e64 v2, 6, s32
scratch_load_dword v1, v2, off offset:8         ; => v1[0]=0 v1[5]=5
s_mov_b64 s[4:5], src_private_base
v_mov_b32 v3, s5
flat_load_dword v4, v[2:3] offset:8             ; => v4[5]=5
s_add_i32 s4, s32, 4
buffer_load_dword v5, off, s[0:3], s4 offset:8  ; => v5[5]=6

;; atomics apply in lane order | gfx1100
s_mov_b64 s[0:1], 0x100000
v_mov_b32 v0, 0
v_mov_b32 v1, 2
global_store_b32 v0, v0, s[0:1]
global_atomic_inc_u32 v2, v0, v1, s[0:1] glc    ; => v2[0]=0 v2[1]=1 v2[2]=2 v2[3]=0
v_mov_b32 v4, 9
v_mov_b32 v5, 2
global_atomic_cmpswap_b32 v3, v0, v[4:5], s[0:1] glc ; => v3[0]=2 v3[1]=9
v_mov_b32 v6, -1
global_atomic_min_i32 v7, v0, v6, s[0:1] glc    ; => v7[0]=9 v7[1]=0xffffffff

;; ds_cmpst has the expected value first | gfx900
v_mov_b32 v0, 0
v_mov_b32 v1, 7
ds_write_b32 v0, v0
ds_cmpst_rtn_b32 v2, v0, v0, v1                 ; => v2[0]=0 v2[1]=7

;; ds_cmpstore has it last | gfx1100
v_mov_b32 v0, 0
v_mov_b32 v1, 7
ds_store_b32 v0, v0
ds_cmpstore_rtn_b32 v2, v0, v1, v0              ; => v2[0]=0 v2[1]=7

;; two addresses, and M0 as the limit | gfx700
s_mov_b32 m0, -1
v_mov_b32 v0, 0
v_mov_b32 v1, 5
v_mov_b32 v2, 6
ds_write2st64_b32 v0, v1, v2 offset1:1
ds_read2_b32 v[4:5], v0 offset0:64              ; => v4[0]=6 v5[0]=5
s_mov_b32 m0, 0x100
ds_read_b32 v6, v0 offset:256                   ; => v6[0]=0

;; moves between lanes | gfx900
v_mbcnt_lo_u32_b32 v0, -1, 0
v_mbcnt_hi_u32_b32 v0, -1, v0
v_lshlrev_b32 v1, 2, v0
ds_bpermute_b32 v2, v1, v0 offset:4             ; => v2[0]=1 v2[63]=0
ds_permute_b32 v3, v1, v0 offset:4              ; => v3[1]=0 v3[0]=63
ds_swizzle_b32 v4, v0 offset:swizzle(SWAP,16)   ; => v4[0]=16 v4[50]=34
ds_swizzle_b32 v5, v0 offset:swizzle(QUAD_PERM,3,2,1,0) ; => v5[4]=7
ds_swizzle_b32 v6, v0 offset:swizzle(BITMASK_PERM,"01pip") ; => v6[0]=10 v6[31]=13
s_mov_b64 exec, 1
ds_bpermute_b32 v7, v1, v0 offset:4             ; => v7[0]=0
