	.amdgcn_target "amdgpu11.00-amd-amdhsa-unknown-gfx1100"
	.amdhsa_code_object_version 5
	.text
	.globl	gemm
	.p2align	8
	.type	gemm,@function
gemm:
	s_clause 0x1
	s_load_b32 s11, s[0:1], 0x18
	s_load_b64 s[4:5], s[0:1], 0x0
	v_readfirstlane_b32 s2, v0
	v_dual_mov_b32 v6, 0 :: v_dual_and_b32 v21, 31, v0
	v_dual_mov_b32 v1, 0 :: v_dual_and_b32 v22, 3, v0
	s_and_b32 s10, s2, 32
	v_mov_b32_e32 v5, 0
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_or_b32_e32 v23, s10, v21
	v_dual_mov_b32 v7, 0 :: v_dual_lshlrev_b32 v8, 3, v22
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_lshrrev_b32_e32 v2, 2, v23
	v_dual_mov_b32 v8, 0 :: v_dual_lshlrev_b32 v31, 1, v8
	s_waitcnt lgkmcnt(0)
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_3) | instid1(VALU_DEP_1)
	v_mul_lo_u32 v3, v2, s11
	s_cmp_gt_i32 s11, 0
	s_cselect_b32 s6, -1, 0
	s_cmp_lt_i32 s11, 1
	v_ashrrev_i32_e32 v4, 31, v3
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[3:4], 1, v[3:4]
	v_add_co_u32 v19, vcc_lo, s4, v3
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v20, null, s5, v4, vcc_lo
	s_cbranch_scc1 .LBB0_2
	v_add_co_u32 v3, vcc_lo, v19, v31
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v4, null, 0, v20, vcc_lo
	global_load_b128 v[5:8], v[3:4], off
.LBB0_2:
	v_or_b32_e32 v2, 16, v2
	s_load_b64 s[2:3], s[0:1], 0x8
	s_and_b32 s7, s6, exec_lo
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_lo_u32 v2, v2, s11
	v_ashrrev_i32_e32 v3, 31, v2
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_lshlrev_b64 v[9:10], 1, v[2:3]
	v_dual_mov_b32 v2, 0 :: v_dual_mov_b32 v3, 0
	v_add_co_u32 v4, vcc_lo, s4, v9
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_add_co_ci_u32_e64 v9, null, s5, v10, vcc_lo
	s_cselect_b32 s4, 1, 0
	v_add_co_u32 v17, vcc_lo, v4, v31
	v_add_co_ci_u32_e64 v18, null, 0, v9, vcc_lo
	v_mov_b32_e32 v4, 0
	s_cmp_lg_u32 s4, 1
	s_cbranch_scc1 .LBB0_4
	global_load_b128 v[1:4], v[17:18], off
.LBB0_4:
	v_dual_mov_b32 v9, 0 :: v_dual_and_b32 v24, 60, v23
	s_and_b32 s4, s6, exec_lo
	v_dual_mov_b32 v13, 0 :: v_dual_mov_b32 v14, 0
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(SALU_CYCLE_1)
	v_dual_mov_b32 v16, 0 :: v_dual_lshlrev_b32 v33, 5, v24
	v_mov_b32_e32 v15, 0
	s_cselect_b32 s4, 1, 0
	s_cmp_lg_u32 s4, 1
	s_cbranch_scc1 .LBB0_6
	s_waitcnt lgkmcnt(0)
	v_add_co_u32 v10, s4, s2, v33
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_add_co_ci_u32_e64 v11, null, s3, 0, s4
	v_add_co_u32 v10, vcc_lo, v10, v31
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v11, null, 0, v11, vcc_lo
	global_load_b128 v[13:16], v[10:11], off
.LBB0_6:
	s_and_b32 s4, s6, exec_lo
	v_dual_mov_b32 v10, 0 :: v_dual_mov_b32 v11, 0
	v_mov_b32_e32 v12, 0
	s_cselect_b32 s4, 1, 0
	s_delay_alu instid0(SALU_CYCLE_1)
	s_cmp_lg_u32 s4, 1
	s_cbranch_scc1 .LBB0_8
	v_lshl_or_b32 v9, v24, 5, 64
	s_waitcnt lgkmcnt(0)
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v9, s4, s2, v9
	v_add_co_ci_u32_e64 v10, null, s3, 0, s4
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v9, vcc_lo, v9, v31
	v_add_co_ci_u32_e64 v10, null, 0, v10, vcc_lo
	global_load_b128 v[9:12], v[9:10], off
