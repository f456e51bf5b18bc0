	.amdgcn_target "amdgpu12.01-amd-amdhsa-unknown-gfx1201"
	.amdhsa_code_object_version 5
	.text
	.globl	attention
	.p2align	8
	.type	attention,@function
attention:
	s_load_b256 s[16:23], s[0:1], 0x0
	s_bfe_u32 s2, ttmp8, 0x50019
	v_and_b32_e32 v1, 3, v0
	s_lshl_b32 s2, s2, 5
	v_and_b32_e32 v48, 16, v0
	v_and_or_b32 v10, v0, 31, s2
	v_lshlrev_b32_e32 v52, 6, v0
	v_lshlrev_b32_e32 v33, 4, v1
	s_mov_b32 s24, 0
	v_and_b32_e32 v49, 15, v0
	v_and_b32_e32 v32, 60, v10
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_lshlrev_b32_e32 v53, 6, v49
	v_lshlrev_b32_e32 v11, 4, v32
	s_wait_kmcnt 0x0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_4) | instid1(VALU_DEP_1)
	v_add_co_u32 v2, s3, s16, v11
	s_wait_alu depctr_va_sdst(0)
	v_add_co_ci_u32_e64 v3, null, s17, 0, s3
	s_load_b32 s17, s[0:1], 0x20
	v_add_co_u32 v6, vcc_lo, v2, v33
	v_add_co_ci_u32_e64 v7, null, 0, v3, vcc_lo
	s_clause 0x1
	global_load_b128 v[2:5], v[6:7], off
	global_load_b128 v[6:9], v[6:7], off offset:1024
	s_and_b32 s16, s2, 32
	s_mov_b32 s3, 0x31027000
	s_wait_alu depctr_sa_sdst(0)
	s_lshl_b32 s4, s16, 5
	s_mov_b32 s2, 0x7ffffffe
	s_mov_b32 s0, s18
	s_wait_kmcnt 0x0
	s_cmp_gt_i32 s17, 0
	s_cselect_b32 vcc_lo, -1, 0
	v_lshlrev_b32_e32 v12, 1, v0
	v_lshlrev_b32_e32 v13, 4, v10
	s_and_b32 s1, s19, 0xffff
	s_sub_co_i32 s25, s17, 32
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_and_b32_e32 v12, 48, v12
	v_and_b32_e32 v34, 0x3f0, v13
	s_delay_alu instid0(VALU_DEP_1)
	v_xad_u32 v12, v34, v12, 0
	s_wait_loadcnt 0x1
	ds_store_b128 v12, v[2:5]
	s_wait_loadcnt 0x0
	ds_store_b128 v12, v[6:9] offset:1024
	s_wait_dscnt 0x0
	s_barrier_signal -1
	v_bfe_u32 v2, v10, 2, 4
	v_lshl_or_b32 v4, v32, 5, v33
	v_or_b32_e32 v5, v11, v33
	v_add_nc_u32_e32 v54, 0, v34
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshlrev_b32_e32 v3, 6, v2
	v_or_b32_e32 v7, 64, v4
	s_wait_alu depctr_sa_sdst(0)
	v_dual_cndmask_b32 v5, 0x80000000, v5 :: v_dual_cndmask_b32 v4, 0x80000000, v4
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_or3_b32 v6, v3, v33, 0x400
	v_dual_cndmask_b32 v7, 0x80000000, v7 :: v_dual_cndmask_b32 v6, 0x80000000, v6
	s_barrier_wait -1
	global_inv scope:SCOPE_SE
	s_clause 0x1
	buffer_load_b128 v[8:11], v5, s[0:3], null offen
	buffer_load_b128 v[12:15], v6, s[0:3], null offen
	s_and_b32 s1, s21, 0xffff
	s_mov_b32 s0, s20
	s_clause 0x1
	buffer_load_b128 v[24:27], v4, s[0:3], null offen
	buffer_load_b128 v[28:31], v7, s[0:3], null offen
	v_dual_mov_b32 v7, 0 :: v_dual_lshlrev_b32 v4, 3, v0
	s_cmp_lt_i32 s25, 1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_and_b32_e32 v50, 48, v4
	v_xor_b32_e32 v4, v50, v48
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_or3_b32 v4, s4, v4, v53
	v_add_nc_u32_e32 v5, 0, v4
	v_xad_u32 v4, v4, 32, 0
	ds_load_b128 v[20:23], v5
	ds_load_b128 v[16:19], v4
	v_xor_b32_e32 v4, v32, v33
	v_bfe_i32 v5, v0, 3, 1
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_lshl_or_b32 v4, v1, 9, v4
	v_and_b32_e32 v51, 0x210, v5
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_3) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v0, 16, v4
	v_xor_b32_e32 v5, 32, v4
	v_xor_b32_e32 v6, 48, v4
	v_add_nc_u32_e32 v4, 0, v4
	v_add_nc_u32_e32 v0, 0, v0
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v5, 0, v5
	v_add_nc_u32_e32 v6, 0, v6
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v55, 0x800, v4
	v_add_nc_u32_e32 v56, 0x800, v0
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v57, 0x800, v5
	v_add_nc_u32_e32 v58, 0x800, v6
	s_wait_loadcnt 0x1
	v_mov_b16_e32 v0.l, v24.l
	s_wait_loadcnt 0x0
	v_lshrrev_b32_e32 v4, 16, v28
	s_wait_dscnt 0x0
	s_barrier_signal -1
	v_lshrrev_b32_e32 v5, 16, v24
	v_lshrrev_b32_e32 v24, 16, v29
	v_mov_b16_e32 v6.h, v29.l
	v_lshrrev_b32_e32 v29, 16, v30
	v_mov_b16_e32 v30.h, v31.l
	v_lshrrev_b32_e32 v31, 16, v31
	v_mov_b16_e32 v0.h, v28.l
	v_mov_b16_e32 v6.l, v25.l
	v_lshrrev_b32_e32 v25, 16, v25
	v_mov_b16_e32 v5.h, v4.l
	v_mov_b16_e32 v28.l, v26.l
	v_lshrrev_b32_e32 v26, 16, v26
	v_mov_b16_e32 v25.h, v24.l
	v_mov_b16_e32 v28.h, v30.l
	v_mov_b16_e32 v30.l, v27.l
	v_lshrrev_b32_e32 v27, 16, v27
	v_mov_b16_e32 v26.h, v29.l
	v_mov_b16_e32 v27.h, v31.l
	s_barrier_wait -1
	global_inv scope:SCOPE_SE
	ds_store_b128 v54, v[8:11]
	ds_store_b128 v54, v[12:15] offset:1024
	ds_store_2addr_b32 v55, v0, v5 offset1:16
	ds_store_2addr_b32 v56, v6, v25 offset0:32 offset1:48
	ds_store_2addr_b32 v57, v28, v26 offset0:64 offset1:80
	ds_store_2addr_b32 v58, v30, v27 offset0:96 offset1:112
	s_cbranch_scc1 .LBB0_3
	v_and_or_b32 v0, 0x1c0, v52, v50
	v_dual_mov_b32 v8, 0 :: v_dual_lshlrev_b32 v1, 3, v1
	v_dual_mov_b32 v47, 0xff800000 :: v_dual_lshlrev_b32 v2, 5, v2
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_xor3_b32 v0, v0, v51, v48
	v_dual_mov_b32 v9, v8 :: v_dual_add_nc_u32 v4, 0, v48
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_or3_b32 v44, v2, v1, 0x600
	v_or3_b32 v46, v3, v1, 0x420
	v_xor_b32_e32 v1, 32, v0
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_2) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v59, v4, v53
	v_dual_mov_b32 v10, v8 :: v_dual_mov_b32 v11, v8
	v_dual_mov_b32 v13, v8 :: v_dual_add_nc_u32 v60, 0, v0
	v_dual_mov_b32 v12, v8 :: v_dual_add_nc_u32 v61, 0, v1
	v_dual_mov_b32 v14, v8 :: v_dual_mov_b32 v15, v8
	v_dual_mov_b32 v0, v8 :: v_dual_mov_b32 v1, v8
	v_dual_mov_b32 v2, v8 :: v_dual_mov_b32 v3, v8
	v_dual_mov_b32 v4, v8 :: v_dual_mov_b32 v5, v8
	v_dual_mov_b32 v6, v8 :: v_dual_mov_b32 v7, v8
	v_mov_b32_e32 v40, v8
	s_mov_b32 s26, 0x76543210
