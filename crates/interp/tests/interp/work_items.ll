; target: amdgcn-amd-amdhsa -mcpu=gfx900
; items: 4
define amdgpu_kernel void @equal_stores_do_not_race(ptr addrspace(1) %p, i32 %mask) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %v = and i32 %id, %mask
  store i32 %v, ptr addrspace(1) %p
  ret void
}
; run: 0x20000000, 0 -> [0x20000000] = 0
; run: 0x20000000, 2 -> stops: work-items race

define amdgpu_kernel void @increment(ptr addrspace(1) %p, i8 %step) {
  %old = load i8, ptr addrspace(1) %p
  %new = add i8 %old, %step
  store i8 %new, ptr addrspace(1) %p
  ret void
}
; run: 0x20000005, 0 -> [0x20000005] = 5
; run: 0x20000005, 1 -> stops: work-items race

define i8 @atomics_go_in_lane_order(ptr addrspace(1) %p) {
  %first = atomicrmw add ptr addrspace(1) %p, i8 1 seq_cst
  %second = atomicrmw add ptr addrspace(1) %p, i8 10 seq_cst
  ret i8 %second
}
; run: 0x20000000 -> 4, 14, 24, 34, [0x20000000] = 44

define i32 @lanes_meet_after_a_loop() {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %inside = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %id
  br i1 %done, label %end, label %loop
end:
  %after = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %scaled = mul i32 %after, 100
  %r = add i32 %scaled, %inside
  ret i32 %r
}
; run: -> 1515, 1514, 1512, 1508

; items: 6
@flag = addrspace(3) global i8 undef
@wide = addrspace(3) global [2 x i64] undef
define i8 @barrier(i1 %wait) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %last = icmp eq i32 %id, 5
  br i1 %last, label %write, label %meet
write:
  store i8 9, ptr addrspace(3) @flag
  br label %meet
meet:
  br i1 %wait, label %sync, label %read
sync:
  call void @llvm.amdgcn.s.barrier()
  br label %read
read:
  %r = load i8, ptr addrspace(3) @flag
  ret i8 %r
}
; run: 1 -> 9, 9, 9, 9, 9, 9, [lds0:0x0] = 9
; run: 0 -> stops: work-items race

; items: 1
define amdgpu_kernel void @lds_is_packed_by_alignment() {
  store i8 1, ptr addrspace(3) @flag
  store i8 2, ptr addrspacecast (ptr addrspace(3) @wide to ptr)
  ret void
}
; run: -> [lds0:0x0] = 2, [lds0:0x10] = 1

define ptr @segment_null(ptr addrspace(3) %p) {
  %r = addrspacecast ptr addrspace(3) %p to ptr
  ret ptr %r
}
; run: -1 -> 0x0
; run: 0 -> 0x1000000000000