.LBB0_8:
	v_lshlrev_b32_e32 v25, 4, v22
	v_lshlrev_b32_e32 v26, 1, v0
	v_lshlrev_b32_e32 v23, 4, v23
	s_load_b64 s[8:9], s[0:1], 0x10
	s_waitcnt vmcnt(0)
	v_mov_b16_e32 v32.h, v10.l
	v_xor_b32_e32 v24, v24, v25
	v_and_b32_e32 v26, 48, v26
	v_mov_b16_e32 v25.h, v9.l
	v_lshrrev_b32_e32 v9, 16, v9
	v_mov_b16_e32 v25.l, v13.l
	v_lshl_or_b32 v24, v22, 9, v24
	v_xor_b32_e32 v22, v23, v26
	v_lshrrev_b32_e32 v13, 16, v13
	v_mov_b16_e32 v13.h, v9.l
	v_lshrrev_b32_e32 v10, 16, v10
	v_add_nc_u32_e32 v26, 0, v24
	v_add_nc_u32_e32 v27, 0, v22
	v_xor_b32_e32 v23, 16, v24
	v_xor_b32_e32 v9, 32, v24
	v_mov_b16_e32 v32.l, v14.l
	v_add_nc_u32_e32 v22, 0x800, v26
	s_sub_i32 s12, s11, 32
	v_add_nc_u32_e32 v28, 0, v23
	ds_store_b128 v27, v[5:8]
	ds_store_b128 v27, v[1:4] offset:1024
	ds_store_2addr_b32 v22, v25, v13 offset1:16
	v_xor_b32_e32 v4, 48, v24
	v_lshrrev_b32_e32 v2, 16, v11
	v_add_nc_u32_e32 v29, 0, v9
	v_lshrrev_b32_e32 v5, 16, v15
	v_lshrrev_b32_e32 v1, 16, v14
	v_add_nc_u32_e32 v30, 0, v4
	v_mov_b16_e32 v5.h, v2.l
	v_lshrrev_b32_e32 v2, 16, v12
	v_mov_b16_e32 v1.h, v10.l
	v_add_nc_u32_e32 v41, 0x800, v28
	v_mov_b16_e32 v3.l, v15.l
	v_mov_b16_e32 v3.h, v11.l
	v_add_nc_u32_e32 v42, 0x800, v29
	v_lshrrev_b32_e32 v6, 16, v16
	v_add_nc_u32_e32 v43, 0x800, v30
	v_bfe_i32 v24, v0, 3, 1
	v_lshlrev_b32_e32 v23, 6, v0
	v_lshlrev_b32_e32 v25, 3, v0
	v_mov_b16_e32 v4.l, v16.l
	v_mov_b16_e32 v4.h, v12.l
	v_mov_b16_e32 v6.h, v2.l
	s_mov_b32 s0, 0
	s_cmp_lt_i32 s12, 1
	ds_store_2addr_b32 v41, v32, v1 offset0:32 offset1:48
	ds_store_2addr_b32 v42, v3, v5 offset0:64 offset1:80
	ds_store_2addr_b32 v43, v4, v6 offset0:96 offset1:112
	s_cbranch_scc1 .LBB0_12
	v_add_co_u32 v19, vcc_lo, v19, v31
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_add_co_ci_u32_e64 v20, null, 0, v20, vcc_lo
	s_waitcnt lgkmcnt(0)
	v_add_co_u32 v31, s1, s2, v31
	v_add_co_ci_u32_e64 v32, null, s3, 0, s1
	s_clause 0x1
	global_load_b128 v[84:87], v[19:20], off offset:64
	global_load_b128 v[88:91], v[17:18], off offset:64
	v_add_co_u32 v1, vcc_lo, v31, v33
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v2, null, 0, v32, vcc_lo
	s_cmp_eq_u32 s10, 0
	s_mov_b32 s2, s0
	s_cselect_b32 s1, 0, 0x420
	s_mov_b32 s3, s0
	s_mov_b32 s4, s0
	s_mov_b32 s5, s0
	s_mov_b32 s6, s0
	s_mov_b32 s7, s0
	s_cmp_lt_u32 s12, 33
	s_waitcnt vmcnt(0)
	s_barrier
	buffer_gl0_inv
	s_clause 0x1
	global_load_b128 v[92:95], v[1:2], off offset:2048
	global_load_b128 v[96:99], v[1:2], off offset:2112
	v_and_or_b32 v2, 0x210, v24, s1
	s_mov_b32 s1, s0
	v_dual_mov_b32 v8, s7 :: v_dual_and_b32 v1, 48, v25
	v_dual_mov_b32 v6, s5 :: v_dual_mov_b32 v7, s6
	v_mov_b32_e32 v5, s4
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_xor_b32_e32 v2, v2, v1
	v_and_or_b32 v1, 0x3c0, v23, v1
	v_and_or_b32 v2, 0x1c0, v23, v2
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v4, 16, v1
	v_add_nc_u32_e32 v33, 0, v1
	v_xor_b32_e32 v9, 48, v1
	v_xor_b32_e32 v3, 16, v2
	v_add_nc_u32_e32 v34, 0, v2
	v_add_nc_u32_e32 v36, 0, v4
	v_mov_b32_e32 v4, s3
	v_xor_b32_e32 v10, 32, v2
	v_add_nc_u32_e32 v35, 0, v3
	ds_load_b128 v[44:47], v33
	ds_load_b128 v[52:55], v33 offset:1024
	ds_load_b128 v[60:63], v34 offset:2048
	ds_load_b128 v[64:67], v35 offset:2048
	ds_load_b128 v[48:51], v36
	ds_load_b128 v[56:59], v36 offset:1024
	v_xor_b32_e32 v3, 32, v1
	v_xor_b32_e32 v11, 48, v2
	v_dual_mov_b32 v2, s1 :: v_dual_mov_b32 v1, s0
	v_add_nc_u32_e32 v39, 0, v10
	s_delay_alu instid0(VALU_DEP_4)
	v_add_nc_u32_e32 v37, 0, v3
	v_dual_mov_b32 v3, s2 :: v_dual_add_nc_u32 v38, 0, v9
	v_add_nc_u32_e32 v40, 0, v11
	ds_load_b128 v[68:71], v37
	ds_load_b128 v[76:79], v37 offset:1024
	s_waitcnt lgkmcnt(3)
	v_wmma_f32_16x16x16_f16 v[9:16], v[60:67], v[44:51], v[1:8]
	ds_load_b128 v[44:47], v39 offset:2048
	ds_load_b128 v[48:51], v40 offset:2048
	ds_load_b128 v[72:75], v38
	ds_load_b128 v[80:83], v38 offset:1024
	s_waitcnt lgkmcnt(6)
	v_wmma_f32_16x16x16_f16 v[1:8], v[60:67], v[52:59], v[1:8]
	s_waitcnt lgkmcnt(1)
	v_wmma_f32_16x16x16_f16 v[9:16], v[44:51], v[68:75], v[9:16]
	s_waitcnt lgkmcnt(0)
	s_delay_alu instid0(VALU_DEP_2)
	v_wmma_f32_16x16x16_f16 v[1:8], v[44:51], v[76:83], v[1:8]
	s_waitcnt vmcnt(1)
	v_lshrrev_b32_e32 v46, 16, v92
	s_waitcnt vmcnt(0)
	v_lshrrev_b32_e32 v45, 16, v96
	v_lshrrev_b32_e32 v48, 16, v97
	v_lshrrev_b32_e32 v51, 16, v98
	v_lshrrev_b32_e32 v54, 16, v99
	v_mov_b16_e32 v44.l, v92.l
	v_mov_b16_e32 v44.h, v96.l
	v_lshrrev_b32_e32 v49, 16, v93
	v_mov_b16_e32 v46.h, v45.l
	v_mov_b16_e32 v47.l, v93.l
	v_mov_b16_e32 v47.h, v97.l
	v_lshrrev_b32_e32 v52, 16, v94
	v_mov_b16_e32 v49.h, v48.l
	v_mov_b16_e32 v50.l, v94.l
	v_mov_b16_e32 v50.h, v98.l
	v_lshrrev_b32_e32 v55, 16, v95
	v_mov_b16_e32 v52.h, v51.l
	s_barrier
	buffer_gl0_inv
	v_mov_b16_e32 v53.l, v95.l
	v_mov_b16_e32 v53.h, v99.l
	v_mov_b16_e32 v55.h, v54.l
	ds_store_b128 v27, v[84:87]
	ds_store_b128 v27, v[88:91] offset:1024
	ds_store_2addr_b32 v22, v44, v46 offset1:16
	ds_store_2addr_b32 v41, v47, v49 offset0:32 offset1:48
	ds_store_2addr_b32 v42, v50, v52 offset0:64 offset1:80
	ds_store_2addr_b32 v43, v53, v55 offset0:96 offset1:112
	s_cbranch_scc1 .LBB0_13
	v_add_lshl_u32 v21, s10, v21, 4
	s_movk_i32 s0, 0x7c0
	s_delay_alu instid0(VALU_DEP_1) | instid1(SALU_CYCLE_1)
	v_and_or_b32 v21, v21, s0, 0x820
	s_mov_b32 s0, 32
