	.amdgcn_target "amdgpu9.42-amd-amdhsa-unknown-gfx942"
	.amdhsa_code_object_version 5
	.text
	.globl	attention
	.p2align	8
	.type	attention,@function
attention:
	s_load_dwordx2 s[2:3], s[0:1], 0x0
	s_load_dwordx8 s[4:11], s[0:1], 0x8
	s_load_dwordx4 s[12:15], s[0:1], 0x28
	s_waitcnt lgkmcnt(0)
	s_branch .LBB0_0
	.p2align	8
.LBB0_0:
	v_readfirstlane_b32 s33, v0
	v_and_b32_e32 v8, 63, v0
	v_mov_b32_e32 v3, 0
	v_and_or_b32 v1, s33, 64, v8
	v_lshlrev_b32_e32 v2, 3, v1
	v_and_b32_e32 v4, 0x3e0, v2
	v_lshlrev_b32_e32 v2, 1, v4
	v_lshl_add_u64 v[6:7], s[2:3], 0, v[2:3]
	v_lshlrev_b32_e32 v2, 3, v0
	v_and_b32_e32 v5, 24, v2
	v_lshlrev_b32_e32 v2, 1, v5
	v_lshl_add_u64 v[6:7], v[6:7], 0, v[2:3]
	global_load_dwordx4 v[10:13], v[6:7], off
	v_and_b32_e32 v6, 56, v0
	s_cmp_gt_i32 s10, 0
	v_lshlrev_b32_e32 v7, 4, v1
	v_or_b32_e32 v9, v4, v5
	v_bfrev_b32_e32 v2, 1
	v_xor_b32_e32 v1, v7, v6
	v_lshlrev_b32_e32 v9, 1, v9
	s_cselect_b64 vcc, -1, 0
	s_mov_b32 s3, 0x27000
	s_mov_b32 s2, 0x7ffffffe
	s_mov_b32 s0, s4
	v_add_u32_e32 v6, 0, v1
	s_and_b32 s1, s5, 0xffff
	v_cndmask_b32_e32 v2, v2, v9, vcc
	v_xad_u32 v1, v1, 8, 0
	v_add_u32_e32 v42, 0, v7
	v_lshlrev_b32_e32 v39, 2, v8
	s_sub_i32 s46, s10, 32
	s_mov_b32 s45, 0
	s_waitcnt vmcnt(0)
	ds_write_b64 v6, v[10:11]
	ds_write_b64 v1, v[12:13]
	s_waitcnt lgkmcnt(0)
	s_barrier
	buffer_load_dwordx4 v[10:13], v2, s[0:3], 0 offen
	s_and_b32 s1, s7, 0xffff
	s_mov_b32 s0, s6
	buffer_load_dwordx4 v[14:17], v2, s[0:3], 0 offen
	v_and_b32_e32 v1, 32, v0
	v_lshlrev_b32_e32 v6, 2, v0
	v_and_b32_e32 v2, 31, v0
	v_and_b32_e32 v6, 56, v6
	v_lshrrev_b32_e32 v34, 2, v1
	v_lshlrev_b32_e32 v0, 6, v2
	v_xor_b32_e32 v6, v6, v34
	v_or_b32_e32 v6, v6, v0
	v_add_u32_e32 v7, 0, v6
	v_xad_u32 v8, v6, 16, 0
	v_xad_u32 v9, v6, 32, 0
	v_xad_u32 v6, v6, 48, 0
	ds_read_b64 v[66:67], v7
	ds_read_b64 v[64:65], v8
	ds_read_b64 v[62:63], v9
	ds_read_b64 v[60:61], v6
	s_cmp_lt_i32 s46, 1
	v_lshlrev_b32_e32 v35, 1, v2
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(1)
	ds_write_b128 v42, v[10:13]
	s_waitcnt vmcnt(0)
	ds_write_b128 v42, v[14:17] offset:2048
	s_cbranch_scc1 .LBB0_3
	v_add_u32_e32 v2, 0, v0
	v_mov_b32_e32 v16, 0
	v_lshl_add_u32 v3, v1, 3, 0
	s_movk_i32 s0, 0x400
	s_mov_b32 s42, 0x3e800000
	v_xor_b32_e32 v43, 0x80, v39
	v_add3_u32 v36, v4, v5, s0
	v_mov_b32_e32 v44, 0
	v_mov_b32_e32 v50, 0xff800000
	v_add_u32_e32 v45, v2, v34
	s_mov_b32 s43, 1.0
	s_mov_b32 s11, s42
	s_mov_b32 s44, 0x3fb8aa3b
	s_mov_b32 s47, 0xc2fc0000
	v_mov_b32_e32 v46, 0x42800000
	v_not_b32_e32 v47, 63
	v_add_u32_e32 v48, v3, v35
	s_mov_b32 s48, 0x5040100
	v_mov_b32_e32 v17, v16
	v_mov_b32_e32 v14, v16
	v_mov_b32_e32 v15, v16
	v_mov_b32_e32 v12, v16
	v_mov_b32_e32 v13, v16
	v_mov_b32_e32 v10, v16
	v_mov_b32_e32 v11, v16
	v_mov_b32_e32 v8, v16
	v_mov_b32_e32 v9, v16
	v_mov_b32_e32 v6, v16
	v_mov_b32_e32 v7, v16
	v_mov_b32_e32 v4, v16
	v_mov_b32_e32 v5, v16
	v_mov_b32_e32 v2, v16
	v_mov_b32_e32 v3, v16
