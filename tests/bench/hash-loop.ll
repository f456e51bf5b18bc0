; Each work-item hashes the numbers from %n down to 1, starting from its own id, and stores the hash.
define amdgpu_kernel void @k(ptr addrspace(1) %hashes, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %turn

turn:
  %left = phi i32 [ %n, %entry ], [ %fewer, %turn ]
  %hash = phi i32 [ %id, %entry ], [ %folded, %turn ]
  %mixed = xor i32 %hash, %left
  %spread = mul i32 %mixed, 16777619
  %high = lshr i32 %spread, 15
  %folded = add i32 %spread, %high
  %fewer = sub i32 %left, 1
  %more = icmp sgt i32 %fewer, 0
  br i1 %more, label %turn, label %done

done:
  %slot = getelementptr i32, ptr addrspace(1) %hashes, i32 %id
  store i32 %folded, ptr addrspace(1) %slot
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
