	.amdgcn_target "amdgpu9.42-amd-amdhsa-unknown-gfx942"
	.amdhsa_code_object_version 5
	.text
	.globl	gemm
	.p2align	8
	.type	gemm,@function
gemm:
	s_load_dwordx2 s[2:3], s[0:1], 0x0
	s_load_dwordx8 s[4:11], s[0:1], 0x8
	s_load_dwordx2 s[12:13], s[0:1], 0x28
	s_waitcnt lgkmcnt(0)
	s_branch .LBB0_0
	.p2align	8
.LBB0_0:
	v_readfirstlane_b32 s9, v0
	v_and_b32_e32 v35, 63, v0
	s_and_b32 s10, s9, 64
	v_or_b32_e32 v1, s10, v35
	v_lshrrev_b32_e32 v4, 2, v1
	v_mul_lo_u32 v2, v4, s8
	v_lshlrev_b32_e32 v5, 3, v0
	v_ashrrev_i32_e32 v3, 31, v2
	v_and_b32_e32 v5, 24, v5
	s_cmp_gt_i32 s8, 0
	v_lshl_add_u64 v[2:3], v[2:3], 1, s[2:3]
	v_mov_b32_e32 v21, 0
	s_cselect_b64 s[0:1], -1, 0
	s_cmp_lt_i32 s8, 1
	v_lshlrev_b32_e32 v20, 1, v5
	s_cbranch_scc1 .LBB0_2
	v_lshl_add_u64 v[6:7], v[2:3], 0, v[20:21]
	global_load_dwordx4 v[6:9], v[6:7], off
	s_branch .LBB0_3
.LBB0_2:
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v7, v6
	v_mov_b32_e32 v8, v6
	v_mov_b32_e32 v9, v6
.LBB0_3:
	s_and_b64 s[0:1], s[0:1], exec
	s_cselect_b32 s0, 1, 0
	v_mov_b32_e32 v23, 0
	s_cmp_lg_u32 s0, 1
	v_lshlrev_b32_e32 v22, 6, v4
	s_cbranch_scc1 .LBB0_5
	v_lshl_add_u64 v[4:5], s[4:5], 0, v[22:23]
	v_mov_b32_e32 v21, v23
	v_lshl_add_u64 v[4:5], v[4:5], 0, v[20:21]
	global_load_dwordx4 v[10:13], v[4:5], off
	s_branch .LBB0_6
.LBB0_5:
	v_mov_b32_e32 v10, 0
	v_mov_b32_e32 v11, v10
	v_mov_b32_e32 v12, v10
	v_mov_b32_e32 v13, v10
.LBB0_6:
	v_lshlrev_b32_e32 v1, 4, v1
	v_and_b32_e32 v4, 56, v0
	v_xor_b32_e32 v4, v1, v4
	v_add_u32_e32 v27, 0, v4
	v_xor_b32_e32 v4, 8, v4
	s_sub_i32 s2, s8, 32
	v_add_u32_e32 v28, 0, v4
	v_add_u32_e32 v29, 0, v1
	s_cmp_gt_i32 s2, 0
	v_and_b32_e32 v24, 31, v0
	v_and_b32_e32 v25, 32, v0
	s_waitcnt vmcnt(0)
	ds_write_b64 v27, v[6:7]
	ds_write_b64 v28, v[8:9]
	ds_write_b128 v29, v[10:13] offset:2048
	s_cbranch_scc1 .LBB0_8
	s_mov_b64 s[0:1], 0
	s_branch .LBB0_9
.LBB0_8:
	s_mov_b64 s[0:1], -1