.LBB0_2:
	v_ashrrev_i32_e32 v37, 31, v36
	v_lshlrev_b64 v[40:41], 1, v[36:37]
	v_lshl_add_u64 v[18:19], s[4:5], 0, v[40:41]
	global_load_dwordx4 v[52:55], v[18:19], off
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read2_b64 v[56:59], v45 offset1:2
	ds_read2_b64 v[68:71], v45 offset0:4 offset1:6
	v_lshl_add_u64 v[40:41], s[6:7], 0, v[40:41]
	s_add_i32 s45, s45, 32
	v_add_u32_e32 v36, 0x400, v36
	s_waitcnt lgkmcnt(1)
	v_mfma_f32_32x32x8_f16 v[18:33], v[56:57], v[66:67], 0
	s_cmp_lt_i32 s45, s46
	v_mfma_f32_32x32x8_f16 v[18:33], v[58:59], v[64:65], v[18:33]
	global_load_dwordx4 v[56:59], v[40:41], off
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 v[18:33], v[68:69], v[62:63], v[18:33]
	v_mfma_f32_32x32x8_f16 v[18:33], v[70:71], v[60:61], v[18:33]
	s_nop 10
	v_pk_mul_f32 v[70:71], v[22:23], s[42:43] op_sel_hi:[1,0]
	v_pk_mul_f32 v[72:73], v[20:21], s[42:43] op_sel_hi:[1,0]
	v_pk_mul_f32 v[74:75], v[18:19], s[42:43] op_sel_hi:[1,0]
	v_mov_b32_e32 v40, v29
	v_mov_b32_e32 v41, v30
	v_mov_b32_e32 v76, v27
	v_mov_b32_e32 v77, v28
	v_pk_mul_f32 v[28:29], v[30:31], s[10:11]
	v_pk_mul_f32 v[78:79], v[32:33], s[42:43] op_sel_hi:[1,0]
	v_pk_mul_f32 v[30:31], v[40:41], s[42:43] op_sel_hi:[1,0]
	v_pk_mul_f32 v[40:41], v[76:77], s[42:43] op_sel_hi:[1,0]
	v_max_f32_e32 v28, v74, v75
	v_max3_f32 v37, v73, v70, v71
	v_pk_mul_f32 v[68:69], v[24:25], s[42:43] op_sel_hi:[1,0]
	v_mul_f32_e32 v27, 0x3e800000, v26
	v_max3_f32 v49, v31, v29, v78
	v_max3_f32 v28, v28, v72, v37
	v_max3_f32 v37, v40, v41, v30
	v_max3_f32 v38, v68, v69, v27
	v_max3_f32 v37, v37, v49, v79
	v_max3_f32 v28, v28, v38, v37
	ds_bpermute_b32 v37, v43, v28
	v_mov_b32_e32 v27, v40
	v_pk_mov_b32 v[40:41], v[40:41], v[30:31] op_sel:[1,0]
	s_waitcnt lgkmcnt(0)
	v_max3_f32 v38, v50, v28, v37
	v_pk_fma_f32 v[26:27], v[26:27], s[42:43], v[38:39] op_sel_hi:[1,1,0] neg_lo:[0,0,1] neg_hi:[0,0,1]
	v_pk_fma_f32 v[68:69], v[18:19], s[42:43], v[38:39] op_sel_hi:[1,0,0] neg_lo:[0,0,1] neg_hi:[0,0,1]
	v_pk_fma_f32 v[70:71], v[20:21], s[42:43], v[38:39] op_sel_hi:[1,0,0] neg_lo:[0,0,1] neg_hi:[0,0,1]
	v_pk_fma_f32 v[72:73], v[22:23], s[42:43], v[38:39] op_sel_hi:[1,0,0] neg_lo:[0,0,1] neg_hi:[0,0,1]
	ds_read_u16 v18, v48 offset:2048
	ds_read_u16 v19, v48 offset:2112
	ds_read_u16 v20, v48 offset:2176
	ds_read_u16 v21, v48 offset:2240
	ds_read_u16 v22, v48 offset:2560
	ds_read_u16 v28, v48 offset:2624
	ds_read_u16 v23, v48 offset:2688
	ds_read_u16 v37, v48 offset:2752
	ds_read_u16 v49, v48 offset:3072
	ds_read_u16 v51, v48 offset:3136
	ds_read_u16 v76, v48 offset:3200
	ds_read_u16 v77, v48 offset:3264
	ds_read_u16 v78, v48 offset:3584
	ds_read_u16 v79, v48 offset:3648
	v_pk_fma_f32 v[74:75], v[24:25], s[42:43], v[38:39] op_sel_hi:[1,0,0] neg_lo:[0,0,1] neg_hi:[0,0,1]
	s_waitcnt lgkmcnt(8)
	v_perm_b32 v22, v28, v22, s48
	v_mov_b32_e32 v28, v31
	v_pk_add_f32 v[30:31], v[40:41], v[38:39] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_mul_f32 v[40:41], v[26:27], s[44:45] op_sel_hi:[1,0]
	v_pk_fma_f32 v[32:33], v[32:33], s[42:43], v[38:39] op_sel_hi:[1,0,0] neg_lo:[0,0,1] neg_hi:[0,0,1]
	v_perm_b32 v25, v21, v20, s48
	s_waitcnt lgkmcnt(6)
	v_perm_b32 v23, v37, v23, s48
	s_waitcnt lgkmcnt(4)
	v_perm_b32 v20, v51, v49, s48
	v_sub_f32_e32 v37, v50, v38
	v_pk_add_f32 v[28:29], v[28:29], v[38:39] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_mul_f32 v[50:51], v[68:69], s[44:45] op_sel_hi:[1,0]
	v_pk_mul_f32 v[68:69], v[70:71], s[44:45] op_sel_hi:[1,0]
	v_pk_mul_f32 v[70:71], v[72:73], s[44:45] op_sel_hi:[1,0]
	v_pk_mul_f32 v[72:73], v[74:75], s[44:45] op_sel_hi:[1,0]
	v_cmp_gt_f32_e32 vcc, s47, v41
	v_perm_b32 v24, v19, v18, s48
	ds_read_u16 v18, v48 offset:3712
	ds_read_u16 v19, v48 offset:3776
	v_pk_mul_f32 v[28:29], v[28:29], s[44:45] op_sel_hi:[1,0]
	v_pk_mul_f32 v[26:27], v[32:33], s[44:45] op_sel_hi:[1,0]
	v_cndmask_b32_e32 v32, 0, v46, vcc
	v_cmp_gt_f32_e64 s[30:31], s47, v40
	v_cmp_gt_f32_e64 s[28:29], s47, v68
	v_cmp_gt_f32_e64 s[22:23], s47, v73
	s_waitcnt lgkmcnt(4)
	v_perm_b32 v21, v77, v76, s48
	v_cndmask_b32_e64 v33, 0, v46, s[30:31]
	v_cndmask_b32_e64 v77, 0, v46, s[28:29]
	v_add_f32_e32 v32, v41, v32
	v_cndmask_b32_e64 v41, 0, v46, s[22:23]
	v_cmp_gt_f32_e64 s[14:15], s47, v29
	v_cmp_gt_f32_e64 s[0:1], s47, v26
	v_add_f32_e32 v33, v40, v33
	v_add_f32_e32 v68, v68, v77
	v_cndmask_b32_e64 v77, 0, v46, s[14:15]
	v_add_f32_e32 v41, v73, v41
	v_cndmask_b32_e64 v73, 0, v46, s[0:1]
	v_mul_f32_e32 v37, 0x3fb8aa3b, v37
	v_cmp_gt_f32_e64 s[34:35], s47, v51
	v_add_f32_e32 v77, v29, v77
	v_add_f32_e32 v73, v26, v73
	v_exp_f32_e32 v26, v32
	v_exp_f32_e32 v29, v33
	v_cmp_gt_f32_e64 s[24:25], s47, v37
	v_cndmask_b32_e64 v74, 0, v46, s[34:35]
	v_cmp_gt_f32_e64 s[26:27], s47, v50
	v_cmp_gt_f32_e64 s[38:39], s47, v71
	v_cmp_gt_f32_e64 s[20:21], s47, v70
	v_cmp_gt_f32_e64 s[16:17], s47, v72
	s_waitcnt lgkmcnt(0)
	v_perm_b32 v19, v19, v18, s48
	v_perm_b32 v18, v79, v78, s48
	v_cndmask_b32_e64 v49, 0, v46, s[24:25]
	v_cndmask_b32_e64 v75, 0, v46, s[26:27]
	v_cndmask_b32_e64 v78, 0, v46, s[38:39]
	v_cndmask_b32_e64 v40, 0, v46, s[20:21]
	v_add_f32_e32 v51, v51, v74
	v_cndmask_b32_e64 v74, 0, v46, s[16:17]
	v_cmp_gt_f32_e64 s[40:41], s47, v27
	v_add_f32_e32 v50, v50, v75
	v_add_f32_e32 v71, v71, v78
	v_add_f32_e32 v40, v70, v40
	v_cndmask_b32_e64 v78, 0, v46, s[40:41]
	v_add_f32_e32 v72, v72, v74
	v_cndmask_b32_e32 v74, 0, v47, vcc
	v_add_f32_e32 v37, v37, v49
	v_cndmask_b32_e64 v49, 0, v47, s[30:31]
	v_pk_mul_f32 v[30:31], v[30:31], s[44:45] op_sel_hi:[1,0]
	v_cmp_gt_f32_e64 s[36:37], s47, v69
	v_add_f32_e32 v78, v27, v78
	v_ldexp_f32 v27, v26, v74
	v_ldexp_f32 v26, v29, v49
	v_exp_f32_e32 v29, v51
	v_exp_f32_e32 v33, v50
	v_exp_f32_e32 v40, v40
	v_cndmask_b32_e64 v76, 0, v46, s[36:37]
	v_cmp_gt_f32_e64 s[12:13], s47, v30
	v_cmp_gt_f32_e64 s[2:3], s47, v28
	v_add_f32_e32 v69, v69, v76
	v_cndmask_b32_e64 v76, 0, v46, s[12:13]
	v_cndmask_b32_e64 v70, 0, v46, s[2:3]
	v_add_f32_e32 v76, v30, v76
	v_cndmask_b32_e64 v30, 0, v47, s[34:35]
	v_add_f32_e32 v70, v28, v70
	v_cndmask_b32_e64 v28, 0, v47, s[26:27]
	v_cndmask_b32_e64 v32, 0, v47, s[20:21]
	v_ldexp_f32 v29, v29, v30
	v_ldexp_f32 v28, v33, v28
	v_exp_f32_e32 v30, v69
	v_exp_f32_e32 v33, v68
	v_ldexp_f32 v32, v40, v32
	v_exp_f32_e32 v40, v41
	v_exp_f32_e32 v68, v72
	v_cmp_gt_f32_e64 s[18:19], s47, v31
	v_cndmask_b32_e64 v80, 0, v47, s[28:29]
	v_cndmask_b32_e64 v49, 0, v47, s[22:23]
	v_cndmask_b32_e64 v75, 0, v46, s[18:19]
	v_add_f32_e32 v75, v31, v75
	v_cndmask_b32_e64 v31, 0, v47, s[36:37]
	v_cndmask_b32_e64 v50, 0, v47, s[16:17]
	v_ldexp_f32 v31, v30, v31
	v_ldexp_f32 v30, v33, v80
	v_exp_f32_e32 v33, v71
	v_ldexp_f32 v41, v40, v49
	v_ldexp_f32 v40, v68, v50
	v_exp_f32_e32 v37, v37
	v_exp_f32_e32 v50, v75
	v_exp_f32_e32 v71, v76
	v_exp_f32_e32 v72, v77
	v_exp_f32_e32 v76, v73
	v_cndmask_b32_e64 v79, 0, v47, s[24:25]
	v_cndmask_b32_e64 v51, 0, v47, s[18:19]
	v_cndmask_b32_e64 v69, 0, v47, s[12:13]
	v_cndmask_b32_e64 v74, 0, v47, s[14:15]
	v_cndmask_b32_e64 v49, 0, v47, s[0:1]
	v_exp_f32_e32 v75, v78
	v_ldexp_f32 v68, v37, v79
	v_ldexp_f32 v51, v50, v51
	v_ldexp_f32 v50, v71, v69
	v_ldexp_f32 v71, v72, v74
	v_ldexp_f32 v72, v76, v49
	v_cvt_f16_f32_e32 v37, v29
	v_cvt_f16_f32_e32 v49, v28
	v_cvt_f16_f32_e32 v69, v31
	v_cvt_f16_f32_e32 v74, v30
	v_cndmask_b32_e64 v81, 0, v47, s[38:39]
	v_ldexp_f32 v33, v33, v81
	v_cndmask_b32_e64 v81, 0, v47, s[40:41]
	v_ldexp_f32 v73, v75, v81
	v_pk_add_f32 v[28:29], v[28:29], v[30:31]
	v_cvt_f16_f32_e32 v75, v33
	v_cvt_f16_f32_e32 v76, v32
	v_pk_add_f32 v[30:31], v[32:33], v[40:41]
	v_pk_mul_f32 v[2:3], v[2:3], v[68:69] op_sel_hi:[1,0]
	v_pk_mul_f32 v[4:5], v[4:5], v[68:69] op_sel_hi:[1,0]
	v_pk_mul_f32 v[6:7], v[6:7], v[68:69] op_sel_hi:[1,0]
	v_pk_mul_f32 v[8:9], v[8:9], v[68:69] op_sel_hi:[1,0]
	v_pk_mul_f32 v[10:11], v[10:11], v[68:69] op_sel_hi:[1,0]
	v_pk_mul_f32 v[12:13], v[12:13], v[68:69] op_sel_hi:[1,0]
	v_pk_mul_f32 v[14:15], v[14:15], v[68:69] op_sel_hi:[1,0]
	v_pk_mul_f32 v[16:17], v[16:17], v[68:69] op_sel_hi:[1,0]
	v_pack_b32_f16 v33, v74, v69
	v_pack_b32_f16 v32, v49, v37
	v_cvt_f16_f32_e32 v41, v41
	v_cvt_f16_f32_e32 v40, v40
	v_mfma_f32_32x32x8_f16 v[2:17], v[24:25], v[32:33], v[2:17]
	v_cvt_f16_f32_e32 v32, v27
	v_cvt_f16_f32_e32 v33, v26
	v_add_f32_e64 v24, v26, v50
	v_add_f32_e64 v25, v27, v51
	v_pack_b32_f16 v27, v40, v41
	v_pack_b32_f16 v26, v76, v75
	v_cvt_f16_f32_e32 v37, v51
	v_cvt_f16_f32_e32 v49, v50
	v_mfma_f32_32x32x8_f16 v[2:17], v[22:23], v[26:27], v[2:17]
	v_exp_f32_e32 v70, v70
	v_pack_b32_f16 v26, v33, v32
	v_pack_b32_f16 v27, v49, v37
	v_cndmask_b32_e64 v80, 0, v47, s[2:3]
	v_ldexp_f32 v70, v70, v80
	v_cvt_f16_f32_e32 v40, v71
	v_cvt_f16_f32_e32 v41, v70
	v_mfma_f32_32x32x8_f16 v[2:17], v[20:21], v[26:27], v[2:17]
	v_cvt_f16_f32_e32 v50, v73
	v_cvt_f16_f32_e32 v51, v72
	v_add_f32_e64 v22, v70, v72
	v_add_f32_e64 v23, v71, v73
	v_add_f32_e64 v20, v28, v30
	v_add_f32_e64 v21, v29, v31
	v_pk_add_f32 v[22:23], v[24:25], v[22:23]
	s_nop 0
	v_pk_add_f32 v[20:21], v[20:21], v[22:23]
	s_barrier
	v_add_f32_e32 v22, v20, v21
	v_pack_b32_f16 v21, v51, v50
	v_pack_b32_f16 v20, v41, v40
	ds_bpermute_b32 v23, v43, v22
	v_mov_b32_e32 v50, v38
	v_mfma_f32_32x32x8_f16 v[2:17], v[18:19], v[20:21], v[2:17]
	s_waitcnt vmcnt(1) lgkmcnt(0)
	ds_write_b128 v42, v[52:55]
	s_waitcnt vmcnt(0)
	ds_write_b128 v42, v[56:59] offset:2048
	v_add_f32_e32 v49, v22, v23
	v_fmac_f32_e32 v49, v44, v68
	v_mov_b32_e32 v44, v49
	s_cbranch_scc1 .LBB0_2
	s_branch .LBB0_4
