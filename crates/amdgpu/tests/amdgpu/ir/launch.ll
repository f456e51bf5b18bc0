; Kernels whose launch SGPRs have to be inferred. The OLD lines are llc 14's output, and the others llc 22's.
; RUN: llc -mtriple=amdgcn -mcpu=tahiti < %s | FileCheck %s --check-prefix=OLD6
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=OLD9
; RUN: llc -mtriple=amdgcn -mcpu=tahiti < %s | FileCheck %s --check-prefix=GFX6
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=GFX9
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --check-prefix=GFX11

declare i32 @llvm.amdgcn.workgroup.id.z()
declare void @sink(i32) "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr"

define amdgpu_kernel void @third_id(i8 %small, i32 addrspace(1)* %out) {
; OLD6-LABEL: third_id:
; OLD6: ; %bb.0:
; OLD6-NEXT: s_load_dword s2, s[0:1], 0x9
; OLD6-NEXT: s_load_dwordx2 s[4:5], s[0:1], 0xb
; OLD6-NEXT: s_mov_b32 s7, 0xf000
; OLD6-NEXT: s_mov_b32 s6, -1
; OLD6-NEXT: s_waitcnt lgkmcnt(0)
; OLD6-NEXT: s_sext_i32_i8 s0, s2
; OLD6-NEXT: s_add_i32 s0, s3, s0
; OLD6-NEXT: v_mov_b32_e32 v0, s0
; OLD6-NEXT: buffer_store_dword v0, off, s[4:7], 0
; OLD6-NEXT: s_endpgm
; OLD9-LABEL: third_id:
; OLD9: ; %bb.0:
; OLD9-NEXT: s_load_dword s2, s[4:5], 0x0
; OLD9-NEXT: s_load_dwordx2 s[0:1], s[4:5], 0x8
; OLD9-NEXT: v_mov_b32_e32 v0, 0
; OLD9-NEXT: s_waitcnt lgkmcnt(0)
; OLD9-NEXT: s_sext_i32_i8 s2, s2
; OLD9-NEXT: s_add_i32 s2, s7, s2
; OLD9-NEXT: v_mov_b32_e32 v1, s2
; OLD9-NEXT: global_store_dword v0, v1, s[0:1]
; OLD9-NEXT: s_endpgm
; GFX6-LABEL: third_id:
; GFX6: ; %bb.0:
; GFX6-NEXT: s_load_dword s6, s[4:5], 0x9
; GFX6-NEXT: s_load_dwordx2 s[0:1], s[4:5], 0xb
; GFX6-NEXT: s_mov_b32 s3, 0xf000
; GFX6-NEXT: s_mov_b32 s2, -1
; GFX6-NEXT: s_waitcnt lgkmcnt(0)
; GFX6-NEXT: s_sext_i32_i8 s4, s6
; GFX6-NEXT: s_add_i32 s4, s10, s4
; GFX6-NEXT: v_mov_b32_e32 v0, s4
; GFX6-NEXT: buffer_store_dword v0, off, s[0:3], 0
; GFX6-NEXT: s_endpgm
; GFX9-LABEL: third_id:
; GFX9: ; %bb.0:
; GFX9-NEXT: s_load_dword s2, s[8:9], 0x0
; GFX9-NEXT: s_load_dwordx2 s[0:1], s[8:9], 0x8
; GFX9-NEXT: v_mov_b32_e32 v0, 0
; GFX9-NEXT: s_waitcnt lgkmcnt(0)
; GFX9-NEXT: s_sext_i32_i8 s2, s2
; GFX9-NEXT: s_add_i32 s2, s16, s2
; GFX9-NEXT: v_mov_b32_e32 v1, s2
; GFX9-NEXT: global_store_dword v0, v1, s[0:1]
; GFX9-NEXT: s_endpgm
; GFX11-LABEL: third_id:
; GFX11: ; %bb.0:
; GFX11-NEXT: s_clause 0x1
; GFX11-NEXT: s_load_b32 s2, s[4:5], 0x0
; GFX11-NEXT: s_load_b64 s[0:1], s[4:5], 0x8
; GFX11-NEXT: s_waitcnt lgkmcnt(0)
; GFX11-NEXT: s_sext_i32_i8 s2, s2
; GFX11-NEXT: s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
; GFX11-NEXT: s_add_i32 s2, s15, s2
; GFX11-NEXT: v_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v1, s2
; GFX11-NEXT: global_store_b32 v0, v1, s[0:1]
; GFX11-NEXT: s_endpgm
  %z = call i32 @llvm.amdgcn.workgroup.id.z()
  %wide = sext i8 %small to i32
  %sum = add i32 %z, %wide
  store i32 %sum, i32 addrspace(1)* %out
  ret void
}

