	.amdgcn_target "amdgpu12.01-amd-amdhsa-unknown-gfx1201"
	.amdhsa_code_object_version 5
	.text
	.globl	gemm
	.p2align	8
	.type	gemm,@function
gemm:
	s_clause 0x1
	s_load_b32 s7, s[0:1], 0x18
	s_load_b64 s[4:5], s[0:1], 0x0
	v_dual_mov_b32 v6, 0 :: v_dual_and_b32 v21, 31, v0
	s_bfe_u32 s6, ttmp8, 0x50019
	v_dual_mov_b32 v1, 0 :: v_dual_and_b32 v24, 3, v0
	s_lshl_b32 s8, s6, 5
	v_mov_b32_e32 v5, 0
	v_or_b32_e32 v23, s8, v21
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_mov_b32 v7, 0 :: v_dual_lshlrev_b32 v8, 3, v24
	v_bfe_u32 v2, v23, 2, 4
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_3)
	v_lshlrev_b32_e32 v22, 1, v8
	v_mov_b32_e32 v8, 0
	s_wait_kmcnt 0x0
	v_mul_lo_u32 v3, s7, v2
	s_cmp_gt_i32 s7, 0
	s_cselect_b32 s9, -1, 0
	s_cmp_lt_i32 s7, 1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_ashrrev_i32_e32 v4, 31, v3
	v_lshlrev_b64_e32 v[3:4], 1, v[3:4]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v19, vcc_lo, s4, v3
	v_add_co_ci_u32_e64 v20, null, s5, v4, vcc_lo
	s_cbranch_scc1 .LBB0_2
	v_add_co_u32 v3, vcc_lo, v19, v22
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, 0, v20, vcc_lo
	global_load_b128 v[5:8], v[3:4], off
.LBB0_2:
	v_or_b32_e32 v2, 16, v2
	s_load_b64 s[2:3], s[0:1], 0x8
	s_and_b32 s10, s9, exec_lo
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_lo_u32 v2, v2, s7
	v_ashrrev_i32_e32 v3, 31, v2
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_lshlrev_b64_e32 v[9:10], 1, v[2:3]
	v_dual_mov_b32 v2, 0 :: v_dual_mov_b32 v3, 0
	v_add_co_u32 v4, vcc_lo, s4, v9
	s_wait_alu depctr_va_vcc(0)
	s_delay_alu instid0(VALU_DEP_3)
	v_add_co_ci_u32_e64 v9, null, s5, v10, vcc_lo
	s_cselect_b32 s4, 1, 0
	v_add_co_u32 v17, vcc_lo, v4, v22
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v18, null, 0, v9, vcc_lo
	v_mov_b32_e32 v4, 0
	s_wait_alu depctr_sa_sdst(0)
	s_cmp_lg_u32 s4, 1
	s_cbranch_scc1 .LBB0_4
	global_load_b128 v[1:4], v[17:18], off
.LBB0_4:
	v_dual_mov_b32 v14, 0 :: v_dual_and_b32 v25, 60, v23
	v_dual_mov_b32 v9, 0 :: v_dual_mov_b32 v16, 0
	s_and_b32 s4, s9, exec_lo
	v_mov_b32_e32 v13, 0
	s_delay_alu instid0(VALU_DEP_3)
	v_lshlrev_b32_e32 v33, 5, v25
	v_mov_b32_e32 v15, 0
	s_cselect_b32 s4, 1, 0
	s_wait_alu depctr_sa_sdst(0)
	s_cmp_lg_u32 s4, 1
	s_cbranch_scc1 .LBB0_6
	s_wait_kmcnt 0x0
	v_add_co_u32 v10, s4, s2, v33
	s_wait_alu depctr_va_sdst(0)
	v_add_co_ci_u32_e64 v11, null, s3, 0, s4
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_add_co_u32 v10, vcc_lo, v10, v22
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v11, null, 0, v11, vcc_lo
	global_load_b128 v[13:16], v[10:11], off