.LBB0_11:
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	s_add_i32 s0, s0, 32
	v_ashrrev_i32_e32 v22, 31, v21
	s_ashr_i32 s1, s0, 31
	v_add_nc_u32_e32 v89, 0x800, v28
	s_lshl_b64 s[2:3], s[0:1], 1
	v_add_nc_u32_e32 v90, 0x800, v29
	v_add_co_u32 v41, vcc_lo, v19, s2
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_add_co_ci_u32_e64 v42, null, s3, v20, vcc_lo
	v_add_co_u32 v43, vcc_lo, v17, s2
	v_add_co_ci_u32_e64 v44, null, s3, v18, vcc_lo
	s_clause 0x1
	global_load_b128 v[73:76], v[41:42], off
	global_load_b128 v[77:80], v[43:44], off
	v_subrev_nc_u32_e32 v41, 32, v21
	v_lshlrev_b64 v[43:44], 1, v[21:22]
	v_add_nc_u32_e32 v21, 0x400, v21
	v_add_nc_u32_e32 v22, 0x800, v26
	s_cmp_lt_i32 s0, s12
	v_ashrrev_i32_e32 v42, 31, v41
	v_add_nc_u32_e32 v91, 0x800, v30
	v_add_co_u32 v43, vcc_lo, v31, v43
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_co_ci_u32_e64 v44, null, v32, v44, vcc_lo
	v_lshlrev_b64 v[41:42], 1, v[41:42]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v41, vcc_lo, v31, v41
	v_add_co_ci_u32_e64 v42, null, v32, v42, vcc_lo
	s_waitcnt vmcnt(0) lgkmcnt(0)
	s_barrier
	buffer_gl0_inv
	s_clause 0x1
	global_load_b128 v[81:84], v[41:42], off
	global_load_b128 v[85:88], v[43:44], off
	ds_load_b128 v[45:48], v36
	ds_load_b128 v[49:52], v34 offset:2048
	ds_load_b128 v[53:56], v35 offset:2048
	ds_load_b128 v[41:44], v33
	ds_load_b128 v[57:60], v33 offset:1024
	ds_load_b128 v[61:64], v36 offset:1024
	ds_load_b128 v[65:68], v37
	s_waitcnt lgkmcnt(3)
	v_wmma_f32_16x16x16_f16 v[9:16], v[49:56], v[41:48], v[9:16]
	ds_load_b128 v[41:44], v37 offset:1024
	s_waitcnt lgkmcnt(2)
	v_wmma_f32_16x16x16_f16 v[1:8], v[49:56], v[57:64], v[1:8]
	ds_load_b128 v[49:52], v39 offset:2048
	ds_load_b128 v[53:56], v40 offset:2048
	ds_load_b128 v[69:72], v38
	ds_load_b128 v[45:48], v38 offset:1024
	s_waitcnt lgkmcnt(1)
	v_wmma_f32_16x16x16_f16 v[9:16], v[49:56], v[65:72], v[9:16]
	s_waitcnt lgkmcnt(0)
	v_wmma_f32_16x16x16_f16 v[1:8], v[49:56], v[41:48], v[1:8]
	s_waitcnt vmcnt(1)
	v_lshrrev_b32_e32 v42, 16, v81
	s_waitcnt vmcnt(0)
	v_lshrrev_b32_e32 v43, 16, v85
	v_lshrrev_b32_e32 v46, 16, v86
	v_lshrrev_b32_e32 v49, 16, v87
	v_lshrrev_b32_e32 v51, 16, v88
	v_mov_b16_e32 v41.l, v81.l
	v_mov_b16_e32 v41.h, v85.l
	v_lshrrev_b32_e32 v45, 16, v82
	v_mov_b16_e32 v42.h, v43.l
	v_mov_b16_e32 v44.l, v82.l
	v_mov_b16_e32 v44.h, v86.l
	v_lshrrev_b32_e32 v48, 16, v83
	v_mov_b16_e32 v45.h, v46.l
	v_mov_b16_e32 v47.l, v83.l
	v_mov_b16_e32 v47.h, v87.l
	v_lshrrev_b32_e32 v52, 16, v84
	v_mov_b16_e32 v48.h, v49.l
	v_mov_b16_e32 v50.l, v84.l
	v_mov_b16_e32 v50.h, v88.l
	v_mov_b16_e32 v52.h, v51.l
	s_barrier
	buffer_gl0_inv
	ds_store_b128 v27, v[73:76]
	ds_store_b128 v27, v[77:80] offset:1024
	ds_store_2addr_b32 v22, v41, v42 offset1:16
	ds_store_2addr_b32 v89, v44, v45 offset0:32 offset1:48
	ds_store_2addr_b32 v90, v47, v48 offset0:64 offset1:80
	ds_store_2addr_b32 v91, v50, v52 offset0:96 offset1:112
	s_cbranch_scc1 .LBB0_11
	s_branch .LBB0_13