; The scratch offset can land in the second half of where another layout has the kernarg pointer.
define amdgpu_kernel void @through_scratch(i32 addrspace(1)* %out, i32 %value) {
; OLD6-LABEL: through_scratch:
; OLD6: ; %bb.0:
; OLD6-NEXT: s_mov_b32 s4, SCRATCH_RSRC_DWORD0
; OLD6-NEXT: s_load_dword s2, s[0:1], 0xb
; OLD6-NEXT: s_mov_b32 s5, SCRATCH_RSRC_DWORD1
; OLD6-NEXT: s_mov_b32 s6, -1
; OLD6-NEXT: s_mov_b32 s7, 0xe8f000
; OLD6-NEXT: s_add_u32 s4, s4, s3
; OLD6-NEXT: s_addc_u32 s5, s5, 0
; OLD6-NEXT: s_waitcnt lgkmcnt(0)
; OLD6-NEXT: v_mov_b32_e32 v0, s2
; OLD6-NEXT: buffer_store_dword v0, off, s[4:7], 0 offset:4
; OLD6-NEXT: s_waitcnt vmcnt(0) expcnt(0)
; OLD6-NEXT: buffer_load_dword v0, off, s[4:7], 0 offset:4 glc
; OLD6-NEXT: s_waitcnt vmcnt(0)
; OLD6-NEXT: s_load_dwordx2 s[0:1], s[0:1], 0x9
; OLD6-NEXT: s_mov_b32 s3, 0xf000
; OLD6-NEXT: s_mov_b32 s2, -1
; OLD6-NEXT: s_waitcnt lgkmcnt(0)
; OLD6-NEXT: buffer_store_dword v0, off, s[0:3], 0
; OLD6-NEXT: s_endpgm
; OLD9-LABEL: through_scratch:
; OLD9: ; %bb.0:
; OLD9-NEXT: s_load_dword s6, s[4:5], 0x8
; OLD9-NEXT: s_add_u32 s0, s0, s9
; OLD9-NEXT: s_addc_u32 s1, s1, 0
; OLD9-NEXT: s_load_dwordx2 s[4:5], s[4:5], 0x0
; OLD9-NEXT: v_mov_b32_e32 v1, 0
; OLD9-NEXT: s_waitcnt lgkmcnt(0)
; OLD9-NEXT: v_mov_b32_e32 v0, s6
; OLD9-NEXT: buffer_store_dword v0, off, s[0:3], 0 offset:4
; OLD9-NEXT: s_waitcnt vmcnt(0)
; OLD9-NEXT: buffer_load_dword v0, off, s[0:3], 0 offset:4 glc
; OLD9-NEXT: s_waitcnt vmcnt(0)
; OLD9-NEXT: global_store_dword v1, v0, s[4:5]
; OLD9-NEXT: s_endpgm
; GFX6-LABEL: through_scratch:
; GFX6: ; %bb.0:
; GFX6-NEXT: s_mov_b32 s12, SCRATCH_RSRC_DWORD0
; GFX6-NEXT: s_load_dword s0, s[4:5], 0xb
; GFX6-NEXT: s_mov_b32 s13, SCRATCH_RSRC_DWORD1
; GFX6-NEXT: s_mov_b32 s14, -1
; GFX6-NEXT: s_mov_b32 s15, 0xe8f000
; GFX6-NEXT: s_add_u32 s12, s12, s11
; GFX6-NEXT: s_addc_u32 s13, s13, 0
; GFX6-NEXT: s_waitcnt lgkmcnt(0)
; GFX6-NEXT: v_mov_b32_e32 v0, s0
; GFX6-NEXT: buffer_store_dword v0, off, s[12:15], 0
; GFX6-NEXT: s_waitcnt vmcnt(0) expcnt(0)
; GFX6-NEXT: buffer_load_dword v0, off, s[12:15], 0 glc
; GFX6-NEXT: s_waitcnt vmcnt(0)
; GFX6-NEXT: s_load_dwordx2 s[0:1], s[4:5], 0x9
; GFX6-NEXT: s_mov_b32 s3, 0xf000
; GFX6-NEXT: s_mov_b32 s2, -1
; GFX6-NEXT: s_waitcnt lgkmcnt(0)
; GFX6-NEXT: buffer_store_dword v0, off, s[0:3], 0
; GFX6-NEXT: s_endpgm
; GFX9-LABEL: through_scratch:
; GFX9: ; %bb.0:
; GFX9-NEXT: s_load_dword s4, s[8:9], 0x8
; GFX9-NEXT: s_add_u32 s0, s0, s17
; GFX9-NEXT: s_addc_u32 s1, s1, 0
; GFX9-NEXT: v_mov_b32_e32 v1, 0
; GFX9-NEXT: s_waitcnt lgkmcnt(0)
; GFX9-NEXT: v_mov_b32_e32 v0, s4
; GFX9-NEXT: buffer_store_dword v0, off, s[0:3], 0
; GFX9-NEXT: s_waitcnt vmcnt(0)
; GFX9-NEXT: buffer_load_dword v0, off, s[0:3], 0 glc
; GFX9-NEXT: s_waitcnt vmcnt(0)
; GFX9-NEXT: s_load_dwordx2 s[4:5], s[8:9], 0x0
; GFX9-NEXT: s_waitcnt lgkmcnt(0)
; GFX9-NEXT: global_store_dword v1, v0, s[4:5]
; GFX9-NEXT: s_endpgm
; GFX11-LABEL: through_scratch:
; GFX11: ; %bb.0:
; GFX11-NEXT: s_load_b32 s0, s[4:5], 0x8
; GFX11-NEXT: s_waitcnt lgkmcnt(0)
; GFX11-NEXT: v_dual_mov_b32 v1, 0 :: v_dual_mov_b32 v0, s0
; GFX11-NEXT: s_load_b64 s[0:1], s[4:5], 0x0
; GFX11-NEXT: scratch_store_b32 off, v0, off dlc
; GFX11-NEXT: s_waitcnt_vscnt null, 0x0
; GFX11-NEXT: scratch_load_b32 v0, off, off glc dlc
; GFX11-NEXT: s_waitcnt vmcnt(0) lgkmcnt(0)
; GFX11-NEXT: global_store_b32 v1, v0, s[0:1]
; GFX11-NEXT: s_endpgm
  %slot = alloca i32, addrspace(5)
  store volatile i32 %value, i32 addrspace(5)* %slot
  %back = load volatile i32, i32 addrspace(5)* %slot
  store i32 %back, i32 addrspace(1)* %out
  ret void
}