.LBB0_6:
	s_and_b32 s4, s9, exec_lo
	v_dual_mov_b32 v10, 0 :: v_dual_mov_b32 v11, 0
	v_mov_b32_e32 v12, 0
	s_cselect_b32 s4, 1, 0
	s_wait_alu depctr_sa_sdst(0)
	s_cmp_lg_u32 s4, 1
	s_cbranch_scc1 .LBB0_8
	v_lshl_or_b32 v9, v25, 5, 64
	s_wait_kmcnt 0x0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_add_co_u32 v9, s4, s2, v9
	s_wait_alu depctr_va_sdst(0)
	v_add_co_ci_u32_e64 v10, null, s3, 0, s4
	v_add_co_u32 v9, vcc_lo, v9, v22
	s_wait_alu depctr_va_vcc(0)
	s_delay_alu instid0(VALU_DEP_2)
	v_add_co_ci_u32_e64 v10, null, 0, v10, vcc_lo
	global_load_b128 v[9:12], v[9:10], off
.LBB0_8:
	v_lshlrev_b32_e32 v26, 4, v24
	v_lshlrev_b32_e32 v27, 4, v23
	v_lshlrev_b32_e32 v28, 1, v0
	s_wait_loadcnt 0x0
	v_mov_b16_e32 v29.h, v9.l
	v_lshrrev_b32_e32 v9, 16, v9
	v_xor_b32_e32 v25, v25, v26
	v_and_b32_e32 v26, 0x3f0, v27
	v_and_b32_e32 v27, 48, v28
	v_mov_b16_e32 v29.l, v13.l
	v_lshrrev_b32_e32 v13, 16, v13
	v_lshl_or_b32 v24, v24, 9, v25
	v_mov_b16_e32 v13.h, v9.l
	v_xor_b32_e32 v25, v26, v27
	s_load_b64 s[0:1], s[0:1], 0x10
	v_mov_b16_e32 v31.h, v10.l
	v_add_nc_u32_e32 v37, 0, v24
	v_xor_b32_e32 v26, 16, v24
	v_add_nc_u32_e32 v28, 0, v25
	v_xor_b32_e32 v9, 32, v24
	v_lshrrev_b32_e32 v10, 16, v10
	v_add_nc_u32_e32 v39, 0x800, v37
	v_add_nc_u32_e32 v38, 0, v26
	v_mov_b16_e32 v31.l, v14.l
	ds_store_b128 v28, v[5:8]
	ds_store_b128 v28, v[1:4] offset:1024
	ds_store_2addr_b32 v39, v29, v13 offset1:16
	v_lshrrev_b32_e32 v2, 16, v11
	v_lshrrev_b32_e32 v5, 16, v15
	v_xor_b32_e32 v4, 48, v24
	v_lshrrev_b32_e32 v6, 16, v16
	v_add_nc_u32_e32 v29, 0, v9
	v_mov_b16_e32 v5.h, v2.l
	v_lshrrev_b32_e32 v2, 16, v12
	v_add_nc_u32_e32 v30, 0, v4
	v_lshrrev_b32_e32 v1, 16, v14
	v_mov_b16_e32 v1.h, v10.l
	v_add_nc_u32_e32 v40, 0x800, v38
	v_mov_b16_e32 v6.h, v2.l
	v_bfe_i32 v2, v0, 3, 1
	v_mov_b16_e32 v3.l, v15.l
	v_mov_b16_e32 v3.h, v11.l
	v_add_nc_u32_e32 v41, 0x800, v29
	v_add_nc_u32_e32 v42, 0x800, v30
	v_lshlrev_b32_e32 v24, 6, v0
	v_lshlrev_b32_e32 v26, 3, v0
	v_and_b32_e32 v25, 16, v0
	v_and_b32_e32 v27, 0x210, v2
	v_mov_b16_e32 v4.l, v16.l
	v_mov_b16_e32 v4.h, v12.l
	s_sub_co_i32 s4, s7, 32
	ds_store_2addr_b32 v40, v31, v1 offset0:32 offset1:48
	s_wait_alu depctr_sa_sdst(0)
	s_cmp_lt_i32 s4, 1
	ds_store_2addr_b32 v41, v3, v5 offset0:64 offset1:80
	ds_store_2addr_b32 v42, v4, v6 offset0:96 offset1:112
	s_cbranch_scc1 .LBB0_12
	v_add_co_u32 v19, vcc_lo, v19, v22
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v20, null, 0, v20, vcc_lo
	s_wait_kmcnt 0x0
	v_add_co_u32 v31, s2, s2, v22
	s_wait_alu depctr_va_sdst(0)
	v_add_co_ci_u32_e64 v32, null, s3, 0, s2
	s_clause 0x1
	global_load_b128 v[43:46], v[19:20], off offset:64
	global_load_b128 v[47:50], v[17:18], off offset:64
	v_add_co_u32 v1, vcc_lo, v31, v33
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v2, null, 0, v32, vcc_lo
	s_bfe_i32 s2, s6, 0x10000
	s_cmp_lt_u32 s4, 33
	s_wait_loadcnt_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	global_inv scope:SCOPE_SE
	s_clause 0x1
	global_load_b128 v[51:54], v[1:2], off offset:2048
	global_load_b128 v[55:58], v[1:2], off offset:2112
	v_and_b32_e32 v1, 48, v26
	s_wait_alu depctr_sa_sdst(0)
	v_and_or_b32 v2, 0x420, s2, v25
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_and_or_b32 v3, 0x3c0, v24, v1
	v_xor3_b32 v1, v27, v2, v1
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_xor_b32_e32 v2, v3, v25
	v_and_or_b32 v1, 0x1c0, v24, v1
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_xor_b32_e32 v3, 32, v2
	v_xor_b32_e32 v4, 32, v1
	v_add_nc_u32_e32 v33, 0, v2
	v_add_nc_u32_e32 v35, 0, v1
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v34, 0, v3
	v_add_nc_u32_e32 v36, 0, v4
	ds_load_b128 v[9:12], v33
	ds_load_b128 v[59:62], v33 offset:1024
	ds_load_b128 v[63:66], v34
	ds_load_b128 v[67:70], v34 offset:1024
	ds_load_b128 v[71:74], v35 offset:2048
	ds_load_b128 v[75:78], v36 offset:2048
	s_wait_dscnt 0x1
	v_wmma_f32_16x16x16_f16 v[1:8], v[71:74], v[9:12], 0
	v_wmma_f32_16x16x16_f16 v[9:16], v[71:74], v[59:62], 0
	s_wait_dscnt 0x0
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_wmma_f32_16x16x16_f16 v[1:8], v[75:78], v[63:66], v[1:8]
	v_wmma_f32_16x16x16_f16 v[9:16], v[75:78], v[67:70], v[9:16]
	s_wait_loadcnt 0x1
	v_mov_b16_e32 v22.l, v51.l
	s_wait_loadcnt 0x0
	v_mov_b16_e32 v22.h, v55.l
	s_barrier_signal -1
	v_lshrrev_b32_e32 v55, 16, v55
	v_mov_b16_e32 v59.h, v56.l
	v_lshrrev_b32_e32 v56, 16, v56
	v_mov_b16_e32 v60.h, v57.l
	v_lshrrev_b32_e32 v57, 16, v57
	v_mov_b16_e32 v61.h, v58.l
	v_lshrrev_b32_e32 v58, 16, v58
	v_lshrrev_b32_e32 v51, 16, v51
	v_mov_b16_e32 v59.l, v52.l
	v_lshrrev_b32_e32 v52, 16, v52
	v_mov_b16_e32 v51.h, v55.l
	v_mov_b16_e32 v60.l, v53.l
	v_lshrrev_b32_e32 v53, 16, v53
	v_mov_b16_e32 v52.h, v56.l
	v_mov_b16_e32 v61.l, v54.l
	v_lshrrev_b32_e32 v54, 16, v54
	v_mov_b16_e32 v53.h, v57.l
	v_mov_b16_e32 v54.h, v58.l
	s_barrier_wait -1
	global_inv scope:SCOPE_SE
	ds_store_b128 v28, v[43:46]
	ds_store_b128 v28, v[47:50] offset:1024
	ds_store_2addr_b32 v39, v22, v51 offset1:16
	ds_store_2addr_b32 v40, v59, v52 offset0:32 offset1:48
	ds_store_2addr_b32 v41, v60, v53 offset0:64 offset1:80
	ds_store_2addr_b32 v42, v61, v54 offset0:96 offset1:112
	s_cbranch_scc1 .LBB0_13
	v_add_lshl_u32 v21, s8, v21, 4
	s_movk_i32 s2, 0x820
	v_add_nc_u32_e32 v37, 0x800, v37
	v_add_nc_u32_e32 v38, 0x800, v38
	s_wait_alu depctr_sa_sdst(0)
	v_and_or_b32 v21, 0x3c0, v21, s2
	s_mov_b32 s2, 32