.LBB0_2:
	v_add_nc_u32_e32 v24, 0xfffffe00, v44
	v_ashrrev_i32_e32 v45, 31, v44
	v_subrev_nc_u32_e32 v32, 32, v46
	s_add_co_i32 s24, s24, 32
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	s_cmp_lt_i32 s24, s25
	v_lshlrev_b64_e32 v[26:27], 1, v[44:45]
	v_mov_b32_e32 v45, v40
	v_ashrrev_i32_e32 v25, 31, v24
	v_ashrrev_i32_e32 v33, 31, v32
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_u32 v26, vcc_lo, s18, v26
	v_lshlrev_b64_e32 v[24:25], 1, v[24:25]
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v27, null, s19, v27, vcc_lo
	v_lshlrev_b64_e32 v[32:33], 1, v[32:33]
	s_delay_alu instid0(VALU_DEP_3)
	v_add_co_u32 v28, vcc_lo, s18, v24
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v29, null, s19, v25, vcc_lo
	s_clause 0x1
	global_load_b128 v[24:27], v[26:27], off
	global_load_b128 v[28:31], v[28:29], off
	s_wait_loadcnt_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	global_inv scope:SCOPE_SE
	ds_load_b128 v[70:73], v59
	ds_load_b128 v[78:81], v59 offset:1024
	ds_load_b128 v[82:85], v59 offset:32
	ds_load_b128 v[86:89], v59 offset:1056
	ds_load_b128 v[40:43], v60 offset:2048
	ds_load_b128 v[90:93], v61 offset:2048
	ds_load_b128 v[94:97], v61 offset:3072
	s_wait_dscnt 0x6
	v_wmma_f32_16x16x16_f16 v[62:69], v[70:73], v[20:23], 0
	s_wait_dscnt 0x5
	v_wmma_f32_16x16x16_f16 v[70:77], v[78:81], v[20:23], 0
	s_wait_dscnt 0x4
	s_delay_alu instid0(VALU_DEP_2)
	v_wmma_f32_16x16x16_f16 v[62:69], v[82:85], v[16:19], v[62:69]
	v_mov_b32_e32 v98, v47
	v_ashrrev_i32_e32 v47, 31, v46
	s_wait_dscnt 0x3
	v_wmma_f32_16x16x16_f16 v[70:77], v[86:89], v[16:19], v[70:77]
	v_dual_mul_f32 v78, 0x3e800000, v63 :: v_dual_mul_f32 v79, 0x3e800000, v65
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_lshlrev_b64_e32 v[34:35], 1, v[46:47]
	v_dual_mul_f32 v80, 0x3e800000, v66 :: v_dual_mul_f32 v81, 0x3e800000, v67
	v_dual_mul_f32 v47, 0x3e800000, v62 :: v_dual_mul_f32 v82, 0x3e800000, v71
	v_mul_f32_e32 v83, 0x3e800000, v72
	s_delay_alu instid0(VALU_DEP_4)
	v_add_co_u32 v36, vcc_lo, s20, v34
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v37, null, s21, v35, vcc_lo
	v_add_co_u32 v32, vcc_lo, s20, v32
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v33, null, s21, v33, vcc_lo
	s_clause 0x1
	global_load_b128 v[32:35], v[32:33], off
	global_load_b128 v[36:39], v[36:37], off
	v_dual_mul_f32 v84, 0x3e800000, v73 :: v_dual_mul_f32 v85, 0x3e800000, v74
	v_mul_f32_e32 v86, 0x3e800000, v75
	v_max3_num_f32 v79, v79, v80, v81
	v_mul_f32_e32 v80, 0x3e800000, v76
	v_dual_max_num_f32 v47, v47, v78 :: v_dual_add_nc_u32 v44, 0x400, v44
	v_mul_f32_e32 v81, 0x3e800000, v64
	v_max3_num_f32 v82, v82, v83, v84
	v_dual_mul_f32 v83, 0x3e800000, v68 :: v_dual_mul_f32 v84, 0x3e800000, v69
	v_max3_num_f32 v80, v85, v86, v80
	v_dual_mul_f32 v85, 0x3e800000, v70 :: v_dual_mul_f32 v86, 0x3e800000, v77
	v_max3_num_f32 v47, v47, v81, v79
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_max3_num_f32 v78, v83, v84, v85
	v_max3_num_f32 v79, v82, v80, v86
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_max3_num_f32 v47, v47, v78, v79
	v_permlanex16_b32 v78, v47, s26, 0xfedcba98 op_sel:[1,0]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_max3_num_f32 v47, v98, v47, v78
	v_fma_f32 v78, 0x3e800000, v62, -v47
	v_fma_f32 v79, 0x3e800000, v63, -v47
	v_fma_f32 v81, 0x3e800000, v65, -v47
	v_fma_f32 v68, 0x3e800000, v68, -v47
	v_fma_f32 v80, 0x3e800000, v64, -v47
	s_delay_alu instid0(VALU_DEP_4)
	v_dual_mul_f32 v78, 0x3fb8aa3b, v78 :: v_dual_mul_f32 v79, 0x3fb8aa3b, v79
	v_fma_f32 v66, 0x3e800000, v66, -v47
	v_fma_f32 v67, 0x3e800000, v67, -v47
	v_fma_f32 v70, 0x3e800000, v70, -v47
	v_fma_f32 v71, 0x3e800000, v71, -v47
	v_fma_f32 v73, 0x3e800000, v73, -v47
	v_dual_sub_f32 v82, v98, v47 :: v_dual_mul_f32 v81, 0x3fb8aa3b, v81
	s_delay_alu instid0(VALU_DEP_3)
	v_dual_mul_f32 v68, 0x3fb8aa3b, v68 :: v_dual_mul_f32 v71, 0x3fb8aa3b, v71
	v_cmp_gt_f32_e64 s12, 0xc2fc0000, v79
	v_fma_f32 v69, 0x3e800000, v69, -v47
	v_fma_f32 v72, 0x3e800000, v72, -v47
	v_fma_f32 v75, 0x3e800000, v75, -v47
	v_dual_mul_f32 v80, 0x3fb8aa3b, v80 :: v_dual_mul_f32 v67, 0x3fb8aa3b, v67
	s_delay_alu instid0(VALU_DEP_4)
	v_dual_mul_f32 v66, 0x3fb8aa3b, v66 :: v_dual_mul_f32 v69, 0x3fb8aa3b, v69
	v_dual_mul_f32 v70, 0x3fb8aa3b, v70 :: v_dual_mul_f32 v73, 0x3fb8aa3b, v73
	v_cmp_gt_f32_e64 s0, 0xc2fc0000, v68
	v_cmp_gt_f32_e64 s11, 0xc2fc0000, v78
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v84, 0, 0x42800000, s12
	v_cmp_gt_f32_e64 s14, 0xc2fc0000, v81
	v_add_nc_u32_e32 v46, 0x400, v46
	v_fma_f32 v74, 0x3e800000, v74, -v47
	v_fma_f32 v76, 0x3e800000, v76, -v47
	v_fma_f32 v77, 0x3e800000, v77, -v47
	v_dual_mul_f32 v72, 0x3fb8aa3b, v72 :: v_dual_mul_f32 v75, 0x3fb8aa3b, v75
	v_cmp_gt_f32_e32 vcc_lo, 0xc2fc0000, v67
	v_cmp_gt_f32_e64 s2, 0xc2fc0000, v70
	v_cmp_gt_f32_e64 s5, 0xc2fc0000, v73
	v_cndmask_b32_e64 v83, 0, 0x42800000, s11
	v_cmp_gt_f32_e64 s13, 0xc2fc0000, v80
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v86, 0, 0x42800000, s14
	v_cmp_gt_f32_e64 s15, 0xc2fc0000, v66
	v_add_f32_e32 v79, v79, v84
	v_cndmask_b32_e64 v84, 0, 0x42800000, s0
	v_dual_mul_f32 v74, 0x3fb8aa3b, v74 :: v_dual_mul_f32 v77, 0x3fb8aa3b, v77
	v_dual_mul_f32 v76, 0x3fb8aa3b, v76 :: v_dual_add_f32 v81, v81, v86
	v_cmp_gt_f32_e64 s1, 0xc2fc0000, v69
	v_cmp_gt_f32_e64 s3, 0xc2fc0000, v71
	v_cmp_gt_f32_e64 s4, 0xc2fc0000, v72
	v_cmp_gt_f32_e64 s7, 0xc2fc0000, v75
	v_cndmask_b32_e64 v85, 0, 0x42800000, s13
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v87, 0, 0x42800000, s15
	v_cndmask_b32_e64 v86, 0, 0x42800000, s2
	v_add_f32_e32 v68, v68, v84
	v_cndmask_b32_e64 v84, 0, 0x42800000, s5
	v_add_f32_e32 v78, v78, v83
	s_wait_alu depctr_va_vcc(0)
	v_cndmask_b32_e64 v83, 0, 0x42800000, vcc_lo
	v_cmp_gt_f32_e64 s9, 0xc2fc0000, v77
	v_add_f32_e32 v70, v70, v86
	v_cndmask_b32_e64 v86, 0, 0x42800000, s7
	v_add_f32_e32 v66, v66, v87
	v_cndmask_b32_e64 v87, 0, 0x42800000, s3
	v_add_f32_e32 v80, v80, v85
	v_cndmask_b32_e64 v85, 0, 0x42800000, s1
	v_dual_mul_f32 v82, 0x3fb8aa3b, v82 :: v_dual_add_f32 v67, v67, v83
	v_cndmask_b32_e64 v83, 0, 0x42800000, s4
	v_exp_f32_e32 v79, v79
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_f32_e32 v69, v69, v85
	v_cmp_gt_f32_e64 s10, 0xc2fc0000, v82
	s_delay_alu instid0(VALU_DEP_3)
	v_dual_add_f32 v75, v75, v86 :: v_dual_add_f32 v72, v72, v83
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v83, 0, 0x42800000, s9
	v_cndmask_b32_e64 v86, 0, 0xffffffc0, s12
	v_add_f32_e32 v73, v73, v84
	v_cndmask_b32_e64 v84, 0, 0x42800000, s10
	v_cmp_gt_f32_e64 s6, 0xc2fc0000, v74
	v_add_f32_e32 v77, v77, v83
	v_exp_f32_e32 v68, v68
	v_ldexp_f32 v79, v79, v86
	v_cndmask_b32_e64 v86, 0, 0xffffffc0, s0
	v_add_f32_e32 v82, v82, v84
	v_exp_f32_e32 v73, v73
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v85, 0, 0x42800000, s6
	v_exp_f32_e32 v78, v78
	v_cmp_gt_f32_e64 s8, 0xc2fc0000, v76
	v_exp_f32_e32 v82, v82
	v_ldexp_f32 v86, v68, v86
	v_cndmask_b32_e64 v68, 0, 0xffffffc0, s5
	v_exp_f32_e32 v67, v67
	v_add_f32_e32 v71, v71, v87
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v87, 0, 0x42800000, s8
	v_exp_f32_e32 v80, v80
	v_ldexp_f32 v73, v73, v68
	v_cndmask_b32_e64 v68, 0, 0xffffffc0, s10
	v_exp_f32_e32 v81, v81
	v_add_f32_e32 v76, v76, v87
	v_cndmask_b32_e64 v87, 0, 0xffffffc0, s13
	v_cndmask_b32_e64 v83, 0, 0xffffffc0, s14
	v_ldexp_f32 v82, v82, v68
	v_add_f32_e32 v74, v74, v85
	v_cndmask_b32_e64 v85, 0, 0xffffffc0, s11
	v_exp_f32_e32 v77, v77
	v_ldexp_f32 v80, v80, v87
	v_mul_f32_e32 v9, v9, v82
	v_exp_f32_e32 v72, v72
	v_ldexp_f32 v78, v78, v85
	v_cndmask_b32_e64 v85, 0, 0xffffffc0, vcc_lo
	v_ldexp_f32 v81, v81, v83
	v_exp_f32_e32 v66, v66
	ds_load_b128 v[62:65], v60 offset:3072
	v_cndmask_b32_e64 v84, 0, 0xffffffc0, s15
	v_ldexp_f32 v85, v67, v85
	v_cndmask_b32_e64 v67, 0, 0xffffffc0, s4
	v_exp_f32_e32 v69, v69
	v_exp_f32_e32 v71, v71
	v_dual_add_f32 v88, v80, v81 :: v_dual_mul_f32 v13, v13, v82
	s_delay_alu instid0(VALU_DEP_2)
	v_ldexp_f32 v72, v72, v67
	v_cndmask_b32_e64 v67, 0, 0xffffffc0, s9
	v_cndmask_b32_e64 v87, 0, 0xffffffc0, s1
	v_cndmask_b32_e64 v83, 0, 0xffffffc0, s2
	v_ldexp_f32 v84, v66, v84
	v_cndmask_b32_e64 v66, 0, 0xffffffc0, s3
	v_ldexp_f32 v77, v77, v67
	v_cvt_f16_f32_e32 v67.h, v81
	v_add_f32_e32 v81, v72, v73
	v_exp_f32_e32 v70, v70
	v_exp_f32_e32 v75, v75
	v_exp_f32_e32 v76, v76
	v_mul_f32_e32 v11, v11, v82
	v_exp_f32_e32 v74, v74
	v_ldexp_f32 v87, v69, v87
	v_cndmask_b32_e64 v69, 0, 0xffffffc0, s6
	v_ldexp_f32 v71, v71, v66
	v_cndmask_b32_e64 v66, 0, 0xffffffc0, s8
	v_ldexp_f32 v70, v70, v83
	v_cndmask_b32_e64 v83, 0, 0xffffffc0, s7
	v_cvt_f16_f32_e32 v67.l, v80
	v_cvt_f16_f32_e32 v68.l, v84
	v_ldexp_f32 v74, v74, v69
	v_ldexp_f32 v76, v76, v66
	v_ldexp_f32 v75, v75, v83
	v_add_f32_e32 v83, v78, v79
	v_cvt_f16_f32_e32 v66.l, v78
	v_cvt_f16_f32_e32 v66.h, v79
	v_dual_add_f32 v78, v84, v85 :: v_dual_add_f32 v79, v86, v87
	v_dual_add_f32 v80, v70, v71 :: v_dual_mul_f32 v15, v15, v82
	v_cvt_f16_f32_e32 v70.l, v70
	v_cvt_f16_f32_e32 v70.h, v71
	v_cvt_f16_f32_e32 v71.l, v72
	v_cvt_f16_f32_e32 v72.l, v74
	v_dual_add_f32 v74, v74, v75 :: v_dual_mul_f32 v1, v1, v82
	v_cvt_f16_f32_e32 v72.h, v75
	v_add_f32_e32 v75, v76, v77
	v_cvt_f16_f32_e32 v68.h, v85
	v_cvt_f16_f32_e32 v69.l, v86
	v_cvt_f16_f32_e32 v69.h, v87
	v_cvt_f16_f32_e32 v71.h, v73
	v_cvt_f16_f32_e32 v73.l, v76
	v_cvt_f16_f32_e32 v73.h, v77
	v_dual_mul_f32 v8, v8, v82 :: v_dual_mul_f32 v3, v3, v82
	v_dual_mul_f32 v10, v10, v82 :: v_dual_mul_f32 v5, v5, v82
	v_dual_mul_f32 v12, v12, v82 :: v_dual_mul_f32 v7, v7, v82
	v_mul_f32_e32 v14, v14, v82
	v_dual_mul_f32 v0, v0, v82 :: v_dual_add_f32 v77, v78, v79
	v_add_f32_e32 v78, v80, v81
	v_add_f32_e32 v74, v74, v75
	v_add_f32_e32 v76, v83, v88
	s_wait_dscnt 0x3
	v_wmma_f32_16x16x16_f16 v[8:15], v[40:43], v[66:69], v[8:15]
	v_mul_f32_e32 v2, v2, v82
	v_mul_f32_e32 v4, v4, v82
	v_dual_add_f32 v41, v78, v74 :: v_dual_add_f32 v40, v76, v77
	v_mul_f32_e32 v6, v6, v82
	s_wait_dscnt 0x2
	v_wmma_f32_16x16x16_f16 v[8:15], v[90:93], v[70:73], v[8:15]
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_add_f32_e32 v40, v40, v41
	s_wait_dscnt 0x1
	v_wmma_f32_16x16x16_f16 v[0:7], v[94:97], v[66:69], v[0:7]
	v_permlanex16_b32 v41, v40, s26, 0xfedcba98 op_sel:[1,0]
	s_wait_dscnt 0x0
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_wmma_f32_16x16x16_f16 v[0:7], v[62:65], v[70:73], v[0:7]
	v_add_f32_e32 v40, v40, v41
	s_delay_alu instid0(VALU_DEP_1)
	v_fmac_f32_e32 v40, v45, v82
	s_wait_loadcnt 0x1
	v_mov_b16_e32 v41.l, v32.l
	s_wait_loadcnt 0x0
	v_mov_b16_e32 v41.h, v36.l
	s_barrier_signal -1
	v_lshrrev_b32_e32 v36, 16, v36
	v_mov_b16_e32 v42.h, v37.l
	v_lshrrev_b32_e32 v37, 16, v37
	v_mov_b16_e32 v43.h, v38.l
	v_lshrrev_b32_e32 v38, 16, v38
	v_mov_b16_e32 v45.h, v39.l
	v_lshrrev_b32_e32 v39, 16, v39
	v_lshrrev_b32_e32 v32, 16, v32
	v_mov_b16_e32 v42.l, v33.l
	v_lshrrev_b32_e32 v33, 16, v33
	v_mov_b16_e32 v32.h, v36.l
	v_mov_b16_e32 v43.l, v34.l
	v_lshrrev_b32_e32 v34, 16, v34
	v_mov_b16_e32 v33.h, v37.l
	v_mov_b16_e32 v45.l, v35.l
	v_lshrrev_b32_e32 v35, 16, v35
	v_mov_b16_e32 v34.h, v38.l
	v_mov_b16_e32 v35.h, v39.l
	s_barrier_wait -1
	global_inv scope:SCOPE_SE
	ds_store_b128 v54, v[24:27] offset:1024
	ds_store_b128 v54, v[28:31]
	ds_store_2addr_b32 v55, v41, v32 offset1:16
	ds_store_2addr_b32 v56, v42, v33 offset0:32 offset1:48
	ds_store_2addr_b32 v57, v43, v34 offset0:64 offset1:80
	ds_store_2addr_b32 v58, v45, v35 offset0:96 offset1:112
	s_cbranch_scc1 .LBB0_2
	s_branch .LBB0_4
