	.amdgcn_target "amdgpu11.00-amd-amdhsa-unknown-gfx1100"
	.amdhsa_code_object_version 5
	.text
	.globl	attention
	.p2align	8
	.type	attention,@function
attention:
	v_readfirstlane_b32 s2, v0
	s_load_b256 s[16:23], s[0:1], 0x0
	v_and_b32_e32 v17, 3, v0
	s_mov_b32 s3, 0x31027000
	v_and_b32_e32 v53, 15, v0
	s_and_b32 s33, s2, 32
	v_bfe_i32 v22, v0, 3, 1
	v_and_or_b32 v12, v0, 31, s33
	v_lshlrev_b32_e32 v18, 4, v17
	s_lshl_b32 s4, s33, 5
	v_lshlrev_b32_e32 v58, 6, v53
	v_and_b32_e32 v56, 0x210, v22
	v_lshrrev_b32_e32 v13, 2, v12
	v_lshlrev_b32_e32 v19, 4, v12
	v_and_b32_e32 v20, 60, v12
	v_lshlrev_b32_e32 v55, 6, v0
	v_and_b32_e32 v57, 16, v0
	v_lshlrev_b32_e32 v1, 6, v13
	v_add_nc_u32_e32 v76, 0, v19
	s_mov_b32 s24, 0
	s_waitcnt lgkmcnt(0)
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v2, s2, s16, v1
	v_add_co_ci_u32_e64 v3, null, s17, 0, s2
	s_load_b32 s16, s[0:1], 0x20
	v_add_co_u32 v2, vcc_lo, v2, v18
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v3, null, 0, v3, vcc_lo
	v_or3_b32 v15, v1, v18, 0x400
	s_mov_b32 s2, 0x7ffffffe
	s_mov_b32 s0, s18
	s_clause 0x1
	global_load_b128 v[4:7], v[2:3], off
	global_load_b128 v[8:11], v[2:3], off offset:1024
	s_waitcnt lgkmcnt(0)
	s_cmp_gt_i32 s16, 0
	s_cselect_b32 vcc_lo, -1, 0
	v_lshlrev_b32_e32 v3, 1, v0
	s_and_b32 s1, s19, 0xffff
	s_sub_i32 s17, s16, 32
	v_cndmask_b32_e32 v15, 0x80000000, v15, vcc_lo
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_and_b32_e32 v14, 48, v3
	v_lshlrev_b32_e32 v3, 5, v13
	v_xad_u32 v13, v19, v14, 0
	s_waitcnt vmcnt(1)
	ds_store_b128 v13, v[4:7]
	s_waitcnt vmcnt(0)
	ds_store_b128 v13, v[8:11] offset:1024
	v_lshlrev_b32_e32 v8, 3, v0
	v_lshl_or_b32 v14, v20, 5, v18
	s_waitcnt lgkmcnt(0)
	s_barrier
	buffer_gl0_inv
	v_and_b32_e32 v54, 48, v8
	v_mov_b32_e32 v8, 0
	v_lshlrev_b32_e32 v2, 3, v17
	v_or_b32_e32 v16, 64, v14
	v_cndmask_b32_e32 v14, 0x80000000, v14, vcc_lo
	v_xor_b32_e32 v18, v20, v18
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_or_b32_e32 v12, v3, v2
	v_cndmask_b32_e32 v21, 0x80000000, v16, vcc_lo
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_lshl_or_b32 v23, v17, 9, v18
	v_lshlrev_b32_e32 v12, 1, v12
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	v_xor_b32_e32 v24, 32, v23
	v_xor_b32_e32 v37, 48, v23
	v_cndmask_b32_e32 v12, 0x80000000, v12, vcc_lo
	v_add_nc_u32_e32 v38, 0, v23
	s_clause 0x1
	buffer_load_b128 v[4:7], v12, s[0:3], 0 offen
	buffer_load_b128 v[9:12], v15, s[0:3], 0 offen
	s_and_b32 s1, s21, 0xffff
	s_mov_b32 s0, s20
	s_clause 0x1
	buffer_load_b128 v[13:16], v14, s[0:3], 0 offen
	buffer_load_b128 v[33:36], v21, s[0:3], 0 offen
	v_or3_b32 v21, s4, v58, v54
	v_add_nc_u32_e32 v40, 0, v24
	v_add_nc_u32_e32 v37, 0, v37
	v_add_nc_u32_e32 v77, 0x800, v38
	s_cmp_lt_i32 s17, 1
	v_add_nc_u32_e32 v20, 0, v21
	v_xad_u32 v22, v21, 16, 0
	v_xad_u32 v17, v21, 32, 0
	v_xad_u32 v21, v21, 48, 0
	v_add_nc_u32_e32 v80, 0x800, v37
	ds_load_b128 v[25:28], v20
	ds_load_b128 v[29:32], v22
	v_xor_b32_e32 v22, 16, v23
	ds_load_b128 v[17:20], v17
	v_add_nc_u32_e32 v79, 0x800, v40
	v_add_nc_u32_e32 v39, 0, v22
	ds_load_b128 v[21:24], v21
	v_add_nc_u32_e32 v78, 0x800, v39
	s_waitcnt lgkmcnt(3)
	v_lshrrev_b32_e32 v67, 16, v25
	v_lshrrev_b32_e32 v69, 16, v26
	v_lshrrev_b32_e32 v70, 16, v27
	v_lshrrev_b32_e32 v71, 16, v28
	s_waitcnt lgkmcnt(2)
	v_lshrrev_b32_e32 v72, 16, v29
	v_lshrrev_b32_e32 v73, 16, v30
	v_lshrrev_b32_e32 v74, 16, v31
	v_lshrrev_b32_e32 v75, 16, v32
	s_waitcnt lgkmcnt(1)
	v_lshrrev_b32_e32 v59, 16, v17
	v_lshrrev_b32_e32 v60, 16, v18
	v_lshrrev_b32_e32 v61, 16, v19
	v_lshrrev_b32_e32 v62, 16, v20
	s_waitcnt lgkmcnt(0)
	v_lshrrev_b32_e32 v63, 16, v21
	v_lshrrev_b32_e32 v64, 16, v22
	v_lshrrev_b32_e32 v65, 16, v23
	v_lshrrev_b32_e32 v66, 16, v24
	s_waitcnt vmcnt(1)
	v_mov_b16_e32 v37.l, v13.l
	s_waitcnt vmcnt(0)
	v_mov_b16_e32 v37.h, v33.l
	v_lshrrev_b32_e32 v33, 16, v33
	v_mov_b16_e32 v38.h, v34.l
	v_lshrrev_b32_e32 v34, 16, v34
	v_mov_b16_e32 v39.h, v35.l
	v_lshrrev_b32_e32 v35, 16, v35
	v_mov_b16_e32 v40.h, v36.l
	v_lshrrev_b32_e32 v36, 16, v36
	v_lshrrev_b32_e32 v13, 16, v13
	v_mov_b16_e32 v38.l, v14.l
	v_lshrrev_b32_e32 v14, 16, v14
	v_mov_b16_e32 v13.h, v33.l
	v_mov_b16_e32 v39.l, v15.l
	v_lshrrev_b32_e32 v15, 16, v15
	v_mov_b16_e32 v14.h, v34.l
	v_mov_b16_e32 v40.l, v16.l
	v_lshrrev_b32_e32 v16, 16, v16
	v_mov_b16_e32 v15.h, v35.l
	s_barrier
	buffer_gl0_inv
	v_mov_b16_e32 v16.h, v36.l
	ds_store_b128 v76, v[4:7]
	ds_store_b128 v76, v[9:12] offset:1024
	ds_store_2addr_b32 v77, v37, v13 offset1:16
	ds_store_2addr_b32 v78, v38, v14 offset0:32 offset1:48
	ds_store_2addr_b32 v79, v39, v15 offset0:64 offset1:80
	ds_store_2addr_b32 v80, v40, v16 offset0:96 offset1:112
	s_cbranch_scc1 .LBB0_3
	v_and_or_b32 v6, 0x1c0, v55, v54
	v_dual_mov_b32 v4, 0x5410 :: v_dual_mov_b32 v9, 0
	v_cmp_eq_u32_e32 vcc_lo, 0, v57
	v_mov_b16_e32 v32.h, v75.l
	s_delay_alu instid0(VALU_DEP_4)
	v_xor_b32_e32 v81, v6, v56
	v_mov_b16_e32 v31.h, v74.l
	v_mov_b16_e32 v30.h, v73.l
	v_mov_b16_e32 v29.h, v72.l
	v_mov_b16_e32 v28.h, v71.l
	v_xor_b32_e32 v6, 16, v81
	v_mov_b32_e32 v5, 0x7632
	v_xor_b32_e32 v7, 32, v81
	v_cndmask_b32_e32 v4, 0x1054, v4, vcc_lo
	v_xor_b32_e32 v8, 48, v81
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_dual_cndmask_b32 v5, 0x3276, v5 :: v_dual_add_nc_u32 v84, 0, v6
	v_add_nc_u32_e32 v85, 0, v7
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshl_or_b32 v4, v4, 8, v4
	v_dual_mov_b32 v11, v9 :: v_dual_add_nc_u32 v86, 0, v8
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_lshl_or_b32 v5, v5, 8, v5
	v_mov_b16_e32 v27.h, v70.l
	v_and_b32_e32 v4, 0x540054, v4
	v_mov_b16_e32 v26.h, v69.l
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_dual_mov_b32 v10, v9 :: v_dual_and_b32 v5, 0x760076, v5
	v_mov_b16_e32 v25.h, v67.l
	v_lshl_or_b32 v4, v4, 4, v4
	v_mov_b16_e32 v24.h, v66.l
	v_mov_b16_e32 v23.h, v65.l
	v_lshl_or_b32 v5, v5, 4, v5
	v_mov_b16_e32 v22.h, v64.l
	v_mov_b16_e32 v21.h, v63.l
	v_mov_b16_e32 v20.h, v62.l
	v_mov_b16_e32 v19.h, v61.l
	v_mov_b16_e32 v18.h, v60.l
	v_mov_b16_e32 v17.h, v59.l
	v_dual_mov_b32 v13, v9 :: v_dual_and_b32 v82, 0x5040504, v4
	v_dual_mov_b32 v12, v9 :: v_dual_and_b32 v83, 0x7060706, v5
	v_add3_u32 v49, v3, v2, 0x600
	v_or3_b32 v51, v1, v2, 0x420
	v_dual_mov_b32 v52, 0xff800000 :: v_dual_mov_b32 v15, v9
	v_mov_b32_e32 v14, v9
	v_mov_b32_e32 v16, v9
	v_mov_b32_e32 v1, v9
	v_mov_b32_e32 v2, v9
	v_mov_b32_e32 v3, v9
	v_mov_b32_e32 v4, v9
	v_mov_b32_e32 v5, v9
	v_mov_b32_e32 v6, v9
	v_mov_b32_e32 v7, v9
	v_mov_b32_e32 v8, v9
	v_mov_b32_e32 v68, v9
	s_mov_b32 s25, s24
	s_mov_b32 s26, s24
	s_mov_b32 s27, s24
	s_mov_b32 s28, s24
	s_mov_b32 s29, s24
	s_mov_b32 s30, s24
	s_mov_b32 s31, s24
	s_mov_b32 s34, 0x76543210
	s_mov_b32 s35, s24