.LBB0_3:
	v_mov_b32_e32 v49, 0
	v_mov_b32_e32 v38, 0xff800000
	v_mov_b32_e32 v2, 0
	v_mov_b32_e32 v5, 0
	v_mov_b32_e32 v4, 0
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v9, 0
	v_mov_b32_e32 v8, 0
	v_mov_b32_e32 v11, 0
	v_mov_b32_e32 v10, 0
	v_mov_b32_e32 v13, 0
	v_mov_b32_e32 v12, 0
	v_mov_b32_e32 v15, 0
	v_mov_b32_e32 v14, 0
	v_mov_b32_e32 v17, 0
	v_mov_b32_e32 v16, 0
.LBB0_4:
	s_lshr_b32 s5, s33, 6
	s_add_i32 s10, s10, 31
	s_cmp_gt_i32 s10, 31
	s_cselect_b64 s[2:3], -1, 0
	s_cmp_lt_i32 s10, 32
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_cbranch_scc1 .LBB0_6
	v_add3_u32 v36, 0, v0, v34
	ds_read2_b64 v[40:43], v36 offset1:2
	s_mov_b32 s0, 0x3e800000
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 v[18:33], v[40:41], v[66:67], 0
	v_mfma_f32_32x32x8_f16 v[18:33], v[42:43], v[64:65], v[18:33]
	ds_read2_b64 v[40:43], v36 offset0:4 offset1:6
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 v[18:33], v[40:41], v[62:63], v[18:33]
	v_mfma_f32_32x32x8_f16 v[18:33], v[42:43], v[60:61], v[18:33]
	s_nop 10
	v_pk_mul_f32 v[42:43], v[18:19], s[0:1] op_sel_hi:[1,0]
	v_pk_mul_f32 v[40:41], v[20:21], s[0:1] op_sel_hi:[1,0]
	v_pk_mul_f32 v[18:19], v[22:23], s[0:1] op_sel_hi:[1,0]
	v_pk_mul_f32 v[36:37], v[24:25], s[0:1] op_sel_hi:[1,0]
	v_pk_mul_f32 v[26:27], v[26:27], s[0:1] op_sel_hi:[1,0]
	v_pk_mul_f32 v[28:29], v[28:29], s[0:1] op_sel_hi:[1,0]
	v_pk_mul_f32 v[22:23], v[30:31], s[0:1] op_sel_hi:[1,0]
	v_pk_mul_f32 v[20:21], v[32:33], s[0:1] op_sel_hi:[1,0]
	s_branch .LBB0_7