.LBB0_9:
	s_and_b64 s[0:1], s[0:1], exec
	s_cselect_b32 s0, 1, 0
	v_mov_b32_e32 v21, 0
	s_cmp_lg_u32 s0, 1
	v_lshlrev_b32_e32 v26, 2, v0
	s_cbranch_scc1 .LBB0_13
	v_and_b32_e32 v0, 56, v26
	v_lshrrev_b32_e32 v1, 2, v25
	v_xor_b32_e32 v0, v0, v1
	v_lshl_or_b32 v0, v24, 6, v0
	v_xor_b32_e32 v1, 16, v0
	v_add_u32_e32 v31, 0, v1
	v_xor_b32_e32 v1, 32, v0
	v_lshl_add_u64 v[16:17], v[2:3], 0, v[20:21]
	v_add_u32_e32 v32, 0, v1
	v_lshlrev_b32_e32 v1, 1, v24
	v_lshl_add_u32 v2, v25, 3, 0
	v_add_u32_e32 v33, v2, v1
	v_add_u32_e32 v30, 0, v0
	global_load_dwordx4 v[42:45], v[16:17], off offset:64
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_u16 v1, v33 offset:2048
	ds_read_u16 v2, v33 offset:2112
	ds_read_u16 v3, v33 offset:2176
	ds_read_u16 v4, v33 offset:2240
	ds_read_u16 v23, v33 offset:2560
	ds_read_u16 v36, v33 offset:2624
	ds_read_u16 v37, v33 offset:2688
	ds_read_u16 v38, v33 offset:2752
	s_mov_b32 s3, 0x5040100
	ds_read_b64 v[40:41], v30
	s_waitcnt lgkmcnt(5)
	v_perm_b32 v19, v4, v3, s3
	v_perm_b32 v18, v2, v1, s3
	v_xor_b32_e32 v0, 48, v0
	v_add_u32_e32 v34, 0, v0
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 v[0:15], v[18:19], v[40:41], 0
	v_perm_b32 v19, v38, v37, s3
	v_perm_b32 v18, v36, v23, s3
	ds_read_b64 v[46:47], v31
	ds_read_b64 v[48:49], v32
	ds_read_b64 v[50:51], v34
	s_mov_b32 s0, 32
	s_cmp_lt_u32 s2, 33
	s_waitcnt lgkmcnt(2)
	v_mfma_f32_32x32x8_f16 v[0:15], v[18:19], v[46:47], v[0:15]
	ds_read_u16 v18, v33 offset:3072
	ds_read_u16 v19, v33 offset:3136
	ds_read_u16 v23, v33 offset:3200
	ds_read_u16 v36, v33 offset:3264
	ds_read_u16 v38, v33 offset:3584
	ds_read_u16 v39, v33 offset:3648
	ds_read_u16 v40, v33 offset:3712
	ds_read_u16 v41, v33 offset:3776
	s_waitcnt lgkmcnt(4)
	v_perm_b32 v37, v36, v23, s3
	v_perm_b32 v36, v19, v18, s3
	v_lshl_add_u64 v[18:19], s[4:5], 0, v[20:21]
	v_mov_b32_e32 v23, v21
	v_lshl_add_u64 v[20:21], v[18:19], 0, v[22:23]
	v_mfma_f32_32x32x8_f16 v[0:15], v[36:37], v[48:49], v[0:15]
	global_load_dwordx4 v[46:49], v[20:21], off offset:2048
	s_waitcnt lgkmcnt(0)
	v_perm_b32 v21, v41, v40, s3
	v_perm_b32 v20, v39, v38, s3
	s_barrier
	s_waitcnt vmcnt(1)
	ds_write_b64 v27, v[42:43]
	ds_write_b64 v28, v[44:45]
	v_mfma_f32_32x32x8_f16 v[0:15], v[20:21], v[50:51], v[0:15]
	s_waitcnt vmcnt(0)
	ds_write_b128 v29, v[46:49] offset:2048
	s_cbranch_scc1 .LBB0_14
	v_add_lshl_u32 v20, s10, v35, 3
	v_and_b32_e32 v20, 0x7e0, v20
	v_or_b32_e32 v20, 0x800, v20
