; The scalar ALU.

;; carries, borrows and overflow | gfx600
s_add_u32 s0, -1, 2                 ; => s0=1 scc=1
s_addc_u32 s1, 5, 6                 ; => s1=12 scc=0
s_add_i32 s0, -1, 2                 ; => s0=1 scc=0
s_add_i32 s0, 0x7fffffff, 1         ; => s0=0x80000000 scc=1
s_sub_u32 s0, 0, 1                  ; => s0=0xffffffff scc=1
s_subb_u32 s1, 5, 5                 ; => s1=0xffffffff scc=1
s_sub_i32 s0, 0x80000000, 1         ; => s0=0x7fffffff scc=1
s_movk_i32 s0, 0xfc00               ; => s0=0xfffffc00
s_addk_i32 s0, 0x400                ; => s0=0 scc=0
s_mov_b32 s0, 3
s_mulk_i32 s0, 0xfffe               ; => s0=0xfffffffa
s_abs_i32 s0, 0x80000000            ; => s0=0x80000000 scc=1
s_absdiff_i32 s0, 0x80000000, 1     ; => s0=0x7fffffff

;; comparisons and selects | gfx900
s_min_i32 s0, -1, 1                 ; => s0=0xffffffff scc=1
s_min_u32 s0, -1, 1                 ; => s0=1 scc=0
s_cselect_b64 s[2:3], 5, -2         ; => s2=0xfffffffe s3=0xffffffff
s_cmov_b32 s0, 9                    ; => s0=1
s_mov_b32 s0, 0xffff
s_cmpk_eq_u32 s0, 0xffff            ; => scc=1
s_cmpk_eq_i32 s0, 0xffff            ; => scc=0
s_cmp_lg_u64 s[2:3], -2             ; => scc=0
s_bitcmp1_b64 s[2:3], 63            ; => scc=1
s_mul_hi_i32 s0, -2, 3              ; => s0=0xffffffff
s_mul_hi_u32 s0, -2, 3              ; => s0=2
s_lshl2_add_u32 s0, 0x40000001, 1   ; => s0=5 scc=1

;; shifts and fields | gfx900
s_lshl_b32 s0, 1, 33                ; => s0=2
s_lshl_b64 s[0:1], 1, 33            ; => s0=0 s1=2
s_ashr_i64 s[0:1], -16, 2           ; => s0=0xfffffffc s1=0xffffffff
s_mov_b32 s2, 0xabcd
s_bfe_u32 s0, s2, 0x80004           ; => s0=0xbc
s_bfe_i32 s0, s2, 0x80004           ; => s0=0xffffffbc
s_bfe_i32 s0, s2, 4                 ; => s0=0 scc=0
s_bfm_b64 s[0:1], 4, 30             ; => s0=0xc0000000 s1=3
s_brev_b32 s0, 1                    ; => s0=0x80000000
s_pack_lh_b32_b16 s0, s2, 0x12345678 ; => s0=0x1234abcd
s_wqm_b32 s0, 0x102                 ; => s0=0xf0f
s_quadmask_b32 s0, 0x102            ; => s0=5
s_bitreplicate_b64_b32 s[0:1], 5    ; => s0=0x33 s1=0
s_bitset1_b64 s[0:1], 32            ; => s0=0x33 s1=1
s_flbit_i32_b32 s0, 0               ; => s0=0xffffffff
s_flbit_i32_b64 s0, 1               ; => s0=63
s_flbit_i32 s0, -2                  ; => s0=31
s_flbit_i32 s0, -1                  ; => s0=0xffffffff
s_ff0_i32_b32 s0, -1                ; => s0=0xffffffff
s_bcnt0_i32_b64 s0, 7               ; => s0=61

;; constants take the operand's type | gfx900
s_mov_b32 s0, 1.0                   ; => s0=0x3f800000
s_mov_b64 s[0:1], 1.0               ; => s0=0 s1=0x3ff00000
s_mov_b64 s[0:1], 0xffffffff        ; => s0=0xffffffff s1=0
s_mov_b32 s0, (1 << 4) + 2          ; => s0=18
S_MOV_B32	S0,	0X1F                ; => s0=31

;; an if and an else | gfx900
s_mov_b64 exec, 0xff
s_mov_b64 vcc, 0xf0f
s_and_saveexec_b64 s[0:1], vcc      ; => exec=0xf s0=0xff scc=1
s_xor_b64 s[0:1], exec, s[0:1]
s_andn2_saveexec_b64 s[0:1], s[0:1] ; => exec=0xf0 s0=0xf
s_andn1_wrexec_b64 s[2:3], 0x30     ; => exec=0xc0 s2=0xc0

;; floats and 64-bit arithmetic | gfx1200
s_add_f32 s0, 1.0, 0.5              ; => s0=0x3fc00000
s_fmamk_f32 s1, s0, 0x40800000, 1.0 ; => s1=0x40e00000
s_cvt_i32_f32 s2, 0xc0600000        ; => s2=0xfffffffd
s_cvt_f16_f32 s2, s0                ; => s2=0x3e00
s_cmp_nlt_f32 0x7fc00000, 1.0       ; => scc=1
s_max_num_f32 s2, 0x7fc00000, 1.0   ; => s2=0x3f800000
s_round_mode 1
s_add_f32 s0, 1.0, 1                ; => s0=0x3f800001
s_denorm_mode 0
s_add_f32 s0, 1.0, 1                ; => s0=0x3f800000
s_mul_u64 s[0:1], -1, -3            ; => s0=3 s1=0
s_add_nc_u64 s[0:1], s[0:1], -4     ; => s0=0xffffffff s1=0xffffffff
s_mov_b32 null, 5
s_mov_b32 s0, null                  ; => s0=0