.LBB0_6:
	v_mov_b32_e32 v40, 0
	v_mov_b32_e32 v41, 0
	v_mov_b32_e32 v42, 0
	v_mov_b32_e32 v43, 0
	v_mov_b32_e32 v36, 0
	v_mov_b32_e32 v37, 0
	v_mov_b32_e32 v18, 0
	v_mov_b32_e32 v19, 0
	v_mov_b32_e32 v28, 0
	v_mov_b32_e32 v29, 0
	v_mov_b32_e32 v26, 0
	v_mov_b32_e32 v27, 0
	v_mov_b32_e32 v20, 0
	v_mov_b32_e32 v21, 0
	v_mov_b32_e32 v22, 0
	v_mov_b32_e32 v23, 0
.LBB0_7:
	v_max_f32_e32 v24, v43, v43
	v_max_f32_e32 v25, v42, v42
	v_max_f32_e32 v24, v25, v24
	v_max3_f32 v25, v41, v18, v19
	v_max3_f32 v31, v27, v28, v29
	v_max3_f32 v32, v22, v23, v20
	v_max3_f32 v30, v36, v37, v26
	v_max3_f32 v24, v24, v40, v25
	v_max3_f32 v25, v31, v32, v21
	v_max3_f32 v24, v24, v30, v25
	v_xor_b32_e32 v48, 0x80, v39
	ds_bpermute_b32 v25, v48, v24
	s_mov_b32 s4, 0x3fb8aa3b
	s_mov_b32 s6, 0xc2fc0000
	v_not_b32_e32 v39, 63
	s_waitcnt lgkmcnt(0)
	v_max3_f32 v32, v38, v24, v25
	v_pk_add_f32 v[24:25], v[42:43], v[32:33] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v33, 0x42800000
	v_pk_mul_f32 v[24:25], v[24:25], s[4:5] op_sel_hi:[1,0]
	v_pk_add_f32 v[18:19], v[18:19], v[32:33] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
	v_cmp_gt_f32_e32 vcc, s6, v25
	v_cmp_gt_f32_e64 s[0:1], s6, v24
	v_pk_mul_f32 v[18:19], v[18:19], s[4:5] op_sel_hi:[1,0]
	v_cndmask_b32_e32 v30, 0, v33, vcc
	v_add_f32_e32 v25, v25, v30
	v_cndmask_b32_e64 v30, 0, v33, s[0:1]
	v_exp_f32_e32 v25, v25
	v_add_f32_e32 v24, v24, v30
	v_exp_f32_e32 v24, v24
	v_cndmask_b32_e32 v30, 0, v39, vcc
	v_ldexp_f32 v25, v25, v30
	v_cndmask_b32_e64 v30, 0, v39, s[0:1]
	v_ldexp_f32 v24, v24, v30
	v_pk_add_f32 v[30:31], v[40:41], v[32:33] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_add_f32 v[36:37], v[36:37], v[32:33] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_mul_f32 v[30:31], v[30:31], s[4:5] op_sel_hi:[1,0]
	v_pk_mul_f32 v[36:37], v[36:37], s[4:5] op_sel_hi:[1,0]
	v_cmp_gt_f32_e32 vcc, s6, v31
	v_cmp_gt_f32_e64 s[0:1], s6, v30
	v_pk_add_f32 v[26:27], v[26:27], v[32:33] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
	v_cndmask_b32_e32 v40, 0, v33, vcc
	v_add_f32_e32 v31, v31, v40
	v_cndmask_b32_e64 v40, 0, v33, s[0:1]
	v_exp_f32_e32 v31, v31
	v_add_f32_e32 v30, v30, v40
	v_exp_f32_e32 v30, v30
	v_cndmask_b32_e32 v40, 0, v39, vcc
	v_ldexp_f32 v31, v31, v40
	v_cndmask_b32_e64 v40, 0, v39, s[0:1]
	v_cmp_gt_f32_e32 vcc, s6, v19
	v_ldexp_f32 v30, v30, v40
	v_cmp_gt_f32_e64 s[0:1], s6, v18
	v_cndmask_b32_e32 v40, 0, v33, vcc
	v_add_f32_e32 v19, v19, v40
	v_cndmask_b32_e64 v40, 0, v33, s[0:1]
	v_exp_f32_e32 v19, v19
	v_add_f32_e32 v18, v18, v40
	v_exp_f32_e32 v18, v18
	v_cndmask_b32_e32 v40, 0, v39, vcc
	v_ldexp_f32 v19, v19, v40
	v_cndmask_b32_e64 v40, 0, v39, s[0:1]
	v_cmp_gt_f32_e32 vcc, s6, v37
	v_ldexp_f32 v18, v18, v40
	v_cmp_gt_f32_e64 s[0:1], s6, v36
	v_cndmask_b32_e32 v40, 0, v33, vcc
	v_add_f32_e32 v37, v37, v40
	v_cndmask_b32_e64 v40, 0, v33, s[0:1]
	v_exp_f32_e32 v37, v37
	v_add_f32_e32 v36, v36, v40
	v_exp_f32_e32 v36, v36
	v_cndmask_b32_e32 v40, 0, v39, vcc
	v_pk_mul_f32 v[26:27], v[26:27], s[4:5] op_sel_hi:[1,0]
	v_ldexp_f32 v37, v37, v40
	v_cndmask_b32_e64 v40, 0, v39, s[0:1]
	v_cmp_gt_f32_e32 vcc, s6, v27
	v_ldexp_f32 v36, v36, v40
	v_cmp_gt_f32_e64 s[0:1], s6, v26
	v_cndmask_b32_e32 v40, 0, v33, vcc
	v_add_f32_e32 v27, v27, v40
	v_cndmask_b32_e64 v40, 0, v33, s[0:1]
	v_exp_f32_e32 v27, v27
	v_add_f32_e32 v26, v26, v40
	v_exp_f32_e32 v26, v26
	v_pk_add_f32 v[28:29], v[28:29], v[32:33] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
	v_cndmask_b32_e32 v40, 0, v39, vcc
	v_pk_mul_f32 v[28:29], v[28:29], s[4:5] op_sel_hi:[1,0]
	v_ldexp_f32 v27, v27, v40
	v_cndmask_b32_e64 v40, 0, v39, s[0:1]
	v_cmp_gt_f32_e32 vcc, s6, v29
	v_ldexp_f32 v26, v26, v40
	v_cmp_gt_f32_e64 s[0:1], s6, v28
	v_cndmask_b32_e32 v40, 0, v33, vcc
	v_add_f32_e32 v29, v29, v40
	v_cndmask_b32_e64 v40, 0, v33, s[0:1]
	v_exp_f32_e32 v29, v29
	v_add_f32_e32 v28, v28, v40
	v_exp_f32_e32 v28, v28
	v_pk_add_f32 v[22:23], v[22:23], v[32:33] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
	v_cndmask_b32_e32 v40, 0, v39, vcc
	v_pk_mul_f32 v[22:23], v[22:23], s[4:5] op_sel_hi:[1,0]
	v_ldexp_f32 v29, v29, v40
	v_cndmask_b32_e64 v40, 0, v39, s[0:1]
	v_cmp_gt_f32_e32 vcc, s6, v23
	v_ldexp_f32 v28, v28, v40
	v_cmp_gt_f32_e64 s[0:1], s6, v22
	v_cndmask_b32_e32 v40, 0, v33, vcc
	v_add_f32_e32 v23, v23, v40
	v_cndmask_b32_e64 v40, 0, v33, s[0:1]
	v_exp_f32_e32 v23, v23
	v_add_f32_e32 v22, v22, v40
	v_exp_f32_e32 v22, v22
	v_pk_add_f32 v[20:21], v[20:21], v[32:33] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
	v_cndmask_b32_e32 v40, 0, v39, vcc
	v_pk_mul_f32 v[20:21], v[20:21], s[4:5] op_sel_hi:[1,0]
	v_ldexp_f32 v23, v23, v40
	v_cndmask_b32_e64 v40, 0, v39, s[0:1]
	v_cmp_gt_f32_e32 vcc, s6, v21
	v_ldexp_f32 v22, v22, v40
	v_cmp_gt_f32_e64 s[0:1], s6, v20
	v_cndmask_b32_e32 v40, 0, v33, vcc
	v_add_f32_e32 v21, v21, v40
	v_cndmask_b32_e64 v40, 0, v33, s[0:1]
	v_exp_f32_e32 v21, v21
	v_add_f32_e32 v20, v20, v40
	v_exp_f32_e32 v20, v20
	v_cndmask_b32_e32 v40, 0, v39, vcc
	v_ldexp_f32 v21, v21, v40
	v_cndmask_b32_e64 v40, 0, v39, s[0:1]
	v_ldexp_f32 v20, v20, v40
	v_pk_add_f32 v[40:41], v[24:25], v[30:31]
	v_pk_add_f32 v[42:43], v[18:19], v[36:37]
	v_pk_add_f32 v[44:45], v[26:27], v[28:29]
	v_pk_add_f32 v[46:47], v[22:23], v[20:21]
	v_pk_add_f32 v[40:41], v[40:41], v[42:43]
	v_pk_add_f32 v[42:43], v[44:45], v[46:47]
	s_and_b64 s[0:1], s[2:3], exec
	v_pk_add_f32 v[40:41], v[40:41], v[42:43]
	s_cselect_b32 s0, 1, 0
	v_add_f32_e32 v40, v40, v41
	ds_bpermute_b32 v41, v48, v40
	s_cmp_lg_u32 s0, 1
	s_cbranch_scc0 .LBB0_10
	s_cmp_lg_u32 s5, 0
	s_cbranch_scc0 .LBB0_11