.LBB0_12:
	v_mov_b32_e32 v9, 0
	s_delay_alu instid0(VALU_DEP_1)
	v_mov_b32_e32 v10, v9
	v_mov_b32_e32 v11, v9
	v_mov_b32_e32 v12, v9
	v_mov_b32_e32 v13, v9
	v_mov_b32_e32 v14, v9
	v_mov_b32_e32 v15, v9
	v_mov_b32_e32 v16, v9
	v_mov_b32_e32 v1, v9
	v_mov_b32_e32 v2, v9
	v_mov_b32_e32 v3, v9
	v_mov_b32_e32 v4, v9
	v_mov_b32_e32 v5, v9
	v_mov_b32_e32 v6, v9
	v_mov_b32_e32 v7, v9
	v_mov_b32_e32 v8, v9
.LBB0_13:
	v_and_b32_e32 v17, 15, v0
	s_add_i32 s11, s11, 31
	s_waitcnt lgkmcnt(0)
	s_cmp_lt_i32 s11, 32
	s_barrier
	buffer_gl0_inv
	s_cbranch_scc1 .LBB0_15
	s_cmp_eq_u32 s10, 0
	v_and_b32_e32 v18, 48, v25
	s_cselect_b32 s0, 0, 0x420
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_and_or_b32 v19, 0x210, v24, s0
	v_lshl_or_b32 v20, v17, 6, v18
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_xor_b32_e32 v18, v19, v18
	v_xad_u32 v19, v20, 16, 0
	v_add_nc_u32_e32 v26, 0, v20
	v_xad_u32 v42, v20, 48, 0
	s_delay_alu instid0(VALU_DEP_4)
	v_and_or_b32 v34, 0x1c0, v23, v18
	v_xad_u32 v43, v20, 32, 0
	ds_load_b128 v[22:25], v19 offset:1024
	ds_load_b128 v[30:33], v19
	ds_load_b128 v[18:21], v26 offset:1024
	ds_load_b128 v[26:29], v26
	v_xad_u32 v35, v34, 16, 0
	v_add_nc_u32_e32 v36, 0, v34
	v_xad_u32 v44, v34, 48, 0
	v_xad_u32 v45, v34, 32, 0
	ds_load_b128 v[38:41], v35 offset:2048
	ds_load_b128 v[34:37], v36 offset:2048
	ds_load_b128 v[46:49], v42 offset:1024
	ds_load_b128 v[54:57], v42
	ds_load_b128 v[62:65], v44 offset:2048
	ds_load_b128 v[58:61], v45 offset:2048
	ds_load_b128 v[50:53], v43
	ds_load_b128 v[42:45], v43 offset:1024
	s_waitcnt lgkmcnt(6)
	v_wmma_f32_16x16x16_f16 v[9:16], v[34:41], v[26:33], v[9:16]
	v_wmma_f32_16x16x16_f16 v[1:8], v[34:41], v[18:25], v[1:8]
	s_waitcnt lgkmcnt(1)
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_wmma_f32_16x16x16_f16 v[9:16], v[58:65], v[50:57], v[9:16]
	s_waitcnt lgkmcnt(0)
	v_wmma_f32_16x16x16_f16 v[1:8], v[58:65], v[42:49], v[1:8]
