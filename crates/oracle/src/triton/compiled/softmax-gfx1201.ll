source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgpu12.01-amd-amdhsa"
@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16
declare float @llvm.exp2.f32(float) #0
define amdgpu_kernel void @softmax(ptr addrspace(1) inreg nofree readonly captures(none) %0, ptr addrspace(1) inreg nofree writeonly captures(none) %1, i32 inreg %2, ptr addrspace(1) inreg nofree readnone captures(none) %3, ptr addrspace(1) inreg nofree readnone captures(none) %4) local_unnamed_addr #1 {
  %6 = tail call i32 @llvm.amdgcn.wave.id()
  %7 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %8 = and i32 %7, 31
  %9 = shl i32 %6, 5
  %10 = or disjoint i32 %8, %9
  %11 = shl i32 %10, 2
  %12 = and i32 %11, 252
  %13 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %14 = mul i32 %2, %13
  %15 = add i32 %14, %12
  %16 = icmp slt i32 %12, %2
  br i1 %16, label %17, label %21
17:
  %18 = sext i32 %15 to i64
  %19 = getelementptr [4 x i8], ptr addrspace(1) %0, i64 %18
  %20 = load <4 x float>, ptr addrspace(1) %19, align 16
  br label %21
21:
  %22 = phi <4 x float> [ %20, %17 ], [ splat (float -inf), %5 ]
  %23 = extractelement <4 x float> %22, i64 0
  %24 = extractelement <4 x float> %22, i64 1
  %25 = extractelement <4 x float> %22, i64 2
  %26 = extractelement <4 x float> %22, i64 3
  %27 = tail call float @llvm.maxnum.f32(float %23, float %24)
  %28 = tail call float @llvm.maxnum.f32(float %27, float %25)
  %29 = tail call float @llvm.maxnum.f32(float %28, float %26)
  %30 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %29, i32 280, i32 15, i32 15, i1 true)
  %31 = tail call float @llvm.maxnum.f32(float %29, float %30)
  %32 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %31, i32 276, i32 15, i32 15, i1 true)
  %33 = tail call float @llvm.maxnum.f32(float %31, float %32)
  %34 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %33, i32 274, i32 15, i32 15, i1 true)
  %35 = tail call float @llvm.maxnum.f32(float %33, float %34)
  %36 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %35, i32 273, i32 15, i32 15, i1 true)
  %37 = tail call float @llvm.maxnum.f32(float %35, float %36)
  %38 = bitcast float %37 to i32
  %39 = tail call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %38, i32 -1, i32 -1, i1 true, i1 false)
  %40 = bitcast i32 %39 to float
  %41 = tail call float @llvm.maxnum.f32(float %37, float %40)
  %42 = tail call float @llvm.amdgcn.readlane.f32(float %41, i32 31)
  %43 = lshr exact i32 %9, 3
  %44 = and i32 %43, 4
  %45 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %44
  %46 = insertelement <1 x float> poison, float %42, i64 0
  store <1 x float> %46, ptr addrspace(3) %45, align 4
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  tail call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  fence syncscope("workgroup") acquire
  %47 = shl nuw nsw i32 %7, 2
  %48 = and i32 %47, 4
  %49 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %48
  %50 = load <1 x float>, ptr addrspace(3) %49, align 4
  %51 = extractelement <1 x float> %50, i64 0
  %52 = bitcast float %51 to i32
  %53 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %52, i32 353, i32 15, i32 15, i1 true)
  %54 = bitcast i32 %53 to float
  %55 = tail call float @llvm.maxnum.f32(float %51, float %54)
  %56 = fsub float %23, %55
  %57 = fsub float %24, %55
  %58 = fsub float %25, %55
  %59 = fsub float %26, %55
  %60 = fmul float %56, f0x3FB8AA3B
  %61 = tail call float @llvm.exp2.f32(float %60)
  %62 = fmul float %57, f0x3FB8AA3B
  %63 = tail call float @llvm.exp2.f32(float %62)
  %64 = fmul float %58, f0x3FB8AA3B
  %65 = tail call float @llvm.exp2.f32(float %64)
  %66 = fmul float %59, f0x3FB8AA3B
  %67 = tail call float @llvm.exp2.f32(float %66)
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  tail call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  fence syncscope("workgroup") acquire
  %68 = fadd float %61, %63
  %69 = fadd float %65, %67
  %70 = fadd float %68, %69
  %71 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %70, i32 280, i32 15, i32 15, i1 true)
  %72 = fadd float %71, %70
  %73 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %72, i32 276, i32 15, i32 15, i1 true)
  %74 = fadd float %73, %72
  %75 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %74, i32 274, i32 15, i32 15, i1 true)
  %76 = fadd float %75, %74
  %77 = tail call float @llvm.amdgcn.update.dpp.f32(float poison, float %76, i32 273, i32 15, i32 15, i1 true)
  %78 = fadd float %77, %76
  %79 = bitcast float %78 to i32
  %80 = tail call i32 @llvm.amdgcn.permlanex16.i32(i32 poison, i32 %79, i32 -1, i32 -1, i1 true, i1 false)
  %81 = bitcast i32 %80 to float
  %82 = fadd float %78, %81
  %83 = tail call float @llvm.amdgcn.readlane.f32(float %82, i32 31)
  %84 = insertelement <1 x float> poison, float %83, i64 0
  store <1 x float> %84, ptr addrspace(3) %45, align 4
  fence syncscope("workgroup") release
  tail call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  tail call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  fence syncscope("workgroup") acquire
  %85 = load <1 x float>, ptr addrspace(3) %49, align 4
  %86 = extractelement <1 x float> %85, i64 0
  %87 = bitcast float %86 to i32
  %88 = tail call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %87, i32 353, i32 15, i32 15, i1 true)
  br i1 %16, label %89, label %102
89:
  %90 = bitcast i32 %88 to float
  %91 = fadd float %86, %90
  %92 = fdiv float %61, %91
  %93 = insertelement <4 x float> poison, float %92, i64 0
  %94 = fdiv float %63, %91
  %95 = insertelement <4 x float> %93, float %94, i64 1
  %96 = fdiv float %65, %91
  %97 = insertelement <4 x float> %95, float %96, i64 2
  %98 = fdiv float %67, %91
  %99 = insertelement <4 x float> %97, float %98, i64 3
  %100 = sext i32 %15 to i64
  %101 = getelementptr [4 x i8], ptr addrspace(1) %1, i64 %100
  store <4 x float> %99, ptr addrspace(1) %101, align 16
  br label %102
102:
  ret void
}
declare noundef i32 @llvm.amdgcn.wave.id() #2
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #2
declare float @llvm.maxnum.f32(float, float) #0
declare float @llvm.amdgcn.update.dpp.f32(float, float, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #3
declare i32 @llvm.amdgcn.permlanex16.i32(i32, i32, i32, i32, i1 immarg, i1 immarg) #3
declare void @llvm.amdgcn.s.barrier.signal(i32 immarg) #4
declare void @llvm.amdgcn.s.barrier.wait(i16 immarg) #4
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #3
declare float @llvm.amdgcn.readlane.f32(float, i32) #5
attributes #0 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { mustprogress norecurse nounwind willreturn "amdgpu-cluster-dims"="1,1,1" "amdgpu-flat-work-group-size"="1,64" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-no-wwm" "denormal-fp-math-f32"="ieee" "uniform-work-group-size" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #5 = { convergent nocallback nofree nounwind willreturn memory(none) }
!llvm.module.flags = !{!0, !1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 500}