.LBB0_11:
	s_wait_alu depctr_sa_sdst(0)
	s_add_co_i32 s2, s2, 32
	s_delay_alu instid0(VALU_DEP_1)
	v_subrev_nc_u32_e32 v47, 32, v21
	s_wait_alu depctr_sa_sdst(0)
	s_ashr_i32 s3, s2, 31
	v_ashrrev_i32_e32 v22, 31, v21
	s_wait_alu depctr_sa_sdst(0)
	s_lshl_b64 s[8:9], s[2:3], 1
	s_cmp_lt_i32 s2, s4
	s_wait_alu depctr_sa_sdst(0)
	v_add_co_u32 v39, vcc_lo, v19, s8
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v40, null, s9, v20, vcc_lo
	v_add_co_u32 v43, vcc_lo, v17, s8
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v44, null, s9, v18, vcc_lo
	s_clause 0x1
	global_load_b128 v[39:42], v[39:40], off
	global_load_b128 v[43:46], v[43:44], off
	v_ashrrev_i32_e32 v48, 31, v47
	v_lshlrev_b64_e32 v[49:50], 1, v[21:22]
	v_add_nc_u32_e32 v21, 0x400, v21
	v_add_nc_u32_e32 v22, 0x800, v29
	v_add_nc_u32_e32 v79, 0x800, v30
	v_lshlrev_b64_e32 v[47:48], 1, v[47:48]
	v_add_co_u32 v51, vcc_lo, v31, v49
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v52, null, v32, v50, vcc_lo
	s_delay_alu instid0(VALU_DEP_3)
	v_add_co_u32 v47, vcc_lo, v31, v47
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v48, null, v32, v48, vcc_lo
	s_wait_loadcnt_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	global_inv scope:SCOPE_SE
	s_clause 0x1
	global_load_b128 v[47:50], v[47:48], off
	global_load_b128 v[51:54], v[51:52], off
	ds_load_b128 v[55:58], v33
	ds_load_b128 v[59:62], v33 offset:1024
	ds_load_b128 v[63:66], v34
	ds_load_b128 v[67:70], v34 offset:1024
	ds_load_b128 v[71:74], v35 offset:2048
	ds_load_b128 v[75:78], v36 offset:2048
	s_wait_dscnt 0x1
	v_wmma_f32_16x16x16_f16 v[1:8], v[71:74], v[55:58], v[1:8]
	v_wmma_f32_16x16x16_f16 v[9:16], v[71:74], v[59:62], v[9:16]
	s_wait_dscnt 0x0
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_wmma_f32_16x16x16_f16 v[1:8], v[75:78], v[63:66], v[1:8]
	v_wmma_f32_16x16x16_f16 v[9:16], v[75:78], v[67:70], v[9:16]
	s_wait_loadcnt 0x1
	v_mov_b16_e32 v55.l, v47.l
	s_wait_loadcnt 0x0
	v_mov_b16_e32 v55.h, v51.l
	s_barrier_signal -1
	v_lshrrev_b32_e32 v51, 16, v51
	v_mov_b16_e32 v56.h, v52.l
	v_lshrrev_b32_e32 v52, 16, v52
	v_mov_b16_e32 v57.h, v53.l
	v_lshrrev_b32_e32 v53, 16, v53
	v_mov_b16_e32 v58.h, v54.l
	v_lshrrev_b32_e32 v54, 16, v54
	v_lshrrev_b32_e32 v47, 16, v47
	v_mov_b16_e32 v56.l, v48.l
	v_lshrrev_b32_e32 v48, 16, v48
	v_mov_b16_e32 v47.h, v51.l
	v_mov_b16_e32 v57.l, v49.l
	v_lshrrev_b32_e32 v49, 16, v49
	v_mov_b16_e32 v48.h, v52.l
	v_mov_b16_e32 v58.l, v50.l
	v_lshrrev_b32_e32 v50, 16, v50
	v_mov_b16_e32 v49.h, v53.l
	v_mov_b16_e32 v50.h, v54.l
	s_barrier_wait -1
	global_inv scope:SCOPE_SE
	ds_store_b128 v28, v[39:42]
	ds_store_b128 v28, v[43:46] offset:1024
	ds_store_2addr_b32 v37, v55, v47 offset1:16
	ds_store_2addr_b32 v38, v56, v48 offset0:32 offset1:48
	ds_store_2addr_b32 v22, v57, v49 offset0:64 offset1:80
	ds_store_2addr_b32 v79, v58, v50 offset0:96 offset1:112
	s_cbranch_scc1 .LBB0_11
	s_branch .LBB0_13