.LBB0_3:
	v_dual_mov_b32 v47, 0xff800000 :: v_dual_mov_b32 v6, 0
	v_dual_mov_b32 v5, 0 :: v_dual_mov_b32 v4, 0
	v_dual_mov_b32 v3, 0 :: v_dual_mov_b32 v2, 0
	v_dual_mov_b32 v1, 0 :: v_dual_mov_b32 v0, 0
	v_dual_mov_b32 v15, 0 :: v_dual_mov_b32 v14, 0
	v_dual_mov_b32 v13, 0 :: v_dual_mov_b32 v12, 0
	v_dual_mov_b32 v11, 0 :: v_dual_mov_b32 v10, 0
	v_dual_mov_b32 v9, 0 :: v_dual_mov_b32 v8, 0
	v_mov_b32_e32 v40, 0
.LBB0_4:
	s_wait_loadcnt_dscnt 0x0
	s_barrier_signal -1
	s_add_co_i32 s17, s17, 31
	v_dual_mov_b32 v24, 0 :: v_dual_mov_b32 v25, 0
	v_dual_mov_b32 v26, 0 :: v_dual_mov_b32 v27, 0
	v_dual_mov_b32 v28, 0 :: v_dual_mov_b32 v29, 0
	v_dual_mov_b32 v30, 0 :: v_dual_mov_b32 v31, 0
	v_dual_mov_b32 v32, 0 :: v_dual_mov_b32 v33, 0
	v_dual_mov_b32 v34, 0 :: v_dual_mov_b32 v35, 0
	v_dual_mov_b32 v36, 0 :: v_dual_mov_b32 v37, 0
	v_dual_mov_b32 v38, 0 :: v_dual_mov_b32 v39, 0
	s_wait_alu depctr_sa_sdst(0)
	s_cmp_gt_i32 s17, 31
	s_cselect_b32 vcc_lo, -1, 0
	s_cmp_lt_i32 s17, 32
	s_barrier_wait -1
	global_inv scope:SCOPE_SE
	s_cbranch_scc1 .LBB0_6
	v_add3_u32 v24, 0, v48, v53
	ds_load_b128 v[32:35], v24
	ds_load_b128 v[41:44], v24 offset:1024
	ds_load_b128 v[53:56], v24 offset:32
	ds_load_b128 v[57:60], v24 offset:1056
	s_wait_dscnt 0x3
	v_wmma_f32_16x16x16_f16 v[24:31], v[32:35], v[20:23], 0
	s_wait_dscnt 0x2
	v_wmma_f32_16x16x16_f16 v[32:39], v[41:44], v[20:23], 0
	s_wait_dscnt 0x1
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_wmma_f32_16x16x16_f16 v[24:31], v[53:56], v[16:19], v[24:31]
	s_wait_dscnt 0x0
	v_wmma_f32_16x16x16_f16 v[32:39], v[57:60], v[16:19], v[32:39]
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_dual_mul_f32 v24, 0x3e800000, v24 :: v_dual_mul_f32 v25, 0x3e800000, v25
	v_dual_mul_f32 v26, 0x3e800000, v26 :: v_dual_mul_f32 v27, 0x3e800000, v27
	v_dual_mul_f32 v28, 0x3e800000, v28 :: v_dual_mul_f32 v29, 0x3e800000, v29
	v_dual_mul_f32 v30, 0x3e800000, v30 :: v_dual_mul_f32 v31, 0x3e800000, v31
	v_dual_mul_f32 v32, 0x3e800000, v32 :: v_dual_mul_f32 v33, 0x3e800000, v33
	v_dual_mul_f32 v34, 0x3e800000, v34 :: v_dual_mul_f32 v35, 0x3e800000, v35
	v_dual_mul_f32 v36, 0x3e800000, v36 :: v_dual_mul_f32 v37, 0x3e800000, v37
	v_dual_mul_f32 v38, 0x3e800000, v38 :: v_dual_mul_f32 v39, 0x3e800000, v39