.LBB0_2:
	v_add_nc_u32_e32 v33, 0xfffffe00, v49
	v_ashrrev_i32_e32 v50, 31, v49
	v_subrev_nc_u32_e32 v89, 32, v51
	v_dual_mov_b32 v40, s31 :: v_dual_add_nc_u32 v87, 0, v58
	v_dual_mov_b32 v39, s30 :: v_dual_mov_b32 v38, s29
	s_delay_alu instid0(VALU_DEP_4)
	v_lshlrev_b64 v[35:36], 1, v[49:50]
	v_mov_b32_e32 v50, v52
	v_ashrrev_i32_e32 v34, 31, v33
	v_ashrrev_i32_e32 v52, 31, v51
	v_ashrrev_i32_e32 v90, 31, v89
	v_mov_b32_e32 v37, s28
	v_add_co_u32 v35, vcc_lo, s18, v35
	v_lshlrev_b64 v[33:34], 1, v[33:34]
	v_add_co_ci_u32_e64 v36, null, s19, v36, vcc_lo
	v_lshlrev_b64 v[91:92], 1, v[51:52]
	v_lshlrev_b64 v[89:90], 1, v[89:90]
	s_add_i32 s35, s35, 32
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v33, vcc_lo, s18, v33
	v_add_co_ci_u32_e64 v34, null, s19, v34, vcc_lo
	s_clause 0x1
	global_load_b128 v[45:48], v[33:34], off
	global_load_b128 v[41:44], v[35:36], off
	v_add_co_u32 v137, vcc_lo, s20, v91
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v138, null, s21, v92, vcc_lo
	v_add_co_u32 v139, vcc_lo, s20, v89
	v_dual_mov_b32 v33, s24 :: v_dual_add_nc_u32 v88, 0, v81
	v_add_co_ci_u32_e64 v140, null, s21, v90, vcc_lo
	v_dual_mov_b32 v36, s27 :: v_dual_mov_b32 v35, s26
	v_mov_b32_e32 v34, s25
	s_cmp_lt_i32 s35, s17
	s_waitcnt vmcnt(0) lgkmcnt(0)
	s_barrier
	buffer_gl0_inv
	ds_load_b128 v[89:92], v87
	ds_load_b128 v[93:96], v87 offset:16
	ds_load_b128 v[97:100], v87 offset:1024
	ds_load_b128 v[101:104], v87 offset:1040
	ds_load_b128 v[105:108], v87 offset:32
	ds_load_b128 v[109:112], v87 offset:48
	ds_load_b128 v[113:116], v87 offset:1056
	ds_load_b128 v[117:120], v87 offset:1072
	ds_load_b128 v[121:124], v88 offset:2048
	s_waitcnt lgkmcnt(7)
	v_wmma_f32_16x16x16_f16 v[129:136], v[89:96], v[25:32], v[33:40]
	s_waitcnt lgkmcnt(5)
	v_wmma_f32_16x16x16_f16 v[89:96], v[97:104], v[25:32], v[33:40]
	s_clause 0x1
	global_load_b128 v[33:36], v[139:140], off
	global_load_b128 v[37:40], v[137:138], off
	s_waitcnt lgkmcnt(3)
	v_wmma_f32_16x16x16_f16 v[129:136], v[105:112], v[17:24], v[129:136]
	v_mov_b32_e32 v141, v68
	ds_load_b128 v[97:100], v88 offset:3072
	ds_load_b128 v[125:128], v84 offset:2048
	ds_load_b128 v[101:104], v84 offset:3072
	s_waitcnt lgkmcnt(4)
	v_wmma_f32_16x16x16_f16 v[89:96], v[113:120], v[17:24], v[89:96]
	ds_load_b128 v[105:108], v85 offset:3072
	v_dual_mul_f32 v68, 0x3e800000, v130 :: v_dual_mul_f32 v87, 0x3e800000, v132
	v_dual_mul_f32 v88, 0x3e800000, v133 :: v_dual_mul_f32 v109, 0x3e800000, v134
	v_mul_f32_e32 v52, 0x3e800000, v129
	v_dual_mul_f32 v110, 0x3e800000, v90 :: v_dual_mul_f32 v111, 0x3e800000, v91
	v_dual_mul_f32 v112, 0x3e800000, v92 :: v_dual_mul_f32 v113, 0x3e800000, v93
	v_mul_f32_e32 v114, 0x3e800000, v94
	v_max3_f32 v87, v87, v88, v109
	v_mul_f32_e32 v88, 0x3e800000, v95
	v_dual_max_f32 v52, v52, v68 :: v_dual_add_nc_u32 v49, 0x400, v49
	v_mul_f32_e32 v109, 0x3e800000, v131
	v_max3_f32 v110, v110, v111, v112
	v_dual_mul_f32 v111, 0x3e800000, v135 :: v_dual_mul_f32 v112, 0x3e800000, v136
	v_max3_f32 v88, v113, v114, v88
	v_dual_mul_f32 v113, 0x3e800000, v89 :: v_dual_mul_f32 v114, 0x3e800000, v96
	v_max3_f32 v52, v52, v109, v87
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_max3_f32 v68, v111, v112, v113
	v_max3_f32 v87, v110, v88, v114
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_max3_f32 v52, v52, v68, v87
	v_permlanex16_b32 v68, v52, s34, 0xfedcba98 op_sel:[1,0]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_max3_f32 v52, v50, v52, v68
	v_dual_sub_f32 v50, v50, v52 :: v_dual_add_nc_u32 v51, 0x400, v51
	v_fma_f32 v88, 0x3e800000, v131, -v52
	v_fma_f32 v68, 0x3e800000, v129, -v52
	v_fma_f32 v87, 0x3e800000, v130, -v52
	v_fma_f32 v109, 0x3e800000, v132, -v52
	v_fma_f32 v110, 0x3e800000, v133, -v52
	v_fma_f32 v112, 0x3e800000, v135, -v52
	v_fma_f32 v113, 0x3e800000, v136, -v52
	v_fma_f32 v90, 0x3e800000, v90, -v52
	v_fma_f32 v91, 0x3e800000, v91, -v52
	v_dual_mul_f32 v88, 0x3fb8aa3b, v88 :: v_dual_mul_f32 v109, 0x3fb8aa3b, v109
	v_fma_f32 v111, 0x3e800000, v134, -v52
	v_dual_mul_f32 v68, 0x3fb8aa3b, v68 :: v_dual_mul_f32 v87, 0x3fb8aa3b, v87
	v_mul_f32_e32 v110, 0x3fb8aa3b, v110
	v_dual_mul_f32 v112, 0x3fb8aa3b, v112 :: v_dual_mul_f32 v113, 0x3fb8aa3b, v113
	v_dual_mul_f32 v90, 0x3fb8aa3b, v90 :: v_dual_mul_f32 v91, 0x3fb8aa3b, v91
	v_cmp_gt_f32_e64 s1, 0xc2fc0000, v88
	v_fma_f32 v92, 0x3e800000, v92, -v52
	v_fma_f32 v93, 0x3e800000, v93, -v52
	v_mul_f32_e32 v111, 0x3fb8aa3b, v111
	v_cmp_gt_f32_e64 s0, 0xc2fc0000, v87
	v_cndmask_b32_e64 v116, 0, 0x42800000, s1
	v_cmp_gt_f32_e64 s3, 0xc2fc0000, v110
	v_cmp_gt_f32_e64 s6, 0xc2fc0000, v113
	v_cmp_gt_f32_e64 s10, 0xc2fc0000, v91
	v_fma_f32 v89, 0x3e800000, v89, -v52
	v_fma_f32 v94, 0x3e800000, v94, -v52
	v_fma_f32 v95, 0x3e800000, v95, -v52
	v_fma_f32 v96, 0x3e800000, v96, -v52
	v_dual_mul_f32 v92, 0x3fb8aa3b, v92 :: v_dual_mul_f32 v93, 0x3fb8aa3b, v93
	v_cndmask_b32_e64 v115, 0, 0x42800000, s0
	v_cmp_gt_f32_e64 s2, 0xc2fc0000, v109
	v_cndmask_b32_e64 v118, 0, 0x42800000, s3
	v_cndmask_b32_e64 v129, 0, 0x42800000, s6
	v_cmp_gt_f32_e64 s9, 0xc2fc0000, v90
	v_add_f32_e32 v88, v88, v116
	v_cndmask_b32_e64 v116, 0, 0x42800000, s10
	v_dual_mul_f32 v50, 0x3fb8aa3b, v50 :: v_dual_mul_f32 v89, 0x3fb8aa3b, v89
	v_dual_mul_f32 v94, 0x3fb8aa3b, v94 :: v_dual_mul_f32 v95, 0x3fb8aa3b, v95
	v_cmp_gt_f32_e32 vcc_lo, 0xc2fc0000, v68
	v_cndmask_b32_e64 v117, 0, 0x42800000, s2
	v_mul_f32_e32 v96, 0x3fb8aa3b, v96
	v_cmp_gt_f32_e64 s5, 0xc2fc0000, v112
	v_add_f32_e32 v87, v87, v115
	v_cndmask_b32_e64 v115, 0, 0x42800000, s9
	v_cmp_gt_f32_e64 s12, 0xc2fc0000, v93
	v_dual_add_f32 v110, v110, v118 :: v_dual_add_f32 v91, v91, v116
	v_add_f32_e32 v113, v113, v129
	v_exp_f32_e32 v88, v88
	v_cndmask_b32_e64 v114, 0, 0x42800000, vcc_lo
	v_cmp_gt_f32_e64 s4, 0xc2fc0000, v111
	v_cndmask_b32_e64 v120, 0, 0x42800000, s5
	v_cmp_gt_f32_e64 s7, 0xc2fc0000, v50
	v_cmp_gt_f32_e64 s8, 0xc2fc0000, v89
	v_add_f32_e32 v109, v109, v117
	v_cndmask_b32_e64 v118, 0, 0x42800000, s12
	v_cmp_gt_f32_e64 s14, 0xc2fc0000, v95
	v_cmp_gt_f32_e64 s15, 0xc2fc0000, v96
	v_add_f32_e32 v90, v90, v115
	v_cndmask_b32_e64 v115, 0, 0xffffffc0, s1
	v_exp_f32_e32 v91, v91
	v_cndmask_b32_e64 v119, 0, 0x42800000, s4
	v_cndmask_b32_e64 v130, 0, 0x42800000, s7
	v_add_f32_e32 v68, v68, v114
	v_cndmask_b32_e64 v114, 0, 0x42800000, s8
	v_cmp_gt_f32_e64 s13, 0xc2fc0000, v94
	v_add_f32_e32 v112, v112, v120
	v_cndmask_b32_e64 v120, 0, 0x42800000, s14
	v_cndmask_b32_e64 v129, 0, 0x42800000, s15
	v_ldexp_f32 v88, v88, v115
	v_cndmask_b32_e64 v115, 0, 0xffffffc0, s10
	v_exp_f32_e32 v109, v109
	v_add_f32_e32 v111, v111, v119
	v_cndmask_b32_e64 v119, 0, 0x42800000, s13
	v_dual_add_f32 v50, v50, v130 :: v_dual_add_f32 v95, v95, v120
	v_add_f32_e32 v89, v89, v114
	v_cndmask_b32_e64 v116, 0, 0xffffffc0, s2
	v_exp_f32_e32 v112, v112
	v_exp_f32_e32 v113, v113
	v_ldexp_f32 v91, v91, v115
	v_add_f32_e32 v96, v96, v129
	v_cmp_gt_f32_e64 s11, 0xc2fc0000, v92
	v_cndmask_b32_e64 v120, 0, 0xffffffc0, s6
	v_ldexp_f32 v109, v109, v116
	v_add_f32_e32 v94, v94, v119
	v_cndmask_b32_e64 v119, 0, 0xffffffc0, s5
	v_exp_f32_e32 v95, v95
	v_exp_f32_e32 v96, v96
	v_cndmask_b32_e64 v117, 0, 0x42800000, s11
	v_add_f32_e32 v93, v93, v118
	v_exp_f32_e32 v68, v68
	v_exp_f32_e32 v87, v87
	v_exp_f32_e32 v110, v110
	v_exp_f32_e32 v111, v111
	v_ldexp_f32 v112, v112, v119
	v_cndmask_b32_e64 v119, 0, 0xffffffc0, s14
	v_ldexp_f32 v113, v113, v120
	v_cndmask_b32_e64 v120, 0, 0xffffffc0, s15
	v_cndmask_b32_e64 v130, 0, 0xffffffc0, vcc_lo
	v_cndmask_b32_e64 v114, 0, 0xffffffc0, s0
	v_cndmask_b32_e64 v118, 0, 0xffffffc0, s4
	v_exp_f32_e32 v50, v50
	v_exp_f32_e32 v90, v90
	v_exp_f32_e32 v93, v93
	v_ldexp_f32 v95, v95, v119
	v_ldexp_f32 v96, v96, v120
	v_add_f32_e32 v92, v92, v117
	v_cndmask_b32_e64 v117, 0, 0xffffffc0, s3
	v_cndmask_b32_e64 v129, 0, 0xffffffc0, s7
	v_ldexp_f32 v68, v68, v130
	v_ldexp_f32 v87, v87, v114
	v_cndmask_b32_e64 v114, 0, 0xffffffc0, s9
	v_ldexp_f32 v110, v110, v117
	v_cndmask_b32_e64 v117, 0, 0xffffffc0, s12
	v_ldexp_f32 v111, v111, v118
	v_exp_f32_e32 v89, v89
	v_ldexp_f32 v50, v50, v129
	v_ldexp_f32 v90, v90, v114
	v_ldexp_f32 v93, v93, v117
	v_cvt_f16_f32_e32 v114.l, v68
	v_cvt_f16_f32_e32 v114.h, v87
	v_cvt_f16_f32_e32 v115.l, v88
	v_cvt_f16_f32_e32 v115.h, v109
	v_cvt_f16_f32_e32 v117.h, v113
	v_dual_add_f32 v68, v68, v87 :: v_dual_mul_f32 v9, v9, v50
	v_add_f32_e32 v87, v88, v109
	v_exp_f32_e32 v94, v94
	v_dual_add_f32 v88, v110, v111 :: v_dual_add_f32 v109, v112, v113
	v_add_f32_e32 v113, v95, v96
	v_exp_f32_e32 v92, v92
	v_cndmask_b32_e64 v130, 0, 0xffffffc0, s8
	v_cndmask_b32_e64 v116, 0, 0xffffffc0, s11
	v_cndmask_b32_e64 v118, 0, 0xffffffc0, s13
	v_cvt_f16_f32_e32 v117.l, v112
	v_cvt_f16_f32_e32 v119.l, v91
	v_ldexp_f32 v89, v89, v130
	v_cvt_f16_f32_e32 v120.l, v93
	v_ldexp_f32 v94, v94, v118
	v_cvt_f16_f32_e32 v118.h, v90
	v_ldexp_f32 v92, v92, v116
	v_cvt_f16_f32_e32 v116.l, v110
	v_cvt_f16_f32_e32 v116.h, v111
	v_dual_add_f32 v110, v89, v90 :: v_dual_add_f32 v109, v88, v109
	s_delay_alu instid0(VALU_DEP_4)
	v_dual_add_f32 v111, v91, v92 :: v_dual_add_f32 v112, v93, v94
	v_cvt_f16_f32_e32 v118.l, v89
	v_cvt_f16_f32_e32 v119.h, v92
	v_cvt_f16_f32_e32 v120.h, v94
	v_cvt_f16_f32_e32 v95.l, v95
	v_cvt_f16_f32_e32 v95.h, v96
	v_permlanex16_b32 v89, v114, s34, 0xfedcba98 op_sel:[1,0]
	v_permlanex16_b32 v96, v118, s34, 0xfedcba98 op_sel:[1,0]
	v_dual_add_f32 v68, v68, v87 :: v_dual_mul_f32 v11, v11, v50
	v_dual_add_f32 v110, v110, v111 :: v_dual_add_f32 v111, v112, v113
	v_permlanex16_b32 v90, v115, s34, 0xfedcba98 op_sel:[1,0]
	v_permlanex16_b32 v92, v116, s34, 0xfedcba98 op_sel:[1,0]
	v_permlanex16_b32 v94, v117, s34, 0xfedcba98 op_sel:[1,0]
	v_perm_b32 v87, v89, v114, v82
	v_perm_b32 v88, v89, v114, v83
	v_perm_b32 v113, v96, v118, v82
	v_perm_b32 v114, v96, v118, v83
	v_permlanex16_b32 v96, v119, s34, 0xfedcba98 op_sel:[1,0]
	v_permlanex16_b32 v112, v120, s34, 0xfedcba98 op_sel:[1,0]
	v_dual_add_f32 v68, v68, v109 :: v_dual_mul_f32 v13, v13, v50
	v_permlanex16_b32 v109, v95, s34, 0xfedcba98 op_sel:[1,0]
	v_dual_add_f32 v110, v110, v111 :: v_dual_mul_f32 v15, v15, v50
	v_perm_b32 v89, v90, v115, v82
	v_perm_b32 v90, v90, v115, v83
	v_perm_b32 v91, v92, v116, v82
	v_perm_b32 v92, v92, v116, v83
	v_perm_b32 v93, v94, v117, v82
	v_perm_b32 v94, v94, v117, v83
	v_perm_b32 v115, v96, v119, v82
	v_perm_b32 v116, v96, v119, v83
	v_perm_b32 v117, v112, v120, v82
	v_perm_b32 v118, v112, v120, v83
	v_perm_b32 v119, v109, v95, v82
	v_perm_b32 v120, v109, v95, v83
	v_add_f32_e32 v68, v68, v110
	ds_load_b128 v[129:132], v85 offset:2048
	ds_load_b128 v[109:112], v86 offset:3072
	ds_load_b128 v[133:136], v86 offset:2048
	v_mul_f32_e32 v10, v10, v50
	v_mul_f32_e32 v12, v12, v50
	v_mul_f32_e32 v14, v14, v50
	v_mul_f32_e32 v16, v16, v50
	v_mul_f32_e32 v1, v1, v50
	v_mul_f32_e32 v2, v2, v50
	v_mul_f32_e32 v3, v3, v50
	v_mul_f32_e32 v4, v4, v50
	v_mul_f32_e32 v5, v5, v50
	v_mul_f32_e32 v6, v6, v50
	v_mul_f32_e32 v7, v7, v50
	v_mul_f32_e32 v8, v8, v50
	s_waitcnt lgkmcnt(5)
	v_wmma_f32_16x16x16_f16 v[9:16], v[121:128], v[87:94], v[9:16]
	s_waitcnt lgkmcnt(1)
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_3) | instid1(VALU_DEP_3)
	v_wmma_f32_16x16x16_f16 v[1:8], v[105:112], v[87:94], v[1:8]
	v_permlanex16_b32 v87, v68, s34, 0xfedcba98 op_sel:[1,0]
	s_waitcnt lgkmcnt(0)
	v_wmma_f32_16x16x16_f16 v[9:16], v[129:136], v[113:120], v[9:16]
	v_wmma_f32_16x16x16_f16 v[1:8], v[97:104], v[113:120], v[1:8]
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_f32_e32 v68, v68, v87
	v_fmac_f32_e32 v68, v141, v50
	s_waitcnt vmcnt(0)
	s_barrier
	buffer_gl0_inv
	ds_store_b128 v76, v[45:48]
	v_mov_b16_e32 v45.h, v37.l
	v_lshrrev_b32_e32 v37, 16, v37
	v_mov_b16_e32 v46.h, v38.l
	v_lshrrev_b32_e32 v38, 16, v38
	v_mov_b16_e32 v47.h, v39.l
	v_lshrrev_b32_e32 v39, 16, v39
	v_mov_b16_e32 v48.h, v40.l
	v_lshrrev_b32_e32 v40, 16, v40
	v_mov_b16_e32 v45.l, v33.l
	v_lshrrev_b32_e32 v33, 16, v33
	v_mov_b16_e32 v46.l, v34.l
	v_lshrrev_b32_e32 v34, 16, v34
	v_mov_b16_e32 v33.h, v37.l
	v_mov_b16_e32 v47.l, v35.l
	v_lshrrev_b32_e32 v35, 16, v35
	v_mov_b16_e32 v34.h, v38.l
	v_mov_b16_e32 v48.l, v36.l
	v_lshrrev_b32_e32 v36, 16, v36
	v_mov_b16_e32 v35.h, v39.l
	v_mov_b16_e32 v36.h, v40.l
	ds_store_b128 v76, v[41:44] offset:1024
	ds_store_2addr_b32 v77, v45, v33 offset1:16
	ds_store_2addr_b32 v78, v46, v34 offset0:32 offset1:48
	ds_store_2addr_b32 v79, v47, v35 offset0:64 offset1:80
	ds_store_2addr_b32 v80, v48, v36 offset0:96 offset1:112
	s_cbranch_scc1 .LBB0_2
	s_branch .LBB0_4