.LBB0_12:
	s_add_i32 s0, s0, 32
	s_ashr_i32 s1, s0, 31
	v_lshl_add_u64 v[22:23], s[0:1], 1, v[16:17]
	global_load_dwordx4 v[42:45], v[22:23], off
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_u16 v21, v33 offset:2048
	ds_read_u16 v22, v33 offset:2112
	ds_read_u16 v23, v33 offset:2176
	ds_read_u16 v35, v33 offset:2240
	ds_read_u16 v36, v33 offset:2560
	ds_read_u16 v37, v33 offset:2624
	ds_read_u16 v38, v33 offset:2688
	ds_read_u16 v39, v33 offset:2752
	s_waitcnt lgkmcnt(4)
	v_perm_b32 v23, v35, v23, s3
	v_perm_b32 v22, v22, v21, s3
	ds_read_b64 v[40:41], v30
	ds_read_b64 v[46:47], v31
	ds_read_b64 v[48:49], v32
	ds_read_b64 v[50:51], v34
	s_waitcnt lgkmcnt(3)
	v_mfma_f32_32x32x8_f16 v[0:15], v[22:23], v[40:41], v[0:15]
	v_perm_b32 v23, v39, v38, s3
	v_perm_b32 v22, v37, v36, s3
	s_cmp_lt_i32 s0, s2
	s_waitcnt lgkmcnt(2)
	v_mfma_f32_32x32x8_f16 v[0:15], v[22:23], v[46:47], v[0:15]
	ds_read_u16 v21, v33 offset:3072
	ds_read_u16 v22, v33 offset:3136
	ds_read_u16 v23, v33 offset:3200
	ds_read_u16 v35, v33 offset:3264
	ds_read_u16 v38, v33 offset:3584
	ds_read_u16 v39, v33 offset:3648
	ds_read_u16 v40, v33 offset:3712
	ds_read_u16 v41, v33 offset:3776
	s_waitcnt lgkmcnt(4)
	v_perm_b32 v23, v35, v23, s3
	v_perm_b32 v22, v22, v21, s3
	v_ashrrev_i32_e32 v21, 31, v20
	v_lshl_add_u64 v[36:37], v[20:21], 1, v[18:19]
	v_add_u32_e32 v20, 0x400, v20
	v_mfma_f32_32x32x8_f16 v[0:15], v[22:23], v[48:49], v[0:15]
	global_load_dwordx4 v[46:49], v[36:37], off
	s_waitcnt lgkmcnt(0)
	v_perm_b32 v23, v41, v40, s3
	v_perm_b32 v22, v39, v38, s3
	s_barrier
	s_waitcnt vmcnt(1)
	ds_write_b64 v27, v[42:43]
	ds_write_b64 v28, v[44:45]
	s_waitcnt vmcnt(0)
	ds_write_b128 v29, v[46:49] offset:2048
	v_mfma_f32_32x32x8_f16 v[0:15], v[22:23], v[50:51], v[0:15]
	s_cbranch_scc1 .LBB0_12
	s_branch .LBB0_14
.LBB0_13:
	v_mov_b32_e32 v0, 0
	v_mov_b32_e32 v1, v0
	v_mov_b32_e32 v2, v0
	v_mov_b32_e32 v3, v0
	v_mov_b32_e32 v4, v0
	v_mov_b32_e32 v5, v0
	v_mov_b32_e32 v6, v0
	v_mov_b32_e32 v7, v0
	v_mov_b32_e32 v8, v0
	v_mov_b32_e32 v9, v0
	v_mov_b32_e32 v10, v0
	v_mov_b32_e32 v11, v0
	v_mov_b32_e32 v12, v0
	v_mov_b32_e32 v13, v0
	v_mov_b32_e32 v14, v0
	v_mov_b32_e32 v15, v0
.LBB0_14:
	s_lshr_b32 s0, s9, 6
	s_add_i32 s8, s8, 31
	s_cmp_lt_i32 s8, 32
	v_lshrrev_b32_e32 v16, 2, v25
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_cbranch_scc0 .LBB0_17
	s_cmp_lg_u32 s0, 0
	s_cbranch_scc0 .LBB0_18
.LBB0_16:
	s_endpgm
.LBB0_17:
	v_lshlrev_b32_e32 v17, 3, v25
	v_lshlrev_b32_e32 v18, 1, v24
	v_add3_u32 v17, 0, v17, v18
	ds_read_u16 v18, v17 offset:2240
	ds_read_u16 v19, v17 offset:2176
	ds_read_u16 v20, v17 offset:2112
	ds_read_u16 v21, v17 offset:2048
	v_and_b32_e32 v22, 56, v26
	v_xor_b32_e32 v22, v22, v16
	v_lshl_or_b32 v22, v24, 6, v22
	v_add_u32_e32 v23, 0, v22
	s_mov_b32 s1, 0x5040100
	ds_read_b64 v[28:29], v23
	s_waitcnt lgkmcnt(3)
	v_perm_b32 v19, v18, v19, s1
	s_waitcnt lgkmcnt(1)
	v_perm_b32 v18, v20, v21, s1
	v_xad_u32 v26, v22, 16, 0
	ds_read_b64 v[30:31], v26
	ds_read_u16 v20, v17 offset:2752
	ds_read_u16 v21, v17 offset:2688
	ds_read_u16 v23, v17 offset:2624
	ds_read_u16 v25, v17 offset:2560
	s_waitcnt lgkmcnt(5)
	v_mfma_f32_32x32x8_f16 v[0:15], v[18:19], v[28:29], v[0:15]
	s_waitcnt lgkmcnt(2)
	v_perm_b32 v21, v20, v21, s1
	v_xad_u32 v26, v22, 32, 0
	s_waitcnt lgkmcnt(0)
	v_perm_b32 v20, v23, v25, s1
	ds_read_u16 v18, v17 offset:3264
	ds_read_u16 v19, v17 offset:3200
	ds_read_u16 v23, v17 offset:3136
	ds_read_u16 v25, v17 offset:3072
	ds_read_b64 v[26:27], v26
	v_xad_u32 v22, v22, 48, 0
	s_waitcnt lgkmcnt(3)
	v_perm_b32 v19, v18, v19, s1
	v_mfma_f32_32x32x8_f16 v[0:15], v[20:21], v[30:31], v[0:15]
	s_waitcnt lgkmcnt(1)
	v_perm_b32 v18, v23, v25, s1
	ds_read_u16 v20, v17 offset:3776
	ds_read_u16 v21, v17 offset:3712
	ds_read_u16 v23, v17 offset:3648
	ds_read_u16 v17, v17 offset:3584
	s_waitcnt lgkmcnt(4)
	v_mfma_f32_32x32x8_f16 v[0:15], v[18:19], v[26:27], v[0:15]
	ds_read_b64 v[26:27], v22
	s_waitcnt lgkmcnt(3)
	v_perm_b32 v19, v20, v21, s1
	s_waitcnt lgkmcnt(1)
	v_perm_b32 v18, v23, v17, s1
	s_waitcnt lgkmcnt(0)
	s_nop 0
	v_mfma_f32_32x32x8_f16 v[0:15], v[18:19], v[26:27], v[0:15]
	s_cmp_lg_u32 s0, 0
	s_cbranch_scc1 .LBB0_16