.LBB0_6:
	v_dual_max_num_f32 v16, v25, v25 :: v_dual_max_num_f32 v17, v24, v24
	v_max3_num_f32 v18, v27, v28, v29
	v_max3_num_f32 v19, v33, v34, v35
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_3) | instid1(VALU_DEP_3)
	v_max3_num_f32 v20, v36, v37, v38
	s_mov_b32 s5, 0x76543210
	v_max_num_f32_e32 v16, v17, v16
	v_max3_num_f32 v17, v30, v31, v32
	v_max3_num_f32 v19, v19, v20, v39
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_max3_num_f32 v16, v16, v26, v18
	v_max3_num_f32 v16, v16, v17, v19
	s_wait_alu depctr_sa_sdst(0)
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_permlanex16_b32 v17, v16, s5, 0xfedcba98 op_sel:[1,0]
	v_max3_num_f32 v22, v47, v16, v17
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_3) | instid1(VALU_DEP_4)
	v_dual_sub_f32 v16, v24, v22 :: v_dual_sub_f32 v17, v25, v22
	v_dual_sub_f32 v24, v31, v22 :: v_dual_sub_f32 v25, v32, v22
	v_sub_f32_e32 v32, v39, v22
	v_sub_f32_e32 v19, v27, v22
	v_dual_mul_f32 v17, 0x3fb8aa3b, v17 :: v_dual_sub_f32 v20, v28, v22
	v_dual_sub_f32 v23, v30, v22 :: v_dual_mul_f32 v16, 0x3fb8aa3b, v16
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_mul_f32_e32 v19, 0x3fb8aa3b, v19
	v_cmp_gt_f32_e64 s1, 0xc2fc0000, v17
	v_dual_sub_f32 v18, v26, v22 :: v_dual_sub_f32 v21, v29, v22
	v_dual_sub_f32 v26, v33, v22 :: v_dual_sub_f32 v27, v34, v22
	v_cmp_gt_f32_e64 s0, 0xc2fc0000, v16
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v34, 0, 0x42800000, s1
	v_mul_f32_e32 v20, 0x3fb8aa3b, v20
	v_dual_mul_f32 v18, 0x3fb8aa3b, v18 :: v_dual_mul_f32 v21, 0x3fb8aa3b, v21
	v_cndmask_b32_e64 v33, 0, 0x42800000, s0
	v_cmp_gt_f32_e64 s3, 0xc2fc0000, v19
	v_add_f32_e32 v17, v17, v34
	v_cmp_gt_f32_e64 s4, 0xc2fc0000, v20
	v_dual_sub_f32 v28, v35, v22 :: v_dual_sub_f32 v29, v36, v22
	v_cmp_gt_f32_e64 s2, 0xc2fc0000, v18
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v36, 0, 0x42800000, s3
	v_add_f32_e32 v16, v16, v33
	v_cndmask_b32_e64 v33, 0, 0x42800000, s4
	v_cndmask_b32_e64 v34, 0, 0xffffffc0, s0
	v_cndmask_b32_e64 v35, 0, 0x42800000, s2
	v_cmp_gt_f32_e64 s0, 0xc2fc0000, v21
	s_delay_alu instid0(VALU_DEP_4)
	v_dual_mul_f32 v23, 0x3fb8aa3b, v23 :: v_dual_add_f32 v20, v20, v33
	v_add_f32_e32 v19, v19, v36
	v_exp_f32_e32 v16, v16
	v_dual_sub_f32 v30, v37, v22 :: v_dual_sub_f32 v31, v38, v22
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v38, 0, 0x42800000, s0
	v_add_f32_e32 v18, v18, v35
	v_cndmask_b32_e64 v35, 0, 0xffffffc0, s1
	v_cmp_gt_f32_e64 s1, 0xc2fc0000, v23
	v_mul_f32_e32 v27, 0x3fb8aa3b, v27
	v_add_f32_e32 v21, v21, v38
	v_ldexp_f32 v16, v16, v34
	v_exp_f32_e32 v19, v19
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v34, 0, 0x42800000, s1
	v_mul_f32_e32 v24, 0x3fb8aa3b, v24
	v_exp_f32_e32 v21, v21
	v_cndmask_b32_e64 v33, 0, 0xffffffc0, s3
	v_cndmask_b32_e64 v36, 0, 0xffffffc0, s0
	v_dual_add_f32 v23, v23, v34 :: v_dual_mul_f32 v34, 0x3fb8aa3b, v25
	v_cmp_gt_f32_e64 s0, 0xc2fc0000, v24
	v_cmp_gt_f32_e64 s3, 0xc2fc0000, v27
	v_exp_f32_e32 v17, v17
	v_ldexp_f32 v19, v19, v33
	s_delay_alu instid0(TRANS32_DEP_2)
	v_ldexp_f32 v21, v21, v36
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v33, 0, 0x42800000, s0
	v_cndmask_b32_e64 v25, 0, 0xffffffc0, s1
	v_cmp_gt_f32_e64 s1, 0xc2fc0000, v34
	v_cndmask_b32_e64 v36, 0, 0x42800000, s3
	v_mul_f32_e32 v26, 0x3fb8aa3b, v26
	v_exp_f32_e32 v20, v20
	v_exp_f32_e32 v23, v23
	v_cndmask_b32_e64 v37, 0, 0xffffffc0, s2
	v_ldexp_f32 v17, v17, v35
	v_cndmask_b32_e64 v35, 0, 0xffffffc0, s4
	v_add_f32_e32 v24, v24, v33
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v33, 0, 0x42800000, s1
	v_add_f32_e32 v27, v27, v36
	v_cmp_gt_f32_e64 s2, 0xc2fc0000, v26
	v_ldexp_f32 v20, v20, v35
	v_ldexp_f32 v25, v23, v25
	v_exp_f32_e32 v23, v24
	v_add_f32_e32 v24, v34, v33
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v35, 0, 0x42800000, s2
	v_mul_f32_e32 v33, 0x3fb8aa3b, v28
	v_cndmask_b32_e64 v28, 0, 0xffffffc0, s0
	v_dual_mul_f32 v30, 0x3fb8aa3b, v30 :: v_dual_mul_f32 v31, 0x3fb8aa3b, v31
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_f32_e32 v26, v26, v35
	v_cmp_gt_f32_e64 s0, 0xc2fc0000, v33
	v_exp_f32_e32 v35, v27
	v_cndmask_b32_e64 v27, 0, 0xffffffc0, s1
	v_cndmask_b32_e64 v36, 0, 0xffffffc0, s2
	v_exp_f32_e32 v34, v26
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v26, 0, 0x42800000, s0
	v_cmp_gt_f32_e64 s2, 0xc2fc0000, v30
	v_ldexp_f32 v28, v23, v28
	v_cndmask_b32_e64 v23, 0, 0xffffffc0, s3
	v_cmp_gt_f32_e64 s3, 0xc2fc0000, v31
	v_add_f32_e32 v33, v33, v26
	v_exp_f32_e32 v24, v24
	v_exp_f32_e32 v18, v18
	s_delay_alu instid0(TRANS32_DEP_2)
	v_ldexp_f32 v26, v24, v27
	v_ldexp_f32 v27, v34, v36
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v34, 0, 0x42800000, s2
	v_mul_f32_e32 v24, 0x3fb8aa3b, v29
	v_ldexp_f32 v29, v35, v23
	v_exp_f32_e32 v23, v33
	v_cndmask_b32_e64 v35, 0, 0x42800000, s3
	v_ldexp_f32 v18, v18, v37
	v_cmp_gt_f32_e64 s1, 0xc2fc0000, v24
	v_cndmask_b32_e64 v37, 0, 0xffffffc0, s0
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_4) | instid1(VALU_DEP_2)
	v_dual_mul_f32 v32, 0x3fb8aa3b, v32 :: v_dual_add_f32 v31, v31, v35
	v_cndmask_b32_e64 v35, 0, 0xffffffc0, s3
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v33, 0, 0x42800000, s1
	v_add_f32_e32 v38, v26, v27
	v_dual_add_f32 v24, v24, v33 :: v_dual_add_f32 v33, v30, v34
	v_ldexp_f32 v30, v23, v37
	v_add_f32_e32 v37, v25, v28
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_exp_f32_e32 v23, v24
	v_exp_f32_e32 v24, v33
	v_exp_f32_e32 v33, v31
	v_add_f32_e32 v39, v29, v30
	v_cndmask_b32_e64 v31, 0, 0xffffffc0, s1
	s_delay_alu instid0(TRANS32_DEP_3) | instid1(VALU_DEP_1)
	v_ldexp_f32 v31, v23, v31
	s_delay_alu instid0(TRANS32_DEP_1) | instskip(SKIP_3) | instid1(VALU_DEP_1)
	v_ldexp_f32 v33, v33, v35
	v_add_f32_e32 v35, v18, v19
	v_cmp_gt_f32_e64 s4, 0xc2fc0000, v32
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v36, 0, 0x42800000, s4
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_add_f32_e32 v32, v32, v36
	v_cndmask_b32_e64 v36, 0, 0xffffffc0, s4
	v_exp_f32_e32 v34, v32
	v_cndmask_b32_e64 v32, 0, 0xffffffc0, s2
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(TRANS32_DEP_1)
	v_ldexp_f32 v32, v24, v32
	v_add_f32_e32 v24, v16, v17
	v_sub_f32_e32 v22, v47, v22
	v_ldexp_f32 v34, v34, v36
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_add_f32 v41, v31, v32 :: v_dual_mul_f32 v22, 0x3fb8aa3b, v22
	v_add_f32_e32 v42, v33, v34
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_cmp_gt_f32_e64 s0, 0xc2fc0000, v22
	s_wait_alu depctr_va_sdst(0)
	v_cndmask_b32_e64 v23, 0, 0x42800000, s0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_3)
	v_add_f32_e32 v22, v22, v23
	v_add_f32_e32 v23, v24, v35
	v_dual_add_f32 v36, v20, v21 :: v_dual_add_f32 v35, v38, v39
	v_exp_f32_e32 v22, v22
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_f32_e32 v24, v36, v37
	v_dual_add_f32 v36, v41, v42 :: v_dual_add_f32 v23, v23, v24
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_3) | instid1(VALU_DEP_2)
	v_add_f32_e32 v24, v35, v36
	v_cndmask_b32_e64 v35, 0, 0xffffffc0, s0
	s_and_b32 s0, vcc_lo, exec_lo
	s_cselect_b32 s0, 1, 0
	v_add_f32_e32 v23, v23, v24
	s_delay_alu instid0(TRANS32_DEP_1) | instid1(VALU_DEP_2)
	v_ldexp_f32 v22, v22, v35
	s_wait_alu depctr_sa_sdst(0)
	s_cmp_lg_u32 s0, 1
	s_delay_alu instid0(VALU_DEP_2)
	v_permlanex16_b32 v24, v23, s5, 0xfedcba98 op_sel:[1,0]
	s_cbranch_scc1 .LBB0_8
	v_and_or_b32 v35, 0x1c0, v52, v50
	v_dual_mul_f32 v7, v7, v22 :: v_dual_mul_f32 v6, v6, v22
	v_dual_mul_f32 v5, v5, v22 :: v_dual_mul_f32 v4, v4, v22
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_3)
	v_xor3_b32 v35, v35, v51, v48
	v_dual_mul_f32 v3, v3, v22 :: v_dual_mul_f32 v2, v2, v22
	v_dual_mul_f32 v1, v1, v22 :: v_dual_mul_f32 v0, v0, v22
	v_dual_mul_f32 v10, v10, v22 :: v_dual_add_nc_u32 v39, 0, v35
	v_xad_u32 v45, v35, 32, 0
	v_dual_mul_f32 v15, v15, v22 :: v_dual_mul_f32 v14, v14, v22
	ds_load_b128 v[35:38], v39 offset:3072
	ds_load_b128 v[41:44], v39 offset:2048
	ds_load_b128 v[50:53], v45 offset:3072
	v_dual_mul_f32 v13, v13, v22 :: v_dual_mul_f32 v12, v12, v22
	ds_load_b128 v[54:57], v45 offset:2048
	v_dual_mul_f32 v11, v11, v22 :: v_dual_mul_f32 v8, v8, v22
	v_mul_f32_e32 v9, v9, v22
	v_cvt_f16_f32_e32 v61.h, v28
	v_cvt_f16_f32_e32 v61.l, v25
	v_cvt_f16_f32_e32 v60.h, v21
	v_cvt_f16_f32_e32 v60.l, v20
	v_cvt_f16_f32_e32 v59.h, v19
	v_cvt_f16_f32_e32 v59.l, v18
	v_cvt_f16_f32_e32 v58.h, v17
	v_cvt_f16_f32_e32 v58.l, v16
	v_cvt_f16_f32_e32 v34.h, v34
	v_cvt_f16_f32_e32 v34.l, v33
	v_cvt_f16_f32_e32 v33.h, v32
	v_cvt_f16_f32_e32 v33.l, v31
	v_cvt_f16_f32_e32 v32.h, v30
	v_cvt_f16_f32_e32 v32.l, v29
	v_cvt_f16_f32_e32 v31.h, v27
	v_cvt_f16_f32_e32 v31.l, v26
	s_wait_dscnt 0x2
	v_wmma_f32_16x16x16_f16 v[8:15], v[41:44], v[58:61], v[8:15]
	s_wait_dscnt 0x1
	v_wmma_f32_16x16x16_f16 v[0:7], v[50:53], v[58:61], v[0:7]
	s_wait_dscnt 0x0
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_wmma_f32_16x16x16_f16 v[8:15], v[54:57], v[31:34], v[8:15]
	v_wmma_f32_16x16x16_f16 v[0:7], v[35:38], v[31:34], v[0:7]