.LBB0_3:
	v_dual_mov_b32 v52, 0xff800000 :: v_dual_mov_b32 v7, 0
	v_dual_mov_b32 v6, 0 :: v_dual_mov_b32 v5, 0
	v_dual_mov_b32 v4, 0 :: v_dual_mov_b32 v3, 0
	v_dual_mov_b32 v2, 0 :: v_dual_mov_b32 v1, 0
	v_dual_mov_b32 v16, 0 :: v_dual_mov_b32 v15, 0
	v_dual_mov_b32 v14, 0 :: v_dual_mov_b32 v13, 0
	v_dual_mov_b32 v12, 0 :: v_dual_mov_b32 v11, 0
	v_dual_mov_b32 v10, 0 :: v_dual_mov_b32 v9, 0
	v_mov_b32_e32 v68, 0
.LBB0_4:
	s_add_i32 s16, s16, 31
	v_dual_mov_b32 v33, 0 :: v_dual_mov_b32 v34, 0
	v_dual_mov_b32 v35, 0 :: v_dual_mov_b32 v36, 0
	v_dual_mov_b32 v37, 0 :: v_dual_mov_b32 v38, 0
	v_dual_mov_b32 v39, 0 :: v_dual_mov_b32 v40, 0
	v_dual_mov_b32 v41, 0 :: v_dual_mov_b32 v42, 0
	v_dual_mov_b32 v43, 0 :: v_dual_mov_b32 v44, 0
	v_dual_mov_b32 v45, 0 :: v_dual_mov_b32 v46, 0
	v_dual_mov_b32 v47, 0 :: v_dual_mov_b32 v48, 0
	s_cmp_gt_i32 s16, 31
	s_waitcnt lgkmcnt(0)
	s_cselect_b32 vcc_lo, -1, 0
	s_cmp_lt_i32 s16, 32
	s_barrier
	buffer_gl0_inv
	s_cbranch_scc1 .LBB0_6
	s_mov_b32 s0, 0
	v_mov_b16_e32 v32.h, v75.l
	s_mov_b32 s1, s0
	s_mov_b32 s2, s0
	s_mov_b32 s3, s0
	s_mov_b32 s4, s0
	s_mov_b32 s5, s0
	s_mov_b32 s6, s0
	s_mov_b32 s7, s0
	v_dual_mov_b32 v90, s6 :: v_dual_add_nc_u32 v49, 0, v58
	ds_load_b128 v[37:40], v49 offset:1040
	ds_load_b128 v[33:36], v49 offset:1024
	ds_load_b128 v[41:44], v49
	ds_load_b128 v[45:48], v49 offset:16
	ds_load_b128 v[76:79], v49 offset:32
	ds_load_b128 v[80:83], v49 offset:48
	ds_load_b128 v[96:99], v49 offset:1072
	ds_load_b128 v[92:95], v49 offset:1056
	v_mov_b16_e32 v31.h, v74.l
	v_mov_b16_e32 v30.h, v73.l
	v_mov_b16_e32 v29.h, v72.l
	v_mov_b16_e32 v28.h, v71.l
	v_mov_b16_e32 v27.h, v70.l
	v_mov_b16_e32 v26.h, v69.l
	v_mov_b16_e32 v25.h, v67.l
	v_dual_mov_b32 v91, s7 :: v_dual_mov_b32 v88, s4
	v_dual_mov_b32 v89, s5 :: v_dual_mov_b32 v86, s2
	v_dual_mov_b32 v87, s3 :: v_dual_mov_b32 v84, s0
	v_mov_b32_e32 v85, s1
	v_mov_b16_e32 v24.h, v66.l
	v_mov_b16_e32 v23.h, v65.l
	v_mov_b16_e32 v22.h, v64.l
	v_mov_b16_e32 v21.h, v63.l
	s_waitcnt lgkmcnt(4)
	v_wmma_f32_16x16x16_f16 v[100:107], v[41:48], v[25:32], v[84:91]
	v_mov_b16_e32 v20.h, v62.l
	v_mov_b16_e32 v19.h, v61.l
	v_mov_b16_e32 v18.h, v60.l
	v_mov_b16_e32 v17.h, v59.l
	v_wmma_f32_16x16x16_f16 v[84:91], v[33:40], v[25:32], v[84:91]
	s_waitcnt lgkmcnt(2)
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_wmma_f32_16x16x16_f16 v[100:107], v[76:83], v[17:24], v[100:107]
	s_waitcnt lgkmcnt(0)
	v_wmma_f32_16x16x16_f16 v[84:91], v[92:99], v[17:24], v[84:91]
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_dual_mul_f32 v33, 0x3e800000, v100 :: v_dual_mul_f32 v36, 0x3e800000, v103
	v_dual_mul_f32 v34, 0x3e800000, v101 :: v_dual_mul_f32 v35, 0x3e800000, v102
	v_dual_mul_f32 v38, 0x3e800000, v105 :: v_dual_mul_f32 v37, 0x3e800000, v104
	v_dual_mul_f32 v40, 0x3e800000, v107 :: v_dual_mul_f32 v39, 0x3e800000, v106
	v_dual_mul_f32 v42, 0x3e800000, v85 :: v_dual_mul_f32 v41, 0x3e800000, v84
	v_dual_mul_f32 v44, 0x3e800000, v87 :: v_dual_mul_f32 v43, 0x3e800000, v86
	v_dual_mul_f32 v46, 0x3e800000, v89 :: v_dual_mul_f32 v45, 0x3e800000, v88
	v_dual_mul_f32 v48, 0x3e800000, v91 :: v_dual_mul_f32 v47, 0x3e800000, v90
