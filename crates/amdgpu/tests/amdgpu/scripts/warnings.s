; Missing waits, unwritten registers and LDS races.

;; vector loads finish in order | gfx900
s_mov_b64 s[0:1], 0x100000
v_mov_b32 v0, 0
global_load_dword v1, v0, s[0:1]
global_load_dword v2, v0, s[0:1]
v_mov_b32 v3, v1                    ; warns v1 is read while `global_load_dword v1, v0, s[0:1]` may still be outstanding: `s_waitcnt vmcnt(1)`
s_waitcnt vmcnt(1)
v_mov_b32 v3, v1
v_mov_b32 v2, 0                     ; warns v2 is written
global_store_dword v0, v1, s[0:1]
s_waitcnt vmcnt(1)
v_mov_b32 v3, v2

;; since gfx10 stores have their own counter | gfx1030
s_mov_b64 s[0:1], 0x100000
v_mov_b32 v0, 0
global_load_dword v1, v0, s[0:1]
global_store_dword v0, v0, s[0:1]
s_waitcnt vmcnt(1)
v_mov_b32 v3, v1                    ; warns vmcnt(0)

;; scalar loads finish in any order | gfx1200
s_mov_b64 s[0:1], 0x100000
s_load_b32 s2, s[0:1], 0x0
s_load_b32 s3, s[0:1], 0x4
s_wait_kmcnt 1
s_mov_b32 s4, s2                    ; warns `s_wait_kmcnt 0`
s_wait_loadcnt_dscnt 0
s_mov_b32 s4, s3                    ; warns s3 is read
s_wait_kmcnt 0
s_mov_b32 s4, s2

;; a flat load from LDS is waited for as LDS | gfx900
s_mov_b64 s[0:1], src_shared_base
v_mov_b32 v0, 0
v_mov_b32 v1, s1
flat_load_dword v2, v[0:1]
s_waitcnt vmcnt(0)
v_mov_b32 v3, v2                    ; warns lgkmcnt(0)
s_setpc_b64 s[30:31]                ; warns v2 is returned

;; registers that nothing wrote | gfx900
v_add_u32 v0, 1, v7                 ; warns v7 is read, but nothing has written it
s_addc_u32 s4, 1, 1                 ; warns scc is read
buffer_store_dword v40, off, s[0:3], s32
; implicit-def: $vgpr8_vgpr9
v_add_u32 v0, 1, v9

;; an exchange with no barrier | gfx900 | 2
v_lshlrev_b32 v1, 2, v0
v_xor_b32 v2, 0x100, v1
ds_write_b32 v1, v0                 ; warns LDS race: wave 0 of this workgroup read offset 0x100 with `ds_read_b32 v3, v2`
s_waitcnt lgkmcnt(0)
ds_read_b32 v3, v2                  ; warns wrote offset 0x0 with `ds_write_b32 v1, v0`
s_endpgm
.amdhsa_kernel k
.end_amdhsa_kernel

;; with no wait before the barrier | gfx1030 | 2
v_lshlrev_b32 v1, 2, v0
v_xor_b32 v2, 0x80, v1
ds_write_b32 v1, v0
s_barrier
ds_read_b32 v3, v2                  ; warns LDS race
s_endpgm
.amdhsa_kernel k
.end_amdhsa_kernel

;; with both | gfx1200 | 2
v_lshlrev_b32 v1, 2, v0
v_xor_b32 v2, 0x80, v1
ds_store_b32 v1, v0
s_wait_dscnt 0
s_barrier_signal -1
s_barrier_wait -1
ds_load_b32 v3, v2                  ; => v3[1]=1
s_endpgm
.amdhsa_kernel k
.end_amdhsa_kernel

;; atomics and stores of the same bytes do not race | gfx900 | 2
v_mov_b32 v1, 0
ds_add_u32 v1, v0
ds_write_b32 v1, v1 offset:4
s_endpgm
.amdhsa_kernel k
.end_amdhsa_kernel