.LBB0_8:
	s_lshr_b32 s0, s16, 1
	s_wait_alu depctr_sa_sdst(0)
	v_or_b32_e32 v17, s0, v49
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_add_f32 v16, v23, v24 :: v_dual_lshlrev_b32 v17, 6, v17
	v_fmac_f32_e32 v16, v40, v22
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_cndmask_b32_e32 v18, v40, v16, vcc_lo
	v_add_co_u32 v16, s0, s22, v17
	s_wait_alu depctr_va_sdst(0)
	v_add_co_ci_u32_e64 v17, null, s23, 0, s0
	s_delay_alu instid0(VALU_DEP_3)
	v_div_scale_f32 v21, null, v18, v18, v9
	v_div_scale_f32 v27, null, v18, v18, v11
	v_add_co_u32 v16, s4, v16, v48
	s_wait_alu depctr_va_sdst(0)
	v_add_co_ci_u32_e64 v17, null, 0, v17, s4
	v_rcp_f32_e32 v26, v21
	v_rcp_f32_e32 v33, v27
	s_delay_alu instid0(TRANS32_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f32 v35, -v21, v26, 1.0
	v_fmac_f32_e32 v26, v35, v26
	s_delay_alu instid0(TRANS32_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f32 v35, -v27, v33, 1.0
	v_fmac_f32_e32 v33, v35, v33
	v_div_scale_f32 v19, null, v18, v18, v8
	v_div_scale_f32 v23, null, v18, v18, v10
	v_div_scale_f32 v20, vcc_lo, v8, v18, v8
	v_div_scale_f32 v22, s0, v9, v18, v9
	v_div_scale_f32 v28, s2, v11, v18, v11
	v_rcp_f32_e32 v25, v19
	v_rcp_f32_e32 v32, v23
	v_div_scale_f32 v29, null, v18, v18, v12
	v_div_scale_f32 v24, s1, v10, v18, v10
	v_div_scale_f32 v31, null, v18, v18, v13
	v_div_scale_f32 v30, s3, v12, v18, v12
	v_mul_f32_e32 v43, v28, v33
	v_rcp_f32_e32 v36, v29
	s_delay_alu instid0(TRANS32_DEP_3) | instskip(NEXT) | instid1(TRANS32_DEP_2)
	v_fma_f32 v34, -v19, v25, 1.0
	v_fma_f32 v37, -v23, v32, 1.0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(TRANS32_DEP_2)
	v_dual_fmac_f32 v25, v34, v25 :: v_dual_fmac_f32 v32, v37, v32
	v_rcp_f32_e32 v34, v31
	v_fma_f32 v39, -v29, v36, 1.0
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_dual_mul_f32 v37, v20, v25 :: v_dual_mul_f32 v38, v22, v26
	v_mul_f32_e32 v35, v24, v32
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v36, v39, v36
	v_fma_f32 v39, -v27, v43, v28
	v_fma_f32 v40, -v19, v37, v20
	v_fma_f32 v41, -v21, v38, v22
	v_fma_f32 v44, -v23, v35, v24
	v_fma_f32 v42, -v31, v34, 1.0
	v_fmac_f32_e32 v43, v39, v33
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_dual_fmac_f32 v37, v40, v25 :: v_dual_fmac_f32 v38, v41, v26
	v_dual_fmac_f32 v35, v44, v32 :: v_dual_fmac_f32 v34, v42, v34
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_fma_f32 v19, -v19, v37, v20
	v_fma_f32 v20, -v21, v38, v22
	v_div_scale_f32 v21, s4, v13, v18, v13
	s_delay_alu instid0(VALU_DEP_4)
	v_fma_f32 v23, -v23, v35, v24
	v_div_scale_f32 v22, null, v18, v18, v14
	s_wait_alu depctr_va_vcc(0)
	v_div_fmas_f32 v19, v19, v25, v37
	s_mov_b32 vcc_lo, s0
	v_mul_f32_e32 v25, v30, v36
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v20, v20, v26, v38
	s_mov_b32 vcc_lo, s1
	v_div_fixup_f32 v8, v19, v18, v8
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v19, v23, v32, v35
	v_mul_f32_e32 v26, v21, v34
	v_div_fixup_f32 v9, v20, v18, v9
	v_fma_f32 v20, -v27, v43, v28
	v_fma_f32 v23, -v29, v25, v30
	v_div_scale_f32 v27, null, v18, v18, v15
	v_fma_f32 v28, -v31, v26, v21
	v_div_fixup_f32 v10, v19, v18, v10
	v_rcp_f32_e32 v24, v22
	v_fmac_f32_e32 v25, v23, v36
	v_rcp_f32_e32 v23, v27
	v_fmac_f32_e32 v26, v28, v34
	s_mov_b32 vcc_lo, s2
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	v_fma_f32 v19, -v29, v25, v30
	v_div_scale_f32 v29, null, v18, v18, v0
	v_fma_f32 v21, -v31, v26, v21
	v_div_scale_f32 v31, null, v18, v18, v1
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v20, v20, v33, v43
	v_fma_f32 v28, -v27, v23, 1.0
	s_mov_b32 vcc_lo, s3
	v_fma_f32 v32, -v22, v24, 1.0
	v_rcp_f32_e32 v33, v31
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v19, v19, v36, v25
	v_fmac_f32_e32 v23, v28, v23
	v_rcp_f32_e32 v28, v29
	s_mov_b32 vcc_lo, s4
	v_div_fixup_f32 v11, v20, v18, v11
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v21, v21, v34, v26
	v_div_scale_f32 v20, s0, v14, v18, v14
	v_div_scale_f32 v30, s1, v15, v18, v15
	v_div_fixup_f32 v12, v19, v18, v12
	s_mov_b32 vcc_lo, s0
	v_div_fixup_f32 v13, v21, v18, v13
	v_fma_f32 v34, -v29, v28, 1.0
	v_div_scale_f32 v21, s2, v0, v18, v0
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_3) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v28, v34, v28
	v_fma_f32 v34, -v31, v33, 1.0
	v_fmac_f32_e32 v24, v32, v24
	v_mul_f32_e32 v32, v30, v23
	v_fmac_f32_e32 v33, v34, v33
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_mul_f32_e32 v25, v20, v24
	v_fma_f32 v19, -v27, v32, v30
	v_div_scale_f32 v34, s3, v1, v18, v1
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f32 v26, -v22, v25, v20
	v_dual_fmac_f32 v32, v19, v23 :: v_dual_fmac_f32 v25, v26, v24
	v_div_scale_f32 v26, null, v18, v18, v2
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_fma_f32 v20, -v22, v25, v20
	v_rcp_f32_e32 v22, v26
	s_wait_alu depctr_sa_sdst(0)
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_3) | instid1(TRANS32_DEP_1)
	v_div_fmas_f32 v20, v20, v24, v25
	v_fma_f32 v24, -v27, v32, v30
	s_mov_b32 vcc_lo, s1
	v_mul_f32_e32 v27, v34, v33
	v_fma_f32 v30, -v26, v22, 1.0
	v_mul_f32_e32 v19, v21, v28
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v23, v24, v23, v32
	v_fma_f32 v24, -v31, v27, v34
	v_div_fixup_f32 v14, v20, v18, v14
	v_fmac_f32_e32 v22, v30, v22
	v_fma_f32 v25, -v29, v19, v21
	v_div_fixup_f32 v15, v23, v18, v15
	v_div_scale_f32 v23, null, v18, v18, v3
	v_fmac_f32_e32 v27, v24, v33
	s_mov_b32 vcc_lo, s2
	v_fmac_f32_e32 v19, v25, v28
	v_div_scale_f32 v25, s0, v2, v18, v2
	v_rcp_f32_e32 v24, v23
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_fma_f32 v20, -v29, v19, v21
	v_div_scale_f32 v29, null, v18, v18, v4
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v19, v20, v28, v19
	v_fma_f32 v20, -v31, v27, v34
	s_mov_b32 vcc_lo, s3
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(TRANS32_DEP_1)
	v_div_fixup_f32 v19, v19, v18, v0
	v_fma_f32 v0, -v23, v24, 1.0
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v20, v20, v33, v27
	v_rcp_f32_e32 v27, v29
	s_mov_b32 vcc_lo, s0
	v_fmac_f32_e32 v24, v0, v24
	v_div_scale_f32 v0, s1, v3, v18, v3
	v_mul_f32_e32 v21, v25, v22
	v_div_fixup_f32 v20, v20, v18, v1
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f32 v28, -v26, v21, v25
	v_fmac_f32_e32 v21, v28, v22
	s_delay_alu instid0(TRANS32_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_fma_f32 v28, -v29, v27, 1.0
	v_fma_f32 v1, -v26, v21, v25
	v_div_scale_f32 v26, null, v18, v18, v6
	v_div_scale_f32 v25, null, v18, v18, v5
	s_delay_alu instid0(VALU_DEP_4)
	v_fmac_f32_e32 v27, v28, v27
	v_div_scale_f32 v28, s0, v4, v18, v4
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v1, v1, v22, v21
	v_rcp_f32_e32 v31, v26
	v_rcp_f32_e32 v30, v25
	v_div_scale_f32 v21, null, v18, v18, v7
	v_mul_f32_e32 v22, v0, v24
	v_div_fixup_f32 v34, v1, v18, v2
	v_mul_f32_e32 v35, v28, v27
	s_mov_b32 vcc_lo, s1
	v_rcp_f32_e32 v33, v21
	v_fma_f32 v2, -v23, v22, v0
	v_fma_f32 v1, -v26, v31, 1.0
	v_fma_f32 v32, -v25, v30, 1.0
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	v_dual_fmac_f32 v22, v2, v24 :: v_dual_fmac_f32 v31, v1, v31
	v_div_scale_f32 v1, s3, v6, v18, v6
	v_fmac_f32_e32 v30, v32, v30
	v_div_scale_f32 v32, s2, v5, v18, v5
	s_delay_alu instid0(TRANS32_DEP_1) | instskip(SKIP_3) | instid1(VALU_DEP_4)
	v_fma_f32 v36, -v21, v33, 1.0
	v_fma_f32 v2, -v29, v35, v28
	v_mul_f32_e32 v38, v1, v31
	v_fma_f32 v0, -v23, v22, v0
	v_fmac_f32_e32 v33, v36, v33
	v_div_scale_f32 v36, s4, v7, v18, v7
	s_delay_alu instid0(VALU_DEP_4)
	v_fma_f32 v23, -v26, v38, v1
	v_mul_f32_e32 v37, v32, v30
	v_fmac_f32_e32 v35, v2, v27
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v0, v0, v24, v22
	v_dual_mul_f32 v39, v36, v33 :: v_dual_fmac_f32 v38, v23, v31
	v_fma_f32 v2, -v25, v37, v32
	v_fma_f32 v22, -v29, v35, v28
	s_mov_b32 vcc_lo, s0
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_fma_f32 v1, -v26, v38, v1
	v_fmac_f32_e32 v37, v2, v30
	v_fma_f32 v2, -v21, v39, v36
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v22, v22, v27, v35
	s_mov_b32 vcc_lo, s2
	v_fma_f32 v23, -v25, v37, v32
	v_fmac_f32_e32 v39, v2, v33
	s_delay_alu instid0(VALU_DEP_3)
	v_div_fixup_f32 v22, v22, v18, v4
	v_cvt_f16_f32_e32 v4.l, v19
	v_cvt_f16_f32_e32 v4.h, v20
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v2, v23, v30, v37
	v_fma_f32 v21, -v21, v39, v36
	s_mov_b32 vcc_lo, s3
	v_div_fixup_f32 v23, v0, v18, v3
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v1, v1, v31, v38
	s_mov_b32 vcc_lo, s4
	v_div_fixup_f32 v24, v2, v18, v5
	s_wait_alu depctr_sa_sdst(0)
	v_div_fmas_f32 v21, v21, v33, v39
	v_cvt_f16_f32_e32 v0.l, v8
	v_div_fixup_f32 v25, v1, v18, v6
	v_cvt_f16_f32_e32 v0.h, v9
	v_cvt_f16_f32_e32 v1.l, v10
	v_div_fixup_f32 v18, v21, v18, v7
	v_cvt_f16_f32_e32 v1.h, v11
	v_cvt_f16_f32_e32 v2.l, v12
	v_cvt_f16_f32_e32 v2.h, v13
	v_cvt_f16_f32_e32 v3.l, v14
	v_cvt_f16_f32_e32 v3.h, v15
	v_cvt_f16_f32_e32 v5.l, v34
	v_cvt_f16_f32_e32 v5.h, v23
	v_cvt_f16_f32_e32 v6.l, v22
	v_cvt_f16_f32_e32 v6.h, v24
	v_cvt_f16_f32_e32 v7.l, v25
	v_cvt_f16_f32_e32 v7.h, v18
	s_clause 0x1
	global_store_b128 v[16:17], v[0:3], off
	global_store_b128 v[16:17], v[4:7], off offset:32
	s_nop 0
	s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
	s_endpgm
.Lfunc_end0:
	.size	attention, .Lfunc_end0-attention
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel attention
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 56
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
		.amdhsa_next_free_vgpr 99
		.amdhsa_next_free_sgpr 27
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_inst_pref_size ((instprefsize(.Lfunc_end0-attention)<<4)&4080)>>4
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
	.set .Lattention.num_vgpr, 99
	.set .Lattention.num_agpr, 0
	.set .Lattention.numbered_sgpr, 27
	.set .Lattention.num_named_barrier, 0
	.set .Lattention.private_seg_size, 0
	.set .Lattention.uses_vcc, 1
	.set .Lattention.uses_flat_scratch, 0
	.set .Lattention.has_dyn_sized_stack, 0
	.set .Lattention.has_recursion, 0
	.set .Lattention.has_indirect_call, 0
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
      - .address_space:  global
        .offset:         24
        .size:           8
        .value_kind:     global_buffer
      - .offset:         32
        .size:           4
        .value_kind:     by_value
      - .address_space:  global
        .offset:         40
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         48
        .size:           8
        .value_kind:     global_buffer
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 56
    .max_flat_workgroup_size: 64
    .name:           attention
    .private_segment_fixed_size: 0
    .sgpr_count:     29
    .sgpr_spill_count: 0
    .symbol:         attention.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     99
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgpu12.01-amd-amdhsa-unknown-gfx1201
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