.LBB0_6:
	v_dual_max_f32 v17, v34, v34 :: v_dual_max_f32 v18, v33, v33
	v_max3_f32 v19, v36, v37, v38
	v_max3_f32 v20, v42, v43, v44
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_3) | instid1(VALU_DEP_3)
	v_max3_f32 v21, v45, v46, v47
	s_mov_b32 s6, 0x76543210
	v_max_f32_e32 v17, v18, v17
	v_max3_f32 v18, v39, v40, v41
	v_max3_f32 v20, v20, v21, v48
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_max3_f32 v17, v17, v35, v19
	v_max3_f32 v17, v17, v18, v20
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_permlanex16_b32 v18, v17, s6, 0xfedcba98 op_sel:[1,0]
	v_max3_f32 v17, v52, v17, v18
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_3)
	v_sub_f32_e32 v23, v38, v17
	v_sub_f32_e32 v20, v35, v17
	v_sub_f32_e32 v27, v42, v17
	v_dual_sub_f32 v24, v39, v17 :: v_dual_mul_f32 v23, 0x3fb8aa3b, v23
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_dual_sub_f32 v19, v34, v17 :: v_dual_mul_f32 v20, 0x3fb8aa3b, v20
	v_dual_sub_f32 v18, v33, v17 :: v_dual_mul_f32 v27, 0x3fb8aa3b, v27
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_cmp_gt_f32_e64 s5, 0xc2fc0000, v23
	v_mul_f32_e32 v19, 0x3fb8aa3b, v19
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_cmp_gt_f32_e64 s2, 0xc2fc0000, v20
	v_mul_f32_e32 v18, 0x3fb8aa3b, v18
	v_sub_f32_e32 v28, v43, v17
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_cmp_gt_f32_e64 s1, 0xc2fc0000, v19
	v_cndmask_b32_e64 v39, 0, 0xffffffc0, s2
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_cmp_gt_f32_e64 s0, 0xc2fc0000, v18
	v_cndmask_b32_e64 v35, 0, 0x42800000, s1
	v_sub_f32_e32 v22, v37, v17
	s_delay_alu instid0(VALU_DEP_3)
	v_cndmask_b32_e64 v34, 0, 0x42800000, s0
	v_sub_f32_e32 v25, v40, v17
	v_cndmask_b32_e64 v38, 0, 0xffffffc0, s1
	v_add_f32_e32 v19, v19, v35
	v_dual_sub_f32 v21, v36, v17 :: v_dual_mul_f32 v22, 0x3fb8aa3b, v22
	v_cndmask_b32_e64 v35, 0, 0x42800000, s5
	v_sub_f32_e32 v26, v41, v17
	v_cndmask_b32_e64 v36, 0, 0x42800000, s2
	v_add_f32_e32 v18, v18, v34
	v_cmp_gt_f32_e64 s4, 0xc2fc0000, v22
	v_add_f32_e32 v23, v23, v35
	v_sub_f32_e32 v31, v46, v17
	v_dual_mul_f32 v21, 0x3fb8aa3b, v21 :: v_dual_add_f32 v20, v20, v36
	v_exp_f32_e32 v18, v18
	v_exp_f32_e32 v19, v19
	v_cndmask_b32_e64 v34, 0, 0x42800000, s4
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_3)
	v_cmp_gt_f32_e64 s3, 0xc2fc0000, v21
	v_cndmask_b32_e64 v36, 0, 0xffffffc0, s0
	v_exp_f32_e32 v20, v20
	v_dual_sub_f32 v29, v44, v17 :: v_dual_add_f32 v22, v22, v34
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(TRANS32_DEP_3)
	v_cndmask_b32_e64 v37, 0, 0x42800000, s3
	v_cmp_gt_f32_e64 s2, 0xc2fc0000, v27
	v_ldexp_f32 v34, v18, v36
	s_delay_alu instid0(TRANS32_DEP_2)
	v_ldexp_f32 v35, v19, v38
	v_mul_f32_e32 v19, 0x3fb8aa3b, v24
	v_add_f32_e32 v21, v21, v37
	v_cndmask_b32_e64 v36, 0, 0xffffffc0, s4
	v_sub_f32_e32 v30, v45, v17
	v_cndmask_b32_e64 v37, 0, 0xffffffc0, s5
	v_cmp_gt_f32_e64 s0, 0xc2fc0000, v19
	v_exp_f32_e32 v18, v21
	v_ldexp_f32 v21, v20, v39
	v_exp_f32_e32 v20, v22
	v_exp_f32_e32 v22, v23
	v_cndmask_b32_e64 v23, 0, 0xffffffc0, s3
	v_cndmask_b32_e64 v24, 0, 0x42800000, s0
	s_delay_alu instid0(TRANS32_DEP_3) | instid1(VALU_DEP_2)
	v_ldexp_f32 v23, v18, v23
	s_delay_alu instid0(VALU_DEP_2)
	v_dual_mul_f32 v25, 0x3fb8aa3b, v25 :: v_dual_add_f32 v18, v19, v24
	s_waitcnt_depctr depctr_va_vdst(0)
	v_ldexp_f32 v24, v20, v36
	v_mul_f32_e32 v20, 0x3fb8aa3b, v26
	v_cndmask_b32_e64 v26, 0, 0xffffffc0, s0
	v_cmp_gt_f32_e64 s1, 0xc2fc0000, v25
	v_exp_f32_e32 v18, v18
	v_cndmask_b32_e64 v36, 0, 0x42800000, s2
	v_cmp_gt_f32_e64 s0, 0xc2fc0000, v20
	v_sub_f32_e32 v33, v48, v17
	v_cndmask_b32_e64 v19, 0, 0x42800000, s1
	v_sub_f32_e32 v32, v47, v17
	v_ldexp_f32 v22, v22, v37
	v_sub_f32_e32 v17, v52, v17
	s_delay_alu instid0(VALU_DEP_4)
	v_add_f32_e32 v19, v25, v19
	v_mul_f32_e32 v25, 0x3fb8aa3b, v28
	v_cndmask_b32_e64 v28, 0, 0x42800000, s0
	v_ldexp_f32 v26, v18, v26
	v_mul_f32_e32 v17, 0x3fb8aa3b, v17
	v_exp_f32_e32 v18, v19
	v_cmp_gt_f32_e64 s3, 0xc2fc0000, v25
	v_add_f32_e32 v19, v20, v28
	v_dual_add_f32 v20, v27, v36 :: v_dual_mul_f32 v27, 0x3fb8aa3b, v29
	v_cndmask_b32_e64 v28, 0, 0xffffffc0, s1
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_cndmask_b32_e64 v37, 0, 0x42800000, s3
	v_exp_f32_e32 v19, v19
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(TRANS32_DEP_3)
	v_exp_f32_e32 v20, v20
	v_cmp_gt_f32_e64 s1, 0xc2fc0000, v27
	v_ldexp_f32 v28, v18, v28
	v_add_f32_e32 v25, v25, v37
	v_cndmask_b32_e64 v36, 0, 0xffffffc0, s0
	v_cndmask_b32_e64 v37, 0, 0xffffffc0, s2
	v_cndmask_b32_e64 v29, 0, 0x42800000, s1
	v_cndmask_b32_e64 v18, 0, 0xffffffc0, s3
	v_exp_f32_e32 v25, v25
	v_cndmask_b32_e64 v38, 0, 0xffffffc0, s1
	s_delay_alu instid0(VALU_DEP_3)
	v_add_f32_e32 v27, v27, v29
	v_ldexp_f32 v29, v19, v36
	v_ldexp_f32 v36, v20, v37
	v_dual_mul_f32 v19, 0x3fb8aa3b, v30 :: v_dual_mul_f32 v20, 0x3fb8aa3b, v31
	s_waitcnt_depctr depctr_va_vdst(0)
	v_ldexp_f32 v30, v25, v18
	v_mul_f32_e32 v25, 0x3fb8aa3b, v32
	v_add_f32_e32 v39, v29, v36
	v_mul_f32_e32 v31, 0x3fb8aa3b, v33
	v_cmp_gt_f32_e64 s0, 0xc2fc0000, v19
	v_cmp_gt_f32_e64 s2, 0xc2fc0000, v20
	v_cmp_gt_f32_e64 s3, 0xc2fc0000, v25
	v_exp_f32_e32 v18, v27
	v_cmp_gt_f32_e64 s4, 0xc2fc0000, v31
	v_cndmask_b32_e64 v27, 0, 0x42800000, s0
	v_cndmask_b32_e64 v32, 0, 0x42800000, s2
	v_cndmask_b32_e64 v33, 0, 0x42800000, s3
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_cndmask_b32_e64 v37, 0, 0x42800000, s4
	v_dual_add_f32 v19, v19, v27 :: v_dual_add_f32 v20, v20, v32
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_add_f32_e32 v25, v25, v33
	v_cndmask_b32_e64 v32, 0, 0xffffffc0, s2
	v_add_f32_e32 v27, v31, v37
	v_ldexp_f32 v31, v18, v38
	v_exp_f32_e32 v18, v19
	v_exp_f32_e32 v19, v20
	v_exp_f32_e32 v20, v25
	v_exp_f32_e32 v25, v27
	v_cndmask_b32_e64 v27, 0, 0xffffffc0, s0
	v_cndmask_b32_e64 v33, 0, 0xffffffc0, s3
	v_cndmask_b32_e64 v37, 0, 0xffffffc0, s4
	v_cmp_gt_f32_e64 s0, 0xc2fc0000, v17
	v_add_f32_e32 v38, v26, v28
	v_add_f32_e32 v40, v30, v31
	v_ldexp_f32 v27, v18, v27
	v_ldexp_f32 v32, v19, v32
	v_ldexp_f32 v33, v20, v33
	v_ldexp_f32 v37, v25, v37
	v_cndmask_b32_e64 v18, 0, 0x42800000, s0
	v_add_f32_e32 v19, v34, v35
	v_dual_add_f32 v20, v21, v23 :: v_dual_add_f32 v25, v24, v22
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_add_f32 v41, v27, v32 :: v_dual_add_f32 v42, v33, v37
	v_dual_add_f32 v17, v17, v18 :: v_dual_add_f32 v18, v19, v20
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_dual_add_f32 v19, v25, v38 :: v_dual_add_f32 v20, v39, v40
	v_add_f32_e32 v25, v41, v42
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	v_exp_f32_e32 v17, v17
	v_cvt_f16_f32_e32 v21.l, v21
	v_add_f32_e32 v18, v18, v19
	v_cvt_f16_f32_e32 v21.h, v23
	v_add_f32_e32 v19, v20, v25
	v_cndmask_b32_e64 v20, 0, 0xffffffc0, s0
	v_cvt_f16_f32_e32 v23.l, v24
	v_cvt_f16_f32_e32 v23.h, v22
	v_cvt_f16_f32_e32 v25.l, v26
	v_add_f32_e32 v18, v18, v19
	v_ldexp_f32 v17, v17, v20
	v_cvt_f16_f32_e32 v20.l, v34
	v_cvt_f16_f32_e32 v20.h, v35
	v_cvt_f16_f32_e32 v25.h, v28
	v_cvt_f16_f32_e32 v22.l, v29
	v_cvt_f16_f32_e32 v22.h, v36
	v_cvt_f16_f32_e32 v24.l, v30
	v_cvt_f16_f32_e32 v24.h, v31
	v_cvt_f16_f32_e32 v26.l, v27
	v_cvt_f16_f32_e32 v26.h, v32
	v_cvt_f16_f32_e32 v27.l, v33
	v_cvt_f16_f32_e32 v27.h, v37
	v_permlanex16_b32 v19, v18, s6, 0xfedcba98 op_sel:[1,0]
	v_permlanex16_b32 v28, v20, s6, 0xfedcba98 op_sel:[1,0]
	v_permlanex16_b32 v30, v21, s6, 0xfedcba98 op_sel:[1,0]
	v_permlanex16_b32 v32, v23, s6, 0xfedcba98 op_sel:[1,0]
	v_permlanex16_b32 v33, v25, s6, 0xfedcba98 op_sel:[1,0]
	v_permlanex16_b32 v29, v22, s6, 0xfedcba98 op_sel:[1,0]
	v_permlanex16_b32 v31, v24, s6, 0xfedcba98 op_sel:[1,0]
	v_permlanex16_b32 v34, v26, s6, 0xfedcba98 op_sel:[1,0]
	v_permlanex16_b32 v35, v27, s6, 0xfedcba98 op_sel:[1,0]
	s_and_b32 s0, vcc_lo, exec_lo
	s_cselect_b32 s0, 1, 0
	s_delay_alu instid0(SALU_CYCLE_1)
	s_cmp_lg_u32 s0, 1
	s_cbranch_scc1 .LBB0_8
	v_dual_mul_f32 v7, v7, v17 :: v_dual_mov_b32 v36, 0x7632
	v_cmp_eq_u32_e64 s0, 0, v57
	v_dual_mul_f32 v8, v8, v17 :: v_dual_mov_b32 v37, 0x5410
	v_and_or_b32 v38, 0x1c0, v55, v54
	v_mul_f32_e32 v4, v4, v17
	s_delay_alu instid0(VALU_DEP_4)
	v_cndmask_b32_e64 v36, 0x3276, v36, s0
	v_mul_f32_e32 v2, v2, v17
	v_cndmask_b32_e64 v37, 0x1054, v37, s0
	v_xor_b32_e32 v38, v38, v56
	v_mul_f32_e32 v6, v6, v17
	v_lshl_or_b32 v36, v36, 8, v36
	v_mul_f32_e32 v5, v5, v17
	v_lshl_or_b32 v37, v37, 8, v37
	v_xad_u32 v52, v38, 48, 0
	v_xad_u32 v64, v38, 32, 0
	v_and_b32_e32 v36, 0x760076, v36
	ds_load_b128 v[81:84], v52 offset:2048
	ds_load_b128 v[77:80], v64 offset:2048
	v_and_b32_e32 v37, 0x540054, v37
	v_lshl_or_b32 v36, v36, 4, v36
	v_mul_f32_e32 v3, v3, v17
	ds_load_b128 v[40:43], v52 offset:3072
	v_mul_f32_e32 v1, v1, v17
	v_lshl_or_b32 v37, v37, 4, v37
	v_and_b32_e32 v62, 0x7060706, v36
	v_xad_u32 v36, v38, 16, 0
	v_mul_f32_e32 v16, v16, v17
	v_mul_f32_e32 v15, v15, v17
	v_and_b32_e32 v63, 0x5040504, v37
	v_add_nc_u32_e32 v37, 0, v38
	ds_load_b128 v[48:51], v36 offset:3072
	ds_load_b128 v[58:61], v36 offset:2048
	ds_load_b128 v[44:47], v37 offset:3072
	ds_load_b128 v[54:57], v37 offset:2048
	ds_load_b128 v[36:39], v64 offset:3072
	v_mul_f32_e32 v14, v14, v17
	v_mul_f32_e32 v13, v13, v17
	v_mul_f32_e32 v12, v12, v17
	v_mul_f32_e32 v11, v11, v17
	v_mul_f32_e32 v10, v10, v17
	v_mul_f32_e32 v9, v9, v17
	v_perm_b32 v92, v33, v25, v62
	v_perm_b32 v91, v33, v25, v63
	v_perm_b32 v90, v32, v23, v62
	v_perm_b32 v89, v32, v23, v63
	v_perm_b32 v88, v30, v21, v62
	v_perm_b32 v87, v30, v21, v63
	v_perm_b32 v86, v28, v20, v62
	v_perm_b32 v85, v28, v20, v63
	v_perm_b32 v76, v35, v27, v62
	v_perm_b32 v75, v35, v27, v63
	v_perm_b32 v74, v34, v26, v62
	v_perm_b32 v73, v34, v26, v63
	v_perm_b32 v72, v31, v24, v62
	v_perm_b32 v71, v31, v24, v63
	v_perm_b32 v70, v29, v22, v62
	v_perm_b32 v69, v29, v22, v63
	s_waitcnt lgkmcnt(1)
	v_wmma_f32_16x16x16_f16 v[9:16], v[54:61], v[85:92], v[9:16]
	s_waitcnt lgkmcnt(0)
	v_wmma_f32_16x16x16_f16 v[1:8], v[36:43], v[85:92], v[1:8]
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_wmma_f32_16x16x16_f16 v[9:16], v[77:84], v[69:76], v[9:16]
	v_wmma_f32_16x16x16_f16 v[1:8], v[44:51], v[69:76], v[1:8]