.LBB0_12:
	v_mov_b32_e32 v1, 0
	s_delay_alu instid0(VALU_DEP_1)
	v_dual_mov_b32 v2, v1 :: v_dual_mov_b32 v3, v1
	v_dual_mov_b32 v4, v1 :: v_dual_mov_b32 v5, v1
	v_dual_mov_b32 v6, v1 :: v_dual_mov_b32 v7, v1
	v_dual_mov_b32 v8, v1 :: v_dual_mov_b32 v9, v1
	v_dual_mov_b32 v10, v1 :: v_dual_mov_b32 v11, v1
	v_dual_mov_b32 v12, v1 :: v_dual_mov_b32 v13, v1
	v_dual_mov_b32 v14, v1 :: v_dual_mov_b32 v15, v1
	v_mov_b32_e32 v16, v1
.LBB0_13:
	s_wait_loadcnt_dscnt 0x0
	s_barrier_signal -1
	v_and_b32_e32 v0, 15, v0
	s_add_co_i32 s7, s7, 31
	s_wait_alu depctr_sa_sdst(0)
	s_cmp_lt_i32 s7, 32
	s_barrier_wait -1
	global_inv scope:SCOPE_SE
	s_cbranch_scc1 .LBB0_15
	s_wait_kmcnt 0x0
	s_bfe_i32 s2, s6, 0x10000
	v_and_b32_e32 v17, 48, v26
	s_wait_alu depctr_sa_sdst(0)
	v_and_or_b32 v18, 0x420, s2, v25
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_xor3_b32 v18, v27, v18, v17
	v_lshl_or_b32 v17, v0, 6, v17
	v_and_or_b32 v18, 0x1c0, v24, v18
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_xor_b32_e32 v17, v17, v25
	v_add_nc_u32_e32 v19, 0, v18
	s_delay_alu instid0(VALU_DEP_2)
	v_add_nc_u32_e32 v21, 0, v17
	v_xad_u32 v22, v18, 32, 0
	v_xad_u32 v40, v17, 32, 0
	ds_load_b128 v[17:20], v19 offset:2048
	ds_load_b128 v[24:27], v21
	ds_load_b128 v[28:31], v21 offset:1024
	ds_load_b128 v[32:35], v22 offset:2048
	ds_load_b128 v[36:39], v40
	ds_load_b128 v[40:43], v40 offset:1024
	s_wait_dscnt 0x4
	v_wmma_f32_16x16x16_f16 v[1:8], v[17:20], v[24:27], v[1:8]
	s_wait_dscnt 0x3
	v_wmma_f32_16x16x16_f16 v[9:16], v[17:20], v[28:31], v[9:16]
	s_wait_dscnt 0x1
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_wmma_f32_16x16x16_f16 v[1:8], v[32:35], v[36:39], v[1:8]
	s_wait_dscnt 0x0
	v_wmma_f32_16x16x16_f16 v[9:16], v[32:35], v[40:43], v[9:16]