.LBB0_9:
	s_endpgm
.LBB0_10:
	v_sub_f32_e32 v32, v38, v32
	v_mul_f32_e32 v32, 0x3fb8aa3b, v32
	v_cmp_gt_f32_e32 vcc, s6, v32
	v_lshlrev_b32_e32 v1, 3, v1
	v_add3_u32 v1, 0, v1, v35
	v_cndmask_b32_e32 v33, 0, v33, vcc
	v_add_f32_e32 v32, v32, v33
	v_exp_f32_e32 v32, v32
	v_cndmask_b32_e32 v33, 0, v39, vcc
	s_mov_b32 s0, 0x5040100
	v_cvt_f16_f32_e32 v54, v21
	v_ldexp_f32 v32, v32, v33
	v_pk_mul_f32 v[16:17], v[16:17], v[32:33] op_sel_hi:[1,0]
	v_pk_mul_f32 v[14:15], v[14:15], v[32:33] op_sel_hi:[1,0]
	v_pk_mul_f32 v[12:13], v[12:13], v[32:33] op_sel_hi:[1,0]
	v_pk_mul_f32 v[10:11], v[10:11], v[32:33] op_sel_hi:[1,0]
	v_pk_mul_f32 v[8:9], v[8:9], v[32:33] op_sel_hi:[1,0]
	v_pk_mul_f32 v[6:7], v[6:7], v[32:33] op_sel_hi:[1,0]
	v_pk_mul_f32 v[4:5], v[4:5], v[32:33] op_sel_hi:[1,0]
	v_pk_mul_f32 v[2:3], v[2:3], v[32:33] op_sel_hi:[1,0]
	ds_read_u16 v33, v1 offset:3776
	ds_read_u16 v35, v1 offset:3712
	ds_read_u16 v38, v1 offset:3648
	ds_read_u16 v39, v1 offset:3584
	ds_read_u16 v42, v1 offset:3264
	ds_read_u16 v43, v1 offset:3200
	ds_read_u16 v44, v1 offset:3136
	ds_read_u16 v45, v1 offset:3072
	ds_read_u16 v46, v1 offset:2752
	ds_read_u16 v47, v1 offset:2688
	ds_read_u16 v48, v1 offset:2624
	ds_read_u16 v50, v1 offset:2560
	ds_read_u16 v51, v1 offset:2240
	ds_read_u16 v52, v1 offset:2176
	ds_read_u16 v53, v1 offset:2112
	ds_read_u16 v1, v1 offset:2048
	v_cvt_f16_f32_e32 v21, v29
	v_cvt_f16_f32_e32 v29, v37
	v_cvt_f16_f32_e32 v31, v31
	v_cvt_f16_f32_e32 v30, v30
	v_cvt_f16_f32_e32 v37, v25
	v_cvt_f16_f32_e32 v55, v24
	s_waitcnt lgkmcnt(2)
	v_perm_b32 v25, v51, v52, s0
	s_waitcnt lgkmcnt(0)
	v_perm_b32 v24, v53, v1, s0
	v_pack_b32_f16 v31, v30, v31
	v_pack_b32_f16 v30, v55, v37
	v_cvt_f16_f32_e32 v1, v36
	v_cvt_f16_f32_e32 v36, v19
	v_mfma_f32_32x32x8_f16 v[2:17], v[24:25], v[30:31], v[2:17]
	v_cvt_f16_f32_e32 v24, v18
	v_perm_b32 v19, v46, v47, s0
	v_perm_b32 v18, v48, v50, s0
	v_pack_b32_f16 v25, v1, v29
	v_pack_b32_f16 v24, v24, v36
	v_cvt_f16_f32_e32 v28, v28
	v_cvt_f16_f32_e32 v27, v27
	v_mfma_f32_32x32x8_f16 v[2:17], v[18:19], v[24:25], v[2:17]
	v_cvt_f16_f32_e32 v1, v26
	v_perm_b32 v19, v42, v43, s0
	v_perm_b32 v18, v44, v45, s0
	v_cvt_f16_f32_e32 v24, v20
	v_pack_b32_f16 v21, v28, v21
	v_pack_b32_f16 v20, v1, v27
	v_cvt_f16_f32_e32 v23, v23
	v_cvt_f16_f32_e32 v1, v22
	v_mfma_f32_32x32x8_f16 v[2:17], v[18:19], v[20:21], v[2:17]
	v_perm_b32 v19, v33, v35, s0
	v_perm_b32 v18, v38, v39, s0
	v_pack_b32_f16 v21, v24, v54
	v_pack_b32_f16 v20, v1, v23
	v_add_f32_e32 v22, v40, v41
	v_fmac_f32_e32 v22, v49, v32
	v_mov_b32_e32 v49, v22
	v_mfma_f32_32x32x8_f16 v[2:17], v[18:19], v[20:21], v[2:17]
	s_cmp_lg_u32 s5, 0
	s_cbranch_scc1 .LBB0_9
