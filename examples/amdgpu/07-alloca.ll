; A stack for every lane
; s32 counts bytes for the whole wave, so an alloca of n bytes a lane moves it by 64 n, or by 32 n in wave32.
; The stack in Memory shows the picked lane's own scratch against that pointer.
; %count = 5
; %value = lane

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=WAVE64
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s | FileCheck %s --check-prefix=WAVE32

define i32 @scratch_round_trip(i32 inreg %count, i32 %value) {
  %low = and i32 %count, 15
  %slots = add i32 %low, 1
  %array = alloca i32, i32 %slots, align 16, addrspace(5)
  %last = getelementptr i32, ptr addrspace(5) %array, i32 %low
  store volatile i32 %value, ptr addrspace(5) %last
  %again = load volatile i32, ptr addrspace(5) %last
  ret i32 %again
; WAVE64-LABEL: scratch_round_trip:
; WAVE64:       ; %bb.0:
; WAVE64-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; WAVE64-NEXT:    s_mov_b32 s7, s33
; WAVE64-NEXT:    s_mov_b32 s33, s32
; WAVE64-NEXT:    s_addk_i32 s32, 0x400
; WAVE64-NEXT:    s_lshl_b32 s4, s16, 2
; WAVE64-NEXT:    s_and_b32 s4, s4, 60
; WAVE64-NEXT:    s_mov_b32 s6, s32
; WAVE64-NEXT:    s_add_i32 s5, s4, 19
; WAVE64-NEXT:    s_add_i32 s4, s6, s4
; WAVE64-NEXT:    v_mov_b32_e32 v1, s4
; WAVE64-NEXT:    buffer_store_dword v0, v1, s[0:3], 0 offen
; WAVE64-NEXT:    s_waitcnt vmcnt(0)
; WAVE64-NEXT:    buffer_load_dword v0, v1, s[0:3], 0 offen glc
; WAVE64-NEXT:    s_waitcnt vmcnt(0)
; WAVE64-NEXT:    s_and_b32 s5, s5, 0x70
; WAVE64-NEXT:    s_lshl_b32 s5, s5, 6
; WAVE64-NEXT:    s_add_i32 s32, s6, s5
; WAVE64-NEXT:    s_mov_b32 s32, s33
; WAVE64-NEXT:    s_mov_b32 s33, s7
; WAVE64-NEXT:    s_setpc_b64 s[30:31]
; WAVE32-LABEL: scratch_round_trip:
; WAVE32:       ; %bb.0:
; WAVE32-NEXT:    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; WAVE32-NEXT:    s_mov_b32 s7, s33
; WAVE32-NEXT:    s_mov_b32 s33, s32
; WAVE32-NEXT:    s_addk_i32 s32, 0x200
; WAVE32-NEXT:    s_lshl_b32 s4, s16, 2
; WAVE32-NEXT:    s_mov_b32 s5, s32
; WAVE32-NEXT:    s_and_b32 s4, s4, 60
; WAVE32-NEXT:    s_add_i32 s6, s4, 19
; WAVE32-NEXT:    s_add_i32 s4, s5, s4
; WAVE32-NEXT:    s_and_b32 s6, s6, 0x70
; WAVE32-NEXT:    v_mov_b32_e32 v1, s4
; WAVE32-NEXT:    s_lshl_b32 s4, s6, 5
; WAVE32-NEXT:    s_add_i32 s32, s5, s4
; WAVE32-NEXT:    s_mov_b32 s32, s33
; WAVE32-NEXT:    buffer_store_dword v0, v1, s[0:3], 0 offen
; WAVE32-NEXT:    s_waitcnt_vscnt null, 0x0
; WAVE32-NEXT:    buffer_load_dword v0, v1, s[0:3], 0 offen glc dlc
; WAVE32-NEXT:    s_waitcnt vmcnt(0)
; WAVE32-NEXT:    s_mov_b32 s33, s7
; WAVE32-NEXT:    s_setpc_b64 s[30:31]
}