.LBB0_15:
	v_lshlrev_b32_e32 v0, 6, v0
	v_and_b32_e32 v17, 48, v23
	s_wait_kmcnt 0x0
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_3) | instid1(VALU_DEP_3)
	v_add_co_u32 v18, s0, s0, v0
	s_wait_alu depctr_va_sdst(0)
	v_add_co_ci_u32_e64 v19, null, s1, 0, s0
	v_cvt_f16_f32_e32 v0.l, v1
	v_add_co_u32 v17, vcc_lo, v18, v17
	s_wait_alu depctr_va_vcc(0)
	s_delay_alu instid0(VALU_DEP_3)
	v_add_co_ci_u32_e64 v18, null, 0, v19, vcc_lo
	v_cvt_f16_f32_e32 v0.h, v2
	v_cvt_f16_f32_e32 v1.l, v3
	v_cvt_f16_f32_e32 v1.h, v4
	v_cvt_f16_f32_e32 v2.l, v5
	v_cvt_f16_f32_e32 v2.h, v6
	v_cvt_f16_f32_e32 v3.l, v7
	v_cvt_f16_f32_e32 v3.h, v8
	v_cvt_f16_f32_e32 v4.l, v9
	v_cvt_f16_f32_e32 v4.h, v10
	v_cvt_f16_f32_e32 v5.l, v11
	v_cvt_f16_f32_e32 v5.h, v12
	v_cvt_f16_f32_e32 v6.l, v13
	v_cvt_f16_f32_e32 v6.h, v14
	v_cvt_f16_f32_e32 v7.l, v15
	v_cvt_f16_f32_e32 v7.h, v16
	s_clause 0x1
	global_store_b128 v[17:18], v[0:3], off
	global_store_b128 v[17:18], v[4:7], off offset:1024
	s_endpgm