.LBB0_15:
	v_lshrrev_b32_e32 v0, 4, v0
	s_lshr_b32 s0, s10, 1
	v_lshlrev_b32_e32 v17, 6, v17
	s_delay_alu instid0(VALU_DEP_3)
	v_cvt_f16_f32_e32 v1.l, v1
	v_cvt_f16_f32_e32 v1.h, v2
	v_and_or_b32 v18, v0, 1, s0
	v_cvt_f16_f32_e32 v0.h, v10
	v_add_co_u32 v17, s0, s8, v17
	v_cvt_f16_f32_e32 v0.l, v9
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_3) | instid1(VALU_DEP_4)
	v_lshlrev_b32_e32 v10, 1, v18
	v_add_co_ci_u32_e64 v18, null, s9, 0, s0
	v_cvt_f16_f32_e32 v9.l, v11
	v_cvt_f16_f32_e32 v9.h, v12
	v_add_co_u32 v17, vcc_lo, v17, v10
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v18, null, 0, v18, vcc_lo
	v_cvt_f16_f32_e32 v10.l, v13
	v_cvt_f16_f32_e32 v10.h, v14
	v_cvt_f16_f32_e32 v11.l, v15
	v_cvt_f16_f32_e32 v11.h, v16
	v_cvt_f16_f32_e32 v2.l, v3
	v_cvt_f16_f32_e32 v2.h, v4
	v_cvt_f16_f32_e32 v3.l, v5
	v_cvt_f16_f32_e32 v3.h, v6
	v_cvt_f16_f32_e32 v4.l, v7
	v_cvt_f16_f32_e32 v4.h, v8
	s_clause 0xf
	global_store_b16 v[17:18], v0, off
	global_store_d16_hi_b16 v[17:18], v0, off offset:4
	global_store_b16 v[17:18], v9, off offset:8
	global_store_d16_hi_b16 v[17:18], v9, off offset:12
	global_store_b16 v[17:18], v10, off offset:16
	global_store_d16_hi_b16 v[17:18], v10, off offset:20
	global_store_b16 v[17:18], v11, off offset:24
	global_store_d16_hi_b16 v[17:18], v11, off offset:28
	global_store_b16 v[17:18], v1, off offset:1024
	global_store_d16_hi_b16 v[17:18], v1, off offset:1028
	global_store_b16 v[17:18], v2, off offset:1032
	global_store_d16_hi_b16 v[17:18], v2, off offset:1036
	global_store_b16 v[17:18], v3, off offset:1040
	global_store_d16_hi_b16 v[17:18], v3, off offset:1044
	global_store_b16 v[17:18], v4, off offset:1048
	global_store_d16_hi_b16 v[17:18], v4, off offset:1052
	s_nop 0
	s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
	s_endpgm
.Lfunc_end0:
	.size	gemm, .Lfunc_end0-gemm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel gemm
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 48
		.amdhsa_user_sgpr_count 15
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 100
		.amdhsa_next_free_sgpr 13
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_shared_vgpr_count 0
		.amdhsa_inst_pref_size ((instprefsize(.Lfunc_end0-gemm)<<4)&1008)>>4
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
	.set .Lgemm.num_vgpr, 100
	.set .Lgemm.num_agpr, 0
	.set .Lgemm.numbered_sgpr, 13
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
    .sgpr_count:     15
    .sgpr_spill_count: 0
    .symbol:         gemm.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     100
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgpu11.00-amd-amdhsa-unknown-gfx1100
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