.LBB0_18:
	s_nop 8
	v_cvt_f16_f32_e32 v20, v9
	v_cvt_f16_f32_e32 v21, v8
	v_lshlrev_b32_e32 v8, 6, v24
	v_mov_b32_e32 v9, 0
	v_cvt_f16_f32_e32 v18, v11
	v_cvt_f16_f32_e32 v19, v10
	v_lshl_add_u64 v[10:11], s[6:7], 0, v[8:9]
	v_mov_b32_e32 v17, v9
	v_cvt_f16_f32_e32 v8, v2
	v_cvt_f16_f32_e32 v9, v3
	v_lshl_add_u64 v[2:3], v[10:11], 0, v[16:17]
	v_cvt_f16_f32_e32 v0, v0
	v_cvt_f16_f32_e32 v10, v1
	v_cvt_f16_f32_e32 v7, v7
	v_cvt_f16_f32_e32 v6, v6
	v_cvt_f16_f32_e32 v5, v5
	v_cvt_f16_f32_e32 v4, v4
	v_cvt_f16_f32_e32 v15, v15
	v_cvt_f16_f32_e32 v14, v14
	v_cvt_f16_f32_e32 v13, v13
	v_cvt_f16_f32_e32 v12, v12
	v_pack_b32_f16 v1, v8, v9
	v_pack_b32_f16 v0, v0, v10
	global_store_dwordx2 v[2:3], v[0:1], off
	v_pack_b32_f16 v1, v6, v7
	v_pack_b32_f16 v0, v4, v5
	global_store_dwordx2 v[2:3], v[0:1], off offset:16
	v_pack_b32_f16 v1, v19, v18
	v_pack_b32_f16 v0, v21, v20
	global_store_dwordx2 v[2:3], v[0:1], off offset:32
	v_pack_b32_f16 v1, v14, v15
	v_pack_b32_f16 v0, v12, v13
	global_store_dwordx2 v[2:3], v[0:1], off offset:48
	s_endpgm
.Lfunc_end0:
	.size	gemm, .Lfunc_end0-gemm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel gemm
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 48
		.amdhsa_user_sgpr_count 14
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 12
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 52
		.amdhsa_next_free_sgpr 14
		.amdhsa_accum_offset 52
		.amdhsa_reserve_vcc 0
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
	.set .Lgemm.num_vgpr, 52
	.set .Lgemm.num_agpr, 0
	.set .Lgemm.numbered_sgpr, 14
	.set .Lgemm.num_named_barrier, 0
	.set .Lgemm.private_seg_size, 0
	.set .Lgemm.uses_vcc, 0
	.set .Lgemm.uses_flat_scratch, 0
	.set .Lgemm.has_dyn_sized_stack, 0
	.set .Lgemm.has_recursion, 0
	.set .Lgemm.has_indirect_call, 0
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
    .max_flat_workgroup_size: 128
    .name:           gemm
    .private_segment_fixed_size: 0
    .sgpr_count:     20
    .sgpr_spill_count: 0
    .symbol:         gemm.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     52
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgpu9.42-amd-amdhsa-unknown-gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