.Lfunc_end0:
	.size	gemm, .Lfunc_end0-gemm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel gemm
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 48
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 1
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 80
		.amdhsa_next_free_sgpr 11
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_inst_pref_size ((instprefsize(.Lfunc_end0-gemm)<<4)&4080)>>4
		.amdhsa_round_robin_scheduling 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
	.set .Lgemm.num_vgpr, 80
	.set .Lgemm.num_agpr, 0
	.set .Lgemm.numbered_sgpr, 11
	.set .Lgemm.num_named_barrier, 0
	.set .Lgemm.private_seg_size, 0
	.set .Lgemm.uses_vcc, 1
	.set .Lgemm.uses_flat_scratch, 0
	.set .Lgemm.has_dyn_sized_stack, 0
	.set .Lgemm.has_recursion, 0
	.set .Lgemm.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
	.text
	.p2alignl 7, 3214868480
	.fill 96, 4, 3214868480
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 0
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 0
	.set amdgpu.max_num_named_barrier, 0
	.text
	.section	".note.GNU-stack","",@progbits
	.amdgpu_metadata
---
amdhsa.kernels:
  - .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         16
        .size:           8
        .value_kind:     global_buffer
      - .offset:         24
        .size:           4
        .value_kind:     by_value
      - .address_space:  global
        .offset:         32
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         40
        .size:           8
        .value_kind:     global_buffer
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 48
    .max_flat_workgroup_size: 64
    .name:           gemm
    .private_segment_fixed_size: 0
    .sgpr_count:     13
    .sgpr_spill_count: 0
    .symbol:         gemm.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     80
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgpu12.01-amd-amdhsa-unknown-gfx1201
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