.LBB0_8:
	v_add_f32_e32 v18, v18, v19
	v_lshrrev_b32_e32 v0, 3, v0
	s_lshr_b32 s0, s33, 1
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v18, v68, v17
	v_or_b32_e32 v17, s0, v53
	v_dual_cndmask_b32 v19, v68, v18 :: v_dual_and_b32 v0, 2, v0
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_lshlrev_b32_e32 v17, 6, v17
	v_div_scale_f32 v20, null, v19, v19, v9
	v_div_scale_f32 v21, null, v19, v19, v10
	v_div_scale_f32 v22, null, v19, v19, v11
	v_div_scale_f32 v23, null, v19, v19, v12
	v_add_co_u32 v17, s0, s22, v17
	v_rcp_f32_e32 v24, v20
	v_rcp_f32_e32 v25, v21
	v_rcp_f32_e32 v26, v22
	v_rcp_f32_e32 v27, v23
	v_add_co_ci_u32_e64 v18, null, s23, 0, s0
	v_div_scale_f32 v29, s0, v10, v19, v10
	v_div_scale_f32 v28, vcc_lo, v9, v19, v9
	v_div_scale_f32 v36, null, v19, v19, v14
	v_div_scale_f32 v30, s1, v11, v19, v11
	v_fma_f32 v33, -v20, v24, 1.0
	s_delay_alu instid0(TRANS32_DEP_3) | instskip(NEXT) | instid1(TRANS32_DEP_2)
	v_fma_f32 v34, -v21, v25, 1.0
	v_fma_f32 v35, -v22, v26, 1.0
	s_delay_alu instid0(TRANS32_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_fma_f32 v37, -v23, v27, 1.0
	v_div_scale_f32 v31, s2, v12, v19, v12
	v_dual_fmac_f32 v24, v33, v24 :: v_dual_fmac_f32 v25, v34, v25
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_2) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v26, v35, v26
	v_add_co_u32 v17, s3, v17, v0
	v_fmac_f32_e32 v27, v37, v27
	v_dual_mul_f32 v33, v29, v25 :: v_dual_mul_f32 v0, v28, v24
	v_rcp_f32_e32 v41, v36
	v_div_scale_f32 v32, null, v19, v19, v13
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_mul_f32_e32 v37, v31, v27
	v_fma_f32 v39, -v21, v33, v29
	v_mul_f32_e32 v34, v30, v26
	v_fma_f32 v38, -v20, v0, v28
	v_rcp_f32_e32 v35, v32
	v_fma_f32 v42, -v23, v37, v31
	v_fmac_f32_e32 v33, v39, v25
	v_fma_f32 v40, -v22, v34, v30
	v_add_co_ci_u32_e64 v18, null, 0, v18, s3
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v37, v42, v27
	v_fma_f32 v21, -v21, v33, v29
	v_fma_f32 v29, -v36, v41, 1.0
	v_fmac_f32_e32 v0, v38, v24
	v_fmac_f32_e32 v34, v40, v26
	v_fma_f32 v38, -v32, v35, 1.0
	v_fma_f32 v23, -v23, v37, v31
	v_fmac_f32_e32 v41, v29, v41
	v_fma_f32 v20, -v20, v0, v28
	v_fma_f32 v22, -v22, v34, v30
	v_div_scale_f32 v28, s3, v13, v19, v13
	v_div_scale_f32 v31, null, v19, v19, v2
	s_delay_alu instid0(VALU_DEP_4)
	v_div_fmas_f32 v0, v20, v24, v0
	s_mov_b32 vcc_lo, s0
	v_div_fmas_f32 v20, v21, v25, v33
	s_mov_b32 vcc_lo, s1
	v_div_scale_f32 v21, null, v19, v19, v15
	v_div_fmas_f32 v22, v22, v26, v34
	s_mov_b32 vcc_lo, s2
	v_div_fixup_f32 v0, v0, v19, v9
	v_div_fmas_f32 v23, v23, v27, v37
	v_div_fixup_f32 v9, v20, v19, v10
	v_div_fixup_f32 v11, v22, v19, v11
	v_rcp_f32_e32 v22, v21
	v_div_scale_f32 v20, s0, v14, v19, v14
	v_div_scale_f32 v26, null, v19, v19, v16
	v_div_fixup_f32 v12, v23, v19, v12
	s_mov_b32 vcc_lo, s3
	v_cvt_f16_f32_e32 v0.l, v0
	v_mul_f32_e32 v25, v20, v41
	v_cvt_f16_f32_e32 v0.h, v9
	s_delay_alu instid0(TRANS32_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f32 v27, -v21, v22, 1.0
	v_dual_fmac_f32 v35, v38, v35 :: v_dual_fmac_f32 v22, v27, v22
	v_div_scale_f32 v27, s1, v15, v19, v15
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_f32_e32 v10, v28, v35
	v_fma_f32 v24, -v32, v10, v28
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v10, v24, v35
	v_fma_f32 v24, -v36, v25, v20
	v_fma_f32 v23, -v32, v10, v28
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v25, v24, v41
	v_rcp_f32_e32 v24, v26
	v_div_scale_f32 v28, null, v19, v19, v1
	v_div_fmas_f32 v10, v23, v35, v10
	v_mul_f32_e32 v23, v27, v22
	s_mov_b32 vcc_lo, s0
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(TRANS32_DEP_2)
	v_rcp_f32_e32 v29, v28
	v_div_scale_f32 v32, s0, v16, v19, v16
	v_div_fixup_f32 v10, v10, v19, v13
	v_fma_f32 v30, -v26, v24, 1.0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_3) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v24, v30, v24
	v_rcp_f32_e32 v30, v31
	s_waitcnt_depctr depctr_va_vdst(0)
	v_fma_f32 v33, -v28, v29, 1.0
	v_fmac_f32_e32 v29, v33, v29
	v_fma_f32 v33, -v31, v30, 1.0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v30, v33, v30
	v_fma_f32 v20, -v36, v25, v20
	v_div_scale_f32 v33, s3, v2, v19, v2
	v_div_fmas_f32 v20, v20, v41, v25
	v_fma_f32 v25, -v21, v23, v27
	s_mov_b32 vcc_lo, s1
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_div_fixup_f32 v13, v20, v19, v14
	v_fmac_f32_e32 v23, v25, v22
	v_div_scale_f32 v25, s2, v1, v19, v1
	v_mul_f32_e32 v14, v32, v24
	v_div_scale_f32 v20, null, v19, v19, v3
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fma_f32 v21, -v21, v23, v27
	v_mul_f32_e32 v35, v25, v29
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fma_f32 v27, -v26, v14, v32
	v_rcp_f32_e32 v34, v20
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_div_fmas_f32 v21, v21, v22, v23
	v_fma_f32 v22, -v28, v35, v25
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v14, v27, v24
	s_mov_b32 vcc_lo, s0
	v_div_fixup_f32 v15, v21, v19, v15
	s_delay_alu instid0(VALU_DEP_2)
	v_fma_f32 v21, -v26, v14, v32
	s_waitcnt_depctr depctr_va_vdst(0)
	v_fma_f32 v27, -v20, v34, 1.0
	v_fmac_f32_e32 v35, v22, v29
	v_div_scale_f32 v26, s1, v3, v19, v3
	v_div_fmas_f32 v14, v21, v24, v14
	v_div_scale_f32 v24, null, v19, v19, v4
	v_fmac_f32_e32 v34, v27, v34
	v_fma_f32 v21, -v28, v35, v25
	s_mov_b32 vcc_lo, s2
	v_div_fixup_f32 v14, v14, v19, v16
	v_rcp_f32_e32 v27, v24
	s_delay_alu instid0(VALU_DEP_2)
	v_div_fmas_f32 v21, v21, v29, v35
	v_div_scale_f32 v29, null, v19, v19, v5
	s_mov_b32 vcc_lo, s3
	v_div_fixup_f32 v16, v21, v19, v1
	s_waitcnt_depctr depctr_va_vdst(0)
	v_fma_f32 v1, -v24, v27, 1.0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v27, v1, v27
	v_mul_f32_e32 v23, v33, v30
	v_div_scale_f32 v1, s0, v4, v19, v4
	v_fma_f32 v22, -v31, v23, v33
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v23, v22, v30
	v_mul_f32_e32 v22, v26, v34
	v_fma_f32 v25, -v31, v23, v33
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	v_fma_f32 v28, -v20, v22, v26
	v_div_scale_f32 v31, null, v19, v19, v8
	v_div_fmas_f32 v23, v25, v30, v23
	v_rcp_f32_e32 v25, v29
	s_delay_alu instid0(VALU_DEP_3)
	v_fmac_f32_e32 v22, v28, v34
	s_mov_b32 vcc_lo, s1
	v_rcp_f32_e32 v32, v31
	v_div_fixup_f32 v21, v23, v19, v2
	v_div_scale_f32 v23, null, v19, v19, v7
	v_fma_f32 v2, -v20, v22, v26
	v_div_scale_f32 v20, null, v19, v19, v6
	s_delay_alu instid0(TRANS32_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fma_f32 v26, -v29, v25, 1.0
	v_rcp_f32_e32 v30, v23
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(TRANS32_DEP_3)
	v_rcp_f32_e32 v28, v20
	v_fma_f32 v36, -v31, v32, 1.0
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v25, v26, v25
	v_div_fmas_f32 v2, v2, v34, v22
	v_div_scale_f32 v26, s1, v5, v19, v5
	v_fmac_f32_e32 v32, v36, v32
	v_div_scale_f32 v36, s4, v8, v19, v8
	s_mov_b32 vcc_lo, s0
	v_div_fixup_f32 v34, v2, v19, v3
	v_fma_f32 v2, -v23, v30, 1.0
	v_fma_f32 v33, -v20, v28, 1.0
	v_mul_f32_e32 v35, v26, v25
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_dual_mul_f32 v39, v36, v32 :: v_dual_fmac_f32 v30, v2, v30
	v_mul_f32_e32 v22, v1, v27
	v_fmac_f32_e32 v28, v33, v28
	v_div_scale_f32 v33, s2, v6, v19, v6
	v_div_scale_f32 v2, s3, v7, v19, v7
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f32 v3, -v24, v22, v1
	v_dual_mul_f32 v37, v33, v28 :: v_dual_fmac_f32 v22, v3, v27
	v_fma_f32 v3, -v29, v35, v26
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_mul_f32_e32 v38, v2, v30
	v_fma_f32 v1, -v24, v22, v1
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v35, v3, v25
	v_fma_f32 v3, -v20, v37, v33
	v_fma_f32 v24, -v23, v38, v2
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_div_fmas_f32 v1, v1, v27, v22
	v_fma_f32 v22, -v29, v35, v26
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_dual_fmac_f32 v37, v3, v28 :: v_dual_fmac_f32 v38, v24, v30
	v_fma_f32 v3, -v31, v39, v36
	s_mov_b32 vcc_lo, s1
	v_fma_f32 v20, -v20, v37, v33
	v_div_fmas_f32 v22, v22, v25, v35
	s_delay_alu instid0(VALU_DEP_3)
	v_fmac_f32_e32 v39, v3, v32
	v_fma_f32 v2, -v23, v38, v2
	s_mov_b32 vcc_lo, s2
	v_div_fixup_f32 v23, v1, v19, v4
	v_div_fmas_f32 v3, v20, v28, v37
	v_fma_f32 v20, -v31, v39, v36
	s_mov_b32 vcc_lo, s3
	v_div_fixup_f32 v22, v22, v19, v5
	v_div_fmas_f32 v2, v2, v30, v38
	s_mov_b32 vcc_lo, s4
	v_div_fixup_f32 v24, v3, v19, v6
	v_div_fmas_f32 v20, v20, v32, v39
	v_cvt_f16_f32_e32 v1.l, v11
	v_div_fixup_f32 v7, v2, v19, v7
	v_cvt_f16_f32_e32 v1.h, v12
	v_cvt_f16_f32_e32 v2.l, v10
	v_div_fixup_f32 v8, v20, v19, v8
	v_cvt_f16_f32_e32 v2.h, v13
	v_cvt_f16_f32_e32 v3.l, v15
	v_cvt_f16_f32_e32 v3.h, v14
	v_cvt_f16_f32_e32 v4.l, v16
	v_cvt_f16_f32_e32 v4.h, v21
	v_cvt_f16_f32_e32 v5.l, v34
	v_cvt_f16_f32_e32 v5.h, v23
	v_cvt_f16_f32_e32 v6.l, v22
	v_cvt_f16_f32_e32 v6.h, v24
	v_cvt_f16_f32_e32 v7.l, v7
	v_cvt_f16_f32_e32 v7.h, v8
	s_clause 0xf
	global_store_b16 v[17:18], v0, off
	global_store_d16_hi_b16 v[17:18], v0, off offset:4
	global_store_b16 v[17:18], v1, off offset:8
	global_store_d16_hi_b16 v[17:18], v1, off offset:12
	global_store_b16 v[17:18], v2, off offset:16
	global_store_d16_hi_b16 v[17:18], v2, off offset:20
	global_store_b16 v[17:18], v3, off offset:24
	global_store_d16_hi_b16 v[17:18], v3, off offset:28
	global_store_b16 v[17:18], v4, off offset:32
	global_store_d16_hi_b16 v[17:18], v4, off offset:36
	global_store_b16 v[17:18], v5, off offset:40
	global_store_d16_hi_b16 v[17:18], v5, off offset:44
	global_store_b16 v[17:18], v6, off offset:48
	global_store_d16_hi_b16 v[17:18], v6, off offset:52
	global_store_b16 v[17:18], v7, off offset:56
	global_store_d16_hi_b16 v[17:18], v7, off offset:60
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
		.amdhsa_next_free_vgpr 142
		.amdhsa_next_free_sgpr 36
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
		.amdhsa_inst_pref_size ((instprefsize(.Lfunc_end0-attention)<<4)&1008)>>4
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
	.set .Lattention.num_vgpr, 142
	.set .Lattention.num_agpr, 0
	.set .Lattention.numbered_sgpr, 36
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
    .sgpr_count:     38
    .sgpr_spill_count: 0
    .symbol:         attention.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     142
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgpu11.00-amd-amdhsa-unknown-gfx1100
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