.LBB0_11:
	s_nop 8
	v_div_scale_f32 v1, s[0:1], v49, v49, v17
	v_rcp_f32_e32 v18, v1
	v_div_scale_f32 v19, vcc, v17, v49, v17
	v_div_scale_f32 v20, s[0:1], v49, v49, v16
	v_rcp_f32_e32 v21, v20
	v_fma_f32 v22, -v1, v18, 1.0
	v_fmac_f32_e32 v18, v22, v18
	v_mul_f32_e32 v22, v19, v18
	v_fma_f32 v23, -v1, v22, v19
	v_fmac_f32_e32 v22, v23, v18
	v_fma_f32 v1, -v1, v22, v19
	v_div_fmas_f32 v1, v1, v18, v22
	v_div_fixup_f32 v1, v1, v49, v17
	v_cvt_f16_f32_e32 v17, v1
	v_fma_f32 v1, -v20, v21, 1.0
	v_fmac_f32_e32 v21, v1, v21
	v_div_scale_f32 v1, vcc, v16, v49, v16
	v_mul_f32_e32 v18, v1, v21
	v_fma_f32 v19, -v20, v18, v1
	v_fmac_f32_e32 v18, v19, v21
	v_div_scale_f32 v19, s[0:1], v49, v49, v15
	v_fma_f32 v1, -v20, v18, v1
	v_rcp_f32_e32 v20, v19
	v_div_fmas_f32 v1, v1, v21, v18
	v_div_fixup_f32 v1, v1, v49, v16
	v_cvt_f16_f32_e32 v16, v1
	v_fma_f32 v1, -v19, v20, 1.0
	v_fmac_f32_e32 v20, v1, v20
	v_div_scale_f32 v1, vcc, v15, v49, v15
	v_mul_f32_e32 v18, v1, v20
	v_fma_f32 v21, -v19, v18, v1
	v_fmac_f32_e32 v18, v21, v20
	v_fma_f32 v1, -v19, v18, v1
	v_div_scale_f32 v19, s[0:1], v49, v49, v14
	v_rcp_f32_e32 v21, v19
	v_div_fmas_f32 v1, v1, v20, v18
	v_div_fixup_f32 v1, v1, v49, v15
	v_cvt_f16_f32_e32 v15, v1
	v_fma_f32 v1, -v19, v21, 1.0
	v_fmac_f32_e32 v21, v1, v21
	v_div_scale_f32 v1, vcc, v14, v49, v14
	v_mul_f32_e32 v18, v1, v21
	v_fma_f32 v20, -v19, v18, v1
	v_fmac_f32_e32 v18, v20, v21
	v_fma_f32 v1, -v19, v18, v1
	v_div_scale_f32 v19, s[0:1], v49, v49, v13
	v_rcp_f32_e32 v20, v19
	v_div_fmas_f32 v1, v1, v21, v18
	v_div_fixup_f32 v1, v1, v49, v14
	v_cvt_f16_f32_e32 v14, v1
	v_fma_f32 v1, -v19, v20, 1.0
	v_fmac_f32_e32 v20, v1, v20
	v_div_scale_f32 v1, vcc, v13, v49, v13
	v_mul_f32_e32 v18, v1, v20
	v_fma_f32 v21, -v19, v18, v1
	v_fmac_f32_e32 v18, v21, v20
	v_fma_f32 v1, -v19, v18, v1
	v_div_scale_f32 v19, s[0:1], v49, v49, v12
	v_rcp_f32_e32 v21, v19
	v_div_fmas_f32 v1, v1, v20, v18
	v_div_fixup_f32 v1, v1, v49, v13
	v_cvt_f16_f32_e32 v13, v1
	v_fma_f32 v1, -v19, v21, 1.0
	v_fmac_f32_e32 v21, v1, v21
	v_div_scale_f32 v1, vcc, v12, v49, v12
	v_mul_f32_e32 v18, v1, v21
	v_fma_f32 v20, -v19, v18, v1
	v_fmac_f32_e32 v18, v20, v21
	v_fma_f32 v1, -v19, v18, v1
	v_div_scale_f32 v19, s[0:1], v49, v49, v11
	v_rcp_f32_e32 v20, v19
	v_div_fmas_f32 v1, v1, v21, v18
	v_div_fixup_f32 v1, v1, v49, v12
	v_cvt_f16_f32_e32 v12, v1
	v_fma_f32 v1, -v19, v20, 1.0
	v_fmac_f32_e32 v20, v1, v20
	v_div_scale_f32 v1, vcc, v11, v49, v11
	v_mul_f32_e32 v18, v1, v20
	v_fma_f32 v21, -v19, v18, v1
	v_fmac_f32_e32 v18, v21, v20
	v_fma_f32 v1, -v19, v18, v1
	v_div_scale_f32 v19, s[0:1], v49, v49, v10
	v_rcp_f32_e32 v21, v19
	v_div_fmas_f32 v1, v1, v20, v18
	v_div_fixup_f32 v1, v1, v49, v11
	v_cvt_f16_f32_e32 v18, v1
	v_fma_f32 v1, -v19, v21, 1.0
	v_fmac_f32_e32 v21, v1, v21
	v_div_scale_f32 v1, vcc, v10, v49, v10
	v_mul_f32_e32 v11, v1, v21
	v_fma_f32 v20, -v19, v11, v1
	v_fmac_f32_e32 v11, v20, v21
	v_fma_f32 v1, -v19, v11, v1
	v_div_scale_f32 v20, s[0:1], v49, v49, v2
	v_div_fmas_f32 v1, v1, v21, v11
	v_rcp_f32_e32 v21, v20
	v_div_fixup_f32 v1, v1, v49, v10
	v_cvt_f16_f32_e32 v19, v1
	v_mov_b32_e32 v1, 0
	v_lshl_add_u64 v[10:11], s[8:9], 0, v[0:1]
	v_mov_b32_e32 v35, v1
	v_lshl_add_u64 v[0:1], v[10:11], 0, v[34:35]
	v_fma_f32 v10, -v20, v21, 1.0
	v_fmac_f32_e32 v21, v10, v21
	v_div_scale_f32 v10, vcc, v2, v49, v2
	v_mul_f32_e32 v11, v10, v21
	v_fma_f32 v22, -v20, v11, v10
	v_fmac_f32_e32 v11, v22, v21
	v_fma_f32 v10, -v20, v11, v10
	v_div_scale_f32 v20, s[0:1], v49, v49, v3
	v_rcp_f32_e32 v22, v20
	v_div_fmas_f32 v10, v10, v21, v11
	v_div_fixup_f32 v2, v10, v49, v2
	v_cvt_f16_f32_e32 v2, v2
	v_fma_f32 v10, -v20, v22, 1.0
	v_fmac_f32_e32 v22, v10, v22
	v_div_scale_f32 v10, vcc, v3, v49, v3
	v_mul_f32_e32 v11, v10, v22
	v_fma_f32 v21, -v20, v11, v10
	v_fmac_f32_e32 v11, v21, v22
	v_div_scale_f32 v21, s[0:1], v49, v49, v4
	v_rcp_f32_e32 v23, v21
	v_fma_f32 v10, -v20, v11, v10
	v_div_fmas_f32 v10, v10, v22, v11
	v_div_fixup_f32 v3, v10, v49, v3
	v_fma_f32 v11, -v21, v23, 1.0
	v_fmac_f32_e32 v23, v11, v23
	v_div_scale_f32 v11, vcc, v4, v49, v4
	v_mul_f32_e32 v20, v11, v23
	v_fma_f32 v22, -v21, v20, v11
	v_fmac_f32_e32 v20, v22, v23
	v_fma_f32 v11, -v21, v20, v11
	v_div_scale_f32 v21, s[0:1], v49, v49, v5
	v_rcp_f32_e32 v22, v21
	v_div_fmas_f32 v11, v11, v23, v20
	v_div_fixup_f32 v4, v11, v49, v4
	v_cvt_f16_f32_e32 v4, v4
	v_fma_f32 v11, -v21, v22, 1.0
	v_fmac_f32_e32 v22, v11, v22
	v_div_scale_f32 v11, vcc, v5, v49, v5
	v_mul_f32_e32 v20, v11, v22
	v_fma_f32 v23, -v21, v20, v11
	v_fmac_f32_e32 v20, v23, v22
	v_fma_f32 v11, -v21, v20, v11
	v_div_fmas_f32 v11, v11, v22, v20
	v_div_fixup_f32 v5, v11, v49, v5
	v_div_scale_f32 v11, s[0:1], v49, v49, v9
	v_cvt_f16_f32_e32 v5, v5
	v_rcp_f32_e32 v20, v11
	v_cvt_f16_f32_e32 v10, v3
	v_pack_b32_f16 v3, v4, v5
	v_fma_f32 v4, -v11, v20, 1.0
	v_fmac_f32_e32 v20, v4, v20
	v_div_scale_f32 v4, vcc, v9, v49, v9
	v_mul_f32_e32 v5, v4, v20
	v_fma_f32 v21, -v11, v5, v4
	v_fmac_f32_e32 v5, v21, v20
	v_fma_f32 v4, -v11, v5, v4
	v_div_scale_f32 v11, s[0:1], v49, v49, v8
	v_rcp_f32_e32 v21, v11
	v_div_fmas_f32 v4, v4, v20, v5
	v_div_fixup_f32 v4, v4, v49, v9
	v_cvt_f16_f32_e32 v4, v4
	v_fma_f32 v5, -v11, v21, 1.0
	v_fmac_f32_e32 v21, v5, v21
	v_div_scale_f32 v5, vcc, v8, v49, v8
	v_mul_f32_e32 v9, v5, v21
	v_fma_f32 v20, -v11, v9, v5
	v_fmac_f32_e32 v9, v20, v21
	v_fma_f32 v5, -v11, v9, v5
	v_div_scale_f32 v11, s[0:1], v49, v49, v7
	v_rcp_f32_e32 v20, v11
	v_div_fmas_f32 v5, v5, v21, v9
	v_div_fixup_f32 v5, v5, v49, v8
	v_cvt_f16_f32_e32 v5, v5
	v_fma_f32 v8, -v11, v20, 1.0
	v_fmac_f32_e32 v20, v8, v20
	v_div_scale_f32 v8, vcc, v7, v49, v7
	v_mul_f32_e32 v9, v8, v20
	v_fma_f32 v21, -v11, v9, v8
	v_fmac_f32_e32 v9, v21, v20
	v_fma_f32 v8, -v11, v9, v8
	v_div_scale_f32 v11, s[0:1], v49, v49, v6
	v_rcp_f32_e32 v21, v11
	v_div_fmas_f32 v8, v8, v20, v9
	v_div_fixup_f32 v7, v8, v49, v7
	v_cvt_f16_f32_e32 v7, v7
	v_fma_f32 v8, -v11, v21, 1.0
	v_fmac_f32_e32 v21, v8, v21
	v_div_scale_f32 v8, vcc, v6, v49, v6
	v_mul_f32_e32 v9, v8, v21
	v_fma_f32 v20, -v11, v9, v8
	v_fmac_f32_e32 v9, v20, v21
	v_fma_f32 v8, -v11, v9, v8
	v_div_fmas_f32 v8, v8, v21, v9
	v_div_fixup_f32 v6, v8, v49, v6
	v_cvt_f16_f32_e32 v6, v6
	v_pack_b32_f16 v2, v2, v10
	global_store_dwordx2 v[0:1], v[2:3], off
	v_pack_b32_f16 v3, v5, v4
	v_pack_b32_f16 v2, v6, v7
	global_store_dwordx2 v[0:1], v[2:3], off offset:16
	v_pack_b32_f16 v3, v12, v13
	v_pack_b32_f16 v2, v19, v18
	global_store_dwordx2 v[0:1], v[2:3], off offset:32
	v_pack_b32_f16 v3, v16, v17
	v_pack_b32_f16 v2, v14, v15
	global_store_dwordx2 v[0:1], v[2:3], off offset:48
	s_endpgm
.Lfunc_end0:
	.size	attention, .Lfunc_end0-attention
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel attention
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 56
		.amdhsa_user_sgpr_count 16
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 14
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 82
		.amdhsa_next_free_sgpr 49
		.amdhsa_accum_offset 84
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_xnack_mask 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
	.set .Lattention.num_vgpr, 82
	.set .Lattention.num_agpr, 0
	.set .Lattention.numbered_sgpr, 49
	.set .Lattention.num_named_barrier, 0
	.set .Lattention.private_seg_size, 0
	.set .Lattention.uses_vcc, 1
	.set .Lattention.uses_flat_scratch, 0
	.set .Lattention.has_dyn_sized_stack, 0
	.set .Lattention.has_recursion, 0
	.set .Lattention.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
	.text
	.p2alignl 6, 3212836864
	.fill 256, 4, 3212836864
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
  - .agpr_count:     0
    .args:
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
    .max_flat_workgroup_size: 128
    .name:           attention
    .private_segment_fixed_size: 0
    .sgpr_count:     55
    .sgpr_spill_count: 0
    .symbol:         attention.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     82
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgpu9.42-amd-amdhsa-unknown-gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
