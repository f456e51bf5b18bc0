source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu11.00-amd-amdhsa"
@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16
declare float @llvm.exp2.f32(float) #0
define amdgpu_kernel void @softmax(ptr addrspace(1) inreg nofree readonly captures(none) %0, ptr addrspace(1) inreg nofree writeonly captures(none) %1, i32 inreg %2, ptr addrspace(1) inreg nofree readnone captures(none) %3, ptr addrspace(1) inreg nofree readnone captures(none) %4) local_unnamed_addr #1 {
  %6 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %7 = tail call i32 @llvm.amdgcn.readfirstlane.i32(i32 %6)
  %8 = and i32 %7, 32
  %9 = and i32 %6, 31
  %10 = or disjoint i32 %8, %9
  %11 = shl nuw nsw i32 %10, 2
  %12 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %13 = mul i32 %2, %12
  %14 = add i32 %11, %13
  %15 = icmp slt i32 %11, %2
  br i1 %15, label %16, label %20
16:
  %17 = sext i32 %14 to i64
  %18 = getelementptr [4 x i8], ptr addrspace(1) %0, i64 %17
  %19 = load <4 x float>, ptr addrspace(1) %18, align 16
  br label %20
20:
  %21 = phi <4 x float> [ %19, %16 ], [ splat (float -inf), %5 ]
  %22 = extractelement <4 x float> %21, i64 0
  %23 = extractelement <4 x float> %21, i64 1
  %24 = extractelement <4 x float> %21, i64 2
  %25 = extractelement <4 x float> %21, i64 3
  %26 = tail call float @llvm.maxnum.f32(float %22, float %23)
  %27 = tail call float @llvm.maxnum.f32(float %26, float %24)
  %28 = tail call float @llvm.maxnum.f32(float %27, float %25)
  %29 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %28, i32 280, i32 15, i32 15, i1 true)
  %30 = tail call float @llvm.maxnum.f32(float %28, float %29)
  %31 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %30, i32 276, i32 15, i32 15, i1 true)
  %32 = tail call float @llvm.maxnum.f32(float %30, float %31)
  %33 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %32, i32 274, i32 15, i32 15, i1 true)
  %34 = tail call float @llvm.maxnum.f32(float %32, float %33)
  %35 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %34, i32 273, i32 15, i32 15, i1 true)
  %36 = tail call float @llvm.maxnum.f32(float %34, float %35)
  %37 = bitcast float %36 to i32
  %38 = tail call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %37, i32 -1, i32 -1, i1 true, i1 false)
  %39 = bitcast i32 %38 to float
  %40 = tail call float @llvm.maxnum.f32(float %36, float %39)
  %41 = tail call float @llvm.amdgcn.readlane.f32(float %40, i32 31)
  %42 = lshr exact i32 %8, 3
  %43 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %42
  %44 = insertelement <1 x float> poison, float %41, i64 0
  store <1 x float> %44, ptr addrspace(3) %43, align 4
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %45 = shl nuw nsw i32 %6, 2
  %46 = and i32 %45, 4
  %47 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %46
  %48 = load <1 x float>, ptr addrspace(3) %47, align 4
  %49 = extractelement <1 x float> %48, i64 0
  %50 = bitcast float %49 to i32
  %51 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %50, i32 353, i32 15, i32 15, i1 true)
  %52 = bitcast i32 %51 to float
  %53 = tail call float @llvm.maxnum.f32(float %49, float %52)
  %54 = fsub float %22, %53
  %55 = fsub float %23, %53
  %56 = fsub float %24, %53
  %57 = fsub float %25, %53
  %58 = fmul float %54, f0x3FB8AA3B
  %59 = tail call float @llvm.exp2.f32(float %58)
  %60 = fmul float %55, f0x3FB8AA3B
  %61 = tail call float @llvm.exp2.f32(float %60)
  %62 = fmul float %56, f0x3FB8AA3B
  %63 = tail call float @llvm.exp2.f32(float %62)
  %64 = fmul float %57, f0x3FB8AA3B
  %65 = tail call float @llvm.exp2.f32(float %64)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %66 = fadd float %59, %61
  %67 = fadd float %63, %65
  %68 = fadd float %66, %67
  %69 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %68, i32 280, i32 15, i32 15, i1 true)
  %70 = fadd float %69, %68
  %71 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %70, i32 276, i32 15, i32 15, i1 true)
  %72 = fadd float %71, %70
  %73 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %72, i32 274, i32 15, i32 15, i1 true)
  %74 = fadd float %73, %72
  %75 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %74, i32 273, i32 15, i32 15, i1 true)
  %76 = fadd float %75, %74
  %77 = bitcast float %76 to i32
  %78 = tail call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %77, i32 -1, i32 -1, i1 true, i1 false)
  %79 = bitcast i32 %78 to float
  %80 = fadd float %76, %79
  %81 = tail call float @llvm.amdgcn.readlane.f32(float %80, i32 31)
  %82 = insertelement <1 x float> poison, float %81, i64 0
  store <1 x float> %82, ptr addrspace(3) %43, align 4
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %83 = load <1 x float>, ptr addrspace(3) %47, align 4
  %84 = extractelement <1 x float> %83, i64 0
  %85 = bitcast float %84 to i32
  %86 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %85, i32 353, i32 15, i32 15, i1 true)
  br i1 %15, label %87, label %100
87:
  %88 = bitcast i32 %86 to float
  %89 = fadd float %84, %88
  %90 = fdiv float %59, %89
  %91 = insertelement <4 x float> poison, float %90, i64 0
  %92 = fdiv float %61, %89
  %93 = insertelement <4 x float> %91, float %92, i64 1
  %94 = fdiv float %63, %89
  %95 = insertelement <4 x float> %93, float %94, i64 2
  %96 = fdiv float %65, %89
  %97 = insertelement <4 x float> %95, float %96, i64 3
  %98 = sext i32 %14 to i64
  %99 = getelementptr [4 x i8], ptr addrspace(1) %1, i64 %98
  store <4 x float> %97, ptr addrspace(1) %99, align 16
  br label %100
100:
  ret void
}
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2
declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #3
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #2
declare float @llvm.maxnum.f32(float, float) #0
declare float @llvm.amdgcn.update.dpp.f32(float, float, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #4
declare i32 @llvm.amdgcn.permlanex16.i32(i32, i32, i32, i32, i1 immarg, i1 immarg) #4
declare void @llvm.amdgcn.s.barrier() #5
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #4
declare float @llvm.amdgcn.readlane.f32(float, i32) #6
attributes #0 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { mustprogress norecurse nounwind willreturn "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #5 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #6 = { convergent nocallback nofree nounwind willreturn memory(none) }
!llvm.module.flags = !{!0, !1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