define amdgpu_kernel void @calls(i32 %value) {
; OLD6-LABEL: calls:
; OLD6: ; %bb.0:
; OLD6-NEXT: s_mov_b32 s36, SCRATCH_RSRC_DWORD0
; OLD6-NEXT: s_mov_b32 s37, SCRATCH_RSRC_DWORD1
; OLD6-NEXT: s_mov_b32 s38, -1
; OLD6-NEXT: s_mov_b32 s39, 0xe8f000
; OLD6-NEXT: s_add_u32 s36, s36, s7
; OLD6-NEXT: s_addc_u32 s37, s37, 0
; OLD6-NEXT: s_add_u32 s8, s0, 40
; OLD6-NEXT: s_addc_u32 s9, s1, 0
; OLD6-NEXT: s_load_dword s7, s[0:1], 0x9
; OLD6-NEXT: s_getpc_b64 s[0:1]
; OLD6-NEXT: s_add_u32 s0, s0, sink@gotpcrel32@lo+4
; OLD6-NEXT: s_addc_u32 s1, s1, sink@gotpcrel32@hi+12
; OLD6-NEXT: s_load_dwordx2 s[16:17], s[0:1], 0x0
; OLD6-NEXT: v_lshlrev_b32_e32 v1, 10, v1
; OLD6-NEXT: v_lshlrev_b32_e32 v2, 20, v2
; OLD6-NEXT: v_or_b32_e32 v0, v0, v1
; OLD6-NEXT: s_mov_b64 s[10:11], s[2:3]
; OLD6-NEXT: s_mov_b64 s[0:1], s[36:37]
; OLD6-NEXT: v_or_b32_e32 v31, v0, v2
; OLD6-NEXT: s_mov_b32 s12, s4
; OLD6-NEXT: s_mov_b32 s13, s5
; OLD6-NEXT: s_mov_b32 s14, s6
; OLD6-NEXT: s_mov_b64 s[2:3], s[38:39]
; OLD6-NEXT: s_waitcnt lgkmcnt(0)
; OLD6-NEXT: v_mov_b32_e32 v0, s7
; OLD6-NEXT: s_mov_b32 s32, 0
; OLD6-NEXT: s_swappc_b64 s[30:31], s[16:17]
; OLD6-NEXT: s_endpgm
; OLD9-LABEL: calls:
; OLD9: ; %bb.0:
; OLD9-NEXT: s_add_u32 flat_scratch_lo, s8, s13
; OLD9-NEXT: s_addc_u32 flat_scratch_hi, s9, 0
; OLD9-NEXT: s_add_u32 s0, s0, s13
; OLD9-NEXT: s_addc_u32 s1, s1, 0
; OLD9-NEXT: s_add_u32 s8, s4, 8
; OLD9-NEXT: s_addc_u32 s9, s5, 0
; OLD9-NEXT: s_load_dword s15, s[4:5], 0x0
; OLD9-NEXT: s_getpc_b64 s[4:5]
; OLD9-NEXT: s_add_u32 s4, s4, sink@gotpcrel32@lo+4
; OLD9-NEXT: s_addc_u32 s5, s5, sink@gotpcrel32@hi+12
; OLD9-NEXT: s_load_dwordx2 s[4:5], s[4:5], 0x0
; OLD9-NEXT: v_lshlrev_b32_e32 v2, 20, v2
; OLD9-NEXT: v_lshlrev_b32_e32 v1, 10, v1
; OLD9-NEXT: s_mov_b32 s14, s12
; OLD9-NEXT: s_mov_b32 s13, s11
; OLD9-NEXT: s_mov_b32 s12, s10
; OLD9-NEXT: v_or3_b32 v31, v0, v1, v2
; OLD9-NEXT: s_mov_b64 s[10:11], s[6:7]
; OLD9-NEXT: s_waitcnt lgkmcnt(0)
; OLD9-NEXT: v_mov_b32_e32 v0, s15
; OLD9-NEXT: s_mov_b32 s32, 0
; OLD9-NEXT: s_swappc_b64 s[30:31], s[4:5]
; OLD9-NEXT: s_endpgm
; GFX6-LABEL: calls:
; GFX6: ; %bb.0:
; GFX6-NEXT: s_mov_b32 s36, SCRATCH_RSRC_DWORD0
; GFX6-NEXT: s_mov_b32 s37, SCRATCH_RSRC_DWORD1
; GFX6-NEXT: s_mov_b32 s38, -1
; GFX6-NEXT: s_mov_b32 s39, 0xe8f000
; GFX6-NEXT: s_add_u32 s36, s36, s11
; GFX6-NEXT: s_addc_u32 s37, s37, 0
; GFX6-NEXT: s_mov_b32 s12, s8
; GFX6-NEXT: s_add_u32 s8, s4, 40
; GFX6-NEXT: s_mov_b32 s13, s9
; GFX6-NEXT: s_addc_u32 s9, s5, 0
; GFX6-NEXT: s_load_dword s15, s[4:5], 0x9
; GFX6-NEXT: s_getpc_b64 s[0:1]
; GFX6-NEXT: s_add_u32 s0, s0, sink@gotpcrel32@lo+4
; GFX6-NEXT: s_addc_u32 s1, s1, sink@gotpcrel32@hi+12
; GFX6-NEXT: s_load_dwordx2 s[4:5], s[0:1], 0x0
; GFX6-NEXT: v_lshlrev_b32_e32 v1, 10, v1
; GFX6-NEXT: v_lshlrev_b32_e32 v2, 20, v2
; GFX6-NEXT: v_or_b32_e32 v0, v0, v1
; GFX6-NEXT: s_mov_b64 s[0:1], s[36:37]
; GFX6-NEXT: s_mov_b32 s14, s10
; GFX6-NEXT: v_or_b32_e32 v31, v0, v2
; GFX6-NEXT: s_mov_b64 s[10:11], s[6:7]
; GFX6-NEXT: s_mov_b64 s[2:3], s[38:39]
; GFX6-NEXT: s_waitcnt lgkmcnt(0)
; GFX6-NEXT: v_mov_b32_e32 v0, s15
; GFX6-NEXT: s_mov_b32 s32, 0
; GFX6-NEXT: s_swappc_b64 s[30:31], s[4:5]
; GFX6-NEXT: s_endpgm
; GFX9-LABEL: calls:
; GFX9: ; %bb.0:
; GFX9-NEXT: s_add_u32 flat_scratch_lo, s12, s17
; GFX9-NEXT: s_addc_u32 flat_scratch_hi, s13, 0
; GFX9-NEXT: s_add_u32 s0, s0, s17
; GFX9-NEXT: s_addc_u32 s1, s1, 0
; GFX9-NEXT: s_load_dword s6, s[8:9], 0x0
; GFX9-NEXT: s_add_u32 s8, s8, 8
; GFX9-NEXT: s_addc_u32 s9, s9, 0
; GFX9-NEXT: s_getpc_b64 s[4:5]
; GFX9-NEXT: s_add_u32 s4, s4, sink@gotpcrel32@lo+4
; GFX9-NEXT: s_addc_u32 s5, s5, sink@gotpcrel32@hi+12
; GFX9-NEXT: s_load_dwordx2 s[4:5], s[4:5], 0x0
; GFX9-NEXT: v_lshlrev_b32_e32 v2, 20, v2
; GFX9-NEXT: v_lshlrev_b32_e32 v1, 10, v1
; GFX9-NEXT: s_mov_b32 s13, s15
; GFX9-NEXT: s_mov_b32 s12, s14
; GFX9-NEXT: v_or3_b32 v31, v0, v1, v2
; GFX9-NEXT: s_mov_b32 s14, s16
; GFX9-NEXT: s_waitcnt lgkmcnt(0)
; GFX9-NEXT: v_mov_b32_e32 v0, s6
; GFX9-NEXT: s_mov_b32 s32, 0
; GFX9-NEXT: s_swappc_b64 s[30:31], s[4:5]
; GFX9-NEXT: s_endpgm
; GFX11-LABEL: calls:
; GFX11: ; %bb.0:
; GFX11-NEXT: s_load_b32 s2, s[4:5], 0x0
; GFX11-NEXT: s_add_u32 s8, s4, 8
; GFX11-NEXT: s_addc_u32 s9, s5, 0
; GFX11-NEXT: s_getpc_b64 s[0:1]
; GFX11-NEXT: s_add_u32 s0, s0, sink@gotpcrel32@lo+4
; GFX11-NEXT: s_addc_u32 s1, s1, sink@gotpcrel32@hi+12
; GFX11-NEXT: v_mov_b32_e32 v31, v0
; GFX11-NEXT: s_load_b64 s[0:1], s[0:1], 0x0
; GFX11-NEXT: s_mov_b32 s12, s13
; GFX11-NEXT: s_mov_b64 s[10:11], s[6:7]
; GFX11-NEXT: s_mov_b32 s13, s14
; GFX11-NEXT: s_mov_b32 s14, s15
; GFX11-NEXT: s_mov_b32 s32, 0
; GFX11-NEXT: s_waitcnt lgkmcnt(0)
; GFX11-NEXT: v_mov_b32_e32 v0, s2
; GFX11-NEXT: s_swappc_b64 s[30:31], s[0:1]
; GFX11-NEXT: s_endpgm
  call void @sink(i32 %value)
  ret void
}
